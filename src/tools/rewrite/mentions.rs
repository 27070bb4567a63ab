//! Keeps comments true that speak of lines by number.
//!
//! Their words are the author's, and a number in them may be a book's, or no line at all. So they
//! stay as they are, and a row underneath says what has become of the lines.

use std::collections::BTreeMap;

use crate::computer::memory::LineNumber;
use crate::listing::Listing;

const OPENING: &str = "' (Renumbered: ";
const CLOSING: &str = ".)";
const BECOMES: &str = " is now ";

/// After these words, a number is a line number.
const INTRODUCTIONS: [&str; 6] = ["line", "lines", "goto", "gosub", "then", "run"];
/// These words continue a list of line numbers.
const CONNECTIVES: [&str; 4] = ["to", "and", "or", "through"];

/// `rows` are comments, and `new_number` tells what a line of the old program is now.
pub(super) fn keep_true(
    rows: &mut Vec<String>,
    new_number: impl Fn(LineNumber) -> Option<LineNumber>,
) {
    let is_prose = |row: &String| {
        let text = row.trim_start_matches(['\'', ' ']);
        !text.is_empty() && !text.starts_with('@')
    };
    let old_rows = std::mem::take(rows);
    for paragraph in old_rows.chunk_by(|row, next| is_prose(row) && is_prose(next)) {
        let mut words: Vec<String> = Vec::new();
        // What each number in the words stood for in the old program.
        let mut meant = BTreeMap::new();
        for row in paragraph {
            match read_note(row) {
                Some(moves) => meant.extend(moves),
                None => words.push(row.clone()),
            }
        }
        for number in mentions(&words.join(" "), &INTRODUCTIONS) {
            meant.entry(number).or_insert(number);
        }
        let moves = meant.into_iter().filter_map(|(said, old)| Some((said, new_number(old)?)));
        let moves: Vec<String> = (moves.filter(|(said, new)| said != new))
            .map(|(said, new)| format!("{said}{BECOMES}{new}"))
            .collect();
        rows.extend(words);
        rows.extend((!moves.is_empty()).then(|| format!("{OPENING}{}{CLOSING}", moves.join(", "))));
    }
}

/// The indices of the lines at which the comments or remarks tell a person to RUN.
pub(super) fn starts(listing: &Listing) -> Vec<usize> {
    let numbers =
        listing.to_string().lines().flat_map(|row| mentions(row, &["run"])).collect::<Vec<_>>();
    let lines = listing.program.lines.iter().enumerate();
    lines.filter(|(_, line)| numbers.contains(&line.number)).map(|(index, _)| index).collect()
}

/// The moves in a row that an earlier rewrite has added.
fn read_note(row: &str) -> Option<Vec<(LineNumber, LineNumber)>> {
    let moves = row.strip_prefix(OPENING)?.strip_suffix(CLOSING)?.split(", ");
    let read = |text: &str| {
        let (said, now) = text.split_once(BECOMES)?;
        Some((line_number(said)?, line_number(now)?))
    };
    moves.map(read).collect()
}

fn line_number(digits: &str) -> Option<LineNumber> {
    LineNumber::new(digits.parse().ok()?)
}

/// The numbers in `line 500`, `lines 600 to 690`, `GOTO 20` and `520行目`.
fn mentions(text: &str, introductions: &[&str]) -> Vec<LineNumber> {
    let characters: Vec<char> = text.to_lowercase().chars().collect();
    let kind = |character: &char| (character.is_ascii_digit(), character.is_ascii_alphabetic());
    let pieces = characters.chunk_by(|one, next| kind(one) == kind(next)).map(String::from_iter);
    let pieces: Vec<String> = pieces.collect();

    let mut numbers = Vec::new();
    let mut is_introduced = false;
    for (index, piece) in pieces.iter().enumerate() {
        if let Some(number) = line_number(piece) {
            let is_counted_as_line = introductions.contains(&"line")
                && pieces.get(index + 1).is_some_and(|next| next.starts_with('行'));
            numbers.extend((is_introduced || is_counted_as_line).then_some(number));
        } else {
            let carries_on = CONNECTIVES.contains(&piece.as_str())
                || ["", ",", "-", "–", "..", "'"].contains(&piece.trim());
            is_introduced =
                introductions.contains(&piece.as_str()) || (is_introduced && carries_on);
        }
    }
    numbers
}
