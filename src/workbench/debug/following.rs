//! Keeps the document in step with whatever changes the machine's program.

use std::sync::Arc;

use super::documents::Change;
use super::reply::Reply;
use super::{Debugger, Event};
use crate::computer::machine::{Key, Replacement, Stop};
use crate::computer::memory::{Program, TooLarge};
use crate::listing::{Annotation, Document, Respelled, Spelling};

impl Debugger {
    pub(crate) fn document(&self) -> &Document {
        self.documents.current()
    }

    /// Changes whenever the document does.
    #[cfg(feature = "formats")]
    pub(crate) fn revision(&self) -> u64 {
        self.documents.revision()
    }

    /// For the document's name, origin and saved state. Its text changes only through the debugger.
    pub(crate) fn document_mut(&mut self) -> &mut Document {
        self.documents.current_mut()
    }

    /// The documents that have been replaced while they had unsaved text.
    pub(crate) fn take_documents_to_copy(&mut self) -> Vec<Document> {
        std::mem::take(&mut self.documents.to_copy)
    }

    /// Whether `event` would bring about a NEW, CLOAD or CHAIN while the text has no copy.
    pub(crate) fn would_lose_text(&self, event: &Event) -> bool {
        let may_replace = matches!(event, Event::Key(Key::Enter) | Event::Tape(_));
        if !may_replace || !self.document().needs_copy() {
            return false;
        }
        let mut trial = self.machine().clone();
        match event.apply(&mut trial) {
            (_, Some(Replacement::Erased)) => true,
            (_, Some(_)) => trial.view().program() != self.document().program(),
            (_, None) => false,
        }
    }

    pub(crate) fn apply(&mut self, event: Event) -> Option<Stop> {
        self.apply_spelled(event, &[])
    }

    /// `spellings` tell how the person has typed any lines that `event` stores.
    pub(super) fn apply_spelled(
        &mut self,
        event: Event,
        spellings: &[Spelling<'_>],
    ) -> Option<Stop> {
        let before = Arc::clone(self.machine().view().memory().program());
        let pasted = if let Event::Lines(listing) = &event { Some(listing.clone()) } else { None };
        let (stop, replacement) = self.timeline.apply(event);
        let after = Arc::clone(self.machine().view().memory().program());
        if let Some(replacement) = replacement {
            self.follow_replacement(replacement, &after);
        } else if !Arc::ptr_eq(&before, &after) {
            // The text may have changes of its own that the machine has not been given yet.
            let wanted = self.document().program().changed_like(&before, &after);
            self.change_text(|document| match &pasted {
                Some(pasted) => document.take_pasted(&wanted, pasted),
                None => document.take_program(&wanted, spellings),
            });
        }
        self.documents.forget_up_to(self.timeline.events_forgotten());
        self.observe(stop.as_ref());
        stop
    }

    /// Readies the machine to run `document` again, keeping the cells. After a CHAIN that is the
    /// first program; otherwise it is this program, perhaps as its file now has it.
    pub(crate) fn load(&mut self, document: Document) -> Result<(), TooLarge> {
        if document != *self.document() {
            let before = self.program_with_breakpoints();
            self.load_program_of(&document)?;
            self.documents.take_edits();
            self.documents.replace(document);
            self.move_breakpoints_from(&before);
        }
        Ok(())
    }

    /// Going back could not follow such a change of program, so history starts afresh.
    pub(super) fn load_program_of(&mut self, document: &Document) -> Result<(), TooLarge> {
        self.machine().clone().load(document.listing())?;
        self.timeline.apply(Event::Load(Box::new(document.listing().clone())));
        self.timeline.forget_past();
        self.documents.forget_up_to(usize::MAX);
        Ok(())
    }

    pub(super) fn annotate(&mut self, annotation: &Annotation) {
        self.change_text(|document| document.annotate(annotation));
    }

    fn change_text(&mut self, change: impl FnOnce(&mut Document) -> Option<Respelled>) {
        let before = self.document().clone();
        self.documents.begin_edit();
        let respelled = change(self.document_mut());
        if respelled == Some(Respelled::Everything) {
            self.documents.to_copy.push(before);
        }
        self.replies.extend(respelled.map(Reply::Respelled));
    }

    /// A program that comes from the cassette is another document, unless that program is here.
    fn follow_replacement(&mut self, replacement: Replacement, program: &Program) {
        let is_chained = matches!(replacement, Replacement::Chained(_));
        let new = match replacement {
            Replacement::Erased => Document::default(),
            _ if self.document().program() == program => return,
            Replacement::Loaded(name) | Replacement::Chained(name) => {
                let first = self.document().first_or_self();
                if is_chained && first.program() == program {
                    first.clone()
                } else {
                    let mut loaded = Document::of_program(program);
                    loaded.name = name.to_string();
                    loaded.first = is_chained.then(|| Arc::new(first.clone()));
                    loaded
                }
            }
        };
        if is_chained {
            self.documents.chain_at(self.timeline.events_ever(), new);
        } else {
            let before = self.documents.replace(new);
            self.documents.remember(Change::Replacement(before));
            self.forget_traps();
            self.replies.push(Reply::ProgramReplaced);
        }
    }
}
