//! Reaching into the machine from outside: loading, assigning, starting and switching off.

use super::{DisplayState, Machine, Mode, Start};
use crate::computer::basic::{BasicError, ErrorKind, RunResult};
use crate::computer::charset::Code;
use crate::computer::memory::{Cell, Model, Program, ReserveKeys, TooLarge, Value};
use crate::computer::number::AngleUnit;
use crate::computer::spelling;
use crate::computer::syntax::{self, Assignment, Entry, Operation, Span, Statement};

/// All that survives switching off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Retained {
    pub model: Model,
    pub program: Program,
    /// Only the cells that are not 0.
    pub cells: Vec<(Cell, Value)>,
    pub reserve: ReserveKeys,
    pub mode: Mode,
    pub angle: AngleUnit,
}

impl Machine {
    /// Replaces the program, as CLOAD does. Cells that the new program leaves room for stay.
    pub(crate) fn load_program(&mut self, program: Program) -> Result<(), TooLarge> {
        self.basic.set_program(program)?;
        self.listed = None;
        self.go_to_prompt();
        Ok(())
    }

    /// Merges pasted lines into the program. If they do not all fit, no line is stored.
    pub(crate) fn store_lines(&mut self, lines: &Program) {
        let mut program = Program::clone(self.basic.memory().program());
        let last = program.merge(lines);
        self.go_to_prompt();
        match self.basic.set_program(program) {
            Ok(()) => self.show_line(last),
            Err(error) => self.announcement = Some(self.refuse(ErrorKind::TooLarge(error))),
        }
    }

    /// Starts the program at its first line, as RUN does.
    pub fn start(&mut self) {
        self.start_or_refuse(&Start::default());
    }

    pub(crate) fn start_or_refuse(&mut self, start: &Start) {
        self.announcement = self.start_as(start).err().map(|cause| self.refuse(cause));
    }

    /// Goes from PRO or RESERVE mode to RUN mode.
    pub(crate) fn leave_editing_modes(&mut self) {
        if !self.mode.calculates() {
            self.mode = Mode::Run;
        }
    }

    pub(crate) fn start_as(&mut self, start: &Start) -> Result<(), ErrorKind> {
        self.basic.start(start.target)?;
        if start.is_def_key() {
            self.mode = Mode::Def;
            self.basic.offer(start.display.clone());
        } else {
            self.leave_editing_modes();
            self.basic.cancel_format();
        }
        self.show(DisplayState::Blank);
        self.go(false);
        self.close_record();
        Ok(())
    }

    /// Makes assignments such as `A=1,B$="X"` without disturbing the display or a run.
    /// If one fails, none is made.
    pub fn assign(&mut self, assignments: &str) -> Result<(), BasicError> {
        let (steps, statement) = self.parse_assignments(assignments)?;
        let mut trial = self.basic.clone();
        let outcome = trial.record_apart(|basic| basic.perform(&statement));
        outcome.map_err(|error| BasicError::in_entry(error, &steps, None))?;
        self.basic = trial;
        Ok(())
    }

    /// Reads what `assign` takes, for `make`.
    pub(crate) fn read_assignments(&self, text: &str) -> Result<Vec<Assignment>, BasicError> {
        match self.parse_assignments(text)?.1.action {
            Operation::Assign(assignments) => Ok(assignments),
            _ => Ok(Vec::new()),
        }
    }

    fn parse_assignments(&self, text: &str) -> Result<(Vec<Code>, Statement), BasicError> {
        let steps =
            spelling::read_fragment(text, self.basic.memory().program()).map_err(|unknown| {
                BasicError::in_entry(ErrorKind::from(unknown).at(Span::default()), &[], None)
            })?;
        let error = match syntax::parse_entry(&steps) {
            Ok(Entry::Statement(statement)) if matches!(statement.action, Operation::Assign(_)) => {
                return Ok((steps, statement));
            }
            Ok(_) => ErrorKind::OutOfPlace("an assignment looks like A=1 or B$=\"X\"")
                .at(Span::of(&steps)),
            Err(error) => error.into(),
        };
        Err(BasicError::in_entry(error, &steps, None))
    }

    /// Makes one assignment that has been read before.
    pub(crate) fn make(&mut self, assignment: &Assignment) -> RunResult<()> {
        let cell = self.basic.locate(&assignment.place)?;
        self.preset(cell, self.basic.value(&assignment.value)?);
        Ok(())
    }

    /// Puts `value` in `cell`, as earlier use of the machine might have left it.
    pub(crate) fn preset(&mut self, cell: Cell, value: Value) {
        self.basic.record_apart(|basic| basic.write(cell, value, Span::default()));
    }

    pub(crate) fn retained(&self) -> Retained {
        let memory = self.basic.memory();
        Retained {
            model: memory.model(),
            program: Program::clone(memory.program()),
            cells: memory.cells().filter(|&(_, value)| value != Value::default()).collect(),
            reserve: self.reserve.clone(),
            mode: self.mode,
            angle: self.basic.angle,
        }
    }

    /// Switches on with a kept memory. Fails rather than lose any part of that memory.
    #[cfg(feature = "formats")]
    pub(crate) fn from_retained(retained: Retained) -> Result<Self, ErrorKind> {
        let mut machine = Self::new(retained.model);
        machine.basic.set_program(retained.program).map_err(ErrorKind::TooLarge)?;
        for (cell, value) in retained.cells {
            if machine.cell(cell).is_none() {
                let subscript = i32::from(cell.subscript()).into();
                let highest = machine.basic.memory().highest_subscript();
                return Err(ErrorKind::NoSuchCell { subscript, highest });
            }
            machine.preset(cell, value);
        }
        machine.reserve = retained.reserve;
        machine.mode = retained.mode;
        machine.basic.angle = retained.angle;
        Ok(machine)
    }
}
