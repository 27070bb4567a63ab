//! Finds out, for the journal, where a statement's computed subscripts and jumps lead.
//!
//! Evaluation changes nothing, so it cannot keep notes, and is the faster for it. But between two
//! writes the cells stand still: whatever a statement is about to look up can be looked up for it
//! when it begins, and again after each of its writes.

use super::{Interpreter, Record, Target};
use crate::computer::syntax::{Expr, Item, Node, Operation, Place, Statement};

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Lookup {
    /// The condition of an IF. The lookups after it are made only if the condition holds.
    Guard(Expr),
    Cell(Place),
    Line(Item),
}

/// The lookups of `statement`, grouped by how many writes the statement has made before them.
pub(super) fn by_stage(statement: &Statement) -> Vec<Vec<Lookup>> {
    let mut stages = Vec::new();
    let mut stage = Vec::new();
    for Statement { action, .. } in statement.chain() {
        for (index, node) in action.nodes().into_iter().enumerate() {
            if index > 0 && follows_write(node, action) {
                stages.push(std::mem::take(&mut stage));
            }
            let is_read = !matches!(node, Node::Target(_)) || matches!(action, Operation::Next(_));
            let computed = node.place().filter(|place| is_read && place.is_computed());
            stage.extend(computed.map(Lookup::Cell));
        }
        stage.extend(lookup_that_steers(action));
    }
    stages.push(stage);
    // A condition need not be evaluated a second time unless a lookup depends on it.
    while stages[0].pop_if(|last| matches!(last, Lookup::Guard(_))).is_some() {}
    while stages.pop_if(|last| last.is_empty()).is_some() {}
    stages
}

/// Every statement that decides where the run goes on must be named here, or its record will lack
/// the destination.
fn lookup_that_steers(action: &Operation) -> Option<Lookup> {
    match action {
        Operation::If { condition, .. } => Some(Lookup::Guard(condition.clone())),
        Operation::Goto(target) | Operation::Gosub(target) => {
            Target::fixed(target).is_none().then(|| Lookup::Line(target.clone()))
        }
        Operation::Nothing
        | Operation::Assign(_)
        | Operation::Return
        | Operation::For { .. }
        | Operation::Next(_)
        | Operation::Print(_)
        | Operation::Pause(_)
        | Operation::Using(_)
        | Operation::Input(_)
        | Operation::Aread(_)
        | Operation::Beep(_)
        | Operation::Stop
        | Operation::End
        | Operation::Clear
        | Operation::SetAngle(_)
        | Operation::Chain { .. }
        | Operation::SaveData(_)
        | Operation::LoadData(_)
        | Operation::Invalid(_) => None,
    }
}

/// Each variable is written before the next is located, and FOR sets its own before the limit.
fn follows_write(node: Node<'_>, action: &Operation) -> bool {
    match node {
        Node::Target(_) => true,
        Node::Expr(expression) => {
            matches!(action, Operation::For { limit, .. } if std::ptr::eq(limit, expression))
        }
        Node::Text(_) => false,
    }
}

impl Interpreter {
    /// Adds to `record` what its statement looks up before its next write. A lookup that fails
    /// will stop the statement too.
    pub(super) fn look_ahead(&self, record: &mut Record) -> Option<()> {
        let site = record.site.as_ref()?;
        for lookup in site.lookups(record.writes.len()) {
            match lookup {
                Lookup::Guard(condition) => {
                    self.number(condition).ok().filter(|value| value.is_positive())?;
                }
                Lookup::Cell(place) => {
                    record.computed_reads.push((place.span, self.locate(place).ok()?));
                }
                Lookup::Line(target) => {
                    let found = self.script.find(self.target(target).ok()?, Some(site.position()));
                    record.computed_jump = Some(self.script.line_index(found.ok()?));
                }
            }
        }
        Some(())
    }
}
