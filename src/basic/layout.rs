//! What PRINT and PAUSE put on the display.

use std::fmt;

use super::{ErrorKind, Interpreter, RunResult};
use crate::charset;
use crate::memory::Value;
use crate::number::{Format, Number, STORED_DIGITS};
use crate::syntax::{Arrangement, Item, Layout, Piece, TextExpr};

const HALF: usize = Screen::COLUMNS / 2;
/// Assumed: the most that always fits in half the display beside a sign and an exponent.
const HALF_MANTISSA_DIGITS: usize = 6;

/// The 24 columns of the display.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Screen(String);

impl Screen {
    pub(crate) const COLUMNS: usize = 24;

    /// Flush left, and cut.
    pub(crate) fn new(text: &str) -> Self {
        let end = text.char_indices().nth(Self::COLUMNS).map_or(text.len(), |(index, _)| index);
        Self(text[..end].trim_end().to_owned())
    }

    /// Always 24, with the exponent sign as itself.
    #[cfg(feature = "render")]
    pub(crate) fn columns(&self) -> impl Iterator<Item = char> {
        self.0.chars().chain(std::iter::repeat(' ')).take(Self::COLUMNS)
    }
}

/// Writes the columns without trailing blanks, and the exponent sign as `E`.
impl fmt::Display for Screen {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&charset::plain(&self.0))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Field {
    text: String,
    flush_right: bool,
}

impl Field {
    fn padded(&self, width: usize) -> String {
        let text = &self.text;
        if self.flush_right { format!("{text:>width$}") } else { format!("{text:width$.width$}") }
    }
}

/// The result of a PRINT, a PAUSE or a calculation, for the display or for paper.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shown {
    /// One field, or the two halves.
    fields: Vec<Field>,
    /// A lone value, which AREAD or a calculation can take up.
    pub value: Option<Value>,
}

impl Shown {
    pub fn of_value(value: Value) -> Self {
        let field = match value {
            Value::Number(number) => {
                Field { text: number.display(STORED_DIGITS as usize), flush_right: true }
            }
            Value::Text(text) => Field { text: text.to_string(), flush_right: false },
        };
        Self { fields: vec![field], value: Some(value) }
    }

    /// What showed as `screen` before it was saved.
    #[cfg(feature = "formats")]
    pub fn of_screen(screen: &Screen, value: Option<Value>) -> Self {
        Self { fields: vec![Field { text: screen.0.clone(), flush_right: false }], value }
    }

    pub fn screen(&self) -> Screen {
        if let [Field { text, flush_right: false }] = &self.fields[..] {
            return Screen::new(text);
        }
        let width = Screen::COLUMNS / self.fields.len();
        Screen::new(&self.fields.iter().map(|field| field.padded(width)).collect::<String>())
    }

    /// Assumed: each half has a row of its own, with numbers flush right.
    pub fn rows(&self, width: usize) -> impl Iterator<Item = String> {
        let row = move |field: &Field| {
            if field.flush_right { field.padded(width) } else { field.text.clone() }
        };
        self.fields.iter().map(row)
    }
}

impl Interpreter {
    pub(super) fn lay_out(&mut self, layout: &Layout) -> RunResult<Shown> {
        let in_halves = layout.arrangement == Arrangement::Halves;
        let mut items = Vec::new();
        for piece in &layout.pieces {
            match piece {
                Piece::Using(pattern) => self.set_format(pattern.as_ref())?,
                Piece::Item(item) => items.push((item, self.format)),
            }
        }
        // In the comma form the last format applies to both halves.
        let field = |&(item, format): &(&Item, Option<Format>)| {
            self.field(item, if in_halves { self.format } else { format }, in_halves)
        };
        let fields: Vec<Field> = items.iter().map(field).collect::<RunResult<_>>()?;
        Ok(match layout.arrangement {
            Arrangement::Lone => Shown { fields, value: Some(self.value(items[0].0)?) },
            Arrangement::Halves => Shown { fields, value: None },
            Arrangement::Joined => {
                let text = fields.iter().map(|field| field.text.as_str()).collect();
                Shown { fields: vec![Field { text, flush_right: false }], value: None }
            }
        })
    }

    fn field(&self, item: &Item, format: Option<Format>, in_half: bool) -> RunResult<Field> {
        match item {
            Item::Text(text) => Ok(Field { text: self.whole_text(text)?, flush_right: false }),
            Item::Number(expression) => {
                let number = self.rounded(expression)?;
                let too_narrow = || ErrorKind::FormatTooNarrow(number).at(expression.span);
                let text = number_text(number, format, in_half).ok_or_else(too_narrow)?;
                Ok(Field { text, flush_right: true })
            }
        }
    }

    pub fn set_format(&mut self, pattern: Option<&TextExpr>) -> RunResult<()> {
        self.format = match pattern {
            Some(pattern) => match self.whole_text(pattern)?.as_str() {
                "" => None,
                text => Some(
                    Format::parse(text).ok_or_else(|| ErrorKind::BadFormat.at(pattern.span()))?,
                ),
            },
            None => None,
        };
        Ok(())
    }
}

fn number_text(number: Number, format: Option<Format>, in_half: bool) -> Option<String> {
    let width = if in_half { HALF } else { Screen::COLUMNS };
    let digits = if in_half { HALF_MANTISSA_DIGITS } else { STORED_DIGITS as usize };
    let Some(format) = format else { return Some(number.display(digits)) };
    let text = format.apply(number)?;
    // A format wider than its field may lose leading blanks, but never a digit.
    let (cut, kept) = text.split_at_checked(text.chars().count().saturating_sub(width))?;
    cut.trim().is_empty().then(|| kept.to_owned())
}
