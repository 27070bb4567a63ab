//! The cross-reference: who reads, writes, calls and jumps to what.

mod cells;
mod lines;
mod loops;
mod routines;
mod variables;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::{Destination, Flow, Jump};
use crate::computer::basic::{Position, Script, Target};
use crate::computer::memory::{Cell, Line, LineNumber, Program};
use crate::computer::spelling;
use crate::computer::syntax::Span;
pub use cells::{CellFacts, Route, Subscript, Touched};
pub use lines::{LineFacts, Link, LinkTarget, Reach};
pub use loops::{Loop, LoopKind};
pub use routines::Routine;
pub use variables::{Access, Sweep, name_in};

/// One line of a program. Its number alone will not do, since those repeat in a merged program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineId {
    pub index: usize,
    pub number: LineNumber,
}

impl LineId {
    pub(crate) fn of(program: &Program, index: usize) -> Self {
        Self { index, number: program.lines[index].number }
    }

    pub(crate) fn holding(script: &Script, position: Position) -> Self {
        Self::of(script.program(), script.line_index(position))
    }
}

impl fmt::Display for LineId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number.fmt(out)
    }
}

/// What a run has shown, and the text could not.
#[derive(Clone, Debug, Default)]
pub struct Sightings {
    /// The cells that each variable reached, by the variable's position and span.
    pub cells: BTreeMap<(Position, Span, Access), BTreeSet<Cell>>,
    /// The indices of the lines that each computed jump went to.
    pub jumps: BTreeMap<Position, BTreeSet<usize>>,
    /// The indices of the lines that ran.
    pub lines: BTreeSet<usize>,
}

/// A GOTO or GOSUB whose destination the text does not tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ComputedJump {
    pub line: LineId,
    /// The jump's text, with its keyword.
    pub text: String,
    /// Whether the jump goes to a label that a cell holds, and not to a number.
    pub is_to_label: bool,
    /// The lines that a run saw the jump go to.
    pub seen: BTreeSet<LineId>,
}

/// A line or a label that the program jumps to, and does not have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AbsentTarget {
    pub target: Target,
    pub from: BTreeSet<LineId>,
}

/// All lists are in the order of the program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CrossReference {
    pub lines: Vec<LineFacts>,
    /// The cells that the program names, or was seen to reach.
    pub cells: BTreeMap<Cell, CellFacts>,
    pub sweeps: Vec<Sweep>,
    pub subscripts: Vec<Subscript>,
    pub computed_jumps: Vec<ComputedJump>,
    pub absent_targets: Vec<AbsentTarget>,
    pub routines: Vec<Routine>,
    pub loops: Vec<Loop>,
}

impl CrossReference {
    pub(crate) fn new(program: &Program, seen: &Sightings) -> Self {
        let survey = Survey::new(program, seen);
        let sweeps = variables::sweeps(&survey.flow.script);
        Self {
            lines: survey.lines(),
            cells: survey.cells(&sweeps),
            sweeps,
            subscripts: survey.subscripts(),
            computed_jumps: survey.computed_jumps(),
            absent_targets: survey.absent_targets(),
            routines: survey.routines(),
            loops: survey.loops(),
        }
    }

    /// Also for a cell that the program never names.
    pub fn cell(&self, cell: Cell) -> CellFacts {
        self.cells.get(&cell).cloned().unwrap_or_else(|| CellFacts::swept(cell, &self.sweeps))
    }

    pub fn lines_where(&self, holds: impl Fn(&LineFacts) -> bool) -> BTreeSet<LineId> {
        self.lines.iter().filter(|facts| holds(facts)).map(|facts| facts.id).collect()
    }
}

/// What each part of the cross-reference is worked out from.
struct Survey<'run> {
    flow: Flow,
    /// The variables of each statement.
    variables: Vec<Vec<variables::Variable>>,
    /// Each jump, with each line that it is known to go to.
    arrivals: Vec<(Jump, LineId)>,
    seen: &'run Sightings,
}

impl<'run> Survey<'run> {
    fn new(program: &Program, seen: &'run Sightings) -> Self {
        let mut flow = Flow::new(program);
        let mut arrivals = Vec::new();
        for jump in flow.jumps.clone() {
            arrivals.extend(jump.fixed_line().map(|line| (jump, LineId::of(program, line))));
            for &line in seen.jumps.get(&jump.position).into_iter().flatten() {
                flow.connect(&jump, line);
                arrivals.push((jump, LineId::of(program, line)));
            }
        }
        let statements = flow.script.positions().map(|position| flow.script.statement(position));
        Self { variables: statements.map(variables::of).collect(), flow, arrivals, seen }
    }

    fn line_of(&self, position: Position) -> LineId {
        LineId::holding(&self.flow.script, position)
    }

    fn computed_jumps(&self) -> Vec<ComputedJump> {
        let script = &self.flow.script;
        let describe = |jump: &Jump| {
            let seen = self.seen.jumps.get(&jump.position).into_iter().flatten();
            ComputedJump {
                line: self.line_of(jump.position),
                text: spell(script.line(jump.position), jump.span),
                is_to_label: jump.destination == Destination::ComputedLabel,
                seen: seen.map(|&line| LineId::of(script.program(), line)).collect(),
            }
        };
        let computed = [Destination::ComputedNumber, Destination::ComputedLabel];
        let jumps = self.flow.jumps.iter();
        jumps.filter(|jump| computed.contains(&jump.destination)).map(describe).collect()
    }

    fn absent_targets(&self) -> Vec<AbsentTarget> {
        let mut absent: Vec<AbsentTarget> = Vec::new();
        for jump in &self.flow.jumps {
            let Destination::Absent(target) = jump.destination else { continue };
            let line = self.line_of(jump.position);
            match absent.iter_mut().find(|known| known.target == target) {
                Some(known) => known.from.extend([line]),
                None => absent.push(AbsentTarget { target, from: [line].into() }),
            }
        }
        absent
    }
}

/// Some steps of `line`, as a listing writes them.
pub(crate) fn spell(line: &Line, span: Span) -> String {
    spelling::write_steps(&line.codes[span.range()]).text
}
