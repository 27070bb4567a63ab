//! The inspector's bottom pane: what the last step did, an error, or a command's reply.

use ratatui::style::Style;
use ratatui::text::Line;

use super::{ALARM, Inspector, KEY, with_signs};
use crate::tools::report::counted;
use crate::workbench::debug::Debugger;
use crate::workbench::debug::text::{self, StoryRow};
use crate::workbench::session::keymap::Binding;

/// A title, and the lines that fit in `rows`. The title says so if some do not.
pub(super) fn lines<'all>(
    debugger: &'all Debugger,
    state: &'all Inspector,
    width: usize,
    rows: usize,
) -> (String, Vec<Line<'all>>) {
    if state.has_long_reply() {
        let first = state.reply_scroll.min(state.reply.len().saturating_sub(rows));
        let shown = state.reply.iter().skip(first).take(rows);
        let title = match state.reply.len() {
            all if all > rows => scrolling_title("REPLY", first, rows, all),
            _ => "REPLY".into(),
        };
        return (title, shown.map(|reply| Line::styled(&**reply, KEY)).collect());
    }
    let (title, mut told, style) = match debugger.error() {
        Some(error) => {
            ("ERROR", error.explanation(width).into_iter().map(StoryRow::main).collect(), ALARM)
        }
        None => (
            "LAST STEP",
            text::explanation(debugger.last_move(), &debugger.listing().notes),
            Style::new(),
        ),
    };
    let rows = rows.saturating_sub(state.reply.len());
    let replies = state.reply.iter().map(|reply| Line::styled(&**reply, KEY));
    let as_line = |row: StoryRow| Line::styled(with_signs(&row.text), style);
    if let Some(scroll) = state.story_scroll.filter(|_| told.len() > rows) {
        let first = told.len().saturating_sub(rows + scroll);
        let title = scrolling_title(title, first, rows, told.len());
        let shown = told.into_iter().skip(first).take(rows);
        return (title, shown.map(as_line).chain(replies).collect());
    }
    while told.len() > rows
        && let Some(detail) = told.iter().rposition(|row| row.is_detail)
    {
        told.remove(detail);
    }
    let hidden = told.len().saturating_sub(rows);
    let title = if hidden > 0 {
        format!("{title}, after {}", counted(hidden as u64, "more row"))
    } else {
        title.into()
    };
    let told = told.into_iter().skip(hidden).map(as_line);
    (title, told.chain(replies).collect())
}

fn scrolling_title(title: &str, first: usize, rows: usize, all: usize) -> String {
    let [up, down] = [Binding::SelectAbove, Binding::SelectBelow].map(Binding::key_name);
    format!("{title}, {} to {} of {all}: {up} and {down} scroll", first + 1, first + rows)
}
