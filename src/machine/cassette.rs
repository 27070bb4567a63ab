//! Tape commands and statements. The machine asks, and the host fetches or stores.

use super::{Activity, Machine, Mode, Stop};
use crate::basic::{Cause, Effect, Screen, Target};
use crate::memory::{Cell, Program, Text};
use crate::syntax::{Span, TapeCommand};
use crate::tape::{Content, FileKind, TapeFile};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TapeRequest {
    Save(TapeFile),
    /// An empty name asks for the first file of that kind.
    Load {
        name: Text,
        kind: FileKind,
    },
}

/// What was loaded, nothing after a save, or why it failed.
pub type TapeReply = Result<Option<Content>, String>;

/// What becomes of a loaded file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    Command(TapeCommand),
    Chain(Option<Target>),
    Cells(Cell),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TapeJob {
    request: TapeRequest,
    purpose: Purpose,
    pub(super) in_program: bool,
}

impl Machine {
    pub(crate) fn tape_request(&self) -> Option<&TapeRequest> {
        match &self.activity {
            Activity::Taping(job) => Some(&job.request),
            _ => None,
        }
    }

    pub(crate) fn answer_tape(&mut self, reply: TapeReply) {
        self.announcement = Some(self.finish_tape(reply));
        self.close_record();
    }

    pub(super) fn begin_tape_command(&mut self, command: TapeCommand, name: Text) -> Stop {
        let content = self.saved_by_csave();
        let request = match command {
            TapeCommand::Save => TapeRequest::Save(TapeFile { name, content }),
            _ => TapeRequest::Load { name, kind: content.kind() },
        };
        self.begin_tape(TapeJob { request, purpose: Purpose::Command(command), in_program: false })
    }

    pub(super) fn begin_tape_statement(&mut self, effect: &Effect, in_program: bool) -> Stop {
        let (request, purpose) = match *effect {
            Effect::Chain { name, start } => {
                (TapeRequest::Load { name, kind: FileKind::Program }, Purpose::Chain(start))
            }
            Effect::LoadData { name, first } => {
                (TapeRequest::Load { name, kind: FileKind::Data }, Purpose::Cells(first))
            }
            Effect::SaveData { name, first } => {
                let cells = self.basic.memory().cells().filter(|&(cell, _)| cell >= first);
                let content = Content::Data(cells.map(|(_, value)| value).collect());
                (TapeRequest::Save(TapeFile { name, content }), Purpose::Cells(first))
            }
            _ => return Stop::Idle,
        };
        self.begin_tape(TapeJob { request, purpose, in_program })
    }

    fn begin_tape(&mut self, job: TapeJob) -> Stop {
        self.show(Some(Screen::default()));
        self.activity = Activity::Taping(Box::new(job));
        Stop::Tape
    }

    fn saved_by_csave(&self) -> Content {
        match self.mode {
            Mode::Reserve => Content::Reserve(self.reserve.clone()),
            _ => Content::Program(Program::clone(self.basic.memory().program())),
        }
    }

    /// A load that fails leaves the memory as it was.
    pub(super) fn finish_tape(&mut self, reply: TapeReply) -> Stop {
        let Activity::Taping(job) = &self.activity else { return Stop::Idle };
        let (purpose, in_program) = (job.purpose, job.in_program);
        let outcome = reply.map_err(Cause::Tape).and_then(|loaded| match loaded {
            Some(content) => self.take_in(content, purpose),
            None => Ok(()),
        });
        match (outcome, in_program) {
            (Ok(()), true) => {
                self.activity = Activity::Running;
                Stop::Budget
            }
            (Ok(()), false) => {
                self.go_to_prompt();
                Stop::Idle
            }
            (Err(cause), true) => {
                let statement =
                    self.basic.latest().map(|at| self.basic.script().statement(at).span);
                self.fail_in_program(cause.at(statement.unwrap_or_default()))
            }
            (Err(cause), false) => self.refuse(cause),
        }
    }

    fn take_in(&mut self, content: Content, purpose: Purpose) -> Result<(), Cause> {
        match (content, purpose) {
            (content, Purpose::Command(TapeCommand::Verify)) => {
                if content != self.saved_by_csave() {
                    return Err(Cause::Tape("the tape differs from the memory".into()));
                }
            }
            (Content::Data(values), Purpose::Cells(first)) => {
                let highest = self.basic.memory().highest_subscript();
                let cells = Cell::all().take(highest).filter(|&cell| cell >= first);
                for (cell, value) in cells.zip(values) {
                    self.basic.write(cell, value, Span::default());
                }
            }
            (Content::Reserve(keys), _) => self.reserve = keys,
            (Content::Program(program), Purpose::Chain(start)) => {
                let mut chained = self.basic.clone();
                chained.set_program(program).map_err(Cause::TooLarge)?;
                chained.start(start)?;
                (self.basic, self.listed) = (chained, None);
            }
            (Content::Program(mut program), purpose) => {
                if purpose == Purpose::Command(TapeCommand::Append) {
                    program.lines.splice(..0, self.basic.memory().program().lines.clone());
                }
                self.basic.set_program(program).map_err(Cause::TooLarge)?;
                self.listed = None;
            }
            (Content::Data(_), _) => return Err(Cause::Tape("that is a data file".into())),
        }
        Ok(())
    }
}
