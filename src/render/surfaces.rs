//! What the window paints under its text: cards, the roll of paper, and the caps of named keys.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tiny_skia::Pixmap;

use super::KEY;
use super::canvas::{Area, Canvas, Placement, Rgb};
use super::grid::PAPER;

const CARD: Rgb = 0x27292D;
const WELL: Rgb = 0x151618;
const EDGE: Rgb = 0x393C42;
/// In pixels at scale 1, as are all the lengths here.
const CELL: (f32, f32) = (8.0, 18.0);
const PADDING: f32 = 8.0;
const RADIUS: f32 = 7.0;
const TOOTH: f32 = 6.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Surface {
    Card,
    /// A card that is sunk, for what the machine has shown.
    Well,
    /// A card with no room above or below its text, for where every row counts.
    Pane,
    /// Paper that comes out of a slot at its foot.
    Paper,
    KeyCap,
}

/// Each surface, under the text cells that it carries.
pub(super) type Surfaces = Vec<(Rect, Surface)>;

/// A cap for each key that is named in `row`.
pub(super) fn key_caps(text: &Buffer, row: Rect) -> Surfaces {
    let mut caps = Surfaces::new();
    let is_key = |cell: &Rect| text.cell(cell.as_position()).map(|it| it.fg) == KEY.fg;
    for cell in row.columns().filter(is_key) {
        match caps.last_mut() {
            Some((cap, _)) if cap.right() == cell.x => cap.width += 1,
            _ => caps.push((cell, Surface::KeyCap)),
        }
    }
    caps
}

/// `origin` and `cell` are the first text cell's corner and size, in pixels.
pub(super) fn paint(
    pixmap: &mut Pixmap,
    surfaces: &Surfaces,
    origin: (i32, i32),
    cell: (i32, i32),
) {
    let unit = cell.0 as f32 / CELL.0;
    let origin = (origin.0 as f32, origin.1 as f32);
    let mut canvas = Canvas::new(pixmap, Placement { origin, unit });
    let row_height = cell.1 as f32 / unit;
    for &(cells, surface) in surfaces.iter().filter(|(cells, _)| !cells.is_empty()) {
        let [x, width] = [cells.x, cells.width].map(|count| f32::from(count) * CELL.0);
        let [y, height] = [cells.y, cells.height].map(|count| f32::from(count) * row_height);
        let area = Area::new(x, y, width, height);
        match surface {
            Surface::Card => paint_card(&mut canvas, area.grown(PADDING), RADIUS, CARD),
            Surface::Well => paint_card(&mut canvas, area.grown(PADDING), RADIUS, WELL),
            Surface::Pane => {
                let pane = Area::around(area.centre(), (width + 2.0 * PADDING, height));
                paint_card(&mut canvas, pane, RADIUS, CARD);
            }
            Surface::Paper => paint_paper(&mut canvas, area),
            Surface::KeyCap => {
                let cap = Area::around(area.centre(), (width + PADDING, height));
                paint_card(&mut canvas, cap, RADIUS / 2.0, CARD);
            }
        }
    }
}

fn paint_card(canvas: &mut Canvas<'_>, area: Area, radius: f32, face: Rgb) {
    canvas.fill(area, radius, EDGE, 1.0);
    canvas.fill(area.grown(-1.0), radius - 1.0, face, 1.0);
}

fn paint_paper(canvas: &mut Canvas<'_>, area: Area) {
    let foot = area.y + area.height;
    // The teeth must not reach the row of text above.
    let area = Area { y: area.y + 2.0, height: area.height - 2.0, ..area };
    let slot = Area::new(area.x - TOOTH, foot, area.width + 2.0 * TOOTH, PADDING);
    canvas.shade(slot, PADDING / 2.0, &[0x55504C, 0x2B2826]);
    canvas.fill(Area { height: area.height + 3.0, ..area }, 0.0, PAPER, 1.0);
    canvas.shade(Area::new(area.x, foot, area.width, 4.0), 0.0, &[PAPER, 0x77736A]);
    // The torn edge is a row of teeth, each drawn as steps that grow narrower.
    for tooth in 0..(area.width / TOOTH) as u16 {
        let middle = area.x + (f32::from(tooth) + 0.5) * TOOTH;
        for step in [0.0, 1.0, 2.0] {
            let size = (TOOTH - 2.0 * step - 1.0, 1.0);
            canvas.fill(Area::around((middle, area.y - step - 0.5), size), 0.0, PAPER, 1.0);
        }
    }
}
