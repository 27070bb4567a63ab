//! How Sharp's printers lay a program line out on a strip of paper.
//!
//! The number stands flush right in three columns, before a colon, and the line goes on in rows
//! that are indented by four. Spaces set each keyword off. A keyword is never split, but a number
//! or a text is, at any place.
//!
//! ```text
//!  70:U=P-Q:V=R-S: GOSUB 3
//!     00
//! ```
//!
//! The printer's LIST writes this layout, and the reader of listings measures typed rows against it.

use crate::computer::charset::{self, Code, Quoting};
use crate::computer::memory::Line;

/// The columns that a line's number and its colon take, and so the indent of its later rows.
pub const INDENT: usize = 4;
/// The narrowest strip that is printed or read.
pub const MIN_WIDTH: usize = 12;

/// One step of a line, which the printer keeps in one piece.
#[derive(Clone, Copy)]
pub struct Piece {
    pub code: Code,
    /// Whether a space stands before it, unless it starts a row.
    is_set_off: bool,
}

impl Piece {
    /// The columns that it takes after another piece.
    pub fn columns(self) -> usize {
        usize::from(self.is_set_off) + self.code.spelling().chars().count()
    }
}

pub fn pieces(codes: &[Code]) -> Vec<Piece> {
    let mut quoting = Quoting::default();
    let mut wants_space = false;
    let mut pieces = Vec::with_capacity(codes.len());
    for (index, &code) in codes.iter().enumerate() {
        pieces.push(Piece { code, is_set_off: wants_space || code.is_keyword() });
        // The product of T and O must not be printed as the keyword TO.
        let spells_keyword = !quoting.is_literal() && charset::opens_token(&codes[index..]);
        wants_space = code.is_keyword() || spells_keyword;
        quoting.pass(code);
    }
    pieces
}

/// The columns that one row takes, with its indent.
pub fn columns(row: &[Piece]) -> usize {
    let space_before_first = row.first().map_or(0, |first| usize::from(first.is_set_off));
    INDENT + row.iter().map(|piece| piece.columns()).sum::<usize>() - space_before_first
}

/// The rows of `line` on a strip of `width` columns. `spell` gives the text of the step at an index.
pub fn print(line: &Line, width: usize, spell: impl Fn(usize) -> &'static str) -> Vec<String> {
    let pieces = pieces(&line.codes);
    let mut rows = Vec::new();
    let mut row = format!("{:>3}:", line.number.get());
    let mut start = 0;
    for (index, piece) in pieces.iter().enumerate() {
        if index > start && columns(&pieces[start..=index]) > width {
            rows.push(std::mem::replace(&mut row, " ".repeat(INDENT)));
            start = index;
        }
        if index > start && piece.is_set_off {
            row.push(' ');
        }
        row.push_str(spell(index));
    }
    rows.push(row);
    rows
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::computer::memory::LineNumber;

    fn printed(number: i64, text: &str, width: usize) -> Vec<String> {
        let codes = charset::steps(&charset::encode(text));
        let line = Line { number: LineNumber::new(number).unwrap(), codes };
        print(&line, width, |index| line.codes[index].spelling())
    }

    #[test]
    fn the_examples_of_sharps_manuals_are_printed_as_they_stand_there() {
        assert_eq!(printed(70, "U=P-Q:V=R-S:GOSUB300", 24), [" 70:U=P-Q:V=R-S: GOSUB 3", "    00"]);
        assert_eq!(
            printed(80, "INPUT\"FIRST POINT= \";A", 24),
            [" 80:INPUT \"FIRST POINT= ", "    \";A"]
        );
    }

    #[test]
    fn a_keyword_is_never_split_and_letters_never_become_one() {
        assert_eq!(printed(5, "A=123:RETURN", 12), ["  5:A=123:", "    RETURN"]);
        assert_eq!(printed(100, "A=T O", 12), ["100:A=T O"]);
    }
}
