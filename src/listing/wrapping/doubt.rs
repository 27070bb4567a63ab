//! Turns the readings that come close to the best into warnings and refusals.

use std::collections::BTreeMap;

use super::candidate::{Break, Candidate, Site};
use super::cost;
use super::row::{MeasuredRow, RowKind};
use super::search::{Choice, Search};
use crate::computer::charset::Code;
use crate::listing::{Finding, Severity, SourceLine};

/// The findings, by the index of the row that each is about.
pub fn find(search: &Search<'_>, file: &str) -> BTreeMap<usize, Vec<Finding>> {
    let mut doubts = Doubts { search, file, found: BTreeMap::new() };
    doubts.add_other_cuts();
    doubts.add_other_spaces();
    for choice in search.best() {
        if let Choice::Line(line) = choice {
            doubts.add_possible_remark(line);
            doubts.add_impossible_breaks(line);
        }
    }
    doubts.found
}

struct Doubts<'all> {
    search: &'all Search<'all>,
    file: &'all str,
    found: BTreeMap<usize, Vec<Finding>>,
}

impl Doubts<'_> {
    /// Marks `row` from `byte` of its text to its end, unless it has a finding as grave already.
    fn add(
        &mut self,
        line: &Candidate<'_>,
        row: &MeasuredRow<'_>,
        byte: usize,
        severity: Severity,
        message: String,
    ) {
        let whole = &row.row.text;
        let marked = whole.len() - row.text.len() + byte..whole.len();
        let source = SourceLine::of_row(self.file, row.row.number, whole);
        let found = self.found.entry(row.index).or_default();
        if found.iter().all(|other| other.severity != severity) {
            found.push(source.report_on_line(line.number, severity, marked, message));
        }
    }

    /// Where one reading joins a row to the line above and a close one does not.
    fn add_other_cuts(&mut self) {
        let search = self.search;
        let mut joined_to = vec![None; search.rows.len()];
        for choice in search.best() {
            if let Choice::Line(line) = choice {
                later_rows(line).for_each(|row| joined_to[row] = Some(&**line));
            }
        }
        for rival in search.rivals.iter().filter(|rival| rival.extra_cost < cost::CLOSE) {
            let choice = &search.choices[rival.choice];
            let (line, skipped) = match choice {
                Choice::Line(line) => (Some(&**line), line.skipped.clone()),
                Choice::Alone(_) => (None, 0..0),
            };
            let mut parted = [choice.rows().start].into_iter().chain(skipped);
            let parted = parted.find_map(|row| Some((joined_to[row]?, row)));
            let joined = line.and_then(|line| {
                later_rows(line).find(|&row| joined_to[row].is_none()).map(|row| (line, row))
            });
            if let Some((line, row)) = joined.or(parted) {
                self.add_other_cut(line, &search.rows[row]);
            }
        }
    }

    /// `line` is the reading that has `row` in it.
    fn add_other_cut(&mut self, line: &Candidate<'_>, row: &MeasuredRow<'_>) {
        let (other, advice) = match row.kind {
            RowKind::Line(_) => ("a line of its own", "put only a space after its number"),
            RowKind::PageNumber | RowKind::Number => ("a page number", "take it out"),
            RowKind::Size(_) => ("the program's size", "write `steps` after it"),
            RowKind::Heading => ("a heading", "start it with '"),
            RowKind::Other => ("a line without its number", "number it, or start it with '"),
        };
        let message = format!(
            "this row may be part of the line, which is then `{}`, or `{}` may be {other}. \
             If it is part of the line, join it to the row above; if not, {advice}",
            line.text, row.text
        );
        let part = line.parts.iter().position(|part| part.row.index == row.index);
        let is_in_remark = part.is_some_and(|part| line.breaks[part - 1].site == Site::Remark);
        let is_harmless = is_in_remark && row.kind == RowKind::Heading;
        let severity = if is_harmless { Severity::Warning } else { Severity::Error };
        self.add(line, row, 0, severity, message);
    }

    /// Where a break inside text may have hidden another number of spaces.
    fn add_other_spaces(&mut self) {
        let search = self.search;
        for rival in &search.rivals {
            let Choice::Line(line) = &search.choices[rival.choice] else { continue };
            if search.chosen.binary_search(&rival.choice).is_err() {
                continue;
            }
            let fits = search.layout().fits(line).into_iter();
            let others = search.layouts[rival.layout].fits(line);
            for (index, (fit, other)) in fits.zip(others).enumerate() {
                let at = &line.breaks[index];
                if other.spaces != fit.spaces {
                    let is_close = rival.extra_cost < cost::CLOSE;
                    self.add_other_count(line, index, [fit.spaces, other.spaces], is_close);
                } else if fit.spaces > line.parts[index].row.row.trailing_spaces && ends_name(at) {
                    self.add_other_count(line, index, [fit.spaces, 0], true);
                } else if fit.is_guess && !(at.site == Site::Name && is_at_quote(at)) {
                    let is_close = search.layout().may_hide_spaces();
                    let other =
                        if is_close { usize::from(fit.spaces == 0) } else { fit.spaces + 1 };
                    self.add_other_count(line, index, [fit.spaces, other], is_close);
                }
            }
        }
    }

    /// `counts` are the spaces that are taken for the break with this index, and the runner-up's.
    fn add_other_count(
        &mut self,
        line: &Candidate<'_>,
        index: usize,
        counts: [usize; 2],
        is_close: bool,
    ) {
        let (above, below) = (&line.parts[index], &line.parts[index + 1]);
        let [taken, other] =
            counts.map(|count| format!("`{}{}{}`", above.text, " ".repeat(count), below.text));
        let (severity, readings) = if is_close && line.breaks[index].site == Site::Name {
            (Severity::Error, format!("may be {taken} or {other}, which would run differently"))
        } else {
            (Severity::Warning, format!("is read as {taken}, but may be {other}"))
        };
        let message = format!(
            "this row ends inside text, so with the next it {readings}. \
             To settle it, join the two rows"
        );
        let last = above.text.floor_char_boundary(above.text.len().saturating_sub(1));
        self.add(line, above.row, last, severity, message);
    }

    /// The cheapest reading may still be one that no printer would have made.
    fn add_impossible_breaks(&mut self, line: &Candidate<'_>) {
        let fits = self.search.layout().fits(line);
        for ((fit, at), below) in fits.iter().zip(&line.breaks).zip(&line.parts[1..]) {
            if line.is_sound && !at.site.is_literal() && fit.cost >= cost::IMPOSSIBLE_BREAK {
                self.add_other_cut(line, below.row);
            }
        }
    }

    fn add_possible_remark(&mut self, line: &Candidate<'_>) {
        let Some((part, byte)) = line.doubtful_remark.filter(|_| line.is_sound) else { return };
        let row = line.parts[part].row;
        let message = format!(
            "`{}` may be part of the calculation, or a remark in the margin. \
             If it is part of the calculation, close the gap; if not, put ' before it",
            &row.text[byte..]
        );
        self.add(line, row, byte, Severity::Error, message);
    }
}

/// The indices of the rows that go on with `line`.
fn later_rows(line: &Candidate<'_>) -> impl Iterator<Item = usize> {
    line.rows.clone().skip(1).filter(|row| !line.skipped.contains(row))
}

/// A row that is a column short is likelier than a label that ends in a space.
fn ends_name(at: &Break) -> bool {
    at.site == Site::Name && at.next == Code::QUOTE && at.last != Code::QUOTE
}

/// Nobody starts or ends a label with a space.
fn is_at_quote(at: &Break) -> bool {
    at.last == Code::QUOTE || at.next == Code::QUOTE
}
