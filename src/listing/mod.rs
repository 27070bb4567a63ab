//! Text to and from a program, with findings as data.

#[cfg(any(feature = "app", feature = "web"))]
pub mod bundled;
mod document;
mod encoding;
mod filling;
mod finding;
mod findings;
pub mod generator;
pub mod names;
mod notes;
mod numbering;
mod pending;
mod prose;
mod reader;
mod regroup;
mod rows;
#[cfg(test)]
mod seed_tests;
pub mod seeds;
mod setup;
mod source_line;
#[cfg(any(feature = "app", feature = "web"))]
mod strip_writer;
mod suspicion;
mod tape_file;
#[cfg(feature = "formats")]
pub mod tape_names;
#[cfg(test)]
mod tests;
mod wrapping;
mod writer;

use std::fmt;

pub use encoding_rs::Encoding;

use crate::computer::charset::Code;
use crate::computer::memory::{Program, Text};
use crate::computer::syntax;
pub use document::{Annotation, Document, Origin, Respelled, Spelling};
pub use filling::{Filling, RandomCell};
pub use finding::{Excerpt, FilePlace, Finding, Severity, printable};
pub use notes::Grid;
#[cfg(feature = "render")]
pub use notes::Stone;
#[cfg(feature = "formats")]
pub use notes::parse_cell;
pub use notes::{Notes, line_named_by};
pub use rows::is_comment;
pub use setup::{Setup, SetupError};
pub use source_line::SourceLine;

/// The largest listing file, in bytes. A full machine lists in about 4,000.
pub const MAX_BYTES: usize = 1 << 20;
/// Over ten times what the machine holds, so that `check` can still say by how much one is over.
pub const MAX_PROGRAM_STEPS: usize = 16_384;

pub fn too_many_steps() -> String {
    format!("the program is far too large: over {MAX_PROGRAM_STEPS} steps")
}

/// A program, with the comments that came with it.
///
/// Displaying it writes a listing that reads back to the same bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub(crate) program: Program,
    /// The name that the listing asks for on tape, with `PROGRAM "NAME"`.
    pub(crate) name: Option<Text>,
    pub(crate) notes: Notes,
    /// One for each line of the program.
    pub(crate) lines: Vec<Annotated>,
    /// The comments above and below all the lines, as they were written.
    preamble: Vec<String>,
    epilogue: Vec<String>,
    /// What the reader found. If one finding is an error, the program is not whole.
    pub(crate) findings: Vec<Finding>,
    /// The size that the book prints at the foot, in steps.
    pub(crate) printed_size: Option<usize>,
    /// Whether the file holds zero characters, as text never does.
    pub(crate) is_binary: bool,
    /// The text of the file, if the listing is that text and not something made from it.
    pub(crate) typed: Option<String>,
    /// The encoding that the file was read in, if that was a guess.
    pub(crate) guessed_encoding: Option<&'static Encoding>,
}

/// What a listing knows of a line beyond its codes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Annotated {
    /// The comments and blank lines above it, as they were written.
    above: Vec<String>,
    pub source: SourceLine,
}

impl Annotated {
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.above.iter().filter_map(|line| notes::prose(line)).filter(|text| !text.is_empty())
    }
}

impl Listing {
    /// Reads a listing in any common encoding and spelling.
    ///
    /// Mistakes in the BASIC are not errors here: as on the machine, they show when reached.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Self, ListingError> {
        Self::read(bytes.as_ref(), "listing").whole()
    }

    fn whole(self) -> Result<Self, ListingError> {
        let error = self.errors().next().map(|error| ListingError(error.to_string()));
        error.map_or(Ok(self), Err)
    }

    /// The bytes that the machine stores, which are those of an `.img` file.
    pub fn to_image(&self) -> Vec<u8> {
        self.program.to_image()
    }

    /// The index of the line that has `' @round` above it.
    pub(crate) fn round_start(&self) -> Option<usize> {
        let has_mark = |rows: &[String]| rows.iter().any(|row| notes::starts_round(row));
        let marked = self.lines.iter().position(|line| has_mark(&line.above));
        marked.or((has_mark(&self.preamble) && !self.lines.is_empty()).then_some(0))
    }

    /// Reads as much as can be read. `file` names it in findings.
    pub(crate) fn read(bytes: &[u8], file: &str) -> Self {
        Self::read_encoded(bytes, None, file)
    }

    /// Without an `encoding`, guesses one and says so.
    pub(crate) fn read_encoded(
        bytes: &[u8],
        encoding: Option<&'static Encoding>,
        file: &str,
    ) -> Self {
        encoding::decode_and(reader::read, bytes, encoding, file)
    }

    /// Whether any line does something, which a file that is no listing never has by chance.
    pub(crate) fn has_statements(&self) -> bool {
        self.program.lines.iter().any(|line| {
            let parsed = syntax::parse_line(&line.codes);
            parsed.is_valid()
                && parsed.statements.iter().any(|one| one.action != syntax::Operation::Nothing)
        })
    }

    pub(crate) fn from_program(program: Program, file: &str) -> Self {
        let annotate =
            |line| Annotated { above: Vec::new(), source: SourceLine::of_stored(file, line) };
        Self { lines: program.lines.iter().map(annotate).collect(), program, ..Self::default() }
    }

    /// The comments and source of the listing's line that has the number of line `index` of an edited
    /// `program`. In a merged program, the second line 10 is matched with the second.
    pub(crate) fn annotation_for(&self, program: &Program, index: usize) -> Option<&Annotated> {
        let number = program.lines.get(index)?.number;
        let earlier = program.lines[..index].iter().filter(|line| line.number == number).count();
        let own = self.program.lines.iter().zip(&self.lines);
        own.filter(|(line, _)| line.number == number).nth(earlier).map(|(_, annotated)| annotated)
    }

    pub(crate) fn comment_rows(&self) -> impl Iterator<Item = &String> {
        let above = self.lines.iter().flat_map(|line| &line.above);
        self.preamble.iter().chain(above).chain(&self.epilogue)
    }

    /// Whether the listing has a comment that `text` lacks, or a remark that the machine cannot hold.
    pub(crate) fn says_more_than(&self, text: &str) -> bool {
        let lines = self.program.lines.iter().zip(&self.lines);
        let remarks = lines.filter_map(|(line, Annotated { source, .. })| {
            let mut steps = line.codes.iter().zip(&source.steps);
            let (_, first) = steps
                .find(|&(&code, at)| code == Code::QUESTION && source.text[at.clone()] != *"?")?;
            Some(&source.text[first.start..])
        });
        let comments = self.comment_rows().filter_map(|row| notes::body(row));
        comments.chain(remarks).any(|words| !text.contains(words))
    }

    /// The comments below the last line.
    pub(crate) fn closing_comments(&self) -> impl Iterator<Item = &str> {
        self.epilogue.iter().filter_map(|row| notes::prose(row))
    }

    pub(crate) fn errors(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.severity == Severity::Error)
    }

    /// Adds another listing at the end, as `CLOAD 1` does.
    #[cfg(feature = "app")]
    pub(crate) fn append(&mut self, mut other: Self) {
        self.printed_size = self.printed_size.zip(other.printed_size).map(|(own, more)| own + more);
        let text = |listing: &Self| listing.typed.clone().unwrap_or_else(|| listing.to_string());
        let (upper, lower) = (text(self), text(&other));
        let lower = lower.trim_start_matches('\u{FEFF}');
        self.typed = Some(format!("{}\n' {}\n{lower}", rows::trimmed(&upper), notes::PART));
        if let Some(first) = other.lines.first_mut() {
            first.above.splice(..0, self.epilogue.drain(..).chain(other.preamble));
        }
        self.program.lines.extend(other.program.lines);
        self.lines.extend(other.lines);
        self.epilogue = other.epilogue;
        self.notes.append(other.notes);
        self.findings.extend(other.findings);
    }
}

/// Why some text is not a listing. Displaying it names the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListingError(String);

impl fmt::Display for ListingError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for ListingError {}
