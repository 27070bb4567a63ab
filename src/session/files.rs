//! What a session asks of the host's files, and how it sees that no edit is lost on the way.

use super::{Effect, SaveTarget, Session, Started, Time};
use crate::debug::FileRequest;
use crate::listing::{Finding, Listing};

impl Session {
    /// The program as it is now, with its comments and names.
    pub fn current_listing(&self) -> Listing {
        self.runner.debugger().current_listing()
    }

    /// The listing, if the person has changed it since it was loaded or saved.
    pub(super) fn unsaved_edits(&self) -> Option<Box<Listing>> {
        let is_edited = self.has_older_edits || self.runner.debugger().is_edited();
        let listing = is_edited.then(|| self.current_listing())?;
        let is_unsaved =
            !listing.program.lines.is_empty() && listing.to_string() != self.saved_text;
        is_unsaved.then(|| Box::new(listing))
    }

    pub(super) fn request(&mut self, request: &FileRequest, now: Time) {
        match request {
            FileRequest::Restart if self.start.is_none() => {
                // The program came from no file, so it is only started again.
                let mut machine = self.machine().clone();
                machine.start();
                self.runner.restart(Started { machine, listing: self.current_listing() });
                self.take_reports(now);
            }
            FileRequest::Restart => {
                self.effects.push(Effect::Restart { unsaved: self.unsaved_edits() })
            }
            FileRequest::Open(path) => {
                self.effects
                    .push(Effect::Open { path: path.clone(), unsaved: self.unsaved_edits() });
            }
            FileRequest::Save(None) => self.save_listing(SaveTarget::Source),
            FileRequest::Save(Some(path)) => self.save_listing(SaveTarget::Named(path.clone())),
            FileRequest::InsertTape(path) => self.effects.push(Effect::InsertTape(path.clone())),
        }
    }

    pub(super) fn save_listing(&mut self, target: SaveTarget) {
        let listing = Box::new(self.current_listing());
        if listing.program.lines.is_empty() {
            self.tell("there is no program in memory to save".into());
        } else {
            self.effects.push(Effect::SaveListing { listing, target });
        }
    }

    pub(super) fn restart(&mut self, started: Started) {
        self.say(started.listing.findings.iter().map(Finding::brief).collect());
        self.saved_text = started.listing.to_string();
        self.has_older_edits = false;
        self.inspector.forget_program();
        self.runner.restart(started);
    }

    /// Another program has no use for the breakpoints, the start or the screens of the last.
    pub(super) fn open(&mut self, started: Started, seed: Option<u64>) {
        self.start = self.start.take().map(|_| Default::default());
        self.seed = seed;
        self.transcript.screens.clear();
        self.runner.forget_traps();
        self.restart(started);
    }
}
