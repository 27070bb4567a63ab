//! Loops, whether made of FOR and NEXT or of a jump back.

use std::collections::{BTreeMap, BTreeSet};

use super::{LineId, Survey, spell};
use crate::computer::basic::Position;
use crate::computer::syntax::{Operation, Place};
use crate::tools::flow::Calls;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loop {
    pub start: LineId,
    pub kind: LoopKind,
    /// The lines whose NEXT or jump goes round again.
    pub repeated_from: BTreeSet<LineId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LoopKind {
    /// A FOR loop, with the text of its FOR statement.
    For(String),
    Jump,
}

impl Survey<'_> {
    pub(super) fn loops(&self) -> Vec<Loop> {
        let counted = self.flow.script.positions().filter_map(|position| self.for_loop(position));
        let mut loops: Vec<Loop> = self.jump_loops().chain(counted).collect();
        loops.sort_by_key(|one| one.start);
        loops
    }

    /// A loop's NEXTs are the NEXTs that its body can reach before another FOR takes the variable
    /// over.
    fn for_loop(&self, position: Position) -> Option<Loop> {
        let script = &self.flow.script;
        let statement = script.statement(position).chain().last()?;
        let Operation::For { variable, .. } = &statement.action else { return None };
        let is_same = |other: &Place| other.fixed_cell() == variable.fixed_cell();
        let repeats =
            |at| matches!(script.final_action(at), Operation::Next(next) if is_same(next));
        let is_last = |at| {
            // An IF may let the run pass by.
            matches!(&script.statement(at).action,
                Operation::Next(other) | Operation::For { variable: other, .. } if is_same(other))
        };
        let body = self.flow.walk_until(vec![position.following()], Calls::Enter, is_last);
        let nexts = body.into_iter().filter(|&at| repeats(at));
        Some(Loop {
            start: self.line_of(position),
            kind: LoopKind::For(spell(script.line(position), statement.span)),
            repeated_from: nexts.map(|at| self.line_of(at)).collect(),
        })
    }

    /// A jump back makes a loop only if a path leads from its target to the jump again.
    fn jump_loops(&self) -> impl Iterator<Item = Loop> {
        let mut jumps_back: BTreeMap<LineId, Vec<Position>> = BTreeMap::new();
        for (jump, to) in &self.arrivals {
            if !jump.is_call && *to <= self.line_of(jump.position) {
                jumps_back.entry(*to).or_default().push(jump.position);
            }
        }
        jumps_back.into_iter().filter_map(|(start, jumps)| {
            let first = self.flow.script.line_start(start.index);
            let body = self.flow.walk(vec![first], Calls::StepOver);
            let closing = jumps.into_iter().filter(|jump| body.binary_search(jump).is_ok());
            let repeated_from: BTreeSet<LineId> = closing.map(|at| self.line_of(at)).collect();
            (!repeated_from.is_empty()).then_some(Loop {
                start,
                kind: LoopKind::Jump,
                repeated_from,
            })
        })
    }
}
