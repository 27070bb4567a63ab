//! What the person does on the page, as a session's actions.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::computer::Computer;
use super::controls::Control;
use crate::debug::Command;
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
    /// The editor's text is now that of `renumber` or `shrink`.
    Rewritten,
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
            Input::Debug { control: control @ (Control::Restart | Control::Pause) } => {
                self.control(control);
            }
            Input::Rewritten => self.start_rewritten(),
            // To go on with another program than the one in sight would mislead.
            Input::Debug { .. } | Input::Breakpoint { .. } if !is_stored => {}
            Input::Debug { control } => self.control(control),
            Input::Breakpoint { row } => {
                let lines = &self.editor.listing.lines;
                let index = lines
                    .iter()
                    .position(|line| line.source.rows().any(|typed| typed.row == Some(row)));
                self.execute(index.map(Command::ToggleBreakpoint));
            }
            // The reply has already said why nothing can be stored.
            Input::Command { line } if !is_stored && self.changes_listing(&line) => {}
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
    pub(super) fn store(&mut self) -> bool {
        self.follow_machine();
        if !self.editor.is_stored() {
            match self.editor.loadable() {
                Ok(listing) => {
                    let revision = Command::Revise(Box::new(listing.clone()));
                    self.keep_rival();
                    self.act(Action::Execute(revision));
                }
                Err(cause) => self.act(Action::Reply(vec![format!("nothing is stored: {cause}")])),
            }
            self.editor.note_machine(&self.session);
        }
        self.editor.is_stored()
    }

    fn changes_listing(&self, line: &str) -> bool {
        let command = self.session.debugger().parse(line);
        matches!(command, Ok(Command::Edit(_) | Command::Name(..) | Command::Note(..)))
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
            Some(Binding::Back) => self.control(Control::Back),
            Some(Binding::Continue) => self.control(Control::Continue),
            Some(binding) => self.act(Action::Perform(binding)),
            None => {}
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
}
