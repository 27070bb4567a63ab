//! What an edit has changed, and how to change it back.

use crate::computer::basic::{LineEdit, LostPlace, OpenLoop};
use crate::computer::memory::Line;
use crate::computer::spelling;
use crate::listing::Respelled;
use crate::workbench::debug::{Reply, Undone};

fn text(line: &Line) -> String {
    spelling::write_line(line).text
}

pub(super) fn edit(edit: &LineEdit) -> Vec<String> {
    let mut rows = match (&edit.old, &edit.new) {
        (Some(old), Some(new)) => {
            vec![format!("stored {}", text(new)), format!("   was {}", text(old))]
        }
        (None, Some(new)) => vec![format!("stored {}", text(new))],
        (Some(old), None) => vec![format!("deleted {}", text(old)), "`undo` brings it back".into()],
        (None, None) => Vec::new(),
    };
    rows.extend(effects_on_run(edit));
    rows
}

fn effects_on_run(edit: &LineEdit) -> Vec<String> {
    let number = edit.number;
    let mut rows = Vec::new();
    let instead = if edit.new.is_some() { "the start of that line" } else { "the line after" };
    rows.extend(edit.lost.iter().map(|lost| match lost {
        LostPlace::Current => {
            format!("your place in line {number} is gone: the run goes on from {instead}")
        }
        LostPlace::Gosub => {
            format!("the open GOSUB of line {number} is gone: its RETURN goes to the line after")
        }
        LostPlace::For(cell) => {
            format!("the open FOR of line {number} is gone: NEXT {cell} goes to the line after")
        }
    }));
    rows.extend(edit.outdated_loops.iter().map(|OpenLoop { variable, limit, increment, .. }| {
        let step = if *increment == 1 { String::new() } else { format!(" and its step of {increment}") };
        format!("the open loop on {variable} keeps its limit of {limit}{step}: `goto {number}` starts it again")
    }));
    rows
}

pub(super) fn respelled(respelled: &Respelled) -> String {
    match respelled {
        Respelled::Lines(numbers) => {
            let numbers: Vec<String> = numbers.iter().map(ToString::to_string).collect();
            let lines = numbers.join(", ");
            format!(
                "line {lines} would now be read otherwise, so it is spelled anew in your listing"
            )
        }
        Respelled::Everything => {
            "this change cannot be made within your text as it is laid out, so the whole listing \
             is spelled anew"
                .into()
        }
    }
}

pub(super) fn renumbered(count: usize) -> String {
    let lines = if count == 1 { "1 line has".into() } else { format!("{count} lines have") };
    format!("{lines} another number")
}

pub(super) fn undone(undone: &Undone) -> Vec<String> {
    let changes = match undone {
        Undone::Restart => return vec!["undone: the restart, so the run before it is back".into()],
        Undone::Replacement => return vec!["undone: the program that was replaced is back".into()],
        Undone::Edit(changes) => changes,
    };
    let mut rows = Vec::new();
    for change in changes {
        if let Reply::Renumbered(count) = change {
            rows.push(format!("undone: {} again", renumbered(*count)));
        } else if let Reply::Edited(edit) = change {
            rows.push(match &edit.new {
                Some(line) => format!("undone: the line is again {}", text(line)),
                None => format!("undone: line {} is gone", edit.number),
            });
            rows.extend(effects_on_run(edit));
        }
    }
    if rows.is_empty() {
        rows.push("undone: the last change to the text".into());
    }
    rows
}
