//! What the inspector remembers for itself.

use std::collections::BTreeSet;

use super::CommandLine;
use crate::computer::charset::Quoting;
use crate::computer::memory::{Cell, Program, Value};
use crate::workbench::debug::{Debugger, Reply, text};

/// How many rows of a long reply one key scrolls.
const PAGE: usize = 10;
/// The rows that the last step has in the smallest inspector.
const STORY_PAGE: usize = 3;

#[derive(Default)]
pub struct Inspector {
    pub command: CommandLine,
    /// The index of the line that the keys have moved to; otherwise the listing follows the program.
    pub selection: Option<usize>,
    /// What the latest command said, beyond what the panes show anyway.
    pub reply: Vec<String>,
    /// The first row of a long reply that is shown.
    pub reply_scroll: usize,
    /// While several steps are told of in full: how many of the last rows are scrolled out of sight.
    pub story_scroll: Option<usize>,
    /// The cells that have been seen in use, which stay in the pane when they become 0.
    pub cells_seen: BTreeSet<Cell>,
}

impl Inspector {
    pub fn has_long_reply(&self) -> bool {
        self.reply.len() > 1
    }

    /// The index of the line that the keys have moved to, or that the program is at.
    pub fn chosen_line(&self, debugger: &Debugger) -> usize {
        self.selection.unwrap_or_else(|| debugger.line_in_focus())
    }

    /// A to Z always, and any other cell that is in use, named or watched.
    pub fn listed_cells(&self, debugger: &Debugger) -> Vec<(Cell, Value)> {
        self.cells_with_letters(debugger, |_| true)
    }

    /// Of the listed cells, those that the program names or that have been in use.
    pub fn cells_in_use(&self, debugger: &Debugger) -> Vec<(Cell, Value)> {
        let named = letters_named(debugger.machine().view().program());
        self.cells_with_letters(debugger, |letter| named.contains(&letter))
    }

    /// The cells that are in use, named or watched, and those whose letter `is_wanted`.
    fn cells_with_letters(
        &self,
        debugger: &Debugger,
        is_wanted: impl Fn(char) -> bool,
    ) -> Vec<(Cell, Value)> {
        let is_listed = |&(cell, value): &(Cell, Value)| {
            cell.letter().is_some_and(&is_wanted)
                || !value.is_blank()
                || debugger.listing().notes.name_of(cell).is_some()
                || debugger.traps().watches(cell)
                || self.cells_seen.contains(&cell)
        };
        debugger.machine().view().memory().cells().filter(is_listed).collect()
    }

    pub(super) fn take_reply(&mut self, reply: &Reply, debugger: &Debugger) {
        let cells = debugger.machine().view().memory().cells();
        self.cells_seen.extend(cells.filter(|(_, value)| !value.is_blank()).map(|(cell, _)| cell));
        match reply {
            Reply::Moved(facts) => {
                // CLEAR writes every cell, and names none.
                let named = facts.writes().filter(|write| !write.name.range().is_empty());
                self.cells_seen.extend(named.map(|write| write.cell));
            }
            Reply::Halted(reason, location) if location.site.is_some() => {
                self.reply.extend(text::halt_reason(reason));
                let is_long = debugger.last_move().is_long && story_rows(debugger) > STORY_PAGE;
                self.story_scroll = is_long.then_some(0);
            }
            _ => self.reply.extend(text::reply(reply, &debugger.listing().notes)),
        }
    }

    /// The history stays.
    pub(super) fn reopen(&mut self) {
        self.command.take();
        self.selection = None;
        self.forget_reply();
    }

    pub(super) fn forget_cells(&mut self) {
        self.selection = None;
        self.cells_seen.clear();
    }

    pub(super) fn forget_reply(&mut self) {
        self.reply.clear();
        self.reply_scroll = 0;
        self.story_scroll = None;
    }

    /// Scrolls a long reply or story by pages, or else moves the selection by lines.
    pub(super) fn scroll(&mut self, distance: isize, debugger: &Debugger) {
        if self.has_long_reply() {
            let last_page = self.reply.len().saturating_sub(PAGE);
            let rows = distance * PAGE as isize;
            self.reply_scroll = self.reply_scroll.saturating_add_signed(rows).min(last_page);
        } else if let Some(scroll) = &mut self.story_scroll {
            let first_page = story_rows(debugger).saturating_sub(STORY_PAGE);
            *scroll = scroll.saturating_add_signed(-distance * STORY_PAGE as isize).min(first_page);
        } else {
            self.forget_reply();
            let last = debugger.machine().view().program().lines.len().saturating_sub(1);
            let line = self.chosen_line(debugger).saturating_add_signed(distance);
            self.selection = Some(line.min(last));
        }
    }
}

/// The letters that stand in the program outside its texts and remarks.
fn letters_named(program: &Program) -> BTreeSet<char> {
    let mut letters = BTreeSet::new();
    for line in &program.lines {
        let mut quoting = Quoting::default();
        for &code in &line.codes {
            if !quoting.is_literal() && !code.is_keyword() {
                letters.insert(code.character());
            }
            quoting.pass(code);
        }
    }
    letters
}

fn story_rows(debugger: &Debugger) -> usize {
    text::explanation(debugger.last_move(), &debugger.listing().notes).len()
}
