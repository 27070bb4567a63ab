//! Tape files as other programs use them: to and from listings, cells and the bytes of a `.tap` file.

use std::fmt;

use super::Listing;
use crate::charset;
use crate::memory::{Text, Value};
use crate::tape::{self, Content, Damage, FileKind, TapeFile};

impl TapeFile {
    /// A program under `name`. That is cut to 7 characters, without any that the machine lacks.
    pub fn from_listing(name: &str, listing: &Listing) -> Self {
        let name = Text::new(&charset::encode(&name.to_ascii_uppercase()));
        Self { name, content: Content::Program(listing.program.clone()) }
    }

    /// Every file in the bytes of a `.tap` file, in order.
    pub fn read_all(bytes: &[u8]) -> Vec<Result<Self, DamagedFile>> {
        let files = tape::read_tap(bytes).files.into_iter();
        let judged = files.map(|found| match found.damage.into_iter().next() {
            Some(damage) => Err(DamagedFile { name: found.file.name, damage }),
            None => Ok(found.file),
        });
        judged.collect()
    }

    /// Its bytes on tape, with header and checksums. Several in a row make a `.tap` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        tape::to_tap(self)
    }

    /// The name that loading searches for.
    pub fn name(&self) -> Text {
        self.name
    }

    /// What it holds.
    pub fn kind(&self) -> FileKind {
        self.content.kind()
    }

    /// The program, if it is one.
    pub fn listing(&self) -> Option<Listing> {
        let Content::Program(program) = &self.content else { return None };
        Some(Listing::from_program(program.clone(), ""))
    }

    /// The cells, if it is a data file.
    pub fn cells(&self) -> Option<&[Value]> {
        let Content::Data(cells) = &self.content else { return None };
        Some(cells)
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
