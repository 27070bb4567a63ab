//! What the front ends share: what each input does, and what there is to show.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::typist::{self, Typist};
use super::{Exit, Looks, hints};
use crate::basic::Screen;
use crate::debug::Event;
use crate::host::{self, Ending, Failure, Output, Pace, Session, files};
use crate::listing::printable;
use crate::machine::{Activity, Key};
use crate::render::{Clickable, Inspector, Scene, View};

const ROWS_REMEMBERED: usize = 60;
/// How long the machine may compute before the front end has a turn.
const TIME_SLICE: Duration = Duration::from_millis(14);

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

pub struct Console {
    pub session: Session,
    pub looks: Looks,
    /// Set once the person has asked to leave.
    pub exit: Option<Exit>,
    /// How the latest run ended, unless another has begun.
    pub ending: Option<Ending>,
    pub shows_help: bool,
    inspector: Inspector,
    typist: Typist,
    /// Whether anything has been typed since the last Enter.
    is_mid_line: bool,
    screens: VecDeque<String>,
    last_screen: Option<Screen>,
    paper: VecDeque<String>,
    notice: Option<String>,
    beeping_until: Option<Instant>,
    is_pictured: bool,
}

impl Console {
    pub fn new(session: Session, looks: Looks) -> Self {
        Self {
            session,
            looks,
            exit: None,
            ending: None,
            shows_help: false,
            inspector: Inspector::default(),
            typist: Typist::default(),
            is_mid_line: false,
            screens: VecDeque::new(),
            last_screen: None,
            paper: VecDeque::new(),
            notice: None,
            beeping_until: None,
            is_pictured: false,
        }
    }

    pub fn view(&self) -> View<'_> {
        let Self { session, .. } = self;
        let seed = session.seed.map(|seed| format!("seed {seed} · ")).unwrap_or_default();
        View {
            debugger: &session.debugger,
            lcd: session.lcd(),
            hint: hints::hint(session),
            status: format!("{seed}speed {} (F6)", session.speed().name()),
            notice: self.notice.as_deref(),
            is_beeping: self.beeping_until.is_some_and(|until| until > Instant::now()),
            screens: &self.screens,
            paper: session.machine().printer_on().then_some(&self.paper),
            shows_help: self.shows_help,
            inspector: session.debugger.is_attached().then_some(&self.inspector),
        }
    }

    pub fn scene(&self) -> Result<Scene, Failure> {
        let model = self.session.machine().basic().memory().model();
        Scene::new(self.looks.scale, model).ok_or(Failure::Unusable("--scale is too small".into()))
    }

    /// Lets the machine work for a slice of time.
    pub fn pump(&mut self) -> Result<Pace, Failure> {
        let pace = self.work_until(Instant::now() + TIME_SLICE)?;
        self.session.save_progress(pace)?;
        Ok(pace)
    }

    fn work_until(&mut self, deadline: Instant) -> Result<Pace, Failure> {
        loop {
            let pace = self.session.work()?;
            for output in self.session.take_outputs() {
                let is_finished = matches!(output, Output::Finished(_));
                self.remember(&output);
                if is_finished && self.session.is_launched() && hints::is_over(&self.session) {
                    // An Enter typed ahead would run it again before its end was seen.
                    self.session.forget_typing();
                    self.take_screenshot(false)?;
                }
            }
            if pace != Pace::AtOnce || Instant::now() > deadline {
                return Ok(pace);
            }
        }
    }

    pub fn remember(&mut self, output: &Output) {
        let push = |rows: &mut VecDeque<String>, row: String| {
            rows.drain(..rows.len().saturating_sub(ROWS_REMEMBERED));
            rows.push_back(row);
        };
        match output {
            Output::Screen(screen) => {
                push(&mut self.screens, screen.to_string());
                (self.last_screen, self.ending, self.is_pictured) =
                    (Some(screen.clone()), None, false);
            }
            Output::Paper(rows) => rows.iter().for_each(|row| push(&mut self.paper, row.clone())),
            Output::Beep(duration) => self.beeping_until = Instant::now().checked_add(*duration),
            Output::Finished(ending) => {
                (self.ending, self.beeping_until) = (Some(ending.clone()), None);
                if *ending == Ending::Limit {
                    self.notify("--max-statements is reached");
                }
            }
            Output::Reply(reply) => self.inspector.take_reply(reply),
            Output::Notice(notice) => self.notify(notice),
        }
    }

    fn notify(&mut self, notice: &str) {
        let (notice, shown) = (printable(notice), self.notice.get_or_insert_default());
        if !shown.contains(&notice) && shown.lines().count() < ROWS_REMEMBERED {
            shown.push_str(if shown.is_empty() { "" } else { "\n" });
            shown.push_str(&notice);
        }
    }

    /// What the exit code would be now.
    pub fn verdict(&self) -> Exit {
        match self.ending {
            Some(Ending::Limit) => Exit::Limit,
            _ if self.session.machine().error().is_some()
                && !self.session.debugger.is_attached() =>
            {
                Exit::Mistake
            }
            _ => Exit::Success,
        }
    }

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
                self.run_again()?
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
            3 if !self.session.debugger.is_holding() => self.press(Key::Clear),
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

    fn paste(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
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

    fn take_in_inspector(&mut self, input: Input) {
        let is_holding = self.session.debugger.is_holding();
        if !matches!(input, Input::Key(Key::Release)) {
            self.inspector.replies.clear();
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

    /// In plain mode nothing waits, so the last screen would be gone: `keeps_screen` puts it back.
    pub fn take_screenshot(&mut self, keeps_screen: bool) -> Result<(), Failure> {
        let Some(path) = self.looks.screenshot.as_ref().filter(|_| !self.is_pictured) else {
            return Ok(());
        };
        let (mut scene, mut view) = (self.scene()?, self.view());
        let is_gone = self.session.machine().shows_bare_prompt() && self.session.is_launched();
        if let Some(screen) = self.last_screen.as_ref().filter(|_| keeps_screen && is_gone) {
            view.lcd.screen = screen.clone();
        }
        scene.draw(&view, None, false);
        let png = scene.to_png().map_err(|error| Failure::cannot("write", path, error))?;
        files::replace_with(path, &png)?;
        self.is_pictured = true;
        Ok(())
    }

    pub fn close(&mut self) -> Result<(), Failure> {
        let closed = self.session.close();
        for output in self.session.take_outputs() {
            if let Output::Notice(notice) = output {
                host::warn(&notice);
            }
        }
        closed.and(self.take_screenshot(self.looks.ui == Some(super::Ui::Plain)))
    }
}
