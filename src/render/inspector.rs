//! The inspector's layout, which fits 80 x 24 and grows from there.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Widget as _};

use super::panel_layout::Look;
use super::surfaces::{self, Surface, Surfaces};
use super::{FAINT, HEADING, Hotspots, Inspector, KEY, View, cells, panel, source, story};
use crate::computer::machine::MachineView;
use crate::computer::memory::{Cell, STEPS_PER_CELL};
use crate::workbench::debug::text;
use crate::workbench::session::{Focus, keymap};

/// Leaves a corner of size `lcd` free for the display.
pub(super) fn draw(
    buffer: &mut Buffer,
    view: &View<'_>,
    state: &Inspector,
    lcd: Size,
    look: Look,
) -> (Hotspots, Surfaces) {
    let spare = buffer.area.height.saturating_sub(22 + lcd.height);
    let cell_rows = cells::rows_wanted(buffer.area.width, view.debugger, state).min(9 + spare / 5);
    let story_rows = 3 + spare / 3;
    let rows = [
        Length(lcd.height),
        Fill(1),
        Length(1 + cell_rows),
        Length(1 + story_rows),
        Length(1),
        Length(1),
    ];
    let [header, listing, memory, mut story, keys, prompt] =
        Layout::vertical(rows).areas(buffer.area);
    let machine = view.debugger.machine().view();
    let mut hotspots = Vec::new();

    let [_, beside] = Layout::horizontal([Length(lcd.width + 2), Fill(1)]).areas(header);
    draw_latest_screens(beside, buffer, view);
    let listing = section(listing, buffer, listing_title(machine), look);
    source::draw(listing, buffer, view.debugger, state, &mut hotspots);
    let memory = section(memory, buffer, memory_bar(machine, memory.width), look);
    cells::draw(memory, buffer, view.debugger, state, &mut hotspots);

    // A long reply covers the panes above it until the next key.
    if state.has_long_reply() {
        let height = (state.reply.len().min(u8::MAX.into()) as u16 + 1)
            .max(story.height)
            .min(story.bottom() - header.bottom());
        story = Rect { y: story.bottom() - height, height, ..story };
        Clear.render(story, buffer);
        hotspots.retain(|(area, _)| !area.intersects(story));
    }
    let (title, lines) = story::lines(
        view.debugger,
        state,
        story.width.into(),
        story.height.saturating_sub(1).into(),
    );
    let uncovered = Rect { height: story.y, ..buffer.area };
    let story = section(story, buffer, Line::styled(title, HEADING), look);
    Paragraph::new(lines).render(story, buffer);

    panel::key_line(keymap::inspector_bar()).render(keys, buffer);
    command_line(view, state, prompt.width.into()).render(prompt, buffer);

    let panes = [listing.intersection(uncovered), memory.intersection(uncovered), story];
    let mut surfaces = surfaces::key_caps(buffer, keys);
    surfaces.extend(panes.map(|pane| (pane, Surface::Pane)));
    (hotspots, surfaces)
}

/// Puts a title in the top row, and returns the rest. The terminal has no cards, so it gets a rule.
fn section(area: Rect, buffer: &mut Buffer, mut title: Line<'_>, look: Look) -> Rect {
    let [top, rest] = Layout::vertical([Length(1), Fill(1)]).areas(area);
    if look == Look::Terminal {
        title.spans.insert(0, Span::styled("── ", FAINT));
        title.push_span(Span::styled(format!(" {}", "─".repeat(area.width.into())), FAINT));
    }
    title.render(top, buffer);
    rest
}

fn draw_latest_screens(area: Rect, buffer: &mut Buffer, view: &View<'_>) {
    let latest = view.screens.iter().skip(view.screens.len().saturating_sub(area.height.into()));
    Paragraph::new(
        latest.map(|screen| Line::styled(screen.to_string(), FAINT)).collect::<Vec<_>>(),
    )
    .render(area, buffer);
}

/// The listing's heading, which tells of any subroutines and loops that the program is in.
fn listing_title(machine: MachineView<'_>) -> Line<'static> {
    let calls: Vec<String> = machine.calls().iter().map(ToString::to_string).collect();
    let loops: Vec<String> = machine.loops().iter().map(text::loop_frame).collect();
    let mut title = Line::from(Span::styled("LISTING", HEADING));
    if !calls.is_empty() {
        title.push_span(format!("  called from line {}", calls.join(", then ")));
    }
    if !loops.is_empty() {
        title.push_span(format!("  inside FOR {}", loops.join("; ")));
    }
    title
}

/// The program grows from the left of the steps, and the flexible cells from the right.
fn memory_bar(machine: MachineView<'_>, width: u16) -> Line<'static> {
    let memory = machine.memory();
    let program = memory.program().steps();
    let total = memory.model().steps();
    let highest_used = memory.cells().filter(|(_, value)| !value.is_blank()).last();
    let cells = highest_used
        .map_or(0, |(cell, _)| usize::from(cell.subscript()).saturating_sub(Cell::LETTERS));
    let length = usize::from(width) / 4;
    let [left, right] =
        [program, cells * STEPS_PER_CELL].map(|steps| (steps * length).div_ceil(total));
    let right = right.min(length - left);
    Line::from(vec![
        Span::styled("PROGRAM ", HEADING),
        Span::raw(format!("{program} steps ")),
        Span::styled("█".repeat(left), Style::new().fg(Color::Blue)),
        Span::styled("·".repeat(length - left - right), FAINT),
        Span::styled("▒".repeat(right), Style::new().fg(Color::Yellow)),
        Span::styled(" CELLS ", HEADING),
        Span::raw(format!("A to Z, and up to A({})", memory.highest_subscript())),
    ])
}

/// While a command runs, keys go to the machine, and the hint stands here instead.
fn command_line<'view>(
    view: &'view View<'_>,
    state: &'view Inspector,
    width: usize,
) -> Line<'view> {
    if view.focus != Focus::CommandLine {
        return panel::hint_line(view);
    }
    let mut before = state.command.before_cursor();
    while Line::raw(before).width() + "> _".len() > width && !before.is_empty() {
        before = &before[before.ceil_char_boundary(1)..];
    }
    let after = state.command.after_cursor();
    let (under, after) = after.split_at(after.ceil_char_boundary(1));
    let aside = match view.notices {
        _ if !state.command.is_empty() => String::new(),
        [] => format!(" {}", view.hint),
        notices => format!(" {}", notices.join("; ")),
    };
    Line::from(vec![
        Span::styled("> ", KEY),
        Span::raw(before),
        Span::styled(
            if under.is_empty() { " " } else { under },
            Style::new().add_modifier(Modifier::REVERSED),
        ),
        Span::raw(after),
        Span::styled(aside, FAINT),
    ])
}
