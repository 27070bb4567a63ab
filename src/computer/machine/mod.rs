//! The whole pocket computer as plain data: keys go in, and reasons to stop come out.

mod cassette;
mod commands;
mod display;
mod editor;
mod key;
mod keyboard;
mod lcd;
mod loading;
#[cfg(feature = "formats")]
mod moment;
mod printer;
mod running;
mod start;
mod steering;
#[cfg(test)]
mod tests;
mod unwatched;
mod view;

use std::time::Duration;

use crate::computer::basic::{BEEP_TIME, BasicError, Interpreter, PAUSE_TIME, Record};
use crate::computer::memory::{Cell, Model, ReserveKeys, Text, Value};
use cassette::TapeJob;
pub use cassette::{TapeReply, TapeRequest};
use display::{Display, DisplayState};
use editor::TypedLine;
#[cfg(feature = "render")]
pub use key::{CapKind, KeyCap};
pub use key::{KEYBOARD, Key};
pub use lcd::Lcd;
#[cfg(feature = "formats")]
pub use loading::Retained;
#[cfg(feature = "formats")]
pub use moment::{Moment, Waiting};
pub use printer::PAPER_COLUMNS;
pub use start::Start;
pub use unwatched::QuestionId;
pub use view::{LoopFrame, MachineView};

/// Why [`Machine::run`] returned.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The budget is used up, and there is more to run.
    Budget,
    /// Nothing is running: the machine waits for a key.
    Idle,
    /// PRINT has filled the screen, and waits for [`Key::Enter`].
    Print,
    /// PAUSE has filled the screen. Run on after [`Stop::duration`].
    Pause,
    /// INPUT shows its prompt, and waits for keys or [`Machine::answer`].
    Input,
    /// BEEP has sounded this many times. Run on after [`Stop::duration`].
    Beep(u32),
    /// The printer has printed these rows: see [`Machine::switch_printer`].
    Paper(Vec<String>),
    /// A tape is wanted: see [`Machine::tape_request`]. Running on without one is error 5.
    Tape,
    /// END, or the last line.
    Ended,
    /// STOP, the break key, or the end of a line under DEBUG. CONT goes on.
    Break,
    /// The screen shows this error until [`Key::Clear`].
    Error(BasicError),
}

impl Stop {
    /// How long the real machine lingers here. The emulated clock already counts it.
    pub fn duration(&self) -> Duration {
        match self {
            Self::Pause => PAUSE_TIME,
            Self::Beep(count) => BEEP_TIME * *count,
            _ => Duration::ZERO,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    Def,
    #[default]
    Run,
    Pro,
    Reserve,
}

impl Mode {
    /// In the order that the MODE key cycles through them.
    pub const ALL: [Self; 4] = [Self::Def, Self::Run, Self::Pro, Self::Reserve];

    pub fn name(self) -> &'static str {
        match self {
            Self::Def => "DEF",
            Self::Run => "RUN",
            Self::Pro => "PRO",
            Self::Reserve => "RESERVE",
        }
    }

    pub(crate) fn calculates(self) -> bool {
        matches!(self, Self::Def | Self::Run)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Activity {
    /// The machine is at its prompt, perhaps with a program suspended.
    Ready,
    Running,
    /// PRINT waits for ENTER.
    Printing,
    /// INPUT waits for its variable with this index.
    Asking(usize),
    Taping(Box<TapeJob>),
    /// `asking` is the variable that CL asks for again, after a bad answer.
    Failed {
        error: BasicError,
        asking: Option<usize>,
    },
}

/// How the whole program has given way to another. A file from the cassette comes with its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replacement {
    /// NEW has erased the program.
    Erased,
    Loaded(Text),
    Chained(Text),
}

/// A Sharp PC-1211.
///
/// It never blocks, sleeps or touches the outside world, and a clone is a complete snapshot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Machine {
    basic: Interpreter,
    reserve: ReserveKeys,
    mode: Mode,
    activity: Activity,
    display: Display,
    /// The index of the line that ↑ and ↓ move from in PRO mode.
    listed: Option<usize>,
    /// Whether SHFT has been pressed, for the next key.
    shift: bool,
    /// Whether a held ↑ shows the line that ran last.
    peeking: bool,
    /// Under DEBUG, the statement count at which the current line began.
    debug_line_start: Option<u64>,
    printer_on: bool,
    /// How the program was just replaced, until the owner of its listing has taken note.
    replacement: Option<Replacement>,
    /// The stop that a key press has caused, until `run` reports it.
    announcement: Option<Stop>,
}

impl Machine {
    /// A machine with nothing in its memory, in RUN mode.
    pub fn new(model: Model) -> Self {
        Self {
            basic: Interpreter::new(model),
            reserve: ReserveKeys::default(),
            mode: Mode::default(),
            activity: Activity::Ready,
            display: Display::default(),
            listed: None,
            shift: false,
            peeking: false,
            debug_line_start: None,
            printer_on: false,
            replacement: None,
            announcement: None,
        }
    }

    /// What `cell` holds; `None` if the program has taken its place.
    pub fn cell(&self, cell: Cell) -> Option<Value> {
        let memory = self.basic.memory();
        memory.cell(cell.subscript().into()).map(|cell| memory.get(cell))
    }

    /// How long the real machine would have worked so far. Waiting for a person adds nothing.
    pub fn clock(&self) -> Duration {
        self.basic.clock()
    }

    /// How many statements have run. An IF and what it guards are one.
    pub fn statements(&self) -> u64 {
        self.basic.statements()
    }

    pub(crate) fn activity(&self) -> &Activity {
        &self.activity
    }

    pub(crate) fn mode(&self) -> Mode {
        self.mode
    }

    pub(crate) fn is_running(&self) -> bool {
        matches!(self.activity, Activity::Running)
    }

    /// Whether INPUT waits for an answer.
    pub(crate) fn is_asking(&self) -> bool {
        matches!(self.activity, Activity::Asking(_))
    }

    /// Whether a PRINT, an INPUT or a tape statement waits.
    pub(crate) fn waits_in_program(&self) -> bool {
        matches!(self.activity, Activity::Printing | Activity::Asking(_) | Activity::Taping(_))
    }

    pub(crate) fn is_typing(&self) -> bool {
        self.display.editor.is_some()
    }

    pub(crate) fn error(&self) -> Option<&BasicError> {
        match &self.activity {
            Activity::Failed { error, .. } => Some(error),
            _ => None,
        }
    }

    fn has_failed_in_program(&self) -> bool {
        self.error().is_some_and(|error| error.line().is_some())
    }

    pub(crate) fn take_replacement(&mut self) -> Option<Replacement> {
        self.replacement.take()
    }

    fn note_replacement(&mut self, replacement: Replacement) {
        self.replacement = Some(replacement);
        self.listed = None;
    }

    /// Whether the latest statement still waits for an answer or a tape.
    pub(crate) fn is_mid_statement(&self) -> bool {
        match &self.activity {
            Activity::Asking(_) | Activity::Failed { asking: Some(_), .. } => true,
            Activity::Taping(job) => job.in_program,
            Activity::Ready | Activity::Running | Activity::Printing | Activity::Failed { .. } => {
                false
            }
        }
    }

    /// Switches the recording of statements on or off. While it is on, `run` takes one statement at
    /// a time.
    pub(crate) fn keep_records(&mut self, on: bool) {
        if !on {
            self.basic.stop_records();
        } else if !self.basic.keeps_records() {
            let unfinished = self.view().latest().filter(|_| self.is_mid_statement());
            self.basic.start_records(unfinished);
        }
    }

    pub(crate) fn take_records(&mut self) -> Vec<Record> {
        self.basic.take_records()
    }

    /// Ends the record of an INPUT that has had only some of its answers.
    pub(crate) fn close_unfinished_record(&mut self) {
        self.basic.close_record();
    }

    fn close_record(&mut self) {
        if !self.is_mid_statement() {
            self.basic.close_record();
        }
    }

    pub(crate) fn take_announcement(&mut self) -> Option<Stop> {
        self.announcement.take()
    }

    fn fail(&mut self, error: BasicError, asking: Option<usize>) -> Stop {
        self.show(DisplayState::Prompt);
        self.activity = Activity::Failed { error: error.clone(), asking };
        Stop::Error(error)
    }
}
