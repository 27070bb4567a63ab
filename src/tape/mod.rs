//! Cassette tapes, from files down to samples.
//!
//! Writing goes `TapeFile` → `record` → `modulate`; reading goes `tuner` and `demodulate` →
//! `framing` → a `stream` of nibbles → `scan`, which for each file finds its `groups`, judges the
//! `seams` between them and has `salvage` make its content. `mend` joins damaged copies.

#[cfg(feature = "formats")]
pub mod audio;
mod bare;
mod bytes;
mod choose;
#[cfg(test)]
mod damage_tests;
mod demodulate;
mod framing;
mod gaps;
mod groups;
mod intact;
mod mend;
#[cfg(test)]
mod mend_tests;
mod modulate;
mod record;
mod salvage;
mod scan;
mod seams;
#[cfg(test)]
mod sounds_for_tests;
mod stream;
#[cfg(test)]
mod tests;
mod tuner;
#[cfg(test)]
mod wear_tests;

use std::fmt;
use std::time::Duration;

use crate::computer::memory::Text;
use crate::computer::tape_file::TapeFile;
pub use bare::{Bare, read_bare};
pub use bytes::DamagedFile;
pub use choose::{Choice, NoChoice, Remedy, Wanted, choose, first_name, remedies, stand_in};
pub use demodulate::Listener;
use mend::mend;
pub use modulate::samples;
pub use record::to_tap;
pub use scan::{is_tap, read_tap};

/// Below this rate a recording cannot hold the 4 kHz tone.
pub const MIN_SAMPLE_RATE: u32 = 9_000;
const BITS_PER_SECOND: u32 = 500;
const ONE_HERTZ: f32 = 4000.0;

/// All that was heard on a tape.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tape {
    /// The files, in the order of the tape.
    pub files: Vec<Found>,
    /// Another kind of machine that recorded on the tape.
    pub foreign: Option<Foreign>,
}

/// A file as it was read. With any damage, its content is only what could be saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// Where the file's header starts in the recording.
    pub time: Duration,
    pub file: TapeFile,
    /// Without a header, the file's name is unknown and is left empty.
    has_header: bool,
    /// Empty for an intact file.
    pub damage: Vec<Damage>,
    /// What a damaged file can give to `mend`.
    intact_parts: intact::IntactParts,
}

impl Found {
    /// The comments that head a listing of what could be saved.
    pub fn damage_comments(&self) -> String {
        self.damage.iter().map(|damage| format!("' DAMAGED: {damage}\n")).collect()
    }

    pub fn whole(file: TapeFile) -> Self {
        Self {
            time: Duration::ZERO,
            file,
            has_header: true,
            damage: Vec::new(),
            intact_parts: Default::default(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    /// Where the damage is in the recording.
    pub time: Duration,
    /// A clause that can follow the time.
    pub description: String,
}

impl Damage {
    pub fn notice(&self, file: Text) -> String {
        format!("\"{file}\" is damaged: {self}")
    }
}

pub fn mended_notice(file: Text) -> String {
    format!("the damaged copies of \"{file}\" mend each other")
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
    /// The time at which the nibble's start bit ends.
    seconds: f32,
    /// The same moment in bits, as the tape's own tone counts them, whatever its speed.
    clock: f64,
    /// How many bits of steady 1 tone have been heard since the recording began.
    tone_so_far: f64,
    /// Whether steady 1 tone leads right up to this nibble, so that no nibble was lost just before.
    follows_tone: bool,
    /// How plainly the least plain of its bits was heard: about 1 at best, and 0 in silence.
    margin: f32,
}

/// How a file's bytes are laid out, which its ident says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum RecordFormat {
    /// A program or reserve keys: blocks of ten groups under a running checksum.
    #[default]
    Blocks,
    /// Data: a gap after each group, which has a checksum of its own.
    Cells,
}
