//! Hands stored codes to pest, and turns its positions back into steps.

use pest::Parser as _;
use pest::error::InputLocation;
use pest::iterators::Pairs;

use super::{Span, SyntaxError, SyntaxErrorKind};
use crate::computer::charset::Code;

#[derive(pest_derive::Parser)]
#[grammar = "computer/syntax/basic.pest"]
pub struct Grammar;

pub type Pair<'text> = pest::iterators::Pair<'text, Rule>;
pub type Parsed<T> = Result<T, SyntaxError>;

/// A stretch of a line, spelled for the grammar.
pub struct StepText<'line> {
    pub line: &'line [Code],
    pub stretch: Span,
    pub text: String,
}

impl<'line> StepText<'line> {
    pub fn new(line: &'line [Code], stretch: Span) -> Self {
        let text = line[stretch.range()].iter().map(|&code| grammar_character(code)).collect();
        Self { line, stretch, text }
    }

    /// The one node that `rule` makes of the whole stretch.
    pub fn parse(&self, rule: Rule) -> Parsed<Pair<'_>> {
        match Grammar::parse(rule, &self.text) {
            Ok(mut pairs) => self.next(&mut pairs),
            Err(error) => {
                let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) =
                    error.location;
                Err(SyntaxError::diagnose(self.line, self.stretch, self.step_at(offset)))
            }
        }
    }

    /// The next child, which the grammar guarantees.
    pub fn next<'text>(&self, pairs: &mut Pairs<'text, Rule>) -> Parsed<Pair<'text>> {
        pairs.next().ok_or(SyntaxError { kind: SyntaxErrorKind::Unfinished, span: self.stretch })
    }

    /// The error for a rule that the grammar accepts and the tree has no node for, so that such a
    /// rule cannot pass unnoticed.
    pub fn unhandled(&self, pair: &Pair<'_>) -> SyntaxError {
        SyntaxError {
            kind: SyntaxErrorKind::Unexpected(self.first_code(pair)),
            span: self.span(pair),
        }
    }

    pub fn span(&self, pair: &Pair<'_>) -> Span {
        Span::new(self.step_at(pair.as_span().start()), self.step_at(pair.as_span().end()))
    }

    pub fn first_code(&self, pair: &Pair<'_>) -> Code {
        self.line[self.step_at(pair.as_span().start())]
    }

    /// The characters between the quotes; the closing one may be missing.
    pub fn unquoted(&self, pair: &Pair<'_>) -> Vec<Code> {
        let codes = self.line[self.span(pair).range()].iter();
        codes.filter(|&&code| code != Code::QUOTE).flat_map(|code| code.characters()).collect()
    }

    fn step_at(&self, offset: usize) -> usize {
        self.stretch.range().start + self.text[..offset].chars().count()
    }
}

fn grammar_character(code: Code) -> char {
    let token = char::from_u32(0x100 + u32::from(code.byte()));
    token.filter(|_| code.is_token()).unwrap_or(code.character())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_statement_and_function_has_a_node_of_its_own() {
        use crate::computer::charset::{encode, steps};
        use crate::computer::syntax::{Operation, parse_item, parse_line};

        let operands = ["", "1", "A", "A=1", "1END", "A=1TO2"];
        for keyword in Code::all().filter(|&code| code.opens_statement() && code != Code::REM) {
            let does_something = operands.iter().any(|operand| {
                let line = parse_line(&[&[keyword], &steps(&encode(operand))[..]].concat());
                line.is_valid() && line.statements[0].action != Operation::Nothing
            });
            assert!(does_something, "{keyword}");
        }
        let functions = Code::all().filter(|&code| code.is_function() || code == Code::ROOT);
        let calls: Vec<_> = functions.map(|code| parse_item(&[code, Code::PI]).unwrap()).collect();
        assert!(calls.iter().all(|call| calls.iter().filter(|&other| other == call).count() == 1));
    }

    #[test]
    fn the_grammar_names_every_token_by_its_stored_byte() {
        let grammar = include_str!("basic.pest");
        let defined: Vec<_> = grammar.lines().filter(|line| line.contains("= _{ \"\\u")).collect();
        let expected: Vec<_> = Code::all()
            .filter(|code| code.is_token())
            .map(|code| {
                let name = match code {
                    Code::AT_LEAST => "AT_LEAST",
                    Code::AT_MOST => "AT_MOST",
                    Code::UNEQUAL => "UNEQUAL",
                    _ => code.spelling(),
                };
                format!("{name:8} = _{{ \"\\u{{{:X}}}\" }}", u32::from(grammar_character(code)))
            })
            .collect();
        assert_eq!(defined, expected);
    }
}
