//! A listing's `' @grid`, as a board in the panel.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Line;
use ratatui::widgets::Widget as _;

use super::{Clickable, FAINT, Hotspots, View};
use crate::listing::Stone;

/// The columns that the rows' numbers take.
const MARGIN: u16 = 3;
const LONGEST_SYMBOL: usize = 8;
const FELT: [Color; 2] = [Color::Indexed(28), Color::Indexed(22)];

/// What stands on a board, row by row.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "formats", derive(serde::Serialize))]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[cfg_attr(feature = "formats", serde(rename_all = "camelCase"))]
pub struct Board {
    pub rows: Vec<Vec<Square>>,
    pub takes_clicks: bool,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "formats", derive(serde::Serialize))]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Square {
    /// The symbol is `.` if the square is empty.
    pub symbol: String,
    pub stone: Option<Stone>,
}

impl Board {
    pub fn of(view: &View<'_>) -> Option<Self> {
        let notes = &view.debugger.listing().notes;
        let grid = notes.grid.as_ref()?;
        let memory = view.debugger.machine().view().memory();
        let square = |cell| {
            let symbol = grid.symbol(memory.get(cell));
            Square { stone: notes.stone_for(&symbol), symbol }
        };
        let rows = grid.rows().into_iter().map(|row| row.into_iter().map(square).collect());
        Some(Self { rows: rows.collect(), takes_clicks: notes.takes_clicks })
    }

    pub fn columns(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    /// The width of a square in text cells. It is odd, so that a symbol stands in the middle.
    fn square_width(&self) -> u16 {
        let widths = self.rows.iter().flatten().map(|square| Line::raw(&square.symbol).width());
        (widths.max().unwrap_or(1).min(LONGEST_SYMBOL) as u16 + 2) | 1
    }

    /// The board's size in text cells, with the numbers of its rows and columns.
    pub(super) fn text_size(&self) -> Size {
        Size::new(MARGIN + self.square_width() * self.columns() as u16, 1 + self.rows.len() as u16)
    }

    /// Rows and columns count from 0.
    pub fn click(&self, row: usize, column: usize) -> Option<Clickable> {
        self.takes_clicks.then_some(Clickable::Square { row: row + 1, column: column + 1 })
    }

    pub(super) fn draw_as_text(&self, area: Rect, buffer: &mut Buffer) -> Hotspots {
        let width = self.square_width();
        let slot = |row: u16, column: usize| {
            Rect::new(area.x + MARGIN + column as u16 * width, area.y + row, width, 1)
                .intersection(area)
        };
        for column in 0..self.columns() {
            Line::styled((column + 1).to_string(), FAINT)
                .centered()
                .render(slot(0, column), buffer);
        }
        let mut hotspots = Vec::new();
        for ((row, squares), row_area) in self.rows.iter().enumerate().zip(area.rows().skip(1)) {
            Line::styled(format!("{:>2}", row + 1), FAINT).render(row_area, buffer);
            for (column, square) in squares.iter().enumerate() {
                let style = match square.stone {
                    Some(Stone::Dark) => Style::new().fg(Color::White).bg(Color::Indexed(16)),
                    Some(Stone::Light) => Style::new().fg(Color::Indexed(16)).bg(Color::White),
                    None => Style::new().fg(Color::White).bg(FELT[(row + column) % 2]),
                };
                let place = slot(1 + row as u16, column);
                Line::styled(&*square.symbol, style.add_modifier(Modifier::BOLD))
                    .centered()
                    .render(place, buffer);
                hotspots.extend(self.click(row, column).map(|click| (place, click)));
            }
        }
        hotspots
    }
}
