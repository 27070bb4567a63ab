//! Passes on what has come of running: to the panel, the conversation, a recording or the host.

use std::time::Duration;

use super::conversation::Conversation;
use super::replacing::Replacing;
use super::runner::{Ending, RunEvent};
use super::{Effect, Focus, Outcome, Session};
use crate::computer::machine::Lcd;
use crate::workbench::debug::{HaltReason, Reply, Undone, text};

/// In a recording, a screen that waits for the person shows this long, however long they took.
const READING_TIME: Duration = Duration::from_millis(1200);

impl Session {
    pub(super) fn take_run_events(&mut self) {
        while let Some(event) = self.runner.next_run_event() {
            self.transcript.remember(&event, self.runner.machine(), self.now);
            if let Some(Conversation { role, .. }) = self.conversation {
                self.write_run_event(&event, role);
            } else if let RunEvent::Finished(Ending::Error(_)) = event
                && let Some(advice) = self.other_starts()
            {
                self.notify(&advice);
            }
            match event {
                RunEvent::Effect(effect) => self.effects.push(effect),
                RunEvent::Paper(rows) => self.effects.push(Effect::Paper(rows)),
                RunEvent::HeldBack(event) => self.ask_for_copy(Replacing::Event(event)),
                RunEvent::Reply(reply) => self.take_reply(reply),
                RunEvent::Finished(_) if !self.front_end.is_plain() && self.is_over() => {
                    // An Enter typed ahead would run the program again before its end was seen.
                    self.runner.forget_typing();
                    self.picture_the_end();
                }
                RunEvent::Screen(screen, duration) if self.runner.is_recording() => {
                    let lcd = Lcd { screen, ..self.machine().lcd() };
                    let duration = if duration.is_zero() { READING_TIME } else { duration };
                    self.effects.push(Effect::Frame(lcd, duration));
                }
                RunEvent::Answer(_, Some(lcd)) => {
                    self.effects.push(Effect::Frame(lcd, READING_TIME / 2));
                }
                RunEvent::Finished(Ending::Error(_)) if self.runner.is_recording() => {
                    self.effects.push(Effect::Frame(self.machine().lcd(), READING_TIME));
                }
                RunEvent::Finished(_)
                | RunEvent::Screen(..)
                | RunEvent::Answer(..)
                | RunEvent::Calculation(..)
                | RunEvent::Beeping(_) => {}
            }
        }
    }

    /// Where else the program might start, if a run that the session began has failed in a line.
    pub(super) fn other_starts(&self) -> Option<String> {
        let machine = self.machine();
        machine.error().filter(|error| self.is_playing && !error.was_typed)?;
        self.setup.other_starts(self.listing(), machine.view().script())
    }

    fn take_reply(&mut self, reply: Reply) {
        if reply == Reply::Undone(Undone::Restart) {
            self.return_to_last_run();
        }
        let rows = |session: &Self| text::reply(&reply, &session.listing().notes);
        match &reply {
            Reply::QuitWanted => self.effects.push(Effect::Quit(Outcome::Success)),
            Reply::FileWanted(request) => self.request(request.clone()),
            Reply::ProgramReplaced => self.forget_program(),
            Reply::Respelled(_) => self.tell(&rows(self).join(" ")),
            _ if self.front_end.is_plain() => self.say(rows(self)),
            Reply::Halted(HaltReason::ProgramOver | HaltReason::Break(_), _)
                if self.workbench.is_guarding =>
            {
                // No trap was met, so the person who was playing keeps the machine.
                self.workbench.is_guarding = false;
                self.runner.detach();
            }
            Reply::Halted(..) => {
                self.workbench.is_guarding = false;
                self.take_back_typing();
                self.inspector.take_reply(&reply, self.runner.debugger());
            }
            _ => self.inspector.take_reply(&reply, self.runner.debugger()),
        }
    }

    /// What was typed ahead of a halt waits in the command line, where the keys now go.
    fn take_back_typing(&mut self) {
        if self.focus() == Focus::CommandLine && self.is_holding() {
            let typed = self.runner.take_typed_text();
            self.inspector.command.insert(&typed);
        }
    }
}
