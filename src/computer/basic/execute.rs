//! The statements.

use std::sync::Arc;

use super::evaluate::math_error;
use super::script::{Instruction, Script};
use super::{
    BEEP_TIME, Demand, ErrorKind, Interpreter, OpenLoop, PAUSE_TIME, Position, RunResult,
    STACK_LEVELS, TapeStatement,
};
use crate::computer::charset;
use crate::computer::memory::{Cell, Text, Value};
use crate::computer::number::Number;
use crate::computer::syntax::{
    Assignment, DataFile, Expr, Item, LARGEST_LOOP_BOUND, Operation, Place, Statement,
};

impl Interpreter {
    /// Runs until a statement has an effect, or until `budget` statements have run.
    pub fn run(&mut self, budget: u64) -> RunResult<Option<Demand>> {
        self.run_until(budget, |_| false, |_, _| {})
    }

    /// Runs statements, and stops before any statement for which `is_goal` holds.
    /// `observe` is told of each statement that runs, with how many of its IFs hold.
    pub fn run_until(
        &mut self,
        budget: u64,
        is_goal: impl Fn(Position) -> bool,
        observe: impl FnMut(Position, usize),
    ) -> RunResult<Option<Demand>> {
        let script = Arc::clone(&self.script);
        // Only the first statement after a DEF key can AREAD the display.
        if budget > 0 && self.offered.is_some() {
            let outcome = self.run_script(&script, 1, is_goal, observe);
            self.offered = None;
            return outcome;
        }
        self.run_script(&script, budget, is_goal, observe)
    }

    #[inline(never)]
    fn run_script(
        &mut self,
        script: &Script,
        budget: u64,
        is_goal: impl Fn(Position) -> bool,
        mut observe: impl FnMut(Position, usize),
    ) -> RunResult<Option<Demand>> {
        let Some(mut position) = self.place.next else { return Ok(Some(Demand::End)) };
        let mut left = budget;
        let mut effect = None;
        let outcome = loop {
            let Some(instruction) = script.get(position) else { break Ok(Some(Demand::End)) };
            if left == 0 || is_goal(position) {
                break Ok(None);
            }
            left -= 1;
            self.place.latest = Some(position);
            let current = position;
            position = position.following();
            match self.execute(instruction, position, &mut effect, |held| observe(current, held)) {
                Ok(Some(next)) => position = next,
                Ok(None) => break Ok(effect),
                Err(error) => break Err(error),
            }
        };
        self.place.next = Some(position);
        self.statements += budget - left;
        outcome
    }

    /// Returns where to go on, or `None` if the machine must first deal with `effect`.
    #[inline(always)]
    fn execute(
        &mut self,
        instruction: &Instruction,
        following: Position,
        effect: &mut Option<Demand>,
        observe: impl FnOnce(usize),
    ) -> RunResult<Option<Position>> {
        let mut statement = &instruction.statement;
        let mut guarded_costs = instruction.guarded_costs.iter();
        self.charge(instruction.cost);
        let mut held = 0;
        while let Operation::If { condition, guarded } = &statement.action {
            if !self.number(condition)?.is_positive() {
                observe(held);
                return Ok(Some(instruction.next_line));
            }
            self.charge(guarded_costs.next().copied().unwrap_or_default());
            statement = guarded;
            held += 1;
        }
        observe(held);
        Ok(Some(match &statement.action {
            Operation::Assign(assignments) => self.assign(assignments).map(|()| following)?,
            Operation::Next(variable) => self.repeat_loop(variable)?.unwrap_or(following),
            Operation::Goto(target) => self.destination(instruction, target)?,
            Operation::Gosub(target) => {
                let destination = self.destination(instruction, target)?;
                if self.place.calls.len() == STACK_LEVELS {
                    return Err(ErrorKind::CallsTooDeep.at(statement.span));
                }
                self.place.calls.push(following);
                destination
            }
            Operation::Return => self
                .place
                .calls
                .pop()
                .ok_or_else(|| ErrorKind::ReturnWithoutGosub.at(statement.span))?,
            Operation::For { variable, first, limit, increment } => self
                .open_loop(variable, first, limit, increment.as_ref(), following)
                .map(|()| following)?,
            Operation::If { .. }
            | Operation::Nothing
            | Operation::Print(_)
            | Operation::Pause(_)
            | Operation::Using(_)
            | Operation::Input(_)
            | Operation::Aread(_)
            | Operation::Beep(_)
            | Operation::Stop
            | Operation::End
            | Operation::Clear
            | Operation::SetAngle(_)
            | Operation::Chain { .. }
            | Operation::SaveData(_)
            | Operation::LoadData(_)
            | Operation::Invalid(_) => {
                *effect = self.perform(statement)?;
                return Ok(effect.is_none().then_some(following));
            }
        }))
    }

    #[inline(always)]
    fn charge(&mut self, microseconds: u64) {
        self.microseconds = self.microseconds.wrapping_add(microseconds);
    }

    /// Runs a statement that does not steer the program, whether stored or typed.
    #[inline(never)]
    pub fn perform(&mut self, statement: &Statement) -> RunResult<Option<Demand>> {
        let effect = match &statement.action {
            Operation::Nothing => None,
            Operation::Assign(assignments) => self.assign(assignments).map(|()| None)?,
            Operation::Aread(place) => self.take_offer(place).map(|()| None)?,
            Operation::Using(pattern) => self.set_format(pattern.as_ref()).map(|()| None)?,
            Operation::Clear => {
                self.clear_cells();
                None
            }
            Operation::SetAngle(unit) => {
                self.angle = *unit;
                None
            }
            Operation::Print(layout) => self.show(layout)?.map(Demand::Print),
            Operation::Pause(layout) => {
                let shown = self.show(layout)?;
                self.charge(PAUSE_TIME.as_micros() as u64);
                shown.map(Demand::Pause)
            }
            Operation::Beep(count) => {
                let count = self.number(count)?.to_index().clamp(0, u32::MAX.into()) as u32;
                self.charge((BEEP_TIME * count).as_micros() as u64);
                (count > 0).then_some(Demand::Beep(count))
            }
            Operation::Input(_) => Some(Demand::Input),
            Operation::Stop => Some(Demand::Stop),
            Operation::End => Some(Demand::End),
            Operation::Chain { name, start } => Some(Demand::Tape(TapeStatement::Chain {
                name: self.file_name(name.as_ref())?,
                start: start.as_ref().map(|start| self.target(start)).transpose()?,
            })),
            Operation::SaveData(file) => {
                let (name, first) = self.data_file(file)?;
                Some(Demand::Tape(TapeStatement::SaveData { name, first }))
            }
            Operation::LoadData(file) => {
                let (name, first) = self.data_file(file)?;
                Some(Demand::Tape(TapeStatement::LoadData { name, first }))
            }
            Operation::Invalid(error) => return Err((*error).into()),
            Operation::If { .. }
            | Operation::Goto(_)
            | Operation::Gosub(_)
            | Operation::Return
            | Operation::For { .. }
            | Operation::Next(_) => {
                return Err(
                    ErrorKind::OutOfPlace("this works only in a program").at(statement.span)
                );
            }
        };
        Ok(effect)
    }

    #[inline(always)]
    fn assign(&mut self, assignments: &[Assignment]) -> RunResult<()> {
        for Assignment { place, value } in assignments {
            let cell = self.locate(place)?;
            match value {
                Item::Number(number) => {
                    self.write(cell, Value::Number(self.rounded(number)?), place.span)
                }
                Item::Text(text) => self.write(cell, Value::Text(self.text(text)?), place.span),
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn destination(&self, instruction: &Instruction, target: &Item) -> RunResult<Position> {
        match instruction.jump {
            Some(position) => Ok(position),
            None => (self.script.find(self.target(target)?, self.place.latest))
                .map_err(|cause| cause.at(target.span())),
        }
    }

    /// Assumed: a FOR on a variable that is already looping takes over its level.
    #[inline(never)]
    fn open_loop(
        &mut self,
        variable: &Place,
        first: &Expr,
        limit: &Expr,
        increment: Option<&Expr>,
        body: Position,
    ) -> RunResult<()> {
        let cell = self.locate(variable)?;
        self.write(cell, Value::Number(self.rounded(first)?), variable.span);
        let limit = self.loop_bound(limit)?;
        let increment = increment.map_or(Ok(1), |increment| self.loop_increment(increment))?;
        if let Some(level) = self.place.loops.iter().position(|open| open.variable == cell) {
            self.place.loops.truncate(level);
        }
        if self.place.loops.len() == STACK_LEVELS {
            return Err(ErrorKind::LoopsTooDeep.at(variable.span));
        }
        self.place.loops.push(OpenLoop { variable: cell, limit, increment, body });
        Ok(())
    }

    pub fn loop_increment(&self, expression: &Expr) -> RunResult<i32> {
        match self.loop_bound(expression)? {
            0 => Err(ErrorKind::ZeroStep.at(expression.span)),
            increment => Ok(increment),
        }
    }

    pub fn loop_bound(&self, expression: &Expr) -> RunResult<i32> {
        let bound = self.number(expression)?;
        match bound.to_index() {
            whole if whole.unsigned_abs() <= LARGEST_LOOP_BOUND => Ok(whole as i32),
            _ => Err(ErrorKind::LoopBound(bound).at(expression.span)),
        }
    }

    /// Returns the start of the loop's body, if the body runs again. The variable is never stepped
    /// past the limit. Assumed: loops that were abandoned inside this loop are dropped.
    #[inline(always)]
    fn repeat_loop(&mut self, variable: &Place) -> RunResult<Option<Position>> {
        let cell = self.locate(variable)?;
        let Some(level) = self.place.loops.iter().rposition(|open| open.variable == cell) else {
            return Err(ErrorKind::NextWithoutFor(cell).at(variable.span));
        };
        let OpenLoop { limit, increment, body, .. } = self.place.loops[level];
        let stepped = (self.number_in(cell, &variable.span)?.plus(increment.into()))
            .and_then(Number::rounded)
            .map_err(|error| math_error(error, &variable.span))?;
        let is_past = if increment > 0 { stepped > limit.into() } else { stepped < limit.into() };
        if is_past {
            self.place.loops.truncate(level);
            return Ok(None);
        }
        self.place.loops.truncate(level + 1);
        self.write(cell, Value::Number(stepped), variable.span);
        Ok(Some(body))
    }

    /// AREAD. With nothing on the display to read, it clears the variable.
    fn take_offer(&mut self, place: &Place) -> RunResult<()> {
        let Some(typed) = self.offered.take() else { return Ok(()) };
        let value = if place.is_text {
            Value::Text(Text::new(&typed))
        } else if typed.is_empty() {
            Value::Number(Number::ZERO)
        } else {
            self.typed_number(&charset::steps(&typed)).map_err(|error| error.kind.at(place.span))?
        };
        self.write(self.locate(place)?, value, place.span);
        Ok(())
    }

    fn data_file(&self, file: &DataFile) -> RunResult<(Text, Cell)> {
        let first = file.first.as_ref().map_or(Ok(Cell::FIRST), |place| self.locate(place))?;
        Ok((self.file_name(file.name.as_ref())?, first))
    }
}
