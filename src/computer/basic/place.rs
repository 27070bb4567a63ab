//! Where a run stands, and the ways in which a debugger or a saved memory may move it.

use super::{ErrorKind, Interpreter, OpenLoop, Position, STACK_LEVELS, Target};
#[cfg(feature = "formats")]
use crate::computer::{charset::Code, number::Format};

/// Every position that a run holds in its program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RunPlace {
    /// Where the run goes on; `None` if none is under way or suspended.
    pub next: Option<Position>,
    /// The statement that ran last, or still waits for something.
    pub latest: Option<Position>,
    /// Where each open GOSUB returns to.
    pub calls: Vec<Position>,
    pub loops: Vec<OpenLoop>,
}

/// What CONT needs after the machine has been switched off.
#[cfg(feature = "formats")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SuspendedRun {
    pub place: RunPlace,
    /// The USING format in force.
    pub format: Option<Format>,
    /// The display's contents that a DEF key has left for an AREAD in the next statement.
    pub offered: Option<Vec<Code>>,
}

impl Interpreter {
    /// Goes on at `target`, with the stacks as they are.
    pub fn jump_to(&mut self, target: Target, from: Option<Position>) -> Result<(), ErrorKind> {
        self.place.next = Some(self.script.find(target, from)?);
        self.offered = None;
        Ok(())
    }

    /// Sets the run aside, and starts the subroutine at `target` with stacks of its own.
    pub fn begin_call(&mut self, target: Target, from: Option<Position>) -> Result<(), ErrorKind> {
        let next = Some(self.script.find(target, from)?);
        let mut calls = Vec::with_capacity(STACK_LEVELS);
        calls.push(Position::OUTSIDE);
        let called = RunPlace { next, latest: None, calls, loops: Vec::new() };
        self.caller = Some(Box::new(std::mem::replace(&mut self.place, called)));
        Ok(())
    }

    /// Takes up the run that was set aside, if its call has just returned.
    pub fn finish_call(&mut self) -> bool {
        let has_returned = self.place.next == Some(Position::OUTSIDE);
        let Some(caller) = self.caller.take_if(|_| has_returned) else { return false };
        self.place = *caller;
        true
    }

    /// The run that a call has set aside.
    pub fn caller(&self) -> Option<&RunPlace> {
        self.caller.as_deref()
    }
}

#[cfg(feature = "formats")]
impl Interpreter {
    /// The run that CONT would resume. During a debugger's call, that is the run set aside.
    pub fn suspended_run(&self) -> Option<SuspendedRun> {
        let place = self.caller().unwrap_or(&self.place).clone();
        let run = SuspendedRun { place, format: self.format, offered: self.offered.clone() };
        run.place.next.is_some().then_some(run)
    }

    /// Returns whether `run` fits the program. If not, nothing changes.
    pub fn restore_run(&mut self, run: SuspendedRun) -> bool {
        let RunPlace { next, latest, calls, loops } = &run.place;
        let is_statement = |position: Position| self.script.get(position).is_some();
        let is_place = |position: Position| is_statement(position.preceding());
        let is_loop = |open: &OpenLoop| {
            let has_cell = self.memory.cell(open.variable.subscript().into()).is_some();
            is_place(open.body) && has_cell && open.increment != 0
        };
        let fits = next.is_some_and(|next| is_place(next) || next == Position::default())
            && latest.is_none_or(is_statement)
            && calls.len().max(loops.len()) <= STACK_LEVELS
            && calls.iter().copied().all(is_place)
            && loops.iter().all(is_loop);
        if fits {
            self.place = run.place;
            self.format = run.format;
            self.offered = run.offered;
        }
        fits
    }

    pub fn restore_counters(&mut self, microseconds: u64, statements: u64) {
        self.microseconds = microseconds;
        self.statements = statements;
    }

    /// Marks the next statement as begun, like an INPUT that waits for its answer.
    pub fn enter_next(&mut self) {
        if let Some(next) = self.next() {
            self.place.latest = Some(next);
            self.place.next = Some(next.following());
        }
    }
}
