//! A listing's board in the window: felt, lines and stones, in place of its text cells.

use tiny_skia::Pixmap;

use super::Clickable;
use super::board::{Board, Square};
use super::canvas::{Area, Canvas, Placement, Rgb};
use crate::listing::Stone;

const FELT: Rgb = 0x2C7A4B;
const LINES: Rgb = 0x174529;
const NUMBERS: Rgb = 0x8B8D93;
const LIGHT_INK: Rgb = 0xF1EEE4;
const DARK_INK: Rgb = 0x22211E;

// Lengths are in squares, from the top left corner of the first.
const NUMBER_MARGIN: f32 = 0.7;
const LINE_WIDTH: f32 = 0.05;
const STONE_RADIUS: f32 = 0.39;
const LETTER_HEIGHT: f32 = 0.36;

#[derive(PartialEq)]
pub(super) struct BoardPicture {
    board: Board,
    /// The pixels that the board may take.
    room: Area,
}

impl BoardPicture {
    pub fn new(board: Board, room: Area) -> Self {
        Self { board, room }
    }

    fn felt(&self) -> Area {
        Area::new(0.0, 0.0, self.board.columns() as f32, self.board.rows.len() as f32)
    }

    /// A square is a whole number of pixels, so that all the lines are alike.
    fn placement(&self) -> Placement {
        let felt = self.felt();
        let across = self.room.width / (felt.width + NUMBER_MARGIN + LINE_WIDTH);
        let down = self.room.height / (felt.height + NUMBER_MARGIN + LINE_WIDTH);
        let unit = across.min(down).floor().max(1.0);
        let margin = (NUMBER_MARGIN * unit).round();
        Placement { origin: (self.room.x + margin, self.room.y + margin), unit }
    }

    pub fn click_at(&self, point: (f32, f32)) -> Option<Clickable> {
        let (x, y) = self.placement().to_units(point);
        self.board.click(y as usize, x as usize).filter(|_| self.felt().contains((x, y)))
    }

    pub fn paint(&self, pixmap: &mut Pixmap) {
        let mut canvas = Canvas::new(pixmap, self.placement());
        canvas.fill(self.felt().grown(LINE_WIDTH), LINE_WIDTH, LINES, 1.0);
        let beside = -NUMBER_MARGIN / 2.0 - LINE_WIDTH;
        for column in 0..self.board.columns() {
            let centre = (column as f32 + 0.5, beside);
            canvas.letter(&(column + 1).to_string(), centre, LETTER_HEIGHT, NUMBERS, 1.0);
        }
        for (row, squares) in self.board.rows.iter().enumerate() {
            let y = row as f32 + 0.5;
            canvas.letter(&(row + 1).to_string(), (beside, y), LETTER_HEIGHT, NUMBERS, 1.0);
            for (column, square) in squares.iter().enumerate() {
                paint_square(&mut canvas, square, (column as f32 + 0.5, y));
            }
        }
    }
}

fn paint_square(canvas: &mut Canvas<'_>, square: &Square, centre: (f32, f32)) {
    canvas.fill(Area::around(centre, (1.0 - LINE_WIDTH, 1.0 - LINE_WIDTH)), 0.0, FELT, 1.0);
    let (shades, ink) = match square.stone {
        Some(Stone::Dark) => (Some([0x4A4A4E, 0x101012]), LIGHT_INK),
        Some(Stone::Light) => (Some([0xFFFFFF, 0xC9C6BC]), DARK_INK),
        None if square.symbol == "." => return,
        None => (None, LIGHT_INK),
    };
    if let Some(shades) = shades {
        let stone = Area::around(centre, (2.0 * STONE_RADIUS, 2.0 * STONE_RADIUS));
        canvas.fill(stone.lowered(LINE_WIDTH), STONE_RADIUS, 0x000000, 0.35);
        canvas.shade(stone, STONE_RADIUS, &shades);
    }
    // A stone shows its symbol faintly, since the display calls the stone by that symbol.
    let opacity = if shades.is_some() { 0.45 } else { 1.0 };
    let height = LETTER_HEIGHT.min(1.1 / square.symbol.chars().count() as f32);
    canvas.letter(&square.symbol, centre, height, ink, opacity);
}
