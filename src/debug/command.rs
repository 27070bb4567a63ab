//! What the debugger can be told, and why it may refuse.

use super::traps::Breakpoint;
use crate::basic::{BasicError, ErrorKind};
use crate::listing::UnknownCharacter;
use crate::memory::Cell;
use crate::syntax::{Item, SyntaxErrorKind};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Forwards, so many times.
    Move(Goal, u64),
    /// Undoes so many lines.
    Back(u64),
    /// Runs backwards to a breakpoint or watch.
    Reverse,
    /// The latest `step`, `stmt`, `next` or `back` once more.
    Repeat,
    Break(Breakpoint),
    Watch(Cell),
    /// On the line with this index.
    ToggleBreakpoint(usize),
    ToggleWatch(Cell),
    ListTraps,
    Delete(TrapChoice),
    Print(Spelled<Item>),
    /// Assignments, as they were typed.
    Set(String),
    Cells,
    Stacks,
    /// The source round the line with this index, or round the statement in hand.
    List(Option<usize>),
    MemoryUse,
    Why(Cell),
    /// For one command, or for all.
    Help(Option<&'static CommandHelp>),
    Restart,
    Quit,
}

/// How far a move forwards goes. A breakpoint or a watch ends any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Statement,
    Line,
    /// A line, without stopping in subroutines deeper than the start.
    LineOver,
    /// Out of the subroutine.
    Return,
    /// As far as nothing stops it.
    Trap,
}

/// A tree, with its text as a listing would spell it.
#[derive(Clone, Debug, PartialEq)]
pub struct Spelled<Tree> {
    pub text: String,
    pub tree: Tree,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrapChoice {
    All,
    /// All that one word may mean. The first of them that has a trap is taken.
    One {
        number: Option<usize>,
        /// The index of a line.
        line: Option<usize>,
        cell: Option<Cell>,
    },
}

/// A command as `help` shows it.
#[derive(Debug, PartialEq, Eq)]
pub struct CommandHelp {
    pub name: &'static str,
    /// Empty if it has no short form.
    pub short: &'static str,
    pub arguments: &'static str,
    pub purpose: &'static str,
}

/// Why a command was not carried out. Nothing has changed.
#[derive(Clone, Debug, PartialEq)]
pub enum CommandError {
    TooLong,
    UnknownCommand {
        word: String,
        nearest: Option<&'static str>,
    },
    AmbiguousCommand {
        word: String,
        candidates: [&'static str; 2],
    },
    NeedsCount(&'static str),
    TakesNothing(&'static str),
    NeedsExpression,
    UnknownCharacter(UnknownCharacter),
    Syntax {
        text: String,
        kind: SyntaxErrorKind,
    },
    NotACell(String),
    /// A line or a cell that does not exist.
    NotFound(ErrorKind),
    CannotEvaluate {
        text: String,
        cause: ErrorKind,
    },
    CannotSet(BasicError),
    NoTraps,
    NoSuchTrap,
    ProgramHasFailed,
    ProgramHasEnded,
    NoSubroutine,
    NoEarlierHistory(HistoryEdge),
}

/// Why there is no going further back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HistoryEdge {
    StartOfRun,
    Forgotten,
}
