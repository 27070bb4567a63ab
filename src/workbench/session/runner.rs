//! Runs the machine at its speed, and holds back what is typed until it listens.

use std::collections::VecDeque;
use std::time::Duration;

use super::pacer::{Pace, Pacer, Speed, Time};
use super::{Effect, Settings};
use crate::computer::basic::{BasicError, Screen};
use crate::computer::machine::{Activity, Key, Lcd, Machine, Stop};
use crate::listing::{Document, printable};
use crate::tools::answers::Answers;
use crate::tools::check;
use crate::workbench::debug::{Command, CommandError, Debugger, Event, Reply};

/// Statements between two looks at the keyboard: a millisecond or so.
const SLICE: u64 = 20_000;
/// A smaller slice while each statement leaves a record, so that the records are passed on before
/// they outgrow the cache.
const TRACED_SLICE: u64 = 200;

/// What has come of running, for the session to show or pass on.
pub(super) enum RunEvent {
    /// A screen, and the time for which a PAUSE shows it; zero if it waits for the person.
    Screen(Screen, Duration),
    /// What was typed for an INPUT, and for a recording the display as it then was.
    Answer(String, Option<Lcd>),
    /// What was typed at the prompt, and its result.
    Calculation(String, Screen),
    Paper(Vec<String>),
    /// BEEP sounds for this long.
    Beeping(Duration),
    Finished(Ending),
    Reply(Reply),
    /// This event would replace text that has no copy, and has not been delivered.
    HeldBack(Event),
    Effect(Effect),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    End,
    Break,
    Error(BasicError),
    /// `--max-statements`.
    Limit,
}

/// `--max-statements`. Going on after the limit gives as many again.
#[derive(Clone, Copy)]
struct Limit {
    allowance: u64,
    /// The statement count at which the run is broken off.
    reached_at: u64,
}

impl Limit {
    fn counted_from(statements: u64, allowance: u64) -> Self {
        Self { allowance, reached_at: statements.saturating_add(allowance) }
    }
}

pub(super) struct Runner {
    debugger: Debugger,
    speed: Speed,
    pacer: Pacer,
    /// At real speed, the stop of a statement whose time has yet to pass.
    held: Option<Stop>,
    typed_ahead: VecDeque<Event>,
    answers: Answers,
    limit: Option<Limit>,
    is_recording: bool,
    /// The events that the session has not yet taken.
    events: VecDeque<RunEvent>,
}

impl Runner {
    pub fn new(debugger: Debugger, settings: &Settings) -> Self {
        let begun = debugger.machine().statements();
        // A session that is taken up again shows what it waits at.
        let is_waiting =
            matches!(debugger.machine().activity(), Activity::Printing | Activity::Asking(_));
        let screen =
            is_waiting.then(|| RunEvent::Screen(debugger.machine().screen(), Duration::ZERO));
        let mut runner = Self {
            debugger,
            speed: settings.speed,
            pacer: Pacer::default(),
            held: None,
            typed_ahead: VecDeque::new(),
            answers: settings.answers.clone(),
            limit: settings.max_statements.map(|allowance| Limit::counted_from(begun, allowance)),
            is_recording: settings.is_recording,
            events: screen.into_iter().collect(),
        };
        runner.answer_by_rule();
        runner
    }

    pub fn debugger(&self) -> &Debugger {
        &self.debugger
    }

    pub fn debugger_mut(&mut self) -> &mut Debugger {
        &mut self.debugger
    }

    pub fn machine(&self) -> &Machine {
        self.debugger.machine()
    }

    /// The display, which is blank until the statement in hand has had its time.
    pub fn lcd(&self) -> Lcd {
        let lcd = self.machine().lcd();
        match self.held {
            Some(_) => Lcd { screen: Screen::default(), cursor: None, ..lcd },
            None => lcd,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.held.is_some() || self.debugger.wants_to_run()
    }

    pub fn answers(&self) -> &Answers {
        &self.answers
    }

    pub fn set_answers(&mut self, answers: Answers) {
        self.answers = answers;
    }

    pub fn is_recording(&self) -> bool {
        self.is_recording
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        self.stop_waiting();
    }

    /// The debugger's replies wait until the statement that they tell of has had its time.
    pub fn next_run_event(&mut self) -> Option<RunEvent> {
        let traced = self.debugger.take_traced();
        if !traced.is_empty() {
            return Some(RunEvent::Effect(Effect::Trace(traced)));
        }
        if self.events.is_empty() && self.held.is_none() {
            self.events.extend(self.debugger.take_replies().into_iter().map(RunEvent::Reply));
        }
        self.events.pop_front()
    }

    /// Delivers `event` once the machine listens, so that typing ahead loses nothing.
    pub fn send(&mut self, event: Event) {
        self.typed_ahead.push_back(event);
    }

    /// Delivers `event` at once, even to a running program.
    pub fn send_now(&mut self, event: Event, now: Time) {
        if self.debugger.would_lose_text(&event) {
            return self.events.push_back(RunEvent::HeldBack(event));
        }
        self.events.extend(self.answer_given_by(&event));
        let entry = self.entry_ended_by(&event);
        match (self.debugger.apply(event), entry) {
            (Some(stop), _) => self.report(stop, now),
            (None, Some(entry)) if self.shows_result() => {
                self.events.push_back(RunEvent::Calculation(entry, self.machine().screen()));
            }
            (None, _) => {}
        }
    }

    /// What has been typed at the prompt, if `event` hands it over to be calculated.
    fn entry_ended_by(&self, event: &Event) -> Option<String> {
        let machine = self.machine();
        let is_entered = matches!(event, Event::Key(Key::Enter)) && machine.is_typing();
        let calculates = machine.mode().calculates() && !machine.is_asking();
        (is_entered && calculates).then(|| machine.entry_text())
    }

    fn shows_result(&self) -> bool {
        *self.machine().activity() == Activity::Ready && !self.machine().shows_bare_prompt()
    }

    /// Whatever the person has typed ahead is for a prompt that no rule fits.
    fn answer_by_rule(&mut self) {
        let is_answered = matches!(self.typed_ahead.front(), Some(Event::Answer(_)));
        if is_answered || self.debugger.is_holding() {
            return;
        }
        match self.answers.try_reply_to(self.debugger.machine()) {
            Ok(Some(reply)) => self.typed_ahead.push_front(Event::Answer(reply.into())),
            Ok(None) => {}
            Err(cause) => self.events.push_back(RunEvent::Effect(Effect::Warn(cause))),
        }
    }

    fn answer_given_by(&self, event: &Event) -> Option<RunEvent> {
        if !self.machine().is_asking() {
            return None;
        }
        match event {
            Event::Key(Key::Enter | Key::Down) => {
                let lcd = self.is_recording.then(|| self.machine().lcd());
                Some(RunEvent::Answer(self.machine().entry_text(), lcd))
            }
            Event::Answer(text) => {
                let lcd = self.is_recording.then(|| self.lcd_after_typing(text));
                Some(RunEvent::Answer(printable(text), lcd))
            }
            _ => None,
        }
    }

    fn lcd_after_typing(&self, text: &str) -> Lcd {
        let mut machine = self.machine().clone();
        text.chars().filter_map(Key::from_char).for_each(|key| machine.press(key));
        machine.lcd()
    }

    pub fn forget_typing(&mut self) {
        self.typed_ahead.clear();
    }

    /// Takes back the text that was typed ahead, with a space for each Enter.
    pub fn take_typed_text(&mut self) -> String {
        let pieces = self.typed_ahead.drain(..).map(|event| match event {
            Event::Key(Key::Character(code)) => code.spelling().into(),
            Event::Key(Key::Enter) => " ".into(),
            Event::Paste(text) => printable(&text),
            _ => String::new(),
        });
        pieces.collect::<String>().trim_start().into()
    }

    /// Cuts short a PAUSE, a BEEP or a statement's time.
    pub fn stop_waiting(&mut self) {
        self.pacer.cancel();
        self.events.push_back(RunEvent::Effect(Effect::Silence));
    }

    pub fn attach(&mut self) {
        self.forget_typing();
        self.debugger.attach();
    }

    pub fn detach(&mut self) {
        self.debugger.detach();
        self.answer_by_rule();
    }

    pub fn execute(&mut self, command: Command) -> Result<(), CommandError> {
        let is_undo = command == Command::Undo;
        self.debugger.execute(command)?;
        // The stop that was held may belong to a run that `undo` has replaced.
        self.held = self.held.take().filter(|_| !is_undo);
        self.answer_by_rule();
        Ok(())
    }

    /// Halts the debugger's move.
    pub fn interrupt(&mut self) {
        self.forget_typing();
        self.stop_waiting();
        self.debugger.interrupt();
    }

    /// Starts over, and holds the new machine before its first statement.
    pub fn restart(&mut self, mut machine: Machine, document: Document) {
        machine.switch_printer(self.machine().printer_on());
        self.held = None;
        self.stop_waiting();
        self.answers.restart();
        self.limit = self.limit.map(|old| Limit::counted_from(machine.statements(), old.allowance));
        self.debugger.restart(machine, document);
        self.attach();
    }

    pub fn pace(&self, now: Time) -> Pace {
        match self.pacer.pending(now) {
            _ if self.waiting_break().is_some() => Pace::AtOnce,
            Some(deadline) => Pace::At(deadline),
            None if self.is_busy() || self.can_take_typing() => Pace::AtOnce,
            None => Pace::AfterInput,
        }
    }

    /// Does one slice of work, if any is due.
    pub fn work(&mut self, now: Time) {
        self.pacer.wake(now);
        if self.waiting_break().is_some() {
            self.take_break(now);
        } else if self.pacer.pending(now).is_some() {
            // The machine still lingers.
        } else if self.held.is_some() {
            self.release_held(now);
        } else if self.debugger.wants_to_run() {
            self.run_slice(now);
        } else if self.can_take_typing()
            && let Some(event) = self.typed_ahead.pop_front()
        {
            self.send_now(event, now);
        }
    }

    /// The break key does not wait its turn, and what was typed before it is void.
    pub fn take_break(&mut self, now: Time) {
        if let Some(index) = self.waiting_break() {
            self.typed_ahead.drain(..=index);
            self.release_held(now);
            self.stop_waiting();
            self.send_now(Event::Key(Key::On), now);
        }
    }

    /// Where the break key is among those typed ahead, if it has something to break.
    fn waiting_break(&self) -> Option<usize> {
        if !self.is_busy() {
            return None;
        }
        self.typed_ahead.iter().position(|event| matches!(event, Event::Key(Key::On)))
    }

    fn can_take_typing(&self) -> bool {
        !self.typed_ahead.is_empty() && self.machine().tape_request().is_none()
    }

    fn release_held(&mut self, now: Time) {
        if let Some(stop) = self.held.take() {
            self.report(stop, now);
        }
    }

    fn run_slice(&mut self, now: Time) {
        let statements = self.machine().statements();
        let allowed = self.limit.map_or(SLICE, |limit| limit.reached_at.saturating_sub(statements));
        let is_real = self.speed == Speed::Real;
        let clock = self.machine().clock();
        let slice = if self.debugger.is_tracing() { TRACED_SLICE } else { SLICE };
        let stop = self.debugger.run(allowed.min(if is_real { 1 } else { slice }));
        if let Some(limit) = self.limit.as_mut().filter(|_| allowed == 0 && stop == Stop::Budget) {
            *limit = Limit::counted_from(statements, limit.allowance);
            self.debugger.apply(Event::Key(Key::On));
            self.events.push_back(RunEvent::Finished(Ending::Limit));
        } else if is_real {
            // The time of a PAUSE or a BEEP comes after its screen or sound.
            let computing = self.machine().clock().saturating_sub(clock + stop.duration());
            self.pacer.wait(computing, now);
            self.held = Some(stop);
        } else {
            self.report(stop, now);
        }
    }

    fn report(&mut self, stop: Stop, now: Time) {
        let waits = self.speed != Speed::Max;
        if waits {
            self.pacer.wait(stop.duration(), now);
        }
        let event = match stop {
            Stop::Budget | Stop::Idle => return,
            Stop::Print | Stop::Pause | Stop::Input => {
                self.answer_by_rule();
                RunEvent::Screen(self.machine().screen(), stop.duration())
            }
            Stop::Beep(count) => {
                self.events.extend(waits.then_some(RunEvent::Effect(Effect::Beep(count))));
                RunEvent::Beeping(stop.duration())
            }
            Stop::Paper(rows) => RunEvent::Paper(rows),
            Stop::Tape => match self.machine().tape_request() {
                Some(request) => RunEvent::Effect(Effect::Tape(request.clone())),
                None => return,
            },
            Stop::Ended => RunEvent::Finished(Ending::End),
            Stop::Break => RunEvent::Finished(Ending::Break),
            Stop::Error(error) => {
                RunEvent::Finished(Ending::Error(check::diagnose(&error, self.debugger.listing())))
            }
        };
        self.events.push_back(event);
    }
}
