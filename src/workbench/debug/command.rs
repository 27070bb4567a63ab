//! What the debugger can be told, and why it may refuse.

use super::spelled::Spelled;
use super::traps::{Breakpoint, Watch};
use crate::computer::basic::{BasicError, ErrorKind, Target};
use crate::computer::memory::{Cell, Line, LineNumber, TooLarge};
use crate::computer::spelling::UnknownCharacter;
use crate::computer::syntax::{Item, SyntaxErrorKind};
use crate::listing::Finding;
use crate::listing::names::UnknownName;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Moves forwards to the goal, this many times.
    Move(Goal, u64),
    /// Goes back this many lines.
    Back(u64),
    /// Runs backwards to a breakpoint or watch.
    Reverse,
    /// The latest `step`, `stmt`, `next` or `back` once more.
    Repeat,
    Break(Breakpoint),
    Watch(Watch),
    /// Toggles the breakpoint on the line with this index.
    ToggleBreakpoint(usize),
    ToggleWatch(Cell),
    ListTraps,
    Delete(TrapChoice),
    Print(Spelled<Item>),
    /// Assignments, with cells in place of their names. History replays them from this text.
    Set(String),
    Cells,
    Stacks,
    /// Lists the source round the line with this index, or round the statement in hand.
    List(Option<usize>),
    /// The lines with numbers from the first to the second.
    ListRange(u16, u16),
    MemoryUse,
    Why(Cell),
    UsesOfCell(Cell),
    /// Tells what the line with this index uses.
    UsesOfLine(usize),
    /// Help for one command, or for all commands.
    Help(Option<&'static CommandHelp>),
    /// Stores a line, or deletes it if it has no codes.
    Edit(Spelled<Line>),
    Undo,
    Goto(Target),
    Call(Target),
    Name(Cell, String),
    /// A comment for the line with this index.
    Note(usize, String),
    File(FileRequest),
    Quit,
}

impl Command {
    /// Whether the command runs the program, forwards or backwards.
    pub fn is_move(&self) -> bool {
        matches!(
            self,
            Self::Move(..)
                | Self::Back(_)
                | Self::Reverse
                | Self::Repeat
                | Self::Goto(_)
                | Self::Call(_)
        )
    }
}

/// A request that only the host can carry out, since it needs files. Paths are as they were typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileRequest {
    Restart,
    /// Saves to this file, or to where the program came from.
    Save(Option<String>),
    Open(String),
    InsertTape(String),
}

/// How far a move forwards goes. A breakpoint or a watch ends any move early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Statement,
    Line,
    /// A line, without stopping in subroutines deeper than the start.
    LineOver,
    /// Out of the subroutine.
    Return,
    /// Run to the start of this line.
    Until(Target),
    /// Run on until a breakpoint, a watch or the program's end.
    Trap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrapChoice {
    All,
    /// Everything that one word may mean. The first meaning that has a trap is taken.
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
    /// The short form; empty if the command has none.
    pub short: &'static str,
    pub arguments: &'static str,
    pub purpose: &'static str,
}

pub(super) type Parsed<T = Command> = Result<T, CommandError>;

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
    /// The command needs arguments, as this example shows.
    NeedsArguments(&'static str),
    NeedsExpression,
    BadLineNumber,
    BadLine(BasicError),
    /// The editor's text, by its first error.
    UnreadableText(Box<Finding>),
    TooLarge(TooLarge),
    NotStored {
        number: LineNumber,
        reason: ErrorKind,
    },
    /// The longer program would take the place of a cell that is in use.
    CellInTheWay {
        /// The line that was typed; `None` for an editor's whole text.
        number: Option<LineNumber>,
        cell: Cell,
    },
    /// The edited text is a program of several parts, into which no run can follow it.
    NeedsRestart {
        /// A number that two of its lines have.
        twice: Option<LineNumber>,
    },
    AlreadyInCall,
    UnknownCharacter(UnknownCharacter),
    UnknownName(UnknownName),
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
    NothingToUndo,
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
