//! What a line means, whatever its spelling.
//!
//! The interpreter sees only a line's trees. Two lines with the same trees therefore give the same
//! results, to the last digit.

use std::mem::{Discriminant, discriminant};

use crate::computer::charset::Code;
use crate::computer::memory::{Cell, Text};
use crate::computer::number::{Function, Number};
use crate::computer::syntax::{
    self, Address, ExprKind, Node, Operation, Operator, Place, Statement, TextExpr,
};

/// The trees, each node before its operands. It leaves out what no trim touches: prompts, and the
/// separators of PRINT and INPUT.
#[derive(PartialEq)]
pub(super) struct Meaning {
    label: Option<Text>,
    nodes: Vec<Part>,
}

#[derive(PartialEq)]
enum Part {
    Statement(Discriminant<Operation>),
    Constant(Number),
    Quoted(Vec<Code>),
    /// `letter` is `None` if a subscript follows.
    Variable {
        letter: Option<Cell>,
        is_text: bool,
    },
    Call(Function),
    Binary(Operator),
    Negate,
    TextEqual,
    TextNotEmpty,
}

impl Meaning {
    /// `None` if some statement does not parse.
    pub fn of(codes: &[Code]) -> Option<Self> {
        let line = syntax::parse_line(codes);
        let mut nodes = Vec::new();
        for Statement { action, .. } in line.statements.iter().flat_map(Statement::chain) {
            nodes.push(Part::Statement(discriminant(action)));
            nodes.extend(action.nodes().into_iter().map(part));
            // The first cell of a data file is not among its statement's nodes.
            if let Operation::SaveData(file) | Operation::LoadData(file) = action {
                let first = file.first.iter().map(Node::Target);
                nodes.extend(first.flat_map(Node::with_descendants).map(part));
            }
        }
        line.is_valid().then_some(Self { label: line.label, nodes })
    }
}

fn part(node: Node<'_>) -> Part {
    match node {
        Node::Text(TextExpr::Quoted(codes, _)) => Part::Quoted(codes.clone()),
        Node::Text(TextExpr::Variable(place)) | Node::Target(place) => variable(place),
        Node::Expr(expression) => match expression.kind {
            ExprKind::Constant(number) => Part::Constant(number),
            ExprKind::Letter(cell) => Part::Variable { letter: Some(cell), is_text: false },
            ExprKind::Element(_) => Part::Variable { letter: None, is_text: false },
            ExprKind::Call(function, _) => Part::Call(function),
            ExprKind::Binary(operator, _) => Part::Binary(operator),
            ExprKind::Negate(_) => Part::Negate,
            ExprKind::TextEqual(_) => Part::TextEqual,
            ExprKind::TextNotEmpty(_) => Part::TextNotEmpty,
        },
    }
}

fn variable(place: &Place) -> Part {
    let letter = match place.address {
        Address::Letter(cell) => Some(cell),
        Address::Subscript(_) => None,
    };
    Part::Variable { letter, is_text: place.is_text }
}
