//! The command table, and the one parser that makes a [`Command`] of a typed line.

use super::command::{Command, CommandError, CommandHelp, Goal, Spelled, TrapChoice};
use super::traps::Breakpoint;
use crate::basic::Target;
use crate::charset::Code;
use crate::listing::{self, Notes, printable};
use crate::machine::MachineView;
use crate::memory::{Cell, Line};
use crate::syntax::{self, SyntaxError};

type Parsed<T = Command> = Result<T, CommandError>;

/// What a command takes after its name.
enum Arguments {
    None(fn() -> Command),
    /// A count, which is 1 if left out.
    Count(fn(u64) -> Command),
    Text(fn(&Parser<'_>, &str) -> Parsed),
}

struct Entry {
    help: CommandHelp,
    arguments: Arguments,
}

const fn entry(usage: [&'static str; 3], purpose: &'static str, arguments: Arguments) -> Entry {
    let help = CommandHelp { name: usage[0], short: usage[1], arguments: usage[2], purpose };
    Entry { help, arguments }
}

/// Each row: the name, its short form and its arguments; what it does; how it is read.
static COMMANDS: [Entry; 20] = [
    entry(["step", "s", "[N]"], "run one line", Arguments::Count(|n| Command::Move(Goal::Line, n))),
    entry(
        ["stmt", "t", "[N]"],
        "run one statement",
        Arguments::Count(|n| Command::Move(Goal::Statement, n)),
    ),
    entry(
        ["next", "n", "[N]"],
        "run one line, over its GOSUBs",
        Arguments::Count(|n| Command::Move(Goal::LineOver, n)),
    ),
    entry(
        ["finish", "f", ""],
        "run until this subroutine returns",
        Arguments::None(|| Command::Move(Goal::Return, 1)),
    ),
    entry(
        ["continue", "c", ""],
        "run on to a breakpoint or watch",
        Arguments::None(|| Command::Move(Goal::Trap, 1)),
    ),
    entry(["back", "u", "[N]"], "undo a line", Arguments::Count(Command::Back)),
    entry(
        ["reverse", "r", ""],
        "run backwards to a breakpoint or watch",
        Arguments::None(|| Command::Reverse),
    ),
    entry(
        ["break", "b", "LINE|LABEL [if EXPR]"],
        "stop before a line; alone, list the stops",
        Arguments::Text(breakpoint),
    ),
    entry(["watch", "w", "CELL"], "stop after a write, by whichever name", Arguments::Text(watch)),
    entry(
        ["delete", "d", "[N|LINE|CELL]"],
        "remove that stop; alone, all of them",
        Arguments::Text(delete),
    ),
    entry(["print", "p", "EXPR"], "show a value, changing nothing", Arguments::Text(print)),
    entry(["set", "", "A=1"], "assign", Arguments::Text(|_, text| Ok(Command::Set(text.into())))),
    entry(
        ["vars", "v", ""],
        "the cells that are named or not 0",
        Arguments::None(|| Command::Cells),
    ),
    entry(["where", "bt", ""], "the GOSUB and FOR stacks", Arguments::None(|| Command::Stacks)),
    entry(["list", "l", "[LINE|LABEL]"], "the source around here, or there", Arguments::Text(list)),
    entry(["mem", "m", ""], "how the steps are used", Arguments::None(|| Command::MemoryUse)),
    entry(["why", "y", "CELL"], "the latest writes to a cell", Arguments::Text(why)),
    entry(
        ["restart", "", ""],
        "read the file again; stops are kept",
        Arguments::None(|| Command::Restart),
    ),
    entry(
        ["help", "h", "[COMMAND]"],
        "this list; an empty line repeats a step",
        Arguments::Text(help),
    ),
    entry(["quit", "q", ""], "leave", Arguments::None(|| Command::Quit)),
];

pub(super) fn all_help() -> Vec<&'static CommandHelp> {
    COMMANDS.iter().map(|entry| &entry.help).collect()
}

/// By its name, its short form, or the start of its name.
fn find_entry(word: &str) -> Parsed<&'static Entry> {
    let word = if word == "?" { "help".into() } else { word.to_lowercase() };
    let exact = COMMANDS.iter().find(|entry| entry.help.name == word || entry.help.short == word);
    let mut begun = COMMANDS.iter().filter(|entry| entry.help.name.starts_with(&word));
    match (exact, begun.next(), begun.next()) {
        (Some(entry), ..) | (None, Some(entry), None) => Ok(entry),
        (None, Some(first), Some(second)) => {
            let candidates = [first.help.name, second.help.name];
            Err(CommandError::AmbiguousCommand { word, candidates })
        }
        (None, None, _) => {
            let distance = |name: &&str| strsim::osa_distance(name, &word);
            let names = COMMANDS.iter().map(|entry| entry.help.name);
            let nearest = names.min_by_key(distance).filter(|name| distance(name) <= 2);
            Err(CommandError::UnknownCommand { nearest: nearest.filter(|_| word.len() > 2), word })
        }
    }
}

/// Lines, labels and cells are looked up as they are at this moment.
pub(super) struct Parser<'debugger> {
    pub machine: MachineView<'debugger>,
    pub notes: &'debugger Notes,
}

impl Parser<'_> {
    pub fn command(&self, line: &str) -> Parsed {
        let line = printable(line.trim());
        if line.is_empty() {
            return Ok(Command::Repeat);
        }
        if line.len() > 2 * Line::MAX_STEPS {
            return Err(CommandError::TooLong);
        }
        let (word, text) = line.split_once(' ').unwrap_or((&line, ""));
        let text = text.trim();
        let Entry { help, arguments } = find_entry(word)?;
        match arguments {
            Arguments::None(command) if text.is_empty() => Ok(command()),
            Arguments::None(_) => Err(CommandError::TakesNothing(help.name)),
            Arguments::Count(command) if text.is_empty() => Ok(command(1)),
            Arguments::Count(command) => {
                let count = text.parse().ok().filter(|&count| count > 0);
                count.map(command).ok_or(CommandError::NeedsCount(help.name))
            }
            Arguments::Text(read) => read(self, text),
        }
    }

    fn expression<Tree>(
        &self,
        text: &str,
        parse: fn(&[Code]) -> Result<Tree, SyntaxError>,
    ) -> Parsed<Spelled<Tree>> {
        if text.is_empty() {
            return Err(CommandError::NeedsExpression);
        }
        let steps = listing::read_fragment(text, self.machine.program());
        let steps = steps.map_err(CommandError::UnknownCharacter)?;
        let text = listing::write_steps(&steps).text;
        match parse(&steps) {
            Ok(tree) => Ok(Spelled { text, tree }),
            Err(error) => Err(CommandError::Syntax { text, kind: error.kind }),
        }
    }

    /// A line number or a label that exists, and the index of its line.
    fn line(&self, text: &str) -> Parsed<(Target, usize)> {
        let target = Target::named(text).map_err(CommandError::UnknownCharacter)?;
        Ok((target, self.machine.find_line(target).map_err(CommandError::NotFound)?))
    }

    /// By any variable that names it now, or by the name that a comment gave it.
    fn cell(&self, text: &str) -> Parsed<Cell> {
        if let Some(cell) = self.notes.cell_named(text) {
            return Ok(cell);
        }
        let Spelled { text, tree } = self.expression(text, syntax::parse_item)?;
        let place = tree.as_place().ok_or(CommandError::NotACell(text))?;
        self.machine.locate(&place).map_err(|error| CommandError::NotFound(error.kind))
    }
}

fn breakpoint(parser: &Parser<'_>, text: &str) -> Parsed {
    if text.is_empty() {
        return Ok(Command::ListTraps);
    }
    let (place, condition) = match text.to_ascii_lowercase().find(" if") {
        Some(at) => (&text[..at], Some(text[at + " if".len()..].trim())),
        None => (text, None),
    };
    let (target, _) = parser.line(place)?;
    let condition = condition.map(|text| parser.expression(text, syntax::parse_condition));
    Ok(Command::Break(Breakpoint { target, condition: condition.transpose()? }))
}

fn watch(parser: &Parser<'_>, text: &str) -> Parsed {
    if text.is_empty() { Ok(Command::ListTraps) } else { parser.cell(text).map(Command::Watch) }
}

fn delete(parser: &Parser<'_>, text: &str) -> Parsed {
    if text.is_empty() {
        return Ok(Command::Delete(TrapChoice::All));
    }
    Ok(Command::Delete(TrapChoice::One {
        number: text.parse().ok(),
        line: parser.line(text).ok().map(|(_, index)| index),
        cell: parser.cell(text).ok(),
    }))
}

fn print(parser: &Parser<'_>, text: &str) -> Parsed {
    parser.expression(text, syntax::parse_item).map(Command::Print)
}

fn list(parser: &Parser<'_>, text: &str) -> Parsed {
    if text.is_empty() {
        return Ok(Command::List(None));
    }
    parser.line(text).map(|(_, index)| Command::List(Some(index)))
}

fn why(parser: &Parser<'_>, text: &str) -> Parsed {
    parser.cell(text).map(Command::Why)
}

fn help(_: &Parser<'_>, text: &str) -> Parsed {
    if text.is_empty() {
        return Ok(Command::Help(None));
    }
    find_entry(text).map(|entry| Command::Help(Some(&entry.help)))
}
