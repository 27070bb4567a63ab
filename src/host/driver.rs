//! Joins a session to the world: gives it the time, and performs its effects.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Stdout, Write as _};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::devices::Devices;
use super::{HostError, Launch, Store, files, warn};
use crate::listing::Listing;
use crate::session::{Action, Effect, Outcome, Pace, Session, Started, Time, View};

/// How long the machine may compute before the front end has a turn.
const TIME_SLICE: Duration = Duration::from_millis(14);

/// Where the machine's memory came from.
pub enum Origin {
    /// Files and options, from which the debugger can restart.
    Launched(Launch),
    /// The saved memory, which is kept up to date.
    SwitchedOn(Store),
}

pub struct Driver {
    session: Session,
    origin: Origin,
    devices: Devices,
    /// The zero of the session's clock.
    epoch: Instant,
    out: BufWriter<Stdout>,
    /// Set once the session has asked to quit.
    outcome: Option<Outcome>,
}

impl Driver {
    pub fn new(session: Session, origin: Origin, devices: Devices) -> Self {
        let out = BufWriter::new(io::stdout());
        Self { session, origin, devices, epoch: Instant::now(), out, outcome: None }
    }

    pub fn session(&self) -> &Session {
        &self.session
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
            self.tick_for_a_slice()?;
        }
        Ok(())
    }

    /// Lets the machine work for a slice of time, and saves what is due.
    pub fn work(&mut self) -> Result<Pace, HostError> {
        let pace = self.tick_for_a_slice()?;
        if pace != Pace::AtOnce {
            self.devices.flush()?;
        }
        if let Origin::SwitchedOn(store) = &mut self.origin
            && (pace == Pace::AfterInput || store.is_overdue())
            && let Some(notice) = store.keep_or_notify(self.session.machine())
        {
            self.update(Action::Notice(notice))?;
        }
        self.flush_output()?;
        Ok(pace)
    }

    /// Saves all that is to be kept. Each part is tried even if another fails.
    pub fn close(&mut self) -> Result<(), HostError> {
        let kept = match &mut self.origin {
            Origin::SwitchedOn(store) => store.keep(self.session.machine()),
            Origin::Launched(_) => Ok(None),
        };
        let kept = kept.map(|notice| notice.iter().for_each(|notice| warn(notice)));
        let flushed = self.devices.close();
        let pictured = self.update(Action::Close);
        kept.and(flushed).and(pictured)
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
            Effect::Write(line) => writeln!(self.out, "{line}").map_err(HostError::of_output)?,
            Effect::Warn(line) => {
                self.flush_output()?;
                warn(&line);
            }
            Effect::Paper(rows) => self.devices.print(&rows)?,
            Effect::Trace(records) => self.devices.trace(&records)?,
            Effect::Beep(count) => self.devices.beep(count),
            Effect::Silence => self.devices.silence(),
            Effect::Tape(request) => {
                let mut notes = Vec::new();
                let reply = self.devices.deck.answer(&request, &mut notes);
                answers.extend(notes.into_iter().map(Action::Notice));
                answers.push_back(Action::TapeAnswered(reply));
            }
            Effect::Restart => {
                if let Origin::Launched(launch) = &self.origin {
                    let started = restart(launch, self.session.listing());
                    answers
                        .push_back(Action::Restarted(started.map_err(|error| error.to_string())));
                }
            }
            Effect::SaveListing(listing) => {
                answers.push_back(Action::Notice(match self.save_listing(&listing) {
                    Ok(path) => format!("saved as {}", path.display()),
                    Err(error) => error.to_string(),
                }));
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

    /// To a new file in the current folder or, failing that, beside the saved memory.
    fn save_listing(&self, listing: &Listing) -> Result<PathBuf, HostError> {
        const NAME: &str = "program.bas";
        let here = files::create_beside_with(Path::new(NAME), listing.to_string().as_bytes());
        let path = here.or_else(|error| match &self.origin {
            Origin::SwitchedOn(store) => store.keep_listing(listing, NAME),
            Origin::Launched(_) => Err(error),
        })?;
        Ok(std::path::absolute(&path).unwrap_or(path))
    }
}

fn restart(launch: &Launch, loaded: &Listing) -> Result<Box<Started>, HostError> {
    let listing = if launch.can_read_again() { launch.read(false)? } else { loaded.clone() };
    Ok(Box::new(Started { machine: launch.machine(&listing)?, listing }))
}
