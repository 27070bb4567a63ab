//! The window's keyboard: minifb's keys and characters, which differ by system, as actions.

use minifb::Key as Code;
use unicode_normalization::UnicodeNormalization as _;

use crate::computer::machine::Key;
use crate::workbench::session::{Action, HostKey};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum System {
    X11,
    MacOs,
    Windows,
}

impl System {
    pub const THIS: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::MacOs
    } else {
        Self::X11
    };
}

/// What minifb reports. A key that types comes first as `Down`, and then as `Character`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WindowKey {
    Down(Code),
    Up(Code),
    Character(char),
    /// F4 with Alt, on Windows.
    Close,
}

pub(super) struct Keyboard {
    system: System,
    /// The keys that are down.
    held: Vec<Code>,
    /// `None` until a key has gone down or typed since the window got the focus.
    previous: Option<WindowKey>,
    /// The letters that have been typed, accented or not, and whose keys have not come up since.
    typed: Vec<char>,
}

impl Keyboard {
    pub fn new(system: System) -> Self {
        Self { system, held: Vec::new(), previous: None, typed: Vec::new() }
    }

    /// Call this when the focus changes: keys that come up in another window are never reported.
    pub fn forget_keys(&mut self) {
        *self = Self::new(self.system);
    }

    pub fn translate(&mut self, input: WindowKey) -> Vec<Action> {
        let actions = match input {
            WindowKey::Down(code) => self.press(code).map(Action::Key).into_iter().collect(),
            WindowKey::Up(code) => self.release(code),
            WindowKey::Character(character) => self.type_character(character).into_iter().collect(),
            WindowKey::Close => vec![Action::Leave],
        };
        if self.previous.is_some() || !matches!(input, WindowKey::Up(_)) {
            self.previous = Some(input);
        }
        actions
    }

    fn press(&mut self, code: Code) -> Option<HostKey> {
        if !self.held.contains(&code) {
            self.held.push(code);
        }
        match letter(code) {
            // On macOS, Ctrl and a letter type nothing.
            Some(letter) if self.system == System::MacOs && self.has_control() => {
                Some(self.shortcut(letter))
            }
            _ => named(code),
        }
    }

    fn release(&mut self, code: Code) -> Vec<Action> {
        let was_held = self.held.contains(&code);
        self.held.retain(|&held| held != code);
        if code == Code::Up {
            return vec![Action::Press(Key::Release)];
        }
        let Some(letter) = letter(code) else { return Vec::new() };
        let has_typed = self.typed.contains(&letter);
        self.typed.retain(|&typed| typed != letter);
        // X11 swallows a dead key together with a letter that it cannot accent, but for the letter's
        // coming up. Of all dead keys, only `^` is a key of the machine.
        let is_swallowed = self.system == System::X11
            && self.previous.is_some()
            && !was_held
            && !has_typed
            && !self.has_control()
            && !self.has_command()
            && !self.is_held([Code::LeftAlt, Code::RightAlt]);
        if !is_swallowed {
            return Vec::new();
        }
        let is_capital = self.is_held([Code::LeftShift, Code::RightShift]);
        let letter = if is_capital { letter.to_ascii_uppercase() } else { letter };
        vec![Action::Character('^'), Action::Character(letter)]
    }

    fn type_character(&mut self, character: char) -> Option<Action> {
        let key = match self.previous {
            Some(WindowKey::Down(code)) => Some(code),
            _ => None,
        };
        let unaccented = character.nfkd().next().unwrap_or(character).to_ascii_lowercase();
        if unaccented.is_ascii_lowercase() && !self.typed.contains(&unaccented) {
            self.typed.push(unaccented);
        }
        match character {
            // Ctrl-Enter on Windows, whose key has been sent already.
            '\n' if key.and_then(named) == Some(HostKey::Enter) => None,
            '\n' => Some(Action::Key(HostKey::Enter)),
            // These characters are reported as keys too.
            '\r' | '\t' | '\u{8}' => None,
            '\u{1}'..='\u{1A}' => {
                Some(Action::Key(self.shortcut(char::from(character as u8 - 1 + b'a'))))
            }
            // macOS reports its function keys as private characters.
            '\u{F700}'..='\u{F8FF}' => None,
            _ if character.is_control() => None,
            _ if self.has_command() => Some(Action::Key(match character.to_ascii_lowercase() {
                'c' => HostKey::Copy,
                letter => HostKey::Control(letter),
            })),
            _ => Some(Action::Character(character)),
        }
    }

    fn shortcut(&self, letter: char) -> HostKey {
        if letter == 'c' && self.is_held([Code::LeftShift, Code::RightShift]) {
            HostKey::Copy
        } else {
            HostKey::Control(letter)
        }
    }

    fn has_control(&self) -> bool {
        self.is_held([Code::LeftCtrl, Code::RightCtrl])
    }

    fn has_command(&self) -> bool {
        self.is_held([Code::LeftSuper, Code::RightSuper])
    }

    fn is_held(&self, either: [Code; 2]) -> bool {
        either.iter().any(|code| self.held.contains(code))
    }
}

fn letter(code: Code) -> Option<char> {
    let index = (code as u8).checked_sub(Code::A as u8)?;
    ('a'..='z').nth(index.into())
}

fn named(code: Code) -> Option<HostKey> {
    Some(match code {
        Code::Enter | Code::NumPadEnter => HostKey::Enter,
        Code::Tab => HostKey::Tab,
        Code::Escape => HostKey::Escape,
        Code::Up => HostKey::Up,
        Code::Down => HostKey::Down,
        Code::Left => HostKey::Left,
        Code::Right => HostKey::Right,
        Code::Insert => HostKey::Insert,
        Code::Delete => HostKey::Delete,
        Code::Backspace => HostKey::Backspace,
        Code::PageUp => HostKey::PageUp,
        Code::PageDown => HostKey::PageDown,
        Code::Home => HostKey::Home,
        Code::End => HostKey::End,
        Code::F1 => HostKey::F1,
        Code::F2 => HostKey::F2,
        Code::F3 => HostKey::F3,
        Code::F4 => HostKey::F4,
        Code::F5 => HostKey::F5,
        Code::F6 => HostKey::F6,
        Code::F7 => HostKey::F7,
        Code::F8 => HostKey::F8,
        Code::F9 => HostKey::F9,
        Code::F10 => HostKey::F10,
        _ => return None,
    })
}
