//! One machine on the page: it gives a session the time, and performs its effects.

use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;

use super::cassette;
use crate::computer::basic::BEEP_TIME;
use crate::computer::machine::TapeReply;
use crate::listing::Document;
use crate::workbench::formats::work_format;
use crate::workbench::keeper::cassette::Cassette;
use crate::workbench::keeper::{Browser, Keeper, Stores};
use crate::workbench::session::{Action, Effect, FrontEnd, Pace, SaveTarget, Session, Time};

pub struct Computer {
    pub(super) keeper: Keeper<Browser>,
    /// The person's own work, while the guided walk has the machine.
    pub(super) before_walk: Option<Keeper<Browser>>,
    pub(super) stores: Stores,
    pub(super) cassette: Cassette,
    pub(super) front_end: FrontEnd,
    /// An embedded machine has a temporary store, and no list of programs.
    pub(super) is_embed: bool,
    /// The page's clock, as it was last told.
    pub(super) now: Time,
    /// In milliseconds since 1970, as it was last told.
    pub date: f64,
    /// The requests that the page has yet to take.
    pub(super) requests: Vec<Request>,
}

/// What only the page can do.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Request {
    /// Other work is now open, so all that belonged to the last must go.
    #[serde(rename_all = "camelCase")]
    Opened {
        /// Whether it has been started afresh, rather than taken up again.
        is_new: bool,
        /// Whether there was no work to open, so that this is the first game.
        is_welcome: bool,
    },
    /// The list of programs or the cassette has changed.
    StorageChanged,
    /// A message that stays until it is dismissed.
    Tell {
        text: String,
    },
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
    /// This listing was pasted onto the machine.
    OfferListing {
        text: String,
    },
    SwitchOff,
}

pub(super) fn parse_seed(seed: &str) -> Result<u64, String> {
    seed.parse().map_err(|_| "a seed is a whole number of up to 19 digits".into())
}

impl Computer {
    /// A machine with no work open yet. Without `stores` it is an embed, which stores nothing.
    pub fn new(stores: Option<Stores>, is_touch: bool) -> Self {
        let front_end = FrontEnd::Page { is_touch };
        let session = Browser::new_session(Document::default(), 0, front_end);
        let is_embed = stores.is_none();
        let stores = stores.unwrap_or_else(Stores::temporary);
        Self {
            keeper: Keeper::new(session, Browser::new(Stores::temporary(), String::new(), 0.0)),
            before_walk: None,
            cassette: Cassette::new(stores.shared.clone()),
            stores,
            front_end,
            is_embed,
            now: Time::ZERO,
            date: 0.0,
            requests: Vec::new(),
        }
    }

    pub fn session(&self) -> &Session {
        self.keeper.session()
    }

    /// Does a slice of work, of a millisecond or so. Returns how many milliseconds to wait before
    /// the next, which is infinite while the machine waits for the person.
    pub fn tick(&mut self, now: f64) -> f64 {
        self.set_clock(now);
        self.act(Action::Tick);
        match self.session().pace(self.now) {
            Pace::AfterInput => {
                self.keep();
                f64::INFINITY
            }
            pace => pace.sleep(self.now, Duration::MAX).as_secs_f64() * 1000.0,
        }
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    pub fn name(&self) -> &str {
        work_format::name_of(self.session().document())
    }

    /// Why the machine cannot take the editor's text.
    pub fn problem(&self) -> Option<String> {
        self.session()
            .setup()
            .new_machine(self.session().listing())
            .err()
            .map(|error| error.to_string())
    }

    pub(super) fn set_clock(&mut self, milliseconds: f64) {
        self.now = Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or(self.now);
    }

    /// Stores whatever has changed, and tries again whatever could not be stored.
    pub fn keep(&mut self) {
        let effects = self.keeper.keep();
        self.perform_all(effects);
        // The failure was told when the file was recorded.
        let _ = self.cassette.keep();
    }

    pub(super) fn tell(&mut self, text: String) {
        self.requests.push(Request::Tell { text });
    }

    pub(super) fn act(&mut self, action: Action) {
        let effects = self.keeper.update(self.now, action);
        self.perform_all(effects);
    }

    /// An effect may be answered by another action.
    pub(super) fn perform_all(&mut self, effects: Vec<Effect>) {
        let mut effects = VecDeque::from(effects);
        while let Some(effect) = effects.pop_front() {
            for answer in self.perform(effect) {
                effects.extend(self.keeper.update(self.now, answer));
            }
        }
    }

    fn perform(&mut self, effect: Effect) -> Vec<Action> {
        let request = match effect {
            Effect::Tape(request) => {
                let mut answers = cassette::answer(&mut self.cassette, &request, self.date);
                let is_loaded =
                    matches!(answers.last(), Some(Action::TapeAnswered(TapeReply::Loaded(_))));
                // An embed has no such button.
                if !is_loaded && !self.is_embed {
                    answers.push(Action::Notice("Tape shows the cassette's files".into()));
                }
                self.keep_cassette();
                return answers;
            }
            Effect::OfferListing(text) => Request::OfferListing { text },
            Effect::Beep(count) => Request::Beep { count, seconds: BEEP_TIME.as_secs_f64() },
            Effect::Silence => Request::Silence,
            Effect::Open(name) => Request::Open { name },
            Effect::InsertTape(_) => Request::ShowCassette,
            Effect::SaveListing(_, SaveTarget::Named(name)) => Request::SaveListing { name },
            Effect::SaveListing(..) => Request::SaveListing { name: self.name().into() },
            Effect::Announce(_) if self.is_embed => return Vec::new(),
            Effect::Announce(text) => Request::Tell { text },
            Effect::SavePicture => Request::SavePicture,
            Effect::Quit(_) => Request::SwitchOff,
            // The view holds the paper, the browser has the clipboard, and the page has no files.
            Effect::Paper(_)
            | Effect::SavePaper(_)
            | Effect::Copy(_)
            | Effect::ReadClipboard
            | Effect::Reread(..)
            | Effect::Opened(_)
            | Effect::CopyFirst
            | Effect::KeepCopy(_)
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
