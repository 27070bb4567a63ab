//! Errors 1 to 6, with the causes that the machine itself never gave.

use std::fmt;

use super::Target;
use crate::computer::charset::Code;
use crate::computer::memory::{Cell, Line, LineNumber, ReserveKeys, TooLarge, Value};
use crate::computer::number::{Format, MathError, Number};
use crate::computer::spelling::{self, UnknownCharacter};
use crate::computer::syntax::{Span, SyntaxError, SyntaxErrorKind};

/// The error is boxed, so that a result fits in registers.
pub type RunResult<T> = Result<T, Box<RunError>>;

/// An error that has not yet been placed in a line or an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunError {
    pub kind: ErrorKind,
    /// Where in the line, or in the typed entry.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    Syntax(SyntaxErrorKind),
    Math(MathError),
    WrongType(Cell, Value),
    TextForNumber,
    LoopBound(Number),
    ZeroStep,
    NoSuchCharacter(UnknownCharacter),
    /// The entry makes no sense in this mode or state; the text says what would.
    OutOfPlace(&'static str),
    NoSuchTarget(Target),
    CallsTooDeep,
    LoopsTooDeep,
    ReturnWithoutGosub,
    NextWithoutFor(Cell),
    NoSuchCell {
        subscript: Number,
        highest: usize,
    },
    TooLarge(TooLarge),
    LineTooLong,
    ReserveFull,
    Tape(String),
    BadFormat,
    FormatTooNarrow(Number),
    /// Another kind of error, with the cause that `check` has found for it.
    Diagnosed {
        code: u8,
        cause: String,
    },
}

impl ErrorKind {
    #[cold]
    pub fn at(self, span: Span) -> Box<RunError> {
        Box::new(RunError { kind: self, span })
    }

    pub fn code(&self) -> u8 {
        match self {
            Self::Diagnosed { code, .. } => *code,
            Self::NoSuchTarget(_) => 2,
            Self::Syntax(SyntaxErrorKind::TooDeep)
            | Self::CallsTooDeep
            | Self::LoopsTooDeep
            | Self::ReturnWithoutGosub
            | Self::NextWithoutFor(_) => 3,
            Self::NoSuchCell { .. } | Self::TooLarge(_) | Self::LineTooLong | Self::ReserveFull => {
                4
            }
            Self::Tape(_) => 5,
            Self::BadFormat | Self::FormatTooNarrow(_) => 6,
            Self::Syntax(_)
            | Self::Math(_)
            | Self::WrongType(..)
            | Self::TextForNumber
            | Self::LoopBound(_)
            | Self::ZeroStep
            | Self::NoSuchCharacter(_)
            | Self::OutOfPlace(_) => 1,
        }
    }
}

impl From<UnknownCharacter> for ErrorKind {
    fn from(unknown: UnknownCharacter) -> Self {
        Self::NoSuchCharacter(unknown)
    }
}

impl From<SyntaxError> for Box<RunError> {
    fn from(error: SyntaxError) -> Self {
        ErrorKind::Syntax(error.kind).at(error.span)
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let brief = |number: &Number| Value::Number(*number).brief();
        match self {
            Self::Syntax(error) => error.fmt(out),
            Self::Math(error) => error.fmt(out),
            Self::WrongType(cell, held @ Value::Text(_)) => {
                write!(out, "{cell} holds the text {held}, not a number")
            }
            Self::WrongType(cell, held) => {
                write!(out, "{cell} holds the number {}, not text", held.brief())
            }
            Self::TextForNumber => write!(out, "a number is wanted here, not text"),
            Self::LoopBound(bound) => {
                write!(out, "{}: the limit and step of a loop must be within ±1000", brief(bound))
            }
            Self::ZeroStep => write!(out, "only the whole part of a STEP counts, and here it is 0"),
            Self::NoSuchCharacter(unknown) => unknown.fmt(out),
            Self::OutOfPlace(advice) => out.write_str(advice),
            Self::NoSuchTarget(target) => write!(out, "there is no {target}"),
            Self::CallsTooDeep => write!(out, "GOSUB nests only 4 deep"),
            Self::LoopsTooDeep => write!(out, "FOR nests only 4 deep"),
            Self::ReturnWithoutGosub => write!(out, "RETURN without a GOSUB"),
            Self::NextWithoutFor(cell) => write!(out, "no FOR is looping on {cell}"),
            Self::NoSuchCell { subscript, .. } if *subscript < Number::ONE => {
                write!(out, "A({}): cells start at A(1)", brief(subscript))
            }
            Self::NoSuchCell { subscript, highest } => {
                write!(out, "A({}): this program leaves cells up to A({highest})", brief(subscript))
            }
            Self::TooLarge(error) => error.fmt(out),
            Self::LineTooLong => write!(out, "a line holds at most {} steps", Line::HARDWARE_STEPS),
            Self::ReserveFull => {
                write!(out, "the reserve keys hold {} steps between them", ReserveKeys::STEPS)
            }
            Self::Tape(reason) | Self::Diagnosed { cause: reason, .. } => out.write_str(reason),
            Self::BadFormat => out.write_str(Format::ADVICE),
            Self::FormatTooNarrow(number) => write!(
                out,
                "{} does not fit the USING format, which needs a place for the sign too",
                brief(number)
            ),
        }
    }
}

/// One of the machine's six errors. Displaying it gives the cause in plain words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BasicError {
    pub(crate) inner: Box<RunError>,
    line: Option<LineNumber>,
    /// The line or typed entry that the error points into.
    pub(crate) codes: Vec<Code>,
    /// Whether `codes` were typed, as an entry or an answer, rather than stored.
    pub(crate) was_typed: bool,
}

impl BasicError {
    pub(crate) fn in_line(inner: Box<RunError>, line: &Line) -> Self {
        Self { inner, line: Some(line.number), codes: line.codes.clone(), was_typed: false }
    }

    /// If the entry is an answer, `line` is the line of its INPUT.
    pub(crate) fn in_entry(inner: Box<RunError>, codes: &[Code], line: Option<LineNumber>) -> Self {
        Self { inner, line, codes: codes.to_vec(), was_typed: true }
    }

    pub(crate) fn with_cause(&self, cause: String, span: Span) -> Self {
        Self { inner: ErrorKind::Diagnosed { code: self.code(), cause }.at(span), ..self.clone() }
    }

    /// The digit on the display: 1 syntax, arithmetic or type; 2 no such line; 3 nesting;
    /// 4 memory or subscript; 5 tape; 6 USING.
    pub fn code(&self) -> u8 {
        self.inner.kind.code()
    }

    /// The line that was running, if any.
    pub fn line(&self) -> Option<LineNumber> {
        self.line
    }

    pub(crate) fn headline(&self) -> String {
        let place = self.line.map(|line| format!(" in line {line}")).unwrap_or_default();
        format!("error {}{place}", self.code())
    }

    /// The headline with the cause, then the place underlined in at most `width` columns.
    pub(crate) fn explanation(&self, width: usize) -> Vec<String> {
        [vec![format!("{}: {self}", self.headline())], self.underlined(width)].concat()
    }

    /// The line or entry and a row of carets, in at most `width` columns.
    pub(crate) fn underlined(&self, width: usize) -> Vec<String> {
        if self.codes.is_empty() {
            return Vec::new();
        }
        let written = match self.line.filter(|_| !self.was_typed) {
            Some(number) => spelling::write_line(&Line { number, codes: self.codes.clone() }),
            None => spelling::write_steps(&self.codes),
        };
        written.underlined(self.inner.span, width).into()
    }
}

impl fmt::Display for BasicError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.kind.fmt(formatter)
    }
}

impl std::error::Error for BasicError {}
