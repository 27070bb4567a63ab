//! What stands beside the machine: the hint, instructions, the latest screens and the paper.

use std::collections::VecDeque;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget as _, Wrap};

use super::board::Board;
use super::panel_layout::{Areas, Look};
use super::surfaces::{self, Surface, Surfaces};
use super::{ALARM, COMMENT, FAINT, HEADING, HINT, Hotspots, KEY, View, proof, with_signs};
use crate::computer::spelling;
use crate::workbench::session::keymap::{self, Binding, KeyHelp};
use crate::workbench::session::{CassetteLabel, Paper, PastRow, welcome};

/// More than any panel has room for.
const MOST_LINES_LISTED: usize = 60;

/// The panel's layout, and the listing's board unless PRO mode needs the room.
fn lay_out(area: Rect, view: &View<'_>, look: Look) -> (Areas, Option<Board>) {
    let board = Board::of(view).filter(|_| view.proof.is_none());
    (Areas::of(area, view, board.as_ref(), look), board)
}

/// The board that the panel shows, and where it goes.
pub(super) fn board(area: Rect, view: &View<'_>, look: Look) -> Option<(Board, Rect)> {
    let (areas, board) = lay_out(area, view, look);
    Some((board?, areas.board))
}

pub(super) fn draw(area: Rect, buffer: &mut Buffer, view: &View<'_>, look: Look) -> Hotspots {
    let (areas, board) = lay_out(area, view, look);
    let (hint, keys) = (hint_line(view), key_line(keymap::panel_bar()));
    let status = Line::from(Span::styled(&*view.status, FAINT)).right_aligned();
    let mut shown = shown_cells(view);
    // In the window these two share their rows with the hint and the keys, if both fit.
    let fit = |first: &Line<'_>, second: &Line<'_>| {
        look == Look::Terminal || first.width() + second.width() < area.width.into()
    };
    if fit(&keys, &status) {
        status.render(areas.status, buffer);
    }
    if look == Look::Window {
        shown = shown.right_aligned();
    }
    if fit(&hint, &shown) {
        shown.render(areas.shown, buffer);
    }
    hint.render(areas.hint, buffer);
    keys.render(areas.keys, buffer);
    if let Some(paper) = view.paper {
        draw_paper(areas.paper, buffer, paper);
    }
    if let Some(cassette) = view.cassette {
        draw_cassette(areas.cassette, buffer, cassette);
    }
    if let Some(proof) = view.proof {
        let alerts = alerts(view, usize::from(areas.text.width) / 3);
        proof::draw(areas.text, buffer, view, proof, alerts);
        return Vec::new();
    }
    let text = Paragraph::new(advice(view, areas.text.width.into()));
    text.wrap(Wrap { trim: false }).render(areas.text, buffer);
    draw_screens(areas.screens, buffer, view.screens);
    board.map(|board| board.draw_as_text(areas.board, buffer)).unwrap_or_default()
}

/// What the window paints under the panel that has been drawn in `buffer`.
pub(super) fn surfaces(buffer: &Buffer, view: &View<'_>) -> Surfaces {
    let (areas, _) = lay_out(buffer.area, view, Look::Window);
    let mut all = vec![
        (areas.text, Surface::Card),
        (areas.screens, Surface::Well),
        (areas.cassette, Surface::Card),
    ];
    all.extend(view.paper.map(|paper| (printed_part(areas.paper, paper), Surface::Paper)));
    all.extend(surfaces::key_caps(buffer, areas.keys));
    all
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

/// Any alerts, above the listing's own instructions or, if it has none, its first lines.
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
    } else if notes.instructions.is_empty() {
        lines.push(Line::styled("LISTING", HEADING));
        let listed = machine.view().program().lines.iter().take(MOST_LINES_LISTED);
        lines.extend(listed.map(|line| Line::raw(with_signs(&spelling::write_line(line).text))));
    }
    lines
}

/// Writes `heading` in the top row, and returns the rest.
fn under_heading(area: Rect, buffer: &mut Buffer, heading: &str) -> Rect {
    let [top, rest] = Layout::vertical([Length(1), Fill(1)]).areas(area);
    Line::styled(heading, HEADING).render(top, buffer);
    rest
}

fn draw_screens(area: Rect, buffer: &mut Buffer, rows: &VecDeque<PastRow>) {
    let rest = under_heading(area, buffer, "LAST SCREENS");
    let latest = rows.iter().skip(rows.len().saturating_sub(rest.height.into()));
    let style = |row: &PastRow| if matches!(row, PastRow::Answer(_)) { KEY } else { Style::new() };
    let lines: Vec<Line<'_>> =
        latest.map(|row| Line::styled(row.to_string(), style(row))).collect();
    Paragraph::new(lines).render(rest, buffer);
}

/// The paper grows upwards from the foot of `area`, under a row that names its keys.
fn printed_part(area: Rect, paper: &Paper) -> Rect {
    let room = area.height.saturating_sub(1);
    let height = (paper.rows_in_sight(room.into()).count() as u16).max(1).min(room);
    Rect { y: area.bottom() - height, height, ..area }
}

fn draw_paper(area: Rect, buffer: &mut Buffer, paper: &Paper) {
    let [copy, tear] = [Binding::CopyPaper, Binding::TearOffPaper].map(Binding::short_key_name);
    let heading =
        if paper.is_empty() { "PRINTER".into() } else { format!("{copy} copy  {tear} save") };
    under_heading(area, buffer, &heading);
    let printed = printed_part(area, paper);
    let rows = paper.rows_in_sight(printed.height.into()).map(|row| Line::raw(format!(" {row}")));
    let style = Style::new().fg(Color::Black).bg(Color::White);
    Paragraph::new(rows.collect::<Vec<_>>()).style(style).render(printed, buffer);
}

/// The names of the cassette's files, or else a word on why there are none.
pub(super) fn cassette_rows(cassette: &CassetteLabel) -> Vec<&str> {
    match cassette.names.as_deref() {
        None => vec!["not read yet"],
        Some([]) => vec!["blank"],
        Some(names) => names.iter().map(String::as_str).collect(),
    }
}

fn draw_cassette(area: Rect, buffer: &mut Buffer, cassette: &CassetteLabel) {
    let rest = under_heading(area, buffer, "CASSETTE");
    let [list, foot] = Layout::vertical([Fill(1), Length(1)]).areas(rest);
    let names = cassette_rows(cassette);
    let latest = names.iter().skip(names.len().saturating_sub(list.height.into()));
    Paragraph::new(latest.map(|&name| Line::raw(name)).collect::<Vec<_>>()).render(list, buffer);
    Line::styled(&*cassette.title, FAINT).render(foot, buffer);
}
