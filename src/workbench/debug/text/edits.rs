//! What an edit has changed, and how to change it back.

use crate::computer::basic::{LineEdit, LostPlace, OpenLoop};
use crate::computer::memory::Line;
use crate::computer::spelling;
use crate::listing::Respelled;

pub(super) fn edit(edit: &LineEdit) -> Vec<String> {
    let text = |line: &Line| spelling::write_line(line).text;
    let number = edit.number;
    let mut rows = match (&edit.old, &edit.new) {
        (Some(old), Some(new)) => {
            vec![format!("stored {}", text(new)), format!("   was {}", text(old))]
        }
        (None, Some(new)) => vec![format!("stored {}", text(new))],
        (Some(old), None) => vec![
            format!("deleted {}", text(old)),
            "to get it back, type that line again, or go `back` past this point".into(),
        ],
        (None, None) => Vec::new(),
    };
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

pub(super) fn undone(line: &Line) -> String {
    if line.codes.is_empty() {
        format!("undone: the deletion of line {}", line.number)
    } else {
        format!("undone: {}", spelling::write_line(line).text)
    }
}
