//! What stands beside the machine: the hint, instructions, the latest screens and the paper.

use std::collections::VecDeque;
use std::fmt::Display;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget as _, Wrap};

use super::board::Board;
use super::{ALARM, COMMENT, FAINT, HEADING, HINT, Hotspots, KEY, View, proof};
use crate::computer::basic::Screen;
use crate::computer::machine::PAPER_COLUMNS;
use crate::workbench::session::keymap::{self, KeyHelp};
use crate::workbench::session::welcome;

/// Below this width the instructions give way to a board.
const NARROWEST_TEXT: u16 = 16;

/// Where each part of the panel goes. A part that has no room gets an empty area.
struct Areas {
    hint: Rect,
    status: Rect,
    /// All between the status and the keys, which the next four share.
    body: Rect,
    text: Rect,
    board: Rect,
    screens: Rect,
    paper: Rect,
    keys: Rect,
}

impl Areas {
    fn of(area: Rect, view: &View<'_>, board: Option<&Board>) -> Self {
        let [hint, status, body, keys] =
            Layout::vertical([Length(1), Length(1), Fill(1), Length(1)]).areas(area);
        let mut text = body;
        let mut take_right = |width: u16| {
            let [rest, taken] = Layout::horizontal([Fill(1), Length(width)])
                .spacing(2 * u16::from(width > 0))
                .areas(text);
            text = rest;
            taken
        };
        let paper = take_right(if view.paper.is_some() { PAPER_COLUMNS as u16 + 2 } else { 0 });
        let screens = take_right(Screen::COLUMNS as u16);
        // Text cells are about twice as tall as wide, so this leaves room for squares that are square.
        let width = |board: &Board| {
            let tall =
                body.height * 9 / 4 * (board.columns() as u16 + 1) / board.text_size().height;
            board.text_size().width.max(tall.min(body.width / 3))
        };
        let board = take_right(board.map_or(0, width));
        if !board.is_empty() && text.width < NARROWEST_TEXT {
            text.width = 0;
        }
        Self { hint, status, body, text, board, screens, paper, keys }
    }
}

/// The listing's board and where it goes, unless PRO mode needs the room.
pub(super) fn board(area: Rect, view: &View<'_>) -> Option<(Board, Rect)> {
    let board = Board::of(view).filter(|_| view.proof.is_none())?;
    let place = Areas::of(area, view, Some(&board)).board;
    Some((board, place))
}

pub(super) fn draw(area: Rect, buffer: &mut Buffer, view: &View<'_>) -> Hotspots {
    let board = board(area, view).map(|(board, _)| board);
    let areas = Areas::of(area, view, board.as_ref());
    hint_line(view).render(areas.hint, buffer);
    Line::from(Span::styled(&*view.status, FAINT)).right_aligned().render(areas.status, buffer);
    shown_cells(view).render(areas.status, buffer);
    key_line(keymap::panel_bar()).render(areas.keys, buffer);
    if let Some(paper) = view.paper {
        draw_latest(
            areas.paper,
            buffer,
            "PRINTER",
            paper,
            Style::new().fg(Color::Black).bg(Color::White),
        );
    }
    if let Some(proof) = view.proof {
        let area = areas.text.union(areas.screens).intersection(areas.body);
        proof::draw(area, buffer, view, proof, alerts(view, usize::from(area.width) / 3));
        return Vec::new();
    }
    let text = Paragraph::new(advice(view, areas.text.width.into()));
    text.wrap(Wrap { trim: false }).render(areas.text, buffer);
    draw_latest(areas.screens, buffer, "LAST SCREENS", view.screens, Style::new());
    board.map(|board| board.draw_as_text(areas.board, buffer)).unwrap_or_default()
}

/// The cells of `' @show`, each under its name if it has one.
fn shown_cells<'view>(view: &'view View<'_>) -> Line<'view> {
    let notes = &view.debugger.listing().notes;
    let memory = view.debugger.machine().view().memory();
    let spans = notes.shown.iter().flat_map(|&cell| {
        let name = notes.name_of(cell).map_or_else(|| cell.to_string(), String::from);
        [Span::styled(name, COMMENT), Span::raw(format!(" {}   ", memory.get(cell).brief()))]
    });
    Line::from_iter(spans)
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

/// The error and the notices.
fn alerts<'view>(view: &'view View<'_>, width: usize) -> Vec<Line<'view>> {
    let error = view.debugger.error().into_iter().flat_map(|error| error.explanation(width));
    let notices = view.notices.iter().map(|notice| Line::styled(&**notice, KEY));
    error.map(|line| Line::styled(line, ALARM)).chain(notices).collect()
}

/// Joins rows into paragraphs, so that they wrap to any width. An indented row or an item of a
/// list starts a row of its own.
pub fn paragraphs(rows: &[String]) -> Vec<String> {
    let mut paragraphs: Vec<String> = Vec::new();
    for row in rows {
        let stands_apart =
            |row: &str| row.is_empty() || row.starts_with([' ', '-', '*']) || row.contains("  ");
        match paragraphs.last_mut() {
            Some(last) if !stands_apart(last) && !stands_apart(row) => {
                // Japanese has no spaces between its words.
                let is_spaced = row.starts_with(|first: char| first < '\u{3000}');
                last.extend(is_spaced.then_some(' ').into_iter().chain(row.chars()));
            }
            _ => paragraphs.push(row.clone()),
        }
    }
    paragraphs
}

/// Any alerts, above the listing's own instructions.
fn advice<'view>(view: &'view View<'_>, width: usize) -> Vec<Line<'view>> {
    let machine = view.debugger.machine();
    let notes = &view.debugger.listing().notes;
    let mut lines = alerts(view, width);
    if !lines.is_empty() {
        lines.push(Line::default());
    }
    lines.extend(notes.title.iter().map(|title| Line::styled(title.to_uppercase(), HEADING)));
    lines.extend(paragraphs(&notes.instructions).into_iter().map(Line::raw));
    if machine.view().program().lines.is_empty() {
        lines.push(Line::styled("FIRST STEPS", HEADING));
        lines.extend(welcome().map(Line::raw));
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
