//! The saved memory as JSON. `docs/formats.md` describes it; every version must keep opening.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::charset::{self, Code};
use crate::listing;
use crate::machine::{Machine, Mode, Retained};
use crate::memory::{Cell, Model, Program, ReserveKeys, Text, Value};
use crate::number::{AngleUnit, Number};

const FORMAT: &str = "pc1211-memory";
const VERSION: u64 = 1;

/// What every version has in common.
#[derive(Serialize, Deserialize)]
struct Stamp {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Version1 {
    #[serde(flatten)]
    stamp: Stamp,
    model: String,
    mode: String,
    angle: String,
    program: String,
    reserve: String,
    numbers: BTreeMap<String, String>,
    texts: BTreeMap<String, String>,
}

pub(super) fn encode(retained: &Retained) -> Vec<u8> {
    let mut file = Version1 {
        stamp: Stamp { format: FORMAT.into(), version: VERSION },
        model: retained.model.name().into(),
        mode: retained.mode.name().into(),
        angle: retained.angle.name().into(),
        program: to_hex(&retained.program.to_image()),
        reserve: to_hex(&retained.reserve.to_image()),
        numbers: BTreeMap::new(),
        texts: BTreeMap::new(),
    };
    for &(cell, value) in &retained.cells {
        match value {
            Value::Number(number) => file.numbers.insert(cell.to_string(), number.to_decimal()),
            Value::Text(text) => file.texts.insert(cell.to_string(), text.to_string()),
        };
    }
    // Strings in maps with string keys always serialise.
    [serde_json::to_vec_pretty(&file).unwrap_or_default(), b"\n".into()].concat()
}

fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes)
}

/// Whether `bytes` say that they are a saved memory, of whichever version.
pub(super) fn is_memory(bytes: &[u8]) -> bool {
    serde_json::from_slice::<Stamp>(without_mark(bytes)).is_ok_and(|stamp| stamp.format == FORMAT)
}

/// The machine that `bytes` describe, or what is wrong with them.
pub(super) fn decode(bytes: &[u8]) -> Result<Machine, String> {
    let bytes = without_mark(bytes);
    let damaged = |cause: &dyn std::fmt::Display| format!("is damaged ({cause})");
    let stamp: Stamp = serde_json::from_slice(bytes).map_err(|error| damaged(&error))?;
    match (stamp.format.as_str(), stamp.version) {
        (FORMAT, VERSION) => {}
        (FORMAT, version) if version > VERSION => {
            return Err(format!(
                "is of a newer version, {version}, and this pc1211 reads up to {VERSION}"
            ));
        }
        _ => return Err("is not a saved memory".into()),
    }
    let file: Version1 = serde_json::from_slice(bytes).map_err(|error| damaged(&error))?;
    let retained =
        read_version_1(&file).map_err(|field| damaged(&format!("its {field} cannot be read")))?;
    Machine::from_retained(retained).map_err(|cause| damaged(&cause))
}

fn read_version_1(file: &Version1) -> Result<Retained, &'static str> {
    let cells = |named: &BTreeMap<String, String>, read: fn(&str) -> Option<Value>| {
        let cell =
            |(name, value): (&String, &String)| Some((listing::parse_cell(name)?, read(value)?));
        named.iter().map(cell).collect::<Option<Vec<(Cell, Value)>>>()
    };
    let numbers = cells(&file.numbers, |text| Number::from_decimal(text).map(Value::Number));
    let texts = cells(&file.texts, |text| {
        let codes: Vec<Code> = charset::encode(text);
        // Version 0.1 could save a keyword's letters beyond the seventh, which are cut here.
        (codes.len() == text.chars().count()).then(|| Value::Text(Text::new(&codes)))
    });
    Ok(Retained {
        model: Model::ALL.into_iter().find(|model| model.name() == file.model).ok_or("model")?,
        mode: Mode::ALL.into_iter().find(|mode| mode.name() == file.mode).ok_or("mode")?,
        angle: AngleUnit::ALL.into_iter().find(|unit| unit.name() == file.angle).ok_or("angle")?,
        program: from_hex(&file.program)
            .and_then(|image| Program::from_image(&image).ok())
            .ok_or("program")?,
        reserve: from_hex(&file.reserve)
            .and_then(|image| ReserveKeys::from_image(&image))
            .ok_or("reserve")?,
        cells: [numbers.ok_or("numbers")?, texts.ok_or("texts")?].concat(),
    })
}

fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect()
}

fn from_hex(text: &str) -> Option<Vec<u8>> {
    (0..text.len())
        .step_by(2)
        .map(|at| u8::from_str_radix(text.get(at..at + 2)?, 16).ok())
        .collect()
}
