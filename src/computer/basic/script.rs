//! The parsed program: a cache of the stored bytes, laid flat for running.

use std::fmt;
use std::sync::Arc;

use super::lookups::{self, Lookup};
use super::{ErrorKind, timing};
use crate::computer::memory::{Line, LineNumber, Program, Text, Value};
use crate::computer::number::Number;
use crate::computer::spelling::{self, UnknownCharacter};
use crate::computer::syntax::{self, Item, Operation, Statement, TextExpr};

/// Identifies a statement of a [`Script`]. One past the last statement is the program's end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position(usize);

impl Position {
    /// Where the subroutine of a debugger's `call` returns to.
    pub const OUTSIDE: Self = Self(usize::MAX);

    /// A program has fewer statements than steps, so this always fits.
    #[cfg(feature = "formats")]
    pub fn index(self) -> u16 {
        self.0 as u16
    }

    #[cfg(feature = "formats")]
    pub fn from_index(index: u16) -> Self {
        Self(index.into())
    }

    /// How many statements come before this one.
    pub fn ordinal(self) -> usize {
        self.0
    }

    #[inline]
    pub fn following(self) -> Self {
        Self(self.0 + 1)
    }

    pub fn preceding(self) -> Self {
        Self(self.0.saturating_sub(1))
    }
}

/// Where a jump or a start goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Line(Number),
    Label(Text),
}

impl Target {
    /// A line number, or a label with or without its quotes.
    pub fn named(text: &str) -> Result<Self, UnknownCharacter> {
        if let Ok(number) = text.parse::<i32>() {
            return Ok(Self::Line(number.into()));
        }
        Ok(Self::Label(Text::new(&spelling::read_characters(text.trim_matches('"'))?)))
    }

    /// The target, if it is known without running the program.
    pub fn fixed(item: &Item) -> Option<Self> {
        match item {
            Item::Number(expression) => expression.as_constant().map(Self::Line),
            Item::Text(TextExpr::Quoted(codes, _)) => Some(Self::Label(Text::new(codes))),
            Item::Text(TextExpr::Variable(_)) => None,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(formatter, "line {}", Value::Number(*number).brief()),
            Self::Label(label) => write!(formatter, "label \"{label}\""),
        }
    }
}

/// A statement, with all that can be worked out before it runs.
#[derive(Debug, PartialEq, Eq)]
pub struct Instruction {
    pub statement: Statement,
    /// The microseconds that the statement takes, and that each statement guarded by its IFs takes.
    pub(super) cost: u64,
    pub(super) guarded_costs: Vec<u64>,
    /// The destination of the GOTO or GOSUB, if that is a constant and the line exists.
    pub(super) jump: Option<Position>,
    pub(super) next_line: Position,
    line: usize,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Script {
    program: Arc<Program>,
    instructions: Vec<Instruction>,
    line_starts: Vec<Position>,
    labels: Vec<(Text, Position)>,
    /// The lookups of each statement. They are kept apart, since only the journal needs them.
    lookups: Vec<Vec<Vec<Lookup>>>,
}

impl Script {
    pub fn new(program: Arc<Program>) -> Self {
        let mut script = Self { program: Arc::clone(&program), ..Self::default() };
        for (line, stored) in program.lines.iter().enumerate() {
            let parsed = syntax::parse_line(&stored.codes);
            let start = Position(script.instructions.len());
            let next_line = Position(start.0 + parsed.statements.len());
            script.line_starts.push(start);
            script.labels.extend(parsed.label.map(|label| (label, start)));
            script.instructions.extend(parsed.statements.into_iter().map(|statement| {
                let cost = timing::cost(&statement.action);
                let guarded_costs =
                    statement.chain().skip(1).map(|link| timing::cost(&link.action)).collect();
                Instruction { statement, cost, guarded_costs, jump: None, next_line, line }
            }));
        }
        for index in 0..script.instructions.len() {
            script.instructions[index].jump = script.fixed_jump(Position(index));
            script.lookups.push(lookups::by_stage(script.statement(Position(index))));
        }
        script
    }

    fn fixed_jump(&self, position: Position) -> Option<Position> {
        let (Operation::Goto(item) | Operation::Gosub(item)) = self.final_action(position) else {
            return None;
        };
        self.find(Target::fixed(item)?, Some(position)).ok()
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    #[inline]
    pub fn get(&self, position: Position) -> Option<&Instruction> {
        self.instructions.get(position.0)
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        (0..self.instructions.len()).map(Position)
    }

    pub fn statement(&self, position: Position) -> &Statement {
        &self.instructions[position.0].statement
    }

    /// What the statement does once all its IFs hold.
    pub fn final_action(&self, position: Position) -> &Operation {
        let statement = self.statement(position);
        &statement.chain().last().unwrap_or(statement).action
    }

    pub fn line_index(&self, position: Position) -> usize {
        self.instructions[position.0].line
    }

    pub fn line(&self, position: Position) -> &Line {
        &self.program.lines[self.line_index(position)]
    }

    /// The first statement of a line. Past the last line, this is the program's end.
    pub fn line_start(&self, line: usize) -> Position {
        self.line_starts.get(line).copied().unwrap_or(Position(self.instructions.len()))
    }

    pub fn positions_in(&self, line: usize) -> impl Iterator<Item = Position> + use<> {
        (self.line_start(line).0..self.line_start(line + 1).0).map(Position)
    }

    pub fn opens_line(&self, position: Position) -> bool {
        self.line_starts[self.line_index(position)] == position
    }

    pub fn next_line(&self, position: Position) -> Position {
        self.instructions[position.0].next_line
    }

    pub fn label(&self, line: usize) -> Option<Text> {
        let found = self.labels.binary_search_by_key(&self.line_start(line), |&(_, start)| start);
        found.ok().map(|index| self.labels[index].0)
    }

    /// Looks for `target` as a jump at `from` would. Assumed: labels are searched from the start.
    pub fn find(&self, target: Target, from: Option<Position>) -> Result<Position, ErrorKind> {
        let found = match target {
            Target::Line(number) => {
                let from = from.map_or(0, |position| self.line_index(position));
                LineNumber::new(number.integer_part())
                    .and_then(|number| self.program.find(number, from))
                    .map(|line| self.line_starts[line])
            }
            Target::Label(wanted) => {
                self.labels.iter().find(|(label, _)| *label == wanted).map(|&(_, start)| start)
            }
        };
        found.ok_or(ErrorKind::NoSuchTarget(target))
    }
}

/// A statement that can still be named after CHAIN or an edit has replaced its program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    script: Arc<Script>,
    position: Position,
}

impl Site {
    pub(super) fn new(script: Arc<Script>, position: Position) -> Self {
        Self { script, position }
    }

    pub fn script(&self) -> &Arc<Script> {
        &self.script
    }

    pub fn position(&self) -> Position {
        self.position
    }

    /// The lookups that the statement makes after its first `writes` writes.
    pub(super) fn lookups(&self, writes: usize) -> &[Lookup] {
        self.script.lookups[self.position.0].get(writes).map_or(&[], Vec::as_slice)
    }

    pub fn line(&self) -> &Line {
        self.script.line(self.position)
    }

    /// The index of the statement's line in its program.
    pub fn line_index(&self) -> usize {
        self.script.line_index(self.position)
    }

    pub fn opens_line(&self) -> bool {
        self.script.opens_line(self.position)
    }

    pub fn statement(&self) -> &Statement {
        self.script.statement(self.position)
    }
}
