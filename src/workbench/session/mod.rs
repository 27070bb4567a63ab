//! One person at one machine: pacing, typing ahead, the keymap, and what there is to show.
//!
//! A session is pure. [`Session::update`] takes the time and an [`Action`], and returns the
//! [`Effect`]s that a host must perform. [`Session::pace`] says when to call it next, and
//! [`Session::view`] what to draw.

mod action;
mod command_line;
mod commands;
mod controls;
mod conversation;
mod documents;
mod focus;
mod front_end;
mod hints;
mod inspector;
pub mod keymap;
mod last_step;
mod pacer;
#[cfg(test)]
mod panel_tests;
mod paper;
mod proof;
mod replacing;
mod run_events;
mod runner;
mod settings;
mod template;
#[cfg(test)]
pub mod tests;
mod transcript;
mod typing;
mod typist;
mod view;
mod workbench;
#[cfg(test)]
mod workbench_tests;

use std::collections::VecDeque;

use crate::computer::machine::{Activity, Machine, Mode};
use crate::listing::{Document, Listing, Setup, printable};
use crate::workbench::debug::{Completer, Debugger};
pub use action::{Action, CassetteLabel, Clickable, Effect, Outcome, ReadFor, SaveTarget};
pub use command_line::CommandLine;
use conversation::{Conversation, Role};
pub use focus::Focus;
pub use front_end::FrontEnd;
pub use hints::welcome;
pub use inspector::Inspector;
pub use keymap::HostKey;
pub use last_step::{LastStep, StepRow};
pub use pacer::{Pace, Speed, Time};
pub use paper::Paper;
pub use proof::Proofreading;
use replacing::{LastRun, Replacing};
use runner::Runner;
pub use settings::Settings;
pub use template::Caption;
pub use transcript::PastRow;
use transcript::Transcript;
use typist::Typist;
pub use view::View;
use workbench::Workbench;

pub struct Session {
    runner: Runner,
    // The next five fields are described in `Settings`.
    front_end: FrontEnd,
    setup: Setup,
    is_unseeded: bool,
    is_playing: bool,
    keeps_memory: bool,

    /// Present in plain mode.
    conversation: Option<Conversation>,
    transcript: Transcript,
    inspector: Inspector,
    workbench: Workbench,
    typist: Typist,
    /// The replacement that waits for a copy of the document.
    replacing: Option<Replacing>,
    /// One for each restart that `undo` can take back, oldest first.
    last_runs: VecDeque<LastRun>,
    /// The step that had just been made when this work was stored.
    restored_step: Option<LastStep>,
    cassette: Option<CassetteLabel>,
    shows_help: bool,
    proof: Option<Proofreading>,
    /// The time that came with the latest action.
    now: Time,
    /// The effects that the current call of [`Session::update`] will return.
    effects: Vec<Effect>,
}

impl Session {
    /// The machine must hold the document's program, unless an editor's text is still to be stored.
    pub fn new(mut machine: Machine, document: Document, mut settings: Settings) -> Self {
        // A script cannot see the mode, and in PRO mode its `10+5` would replace line 10.
        if settings.keeps_memory && settings.front_end.is_plain() {
            machine.leave_editing_modes();
        }
        // The screen that the machine waits at is shown again.
        let is_waiting = machine.waits_in_program();
        settings.screens.pop_if(|last| is_waiting && *last == PastRow::Screen(machine.screen()));
        let transcript = Transcript::after(std::mem::take(&mut settings.screens), &machine);
        let is_plain = settings.front_end.is_plain();
        // The inspector can be opened in the middle of any run but a plain one.
        let keeps_history = settings.is_debugging || !is_plain;
        let mut debugger = Debugger::detached(machine, document, keeps_history);
        if settings.is_tracing {
            debugger.start_tracing();
        }
        if settings.is_debugging {
            debugger.attach();
        }
        let role = match (settings.is_debugging, settings.is_playing) {
            (true, _) => Role::Commands,
            (false, true) => Role::Answers,
            (false, false) => Role::Keyboard,
        };
        Self {
            runner: Runner::new(debugger, &settings),
            front_end: settings.front_end,
            setup: settings.setup,
            is_unseeded: settings.is_unseeded,
            is_playing: settings.is_playing,
            keeps_memory: settings.keeps_memory,
            conversation: is_plain.then_some(Conversation { role, owes_screen: false }),
            transcript,
            inspector: Inspector::default(),
            workbench: Workbench::default(),
            typist: Typist::default(),
            replacing: None,
            last_runs: VecDeque::new(),
            restored_step: settings.last_step,
            cassette: None,
            shows_help: false,
            proof: None,
            now: Time::ZERO,
            effects: Vec::new(),
        }
    }

    pub fn machine(&self) -> &Machine {
        self.runner.machine()
    }

    pub fn listing(&self) -> &Listing {
        self.runner.debugger().listing()
    }

    pub fn document(&self) -> &Document {
        self.debugger().document()
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn front_end(&self) -> FrontEnd {
        self.front_end
    }

    /// The seed, if the run depends on it.
    pub fn seed(&self) -> Option<u64> {
        let first = self.document().first_or_self().listing();
        let loaded = if self.is_unseeded { &Listing::default() } else { first };
        let matters = self.setup.is_random_for(loaded) || self.runner.answers().depend_on_seed();
        matters.then_some(self.setup.seed)
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn debugger(&self) -> &Debugger {
        self.runner.debugger()
    }

    pub fn speed(&self) -> Speed {
        self.runner.speed()
    }

    /// What the inspector remembers, whether it is open or not.
    pub fn inspector(&self) -> &Inspector {
        &self.inspector
    }

    /// Whether the debugger waits for a command.
    pub fn is_holding(&self) -> bool {
        self.runner.debugger().is_holding()
    }

    /// The latest screens and answers, oldest first.
    pub fn past_rows(&self) -> impl Iterator<Item = &PastRow> {
        self.transcript.screens.rows.iter()
    }

    /// Whether the machine computes, and has no ear for keys.
    pub fn is_busy(&self) -> bool {
        self.runner.is_busy()
    }

    /// The completions that Tab offers in a command line.
    pub fn completer(&self) -> Completer {
        self.runner.debugger().completer()
    }

    /// When [`Action::Tick`] next has something to do.
    pub fn pace(&self, now: Time) -> Pace {
        self.runner.pace(now)
    }

    pub fn update(&mut self, now: Time, action: Action) -> Vec<Effect> {
        self.now = now;
        self.take_action(action);
        self.runner.take_break(now);
        self.take_run_events();
        self.keep_conversation_going();
        self.keep_traps_armed();
        self.take_run_events();
        self.hand_over_copies();
        if self.pace(now) != Pace::AtOnce {
            self.update_proof();
        }
        std::mem::take(&mut self.effects)
    }

    fn take_action(&mut self, action: Action) {
        match action {
            Action::Tick => self.runner.work(self.now),
            Action::Key(key) => self.take_key(key),
            Action::Press(key) => self.press_drawn_key(key),
            Action::Character(character) => self.take_input(|it| it.type_character(character)),
            Action::Paste(text) => self.take_input(|it| it.paste(&text)),
            Action::Click(clickable) => self.take_input(|it| it.click(clickable)),
            Action::Perform(binding) => self.take_binding(binding),
            Action::Execute(command) => self.take_input(|it| it.take_button(command)),
            Action::SetSpeed(speed) => self.runner.set_speed(speed),
            Action::Line(line) => self.take_line(&line),
            Action::Leave => self.effects.push(Effect::Quit(self.outcome())),

            Action::ShowWorkbench(is_open) => self.show_workbench(is_open),
            Action::Focus(focus) => self.choose_focus(focus),
            Action::CommandText { before, after } => self.inspector.command.set(before, after),
            Action::EditorText(text) => self.runner.debugger_mut().take_from_editor(&text),
            Action::Rewritten(text) => self.take_rewritten(&text),
            Action::TakeRun(machine) => {
                self.start_over(*machine, self.document().clone(), self.last_run())
            }
            Action::Rename(name) => self.runner.debugger_mut().document_mut().name = name,

            Action::TapeAnswered(reply) => self.take_tape_reply(reply),
            Action::Read { purpose, origin, listing } => self.take_read(purpose, origin, listing),
            Action::Cassette(label) => self.cassette = Some(label),
            Action::PaperSaved => self.transcript.paper = Paper::default(),
            Action::Unchanged => self.run_as_it_was(),
            Action::Saved(path) => self.mark_saved(path),
            Action::Copied(outcome) => self.take_copied(outcome),
            Action::Tell(text) => self.tell(&text),
            Action::Notice(notice) => self.notify(&notice),
            Action::Close => {
                self.runner.debugger_mut().close();
                self.picture_the_end();
            }
        }
    }

    fn take_input(&mut self, take: impl FnOnce(&mut Self)) {
        if self.begin_input() {
            take(self);
        }
    }

    /// Shows `text` as a reply where commands are typed, and otherwise as a notice.
    fn tell(&mut self, text: &str) {
        if self.is_inspecting() || self.workbench.is_open {
            self.say(vec![printable(text)]);
        } else {
            self.notify(text);
        }
    }

    /// Gives the answer to a debugger command.
    fn say(&mut self, lines: Vec<String>) {
        if self.front_end.is_plain() {
            self.effects.extend(lines.into_iter().map(Effect::Write));
        } else {
            self.inspector.reply.extend(lines);
        }
    }

    fn notify(&mut self, notice: &str) {
        self.transcript.notify(notice);
        if self.front_end.is_plain() {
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
        self.is_playing && has_stopped && !machine.is_typing() && !self.runner.is_busy()
    }

    /// How the session would end now.
    pub fn outcome(&self) -> Outcome {
        if self.transcript.has_reached_limit {
            Outcome::Limit
        } else if self.machine().error().is_some() && !self.is_inspecting() {
            Outcome::Error
        } else {
            Outcome::Success
        }
    }
}
