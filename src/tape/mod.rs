//! Cassette tapes, from files down to samples.
//!
//! Writing goes `TapeFile` → `record` → `modulate`; reading goes `tuner` and `demodulate` →
//! nibbles → `scan` → `salvage`.

mod demodulate;
mod modulate;
mod record;
mod salvage;
mod scan;
#[cfg(test)]
mod tests;
mod tuner;

use std::fmt;
use std::time::Duration;

use crate::memory::{Program, ReserveKeys, Text, Value};
pub use demodulate::Listener;
pub use modulate::samples;
pub use record::to_tap;
pub use scan::{is_tap, read_tap};

/// Below this rate a recording cannot hold the 4 kHz tone.
pub const MIN_SAMPLE_RATE: u32 = 9_000;
const BITS_PER_SECOND: u32 = 500;
const ONE_HERTZ: f32 = 4000.0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TapeFile {
    pub name: Text,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Program(Program),
    Reserve(ReserveKeys),
    Data(Vec<Value>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Program,
    Reserve,
    Data,
}

impl Content {
    pub fn kind(&self) -> FileKind {
        match self {
            Self::Program(_) => FileKind::Program,
            Self::Reserve(_) => FileKind::Reserve,
            Self::Data(_) => FileKind::Data,
        }
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Program => "program",
            Self::Reserve => "reserve keys",
            Self::Data => "data",
        })
    }
}

/// All that was heard on a tape.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tape {
    pub files: Vec<Found>,
    /// Another machine that recorded on it.
    pub foreign: Option<Foreign>,
}

/// A file as it was read. With any damage, its content is only what could be saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub time: Duration,
    pub file: TapeFile,
    pub damage: Vec<Damage>,
}

impl Found {
    pub fn whole(file: TapeFile) -> Self {
        Self { time: Duration::ZERO, file, damage: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    pub time: Duration,
    pub description: String,
}

impl fmt::Display for Damage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "at {} {}", timestamp(self.time), self.description)
    }
}

/// Minutes, seconds and tenths.
pub fn timestamp(time: Duration) -> String {
    format!("{}:{:02}.{}", time.as_secs() / 60, time.as_secs() % 60, time.subsec_millis() / 100)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foreign {
    Pc1500,
    Pc1251,
    Pc1401,
}

impl fmt::Display for Foreign {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let machine = match self {
            Self::Pc1500 => "PC-1500 recording (tones of 2500 and 1250 Hz)",
            Self::Pc1251 => "recording of a later Sharp (PC-1245 or PC-1251)",
            Self::Pc1401 => "recording of a later Sharp (PC-1401, PC-1350 or their kin)",
        };
        write!(
            formatter,
            "this is a {machine}, which no PC-1211 can load; use the program's .bas file"
        )
    }
}

/// Four bits as they came off the tape.
#[derive(Clone, Copy, Debug)]
struct Nibble {
    value: u8,
    seconds: f32,
}
