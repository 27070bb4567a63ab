//! Tape commands and statements. The machine asks, and the host fetches or stores.

use super::{Activity, DisplayState, Machine, Mode, Replacement, Stop};
use crate::computer::basic::{ErrorKind, TapeStatement, Target};
use crate::computer::memory::{Cell, Program, Text};
use crate::computer::syntax::{Span, TapeCommand};
use crate::computer::tape_file::{Content, FileKind, TapeFile};

/// What the machine wants of the cassette recorder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TapeRequest {
    /// Record this file.
    Save(TapeFile),
    /// Play back a file.
    Load {
        /// An empty name asks for the first file of that kind.
        name: Text,
        /// Files of any other kind are passed over.
        kind: FileKind,
    },
}

/// What came of a [`TapeRequest`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TapeReply {
    /// The file has been recorded.
    Saved,
    /// This file was found.
    Loaded(TapeFile),
    /// Why neither was done. The machine shows error 5.
    Failed(String),
}

/// What becomes of a loaded file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LoadPurpose {
    Command(TapeCommand),
    Chain(Option<Target>),
    Cells(Cell),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TapeJob {
    request: TapeRequest,
    purpose: LoadPurpose,
    pub(super) in_program: bool,
}

impl Machine {
    /// What [`Stop::Tape`] asks for. Give the reply to [`Machine::answer_tape`].
    ///
    /// ```
    /// use pc1211::{Listing, Machine, Model, Stop, TapeReply, TapeRequest};
    ///
    /// let mut machine = Machine::new(Model::Pc1211);
    /// machine.load(&Listing::parse("10 A=7:PRINT#\"D\":A=0:INPUT#\"D\":PRINT \"A=\";A")?)?;
    /// machine.start();
    ///
    /// let mut cassette = None;
    /// while machine.run(100) != Stop::Print {
    ///     let reply = match machine.tape_request() {
    ///         Some(TapeRequest::Save(file)) => {
    ///             cassette = Some(file.clone());
    ///             TapeReply::Saved
    ///         }
    ///         Some(TapeRequest::Load { .. }) => TapeReply::Loaded(cassette.take().unwrap()),
    ///         None => continue,
    ///     };
    ///     machine.answer_tape(reply);
    /// }
    /// assert_eq!(machine.screen().to_string(), "A=7.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tape_request(&self) -> Option<&TapeRequest> {
        match &self.activity {
            Activity::Taping(job) => Some(&job.request),
            _ => None,
        }
    }

    /// Answers [`Machine::tape_request`]. Does nothing if no tape is wanted.
    pub fn answer_tape(&mut self, reply: TapeReply) {
        if self.tape_request().is_none() {
            return;
        }
        self.announcement = Some(self.finish_tape(reply));
        self.close_record();
    }

    pub(super) fn begin_tape_command(&mut self, command: TapeCommand, name: Text) -> Stop {
        let content = self.saved_by_csave();
        let request = match command {
            TapeCommand::Save => TapeRequest::Save(TapeFile { name, content }),
            _ => TapeRequest::Load { name, kind: content.kind() },
        };
        self.begin_tape(TapeJob {
            request,
            purpose: LoadPurpose::Command(command),
            in_program: false,
        })
    }

    pub(super) fn begin_tape_statement(
        &mut self,
        statement: TapeStatement,
        in_program: bool,
    ) -> Stop {
        let (request, purpose) = match statement {
            TapeStatement::Chain { name, start } => {
                (TapeRequest::Load { name, kind: FileKind::Program }, LoadPurpose::Chain(start))
            }
            TapeStatement::LoadData { name, first } => {
                (TapeRequest::Load { name, kind: FileKind::Data }, LoadPurpose::Cells(first))
            }
            TapeStatement::SaveData { name, first } => {
                let cells = self.basic.memory().cells().filter(|&(cell, _)| cell >= first);
                let content = Content::Data(cells.map(|(_, value)| value).collect());
                (TapeRequest::Save(TapeFile { name, content }), LoadPurpose::Cells(first))
            }
        };
        self.begin_tape(TapeJob { request, purpose, in_program })
    }

    fn begin_tape(&mut self, job: TapeJob) -> Stop {
        self.show(DisplayState::Blank);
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
        let TapeJob { request, purpose, in_program } = TapeJob::clone(job);
        let outcome = match (reply, request) {
            (TapeReply::Failed(reason), _) => Err(ErrorKind::Tape(reason)),
            (TapeReply::Saved, TapeRequest::Save(_)) => Ok(()),
            (TapeReply::Loaded(file), TapeRequest::Load { kind, .. })
                if file.content.kind() == kind =>
            {
                self.take_in(file, purpose)
            }
            (TapeReply::Saved | TapeReply::Loaded(_), _) => {
                Err(ErrorKind::Tape("that is not what the machine asked the tape for".into()))
            }
        };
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

    fn take_in(&mut self, file: TapeFile, purpose: LoadPurpose) -> Result<(), ErrorKind> {
        match (file.content, purpose) {
            (content, LoadPurpose::Command(TapeCommand::Verify)) => {
                if content != self.saved_by_csave() {
                    return Err(ErrorKind::Tape("the tape differs from the memory".into()));
                }
            }
            (Content::Data(values), LoadPurpose::Cells(first)) => {
                let highest = self.basic.memory().highest_subscript();
                let cells = Cell::all().take(highest).filter(|&cell| cell >= first);
                for (cell, value) in cells.zip(values) {
                    self.basic.write(cell, value, Span::default());
                }
            }
            (Content::Reserve(keys), _) => self.reserve = keys,
            (Content::Program(program), LoadPurpose::Chain(start)) => {
                let mut chained = self.basic.clone();
                chained.set_program(program).map_err(ErrorKind::TooLarge)?;
                chained.start(start)?;
                self.basic = chained;
                self.note_replacement(Replacement::Chained(file.name));
            }
            (Content::Program(mut program), purpose) => {
                let is_appended = purpose == LoadPurpose::Command(TapeCommand::Append);
                if is_appended {
                    program.lines.splice(..0, self.basic.memory().program().lines.clone());
                }
                self.basic.set_program(program).map_err(ErrorKind::TooLarge)?;
                self.listed = None;
                if !is_appended {
                    self.note_replacement(Replacement::Loaded(file.name));
                }
            }
            (Content::Data(_), _) => return Err(ErrorKind::Tape("that is a data file".into())),
        }
        Ok(())
    }
}
