//! Finds where comments speak of lines by number.
//!
//! Their words are the author's, and a number in them may be a book's, or no line at all. So they
//! stay as they are, and the person is told what has become of the lines.

use crate::computer::memory::LineNumber;
use crate::listing::Listing;

/// After these words, a number is a line number.
const INTRODUCTIONS: [&str; 6] = ["line", "lines", "goto", "gosub", "then", "run"];
/// These words continue a list of line numbers.
const CONNECTIVES: [&str; 4] = ["to", "and", "or", "through"];

/// The indices of the lines that the comments or remarks speak of.
pub(super) fn lines(listing: &Listing) -> Vec<usize> {
    introduced_by(listing, &INTRODUCTIONS)
}

/// The indices of the lines at which the comments or remarks tell a person to RUN.
pub(super) fn starts(listing: &Listing) -> Vec<usize> {
    introduced_by(listing, &["run"])
}

fn introduced_by(listing: &Listing, introductions: &[&str]) -> Vec<usize> {
    let comments: Vec<&str> = listing.comment_rows().map(String::as_str).collect();
    let mut numbers = mentions(&comments.join(" "), introductions);
    for (line, annotated) in listing.program.lines.iter().zip(&listing.lines) {
        let remark = annotated.source.remark(line);
        numbers.extend(remark.into_iter().flat_map(|(_, text)| mentions(text, introductions)));
    }
    let lines = listing.program.lines.iter().enumerate();
    lines.filter(|(_, line)| numbers.contains(&line.number)).map(|(index, _)| index).collect()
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
