//! A row that may hold a line or a piece of one, measured.

use crate::computer::charset::{self, Code};
use crate::computer::memory::LineNumber;
use crate::computer::spelling::{self, Glyph};
use crate::listing::numbering::Numbered;
use crate::listing::rows::Row;
use crate::listing::{MAX_PROGRAM_STEPS, notes, suspicion};

/// A longer row was never printed, and reading it again for each join would be slow.
const WIDEST_PAGE: usize = 160;

pub(super) struct MeasuredRow<'file> {
    pub row: &'file Row,
    /// The row's index among all the rows.
    pub index: usize,
    /// The row without its indent.
    pub text: &'file str,
    /// One for each printed column of `text`. What the machine lacks is a `?`.
    pub typed: Vec<Code>,
    /// How many digits it starts with.
    pub digits: usize,
    /// `None` unless those make a number from 1 to 999.
    pub number: Option<LineNumber>,
    /// Whether it starts as `10:A` does.
    pub has_colon: bool,
    /// Whether it has a line number, and then a colon, a space or the start of a statement.
    pub looks_like_line: bool,
    /// The number, if it may be the size that a book prints under a program.
    pub size: Option<usize>,
    /// Whether it starts with such as `l0`, or names a program, and so is no rest of a line.
    pub starts_anew: bool,
    /// How many blank rows lie between it and the piece above.
    pub blanks_above: usize,
    /// Whether a row that no line runs on through lies between it and the piece above.
    pub is_cut_off: bool,
}

impl<'file> MeasuredRow<'file> {
    /// Each piece takes a step or more, so a listing with more pieces is refused anyway.
    pub fn all_in(rows: &'file [Row]) -> Vec<Self> {
        let mut pieces = Vec::new();
        let mut blanks_above = 0;
        let mut is_cut_off = false;
        for (index, row) in rows.iter().enumerate() {
            if row.is_outside
                || row.text.chars().count() > WIDEST_PAGE
                || (row.is_comment() && notes::starts_part(&row.text))
            {
                is_cut_off = true;
            } else if row.is_blank() {
                blanks_above += 1;
            } else if !row.is_comment() && pieces.len() < MAX_PROGRAM_STEPS {
                pieces.push(Self { blanks_above, is_cut_off, ..Self::measure(row, index) });
                blanks_above = 0;
                is_cut_off = false;
            }
        }
        pieces
    }

    fn measure(row: &'file Row, index: usize) -> Self {
        let text = row.text.trim_start();
        let glyphs = spelling::glyphs(text);
        let numbered = Numbered::split(&glyphs);
        let typed = suspicion::typed(numbered.glyphs);
        let body = suspicion::typed(numbered.body);
        let is_set_off = numbered.has_colon || typed.get(numbered.digits) == Some(&Code::SPACE);
        let is_mistyped = |glyphs: &[Glyph]| {
            let word = suspicion::mistyped_number(glyphs).map(|(_, word)| &text[word]);
            word.is_some_and(|word| word.contains(char::is_numeric))
        };
        Self {
            row,
            index,
            text,
            digits: numbered.digits,
            number: numbered.number,
            has_colon: numbered.has_colon && body.first().is_some_and(|&next| next != Code::COLON),
            looks_like_line: numbered.number.is_some()
                && !body.is_empty()
                && (is_set_off || suspicion::opens_statement(&body)),
            size: numbered.as_size(),
            starts_anew: is_mistyped(numbered.glyphs) || suspicion::is_header(&typed),
            blanks_above: 0,
            is_cut_off: false,
            typed,
        }
    }

    pub fn indent(&self) -> usize {
        self.row.indent
    }

    /// The column after its leading digits.
    pub fn number_end(&self) -> usize {
        self.indent() + self.digits
    }

    /// Whether it is a word or more, or a ruled line, with nothing that only a program has.
    pub fn may_be_title(&self) -> bool {
        let typed = &self.typed;
        let has_sign = typed.iter().any(|code| "=\";$+^<>/".contains(code.spelling()));
        let has_product = typed.windows(2).any(|pair| pair[0].is_digit() && pair[1].is_letter());
        let has_word = typed.windows(3).any(|three| three.iter().all(|code| code.is_letter()));
        let is_ruled = typed.len() > 2 && typed.iter().all(|&it| it == typed[0] && !it.is_digit());
        is_ruled || (has_word && !has_sign && !has_product)
    }

    /// How many columns its first keyword, comparison or character takes.
    pub fn first_token(&self) -> Option<(Code, usize)> {
        let opening = &self.typed[..self.typed.len().min("RETURN".len())];
        charset::tokenise(opening).first().map(|token| (token.code, token.source.len()))
    }
}
