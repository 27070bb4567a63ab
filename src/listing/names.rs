//! Lets the name of a cell stand in an expression, as in `print money`. Rules, options and the
//! debugger all read names here.

use std::fmt;

use super::Notes;
use crate::computer::charset::Code;
use crate::computer::memory::{Cell, Memory, Value};
use crate::computer::spelling;
use crate::computer::syntax::{self, SyntaxError};

/// Words that look like a name and are none. The machine would read them as a product of letters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    words: String,
    nearest: Option<String>,
}

impl fmt::Display for UnknownName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = &self.words;
        match &self.nearest {
            Some(name) => write!(out, "no cell is named `{words}`: did you mean `{name}`?"),
            None => write!(
                out,
                "no cell is named `{words}`: a comment such as ' @cell A {words} names one, \
                 and a product is written in capitals"
            ),
        }
    }
}

/// Parses an expression that may name cells. The error says what is wrong with it.
pub fn read_expression<Tree>(
    text: &str,
    notes: &Notes,
    memory: &Memory,
    parse: fn(&[Code]) -> Result<Tree, SyntaxError>,
) -> Result<Tree, String> {
    let replaced = replace_names(text, notes, memory).map_err(|unknown| unknown.to_string())?;
    let steps = spelling::read_fragment(&replaced, memory.program());
    parse(&steps.map_err(|unknown| unknown.to_string())?).map_err(|error| error.kind.to_string())
}

/// One fixed cell, by its variable or its name.
pub fn read_cell(text: &str, notes: &Notes, memory: &Memory) -> Result<Cell, String> {
    let item = read_expression(text, notes, memory, syntax::parse_item)?;
    let cell = item.as_place().and_then(|place| place.fixed_cell());
    cell.ok_or_else(|| "a cell is a letter, A(1) to A(204), or a cell's name".into())
}

/// `text` with each name replaced by its cell. The longest whole name wins, and of two cells with
/// one name, the first. A name of one letter never does, since that is a variable already.
pub fn replace_names(text: &str, notes: &Notes, memory: &Memory) -> Result<String, UnknownName> {
    let mut replaced = String::new();
    let mut rest = text;
    let mut is_quoted = false;
    while let Some(character) = rest.chars().next() {
        let follows_letter = replaced.ends_with(char::is_alphabetic) || replaced.ends_with('[');
        let may_be_name = !is_quoted && !follows_letter;
        let found = name_at(rest, notes).filter(|_| may_be_name);
        if may_be_name && character.is_alphabetic() {
            refuse_misspelling(rest, found.map_or(0, |(_, length)| length), notes, memory)?;
        }
        match found {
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
    Ok(replaced)
}

/// Looks at the words that `text` starts with, of which `known` bytes are a true name.
fn refuse_misspelling(
    text: &str,
    known: usize,
    notes: &Notes,
    memory: &Memory,
) -> Result<(), UnknownName> {
    let end = text.find(|one: char| !one.is_alphabetic() && one != ' ').unwrap_or(text.len());
    let words: Vec<&str> = text[..end].split_whitespace().collect();
    let steps_in =
        |words: &str| spelling::read_fragment(words, memory.program()).map(|it| it.len());
    let misses = notes.cell_names().filter_map(|(_, name)| {
        let typed = words.get(..name.split_whitespace().count())?.join(" ");
        // Two letters are a product, and one step is a keyword.
        let may_be_name = typed.len() > known.max(2) && steps_in(&typed) != Ok(1);
        Some((slips_between(&typed, name).filter(|_| may_be_name)?, typed, name))
    });
    if let Some((_, words, name)) =
        misses.min_by_key(|(slips, typed, _)| (usize::MAX - typed.len(), *slips))
    {
        return Err(UnknownName { words, nearest: Some(name.into()) });
    }
    // A function with its argument, such as `sinx`, is two steps.
    let word = words[0];
    if known == 0
        && word.contains(char::is_lowercase)
        && steps_in(word).is_ok_and(|steps| steps >= 3)
    {
        let has_word =
            |name: &&str| name.split(' ').any(|part| slips_between(word, part).is_some());
        let nearest = notes.cell_names().map(|(_, name)| name).find(has_word);
        return Err(UnknownName { words: word.into(), nearest: nearest.map(String::from) });
    }
    Ok(())
}

/// How many slips of the finger make `typed` of `meant`, if they are few enough to be likely.
pub fn slips_between(typed: &str, meant: &str) -> Option<usize> {
    let length = meant.chars().count();
    let slips = strsim::osa_distance(&typed.to_lowercase(), &meant.to_lowercase());
    (length >= 3 && slips <= 1 + usize::from(length > 5)).then_some(slips)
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
