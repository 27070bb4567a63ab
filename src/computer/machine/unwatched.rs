//! Running with nobody at the display, as fast as the statements go.

use super::{Activity, Machine, Stop};
use crate::computer::basic::Position;

/// Which variable of which INPUT.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct QuestionId(Position, usize);

impl Machine {
    /// From now on no screen is laid out and no PRINT waits. A screen's errors and time still
    /// count.
    pub(crate) fn stop_watching(&mut self) {
        self.basic.is_unwatched = true;
    }

    /// Runs a program that is under way, but stops before the statement at `goal`.
    pub(crate) fn run_until(&mut self, budget: u64, goal: Option<Position>) -> Stop {
        let goal = goal.unwrap_or(Position::OUTSIDE);
        let outcome = self.basic.run_until(budget, move |position| position == goal);
        self.take_outcome(outcome)
    }

    pub(crate) fn next_position(&self) -> Option<Position> {
        self.basic.next()
    }

    pub(crate) fn question_id(&self) -> Option<QuestionId> {
        let Activity::Asking(index) = self.activity else { return None };
        Some(QuestionId(self.basic.latest()?, index))
    }
}
