//! Where each statement may lead.

pub mod matching;
pub mod reference;
pub mod words;

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::computer::basic::{Position, Script, Target};
use crate::computer::memory::Program;
use crate::computer::syntax::{Item, Operation, Span};

/// A GOTO, THEN or GOSUB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump {
    pub position: Position,
    pub is_call: bool,
    /// The keyword and its operand.
    pub span: Span,
    pub operand: Span,
    pub destination: Destination,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// The line with this index, named by its number.
    Numbered(usize),
    Labelled(usize),
    /// The target is not in the program.
    Absent(Target),
    /// Any line at all.
    ComputedNumber,
    /// Any line that has a label.
    ComputedLabel,
}

impl Jump {
    fn at(script: &Script, position: Position) -> Option<Self> {
        let statement = script.statement(position).chain().last()?;
        let (Operation::Goto(item) | Operation::Gosub(item)) = &statement.action else {
            return None;
        };
        let destination = match (Target::fixed(item), item) {
            (None, Item::Number(_)) => Destination::ComputedNumber,
            (None, Item::Text(_)) => Destination::ComputedLabel,
            (Some(target), _) => match (script.find(target, Some(position)), target) {
                (Ok(start), Target::Line(_)) => Destination::Numbered(script.line_index(start)),
                (Ok(start), Target::Label(_)) => Destination::Labelled(script.line_index(start)),
                (Err(_), _) => Destination::Absent(target),
            },
        };
        let is_call = matches!(statement.action, Operation::Gosub(_));
        Some(Self { position, is_call, span: statement.span, operand: item.span(), destination })
    }

    /// The index of the destination line, if the listing alone tells.
    pub fn fixed_line(&self) -> Option<usize> {
        match self.destination {
            Destination::Numbered(line) | Destination::Labelled(line) => Some(line),
            Destination::Absent(_) | Destination::ComputedNumber | Destination::ComputedLabel => {
                None
            }
        }
    }
}

/// Whether the statement after `action` can run next, or once a subroutine has returned.
pub fn goes_on(action: &Operation) -> bool {
    match action {
        Operation::Goto(_) | Operation::Return | Operation::End | Operation::Chain { .. } => false,
        // CONT goes on after STOP, and a mistyped statement is there to be mended.
        Operation::Stop
        | Operation::Invalid(_)
        | Operation::Nothing
        | Operation::Assign(_)
        | Operation::If { .. }
        | Operation::Gosub(_)
        | Operation::For { .. }
        | Operation::Next(_)
        | Operation::Print(_)
        | Operation::Pause(_)
        | Operation::Using(_)
        | Operation::Input(_)
        | Operation::Aread(_)
        | Operation::Beep(_)
        | Operation::Clear
        | Operation::SetAngle(_)
        | Operation::SaveData(_)
        | Operation::LoadData(_) => true,
    }
}

/// A false IF drops the rest of its line, and so does ENTER alone at an INPUT.
pub fn may_skip_rest_of_line(action: &Operation) -> bool {
    matches!(action, Operation::If { .. } | Operation::Input(_))
}

/// Whether a walk through the program goes into the subroutines that it calls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Calls {
    Enter,
    StepOver,
}

pub struct Flow {
    pub script: Script,
    /// The jumps, in the order of the program.
    pub jumps: Vec<Jump>,
    /// The ways out of each statement.
    exits: Vec<Exits>,
}

#[derive(Default)]
struct Exits {
    /// The statements that may come next in the same routine.
    onward: Vec<Position>,
    /// The starts of the subroutines that the statement calls.
    called: Vec<Position>,
}

impl Flow {
    pub fn new(program: &Program) -> Self {
        let script = Script::new(Arc::new(program.clone()));
        let jumps: Vec<Jump> = script.positions().filter_map(|at| Jump::at(&script, at)).collect();
        let exits = script.positions().map(|position| {
            let skips = may_skip_rest_of_line(&script.statement(position).action);
            let following = goes_on(script.final_action(position)).then(|| position.following());
            let onward = following.into_iter().chain(skips.then(|| script.next_line(position)));
            Exits { onward: onward.collect(), called: Vec::new() }
        });
        let mut flow = Self { exits: exits.collect(), script, jumps: jumps.clone() };
        for jump in jumps {
            if let Some(line) = jump.fixed_line() {
                flow.connect(&jump, line);
            }
        }
        flow
    }

    /// Records that `jump` can go to the line with this index.
    pub fn connect(&mut self, jump: &Jump, line: usize) {
        let exits = &mut self.exits[jump.position.ordinal()];
        let destinations = if jump.is_call { &mut exits.called } else { &mut exits.onward };
        destinations.push(self.script.line_start(line));
    }

    pub fn line_count(&self) -> usize {
        self.script.program().lines.len()
    }

    /// The indices of the first line and of the lines with labels.
    pub fn entry_points(&self) -> impl Iterator<Item = usize> {
        (0..self.line_count()).filter(|&line| line == 0 || self.script.label(line).is_some())
    }

    /// Every statement that can follow from `starts`, in the order of the program.
    pub fn walk(&self, starts: Vec<Position>, calls: Calls) -> Vec<Position> {
        self.walk_until(starts, calls, |_| false)
    }

    /// The same, but going no further than any statement that `is_last`.
    pub fn walk_until(
        &self,
        mut waiting: Vec<Position>,
        calls: Calls,
        is_last: impl Fn(Position) -> bool,
    ) -> Vec<Position> {
        let mut is_reached = vec![false; self.exits.len()];
        while let Some(position) = waiting.pop() {
            let Some(exits) = self.exits.get(position.ordinal()) else { continue };
            if std::mem::replace(&mut is_reached[position.ordinal()], true) || is_last(position) {
                continue;
            }
            waiting.extend(&exits.onward);
            if calls == Calls::Enter {
                waiting.extend(&exits.called);
            }
        }
        self.script.positions().filter(|position| is_reached[position.ordinal()]).collect()
    }

    /// The indices of the lines that can follow from those in `starts`.
    pub fn lines_reached(&self, starts: impl Iterator<Item = usize>) -> BTreeSet<usize> {
        let starts = starts.map(|line| self.script.line_start(line)).collect();
        self.walk(starts, Calls::Enter).into_iter().map(|at| self.script.line_index(at)).collect()
    }
}
