//! Takes in a text that is typed in an editor, and gives it to a run as edits of single lines.

use super::command::CommandError;
use super::reply::{HaltReason, Reply};
use super::traps::Trap;
use super::{Debugger, Event};
use crate::computer::basic::{LineEdit, Target};
use crate::computer::memory::{Line, LineNumber, Program};

impl Debugger {
    /// The machine gets the text's program only with [`Debugger::store_text`].
    pub(crate) fn take_from_editor(&mut self, text: &str) {
        if text != self.document().text_for_editor() {
            self.documents.keep_edits();
            let document = self.document_mut();
            document.take_from_editor(text);
            // Once a chained program is edited, it is the one that the person means to run.
            document.first = None;
        }
    }

    /// Whether the machine holds the program that the text reads as.
    pub(crate) fn is_text_stored(&self) -> bool {
        let listing = self.listing();
        listing.errors().next().is_none() && listing.program == *self.machine().view().program()
    }

    /// Stores all of it or nothing. As on the machine, a line that does not parse is stored too.
    pub(crate) fn store_text(&mut self) -> Result<(), CommandError> {
        if self.is_text_stored() {
            return Ok(());
        }
        let edits = self.store_text_quietly()?;
        self.replies.extend(edits.into_iter().map(Reply::Edited));
        if self.is_holding() {
            self.halt(HaltReason::Arrived);
        }
        Ok(())
    }

    pub(super) fn store_text_quietly(&mut self) -> Result<Vec<LineEdit>, CommandError> {
        let listing = self.listing().clone();
        if let Some(error) = listing.errors().next() {
            return Err(CommandError::UnreadableText(Box::new(error.clone())));
        }
        let mut changes = self.machine().view().program().changes_to(&listing.program);
        let mut trial = self.machine().clone();
        let mut edits = Vec::new();
        for line in &changes {
            let number = line.number;
            let edit = trial.edit_line(line.clone());
            edits.push(edit.map_err(|reason| CommandError::NotStored { number, reason })?);
            if let Some(cell) = self.cell_lost_in(&trial).filter(|_| trial.view().can_continue()) {
                return Err(CommandError::CellInTheWay { number, cell });
            }
        }
        if *trial.view().program() != listing.program {
            if self.machine().view().can_continue() {
                return Err(CommandError::NeedsRestart {
                    twice: listing.program.repeated_number(),
                });
            }
            trial.load(&listing).map_err(CommandError::TooLarge)?;
            self.timeline.apply(Event::Load(Box::new(listing)));
            changes.clear();
            edits.clear();
        }
        for line in changes {
            self.timeline.apply(Event::Edit(Box::new(line)));
        }
        self.observe(None);
        Ok(edits)
    }

    /// In an editor a breakpoint shows only beside its line, so it moves with that or goes.
    pub(crate) fn move_breakpoints_from(&mut self, before: &Program) {
        let now = self.machine().view().program().clone();
        let has =
            |program: &Program, number| program.lines.iter().any(|line| line.number == number);
        let gone: Vec<&Line> = before.lines.iter().filter(|line| !has(&now, line.number)).collect();
        for old in gone {
            let is_here = |trap: &Trap| matches!(trap, Trap::Breakpoint(it) if it.target == target(old.number));
            let removed = self.traps.remove(|entry| is_here(&entry.trap));
            let moved =
                now.lines.iter().find(|new| new.codes == old.codes && !has(before, new.number));
            for mut entry in removed {
                let reply = match (&mut entry.trap, moved) {
                    (Trap::Breakpoint(breakpoint), Some(new)) => {
                        breakpoint.target = target(new.number);
                        self.add_trap(entry.trap)
                    }
                    _ => Reply::TrapsRemoved(vec![entry]),
                };
                self.replies.push(reply);
            }
        }
    }
}

fn target(number: LineNumber) -> Target {
    Target::Line(i32::from(number.get()).into())
}
