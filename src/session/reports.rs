//! Passes on what has come of running: to the panel, the conversation, a recording or the host.

use std::time::Duration;

use super::conversation::Conversation;
use super::runner::{Ending, Report};
use super::{Effect, Outcome, Session, Time};
use crate::debug::{Reply, text};
use crate::machine::{Lcd, TapeRequest};
use crate::tape::FileKind;

/// In a recording, a screen that waits for the person shows this long, however long they took.
const READING_TIME: Duration = Duration::from_millis(1200);

impl Session {
    pub(super) fn take_reports(&mut self, now: Time) {
        for report in self.runner.take_reports() {
            self.transcript.remember(&report, now);
            if let Some(Conversation { role, .. }) = self.conversation {
                self.write_report(&report, role);
            }
            match report {
                Report::Effect(Effect::Tape(request)) => {
                    if let TapeRequest::Load { kind: FileKind::Program, .. } = request {
                        self.effects.extend(self.unsaved_edits().map(Effect::KeepEdits));
                    }
                    self.effects.push(Effect::Tape(request));
                }
                Report::Effect(effect) => self.effects.push(effect),
                Report::Paper(rows) => self.effects.push(Effect::Paper(rows)),
                Report::Reply(reply) => self.take_reply(&reply, now),
                Report::Finished(_) if self.conversation.is_none() && self.is_over() => {
                    // An Enter typed ahead would run it again before its end was seen.
                    self.runner.forget_typing();
                    self.picture_the_end();
                }
                Report::Screen(screen, duration) if self.runner.is_recording() => {
                    let lcd = Lcd { screen, ..self.machine().lcd() };
                    let duration = if duration.is_zero() { READING_TIME } else { duration };
                    self.effects.push(Effect::Frame(lcd, duration));
                }
                Report::Answer(_, Some(lcd)) => {
                    self.effects.push(Effect::Frame(lcd, READING_TIME / 2));
                }
                Report::Finished(Ending::Error(_)) if self.runner.is_recording() => {
                    self.effects.push(Effect::Frame(self.machine().lcd(), READING_TIME));
                }
                Report::Finished(_)
                | Report::Screen(..)
                | Report::Answer(..)
                | Report::Beeping(_) => {}
            }
        }
    }

    fn take_reply(&mut self, reply: &Reply, now: Time) {
        match reply {
            Reply::QuitWanted => self.effects.push(Effect::Quit(Outcome::Success)),
            Reply::FileWanted(request) => self.request(request, now),
            _ if self.conversation.is_some() => self.say(text::reply(reply, &self.listing().notes)),
            _ => self.inspector.take_reply(reply, self.runner.debugger()),
        }
    }
}
