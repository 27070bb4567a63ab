//! What PRINT and PAUSE put on the display.

use std::fmt;

use arrayvec::{ArrayString, ArrayVec};

use super::{ErrorKind, Interpreter, RunResult};
use crate::computer::charset::{self, Code};
use crate::computer::memory::Value;
use crate::computer::number::{Format, Number, STORED_DIGITS};
use crate::computer::syntax::{Arrangement, Expr, Item, PrintList, PrintPart, TextExpr};

const HALF: usize = Screen::COLUMNS / 2;
/// Assumed: the most that always fits in half the display beside a sign and an exponent.
const HALF_MANTISSA_DIGITS: usize = 6;

/// The 24 columns of the display.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Screen(ArrayString<{ Screen::COLUMNS * size_of::<char>() }>);

impl Screen {
    pub(crate) const COLUMNS: usize = 24;

    /// Flush left, and cut.
    pub(crate) fn new(text: &str) -> Self {
        let fits = text.len() <= Self::COLUMNS;
        let excess = if fits { None } else { text.char_indices().nth(Self::COLUMNS) };
        let mut screen = Self::default();
        screen.0.push_str(text[..excess.map_or(text.len(), |(index, _)| index)].trim_end());
        screen
    }

    pub(crate) fn plain_text(&self) -> String {
        if self.0.is_ascii() { self.0.as_str().into() } else { charset::plain(&self.0) }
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
        formatter.pad(&self.plain_text())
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
    /// One field across the display, or one for each half.
    fields: ArrayVec<Field, 2>,
    /// The value that AREAD takes.
    pub value: Option<Value>,
    /// Whether that value is all that is shown, so that a calculation can go on from it.
    pub is_lone: bool,
}

impl Shown {
    pub fn of_value(value: Value) -> Self {
        let field = match value {
            Value::Number(number) => {
                Field { text: number.display(STORED_DIGITS as usize), flush_right: true }
            }
            Value::Text(text) => Field { text: text.to_string(), flush_right: false },
        };
        Self { fields: [field].into_iter().collect(), value: Some(value), is_lone: true }
    }

    /// Rebuilds the output that showed as `screen` when the machine was saved.
    #[cfg(feature = "formats")]
    pub fn of_screen(screen: &Screen, value: Option<Value>) -> Self {
        let field = Field { text: screen.0.to_string(), flush_right: false };
        // A lone number stands flush right, with no gap in it but that of its exponent.
        let is_lone =
            field.text.starts_with(' ') && !field.text.replace("ᴇ ", "").trim().contains(' ');
        Self { fields: [field].into_iter().collect(), value, is_lone }
    }

    pub fn screen(&self) -> Screen {
        if let [Field { text, flush_right: false }] = &self.fields[..] {
            return Screen::new(text);
        }
        let width = Screen::COLUMNS / self.fields.len();
        Screen::new(&self.fields.iter().map(|field| field.padded(width)).collect::<String>())
    }

    /// The printer's rows. Assumed: each half has a row of its own, with numbers flush right.
    pub fn rows(&self, width: usize) -> impl Iterator<Item = String> {
        let row = move |field: &Field| {
            if field.flush_right { field.padded(width) } else { field.text.clone() }
        };
        self.fields.iter().map(row)
    }
}

/// One item of a PRINT or PAUSE, evaluated, and known to fit its format.
enum EvaluatedItem<'codes> {
    Text(&'codes [Code]),
    /// A number, and the most digits that its mantissa may show.
    Number(Number, usize),
    /// A number, its USING format, and the count of blanks before it.
    Formatted(Number, Format, usize),
}

impl EvaluatedItem<'_> {
    fn write(&self, out: &mut String) {
        match *self {
            Self::Text(codes) => charset::spell_into(out, codes),
            Self::Number(number, digits) => number.write_display(out, digits),
            Self::Formatted(number, format, blanks) => format.write(out, number, blanks),
        }
    }
}

impl Interpreter {
    /// While nobody watches, it does all that showing does to the run, errors included, but
    /// writes no text.
    pub(super) fn show(&mut self, layout: &PrintList) -> RunResult<Option<Shown>> {
        if self.is_unwatched {
            self.evaluate_layout(layout, |_| {}).map(|()| None)
        } else {
            self.lay_out(layout).map(Some)
        }
    }

    fn lay_out(&mut self, layout: &PrintList) -> RunResult<Shown> {
        let is_joined = layout.arrangement == Arrangement::Joined;
        let mut fields = ArrayVec::<Field, 2>::new();
        self.evaluate_layout(layout, |part| {
            if fields.is_empty() || !is_joined {
                let flush_right = !is_joined && !matches!(part, EvaluatedItem::Text(_));
                fields.push(Field { text: String::with_capacity(Screen::COLUMNS), flush_right });
            }
            let last = fields.len() - 1;
            part.write(&mut fields[last].text);
        })?;
        // AREAD takes the right half of `a,b`, and the first item of `a;b`.
        let item = if is_joined { layout.items().next() } else { layout.items().last() };
        let value = item.map(|item| self.value(item)).transpose()?;
        Ok(Shown { fields, value, is_lone: layout.arrangement == Arrangement::Lone })
    }

    fn evaluate_layout(
        &mut self,
        layout: &PrintList,
        mut take: impl FnMut(EvaluatedItem<'_>),
    ) -> RunResult<()> {
        let in_halves = layout.arrangement == Arrangement::Halves;
        // In the comma form the last format applies to both halves.
        for piece in layout.pieces.iter().filter(|_| in_halves) {
            if let PrintPart::Using(pattern) = piece {
                self.set_format(pattern.as_ref())?;
            }
        }
        for piece in &layout.pieces {
            match piece {
                PrintPart::Using(_) if in_halves => {}
                PrintPart::Using(pattern) => self.set_format(pattern.as_ref())?,
                PrintPart::Item(Item::Text(TextExpr::Quoted(codes, _))) => {
                    take(EvaluatedItem::Text(codes))
                }
                PrintPart::Item(Item::Text(TextExpr::Variable(place))) => {
                    take(EvaluatedItem::Text(self.text_in(place)?.codes()))
                }
                PrintPart::Item(Item::Number(number)) => take(self.number_part(number, in_halves)?),
            }
        }
        Ok(())
    }

    fn number_part(&self, expression: &Expr, in_half: bool) -> RunResult<EvaluatedItem<'static>> {
        let number = self.rounded(expression)?;
        let columns = if in_half { HALF } else { Screen::COLUMNS };
        let digits = if in_half { HALF_MANTISSA_DIGITS } else { STORED_DIGITS as usize };
        let Some(format) = self.format else { return Ok(EvaluatedItem::Number(number, digits)) };
        match format.blanks_before(number, columns) {
            Some(blanks) => Ok(EvaluatedItem::Formatted(number, format, blanks)),
            None => Err(ErrorKind::FormatTooNarrow(number).at(expression.span)),
        }
    }

    pub fn set_format(&mut self, pattern: Option<&TextExpr>) -> RunResult<()> {
        let read = |codes: &[Code], pattern: &TextExpr| match codes {
            [] => Ok(None),
            _ => {
                Format::read(codes).map(Some).ok_or_else(|| ErrorKind::BadFormat.at(pattern.span()))
            }
        };
        self.format = match pattern {
            Some(quoted @ TextExpr::Quoted(codes, _)) => read(codes, quoted)?,
            Some(variable) => read(self.text(variable)?.codes(), variable)?,
            None => None,
        };
        Ok(())
    }
}
