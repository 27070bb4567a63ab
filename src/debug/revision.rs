//! Takes in a whole edited listing under a run, as the edits of single lines that make it.

use super::command::CommandError;
use super::reply::{HaltReason, Reply};
use super::{Debugger, Event};
use crate::listing::Listing;
use crate::memory::{Line, Program};

impl Debugger {
    /// Stores all of it or nothing. As on the machine, a line that does not parse is stored too.
    pub(super) fn revise(&mut self, listing: Listing) -> Result<(), CommandError> {
        let changes = changes(self.machine().view().program(), &listing.program);
        let mut trial = self.machine().clone();
        let mut edits = Vec::new();
        for line in &changes {
            let number = line.number;
            let edit = trial.edit_line(line.clone());
            edits.push(edit.map_err(|reason| CommandError::NotStored { number, reason })?);
            if let Some(cell) = self.cell_lost_in(&trial) {
                return Err(CommandError::CellInTheWay { number, cell });
            }
        }
        if *trial.view().program() != listing.program {
            return Err(CommandError::NeedsRestart);
        }
        for line in changes {
            self.apply(Event::Edit(Box::new(line)));
        }
        *self.listing_to_annotate() = listing;
        self.replies.extend(edits.into_iter().map(Reply::Edited));
        if self.is_holding() {
            self.halt(HaltReason::Arrived);
        }
        Ok(())
    }
}

/// A line without codes is a deletion. What frees steps comes first, so that all that fits in the
/// end fits on the way.
fn changes(old: &Program, new: &Program) -> Vec<Line> {
    let steps_in = |program: &Program, line: &Line| {
        let same = program.lines.iter().find(|other| other.number == line.number);
        same.map_or(0, Line::steps)
    };
    let deleted = old.lines.iter().filter(|line| steps_in(new, line) == 0);
    let deleted = deleted.map(|line| Line { number: line.number, codes: Vec::new() });
    let mut stored: Vec<Line> =
        new.lines.iter().filter(|line| !old.lines.contains(line)).cloned().collect();
    stored.sort_by_key(|line| line.steps() > steps_in(old, line));
    deleted.chain(stored).collect()
}
