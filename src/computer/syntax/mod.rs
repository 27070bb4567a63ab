//! The grammar of the language, and the tree that stored lines are parsed into.

mod error;
mod expression;
mod grammar;
mod statement;
mod tree;
mod walk;

use pest::Parser as _;

use arrayvec::ArrayString;

use crate::computer::charset::Code;
use crate::computer::memory::Text;
use crate::computer::number::Number;
pub use error::{SyntaxError, SyntaxErrorKind};
use grammar::{Grammar, Rule, StepText};
pub use tree::*;
pub use walk::Node;

/// The largest limit or step of FOR. Sources say ±999 and ±1000; the wider runs more programs.
pub const LARGEST_LOOP_BOUND: u64 = 1000;

/// Splits a stored line at its colons and parses each statement on its own.
pub fn parse_line(codes: &[Code]) -> ParsedLine {
    let source = StepText::new(codes, Span::of(codes));
    let mut line = ParsedLine { label: None, statements: Vec::new() };
    // The `line` rule accepts anything.
    for piece in Grammar::parse(Rule::line, &source.text).into_iter().flatten() {
        match piece.as_rule() {
            Rule::label => line.label = Some(Text::new(&source.unquoted(&piece))),
            Rule::unparsed => {
                line.statements.push(statement::parse(codes, source.span(&piece), Rule::statement));
            }
            _ => {}
        }
    }
    line
}

/// Parses what was typed at the prompt.
pub fn parse_entry(codes: &[Code]) -> Result<Entry, SyntaxError> {
    let source = StepText::new(codes, Span::of(codes));
    source.entry(source.parse(Rule::entry)?)
}

/// Parses an expression, quoted text or a text variable.
pub fn parse_item(codes: &[Code]) -> Result<Item, SyntaxError> {
    if let Some(number) = whole_number(codes) {
        return Ok(Item::Number(number));
    }
    let source = StepText::new(codes, Span::of(codes));
    source.item(source.parse(Rule::lone_item)?)
}

/// A shortcut past the parser for an answer that is only digits. Unattended runs give so many that
/// parsing them would be felt.
fn whole_number(codes: &[Code]) -> Option<Expr> {
    if codes.is_empty() || !codes.iter().all(|code| code.is_digit()) {
        return None;
    }
    let mut digits = ArrayString::<16>::new();
    codes.iter().try_for_each(|code| digits.try_push_str(code.spelling())).ok()?;
    let number = Number::from_typed(&digits, "").ok()?;
    Some(Expr { kind: ExprKind::Constant(number), span: Span::of(codes) })
}

/// Parses what may follow IF.
pub fn parse_condition(codes: &[Code]) -> Result<Expr, SyntaxError> {
    let source = StepText::new(codes, Span::of(codes));
    source.expression(source.parse(Rule::lone_condition)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::computer::charset;

    #[test]
    fn digits_alone_are_read_as_the_grammar_reads_them() {
        for length in 0..=120 {
            for pattern in ["0", "09", "9", "1234567895"] {
                let digits: String = pattern.chars().cycle().take(length).collect();
                let codes = charset::encode(&digits);
                let source = StepText::new(&codes, Span::of(&codes));
                let parsed = source.parse(Rule::lone_item).and_then(|pair| source.item(pair));
                assert_eq!(parse_item(&codes), parsed, "{digits}");
            }
        }
    }
}
