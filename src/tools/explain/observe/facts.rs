//! What a run came to.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Values;
use crate::computer::basic::BasicError;
use crate::computer::machine::{Activity, Machine};
use crate::computer::memory::{Cell, LineNumber};
use crate::tools::flow::reference::LineId;

#[derive(Clone, Debug)]
pub struct RunFacts {
    pub end: RunEnd,
    /// The seed, if the run depended on it.
    pub seed: Option<u64>,
    /// The statements that ran in other programs, after a CHAIN. No other figure here counts them.
    pub chained_statements: u64,
    /// One entry for each line of the program.
    pub lines: Vec<LineRun>,
    /// The places that write a variable, in the order of the program.
    pub writes: Vec<WriteFacts>,
    /// What each cell was given, by whichever line.
    pub cells: BTreeMap<Cell, Values>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineRun {
    /// How often the line was begun. A NEXT or RETURN into the middle of it does not begin it.
    pub runs: u64,
    pub statements: u64,
    /// The line's time on the real machine, without the subroutines that it calls.
    pub time: Duration,
}

/// One place where a statement writes a variable.
#[derive(Clone, Debug)]
pub struct WriteFacts {
    pub line: LineId,
    pub variable: String,
    pub values: Values,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RunEnd {
    /// END, or the last line.
    Ended,
    /// A STOP in this line has ended the run.
    Stopped(LineNumber),
    Failed(BasicError),
    /// An INPUT waits, and nothing answers it.
    Unanswered {
        line: LineNumber,
        prompt: String,
    },
    /// The run has reached its limit of statements.
    Limit,
    Interrupted,
}

impl RunEnd {
    /// How the run has ended, by the state that it has left `machine` in.
    pub fn of(machine: &Machine) -> Self {
        let line = machine.view().latest().map(|site| site.line().number);
        let is_under_way = matches!(machine.activity(), Activity::Running | Activity::Printing);
        match (machine.error(), machine.prompt(), line) {
            (Some(error), ..) => Self::Failed(error.clone()),
            (None, Some(prompt), Some(line)) => Self::Unanswered { line, prompt },
            _ if is_under_way => Self::Interrupted,
            (None, None, Some(line)) if machine.view().can_continue() => Self::Stopped(line),
            (None, ..) => Self::Ended,
        }
    }
}

impl RunFacts {
    pub fn statements(&self) -> u64 {
        self.lines.iter().map(|line| line.statements).sum()
    }

    pub fn time(&self) -> Duration {
        self.lines.iter().map(|line| line.time).fold(Duration::ZERO, Duration::saturating_add)
    }

    /// The part of the whole time that `lines` took, from 0 to 1.
    pub fn share_of(&self, lines: impl IntoIterator<Item = LineId>) -> f64 {
        let seconds = lines.into_iter().map(|line| self.lines[line.index].time.as_secs_f64());
        let own = seconds.fold(0.0, |sum, one| sum + one);
        if own == 0.0 { 0.0 } else { own / self.time().as_secs_f64() }
    }

    /// Whether the run has reached `line`. An INPUT that never got a good answer has no record, but
    /// counts.
    pub fn has_come_to(&self, line: LineId) -> bool {
        let last = match &self.end {
            RunEnd::Unanswered { line, .. } => Some(*line),
            RunEnd::Failed(error) => error.line(),
            RunEnd::Ended | RunEnd::Stopped(_) | RunEnd::Limit | RunEnd::Interrupted => None,
        };
        last == Some(line.number) || self.lines[line.index].statements > 0
    }
}
