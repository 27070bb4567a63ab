//! All that `check` can find in a statement, and how grave each is.

use std::fmt;

use crate::computer::basic::ErrorKind;
use crate::computer::charset::Code;
use crate::computer::memory::{Cell, Line, LineNumber, Value};
use crate::computer::number::Number;
use crate::computer::syntax::SyntaxErrorKind;
use crate::listing::Severity;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum FindingKind {
    /// The machine stops with this error whenever it gets here.
    Fails(ErrorKind),
    /// The machine may stop with this error, but the program may mean that: a data file can start
    /// at any cell.
    NoRoomForData(ErrorKind),
    LineTooLong {
        steps: usize,
    },
    /// The program uses `cell`, and leaves room only for the cells up to `A(highest)`.
    NoRoomForCell {
        cell: Cell,
        highest: usize,
        excess_steps: usize,
    },
    ForeignWord {
        word: &'static str,
        advice: &'static str,
    },
    /// A look-alike without which the statement would parse.
    LookAlike {
        typed: Code,
        meant: Code,
    },
    /// A look-alike in a statement that parses.
    LetterInNumber {
        letter: Code,
        digit: Code,
        is_assigned: bool,
    },
    Misspelt {
        meant: Code,
    },
    /// `parses` says whether the statement parses with its quote left open.
    QuoteLeftOpen {
        parses: bool,
    },
    JumpToComparison,
    NextWithoutFor(Cell),
    ForWithoutNext(Cell),
    /// A loop whose STEP does not land on its limit, and so ends at `last` here.
    LoopFallsShort {
        last: Number,
    },
    /// A name of several characters, where a variable is wanted.
    LongName,
    InexactPower,
    /// Sources disagree on whether the hardware accepts this construct.
    SplitEvidence(Construct),
    NeverWritten(Cell),
    /// The cell feeds itself as a generator does, and nothing sets it.
    LikelySeed(Cell),
    /// Nothing reaches this line. `through` is the last of several unreached lines in a row.
    Unreached {
        through: Option<LineNumber>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Construct {
    AfterJump,
    BracketAsFactor,
    CommaInDataFile,
    LargestLoopBound,
    LaterComputedSubscript,
    NegativeBase,
    TextInCalculation,
}

impl FindingKind {
    pub fn severity(&self) -> Severity {
        match self {
            Self::Fails(_)
            | Self::LineTooLong { .. }
            | Self::NoRoomForCell { .. }
            | Self::ForeignWord { .. }
            | Self::LookAlike { .. }
            | Self::Misspelt { .. }
            | Self::LongName
            | Self::QuoteLeftOpen { parses: false }
            | Self::JumpToComparison => Severity::Error,
            Self::NoRoomForData(_)
            | Self::LetterInNumber { .. }
            | Self::QuoteLeftOpen { parses: true }
            | Self::NextWithoutFor(_)
            | Self::ForWithoutNext(_)
            | Self::LoopFallsShort { .. }
            | Self::InexactPower
            | Self::SplitEvidence(_) => Severity::Warning,
            Self::NeverWritten(_) | Self::LikelySeed(_) | Self::Unreached { .. } => Severity::Note,
        }
    }

    /// Whether the finding tells what the typist may have meant, which the machine's own error does
    /// not.
    pub fn is_slip(&self) -> bool {
        matches!(
            self,
            Self::ForeignWord { .. }
                | Self::LookAlike { .. }
                | Self::LetterInNumber { .. }
                | Self::Misspelt { .. }
                | Self::LongName
                | Self::QuoteLeftOpen { .. }
                | Self::JumpToComparison
                | Self::Fails(ErrorKind::Syntax(SyntaxErrorKind::ThenWithoutLine))
        )
    }
}

impl fmt::Display for FindingKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = |code: &Code| if code.is_digit() { "digit" } else { "letter" };
        match self {
            Self::Fails(cause) | Self::NoRoomForData(cause) => cause.fmt(out),
            Self::LineTooLong { steps } => {
                write!(out, "too long: {steps} steps, and a line holds {}", Line::HARDWARE_STEPS)
            }
            Self::NoRoomForCell { cell, highest, excess_steps } => write!(
                out,
                "this program leaves cells up to A({highest}): {} to make room for {cell}",
                steps_must_go(*excess_steps)
            ),
            Self::ForeignWord { word, advice } => {
                write!(out, "the PC-1211 has no {word}: {advice}")
            }
            Self::LookAlike { typed, meant } => {
                write!(
                    out,
                    "this is the {} {typed}: is the {} {meant} meant?",
                    kind(typed),
                    kind(meant)
                )
            }
            Self::LetterInNumber { letter, digit, is_assigned: true } => {
                write!(out, "this multiplies by the letter {letter}: is the digit {digit} meant?")
            }
            Self::LetterInNumber { letter, digit, is_assigned: false } => {
                write!(out, "the letter {letter} is never assigned: is the digit {digit} meant?")
            }
            Self::Misspelt { meant } => write!(out, "this is no keyword: is {meant} meant?"),
            Self::QuoteLeftOpen { .. } => {
                write!(out, "this text runs to the end of the line: is a closing quote missing?")
            }
            Self::JumpToComparison => {
                write!(out, "this is a comparison, which gives 0 or 1, not a line to go to")
            }
            Self::NextWithoutFor(cell) => write!(out, "no FOR in the program loops on {cell}"),
            Self::ForWithoutNext(cell) => write!(out, "no NEXT {cell} ever repeats this loop"),
            Self::LoopFallsShort { last } => write!(
                out,
                "this loop ends at {} here, but a real machine may make one more pass, beyond \
                 the limit: make the limit {0}",
                Value::Number(*last).brief()
            ),
            Self::LongName => write!(
                out,
                "a variable's name is one letter: use one of A to Z, or A(27) and the cells after it"
            ),
            Self::InexactPower => write!(
                out,
                "a power may fall just short, and INT and comparisons see that: INT(3^2) is 8. \
                 Store it in a variable first, which rounds it, or multiply instead"
            ),
            Self::SplitEvidence(construct) => write!(out, "a real machine may refuse {construct}"),
            Self::NeverWritten(cell) => write!(
                out,
                "{cell} is read here, but no line gives it a value: is another variable meant?"
            ),
            Self::LikelySeed(cell) => write!(
                out,
                "{cell} feeds itself and is never set, so every run is the same: \
                 if it is a seed, add the comment ' @random {cell}"
            ),
            Self::Unreached { through } => {
                let lines = through.map(|last| format!(", or to those after it up to {last}"));
                let lines = lines.unwrap_or_default();
                write!(out, "nothing leads to this line{lines}: is a jump or a label mistyped?")
            }
        }
    }
}

impl fmt::Display for Construct {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::AfterJump => "anything after GOTO or RETURN, and it never runs",
            Self::BracketAsFactor => "a product that starts with a bracket and has no `*`",
            Self::CommaInDataFile => "a comma here; write `;`",
            Self::LargestLoopBound => "a loop bound beyond ±999",
            Self::LaterComputedSubscript => "a computed subscript after the first item",
            Self::NegativeBase => "a power of a negative number",
            Self::TextInCalculation => "a text comparison inside a calculation",
        })
    }
}

pub fn steps_must_go(count: usize) -> String {
    format!("{count} {} must go", if count == 1 { "step" } else { "steps" })
}
