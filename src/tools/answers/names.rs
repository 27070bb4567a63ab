//! Lets the name of a cell stand in an expression, as in `print money`.

use crate::computer::charset::Code;
use crate::computer::memory::{Cell, Memory, Value};
use crate::computer::spelling;
use crate::computer::syntax::SyntaxError;
use crate::listing::Notes;

/// Parses an expression that may name cells. The error says what is wrong with it.
pub fn read_expression<Tree>(
    text: &str,
    notes: &Notes,
    memory: &Memory,
    parse: fn(&[Code]) -> Result<Tree, SyntaxError>,
) -> Result<Tree, String> {
    let replaced = replace_names(text, notes, memory);
    // A misspelt name would be read as a product of letters, in silence.
    let unquoted = replaced.split('"').step_by(2);
    let mut words = unquoted.flat_map(|part| part.split(|one: char| !one.is_alphabetic()));
    if let Some(word) = words.find(|word| is_meant_as_name(word, memory)) {
        return Err(format!(
            "no cell is named `{word}`; a comment such as ' @cell A {word} names one"
        ));
    }
    let steps = spelling::read_fragment(&replaced, memory.program());
    parse(&steps.map_err(|unknown| unknown.to_string())?).map_err(|error| error.kind.to_string())
}

/// A word in lower case that would be three or more steps, as no function is.
fn is_meant_as_name(word: &str, memory: &Memory) -> bool {
    word.contains(char::is_lowercase)
        && spelling::read_fragment(word, memory.program()).is_ok_and(|steps| steps.len() >= 3)
}

/// `text` with each name replaced by its cell. The longest whole name wins, and of two cells with
/// one name, the first. A name of one letter never does, since that is a variable already.
pub fn replace_names(text: &str, notes: &Notes, memory: &Memory) -> String {
    let mut replaced = String::new();
    let mut rest = text;
    let mut is_quoted = false;
    while let Some(character) = rest.chars().next() {
        let follows_letter = replaced.ends_with(char::is_alphabetic) || replaced.ends_with('[');
        match name_at(rest, notes).filter(|_| !is_quoted && !follows_letter) {
            Some((cell, length)) => {
                let after = &rest[length..];
                rest = after.strip_prefix('$').unwrap_or(after);
                let is_text = after.starts_with('$') || is_meant_as_text(memory.get(cell), after);
                replaced += &variable(cell, is_text);
            }
            None => {
                is_quoted ^= matches!(character, '"' | '“' | '”');
                replaced.push(character);
                rest = &rest[character.len_utf8()..];
            }
        }
    }
    replaced
}

/// The cell whose name `text` starts with, and the length of that name.
fn name_at(text: &str, notes: &Notes) -> Option<(Cell, usize)> {
    let is_here = |name: &str| match text.split_at_checked(name.len()) {
        Some((start, after)) => {
            start.eq_ignore_ascii_case(name) && !after.starts_with(char::is_alphanumeric)
        }
        None => false,
    };
    // A name such as "10" would take the place of a number.
    let is_usable = |name: &str| name.len() > 1 && name.contains(char::is_alphabetic);
    let found = notes.cell_names().filter(|&(_, name)| is_usable(name) && is_here(name));
    found
        .map(|(cell, name)| (cell, name.len()))
        .min_by_key(|&(_, length)| std::cmp::Reverse(length))
}

/// By what it is set to or compared with, if that shows; otherwise by what it holds.
fn is_meant_as_text(held: Value, after: &str) -> bool {
    match after.trim_start().strip_prefix('=').and_then(|other| other.trim_start().chars().next()) {
        Some('"' | '“') => true,
        Some('0'..='9' | '.' | '-' | '+' | '(') => false,
        _ => held.as_number().is_none(),
    }
}

/// Spaces keep a letter from making a keyword with its neighbours.
fn variable(cell: Cell, is_text: bool) -> String {
    let sign = if is_text { "$" } else { "" };
    match cell.letter() {
        Some(letter) => format!(" {letter}{sign} "),
        None => format!(" A{sign}({}) ", cell.subscript()),
    }
}
