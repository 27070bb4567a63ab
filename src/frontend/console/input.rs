//! What each key and click does, with and without the inspector.

use std::time::Instant;

use super::{Console, TIME_SLICE};
use crate::debug::Event;
use crate::frontend::{Exit, hints, typist};
use crate::host::Failure;
use crate::listing::{Listing, printable};
use crate::machine::{Activity, Key, Mode};
use crate::render::{Clickable, Inspector};

pub enum Input {
    Character(char),
    Paste(String),
    Key(Key),
    Function(u8),
    /// Moves the inspector's selection by so many lines.
    Select(isize),
    Click(Clickable),
    /// Ctrl-C.
    Interrupt,
    Quit,
}

impl Input {
    pub fn with_control(letter: char) -> Option<Self> {
        match letter {
            'c' => Some(Self::Interrupt),
            'q' | 'd' => Some(Self::Quit),
            's' => Some(Self::Function(8)),
            _ => None,
        }
    }
}

impl Console {
    /// Each input finds the machine as the one before it left it, however close together they came.
    pub fn take_all(&mut self, inputs: impl IntoIterator<Item = Input>) -> Result<(), Failure> {
        for input in inputs {
            if self.exit.is_none() {
                self.take(input)?;
                self.work_until(Instant::now() + TIME_SLICE)?;
            }
        }
        Ok(())
    }

    pub fn take(&mut self, input: Input) -> Result<(), Failure> {
        let is_release = matches!(input, Input::Key(Key::Release));
        let is_attached = self.session.debugger.is_attached();
        if !is_release && !self.is_mid_line {
            self.notice = None;
        }
        match input {
            Input::Quit | Input::Key(Key::Off) => self.exit = Some(self.verdict()),
            Input::Interrupt if !is_attached => self.exit = Some(Exit::Interrupted),
            _ if self.shows_help => self.shows_help = is_release,
            Input::Function(number) if self.take_function_key(number)? => {}
            _ if is_attached => self.take_in_inspector(input),
            Input::Key(Key::Enter) if hints::is_over(&self.session) && !self.is_mid_line => {
                // A stray key can suspend a game, and Enter must not then throw it away.
                match self.session.machine().basic().can_continue() {
                    true => self.session.send(Event::Resume),
                    false => self.run_again()?,
                }
            }
            Input::Key(key) => self.press(key),
            Input::Character(character) => self.type_character(character),
            Input::Paste(text) => self.paste(&text),
            _ => {}
        }
        Ok(())
    }

    /// Returns whether the key means the same with and without the inspector.
    fn take_function_key(&mut self, number: u8) -> Result<bool, Failure> {
        let is_attached = self.session.debugger.is_attached();
        match number {
            1 => self.shows_help = true,
            2 if !self.session.debugger.is_holding() => self.press(Key::Shift),
            3 if !self.session.debugger.is_holding()
                || self.session.machine().is_mid_statement() =>
            {
                self.press(Key::Clear)
            }
            4 if is_attached => self.session.debugger.detach(),
            4 => {
                self.inspector = Inspector::default();
                self.session.forget_typing();
                self.session.debugger.attach();
            }
            5 if !is_attached => self.run_again()?,
            6 => {
                self.session.set_speed(self.session.speed().next());
                self.notify(&format!("speed {}", self.session.speed().name()));
            }
            7 => self.session.send_now(Event::Printer(!self.session.machine().printer_on()))?,
            8 => match self.session.save_listing() {
                Ok(path) => self.notify(&format!("saved as {}", path.display())),
                Err(failure) => self.notify(&failure.to_string()),
            },
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn run_again(&mut self) -> Result<(), Failure> {
        (self.ending, self.is_pictured) = (None, false);
        self.session.run_again()
    }

    fn press(&mut self, key: Key) {
        let ends_comment = key != Key::Release && self.typist.interrupt();
        self.is_mid_line &= !matches!(key, Key::Enter | Key::Clear | Key::On | Key::Mode);
        self.is_mid_line |= matches!(key, Key::Character(_));
        if !(ends_comment && key == Key::Enter) {
            self.session.send(Event::Key(key));
        }
    }

    fn type_character(&mut self, character: char) {
        match self.typist.type_character(character, !self.is_mid_line) {
            Ok(keys) => {
                self.is_mid_line |= !keys.is_empty();
                keys.into_iter().for_each(|key| self.session.send(Event::Key(key)));
            }
            Err(unknown) => self.notify(&unknown.to_string()),
        }
    }

    /// In PRO mode a listing is read as a file would be; anything else is typed as it stands.
    fn paste(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if self.session.machine().mode() == Mode::Pro
            && !self.is_mid_line
            && !self.session.machine().is_mid_statement()
            && typist::is_listing(&text)
        {
            return self.paste_listing(&Listing::read(text.as_bytes(), "pasted"));
        }
        for line in text.split_inclusive('\n').filter(|line| !typist::is_comment(line)) {
            match typist::keys(line.trim_end_matches('\n')) {
                Ok(keys) => {
                    let enter = line.ends_with('\n').then_some(Key::Enter);
                    keys.into_iter().chain(enter).for_each(|key| self.press(key));
                }
                Err(unknown) => self.notify(&format!("left out, since {unknown}: {}", line.trim())),
            }
        }
    }

    /// As with a file, one line that cannot be read keeps all of them out.
    fn paste_listing(&mut self, listing: &Listing) {
        for diagnostic in &listing.diagnostics {
            self.notify(&diagnostic.brief());
        }
        if listing.errors().next().is_some() {
            return self.notify("nothing was pasted");
        }
        let replaced =
            self.session.machine().basic().script().program().replaced_by(&listing.program);
        if !replaced.is_empty() {
            let numbers: Vec<String> = replaced.iter().map(ToString::to_string).collect();
            self.notify(&format!("the paste replaces line {}", numbers.join(", ")));
        }
        self.session.send(Event::Lines(Box::new(listing.program.clone())));
    }

    fn take_in_inspector(&mut self, input: Input) {
        let is_holding = self.session.debugger.is_holding();
        match input {
            Input::Select(pages) if self.inspector.has_long_reply() => {
                return self.inspector.scroll_reply(pages);
            }
            Input::Key(Key::Release) => {}
            _ => self.inspector.forget_reply(),
        }
        match input {
            Input::Interrupt | Input::Key(Key::On) => {
                self.inspector.command.clear();
                self.interrupt();
            }
            Input::Key(Key::Up) => {
                self.interrupt();
                self.command("back");
            }
            Input::Key(Key::Down) if is_holding => self.command("step"),
            Input::Key(Key::Right) if is_holding => self.command("stmt"),
            Input::Function(5) if is_holding => self.command("continue"),
            Input::Key(Key::Down) | Input::Function(5) => {
                if *self.session.machine().activity() == Activity::Printing {
                    self.press(Key::Enter);
                }
            }
            Input::Function(9) => {
                let line = self.inspector.chosen_line(self.session.machine());
                self.session.debugger.toggle_breakpoint(line);
            }
            Input::Select(lines) => self.inspector.move_selection(lines, self.session.machine()),
            Input::Click(Clickable::Line(line)) => self.session.debugger.toggle_breakpoint(line),
            Input::Click(Clickable::Cell(cell)) => self.session.debugger.toggle_watch(cell),
            Input::Key(Key::Enter) if is_holding => {
                let line = std::mem::take(&mut self.inspector.command);
                self.command(&line);
            }
            Input::Key(Key::Backspace) if is_holding => drop(self.inspector.command.pop()),
            Input::Character(character) if is_holding => self.inspector.command.push(character),
            Input::Paste(text) if is_holding => {
                self.inspector.command.push_str(&printable(text.trim()))
            }
            Input::Key(key) if !is_holding && key != Key::Mode => self.press(key),
            Input::Character(character) => self.type_character(character),
            Input::Paste(text) => self.paste(&text),
            Input::Key(_) | Input::Function(_) | Input::Quit => {}
        }
    }

    pub fn interrupt(&mut self) {
        self.session.forget_typing();
        self.session.stop_waiting();
        self.session.debugger.interrupt();
    }

    fn command(&mut self, line: &str) {
        self.inspector.selection = None;
        if !self.session.command(line) {
            self.exit = Some(Exit::Success);
        }
    }
}
