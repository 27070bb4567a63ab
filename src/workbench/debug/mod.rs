//! The debugger: typed commands in, typed replies out. `parse` and `text` make text of both.

mod arguments;
mod command;
mod completion;
mod documents;
mod editing;
#[cfg(test)]
mod editing_tests;
mod execute;
mod facts;
mod following;
#[cfg(test)]
mod history_tests;
mod library;
mod motion;
mod parse;
mod questions;
mod reply;
mod revision;
mod spelled;
#[cfg(test)]
mod tests;
pub mod text;
mod timeline;
mod traps;
mod undo;
mod uses;

use crate::computer::basic::{BasicError, Record};
use crate::computer::machine::{Machine, Stop};
use crate::computer::memory::Cell;
use crate::listing::{Document, Listing};
use crate::tools::check;
pub use command::{Command, CommandError, FileRequest, Goal, TrapChoice};
pub use completion::Completer;
use documents::Documents;
pub use documents::MAX_UNDOS;
use facts::MoveFacts;
pub use library::Progress;
use motion::Move;
pub use reply::{HaltReason, Reply, Undone};
pub use timeline::Event;
use timeline::Timeline;
pub use traps::Trap;
use traps::Traps;

/// Runs a [`Machine`] a line at a time, forwards and backwards.
///
/// ```
/// use pc1211::{Cell, Debugger, LineNumber, Listing, Machine, Model, Progress};
///
/// let mut machine = Machine::new(Model::Pc1211);
/// machine.load(&Listing::parse("10 I=14\n20 I=I+1\n30 A(I)=7\n40 END")?)?;
/// machine.start();
/// let mut debugger = Debugger::new(machine);
///
/// assert_eq!(debugger.step(1000), Progress::Arrived);
/// assert_eq!(debugger.line(), LineNumber::new(20));
///
/// // A watch sees a write by any name: A(15) is O.
/// let o = Cell::from_letter('O').unwrap();
/// debugger.watch(o);
/// assert_eq!(debugger.resume(1000), Progress::Watch(o));
/// assert_eq!(debugger.writes()[0].new.to_string(), "7.");
///
/// assert!(debugger.back());
/// assert_eq!(debugger.line(), LineNumber::new(30));
/// assert_eq!(debugger.machine().cell(o).unwrap().to_string(), "0.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Debugger {
    timeline: Timeline,
    documents: Documents,
    /// Until the debugger is attached, it only passes events through to the machine.
    is_attached: bool,
    traps: Traps,
    /// Without a move, an attached debugger holds the machine still.
    current_move: Option<Move>,
    /// The statement count at which a watch last halted us; `reverse` goes on past that write.
    watch_reported_at: Option<u64>,
    /// What [`Command::Repeat`] does.
    repeatable: Command,
    /// The replies that the session has not yet taken.
    replies: Vec<Reply>,
    last_move: MoveFacts,
    /// The cells that the last move or `set` wrote.
    just_written: Vec<Cell>,
    /// Records not yet taken for a trace; `None` if there is no trace.
    traced: Option<Vec<Record>>,
}

impl Debugger {
    /// The debugger can be attached later only if it keeps history.
    pub(crate) fn detached(machine: Machine, document: Document, keeps_history: bool) -> Self {
        let mut documents = Documents::default();
        documents.replace(document);
        Self {
            timeline: Timeline::new(machine, keeps_history),
            documents,
            is_attached: false,
            traps: Traps::default(),
            current_move: None,
            watch_reported_at: None,
            repeatable: Command::Move(Goal::Line, 1),
            replies: Vec::new(),
            last_move: MoveFacts::default(),
            just_written: Vec::new(),
            traced: None,
        }
    }

    /// The machine as it is now.
    pub fn machine(&self) -> &Machine {
        self.timeline.machine()
    }

    /// The error that the machine shows, with the cause that `check` gives for it.
    pub(crate) fn error(&self) -> Option<BasicError> {
        self.machine().error().map(|error| check::diagnose(error, self.listing()))
    }

    pub(crate) fn listing(&self) -> &Listing {
        self.document().listing()
    }

    pub(crate) fn traps(&self) -> &Traps {
        &self.traps
    }

    pub(crate) fn last_move(&self) -> &MoveFacts {
        &self.last_move
    }

    #[cfg(feature = "render")]
    pub(crate) fn just_written(&self) -> &[Cell] {
        &self.just_written
    }

    pub(crate) fn is_attached(&self) -> bool {
        self.is_attached
    }

    /// Whether the debugger is attached and waits for a command.
    pub(crate) fn is_holding(&self) -> bool {
        self.is_attached && self.current_move.is_none()
    }

    pub(crate) fn wants_to_run(&self) -> bool {
        self.machine().is_running() && !self.is_holding()
    }

    /// Holds the machine where it is, and says where.
    pub(crate) fn attach(&mut self) {
        self.hold();
        self.halt(HaltReason::Arrived);
    }

    /// Holds the machine where it is.
    pub(crate) fn hold(&mut self) {
        self.is_attached = true;
        self.current_move = None;
        self.choose_records();
        self.explain_last_line();
    }

    /// Lets the machine run free.
    pub(crate) fn detach(&mut self) {
        self.is_attached = false;
        self.current_move = None;
        self.choose_records();
    }

    /// Starts over with another machine and its document, keeping the traps.
    pub(crate) fn restart(&mut self, machine: Machine, document: Document) {
        let before = self.program_with_breakpoints();
        let old_run = std::mem::replace(&mut self.timeline, Timeline::new(machine, true));
        self.documents.restart(document, old_run);
        self.move_breakpoints_from(&before);
        self.current_move = None;
        self.choose_records();
    }

    pub(crate) fn forget_traps(&mut self) {
        self.traps = Traps::default();
    }

    pub(crate) fn start_tracing(&mut self) {
        self.traced = Some(Vec::new());
        self.choose_records();
    }

    pub(crate) fn is_tracing(&self) -> bool {
        self.traced.is_some()
    }

    /// At the very end, gives up the record of an INPUT that waits for more.
    pub(crate) fn close(&mut self) {
        self.timeline.close_unfinished_record();
        let records = self.timeline.take_records().into_iter();
        if let Some(traced) = &mut self.traced {
            traced.extend(records.filter(|record| !record.writes.is_empty()));
        }
    }

    pub(crate) fn take_traced(&mut self) -> Vec<Record> {
        self.traced.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub(crate) fn take_replies(&mut self) -> Vec<Reply> {
        std::mem::take(&mut self.replies)
    }

    /// Runs like [`Machine::run`], but no further than the move under way allows.
    pub(crate) fn run(&mut self, budget: u64) -> Stop {
        let end = self.machine().statements().saturating_add(budget);
        loop {
            let left = end - self.machine().statements();
            let stop = self.timeline.run(if self.must_look_at_each() { left.min(1) } else { left });
            self.observe(Some(&stop));
            if stop != Stop::Budget || !self.wants_to_run() || self.machine().statements() == end {
                return stop;
            }
        }
    }

    /// Records cost time, so they are kept only for a trace or a watch.
    fn choose_records(&mut self) {
        let is_watching = self.is_attached && self.traps.has_watches();
        self.timeline.keep_records(self.traced.is_some() || is_watching);
    }
}
