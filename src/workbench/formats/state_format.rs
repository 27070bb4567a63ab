//! The saved memory as JSON. Every version must keep opening, and `tests/fixtures` has a sample of
//! each. Version 2 adds `listing` and `run`; a memory with neither is still written as version 1.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::computer::basic::{OpenLoop, Position, RunPlace, SuspendedRun};
use crate::computer::charset::{self, Code};
use crate::computer::machine::{Machine, Mode, Retained};
use crate::computer::memory::{Cell, Model, Program, ReserveKeys, Text, Value};
use crate::computer::number::{AngleUnit, Format, Number};
use crate::listing::{self, Document, MAX_BYTES};

const FORMAT: &str = "pc1211-memory";
const VERSION: u64 = 2;
/// A session holds up to four texts of a listing, and JSON may spend six bytes on one of theirs.
pub const MAX_FILE_BYTES: u64 = 32 * MAX_BYTES as u64;

/// What every version of every format has in common.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stamp {
    pub format: String,
    pub version: u64,
}

impl Stamp {
    pub fn of(bytes: &[u8]) -> Result<Self, String> {
        from_json(bytes)
    }

    /// `name` is what people call a file of that `format`.
    pub fn require(&self, format: &str, newest: u64, name: &str) -> Result<(), String> {
        match self.version {
            _ if self.format != format || self.version == 0 => Err(format!("is not {name}")),
            version if version > newest => Err(format!(
                "is of a newer version, {version}, and this pc1211 reads up to {newest}"
            )),
            _ => Ok(()),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct MemoryFile {
    #[serde(flatten)]
    stamp: Stamp,
    /// `PC-1211` or `PC-1210`.
    model: String,
    /// `DEF`, `RUN`, `PRO` or `RESERVE`.
    mode: String,
    /// `DEG`, `RAD` or `GRAD`.
    angle: String,
    /// The program's image in hexadecimal.
    program: String,
    /// The 48 bytes of the reserve keys in hexadecimal.
    reserve: String,
    /// Cells by name, such as `Z` or `A(27)`. A cell that is in neither map is 0.
    numbers: BTreeMap<String, String>,
    texts: BTreeMap<String, String>,
    /// The rows as they were typed, if they differ from our own spelling. Where the rows disagree
    /// with `program`, `program` is used.
    #[serde(skip_serializing_if = "Option::is_none")]
    listing: Option<Vec<String>>,
    /// Whether the last of those rows has no line break.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    unterminated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<SavedRun>,
}

/// A suspended program. A place in it is a statement's index, counted through the whole program.
#[derive(Serialize, Deserialize)]
struct SavedRun {
    next: Option<u16>,
    latest: Option<u16>,
    /// The places that RETURN goes back to.
    calls: Vec<u16>,
    loops: Vec<SavedLoop>,
    /// The format of USING that is in force.
    using: Option<String>,
    /// The value that waits for an AREAD.
    aread: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct SavedLoop {
    variable: String,
    limit: i16,
    step: i16,
    body: u16,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum SavedValue {
    Number(String),
    Text(String),
}

impl SavedValue {
    pub fn of(value: Value) -> Self {
        match value {
            Value::Number(number) => Self::Number(number.to_decimal()),
            Value::Text(text) => Self::Text(text.to_string()),
        }
    }

    pub fn read(&self) -> Option<Value> {
        match self {
            Self::Number(text) => Number::from_decimal(text).map(Value::Number),
            Self::Text(text) => {
                let codes: Vec<Code> = charset::encode(text);
                // Version 0.1 could save a keyword's letters beyond the seventh, which are cut here.
                (codes.len() == text.chars().count()).then(|| Value::Text(Text::new(&codes)))
            }
        }
    }
}

impl MemoryFile {
    pub fn of(machine: &Machine, document: &Document) -> Self {
        let retained = machine.retained();
        let mut numbers = BTreeMap::new();
        let mut texts = BTreeMap::new();
        for &(cell, value) in &retained.cells {
            match SavedValue::of(value) {
                SavedValue::Number(number) => numbers.insert(cell.to_string(), number),
                SavedValue::Text(text) => texts.insert(cell.to_string(), text),
            };
        }
        let rows = || document.text().split_terminator('\n').map(String::from).collect();
        let listing = document.has_own_spelling().then(rows);
        let unterminated = listing.is_some() && !document.text().ends_with('\n');
        let run = machine.suspended_run().map(SavedRun::of);
        // Without these fields the first release can still open the file.
        let version = if listing.is_none() && run.is_none() { 1 } else { VERSION };
        Self {
            stamp: Stamp { format: FORMAT.into(), version },
            model: retained.model.name().into(),
            mode: retained.mode.name().into(),
            angle: retained.angle.name().into(),
            program: to_hex(&retained.program.to_image()),
            reserve: to_hex(&retained.reserve.to_image()),
            numbers,
            texts,
            listing,
            unterminated,
            run,
        }
    }

    /// The machine at its prompt, and its program as it was typed.
    pub fn read(self) -> Result<(Machine, Document), String> {
        self.stamp.require(FORMAT, VERSION, "a saved memory")?;
        let mut machine = Machine::from_retained(self.retained()?).map_err(damaged)?;
        if let Some(run) = self.run
            && !run.read().is_some_and(|run| machine.restore_run(run))
        {
            return Err(unreadable("run"));
        }
        let program = machine.view().program();
        let mut document = match self.listing {
            Some(rows) => {
                Document::of_text(&(rows.join("\n") + if self.unterminated { "" } else { "\n" }))
            }
            None => Document::of_program(program),
        };
        // The bytes decide, in case the rows were changed by hand or are now read otherwise.
        document.take_program(program, &[]);
        document.set_saved_text(None);
        Ok((machine, document))
    }

    fn retained(&self) -> Result<Retained, String> {
        let cells = |named: &BTreeMap<String, String>, kind: fn(String) -> SavedValue| {
            let cell = |(name, value): (&String, &String)| {
                Some((listing::parse_cell(name)?, kind(value.clone()).read()?))
            };
            named.iter().map(cell).collect::<Option<Vec<(Cell, Value)>>>()
        };
        let model = Model::ALL.into_iter().find(|model| model.name() == self.model);
        let mode = Mode::ALL.into_iter().find(|mode| mode.name() == self.mode);
        let angle = AngleUnit::ALL.into_iter().find(|unit| unit.name() == self.angle);
        let reserve = from_hex(&self.reserve).and_then(|image| ReserveKeys::from_image(&image));
        let numbers = cells(&self.numbers, SavedValue::Number).ok_or(unreadable("numbers"));
        let texts = cells(&self.texts, SavedValue::Text).ok_or(unreadable("texts"));
        Ok(Retained {
            model: model.ok_or(unreadable("model"))?,
            mode: mode.ok_or(unreadable("mode"))?,
            angle: angle.ok_or(unreadable("angle"))?,
            program: program_from_hex(&self.program, "program")?,
            reserve: reserve.ok_or(unreadable("reserve"))?,
            cells: [numbers?, texts?].concat(),
        })
    }
}

impl SavedRun {
    fn of(SuspendedRun { place, format, offered }: SuspendedRun) -> Self {
        let saved_loop = |open: OpenLoop| SavedLoop {
            variable: open.variable.to_string(),
            limit: open.limit as i16,
            step: open.increment as i16,
            body: open.body.index(),
        };
        let bytes = |codes: Vec<Code>| codes.into_iter().map(Code::byte).collect::<Vec<u8>>();
        Self {
            next: place.next.map(Position::index),
            latest: place.latest.map(Position::index),
            calls: place.calls.into_iter().map(Position::index).collect(),
            loops: place.loops.into_iter().map(saved_loop).collect(),
            using: format.map(Format::pattern),
            aread: offered.map(|codes| to_hex(&bytes(codes))),
        }
    }

    fn read(self) -> Option<SuspendedRun> {
        let open_loop = |saved: SavedLoop| {
            Some(OpenLoop {
                variable: listing::parse_cell(&saved.variable)?,
                limit: saved.limit.into(),
                increment: saved.step.into(),
                body: Position::from_index(saved.body),
            })
        };
        let place = RunPlace {
            next: self.next.map(Position::from_index),
            latest: self.latest.map(Position::from_index),
            calls: self.calls.into_iter().map(Position::from_index).collect(),
            loops: self.loops.into_iter().map(open_loop).collect::<Option<_>>()?,
        };
        let format = match self.using {
            Some(pattern) => Some(Format::parse(&pattern)?),
            None => None,
        };
        let offered = match self.aread {
            Some(hex) => {
                Some(from_hex(&hex)?.into_iter().map(Code::from_byte).collect::<Option<_>>()?)
            }
            None => None,
        };
        Some(SuspendedRun { place, format, offered })
    }
}

pub fn encode(machine: &Machine, document: &Document) -> Vec<u8> {
    to_json(&MemoryFile::of(machine, document))
}

/// Whether `bytes` say that they are a saved memory, of whichever version.
pub fn is_memory(bytes: &[u8]) -> bool {
    Stamp::of(bytes).is_ok_and(|stamp| stamp.format == FORMAT)
}

/// The machine and the listing that `bytes` describe, or what is wrong with them.
pub fn decode(bytes: &[u8]) -> Result<(Machine, Document), String> {
    // A newer version may have other fields, and must not be called damaged for that.
    Stamp::of(bytes)?.require(FORMAT, VERSION, "a saved memory")?;
    from_json::<MemoryFile>(bytes)?.read()
}

pub fn to_json(file: &impl Serialize) -> Vec<u8> {
    // Strings and numbers, in maps with string keys, always serialise.
    [serde_json::to_vec_pretty(file).unwrap_or_default(), b"\n".into()].concat()
}

pub fn from_json<File: DeserializeOwned>(bytes: &[u8]) -> Result<File, String> {
    serde_json::from_slice(bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes))
        .map_err(damaged)
}

fn damaged(cause: impl Display) -> String {
    format!("is damaged ({cause})")
}

pub fn unreadable(field: &str) -> String {
    damaged(format!("its {field} cannot be read"))
}

pub(super) fn program_from_hex(text: &str, field: &str) -> Result<Program, String> {
    from_hex(text).and_then(|image| Program::from_image(&image).ok()).ok_or(unreadable(field))
}

pub fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect()
}

pub fn from_hex(text: &str) -> Option<Vec<u8>> {
    (0..text.len())
        .step_by(2)
        .map(|at| u8::from_str_radix(text.get(at..at + 2)?, 16).ok())
        .collect()
}
