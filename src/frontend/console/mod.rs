//! What the front ends share: a session, and all that there is to show of it.

mod input;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::typist::Typist;
use super::{Exit, Looks, hints};
use crate::basic::Screen;
use crate::host::{self, Ending, Failure, Output, Pace, Session, files};
use crate::listing::printable;
use crate::render::{Inspector, Scene, View};
pub use input::Input;

const ROWS_REMEMBERED: usize = 60;
/// How long the machine may compute before the front end has a turn.
const TIME_SLICE: Duration = Duration::from_millis(14);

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
