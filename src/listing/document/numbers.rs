//! Writes new line numbers into a person's own text, and changes nothing else.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Document;
use crate::computer::charset::{self, Code};
use crate::computer::memory::Line;
use crate::listing::{Listing, SourceLine, printable};

/// Some bytes of a text, and what takes their place.
type Replacement = (Range<usize>, String);

impl Document {
    /// `new` is this document's listing with other numbers, in its lines and in its `' @` comments.
    pub fn take_numbers(&mut self, new: &Listing) {
        let old = self.listing();
        let mut splice = self.splice();
        let mut by_row: BTreeMap<usize, (String, Vec<Replacement>)> = BTreeMap::new();
        for ((line, annotated), wanted) in
            old.program.lines.iter().zip(&old.lines).zip(&new.program.lines)
        {
            for (bytes, mut digits) in new_numbers(line, wanted, &annotated.source) {
                // A printer may have broken a number in two. All of the new number takes the first part's place.
                for excerpt in annotated.source.excerpts(bytes) {
                    let Some(row) = excerpt.row else { continue };
                    let (_, replacements) = by_row.entry(row).or_insert((excerpt.text, Vec::new()));
                    replacements.push((excerpt.marked, std::mem::take(&mut digits)));
                }
            }
        }
        for (number, (read, replacements)) in by_row {
            let changed = replaced_in_row(splice.row(number), &read, replacements);
            splice.replace(number, Some(changed).filter(|row| !row.trim().is_empty()));
        }
        for (before, after) in
            old.comment_rows().zip(new.comment_rows()).filter(|(old, new)| old != new)
        {
            if let Some(number) =
                (1..splice.end()).find(|&it| splice.row(it).trim() == before.trim())
            {
                splice.replace(number, Some(after.clone()));
            }
        }
        self.set_text(&splice.finish());
        // Whatever now reads otherwise is spelled anew.
        self.take_program(&new.program, &[]);
    }
}

/// The `replacements` count bytes of `read`, which is the row as the reader saw it. The row itself
/// may have more, such as a web page's markup, and other kinds of space.
fn replaced_in_row(row: &str, read: &str, replacements: Vec<Replacement>) -> String {
    let plain = printable(row);
    let (row, plain, start) = match plain.find(read) {
        Some(start) => (row, plain.as_str(), start),
        None => (read, read, 0),
    };
    let in_row = |byte: usize| {
        let characters = plain[..start + byte].chars().count();
        row.chars().take(characters).map(char::len_utf8).sum::<usize>()
    };
    let mut changed = row.to_owned();
    for (bytes, digits) in replacements.into_iter().rev() {
        changed.replace_range(in_row(bytes.start)..in_row(bytes.end), &digits);
    }
    changed
}

/// From left to right: the line's own number, and each number in it that differs in `wanted`.
fn new_numbers(line: &Line, wanted: &Line, source: &SourceLine) -> Vec<Replacement> {
    let mut replacements = vec![own_number(source, &wanted.number.to_string())];
    let same_kind = |code: &Code, next: &Code| code.is_digit() == next.is_digit();
    let mut step = 0;
    for (old, new) in line.codes.chunk_by(same_kind).zip(wanted.codes.chunk_by(same_kind)) {
        if old != new && !(old[0].is_digit() && new[0].is_digit()) {
            break;
        }
        if old != new {
            let bytes = source.steps[step].start..source.steps[step + old.len() - 1].end;
            let digits = written_like(&source.text[bytes.clone()], &charset::spell(new));
            replacements.push((bytes, digits));
        }
        step += old.len();
    }
    replacements
}

/// A number that stands flush right, as on a printer's strip, keeps its last column.
fn own_number(source: &SourceLine, digits: &str) -> Replacement {
    let opening = &source.text[..source.steps.first().map_or(0, |first| first.start)];
    let start = opening.find(char::is_numeric).unwrap_or(0);
    let end = opening.trim_end_matches(|it: char| !it.is_numeric()).len().max(start);
    let (indent, after) = (&opening[..start], &opening[end..]);
    let columns = opening[..end].chars().count();
    if columns == 3 && indent.trim().is_empty() && after.starts_with([':', '：']) {
        (0..end, written_like(&opening[start..end], &format!("{digits:>3}")))
    } else {
        (start..end, written_like(&opening[start..end], digits))
    }
}

/// `text` in full-width characters, if the `old` digits were typed in those.
fn written_like(old: &str, text: &str) -> String {
    let widened = |character: char| match character {
        _ if old.is_ascii() => character,
        ' ' => '\u{3000}',
        _ => char::from_u32(u32::from(character) + 0xFEE0).unwrap_or(character),
    };
    text.chars().map(widened).collect()
}
