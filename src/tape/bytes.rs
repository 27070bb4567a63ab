//! Tape files to and from the bytes of a `.tap` file, as the library offers them.

use std::fmt;

use super::{Damage, read_tap, to_tap};
use crate::computer::memory::Text;
use crate::computer::tape_file::TapeFile;

impl TapeFile {
    /// Every file in the bytes of a `.tap` file, in order.
    pub fn read_all(bytes: &[u8]) -> Vec<Result<Self, DamagedFile>> {
        let files = read_tap(bytes).files.into_iter();
        let judged = files.map(|found| match found.damage.into_iter().next() {
            Some(damage) => Err(DamagedFile { name: found.file.name, damage }),
            None => Ok(found.file),
        });
        judged.collect()
    }

    /// The file's bytes on tape, with header and checksums. Several files in a row make a `.tap`
    /// file.
    pub fn to_bytes(&self) -> Vec<u8> {
        to_tap(self)
    }
}

/// A file on tape that cannot be trusted. Displaying it names the file and its first damage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DamagedFile {
    name: Text,
    damage: Damage,
}

impl fmt::Display for DamagedFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\"{}\" is damaged: {}", self.name, self.damage)
    }
}

impl std::error::Error for DamagedFile {}
