//! "Save everything": all stored work and the cassette in one JSON file. Every version must keep
//! opening, and `tests/fixtures` has a sample of each.

use serde::{Deserialize, Serialize};

use super::state_format::{self, Stamp};
use crate::computer::tape_file::TapeFile;
use crate::tape;

const FORMAT: &str = "pc1211-backup";
const VERSION: u64 = 1;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Backup {
    /// Each piece of work exactly as it was stored, so that even a piece which cannot be opened is
    /// kept.
    pub works: Vec<String>,
    pub cassette: Vec<RecordedFile>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct RecordedFile {
    /// A `.tap` file in hexadecimal.
    pub tap: String,
    /// When the file was recorded, in milliseconds since 1970.
    pub recorded: f64,
}

impl RecordedFile {
    pub fn new(file: &TapeFile, recorded: f64) -> Self {
        Self { tap: state_format::to_hex(&tape::to_tap(file)), recorded }
    }

    /// `None` unless `tap` is one whole file.
    pub fn read(&self) -> Option<TapeFile> {
        match &tape::read_tap(&state_format::from_hex(&self.tap)?).files[..] {
            [only] if only.is_intact() => Some(only.file.clone()),
            _ => None,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct BackupFile {
    #[serde(flatten)]
    stamp: Stamp,
    #[serde(flatten)]
    backup: Backup,
}

pub fn encode(backup: Backup) -> Vec<u8> {
    let stamp = Stamp { format: FORMAT.into(), version: VERSION };
    state_format::to_json(&BackupFile { stamp, backup })
}

/// `None` if `bytes` do not say that they are a backup.
pub fn decode(bytes: &[u8]) -> Option<Result<Backup, String>> {
    // The name of the format comes first, so a file that was cut short still has it.
    let opening = String::from_utf8_lossy(&bytes[..bytes.len().min(100)]);
    let read = || {
        Stamp::of(bytes)?.require(FORMAT, VERSION, "a backup")?;
        let backup = state_format::from_json::<BackupFile>(bytes)?.backup;
        let is_whole = backup.cassette.iter().all(|file| file.read().is_some());
        is_whole.then_some(backup).ok_or(state_format::unreadable("cassette"))
    };
    opening
        .contains(&format!("\"{FORMAT}\""))
        .then(|| read().map_err(|cause| format!("this backup {cause}")))
}
