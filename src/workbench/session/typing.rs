//! Text that is typed or pasted, and squares of a board that stand for an answer.

use super::{Effect, Focus, Session, typist};
use crate::computer::machine::{Key, Mode};
use crate::listing::{Finding, Grid, Listing, is_comment, printable};
use crate::workbench::debug::Event;

impl Session {
    pub(super) fn type_character(&mut self, character: char) {
        self.inspector.forget_reply();
        if self.focus() == Focus::CommandLine {
            return self.inspector.command.insert(&character.to_string());
        }
        if !self.prepare_machine(None) {
            return;
        }
        match self.typist.type_character(character) {
            Ok(keys) => keys.into_iter().for_each(|key| self.runner.send(Event::Key(key))),
            Err(unknown) => self.notify(&unknown.to_string()),
        }
    }

    /// In PRO mode a listing is read as a file would be; anything else is typed line by line.
    pub(super) fn paste(&mut self, text: &str) {
        self.inspector.forget_reply();
        if self.focus() == Focus::CommandLine {
            return self.inspector.command.insert(&printable(text.trim()));
        }
        if !self.prepare_machine(None) {
            return;
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let machine = self.runner.machine();
        let is_at_prompt = !self.typist.is_mid_line() && !machine.is_mid_statement();
        if machine.mode() == Mode::Pro && is_at_prompt && typist::is_listing(&text) {
            return self.paste_listing(&Listing::read(text.as_bytes(), "pasted"));
        }
        if machine.mode() != Mode::Pro
            && typist::is_listing(&text)
            && Listing::read(text.as_bytes(), "").has_statements()
        {
            return self.effects.push(Effect::OfferListing(text));
        }
        for line in text.split_inclusive('\n').filter(|line| !is_comment(line)) {
            let typed = line.trim_end_matches('\n');
            match typist::keys(typed) {
                Ok(keys) => {
                    if let Some(&last) = keys.last() {
                        self.typist.press(last);
                        self.runner.send(Event::Paste(typed.into()));
                    }
                    if line.ends_with('\n') {
                        self.press(Key::Enter);
                    }
                }
                Err(unknown) => self.notify(&format!("left out, since {unknown}: {}", line.trim())),
            }
        }
    }

    /// As with a file, one line that cannot be read keeps all of them out.
    fn paste_listing(&mut self, listing: &Listing) {
        for brief in Finding::briefs(&listing.findings) {
            self.notify(&brief);
        }
        if listing.errors().next().is_some() {
            return self.notify("nothing was pasted");
        }
        let replaced = self.runner.machine().view().program().replaced_by(&listing.program);
        if !replaced.is_empty() {
            let numbers: Vec<String> = replaced.iter().map(ToString::to_string).collect();
            self.notify(&format!("the paste replaces line {}", numbers.join(", ")));
        }
        self.runner.send(Event::Lines(Box::new(listing.clone())));
    }

    /// Answers with a square of the board, in place of anything half typed.
    pub(super) fn type_square(&mut self, row: usize, column: usize) {
        let is_wanted =
            self.machine().is_asking() || (self.is_busy() && !self.front_end.drops_early_taps());
        if !is_wanted || !self.prepare_machine(None) {
            return;
        }
        let columns = self.listing().notes.grid.as_ref().map_or(0, Grid::columns);
        let answer = format!("{row}{column:0width$}", width = columns.to_string().len());
        let clear = self.typist.is_mid_line().then_some(Key::Clear);
        let digits = answer.chars().filter_map(Key::from_char);
        clear.into_iter().chain(digits).chain([Key::Enter]).for_each(|key| self.press(key));
    }

    /// Makes the machine ready for `key`, or for typed text. Returns whether to send the input on.
    pub(super) fn prepare_machine(&mut self, key: Option<Key>) -> bool {
        self.store_text();
        self.wake_machine(key)
    }

    pub(super) fn press(&mut self, key: Key) {
        if self.typist.press(key) {
            self.runner.send(Event::Key(key));
        }
    }
}
