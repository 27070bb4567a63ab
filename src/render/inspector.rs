//! The inspector's layout, which fits 80 x 24 and grows from there.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Widget as _};

use super::{FAINT, HEADING, Hotspots, KEY, View, cells, panel, source, story};
use crate::debug::{Reply, call_stack, loop_stack};
use crate::machine::Machine;
use crate::memory::{Cell, STEPS_PER_CELL};

const KEYS: [(&str, &str); 8] = [
    ("↓", "step"),
    ("→", "stmt"),
    ("↑", "back"),
    ("F5", "continue"),
    ("F9", "break"),
    ("PgUp/Dn", "line"),
    ("F4", "close"),
    ("^Q", "quit"),
];

/// What the inspector remembers for itself.
#[derive(Default)]
pub struct Inspector {
    pub command: String,
    /// The line that the keys have moved to; otherwise the listing follows the program.
    pub selection: Option<usize>,
    /// What the latest command said, if that was more than the step's explanation.
    pub replies: Vec<String>,
    /// The first row of a long reply that is shown.
    pub reply_scroll: usize,
}

impl Inspector {
    /// Keeps a reply, unless the panes show the same thing anyway.
    pub fn take_reply(&mut self, reply: &Reply) {
        if !reply.is_shown_by_inspector {
            self.replies.push(reply.text.clone());
        }
    }

    pub fn has_long_reply(&self) -> bool {
        self.replies.len() > 1
    }

    pub fn forget_reply(&mut self) {
        (self.replies, self.reply_scroll) = (Vec::new(), 0);
    }

    pub fn scroll_reply(&mut self, pages: isize) {
        const PAGE: isize = 10;
        let last_page = self.replies.len().saturating_sub(PAGE as usize);
        self.reply_scroll = self.reply_scroll.saturating_add_signed(pages * PAGE).min(last_page);
    }

    /// The index of the line that the keys have moved to, or that the program is at.
    pub fn chosen_line(&self, machine: &Machine) -> usize {
        let followed = machine.current().or(machine.basic().latest());
        self.selection
            .or(followed.map(|at| machine.basic().script().line_index(at)))
            .unwrap_or_default()
    }

    pub fn move_selection(&mut self, lines: isize, machine: &Machine) {
        let last = machine.basic().script().program().lines.len().saturating_sub(1);
        self.selection = Some(self.chosen_line(machine).saturating_add_signed(lines).min(last));
    }
}

/// Leaves a corner of size `lcd` free for the display.
pub(super) fn draw(buffer: &mut Buffer, view: &View<'_>, state: &Inspector, lcd: Size) -> Hotspots {
    let spare = buffer.area.height.saturating_sub(22 + lcd.height);
    let (cell_rows, story_rows) = (9 + spare / 5, 3 + spare / 3);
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
    let machine = view.debugger.machine();
    let mut hotspots = Vec::new();

    let [_, beside] = Layout::horizontal([Length(lcd.width + 2), Fill(1)]).areas(header);
    draw_latest_screens(beside, buffer, view);
    let listing = section(listing, buffer, stacks(machine));
    source::draw(listing, buffer, view.debugger, state, &mut hotspots);
    let memory = section(memory, buffer, memory_bar(machine, memory.width));
    cells::draw(memory, buffer, view.debugger, &mut hotspots);

    // A long reply covers the panes above it until the next key.
    if state.has_long_reply() {
        let height = (state.replies.len().min(u8::MAX.into()) as u16 + 1)
            .max(story.height)
            .min(story.bottom() - header.bottom());
        story = Rect { y: story.bottom() - height, height, ..story };
        Clear.render(story, buffer);
        hotspots.retain(|(area, _)| !area.intersects(story));
    }
    let (title, lines) = story::tell(
        view.debugger,
        state,
        story.width.into(),
        story.height.saturating_sub(1).into(),
    );
    let story = section(story, buffer, Line::styled(title, HEADING));
    Paragraph::new(lines).render(story, buffer);

    panel::key_line(&KEYS).render(keys, buffer);
    command_line(view, state, prompt.width.into()).render(prompt, buffer);
    hotspots
}

/// Rules off the top row under a title, and returns the rest.
fn section(area: Rect, buffer: &mut Buffer, mut title: Line<'_>) -> Rect {
    let [rule, rest] = Layout::vertical([Length(1), Fill(1)]).areas(area);
    title.spans.insert(0, Span::styled("── ", FAINT));
    title.push_span(Span::styled(format!(" {}", "─".repeat(area.width.into())), FAINT));
    title.render(rule, buffer);
    rest
}

fn draw_latest_screens(area: Rect, buffer: &mut Buffer, view: &View<'_>) {
    let latest = view.screens.iter().skip(view.screens.len().saturating_sub(area.height.into()));
    Paragraph::new(latest.map(|screen| Line::styled(&**screen, FAINT)).collect::<Vec<_>>())
        .render(area, buffer);
}

fn stacks(machine: &Machine) -> Line<'static> {
    let listed = |entries: Vec<String>, joint| {
        if entries.is_empty() { "-".into() } else { entries.join(joint) }
    };
    Line::from(vec![
        Span::styled("GOSUB ", HEADING),
        Span::raw(listed(call_stack(machine), " > ")),
        Span::styled("   FOR ", HEADING),
        Span::raw(listed(loop_stack(machine), "; ")),
    ])
}

/// The program grows from the left of the steps, and the flexible cells from the right.
fn memory_bar(machine: &Machine, width: u16) -> Line<'static> {
    let memory = machine.basic().memory();
    let (program, total) = (memory.program().steps(), memory.model().steps());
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
        Span::raw(format!(
            "{cells} of {}, up to A({})",
            memory.flexible_cells(),
            memory.highest_subscript()
        )),
    ])
}

/// While a command runs, keys go to the machine, and the hint stands here instead.
fn command_line<'view>(
    view: &'view View<'_>,
    state: &'view Inspector,
    width: usize,
) -> Line<'view> {
    if !view.debugger.is_holding() {
        return panel::hint_line(view);
    }
    let overflow = (state.command.chars().count() + 3).saturating_sub(width);
    let aside = if state.command.is_empty() {
        format!(" {}", view.notice.unwrap_or(view.hint))
    } else {
        String::new()
    };
    Line::from(vec![
        Span::styled("> ", KEY),
        Span::raw(state.command.chars().skip(overflow).collect::<String>()),
        Span::styled(" ", Style::new().add_modifier(Modifier::REVERSED)),
        Span::styled(aside, FAINT),
    ])
}
