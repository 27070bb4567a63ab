//! Saving the document, and reading its file again.

use std::path::PathBuf;

use super::replacing::Replacing;
use super::{Effect, ReadFor, SaveTarget, Session};
use crate::computer::machine::{TapeReply, TapeRequest};
use crate::computer::tape_file::FileKind;
use crate::listing::{Document, Finding, Listing, Origin};
use crate::workbench::debug::{Event, FileRequest};

impl Session {
    pub(super) fn request(&mut self, request: FileRequest) {
        match request {
            FileRequest::Restart => self.restart(),
            FileRequest::Open(path) => self.effects.push(Effect::Open(path)),
            FileRequest::Save(None) => self.save_listing(SaveTarget::Origin),
            FileRequest::Save(Some(path)) => self.save_listing(SaveTarget::Named(path)),
            FileRequest::InsertTape(path) => self.effects.push(Effect::InsertTape(path)),
        }
    }

    pub(super) fn save_listing(&mut self, target: SaveTarget) {
        if self.document().text().trim().is_empty() {
            self.tell("there is no program in memory to save");
        } else {
            self.effects.push(Effect::SaveListing(Box::new(self.document().clone()), target));
        }
    }

    pub(super) fn mark_saved(&mut self, path: Option<PathBuf>) {
        let document = self.runner.debugger_mut().document_mut();
        let Some(path) = path else { return document.mark_copied() };
        document.origin = Origin::File(path);
        document.mark_saved();
        if document.first.take().is_some() {
            self.setup = self.setup.for_another_program();
        }
    }

    /// A program that CSAVE has recorded is safe, unless its text says more than its bytes.
    pub(super) fn take_tape_reply(&mut self, reply: TapeReply) {
        let is_program_saved = matches!(
            (self.machine().tape_request(), &reply),
            (Some(TapeRequest::Save(file)), TapeReply::Saved) if file.kind() == FileKind::Program
        );
        if is_program_saved && !self.document().has_own_spelling() {
            self.mark_saved(None);
        }
        self.runner.send_now(Event::Tape(Box::new(reply)), self.now);
    }

    pub(super) fn take_read(
        &mut self,
        purpose: ReadFor,
        origin: Origin,
        listing: Result<Box<Listing>, String>,
    ) {
        let read = listing.map(|listing| (Document::of_listing(&listing, origin), listing));
        match (purpose, read) {
            (ReadFor::Restart, Ok((document, listing))) => {
                self.say(Finding::briefs(&listing.findings));
                self.replace(Replacing::Restart(document));
            }
            (ReadFor::Open, Ok((document, listing))) => {
                self.say(Finding::briefs(&listing.findings));
                self.replace(Replacing::Open(document));
            }
            (ReadFor::RunAgain, Ok((document, _))) => self.run_again_after_reading(document),
            (ReadFor::Restart, Err(cause)) => self.tell(&format!("cannot restart: {cause}")),
            (ReadFor::Open, Err(cause)) => self.tell(&format!("cannot open {cause}")),
            (ReadFor::RunAgain, Err(cause)) => {
                self.notify(&format!("this is the program as it was, since {cause}"));
                self.run_as_it_was();
            }
        }
    }

    fn restart(&mut self) {
        let first = self.document().first_or_self();
        if self.keeps_memory {
            let mut machine = self.machine().clone();
            machine.start_or_refuse(&self.setup.start_for(self.listing()));
            self.start_over(machine, self.document().clone(), self.last_run());
        } else if first.origin == Origin::Nowhere {
            self.replace(Replacing::Restart(first.clone()));
        } else {
            self.effects.push(Effect::Reread(first.origin.clone(), ReadFor::Restart));
        }
    }

    /// As RUN does, but from the program that the last run began with, and as its file now is.
    pub(super) fn run_again(&mut self) {
        let first = self.document().first_or_self();
        match &first.origin {
            Origin::Nowhere => self.run_as_it_was(),
            origin => self.effects.push(Effect::Reread(origin.clone(), ReadFor::RunAgain)),
        }
    }

    fn run_again_after_reading(&mut self, on_disk: Document) {
        let first = self.document().first_or_self().clone();
        let file = &on_disk.origin;
        if first.saved_text().is_none_or(|saved| saved == on_disk.text()) {
            self.run_as_it_was();
        } else if first.is_edited() {
            self.notify(&format!(
                "{file} has changed, but this runs your unsaved edits; \
                 `restart` reads the file, and keeps them in a copy"
            ));
            self.run_as_it_was();
        } else {
            self.notify(&format!("{file} has changed, and is read again"));
            self.replace(Replacing::Run(on_disk));
        }
    }

    pub(super) fn run_as_it_was(&mut self) {
        self.replace(Replacing::Run(self.document().first_or_self().clone()));
    }
}
