//! What the debugger answers. These are facts; `text` puts them into words.

use std::collections::BTreeSet;

use super::Debugger;
use super::command::{CommandHelp, FileRequest, HistoryEdge};
use super::facts::MoveFacts;
use super::traps::{NumberedTrap, TrapHit};
use crate::computer::basic::{BasicError, LineEdit, Screen, Site, Target, Write};
use crate::computer::machine::LoopFrame;
use crate::computer::memory::{Cell, Line, LineNumber, Value};
use crate::listing::Respelled;
use crate::tools::flow::reference::{
    CellFacts, ComputedJump, LineFacts, LineId, Routine, Subscript,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// What a move has done.
    Moved(MoveFacts),
    /// The machine is held, and the debugger waits for a command.
    Halted(HaltReason, Location),
    /// The trap that has just been set, or all the traps.
    Traps(Vec<NumberedTrap>),
    TrapsRemoved(Vec<NumberedTrap>),
    Value {
        expression: String,
        value: Value,
    },
    Assigned(Vec<Write>),
    /// The cells that are named or not 0, and the highest subscript that there is.
    Cells {
        listed: Vec<(Cell, Value)>,
        highest: usize,
    },
    /// Both stacks are outermost first.
    Stacks {
        location: Location,
        calls: Vec<LineNumber>,
        loops: Vec<LoopFrame>,
    },
    Source(Vec<ListedLine>),
    MemoryUse(MemoryUse),
    /// What `cell` holds, and the writes that led to it, latest first.
    History {
        cell: Cell,
        value: Value,
        writes: Vec<PastWrite>,
    },
    UsesOfCell(Box<CellUses>),
    UsesOfLine(Box<LineUses>),
    Help(Vec<&'static CommandHelp>),
    Edited(LineEdit),
    /// This many lines have other numbers.
    Renumbered(usize),
    /// An edit has left no room for a cell that the program names, as `check` puts it.
    NoRoom(String),
    Undone(Undone),
    Respelled(Respelled),
    /// NEW or CLOAD has put an end to all that belonged to the last program.
    ProgramReplaced,
    Named {
        cell: Cell,
        name: String,
    },
    FileWanted(FileRequest),
    QuitWanted,
}

/// What `undo` has taken back.
#[derive(Clone, Debug, PartialEq)]
pub enum Undone {
    /// An edit, and the changes that undoing it has made to the machine's program.
    Edit(Vec<Reply>),
    /// NEW or CLOAD.
    Replacement,
    Restart,
}

#[derive(Clone, Debug, PartialEq)]
pub enum HaltReason {
    /// The move has gone as far as it was told to, or the debugger has only now been attached.
    Arrived,
    Trap(TrapHit),
    Interrupted,
    /// STOP or the break key, with what the display shows of it.
    Break(Screen),
    /// The location says whether by an error.
    ProgramOver,
    Edge(HistoryEdge),
}

/// Where the machine stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    /// The statement in hand; `None` past the last one.
    pub site: Option<Site>,
    pub state: RunState,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RunState {
    CanGoOn,
    WaitsForInput,
    Failed(BasicError),
    Ended,
}

impl Location {
    pub(super) fn of(debugger: &Debugger) -> Self {
        let machine = debugger.machine();
        let state = match debugger.error() {
            Some(error) => RunState::Failed(error),
            None if machine.is_asking() => RunState::WaitsForInput,
            None if machine.view().can_continue() => RunState::CanGoOn,
            None => RunState::Ended,
        };
        Self { site: machine.view().current(), state }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ListedLine {
    pub line: Line,
    /// The comments above the line.
    pub comments: Vec<String>,
    pub has_breakpoint: bool,
    /// Whether the line holds the statement in hand.
    pub is_current: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryUse {
    pub total_steps: usize,
    pub program_steps: usize,
    pub lines: usize,
    /// The cells above Z that the program leaves, and how many of them are not 0.
    pub flexible_cells: usize,
    pub flexible_in_use: usize,
    pub highest_subscript: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PastWrite {
    /// `None` if the write was made by hand.
    pub site: Option<Site>,
    pub write: Write,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CellUses {
    pub cell: Cell,
    pub facts: CellFacts,
    /// The lines whose computed subscripts may reach the cell as well.
    pub maybe_read_in: BTreeSet<LineId>,
    pub maybe_written_in: BTreeSet<LineId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LineUses {
    pub line: Line,
    pub facts: LineFacts,
    pub subscripts: Vec<Subscript>,
    pub computed_jumps: Vec<ComputedJump>,
    /// The targets that the line jumps to, and the program does not have.
    pub absent_targets: Vec<Target>,
    /// Present if the line is an entry point, or is called.
    pub routine: Option<Routine>,
}
