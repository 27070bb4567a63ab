//! What goes into a session, and what it asks of the world in return.

use std::time::Duration;

use super::keymap::Binding;
use super::{HostKey, Speed};
use crate::basic::Record;
use crate::debug::Command;
use crate::listing::Listing;
use crate::machine::{Key, Lcd, Machine, TapeReply, TapeRequest};
use crate::memory::Cell;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Do one slice of work, if any is due.
    Tick,

    /// A key of the person's keyboard, which the keymap gives its meaning.
    Key(HostKey),
    Character(char),
    Paste(String),
    /// One of the machine's own keys, as on the faceplate.
    Press(Key),
    Click(Clickable),
    /// What a key is for, as from a button.
    Perform(Binding),
    SetSpeed(Speed),
    /// From a front end that has a command line of its own.
    CommandLine(String),
    /// Carried out without holding the machine, so it must be no move.
    Execute(Command),
    /// Attaches the debugger to a running program, which goes on until a trap stops it.
    Guard,
    /// A line of standard input, in plain mode.
    Line(String),
    /// The person has left: the input has ended, or the window is closed.
    Leave,

    /// The answer to [`Effect::Tape`].
    TapeAnswered(TapeReply),
    /// The answer to [`Effect::Restart`].
    Restarted(Box<Started>),
    /// The answer to [`Effect::Open`], with the seed if the program depends on it.
    Opened {
        started: Box<Started>,
        seed: Option<u64>,
    },
    /// The answer to [`Effect::SaveListing`]: the program is safe as it now is.
    Saved,
    /// What came of a key or a command that needed a file.
    Tell(String),
    /// Takes the place of the debugger's last reply.
    Reply(Vec<String>),
    /// Something that the person should know.
    Notice(String),
    /// The last action of all.
    Close,
}

/// Something in a panel that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clickable {
    /// By its index in the program.
    Line(usize),
    Cell(Cell),
    /// Of the board, counted from 1.
    Square {
        row: usize,
        column: usize,
    },
}

/// A machine that is ready for its first statement, and the listing that it holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Started {
    pub machine: Machine,
    pub listing: Listing,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// A line for standard output, in plain mode.
    Write(String),
    /// A line for standard error, in plain mode.
    Warn(String),
    /// Rows that the printer has printed.
    Paper(Vec<String>),
    Trace(Vec<Record>),
    /// Sound so many beeps.
    Beep(u32),
    /// Cut short any beeps.
    Silence,
    Tape(TapeRequest),
    /// Read the program again, and start it as at first. `unsaved` edits must be kept beforehand.
    Restart {
        unsaved: Option<Box<Listing>>,
    },
    /// The same, for another program. Paths are as they were typed.
    Open {
        path: String,
        unsaved: Option<Box<Listing>>,
    },
    InsertTape(String),
    SaveListing {
        listing: Box<Listing>,
        target: SaveTarget,
    },
    /// These edits are about to be lost.
    KeepEdits(Box<Listing>),
    /// The run has ended, and this is the moment for its picture.
    Screenshot,
    /// Save a picture now, under a new name, and answer with a notice.
    SavePicture,
    /// For a recording: the display, and for how long it shows.
    Frame(Lcd, Duration),
    /// Put this on the clipboard, and answer with a notice.
    Copy(String),
    /// Answer with [`Action::Paste`], or with a notice if there is nothing to paste.
    ReadClipboard,
    Quit(Outcome),
}

/// How a session has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Success,
    /// A BASIC error is on the display.
    Error,
    /// The limit on statements was reached.
    Limit,
    Interrupted,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveTarget {
    /// Where the program came from, or was last saved.
    Source,
    Named(String),
    NewFile,
}
