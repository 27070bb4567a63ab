//! Running with nobody at the display, as fast as the statements go.

use super::{Activity, Machine, Stop};
use crate::computer::basic::Position;
use crate::computer::syntax::Item;

/// Which variable of which INPUT.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct QuestionId(Position, usize);

impl QuestionId {
    /// The INPUT statement.
    pub fn position(self) -> Position {
        self.0
    }
}

impl Machine {
    /// From now on no screen is laid out and no PRINT waits. A screen's errors and time still
    /// count.
    pub(crate) fn stop_watching(&mut self) {
        self.basic.is_unwatched = true;
    }

    /// Runs a program that is under way, but stops before a statement at one of the `goals`.
    /// `observe` is told of each statement that runs, with how many of its IFs hold.
    pub(crate) fn run_until(
        &mut self,
        budget: u64,
        goals: [Option<Position>; 2],
        observe: impl FnMut(Position, usize),
    ) -> Stop {
        let [first, second] = goals.map(|goal| goal.unwrap_or(Position::OUTSIDE));
        let is_goal = move |position| position == first || position == second;
        let outcome = self.basic.run_until(budget, is_goal, observe);
        self.take_outcome(outcome)
    }

    /// Answers the INPUT that waits for a number, with an expression that has been parsed before.
    /// `None`, with nothing changed, if that is an error.
    pub(crate) fn take_parsed_answer(&mut self, answer: &Item) -> Option<Stop> {
        let (QuestionId(_, index), question) = (self.question_id()?, self.question()?);
        let (cell, span) = (self.basic.locate(&question.place).ok()?, question.place.span);
        self.basic.write(cell, self.basic.value(answer).ok()?, span);
        Some(self.ask(index + 1))
    }

    pub(crate) fn next_position(&self) -> Option<Position> {
        self.basic.next()
    }

    pub(crate) fn question_id(&self) -> Option<QuestionId> {
        let Activity::Asking(index) = self.activity else { return None };
        Some(QuestionId(self.basic.latest()?, index))
    }
}
