//! What stands beside the machine: the hint, instructions, the latest screens and the paper.

use std::collections::VecDeque;
use std::fmt::Display;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget as _, Wrap};

use super::{ALARM, FAINT, HEADING, HINT, KEY, View};
use crate::basic::Screen;
use crate::machine::PAPER_COLUMNS;
use crate::session::first_steps;
use crate::session::keymap::{self, KeyHelp};

pub(super) fn draw(area: Rect, buffer: &mut Buffer, view: &View<'_>) {
    let [hint, _, body, keys] =
        Layout::vertical([Length(1), Length(1), Fill(1), Length(1)]).areas(area);
    let paper_width = if view.paper.is_some() { PAPER_COLUMNS as u16 + 2 } else { 0 };
    let columns = [Fill(1), Length(Screen::COLUMNS as u16), Length(paper_width)];
    let columns = Layout::horizontal(&columns[..2 + usize::from(view.paper.is_some())])
        .spacing(2)
        .split(body);

    hint_line(view).render(hint, buffer);
    Paragraph::new(advice(view, columns[0].width.into()))
        .wrap(Wrap { trim: false })
        .render(columns[0], buffer);
    draw_latest(columns[1], buffer, "LAST SCREENS", view.screens, Style::new());
    if let Some(paper) = view.paper {
        let style = Style::new().fg(Color::Black).bg(Color::White);
        draw_latest(columns[2], buffer, "PRINTER", paper, style);
    }
    key_line(keymap::panel_bar()).render(keys, buffer);
    let status_row = Rect { y: hint.bottom(), ..hint }.intersection(area);
    Line::styled(&*view.status, FAINT).right_aligned().render(status_row, buffer);
}

pub(super) fn hint_line<'view>(view: &'view View<'_>) -> Line<'view> {
    let beep = view.is_beeping.then(|| Span::styled("♪ BEEP  ", ALARM));
    Line::from_iter(beep.into_iter().chain([Span::styled(&*view.hint, HINT)]))
}

pub(super) fn key_line(keys: impl Iterator<Item = KeyHelp>) -> Line<'static> {
    let spans = keys.flat_map(|KeyHelp { keys, meaning }| {
        [Span::styled(keys, KEY), Span::styled(format!(" {meaning}  "), FAINT)]
    });
    Line::from_iter(spans)
}

/// An error or a notice, above the listing's own instructions.
fn advice<'view>(view: &'view View<'_>, width: usize) -> Vec<Line<'view>> {
    let machine = view.debugger.machine();
    let notes = &view.debugger.listing().notes;
    let error = machine.error().into_iter().flat_map(|error| error.explanation(width));
    let mut lines: Vec<Line<'_>> = error.map(|line| Line::styled(line, ALARM)).collect();
    lines.extend(view.notices.iter().map(|notice| Line::styled(&**notice, KEY)));
    if !lines.is_empty() {
        lines.push(Line::default());
    }
    lines.extend(notes.title.iter().map(|title| Line::styled(title.to_uppercase(), HEADING)));
    lines.extend(notes.instructions.iter().map(Line::raw));
    if machine.view().program().lines.is_empty() {
        lines.push(Line::styled("FIRST STEPS", HEADING));
        lines.extend(first_steps().map(Line::raw));
    }
    lines
}

/// As many of the latest `rows` as fit under a heading.
fn draw_latest(
    area: Rect,
    buffer: &mut Buffer,
    heading: &str,
    rows: &VecDeque<impl Display>,
    style: Style,
) {
    let [top, rest] = Layout::vertical([Length(1), Fill(1)]).areas(area);
    Line::styled(heading, HEADING).render(top, buffer);
    let margin = if style.bg.is_some() { " " } else { "" };
    let latest = rows.iter().skip(rows.len().saturating_sub(rest.height.into()));
    let lines: Vec<Line<'_>> = latest.map(|row| Line::raw(format!("{margin}{row}"))).collect();
    Paragraph::new(lines).style(style).render(rest, buffer);
}
