//! Moving forwards and backwards, and knowing when to stop.

use super::{Debugger, Event, Explanation, Outcome, explain, reports};
use crate::machine::{Activity, Machine, Stop};

/// A line may hold a whole loop, and `step` any count; only the last so many are explained.
const EXPLAINED_STATEMENTS: usize = 60;
const EXPLAINED_STEPS: u64 = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Statement,
    Line,
    /// A line, without stopping in subroutines deeper than the start.
    LineOver,
    Return,
    Trap,
}

pub(super) struct Move {
    goal: Goal,
    repeats: u64,
    /// How many GOSUBs were open, and how many statements had ended, when this step began.
    depth: usize,
    since: u64,
    /// How many statements have ended and been looked at.
    seen: u64,
    /// The index of the line being stepped over.
    line: Option<usize>,
}

fn statements_ended(machine: &Machine) -> u64 {
    machine.statements() - u64::from(machine.is_mid_statement())
}

impl Move {
    fn starting(goal: Goal, repeats: u64, machine: &Machine) -> Self {
        let (basic, since) = (machine.basic(), statements_ended(machine));
        let line = machine.current().map(|position| basic.script().line_index(position));
        Self { goal, repeats, depth: basic.calls().len(), since, seen: since, line }
    }

    fn has_arrived(&self, machine: &Machine) -> bool {
        let basic = machine.basic();
        let depth = basic.calls().len();
        let is_back_in_line = || {
            let script = basic.script();
            basic.next().is_some_and(|next| {
                !script.opens_line(next) && Some(script.line_index(next)) == self.line
            })
        };
        match self.goal {
            Goal::Statement => true,
            Goal::Line => basic.is_between_lines(),
            Goal::LineOver => depth <= self.depth && basic.is_between_lines() && !is_back_in_line(),
            Goal::Return => depth < self.depth,
            Goal::Trap => false,
        }
    }
}

impl Debugger {
    pub(super) fn go(&mut self, goal: Goal, repeats: u64) -> Outcome {
        let machine = self.machine();
        if !machine.basic().can_continue() {
            return Err(match machine.error() {
                Some(_) => "an error has stopped the program: go `back`, or `restart`",
                None => "the program has ended: go `back`, or `restart`",
            }
            .into());
        }
        if goal == Goal::Return && machine.basic().calls().is_empty() {
            return Err("no GOSUB is open, so there is nothing to finish".into());
        }
        if !machine.is_running() && !matches!(machine.activity(), Activity::Asking(_)) {
            self.timeline.apply(Event::Resume);
        }
        self.motion = Some(Move::starting(goal, repeats, self.machine()));
        self.choose_records();
        Ok(())
    }

    /// Stops a running command, as Ctrl-C does.
    pub fn interrupt(&mut self) {
        if self.motion.is_some() {
            self.say("interrupted");
            self.explain_last_line();
            self.halt();
        }
    }

    pub(super) fn must_look_at_each(&self) -> bool {
        self.motion
            .as_ref()
            .is_some_and(|motion| motion.goal != Goal::Trap || !self.traps.is_empty())
    }

    /// Looks at the machine after it has run or taken an event.
    pub(super) fn observe(&mut self, stop: Option<&Stop>) {
        let records = self.timeline.take_records();
        let watch = self.motion.as_ref().and_then(|_| self.traps.watch_hit(&records));
        if let Some(traced) = &mut self.traced {
            traced.extend(records);
        }
        let machine = self.timeline.machine();
        let Some(motion) = &mut self.motion else { return };
        let is_over = matches!(stop, Some(Stop::Ended | Stop::Break | Stop::Error(_)));
        if !is_over && statements_ended(machine) == motion.seen {
            return;
        }
        motion.seen = statements_ended(machine);
        // A step off the last line goes on to say that the program has ended.
        let is_at_end = machine.basic().next().is_none() && machine.is_running();
        let trap = watch.clone().or_else(|| self.traps.breakpoint_hit(machine));
        let has_arrived = !is_at_end && motion.has_arrived(machine);
        if !(is_over || has_arrived || trap.is_some()) {
            return;
        }
        let (goal, repeats, since, depth) =
            (motion.goal, motion.repeats, motion.since, motion.depth);
        let goes_on = !is_over && trap.is_none() && repeats > 1;
        match goal {
            Goal::Return | Goal::Trap if watch.is_some() => {
                self.explain_aloud(self.machine().statements() - 1, usize::MAX)
            }
            Goal::Return | Goal::Trap => self.explain_last_line(),
            _ if goes_on && repeats > EXPLAINED_STEPS => {}
            Goal::LineOver if has_arrived => self.explain_aloud(since, depth),
            _ => self.explain_aloud(since, usize::MAX),
        }
        self.watch_reported_at = watch.as_ref().map(|_| self.machine().statements());
        if goes_on {
            self.motion = Some(Move::starting(goal, repeats - 1, self.machine()));
            return;
        }
        self.say_all(trap.filter(|_| watch.is_some() || !is_over));
        if stop == Some(&Stop::Break) {
            self.say(self.machine().screen().to_string());
        }
        self.halt();
    }

    /// Holds the machine, and says where.
    pub(super) fn halt(&mut self) {
        self.motion = None;
        self.choose_records();
        let location = reports::location(self.machine());
        match self.machine().current() {
            Some(_) => self.narrate(location),
            None => self.say_all(location),
        }
    }

    fn explain_aloud(&mut self, since: u64, depth: usize) {
        self.explain(since, depth);
        self.narrate(self.last_step.lines.clone());
    }

    /// Replays the statements after the first `since`, leaving out subroutines below `depth`.
    fn explain(&mut self, since: u64, depth: usize) {
        let now = self.machine().statements();
        let mut counts = self.timeline.latest_counts(since, EXPLAINED_STATEMENTS + 1, |machine| {
            machine.statements() < now && machine.basic().calls().len() <= depth
        });
        let mut explanation = Explanation::default();
        if counts.len() > EXPLAINED_STATEMENTS {
            counts.pop();
            explanation.lines.push("... and last:".into());
        }
        for count in counts.into_iter().rev() {
            let (before, mut after) = self.timeline.around(count);
            explain::statement(&before, &mut after, &self.listing.notes, &mut explanation);
        }
        self.last_step = explanation;
    }

    pub(super) fn explain_last_line(&mut self) {
        let start = self.line_starts(1).pop();
        self.explain(start.unwrap_or(self.timeline.earliest()), usize::MAX);
    }

    /// The statement counts at which the latest lines began, latest first.
    fn line_starts(&self, wanted: usize) -> Vec<u64> {
        let now = self.machine().statements();
        self.timeline.latest_counts(0, wanted, |machine| {
            machine.statements() < now && machine.basic().is_between_lines()
        })
    }

    pub(super) fn back(&mut self, lines: u64) -> Outcome {
        let starts = self.line_starts(usize::try_from(lines).unwrap_or(usize::MAX));
        self.arrive_back(starts.last().copied().filter(|_| starts.len() as u64 == lines), None)
    }

    pub(super) fn reverse(&mut self) -> Outcome {
        let now = self.machine().statements();
        let has_reported_watch = self.watch_reported_at == Some(now);
        let mut hits =
            self.timeline.search_back(0, 1, self.traps.has_watches(), |machine, found| {
                let count = machine.statements();
                let watch = self
                    .traps
                    .watch_hit(&machine.take_records())
                    .filter(|_| count < now || !has_reported_watch);
                let breakpoint = || self.traps.breakpoint_hit(machine).filter(|_| count < now);
                found.extend(watch.or_else(breakpoint).map(|trap| (count, trap)));
            });
        let (count, trap) = hits.pop().unzip();
        self.watch_reported_at = count;
        self.arrive_back(count, trap)
    }

    /// Without a `count` the move has run into the edge of history.
    fn arrive_back(&mut self, count: Option<u64>, trap: Option<String>) -> Outcome {
        let earliest = self.timeline.earliest();
        let edge = match earliest {
            0 => "this is the start of the run: there is no earlier history",
            _ => "this is the edge of history: earlier statements are forgotten",
        };
        if earliest == self.machine().statements() && !self.timeline.undo_assignments() {
            return Err(edge.into());
        }
        self.timeline.rewind_to(count.unwrap_or(earliest));
        self.explain_last_line();
        self.say_all(trap.or(count.is_none().then(|| edge.into())));
        self.halt();
        Ok(())
    }
}
