//! Saving the document, and starting over with the same one or another.

use std::path::PathBuf;

use super::{Effect, ReadFor, SaveTarget, Session};
use crate::computer::machine::{Machine, TapeReply, TapeRequest};
use crate::computer::tape_file::FileKind;
use crate::listing::{Document, Finding, Listing, Origin, Setup};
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

    pub(super) fn hand_over_copies(&mut self) {
        let documents = self.runner.debugger_mut().take_documents_to_copy();
        self.effects.extend(documents.into_iter().map(Box::new).map(Effect::KeepCopy));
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
                self.restart_with(document);
            }
            (ReadFor::Open, Ok((document, listing))) => {
                self.say(Finding::briefs(&listing.findings));
                self.open(document);
            }
            (ReadFor::RunAgain, Ok((document, _))) => self.run_again_after_reading(document),
            (ReadFor::Restart, Err(cause)) => self.tell(&format!("cannot restart: {cause}")),
            (ReadFor::Open, Err(cause)) => self.tell(&format!("cannot open {cause}")),
            (ReadFor::RunAgain, Err(cause)) => {
                self.notify(&format!("this is the program as it was, since {cause}"));
                self.run(self.document().first_or_self().clone());
            }
        }
    }

    fn restart(&mut self) {
        let first = self.document().first_or_self();
        if self.keeps_memory {
            let mut machine = self.machine().clone();
            machine.start_or_refuse(&self.setup.start_for(self.listing()));
            self.start_over(machine, self.document().clone());
        } else if first.origin == Origin::Nowhere {
            self.restart_with(first.clone());
        } else {
            self.effects.push(Effect::Reread(first.origin.clone(), ReadFor::Restart));
        }
    }

    pub(super) fn restart_with(&mut self, document: Document) {
        let before = self.machine().view().program().clone();
        match self.setup.new_machine(document.listing()) {
            Ok(machine) => self.start_over(machine, document),
            Err(cause) => return self.tell(&format!("cannot restart: {cause}")),
        }
        self.is_unseeded = false;
        if self.front_end.has_workbench() {
            self.runner.debugger_mut().move_breakpoints_from(&before);
        }
    }

    /// The machine with the saved memory keeps its cells, as with `--load`. Any other starts afresh.
    fn open(&mut self, document: Document) {
        let before = self.machine().clone();
        let model = before.view().memory().model();
        let setup = Setup { model, ..self.setup.for_another_program() };
        let mut machine = if self.keeps_memory { before.clone() } else { Machine::new(model) };
        if let Err(cause) = setup.load_into(&mut machine, document.listing()) {
            return self.tell(&format!("cannot open {}: {cause}", document.origin));
        }
        machine.start_or_refuse(&setup.start_for(document.listing()));
        self.effects.push(Effect::Opened(Box::new((before, self.document().clone()))));
        self.forget_program();
        self.is_unseeded = false;
        self.setup = setup;
        self.is_playing = !self.keeps_memory;
        self.runner.debugger_mut().forget_traps();
        self.start_over(machine, document);
    }

    /// Another program has no use for the start, the cells or the screens of the last.
    pub(super) fn forget_program(&mut self) {
        self.setup = self.setup.for_another_program();
        self.is_unseeded = true;
        self.is_playing = false;
        self.transcript.screens.clear();
        self.inspector.forget_cells();
    }

    pub(super) fn start_over(&mut self, machine: Machine, document: Document) {
        self.transcript.forget_ending();
        self.inspector.forget_cells();
        self.workbench.follow_run();
        self.runner.restart(machine, document);
    }

    /// As RUN does, but from the program that the last run began with, and as its file now is.
    pub(super) fn run_again(&mut self) {
        let first = self.document().first_or_self();
        match &first.origin {
            Origin::Nowhere => self.run(first.clone()),
            origin => self.effects.push(Effect::Reread(origin.clone(), ReadFor::RunAgain)),
        }
    }

    fn run_again_after_reading(&mut self, on_disk: Document) {
        let first = self.document().first_or_self().clone();
        let file = &on_disk.origin;
        if first.saved_text().is_none_or(|saved| saved == on_disk.text()) {
            self.run(first);
        } else if first.is_edited() {
            self.notify(&format!(
                "{file} has changed, but this runs your unsaved edits; \
                 `restart` reads the file, and keeps them in a copy"
            ));
            self.run(first);
        } else {
            self.notify(&format!("{file} has changed, and is read again"));
            self.run(on_disk);
        }
    }

    pub(super) fn run(&mut self, document: Document) {
        if let Err(cause) = self.runner.debugger_mut().load(document) {
            return self.tell(&format!("cannot run it again: too large: {cause}"));
        }
        self.transcript.forget_ending();
        self.workbench.follow_run();
        self.runner.stop_waiting();
        let start = self.setup.start_for(self.listing());
        self.runner.send_now(Event::Start(Box::new(start)), self.now);
    }
}
