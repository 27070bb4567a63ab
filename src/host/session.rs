//! A machine joined to the world. Front ends feed it events, pump it, and show its outputs.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::beeper::Beeps;
use super::deck::Deck;
use super::pacer::{Pacer, Speed};
use super::trace::{self, LineFile};
use super::{Failure, Launch, Store, files};
use crate::basic::{BasicError, Screen};
use crate::debug::{Debugger, Event, Reply, Request};
use crate::listing::{Diagnostic, Encoding, Listing};
use crate::machine::{Key, Lcd, Machine, Stop};

/// Statements between two looks at the keyboard: a millisecond or so.
const SLICE: u64 = 20_000;

/// What the options plug into the machine.
pub struct Peripherals {
    pub speed: Speed,
    pub is_muted: bool,
    pub tape: Option<PathBuf>,
    pub encoding: Option<&'static Encoding>,
    pub printer: Option<PathBuf>,
    pub trace: Option<PathBuf>,
    pub max_statements: Option<u64>,
}

pub enum Output {
    Screen(Screen),
    Paper(Vec<String>),
    Beep(Duration),
    Finished(Ending),
    Reply(Reply),
    Notice(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    End,
    Break,
    Error(BasicError),
    /// `--max-statements`.
    Limit,
}

/// When to pump again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    AtOnce,
    At(Instant),
    AfterInput,
}

pub struct Session {
    pub debugger: Debugger,
    /// `None` if the machine was switched on rather than given a program to run.
    launch: Option<Launch>,
    pub seed: Option<u64>,
    store: Option<Store>,
    is_saving_failing: bool,
    peripherals: Peripherals,
    deck: Deck,
    paper: Option<LineFile>,
    trace: Option<LineFile>,
    pacer: Pacer,
    beeps: Option<Beeps>,
    /// At real speed, what a statement has come to while its time has yet to pass.
    held: Option<Stop>,
    /// Keys typed while the machine was busy.
    queue: VecDeque<Event>,
    limit: Option<u64>,
    outputs: Vec<Output>,
}

impl Session {
    pub fn new(
        mut machine: Machine,
        listing: Listing,
        peripherals: Peripherals,
        keeps_history: bool,
    ) -> Result<Self, Failure> {
        machine.switch_printer(peripherals.printer.is_some());
        let mut debugger = Debugger::new(machine, listing, keeps_history);
        if peripherals.trace.is_some() {
            debugger.start_tracing();
        }
        Ok(Self {
            debugger,
            launch: None,
            seed: None,
            store: None,
            is_saving_failing: false,
            deck: Deck::new(peripherals.tape.clone(), peripherals.encoding),
            paper: peripherals.printer.as_deref().map(LineFile::append).transpose()?,
            trace: peripherals.trace.as_deref().map(LineFile::create).transpose()?,
            limit: peripherals.max_statements,
            peripherals,
            pacer: Pacer::default(),
            beeps: None,
            held: None,
            queue: VecDeque::new(),
            outputs: Vec::new(),
        })
    }

    pub fn launched_by(self, launch: Launch) -> Self {
        Self { seed: launch.seed_for(self.debugger.listing()), launch: Some(launch), ..self }
    }

    pub fn kept_in(self, store: Store) -> Self {
        Self { store: Some(store), ..self }
    }

    pub fn machine(&self) -> &Machine {
        self.debugger.machine()
    }

    pub fn is_launched(&self) -> bool {
        self.launch.is_some()
    }

    /// The display, which is blank until the statement in hand has had its time.
    pub fn lcd(&self) -> Lcd {
        let lcd = self.machine().lcd();
        if self.held.is_some() {
            Lcd { screen: Screen::default(), cursor: None, ..lcd }
        } else {
            lcd
        }
    }

    pub fn is_busy(&self) -> bool {
        self.held.is_some() || self.debugger.wants_to_run()
    }

    pub fn speed(&self) -> Speed {
        self.peripherals.speed
    }

    pub fn set_speed(&mut self, speed: Speed) {
        self.peripherals.speed = speed;
        self.stop_waiting();
    }

    pub fn notify(&mut self, notice: impl Into<String>) {
        self.outputs.push(Output::Notice(notice.into()));
    }

    pub fn take_outputs(&mut self) -> Vec<Output> {
        if self.held.is_none() {
            self.outputs.extend(self.debugger.take_replies().into_iter().map(Output::Reply));
        }
        std::mem::take(&mut self.outputs)
    }

    /// Delivers `event` once the machine listens, so that typing ahead loses nothing.
    pub fn send(&mut self, event: Event) {
        self.queue.push_back(event);
    }

    pub fn forget_typing(&mut self) {
        self.queue.clear();
    }

    /// Delivers `event` at once, even to a running program.
    pub fn send_now(&mut self, event: Event) -> Result<(), Failure> {
        self.debugger.apply(event).map_or(Ok(()), |stop| self.handle(stop))
    }

    pub fn run_again(&mut self) -> Result<(), Failure> {
        self.stop_waiting();
        let start = self.launch.as_ref().map(|launch| launch.start.clone()).unwrap_or_default();
        self.send_now(Event::Start(Box::new(start)))
    }

    /// Gives the debugger a command line. Returns whether to go on.
    pub fn command(&mut self, line: &str) -> bool {
        self.stop_waiting();
        match self.debugger.command(line) {
            Some(Request::Restart) => {
                if let Err(failure) = self.restart() {
                    self.debugger.say(format!("cannot restart: {failure}"));
                }
                true
            }
            request => request.is_none(),
        }
    }

    fn restart(&mut self) -> Result<(), Failure> {
        let (mut machine, mut listing) = (self.machine().clone(), self.debugger.listing().clone());
        match &self.launch {
            Some(launch) => {
                if launch.can_read_again() {
                    listing = launch.read(false)?;
                }
                machine = launch.machine(&listing)?;
                machine.switch_printer(self.machine().printer_on());
            }
            None => machine.start(),
        }
        self.debugger.say_all(listing.diagnostics.iter().map(Diagnostic::brief));
        self.debugger.restart(machine, listing);
        Ok(())
    }

    /// Saves the program in memory as a new listing in the current folder.
    pub fn save_listing(&self) -> Result<PathBuf, Failure> {
        let program = self.machine().basic().script().program();
        if program.lines.is_empty() {
            return Err(Failure::Unusable("there is no program in memory to save".into()));
        }
        let listing = match self.debugger.listing() {
            loaded if loaded.program == *program => loaded.clone(),
            _ => Listing::from_program(program.clone(), None, ""),
        };
        let text = listing.to_string();
        let here = files::create_beside_with(Path::new("program.bas"), text.as_bytes());
        let path = here.or_else(|failure| match &self.store {
            Some(store) => store.keep_listing(&listing, "program.bas"),
            None => Err(failure),
        })?;
        Ok(std::path::absolute(&path).unwrap_or(path))
    }

    /// Cuts short a PAUSE, a BEEP or a statement's time.
    pub fn stop_waiting(&mut self) {
        self.pacer.cancel();
        self.beeps = None;
    }

    /// Flushes the files if the machine waits, and saves the memory if that is due.
    pub fn save_progress(&mut self, pace: Pace) -> Result<(), Failure> {
        if pace != Pace::AtOnce {
            self.flush()?;
        }
        if self.store.as_ref().is_some_and(|store| pace == Pace::AfterInput || store.is_overdue()) {
            let outcome = self.keep_memory();
            let was_failing = std::mem::replace(&mut self.is_saving_failing, outcome.is_err());
            if let (Err(failure), false) = (outcome, was_failing) {
                self.notify(format!("the memory is not saved: {failure}"));
            }
        }
        Ok(())
    }

    /// Does one slice of work.
    pub fn work(&mut self) -> Result<Pace, Failure> {
        self.write_trace()?;
        let wants_break = |event: &Event| matches!(event, Event::Key(Key::On));
        // The break key does not wait its turn, and what was typed before it is void.
        if let Some(at) = self.is_busy().then(|| self.queue.iter().position(wants_break)).flatten()
        {
            self.queue.drain(..=at);
            self.held.take().map_or(Ok(()), |stop| self.handle(stop))?;
            self.stop_waiting();
            self.send_now(Event::Key(Key::On))?;
        } else if let Some(deadline) = self.pacer.pending(Instant::now()) {
            return Ok(Pace::At(deadline));
        } else if let Some(stop) = self.held.take() {
            self.handle(stop)?;
        } else if self.debugger.wants_to_run() {
            self.run_slice()?;
        } else if let Some(event) = self.queue.pop_front() {
            self.send_now(event)?;
        } else {
            return Ok(Pace::AfterInput);
        }
        Ok(Pace::AtOnce)
    }

    fn run_slice(&mut self) -> Result<(), Failure> {
        let allowed =
            self.limit.map_or(SLICE, |limit| limit.saturating_sub(self.machine().statements()));
        let is_real = self.speed() == Speed::Real;
        let clock = self.machine().clock();
        let stop = self.debugger.run(allowed.min(if is_real { 1 } else { SLICE }));
        if allowed == 0 && stop == Stop::Budget {
            self.debugger.apply(Event::Key(Key::On));
            self.limit = self
                .peripherals
                .max_statements
                .map(|more| self.machine().statements().saturating_add(more));
            self.outputs.push(Output::Finished(Ending::Limit));
            return Ok(());
        }
        if is_real {
            self.pacer.wait(
                self.machine().clock().saturating_sub(clock + stop.duration()),
                Instant::now(),
            );
            self.held = Some(stop);
            return Ok(());
        }
        self.handle(stop)
    }

    fn handle(&mut self, stop: Stop) -> Result<(), Failure> {
        let waits = self.speed() != Speed::Max;
        if waits {
            self.pacer.wait(stop.duration(), Instant::now());
        }
        let output = match stop {
            Stop::Budget | Stop::Idle => return Ok(()),
            Stop::Print | Stop::Pause | Stop::Input => Output::Screen(self.machine().screen()),
            Stop::Beep(count) => {
                self.beeps = (waits && !self.peripherals.is_muted).then(|| Beeps::start(count));
                Output::Beep(stop.duration())
            }
            Stop::Paper(rows) => {
                if let Some(paper) = &mut self.paper {
                    rows.iter().try_for_each(|row| paper.write_line(row))?;
                }
                Output::Paper(rows)
            }
            Stop::Tape => {
                let Some(request) = self.debugger.machine().tape_request() else { return Ok(()) };
                let mut notes = Vec::new();
                let reply = self.deck.answer(request, &mut notes);
                self.outputs.extend(notes.into_iter().map(Output::Notice));
                return self.send_now(Event::Tape(Box::new(reply)));
            }
            Stop::Ended => Output::Finished(Ending::End),
            Stop::Break => Output::Finished(Ending::Break),
            Stop::Error(error) => Output::Finished(Ending::Error(error)),
        };
        self.outputs.push(output);
        Ok(())
    }

    fn write_trace(&mut self) -> Result<(), Failure> {
        let Some(file) = &mut self.trace else { return Ok(()) };
        self.debugger
            .take_traced()
            .iter()
            .filter_map(trace::json)
            .try_for_each(|line| file.write_line(&line))
    }

    fn flush(&mut self) -> Result<(), Failure> {
        [&mut self.trace, &mut self.paper].into_iter().flatten().try_for_each(LineFile::flush)
    }

    fn keep_memory(&mut self) -> Result<(), Failure> {
        let Some(store) = &mut self.store else { return Ok(()) };
        let notice = store.keep(self.debugger.machine())?;
        self.outputs.extend(notice.map(Output::Notice));
        Ok(())
    }

    /// Saves all that is to be kept. Each part is tried even if another fails.
    pub fn close(&mut self) -> Result<(), Failure> {
        let kept = self.keep_memory();
        kept.and(self.write_trace().and(self.flush()))
    }
}
