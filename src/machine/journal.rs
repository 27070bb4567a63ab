//! A record of each statement, kept only while a trace or the debugger wants one.

use std::time::Duration;

use super::Machine;
use crate::basic::{Screen, Site, Write};

/// What one statement did, or one change made from outside the program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// `None` for an assignment made at the keyboard or by the debugger.
    pub site: Option<Site>,
    pub writes: Vec<Write>,
    pub screen: Option<Screen>,
    /// The emulated clock when it ended.
    pub clock: Duration,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Journal {
    /// The statement under way; an INPUT is, until its last answer.
    open: Option<Site>,
    screen: Option<Screen>,
    closed: Vec<Record>,
}

impl Machine {
    /// While this is on, `run` takes one statement at a time.
    pub(crate) fn keep_records(&mut self, on: bool) {
        if on == self.journal.is_some() {
            return;
        }
        let open = self.basic.latest().filter(|_| self.is_mid_statement());
        let open = open.map(|position| self.basic.site(position));
        self.journal = on.then(|| Journal { open, ..Journal::default() });
        self.basic.writes = on.then(Vec::new);
    }

    pub(crate) fn take_records(&mut self) -> Vec<Record> {
        self.journal.as_mut().map(|journal| std::mem::take(&mut journal.closed)).unwrap_or_default()
    }

    /// Starts a record for the next statement, and says whether records are being kept.
    pub(super) fn open_record(&mut self) -> bool {
        let Some(journal) = &mut self.journal else { return false };
        journal.open = self.basic.next().map(|position| self.basic.site(position));
        true
    }

    pub(super) fn record_screen(&mut self) {
        if let Some(journal) = &mut self.journal {
            journal.screen.clone_from(&self.shown);
        }
    }

    pub(super) fn close_record(&mut self) {
        let (clock, is_mid_statement) = (self.clock(), self.is_mid_statement());
        let (Some(journal), Some(writes)) = (&mut self.journal, &mut self.basic.writes) else {
            return;
        };
        if !is_mid_statement && (journal.open.is_some() || !writes.is_empty()) {
            let (site, screen) = (journal.open.take(), journal.screen.take());
            journal.closed.push(Record { site, writes: std::mem::take(writes), screen, clock });
        }
    }

    /// Gives the writes of `change` a record of their own, even in the middle of an INPUT.
    pub(super) fn record_apart<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let held = self.basic.writes.as_mut().map(std::mem::take);
        let outcome = change(self);
        let (writes, clock) = (std::mem::replace(&mut self.basic.writes, held), self.clock());
        if let (Some(journal), Some(writes)) = (&mut self.journal, writes) {
            journal.closed.push(Record { site: None, writes, screen: None, clock });
        }
        outcome
    }
}
