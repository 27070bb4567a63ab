//! Joins a session to the world: gives it the time, and performs its effects.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Stdout, Write as _};
use std::time::{Duration, Instant};

use super::devices::Devices;
use super::unseen_screens::UnseenScreens;
use super::{HostError, ProgramFiles, program_files, warn};
use crate::computer::machine::Machine;
use crate::listing::{Document, Listing};
use crate::tools::explain::Explanation;
use crate::tools::explain::observe::Observer;
use crate::workbench::session::{Action, Effect, Outcome, Pace, ReadFor, Session, Time, View};

/// How long the machine may compute before the front end has a turn.
const TIME_SLICE: Duration = Duration::from_millis(14);

pub struct Driver {
    session: Session,
    pub files: ProgramFiles,
    devices: Devices,
    /// The zero of the session's clock.
    epoch: Instant,
    out: BufWriter<Stdout>,
    /// Whether the latest slice of time ran out with the machine still computing.
    is_behind: bool,
    /// Set once the session has asked to quit.
    outcome: Option<Outcome>,
    /// Present if the run is being explained.
    observer: Option<Observer>,
    /// Takes the place of standard output, where that is needed for a report.
    unseen: Option<UnseenScreens>,
    /// The notices of copies, which a panel shows only until the next key.
    copy_notices: Vec<String>,
    /// The documents of which no copy could be written so far.
    uncopied: Vec<Document>,
}

impl Driver {
    pub fn new(session: Session, files: ProgramFiles, devices: Devices) -> Self {
        let out = BufWriter::new(io::stdout());
        Self {
            observer: None,
            unseen: None,
            copy_notices: Vec::new(),
            uncopied: Vec::new(),
            session,
            files,
            is_behind: false,
            devices,
            epoch: Instant::now(),
            out,
            outcome: None,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// Watches the run from here on, in order to explain `listing`.
    pub fn observe(&mut self, listing: &Listing) {
        self.observer = Some(Observer::new(listing, &self.session));
        self.unseen = Some(UnseenScreens::default());
    }

    pub fn into_explanation(self, outcome: Outcome) -> Option<Explanation> {
        Some(self.observer?.finish(&self.session, outcome))
    }

    pub fn now(&self) -> Time {
        self.epoch.elapsed()
    }

    pub fn view(&self) -> View<'_> {
        self.session.view(self.now())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Each action finds the machine as the last action left it, however soon after that it came.
    pub fn act(&mut self, action: Action) -> Result<(), HostError> {
        if self.outcome.is_none() {
            self.update(action)?;
            // Keys that only queue up behind an endless loop must not get a slice each.
            if !(self.is_behind && self.session.is_busy()) {
                self.tick_for_a_slice()?;
            }
        }
        Ok(())
    }

    /// Lets the machine work for a slice of time, and saves what is due.
    pub fn work(&mut self) -> Result<Pace, HostError> {
        let pace = self.tick_for_a_slice()?;
        if pace != Pace::AtOnce {
            self.devices.flush()?;
        }
        if let Some(store) = &mut self.files.store
            && (pace == Pace::AfterInput || store.is_overdue())
            && let Some(notice) = store.keep_or_notify(&self.session)
        {
            self.update(Action::Notice(notice))?;
        }
        if let Some(unseen) = &mut self.unseen
            && pace == Pace::AfterInput
            && self.outcome.is_none()
        {
            unseen.show_to_person();
        }
        self.flush_output()?;
        Ok(pace)
    }

    /// Saves all that is to be kept. Each part is tried even if another fails. Whatever front
    /// end there was has gone, so the person is told through `say`.
    pub fn close(&mut self, say: &mut dyn FnMut(&str)) -> Result<(), HostError> {
        let kept = self.files.store.as_mut().map_or(Ok(None), |store| store.keep(&self.session));
        let kept = kept.map(|notice| notice.iter().for_each(|notice| say(notice)));
        if !self.session.front_end().is_plain() {
            self.copy_notices.iter().for_each(|notice| say(notice));
        }
        let mut performed = Ok(());
        for effect in self.session.update(self.now(), Action::Close) {
            match (effect, self.files.store.as_ref().filter(|_| kept.is_ok())) {
                (Effect::KeepCopy(_), Some(store)) if store.is_memory() => {}
                (Effect::KeepCopy(_), Some(store)) => {
                    say(&format!("your edits are kept in {}", store.path().display()));
                }
                (Effect::KeepCopy(document), None) => self.uncopied.push(*document),
                (other, _) => performed = performed.and(self.perform(other, &mut VecDeque::new())),
            }
        }
        if kept.is_err() {
            self.files.store = None;
        }
        self.uncopied.iter().for_each(|document| self.keep_or_print(document, say));
        kept.and(self.devices.close()).and(performed)
    }

    fn keep_or_print(&self, document: &Document, say: &mut dyn FnMut(&str)) {
        match self.files.keep_copy(document) {
            Ok(notice) => say(&notice),
            Err(error) => {
                say(&format!("{error}; so here is the listing with your edits:"));
                document.text().lines().for_each(say);
            }
        }
    }

    /// Returns the notice that says where the copy is, or why there is none yet.
    fn keep_copy(&mut self, document: Document) -> String {
        match self.files.keep_copy(&document) {
            Ok(notice) => {
                self.copy_notices.push(notice.clone());
                notice
            }
            Err(error) => {
                self.uncopied.push(document);
                format!("{error}; your edits will be written or shown when you quit")
            }
        }
    }

    /// After `open`, a saved memory keeps the cells that were lost, and a session file is left alone.
    fn leave_program(&mut self, before: &Machine, document: &Document) -> Option<String> {
        let store = self.files.store.as_ref()?;
        if store.is_memory() {
            let kept = store.keep_replaced_cells(before, document, self.session.machine());
            return kept.unwrap_or_else(|error| Some(error.to_string()));
        }
        let left = self.files.store.take()?;
        Some(format!("{} is left with the last program", left.path().display()))
    }

    pub fn flush_output(&mut self) -> Result<(), HostError> {
        self.out.flush().map_err(HostError::of_output)
    }

    fn tick_for_a_slice(&mut self) -> Result<Pace, HostError> {
        let mut now = self.now();
        let deadline = now + TIME_SLICE;
        while self.outcome.is_none() {
            self.update_at(now, Action::Tick)?;
            now = self.now();
            let pace = self.session.pace(now);
            if pace != Pace::AtOnce || now > deadline {
                self.is_behind = pace == Pace::AtOnce;
                return Ok(pace);
            }
        }
        Ok(Pace::AtOnce)
    }

    fn update(&mut self, action: Action) -> Result<(), HostError> {
        self.update_at(self.now(), action)
    }

    /// An effect may be answered by another action.
    fn update_at(&mut self, mut now: Time, mut action: Action) -> Result<(), HostError> {
        let mut answers = VecDeque::new();
        loop {
            for effect in self.session.update(now, action) {
                self.perform(effect, &mut answers)?;
            }
            let Some(answer) = answers.pop_front() else { return Ok(()) };
            (now, action) = (self.now(), answer);
        }
    }

    fn perform(&mut self, effect: Effect, answers: &mut VecDeque<Action>) -> Result<(), HostError> {
        match effect {
            Effect::Write(_) | Effect::Warn(_) if self.outcome.is_some() => {}
            Effect::Write(line) => match &mut self.unseen {
                Some(unseen) => unseen.push(line),
                None => {
                    let written = self.out.write_all(line.as_bytes());
                    written
                        .and_then(|()| self.out.write_all(b"\n"))
                        .map_err(HostError::of_output)?;
                }
            },
            Effect::Warn(line) => {
                self.flush_output()?;
                warn(&line);
            }
            Effect::Paper(rows) => self.devices.print(&rows)?,
            Effect::Trace(records) => {
                if let Some(observer) = &mut self.observer {
                    observer.take(&records);
                }
                self.devices.trace(&records)?;
            }
            Effect::Beep(count) => self.devices.beep(count),
            Effect::Silence => self.devices.silence(),
            Effect::Tape(request) => {
                let (reply, notes) = self.devices.deck.answer(&request);
                answers.extend(notes.into_iter().map(Action::Notice));
                answers.push_back(Action::TapeAnswered(reply));
            }
            Effect::Reread(origin, ReadFor::RunAgain)
                if program_files::is_slow_to_read(&origin) =>
            {
                answers.push_back(Action::Unchanged);
            }
            Effect::Reread(origin, purpose) => {
                answers.push_back(self.files.reread(origin, purpose))
            }
            Effect::Open(path) => {
                let notice =
                    self.files.store.as_mut().and_then(|it| it.keep_or_notify(&self.session));
                answers.extend(notice.map(Action::Tell));
                answers.push_back(self.files.open(&path));
            }
            Effect::OfferListing(_) => {
                answers.push_back(Action::Notice(
                    "that is a listing: choose PRO mode, and paste it again".into(),
                ));
            }
            Effect::Opened(before) => {
                answers.extend(self.leave_program(&before.0, &before.1).map(Action::Tell));
            }
            Effect::InsertTape(path) => {
                let path = program_files::typed_path(&path);
                let blank = if path.exists() { "" } else { ", which is blank" };
                answers
                    .push_back(Action::Tell(format!("the cassette is {}{blank}", path.display())));
                self.devices.insert_tape(path);
            }
            Effect::SaveListing(document, target) => match self.files.save(&document, &target) {
                Ok(saved) => answers.extend(saved),
                Err(error) => answers.push_back(Action::Tell(error.to_string())),
            },
            Effect::KeepCopy(document) => {
                answers.push_back(Action::Tell(self.keep_copy(*document)))
            }
            Effect::Screenshot => self.devices.take_screenshot(&self.view())?,
            Effect::SavePicture => {
                answers.push_back(Action::Notice(self.devices.save_picture(&self.view())))
            }
            Effect::Frame(lcd, duration) => self.devices.record(&lcd, duration)?,
            Effect::Copy(text) => answers.push_back(Action::Notice(self.devices.copy(&text))),
            Effect::ReadClipboard => {
                answers.push_back(
                    self.devices.read_clipboard().map_or_else(Action::Notice, Action::Paste),
                );
            }
            Effect::Quit(outcome) => self.outcome = self.outcome.or(Some(outcome)),
        }
        Ok(())
    }
}
