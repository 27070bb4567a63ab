//! `uses`: one cell's or one line's part of the cross-reference, for the program as it is now.

use super::Debugger;
use super::reply::{CellUses, LineUses, Reply};
use crate::computer::memory::Cell;
use crate::tools::flow::reference::{CrossReference, Sightings, Subscript};

impl Debugger {
    fn cross_reference(&self) -> CrossReference {
        CrossReference::new(self.machine().view().program(), &Sightings::default())
    }

    pub(super) fn uses_of_cell(&self, cell: Cell) -> Reply {
        let reference = self.cross_reference();
        let lines_where = |holds: fn(&&Subscript) -> bool| {
            reference.subscripts.iter().filter(holds).map(|subscript| subscript.line).collect()
        };
        Reply::UsesOfCell(Box::new(CellUses {
            cell,
            facts: reference.cell(cell),
            maybe_read_in: lines_where(|subscript| subscript.read.is_some()),
            maybe_written_in: lines_where(|subscript| subscript.written.is_some()),
        }))
    }

    pub(super) fn uses_of_line(&self, index: usize) -> Reply {
        let mut reference = self.cross_reference();
        let facts = reference.lines.swap_remove(index);
        let id = facts.id;
        reference.subscripts.retain(|subscript| subscript.line == id);
        reference.computed_jumps.retain(|jump| jump.line == id);
        reference.absent_targets.retain(|absent| absent.from.contains(&id));
        Reply::UsesOfLine(Box::new(LineUses {
            line: self.machine().view().program().lines[index].clone(),
            facts,
            subscripts: reference.subscripts,
            computed_jumps: reference.computed_jumps,
            absent_targets: reference.absent_targets.iter().map(|absent| absent.target).collect(),
            routine: reference.routines.into_iter().find(|routine| routine.start == id),
        }))
    }
}
