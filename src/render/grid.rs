//! Paints a buffer of text cells, so that the window shares the terminal's layouts.

use std::collections::HashMap;

use ab_glyph::{Font as _, ScaleFont as _};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};
use tiny_skia::Pixmap;

use super::canvas::{Rgb, TEXT_FONT, blend};

pub const BACKGROUND: Rgb = 0x1D1E21;
const FOREGROUND: Rgb = 0xD9D7D0;

/// The pixels that a character covers, from the corner of its cell.
type Coverage = Vec<(i32, i32, f32)>;

pub struct TextGrid {
    /// The size of a cell in pixels.
    pub cell: (i32, i32),
    glyphs: HashMap<char, Coverage>,
}

impl TextGrid {
    pub fn new(scale: f32) -> Self {
        Self {
            cell: ((8.0 * scale).round() as i32, (18.0 * scale).round() as i32),
            glyphs: HashMap::new(),
        }
    }

    pub fn paint(&mut self, pixmap: &mut Pixmap, buffer: &Buffer, (left, top): (i32, i32)) {
        let (width, height) = self.cell;
        for position in buffer.area.positions() {
            let cell = &buffer[position];
            let x = left + i32::from(position.x) * width;
            let y = top + i32::from(position.y) * height;
            let mut ink = rgb(cell.fg, FOREGROUND);
            let mut ground = rgb(cell.bg, BACKGROUND);
            if cell.modifier.contains(Modifier::REVERSED) {
                std::mem::swap(&mut ink, &mut ground);
            }
            if ground != BACKGROUND {
                for (across, down) in
                    (0..height).flat_map(|down| (0..width).map(move |across| (across, down)))
                {
                    blend(pixmap, x + across, y + down, ground, 1.0);
                }
            }
            let Some(character) = cell.symbol().chars().next().filter(|&one| one != ' ') else {
                continue;
            };
            let coverage =
                self.glyphs.entry(character).or_insert_with(|| rasterise(character, self.cell));
            for &(across, down, opacity) in coverage.iter() {
                blend(pixmap, x + across, y + down, ink, opacity);
            }
        }
    }
}

fn rasterise(character: char, (width, height): (i32, i32)) -> Coverage {
    let unit = TEXT_FONT.as_scaled(1.0);
    let font = TEXT_FONT.as_scaled(width as f32 / unit.h_advance(unit.glyph_id('0')));
    let baseline = ((height as f32 - font.height()) / 2.0 + font.ascent()).round();
    let glyph = font.glyph_id(character).with_scale_and_position(font.scale(), (0.0, baseline));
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

fn rgb(colour: Color, default: Rgb) -> Rgb {
    match colour {
        Color::Black => 0x22211E,
        Color::White => 0xF1EEE4,
        Color::DarkGray => 0x8B8D93,
        Color::Green => 0x93B884,
        Color::Yellow => 0xE8C765,
        Color::Cyan => 0x7FC1D1,
        Color::Blue => 0x6F95CF,
        Color::LightRed => 0xF2857A,
        _ => default,
    }
}
