//! Moving forwards and backwards, and knowing when to halt.

use std::sync::Arc;

use super::command::{CommandError, Goal, HistoryEdge};
use super::facts::{MoveFacts, StatementFacts};
use super::reply::{HaltReason, Location, Reply};
use super::traps::{Trap, TrapHit};
use super::{Debugger, Event};
use crate::computer::basic::Write;
use crate::computer::machine::{Machine, Stop};
use crate::computer::syntax::{Operation, Span};

/// A line may hold a whole loop, and a command any count, so only this many last statements are
/// explained.
const EXPLAINED_STATEMENTS: usize = 60;
const EXPLAINED_MOVES: u64 = 1000;
/// A depth of GOSUB that leaves no subroutine out of an explanation.
const ANY_DEPTH: usize = usize::MAX;

/// A move forwards that is under way.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub goal: Goal,
    /// How many moves are left, this move included.
    count: u64,
    /// How many GOSUBs were open when the move began.
    depth: usize,
    /// How many statements had ended when the move began.
    since: u64,
    /// How many statements have ended and been looked at.
    seen: u64,
    /// The index of the line that the move began in.
    line: Option<usize>,
    /// Whether the same command has explained a move before this one.
    follows_another: bool,
}

fn statements_ended(machine: &Machine) -> u64 {
    machine.statements() - u64::from(machine.is_mid_statement())
}

pub(super) fn has_just_stopped(machine: &Machine) -> bool {
    let latest = machine.view().latest();
    latest.is_some_and(|site| site.statement().chain().any(|link| link.action == Operation::Stop))
}

impl Move {
    fn starting(goal: Goal, count: u64, machine: &Machine) -> Self {
        let since = statements_ended(machine);
        let line = machine.view().current().map(|site| site.line_index());
        Self {
            goal,
            count,
            depth: machine.view().call_depth(),
            since,
            seen: since,
            line,
            follows_another: false,
        }
    }

    fn has_arrived(&self, machine: &Machine) -> bool {
        let view = machine.view();
        let is_back_in_line = || {
            view.next()
                .is_some_and(|next| !next.opens_line() && Some(next.line_index()) == self.line)
        };
        let is_there = match self.goal {
            Goal::Statement => true,
            Goal::Line => view.is_between_lines(),
            Goal::LineOver => {
                view.call_depth() <= self.depth && view.is_between_lines() && !is_back_in_line()
            }
            Goal::Return => view.call_depth() < self.depth,
            Goal::Until(target) => {
                view.line_ahead().is_some_and(|line| view.find_line(target) == Ok(line))
            }
            Goal::Trap => false,
        };
        // A move off the last line goes on, to say that the program has ended.
        is_there && !(machine.is_running() && view.next().is_none())
    }
}

impl Debugger {
    pub(super) fn begin_move(&mut self, goal: Goal, count: u64) -> Result<(), CommandError> {
        let machine = self.machine();
        if !machine.view().can_continue() {
            return Err(match machine.error() {
                Some(_) => CommandError::ProgramHasFailed,
                None => CommandError::ProgramHasEnded,
            });
        }
        if goal == Goal::Return && machine.view().call_depth() == 0 {
            return Err(CommandError::NoSubroutine);
        }
        if !machine.is_running() && !machine.is_asking() {
            self.timeline.apply(Event::Resume);
        }
        self.current_move = Some(Move::starting(goal, count, self.machine()));
        self.choose_records();
        Ok(())
    }

    /// Attaches without holding a running machine, unless it stands at a breakpoint.
    pub(crate) fn guard(&mut self) {
        self.is_attached = true;
        self.current_move = Some(Move::starting(Goal::Trap, 1, self.machine()));
        self.choose_records();
        if let Some(hit) = self.traps.breakpoint_hit(self.machine().view()) {
            self.explain_last_line();
            self.halt(HaltReason::Trap(hit));
        }
    }

    /// Halts a move that is under way, as Ctrl-C does.
    pub(crate) fn interrupt(&mut self) {
        if self.current_move.is_some() {
            self.explain_last_line();
            self.halt(HaltReason::Interrupted);
        }
    }

    pub(super) fn must_look_at_each(&self) -> bool {
        let has_traps = !self.traps.all().is_empty();
        self.current_move.is_some_and(|current| current.goal != Goal::Trap || has_traps)
    }

    /// Looks at the machine after it has run or taken an event.
    pub(super) fn observe(&mut self, stop: Option<&Stop>) {
        let records = self.timeline.take_records();
        let machine = self.timeline.machine();
        let watch = self.current_move.and_then(|_| self.traps.watch_hit(&records, machine.view()));
        if let Some(traced) = &mut self.traced {
            traced.extend(records);
        }
        let Some(current) = &mut self.current_move else { return };
        let is_over = matches!(stop, Some(Stop::Ended | Stop::Break | Stop::Error(_)));
        if !is_over && statements_ended(machine) == current.seen {
            return;
        }
        current.seen = statements_ended(machine);
        let current = *current;
        let breakpoint = || self.traps.breakpoint_hit(machine.view()).filter(|_| !is_over);
        let reason = match watch.or_else(breakpoint) {
            Some(hit) => HaltReason::Trap(hit),
            None if stop == Some(&Stop::Break) => HaltReason::Break(machine.screen()),
            None if is_over => HaltReason::ProgramOver,
            None if current.has_arrived(machine) => HaltReason::Arrived,
            None => return,
        };
        self.end_move(current, reason);
    }

    /// Explains a move that has ended, and begins the next if its command asked for more.
    fn end_move(&mut self, ended: Move, reason: HaltReason) {
        let now = self.machine().statements();
        let is_watch =
            matches!(&reason, HaltReason::Trap(hit) if matches!(hit.trap.trap, Trap::Watch(_)));
        let goes_on = reason == HaltReason::Arrived && ended.count > 1;
        match ended.goal {
            Goal::Return | Goal::Until(_) | Goal::Trap if is_watch => {
                self.report_move(now - 1, ANY_DEPTH, ended)
            }
            Goal::Return if reason == HaltReason::Arrived => self.explain_subroutine(ended.since),
            Goal::Return | Goal::Until(_) | Goal::Trap => self.explain_last_line(),
            _ if goes_on && ended.count > EXPLAINED_MOVES => {}
            Goal::LineOver if ended.has_arrived(self.machine()) => {
                self.report_move(ended.since, ended.depth, ended)
            }
            Goal::Statement | Goal::Line | Goal::LineOver => {
                self.report_move(ended.since, ANY_DEPTH, ended)
            }
        }
        self.watch_reported_at = is_watch.then_some(now);
        if goes_on {
            let next = Move::starting(ended.goal, ended.count - 1, self.machine());
            self.current_move =
                Some(Move { follows_another: ended.count <= EXPLAINED_MOVES, ..next });
        } else {
            self.halt(reason);
        }
    }

    /// Holds the machine, and says where.
    pub(super) fn halt(&mut self, reason: HaltReason) {
        self.current_move = None;
        self.choose_records();
        self.replies.push(Reply::Halted(reason, Location::of(self)));
    }

    /// The reply tells of this move alone, while `last_move` covers every move of the command.
    fn report_move(&mut self, since: u64, depth: usize, ended: Move) {
        let mut earlier = std::mem::take(&mut self.last_move);
        self.explain(since, depth);
        self.replies.push(Reply::Moved(self.last_move.clone()));
        if ended.follows_another {
            earlier.statements.append(&mut self.last_move.statements);
            let excess = earlier.statements.len().saturating_sub(EXPLAINED_MOVES as usize);
            earlier.statements.drain(..excess);
            self.last_move =
                MoveFacts { is_long: true, is_cut: earlier.is_cut || excess > 0, ..earlier };
            self.just_written = self.last_move.writes().map(|write| write.cell).collect();
        }
    }

    /// Explains the line that has returned, and the cells changed since the statement count
    /// `since`.
    fn explain_subroutine(&mut self, since: u64) {
        self.explain_last_line();
        let before = self.timeline.machine_at(since.max(self.timeline.earliest()));
        let changes = self.machine().view().memory().cells().filter_map(|(cell, new)| {
            let old = before.cell(cell).filter(|&old| old != new)?;
            Some(Write { cell, old, new, name: Span::default() })
        });
        let changes: Vec<Write> = changes.collect();
        self.just_written = changes.iter().map(|change| change.cell).collect();
        let subroutine_changes = Some(changes.clone());
        self.replies.push(Reply::Moved(MoveFacts { subroutine_changes, ..MoveFacts::default() }));
        self.last_move.subroutine_changes = Some(changes);
        self.last_move.is_long = true;
    }

    /// Replays the statements after the first `since`, leaving out subroutines below `depth`.
    fn explain(&mut self, since: u64, depth: usize) {
        let now = self.machine().statements();
        let mut counts = self.timeline.latest_counts(since, EXPLAINED_STATEMENTS + 1, |machine| {
            machine.statements() < now && machine.view().call_depth() <= depth
        });
        let is_cut = counts.len() > EXPLAINED_STATEMENTS;
        counts.truncate(EXPLAINED_STATEMENTS);
        let statements = counts.into_iter().rev().filter_map(|count| {
            let (before, mut after) = self.timeline.around(count);
            StatementFacts::between(&before, &mut after)
        });
        self.last_move =
            MoveFacts { is_cut, statements: statements.collect(), ..MoveFacts::default() };
        self.just_written = self.last_move.writes().map(|write| write.cell).collect();
    }

    pub(super) fn explain_last_line(&mut self) {
        let start = self.line_starts(1).pop();
        self.explain(start.unwrap_or(self.timeline.earliest()), ANY_DEPTH);
    }

    /// The statement counts at which the latest lines began, latest first. A STOP ends a step, so
    /// the rest of its line counts as one too.
    fn line_starts(&self, wanted: usize) -> Vec<u64> {
        let now = self.machine().statements();
        self.timeline.latest_counts(0, wanted, |machine| {
            machine.statements() < now
                && (machine.view().is_between_lines() || has_just_stopped(machine))
        })
    }

    pub(super) fn move_back(&mut self, lines: u64) -> Result<(), CommandError> {
        let starts = self.line_starts(usize::try_from(lines).unwrap_or(usize::MAX));
        let count = starts.last().filter(|_| starts.len() as u64 == lines);
        self.arrive_back(count.map(|&count| (count, HaltReason::Arrived)))
    }

    pub(super) fn reverse(&mut self) -> Result<(), CommandError> {
        let now = self.machine().statements();
        let has_reported_watch = self.watch_reported_at == Some(now);
        let program = self.machine().view().memory().program();
        // Earlier in the run, a breakpoint's line may have had another number.
        let mut then = (Arc::clone(program), self.traps.clone());
        let probe = |machine: &mut Machine, found: &mut Vec<(u64, TrapHit)>| {
            let count = machine.statements();
            let records = machine.take_records();
            let view = machine.view();
            if !Arc::ptr_eq(view.memory().program(), &then.0) {
                then = (Arc::clone(view.memory().program()), self.traps.clone());
                // A breakpoint whose line was not there yet may be meant for a chained program.
                let (_, unmatched) = then.1.follow(program, &then.0);
                unmatched.into_iter().for_each(|entry| then.1.put_back(entry));
            }
            let watch = self.traps.watch_hit(&records, view);
            let watch = watch.filter(|_| count < now || !has_reported_watch);
            let breakpoint = || then.1.breakpoint_hit(view).filter(|_| count < now);
            found.extend(watch.or_else(breakpoint).map(|hit| (count, hit)));
        };
        let hit = self.timeline.search_back(0, 1, self.traps.has_watches(), probe).pop();
        self.watch_reported_at = hit.as_ref().map(|&(count, _)| count);
        self.arrive_back(hit.map(|(count, hit)| (count, HaltReason::Trap(hit))))
    }

    /// Goes back to a statement count, and halts there for the reason given. Without a destination
    /// it goes to the edge of history.
    fn arrive_back(&mut self, destination: Option<(u64, HaltReason)>) -> Result<(), CommandError> {
        let earliest = self.timeline.earliest();
        let edge = if earliest == 0 { HistoryEdge::StartOfRun } else { HistoryEdge::Forgotten };
        if earliest == self.machine().statements() && !self.timeline.undo_changes_by_hand() {
            return Err(CommandError::NoEarlierHistory(edge));
        }
        let (count, reason) = destination.unwrap_or((earliest, HaltReason::Edge(edge)));
        self.timeline.rewind_to(count);
        self.documents.rewind_to(self.timeline.events_ever());
        // Going back never undoes an edit, so the earlier machine gets today's text.
        let stored = self.impose_text();
        self.explain_last_line();
        self.halt(reason);
        stored.map(drop)
    }
}
