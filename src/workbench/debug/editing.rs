//! Changing the program and its comments while it is being debugged.

use super::command::{CommandError, Goal};
use super::reply::{HaltReason, Reply};
use super::spelled::Spelled;
use super::{Debugger, Event};
use crate::computer::basic::{BasicError, ErrorKind, Target};
use crate::computer::machine::Machine;
use crate::computer::memory::{Cell, Line};
use crate::computer::syntax;
use crate::listing::{Annotation, Document};
use crate::tools::check;

impl Debugger {
    pub(super) fn name_cell(&mut self, cell: Cell, name: String) -> Reply {
        self.annotate(&Annotation::Name(cell, name.clone()));
        Reply::Named { cell, name }
    }

    pub(super) fn add_note(&mut self, index: usize, text: String) -> Reply {
        let number = self.machine().view().program().lines[index].number;
        self.annotate(&Annotation::Note { number, index, text });
        self.source(|line, _| line == index)
    }

    /// A line with no codes is deleted.
    pub(super) fn edit(
        &mut self,
        Spelled { text, tree: line }: Spelled<Line>,
    ) -> Result<(), CommandError> {
        let statements = syntax::parse_line(&line.codes).statements;
        if let Some(error) = statements.iter().find_map(|statement| statement.syntax_error()) {
            let error = BasicError::in_line(error.into(), &line);
            let typed = Document::of_text(&text);
            return Err(CommandError::BadLine(check::diagnose(&error, typed.listing())));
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
            return Err(CommandError::CellInTheWay { number: Some(line.number), cell });
        }
        self.replies.push(Reply::Edited(edit));
        let model = self.machine().view().memory().model();
        let lacked_room = check::lack_of_room(self.listing(), model).is_some();
        self.apply_spelled(Event::Edit(Box::new(line.clone())), &[(&line, &text)]);
        let lack = check::lack_of_room(self.listing(), model).filter(|_| !lacked_room);
        self.replies.extend(lack.map(Reply::NoRoom));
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
}
