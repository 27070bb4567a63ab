//! Entry points and subroutines.

use std::collections::{BTreeMap, BTreeSet};

use super::{Access, LineId, Survey, Touched};
use crate::computer::memory::Text;
use crate::tools::flow::Calls;

/// All that can run from an entry point or a called line, but for the subroutines that it calls.
/// Routines may share lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Routine {
    pub start: LineId,
    pub label: Option<Text>,
    /// The calling lines. Empty unless the routine is a subroutine.
    pub called_from: BTreeSet<LineId>,
    pub lines: BTreeSet<LineId>,
    /// The starts of the subroutines that this routine calls.
    pub calls: BTreeSet<LineId>,
    pub read: Touched,
    pub written: Touched,
}

impl Routine {
    pub fn is_entry_point(&self) -> bool {
        self.start.index == 0 || self.label.is_some()
    }

    pub fn is_subroutine(&self) -> bool {
        !self.called_from.is_empty()
    }
}

impl Survey<'_> {
    pub(super) fn routines(&self) -> Vec<Routine> {
        let script = &self.flow.script;
        let calls: Vec<_> = self.arrivals.iter().filter(|(jump, _)| jump.is_call).collect();
        let mut callers: BTreeMap<LineId, BTreeSet<LineId>> = BTreeMap::new();
        for entry in self.flow.entry_points() {
            callers.insert(LineId::of(script.program(), entry), BTreeSet::new());
        }
        for (jump, to) in &calls {
            callers.entry(*to).or_default().insert(self.line_of(jump.position));
        }
        let routine = |(start, called_from): (LineId, BTreeSet<LineId>)| {
            let body = self.flow.walk(vec![script.line_start(start.index)], Calls::StepOver);
            let own = calls.iter().filter(|(jump, _)| body.binary_search(&jump.position).is_ok());
            Routine {
                start,
                label: script.label(start.index),
                called_from,
                lines: body.iter().map(|&position| self.line_of(position)).collect(),
                calls: own.map(|&&(_, to)| to).collect(),
                read: self.touched(&body, Access::Read),
                written: self.touched(&body, Access::Write),
            }
        };
        callers.into_iter().map(routine).collect()
    }
}
