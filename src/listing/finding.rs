//! Messages about a listing, and the places that they point to.

use std::fmt;
use std::ops::Range;

use crate::computer::memory::LineNumber;

/// How grave a [`Finding`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The listing cannot be read, or the machine would stop there.
    Error,
    /// It runs, but perhaps not as meant, or not on a real machine.
    Warning,
    /// How something ambiguous was read.
    Note,
}

/// Something that reading or proofreading a listing has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub(crate) severity: Severity,
    pub(crate) message: String,
    /// What messages call the file.
    pub(crate) file: String,
    /// The program line that it is about, if any.
    pub(crate) line: Option<LineNumber>,
    /// `None` if it is about the whole file.
    pub(crate) excerpt: Option<Excerpt>,
}

/// A stretch of one row of a text file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FilePlace {
    /// Counted from 1.
    pub row: usize,
    /// In characters, counted from 0.
    pub columns: Range<usize>,
}

impl Finding {
    /// How grave it is.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What was found, in plain words.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The program line that it is about, if any.
    pub fn line(&self) -> Option<LineNumber> {
        self.line
    }

    /// Where it is; `None` if it is about the whole file.
    pub fn place(&self) -> Option<FilePlace> {
        let Excerpt { row, text, marked } = self.excerpt.as_ref()?;
        let [start, end] = [marked.start, marked.end].map(|at| text[..at].chars().count());
        Some(FilePlace { row: (*row)?, columns: start..end })
    }

    /// One that points at no place in the file.
    pub(crate) fn about_file(severity: Severity, file: &str, message: String) -> Self {
        Self { severity, message, file: file.into(), line: None, excerpt: None }
    }

    /// The severity, the place and the message, on one line.
    pub(crate) fn brief(&self) -> String {
        let severity = match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        };
        printable(&format!("{severity}: {self}"))
    }
}

/// A line of text with some of it marked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// The line of the file, from 1; `None` if the text is not from a text file.
    pub row: Option<usize>,
    pub text: String,
    /// In bytes of `text`.
    pub marked: Range<usize>,
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.excerpt.as_ref().and_then(|excerpt| excerpt.row) {
            Some(row) => write!(formatter, "{}:{row}: {}", self.file, self.message),
            None => write!(formatter, "{}: {}", self.file, self.message),
        }
    }
}

/// Outside text made safe for a terminal: nothing in it can move the cursor or reorder the line.
pub fn printable(text: &str) -> String {
    let replace = |character: char| match character {
        '\t' | '\u{C}' => ' ',
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ if character.is_whitespace() => ' ',
        _ => character,
    };
    text.chars().map(replace).collect()
}
