//! The line being typed: its cursor, its gaps and how it scrolls.

use super::lcd::{Cursor, spell_for_display};
use crate::computer::basic::Screen;
use crate::computer::charset::{self, Code};
use crate::computer::memory::Line;

/// The real machine takes 80 keystrokes. We count steps instead, so that a line that an owner
/// would have typed in abbreviations can be pasted in full.
const MAX_STEPS: usize = Line::HARDWARE_STEPS;
/// Room for the spaces and full keywords of the longest line that can be stored.
const MAX_KEYS: usize = 4 * MAX_STEPS;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypedLine {
    codes: Vec<Code>,
    cursor: usize,
    /// Whether a key found no room, so that the entry is not what was meant.
    overflowed: bool,
}

impl TypedLine {
    /// Opens stored steps for editing, with the cursor on step `cursor` or at the end.
    pub fn recall(prefix: &[Code], steps: &[Code], cursor: Option<usize>) -> Self {
        let codes = [prefix, &charset::kept_apart(steps)].concat();
        let tokens = charset::tokenise(&codes[prefix.len()..]);
        let mut stored = tokens.iter().filter(|token| token.code != Code::GAP);
        let on_step = cursor.and_then(|step| stored.nth(step));
        let cursor = on_step.map_or(codes.len(), |token| prefix.len() + token.source.start);
        Self { codes, cursor, overflowed: false }
    }

    /// What was typed, without the gaps that were never filled.
    pub fn typed(&self) -> Vec<Code> {
        self.codes.iter().copied().filter(|&code| code != Code::GAP).collect()
    }

    pub fn overflowed(&self) -> bool {
        self.overflowed
    }

    /// Typing overwrites.
    pub fn put(&mut self, code: Code) {
        match self.codes.get_mut(self.cursor) {
            Some(slot) => *slot = code,
            None => {
                if !self.grow(code) {
                    return;
                }
            }
        }
        self.cursor += 1;
    }

    pub fn insert_gap(&mut self) {
        if self.cursor < self.codes.len() {
            self.grow(Code::GAP);
        }
    }

    fn grow(&mut self, code: Code) -> bool {
        self.codes.insert(self.cursor, code);
        // A keyword takes several steps until its last letter is typed, and the longest has six.
        let is_full = self.codes.len() > MAX_KEYS
            || (self.codes.len() > MAX_STEPS && charset::steps(&self.codes).len() > MAX_STEPS + 5);
        if is_full {
            self.codes.remove(self.cursor);
            self.overflowed = true;
        }
        !is_full
    }

    pub fn delete(&mut self) {
        if self.cursor < self.codes.len() {
            self.codes.remove(self.cursor);
            self.overflowed = false;
        }
    }

    pub fn backspace(&mut self) {
        if self.cursor > 0 {
            self.left();
            self.delete();
        }
    }

    pub fn left(&mut self) {
        self.cursor = self.cursor.saturating_sub(1);
    }

    pub fn right(&mut self) {
        self.cursor = (self.cursor + 1).min(self.codes.len());
    }

    /// Assumed: a long line scrolls just far enough to keep the cursor in the last column.
    pub fn view(&self, prefix: &str) -> (Screen, Cursor) {
        let before = format!("{prefix}{}", spell_for_display(&self.codes[..self.cursor]));
        let column = before.chars().count();
        let scroll = (column + 1).saturating_sub(Screen::COLUMNS);
        let text = before + &spell_for_display(&self.codes[self.cursor..]);
        let screen = Screen::new(&text.chars().skip(scroll).collect::<String>());
        (screen, Cursor { column: column - scroll, blinks: self.cursor < self.codes.len() })
    }
}
