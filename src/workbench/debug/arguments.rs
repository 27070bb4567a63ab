//! Reads what follows a command's name: lines, cells, expressions and paths.

use super::command::{Command, CommandError, FileRequest, Goal, Parsed, TrapChoice};
use super::parse::half_width;
use super::spelled::Spelled;
use super::traps::{Breakpoint, Watch};
use crate::computer::basic::Target;
use crate::computer::charset::{self, Code};
use crate::computer::machine::MachineView;
use crate::computer::memory::{Cell, Line, LineNumber};
use crate::computer::spelling;
use crate::computer::syntax::{self, Expr, SyntaxError};
use crate::listing::Notes;
use crate::listing::names::replace_names;

/// Lines, labels and cells are looked up as they are at this moment.
pub(super) struct Parser<'debugger> {
    pub machine: MachineView<'debugger>,
    pub notes: &'debugger Notes,
}

impl Parser<'_> {
    fn expression<Tree>(
        &self,
        text: &str,
        parse: fn(&[Code]) -> Result<Tree, SyntaxError>,
    ) -> Parsed<Spelled<Tree>> {
        if text.is_empty() {
            return Err(CommandError::NeedsExpression);
        }
        let steps = spelling::read_fragment(&self.without_names(text)?, self.machine.program());
        let steps = steps.map_err(CommandError::UnknownCharacter)?;
        let text = spelling::write_steps(&steps).text;
        match parse(&steps) {
            Ok(tree) => Ok(Spelled { text, tree }),
            Err(error) => Err(CommandError::Syntax { text, kind: error.kind }),
        }
    }

    fn without_names(&self, text: &str) -> Parsed<String> {
        replace_names(text, self.notes, self.machine.memory()).map_err(CommandError::UnknownName)
    }

    /// `100 A=1`, or `100` alone.
    pub fn edit(&self, text: &str) -> Parsed {
        let (digits, body) =
            text.split_at(text.find(|one: char| !one.is_numeric()).unwrap_or(text.len()));
        let digits = spelling::read_characters(digits).map_err(CommandError::UnknownCharacter)?;
        let number = charset::spell(&digits).parse().ok().and_then(LineNumber::new);
        let body = body.trim_start();
        let body = body.strip_prefix(':').filter(|rest| !rest.is_empty()).unwrap_or(body);
        let codes = spelling::read_statements(body, self.machine.program());
        let line = Line {
            number: number.ok_or(CommandError::BadLineNumber)?,
            codes: codes.map_err(CommandError::UnknownCharacter)?,
        };
        Ok(Command::Edit(Spelled { text: text.into(), tree: line }))
    }

    /// Splits `text` into the part before ` if` and the condition after it.
    fn conditional<'text>(&self, text: &'text str) -> (&'text str, Option<Parsed<Spelled<Expr>>>) {
        match text.to_ascii_lowercase().find(" if") {
            Some(at) if self.notes.cell_named(text).is_none() => {
                let condition = text[at + " if".len()..].trim();
                (text[..at].trim(), Some(self.expression(condition, syntax::parse_condition)))
            }
            _ => (text, None),
        }
    }

    /// `example` is shown if there is no `text`.
    fn target(&self, text: &str, example: &'static str) -> Parsed<Target> {
        Ok(self.line(required(text, example)?)?.0)
    }

    /// A line number or a label that exists, and the index of its line.
    fn line(&self, text: &str) -> Parsed<(Target, usize)> {
        let target = Target::named(text).map_err(CommandError::UnknownCharacter)?;
        Ok((target, self.machine.find_line(target).map_err(CommandError::NotFound)?))
    }

    /// Finds a cell by any variable that names it now, or by the name that a comment gave it.
    fn cell(&self, text: &str) -> Parsed<Cell> {
        if let Some(cell) = self.notes.cell_named(text) {
            return Ok(cell);
        }
        let Spelled { text, tree } = self.expression(text, syntax::parse_item)?;
        let place = tree.as_place().ok_or(CommandError::NotACell(text))?;
        self.machine.locate(&place).map_err(|error| CommandError::NotFound(error.kind))
    }
}

pub(super) fn breakpoint(parser: &Parser<'_>, text: &str) -> Parsed {
    if text.is_empty() {
        return Ok(Command::ListTraps);
    }
    let (place, condition) = parser.conditional(text);
    let (target, _) = parser.line(place)?;
    Ok(Command::Break(Breakpoint { target, condition: condition.transpose()? }))
}

pub(super) fn watch(parser: &Parser<'_>, text: &str) -> Parsed {
    if text.is_empty() {
        return Ok(Command::ListTraps);
    }
    let (name, condition) = parser.conditional(text);
    Ok(Command::Watch(Watch { cell: parser.cell(name)?, condition: condition.transpose()? }))
}

pub(super) fn delete(parser: &Parser<'_>, text: &str) -> Parsed {
    if text.is_empty() {
        return Ok(Command::Delete(TrapChoice::All));
    }
    Ok(Command::Delete(TrapChoice::One {
        number: text.parse().ok(),
        line: parser.line(text).ok().map(|(_, index)| index),
        cell: parser.cell(text).ok(),
    }))
}

pub(super) fn print(parser: &Parser<'_>, text: &str) -> Parsed {
    parser.expression(text, syntax::parse_item).map(Command::Print)
}

pub(super) fn list(parser: &Parser<'_>, text: &str) -> Parsed {
    if text.is_empty() {
        return Ok(Command::List(None));
    }
    let bound = |text: &str, open: u16| match text.trim() {
        "" => Some(open),
        digits => digits.parse().ok(),
    };
    if let Some((first, last)) = text.split_once(',')
        && let (Some(first), Some(last)) = (bound(first, 0), bound(last, u16::MAX))
    {
        return Ok(Command::ListRange(first, last));
    }
    parser.line(text).map(|(_, index)| Command::List(Some(index)))
}

pub(super) fn why(parser: &Parser<'_>, text: &str) -> Parsed {
    parser.cell(text).map(Command::Why)
}

/// A word that is both a cell and a label, such as `A`, is the cell. In quotes it is the label.
pub(super) fn uses(parser: &Parser<'_>, text: &str) -> Parsed {
    let line = parser.line(required(text, "uses 500")?);
    let line = line.map(|(_, index)| Command::UsesOfLine(index));
    if text.starts_with('"') || text.parse::<i32>().is_ok() {
        return line;
    }
    parser.cell(text).map(Command::UsesOfCell).or_else(|error| line.or(Err(error)))
}

pub(super) fn set(parser: &Parser<'_>, text: &str) -> Parsed {
    Ok(Command::Set(parser.without_names(text)?))
}

pub(super) fn until(parser: &Parser<'_>, text: &str) -> Parsed {
    Ok(Command::Move(Goal::Until(parser.target(text, "until 690")?), 1))
}

pub(super) fn goto(parser: &Parser<'_>, text: &str) -> Parsed {
    parser.target(text, "goto 40").map(Command::Goto)
}

pub(super) fn call(parser: &Parser<'_>, text: &str) -> Parsed {
    parser.target(text, "call 500").map(Command::Call)
}

pub(super) fn name(parser: &Parser<'_>, text: &str) -> Parsed {
    let (cell, name) = text.split_once(' ').ok_or(CommandError::NeedsArguments("name W money"))?;
    Ok(Command::Name(parser.cell(cell)?, name.trim().into()))
}

pub(super) fn note(parser: &Parser<'_>, text: &str) -> Parsed {
    let (line, note) =
        text.split_once(' ').ok_or(CommandError::NeedsArguments("note 500 draws a card"))?;
    Ok(Command::Note(parser.line(&half_width(line))?.1, note.trim().into()))
}

pub(super) fn save(_: &Parser<'_>, text: &str) -> Parsed {
    Ok(Command::File(FileRequest::Save((!text.is_empty()).then(|| path(text)))))
}

pub(super) fn open(_: &Parser<'_>, text: &str) -> Parsed {
    Ok(Command::File(FileRequest::Open(path(required(text, "open mine.bas")?))))
}

pub(super) fn tape(_: &Parser<'_>, text: &str) -> Parsed {
    Ok(Command::File(FileRequest::InsertTape(path(required(text, "tape side-a.wav")?))))
}

fn required<'text>(text: &'text str, example: &'static str) -> Parsed<&'text str> {
    if text.is_empty() { Err(CommandError::NeedsArguments(example)) } else { Ok(text) }
}

/// A file manager puts quotes round a path that is copied or dropped.
fn path(text: &str) -> String {
    let unquoted =
        ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote));
    unquoted.unwrap_or(text).into()
}
