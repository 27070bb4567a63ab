//! The key map that F1 shows.

use ratatui::buffer::Buffer;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget as _};

use super::{HEADING, HINT, KEY};

/// A row without keys is a heading.
const ROWS: [(&str, &str); 22] = [
    ("", "THE MACHINE'S KEYS"),
    ("letters, digits, signs", "type themselves, shifted ones too"),
    ("@   &   _   \\", "π, √, Exp and ¥; or spell [PI] [SQR] [E] [Y]"),
    ("Enter", "ENTER"),
    ("Tab", "MODE: DEF, RUN, PRO, RESERVE"),
    ("F2", "SHFT; then a letter is a DEF or reserve key"),
    ("F3", "CL: clears the entry or an error"),
    ("Esc", "ON: BREAK while a program runs, otherwise CA"),
    ("arrows", "↑ ↓ ◀ ▶"),
    ("Insert Delete Backspace", "INS, DEL, and ◀ with DEL"),
    ("", "THE EMULATOR"),
    ("F4", "open or close the inspector"),
    ("F5", "run the program again"),
    ("F6", "speed: real, fast, max"),
    ("F7", "printer on or off"),
    ("F8", "save the program as a .bas file"),
    ("Ctrl-Q", "switch off"),
    ("", "THE INSPECTOR"),
    ("↓   →   ↑", "step a line, step a statement, go back a line"),
    ("F5   Esc", "continue, stop"),
    ("PgUp PgDn   F9", "choose a line, set its breakpoint; or click"),
    ("help", "typed on the command line, lists the commands"),
];

pub(super) fn draw(buffer: &mut Buffer) {
    let rows = ROWS.iter().map(|&(keys, meaning)| match keys {
        "" => Line::styled(meaning, HEADING),
        _ => Line::from(vec![Span::styled(format!("  {keys:<26}"), KEY), Span::raw(meaning)]),
    });
    let lines: Vec<Line<'_>> =
        rows.chain([Line::default(), Line::styled("Any key closes this.", HINT)]).collect();
    Paragraph::new(lines).render(buffer.area, buffer);
}
