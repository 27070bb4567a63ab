//! The document that belongs to the machine's program, and those that going back returns to.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::listing::{Annotation, Document};

#[derive(Default)]
pub(super) struct Documents {
    pub current: Document,
    /// Oldest first, each with how many events the timeline had logged once it was done.
    past: VecDeque<(usize, Change)>,
    /// Those that have been replaced with unsaved text in them, until the session takes them.
    pub to_copy: Vec<Document>,
}

enum Change {
    Edit {
        text_before: Arc<str>,
        /// Going back undoes an edit, but not the names and notes that were added after it.
        annotations_since: Vec<Annotation>,
    },
    Replacement {
        before: Document,
    },
}

impl Documents {
    /// The one way in which a document gives way to another. Returns the old one.
    pub fn replace(&mut self, new: Document) -> Document {
        if !new.holds_all_of(&self.current) {
            self.copy_if_unsaved();
        }
        std::mem::replace(&mut self.current, new)
    }

    pub fn copy_if_unsaved(&mut self) {
        if self.current.needs_copy() {
            self.to_copy.push(self.current.clone());
            self.current.mark_copied();
        }
    }

    /// Replaces the document in a way that going back past so many `events` undoes.
    pub fn replace_at(&mut self, events: usize, new: Document) {
        let before = self.replace(new);
        self.past.push_back((events, Change::Replacement { before }));
    }

    /// Call this before the text is edited in a way that going back past so many `events` undoes.
    pub fn begin_edit_at(&mut self, events: usize) {
        let text_before = self.current.text().into();
        self.past.push_back((events, Change::Edit { text_before, annotations_since: Vec::new() }));
    }

    pub fn remember(&mut self, annotation: Annotation) {
        if let Some((_, Change::Edit { annotations_since, .. })) = self.past.back_mut() {
            annotations_since.push(annotation);
        }
    }

    /// Makes the text as it is now the earliest that going back returns to.
    pub fn keep_edits(&mut self) {
        while self.past.pop_back_if(|(_, change)| matches!(change, Change::Edit { .. })).is_some() {
        }
    }

    /// Drops what the timeline can no longer go back past.
    pub fn forget_up_to(&mut self, events: usize) {
        while self.past.pop_front_if(|(at, _)| *at <= events).is_some() {}
    }

    /// Undoes all that came after so many `events`. Returns whether that brings another document.
    pub fn rewind_to(&mut self, events: usize) -> bool {
        let mut is_replaced = false;
        let mut edits_undone = None;
        let mut annotations = Vec::new();
        while let Some((_, change)) = self.past.pop_back_if(|(at, _)| *at > events) {
            match change {
                Change::Edit { text_before, annotations_since } => {
                    edits_undone = Some(text_before);
                    annotations.splice(..0, annotations_since);
                }
                Change::Replacement { before } => {
                    self.replace(before);
                    is_replaced = true;
                    edits_undone = None;
                    annotations.clear();
                }
            }
        }
        if let Some(text) = edits_undone {
            self.current.set_text(&text);
        }
        for annotation in annotations {
            self.current.annotate(&annotation);
            self.remember(annotation);
        }
        is_replaced
    }
}
