//! Traps: the breakpoints and watches that halt a move.

use super::spelled::Spelled;
use crate::computer::basic::{ErrorKind, Record, Target};
use crate::computer::machine::MachineView;
use crate::computer::memory::{Cell, LineNumber, Program};
use crate::computer::syntax::Expr;
use crate::tools::flow::matching;

#[derive(Clone, Debug, PartialEq)]
pub enum Trap {
    Breakpoint(Breakpoint),
    Watch(Watch),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Watch {
    pub cell: Cell,
    /// The condition is tried after the statement that writes the cell.
    pub condition: Option<Spelled<Expr>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Breakpoint {
    /// A number or label, rather than a position, so that it outlives an edit or a CHAIN.
    pub target: Target,
    pub condition: Option<Spelled<Expr>>,
}

/// A trap with the number that `delete` knows it by.
#[derive(Clone, Debug, PartialEq)]
pub struct NumberedTrap {
    pub number: usize,
    pub trap: Trap,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TrapHit {
    pub trap: NumberedTrap,
    /// Why the trap's condition has no value, if that is why the run halts.
    pub condition_error: Option<ErrorKind>,
}

impl NumberedTrap {
    /// A `condition` that cannot be worked out halts the machine too.
    fn hit(&self, condition: Option<&Spelled<Expr>>, machine: MachineView<'_>) -> Option<TrapHit> {
        let condition_error = match condition.map(|condition| machine.number(&condition.tree)) {
            Some(Ok(value)) if !value.is_positive() => return None,
            Some(Err(error)) => Some(error.kind),
            Some(Ok(_)) | None => None,
        };
        Some(TrapHit { trap: self.clone(), condition_error })
    }
}

impl Trap {
    pub(super) fn watch(cell: Cell) -> Self {
        Self::Watch(Watch { cell, condition: None })
    }

    /// The command that sets this trap.
    pub fn command(&self) -> String {
        let (command, condition) = match self {
            Self::Breakpoint(Breakpoint { target: Target::Line(number), condition }) => {
                (format!("break {}", number.integer_part()), condition)
            }
            Self::Breakpoint(Breakpoint { target: Target::Label(label), condition }) => {
                (format!("break \"{label}\""), condition)
            }
            Self::Watch(Watch { cell, condition }) => {
                (format!("watch A({})", cell.subscript()), condition)
            }
        };
        match condition {
            Some(condition) => format!("{command} if {}", condition.text),
            None => command,
        }
    }

    /// The watch, if this trap watches `cell`.
    pub(super) fn on_cell(&self, cell: Cell) -> Option<&Watch> {
        let Self::Watch(watch) = self else { return None };
        (watch.cell == cell).then_some(watch)
    }

    /// The breakpoint, if this trap is a breakpoint on the line with index `line`.
    pub(super) fn on_line(&self, machine: MachineView<'_>, line: usize) -> Option<&Breakpoint> {
        let Self::Breakpoint(breakpoint) = self else { return None };
        let is_here = match breakpoint.target {
            // In a merged program, the breakpoint is on every line of that number.
            Target::Line(number) => {
                number.integer_part() == i64::from(machine.program().lines[line].number.get())
            }
            Target::Label(_) => machine.find_line(breakpoint.target) == Ok(line),
        };
        is_here.then_some(breakpoint)
    }
}

#[derive(Clone, Default)]
pub struct Traps {
    numbered: Vec<NumberedTrap>,
    /// Numbers are never used twice.
    ever_set: usize,
}

impl Traps {
    pub fn watches(&self, cell: Cell) -> bool {
        self.numbered.iter().any(|entry| entry.trap.on_cell(cell).is_some())
    }

    pub fn breaks_at(&self, machine: MachineView<'_>, line: usize) -> bool {
        self.numbered.iter().any(|entry| entry.trap.on_line(machine, line).is_some())
    }

    pub fn all(&self) -> &[NumberedTrap] {
        &self.numbered
    }

    pub(super) fn has_watches(&self) -> bool {
        self.numbered.iter().any(|entry| matches!(entry.trap, Trap::Watch(_)))
    }

    /// A trap that is already set keeps its number.
    pub(super) fn add(&mut self, trap: Trap) -> NumberedTrap {
        if let Some(existing) = self.numbered.iter().find(|entry| entry.trap == trap) {
            return existing.clone();
        }
        self.ever_set += 1;
        let entry = NumberedTrap { number: self.ever_set, trap };
        self.numbered.push(entry.clone());
        entry
    }

    pub(super) fn remove(
        &mut self,
        is_unwanted: impl Fn(&NumberedTrap) -> bool,
    ) -> Vec<NumberedTrap> {
        self.numbered.extract_if(.., |entry| is_unwanted(entry)).collect()
    }

    pub(super) fn put_back(&mut self, entry: NumberedTrap) {
        self.numbered.push(entry);
    }

    /// Moves each breakpoint on a line of `old` to that line's number in `new`. Returns the
    /// breakpoints that have moved, and those that were removed because their lines are gone.
    pub(super) fn follow(
        &mut self,
        old: &Program,
        new: &Program,
    ) -> (Vec<NumberedTrap>, Vec<NumberedTrap>) {
        let (mut moved, mut removed) = (Vec::new(), Vec::new());
        if self.numbered.is_empty() || old == new {
            return (moved, removed);
        }
        let homes = matching::homes(old, new);
        let target_of = |number: LineNumber| Target::Line(i32::from(number.get()).into());
        self.numbered.retain_mut(|entry| {
            let Trap::Breakpoint(Breakpoint { target, .. }) = &mut entry.trap else { return true };
            let line = old.lines.iter().position(|line| target_of(line.number) == *target);
            let Some(line) = line else { return true };
            let Some(home) = homes[line] else {
                removed.push(entry.clone());
                return false;
            };
            if new.lines[home].number != old.lines[line].number {
                *target = target_of(new.lines[home].number);
                moved.push(entry.clone());
            }
            true
        });
        (moved, removed)
    }

    /// The breakpoint that halts the machine before its next statement.
    pub(super) fn breakpoint_hit(&self, machine: MachineView<'_>) -> Option<TrapHit> {
        let line = machine.line_ahead()?;
        let mut traps = self.numbered.iter();
        traps.find_map(|entry| {
            entry.hit(entry.trap.on_line(machine, line)?.condition.as_ref(), machine)
        })
    }

    /// The watch that a statement among `records` has set off.
    pub(super) fn watch_hit(
        &self,
        records: &[Record],
        machine: MachineView<'_>,
    ) -> Option<TrapHit> {
        let statements = records.iter().filter(|record| record.site.is_some());
        statements.flat_map(|record| &record.writes).find_map(|write| {
            let mut traps = self.numbered.iter();
            traps.find_map(|entry| {
                entry.hit(entry.trap.on_cell(write.cell)?.condition.as_ref(), machine)
            })
        })
    }
}
