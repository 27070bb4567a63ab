//! One machine on the page: it gives a session the time, and performs its effects.

use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;

use super::cassette::Cassette;
use super::workbench::LastStep;
use crate::computer::basic::BEEP_TIME;
use crate::computer::machine::Machine;
use crate::computer::memory::Model;
use crate::listing::bundled;
use crate::listing::{Document, Setup};
use crate::workbench::session::{
    Action, Effect, FrontEnd, Pace, SaveTarget, Session, Settings, Time,
};

/// The name of a program that has neither a name nor a title.
pub const UNNAMED: &str = "new program";

pub struct Computer {
    pub(super) session: Session,
    pub(super) cassette: Cassette,
    /// The files of stored work that there has been no room to move to the page's cassette.
    pub(super) own_cassette: String,
    /// The step that had just been made when the work was stored.
    pub(super) restored_step: Option<LastStep>,
    /// The page's clock, as it was last told.
    pub(super) now: Time,
    /// The requests that the page has yet to take.
    requests: Vec<Request>,
}

/// What only the page can do.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Request {
    /// Each beep sounds for the first half of its `seconds`.
    Beep {
        count: u32,
        seconds: f64,
    },
    Silence,
    /// A bundled name, or else whichever file the person chooses.
    Open {
        name: String,
    },
    ShowCassette,
    SaveListing {
        name: String,
    },
    SavePicture,
    /// Store this file of the cassette.
    Record {
        tap: String,
    },
    /// This listing was pasted onto the machine.
    OfferListing {
        text: String,
    },
    /// This listing is being replaced, and must not be lost.
    Keep {
        name: String,
        text: String,
    },
    SwitchOff,
}

pub(super) fn name_of(document: &Document) -> &str {
    let given = Some(document.name.as_str()).filter(|name| !name.is_empty());
    given.or(document.listing().notes.title.as_deref()).unwrap_or(UNNAMED)
}

pub(super) fn parse_seed(seed: &str) -> Result<u64, String> {
    seed.parse().map_err(|_| "a seed is a whole number of up to 19 digits".into())
}

impl Computer {
    /// Runs `text`. If it cannot be loaded the machine stays empty, and the editor shows why.
    pub fn new(name: &str, text: &str, seed: u64, is_touch: bool) -> Self {
        let mut document = Document::of_text(text);
        document.name = name.into();
        // The page is the only home of any other text.
        if bundled::PROGRAMS.iter().any(|&(_, game)| game == text) {
            document.mark_saved();
        }
        let setup = Setup { seed, ..Setup::default() };
        let machine = setup.new_machine(document.listing());
        let machine = machine.unwrap_or_else(|_| Machine::new(Model::default()));
        let is_playing = !machine.view().program().lines.is_empty();
        Self::of(machine, document, Settings { setup, is_playing, ..Settings::default() }, is_touch)
    }

    pub(super) fn of(
        machine: Machine,
        document: Document,
        settings: Settings,
        is_touch: bool,
    ) -> Self {
        let settings = Settings { front_end: FrontEnd::Page { is_touch }, ..settings };
        let session = Session::new(machine, document, settings);
        Self {
            session,
            cassette: Cassette::default(),
            own_cassette: String::new(),
            restored_step: None,
            now: Time::ZERO,
            requests: Vec::new(),
        }
    }

    /// Does a slice of work, of a millisecond or so. Returns how many milliseconds to wait before
    /// the next, which is infinite while the machine waits for the person.
    pub fn tick(&mut self, now: f64) -> f64 {
        self.set_clock(now);
        self.act(Action::Tick);
        match self.session.pace(self.now) {
            Pace::AfterInput => f64::INFINITY,
            pace => pace.sleep(self.now, Duration::MAX).as_secs_f64() * 1000.0,
        }
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    pub fn name(&self) -> &str {
        name_of(self.session.document())
    }

    /// Why the machine cannot take the editor's text.
    pub fn problem(&self) -> Option<String> {
        self.session
            .setup()
            .new_machine(self.session.listing())
            .err()
            .map(|error| error.to_string())
    }

    pub(super) fn set_clock(&mut self, milliseconds: f64) {
        self.now = Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or(self.now);
    }

    /// An effect may be answered by another action.
    pub(super) fn act(&mut self, action: Action) {
        let mut actions = VecDeque::from([action]);
        while let Some(action) = actions.pop_front() {
            for effect in self.session.update(self.now, action) {
                actions.extend(self.perform(effect));
            }
        }
    }

    fn perform(&mut self, effect: Effect) -> Vec<Action> {
        let request = match effect {
            Effect::Tape(request) => {
                let (answers, recorded) = self.cassette.answer(&request);
                self.requests.extend(recorded.map(|tap| Request::Record { tap }));
                return answers;
            }
            Effect::OfferListing(text) => Request::OfferListing { text },
            Effect::Beep(count) => Request::Beep { count, seconds: BEEP_TIME.as_secs_f64() },
            Effect::Silence => Request::Silence,
            Effect::Open(name) => Request::Open { name },
            Effect::InsertTape(_) => Request::ShowCassette,
            Effect::SaveListing(_, SaveTarget::Named(name)) => Request::SaveListing { name },
            Effect::SaveListing(..) => Request::SaveListing { name: self.name().into() },
            Effect::KeepCopy(document) => {
                Request::Keep { name: name_of(&document).into(), text: document.text().into() }
            }
            Effect::SavePicture => Request::SavePicture,
            Effect::Quit(_) => Request::SwitchOff,
            // The view holds the paper, the browser has the clipboard, and the page has no files.
            Effect::Paper(_)
            | Effect::Copy(_)
            | Effect::ReadClipboard
            | Effect::Reread(..)
            | Effect::Opened(_)
            | Effect::Write(_)
            | Effect::Warn(_)
            | Effect::Trace(_)
            | Effect::Screenshot
            | Effect::Frame(..) => return Vec::new(),
        };
        self.requests.push(request);
        Vec::new()
    }
}
