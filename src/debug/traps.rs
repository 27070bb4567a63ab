//! Breakpoints and watches.

use std::fmt;

use super::explain::alias;
use crate::basic::{Position, Script, Target};
use crate::machine::{Machine, Record};
use crate::memory::Cell;
use crate::syntax::Expr;

#[derive(Clone, PartialEq)]
pub enum Trap {
    /// A number or label, rather than a position, so that it outlives an edit or a CHAIN.
    Breakpoint {
        target: Target,
        condition: Option<(String, Expr)>,
    },
    Watch(Cell),
}

impl Trap {
    fn is_on_line(&self, script: &Script, start: Position) -> bool {
        match self {
            Self::Breakpoint { target: Target::Line(number), .. } => {
                number.integer_part() == i64::from(script.line(start).number.get())
            }
            Self::Breakpoint { target, .. } => script.find(*target, None) == Ok(start),
            Self::Watch(_) => false,
        }
    }
}

impl fmt::Display for Trap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Breakpoint { target, condition: None } => write!(formatter, "at {target}"),
            Self::Breakpoint { target, condition: Some((text, _)) } => {
                write!(formatter, "at {target} if {text}")
            }
            Self::Watch(cell) => write!(formatter, "on {}", alias(*cell)),
        }
    }
}

/// The traps, each with the number that `delete` knows it by.
#[derive(Default)]
pub struct Traps {
    numbered: Vec<(usize, Trap)>,
    ever_set: usize,
}

impl Traps {
    pub fn is_empty(&self) -> bool {
        self.numbered.is_empty()
    }

    pub fn has_watches(&self) -> bool {
        self.numbered.iter().any(|(_, trap)| matches!(trap, Trap::Watch(_)))
    }

    pub fn watches(&self, cell: Cell) -> bool {
        self.numbered.iter().any(|(_, trap)| *trap == Trap::Watch(cell))
    }

    pub fn breaks_at(&self, script: &Script, line_start: Position) -> bool {
        self.numbered.iter().any(|(_, trap)| trap.is_on_line(script, line_start))
    }

    pub(super) fn descriptions(&self) -> Vec<String> {
        self.numbered.iter().map(describe).collect()
    }

    /// Returns its description.
    pub(super) fn add(&mut self, trap: Trap) -> String {
        if let Some(existing) = self.numbered.iter().find(|(_, existing)| *existing == trap) {
            return describe(existing);
        }
        self.ever_set += 1;
        let entry = (self.ever_set, trap);
        let description = describe(&entry);
        self.numbered.push(entry);
        description
    }

    /// Returns the descriptions of those removed.
    pub(super) fn remove(&mut self, is_unwanted: impl Fn(usize, &Trap) -> bool) -> Vec<String> {
        let removed = self.numbered.extract_if(.., |(number, trap)| is_unwanted(*number, trap));
        removed.map(|entry| describe(&entry)).collect()
    }

    pub(super) fn remove_from_line(&mut self, script: &Script, start: Position) -> Vec<String> {
        self.remove(|_, trap| trap.is_on_line(script, start))
    }

    /// Why the machine must stop before its next statement, if it must.
    pub(super) fn breakpoint_hit(&self, machine: &Machine) -> Option<String> {
        let (basic, script) = (machine.basic(), machine.basic().script());
        let next = basic.next().filter(|&next| script.opens_line(next))?;
        let mut here = self.numbered.iter().filter(|(_, trap)| trap.is_on_line(script, next));
        here.find_map(|entry| match &entry.1 {
            Trap::Breakpoint { condition: Some((_, condition)), .. } => match basic
                .number(condition)
            {
                Ok(value) => value.is_positive().then(|| describe(entry)),
                Err(fault) => Some(format!("{}, which fails: {}", describe(entry), fault.cause)),
            },
            _ => Some(describe(entry)),
        })
    }

    /// The watch that a statement among `records` has set off.
    pub(super) fn watch_hit(&self, records: &[Record]) -> Option<String> {
        let statements = records.iter().filter(|record| record.site.is_some());
        statements.flat_map(|record| &record.writes).find_map(|write| {
            self.numbered.iter().find(|(_, trap)| *trap == Trap::Watch(write.cell)).map(describe)
        })
    }
}

fn describe((number, trap): &(usize, Trap)) -> String {
    let kind = if matches!(trap, Trap::Watch(_)) { "watch" } else { "breakpoint" };
    format!("{kind} {number} {trap}")
}
