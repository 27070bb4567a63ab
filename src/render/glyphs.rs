//! The shapes of characters: from the built-in font, or else from one that the host finds.

use std::collections::{BTreeSet, HashMap};

use ab_glyph::{Font, FontVec, Glyph, PxScale, ScaleFont as _};
use unicode_width::UnicodeWidthChar as _;

use super::canvas::TEXT_FONT;

/// The pixels that a character covers, from the corner of its cell.
type Coverage = Vec<(i32, i32, f32)>;

/// Where fonts come from for the characters that the built-in one lacks.
pub trait FontSource {
    /// A font for which [`can_draw`] holds.
    fn font_for(&mut self, character: char) -> Option<FontVec>;
}

/// A font of coloured bitmaps has the character, but no outline to draw.
pub fn can_draw(font: &impl Font, character: char) -> bool {
    let id = font.glyph_id(character);
    id.0 != 0 && font.outline(id).is_some()
}

#[derive(Default)]
pub(super) struct Glyphs {
    pub source: Option<Box<dyn FontSource>>,
    /// The fonts that the source has given so far.
    fonts: Vec<FontVec>,
    /// The characters that no font has. They are drawn as boxes.
    pub missing: BTreeSet<char>,
    /// The characters that have been drawn at the present size of a cell.
    drawn: HashMap<char, Coverage>,
}

impl Glyphs {
    pub fn forget_size(&mut self) {
        self.drawn.clear();
    }

    pub fn coverage(&mut self, character: char, cell: (i32, i32)) -> &Coverage {
        if !self.drawn.contains_key(&character) {
            let coverage = self.rasterise(character, cell);
            self.drawn.insert(character, coverage);
        }
        &self.drawn[&character]
    }

    fn rasterise(&mut self, character: char, (width, height): (i32, i32)) -> Coverage {
        let unit = TEXT_FONT.as_scaled(1.0);
        let built_in = TEXT_FONT.as_scaled(width as f32 / unit.h_advance(unit.glyph_id('0')));
        let baseline = ((height as f32 - built_in.height()) / 2.0 + built_in.ascent()).round();
        let id = built_in.glyph_id(character);
        if id.0 == 0
            && let Some(font) = self.other_font(character)
        {
            let room = (width * character.width().unwrap_or(1).max(1) as i32) as f32;
            let id = font.glyph_id(character);
            let em = font.units_per_em().unwrap_or(font.height_unscaled());
            // The glyph is as large as the letters beside it, but never wider than its cells.
            let pixels_per_unit =
                (0.8 * height as f32 / em).min(room / font.h_advance_unscaled(id));
            let scale = PxScale::from(pixels_per_unit * font.height_unscaled());
            let left = (room - pixels_per_unit * font.h_advance_unscaled(id)) / 2.0;
            return cover(font, id.with_scale_and_position(scale, (left.round(), baseline)));
        }
        cover(&*TEXT_FONT, id.with_scale_and_position(built_in.scale(), (0.0, baseline)))
    }

    fn other_font(&mut self, character: char) -> Option<&FontVec> {
        let is_known = self.fonts.iter().any(|font| can_draw(font, character));
        if !is_known && !self.missing.contains(&character) {
            match self.source.as_mut().and_then(|source| source.font_for(character)) {
                Some(font) => self.fonts.push(font),
                None => drop(self.missing.insert(character)),
            }
        }
        self.fonts.iter().find(|font| can_draw(*font, character))
    }
}

fn cover(font: &impl Font, glyph: Glyph) -> Coverage {
    let mut coverage = Vec::new();
    if let Some(outline) = font.outline_glyph(glyph) {
        let corner = outline.px_bounds().min;
        // The root makes up for blending without gamma, which thins light text on a dark ground.
        outline.draw(|x, y, share| {
            coverage.push((
                corner.x as i32 + x as i32,
                corner.y as i32 + y as i32,
                share.max(0.0).powf(0.7),
            ));
        });
    }
    coverage
}
