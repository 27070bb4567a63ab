//! The inspector's command line: its cursor, its history and Tab.

use crate::workbench::debug::Completer;

const LINES_REMEMBERED: usize = 200;

#[derive(Default)]
pub struct CommandLine {
    /// The text on either side of the cursor.
    before: String,
    after: String,
    /// Oldest first.
    history: Vec<String>,
    /// While an earlier line is shown: its index, and what was being typed before.
    recalled: Option<(usize, String)>,
}

impl CommandLine {
    pub fn before_cursor(&self) -> &str {
        &self.before
    }

    pub fn after_cursor(&self) -> &str {
        &self.after
    }

    pub fn is_empty(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }

    pub(super) fn set(&mut self, before: String, after: String) {
        self.before = before;
        self.after = after;
    }

    pub(super) fn insert(&mut self, text: &str) {
        self.before.push_str(text);
    }

    pub(super) fn backspace(&mut self) {
        self.before.pop();
    }

    pub(super) fn delete(&mut self) -> Option<char> {
        (!self.after.is_empty()).then(|| self.after.remove(0))
    }

    pub(super) fn left(&mut self) {
        if let Some(character) = self.before.pop() {
            self.after.insert(0, character);
        }
    }

    pub(super) fn right(&mut self) {
        let character = self.delete();
        self.before.extend(character);
    }

    pub(super) fn home(&mut self) {
        self.after = self.take_text();
    }

    pub(super) fn end(&mut self) {
        self.before = self.take_text();
    }

    fn take_text(&mut self) -> String {
        std::mem::take(&mut self.before) + &std::mem::take(&mut self.after)
    }

    /// Empties the line. Its text goes into the history, so even Esc loses nothing.
    pub(super) fn take(&mut self) -> String {
        let text = self.take_text();
        self.recalled = None;
        if !text.trim().is_empty() && self.history.last() != Some(&text) {
            self.history.drain(..self.history.len().saturating_sub(LINES_REMEMBERED));
            self.history.push(text.clone());
        }
        text
    }

    pub(super) fn earlier(&mut self) {
        let shown = self.recalled.as_ref().map_or(self.history.len(), |&(index, _)| index);
        let Some(index) = shown.checked_sub(1) else { return };
        let text = self.take_text();
        let draft = self.recalled.take().map_or(text, |(_, draft)| draft);
        self.before = self.history[index].clone();
        self.recalled = Some((index, draft));
    }

    pub(super) fn later(&mut self) {
        let Some((index, draft)) = self.recalled.take() else { return };
        self.after.clear();
        match self.history.get(index + 1) {
            Some(line) => {
                self.before = line.clone();
                self.recalled = Some((index + 1, draft));
            }
            None => self.before = draft,
        }
    }

    /// Completes the word before the cursor as far as it is certain. Returns the choices if it is not.
    pub(super) fn complete(&mut self, completer: &Completer) -> Vec<String> {
        let (start, words) = completer.complete(&self.before);
        let Some(mut shared) = words.first().cloned() else { return Vec::new() };
        while !words.iter().all(|word| word.starts_with(&shared)) {
            shared.pop();
        }
        if start + shared.len() >= self.before.len() {
            self.before.replace_range(start.., &shared);
        }
        if words.len() > 1 {
            return words;
        }
        if start == 0 {
            self.before.push(' ');
        }
        Vec::new()
    }
}
