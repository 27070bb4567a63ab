//! One machine on the page: its session, its editor and its cassette.

use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::cassette::Cassette;
use super::editor::Editor;
use super::input::Input;
use super::refusal;
use crate::basic::BEEP_TIME;
use crate::listing::Listing;
use crate::machine::{Machine, Start};
use crate::memory::Model;
use crate::session::{Action, Effect, Pace, Resumed, Session, Settings, Speed, Started, Time};

#[wasm_bindgen]
pub struct Computer {
    pub(super) session: Session,
    pub(super) editor: Editor,
    pub(super) cassette: Cassette,
    pub(super) seed: u64,
    /// The page's clock, as it was last told.
    pub(super) now: Time,
    /// Those that the page has yet to take.
    pub(super) requests: Vec<Request>,
}

/// What only the page can do.
#[derive(Serialize, Tsify)]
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
    ChooseTape,
    SaveListing,
    SavePicture,
    /// This listing is being replaced, and must not be lost.
    Keep {
        text: String,
    },
    SwitchOff,
}

#[wasm_bindgen]
impl Computer {
    /// Runs `text`. If it cannot be loaded the machine stays empty, and the editor shows why.
    #[wasm_bindgen(constructor)]
    pub fn new(text: String, seed: &str) -> Result<Self, JsError> {
        let seed =
            seed.parse().map_err(|_| refusal("a seed is a whole number of up to 19 digits"))?;
        let mut editor = Editor::new(text);
        let started = editor.started(seed).unwrap_or_else(|_| Started {
            machine: Machine::new(Model::default()),
            listing: Listing::default(),
        });
        let session = session(started, seed, None);
        editor.note_machine(&session);
        Ok(Self::of(session, editor, seed))
    }

    /// Times are in milliseconds.
    pub fn input(&mut self, now: f64, input: Ts<Input>) -> Result<(), JsError> {
        self.set_clock(now);
        self.take_input(input.to_rust()?);
        Ok(())
    }

    /// Does a slice of work, of a millisecond or so. Returns how long to wait before the next; it
    /// is infinite while the machine waits for the person.
    pub fn tick(&mut self, now: f64) -> f64 {
        self.set_clock(now);
        self.act(Action::Tick);
        self.keep_traps_armed();
        match self.session.pace(self.now) {
            Pace::AfterInput => {
                self.follow_machine();
                f64::INFINITY
            }
            pace => pace.sleep(self.now, Duration::MAX).as_secs_f64() * 1000.0,
        }
    }

    #[wasm_bindgen(js_name = takeRequests)]
    pub fn take_requests(&mut self) -> Result<Vec<Ts<Request>>, JsError> {
        Ok(self.requests.drain(..).map(|request| request.into_ts()).collect::<Result<_, _>>()?)
    }

    /// Why the machine cannot take the editor's text.
    pub fn problem(&self) -> Option<String> {
        self.editor.loadable().err()
    }

    #[wasm_bindgen(getter)]
    pub fn seed(&self) -> String {
        self.seed.to_string()
    }
}

impl Computer {
    pub(super) fn of(session: Session, editor: Editor, seed: u64) -> Self {
        let cassette = Cassette::default();
        Self { session, editor, cassette, seed, now: Time::ZERO, requests: Vec::new() }
    }

    pub(super) fn follow_machine(&mut self) {
        let wiped = self.editor.follow(&self.session);
        self.requests.extend(wiped.map(|text| Request::Keep { text }));
    }

    /// Before the editor's text replaces the program, keeps what was entered on the machine meanwhile.
    pub(super) fn keep_rival(&mut self) {
        let rival = self.editor.rival(&self.session);
        self.requests.extend(rival.map(|text| Request::Keep { text }));
        self.editor.outdate_machine(&self.session);
    }

    fn set_clock(&mut self, milliseconds: f64) {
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
            Effect::Tape(request) => return self.answer_tape(&request),
            Effect::Restart { .. } => return vec![self.restart()],
            Effect::Beep(count) => Request::Beep { count, seconds: BEEP_TIME.as_secs_f64() },
            Effect::Silence => Request::Silence,
            Effect::Open { path, .. } => Request::Open { name: path },
            Effect::InsertTape(_) => Request::ChooseTape,
            Effect::SaveListing { .. } => Request::SaveListing,
            Effect::SavePicture => Request::SavePicture,
            Effect::Quit(_) => Request::SwitchOff,
            // The view holds the paper, the browser has the clipboard, `answer_tape` keeps edits,
            // and the rest is not asked for.
            Effect::Paper(_)
            | Effect::KeepEdits(_)
            | Effect::Copy(_)
            | Effect::ReadClipboard
            | Effect::Write(_)
            | Effect::Warn(_)
            | Effect::Trace(_)
            | Effect::Screenshot
            | Effect::Frame(..) => return Vec::new(),
        };
        self.requests.push(request);
        Vec::new()
    }

    /// The editor is the page's file, so a restart reads that.
    pub(super) fn restart(&mut self) -> Action {
        self.follow_machine();
        match self.editor.started(self.seed) {
            Ok(started) => {
                self.keep_rival();
                Action::Restarted(Box::new(started))
            }
            Err(cause) => Action::Reply(vec![format!("cannot restart: {cause}")]),
        }
    }
}

pub(super) fn session(started: Started, seed: u64, resumed: Option<Resumed>) -> Session {
    let Started { machine, listing } = started;
    let settings = Settings {
        speed: Speed::Fast,
        is_plain: false,
        is_debugging: false,
        is_tracing: false,
        is_recording: false,
        max_statements: None,
        start: (!listing.program.lines.is_empty()).then(Start::default),
        seed: Some(seed),
        resumed,
    };
    Session::new(machine, listing, settings)
}
