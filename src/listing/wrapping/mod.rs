//! Joins the rows of a line that a printer or a typesetter has wrapped.
//!
//! The rows that can be no line of their own show the [`layout`]. The layout then helps to settle
//! the other rows in [`grouping`], and the spaces that stood at each break in [`spacing`].

mod breaks;
mod grouping;
mod layout;
mod piece;
#[cfg(test)]
mod printing_for_tests;
mod question;
mod reading;
mod spacing;
mod strip;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use super::rows::{self, Row};
use super::source_line::SourceLine;
use super::{Finding, Severity};
use layout::Layout;
use piece::MeasuredRow;
use question::RowGroup;

/// One row of the file, or the rows of one wrapped line.
pub(super) struct JoinedRows {
    pub source: SourceLine,
    /// As in [`Row`].
    pub is_outside: bool,
    /// Warnings, where the layout does not decide how the rows are to be read.
    pub doubts: Vec<Finding>,
}

/// What the layout leaves open about one row.
struct Doubt {
    /// The row's index.
    row: usize,
    /// Whether it concerns the end of the row, and not the whole of it.
    is_at_end: bool,
    message: String,
}

/// A comment between the rows of a line comes out above that line.
pub(super) fn join(text: &str, file: &str) -> Vec<JoinedRows> {
    let rows = &rows::split(text);
    // Text has no zeros, and a picture has nothing to join.
    let pieces = if text.contains('\0') { Vec::new() } else { MeasuredRow::all_in(rows) };
    let layout = Layout::of(&pieces);
    // Each line, by the index of its last row.
    let mut lines = BTreeMap::new();
    let mut is_taken = vec![false; rows.len()];
    for RowGroup { pieces, mut doubts } in grouping::group(&pieces, &layout) {
        let mut source = SourceLine::of_row(file, pieces[0].row.number, &pieces[0].row.text);
        let spaces = spacing::between(pieces, &layout, &mut doubts);
        for (piece, spaces) in pieces[1..].iter().zip(spaces) {
            source.continue_with(spaces, piece.row.number, &piece.row.text);
        }
        let last = pieces[pieces.len() - 1].index;
        for index in pieces[0].index..=last {
            is_taken[index] = !rows[index].is_comment();
        }
        let doubts = doubts.into_iter().map(|doubt| doubt.into_warning(rows, file)).collect();
        lines.insert(last, JoinedRows { source, is_outside: false, doubts });
    }
    let entries = rows.iter().enumerate().filter_map(|(index, row)| {
        let alone = || JoinedRows {
            source: SourceLine::of_row(file, row.number, &row.text),
            is_outside: row.is_outside,
            doubts: Vec::new(),
        };
        lines.remove(&index).or_else(|| (!is_taken[index]).then(alone))
    });
    entries.collect()
}

impl Doubt {
    fn into_warning(self, rows: &[Row], file: &str) -> Finding {
        let Row { number, text, .. } = &rows[self.row];
        let start = if self.is_at_end {
            text.floor_char_boundary(text.len().saturating_sub(1))
        } else {
            text.len() - text.trim_start().len()
        };
        let source = SourceLine::of_row(file, *number, text);
        source.report(Severity::Warning, start..text.len(), self.message)
    }
}
