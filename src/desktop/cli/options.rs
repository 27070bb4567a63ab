//! The options that several commands share.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::computer::machine::{Machine, Start};
use crate::computer::memory::{Model, Text};
use crate::computer::spelling;
use crate::desktop::frontend::{self, Ui};
use crate::desktop::host::overwrite::{self, Use};
use crate::desktop::host::source::{self, ReadOptions};
use crate::desktop::host::{self, DeviceOptions, Devices, Driver, HostError, ProgramFiles, files};
use crate::listing::{Document, Encoding, Listing, Setup, SetupError};
use crate::workbench::keeper::{Desk, Keeper};
use crate::workbench::session::{Action, FrontEnd, Outcome, Session, Settings, Speed, Time};

#[derive(Clone, Copy, ValueEnum)]
pub enum ModelName {
    /// 1424 steps
    Pc1211,
    /// 400 steps
    Pc1210,
}

#[derive(Args)]
pub struct Loading {
    /// The size of the memory [default: pc1211]
    #[arg(long, value_enum, ignore_case = true)]
    model: Option<ModelName>,
    #[command(flatten)]
    pub reading: ReadingOptions,
}

#[derive(Args)]
pub struct ReadingOptions {
    /// Take the file of this name from a tape, rather than the first; '#2' is the second
    #[arg(long, value_name = "NAME", value_parser = parse_tape_name)]
    file: Option<Text>,
    /// A listing's encoding, such as shift_jis or macintosh [default: guessed]
    #[arg(long, value_name = "LABEL", value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,
    /// The file is an article: numbered rows that parse are the program, and all else becomes comments
    #[arg(long)]
    prose: bool,
}

impl ReadingOptions {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            file: self.file,
            encoding: self.encoding,
            is_prose: self.prose,
            shows_progress: true,
        }
    }
}

impl Loading {
    /// Joins the `programs`, and reports the findings of reading them.
    pub fn read(&self, programs: &[PathBuf]) -> Result<Listing, HostError> {
        let listing = source::read_programs(programs, self.reading.options())?;
        source::require_readable(&listing)?;
        host::report_findings(&listing.findings);
        Ok(listing)
    }

    /// These options as they would be typed.
    pub fn as_words(&self) -> Vec<String> {
        let ReadingOptions { file, encoding, prose } = &self.reading;
        let model = self.model.and_then(|model| model.to_possible_value());
        let words = [
            model.map(|model| format!("--model={}", model.get_name())),
            file.map(|name| format!("--file={name}")),
            encoding.map(|encoding| format!("--encoding={}", encoding.name())),
            prose.then(|| "--prose".into()),
        ];
        words.into_iter().flatten().collect()
    }

    pub fn model(&self) -> Option<Model> {
        self.model.map(|name| match name {
            ModelName::Pc1211 => Model::Pc1211,
            ModelName::Pc1210 => Model::Pc1210,
        })
    }
}

/// What the cells hold when a run begins.
#[derive(Args)]
pub struct Seeding {
    /// Assignments made first, such as 'A=1,B$="X"'; they win over --random
    #[arg(long = "set", value_name = "ASSIGNMENTS")]
    assignments: Vec<String>,
    /// Cells that get random seeds first, such as U,V
    #[arg(long, value_name = "CELLS", value_delimiter = ',')]
    random: Vec<String>,
    /// One seed gives one game [default: a fresh one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seeding {
    pub fn setup(&self, loading: &Loading, start: Start) -> Result<Setup, HostError> {
        Ok(Setup {
            model: loading.model().unwrap_or_default(),
            start,
            assignments: self.assignments.clone(),
            random: self.random.clone(),
            seed: self.seed.map_or_else(host::fresh_seed, Ok)?,
        })
    }

    /// These options as they would be typed, but for the seed.
    pub fn as_words(&self) -> Vec<String> {
        let random = self.random.iter().map(|cell| format!("--random={cell}"));
        random.chain(self.assignments.iter().map(|text| format!("--set={text}"))).collect()
    }
}

#[derive(Args)]
pub struct RunOptions {
    /// The front end [default: plain in a pipe; else a window; else the terminal]
    #[arg(long, value_enum)]
    ui: Option<Ui>,
    /// How fast it runs [default: fast; max with --ui plain]
    #[arg(long, value_enum)]
    speed: Option<Speed>,
    #[command(flatten)]
    pub loading: Loading,
    #[command(flatten)]
    seeding: Seeding,
    /// Stop after this many statements, with exit code 3
    #[arg(long, value_name = "N")]
    max_statements: Option<u64>,
    /// Write a line of JSON for each statement run
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// The cassette: a file, or a folder of them [default: a folder beside the saved memory; none with --ui plain]
    #[arg(long, value_name = "PATH")]
    tape: Option<PathBuf>,
    /// Switch the printer on, and add its paper to FILE
    #[arg(long, value_name = "FILE")]
    printer: Option<PathBuf>,
    /// Save the window's picture when the run ends; needs no display
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Write an animation of the display, with the true times of PAUSE
    #[arg(long, value_name = "FILE.gif")]
    record: Option<PathBuf>,
    /// The size of the window, from 0.5 to 4
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = parse_scale)]
    scale: f32,
    /// Keep BEEP silent
    #[arg(long)]
    mute: bool,
    /// Where the memory is kept while the machine is off; `run` and `debug` take --session instead
    #[arg(long, value_name = "FILE")]
    pub state: Option<PathBuf>,
}

impl RunOptions {
    fn is_plain(&self) -> bool {
        Ui::resolve(self.ui) == Some(Ui::Plain)
    }

    /// The settings for a machine that has been switched on, with no program started.
    pub fn settings(&self, setup: Setup) -> Settings {
        let speed = self.speed.unwrap_or(if self.is_plain() { Speed::Max } else { Speed::Fast });
        Settings {
            speed,
            front_end: if self.is_plain() { FrontEnd::Plain } else { FrontEnd::Panels },
            setup,
            is_tracing: self.trace.is_some(),
            is_recording: self.record.is_some(),
            max_statements: self.max_statements,
            ..Settings::default()
        }
    }

    /// A run that is to be explained needs no window.
    pub(super) fn default_to_unattended(&mut self) {
        self.ui.get_or_insert(Ui::Plain);
    }

    pub(super) fn run_to_end(&self, driver: &mut Driver) -> Result<Outcome, HostError> {
        frontend::run(driver, Ui::resolve(self.ui), self.scale)
    }

    /// Plugs in the devices, and begins a session with the `notices` on its panel.
    pub(super) fn begin_session(
        &self,
        mut machine: Machine,
        document: Document,
        settings: Settings,
        (files, desk): (ProgramFiles, Desk),
        notices: Vec<String>,
    ) -> Result<Driver, HostError> {
        let devices = Devices::open(DeviceOptions {
            is_muted: self.mute,
            tape: self.tape.clone().or_else(|| self.own_cassette()),
            encoding: self.loading.reading.encoding,
            printer: self.printer.clone(),
            trace: self.trace.clone(),
            screenshot: self.screenshot.clone(),
            record: self.record.clone(),
            scale: self.scale,
        })?;
        machine.switch_printer(self.printer.is_some());
        let mut session = Session::new(machine, document, settings);
        // Plain mode has no panel to show a fresh seed on.
        if let Some(seed) =
            session.seed().filter(|_| self.is_plain() && self.seeding.seed.is_none())
        {
            host::warn(&format!("seed {seed}"));
        }
        for notice in notices.into_iter().filter(|_| !self.is_plain()) {
            session.update(Time::ZERO, Action::Notice(notice));
        }
        let mut driver = Driver::new(Keeper::new(session, desk), files, devices);
        driver.show_cassette()?;
        Ok(driver)
    }

    /// The folder beside the saved memory. A script has no cassette unless it names one.
    fn own_cassette(&self) -> Option<PathBuf> {
        let memory = self.state.clone().or_else(|| host::default_memory_path().ok())?;
        (!self.is_plain()).then(|| files::folder_of(&memory).join("cassette/"))
    }

    pub fn setup(&self, start: Start) -> Result<Setup, HostError> {
        self.seeding.setup(&self.loading, start)
    }

    /// No file that the run writes as it goes may be a program, or be named twice.
    pub(super) fn refuse_to_overwrite<'path>(
        &'path self,
        inputs: impl Iterator<Item = &'path PathBuf>,
    ) -> Result<(), HostError> {
        let outputs = [
            ("--trace", &self.trace, Use::Overwrite),
            ("--screenshot", &self.screenshot, Use::Overwrite),
            ("--record", &self.record, Use::Overwrite),
            ("--printer", &self.printer, Use::Append),
        ];
        let mut named: Vec<&PathBuf> = inputs.chain(&self.tape).chain(&self.state).collect();
        for (option, path, purpose) in outputs {
            let Some(path) = path else { continue };
            if named.iter().any(|other| files::is_same(path, other)) {
                let cause = format!("it is named twice, and would be written over by {option}");
                return Err(HostError::about(path, cause));
            }
            overwrite::refuse_if_program(option, path, purpose)?;
            named.push(path);
        }
        Ok(())
    }
}

/// Names the last of `programs`, if the trouble is their size.
pub(super) fn unusable_setup(error: SetupError, programs: &[PathBuf]) -> HostError {
    match (&error, programs.last()) {
        (SetupError::TooLarge(_), Some(last)) => HostError::about(last, error),
        _ => HostError::Unusable(error.to_string()),
    }
}

fn parse_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or(
        "an encoding is named as on the web: utf-8, shift_jis, euc-jp, windows-1252, macintosh",
    )
}

pub fn parse_tape_name(text: &str) -> Result<Text, String> {
    spelling::read_characters(text)
        .map(|codes| Text::new(&codes))
        .map_err(|unknown| unknown.to_string())
}

fn parse_scale(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|scale| (0.5..=4.0).contains(scale))
        .ok_or("a scale runs from 0.5 to 4")
}
