//! A measure of work that is the same on every computer, so that a seed always gives one report.
//!
//! The unit is about one operand of an expression. Counting statements would not do, since a
//! power takes a hundred times as long as a sum.

use crate::computer::number::Function;
use crate::computer::syntax::{ExprKind, Node, Operator, Statement};

/// Giving a reply, or beginning a round.
pub(super) const FOR_A_HALT: u64 = 40;
/// Copying the machine.
pub(super) const FOR_A_COPY: u64 = 150;

pub(super) fn of_statement(statement: &Statement) -> u64 {
    2 + of_nodes(statement.chain().flat_map(|link| link.action.nodes()))
}

pub(super) fn of_nodes<'tree>(nodes: impl IntoIterator<Item = Node<'tree>>) -> u64 {
    let work = |node| match node {
        Node::Expr(expression) => match expression.kind {
            ExprKind::Binary(Operator::Power, _) => 200,
            ExprKind::Binary(Operator::Divide, _) => 4,
            ExprKind::Call(Function::Int | Function::Abs | Function::Sgn, _) => 2,
            ExprKind::Call(Function::Root | Function::Dms | Function::Deg, _) => 20,
            ExprKind::Call(..) => 100,
            _ => 1,
        },
        Node::Text(_) | Node::Target(_) => 1,
    };
    nodes.into_iter().map(work).sum()
}
