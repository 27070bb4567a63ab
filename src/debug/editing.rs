//! Changing the program and its comments while it is being debugged.

use super::command::{CommandError, Goal};
use super::reply::{HaltReason, Reply};
use super::{Debugger, Event};
use crate::basic::{ErrorKind, Target};
use crate::listing::Listing;
use crate::machine::Machine;
use crate::memory::{Cell, Line, Program};
use crate::syntax;

impl Debugger {
    /// The program as it is now, with its comments. They stay behind if another has replaced it.
    pub(crate) fn current_listing(&self) -> Listing {
        let program = self.machine().view().program();
        if self.is_listing_current() {
            self.listing.with_program(program)
        } else {
            Listing::from_program(program.clone(), "")
        }
    }

    pub(super) fn is_listing_current(&self) -> bool {
        self.machine().program_serial() == self.listing_serial
            || *self.machine().view().program() == self.listing.program
    }

    /// Whether the person has changed a line, a comment or a name since the program was loaded.
    pub(crate) fn is_edited(&self) -> bool {
        self.machine().is_edited() || (self.is_annotated && self.is_listing_current())
    }

    /// Brings the listing up to date with the program, so that comments can be added to it.
    pub(super) fn listing_to_annotate(&mut self) -> &mut Listing {
        self.listing = self.current_listing();
        self.listing_serial = self.machine().program_serial();
        self.is_annotated = true;
        &mut self.listing
    }

    pub(super) fn name_cell(&mut self, cell: Cell, name: String) -> Reply {
        self.listing_to_annotate().name_cell(cell, &name);
        Reply::Named { cell, name }
    }

    pub(super) fn add_note(&mut self, line: usize, text: &str) -> Reply {
        self.listing_to_annotate().add_comment(line, text);
        self.source(|index, _| index == line)
    }

    /// A line with no codes is deleted.
    pub(super) fn edit(&mut self, line: Line) -> Result<(), CommandError> {
        let statements = syntax::parse_line(&line.codes).statements;
        if let Some(error) = statements.iter().find_map(|statement| statement.syntax_error()) {
            return Err(CommandError::BadLine { line, error });
        }
        let refused = |reason| CommandError::NotStored { number: line.number, reason };
        let mut trial = self.machine().clone();
        let edit = trial.edit_line(line.clone()).map_err(refused)?;
        let old_steps = edit.old.as_ref().map_or(0, Line::steps);
        if line.steps() > Line::HARDWARE_STEPS.max(old_steps) {
            return Err(refused(ErrorKind::LineTooLong));
        }
        if edit.old.is_none() && edit.new.is_none() {
            let target = Target::Line(i32::from(line.number.get()).into());
            return Err(CommandError::NotFound(ErrorKind::NoSuchTarget(target)));
        }
        if let Some(cell) = self.cell_lost_in(&trial) {
            return Err(CommandError::CellInTheWay { number: line.number, cell });
        }
        self.apply(Event::Edit(Box::new(line)));
        self.replies.push(Reply::Edited(edit));
        self.halt(HaltReason::Arrived);
        Ok(())
    }

    /// A cell in use whose place the program of `edited` has taken.
    pub(super) fn cell_lost_in(&self, edited: &Machine) -> Option<Cell> {
        let mut in_use =
            self.machine().view().memory().cells().filter(|(_, value)| !value.is_blank());
        in_use.find(|&(cell, _)| edited.cell(cell).is_none()).map(|(cell, _)| cell)
    }

    pub(super) fn go_to(&mut self, target: Target) -> Result<(), CommandError> {
        self.machine().view().find_line(target).map_err(CommandError::NotFound)?;
        self.apply(Event::Goto(target));
        self.halt(HaltReason::Arrived);
        Ok(())
    }

    pub(super) fn call(&mut self, target: Target) -> Result<(), CommandError> {
        let machine = self.machine().view();
        machine.find_line(target).map_err(CommandError::NotFound)?;
        if machine.is_in_call() {
            return Err(CommandError::AlreadyInCall);
        }
        self.apply(Event::Call(target));
        self.begin_move(Goal::Return, 1)
    }

    /// Tells of the edits that going back has undone, which `before` still had.
    pub(super) fn report_undone_edits(&mut self, before: &Program) {
        let now = self.machine().view().program();
        let is_deleted = |line: &&Line| before.lines.iter().all(|old| old.number != line.number);
        let stored = before.lines.iter().filter(|line| !now.lines.contains(line)).cloned();
        let deleted = now.lines.iter().filter(is_deleted);
        let deleted = deleted.map(|line| Line { number: line.number, codes: Vec::new() });
        let undone: Vec<Line> = stored.chain(deleted).collect();
        if !undone.is_empty() {
            self.replies.push(Reply::EditsUndone(undone));
        }
    }
}
