//! What goes into a session, and what it asks of the world in return.

use std::path::PathBuf;
use std::time::Duration;

use super::keymap::Binding;
use super::{Focus, HostKey, Speed};
use crate::computer::basic::Record;
use crate::computer::machine::{Key, Lcd, Machine, TapeReply, TapeRequest};
use crate::computer::memory::Cell;
use crate::listing::{Document, Listing, Origin};
use crate::workbench::debug::Command;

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
    /// Does what a key is bound to, as a button does.
    Perform(Binding),
    SetSpeed(Speed),
    /// Carries out a debugger command, as a button does.
    Execute(Command),
    /// A line of standard input, in plain mode.
    Line(String),
    /// The person has left: the input has ended, or the window is closed.
    Leave,

    // The next actions come from a front end that has a command line and an editor of its own.
    ShowWorkbench(bool),
    /// The person has moved the focus here; `None` if the place takes no keys.
    Focus(Option<Focus>),
    /// The command line's text, on either side of its cursor.
    CommandText {
        before: String,
        after: String,
    },
    EditorText(String),
    /// The text that `renumber` or `shrink` has made.
    Rewritten(String),
    /// A run of the open program that has been played elsewhere, to be debugged from where it is.
    TakeRun(Box<Machine>),
    Rename(String),

    /// The answer to [`Effect::Tape`].
    TapeAnswered(TapeReply),
    /// A cassette has been put in, or recorded on.
    Cassette(CassetteLabel),
    /// The answer to [`Effect::SavePaper`], once the file is written.
    PaperSaved,
    /// The answer to [`Effect::Reread`] and [`Effect::Open`]: the listing, or why there is none.
    Read {
        purpose: ReadFor,
        origin: Origin,
        listing: Result<Box<Listing>, String>,
    },
    /// The answer to [`Effect::Reread`] for a run, where the host takes the file to be unchanged.
    Unchanged,
    /// The answer to [`Effect::SaveListing`], with the file if the document now belongs there.
    Saved(Option<PathBuf>),
    /// The answer to [`Effect::CopyFirst`]: nothing, or why no copy could be stored.
    Copied(Result<(), String>),
    /// What came of a key or a command that needed a file.
    Tell(String),
    /// Something that the person should know.
    Notice(String),
    /// The last action of all.
    Close,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CassetteLabel {
    /// The name of its file or folder.
    pub title: String,
    /// The names of the files on it, oldest first. `None` if it has not been read.
    pub names: Option<Vec<String>>,
}

/// Something in a panel that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clickable {
    /// A line, by its index in the program.
    Line(usize),
    Cell(Cell),
    /// A square of the board, counted from 1.
    Square {
        row: usize,
        column: usize,
    },
}

/// Why a program's file is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadFor {
    Restart,
    /// To see whether the file has changed, before the program is run again.
    RunAgain,
    Open,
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
    /// Sound this many beeps.
    Beep(u32),
    /// Cut short any beeps.
    Silence,
    Tape(TapeRequest),
    /// A listing was pasted where it would only be typed as keys. Offer to open it.
    OfferListing(String),
    Reread(Origin, ReadFor),
    /// Read another program. Paths are as they were typed.
    Open(String),
    /// `open` has put another program in the place of this machine's.
    Opened(Box<(Machine, Document)>),
    InsertTape(String),
    SaveListing(Box<Document>, SaveTarget),
    /// The document is to be replaced, but only once the keeper has stored a copy of it.
    CopyFirst,
    /// This document has been replaced. The keeper must store a copy before it writes over it.
    KeepCopy(Box<Document>),
    /// From the keeper: where a copy is, or that work cannot be stored. The person must not miss it.
    Announce(String),
    /// The run has ended, and this is the moment for its picture.
    Screenshot,
    /// Save a picture now, under a new name, and answer with a notice.
    SavePicture,
    /// Save this text of the printer's roll under a new name, and answer with a notice.
    SavePaper(String),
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
    Origin,
    Named(String),
    NewFile,
}
