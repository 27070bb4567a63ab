//! What ENTER makes of an entry: a calculation, a command, a program line or a reserve key.

use super::lcd::reserve_key_screen;
use super::{DisplayState, Machine, Mode, Replacement, Stop};
use crate::computer::basic::{BasicError, Demand, ErrorKind, RunResult, Target};
use crate::computer::charset::{self, Code};
use crate::computer::memory::{Line, LineNumber, Program, ReserveKeys};
use crate::computer::syntax::{
    self, Entry, Expr, ExprKind, Item, Operation, Operator, Span, Statement, SyntaxErrorKind,
};

impl Machine {
    pub(super) fn take_entry(&mut self, typed: &[Code], overflowed: bool) -> Option<Stop> {
        let steps = charset::steps(typed);
        let reserving = match self.display.state {
            DisplayState::ReserveKey(key) => Some(key),
            _ => None,
        };
        self.go_to_prompt();
        let outcome = match (reserving, steps.first()) {
            _ if overflowed || steps.len() > Line::HARDWARE_STEPS => {
                Err(ErrorKind::LineTooLong.at(Span::of(&steps)))
            }
            (Some(key), _) => self.define_reserve_key(key, &steps),
            (None, None) => Ok(None),
            (None, Some(first)) if first.is_digit() && self.mode == Mode::Pro => {
                self.store_line(typed).map(|()| None).map_err(|cause| cause.at(Span::of(&steps)))
            }
            (None, Some(_)) => self.execute_entry(&steps),
        };
        outcome.unwrap_or_else(|error| {
            Some(self.fail(BasicError::in_entry(error, &steps, None), None))
        })
    }

    fn define_reserve_key(&mut self, key: Code, steps: &[Code]) -> RunResult<Option<Stop>> {
        let defined = self.reserve.with(key, steps.to_vec());
        self.reserve = defined.ok_or_else(|| ErrorKind::ReserveFull.at(Span::of(steps)))?;
        self.show(DisplayState::Message(reserve_key_screen(key, steps)));
        Ok(None)
    }

    fn store_line(&mut self, typed: &[Code]) -> Result<(), ErrorKind> {
        let line =
            typed_line(typed).ok_or(ErrorKind::OutOfPlace("a line number runs from 1 to 999"))?;
        if line.steps() > Line::HARDWARE_STEPS {
            return Err(ErrorKind::LineTooLong);
        }
        let is_deletion = line.codes.is_empty();
        let mut program = Program::clone(self.basic.memory().program());
        let index = program.edit(line);
        self.basic.set_program(program).map_err(ErrorKind::TooLarge)?;
        self.show_line(index);
        if is_deletion {
            self.show(DisplayState::Prompt);
        }
        Ok(())
    }

    /// The program as it would be if the entry were stored, and the index of the line in view.
    pub(crate) fn program_with_entry(&self) -> (Program, Option<usize>) {
        let mut program = Program::clone(self.basic.memory().program());
        let editor = self.display.editor.as_ref().filter(|_| !self.is_asking());
        let line = editor.and_then(|editor| typed_line(&editor.typed()));
        let index = line.filter(|line| !line.codes.is_empty()).map(|line| program.edit(line));
        (program, index.or(self.listed))
    }

    fn execute_entry(&mut self, steps: &[Code]) -> RunResult<Option<Stop>> {
        let whole = Span::of(steps);
        let entry = syntax::parse_entry(steps).map_err(|error| match steps {
            [first, ..] if first.is_keyword() && error.span.range().start == 0 => {
                ErrorKind::Syntax(SyntaxErrorKind::ProgramOnly(*first)).at(error.span)
            }
            [first, ..] if first.is_digit() && steps.iter().any(|code| code.is_keyword()) => {
                ErrorKind::OutOfPlace("to store a program line, press MODE until PRO shows")
                    .at(whole)
            }
            _ => error.into(),
        })?;
        if let Some(advice) = self.wrong_mode_for(&entry) {
            return Err(ErrorKind::OutOfPlace(advice).at(whole));
        }
        match entry {
            Entry::Calculate(item) => self.show_calculation(&item, steps)?,
            Entry::Statement(statement) => return self.execute_statement(&statement, steps),
            Entry::Run(target) => self.run_from(target.as_ref(), false)?,
            Entry::Debug(target) => self.run_from(target.as_ref(), true)?,
            Entry::Cont if self.basic.can_continue() => self.go(false),
            Entry::Cont => return Err(ErrorKind::OutOfPlace("no program is suspended").at(whole)),
            Entry::List(target) => return self.list(target.as_ref()),
            Entry::Mem => {
                let memory = self.basic.memory();
                let steps = memory.free_steps();
                let cells = memory.flexible_cells();
                self.show_message(&format!("{steps}STEPS {cells}MEMORIES"));
            }
            Entry::New if self.mode == Mode::Reserve => self.reserve = ReserveKeys::default(),
            Entry::New => {
                let emptied = self.basic.set_program(Program::default());
                emptied.map_err(|error| ErrorKind::TooLarge(error).at(whole))?;
                self.basic.clear_cells();
                self.note_replacement(Replacement::Erased);
            }
            Entry::Tape(command, name) => {
                let name = self.basic.file_name(name.as_ref())?;
                return Ok(Some(self.begin_tape_command(command, name)));
            }
        }
        Ok(None)
    }

    fn wrong_mode_for(&self, entry: &Entry) -> Option<&'static str> {
        match entry {
            Entry::List(_) if self.mode != Mode::Pro => Some("LIST needs PRO mode: press MODE"),
            Entry::Calculate(_)
            | Entry::Statement(Statement { action: Operation::Assign(_), .. })
            | Entry::Run(_)
            | Entry::Debug(_)
            | Entry::Cont
                if !self.mode.calculates() =>
            {
                Some("this needs RUN or DEF mode: press MODE")
            }
            _ => None,
        }
    }

    fn show_calculation(&mut self, item: &Item, steps: &[Code]) -> RunResult<()> {
        let result = self.basic.value(item)?;
        self.show(DisplayState::Calculation { result, entry: steps.to_vec() });
        Ok(())
    }

    fn execute_statement(
        &mut self,
        statement: &Statement,
        steps: &[Code],
    ) -> RunResult<Option<Stop>> {
        if let Operation::Assign(assignments) = &statement.action {
            for assignment in assignments {
                let cell = self.basic.locate(&assignment.place)?;
                let result = self.basic.value(&assignment.value)?;
                self.basic.write(cell, result, Span::default());
                self.show(DisplayState::Calculation { result, entry: steps.to_vec() });
            }
            return Ok(None);
        }
        // The grammar lets no other statement with an effect be typed.
        Ok(match self.basic.perform(statement)? {
            Some(Demand::Tape(statement)) => Some(self.begin_tape_statement(statement, false)),
            _ => None,
        })
    }

    fn typed_target(&self, item: Option<&Item>) -> RunResult<(Option<Target>, Span)> {
        let target = item.map(|item| self.basic.target(item)).transpose()?;
        Ok((target, item.map(Item::span).unwrap_or_default()))
    }

    fn run_from(&mut self, item: Option<&Item>, stepping: bool) -> RunResult<()> {
        let (target, span) = self.typed_target(item)?;
        self.basic.start(target).map_err(|cause| explain_missing_start(cause, item).at(span))?;
        self.basic.cancel_format();
        self.go(stepping);
        Ok(())
    }

    fn list(&mut self, item: Option<&Item>) -> RunResult<Option<Stop>> {
        let (target, span) = self.typed_target(item)?;
        let script = self.basic.script();
        let found = target.map(|target| script.find(target, None).map_err(|cause| cause.at(span)));
        let first = found.transpose()?.map_or(0, |position| script.line_index(position));
        if self.printer_on {
            return Ok(Some(self.list_on_paper(first)));
        }
        self.show_line(first);
        Ok(None)
    }
}

/// `None` unless `typed` starts with a line number.
fn typed_line(typed: &[Code]) -> Option<Line> {
    let start = typed.iter().take_while(|&&code| code == Code::SPACE).count();
    let length = typed[start..].iter().take_while(|code| code.is_digit()).count();
    let (digits, rest) = typed[start..].split_at(length);
    let number = LineNumber::new(charset::spell(digits).parse().ok()?)?;
    let mut codes = charset::steps(rest);
    // The colon that the display puts after the number is often typed back in.
    if codes.len() > 1 && codes[0] == Code::COLON {
        codes.remove(0);
    }
    Some(Line { number, codes })
}

/// `RUN BLACKJACK` multiplies nine variables, and looks for the line of that number.
fn explain_missing_start(cause: ErrorKind, item: Option<&Item>) -> ErrorKind {
    let Some(Item::Number(Expr { kind: ExprKind::Binary(Operator::Multiply, _), .. })) = item
    else {
        return cause;
    };
    let advice = "those letters are multiplied to make a line number. RUN alone starts the \
                  program in memory, and a label needs quotes";
    ErrorKind::Diagnosed { code: cause.code(), cause: format!("{cause}: {advice}") }
}
