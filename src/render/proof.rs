//! The panel in PRO mode: the listing, the steps left, and what `check` finds.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget as _, Wrap};

use super::{ALARM, COMMENT, FAINT, HEADING, HINT, KEY, View, with_signs};
use crate::computer::memory::STEPS_PER_CELL;
use crate::computer::spelling;
use crate::listing::Severity;
use crate::tools::report::counted;
use crate::workbench::session::Proofreading;

/// `alerts` are the error and the notices, which come before the findings.
pub(super) fn draw(
    area: Rect,
    buffer: &mut Buffer,
    view: &View<'_>,
    proof: &Proofreading,
    alerts: Vec<Line<'_>>,
) {
    let [left, right] = Layout::horizontal([Fill(3), Fill(2)]).spacing(2).areas(area);
    let [heading, lines] = Layout::vertical([Length(1), Fill(1)]).areas(left);
    let total = view.debugger.machine().view().memory().model().steps();
    let room = match total.checked_sub(proof.program.steps()) {
        Some(free) => Span::raw(format!(
            "{free} steps left, {}",
            counted((free / STEPS_PER_CELL) as u64, "memory")
        )),
        None => Span::styled(format!("{} steps too many", proof.program.steps() - total), ALARM),
    };
    Line::from(vec![Span::styled("LISTING  ", HEADING), room]).render(heading, buffer);
    draw_listing(lines, buffer, view, proof);

    let mut rows = alerts;
    rows.push(Line::styled("CHECK", HEADING));
    for finding in &proof.findings {
        rows.push(Line::styled(finding.message(), style(finding.severity())));
    }
    if proof.findings.is_empty() {
        rows.push(Line::styled("nothing is wrong", FAINT));
    }
    Paragraph::new(rows).wrap(Wrap { trim: false }).render(right, buffer);
}

fn style(severity: Severity) -> Style {
    match severity {
        Severity::Error => ALARM,
        Severity::Warning | Severity::Note => HINT,
    }
}

fn draw_listing(area: Rect, buffer: &mut Buffer, view: &View<'_>, proof: &Proofreading) {
    let mut rows = Vec::new();
    let mut focus_row = 0;
    for (index, line) in proof.program.lines.iter().enumerate() {
        let comments = view.debugger.comments_in(&proof.program, index);
        rows.extend(comments.into_iter().map(|text| Line::styled(format!("  ' {text}"), COMMENT)));
        let finding = proof.findings.iter().find(|finding| finding.line == Some(line.number));
        let mark = finding.map_or(Span::raw("  "), |one| Span::styled("! ", style(one.severity())));
        let is_in_focus = proof.focus == Some(index);
        if is_in_focus {
            focus_row = rows.len();
        }
        let text = with_signs(&spelling::write_line(line).text);
        rows.push(Line::from(vec![
            mark,
            Span::styled(text, if is_in_focus { KEY } else { Style::new() }),
        ]));
    }
    let height = usize::from(area.height);
    let first = focus_row.saturating_sub(height / 2).min(rows.len().saturating_sub(height));
    Paragraph::new(rows.split_off(first)).render(area, buffer);
}
