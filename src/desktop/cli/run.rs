//! `pc1211 run` and `pc1211 debug`.

use std::path::PathBuf;

use clap::Args;

use super::Exit;
use super::options::{RunOptions, unusable_setup};
use crate::computer::basic::Target;
use crate::computer::machine::Start;
use crate::computer::spelling;
use crate::desktop::host::{self, Driver, HostError, ProgramFiles};
use crate::listing::Listing;
use crate::tools::answers::{AnswerRule, Answers};
use crate::tools::explain::observe::Observer;
use crate::workbench::formats::session_format::Beginning;
use crate::workbench::keeper;

pub const EXAMPLES: &str = "\
Examples:
  pc1211 run blackjack --seed 7
  pc1211 run driver.bas gcd.bas            joined, as by CLOAD 1
  pc1211 run mine.bas --start A --aread 30 as SHFT A in DEF mode
  printf '3\\n4\\n' | pc1211 run mine.bas    answers from a pipe
  pc1211 run blackjack --answer BET=10 --answer 'HIT=H|S' --max-statements 5000";

pub const DEBUG_EXAMPLES: &str = "\
Examples:
  pc1211 debug blackjack
  printf 'break 540\\ncontinue\\n10\\nstep\\nwhy O\\n' | pc1211 debug blackjack";

#[derive(Args)]
pub struct Arguments {
    /// A listing, an image, a tape, a bundled name, or - for standard input; several are joined, as by CLOAD 1
    #[arg(required = true, value_name = "PROGRAM")]
    pub(super) programs: Vec<PathBuf>,
    #[command(flatten)]
    playing: Playing,
    /// Go on from FILE if it exists, and keep the whole machine there
    #[arg(long, value_name = "FILE")]
    session: Option<PathBuf>,
    /// Where new files go, if not in the current folder.
    #[arg(skip)]
    pub(super) folder: PathBuf,
    #[command(flatten)]
    pub(super) options: RunOptions,
}

impl Arguments {
    pub(super) fn read(&self) -> Result<Listing, HostError> {
        if self.options.state.is_some() {
            return Err(HostError::Unusable(
                "--state is for `pc1211` alone; to keep this run in a file, use --session FILE"
                    .into(),
            ));
        }
        self.options.refuse_to_overwrite(self.programs.iter().chain(&self.session))?;
        self.options.loading.read(&self.programs)
    }
}

/// Where a run starts, and what answers it.
#[derive(Args)]
pub struct Playing {
    /// Where to start; a DEF key's label acts as that key
    #[arg(long, value_name = "LINE|LABEL")]
    start: Option<String>,
    /// What is on the display for AREAD when --start names a DEF key
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    aread: Option<String>,
    /// The reply to any prompt that contains TEXT: 'BET=10', 'HIT=H if A<17', or 'HIT=H|S' for one by the seed
    #[arg(long = "answer", value_name = "TEXT=REPLY", allow_hyphen_values = true)]
    #[arg(value_parser = AnswerRule::with_names)]
    pub(super) answers: Vec<AnswerRule>,
}

impl Playing {
    /// These options as they would be typed.
    pub(super) fn as_words(&self) -> Vec<String> {
        let start = self.start.iter().map(|start| format!("--start={start}"));
        let aread = self.aread.iter().map(|value| format!("--aread={value}"));
        start
            .chain(aread)
            .chain(self.answers.iter().map(|rule| format!("--answer={rule}")))
            .collect()
    }

    pub(super) fn start(&self, listing: &Listing) -> Result<Start, HostError> {
        let unusable = |option: &str, cause| HostError::Unusable(format!("--{option}: {cause}"));
        let target = self
            .start
            .as_deref()
            .map(Target::named)
            .transpose()
            .map_err(|cause| unusable("start", cause))?;
        // A number may be written with a plain E, as the display and other software do.
        let spelled = |text: &str| {
            let number = text.replace("E ", "E");
            number.parse::<f64>().map_or(text.into(), |_| number.replace(['E', 'e'], "[E]"))
        };
        let display =
            self.aread.as_deref().map(|text| spelling::read_characters(&spelled(text))).transpose();
        let start = Start {
            // `--aread` needs to know the label, wherever it comes from.
            target: target.or(listing.notes.start.filter(|_| self.aread.is_some())),
            display: display.map_err(|cause| unusable("aread", cause))?.unwrap_or_default(),
        };
        if self.aread.is_some() && !start.is_def_key() {
            return Err(HostError::Unusable(
                "--aread needs --start with the label of a DEF key, such as A".into(),
            ));
        }
        Ok(start)
    }
}

/// What a program is run for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Play,
    Debug,
    Explain,
}

pub(super) fn run(arguments: &Arguments, purpose: Purpose) -> Result<Exit, HostError> {
    arguments
        .options
        .run_to_end(&mut begin(arguments, &arguments.read()?, purpose)?)
        .map(Exit::from)
}

/// Loads the program, and sets all up for its first statement.
pub(super) fn begin(
    arguments: &Arguments,
    listing: &Listing,
    purpose: Purpose,
) -> Result<Driver, HostError> {
    let Arguments { programs, session, playing, options, .. } = arguments;
    let mut settings = options.settings(options.setup(playing.start(listing)?)?);
    let mut machine =
        settings.setup.new_machine(listing).map_err(|error| unusable_setup(error, programs))?;
    let mut files = ProgramFiles::new(programs, options.loading.reading.options());
    files.folder.clone_from(&arguments.folder);
    let mut document = files.document_of(listing);

    let mut desk = host::desk_in(&arguments.folder, None);
    let mut notices = Vec::new();
    if purpose == Purpose::Debug {
        let folders = programs.iter().map(|program| host::files::folder_of(program));
        folders.for_each(host::clear_abandoned_drafts);
        notices.extend(desk.earlier_edits(&document));
    }
    if let Some(path) = session {
        let beginning = Beginning {
            origin: document.origin.clone(),
            program: listing.program.clone(),
            seed: settings.setup.seed,
        };
        let (mut state, lock) = host::claim(path, &mut notices)?;
        let saved = state.open_session(path, beginning).map_err(HostError::Unusable)?;
        (desk.state, files.lock) = (Some(state), lock);
        if let Some(mut saved) = saved {
            let resumed = keeper::resume(&mut saved, &document, &settings.setup, &mut desk);
            notices.extend(resumed.map_err(HostError::Unusable)?);
            settings.setup.seed = saved.beginning.seed;
            settings.screens = saved.screens;
            machine = saved.machine;
            document = saved.document;
        }
    }
    notices.iter().for_each(|notice| host::warn(notice));

    let setup = &settings.setup;
    settings.answers =
        Answers::for_program(&playing.answers, setup.seed, &document.listing().notes, &machine)
            .map_err(HostError::Unusable)?;
    settings.answers.idle_rules().for_each(|cause| host::warn(&format!("warning: {cause}")));
    settings.is_playing = true;
    settings.is_debugging = purpose == Purpose::Debug;
    if purpose == Purpose::Explain {
        Observer::prepare(&mut settings);
    }
    let mut driver = options.begin_session(machine, document, settings, (files, desk), notices)?;
    if purpose == Purpose::Explain {
        driver.observe(listing);
    }
    Ok(driver)
}
