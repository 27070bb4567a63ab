//! `pc1211 run` and `pc1211 debug`.

use std::path::PathBuf;

use clap::Args;

use super::Exit;
use super::options::RunOptions;
use crate::analysis::observe::Observer;
use crate::analysis::{AnswerRule, Answers};
use crate::basic::Target;
use crate::formats::session_format::Origin;
use crate::host::{self, Audience, Driver, HostError, ProgramFiles, Store};
use crate::listing;
use crate::machine::Start;
use crate::session::{Resumed, Started};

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
    /// Where to start; a DEF key's label starts as that key does
    #[arg(long, value_name = "LINE|LABEL")]
    start: Option<String>,
    /// What is on the display for AREAD when --start names a DEF key
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    aread: Option<String>,
    /// Go on from FILE if it exists, and keep the whole machine there
    #[arg(long, value_name = "FILE")]
    session: Option<PathBuf>,
    /// The reply to any prompt that contains TEXT; of several, as in 'HIT=H|S', one by the seed
    #[arg(long = "answer", value_name = "TEXT=REPLY", allow_hyphen_values = true)]
    answers: Vec<AnswerRule>,
    #[command(flatten)]
    pub(super) options: RunOptions,
}

impl Arguments {
    fn start(&self) -> Result<Start, HostError> {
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
            self.aread.as_deref().map(|text| listing::read_characters(&spelled(text))).transpose();
        let start = Start {
            target,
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
    arguments.options.run_to_end(&mut begin(arguments, purpose)?).map(Exit::from)
}

/// Loads the program, and sets all up for its first statement.
pub(super) fn begin(arguments: &Arguments, purpose: Purpose) -> Result<Driver, HostError> {
    let Arguments { programs, session, answers, options, .. } = arguments;
    let mut launch = options.launch(programs.clone(), arguments.start()?, session.as_ref())?;
    let mut listing = launch.read(true)?;
    host::report_findings(&listing.findings);
    let mut machine = launch.machine(&listing)?;

    let mut notices = Vec::new();
    let origin = Origin { program: listing.program.clone(), seed: launch.seed };
    let opened = session.as_ref().map(|path| Store::open_session(path, origin, &mut notices));
    let (store, saved) = opened.transpose()?.unzip();
    notices.iter().for_each(|notice| host::warn(notice));
    let mut resumed = None;
    if let Some(saved) = saved.flatten() {
        launch.seed = saved.origin.seed;
        machine = saved.machine;
        // A program that had ended runs again, with the cells as it left them.
        if !machine.view().can_continue() {
            machine.start_or_refuse(&launch.start);
        }
        let on_disk = std::mem::replace(&mut listing, saved.listing);
        resumed = Some(Resumed { screens: saved.screens, on_disk });
    }

    let answers = Answers::new(answers.clone(), launch.seed);
    let seed = launch.seed_for(&listing).or(answers.depend_on_seed().then_some(launch.seed));
    let observer = (purpose == Purpose::Explain).then(|| Observer::new(&listing, &machine, seed));
    let mut settings = options.settings(seed);
    settings.is_debugging = purpose == Purpose::Debug;
    settings.is_tracing |= observer.is_some();
    settings.start = Some(launch.start.clone());
    settings.resumed = resumed;
    let files = ProgramFiles::new(launch, store);
    let mut driver =
        options.begin_session(Started { machine, listing }, settings, files, notices)?;
    driver.answer_by(answers);
    driver.audience = observer.map(Audience::new);
    Ok(driver)
}
