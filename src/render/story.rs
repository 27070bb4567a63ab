//! The inspector's bottom pane: what the last step did, an error, or a command's reply.

use ratatui::style::Style;
use ratatui::text::Line;

use super::{ALARM, Inspector, KEY};
use crate::debug::{Debugger, INPUTS_LEAD};

/// A title, and the lines that fit in `rows`. The title says so if some do not.
pub(super) fn tell<'all>(
    debugger: &'all Debugger,
    state: &'all Inspector,
    width: usize,
    rows: usize,
) -> (String, Vec<Line<'all>>) {
    if state.has_long_reply() {
        let first = state.reply_scroll.min(state.replies.len().saturating_sub(rows));
        let shown = state.replies.iter().skip(first).take(rows);
        let title = match state.replies.len() {
            all if all > rows => {
                format!("REPLY, {} to {} of {all}: PgUp and PgDn scroll", first + 1, first + rows)
            }
            _ => "REPLY".into(),
        };
        return (title, shown.map(|reply| Line::styled(&**reply, KEY)).collect());
    }
    let (title, mut told, style) = match debugger.machine().error() {
        Some(error) => ("ERROR", error.explanation(width), ALARM),
        None => ("LAST STEP", debugger.last_step().lines.clone(), Style::new()),
    };
    let rows = rows.saturating_sub(state.replies.len());
    // What went into a statement matters less than what came of it.
    while told.len() > rows
        && let Some(inputs) =
            told.iter().rposition(|line| line.trim_start().starts_with(INPUTS_LEAD))
    {
        told.remove(inputs);
    }
    let hidden = told.len().saturating_sub(rows);
    let title =
        if hidden > 0 { format!("{title}, after {hidden} more rows") } else { title.into() };
    let told = told.into_iter().skip(hidden).map(|line| Line::styled(line, style));
    (title, told.chain(state.replies.iter().map(|reply| Line::styled(&**reply, KEY))).collect())
}
