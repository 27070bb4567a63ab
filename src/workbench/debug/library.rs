//! The debugger as other programs use it: one call for each move.

use super::command::Goal;
use super::reply::{HaltReason, Reply};
use super::traps::Trap;
use super::{Debugger, Event};
use crate::computer::basic::Write;
use crate::computer::machine::{Activity, Machine, Stop, TapeReply};
use crate::computer::memory::{Cell, LineNumber};
use crate::listing::Document;

/// How far [`Debugger::step`] or [`Debugger::resume`] has come.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// The line has run, and the machine is held before the next.
    Arrived,
    /// A watched cell has been written, and the machine is held after that statement.
    Watch(Cell),
    /// The machine has stopped first. After [`Stop::Input`] or [`Stop::Tape`], give it its answer.
    /// Unless the program is over, the same call then goes on.
    Stopped(Stop),
}

impl Debugger {
    /// Takes over a machine that has been started, and holds it before its next statement.
    pub fn new(machine: Machine) -> Self {
        let document = Document::of_program(machine.view().program());
        let mut debugger = Self::detached(machine, document, true);
        debugger.attach();
        debugger.replies.clear();
        debugger
    }

    /// The line that runs next, or that waits or has failed.
    pub fn line(&self) -> Option<LineNumber> {
        self.machine().view().current().map(|site| site.line().number)
    }

    /// Runs one line, in at most `budget` statements.
    pub fn step(&mut self, budget: u64) -> Progress {
        self.advance(Goal::Line, budget)
    }

    /// Runs on to a write to a watched cell, in at most `budget` statements.
    pub fn resume(&mut self, budget: u64) -> Progress {
        self.advance(Goal::Trap, budget)
    }

    /// Undoes a line: cells, stacks, display and clock. `false` if there is none to undo.
    pub fn back(&mut self) -> bool {
        let has_moved = self.move_back(1).is_ok();
        self.replies.clear();
        has_moved
    }

    /// Halts [`Debugger::step`] and [`Debugger::resume`] after every write to `cell`.
    pub fn watch(&mut self, cell: Cell) {
        self.add_trap(Trap::watch(cell));
    }

    /// What the line that ran last has written; after a watch, its one statement.
    pub fn writes(&self) -> Vec<Write> {
        self.last_move.writes().copied().collect()
    }

    /// Answers an INPUT, as [`Machine::answer`] does.
    pub fn answer(&mut self, text: &str) {
        self.apply(Event::Answer(text.into()));
    }

    /// Answers a tape request, as [`Machine::answer_tape`] does.
    pub fn answer_tape(&mut self, reply: TapeReply) {
        self.apply(Event::Tape(Box::new(reply)));
    }

    fn advance(&mut self, goal: Goal, budget: u64) -> Progress {
        // An answer, or a statement that had a stop of its own to report, may have ended the move.
        if let Some(progress) = self.take_progress() {
            return progress;
        }
        let under_way = self.current_move.filter(|current| current.goal == goal);
        if self.begin_move(goal, 1).is_err() {
            let error = self.machine().error().cloned();
            return Progress::Stopped(error.map_or(Stop::Ended, Stop::Error));
        }
        self.current_move = under_way.or(self.current_move);
        let stop = match self.machine().activity() {
            Activity::Asking(_) => Stop::Input,
            Activity::Taping(_) => Stop::Tape,
            _ => self.run(budget),
        };
        if stop == Stop::Budget {
            return self.take_progress().unwrap_or(Progress::Stopped(stop));
        }
        if matches!(stop, Stop::Ended | Stop::Break | Stop::Error(_)) {
            self.replies.retain(|reply| matches!(reply, Reply::Halted(HaltReason::Trap(_), _)));
        }
        Progress::Stopped(stop)
    }

    fn take_progress(&mut self) -> Option<Progress> {
        self.take_replies().into_iter().find_map(|reply| {
            let Reply::Halted(reason, _) = reply else { return None };
            Some(match (&reason, self.machine().error()) {
                (HaltReason::Trap(hit), _) if let Trap::Watch(watch) = &hit.trap.trap => {
                    Progress::Watch(watch.cell)
                }
                (_, Some(error)) => Progress::Stopped(Stop::Error(error.clone())),
                (_, None) => Progress::Arrived,
            })
        })
    }
}
