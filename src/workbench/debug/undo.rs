//! `undo`: takes back the latest edit, NEW, CLOAD or restart, and moves the run no more than it must.

use super::Debugger;
use super::command::CommandError;
use super::documents::Change;
use super::reply::{HaltReason, Reply, Undone};

impl Debugger {
    pub(super) fn undo(&mut self) -> Result<(), CommandError> {
        let before = self.machine().view().program().clone();
        let undone = match self.documents.take_change().ok_or(CommandError::NothingToUndo)? {
            Change::Edit(text) => {
                self.document_mut().set_text(&text);
                // An editor's text may have been no program yet, which the next move will say.
                Undone::Edit(self.impose_text().unwrap_or_default())
            }
            Change::Replacement(document) => {
                // A text that the machine cannot hold must come back all the same.
                let _ = self.load_program_of(&document);
                self.documents.replace(document);
                Undone::Replacement
            }
            Change::Restart(document, timeline) => {
                self.timeline = *timeline;
                self.documents.forget_up_to(usize::MAX);
                self.documents.replace(document);
                self.explain_last_line();
                Undone::Restart
            }
        };
        self.replies.push(Reply::Undone(undone));
        self.move_breakpoints_from(&before);
        self.halt(HaltReason::Arrived);
        Ok(())
    }
}
