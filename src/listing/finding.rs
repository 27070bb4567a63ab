//! Messages about a listing, and the places that they point to.

use std::fmt;
use std::ops::Range;

use crate::computer::memory::LineNumber;

/// How grave a [`Finding`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The listing cannot be read, or the machine would stop there.
    Error,
    /// The program runs, but perhaps not as meant, or not on a real machine.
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
    /// The program line that the finding is about, if any.
    pub(crate) line: Option<LineNumber>,
    /// `None` if the finding is about the whole file.
    pub(crate) excerpt: Option<Excerpt>,
    /// For a note on something that was read rightly: a few words, to share a line with others.
    pub(crate) summary: Option<String>,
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
    /// How grave the finding is.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What was found, in plain words.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The program line that the finding is about, if any.
    pub fn line(&self) -> Option<LineNumber> {
        self.line
    }

    /// The place in the file; `None` if the finding is about the whole file.
    pub fn place(&self) -> Option<FilePlace> {
        let Excerpt { row, text, marked } = self.excerpt.as_ref()?;
        let [start, end] = [marked.start, marked.end].map(|at| text[..at].chars().count());
        Some(FilePlace { row: (*row)?, columns: start..end })
    }

    /// A finding that points at no place in the file.
    pub(crate) fn about_file(severity: Severity, file: &str, message: String) -> Self {
        Self { severity, message, file: file.into(), line: None, excerpt: None, summary: None }
    }

    pub(super) fn summarised(self, summary: String) -> Self {
        Self { summary: Some(summary), ..self }
    }

    /// Takes the notes on what was read rightly out of `findings`, and gives one line for those
    /// of each file, so that the warnings stand out.
    pub(crate) fn take_summaries(findings: &mut Vec<Self>) -> Vec<String> {
        let mut notes: Vec<Self> = findings.extract_if(.., |one| one.summary.is_some()).collect();
        notes.sort_by_key(|note| (note.file.clone(), note.place().map(|place| place.row)));
        let line = |notes: &[Self]| match notes {
            [only] => only.brief(),
            _ => {
                let summaries: Vec<_> = notes.iter().filter_map(|it| it.summary.clone()).collect();
                Self::about_file(Severity::Note, &notes[0].file, summaries.join("; ")).brief()
            }
        };
        notes.chunk_by(|left, right| left.file == right.file).map(line).collect()
    }

    /// One line for all that was read rightly, and then one for each other finding.
    pub(crate) fn briefs(findings: &[Self]) -> Vec<String> {
        let mut findings = findings.to_vec();
        let summaries = Self::take_summaries(&mut findings);
        summaries.into_iter().chain(findings.iter().map(Self::brief)).collect()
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
