//! The inspector's cells: A..Z with their `A(n)` names, the flexible ones in use, and a grid.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget as _;

use super::{ALARM, COMMENT, Clickable, FAINT, HIGHLIGHT, Hotspots, Inspector, KEY};
use crate::computer::memory::{Cell, Value};
use crate::listing::Grid;
use crate::workbench::debug::Debugger;

const MIN_COLUMN_WIDTH: u16 = 19;
const UNNAMED_WIDTH: u16 = 20;
/// Where `Z A(26) 99` ends. In a narrow column, names are cut rather than moved further left.
const SHORT_VALUE_END: usize = 10;
/// Where a value of eight characters ends. A name further right would seem to belong to the next column.
const USUAL_VALUE_END: usize = 16;
const LONGEST_NAME: usize = 12;

/// How many rows would show every cell that is in use.
pub(super) fn rows_wanted(width: u16, debugger: &Debugger, state: &Inspector) -> u16 {
    if debugger.listing().notes.grid.is_some() {
        return u16::MAX;
    }
    let cells = state.cells_in_use(debugger);
    let longest = longest_name(debugger, &cells) as u16;
    let columns = (width / (MIN_COLUMN_WIDTH + longest)).max(1);
    (cells.len() as u16).div_ceil(columns)
}

fn longest_name(debugger: &Debugger, cells: &[(Cell, Value)]) -> usize {
    let names = cells.iter().filter_map(|&(cell, _)| debugger.listing().notes.name_of(cell));
    names.map(|name| Line::raw(name).width()).max().unwrap_or_default().min(LONGEST_NAME)
}

pub(super) fn draw(
    area: Rect,
    buffer: &mut Buffer,
    debugger: &Debugger,
    state: &Inspector,
    hotspots: &mut Hotspots,
) {
    let notes = &debugger.listing().notes;
    let grid_width =
        notes.grid.as_ref().map_or(0, |grid| draw_grid(area, buffer, debugger, grid, hotspots));
    let [area, _] = Layout::horizontal([Fill(1), Length(grid_width)]).areas(area);
    let in_grid: Vec<Cell> = notes.grid.iter().flat_map(Grid::rows).flatten().collect();
    let mut listed = state.cells_in_use(debugger);
    listed.retain(|(cell, _)| cell.letter().is_some() || !in_grid.contains(cell));

    let rows = usize::from(area.height).max(1);
    let columns =
        listed.len().div_ceil(rows).min(usize::from(area.width / MIN_COLUMN_WIDTH)).max(1);
    let hidden = make_room(&mut listed, rows * columns, debugger);
    // Widths follow the names, not the values, so that columns stay put while stepping.
    let in_columns = || listed.chunks(rows).map(|cells| (cells, longest_name(debugger, cells)));
    let widths = in_columns().map(|(_, longest)| Fill(UNNAMED_WIDTH + longest as u16));
    let columns = Layout::horizontal(widths).spacing(1).split(area);
    for ((cells, longest), column) in in_columns().zip(columns.iter()) {
        let width = usize::from(column.width);
        let names_at = width.saturating_sub(longest + 1).clamp(SHORT_VALUE_END, USUAL_VALUE_END);
        for (&(cell, value), slot) in cells.iter().zip(column.rows()) {
            cell_line(debugger, cell, value, width, names_at).render(slot, buffer);
            hotspots.push((slot, Clickable::Cell(cell)));
        }
    }
    let last_slot = columns.last().and_then(|column| column.rows().next_back());
    if let Some(slot) = last_slot.filter(|_| hidden > 0 && !listed.len().is_multiple_of(rows)) {
        Line::styled(format!("  {hidden} more: vars"), FAINT).render(slot, buffer);
    }
}

/// Drops the highest cells, sparing those just written or watched, and says how many went.
fn make_room(listed: &mut Vec<(Cell, Value)>, slots: usize, debugger: &Debugger) -> usize {
    if listed.len() <= slots {
        return 0;
    }
    let hidden = listed.len() + 1 - slots;
    listed.sort_by_key(|&(cell, _)| {
        !(debugger.just_written().contains(&cell) || debugger.traps().watches(cell))
    });
    listed.truncate(slots - 1);
    listed.sort_by_key(|&(cell, _)| cell);
    hidden
}

fn value_style(debugger: &Debugger, cell: Cell, value: Value) -> Style {
    match (debugger.just_written().contains(&cell), value.is_blank()) {
        (true, _) => HIGHLIGHT,
        (false, true) => FAINT,
        (false, false) => Style::new(),
    }
}

/// The name starts after column `names_at`, unless a long value pushes it on.
fn cell_line(
    debugger: &Debugger,
    cell: Cell,
    value: Value,
    width: usize,
    names_at: usize,
) -> Line<'_> {
    let mark = match (debugger.traps().watches(cell), cell.letter()) {
        (true, _) => "●",
        (false, Some(_)) => " ",
        (false, None) => "",
    };
    let subscripted = format!("{:<5} ", format!("A({})", cell.subscript()));
    let mut line = Line::from(vec![
        Span::styled(cell.letter().map(String::from).unwrap_or_default(), KEY),
        Span::styled(mark, ALARM),
        Span::styled(subscripted, if cell.letter().is_some() { FAINT } else { KEY }),
    ]);
    let shown = shortened(value.brief(), width.saturating_sub(line.width()));
    line.push_span(Span::styled(shown, value_style(debugger, cell, value)));
    let name = debugger.listing().notes.name_of(cell).unwrap_or_default();
    let gap = " ".repeat(1 + names_at.saturating_sub(line.width()));
    line.push_span(Span::styled(gap + name, COMMENT));
    line
}

/// A number that lost its exponent would be another number, so its last digits go instead.
fn shortened(value: String, width: usize) -> String {
    if value.chars().count() <= width {
        return value;
    }
    let (digits, exponent) = value.split_at(value.rfind('E').unwrap_or(value.len()));
    let kept: String = digits.chars().take(width.saturating_sub(exponent.len() + 1)).collect();
    format!("{kept}…{exponent}")
}

/// Draws the grid at the right of `area`, with numbered rows and columns, and returns its width.
fn draw_grid(
    area: Rect,
    buffer: &mut Buffer,
    debugger: &Debugger,
    grid: &Grid,
    hotspots: &mut Hotspots,
) -> u16 {
    const ROW_LABEL: u16 = 3;
    let memory = debugger.machine().view().memory();
    let rows = grid.rows();
    let symbol = |cell: Cell| grid.symbol(memory.get(cell));
    let columns = rows.first().map_or(0, Vec::len);
    let widest =
        rows.iter().flatten().map(|&cell| symbol(cell).chars().count()).max().unwrap_or_default();
    let pitch = 1 + widest.max(columns.to_string().len()).min(16);
    let width = (ROW_LABEL + (pitch * columns) as u16).min(area.width / 2);
    let [_, area] = Layout::horizontal([Fill(1), Length(width)]).areas(area);

    let mut row_areas = area.rows();
    let numbers: String = (1..=columns).map(|column| format!("{column:>pitch$}")).collect();
    if let Some(top) = row_areas.next() {
        Line::styled(format!("   {numbers}"), FAINT).render(top, buffer);
    }
    for ((number, cells), row_area) in (1..).zip(&rows).zip(row_areas) {
        Line::styled(format!("{number:>3}"), FAINT).render(row_area, buffer);
        for (&cell, x) in cells.iter().zip((row_area.x + ROW_LABEL + 1..).step_by(pitch)) {
            let slot = Rect { x, width: pitch as u16 - 1, ..row_area }.intersection(row_area);
            let style = if debugger.traps().watches(cell) {
                ALARM
            } else {
                value_style(debugger, cell, memory.get(cell))
            };
            Line::styled(symbol(cell), style).right_aligned().render(slot, buffer);
            hotspots.push((slot, Clickable::Cell(cell)));
        }
    }
    width
}
