//! Joins the rows of lines that a printer or a typesetter has wrapped.
//!
//! It reads by printing, which is Knuth and Plass's line breaking run backwards:
//!
//! 1. [`row`] sorts the rows: the start of a line, a lone number, a heading, or anything else.
//! 2. A [`candidate`] is a run of rows read as one line, perhaps round a page number.
//! 3. Each [`layout`], with "not wrapped" among them, says how far it would have broken that line
//!    in just those places, and how many spaces stood at a break inside text.
//! 4. [`search`] finds the cheapest cut of all the rows into lines, over all the layouts, by
//!    dynamic programming. Every price is in the one table of [`cost`].
//! 5. A runner-up that costs little more is a [`doubt`]. If it differs only in what is shown, the
//!    row gets a warning. Otherwise the listing is refused, with both readings.
//!
//! No cost is negative and wrapping itself has a price, so a row is never evidence for its own
//! joining. A file whose rows are all sound lines, in order, is not searched at all.

mod candidate;
mod cost;
mod doubt;
mod layout;
mod margin;
#[cfg(test)]
mod printing_for_tests;
#[cfg(test)]
mod property_tests;
mod row;
mod search;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use super::rows::{self, Row};
use super::source_line::SourceLine;
use super::{Finding, Severity};
use candidate::Candidate;
use layout::Layout;
use row::{MeasuredRow, RowKind};
use search::Choice;

/// One row of the file, or the rows of one wrapped line.
pub(super) struct JoinedRows {
    pub source: SourceLine,
    pub role: Role,
    /// Warnings and errors, where the text does not decide how the rows are to be read.
    pub doubts: Vec<Finding>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A line, a comment, a blank row, or a row that fits nowhere.
    Text,
    /// A row outside the fences or the `<pre>` that hold the listing.
    Outside,
    PageNumber,
    /// A row that is in no line, and stands between the rows of one or is refused already.
    Intruder,
    /// The size that a book prints under a program.
    Size(usize),
    /// Words in the margin, beside a line.
    Remark,
}

/// The text holds far more lines than any listing may.
pub(super) struct TooLarge;

/// Comments between the rows of a line, and remarks beside them, come out above that line.
/// A page number or a heading between its rows comes out below it.
pub(super) fn join(text: &str, file: &str) -> Result<Vec<JoinedRows>, TooLarge> {
    let rows = rows::split(text);
    // Text has no zeros, and a picture has nothing to join.
    let measured = if text.contains('\0') { Vec::new() } else { MeasuredRow::all_in(&rows) };
    let search = search::Search::run(&measured)?;
    let mut doubts = doubt::find(&search, file);
    let mut entries = Vec::new();
    let mut next = 0;
    for choice in search.best() {
        let own = &measured[choice.rows()];
        let end = own[own.len() - 1].index + 1;
        let is_between = |index: &usize| *index < own[0].index || rows[*index].is_comment();
        entries.extend((next..end).filter(is_between).map(|index| unjoined(&rows[index], file)));
        next = end;
        let mut alone = |row: &MeasuredRow<'_>| {
            let doubts = doubts.remove(&row.index).unwrap_or_default();
            let is_refused = doubts.iter().any(|doubt| doubt.severity == Severity::Error);
            let role = match row.kind {
                RowKind::Size(size) => Role::Size(size),
                RowKind::PageNumber => Role::PageNumber,
                _ if is_refused || own.len() > 1 => Role::Intruder,
                _ => Role::Text,
            };
            JoinedRows { role, doubts, ..unjoined(row.row, file) }
        };
        match choice {
            Choice::Alone(_) => entries.push(alone(&own[0])),
            Choice::Line(line) => {
                let skipped: Vec<_> = measured[line.skipped.clone()].iter().map(alone).collect();
                entries.extend(remarks_beside(line, file));
                entries.push(joined(line, search.layout(), &mut doubts, file));
                entries.extend(skipped);
            }
        }
    }
    entries.extend(rows[next..].iter().map(|row| unjoined(row, file)));
    Ok(entries)
}

fn unjoined(row: &Row, file: &str) -> JoinedRows {
    JoinedRows {
        source: SourceLine::of_row(file, row.number, &row.text),
        role: if row.is_outside { Role::Outside } else { Role::Text },
        doubts: Vec::new(),
    }
}

/// Each remark keeps its column, so that a note points at it.
fn remarks_beside(line: &Candidate<'_>, file: &str) -> impl Iterator<Item = JoinedRows> {
    line.parts.iter().filter(|part| part.typed() != part.row.row.text).map(move |part| {
        let Row { number, text, .. } = part.row.row;
        let (code, remark) = text.split_at(part.typed().len());
        let text = " ".repeat(code.chars().count()) + remark;
        let source = SourceLine::of_row(file, *number, &text);
        JoinedRows { source, role: Role::Remark, doubts: Vec::new() }
    })
}

fn joined(
    line: &Candidate<'_>,
    layout: &Layout,
    doubts: &mut BTreeMap<usize, Vec<Finding>>,
    file: &str,
) -> JoinedRows {
    let first = &line.parts[0];
    let mut source = SourceLine::of_row(file, first.row.row.number, first.typed());
    for (part, fit) in line.parts[1..].iter().zip(layout.fits(line)) {
        source.continue_with(fit.spaces, part.row.row.number, part.typed());
    }
    let doubts = line.parts.iter().filter_map(|part| doubts.remove(&part.row.index));
    JoinedRows { source, role: Role::Text, doubts: doubts.flatten().collect() }
}
