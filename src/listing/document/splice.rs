//! Changes some rows of a text, and leaves every other byte as it is.

use std::collections::BTreeMap;

use crate::listing::rows;

const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// Rows are counted from 1, as they stand before any change.
pub(super) struct Splice<'text> {
    mark: &'text str,
    /// Each row and its ending, up to the last row that is not blank.
    rows: Vec<(&'text str, &'text str)>,
    /// The blank rows and the marks that end the file.
    tail: &'text str,
    /// What takes the place of a row; `None` removes it.
    replaced: BTreeMap<usize, Option<String>>,
    /// The new rows that stand above a row, or below all of them.
    inserted: BTreeMap<usize, Vec<String>>,
}

impl<'text> Splice<'text> {
    pub fn of(text: &'text str) -> Self {
        let (mark, text) = split_mark(text);
        let filled = rows::trimmed(text).trim_end().len();
        let mut rows = Vec::new();
        let mut length = 0;
        for (row, ending) in rows::with_endings(text) {
            if length >= filled {
                break;
            }
            // An end mark such as Ctrl-Z may follow the last line in its row, and must stay at the
            // end.
            let kept = if length + row.trim_end().len() > filled {
                (&row[..filled - length], "")
            } else {
                (row, ending)
            };
            length += kept.0.len() + kept.1.len();
            rows.push(kept);
        }
        let tail = &text[length..];
        Self { mark, rows, tail, replaced: BTreeMap::new(), inserted: BTreeMap::new() }
    }

    /// The number that a row below all the others would have.
    pub fn end(&self) -> usize {
        self.rows.len() + 1
    }

    pub fn row(&self, number: usize) -> &'text str {
        number.checked_sub(1).and_then(|index| self.rows.get(index)).map_or("", |(row, _)| row)
    }

    pub fn replace(&mut self, number: usize, row: Option<String>) {
        self.replaced.insert(number, row);
    }

    pub fn insert_above(&mut self, number: usize, row: String) {
        self.inserted.entry(number).or_default().push(row);
    }

    pub fn finish(&self) -> String {
        let usual = self.rows.first().map(|(_, ending)| *ending).filter(|it| !it.is_empty());
        let usual = usual.unwrap_or("\n");
        let mut rows = Vec::new();
        for number in 1..=self.end() {
            let inserted = self.inserted.get(&number).into_iter().flatten();
            rows.extend(inserted.map(|row| (row.as_str(), usual)));
            let Some(&(row, ending)) = self.rows.get(number - 1) else { break };
            let row = self.replaced.get(&number).map_or(Some(row), Option::as_deref);
            rows.extend(row.map(|row| (row, ending)));
        }
        let mut text = String::from(self.mark);
        for (index, &(row, ending)) in rows.iter().enumerate() {
            text.push_str(row);
            text.push_str(if ending.is_empty() && index + 1 < rows.len() { usual } else { ending });
        }
        text + self.tail
    }
}

fn split_mark(text: &str) -> (&str, &str) {
    text.strip_prefix(BYTE_ORDER_MARK).map_or(("", text), |rest| (BYTE_ORDER_MARK, rest))
}

pub(super) fn with_plain_endings(text: &str) -> String {
    let rows: Vec<&str> = rows::with_endings(split_mark(text).1).map(|(row, _)| row).collect();
    rows.join("\n")
}

/// Gives the rows at the start and the end of `edited` the endings that they have in `old`.
pub(super) fn with_old_endings(edited: &str, old: &str) -> String {
    let (mark, old) = split_mark(old);
    let old: Vec<(&str, &str)> = rows::with_endings(old).collect();
    let new: Vec<&str> = edited.split('\n').collect();
    let is_same = |((old, _), new): &(&(&str, &str), &&str)| old == *new;
    let at_start = old.iter().zip(&new).take_while(is_same).count();
    let at_end = old.iter().rev().zip(new.iter().rev()).take_while(is_same).count();
    let usual = Some(old[0].1).filter(|ending| !ending.is_empty()).unwrap_or("\n");

    let mut text = String::from(mark);
    for (index, row) in new.iter().enumerate() {
        let below = new.len() - index - 1;
        let is_in_place = index < at_start || new.len() == old.len();
        let own = match old.len().checked_sub(below + 1) {
            _ if is_in_place => old[index].1,
            Some(from_end) if below < at_end => old[from_end].1,
            _ => usual,
        };
        text.push_str(row);
        text.push_str(if below == 0 {
            ""
        } else if own.is_empty() {
            usual
        } else {
            own
        });
    }
    text
}
