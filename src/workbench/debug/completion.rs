//! What Tab makes of a command line: the name of a command, or of a cell.

use super::{Debugger, parse};

/// A completer owns its words, so that a line editor on another thread can keep it.
#[derive(Clone, Debug, Default)]
pub struct Completer {
    cell_names: Vec<String>,
}

impl Debugger {
    pub(crate) fn completer(&self) -> Completer {
        let names = self.listing().notes.cell_names().map(|(_, name)| name.to_owned());
        let mut cell_names: Vec<String> = names.collect();
        cell_names.sort();
        cell_names.dedup();
        Completer { cell_names }
    }
}

impl Completer {
    /// For the text `before` the cursor: the byte at which its last word starts, and all that this
    /// word may become. A cell's name may be several words.
    pub fn complete(&self, before: &str) -> (usize, Vec<String>) {
        let commands = || parse::all_help().into_iter().map(|help| help.name).collect::<Vec<_>>();
        let Some((command, _)) = before.split_once(' ') else {
            return (0, starting_with(before, &commands()));
        };
        let words = match command {
            "help" | "h" => commands(),
            _ => self.cell_names.iter().map(String::as_str).collect(),
        };
        let separators = before.match_indices(|character: char| !character.is_alphanumeric());
        let starts = separators.map(|(at, separator)| at + separator.len());
        let mut attempts = starts.map(|start| (start, starting_with(&before[start..], &words)));
        attempts.find(|(_, found)| !found.is_empty()).unwrap_or((before.len(), Vec::new()))
    }
}

fn starting_with(typed: &str, words: &[&str]) -> Vec<String> {
    let matches = |word: &&&str| {
        word.get(..typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(typed))
    };
    words.iter().filter(matches).map(|&word| word.to_owned()).collect()
}
