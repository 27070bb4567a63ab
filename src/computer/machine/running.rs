//! A program under way: its effects, its questions and the ways that it stops.

use std::borrow::Cow;

use super::{Activity, DisplayState, Machine, Stop, TapeReply};
use crate::computer::basic::{BasicError, Demand, ErrorKind, RunError, RunResult, Screen};
use crate::computer::charset::{self, Code};
use crate::computer::memory::{Text, Value};
use crate::computer::spelling::{self, UnknownCharacter};
use crate::computer::syntax::{InputItem, Operation, Span};

impl Machine {
    /// Runs at most `budget` statements, and says why it stopped.
    ///
    /// What a key press has brought about, such as an error, is reported first.
    pub fn run(&mut self, budget: u64) -> Stop {
        if let Some(stop) = self.announcement.take() {
            return stop;
        }
        let stop = match self.activity {
            Activity::Running => self.advance(budget),
            Activity::Taping(_) => self.finish_tape(TapeReply::Failed("there is no tape".into())),
            _ => Stop::Idle,
        };
        self.close_record();
        stop
    }

    fn advance(&mut self, mut budget: u64) -> Stop {
        if let Some(start) = self.debug_line_start {
            if self.statements() > start && self.basic.is_between_lines() {
                return self.suspend(|line| format!("{line}:"));
            }
            budget = budget.min(1);
        }
        if budget > 0 && self.basic.next().is_some() {
            self.show(DisplayState::Blank);
            if self.basic.keeps_records() {
                self.basic.open_record();
                budget = 1;
            }
        }
        let outcome = self.basic.run(budget);
        self.take_outcome(outcome)
    }

    pub(super) fn take_outcome(&mut self, outcome: RunResult<Option<Demand>>) -> Stop {
        match outcome {
            Ok(Some(effect)) => self.take_effect(effect),
            Ok(None) => Stop::Budget,
            Err(error) => self.fail_in_program(error),
        }
    }

    fn take_effect(&mut self, effect: Demand) -> Stop {
        match effect {
            Demand::Print(shown) if self.printer_on => self.print_on_paper(&shown),
            Demand::Print(shown) => {
                self.activity = Activity::Printing;
                self.show_from_program(DisplayState::Output(shown), Stop::Print)
            }
            Demand::Pause(shown) => {
                self.show_from_program(DisplayState::Output(shown), Stop::Pause)
            }
            Demand::Input => self.ask(0),
            Demand::Beep(count) => Stop::Beep(count),
            Demand::Stop => self.break_off(),
            Demand::End => self.end(),
            Demand::Tape(statement) => self.begin_tape_statement(statement, true),
        }
    }

    /// The end of the program, or the RETURN of a debugger's `call`.
    fn end(&mut self) -> Stop {
        if !self.basic.finish_call() {
            self.basic.end_run();
            self.go_to_prompt();
            return Stop::Ended;
        }
        if !self.basic.can_continue() {
            self.go_to_prompt();
        }
        Stop::Budget
    }

    pub(super) fn go_to_prompt(&mut self) {
        self.show(DisplayState::Prompt);
        self.activity = Activity::Ready;
    }

    /// Sets a started or suspended program going, for one line if `stepping`.
    pub(super) fn go(&mut self, stepping: bool) {
        self.debug_line_start = stepping.then_some(self.statements());
        self.display.editor = None;
        self.activity = Activity::Running;
    }

    /// Goes on as a debugger would: past a PRINT or a break, or back to a badly answered INPUT.
    pub(crate) fn resume(&mut self) {
        match self.activity {
            Activity::Ready | Activity::Printing if self.basic.can_continue() => self.go(false),
            Activity::Failed { asking: Some(index), .. } => {
                self.announcement = Some(self.ask(index))
            }
            _ => {}
        }
    }

    pub(super) fn break_off(&mut self) -> Stop {
        self.abandon_question();
        self.suspend(|line| format!("BREAK AT {line}"))
    }

    /// Leaves an INPUT so that CONT asks it again.
    pub(super) fn abandon_question(&mut self) {
        if self.is_mid_statement() {
            self.basic.repeat_latest();
        }
    }

    fn suspend(&mut self, message: impl Fn(u16) -> String) -> Stop {
        let script = self.basic.script();
        let line = self.basic.latest().or(self.basic.next()).map(|at| script.line(at).number);
        match line {
            Some(line) => self.show_message(&message(line.get())),
            None => self.show(DisplayState::Prompt),
        }
        self.activity = Activity::Ready;
        Stop::Break
    }

    pub(super) fn fail_in_program(&mut self, error: Box<RunError>) -> Stop {
        self.basic.end_run();
        let error = match self.basic.latest() {
            Some(position) => BasicError::in_line(error, self.basic.script().line(position)),
            None => BasicError::in_entry(error, &[], None),
        };
        self.fail(error, None)
    }

    /// The variable that INPUT waits for.
    pub(super) fn question(&self) -> Option<&InputItem> {
        let Activity::Asking(index) = self.activity else { return None };
        match self.basic.script().final_action(self.basic.latest()?) {
            Operation::Input(questions) => questions.get(index),
            _ => None,
        }
    }

    /// Asks for the INPUT's variable number `index`, or runs on if there is none left.
    pub(super) fn ask(&mut self, index: usize) -> Stop {
        self.activity = Activity::Asking(index);
        let Some(question) = self.question() else { return self.leave_question() };
        if let Err(error) = self.basic.locate(&question.place) {
            return self.fail_in_program(error);
        }
        if self.basic.is_unwatched {
            return Stop::Input;
        }
        let prompt = Screen::new(&question.prompt_text());
        self.show_from_program(DisplayState::Message(prompt), Stop::Input)
    }

    /// The whole prompt of the INPUT that waits.
    pub(crate) fn prompt(&self) -> Option<String> {
        self.question().map(InputItem::prompt_text)
    }

    fn leave_question(&mut self) -> Stop {
        self.show(DisplayState::Blank);
        self.activity = Activity::Running;
        Stop::Budget
    }

    /// Answers a waiting INPUT with `text` and ENTER. It may be spelled as in a listing, such as
    /// `2[PI]`. Does nothing if no INPUT waits.
    pub fn answer(&mut self, text: &str) {
        let Some(typed) = self.read_answer(text) else { return };
        self.announcement = Some(match typed {
            Ok(typed) => self.take_answer(&typed),
            Err(unknown) => self.refuse_answer(ErrorKind::from(unknown).at(Span::default()), &[]),
        });
        self.close_record();
    }

    /// The steps that `text` gives as an answer, or `None` if no INPUT waits.
    pub(crate) fn read_answer(&self, text: &str) -> Option<Result<Vec<Code>, UnknownCharacter>> {
        Some(if self.question()?.place.is_text {
            spelling::read_characters(text)
        } else {
            spelling::read_fragment(text, self.basic.memory().program())
        })
    }

    /// Whether the INPUT that waits wants a text, and not a number.
    pub(crate) fn asks_for_text(&self) -> bool {
        self.question().is_some_and(|question| question.place.is_text)
    }

    pub(crate) fn take_answer(&mut self, typed: &[Code]) -> Stop {
        let (Activity::Asking(index), Some(question)) = (&self.activity, self.question()) else {
            return Stop::Idle;
        };
        let index = *index;
        let place = &question.place;
        let span = place.span;
        // Text is taken as it is typed, and digits make no keyword.
        let is_in_steps = place.is_text || typed.iter().all(|code| code.is_digit());
        let steps = if is_in_steps { Cow::from(typed) } else { charset::steps(typed).into() };
        if steps.is_empty() {
            self.basic.skip_rest_of_line();
            self.basic.record_skip();
            return self.leave_question();
        }
        let value = if place.is_text {
            Ok(Value::Text(Text::new(&steps)))
        } else {
            self.basic.typed_number(&steps)
        };
        match value.and_then(|value| Ok((self.basic.locate(place)?, value))) {
            Ok((cell, value)) => {
                self.basic.write(cell, value, span);
                self.ask(index + 1)
            }
            Err(error) => self.refuse_answer(error, &steps),
        }
    }

    pub(super) fn refuse_answer(&mut self, error: Box<RunError>, steps: &[Code]) -> Stop {
        let asking = match self.activity {
            Activity::Asking(index) => Some(index),
            _ => None,
        };
        self.fail(BasicError::in_entry(error, steps, self.basic.latest_line()), asking)
    }

    /// An error in something typed at the prompt. A suspended program stays suspended.
    pub(super) fn refuse(&mut self, cause: ErrorKind) -> Stop {
        self.fail(BasicError::in_entry(cause.at(Span::default()), &[], None), None)
    }
}
