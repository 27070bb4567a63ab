//! A record of each statement, kept only while a trace or the debugger wants one.

use std::time::Duration;

use super::{Interpreter, Screen, Site};
use crate::computer::memory::{Cell, Value};
use crate::computer::syntax::Span;

/// One write to a cell, changed or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Write {
    /// The cell that was written, by whichever name.
    pub cell: Cell,
    /// The cell's value before the write.
    pub old: Value,
    /// The cell's value after the write.
    pub new: Value,
    /// Where the statement names the cell; empty if it does not, as with CLEAR.
    pub(crate) name: Span,
}

/// What one statement did, or one change made from outside the program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// `None` for an assignment made at the keyboard or by the debugger.
    pub site: Option<Site>,
    pub writes: Vec<Write>,
    /// The cells read through computed subscripts, each with the span that names the cell.
    pub computed_reads: Vec<(Span, Cell)>,
    /// The index of the line that a computed GOTO or GOSUB went to.
    pub computed_jump: Option<usize>,
    /// The screen that the statement showed, if any.
    pub screen: Option<Screen>,
    /// Whether the statement was an INPUT that got ENTER alone.
    pub is_skipped: bool,
    /// The emulated clock when the statement ended.
    pub clock: Duration,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Journal {
    /// The record of the statement under way. An INPUT is under way until its last answer.
    pub open: Record,
    closed: Vec<Record>,
}

impl Interpreter {
    pub fn keeps_records(&self) -> bool {
        self.journal.is_some()
    }

    /// `unfinished` is a statement that has begun and still waits for something.
    pub fn start_records(&mut self, unfinished: Option<Site>) {
        let open = Record { site: unfinished, ..Record::default() };
        self.journal = Some(Box::new(Journal { open, closed: Vec::new() }));
    }

    pub fn stop_records(&mut self) {
        self.journal = None;
    }

    pub fn take_records(&mut self) -> Vec<Record> {
        self.journal.as_mut().map(|journal| std::mem::take(&mut journal.closed)).unwrap_or_default()
    }

    /// Starts a record for the next statement.
    pub fn open_record(&mut self) {
        let site = self.next().filter(|_| self.keeps_records()).map(|next| self.site(next));
        if let Some(journal) = &mut self.journal {
            journal.open.site = site;
        }
        self.record_lookups();
    }

    #[cold]
    #[inline(never)]
    pub(super) fn record_write(&mut self, cell: Cell, old: Value, name: Span) {
        if let Some(journal) = &mut self.journal {
            journal.open.writes.push(Write { cell, old, new: self.memory.get(cell), name });
        }
        // INPUT# writes hundreds of cells, and looks nothing up in between.
        if name != Span::default() {
            self.record_lookups();
        }
    }

    /// Records all of CLEAR's writes at once, since a program may CLEAR in its main loop.
    pub(super) fn record_clearing(&mut self) {
        let Some(journal) = &mut self.journal else { return };
        journal.open.writes.extend(self.memory.cells().map(|(cell, old)| Write {
            cell,
            old,
            new: Value::default(),
            name: Span::default(),
        }));
    }

    fn record_lookups(&mut self) {
        if let Some(mut journal) = self.journal.take() {
            self.look_ahead(&mut journal.open);
            self.journal = Some(journal);
        }
    }

    pub fn record_screen(&mut self, screen: &Screen) {
        if let Some(journal) = &mut self.journal {
            journal.open.screen = Some(screen.clone());
        }
    }

    pub fn record_skip(&mut self) {
        if let Some(journal) = &mut self.journal {
            journal.open.is_skipped = true;
        }
    }

    pub fn close_record(&mut self) {
        let clock = self.clock();
        if let Some(journal) = &mut self.journal
            && (journal.open.site.is_some() || !journal.open.writes.is_empty())
        {
            journal.closed.push(Record { clock, ..std::mem::take(&mut journal.open) });
        }
    }

    /// Gives the writes of `change` a record of their own, even in the middle of an INPUT.
    pub fn record_apart<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let unfinished = self.journal.as_mut().map(|journal| std::mem::take(&mut journal.open));
        let outcome = change(self);
        self.close_record();
        if let (Some(journal), Some(unfinished)) = (&mut self.journal, unfinished) {
            journal.open = unfinished;
        }
        outcome
    }
}
