//! Takes in a text that is typed in an editor, and gives it to a run as edits that keep its place.

use super::command::CommandError;
use super::reply::{HaltReason, Reply};
use super::{Debugger, Event};
use crate::computer::machine::Machine;
use crate::computer::memory::{Line, Program};
use crate::tools::flow::matching;

/// A machine on its way to another program, with the events that take it there.
struct Revision {
    trial: Machine,
    events: Vec<Event>,
    replies: Vec<Reply>,
}

impl Revision {
    fn program(&self) -> &Program {
        self.trial.view().program()
    }

    fn store(&mut self, line: Line) -> Result<(), CommandError> {
        let number = line.number;
        let edit = self.trial.edit_line(line.clone());
        self.replies.push(Reply::Edited(
            edit.map_err(|reason| CommandError::NotStored { number, reason })?,
        ));
        self.events.push(Event::Edit(Box::new(line)));
        Ok(())
    }

    /// Gives the lines that `wanted` has under other numbers those numbers.
    fn renumber(&mut self, wanted: &Program) -> Result<(), CommandError> {
        let old = self.program().clone();
        let homes = matching::homes(&old, wanted);
        let mut kept: Vec<(usize, &Line)> = homes
            .iter()
            .zip(&old.lines)
            .filter_map(|(home, line)| Some(((*home)?, line)))
            .collect();
        let moved = kept.iter().filter(|(home, line)| wanted.lines[*home].number != line.number);
        let count = moved.count();
        if count == 0 {
            return Ok(());
        }
        // A deleted line's number may be wanted for another line.
        for (_, line) in homes.iter().zip(&old.lines).filter(|(home, _)| home.is_none()) {
            self.store(Line { number: line.number, codes: Vec::new() })?;
        }
        if !self.program().lines.iter().eq(kept.iter().map(|(_, line)| *line)) {
            return Ok(());
        }
        let rank = |home: usize| kept.iter().filter(|(other, _)| *other < home).count();
        let order: Vec<usize> = kept.iter().map(|&(home, _)| rank(home)).collect();
        kept.sort_by_key(|&(home, _)| home);
        let lines = kept.into_iter().map(|(home, line)| match &wanted.lines[home] {
            new if matching::are_alike(line, new) => new.clone(),
            new => Line { number: new.number, codes: line.codes.clone() },
        });
        let program = Program { lines: lines.collect() };
        self.trial.renumber(program.clone(), &order).map_err(CommandError::TooLarge)?;
        self.events.push(Event::Renumber(Box::new((program, order))));
        self.replies.push(Reply::Renumbered(count));
        Ok(())
    }
}

impl Debugger {
    /// The machine gets the text's program only with [`Debugger::store_text`].
    pub(crate) fn take_from_editor(&mut self, text: &str) {
        let old = self.document().text_for_editor();
        if text != old {
            let same_rows =
                old.split('\n').zip(text.split('\n')).take_while(|(old, new)| old == new);
            self.documents.begin_typing(same_rows.count());
            let document = self.document_mut();
            document.take_from_editor(text);
            // Once a chained program is edited, it is the one that the person means to run.
            document.first = None;
        }
    }

    /// Takes a text that a tool has made, as an edit of its own.
    pub(crate) fn take_rewritten(&mut self, text: &str) {
        self.documents.end_typing();
        self.take_from_editor(text);
        self.documents.end_typing();
    }

    /// Whether the machine holds the program that the text reads as.
    pub(crate) fn is_text_stored(&self) -> bool {
        let listing = self.listing();
        listing.errors().next().is_none() && listing.program == *self.machine().view().program()
    }

    /// Stores the whole text or nothing. As on the machine, a line that does not parse is stored too.
    pub(crate) fn store_text(&mut self) -> Result<(), CommandError> {
        if self.is_text_stored() {
            return Ok(());
        }
        let revision = self.revise()?;
        if revision.trial.view().can_continue()
            && let Some(cell) = self.cell_lost_in(&revision.trial)
        {
            return Err(CommandError::CellInTheWay { number: None, cell });
        }
        if revision.program() != self.document().program() && self.machine().view().can_continue() {
            let twice = self.document().program().repeated_number();
            return Err(CommandError::NeedsRestart { twice });
        }
        let before = self.machine().view().program().clone();
        let replies = self.carry_out(revision)?;
        self.replies.extend(replies);
        self.move_breakpoints_from(&before);
        if self.is_holding() {
            self.halt(HaltReason::Arrived);
        }
        Ok(())
    }

    /// Gives the machine the text after `back` or `undo`, even at the price of a cell or of the run.
    pub(super) fn impose_text(&mut self) -> Result<Vec<Reply>, CommandError> {
        if self.is_text_stored() {
            return Ok(Vec::new());
        }
        let revision = self.revise()?;
        self.carry_out(revision)
    }

    /// Tries the edits on a copy of the machine. They may fall short of a program of several parts.
    fn revise(&self) -> Result<Revision, CommandError> {
        let listing = self.listing();
        if let Some(error) = listing.errors().next() {
            return Err(CommandError::UnreadableText(Box::new(error.clone())));
        }
        let trial = self.machine().clone();
        let mut revision = Revision { trial, events: Vec::new(), replies: Vec::new() };
        revision.renumber(&listing.program)?;
        for line in revision.program().changes_to(&listing.program) {
            revision.store(line)?;
        }
        Ok(revision)
    }

    fn carry_out(&mut self, revision: Revision) -> Result<Vec<Reply>, CommandError> {
        self.documents.end_typing();
        if revision.program() != self.document().program() {
            self.load_program_of(&self.document().clone()).map_err(CommandError::TooLarge)?;
            return Ok(Vec::new());
        }
        self.timeline.take_edited(revision.trial, revision.events);
        self.observe(None);
        Ok(revision.replies)
    }

    /// The program whose line numbers the breakpoints of the next run refer to.
    pub(super) fn program_with_breakpoints(&self) -> Program {
        let first = self.document().first.as_deref();
        first.map_or(self.machine().view().program(), |first| first.program()).clone()
    }

    /// Each breakpoint follows its line from the program `before`, or goes with that line.
    pub(super) fn move_breakpoints_from(&mut self, before: &Program) {
        let (moved, removed) = self.traps.follow(before, self.timeline.machine().view().program());
        self.replies.extend((!moved.is_empty()).then_some(Reply::Traps(moved)));
        self.replies.extend((!removed.is_empty()).then_some(Reply::TrapsRemoved(removed)));
    }
}
