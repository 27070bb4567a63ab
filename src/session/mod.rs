//! One person at one machine: pacing, typing ahead, the keymap, and what there is to show.
//!
//! A session is pure. [`Session::update`] takes the time and an [`Action`], and returns the
//! [`Effect`]s that a host must perform. [`Session::pace`] says when to call it next, and
//! [`Session::view`] what to draw.

mod action;
mod command_line;
mod controls;
mod conversation;
mod files;
mod hints;
mod inspector;
pub mod keymap;
mod pacer;
mod proof;
mod reports;
#[cfg(test)]
mod revision_tests;
mod runner;
#[cfg(test)]
pub mod tests;
mod transcript;
mod typist;
mod view;
#[cfg(test)]
mod workbench_tests;

use crate::analysis::Answers;
use crate::debug::{Command, CommandError, Completer, Debugger, Event};
use crate::listing::{Listing, printable};
use crate::machine::{Activity, Machine, Mode, Start};
pub use action::{Action, Clickable, Effect, Outcome, SaveTarget, Started};
pub use command_line::CommandLine;
use conversation::{Conversation, Role};
pub use hints::welcome;
pub use inspector::Inspector;
use keymap::Binding;
pub use keymap::HostKey;
pub use pacer::{Pace, Speed, Time};
pub use proof::Proof;
use runner::Runner;
pub use transcript::PastRow;
use transcript::Transcript;
use typist::Typist;
pub use view::View;

pub struct Settings {
    pub speed: Speed,
    /// Lines in and lines out, rather than keys and a view.
    pub is_plain: bool,
    /// Whether to begin with the debugger attached.
    pub is_debugging: bool,
    pub is_tracing: bool,
    /// Whether each screen is wanted as a frame of an animation.
    pub is_recording: bool,
    pub max_statements: Option<u64>,
    /// How the program was started; `None` if the machine was only switched on.
    pub start: Option<Start>,
    /// To be shown, if the run depends on it.
    pub seed: Option<u64>,
    /// Present if this goes on from a session file.
    pub resumed: Option<Resumed>,
}

pub struct Resumed {
    /// The last ones that were shown.
    pub screens: Vec<PastRow>,
    /// The listing as its own file has it, without the session's edits.
    pub on_disk: Listing,
}

pub struct Session {
    runner: Runner,
    /// As in [`Settings`].
    start: Option<Start>,
    seed: Option<u64>,
    /// Present in plain mode.
    conversation: Option<Conversation>,
    transcript: Transcript,
    inspector: Inspector,
    typist: Typist,
    shows_help: bool,
    proof: Option<Proof>,
    /// The listing as it was loaded or last saved.
    saved_text: String,
    /// Whether a session file may have brought edits with it.
    has_older_edits: bool,
    /// Those of the action in hand.
    effects: Vec<Effect>,
}

impl Session {
    pub fn new(machine: Machine, listing: Listing, settings: Settings) -> Self {
        let Settings {
            speed,
            is_plain,
            is_debugging,
            is_tracing,
            is_recording,
            max_statements,
            start,
            seed,
            resumed,
        } = settings;
        let saved_text = resumed.as_ref().map_or(&listing, |resumed| &resumed.on_disk).to_string();
        let has_older_edits = resumed.is_some();
        let mut screens = resumed.map(|resumed| resumed.screens).unwrap_or_default();
        // The screen that the machine waits at is shown again.
        screens.pop_if(|last| *last == PastRow::Screen(machine.screen()));
        // The inspector can be opened in the middle of any run but a plain one.
        let mut debugger = Debugger::detached(machine, listing, is_debugging || !is_plain);
        if is_tracing {
            debugger.start_tracing();
        }
        if is_debugging {
            debugger.attach();
        }
        let role = match start {
            _ if is_debugging => Role::Commands,
            Some(_) => Role::Answers,
            None => Role::Keyboard,
        };
        Self {
            runner: Runner::new(debugger, speed, max_statements, is_recording),
            start,
            seed,
            conversation: is_plain.then_some(Conversation { role, owes_screen: false }),
            transcript: Transcript { screens: screens.into(), ..Transcript::default() },
            inspector: Inspector::default(),
            typist: Typist::default(),
            shows_help: false,
            proof: None,
            saved_text,
            has_older_edits,
            effects: Vec::new(),
        }
    }

    /// From now on, a prompt that one of the rules fits does not wait for the person.
    pub fn answer_by(&mut self, answers: Answers) {
        self.runner.answer_by(answers);
    }

    pub fn machine(&self) -> &Machine {
        self.runner.machine()
    }

    pub fn listing(&self) -> &Listing {
        self.runner.debugger().listing()
    }

    pub fn debugger(&self) -> &Debugger {
        self.runner.debugger()
    }

    pub fn speed(&self) -> Speed {
        self.runner.speed()
    }

    /// What it remembers, whether it is open or not.
    pub fn inspector(&self) -> &Inspector {
        &self.inspector
    }

    /// Whether the debugger waits for a command.
    pub fn is_holding(&self) -> bool {
        self.runner.debugger().is_holding()
    }

    /// The latest screens and answers, oldest first.
    pub fn past_rows(&self) -> impl Iterator<Item = &PastRow> {
        self.transcript.screens.iter()
    }

    /// Whether the machine computes, and has no ear for keys.
    pub fn is_busy(&self) -> bool {
        self.runner.is_busy()
    }

    /// What Tab can make of a command line.
    pub fn completer(&self) -> Completer {
        self.runner.debugger().completer()
    }

    /// When [`Action::Tick`] next has something to do.
    pub fn pace(&self, now: Time) -> Pace {
        self.runner.pace(now)
    }

    pub fn update(&mut self, now: Time, action: Action) -> Vec<Effect> {
        match action {
            Action::Tick => self.runner.work(now),
            Action::Key(key) => self.take_key(key, now),
            Action::Press(key) => self.take_binding(Binding::Press(key), now),
            Action::Character(character) => self.take_input(|it| it.type_character(character)),
            Action::Paste(text) => self.take_input(|it| it.paste(&text)),
            Action::Click(clickable) => self.take_input(|it| it.click(clickable)),
            Action::Perform(binding) => self.take_binding(binding, now),
            Action::SetSpeed(speed) => self.runner.set_speed(speed),
            Action::CommandLine(line) => {
                self.inspector.forget_reply();
                self.take_command_line(&line);
            }
            Action::Execute(command) => {
                self.inspector.forget_reply();
                self.execute(command);
            }
            Action::Guard => self.runner.guard(),
            Action::Line(line) => self.take_line(&line),
            Action::Leave => self.effects.push(Effect::Quit(self.outcome())),
            Action::TapeAnswered(reply) => self.runner.send_now(Event::Tape(Box::new(reply)), now),
            Action::Restarted(started) => self.restart(*started),
            Action::Opened { started, seed } => self.open(*started, seed),
            Action::Saved => self.saved_text = self.current_listing().to_string(),
            Action::Tell(text) => self.tell(text),
            Action::Reply(rows) => {
                self.inspector.forget_reply();
                self.say(rows);
            }
            Action::Notice(notice) => self.notify(&notice),
            Action::Close => {
                self.effects.extend(self.unsaved_edits().map(Effect::KeepEdits));
                self.picture_the_end();
            }
        }
        self.runner.take_break(now);
        self.take_reports(now);
        self.keep_conversation_going(now);
        self.take_reports(now);
        if self.pace(now) != Pace::AtOnce {
            self.update_proof();
        }
        std::mem::take(&mut self.effects)
    }

    fn take_input(&mut self, take: impl FnOnce(&mut Self)) {
        if self.begin_input() {
            take(self);
        }
    }

    fn take_command_line(&mut self, line: &str) {
        match self.runner.debugger().parse(line) {
            Ok(command) => self.take_command(command),
            Err(error) => {
                self.inspector.selection = None;
                self.refuse(&error);
            }
        }
    }

    fn take_command(&mut self, command: Command) {
        self.inspector.selection = None;
        self.runner.stop_waiting();
        self.execute(command);
    }

    fn execute(&mut self, command: Command) {
        if let Err(error) = self.runner.execute(command) {
            self.refuse(&error);
        }
    }

    fn refuse(&mut self, error: &CommandError) {
        self.say(error.to_string().lines().map(String::from).collect());
    }

    /// As a reply where commands are typed, and otherwise as a notice.
    fn tell(&mut self, text: String) {
        if self.is_inspecting() {
            self.say(vec![printable(&text)]);
        } else {
            self.notify(&text);
        }
    }

    /// Gives the answer to a debugger command.
    fn say(&mut self, lines: Vec<String>) {
        match self.conversation {
            Some(_) => self.effects.extend(lines.into_iter().map(Effect::Write)),
            None => self.inspector.reply.extend(lines),
        }
    }

    fn notify(&mut self, notice: &str) {
        self.transcript.notify(notice);
        if self.conversation.is_some() {
            self.effects.push(Effect::Warn(notice.into()));
        }
    }

    fn picture_the_end(&mut self) {
        if !std::mem::replace(&mut self.transcript.is_pictured, true) {
            self.effects.push(Effect::Screenshot);
        }
    }

    pub fn is_inspecting(&self) -> bool {
        self.runner.debugger().is_attached()
    }

    /// Whether the program that was to be run has stopped, so that Enter would set it going.
    fn is_over(&self) -> bool {
        let machine = self.machine();
        let has_stopped = match machine.activity() {
            Activity::Ready => matches!(machine.mode(), Mode::Run | Mode::Def),
            Activity::Failed { error, .. } => !error.was_typed,
            Activity::Running | Activity::Printing | Activity::Asking(_) | Activity::Taping(_) => {
                false
            }
        };
        self.start.is_some() && has_stopped && !machine.is_typing() && !self.runner.is_busy()
    }

    /// How the session would end now.
    fn outcome(&self) -> Outcome {
        if self.transcript.has_reached_limit {
            Outcome::Limit
        } else if self.machine().error().is_some() && !self.is_inspecting() {
            Outcome::Error
        } else {
            Outcome::Success
        }
    }
}
