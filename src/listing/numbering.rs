//! Splits the digits that a row starts with from what follows them.

use crate::computer::charset::{self, Code};
use crate::computer::memory::LineNumber;
use crate::computer::spelling::Glyph;

pub(super) struct Numbered<'row> {
    /// The row without its indent.
    pub glyphs: &'row [Glyph],
    /// How many digits the row starts with.
    pub digits: usize,
    /// `None` unless the digits make a number from 1 to 999.
    pub number: Option<LineNumber>,
    pub has_colon: bool,
    /// What follows the digits and their colon.
    pub body: &'row [Glyph],
}

impl<'row> Numbered<'row> {
    pub fn split(glyphs: &'row [Glyph]) -> Self {
        let glyphs = skip_spaces(glyphs);
        let digits = glyphs.iter().map_while(|glyph| glyph.code().filter(|code| code.is_digit()));
        let digits: Vec<Code> = digits.collect();
        let number = charset::spell(&digits).parse().ok().and_then(LineNumber::new);
        let rest = skip_spaces(&glyphs[digits.len()..]);
        let has_colon = rest.first().and_then(Glyph::code) == Some(Code::COLON);
        let body = &rest[usize::from(has_colon)..];
        Self { glyphs, digits: digits.len(), number, has_colon, body }
    }

    /// The number, if the row is only that or has "steps" or "bytes" after it, as a book prints
    /// the size of a program.
    pub fn as_size(&self) -> Option<usize> {
        let codes: Option<Vec<Code>> = self.glyphs.iter().map(Glyph::code).collect();
        let text = charset::spell(&codes?);
        let (digits, unit) = text.split_at(self.digits);
        let is_size = ["", "STEPS", "BYTES"].contains(&unit.trim()) && !digits.starts_with('0');
        digits.parse().ok().filter(|_| is_size)
    }
}

fn skip_spaces(glyphs: &[Glyph]) -> &[Glyph] {
    &glyphs[glyphs.iter().take_while(|glyph| glyph.code() == Some(Code::SPACE)).count()..]
}
