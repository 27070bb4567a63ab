//! The options that several commands share.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use crate::frontend::{Looks, Ui};
use crate::host::{Failure, Launch, Peripherals, Speed};
use crate::listing;
use crate::machine::Start;
use crate::memory::{Cell, Model, Text};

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
    /// Take the program of this name from a tape, rather than the first
    #[arg(long, value_name = "NAME", value_parser = parse_tape_name)]
    pub file: Option<Text>,
}

impl Loading {
    pub fn model(&self) -> Option<Model> {
        self.model.map(|name| match name {
            ModelName::Pc1211 => Model::Pc1211,
            ModelName::Pc1210 => Model::Pc1210,
        })
    }
}

#[derive(Args)]
pub struct Operating {
    /// The front end [default: plain in a pipe; else a window; else the terminal]
    #[arg(long, value_enum)]
    ui: Option<Ui>,
    /// How fast it runs [default: fast; max with --ui plain]
    #[arg(long, value_enum)]
    speed: Option<Speed>,
    #[command(flatten)]
    pub loading: Loading,
    /// Assignments made first, such as 'A=1,B$="X"'; they win over --random
    #[arg(long = "set", value_name = "ASSIGNMENTS")]
    assignments: Vec<String>,
    /// Cells that get random whole numbers first, such as U,V
    #[arg(long, value_name = "CELLS", value_delimiter = ',', value_parser = parse_cell)]
    random: Vec<Cell>,
    /// One seed gives one game [default: a fresh one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many statements, with exit code 3
    #[arg(long, value_name = "N")]
    max_statements: Option<u64>,
    /// Write a line of JSON for each statement run
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// The cassette: a file, or a folder of them
    #[arg(long, value_name = "PATH")]
    tape: Option<PathBuf>,
    /// Switch the printer on, and add its paper to FILE
    #[arg(long, value_name = "FILE")]
    printer: Option<PathBuf>,
    /// Save the window's picture when the run ends; needs no display
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// The size of the window, from 0.5 to 4
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = parse_scale)]
    scale: f32,
    /// Keep BEEP silent
    #[arg(long)]
    mute: bool,
    /// Where the memory is kept while the machine is off; `run` and `debug` never touch it
    #[arg(long, value_name = "FILE")]
    pub state: Option<PathBuf>,
}

impl Operating {
    pub fn looks(&self) -> Looks {
        Looks { ui: Ui::resolve(self.ui), scale: self.scale, screenshot: self.screenshot.clone() }
    }

    pub fn is_plain(&self) -> bool {
        Ui::resolve(self.ui) == Some(Ui::Plain)
    }

    /// Plain mode has no panel to show a fresh seed on.
    pub fn seed_notice(&self, seed: Option<u64>) -> Option<String> {
        seed.filter(|_| self.is_plain() && self.seed.is_none()).map(|seed| format!("seed {seed}"))
    }

    pub fn peripherals(&self) -> Peripherals {
        Peripherals {
            speed: self.speed.unwrap_or(if self.is_plain() { Speed::Max } else { Speed::Fast }),
            is_muted: self.mute,
            tape: self.tape.clone(),
            printer: self.printer.clone(),
            trace: self.trace.clone(),
            max_statements: self.max_statements,
        }
    }

    pub fn launch(&self, programs: Vec<PathBuf>, start: Start) -> Result<Launch, Failure> {
        self.refuse_to_overwrite(programs.iter().chain(&self.tape).chain(&self.state))?;
        Ok(Launch {
            programs,
            file: self.loading.file,
            model: self.loading.model().unwrap_or_default(),
            start,
            assignments: self.assignments.clone(),
            random: self.random.clone(),
            seed: self.seed.map_or_else(Launch::fresh_seed, Ok)?,
        })
    }

    fn refuse_to_overwrite<'path>(
        &self,
        inputs: impl Iterator<Item = &'path PathBuf>,
    ) -> Result<(), Failure> {
        let real = |path: &PathBuf| Path::canonicalize(path).ok().filter(|path| path.is_file());
        let outputs = [&self.trace, &self.printer, &self.screenshot].into_iter().flatten();
        let outputs: Vec<PathBuf> = outputs.filter_map(real).collect();
        match inputs.filter_map(real).find(|input| outputs.contains(input)) {
            Some(both) => {
                Err(Failure::about(&both, "it is named both to be read and to be written over"))
            }
            None => Ok(()),
        }
    }
}

pub fn parse_tape_name(text: &str) -> Result<Text, String> {
    listing::read_characters(text)
        .map(|codes| Text::new(&codes))
        .map_err(|unknown| unknown.to_string())
}

fn parse_cell(name: &str) -> Result<Cell, &'static str> {
    listing::parse_cell(name).ok_or("a cell is a letter, or A(1) to A(204)")
}

fn parse_scale(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|scale| (0.5..=4.0).contains(scale))
        .ok_or("a scale runs from 0.5 to 4")
}
