//! Plain mode: a line out for each screen, and a line in for each answer.

use super::runner::{Ending, RunEvent};
use super::{Effect, Outcome, Pace, Session, typist};
use crate::computer::machine::{Activity, Key};
use crate::listing;
use crate::workbench::debug::Event;

/// What a line of input is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Answers,
    /// Debugger commands, and answers while a command waits at INPUT.
    Commands,
    Keyboard,
}

#[derive(Clone, Copy)]
pub(super) struct Conversation {
    pub role: Role,
    /// Whether keys have been typed whose resulting screen is still to be written.
    pub owes_screen: bool,
}

impl Session {
    pub(super) fn take_line(&mut self, line: &str) {
        let Some(conversation) = &mut self.conversation else { return };
        if self.runner.debugger().is_holding() {
            return self.take_command_line(line);
        }
        match conversation.role {
            Role::Answers | Role::Commands => self.runner.send(Event::Answer(line.into())),
            Role::Keyboard if listing::is_comment(line) => {}
            Role::Keyboard => match typist::events_of_line(line) {
                Ok(events) => {
                    conversation.owes_screen = true;
                    events.into_iter().for_each(|event| self.runner.send(event));
                }
                Err(unknown) => self.notify(&format!("left out, since {unknown}: {line}")),
            },
        }
    }

    pub(super) fn write_run_event(&mut self, event: &RunEvent, role: Role) {
        match event {
            RunEvent::Screen(screen, _) => self.effects.push(Effect::Write(screen.plain_text())),
            RunEvent::Finished(ending) => self.write_ending(ending, role),
            RunEvent::Answer(..)
            | RunEvent::Calculation(..)
            | RunEvent::Paper(_)
            | RunEvent::Beeping(_)
            | RunEvent::Reply(_)
            | RunEvent::HeldBack(_)
            | RunEvent::Effect(_) => {}
        }
    }

    fn write_ending(&mut self, ending: &Ending, role: Role) {
        let machine = self.runner.machine();
        let screen = machine.screen().to_string();
        match ending {
            Ending::Limit => {
                let line = machine.view().latest().map(|site| site.line().number);
                let place = line.map(|line| format!(" in line {line}")).unwrap_or_default();
                self.effects
                    .push(Effect::Warn(format!("stopped{place}: --max-statements is reached")));
                return self.effects.push(Effect::Quit(Outcome::Limit));
            }
            Ending::Error(error) => {
                // At the keyboard the screen is owed anyway, and the debugger gives the cause itself.
                if role != Role::Keyboard {
                    self.effects.push(Effect::Write(screen));
                }
                if role != Role::Commands {
                    self.effects
                        .extend(error.explanation(usize::MAX).into_iter().map(Effect::Warn));
                }
                self.effects.extend(self.other_starts().map(Effect::Warn));
            }
            Ending::Break if role == Role::Answers => self.effects.push(Effect::Warn(screen)),
            Ending::End | Ending::Break => {}
        }
        if role == Role::Answers {
            self.effects.push(Effect::Quit(self.outcome()));
        }
    }

    /// PRINT does not wait here, and typed keys get their screen once the machine has dealt with them.
    pub(super) fn keep_conversation_going(&mut self) {
        let now = self.now;
        let Some(conversation) = &mut self.conversation else { return };
        let machine = self.runner.machine();
        if matches!(machine.activity(), Activity::Printing) && !self.runner.is_busy() {
            self.runner.send_now(Event::Key(Key::Enter), now);
        } else if self.runner.pace(now) == Pace::AfterInput
            && machine.tape_request().is_none()
            && self.replacing.is_none()
            && conversation.owes_screen
        {
            conversation.owes_screen = false;
            let has_just_asked = machine.is_asking() && !machine.is_typing();
            if !machine.shows_bare_prompt() && !has_just_asked {
                self.effects.push(Effect::Write(machine.screen().to_string()));
            }
        }
    }
}
