//! The faceplate in pieces, for a front end that lays them out itself.
//!
//! A phone held upright is too narrow for 57 keys in a row, so there they are stacked.

use ab_glyph::FontRef;
use tiny_skia::Pixmap;

pub use super::canvas::Area;
use super::canvas::{Canvas, Placement};
use super::{dots, faceplate};
use crate::computer::machine::{KEYBOARD, KeyCap, Lcd};
use crate::computer::memory::Model;

/// Where the number pad begins, in millimetres from the left of the case.
const START_OF_PAD: f32 = 113.0;
/// Half the way to the next key, across and down, so that a finger always hits a key.
const REACH: (f32, f32) = (1.25, 2.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "formats", derive(serde::Deserialize))]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[cfg_attr(feature = "formats", serde(rename_all = "camelCase"))]
pub enum Piece {
    Whole,
    Display,
    Letters,
    /// The number pad, with the name plate at its left.
    Pad,
}

impl Piece {
    /// The piece's area, in millimetres from the top left of the case.
    pub fn area(self) -> Area {
        match self {
            Self::Whole => faceplate::CASE,
            Self::Display => Area::new(5.5, 4.3, 140.0, 20.0),
            Self::Letters => Area::new(4.8, 26.6, 107.0, 42.0),
            Self::Pad => Area::new(79.0, 27.2, 91.5, 39.6),
        }
    }

    fn holds(self, cap: &KeyCap) -> bool {
        match self {
            Self::Whole => true,
            Self::Display => false,
            Self::Letters => cap.centre.0 < START_OF_PAD,
            Self::Pad => cap.centre.0 > START_OF_PAD,
        }
    }

    /// For each key of the piece: its index in the keyboard, its cap, and where a touch counts for
    /// it.
    pub fn keys(self) -> impl Iterator<Item = (usize, Area, Area)> {
        let held = KEYBOARD.iter().enumerate().filter(move |(_, cap)| self.holds(cap));
        held.map(|(index, cap)| {
            let area = faceplate::cap_area(cap);
            let size = (area.width + 2.0 * REACH.0, area.height + 2.0 * REACH.1);
            (index, area, Area::around(cap.centre, size))
        })
    }

    pub fn glass(self) -> Option<Area> {
        matches!(self, Self::Whole | Self::Display).then_some(dots::GLASS)
    }
}

/// A painter is given its font, so that a page can carry just the few letters that are needed.
pub struct Painter<'font> {
    pub font: &'font FontRef<'static>,
}

impl Painter<'_> {
    /// All that never moves.
    pub fn piece(&self, piece: Piece, width: u32, model: Model) -> Option<Vec<u8>> {
        let caps = KEYBOARD.iter().filter(|cap| piece.holds(cap));
        self.paint(piece.area(), width, |canvas| match piece {
            Piece::Whole => faceplate::draw(canvas, model),
            Piece::Display => {
                faceplate::draw_band(canvas, model);
                dots::draw_glass(canvas);
            }
            Piece::Letters => {
                faceplate::draw_case(canvas);
                faceplate::draw_recess(canvas);
                faceplate::draw_keys(canvas, caps);
            }
            Piece::Pad => {
                faceplate::draw_case(canvas);
                faceplate::draw_name(canvas, model, (96.5, 48.0), faceplate::PRINT);
                faceplate::draw_keys(canvas, caps);
            }
        })
    }

    /// The glass with what it shows.
    pub fn glass(&self, width: u32, lcd: &Lcd, cursor_lit: bool) -> Option<Vec<u8>> {
        self.paint(dots::GLASS, width, |canvas| {
            dots::draw_glass(canvas);
            dots::draw(canvas, lcd, cursor_lit);
        })
    }

    /// Red, green, blue and opacity for each pixel, row by row. `None` if `width` leaves none.
    fn paint(&self, area: Area, width: u32, draw: impl FnOnce(&mut Canvas<'_>)) -> Option<Vec<u8>> {
        let unit = width as f32 / area.width;
        let mut pixmap = Pixmap::new(width, (area.height * unit).round() as u32)?;
        let placement = Placement { origin: (-area.x * unit, -area.y * unit), unit };
        draw(&mut Canvas { pixmap: &mut pixmap, placement, font: self.font });
        Some(pixmap.take_demultiplied())
    }
}
