//! What the person does on the page, as a session's actions.

use serde::Deserialize;

use super::computer::Computer;
use super::odds::OddsRequest;
use crate::computer::machine::{KEYBOARD, Key};
use crate::computer::memory::Cell;
use crate::tools::odds::Move;
use crate::workbench::debug::Command;
use crate::workbench::session::keymap::Binding;
use crate::workbench::session::{Action, Clickable, Focus, HostKey, Speed};

const MAX_PASTED_BYTES: usize = 64 << 10;

#[derive(Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Input {
    /// A key, by the name that a browser gives it.
    Key {
        name: String,
    },
    Character {
        character: char,
    },
    Paste {
        text: String,
    },
    /// A drawn key, by its index on the faceplate.
    Press {
        cap: usize,
    },
    Release,
    Square {
        row: usize,
        column: usize,
    },
    Pause,
    /// A debugger's command, given as its button would give it.
    Command {
        line: String,
    },
    /// The command line's text, on either side of its cursor.
    CommandText {
        before: String,
        after: String,
    },
    EditorText {
        text: String,
    },
    /// The text that `renumber` or `shrink` has made.
    Rewritten {
        text: String,
    },
    /// The game in which `odds` has met an error. `continue` then leads to the error.
    FailedGame {
        question: Box<OddsRequest>,
        moves: Vec<Move>,
    },
    /// Where the keys now go; `None` if the place takes no keys.
    Focus {
        place: Option<Focus>,
    },
    Workbench {
        open: bool,
    },
    /// Toggles the breakpoint in this row of the editor.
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
        speed: Speed,
    },
    Printer,
    /// Gives the machine the editor's text, as any step or key does first.
    Store,
}

/// The keys that the emulator takes from the browser.
const HOST_KEYS: [(&str, HostKey); 23] = [
    ("Control+z", HostKey::Control('z')),
    ("Control+ArrowUp", HostKey::ControlUp),
    ("Control+ArrowDown", HostKey::ControlDown),
    ("Control+Enter", HostKey::ControlEnter),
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
    ("F4", HostKey::F4),
    ("F5", HostKey::F5),
    ("F6", HostKey::F6),
    ("F7", HostKey::F7),
    ("F8", HostKey::F8),
    ("F9", HostKey::F9),
    ("F10", HostKey::F10),
];

pub fn host_key(name: &str) -> Option<HostKey> {
    HOST_KEYS.iter().find(|(known, _)| *known == name).map(|&(_, key)| key)
}

impl Computer {
    /// `now` is in milliseconds.
    pub fn input(&mut self, now: f64, input: Input) {
        self.set_clock(now);
        match input {
            // These only look at the work.
            Input::Release
            | Input::Focus { .. }
            | Input::Workbench { .. }
            | Input::CommandText { .. } => {}
            Input::Speed { .. } => self.keeper.home.choose(self.date),
            _ => self.keeper.home.touch(self.date),
        }
        if let Some(action) = self.action_for(input) {
            self.act(action);
        }
        self.adopt_edited_walk();
    }

    fn action_for(&self, input: Input) -> Option<Action> {
        let cell = |subscript: u8| Cell::from_subscript(subscript.into());
        Some(match input {
            Input::Key { name } => Action::Key(host_key(&name)?),
            Input::Character { character } => Action::Character(character),
            Input::Paste { text } if text.len() > MAX_PASTED_BYTES => {
                Action::Notice("a paste may have up to 64 KiB".into())
            }
            Input::Paste { text } => Action::Paste(text),
            Input::Press { cap } => Action::Press(KEYBOARD.get(cap)?.key),
            Input::Release => Action::Press(Key::Release),
            Input::Square { row, column } => Action::Click(Clickable::Square { row, column }),
            Input::Pause => Action::Perform(Binding::Halt),
            Input::Command { line } => {
                Action::Execute(self.session().debugger().parse(&line).ok()?)
            }
            Input::CommandText { before, after } => Action::CommandText { before, after },
            Input::EditorText { text } => Action::EditorText(text),
            Input::Rewritten { text } => Action::Rewritten(text),
            Input::FailedGame { question, moves } => {
                match question.game().ok().and_then(|game| game.machine_before_error(&moves)) {
                    Some(machine) => Action::TakeRun(Box::new(machine)),
                    None => Action::Notice("that game could not be played again".into()),
                }
            }
            Input::Focus { place } => Action::Focus(place),
            Input::Workbench { open } => Action::ShowWorkbench(open),
            Input::Breakpoint { row } => {
                let mut lines = self.session().listing().lines.iter();
                let index = lines.position(|line| line.source.rows().any(|it| it.row == Some(row)));
                Action::Click(Clickable::Line(index?))
            }
            Input::Watch { cell: subscript } => Action::Click(Clickable::Cell(cell(subscript)?)),
            Input::Why { cell: subscript } => Action::Execute(Command::Why(cell(subscript)?)),
            Input::Speed { speed } => Action::SetSpeed(speed),
            Input::Printer => Action::Perform(Binding::Printer),
            Input::Store => Action::Perform(Binding::StoreText),
        })
    }
}
