//! Tells a listing that the terminal has pasted without marking it from keys that are only fast.

use crate::workbench::session::{Action, HostKey};

/// The words that a person types in PRO mode besides program lines.
const COMMANDS: [&str; 9] =
    ["NEW", "LIST", "MEM", "RUN", "CONT", "DEBUG", "CLOAD", "CSAVE", "CLEAR"];

/// Turns keys that came at once in PRO mode into a paste, if they start with a listing.
pub(super) fn mark_paste(mut actions: Vec<Action>) -> Vec<Action> {
    let text: String = actions.iter().map_while(character).collect();
    let rows: Vec<&str> = text.split_inclusive('\n').take_while(|row| !is_typing(row)).collect();
    let is_whole = match rows[..] {
        [only] => only.ends_with('\n') && only.contains('\t'),
        _ => true,
    };
    if is_whole && rows.iter().any(|row| is_numbered(row)) {
        let listing = rows.concat();
        actions.splice(..listing.chars().count(), [Action::Paste(listing)]);
    }
    actions
}

fn character(action: &Action) -> Option<char> {
    match *action {
        Action::Character(character) => Some(character),
        Action::Key(HostKey::Enter) => Some('\n'),
        Action::Key(HostKey::Tab) => Some('\t'),
        _ => None,
    }
}

fn is_numbered(row: &str) -> bool {
    row.trim_start().starts_with(char::is_numeric)
}

/// Whether `row` is a command, deletes a line, or begins with a Tab that can only mean MODE.
fn is_typing(row: &str) -> bool {
    let text = row.trim().to_ascii_uppercase();
    let word: String = text.chars().take_while(char::is_ascii_alphabetic).collect();
    let rest = text[word.len()..].trim_start();
    let is_abbreviation = !word.is_empty() && rest.starts_with('.');
    let is_command = !rest.starts_with(char::is_alphabetic)
        && COMMANDS.iter().any(|&name| name == word || is_abbreviation && name.starts_with(&word));
    let is_deletion = !text.is_empty() && text.chars().all(char::is_numeric);
    let is_indented = is_numbered(row) && !row.starts_with("\t\t") || text.starts_with(['\'', ':']);
    is_command || is_deletion || row.starts_with('\t') && !is_indented
}
