//! The display alone, in a few shades, for the frames of an animation.

use tiny_skia::Pixmap;

use super::canvas::{Canvas, Placement, Rgb, colour};
use super::dots::{self, GLASS, INK};
use crate::computer::machine::Lcd;

/// Makes a dot four pixels wide at scale 1.
const PIXELS_PER_MILLIMETRE: f32 = 4.4;
const FRAME_MILLIMETRES: f32 = 0.8;
/// Flat, since a gradient would neither fit the palette nor compress.
const GROUND: Rgb = 0x949930;
const SHADES: u8 = 16;

pub struct Glass {
    /// The picture of the glass with nothing on it.
    empty: Pixmap,
    placement: Placement,
}

impl Glass {
    /// `None` if the scale leaves no pixels.
    pub fn new(scale: f32) -> Option<Self> {
        let unit = PIXELS_PER_MILLIMETRE * scale;
        let frame = GLASS.grown(FRAME_MILLIMETRES);
        let placement = Placement { origin: (-frame.x * unit, -frame.y * unit), unit };
        let mut empty = Pixmap::new((frame.width * unit) as u32, (frame.height * unit) as u32)?;
        empty.fill(colour(INK, 1.0));
        Canvas::new(&mut empty, placement).fill(GLASS, 0.7, GROUND, 1.0);
        Some(Self { empty, placement })
    }

    pub fn size(&self) -> (usize, usize) {
        (self.empty.width() as usize, self.empty.height() as usize)
    }

    /// Red, green and blue for each shade, from ink to bare glass.
    pub fn palette() -> Vec<u8> {
        let mut palette = Vec::new();
        for shade in 0..SHADES {
            let share = f32::from(shade) / f32::from(SHADES - 1);
            for (ink, ground) in INK.to_be_bytes().into_iter().zip(GROUND.to_be_bytes()).skip(1) {
                palette.push(ink + (f32::from(ground - ink) * share).round() as u8);
            }
        }
        palette
    }

    /// The shade of each pixel, row by row.
    pub fn draw(&self, lcd: &Lcd) -> Vec<u8> {
        let mut pixmap = self.empty.clone();
        dots::draw(&mut Canvas::new(&mut pixmap, self.placement), lcd, false);
        // Every pixel is a mix of ink and ground, so its green alone tells the shade.
        let [_, _, darkest, _] = INK.to_be_bytes();
        let [_, _, lightest, _] = GROUND.to_be_bytes();
        let step = f32::from(lightest - darkest) / f32::from(SHADES - 1);
        let shade = |green: u8| (f32::from(green.saturating_sub(darkest)) / step + 0.5) as u8;
        pixmap.pixels().iter().map(|pixel| shade(pixel.green())).collect()
    }
}
