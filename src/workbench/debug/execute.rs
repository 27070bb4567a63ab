//! Carries out a [`Command`].

use super::arguments::Parser;
use super::command::{Command, CommandError, Goal, TrapChoice};
use super::reply::Reply;
use super::traps::{Breakpoint, NumberedTrap, Trap};
use super::{Debugger, Event, parse};
use crate::computer::basic::Target;
use crate::computer::memory::Cell;

impl Debugger {
    pub(crate) fn parse(&self, line: &str) -> Result<Command, CommandError> {
        Parser { machine: self.machine().view(), notes: &self.listing().notes }.command(line)
    }

    /// The replies wait in [`Debugger::take_replies`]. A move forwards only begins here, and
    /// [`Debugger::run`] carries it out.
    pub(crate) fn execute(&mut self, command: Command) -> Result<(), CommandError> {
        let is_repeatable = matches!(
            command,
            Command::Back(_) | Command::Move(Goal::Statement | Goal::Line | Goal::LineOver, _)
        );
        if is_repeatable {
            self.repeatable = command.clone();
        }
        let reply = match command {
            Command::Move(goal, count) => return self.begin_move(goal, count),
            Command::Back(lines) => return self.move_back(lines),
            Command::Reverse => return self.reverse(),
            Command::Repeat => return self.execute(self.repeatable.clone()),
            Command::Edit(line) => return self.edit(line),
            Command::Undo => return self.undo(),
            Command::Goto(target) => return self.go_to(target),
            Command::Call(target) => return self.call(target),
            Command::Break(breakpoint) => self.add_trap(Trap::Breakpoint(breakpoint)),
            Command::Watch(watch) => self.add_trap(Trap::Watch(watch)),
            Command::ToggleBreakpoint(line) => match self.toggle_breakpoint(line) {
                Some(reply) => reply,
                None => return Ok(()),
            },
            Command::ToggleWatch(cell) => match self.remove_watch(cell) {
                removed if removed.is_empty() => self.add_trap(Trap::watch(cell)),
                removed => Reply::TrapsRemoved(removed),
            },
            Command::ListTraps if self.traps.all().is_empty() => return Err(CommandError::NoTraps),
            Command::ListTraps => Reply::Traps(self.traps.all().to_vec()),
            Command::Delete(choice) => self.delete(choice)?,
            Command::Print(expression) => self.value_of(expression)?,
            Command::Set(assignments) => self.set(&assignments)?,
            Command::Cells => self.cells_in_use(),
            Command::Stacks => self.stacks(),
            Command::List(centre) => self.source_around(centre),
            Command::MemoryUse => self.memory_use(),
            Command::Why(cell) => self.history_of(cell),
            Command::UsesOfCell(cell) => self.uses_of_cell(cell),
            Command::UsesOfLine(line) => self.uses_of_line(line),
            Command::Help(Some(command)) => Reply::Help(vec![command]),
            Command::Help(None) => {
                Reply::Help([parse::all_help(), vec![&parse::EDIT_HELP]].concat())
            }
            Command::ListRange(first, last) => {
                self.source(|_, line| (first..=last).contains(&line.number.get()))
            }
            Command::Name(cell, name) => self.name_cell(cell, name),
            Command::Note(line, text) => self.add_note(line, text),
            Command::File(request) => Reply::FileWanted(request),
            Command::Quit => Reply::QuitWanted,
        };
        self.replies.push(reply);
        Ok(())
    }

    pub(super) fn add_trap(&mut self, trap: Trap) -> Reply {
        let added = self.traps.add(trap);
        self.choose_records();
        Reply::Traps(vec![added])
    }

    /// `None` if there is no such line.
    fn toggle_breakpoint(&mut self, line: usize) -> Option<Reply> {
        let number = self.machine().view().program().lines.get(line)?.number;
        let removed = self.remove_breakpoints(line);
        if !removed.is_empty() {
            return Some(Reply::TrapsRemoved(removed));
        }
        let target = Target::Line(i32::from(number.get()).into());
        Some(self.add_trap(Trap::Breakpoint(Breakpoint { target, condition: None })))
    }

    fn remove_breakpoints(&mut self, line: usize) -> Vec<NumberedTrap> {
        let machine = self.timeline.machine().view();
        self.traps.remove(|entry| entry.trap.on_line(machine, line).is_some())
    }

    fn remove_watch(&mut self, cell: Cell) -> Vec<NumberedTrap> {
        self.traps.remove(|entry| entry.trap.on_cell(cell).is_some())
    }

    fn delete(&mut self, choice: TrapChoice) -> Result<Reply, CommandError> {
        let removed = match choice {
            TrapChoice::All => self.traps.remove(|_| true),
            TrapChoice::One { number, line, cell } => {
                let mut removed = self.traps.remove(|entry| Some(entry.number) == number);
                if let Some(line) = line.filter(|_| removed.is_empty()) {
                    removed = self.remove_breakpoints(line);
                }
                if let Some(cell) = cell.filter(|_| removed.is_empty()) {
                    removed = self.remove_watch(cell);
                }
                removed
            }
        };
        if removed.is_empty() {
            Err(CommandError::NoSuchTrap)
        } else {
            Ok(Reply::TrapsRemoved(removed))
        }
    }

    fn set(&mut self, assignments: &str) -> Result<Reply, CommandError> {
        let mut trial = self.machine().clone();
        trial.keep_records(true);
        trial.assign(assignments).map_err(CommandError::CannotSet)?;
        self.apply(Event::Assign(assignments.into()));
        let records = trial.take_records().into_iter();
        let writes: Vec<_> = records.flat_map(|record| record.writes).collect();
        self.just_written = writes.iter().map(|write| write.cell).collect();
        Ok(Reply::Assigned(writes))
    }
}
