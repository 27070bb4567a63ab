//! The variables of one statement, and the statements that take many cells at once.

use super::LineId;
use crate::computer::basic::Script;
use crate::computer::charset::Code;
use crate::computer::memory::{Cell, Line};
use crate::computer::syntax::{Node, Operation, Span, Statement};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Read,
    Write,
}

/// One mention of a variable.
#[derive(Clone, Copy)]
pub(super) struct Variable {
    pub span: Span,
    pub access: Access,
    pub is_text: bool,
    /// `None` if the variable's subscript is computed.
    pub cell: Option<Cell>,
}

/// A constant subscript that names no cell, such as `A(0)`, is left to `check`.
pub(super) fn of(statement: &Statement) -> Vec<Variable> {
    let mut variables = Vec::new();
    for Statement { action, .. } in statement.chain() {
        for node in action.nodes().into_iter().chain(data_file_subscript(action)) {
            let Some(place) = node.place() else { continue };
            let cell = place.fixed_cell();
            if cell.is_none() && !place.is_computed() {
                continue;
            }
            let accesses: &[Access] = match node {
                Node::Target(_) if matches!(action, Operation::Next(_)) => {
                    &[Access::Read, Access::Write]
                }
                Node::Target(_) => &[Access::Write],
                Node::Expr(_) | Node::Text(_) => &[Access::Read],
            };
            for &access in accesses {
                variables.push(Variable { span: place.span, access, is_text: place.is_text, cell });
            }
        }
    }
    variables
}

/// The nodes inside the `A(I)` of `PRINT#"F";A(I)`.
fn data_file_subscript(action: &Operation) -> impl Iterator<Item = Node<'_>> {
    let first = if let Operation::SaveData(file) | Operation::LoadData(file) = action {
        file.first.as_ref()
    } else {
        None
    };
    first.into_iter().flat_map(|first| Node::Target(first).with_descendants()).skip(1)
}

/// The span of the variable alone, without any brackets that its node's span takes in.
pub fn name_in(line: &Line, span: Span) -> Span {
    let codes = &line.codes[..span.range().end];
    let start = span.range().find(|&step| codes[step].is_letter()).unwrap_or(codes.len());
    let mut depth = 0;
    for (step, &code) in codes.iter().enumerate().skip(start) {
        match code {
            Code::OPEN => depth += 1,
            Code::CLOSE if depth == 0 => return Span::new(start, step),
            Code::CLOSE => depth -= 1,
            _ => {}
        }
    }
    Span::new(start, codes.len())
}

/// A CLEAR, `PRINT#` or `INPUT#`, which takes every cell from one upwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    pub line: LineId,
    pub keyword: &'static str,
    pub access: Access,
    /// The first cell; `None` if its subscript is computed.
    pub first: Option<Cell>,
}

pub(super) fn sweeps(script: &Script) -> Vec<Sweep> {
    let sweep = |position| {
        let action = script.final_action(position);
        let (keyword, access, first) = if let Operation::SaveData(file) = action {
            ("PRINT#", Access::Read, file.first.as_ref())
        } else if let Operation::LoadData(file) = action {
            ("INPUT#", Access::Write, file.first.as_ref())
        } else if *action == Operation::Clear {
            ("CLEAR", Access::Write, None)
        } else {
            return None;
        };
        let first = first.map_or(Some(Cell::FIRST), |place| place.fixed_cell());
        Some(Sweep { line: LineId::holding(script, position), keyword, access, first })
    };
    script.positions().filter_map(sweep).collect()
}
