//! Adds comments and names to a document's text.

use super::splice::Splice;
use super::{Document, Respelled};
use crate::computer::memory::{Cell, LineNumber};
use crate::listing::{Listing, notes, printable, rows};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Annotation {
    /// Takes the place of any name that the cell had.
    Name(Cell, String),
    /// A comment to add above a line, after the line's other comments.
    Note {
        number: LineNumber,
        /// The line's index, since a merged program may have two lines of one number.
        index: usize,
        text: String,
    },
}

impl Document {
    pub fn annotate(&mut self, annotation: &Annotation) -> Option<Respelled> {
        let original = self.clone();
        let respelled = self.try_to_annotate(annotation);
        if self.has(annotation) {
            return respelled;
        }
        // The new comment has landed outside a web page's block of code, where it is not read.
        *self = original.with_lines_clear_of_tags();
        let respelled = self.try_to_annotate(annotation);
        if self.has(annotation) && self.program() == original.program() {
            return respelled;
        }
        self.set_text(&original.listing().to_string());
        self.try_to_annotate(annotation);
        Some(Respelled::Everything)
    }

    fn has(&self, annotation: &Annotation) -> bool {
        let mut rows = self.listing().comment_rows();
        match annotation {
            Annotation::Name(cell, _) => rows.any(|row| notes::cell_named_by(row) == Some(*cell)),
            Annotation::Note { text, .. } => rows.any(|row| row.contains(printable(text).trim())),
        }
    }

    /// The same text, with a line break between each line and any tag in front of it.
    fn with_lines_clear_of_tags(&self) -> Self {
        let mut splice = self.splice();
        for first in self.listing().lines.iter().filter_map(|line| line.source.rows().next()) {
            let Some(number) = first.row else { continue };
            let row = splice.row(number);
            if let Some(start) = row.find(first.text.trim()).filter(|&at| row[..at].contains('>')) {
                splice.insert_above(number, row[..start].into());
                splice.replace(number, Some(row[start..].into()));
            }
        }
        let mut changed = self.clone();
        changed.set_text(&splice.finish());
        changed
    }

    fn try_to_annotate(&mut self, annotation: &Annotation) -> Option<Respelled> {
        self.change_comments(|document, splice| match annotation {
            Annotation::Name(cell, name) => document.name_cell(splice, *cell, name),
            Annotation::Note { number, index, text } => {
                let index = document.program().find(*number, *index);
                document.add_above(splice, index, [format!("' {text}")].into_iter());
            }
        })
    }

    /// Adds the comments of `pasted` that are not here yet.
    pub(super) fn add_comments_of(&mut self, pasted: &Listing) -> Option<Respelled> {
        self.change_comments(|document, splice| {
            let own = document.listing();
            let missing = |rows: &[String]| -> Vec<String> {
                let is_here =
                    |row: &String| row.is_empty() || own.comment_rows().any(|known| known == row);
                if rows.iter().all(is_here) { Vec::new() } else { rows.to_vec() }
            };
            let top = document.end_of_preamble(splice);
            let name = pasted.name_row().filter(|_| own.name.is_none());
            let preamble = missing(&pasted.preamble).into_iter().filter(|row| !row.is_empty());
            name.into_iter().chain(preamble).for_each(|row| splice.insert_above(top, row));
            for (line, annotated) in pasted.program.lines.iter().zip(&pasted.lines) {
                let index = own.program.lines.iter().rposition(|known| known == line);
                document.add_above(splice, index, missing(&annotated.above).into_iter());
            }
            document.add_above(splice, None, missing(&pasted.epilogue).into_iter());
        })
    }

    /// Even a comment can change how a line reads, as `' @random P I` does for `PI`.
    fn change_comments(
        &mut self,
        change: impl FnOnce(&Self, &mut Splice<'_>),
    ) -> Option<Respelled> {
        let old = self.clone();
        let mut splice = old.splice();
        change(&old, &mut splice);
        self.set_text(&splice.finish());
        let misread =
            old.program().lines.iter().filter(|line| !self.program().lines.contains(line));
        let misread: Vec<LineNumber> = misread.map(|line| line.number).collect();
        let others = self.take_program(old.program(), &[]);
        others.or((!misread.is_empty()).then_some(Respelled::Lines(misread)))
    }

    fn name_cell(&self, splice: &mut Splice<'_>, cell: Cell, name: &str) {
        let mut row = Some(format!("' @cell {cell} {name}"));
        for number in 1..splice.end() {
            let text = splice.row(number);
            if rows::is_comment(text) && notes::cell_named_by(text) == Some(cell) {
                splice.replace(number, row.take());
            }
        }
        row.into_iter().for_each(|row| splice.insert_above(self.end_of_preamble(splice), row));
    }

    /// Puts `rows` right above the line with this index, or else below all the lines.
    fn add_above(
        &self,
        splice: &mut Splice<'_>,
        index: Option<usize>,
        rows: impl Iterator<Item = String>,
    ) {
        let listing = self.listing();
        let row = index.and_then(|index| listing.lines[index].source.row).unwrap_or(splice.end());
        let mut rows = rows.peekable();
        // Only a blank row keeps the first line's own comments out of the instructions.
        let is_first = index.is_some() && index == self.first_line_in_text();
        if is_first
            && rows.peek().is_some()
            && !listing.preamble.last().is_some_and(String::is_empty)
        {
            if listing.preamble.is_empty() {
                splice.insert_above(row, "'".into());
            }
            splice.insert_above(row, String::new());
        }
        rows.for_each(|comment| splice.insert_above(row, comment));
    }

    fn first_line_in_text(&self) -> Option<usize> {
        let lines = &self.listing().lines;
        (0..lines.len()).min_by_key(|&index| lines[index].source.row)
    }

    /// The row at which the line with this index begins, with its own comments.
    pub(super) fn top_of_line(&self, index: usize) -> usize {
        let line = &self.listing().lines[index];
        let splice = self.splice();
        let row = line.source.row.unwrap_or(1);
        let is_own = |&number: &usize| {
            let text = splice.row(number);
            text.trim().is_empty() || (rows::is_comment(text) && !notes::starts_part(text))
        };
        row - (1..row).rev().take(line.above.len()).take_while(is_own).count()
    }

    /// The row under the last of the opening comments.
    fn end_of_preamble(&self, splice: &Splice<'_>) -> usize {
        let top = self.first_line_in_text().map_or(splice.end(), |first| self.top_of_line(first));
        let filled = (1..top).rfind(|&number| !splice.row(number).trim().is_empty());
        filled.map_or(top, |last| last + 1)
    }
}
