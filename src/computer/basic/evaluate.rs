//! Values of expressions. Nothing here changes the machine.

use super::{ErrorKind, Interpreter, RunError, RunResult, Target};
use crate::computer::charset::Code;
use crate::computer::memory::{Cell, Text, Value};
use crate::computer::number::{Calculated, Function, MathError, Number};
use crate::computer::syntax::{
    self, Address, Expr, ExprKind, Item, Operator, Place, Span, TextExpr,
};

impl Interpreter {
    /// The value with all 12 working digits. Most operands are constants or variables, and two
    /// tests find those sooner than a jump table does.
    #[inline(always)]
    pub fn number(&self, expression: &Expr) -> RunResult<Number> {
        if let ExprKind::Letter(cell) = expression.kind {
            self.number_in(cell, &expression.span)
        } else if let ExprKind::Constant(number) = expression.kind {
            Ok(number)
        } else {
            self.calculate(expression)
        }
    }

    /// Picks the small function that does the work. Inlining gives each operand a jump of its own,
    /// which the processor predicts better than one that all of them share.
    #[inline(always)]
    fn calculate(&self, expression: &Expr) -> RunResult<Number> {
        let span = &expression.span;
        match &expression.kind {
            ExprKind::Binary(operator, operands) => match operator {
                Operator::Add => self.binary(operands, span, Number::plus),
                Operator::Subtract => self.binary(operands, span, Number::minus),
                Operator::Multiply => self.binary(operands, span, Number::times),
                Operator::Divide => self.binary(operands, span, Number::divided_by),
                Operator::Power => self.binary(operands, span, Number::raised_to),
                Operator::Equal => self.binary(operands, span, |left, right| truth(left == right)),
                Operator::Unequal => {
                    self.binary(operands, span, |left, right| truth(left != right))
                }
                Operator::Less => self.binary(operands, span, |left, right| truth(left < right)),
                Operator::Greater => self.binary(operands, span, |left, right| truth(left > right)),
                Operator::AtMost => self.binary(operands, span, |left, right| truth(left <= right)),
                Operator::AtLeast => {
                    self.binary(operands, span, |left, right| truth(left >= right))
                }
            },
            ExprKind::Call(function, argument) => match (function, &argument.kind) {
                (Function::Int, ExprKind::Binary(Operator::Divide, operands)) => {
                    self.binary(operands, &argument.span, Number::floor_of_quotient)
                }
                _ => self.call(*function, argument, span),
            },
            ExprKind::Element(subscript) => self.number_in_element(subscript, span),
            ExprKind::Constant(_)
            | ExprKind::Letter(_)
            | ExprKind::Negate(_)
            | ExprKind::TextEqual(_)
            | ExprKind::TextNotEmpty(_) => self.calculate_other(expression),
        }
    }

    #[inline(never)]
    fn binary(
        &self,
        [left, right]: &[Expr; 2],
        span: &Span,
        operation: impl Fn(Number, Number) -> Calculated,
    ) -> RunResult<Number> {
        operation(self.number(left)?, self.number(right)?).map_err(|error| math_error(error, span))
    }

    #[inline(never)]
    fn call(&self, function: Function, argument: &Expr, span: &Span) -> RunResult<Number> {
        function.apply(self.number(argument)?, self.angle).map_err(|error| math_error(error, span))
    }

    #[inline(never)]
    fn number_in_element(&self, subscript: &Expr, name: &Span) -> RunResult<Number> {
        self.number_in(self.element(subscript, name)?, name)
    }

    #[inline(never)]
    fn calculate_other(&self, expression: &Expr) -> RunResult<Number> {
        let holds = match &expression.kind {
            ExprKind::Negate(operand) => return Ok(self.number(operand)?.negated()),
            ExprKind::TextEqual(operands) => self.text(&operands[0])? == self.text(&operands[1])?,
            ExprKind::TextNotEmpty(operand) => !self.text(operand)?.is_empty(),
            ExprKind::Constant(_)
            | ExprKind::Letter(_)
            | ExprKind::Element(_)
            | ExprKind::Call(..)
            | ExprKind::Binary(..) => {
                return self.number(expression);
            }
        };
        Ok(i32::from(holds).into())
    }

    #[inline(always)]
    pub(super) fn number_in(&self, cell: Cell, name: &Span) -> RunResult<Number> {
        match self.memory.get(cell) {
            Value::Number(number) => Ok(number),
            Value::Text(_) => self.number_in_text(cell, name),
        }
    }

    #[cold]
    #[inline(never)]
    fn number_in_text(&self, cell: Cell, name: &Span) -> RunResult<Number> {
        let value = self.memory.get(cell);
        value.as_number().ok_or_else(|| ErrorKind::WrongType(cell, value).at(*name))
    }

    /// The first 7 characters, which are all that a cell, comparison or label sees.
    #[inline(never)]
    pub fn text(&self, text: &TextExpr) -> RunResult<Text> {
        match text {
            TextExpr::Quoted(codes, _) => Ok(Text::new(codes)),
            TextExpr::Variable(place) => self.text_in(place),
        }
    }

    #[inline(always)]
    pub(super) fn text_in(&self, place: &Place) -> RunResult<Text> {
        let cell = self.locate(place)?;
        let value = self.memory.get(cell);
        value.as_text().ok_or_else(|| ErrorKind::WrongType(cell, value).at(place.span))
    }

    /// An omitted name is empty.
    pub fn file_name(&self, name: Option<&TextExpr>) -> RunResult<Text> {
        name.map_or(Ok(Text::EMPTY), |name| self.text(name))
    }

    /// The value rounded to 10 digits, as a cell or the display takes it.
    #[inline(always)]
    pub(super) fn rounded(&self, expression: &Expr) -> RunResult<Number> {
        self.number(expression)?.rounded().map_err(|error| math_error(error, &expression.span))
    }

    #[inline(always)]
    pub fn value(&self, item: &Item) -> RunResult<Value> {
        match item {
            Item::Number(expression) => self.rounded(expression).map(Value::Number),
            Item::Text(text) => self.text(text).map(Value::Text),
        }
    }

    /// Assumed: a line number is rounded to 10 digits, like a subscript.
    pub fn target(&self, item: &Item) -> RunResult<Target> {
        match item {
            Item::Number(expression) => self.rounded(expression).map(Target::Line),
            Item::Text(text) => self.text(text).map(Target::Label),
        }
    }

    /// The cell that a variable names right now.
    #[inline(always)]
    pub fn locate(&self, place: &Place) -> RunResult<Cell> {
        match &place.address {
            Address::Letter(cell) => Ok(*cell),
            Address::Subscript(subscript) => self.element(subscript, &place.span),
        }
    }

    #[inline(always)]
    fn element(&self, subscript: &Expr, name: &Span) -> RunResult<Cell> {
        let subscript = self.number(subscript)?;
        self.memory.cell(subscript.to_index()).ok_or_else(|| {
            ErrorKind::NoSuchCell { subscript, highest: self.memory.highest_subscript() }.at(*name)
        })
    }

    /// The number that an answer to INPUT or AREAD stands for; it may be an expression.
    pub fn typed_number(&self, steps: &[Code]) -> RunResult<Value> {
        match syntax::parse_item(steps)? {
            item @ Item::Number(_) => self.value(&item),
            Item::Text(text) => Err(ErrorKind::TextForNumber.at(text.span())),
        }
    }
}

#[inline(always)]
fn truth(holds: bool) -> Calculated {
    Ok(i32::from(holds).into())
}

#[cold]
#[inline(never)]
pub(super) fn math_error(error: MathError, span: &Span) -> Box<RunError> {
    ErrorKind::Math(error).at(*span)
}
