//! Why a command was refused, and what to do instead.

use std::fmt;

use crate::workbench::debug::command::{CommandError, HistoryEdge};

impl fmt::Display for CommandError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLong => write!(out, "that is too long for a command"),
            Self::UnknownCommand { word, nearest } => {
                let guess = nearest.map(|name| format!(" did you mean `{name}`?"));
                let guess = guess.unwrap_or_default();
                write!(out, "there is no command `{word}`:{guess} `help` lists them")
            }
            Self::AmbiguousCommand { word, candidates: [first, second] } => {
                write!(out, "`{word}` could be `{first}` or `{second}`")
            }
            Self::NeedsCount(name) => write!(out, "`{name}` takes a count, as in `{name} 3`"),
            Self::TakesNothing(name) => write!(out, "`{name}` takes nothing after it"),
            Self::NeedsArguments(example) => {
                write!(out, "something is missing: write it as `{example}`")
            }
            Self::BadLineNumber => write!(out, "a line number runs from 1 to 999"),
            Self::BadLine(error) => {
                let number = error.line().map(|number| number.to_string()).unwrap_or_default();
                let place = error.underlined(usize::MAX).join("\n");
                write!(out, "line {number} is not stored: {error}\n{place}")
            }
            Self::UnreadableText(error) => {
                let row = error.place().map(|place| format!("row {}: ", place.row));
                write!(out, "nothing is stored: {}{}", row.unwrap_or_default(), error.message())
            }
            Self::TooLarge(error) => write!(out, "nothing is stored: {error}"),
            Self::NotStored { number, reason } => {
                write!(out, "line {number} is not stored: {reason}")
            }
            Self::CellInTheWay { number, cell } => {
                match number {
                    Some(number) => write!(out, "line {number} is not stored")?,
                    None => write!(out, "nothing is stored")?,
                }
                write!(
                    out,
                    ": the program would grow over {cell}, which is in use; \
                     shorten it, or `set {cell}=0`"
                )
            }
            Self::NeedsRestart { twice: Some(number) } => write!(
                out,
                "nothing is stored: there are two lines {number}. Delete one, or restart to run both"
            ),
            Self::NeedsRestart { twice: None } => {
                write!(
                    out,
                    "nothing is stored: the run cannot follow lines into another part, so restart it"
                )
            }
            Self::AlreadyInCall => {
                write!(out, "a `call` is under way: `finish` it first, or go `back`")
            }
            Self::NeedsExpression => write!(out, "an expression must follow, such as A(Z)"),
            Self::UnknownCharacter(unknown) => unknown.fmt(out),
            Self::UnknownName(unknown) => unknown.fmt(out),
            Self::Syntax { text, kind } => write!(out, "cannot read {text}: {kind}"),
            Self::NotACell(text) => {
                write!(out, "{text} is not a cell: name one, such as O or A(31)")
            }
            Self::NotFound(cause) => cause.fmt(out),
            Self::CannotEvaluate { text, cause } => write!(out, "{text}: {cause}"),
            Self::CannotSet(error) => write!(out, "cannot set that: {error}"),
            Self::NothingToUndo => write!(out, "there is no edit or restart to undo"),
            Self::NoTraps => {
                write!(out, "nothing is set: try `break 500`, `break 500 if Y=1` or `watch A(31)`")
            }
            Self::NoSuchTrap => {
                write!(out, "there is no such breakpoint or watch: `break` lists them")
            }
            Self::ProgramHasFailed => {
                write!(out, "an error has stopped the program: go `back`, or `restart`")
            }
            Self::ProgramHasEnded => write!(out, "the program has ended: go `back`, or `restart`"),
            Self::NoSubroutine => write!(out, "no GOSUB is open, so there is nothing to finish"),
            Self::NoEarlierHistory(edge) => edge.fmt(out),
        }
    }
}

impl fmt::Display for HistoryEdge {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::StartOfRun => "this is the start of the run: there is no earlier history",
            Self::Forgotten => "this is the edge of history: earlier statements are forgotten",
        })
    }
}
