//! What keys, typing, pasting and clicks do, with and without the inspector.

use super::keymap::{self, Binding};
use super::{Clickable, Effect, HostKey, Outcome, SaveTarget, Session, Time, typist};
use crate::debug::{Command, Event, Goal};
use crate::listing::{Grid, Listing, printable};
use crate::machine::{Activity, Key, Mode};

impl Session {
    pub(super) fn take_key(&mut self, key: HostKey, now: Time) {
        match keymap::binding(key, self.is_inspecting()) {
            Some(binding) => self.take_binding(binding, now),
            None => self.shows_help = false,
        }
    }

    pub(super) fn take_binding(&mut self, binding: Binding, now: Time) {
        if binding == Binding::Press(Key::Release) {
            return self.press(Key::Release);
        }
        let is_leaving =
            matches!(binding, Binding::Quit | Binding::Interrupt | Binding::Press(Key::Off));
        if !self.begin_input() && !is_leaving {
            return;
        }
        match binding {
            Binding::Quit | Binding::Press(Key::Off) => {
                self.effects.push(Effect::Quit(self.outcome()));
            }
            Binding::Interrupt => self.effects.push(Effect::Quit(Outcome::Interrupted)),
            Binding::Press(key) if self.is_inspecting() => self.press_in_inspector(key),
            Binding::Press(Key::Enter) if self.is_over() && !self.typist.is_mid_line() => {
                // A stray key can suspend a game, and Enter must not then throw it away.
                if self.runner.machine().view().can_continue() {
                    self.runner.send(Event::Resume);
                } else {
                    self.run_again(now);
                }
            }
            Binding::Press(key) => self.press(key),
            Binding::Help => self.shows_help = true,
            Binding::Inspect if self.is_inspecting() => self.runner.detach(),
            Binding::Inspect => {
                self.inspector.reopen();
                self.runner.attach();
            }
            Binding::RunAgain => self.run_again(now),
            Binding::NextSpeed => {
                let speed = self.runner.speed().next();
                self.runner.set_speed(speed);
                self.notify(&format!("speed {}", speed.name()));
            }
            Binding::Printer => {
                let is_on = self.runner.machine().printer_on();
                self.runner.send_now(Event::Printer(!is_on), now);
            }
            Binding::SaveListing => self.save_listing(SaveTarget::NewFile),
            Binding::SavePicture => self.effects.push(Effect::SavePicture),
            Binding::CopyText => self.effects.push(Effect::Copy(self.text_to_copy())),
            Binding::Paste => self.effects.push(Effect::ReadClipboard),
            Binding::StepLine => self.move_or_go_on(Goal::Line),
            Binding::Continue => self.move_or_go_on(Goal::Trap),
            Binding::StepStatement if self.is_holding() && self.inspector.command.is_empty() => {
                self.move_or_go_on(Goal::Statement)
            }
            // Otherwise it moves the cursor, in the command line or in an answer.
            Binding::StepStatement => self.press_in_inspector(Key::Right),
            Binding::Back => {
                self.inspector.forget_reply();
                self.runner.interrupt();
                self.take_command(Command::Back(1));
            }
            Binding::Halt => {
                self.inspector.forget_reply();
                self.inspector.command.take();
                self.runner.interrupt();
            }
            Binding::SelectAbove => self.inspector.scroll(-1, self.runner.debugger()),
            Binding::SelectBelow => self.inspector.scroll(1, self.runner.debugger()),
            Binding::LineStart => self.inspector.command.home(),
            Binding::LineEnd => self.inspector.command.end(),
            Binding::EarlierCommand => self.inspector.command.earlier(),
            Binding::LaterCommand => self.inspector.command.later(),
            Binding::Complete => self.complete(),
            Binding::ToggleBreakpoint => {
                self.click(Clickable::Line(self.inspector.chosen_line(self.runner.debugger())));
            }
        }
    }

    /// Any input clears the notices and closes the help. Returns whether it does more than that.
    pub(super) fn begin_input(&mut self) -> bool {
        if !self.typist.is_mid_line() {
            self.transcript.notices.clear();
        }
        !std::mem::take(&mut self.shows_help)
    }

    pub(super) fn click(&mut self, clickable: Clickable) {
        self.inspector.forget_reply();
        match clickable {
            Clickable::Line(line) => self.execute(Command::ToggleBreakpoint(line)),
            Clickable::Cell(cell) => self.execute(Command::ToggleWatch(cell)),
            Clickable::Square { row, column } => self.type_square(row, column),
        }
    }

    /// Answers with a square of the board, in place of anything half typed.
    fn type_square(&mut self, row: usize, column: usize) {
        if !self.machine().is_asking() && !self.runner.is_busy() {
            return;
        }
        let columns = self.listing().notes.grid.as_ref().map_or(0, Grid::columns);
        let answer = format!("{row}{column:0width$}", width = columns.to_string().len());
        let clear = self.typist.is_mid_line().then_some(Key::Clear);
        for key in
            clear.into_iter().chain(answer.chars().filter_map(Key::from_char)).chain([Key::Enter])
        {
            self.press(key);
        }
    }

    fn complete(&mut self) {
        self.inspector.forget_reply();
        if self.is_holding() && !self.inspector.command.is_empty() {
            let choices = self.inspector.command.complete(&self.completer());
            self.inspector.reply.extend((!choices.is_empty()).then(|| choices.join("   ")));
        }
    }

    pub(super) fn type_character(&mut self, character: char) {
        self.inspector.forget_reply();
        if self.is_holding() {
            return self.inspector.command.insert(&character.to_string());
        }
        match self.typist.type_character(character) {
            Ok(keys) => {
                for key in keys {
                    self.runner.send(Event::Key(key));
                }
            }
            Err(unknown) => self.notify(&unknown.to_string()),
        }
    }

    /// In PRO mode a listing is read as a file would be; anything else is typed line by line.
    pub(super) fn paste(&mut self, text: &str) {
        self.inspector.forget_reply();
        if self.is_holding() {
            return self.inspector.command.insert(&printable(text.trim()));
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let machine = self.runner.machine();
        let is_at_prompt = !self.typist.is_mid_line() && !machine.is_mid_statement();
        if machine.mode() == Mode::Pro && is_at_prompt && typist::is_listing(&text) {
            return self.paste_listing(&Listing::read(text.as_bytes(), "pasted"));
        }
        for line in text.split_inclusive('\n').filter(|line| !typist::is_comment(line)) {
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
        for finding in &listing.findings {
            self.notify(&finding.brief());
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

    fn press(&mut self, key: Key) {
        if !self.is_holding() && self.typist.press(key) {
            self.runner.send(Event::Key(key));
        }
    }

    fn press_in_inspector(&mut self, key: Key) {
        self.inspector.forget_reply();
        match key {
            Key::Enter if self.is_holding() => {
                let line = self.inspector.command.take();
                self.take_command_line(&line);
            }
            Key::Backspace if self.is_holding() => self.inspector.command.backspace(),
            Key::Delete if self.is_holding() => {
                self.inspector.command.delete();
            }
            Key::Left if self.is_holding() => self.inspector.command.left(),
            Key::Right if self.is_holding() => self.inspector.command.right(),
            // A bad answer can be cleared, although the error has ended the move.
            Key::Clear if self.runner.machine().is_mid_statement() => {
                self.typist.press(key);
                self.runner.send(Event::Key(key));
            }
            Key::Mode => {}
            _ => self.press(key),
        }
    }

    /// While a move is under way, its key goes on past a PRINT.
    fn move_or_go_on(&mut self, goal: Goal) {
        self.inspector.forget_reply();
        if self.is_holding() {
            self.take_command(Command::Move(goal, 1));
        } else if *self.runner.machine().activity() == Activity::Printing {
            self.press(Key::Enter);
        }
    }

    /// The debugger's reply if there is one; in PRO mode the listing; otherwise the display.
    fn text_to_copy(&self) -> String {
        if self.is_inspecting() && !self.inspector.reply.is_empty() {
            self.inspector.reply.join("\n")
        } else if self.machine().mode() == Mode::Pro {
            self.current_listing().to_string()
        } else {
            self.machine().screen().to_string().trim().into()
        }
    }

    fn run_again(&mut self, now: Time) {
        self.transcript.forget_ending();
        self.runner.stop_waiting();
        let start = self.start.clone().unwrap_or_default();
        self.runner.send_now(Event::Start(Box::new(start)), now);
    }
}
