//! Changing a line, or the numbers of lines, under a run, which then goes on from where it was.

use std::mem::discriminant;
use std::sync::Arc;

use super::{ErrorKind, Interpreter, OpenLoop, Position, RunPlace, Script};
use crate::computer::charset::Code;
use crate::computer::memory::{Cell, Line, LineNumber, Program, TooLarge};

/// One line before and after an edit. `None` means that the line did not, or does not, exist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineEdit {
    pub number: LineNumber,
    pub old: Option<Line>,
    pub new: Option<Line>,
    pub lost: Vec<LostPlace>,
    /// The open loops whose FOR has changed. They keep the limit and the step that they began with.
    pub outdated_loops: Vec<OpenLoop>,
}

/// A place of the run that was in the old line, and has no counterpart in the new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LostPlace {
    /// The run goes on from the start of the line or, if that is deleted, from the line after.
    Current,
    /// The line held an open GOSUB, whose RETURN now goes to the line after.
    Gosub,
    /// The line held an open FOR, whose NEXT now goes to the line after.
    For(Cell),
}

impl Interpreter {
    /// Stores `line`, or deletes it if it has no codes. In a merged program its number is looked
    /// for as a jump at `from` would, and a new line joins that part. If the latest statement
    /// `is_waiting`, the run has not left it yet.
    pub fn edit_line(
        &mut self,
        line: Line,
        from: Option<Position>,
        is_waiting: bool,
    ) -> Result<LineEdit, ErrorKind> {
        let number = line.number;
        let new = Some(line.clone()).filter(|line| !line.codes.is_empty());
        let old_script = Arc::clone(&self.script);
        let mut program = Program::clone(old_script.program());
        let from = from.map_or(0, |position| old_script.line_index(position));
        let found = program.find(number, from);
        let old = found.map(|index| program.lines[index].clone());
        let index = program.edit_part(line, found.unwrap_or(from));
        self.memory.set_program(program).map_err(ErrorKind::TooLarge)?;
        self.script = Arc::new(Script::new(Arc::clone(self.memory.program())));

        let change = ScriptChange {
            old: &old_script,
            new: &self.script,
            index,
            had_line: old.is_some(),
            has_line: new.is_some(),
        };
        let loops = self.place.loops.iter().copied();
        let outdated_loops = loops.filter(|open| change.rewrites(open.body.preceding())).collect();
        let mut lost = change.move_place(&mut self.place);
        if is_waiting {
            self.place.next = self.place.latest.map(Position::following);
            lost.retain(|place| *place != LostPlace::Current);
        }
        if let Some(caller) = &mut self.caller {
            lost.extend(change.move_place(caller));
        }
        if self.script.program().lines.is_empty() {
            self.abandon_run();
        }
        Ok(LineEdit { number, old, new, lost, outdated_loops })
    }

    /// Takes `program`, which has the same statements under other line numbers. `homes` has the
    /// new index of each line.
    pub fn renumber(&mut self, program: Program, homes: &[usize]) -> Result<(), TooLarge> {
        self.memory.set_program(program)?;
        let new = Arc::new(Script::new(Arc::clone(self.memory.program())));
        let old = std::mem::replace(&mut self.script, Arc::clone(&new));
        // The end of the program stays its end.
        let moved = |position: Position| {
            let statement = old.get(position).and_then(|_| {
                let line = old.line_index(position);
                counterpart(position, old.positions_in(line), new.positions_in(homes[line]))
            });
            statement.unwrap_or(position)
        };
        for place in std::iter::once(&mut self.place).chain(self.caller.as_deref_mut()) {
            place.next = place.next.map(moved);
            place.latest = place.latest.map(moved);
            let calls = place.calls.iter_mut().filter(|call| **call != Position::OUTSIDE);
            for following in calls.chain(place.loops.iter_mut().map(|open| &mut open.body)) {
                *following = moved(following.preceding()).following();
            }
        }
        Ok(())
    }
}

/// A program before and after the line with `index` was stored, replaced or deleted.
struct ScriptChange<'scripts> {
    old: &'scripts Script,
    new: &'scripts Script,
    index: usize,
    had_line: bool,
    has_line: bool,
}

impl ScriptChange<'_> {
    fn move_place(&self, place: &mut RunPlace) -> Vec<LostPlace> {
        let mut lost = Vec::new();
        let line_start = self.new.line_start(self.index);
        let line_after = self.new.line_start(self.index + usize::from(self.has_line));
        if let Some(next) = &mut place.next {
            let moved = self.resumption(*next);
            lost.extend(moved.is_none().then_some(LostPlace::Current));
            *next = moved.unwrap_or(line_start);
        }
        place.latest = place
            .latest
            .and_then(|latest| self.statement(latest).or(self.has_line.then_some(line_start)));
        // A return point follows its GOSUB or FOR, so that a line stored right after either is run.
        let mut follow = |following: &mut Position, loss: LostPlace| {
            let moved = self.statement(following.preceding()).map(Position::following);
            lost.extend(moved.is_none().then_some(loss));
            *following = moved.unwrap_or(line_after);
        };
        for following in place.calls.iter_mut().filter(|call| **call != Position::OUTSIDE) {
            follow(following, LostPlace::Gosub);
        }
        for open in &mut place.loops {
            follow(&mut open.body, LostPlace::For(open.variable));
        }
        lost
    }

    /// Where a run goes on that was about to run `position`.
    fn resumption(&self, position: Position) -> Option<Position> {
        if self.old.get(position).is_none() {
            // At the end, a line added after the last one is still to come.
            let old_end = self.old.program().lines.len();
            let is_added = !self.had_line && self.index == old_end;
            return Some(self.new.line_start(if is_added { old_end } else { usize::MAX }));
        }
        if !self.is_edited(position) {
            return self.statement(position);
        }
        let old: Vec<Position> = self.old.positions_in(self.index).collect();
        let new: Vec<Position> = self.new.positions_in(self.index).collect();
        let offset = old.iter().position(|&one| one == position)?;
        match offset {
            _ if !self.has_line => None,
            0 => Some(new[0]),
            _ => self.statement(position).or_else(|| (old.len() == new.len()).then(|| new[offset])),
        }
    }

    /// Whether a statement is still there, but with other text.
    fn rewrites(&self, position: Position) -> bool {
        self.statement(position).is_some_and(|new| text(self.new, new) != text(self.old, position))
    }

    fn is_edited(&self, position: Position) -> bool {
        self.had_line && self.old.line_index(position) == self.index
    }

    /// The same statement in the new program. In the edited line, that is the statement with the
    /// same text, or else of the same kind, such as the line's second GOSUB.
    fn statement(&self, position: Position) -> Option<Position> {
        let line = self.old.line_index(position);
        if !self.is_edited(position) {
            let shift = isize::from(self.has_line) - isize::from(self.had_line);
            let moved = if line < self.index { line } else { line.checked_add_signed(shift)? };
            return counterpart(
                position,
                self.old.positions_in(line),
                self.new.positions_in(moved),
            );
        }
        if !self.has_line {
            return None;
        }
        let kind = |script: &Script, at| discriminant(script.final_action(at));
        let among = |is_like: &dyn Fn(&Script, Position) -> bool| {
            let old = self.old.positions_in(line).filter(|&at| is_like(self.old, at));
            let new = self.new.positions_in(line).filter(|&at| is_like(self.new, at));
            counterpart(position, old, new)
        };
        among(&|script, at| text(script, at) == text(self.old, position))
            .or_else(|| among(&|script, at| kind(script, at) == kind(self.old, position)))
    }
}

fn text(script: &Script, position: Position) -> &[Code] {
    &script.line(position).codes[script.statement(position).span.range()]
}

/// The position in `new` with the index that `position` has in `old`, if both are as long.
fn counterpart(
    position: Position,
    old: impl Iterator<Item = Position>,
    new: impl Iterator<Item = Position>,
) -> Option<Position> {
    let old: Vec<Position> = old.collect();
    let new: Vec<Position> = new.collect();
    let index = old.iter().position(|&one| one == position)?;
    (old.len() == new.len()).then(|| new[index])
}
