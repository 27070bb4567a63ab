//! The command table, and the one parser that makes a [`Command`] of a typed line.

use unicode_normalization::UnicodeNormalization as _;

use super::arguments::{
    Parser, breakpoint, call, delete, goto, list, name, note, open, print, save, set, tape, until,
    uses, watch, why,
};
use super::command::{Command, CommandError, CommandHelp, FileRequest, Goal, Parsed};
use crate::computer::memory::Line;
use crate::listing::printable;

/// What a command takes after its name.
enum Arguments {
    None(fn() -> Command),
    /// A count, which is 1 if left out.
    Count(fn(u64) -> Command),
    Text(fn(&Parser<'_>, &str) -> Parsed),
}

struct CommandRow {
    help: CommandHelp,
    arguments: Arguments,
}

const fn entry(
    usage: [&'static str; 3],
    purpose: &'static str,
    arguments: Arguments,
) -> CommandRow {
    let help = CommandHelp { name: usage[0], short: usage[1], arguments: usage[2], purpose };
    CommandRow { help, arguments }
}

/// Each row: the name, its short form and its arguments; what it does; how it is read.
static COMMANDS: [CommandRow; 30] = [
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
    entry(["until", "", "LINE|LABEL"], "run to there", Arguments::Text(until)),
    entry(["goto", "", "LINE|LABEL"], "make that the next line", Arguments::Text(goto)),
    entry(
        ["call", "", "LINE|LABEL"],
        "run that subroutine, and come back here",
        Arguments::Text(call),
    ),
    entry(["back", "u", "[N]"], "go back a line; your edits stay", Arguments::Count(Command::Back)),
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
    entry(
        ["watch", "w", "CELL [if EXPR]"],
        "stop after a write, by whichever name",
        Arguments::Text(watch),
    ),
    entry(
        ["delete", "d", "[N|LINE|CELL]"],
        "remove that stop; alone, all of them",
        Arguments::Text(delete),
    ),
    entry(["print", "p", "EXPR"], "show a value, changing nothing", Arguments::Text(print)),
    entry(["set", "", "A=1"], "assign", Arguments::Text(set)),
    entry(
        ["vars", "v", ""],
        "the cells that are named or not 0",
        Arguments::None(|| Command::Cells),
    ),
    entry(["where", "bt", ""], "the GOSUB and FOR stacks", Arguments::None(|| Command::Stacks)),
    entry(
        ["list", "l", "[LINE|LABEL|FROM,TO]"],
        "the source around here, or there",
        Arguments::Text(list),
    ),
    entry(["mem", "m", ""], "how the steps are used", Arguments::None(|| Command::MemoryUse)),
    entry(["why", "y", "CELL"], "the latest writes to a cell", Arguments::Text(why)),
    entry(["uses", "", "CELL|LINE"], "who reads, writes or jumps to it", Arguments::Text(uses)),
    entry(["name", "", "CELL TEXT"], "name a cell", Arguments::Text(name)),
    entry(["note", "", "LINE TEXT"], "comment a line", Arguments::Text(note)),
    entry(
        ["undo", "", ""],
        "take back the last edit or restart",
        Arguments::None(|| Command::Undo),
    ),
    entry(["save", "", "[FILE]"], "write the listing with its comments", Arguments::Text(save)),
    entry(["open", "", "PROGRAM"], "load another program", Arguments::Text(open)),
    entry(["tape", "", "PATH"], "put a cassette in", Arguments::Text(tape)),
    entry(
        ["restart", "", ""],
        "read the file again; stops are kept",
        Arguments::None(|| Command::File(FileRequest::Restart)),
    ),
    entry(
        ["help", "h", "[COMMAND]"],
        "this list; an empty line repeats a step",
        Arguments::Text(help),
    ),
    entry(["quit", "q", ""], "leave", Arguments::None(|| Command::Quit)),
];

/// Storing a line has no command name, but has its own help.
pub(super) static EDIT_HELP: CommandHelp = CommandHelp {
    name: "100",
    short: "",
    arguments: "[STATEMENTS]",
    purpose: "store or delete that line, and stay where you are",
};

pub(super) fn all_help() -> Vec<&'static CommandHelp> {
    COMMANDS.iter().map(|entry| &entry.help).collect()
}

/// Finds a command by its name, its short form, or the start of its name.
fn find_entry(word: &str) -> Parsed<&'static CommandRow> {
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

impl Parser<'_> {
    pub fn command(&self, line: &str) -> Parsed {
        let line = printable(line.trim());
        if line.is_empty() {
            return Ok(Command::Repeat);
        }
        if line.len() > 2 * Line::MAX_STEPS {
            return Err(CommandError::TooLong);
        }
        if line.starts_with(char::is_numeric) {
            return self.edit(&line);
        }
        let (word, text) = line.split_once(' ').unwrap_or((&line, ""));
        let CommandRow { help, arguments } = find_entry(&half_width(word))?;
        // Names, comments and paths are the person's own words, whatever their width.
        let is_free_text = ["name", "note", "save", "open", "tape"].contains(&help.name);
        let is_cells_name =
            self.notes.cell_names().any(|(_, name)| !name.is_ascii() && text.contains(name));
        let text = if is_free_text || is_cells_name { text.into() } else { half_width(text) };
        let text = text.trim();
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
}

/// A Japanese keyboard types `ｓｔｅｐ` as readily as `step`.
pub(super) fn half_width(text: &str) -> String {
    let narrow = |character: char| match character {
        '！'..='～' => character.nfkc().next().unwrap_or(character),
        _ => character,
    };
    text.chars().map(narrow).collect()
}

fn help(_: &Parser<'_>, text: &str) -> Parsed {
    if text.is_empty() {
        return Ok(Command::Help(None));
    }
    find_entry(text).map(|entry| Command::Help(Some(&entry.help)))
}
