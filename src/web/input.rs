//! What the person does on the page, as a session's actions.
//!
//! The page has no inspector to open or close. The debugger is attached whenever a button or a
//! trap needs it, and lets go when the machine's own keys are wanted.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::computer::Computer;
use crate::debug::{Command, TrapChoice};
use crate::machine::{Activity, KEYBOARD, Key};
use crate::memory::Cell;
use crate::session::keymap::{self, Binding};
use crate::session::{Action, Clickable, HostKey, Speed};

const MAX_PASTED_BYTES: usize = 64 << 10;

#[derive(Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Input {
    /// By the name that a browser gives it.
    Key {
        name: String,
    },
    Character {
        character: char,
    },
    Paste {
        text: String,
    },
    /// By its index on the faceplate.
    Press {
        cap: usize,
    },
    Release,
    Square {
        row: usize,
        column: usize,
    },
    Debug {
        control: Control,
    },
    Command {
        line: String,
    },
    /// By its row in the editor.
    Breakpoint {
        row: usize,
    },
    Watch {
        cell: u8,
    },
    Why {
        cell: u8,
    },
    Speed {
        speed: SpeedName,
    },
    Printer,
    /// Gives the machine the editor's text, as every other input does first.
    Store,
    /// The editor's lines have new numbers, which neither the run nor its breakpoints can follow.
    Rewritten,
}

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Control {
    Continue,
    Pause,
    Line,
    Statement,
    Back,
    Restart,
}

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum SpeedName {
    Real,
    Fast,
    Max,
}

impl From<SpeedName> for Speed {
    fn from(name: SpeedName) -> Self {
        match name {
            SpeedName::Real => Self::Real,
            SpeedName::Fast => Self::Fast,
            SpeedName::Max => Self::Max,
        }
    }
}

impl From<Speed> for SpeedName {
    fn from(speed: Speed) -> Self {
        match speed {
            Speed::Real => Self::Real,
            Speed::Fast => Self::Fast,
            Speed::Max => Self::Max,
        }
    }
}

/// The keys that the machine takes from the browser.
pub const HOST_KEYS: [(&str, HostKey); 17] = [
    ("Enter", HostKey::Enter),
    ("Tab", HostKey::Tab),
    ("Escape", HostKey::Escape),
    ("ArrowUp", HostKey::Up),
    ("ArrowDown", HostKey::Down),
    ("ArrowLeft", HostKey::Left),
    ("ArrowRight", HostKey::Right),
    ("Insert", HostKey::Insert),
    ("Delete", HostKey::Delete),
    ("Backspace", HostKey::Backspace),
    ("F2", HostKey::F2),
    ("F3", HostKey::F3),
    ("F5", HostKey::F5),
    ("F6", HostKey::F6),
    ("F7", HostKey::F7),
    ("F8", HostKey::F8),
    ("F10", HostKey::F10),
];

impl Computer {
    pub(super) fn take_input(&mut self, input: Input) {
        let starts_afresh =
            matches!(input, Input::Rewritten | Input::Debug { control: Control::Restart });
        let is_stored = starts_afresh || self.store();
        let cell = |subscript: u8| Cell::from_subscript(subscript.into());
        match input {
            Input::Key { name } => self.take_key(&name),
            Input::Character { character } => self.use_machine(Action::Character(character)),
            Input::Paste { text } if text.len() > MAX_PASTED_BYTES => {
                self.act(Action::Notice("a paste may have up to 64 KiB".into()));
            }
            Input::Paste { text } => self.use_machine(Action::Paste(text)),
            Input::Press { cap } => {
                KEYBOARD.get(cap).into_iter().for_each(|cap| self.press(cap.key))
            }
            Input::Release => self.act(Action::Press(Key::Release)),
            Input::Square { row, column } => {
                self.use_machine(Action::Click(Clickable::Square { row, column }));
            }
            Input::Debug { control: Control::Restart } => {
                self.act(Action::Reply(Vec::new()));
                let restarted = self.restart();
                self.act(restarted);
            }
            Input::Rewritten => {
                self.execute(Some(Command::Delete(TrapChoice::All)));
                self.take_input(Input::Debug { control: Control::Restart });
            }
            Input::Debug { control: Control::Pause } => self.hold(),
            // To go on with another program than the one in sight would mislead.
            Input::Debug { .. } | Input::Breakpoint { .. } if !is_stored => {}
            Input::Debug { control } => self.control(control),
            Input::Breakpoint { row } => {
                let lines = &self.editor.listing.lines;
                let index = lines.iter().position(|line| line.source.row == Some(row));
                self.execute(index.map(Command::ToggleBreakpoint));
            }
            Input::Command { line } => {
                self.hold();
                self.act(Action::CommandLine(line));
            }
            Input::Watch { cell: subscript } => {
                self.execute(cell(subscript).map(Command::ToggleWatch))
            }
            Input::Why { cell: subscript } => self.execute(cell(subscript).map(Command::Why)),
            Input::Speed { speed } => self.act(Action::SetSpeed(speed.into())),
            Input::Printer => self.act(Action::Perform(Binding::Printer)),
            Input::Store => {}
        }
        self.keep_traps_armed();
    }

    /// Returns whether the machine holds the editor's text.
    fn store(&mut self) -> bool {
        self.editor.follow(&self.session);
        if !self.editor.is_stored() {
            match self.editor.loadable() {
                Ok(listing) => self.execute(Some(Command::Revise(Box::new(listing.clone())))),
                Err(cause) => self.act(Action::Reply(vec![format!("nothing is stored: {cause}")])),
            }
            self.editor.note_machine(&self.session);
        }
        self.editor.is_stored()
    }

    fn execute(&mut self, command: Option<Command>) {
        if let Some(command) = command {
            self.act(Action::Execute(command));
        }
    }

    fn take_key(&mut self, name: &str) {
        let Some(&(_, key)) = HOST_KEYS.iter().find(|(known, _)| *known == name) else { return };
        // The command line is a field of its own, which keeps its Tab.
        let is_debugging = self.session.is_inspecting() && key != HostKey::Tab;
        match keymap::binding(key, is_debugging) {
            Some(Binding::Press(key)) => self.press(key),
            Some(binding) => self.act(Action::Perform(binding)),
            None => {}
        }
    }

    fn control(&mut self, control: Control) {
        let binding = match control {
            Control::Continue => Binding::Continue,
            Control::Line => Binding::StepLine,
            Control::Statement => Binding::StepStatement,
            Control::Back => Binding::Back,
            Control::Pause | Control::Restart => return,
        };
        self.hold();
        self.act(Action::Perform(binding));
    }

    pub(super) fn hold(&mut self) {
        let binding = if self.session.is_inspecting() { Binding::Halt } else { Binding::Inspect };
        if !self.session.is_holding() {
            self.act(Action::Perform(binding));
        }
    }

    fn let_go(&mut self) {
        if self.session.is_inspecting() {
            self.act(Action::Perform(Binding::Inspect));
        }
    }

    fn press(&mut self, key: Key) {
        let machine = self.session.machine();
        let is_paused = self.session.is_holding()
            && matches!(machine.activity(), Activity::Running | Activity::Printing);
        match key {
            Key::Enter if is_paused => self.control(Control::Continue),
            Key::On | Key::Mode | Key::Off => {
                self.let_go();
                self.act(Action::Press(key));
            }
            _ => self.use_machine(Action::Press(key)),
        }
    }

    /// Passes on typing, which a machine that the debugger holds would not hear.
    fn use_machine(&mut self, action: Action) {
        if self.session.is_holding() {
            match self.session.machine().activity() {
                Activity::Asking(_) => self.control(Control::Continue),
                Activity::Ready | Activity::Failed { .. } => self.let_go(),
                Activity::Running | Activity::Printing | Activity::Taping(_) => return,
            }
        }
        self.act(action);
    }

    /// However a program is set going, its breakpoints and watches stop it.
    pub(super) fn keep_traps_armed(&mut self) {
        let has_traps = !self.session.debugger().traps().all().is_empty();
        if has_traps && !self.session.is_inspecting() && self.session.machine().is_running() {
            self.act(Action::Guard);
        }
    }
}
