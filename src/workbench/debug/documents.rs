//! The document that belongs to the machine's program, and the earlier states that `undo` and
//! `back` return to. `undo` moves the text. `back` changes the document only across a CHAIN.

use std::collections::VecDeque;
use std::sync::Arc;

use super::timeline::Timeline;
use crate::listing::Document;

/// How many changes `undo` can take back.
pub const MAX_UNDOS: usize = 200;

#[derive(Default)]
pub(super) struct Documents {
    current: Document,
    /// Counts the changes to `current`, so that the keeper need not compare texts.
    revision: u64,
    /// Oldest first. The edits at its end are always edits of `current`.
    changes: VecDeque<Change>,
    /// The editor's row in which the latest change was typed, while that typing goes on.
    typing_in: Option<usize>,
    /// Oldest first.
    chains: VecDeque<Chain>,
    /// Documents that were replaced before a copy could be asked for, until the keeper takes them.
    pub to_copy: Vec<Document>,
}

/// What `undo` takes back. Each variant holds the state before the change.
pub(super) enum Change {
    Edit(String),
    /// NEW or CLOAD.
    Replacement(Document),
    Restart(Document, Box<Timeline>),
}

/// A CHAIN that going back can undo.
struct Chain {
    /// How many events the timeline had logged once the CHAIN was done.
    events: usize,
    before: Document,
    edits_before: Vec<Change>,
}

impl Documents {
    pub fn current(&self) -> &Document {
        &self.current
    }

    pub fn current_mut(&mut self) -> &mut Document {
        self.revision += 1;
        &mut self.current
    }

    #[cfg(feature = "formats")]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The one way in which a document gives way to another. Returns the old document.
    pub fn replace(&mut self, new: Document) -> Document {
        if self.current.would_be_lost_to(&new) {
            self.to_copy.push(self.current.clone());
            self.current.mark_copied();
        }
        self.typing_in = None;
        std::mem::replace(self.current_mut(), new)
    }

    pub fn remember(&mut self, change: Change) {
        if self.changes.len() == MAX_UNDOS {
            self.changes.pop_front();
        }
        self.typing_in = None;
        self.changes.push_back(change);
    }

    /// Call this before the text is edited.
    pub fn begin_edit(&mut self) {
        self.remember(Change::Edit(self.current.text().into()));
    }

    /// Call this before an editor's text is taken. Typing within one row is one edit.
    pub fn begin_typing(&mut self, row: usize) {
        if self.typing_in != Some(row) {
            self.begin_edit();
            self.typing_in = Some(row);
        }
    }

    pub fn end_typing(&mut self) {
        self.typing_in = None;
    }

    pub fn take_change(&mut self) -> Option<Change> {
        self.typing_in = None;
        self.changes.pop_back()
    }

    /// A run's history is large, so only the latest restart keeps the history of the run before it.
    pub fn restart(&mut self, new: Document, old_run: Timeline) {
        for change in &mut self.changes {
            if let Change::Restart(_, timeline) = change {
                timeline.forget_past();
            }
        }
        let mut old_run = Box::new(old_run);
        if !std::mem::take(&mut self.chains).is_empty() {
            old_run.forget_past();
        }
        let before = self.replace(new);
        self.remember(Change::Restart(before, old_run));
    }

    /// Takes the edits of the current document off the list of what can be undone.
    pub fn take_edits(&mut self) -> Vec<Change> {
        let last_other = self.changes.iter().rposition(|change| !matches!(change, Change::Edit(_)));
        self.changes.drain(last_other.map_or(0, |index| index + 1)..).collect()
    }

    /// Replaces the document in a way that going back past this many `events` undoes.
    pub fn chain_at(&mut self, events: usize, new: Document) {
        let edits_before = self.take_edits();
        let before = self.replace(new);
        self.chains.push_back(Chain { events, before, edits_before });
    }

    /// Drops the CHAINs that the timeline can no longer go back past.
    pub fn forget_up_to(&mut self, events: usize) {
        while self.chains.pop_front_if(|chain| chain.events <= events).is_some() {}
    }

    /// Undoes the CHAINs that came after this many `events`.
    pub fn rewind_to(&mut self, events: usize) {
        while let Some(mut chain) = self.chains.pop_back_if(|chain| chain.events > events) {
            // A run may have chained back to its first program, which was then edited.
            let first = self.current.first_or_self().clone();
            let old_first = chain.before.first_or_self();
            if (&first.origin, &first.name) == (&old_first.origin, &old_first.name) {
                match &mut chain.before.first {
                    Some(old_first) => *old_first = Arc::new(first),
                    None => chain.before = first,
                }
            }
            self.take_edits();
            self.replace(chain.before);
            self.changes.extend(chain.edits_before);
        }
    }
}
