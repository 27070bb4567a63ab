//! What the display shows: the 24 columns, the cursor and the annunciators.

use super::{Activity, DisplayState, Machine, Mode};
use crate::computer::basic::{BasicError, Screen};
use crate::computer::charset::Code;
use crate::computer::memory::Line;
use crate::computer::number::AngleUnit;
use crate::computer::syntax::InputItem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    pub column: usize,
    /// The cursor blinks on a character, and is an underline past the last character.
    pub blinks: bool,
}

/// All that the glass shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lcd {
    pub screen: Screen,
    pub cursor: Option<Cursor>,
    pub shift: bool,
    pub angle: AngleUnit,
    pub mode: Mode,
}

impl Lcd {
    /// Every annunciator from left to right, and whether it is lit.
    pub fn annunciators(&self) -> impl Iterator<Item = (&'static str, bool)> {
        let angles = AngleUnit::ALL.map(|unit| (unit.name(), unit == self.angle));
        let modes = Mode::ALL.map(|mode| (mode.name(), mode == self.mode));
        [("SHFT", self.shift)].into_iter().chain(angles).chain(modes)
    }
}

impl Machine {
    /// The 24 columns as they are now, without the cursor.
    pub fn screen(&self) -> Screen {
        // A prompt that leaves room for the cursor need not be laid out again.
        let is_short = |question: &InputItem| {
            question.prompt.as_ref().is_none_or(|codes| codes.len() < Screen::COLUMNS)
        };
        if !self.is_typing() && !self.peeking && self.question().is_some_and(is_short) {
            return self.screen_of_state();
        }
        self.lcd().screen
    }

    pub(crate) fn lcd(&self) -> Lcd {
        let (screen, cursor) = match (&self.activity, &self.display.editor) {
            _ if self.peeking
                && let Some(position) = self.basic.latest() =>
            {
                (line_screen(self.basic.script().line(position)), None)
            }
            (Activity::Failed { error, .. }, _) => (error_screen(error), None),
            (_, Some(editor)) => {
                let (screen, cursor) = editor.view(&self.entry_prefix());
                (screen, Some(cursor))
            }
            (Activity::Asking(_), None)
                if let prefix = self.entry_prefix()
                    && !prefix.is_empty() =>
            {
                let (screen, cursor) = super::TypedLine::default().view(&prefix);
                (screen, Some(cursor))
            }
            _ => (self.screen_of_state(), None),
        };
        Lcd { screen, cursor, shift: self.shift, angle: self.basic.angle, mode: self.mode }
    }

    /// What stays in front of the typing: a prompt with `;`, or the reserve key being defined.
    fn entry_prefix(&self) -> String {
        match (self.question(), &self.display.state) {
            (Some(question), _) if question.keeps_prompt => {
                spell_for_display(question.prompt.as_deref().unwrap_or_default())
            }
            (None, DisplayState::ReserveKey(key)) => format!("{key}:"),
            _ => String::new(),
        }
    }

    /// The whole entry that is being typed, including what has scrolled off the display.
    pub(crate) fn entry_text(&self) -> String {
        let typed = self.display.editor.as_ref().map(super::TypedLine::typed).unwrap_or_default();
        spell_for_display(&typed)
    }

    /// Whether the display shows nothing but `>`.
    pub(crate) fn shows_bare_prompt(&self) -> bool {
        let is_covered = self.is_typing() || self.peeking || self.error().is_some();
        self.display.state == DisplayState::Prompt && !is_covered
    }
}

/// A keyword is followed by a space, and nothing else is.
pub(super) fn spell_for_display(codes: &[Code]) -> String {
    codes
        .iter()
        .flat_map(|code| [code.spelling(), if code.is_keyword() { " " } else { "" }])
        .collect()
}

pub(super) fn line_screen(line: &Line) -> Screen {
    Screen::new(&format!("{}:{}", line.number, spell_for_display(&line.codes)))
}

pub(super) fn reserve_key_screen(key: Code, text: &[Code]) -> Screen {
    Screen::new(&format!("{key}:{}", spell_for_display(text)))
}

/// Assumed: the digit stands in the eighth column.
fn error_screen(error: &BasicError) -> Screen {
    let line = error.line().map(|line| format!("{line}:")).unwrap_or_default();
    Screen::new(&format!("{line:7}{:.<17}", error.code()))
}
