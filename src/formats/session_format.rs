//! A session file as JSON. `docs/formats.md` describes it; every version must keep opening.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::state_format::{self, MemoryFile, SavedValue, Stamp};
use crate::basic::Screen;
use crate::listing::{Listing, printable};
use crate::machine::{Machine, Moment, Waiting};
use crate::memory::Program;
use crate::session::PastRow;

const FORMAT: &str = "pc1211-session";
const VERSION: u64 = 1;
/// Far more than any run reaches, and far from where counting would overflow.
const LARGEST_COUNT: u64 = 1 << 62;

/// What a session was started from.
#[derive(Clone)]
pub struct Origin {
    /// The program as its file had it, before any edit.
    pub program: Program,
    pub seed: u64,
}

pub struct SavedSession {
    pub origin: Origin,
    /// Going on as it was, unless its program had ended.
    pub machine: Machine,
    /// The same at its prompt, where CONT goes on.
    pub stopped: Machine,
    pub listing: Listing,
    pub screens: Vec<PastRow>,
}

#[derive(Serialize, Deserialize)]
struct SessionFile {
    #[serde(flatten)]
    stamp: Stamp,
    origin: String,
    /// As a string, since other software may read a number as a float.
    seed: String,
    memory: MemoryFile,
    microseconds: u64,
    statements: u64,
    waiting: Option<SavedWait>,
    screens: Vec<SavedRow>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SavedWait {
    Print { screen: String, value: Option<SavedValue> },
    Input { variable: u8 },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SavedRow {
    Screen(String),
    Answer(String),
}

pub fn is_session(bytes: &[u8]) -> bool {
    Stamp::of(bytes).is_ok_and(|stamp| stamp.format == FORMAT)
}

pub fn encode<'rows>(
    origin: &Origin,
    machine: &Machine,
    listing: &Listing,
    screens: impl Iterator<Item = &'rows PastRow>,
) -> Vec<u8> {
    let Moment { waiting, clock, statements } = machine.moment();
    let waiting = match waiting {
        Waiting::Nothing => None,
        Waiting::Print { screen, value } => Some(SavedWait::Print {
            screen: screen.columns().collect(),
            value: value.map(SavedValue::of),
        }),
        Waiting::Input(index) => Some(SavedWait::Input { variable: index as u8 }),
    };
    let row = |row: &PastRow| match row {
        PastRow::Screen(screen) => SavedRow::Screen(screen.to_string()),
        PastRow::Answer(text) => SavedRow::Answer(text.clone()),
    };
    state_format::to_json(&SessionFile {
        stamp: Stamp { format: FORMAT.into(), version: VERSION },
        origin: state_format::to_hex(&origin.program.to_image()),
        seed: origin.seed.to_string(),
        memory: MemoryFile::of(machine, listing),
        microseconds: clock.as_micros() as u64,
        statements,
        waiting,
        screens: screens.map(row).collect(),
    })
}

/// The session that `bytes` describe, or what is wrong with them.
pub fn decode(bytes: &[u8]) -> Result<SavedSession, String> {
    Stamp::of(bytes)?.require(FORMAT, VERSION, "a session file")?;
    let file: SessionFile = state_format::from_json(bytes)?;
    let origin = Origin {
        program: state_format::program_from_hex(&file.origin, "origin")?,
        seed: file.seed.parse().map_err(|_| state_format::unreadable("seed"))?,
    };
    let (mut machine, listing) = file.memory.read()?;
    let waiting = match file.waiting {
        None => Waiting::Nothing,
        Some(SavedWait::Input { variable }) => Waiting::Input(variable.into()),
        Some(SavedWait::Print { screen, value }) => {
            let value = value.map(|value| value.read().ok_or(state_format::unreadable("value")));
            Waiting::Print { screen: Screen::new(&printable(&screen)), value: value.transpose()? }
        }
    };
    let has_input_begun = file.statements > 0 || !matches!(waiting, Waiting::Input(_));
    if file.statements.max(file.microseconds) > LARGEST_COUNT || !has_input_begun {
        return Err(state_format::unreadable("clock"));
    }
    let clock = Duration::from_micros(file.microseconds);
    let stopped = machine.clone();
    machine.go_on_from(Moment { waiting, clock, statements: file.statements });
    let row = |row: SavedRow| match row {
        SavedRow::Screen(text) => PastRow::Screen(Screen::new(&printable(&text))),
        SavedRow::Answer(text) => PastRow::Answer(printable(&text)),
    };
    Ok(SavedSession {
        origin,
        machine,
        stopped,
        listing,
        screens: file.screens.into_iter().map(row).collect(),
    })
}
