//! What only a debugger can do to a run: edit it, move it, and call a subroutine from it.

use super::{DisplayState, Machine};
use crate::computer::basic::{ErrorKind, LineEdit, Target};
use crate::computer::memory::{Line, Program, TooLarge};

impl Machine {
    /// Stores or deletes a line, keeping the run. A statement that has failed is then the next.
    pub(crate) fn edit_line(&mut self, line: Line) -> Result<LineEdit, ErrorKind> {
        let current = self.view().current().map(|site| site.line().number);
        if self.error().is_some() || current == Some(line.number) {
            self.take_back_statement();
        }
        let from = self.view().current_position().or(self.basic.latest());
        let edit = self.basic.edit_line(line, from, self.is_mid_statement())?;
        self.listed = None;
        if matches!(self.display.state, DisplayState::Line(_)) || !self.basic.can_continue() {
            self.go_to_prompt();
        }
        Ok(edit)
    }

    /// Gives lines other numbers, keeping the run. `homes` has each line's index in `program`.
    pub(crate) fn renumber(&mut self, program: Program, homes: &[usize]) -> Result<(), TooLarge> {
        if self.error().is_some() {
            self.take_back_statement();
        }
        self.basic.renumber(program, homes)?;
        self.listed = None;
        if matches!(self.display.state, DisplayState::Line(_)) {
            self.go_to_prompt();
        }
        Ok(())
    }

    /// Makes `target` the next statement.
    pub(crate) fn jump_to(&mut self, target: Target) -> Result<(), ErrorKind> {
        self.take_back_statement();
        self.basic.jump_to(target, self.view().current_position())?;
        self.go(false);
        Ok(())
    }

    /// Starts the subroutine at `target`. Its RETURN brings the run back to where it is now.
    pub(crate) fn call(&mut self, target: Target) -> Result<(), ErrorKind> {
        self.take_back_statement();
        self.basic.begin_call(target, self.view().current_position())?;
        self.go(false);
        Ok(())
    }

    /// Makes a statement that has failed, or that waits for an answer, the next statement again.
    fn take_back_statement(&mut self) {
        if self.has_failed_in_program() || self.is_mid_statement() {
            self.basic.repeat_latest();
            self.show(DisplayState::Blank);
            self.go(false);
            self.close_record();
        }
    }
}
