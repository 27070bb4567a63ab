//! Makes a document's text follow a change to its program.

use std::collections::BTreeSet;

use super::splice::Splice;
use super::{Document, Respelled};
use crate::computer::charset::Code;
use crate::computer::memory::{Line, Program};
use crate::computer::spelling::{Assigned, write_steps_within};
use crate::listing::{Listing, SourceLine, notes, printable};

/// A line, and how the person has typed it.
pub type Spelling<'text> = (&'text Line, &'text str);

impl Document {
    /// Makes the text read as `wanted`. A new line is written as in `spellings`, if it is there.
    pub fn take_program(
        &mut self,
        wanted: &Program,
        spellings: &[Spelling<'_>],
    ) -> Option<Respelled> {
        if self.program() == wanted {
            return None;
        }
        let mut rewrite = Rewrite {
            document: self,
            wanted,
            assigned: &Assigned::in_program(wanted),
            spellings,
            old_indices: match_lines(self.program(), wanted),
            respelled: BTreeSet::new(),
            marks_parts: false,
        };
        let (text, respelled) = rewrite.settle();
        self.set_text(&text);
        respelled
    }

    /// Takes in lines that have been pasted among the program's, which has become `wanted`.
    pub fn take_pasted(&mut self, wanted: &Program, pasted: &Listing) -> Option<Respelled> {
        if self.text().trim().is_empty()
            && let Some(typed) = &pasted.typed
        {
            self.set_text(typed);
            return self.take_program(wanted, &[]);
        }
        let texts = pasted.lines.iter().map(|line| line.source.text.as_str());
        let spellings: Vec<Spelling<'_>> = pasted.program.lines.iter().zip(texts).collect();
        let respelled = self.take_program(wanted, &spellings);
        self.add_comments_of(pasted).or(respelled)
    }
}

/// For each line of `new`, the index of the line of `old` that it replaces.
fn match_lines(old: &Program, new: &Program) -> Vec<Option<usize>> {
    let pairs = old.lines.iter().rev().zip(new.lines.iter().rev());
    // Where numbers repeat, the unchanged end shows which of the lines of one number has gone.
    let at_start = old.lines.iter().zip(&new.lines).take_while(|(old, new)| old == new).count();
    let shorter = old.lines.len().min(new.lines.len());
    let at_end = pairs.take(shorter - at_start).take_while(|(old, new)| old == new).count();
    let old_end = old.lines.len() - at_end;

    let mut next = 0;
    let changed = new.lines[..new.lines.len() - at_end].iter().map(|line| {
        let found = (next..old_end).find(|&index| old.lines[index].number == line.number)?;
        next = found + 1;
        Some(found)
    });
    changed.chain((old_end..old.lines.len()).map(Some)).collect()
}

/// The search for the smallest change to a text that makes it read as the `wanted` program.
struct Rewrite<'all> {
    document: &'all Document,
    wanted: &'all Program,
    assigned: &'all Assigned,
    spellings: &'all [Spelling<'all>],
    /// For each wanted line, the index of the old line that it replaces.
    old_indices: Vec<Option<usize>>,
    /// The indices of the wanted lines that must be written in our own spelling.
    respelled: BTreeSet<usize>,
    /// Whether the numbers alone no longer show where each part begins.
    marks_parts: bool,
}

impl Rewrite<'_> {
    fn settle(&mut self) -> (String, Option<Respelled>) {
        let errors = self.document.listing().errors().count();
        while let Some(text) = self.text() {
            let listing = Document::of_text(&text).listing;
            if listing.program == *self.wanted && listing.errors().count() <= errors {
                return (text, self.unedited_lines_respelled());
            }
            let misread = (self.wanted.lines.iter().enumerate())
                .filter(|(_, line)| !listing.program.lines.contains(line));
            let before = self.respelled.len();
            self.respelled.extend(misread.map(|(index, _)| index));
            if self.respelled.len() == before && std::mem::replace(&mut self.marks_parts, true) {
                break;
            }
        }
        (self.whole_text(), Some(Respelled::Everything))
    }

    fn unedited_lines_respelled(&self) -> Option<Respelled> {
        let unedited = self.respelled.iter().filter(|&&index| self.is_unedited(index));
        let numbers: Vec<_> = unedited.map(|&index| self.wanted.lines[index].number).collect();
        (!numbers.is_empty()).then_some(Respelled::Lines(numbers))
    }

    fn is_unedited(&self, index: usize) -> bool {
        let old = self.old_indices[index].map(|old| &self.document.program().lines[old]);
        old == Some(&self.wanted.lines[index])
    }

    fn source(&self, old_index: usize) -> &SourceLine {
        &self.document.listing().lines[old_index].source
    }

    /// The changed text, or `None` if a row that must change holds more than its line.
    fn text(&self) -> Option<String> {
        let mut splice = self.document.splice();
        let deleted = (0..self.document.program().lines.len())
            .filter(|&old| !self.old_indices.contains(&Some(old)));
        for old in deleted {
            replace_line(&mut splice, self.source(old), None)?;
        }
        for (index, &old) in self.old_indices.iter().enumerate() {
            let row = match old {
                Some(old) => self.document.top_of_line(old),
                None => self.row_for_new_line(index, &splice),
            };
            let is_marked = old.is_some() && notes::starts_part(splice.row(row - 1));
            if self.marks_parts && self.wanted.starts_new_part(index) && !is_marked {
                splice.insert_above(row, format!("' {}", notes::PART));
            }
            match old {
                Some(_) if self.is_unedited(index) && !self.respelled.contains(&index) => {}
                Some(old) => replace_line(&mut splice, self.source(old), Some(self.spell(index)))?,
                None => splice.insert_above(row, self.spell(index)),
            }
        }
        Some(splice.finish())
    }

    /// A new line goes right under the line before it, so that the next line keeps its comments.
    fn row_for_new_line(&self, index: usize, splice: &Splice<'_>) -> usize {
        let before = self.old_indices[..index].iter().rev().find_map(|&old| old);
        let after = self.old_indices[index..].iter().find_map(|&old| old);
        match (before.filter(|_| after.is_none() || !self.wanted.starts_new_part(index)), after) {
            (Some(before), _) => {
                let rows = self.source(before).rows();
                rows.filter_map(|excerpt| excerpt.row).last().map_or(splice.end(), |last| last + 1)
            }
            (None, Some(after)) => self.document.top_of_line(after),
            (None, None) => splice.end(),
        }
    }

    /// The row for the wanted line with this index.
    fn spell(&self, index: usize) -> String {
        let line = &self.wanted.lines[index];
        let typed = self.spellings.iter().find(|(spelled, _)| *spelled == line).map(|(_, it)| *it);
        let old = self.old_indices[index]
            .map(|old| (&self.document.program().lines[old], self.source(old)));
        let new = typed.map(Document::of_text).filter(|typed| !typed.text().is_ascii());
        let new = new.as_ref().and_then(|typed| {
            typed.program().lines.first().zip(typed.listing().lines.first().map(|it| &it.source))
        });
        // The machine holds only a `?` for each Japanese character of a remark.
        let remark = new.into_iter().chain(old).find_map(|(line_typed, source)| {
            typed_remark(line_typed, source, line).filter(|(_, text)| text.contains(is_foreign))
        });
        match (typed.filter(|_| !self.respelled.contains(&index)), remark) {
            (Some(typed), remark) if remark.is_none() || new.is_some() => typed.into(),
            (_, Some((start, remark))) => {
                let code = write_steps_within(&line.codes[..start], &self.assigned);
                let space = if start > 0 && !remark.starts_with(':') { " " } else { "" };
                format!("{}{code}{space}{remark}", self.opening(index))
            }
            _ => format!(
                "{}{}",
                self.opening(index),
                write_steps_within(&line.codes, &self.assigned)
            ),
        }
    }

    /// The line's number, written as the nearest line's is.
    fn opening(&self, index: usize) -> String {
        let line = &self.wanted.lines[index];
        let (before, after) = self.old_indices.split_at(index + 1);
        let nearest = before.iter().rev().chain(after).find_map(|&old| old);
        let model = nearest.map(|old| self.source(old).text.as_str()).unwrap_or_default();
        let (indented_number, rest) = model
            .split_at(model.len() - model.trim_start().trim_start_matches(char::is_numeric).len());
        let has_colon = rest.starts_with(':') || line.codes.first() == Some(&Code::COLON);
        let is_flush_right =
            self.document.listing().lines.iter().any(|it| it.source.text.starts_with(' '));
        let width = if is_flush_right { indented_number.chars().count() } else { 0 };
        format!("{:>width$}{}", line.number.get(), if has_colon { ':' } else { ' ' })
    }

    /// Every line in our own spelling, under its comments.
    fn whole_text(&self) -> String {
        let old = self.document.listing();
        let homes: Vec<usize> = (0..old.lines.len())
            .map(|line| self.old_indices.iter().position(|&old| old >= Some(line)))
            .map(|home| home.unwrap_or(self.wanted.lines.len()))
            .collect();
        old.clone().regrouped(self.wanted, &homes).to_string()
    }
}

/// Whether the machine would hold something else in place of a character of a remark.
fn is_foreign(character: char) -> bool {
    Code::from_char(character).is_none()
}

/// If `line` ends in the remark of `typed`: the step at which that starts in `line`, and its text.
fn typed_remark<'text>(
    typed: &Line,
    source: &'text SourceLine,
    line: &Line,
) -> Option<(usize, &'text str)> {
    let (start, text) = source.remark(typed)?;
    let code = line.codes.strip_suffix(&typed.codes[start..])?;
    Some((code.len(), text))
}

/// Returns `None` if a row of the line holds a web page's markup, which would be lost with it.
fn replace_line(
    splice: &mut Splice<'_>,
    source: &SourceLine,
    mut row: Option<String>,
) -> Option<()> {
    for excerpt in source.rows() {
        let whole = printable(splice.row(excerpt.row?));
        if whole.contains('<') && whole.trim() != excerpt.text.trim() {
            return None;
        }
        // A remark in the margin outlives the line that it stood beside.
        if let Some(remark) = whole.strip_prefix(&excerpt.text).filter(|it| !it.trim().is_empty()) {
            splice.insert_above(excerpt.row?, format!("' {}", remark.trim()));
        }
        splice.replace(excerpt.row?, row.take());
    }
    Some(())
}
