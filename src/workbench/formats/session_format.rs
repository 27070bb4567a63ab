//! What `--session` keeps, as JSON. Every version must keep opening, and `tests/fixtures` has a
//! sample of each.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::state_format::{self, MemoryFile, SavedValue, Stamp};
use crate::computer::basic::Screen;
use crate::computer::machine::{Machine, Moment, Waiting};
use crate::computer::memory::Program;
use crate::listing::{Document, Origin, printable};
use crate::workbench::session::PastRow;

const FORMAT: &str = "pc1211-session";
const VERSION: u64 = 1;
/// Far more than any run reaches, and far from where counting would overflow.
const LARGEST_COUNT: u64 = 1 << 62;

/// What a session was started from.
#[derive(Clone)]
pub struct Beginning {
    pub origin: Origin,
    /// The program as its file has it, without any edit.
    pub program: Program,
    pub seed: u64,
}

pub struct SavedSession {
    pub beginning: Beginning,
    /// The machine going on as it was, unless its program had ended.
    pub machine: Machine,
    /// The same machine at its prompt, where CONT goes on.
    pub stopped: Machine,
    pub document: Document,
    pub screens: Vec<PastRow>,
}

impl SavedSession {
    /// Takes over what was changed in the program's file meanwhile, if that costs nothing here.
    pub fn catch_up_with(&mut self, on_disk: &Document) {
        let document = match &mut self.document.first {
            Some(first) => Arc::make_mut(first),
            None => &mut self.document,
        };
        let is_unedited = !document.is_edited() && document.program() == on_disk.program();
        if document.origin == on_disk.origin && (is_unedited || on_disk.holds_all_of(document)) {
            document.clone_from(on_disk);
        }
    }
}

#[derive(Serialize, Deserialize)]
struct SessionFile {
    #[serde(flatten)]
    stamp: Stamp,
    /// The image of the program that the session started from, in hexadecimal. It shows whether
    /// the session belongs to the program that the person names.
    origin: String,
    /// The seed is a string, since other software may read a number as a float.
    seed: String,
    /// A saved memory, with any edits.
    memory: MemoryFile,
    /// The clock of the 1980 machine.
    microseconds: u64,
    /// How many statements have run.
    statements: u64,
    /// The PRINT or INPUT that the machine waits at.
    waiting: Option<SavedWait>,
    /// The screen that a PAUSE has left on the display.
    #[serde(skip_serializing_if = "Option::is_none")]
    lingering: Option<String>,
    /// The last screens and answers.
    screens: Vec<SavedRow>,
    /// Where the listing in `memory` came from. Without it, that is the program of the session.
    source: Option<SavedSource>,
    /// The listing whose run has chained to the one in `memory`.
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<(String, SavedSource)>,
}

#[derive(Default, Serialize, Deserialize)]
struct SavedSource {
    from: SavedOrigin,
    name: String,
    edited: bool,
    /// The text that the file had, if the listing has been edited since.
    unedited: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SavedOrigin {
    #[default]
    Program,
    Nowhere,
    File(String),
}

impl SavedSource {
    fn of(document: &Document, program: &Origin) -> Self {
        let from = match &document.origin {
            origin if origin == program => SavedOrigin::Program,
            Origin::File(path) => SavedOrigin::File(path.to_string_lossy().into()),
            Origin::Nowhere | Origin::Programs(_) => SavedOrigin::Nowhere,
        };
        let edited = document.is_edited();
        let unedited = document.saved_text().filter(|_| edited).map(String::from);
        Self { from, name: document.name.clone(), edited, unedited }
    }

    fn restore(self, mut document: Document, program: &Origin) -> Document {
        document.origin = match self.from {
            SavedOrigin::Program => program.clone(),
            SavedOrigin::Nowhere => Origin::Nowhere,
            SavedOrigin::File(path) => Origin::File(PathBuf::from(path)),
        };
        document.name = self.name;
        document.set_saved_text(self.unedited.as_deref());
        if !self.edited {
            document.mark_saved();
        }
        document
    }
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
    beginning: &Beginning,
    machine: &Machine,
    document: &Document,
    screens: impl Iterator<Item = &'rows PastRow>,
) -> Vec<u8> {
    let Moment { waiting, lingering, clock, statements } = machine.moment();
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
        origin: state_format::to_hex(&beginning.program.to_image()),
        seed: beginning.seed.to_string(),
        memory: MemoryFile::of(machine, document),
        microseconds: clock.as_micros() as u64,
        statements,
        waiting,
        lingering: lingering.map(|screen| screen.columns().collect()),
        screens: screens.map(row).collect(),
        source: Some(SavedSource::of(document, &beginning.origin)),
        first: (document.first.as_deref())
            .map(|first| (first.text().into(), SavedSource::of(first, &beginning.origin))),
    })
}

/// The session that `bytes` describe, or what is wrong with them. Its program is at `origin`.
pub fn decode(bytes: &[u8], origin: &Origin) -> Result<SavedSession, String> {
    Stamp::of(bytes)?.require(FORMAT, VERSION, "a session file")?;
    let file: SessionFile = state_format::from_json(bytes)?;
    let beginning = Beginning {
        origin: origin.clone(),
        program: state_format::program_from_hex(&file.origin, "origin")?,
        seed: file.seed.parse().map_err(|_| state_format::unreadable("seed"))?,
    };
    let (mut machine, document) = file.memory.read()?;
    let source = file.source.unwrap_or(SavedSource { edited: true, ..SavedSource::default() });
    let mut document = source.restore(document, origin);
    document.first =
        file.first.map(|(text, source)| Arc::new(source.restore(Document::of_text(&text), origin)));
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
    let lingering = file.lingering.map(|text| Screen::new(&printable(&text)));
    machine.go_on_from(Moment { waiting, lingering, clock, statements: file.statements });
    let row = |row: SavedRow| match row {
        SavedRow::Screen(text) => PastRow::Screen(Screen::new(&printable(&text))),
        SavedRow::Answer(text) => PastRow::Answer(printable(&text)),
    };
    Ok(SavedSession {
        beginning,
        machine,
        stopped,
        document,
        screens: file.screens.into_iter().map(row).collect(),
    })
}
