//! Values of expressions. Nothing here changes the machine.

use super::{Cause, Fallible, Interpreter, Target};
use crate::charset::{self, Code};
use crate::memory::{Cell, Text, Value};
use crate::number::{Calculated, Function, Number};
use crate::syntax::{self, Address, Expr, ExprKind, Item, Operator, Place, Span, TextExpr};

impl Interpreter {
    /// The value with all 12 working digits.
    // Most operands are leaves, and they are not worth a call.
    #[inline(always)]
    pub fn number(&self, expression: &Expr) -> Fallible<Number> {
        match expression.kind {
            ExprKind::Constant(number) => Ok(number),
            ExprKind::Letter(cell) => self.number_in(cell, expression.span),
            _ => self.calculate(expression),
        }
    }

    fn calculate(&self, expression: &Expr) -> Fallible<Number> {
        let result = match &expression.kind {
            ExprKind::Binary(operator, operands) => {
                operate(*operator, self.number(&operands[0])?, self.number(&operands[1])?)
            }
            ExprKind::Call(Function::Int, argument) => match &argument.kind {
                ExprKind::Binary(Operator::Divide, operands) => {
                    self.number(&operands[0])?.floor_of_quotient(self.number(&operands[1])?)
                }
                _ => Ok(self.number(argument)?.floor()),
            },
            ExprKind::Call(function, argument) => {
                function.apply(self.number(argument)?, self.angle)
            }
            ExprKind::Negate(operand) => Ok(self.number(operand)?.negated()),
            ExprKind::Element(subscript) => {
                return self.number_in(self.element(subscript, expression.span)?, expression.span);
            }
            ExprKind::Letter(cell) => return self.number_in(*cell, expression.span),
            ExprKind::Constant(number) => Ok(*number),
            ExprKind::TextEqual(operands) => {
                Ok(truth(self.text(&operands[0])? == self.text(&operands[1])?))
            }
            ExprKind::TextNotEmpty(operand) => Ok(truth(!self.text(operand)?.is_empty())),
        };
        result.map_err(|error| Cause::Math(error).at(expression.span))
    }

    #[inline(always)]
    pub(super) fn number_in(&self, cell: Cell, name: Span) -> Fallible<Number> {
        let value = self.memory.get(cell);
        value.as_number().ok_or_else(|| Cause::WrongType(cell, value).at(name))
    }

    /// The first 7 characters, which are all that a cell, comparison or label sees.
    #[inline(never)]
    pub fn text(&self, text: &TextExpr) -> Fallible<Text> {
        match text {
            TextExpr::Quoted(codes, _) => Ok(Text::new(codes)),
            TextExpr::Variable(place) => {
                let cell = self.locate(place)?;
                let value = self.memory.get(cell);
                value.as_text().ok_or_else(|| Cause::WrongType(cell, value).at(place.span))
            }
        }
    }

    /// Quoted text at its full length.
    pub fn whole_text(&self, text: &TextExpr) -> Fallible<String> {
        match text {
            TextExpr::Quoted(codes, _) => Ok(charset::spell(codes)),
            TextExpr::Variable(_) => Ok(self.text(text)?.to_string()),
        }
    }

    /// An omitted name is empty.
    pub fn file_name(&self, name: Option<&TextExpr>) -> Fallible<Text> {
        name.map_or(Ok(Text::EMPTY), |name| self.text(name))
    }

    /// The value rounded to 10 digits, as a cell or the display takes it.
    #[inline(always)]
    pub(super) fn rounded(&self, expression: &Expr) -> Fallible<Number> {
        self.number(expression)?.rounded().map_err(|error| Cause::Math(error).at(expression.span))
    }

    #[inline(always)]
    pub fn value(&self, item: &Item) -> Fallible<Value> {
        match item {
            Item::Number(expression) => self.rounded(expression).map(Value::Number),
            Item::Text(text) => self.text(text).map(Value::Text),
        }
    }

    pub fn target(&self, item: &Item) -> Fallible<Target> {
        match item {
            Item::Number(expression) => self.number(expression).map(Target::Line),
            Item::Text(text) => self.text(text).map(Target::Label),
        }
    }

    /// The cell that a variable names right now.
    #[inline(always)]
    pub fn locate(&self, place: &Place) -> Fallible<Cell> {
        match &place.address {
            Address::Letter(cell) => Ok(*cell),
            Address::Subscript(subscript) => self.element(subscript, place.span),
        }
    }

    #[inline(always)]
    fn element(&self, subscript: &Expr, name: Span) -> Fallible<Cell> {
        let subscript = self.number(subscript)?;
        self.memory.cell(subscript.integer_part()).ok_or_else(|| {
            Cause::NoSuchCell { subscript, highest: self.memory.highest_subscript() }.at(name)
        })
    }

    /// The number that an answer to INPUT or AREAD stands for; it may be an expression.
    pub fn typed_number(&self, steps: &[Code]) -> Fallible<Value> {
        match syntax::parse_item(steps)? {
            item @ Item::Number(_) => self.value(&item),
            Item::Text(text) => Err(Cause::TextForNumber.at(text.span())),
        }
    }
}

#[inline(always)]
fn operate(operator: Operator, left: Number, right: Number) -> Calculated {
    match operator {
        Operator::Add => left.plus(right),
        Operator::Subtract => left.minus(right),
        Operator::Multiply => left.times(right),
        Operator::Divide => left.divided_by(right),
        Operator::Power => left.raised_to(right),
        Operator::Equal => Ok(truth(left == right)),
        Operator::Unequal => Ok(truth(left != right)),
        Operator::Less => Ok(truth(left < right)),
        Operator::Greater => Ok(truth(left > right)),
        Operator::AtMost => Ok(truth(left <= right)),
        Operator::AtLeast => Ok(truth(left >= right)),
    }
}

#[inline(always)]
fn truth(holds: bool) -> Number {
    Number::from(i32::from(holds))
}
