//! Joins a session to the world: gives it the time, and performs its effects.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Stdout, Write as _};
use std::time::{Duration, Instant};

use super::devices::Devices;
use super::{Audience, HostError, ProgramFiles, Store, program_files, warn};
use crate::analysis::Answers;
use crate::listing::Listing;
use crate::session::{Action, Effect, Outcome, Pace, Session, Time, View};

/// How long the machine may compute before the front end has a turn.
const TIME_SLICE: Duration = Duration::from_millis(14);

pub struct Driver {
    session: Session,
    files: ProgramFiles,
    devices: Devices,
    /// The zero of the session's clock.
    epoch: Instant,
    out: BufWriter<Stdout>,
    /// Whether the latest slice of time ran out with the machine still computing.
    is_behind: bool,
    /// Set once the session has asked to quit.
    outcome: Option<Outcome>,
    /// Present if the run is being explained. It takes the place of standard output.
    pub audience: Option<Audience>,
}

impl Driver {
    pub fn new(session: Session, files: ProgramFiles, devices: Devices) -> Self {
        let out = BufWriter::new(io::stdout());
        Self {
            session,
            files,
            is_behind: false,
            devices,
            epoch: Instant::now(),
            out,
            outcome: None,
            audience: None,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn answer_by(&mut self, answers: Answers) {
        self.session.answer_by(answers);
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

    /// Each action finds the machine as the one before left it, however close together they came.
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
        if let Some(audience) = &mut self.audience
            && pace == Pace::AfterInput
            && self.outcome.is_none()
        {
            audience.ask_person();
        }
        self.flush_output()?;
        Ok(pace)
    }

    /// Saves all that is to be kept. Each part is tried even if another fails.
    pub fn close(&mut self) -> Result<(), HostError> {
        let kept = self.files.store.as_mut().map_or(Ok(None), |store| store.keep(&self.session));
        let kept = kept.map(|notice| notice.iter().for_each(|notice| warn(notice)));
        let flushed = self.devices.close();
        // Whatever front end there was has gone, so this is said on standard error.
        let mut pictured = Ok(());
        for effect in self.session.update(self.now(), Action::Close) {
            match effect {
                Effect::KeepEdits(listing) => self.keep_last_edits(&listing, kept.is_ok()),
                other => pictured = pictured.and(self.perform(other, &mut VecDeque::new())),
            }
        }
        kept.and(flushed).and(pictured)
    }

    fn keep_last_edits(&self, listing: &Listing, is_store_saved: bool) {
        match self.files.store.as_ref().filter(|_| is_store_saved) {
            Some(store) if store.is_memory() => {}
            Some(store) => warn(&format!("your edits are kept in {}", store.path().display())),
            None => match self.files.keep_edits(listing) {
                Ok(notice) => warn(&notice),
                Err(error) => {
                    warn(&format!("{error}; so here is the listing with your edits:"));
                    listing.to_string().lines().for_each(warn);
                }
            },
        }
    }

    pub fn flush_output(&mut self) -> Result<(), HostError> {
        self.out.flush().map_err(HostError::of_output)
    }

    fn tick_for_a_slice(&mut self) -> Result<Pace, HostError> {
        let deadline = self.now() + TIME_SLICE;
        while self.outcome.is_none() {
            self.update(Action::Tick)?;
            let now = self.now();
            let pace = self.session.pace(now);
            if pace != Pace::AtOnce || now > deadline {
                self.is_behind = pace == Pace::AtOnce;
                return Ok(pace);
            }
        }
        Ok(Pace::AtOnce)
    }

    /// An effect may be answered by another action.
    fn update(&mut self, action: Action) -> Result<(), HostError> {
        let mut answers = VecDeque::new();
        let mut next = Some(action);
        while let Some(action) = next {
            for effect in self.session.update(self.now(), action) {
                self.perform(effect, &mut answers)?;
            }
            next = answers.pop_front();
        }
        Ok(())
    }

    fn perform(&mut self, effect: Effect, answers: &mut VecDeque<Action>) -> Result<(), HostError> {
        match effect {
            Effect::Write(_) | Effect::Warn(_) if self.outcome.is_some() => {}
            Effect::Write(line) => match &mut self.audience {
                Some(audience) => audience.see(line),
                None => writeln!(self.out, "{line}").map_err(HostError::of_output)?,
            },
            Effect::Warn(line) => {
                self.flush_output()?;
                warn(&line);
            }
            Effect::Paper(rows) => self.devices.print(&rows)?,
            Effect::Trace(records) => {
                if let Some(audience) = &mut self.audience {
                    records.iter().for_each(|record| audience.observer.take(record));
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
            Effect::Restart { unsaved } => {
                let mut notes = Vec::new();
                let outcome =
                    self.files.restart(self.session.listing(), unsaved.as_deref(), &mut notes);
                answers.extend(notes.into_iter().map(Action::Tell));
                answers.push_back(
                    outcome
                        .unwrap_or_else(|error| Action::Tell(format!("cannot restart: {error}"))),
                );
            }
            Effect::Open { path, unsaved } => {
                let mut notes = Vec::new();
                let outcome = self.files.open(&path, &self.session, unsaved.as_deref(), &mut notes);
                answers.extend(notes.into_iter().map(Action::Tell));
                answers.push_back(
                    outcome.unwrap_or_else(|error| Action::Tell(format!("cannot open {error}"))),
                );
            }
            Effect::InsertTape(path) => {
                let path = program_files::typed_path(&path);
                let blank = if path.exists() { "" } else { ", which is blank" };
                answers
                    .push_back(Action::Tell(format!("the cassette is {}{blank}", path.display())));
                self.devices.insert_tape(path);
            }
            Effect::SaveListing { listing, target } => {
                answers.extend(told(self.files.save(&listing, target)));
            }
            // In a machine that was switched on, loading over a program is as on the real one.
            Effect::KeepEdits(_) if self.files.store.as_ref().is_some_and(Store::is_memory) => {}
            Effect::KeepEdits(listing) => answers.extend(told(self.files.keep_edits(&listing))),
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

/// The answer to an attempt to save the listing.
fn told(outcome: Result<String, HostError>) -> Vec<Action> {
    match outcome {
        Ok(notice) => vec![Action::Saved, Action::Tell(notice)],
        Err(error) => vec![Action::Tell(error.to_string())],
    }
}
