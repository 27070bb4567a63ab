//! A machine and its past. Going back is a checkpoint and a replay of what came from outside.

use std::collections::VecDeque;
use std::iter::Peekable;

use crate::computer::basic::{Record, Target};
use crate::computer::machine::{Key, Machine, Replacement, Start, Stop, TapeReply};
use crate::computer::memory::{Line, Program};
use crate::computer::tape_file::{Content, TapeFile};
use crate::listing::Listing;

const STATEMENTS_PER_CHECKPOINT: u64 = 1024;
const EVENTS_PER_CHECKPOINT: usize = 8192;
/// Two million statements.
const MAX_CHECKPOINTS: usize = 2048;
/// Leaves the queues room to double within 100 MB.
const MAX_BYTES: usize = 56 << 20;
const CHECKPOINT_BYTES: usize = 5 << 10;
/// A generous size in bytes for each step of a parsed or loaded program.
const BYTES_PER_STEP: usize = 100;

/// Everything that reaches the machine from outside.
#[derive(Clone, Debug)]
pub enum Event {
    Key(Key),
    Answer(Box<str>),
    /// One pasted line, without its ENTER.
    Paste(Box<str>),
    /// Assignments, which must be valid.
    Assign(Box<str>),
    /// Program lines, pasted.
    Lines(Box<Listing>),
    /// A whole program, which must fit, where no run is under way.
    Load(Box<Listing>),
    /// A line that the debugger stores or deletes. It must be one that fits.
    Edit(Box<Line>),
    /// The same statements under other numbers, which must fit, and the new index of each line.
    Renumber(Box<(Program, Vec<usize>)>),
    /// The debugger's `goto` and `call`. The line must exist.
    Goto(Target),
    Call(Target),
    Tape(Box<TapeReply>),
    Start(Box<Start>),
    Printer(bool),
    /// The debugger goes on past a PRINT or a break.
    Resume,
    /// The machine stopped without running a statement, as it does after a final PRINT.
    Settle,
}

impl Event {
    pub(super) fn apply(&self, machine: &mut Machine) -> (Option<Stop>, Option<Replacement>) {
        (self.deliver(machine), machine.take_replacement())
    }

    fn deliver(&self, machine: &mut Machine) -> Option<Stop> {
        match self {
            Self::Key(key) => machine.press(*key),
            Self::Answer(text) => machine.answer(text),
            Self::Paste(text) => machine.paste(text),
            Self::Assign(text) => return machine.assign(text).err().map(Stop::Error),
            Self::Lines(lines) => machine.store_lines(&lines.program),
            Self::Load(listing) => drop(machine.load(listing)),
            Self::Edit(line) => drop(machine.edit_line(Line::clone(line))),
            Self::Renumber(new) => drop(machine.renumber(new.0.clone(), &new.1)),
            Self::Goto(target) => drop(machine.jump_to(*target)),
            Self::Call(target) => drop(machine.call(*target)),
            Self::Tape(reply) => machine.answer_tape(TapeReply::clone(reply)),
            Self::Start(start) => machine.start_or_refuse(start),
            Self::Printer(on) => machine.switch_printer(*on),
            Self::Resume => machine.resume(),
            Self::Settle => return Some(machine.run(0)),
        }
        machine.take_announcement()
    }

    fn is_edit(&self) -> bool {
        matches!(self, Self::Edit(_) | Self::Renumber(_))
    }

    fn bytes(&self) -> usize {
        const ALLOCATION: usize = 32;
        let held = match self {
            Self::Answer(text) | Self::Paste(text) | Self::Assign(text) => ALLOCATION + text.len(),
            Self::Tape(reply) => match &**reply {
                TapeReply::Loaded(TapeFile { content: Content::Program(program), .. }) => {
                    program.steps() * BYTES_PER_STEP
                }
                _ => CHECKPOINT_BYTES,
            },
            Self::Lines(lines) | Self::Load(lines) => lines.program.steps() * BYTES_PER_STEP,
            Self::Edit(line) => ALLOCATION + line.steps(),
            Self::Renumber(new) => new.0.steps() * BYTES_PER_STEP,
            Self::Start(_) => CHECKPOINT_BYTES,
            Self::Key(_)
            | Self::Goto(_)
            | Self::Call(_)
            | Self::Printer(_)
            | Self::Resume
            | Self::Settle => 0,
        };
        size_of::<Logged>() + held
    }
}

/// An event, and how many statements had begun when it came.
type Logged = (u64, Event);

struct Checkpoint {
    machine: Machine,
    /// How many events had ever been logged.
    events: usize,
    /// Roughly how much memory the checkpoint takes.
    bytes: usize,
}

pub struct Timeline {
    machine: Machine,
    /// Empty if no history is kept.
    checkpoints: VecDeque<Checkpoint>,
    /// The events since the oldest checkpoint.
    events: VecDeque<Logged>,
    /// Roughly how much memory all the checkpoints and events take.
    bytes: usize,
}

impl Timeline {
    pub fn new(machine: Machine, keeps_history: bool) -> Self {
        let mut timeline =
            Self { machine, checkpoints: VecDeque::new(), events: VecDeque::new(), bytes: 0 };
        if keeps_history {
            timeline.push_checkpoint();
        }
        timeline
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn keep_records(&mut self, on: bool) {
        self.machine.keep_records(on);
    }

    pub fn close_unfinished_record(&mut self) {
        self.machine.close_unfinished_record();
    }

    pub fn take_records(&mut self) -> Vec<Record> {
        self.machine.take_records()
    }

    /// The earliest statement count that can be gone back to.
    pub fn earliest(&self) -> u64 {
        self.checkpoints.front().map_or(&self.machine, |oldest| &oldest.machine).statements()
    }

    pub fn apply(&mut self, event: Event) -> (Option<Stop>, Option<Replacement>) {
        let is_entry = matches!(event, Event::Key(Key::Enter) | Event::Lines(_) | Event::Tape(_))
            && !self.machine.is_mid_statement();
        let before = (is_entry && !self.checkpoints.is_empty()).then(|| self.machine.retained());
        let outcome = event.apply(&mut self.machine);
        self.log(event);
        // Going back must never undo what was entered at the prompt, so history starts afresh.
        if before.is_some_and(|before| before != self.machine.retained()) {
            self.forget_past();
        }
        outcome
    }

    /// Takes a copy of the machine to which the `edits` have been applied, so that none is parsed twice.
    pub fn take_edited(&mut self, machine: Machine, edits: Vec<Event>) {
        self.machine = machine;
        if !self.checkpoints.is_empty() {
            self.bytes += edits.iter().map(Event::bytes).sum::<usize>();
            self.events.extend(edits.into_iter().map(|edit| (self.machine.statements(), edit)));
            self.push_checkpoint();
        }
    }

    /// Makes this moment the earliest that can be gone back to.
    pub fn forget_past(&mut self) {
        if !self.checkpoints.is_empty() {
            let events = self.events_ever();
            *self = Self::new(self.machine.clone(), true);
            self.checkpoints[0].events = events;
        }
    }

    pub fn run(&mut self, budget: u64) -> Stop {
        let Some(latest) = self.checkpoints.back() else { return self.machine.run(budget) };
        let before = self.machine.statements();
        let mut due = latest.machine.statements() + STATEMENTS_PER_CHECKPOINT;
        if before >= due {
            self.push_checkpoint();
            due = before + STATEMENTS_PER_CHECKPOINT;
        }
        let stop = self.machine.run(budget.min(due - before));
        if self.machine.statements() == before && !matches!(stop, Stop::Budget | Stop::Idle) {
            self.log(Event::Settle);
        }
        stop
    }

    fn log(&mut self, event: Event) {
        let Some(logged_before) = self.checkpoints.back().map(|latest| latest.events) else {
            return;
        };
        // Replaying an edit would parse the program again.
        let is_edit = event.is_edit();
        self.bytes += event.bytes();
        self.events.push_back((self.machine.statements(), event));
        if is_edit || self.events_ever() - logged_before >= EVENTS_PER_CHECKPOINT {
            self.push_checkpoint();
        }
        self.forget_oldest();
    }

    /// How many events can no longer be undone.
    pub fn events_forgotten(&self) -> usize {
        self.checkpoints.front().map_or(0, |oldest| oldest.events)
    }

    pub fn events_ever(&self) -> usize {
        self.events_forgotten() + self.events.len()
    }

    fn push_checkpoint(&mut self) {
        let program = self.machine.view().program();
        let is_shared =
            |latest: &Checkpoint| std::ptr::eq(latest.machine.view().program(), program);
        let own_steps =
            if self.checkpoints.back().is_some_and(is_shared) { 0 } else { program.steps() };
        let bytes = CHECKPOINT_BYTES + own_steps * BYTES_PER_STEP;
        let mut machine = self.machine.clone();
        machine.keep_records(false);
        self.checkpoints.push_back(Checkpoint { machine, events: self.events_ever(), bytes });
        self.bytes += bytes;
        self.forget_oldest();
    }

    fn forget_oldest(&mut self) {
        while self.checkpoints.len() > MAX_CHECKPOINTS
            || (self.bytes > MAX_BYTES && self.checkpoints.len() > 1)
        {
            let count = self.checkpoints[1].events - self.events_forgotten();
            self.bytes -= self.events.drain(..count).map(|(_, event)| event.bytes()).sum::<usize>();
            self.bytes -= self.checkpoints.pop_front().map_or(0, |oldest| oldest.bytes);
        }
    }

    /// The machine as it was before the statement that follows `count` ran.
    fn replay_to(&self, count: u64) -> Rerun<'_> {
        let later = self.checkpoints.partition_point(|point| point.machine.statements() <= count);
        let mut replay = self.replay_from(later.saturating_sub(1));
        replay.advance_to(count);
        replay
    }

    fn replay_from(&self, checkpoint: usize) -> Rerun<'_> {
        let Checkpoint { machine, events, .. } = &self.checkpoints[checkpoint];
        let events = self.events.range(events - self.events_forgotten()..).peekable();
        Rerun { machine: machine.clone(), events }
    }

    /// Goes back, and forgets what came after. History must be kept.
    pub fn rewind_to(&mut self, count: u64) {
        self.rewind(count, |event| matches!(event, Event::Resume | Event::Settle));
    }

    /// Undoes any `set`, `goto` or `call` since the latest statement, and says whether there was one.
    /// Edits among them go too, so the caller must make those again.
    pub fn undo_changes_by_hand(&mut self) -> bool {
        fn is_by_hand(event: &Event) -> bool {
            event.is_edit() || matches!(event, Event::Assign(_) | Event::Goto(_) | Event::Call(_))
        }
        let now = self.machine.statements();
        let latest = self.events.iter().rev();
        let mut by_hand = latest.take_while(|(at, event)| *at == now && is_by_hand(event));
        let has_any = by_hand.any(|(_, event)| !event.is_edit());
        if has_any {
            self.rewind(now, is_by_hand);
        }
        has_any
    }

    /// `is_undone_too` chooses among the last events at `count` itself.
    fn rewind(&mut self, count: u64, is_undone_too: fn(&Event) -> bool) {
        let is_undone =
            |(at, event): &mut Logged| *at > count || (*at == count && is_undone_too(event));
        while let Some((_, event)) = self.events.pop_back_if(is_undone) {
            self.bytes -= event.bytes();
        }
        let events = self.events_ever();
        while self.checkpoints.len() > 1
            && let Some(undone) = (self.checkpoints)
                .pop_back_if(|point| point.machine.statements() > count || point.events > events)
        {
            self.bytes -= undone.bytes;
        }
        self.machine = self.replay_to(count).machine;
    }

    pub fn machine_at(&self, count: u64) -> Machine {
        self.replay_to(count).machine
    }

    /// The machine before and after the statement that follows `count`; the second has its records.
    pub fn around(&self, count: u64) -> (Machine, Machine) {
        let mut replay = self.replay_to(count);
        let before = replay.machine.clone();
        replay.machine.keep_records(true);
        replay.finish_statement();
        (before, replay.machine)
    }

    /// The latest `wanted` statement counts from `since` on at which the machine passes `test`.
    pub fn latest_counts(
        &self,
        since: u64,
        wanted: usize,
        test: impl Fn(&Machine) -> bool,
    ) -> Vec<u64> {
        self.search_back(since, wanted, false, |machine, found| {
            found.extend(test(machine).then(|| machine.statements()));
        })
    }

    /// The latest `wanted` things that `probe` finds at the statement counts from `since` on,
    /// latest first. A replay sends nothing out: no beep, paper or tape.
    pub fn search_back<T>(
        &self,
        since: u64,
        wanted: usize,
        with_records: bool,
        mut probe: impl FnMut(&mut Machine, &mut Vec<T>),
    ) -> Vec<T> {
        let mut found = Vec::new();
        let mut end = self.machine.statements();
        for (index, checkpoint) in self.checkpoints.iter().enumerate().rev() {
            let start = checkpoint.machine.statements();
            let mut in_stretch = Vec::new();
            let mut replay = self.replay_from(index);
            replay.machine.keep_records(with_records);
            // The moment of a checkpoint belongs to the stretch that it ends.
            for count in since.max(start + u64::from(index > 0))..=end {
                replay.advance_to(count);
                probe(&mut replay.machine, &mut in_stretch);
            }
            found.extend(in_stretch.into_iter().rev().take(wanted - found.len()));
            end = start;
            if found.len() == wanted || end < since {
                break;
            }
        }
        found
    }
}

struct Rerun<'past> {
    machine: Machine,
    events: Peekable<std::collections::vec_deque::Iter<'past, Logged>>,
}

impl Rerun<'_> {
    /// Runs one statement with its answers, but without what was changed by hand after it.
    fn finish_statement(&mut self) {
        let count = self.machine.statements() + 1;
        while self.machine.statements() < count && self.machine.run(1) != Stop::Idle {}
        while self.machine.is_mid_statement()
            && let Some((_, event)) = self.events.next_if(|(at, _)| *at <= count)
        {
            event.apply(&mut self.machine);
        }
    }

    fn advance_to(&mut self, count: u64) {
        loop {
            let now = self.machine.statements();
            while let Some((_, event)) = self.events.next_if(|(at, _)| *at <= now) {
                event.apply(&mut self.machine);
            }
            let until = self.events.peek().map_or(count, |(at, _)| count.min(*at));
            if now >= count || self.machine.run(until - now) == Stop::Idle {
                return;
            }
        }
    }
}
