//! The debugger's commands, whether they are typed or come from a key or a button.

use super::{Focus, Session};
use crate::computer::machine::{Activity, Key, Stop};
use crate::computer::memory::Line;
use crate::computer::spelling;
use crate::workbench::debug::{Command, CommandError, Event, FileRequest, Goal};

impl Session {
    pub(super) fn take_command_line(&mut self, line: &str) {
        if self.is_answer(line) {
            return self.answer_from_command_line(line.trim());
        }
        // Names and lines that are only in the editor must be known to the command.
        self.store_text();
        match self.debugger().parse(line) {
            Ok(command) => {
                if matches!(command, Command::Move(..)) {
                    self.tell_of_waiting_input();
                }
                self.take_command(command);
            }
            Err(error) => {
                self.inspector.selection = None;
                self.refuse(&error);
            }
        }
    }

    fn is_answer(&self, line: &str) -> bool {
        self.front_end.takes_numbers_as_answers() && spelling::is_number(line) && self.is_at_input()
    }

    /// Whether an INPUT waits, or the next step would come to one.
    pub(super) fn is_at_input(&self) -> bool {
        if self.machine().is_mid_statement() || !self.is_holding() {
            return self.machine().is_mid_statement();
        }
        let mut trial = self.machine().clone();
        trial.resume();
        for _ in 0..Line::MAX_STEPS {
            match trial.run(1) {
                Stop::Input => return true,
                Stop::Budget | Stop::Pause | Stop::Beep(_) if !trial.view().is_between_lines() => {}
                _ => break,
            }
        }
        false
    }

    fn answer_from_command_line(&mut self, answer: &str) {
        if self.is_holding() {
            self.take_command(Command::Move(Goal::Line, 1));
        } else if self.machine().error().is_some() {
            self.runner.send(Event::Key(Key::Clear));
        }
        self.workbench.chosen_focus = None;
        self.typist.press(Key::Enter);
        self.runner.send(Event::Answer(answer.into()));
    }

    pub(super) fn take_button(&mut self, command: Command) {
        self.inspector.forget_reply();
        if matches!(command, Command::Move(..)) {
            self.tell_of_waiting_input();
        }
        self.take_command(command);
    }

    /// A move cannot pass an INPUT, so it would seem to do nothing.
    fn tell_of_waiting_input(&mut self) {
        if self.machine().is_asking() && !self.front_end.is_plain() {
            self.notify("the program waits at an INPUT, and goes on once you have answered");
        }
    }

    pub(super) fn take_command(&mut self, command: Command) {
        self.inspector.selection = None;
        // Going on with a program other than the editor's would mislead.
        if command.is_move() && !self.store_text() {
            return;
        }
        if command.is_move() || matches!(command, Command::Edit(_) | Command::Undo) {
            self.hold();
        }
        if command.is_move() || command == Command::File(FileRequest::Restart) {
            self.workbench.follow_run();
        }
        match command {
            // The page has no other way to start a program, so there any move begins a run.
            Command::Move(goal, _) if self.workbench.is_open && self.has_no_run() => {
                if goal == Goal::Trap {
                    self.let_go();
                }
                self.run_again();
                if goal != Goal::Trap && !self.has_no_run() {
                    self.hold();
                    self.execute(command);
                }
            }
            _ => self.execute(command),
        }
    }

    pub(super) fn execute(&mut self, command: Command) {
        if let Err(error) = self.runner.execute(command) {
            self.refuse(&error);
        }
    }

    fn hold(&mut self) {
        if !self.is_holding() {
            self.runner.forget_typing();
            self.runner.debugger_mut().hold();
        }
        self.runner.stop_waiting();
    }

    /// Stops the program where it is, and says where.
    pub(super) fn pause(&mut self) {
        if self.is_inspecting() {
            self.runner.interrupt();
        } else {
            self.runner.attach();
        }
        self.workbench.is_guarding = false;
    }

    /// Makes a move. While the machine has the keys and its program is under way, this only goes on
    /// past a PRINT.
    pub(super) fn move_or_go_on(&mut self, goal: Goal) {
        if self.focus() != Focus::Machine || !self.is_under_way() {
            self.take_button(Command::Move(goal, 1));
        } else if *self.machine().activity() == Activity::Printing {
            self.inspector.forget_reply();
            self.press(Key::Enter);
        } else {
            self.tell_of_waiting_input();
        }
    }

    /// What a key of the machine's does in the command line.
    pub(super) fn press_in_command_line(&mut self, key: Key) {
        self.inspector.forget_reply();
        let command = &mut self.inspector.command;
        match key {
            Key::Enter => {
                let line = command.take();
                self.take_command_line(&line);
            }
            Key::Backspace => command.backspace(),
            Key::Delete => drop(command.delete()),
            Key::Left => command.left(),
            Key::Right => command.right(),
            // A bad answer can be cleared, although the error has ended the move.
            Key::Clear if self.machine().is_mid_statement() => self.press(key),
            _ => {}
        }
    }

    pub(super) fn complete(&mut self) {
        self.inspector.forget_reply();
        if self.focus() == Focus::CommandLine && !self.inspector.command.is_empty() {
            let choices = self.inspector.command.complete(&self.completer());
            self.inspector.reply.extend((!choices.is_empty()).then(|| choices.join("   ")));
        }
    }

    fn refuse(&mut self, error: &CommandError) {
        self.say(error.to_string().lines().map(String::from).collect());
    }
}
