//! Builds expressions from pest's pairs, and holds them to the size of the machine's stacks.

use super::grammar::{Pair, Parsed, Rule, StepText};
use super::{
    Address, Expr, ExprKind, Item, Operator, Place, SyntaxError, SyntaxErrorKind, TextExpr,
};
use crate::computer::charset::Code;
use crate::computer::memory::Cell;
use crate::computer::number::{Function, Number};

/// The values and operators that the machine holds back while it calculates a subexpression.
#[derive(Clone, Copy, Default)]
struct Pending {
    numbers: u8,
    operators: u8,
    brackets: u8,
}

impl Pending {
    fn and_prefix(self) -> Self {
        Self { operators: self.operators + 1, ..self }
    }

    fn and_left_operand(self) -> Self {
        Self { numbers: self.numbers + 1, ..self.and_prefix() }
    }

    fn and_bracket(self) -> Self {
        Self { brackets: self.brackets + 1, ..self.and_prefix() }
    }

    fn overflows(self) -> bool {
        self.numbers > 8 || self.operators > 16 || self.brackets > 15
    }
}

impl StepText<'_> {
    pub fn item(&self, pair: Pair<'_>) -> Parsed<Item> {
        match pair.as_rule() {
            Rule::quoted | Rule::text_variable => self.text(pair).map(Item::Text),
            _ => self.expression(pair).map(Item::Number),
        }
    }

    pub fn text(&self, pair: Pair<'_>) -> Parsed<TextExpr> {
        match pair.as_rule() {
            Rule::quoted => Ok(TextExpr::Quoted(self.unquoted(&pair), self.span(&pair))),
            _ => self.place(pair).map(TextExpr::Variable),
        }
    }

    pub fn place(&self, pair: Pair<'_>) -> Parsed<Place> {
        let is_text = pair.as_rule() == Rule::text_variable;
        let span = self.span(&pair);
        Ok(Place { address: self.address(pair, Pending::default())?, is_text, span })
    }

    pub fn expression(&self, pair: Pair<'_>) -> Parsed<Expr> {
        self.node(pair, Pending::default())
    }

    fn address(&self, variable: Pair<'_>, pending: Pending) -> Parsed<Address> {
        let inner = self.next(&mut variable.into_inner())?;
        match Cell::from_letter(self.first_code(&inner).character()) {
            Some(cell) if inner.as_rule() == Rule::letter => Ok(Address::Letter(cell)),
            _ => Ok(Address::Subscript(Box::new(self.node(inner, pending.and_bracket())?))),
        }
    }

    fn node(&self, pair: Pair<'_>, pending: Pending) -> Parsed<Expr> {
        let span = self.span(&pair);
        if pending.overflows() {
            return Err(SyntaxError { kind: SyntaxErrorKind::TooDeep, span });
        }
        let kind = match pair.as_rule() {
            Rule::pi => ExprKind::Constant(Number::PI),
            Rule::number => {
                let typed = pair.as_str();
                let (digits, power) =
                    typed.split_once(Code::EXPONENT.character()).unwrap_or((typed, ""));
                let too_large = SyntaxError { kind: SyntaxErrorKind::ConstantTooLarge, span };
                ExprKind::Constant(Number::from_typed(digits, power).or(Err(too_large))?)
            }
            Rule::variable => match self.address(pair, pending)? {
                Address::Letter(cell) => ExprKind::Letter(cell),
                Address::Subscript(subscript) => ExprKind::Element(subscript),
            },
            Rule::bracket => {
                let inner = self.node(self.next(&mut pair.into_inner())?, pending.and_bracket())?;
                inner.kind
            }
            Rule::text_test | Rule::text_equality => {
                let mut texts = pair.into_inner();
                let left = self.text(self.next(&mut texts)?)?;
                match texts.next() {
                    Some(right) => ExprKind::TextEqual(Box::new([left, self.text(right)?])),
                    None => ExprKind::TextNotEmpty(Box::new(left)),
                }
            }
            Rule::expression
            | Rule::sum
            | Rule::term
            | Rule::signed
            | Rule::power
            | Rule::applied
            | Rule::product
            | Rule::inner_power
            | Rule::exponent => self.operation(pair, pending)?,
            _ => return Err(self.unhandled(&pair)),
        };
        Ok(Expr { kind, span })
    }

    /// Any level of precedence: a prefix and its operand, or operands from left to right.
    fn operation(&self, pair: Pair<'_>, pending: Pending) -> Parsed<ExprKind> {
        let mut children = pair.into_inner();
        let first = self.next(&mut children)?;
        if matches!(first.as_rule(), Rule::sign | Rule::function) {
            let operand = self.node(self.next(&mut children)?, pending.and_prefix())?;
            return prefixed(self.first_code(&first), operand)
                .ok_or_else(|| self.unhandled(&first));
        }
        let mut left = self.node(first, pending)?;
        while let Some(child) = children.next() {
            let (operator, right) = match child.as_rule() {
                Rule::inner_power => (Operator::Multiply, child),
                _ => {
                    let operator = operator(self.first_code(&child));
                    (operator.ok_or_else(|| self.unhandled(&child))?, self.next(&mut children)?)
                }
            };
            let right = self.node(right, pending.and_left_operand())?;
            let span = left.span.to(right.span);
            left = Expr { kind: ExprKind::Binary(operator, Box::new([left, right])), span };
        }
        Ok(left.kind)
    }
}

fn prefixed(prefix: Code, operand: Expr) -> Option<ExprKind> {
    let function = match prefix {
        Code::PLUS => return Some(operand.kind),
        Code::MINUS => return Some(ExprKind::Negate(Box::new(operand))),
        Code::SIN => Function::Sin,
        Code::COS => Function::Cos,
        Code::TAN => Function::Tan,
        Code::ASN => Function::Asn,
        Code::ACS => Function::Acs,
        Code::ATN => Function::Atn,
        Code::EXP => Function::Exp,
        Code::LN => Function::Ln,
        Code::LOG => Function::Log,
        Code::INT => Function::Int,
        Code::ABS => Function::Abs,
        Code::SGN => Function::Sgn,
        Code::DEG => Function::Deg,
        Code::DMS => Function::Dms,
        Code::ROOT => Function::Root,
        _ => return None,
    };
    Some(ExprKind::Call(function, Box::new(operand)))
}

fn operator(code: Code) -> Option<Operator> {
    Some(match code {
        Code::PLUS => Operator::Add,
        Code::MINUS => Operator::Subtract,
        Code::TIMES => Operator::Multiply,
        Code::DIVIDE => Operator::Divide,
        Code::POWER => Operator::Power,
        Code::UNEQUAL => Operator::Unequal,
        Code::LESS => Operator::Less,
        Code::GREATER => Operator::Greater,
        Code::AT_MOST => Operator::AtMost,
        Code::AT_LEAST => Operator::AtLeast,
        Code::EQUAL => Operator::Equal,
        _ => return None,
    })
}
