//! What a statement did, with its subscripts resolved. Spans point into the statement's line.

use crate::computer::basic::{Record, Screen, Site, Write};
use crate::computer::charset::Code;
use crate::computer::machine::{Machine, MachineView};
use crate::computer::memory::{Cell, LineNumber, Text, Value};
use crate::computer::number::Number;
use crate::computer::syntax::{Expr, ExprKind, Item, Node, Operation, Span};

/// What the latest move did.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MoveFacts {
    /// Whether earlier statements of the move are left out.
    pub is_cut: bool,
    pub statements: Vec<StatementFacts>,
    /// Whether the move covers several steps, or a whole subroutine.
    pub is_long: bool,
    /// After a run to the end of a subroutine, each cell whose value has changed.
    pub subroutine_changes: Option<Vec<Write>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StatementFacts {
    pub site: Site,
    /// The statement's IFs, as far as they were tried.
    pub tests: Vec<Test>,
    /// What the statement did; `None` unless all its IFs held.
    pub deed: Option<Deed>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    pub condition: Span,
    /// `None` if evaluating the condition was an error.
    pub verdict: Option<Verdict>,
    pub reads: Vec<Read>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub holds: bool,
    pub evidence: Compared,
}

/// The two sides of a comparison. Numbers have all 12 digits, since a comparison sees them all.
#[derive(Clone, Debug, PartialEq)]
pub enum Compared {
    Numbers { left: Number, relation: Code, right: Number },
    Texts { left: Text, right: Text },
    Value(Number),
}

/// What a statement did once its IFs held.
#[derive(Clone, Debug, PartialEq)]
pub struct Deed {
    pub span: Span,
    pub outcome: Consequence,
    pub writes: Vec<Write>,
    pub reads: Vec<Read>,
}

/// A line of `None` is the end of the program.
#[derive(Clone, Debug, PartialEq)]
pub enum Consequence {
    /// The statement did just what it says.
    AsWritten,
    /// The statement's writes tell all that it did.
    Assigned,
    Empty,
    Failed,
    /// The statement jumped to a computed target or a label.
    Jumped(Option<LineNumber>),
    Called(Option<LineNumber>),
    Returned(Option<LineNumber>),
    LoopRepeats,
    LoopEnds,
    Showed(Screen),
    WaitsForInput,
    /// ENTER alone skipped the rest of the line.
    InputSkipped,
    /// A break, an edit or a jump has broken off the INPUT.
    InputBrokenOff,
}

/// A variable that went into a subscript, a calculation or a test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Read {
    pub name: Span,
    pub cell: Cell,
    pub value: Value,
}

impl MoveFacts {
    pub fn writes(&self) -> impl Iterator<Item = &Write> {
        self.statements.iter().flat_map(|statement| &statement.deed).flat_map(|deed| &deed.writes)
    }
}

impl StatementFacts {
    /// The facts of the one statement that leads from `before` to `after`, which holds its record.
    pub(super) fn between(before: &Machine, after: &mut Machine) -> Option<Self> {
        let before = before.view();
        let site = before.next()?;
        let record = after.take_records().into_iter().find(|record| record.site.is_some());
        let mut tests = Vec::new();
        let mut deed = None;
        for link in site.statement().chain() {
            let action = &link.action;
            if let Operation::If { condition, .. } = action {
                let verdict = verdict(before, condition);
                let holds = verdict.as_ref().is_some_and(|verdict| verdict.holds);
                tests.push(Test {
                    condition: condition.span,
                    verdict,
                    reads: reads(before, action),
                });
                if !holds {
                    break;
                }
            } else {
                // A later assignment of the same statement would not see the values from before it.
                let is_sequence = matches!(action, Operation::Assign(several) if several.len() > 1);
                deed = Some(Deed {
                    span: link.span,
                    outcome: outcome(action, link.span, record.as_ref(), after),
                    writes: record.iter().flat_map(|record| record.writes.clone()).collect(),
                    reads: if is_sequence { Vec::new() } else { reads(before, action) },
                });
            }
        }
        Some(Self { site, tests, deed })
    }
}

fn verdict(before: MachineView<'_>, condition: &Expr) -> Option<Verdict> {
    let value = before.number(condition).ok()?;
    let evidence = sides(before, condition).unwrap_or(Compared::Value(value));
    Some(Verdict { holds: value.is_positive(), evidence })
}

/// The two sides of a comparison.
fn sides(before: MachineView<'_>, condition: &Expr) -> Option<Compared> {
    match &condition.kind {
        ExprKind::Binary(operator, operands) => Some(Compared::Numbers {
            left: before.number(&operands[0]).ok()?,
            relation: operator.relation()?,
            right: before.number(&operands[1]).ok()?,
        }),
        ExprKind::TextEqual(operands) => Some(Compared::Texts {
            left: before.text(&operands[0]).ok()?,
            right: before.text(&operands[1]).ok()?,
        }),
        _ => None,
    }
}

/// `record` is `None` while the statement has not ended.
fn outcome(
    action: &Operation,
    span: Span,
    record: Option<&Record>,
    after: &Machine,
) -> Consequence {
    let writes = record.map_or(0, |record| record.writes.len());
    let screen = record.and_then(|record| record.screen.clone());
    let destination = after.view().next().map(|next| next.line().number);
    let is_plain =
        |target: &Item| matches!(target, Item::Number(line) if line.as_constant().is_some());
    match action {
        _ if after.error().is_some() => Consequence::Failed,
        Operation::Nothing if span.range().is_empty() => Consequence::Empty,
        Operation::Goto(target) if !is_plain(target) => Consequence::Jumped(destination),
        Operation::Gosub(target) if !is_plain(target) => Consequence::Called(destination),
        Operation::Return => Consequence::Returned(destination),
        Operation::Next(_) if writes == 0 => Consequence::LoopEnds,
        Operation::Next(_) => Consequence::LoopRepeats,
        Operation::Print(_) | Operation::Pause(_) => {
            screen.map_or(Consequence::AsWritten, Consequence::Showed)
        }
        Operation::Input(_) if record.is_none() => Consequence::WaitsForInput,
        Operation::Input(_) if record.is_some_and(|record| record.is_skipped) => {
            Consequence::InputSkipped
        }
        Operation::Input(questions) if writes < questions.len() => Consequence::InputBrokenOff,
        Operation::Assign(_) => Consequence::Assigned,
        _ => Consequence::AsWritten,
    }
}

fn reads(before: MachineView<'_>, action: &Operation) -> Vec<Read> {
    let nodes = action.nodes().into_iter().filter(|node| !matches!(node, Node::Target(_)));
    let reads = nodes.filter_map(Node::place).filter_map(|place| {
        let cell = before.locate(&place).ok()?;
        Some(Read { name: place.span, cell, value: before.memory().get(cell) })
    });
    reads.collect()
}
