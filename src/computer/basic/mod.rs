//! Running statements.

mod edit;
mod error;
mod evaluate;
mod execute;
mod journal;
mod lookups;
mod place;
mod screen;
mod script;
mod timing;

use std::sync::Arc;
use std::time::Duration;

use crate::computer::charset::Code;
use crate::computer::memory::{Cell, LineNumber, Memory, Model, Program, Text, TooLarge, Value};
use crate::computer::number::{AngleUnit, Format};
use crate::computer::syntax::Span;
pub use edit::{LineEdit, LostPlace};
pub use error::{BasicError, ErrorKind, RunError, RunResult};
use journal::Journal;
pub use journal::{Record, Write};
pub use place::RunPlace;
#[cfg(feature = "formats")]
pub use place::SuspendedRun;
pub use screen::{Screen, Shown};
pub use script::{Position, Script, Site, Target};
pub use timing::{BEEP_TIME, PAUSE_TIME};

/// How deep GOSUB and FOR each nest.
const STACK_LEVELS: usize = 4;

/// What a statement needs from the rest of the machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Demand {
    Print(Shown),
    Pause(Shown),
    Input,
    Beep(u32),
    Stop,
    End,
    Tape(TapeStatement),
}

/// A statement that needs the cassette. `first` is the cell that a data file starts at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TapeStatement {
    Chain { name: Text, start: Option<Target> },
    SaveData { name: Text, first: Cell },
    LoadData { name: Text, first: Cell },
}

/// One level of FOR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenLoop {
    pub variable: Cell,
    pub limit: i32,
    /// The number after STEP.
    pub increment: i32,
    /// The statement after the FOR.
    pub body: Position,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Interpreter {
    memory: Memory,
    /// The program in `memory`, parsed.
    script: Arc<Script>,
    pub angle: AngleUnit,
    /// Whether PRINT and PAUSE go on at once, and put nothing on the display.
    pub is_unwatched: bool,
    /// The USING format in force.
    format: Option<Format>,
    place: RunPlace,
    /// The run that a debugger's `call` has set aside.
    caller: Option<Box<RunPlace>>,
    /// The display's contents when a DEF key started the run. They last until the first statement.
    offered: Option<Vec<Code>>,
    /// The emulated clock.
    microseconds: u64,
    /// How many have ever begun.
    statements: u64,
    /// Present while somebody wants records.
    journal: Option<Box<Journal>>,
}

impl Interpreter {
    pub fn new(model: Model) -> Self {
        Self {
            memory: Memory::new(model),
            script: Arc::default(),
            angle: AngleUnit::default(),
            is_unwatched: false,
            format: None,
            place: RunPlace::default(),
            caller: None,
            offered: None,
            microseconds: 0,
            statements: 0,
            journal: None,
        }
    }

    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    pub fn script(&self) -> &Arc<Script> {
        &self.script
    }

    pub fn calls(&self) -> &[Position] {
        &self.place.calls
    }

    pub fn loops(&self) -> &[OpenLoop] {
        &self.place.loops
    }

    pub fn clock(&self) -> Duration {
        Duration::from_micros(self.microseconds)
    }

    pub fn statements(&self) -> u64 {
        self.statements
    }

    /// Whether a run is under way or can be continued.
    pub fn can_continue(&self) -> bool {
        self.place.next.is_some()
    }

    /// The statement that runs next.
    pub fn next(&self) -> Option<Position> {
        self.place.next.filter(|&position| self.script.get(position).is_some())
    }

    /// The statement that ran last, or is still waiting for something.
    pub fn latest(&self) -> Option<Position> {
        self.place.latest
    }

    pub fn latest_line(&self) -> Option<LineNumber> {
        self.place.latest.map(|position| self.script.line(position).number)
    }

    pub fn site(&self, position: Position) -> Site {
        Site::new(Arc::clone(&self.script), position)
    }

    /// Whether the next statement opens a line, or is in another line than the latest.
    pub fn is_between_lines(&self) -> bool {
        let line = |position| self.script.line_index(position);
        self.next().is_none_or(|next| {
            self.script.opens_line(next) || self.place.latest.map(line) != Some(line(next))
        })
    }

    /// Replaces the program, which ends any run. Cells that the new program leaves room for stay.
    pub fn set_program(&mut self, program: Program) -> Result<(), TooLarge> {
        self.memory.set_program(program)?;
        if self.script.program() != &**self.memory.program() {
            self.script = Arc::new(Script::new(Arc::clone(self.memory.program())));
        }
        self.abandon_run();
        Ok(())
    }

    /// Starts at `target`, or at the first line.
    pub fn start(&mut self, target: Option<Target>) -> Result<(), ErrorKind> {
        let found = target.map(|target| self.script.find(target, None));
        let position = found.transpose()?.unwrap_or_default();
        self.abandon_run();
        self.place.next = Some(position);
        Ok(())
    }

    /// Gives an AREAD in the first statement something to take.
    pub fn offer(&mut self, typed: Vec<Code>) {
        self.offered = Some(typed);
    }

    pub fn cancel_format(&mut self) {
        self.format = None;
    }

    pub fn abandon_run(&mut self) {
        self.place.next = None;
        self.place.latest = None;
        self.offered = None;
        self.caller = None;
        self.place.calls.clear();
        self.place.loops.clear();
    }

    /// Ends the run, but keeps the GOSUB and FOR stacks for the debugger to show.
    pub fn end_run(&mut self) {
        self.place.next = None;
    }

    /// Makes the latest statement the next, as when an INPUT is broken off.
    pub fn repeat_latest(&mut self) {
        self.place.next = self.place.latest;
    }

    pub fn skip_rest_of_line(&mut self) {
        self.place.next = self.place.latest.map(|position| self.script.next_line(position));
    }

    #[inline(always)]
    pub fn write(&mut self, cell: Cell, new: Value, name: Span) {
        if self.keeps_records() {
            // Passing `new` on would have every write build it on the stack, which is far slower.
            let old = self.memory.get(cell);
            self.memory.set(cell, new);
            return self.record_write(cell, old, name);
        }
        self.memory.set(cell, new);
    }

    pub fn clear_cells(&mut self) {
        self.record_clearing();
        for cell in Cell::all().take(self.memory.highest_subscript()) {
            self.memory.set(cell, Value::default());
        }
    }
}
