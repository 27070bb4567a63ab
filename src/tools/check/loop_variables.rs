//! Finds a FOR that no NEXT can belong to, and the other way round.

use std::collections::BTreeSet;

use crate::computer::basic::Script;
use crate::computer::memory::Cell;
use crate::computer::syntax::{Operation, Place};

/// The variables that the program's FORs and NEXTs name; `None` is a computed subscript.
#[derive(Default)]
pub(super) struct LoopVariables {
    pub opened: BTreeSet<Option<Cell>>,
    pub repeated: BTreeSet<Option<Cell>>,
}

impl LoopVariables {
    pub fn of(script: &Script) -> Self {
        let mut variables = Self::default();
        for action in script.positions().map(|position| script.final_action(position)) {
            if let Operation::For { variable, .. } = action {
                variables.opened.insert(variable.fixed_cell());
            } else if let Operation::Next(variable) = action {
                variables.repeated.insert(variable.fixed_cell());
            } else if let Operation::Invalid(_) = action {
                // A statement that does not parse may be a mistyped FOR or NEXT, and one slip
                // should be reported once.
                variables.opened.insert(None);
                variables.repeated.insert(None);
            }
        }
        variables
    }
}

/// The cell of `variable`, if none of `partners` can be the same.
pub(super) fn unmatched(variable: &Place, partners: &BTreeSet<Option<Cell>>) -> Option<Cell> {
    let cell = variable.fixed_cell()?;
    (!partners.contains(&Some(cell)) && !partners.contains(&None)).then_some(cell)
}
