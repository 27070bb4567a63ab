//! Joins a session to the world: gives it the time, and performs its effects.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Stdout, Write as _};
use std::time::{Duration, Instant};

use super::devices::Devices;
use super::unseen_screens::UnseenScreens;
use super::{HostError, ProgramFiles, files, program_files, warn};
use crate::computer::machine::TapeReply;
use crate::listing::Listing;
use crate::tools::explain::Explanation;
use crate::tools::explain::observe::Observer;
use crate::workbench::keeper::{Desk, Keeper};
use crate::workbench::session::{Action, Effect, Outcome, Pace, ReadFor, Session, Time, View};

/// How long the machine may compute before the front end has a turn.
const TIME_SLICE: Duration = Duration::from_millis(14);
/// How often the machine is stored while it is busy; when it waits, that is done at once.
const KEEP_INTERVAL: Duration = Duration::from_millis(500);

pub struct Driver {
    pub keeper: Keeper<Desk>,
    files: ProgramFiles,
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
    /// The keeper's notices, which a panel shows only until the next key.
    announced: Vec<String>,
    last_kept: Instant,
}

impl Driver {
    pub fn new(keeper: Keeper<Desk>, files: ProgramFiles, devices: Devices) -> Self {
        let out = BufWriter::new(io::stdout());
        Self {
            observer: None,
            unseen: None,
            announced: Vec::new(),
            last_kept: Instant::now(),
            keeper,
            files,
            is_behind: false,
            devices,
            epoch: Instant::now(),
            out,
            outcome: None,
        }
    }

    pub fn session(&self) -> &Session {
        self.keeper.session()
    }

    /// Tells the panel what is on the cassette.
    pub fn show_cassette(&mut self) -> Result<(), HostError> {
        self.cassette_label().map_or(Ok(()), |action| self.update(action))
    }

    fn cassette_label(&self) -> Option<Action> {
        let has_panel = !self.session().front_end().is_plain();
        has_panel.then(|| self.devices.deck.label()).flatten().map(Action::Cassette)
    }

    /// Watches the run from here on, in order to explain `listing`.
    pub fn observe(&mut self, listing: &Listing) {
        self.observer = Some(Observer::new(listing, self.keeper.session()));
        self.unseen = Some(UnseenScreens::default());
    }

    pub fn into_explanation(self, outcome: Outcome) -> Option<Explanation> {
        Some(self.observer?.finish(self.keeper.session(), outcome))
    }

    pub fn now(&self) -> Time {
        self.epoch.elapsed()
    }

    pub fn view(&self) -> View<'_> {
        self.session().view(self.now())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Each action finds the machine as the last action left it, however soon after that it came.
    pub fn act(&mut self, action: Action) -> Result<(), HostError> {
        if self.outcome.is_none() {
            self.update(action)?;
            // Keys that only queue up behind an endless loop must not get a slice each.
            if !(self.is_behind && self.session().is_busy()) {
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
        if pace == Pace::AfterInput || self.last_kept.elapsed() > KEEP_INTERVAL {
            self.last_kept = Instant::now();
            let effects = self.keeper.keep();
            self.perform_all(effects)?;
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
        let closing = self.keeper.close();
        if !self.session().front_end().is_plain() {
            self.announced.iter().for_each(|notice| say(notice));
        }
        closing.notices.iter().for_each(|notice| say(notice));
        for text in &closing.unstored {
            say("your edits could not be stored, so here is the listing with them:");
            text.lines().for_each(&mut *say);
        }
        let mut performed = Ok(());
        for effect in self.keeper.update(self.now(), Action::Close) {
            performed = performed.and(self.perform(effect, &mut VecDeque::new()));
        }
        self.files.lock = None;
        let kept = closing.failure.map_or(Ok(()), |cause| Err(HostError::Unusable(cause)));
        kept.and(self.devices.close()).and(performed)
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
            let pace = self.session().pace(now);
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

    fn update_at(&mut self, now: Time, action: Action) -> Result<(), HostError> {
        let effects = self.keeper.update(now, action);
        self.perform_all(effects)
    }

    /// An effect may be answered by another action.
    fn perform_all(&mut self, mut effects: Vec<Effect>) -> Result<(), HostError> {
        let mut answers = VecDeque::new();
        loop {
            for effect in effects {
                self.perform(effect, &mut answers)?;
            }
            let Some(answer) = answers.pop_front() else { return Ok(()) };
            effects = self.keeper.update(self.now(), answer);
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
                if !self.session().front_end().is_plain() {
                    answers.extend(self.devices.deck.account(&request, &reply).map(Action::Notice));
                    answers.extend(self.cassette_label().filter(|_| reply == TapeReply::Saved));
                }
                answers.push_back(Action::TapeAnswered(reply));
            }
            Effect::Reread(origin, ReadFor::RunAgain)
                if program_files::is_slow_to_read(&origin) =>
            {
                answers.push_back(Action::Unchanged);
            }
            Effect::Reread(origin, purpose) => answers.push_back(self.files.reread(
                origin,
                purpose,
                self.keeper.home.state.as_mut(),
            )),
            Effect::Open(path) => answers.push_back(self.files.open(&path)),
            Effect::OfferListing(_) => {
                answers.push_back(Action::Notice(
                    "that is a listing: choose PRO mode, and paste it again".into(),
                ));
            }
            // The keeper has dealt with these.
            Effect::CopyFirst | Effect::KeepCopy(_) | Effect::Opened(_) => {}
            Effect::InsertTape(path) => {
                let path = program_files::typed_path(&path);
                let blank = if path.exists() { "" } else { ", which is blank" };
                answers
                    .push_back(Action::Tell(format!("the cassette is {}{blank}", path.display())));
                self.devices.insert_tape(path);
                answers.extend(self.cassette_label());
            }
            Effect::SaveListing(document, target) => {
                match self.files.save(&document, &target, self.keeper.home.state.as_mut()) {
                    Ok(saved) => answers.extend(saved),
                    Err(error) => answers.push_back(Action::Tell(error.to_string())),
                }
            }
            Effect::Announce(notice) => {
                self.announced.push(notice.clone());
                answers.push_back(Action::Tell(notice));
            }
            Effect::Screenshot => self.devices.take_screenshot(&self.view())?,
            Effect::SavePicture => {
                answers.push_back(Action::Notice(self.devices.save_picture(&self.view())))
            }
            Effect::SavePaper(text) => {
                let name = self.files.folder.join("paper.txt");
                match files::create_beside_with(&name, text.as_bytes()) {
                    Ok(path) => {
                        let path = files::absolute(path);
                        let notice = format!("the paper is saved as {}", path.display());
                        answers.extend([Action::PaperSaved, Action::Notice(notice)]);
                    }
                    Err(error) => answers.push_back(Action::Notice(error.to_string())),
                }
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
