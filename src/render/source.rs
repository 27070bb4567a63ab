//! The inspector's listing, with its comments, breakpoints and current statement.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget as _;

use super::{ALARM, COMMENT, Clickable, HIGHLIGHT, HINT, Hotspots, Inspector, KEY, with_signs};
use crate::computer::spelling;
use crate::workbench::debug::Debugger;

const GUTTER: usize = 3;
const WRAP_INDENT: usize = GUTTER + 4;

pub(super) fn draw(
    area: Rect,
    buffer: &mut Buffer,
    debugger: &Debugger,
    state: &Inspector,
    hotspots: &mut Hotspots,
) {
    let program = debugger.machine().view().program();
    let centre = state.chosen_line(debugger);
    let height = usize::from(area.height);

    let mut rows: Vec<(Option<usize>, Line<'_>)> = Vec::new();
    for index in centre.saturating_sub(height)..(centre + height).min(program.lines.len()) {
        let comments = debugger.comments_above(index).into_iter();
        rows.extend(
            comments
                .map(|comment| (None, Line::styled(format!("{:GUTTER$}' {comment}", ""), COMMENT))),
        );
        let wrapped = line_rows(debugger, index, state.selection == Some(index), area.width.into());
        rows.extend(wrapped.into_iter().map(|row| (Some(index), row)));
    }
    let centre_row = rows.iter().position(|(index, _)| *index == Some(centre)).unwrap_or_default();
    let first = centre_row.saturating_sub(height / 2).min(rows.len().saturating_sub(height));
    for (row_area, (index, row)) in area.rows().zip(rows.into_iter().skip(first)) {
        row.render(row_area, buffer);
        hotspots.extend(index.map(|index| (row_area, Clickable::Line(index))));
    }
}

fn line_rows(
    debugger: &Debugger,
    index: usize,
    is_selected: bool,
    width: usize,
) -> Vec<Line<'static>> {
    let machine = debugger.machine().view();
    let source = spelling::write_line(&machine.program().lines[index]);
    let current = machine.current().filter(|site| site.line_index() == index);
    let marked =
        current.as_ref().map(|site| source.range(site.statement().span)).unwrap_or_default();
    let has_breakpoint = debugger.traps().breaks_at(machine, index);
    let pointer = match (current, is_selected) {
        (Some(_), _) => Span::styled("▶ ", HINT),
        (None, true) => Span::styled("▷ ", KEY),
        (None, false) => Span::raw("  "),
    };
    let mut rows = Vec::new();
    let mut row =
        Line::from(vec![Span::styled(if has_breakpoint { "●" } else { " " }, ALARM), pointer]);
    let mut column = GUTTER;
    let marked = with_signs(&source.text[..marked.start]).len()
        ..with_signs(&source.text[..marked.end]).len();
    for (offset, character) in with_signs(&source.text).char_indices() {
        if column >= width.max(WRAP_INDENT + 1) {
            rows.push(std::mem::replace(&mut row, Line::raw(" ".repeat(WRAP_INDENT))));
            column = WRAP_INDENT;
        }
        let plain = if is_selected { KEY } else { Style::new() };
        row.push_span(Span::styled(
            character.to_string(),
            if marked.contains(&offset) { HIGHLIGHT } else { plain },
        ));
        column += 1;
    }
    rows.push(row);
    rows
}
