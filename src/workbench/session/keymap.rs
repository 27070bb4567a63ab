//! What each key of the person's keyboard does. Every help text takes its keys from this table.

use std::fmt;

use crate::computer::machine::Key;

/// A key that types no character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostKey {
    Enter,
    Tab,
    Escape,
    Up,
    Down,
    Left,
    Right,
    Insert,
    Delete,
    Backspace,
    PageUp,
    PageDown,
    Home,
    End,
    F1,
    F2,
    F3,
    F4,
    F5,
    F6,
    F7,
    F8,
    F9,
    F10,
    /// Ctrl-Shift-C, or Cmd-C.
    Copy,
    /// Ctrl and a small letter.
    Control(char),
    ControlUp,
    ControlDown,
    ControlEnter,
}

/// What a key is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    Press(Key),
    Help,
    Inspect,
    RunAgain,
    NextSpeed,
    Printer,
    EarlierPaper,
    LaterPaper,
    CopyPaper,
    TearOffPaper,
    SaveListing,
    SavePicture,
    CopyText,
    Paste,
    Quit,
    Interrupt,
    StepLine,
    StepStatement,
    Back,
    Undo,
    Continue,
    Halt,
    SelectAbove,
    SelectBelow,
    ToggleBreakpoint,
    LineStart,
    LineEnd,
    EarlierCommand,
    LaterCommand,
    Complete,
    /// Gives the machine the text of the page's editor.
    StoreText,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Machine,
    Emulator,
    /// While the inspector is open, its keys come before the others.
    Inspector,
}

struct KeyRow {
    section: Section,
    keys: &'static [(HostKey, Binding)],
    /// How the help page names the keys; each `{}` is the next of them. Empty leaves the row out.
    label: &'static str,
    meaning: &'static str,
    /// A browser keeps some keys for itself, and only the page has an editor.
    is_on_desktop: bool,
    is_on_page: bool,
}

impl KeyRow {
    const fn desktop_only(self) -> Self {
        Self { is_on_page: false, ..self }
    }

    const fn page_only(self) -> Self {
        Self { is_on_desktop: false, ..self }
    }
}

const fn row(
    section: Section,
    keys: &'static [(HostKey, Binding)],
    label: &'static str,
    meaning: &'static str,
) -> KeyRow {
    KeyRow { section, keys, label, meaning, is_on_desktop: true, is_on_page: true }
}

const KEYMAP: &[KeyRow] = {
    use Binding::*;
    use HostKey::*;
    use Section::{Emulator, Inspector, Machine};
    &[
        row(Machine, &[], "letters, digits, signs", "type themselves, shifted ones too"),
        row(Machine, &[], "@   &   _   \\", "π, √, Exp and ¥; or spell [PI] [SQR] [E] [Y]"),
        row(Machine, &[(Enter, Press(Key::Enter))], "{}", "ENTER"),
        row(Machine, &[(Tab, Press(Key::Mode))], "{}", "MODE: DEF, RUN, PRO, RESERVE"),
        row(
            Machine,
            &[(F2, Press(Key::Shift))],
            "{}",
            "SHFT; then a letter is a DEF or reserve key",
        ),
        row(Machine, &[(F3, Press(Key::Clear))], "{}", "CL: clears the entry or an error"),
        row(
            Machine,
            &[(Escape, Press(Key::On))],
            "{}",
            "ON: BREAK while a program runs, otherwise CA",
        ),
        row(
            Machine,
            &[
                (Up, Press(Key::Up)),
                (Down, Press(Key::Down)),
                (Left, Press(Key::Left)),
                (Right, Press(Key::Right)),
            ],
            "arrows",
            "↑ ↓ ◀ ▶",
        ),
        row(
            Machine,
            &[
                (Insert, Press(Key::Insert)),
                (Delete, Press(Key::Delete)),
                (Backspace, Press(Key::Backspace)),
            ],
            "{} {} {}",
            "INS, DEL, and ◀ with DEL",
        ),
        row(Emulator, &[(F1, Help)], "", "this help"),
        row(Emulator, &[(F4, Inspect)], "{}", "open or close the inspector").desktop_only(),
        row(Emulator, &[(F4, Inspect)], "{}", "open or close the workbench").page_only(),
        row(Emulator, &[(F5, RunAgain)], "{}", "run the program again"),
        row(Emulator, &[(F6, NextSpeed)], "{}", "speed: real, fast, max"),
        row(Emulator, &[(F7, Printer)], "{}", "printer on or off"),
        row(
            Emulator,
            &[
                (PageUp, EarlierPaper),
                (PageDown, LaterPaper),
                (Control('r'), CopyPaper),
                (Control('t'), TearOffPaper),
            ],
            "{} {}  {}  {}",
            "scroll the paper; copy it; tear it off into a file",
        )
        .desktop_only(),
        row(
            Emulator,
            &[(F8, SaveListing), (F10, SavePicture), (Control('s'), SaveListing)],
            "{}   {}",
            "save the program as a .bas file; save a picture",
        ),
        row(
            Emulator,
            &[(Copy, CopyText), (Control('v'), Paste)],
            "{}   {}",
            "copy the display or the reply; paste",
        )
        .desktop_only(),
        row(
            Emulator,
            &[(Control('q'), Quit), (Control('d'), Quit), (Control('c'), Interrupt)],
            "{}",
            "switch off",
        )
        .desktop_only(),
        row(
            Inspector,
            &[(Down, StepLine), (Right, StepStatement), (Up, Back)],
            "{}   {}   {}",
            "step a line, step a statement, go back a line",
        ),
        // A terminal keeps Ctrl-Z for suspending, and a browser keeps Ctrl-U.
        row(
            Inspector,
            &[
                (F5, Continue),
                (Escape, Halt),
                (Control('u'), Undo),
                (Control('c'), Halt),
                (Control('z'), Undo),
            ],
            "{}   {}   {}",
            "continue, stop, undo the last edit or restart",
        )
        .desktop_only(),
        row(
            Inspector,
            &[(F5, Continue), (Escape, Halt), (Control('z'), Undo)],
            "{}   {}   {}",
            "continue, stop, undo the last edit or restart",
        )
        .page_only(),
        row(
            Inspector,
            &[(PageUp, SelectAbove), (PageDown, SelectBelow), (F9, ToggleBreakpoint)],
            "{} {}   {}",
            "choose a line, set its breakpoint; or click",
        )
        .desktop_only(),
        row(
            Inspector,
            &[
                (Control('p'), EarlierCommand),
                (Control('n'), LaterCommand),
                (Tab, Complete),
                (Home, LineStart),
                (End, LineEnd),
            ],
            "{} {}   {}",
            "history, completion; the command `help` lists all",
        )
        .desktop_only(),
        row(
            Inspector,
            &[(F9, ToggleBreakpoint)],
            "{}",
            "set or clear a breakpoint; or click the gutter",
        )
        .page_only(),
        row(Inspector, &[(ControlEnter, StoreText)], "{}", "store your edits, as any step does")
            .page_only(),
        row(
            Inspector,
            &[(ControlUp, EarlierCommand), (ControlDown, LaterCommand), (Tab, Complete)],
            "{} {}   {}",
            "earlier and later commands; complete a word",
        )
        .page_only(),
    ]
};

/// The reminders under the panel, and under the inspector.
const PANEL_BAR: [(Binding, &str); 7] = [
    (Binding::Help, "help"),
    (Binding::Press(Key::Mode), "MODE"),
    (Binding::Press(Key::Shift), "SHFT"),
    (Binding::Press(Key::Clear), "CL"),
    (Binding::Press(Key::On), "ON/BREAK"),
    (Binding::Inspect, "inspect"),
    (Binding::Quit, "quit"),
];
const INSPECTOR_BAR: [(Binding, &str); 8] = [
    (Binding::StepLine, "step"),
    (Binding::StepStatement, "stmt"),
    (Binding::Back, "back"),
    (Binding::Continue, "continue"),
    (Binding::ToggleBreakpoint, "break"),
    (Binding::SelectAbove, "line"),
    (Binding::Inspect, "close"),
    (Binding::Quit, "quit"),
];

/// A key's name, and what it does.
pub struct KeyHelp {
    pub keys: String,
    pub meaning: &'static str,
}

pub fn binding(key: HostKey, is_inspecting: bool) -> Option<Binding> {
    let find = |in_inspector: bool| {
        let rows = KEYMAP.iter().filter(|row| (row.section == Section::Inspector) == in_inspector);
        rows.flat_map(|row| row.keys).find(|(bound, _)| *bound == key).map(|&(_, binding)| binding)
    };
    if is_inspecting { find(true).or_else(|| find(false)) } else { find(false) }
}

impl Binding {
    pub(super) fn key(self) -> Option<HostKey> {
        let mut keys = KEYMAP.iter().flat_map(|row| row.keys);
        keys.find(|(_, binding)| *binding == self).map(|&(key, _)| key)
    }

    /// The name of the first key that does this.
    pub fn key_name(self) -> String {
        self.key().map(|key| key.to_string()).unwrap_or_default()
    }

    /// The same, for a place with little room.
    pub fn short_key_name(self) -> String {
        match self.key() {
            Some(HostKey::Control(letter)) => format!("^{}", letter.to_ascii_uppercase()),
            Some(HostKey::PageUp) => "PgUp/Dn".into(),
            _ => self.key_name(),
        }
    }

    /// What is written on the drawn key or the button that does this.
    pub(super) fn name_on_page(self, is_workbench_open: bool) -> Option<&'static str> {
        match self {
            Self::Press(Key::Up) => Some("↑"),
            Self::Press(Key::Down) => Some("↓"),
            Self::Press(Key::Left) => Some("◀"),
            Self::Press(Key::Right) => Some("▶"),
            Self::Press(key) => key.name(),
            Self::Inspect => Some("Workbench"),
            _ if !is_workbench_open => None,
            Self::Continue => Some("Continue"),
            Self::Halt => Some("Pause"),
            Self::StepLine => Some("Step"),
            Self::Back => Some("Back"),
            _ => None,
        }
    }
}

impl Section {
    pub const ALL: [Self; 3] = [Self::Machine, Self::Emulator, Self::Inspector];

    pub fn heading(self) -> &'static str {
        match self {
            Self::Machine => "THE MACHINE'S KEYS",
            Self::Emulator => "THE EMULATOR",
            Self::Inspector => "THE INSPECTOR",
        }
    }

    /// Its rows in the help of the web page, or else of the desktop.
    pub fn help(self, is_page: bool) -> impl Iterator<Item = KeyHelp> {
        let rows = KEYMAP.iter().filter(move |row| {
            let is_here = if is_page { row.is_on_page } else { row.is_on_desktop };
            is_here && row.section == self && !row.label.is_empty()
        });
        rows.map(|row| {
            let mut keys = row.label.to_owned();
            for (key, _) in row.keys {
                keys = keys.replacen("{}", &key.to_string(), 1);
            }
            KeyHelp { keys, meaning: row.meaning }
        })
    }
}

pub fn panel_bar() -> impl Iterator<Item = KeyHelp> {
    PANEL_BAR.into_iter().map(|(binding, meaning)| KeyHelp { keys: binding.key_name(), meaning })
}

/// It has to fit in 80 columns, so names are cut short.
pub fn inspector_bar() -> impl Iterator<Item = KeyHelp> {
    INSPECTOR_BAR
        .into_iter()
        .map(|(binding, meaning)| KeyHelp { keys: binding.short_key_name(), meaning })
}

/// Writes what is printed on the key.
impl fmt::Display for HostKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Escape => write!(out, "Esc"),
            Self::Up => write!(out, "↑"),
            Self::Down => write!(out, "↓"),
            Self::Left => write!(out, "←"),
            Self::Right => write!(out, "→"),
            Self::PageUp => write!(out, "PgUp"),
            Self::PageDown => write!(out, "PgDn"),
            Self::Control(letter) => write!(out, "Ctrl-{}", letter.to_ascii_uppercase()),
            Self::ControlUp => write!(out, "Ctrl-↑"),
            Self::ControlDown => write!(out, "Ctrl-↓"),
            Self::ControlEnter => write!(out, "Ctrl-Enter"),
            Self::Copy => write!(out, "Ctrl-Shift-C"),
            named => write!(out, "{named:?}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings_and_the_manual_names_every_one() {
        let manual = [
            include_str!("../../../docs/guide.md"),
            include_str!("../../../docs/debugger.md"),
            include_str!("../../../docs/web.md"),
        ];
        for row in KEYMAP {
            let is_inspecting = row.section == Section::Inspector;
            for &(key, meaning) in row.keys {
                assert_eq!(binding(key, is_inspecting), Some(meaning), "{key}");
                let page = if row.is_on_desktop { usize::from(is_inspecting) } else { 2 };
                assert!(manual[page].contains(&key.to_string()), "{key}");
            }
        }
        assert!(panel_bar().chain(inspector_bar()).all(|help| !help.keys.is_empty()));
    }
}
