//! Stepping, history and the command table: one engine for every front end.

mod commands;
mod explain;
mod motion;
mod reports;
#[cfg(test)]
pub mod tests;
mod timeline;
mod traps;

use crate::listing::Listing;
use crate::machine::{Machine, Record, Stop};
use crate::memory::Cell;
pub use commands::Request;
pub use explain::INPUTS_LEAD;
use motion::Move;
pub use reports::{call_stack, loop_stack};
pub use timeline::Event;
use timeline::Timeline;
use traps::Traps;

/// A complaint is shown, and the debugger goes on.
type Outcome<T = ()> = Result<T, String>;

/// Runs a machine. Until it is attached it only passes things through.
pub struct Debugger {
    timeline: Timeline,
    /// What was loaded, for its comments and names.
    listing: Listing,
    is_attached: bool,
    traps: Traps,
    /// The command being carried out; without one an attached debugger holds the machine still.
    motion: Option<Move>,
    /// The statement count at which a watch last stopped us; `reverse` goes on past that write.
    watch_reported_at: Option<u64>,
    /// What an empty line does.
    repeatable: String,
    replies: Vec<Reply>,
    last_step: Explanation,
    /// Records waiting for the host to put them in a trace.
    traced: Option<Vec<Record>>,
}

/// A line that the debugger says.
pub struct Reply {
    pub text: String,
    pub is_shown_by_inspector: bool,
}

/// What the latest step did.
#[derive(Default)]
pub struct Explanation {
    pub lines: Vec<String>,
    pub written: Vec<Cell>,
}

impl Debugger {
    /// It can be attached only if it keeps history.
    pub fn new(machine: Machine, listing: Listing, keeps_history: bool) -> Self {
        Self {
            timeline: Timeline::new(machine, keeps_history),
            listing,
            is_attached: false,
            traps: Traps::default(),
            motion: None,
            watch_reported_at: None,
            repeatable: "step".into(),
            replies: Vec::new(),
            last_step: Explanation::default(),
            traced: None,
        }
    }

    pub fn machine(&self) -> &Machine {
        self.timeline.machine()
    }

    pub fn listing(&self) -> &Listing {
        &self.listing
    }

    pub fn traps(&self) -> &Traps {
        &self.traps
    }

    pub fn last_step(&self) -> &Explanation {
        &self.last_step
    }

    pub fn is_attached(&self) -> bool {
        self.is_attached
    }

    /// Whether it is attached and waits for a command.
    pub fn is_holding(&self) -> bool {
        self.is_attached && self.motion.is_none()
    }

    pub fn wants_to_run(&self) -> bool {
        self.machine().is_running() && !self.is_holding()
    }

    /// Stops the machine where it is.
    pub fn attach(&mut self) {
        self.is_attached = true;
        self.explain_last_line();
        self.halt();
    }

    /// Lets the machine run free.
    pub fn detach(&mut self) {
        (self.is_attached, self.motion) = (false, None);
        self.choose_records();
    }

    /// Starts over with a freshly read program, keeping breakpoints and watches.
    pub fn restart(&mut self, machine: Machine, listing: Listing) {
        (self.timeline, self.listing) = (Timeline::new(machine, true), listing);
        self.attach();
    }

    pub fn start_tracing(&mut self) {
        self.traced = Some(Vec::new());
        self.choose_records();
    }

    pub fn take_traced(&mut self) -> Vec<Record> {
        self.traced.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub fn take_replies(&mut self) -> Vec<Reply> {
        std::mem::take(&mut self.replies)
    }

    pub fn apply(&mut self, event: Event) -> Option<Stop> {
        let stop = self.timeline.apply(event);
        self.observe(stop.as_ref());
        stop
    }

    /// Runs like [`Machine::run`], but no further than the command in hand allows.
    pub fn run(&mut self, budget: u64) -> Stop {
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

    pub fn say(&mut self, text: impl Into<String>) {
        self.say_all([text.into()]);
    }

    pub fn say_all(&mut self, lines: impl IntoIterator<Item = String>) {
        self.replies
            .extend(lines.into_iter().map(|text| Reply { text, is_shown_by_inspector: false }));
    }

    /// Says what only a front end without the inspector needs to be told.
    fn narrate(&mut self, lines: Vec<String>) {
        self.replies
            .extend(lines.into_iter().map(|text| Reply { text, is_shown_by_inspector: true }));
    }

    /// Records cost time, so they are kept only for a trace or a watch.
    fn choose_records(&mut self) {
        let is_watching = self.is_attached && self.traps.has_watches();
        self.timeline.keep_records(self.traced.is_some() || is_watching);
    }
}
