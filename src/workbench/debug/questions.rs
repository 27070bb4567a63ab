//! The debugger's answers to questions. Nothing here changes the machine.

use super::Debugger;
use super::command::CommandError;
use super::reply::{ListedLine, Location, MemoryUse, PastWrite, Reply};
use super::spelled::Spelled;
use crate::computer::memory::{Cell, Line, Program};
use crate::computer::syntax::Item;

const WRITES_RECALLED: usize = 5;
const LINES_AROUND: usize = 5;

impl Debugger {
    pub(crate) fn comments_above(&self, index: usize) -> Vec<&str> {
        self.comments_in(self.machine().view().program(), index)
    }

    /// The comments above line `index` of `program`, which is the machine's or an edit of it.
    pub(crate) fn comments_in(&self, program: &Program, index: usize) -> Vec<&str> {
        let annotated = self.listing().annotation_for(program, index);
        annotated.map(|annotated| annotated.comments().collect()).unwrap_or_default()
    }

    /// The index of the line in hand or, once the program has ended, of the last that ran.
    pub(crate) fn line_in_focus(&self) -> usize {
        let machine = self.machine().view();
        machine.current().or_else(|| machine.latest()).map_or(0, |site| site.line_index())
    }

    pub(super) fn value_of(&self, expression: Spelled<Item>) -> Result<Reply, CommandError> {
        match self.machine().view().value(&expression.tree) {
            Ok(value) => Ok(Reply::Value { expression: expression.text, value }),
            Err(error) => {
                Err(CommandError::CannotEvaluate { text: expression.text, cause: error.kind })
            }
        }
    }

    pub(super) fn cells_in_use(&self) -> Reply {
        let memory = self.machine().view().memory();
        let is_named = |cell| self.listing().notes.name_of(cell).is_some();
        let listed = memory.cells().filter(|&(cell, value)| !value.is_blank() || is_named(cell));
        Reply::Cells { listed: listed.collect(), highest: memory.highest_subscript() }
    }

    pub(super) fn stacks(&self) -> Reply {
        let machine = self.machine();
        let location = Location::of(self);
        Reply::Stacks { location, calls: machine.view().calls(), loops: machine.view().loops() }
    }

    pub(super) fn source_around(&self, centre: Option<usize>) -> Reply {
        let centre = centre.unwrap_or_else(|| self.line_in_focus());
        self.source(|index, _| index.abs_diff(centre) <= LINES_AROUND)
    }

    pub(super) fn source(&self, is_wanted: impl Fn(usize, &Line) -> bool) -> Reply {
        let machine = self.machine().view();
        let current = machine.current().map(|site| site.line_index());
        let lines = machine.program().lines.iter().enumerate();
        let near = lines.filter(|&(index, line)| is_wanted(index, line));
        let listed = near.map(|(index, line)| ListedLine {
            line: line.clone(),
            comments: self.comments_above(index).into_iter().map(Into::into).collect(),
            has_breakpoint: self.traps.breaks_at(machine, index),
            is_current: current == Some(index),
        });
        Reply::Source(listed.collect())
    }

    pub(super) fn memory_use(&self) -> Reply {
        let memory = self.machine().view().memory();
        let flexible = memory.cells().skip(Cell::LETTERS);
        Reply::MemoryUse(MemoryUse {
            total_steps: memory.model().steps(),
            program_steps: memory.program().steps(),
            lines: memory.program().lines.len(),
            flexible_cells: memory.flexible_cells(),
            flexible_in_use: flexible.filter(|(_, value)| !value.is_blank()).count(),
            highest_subscript: memory.highest_subscript(),
        })
    }

    pub(super) fn history_of(&self, cell: Cell) -> Reply {
        let writes = self.timeline.search_back(0, WRITES_RECALLED, true, |machine, found| {
            for record in machine.take_records() {
                let writes = record.writes.iter().filter(|write| write.cell == cell);
                found.extend(writes.map(|&write| PastWrite { site: record.site.clone(), write }));
            }
        });
        Reply::History { cell, value: self.machine().view().memory().get(cell), writes }
    }
}
