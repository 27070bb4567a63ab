//! Says in plain words why a statement does not parse.

use std::fmt;

use super::Span;
use crate::computer::charset::Code;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub kind: SyntaxErrorKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyntaxErrorKind {
    Unexpected(Code),
    Unfinished,
    MissingOperator,
    LetterForExponent,
    OnlyATakesSubscript,
    OnlyATakesTextSubscript,
    ThenWithoutLine,
    IfWithoutStatement,
    NextWithoutVariable,
    ExpressionAfterSemicolon,
    KeyboardOnly(Code),
    ProgramOnly(Code),
    ConstantTooLarge,
    /// The one mistake that is error 3, not error 1.
    TooDeep,
}

impl SyntaxError {
    /// Names the likely cause, given the `step` at which parsing `statement` gave up.
    pub(super) fn diagnose(line: &[Code], statement: Span, step: usize) -> Self {
        let codes = &line[statement.range()];
        let (before, after) = codes.split_at(step - statement.range().start);
        let previous = before.last().copied();
        let found = after.first().copied();
        let ends_value = |code: Code| {
            code.is_letter() || code.is_digit() || [Code::CLOSE, Code::PI].contains(&code)
        };
        let starts_value = |code: Code| {
            (ends_value(code) && code != Code::CLOSE)
                || code.is_function()
                || [Code::OPEN, Code::ROOT].contains(&code)
        };
        let is_print = matches!(codes.first(), Some(&(Code::PRINT | Code::PAUSE)));
        let kind = match (previous, found) {
            (None, Some(code)) if code.is_keyboard_command() => SyntaxErrorKind::KeyboardOnly(code),
            (Some(Code::THEN), Some(code)) if code.is_keyword() => SyntaxErrorKind::ThenWithoutLine,
            (_, Some(Code::EQUAL)) if codes.first() == Some(&Code::THEN) => {
                SyntaxErrorKind::ThenWithoutLine
            }
            (Some(Code::NEXT), None) => SyntaxErrorKind::NextWithoutVariable,
            (Some(name), Some(Code::OPEN)) if name.is_letter() => {
                SyntaxErrorKind::OnlyATakesSubscript
            }
            (Some(Code::DOLLAR), Some(Code::OPEN)) => SyntaxErrorKind::OnlyATakesTextSubscript,
            (Some(last), Some(next)) if last.spelling() == "E" && next.is_digit() => {
                SyntaxErrorKind::LetterForExponent
            }
            (_, Some(_)) if is_print && before.contains(&Code::SEMICOLON) => {
                SyntaxErrorKind::ExpressionAfterSemicolon
            }
            (Some(last), Some(next)) if ends_value(last) && starts_value(next) => {
                SyntaxErrorKind::MissingOperator
            }
            (Some(last), None) if codes.first() == Some(&Code::IF) && ends_value(last) => {
                SyntaxErrorKind::IfWithoutStatement
            }
            (_, Some(code)) => SyntaxErrorKind::Unexpected(code),
            (_, None) => SyntaxErrorKind::Unfinished,
        };
        let start = if found.is_some() { step } else { step.saturating_sub(1) };
        Self { kind, span: Span::new(start, (start + 1).min(line.len())) }
    }
}

impl fmt::Display for SyntaxErrorKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Unexpected(code) => return write!(formatter, "`{code}` cannot stand here"),
            Self::KeyboardOnly(code) => {
                return write!(formatter, "{code} works only from the keyboard");
            }
            Self::ProgramOnly(code) => return write!(formatter, "{code} works only in a program"),
            Self::Unfinished => "something must follow this",
            Self::MissingOperator => {
                "an operator is missing: `*` may be left out only before a variable or π"
            }
            Self::LetterForExponent => "E is a variable; the exponent has a key of its own, Exp",
            Self::OnlyATakesSubscript => "only A takes a subscript; to multiply, write `*(`",
            Self::OnlyATakesTextSubscript => {
                "only A takes a subscript: keep text in `A$(27)` and the cells after it"
            }
            Self::ThenWithoutLine => {
                "THEN means GOTO and nothing else: leave it out, and start an assignment with LET"
            }
            Self::IfWithoutStatement => {
                "a statement must follow the condition, and an assignment there needs LET"
            }
            Self::NextWithoutVariable => "NEXT must name its variable",
            Self::ExpressionAfterSemicolon => {
                "after `;` only a variable or quoted text may stand; only the first item is calculated"
            }
            Self::ConstantTooLarge => "this number is beyond 9.999999999E 99",
            Self::TooDeep => {
                "too much is pending here: the machine holds 15 brackets, 8 numbers and 16 operators"
            }
        })
    }
}
