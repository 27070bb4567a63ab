//! The text of a program line as it was typed, and where in the file each of its steps stands.

use std::fmt;
use std::ops::Range;

use super::{Excerpt, Finding, Severity};
use crate::computer::charset::Code;
use crate::computer::memory::{Line, LineNumber};
use crate::computer::spelling::{self, Written};
use crate::computer::syntax::Span;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SourceLine {
    /// What messages call the file.
    pub file: String,
    /// The first row, from 1; `None` if the text is not from a text file.
    pub row: Option<usize>,
    /// The rows of a wrapped line are joined here.
    pub text: String,
    /// For each stored code, its bytes in `text`.
    pub steps: Vec<Range<usize>>,
    /// The rows after the first.
    pub later_rows: Vec<LaterRow>,
}

/// A row that goes on with a wrapped line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LaterRow {
    /// From 1.
    pub row: usize,
    /// The row as typed, with its indent.
    pub text: String,
    /// The row's bytes in the line's text, where it has no indent.
    joined: Range<usize>,
    /// How many spaces were put in front of the row there.
    spaces: usize,
}

impl SourceLine {
    pub(super) fn of_row(file: &str, row: usize, text: &str) -> Self {
        Self { file: file.into(), row: Some(row), text: text.into(), ..Self::default() }
    }

    /// For a line that came from no text, such as one on tape.
    pub(super) fn of_stored(file: &str, line: &Line) -> Self {
        let Written { text, steps } = spelling::write_line(line);
        Self { file: file.into(), text, steps, ..Self::default() }
    }

    /// Adds so many `spaces`, and then a row without its indent.
    pub(super) fn continue_with(&mut self, spaces: usize, row: usize, text: &str) {
        self.text.push_str(&" ".repeat(spaces));
        let start = self.text.len();
        self.text.push_str(text.trim_start());
        let joined = start..self.text.len();
        self.later_rows.push(LaterRow { row, text: text.into(), joined, spaces });
    }

    /// Where `span` is spelled. A span past the last step is the end of the text.
    pub fn range(&self, span: Span) -> Range<usize> {
        spelling::range_in_text(&self.text, &self.steps, span)
    }

    /// If `line` ends in a remark: the step at which that starts, with any colon, and its text as typed.
    pub fn remark(&self, line: &Line) -> Option<(usize, &str)> {
        let keyword = line.remark()?;
        let start = keyword - usize::from(keyword > 0 && line.codes[keyword - 1] == Code::COLON);
        Some((start, &self.text[self.steps.get(start)?.start..]))
    }

    pub fn whole(&self) -> Range<usize> {
        0..self.text.len()
    }

    /// Where the first of the later rows is spelled.
    pub(super) fn second_row(&self) -> Range<usize> {
        self.later_rows.first().map(|row| row.joined.clone()).unwrap_or_default()
    }

    /// Each row as it was typed.
    pub fn rows(&self) -> impl Iterator<Item = Excerpt> {
        (0..=self.later_rows.len()).map(|index| self.excerpt_of_row(index, &self.whole()))
    }

    /// The row in which `marked` starts, with as much of that as lies in the row.
    pub fn excerpt(&self, marked: Range<usize>) -> Excerpt {
        let index = self.later_rows.partition_point(|later| later.joined.start <= marked.start);
        self.excerpt_of_row(index, &marked)
    }

    /// Every row that `marked` reaches into.
    pub fn excerpts(&self, marked: Range<usize>) -> impl Iterator<Item = Excerpt> {
        let rows =
            (0..=self.later_rows.len()).map(move |index| self.excerpt_of_row(index, &marked));
        rows.filter(|excerpt| !excerpt.marked.is_empty())
    }

    /// `index` is 0 for the line's first row.
    fn excerpt_of_row(&self, index: usize, marked: &Range<usize>) -> Excerpt {
        let (row, text, joined) = match index.checked_sub(1).map(|later| &self.later_rows[later]) {
            Some(later) => (Some(later.row), later.text.as_str(), later.joined.clone()),
            None => {
                let second = self.later_rows.first();
                let end = second.map_or(self.text.len(), |row| row.joined.start - row.spaces);
                (self.row, &self.text[..end], 0..end)
            }
        };
        let indent = text.len() - joined.len();
        let in_row = |byte: usize| indent + byte.clamp(joined.start, joined.end) - joined.start;
        Excerpt { row, text: text.into(), marked: in_row(marked.start)..in_row(marked.end) }
    }

    pub fn report_on_line(
        &self,
        line: LineNumber,
        severity: Severity,
        marked: Range<usize>,
        what: impl fmt::Display,
    ) -> Finding {
        Finding {
            line: Some(line),
            ..self.report(severity, marked, format!("line {line}: {what}"))
        }
    }

    pub fn report(&self, severity: Severity, marked: Range<usize>, message: String) -> Finding {
        Finding {
            severity,
            message,
            file: self.file.clone(),
            line: None,
            excerpt: Some(self.excerpt(marked)),
            summary: None,
        }
    }
}
