//! What the machine records on a cassette, and loads from one.

use std::fmt;

use crate::computer::memory::{Program, ReserveKeys, Text, Value};

/// One file of a cassette: a program, the reserve keys, or cells.
///
/// ```
/// use pc1211::{Listing, TapeFile};
///
/// let file = TapeFile::from_listing("HELLO", &Listing::parse("10 PRINT \"HELLO WORLD\"")?);
/// let mut bytes = file.to_bytes();
///
/// let read_back = TapeFile::read_all(&bytes).remove(0)?;
/// assert_eq!(read_back.name().to_string(), "HELLO");
/// assert_eq!(read_back.listing().unwrap().to_string(), "10 PRINT \"HELLO WORLD\"\n");
///
/// bytes[15] ^= 1;
/// assert!(TapeFile::read_all(&bytes)[0].is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TapeFile {
    pub(crate) name: Text,
    pub(crate) content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Program(Program),
    Reserve(ReserveKeys),
    Data(Vec<Value>),
}

/// What a [`TapeFile`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// Lines, from CSAVE.
    Program,
    /// The reserve keys, from CSAVE in RESERVE mode.
    Reserve,
    /// Cells, from `PRINT#`.
    Data,
}

impl TapeFile {
    /// The name that loading searches for.
    pub fn name(&self) -> Text {
        self.name
    }

    /// The kind of the file's content.
    pub fn kind(&self) -> FileKind {
        self.content.kind()
    }

    /// The cells, if this is a data file.
    pub fn cells(&self) -> Option<&[Value]> {
        let Content::Data(cells) = &self.content else { return None };
        Some(cells)
    }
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
