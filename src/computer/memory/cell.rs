//! Cells and what they hold.

use std::fmt;

use crate::computer::charset::{self, Code};
use crate::computer::number::Number;

/// One memory cell. `A(26)`, `A$(26)`, `Z` and `Z$` are all the same cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(u8);

impl Cell {
    pub(crate) const LETTERS: usize = 26;
    pub(crate) const FIRST: Self = Self(0);
    const COUNT: u8 = 204;

    /// The cell `A(subscript)`, for a subscript from 1 to 204.
    #[inline]
    pub fn from_subscript(subscript: i64) -> Option<Self> {
        (1..=Self::COUNT.into()).contains(&subscript).then(|| Self(subscript as u8 - 1))
    }

    /// The cell named by a capital letter.
    pub fn from_letter(letter: char) -> Option<Self> {
        letter.is_ascii_uppercase().then(|| Self(letter as u8 - b'A'))
    }

    /// The `n` of `A(n)`.
    pub fn subscript(self) -> u8 {
        self.0 + 1
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    pub(crate) fn letter(self) -> Option<char> {
        (self.index() < Self::LETTERS).then(|| char::from(b'A' + self.0))
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// Writes the shortest name: `Z`, `A(27)`.
impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.letter() {
            Some(letter) => formatter.pad(&letter.to_string()),
            None => formatter.pad(&format!("A({})", self.subscript())),
        }
    }
}

/// Up to 7 characters: the text of a cell, a label or the name of a tape file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Text {
    codes: [Code; Self::CAPACITY],
    length: u8,
}

impl Text {
    pub(crate) const CAPACITY: usize = 7;
    pub(crate) const EMPTY: Self = Self { codes: [Code::SPACE; Self::CAPACITY], length: 0 };

    /// A keyword counts as its letters, and longer text is cut.
    pub(crate) fn new(codes: &[Code]) -> Self {
        let kept = &codes[..codes.len().min(Self::CAPACITY)];
        if kept.iter().any(|code| code.is_token()) {
            return Self::new(&charset::encode(&charset::spell(kept)));
        }
        let mut text = Self { length: kept.len() as u8, ..Self::EMPTY };
        text.codes[..kept.len()].copy_from_slice(kept);
        text
    }

    pub(crate) fn codes(&self) -> &[Code] {
        &self.codes[..self.length.into()]
    }

    pub(crate) fn is_empty(self) -> bool {
        self.length == 0
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&charset::spell(self.codes()))
    }
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// A number of up to 10 digits.
    Number(Number),
    /// Up to 7 characters.
    Text(Text),
}

impl Value {
    /// A zero or empty cell reads as either type.
    #[inline]
    pub(crate) fn as_number(self) -> Option<Number> {
        match self {
            Self::Number(number) => Some(number),
            Self::Text(text) => text.is_empty().then_some(Number::ZERO),
        }
    }

    pub(crate) fn as_text(self) -> Option<Text> {
        match self {
            Self::Number(number) => number.is_zero().then_some(Text::EMPTY),
            Self::Text(text) => Some(text),
        }
    }

    pub(crate) fn is_blank(self) -> bool {
        self.as_number() == Some(Number::ZERO)
    }

    /// The value for prose and tables: text in quotes, and a whole number without its point.
    pub(crate) fn brief(self) -> String {
        self.to_string().trim_end_matches('.').to_owned()
    }
}

impl Default for Value {
    fn default() -> Self {
        Self::Number(Number::ZERO)
    }
}

/// Writes a number as the display does, and text in quotes.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => formatter.pad(&format!("\"{text}\"")),
        }
    }
}
