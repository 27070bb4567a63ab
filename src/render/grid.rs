//! Paints a buffer of text cells, so that the window shares the terminal's layouts.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};
use tiny_skia::Pixmap;
use unicode_normalization::UnicodeNormalization as _;
use unicode_width::UnicodeWidthStr as _;

use super::canvas::{Rgb, blend};
use super::glyphs::Glyphs;

pub const BACKGROUND: Rgb = 0x1D1E21;
pub const PAPER: Rgb = 0xF1EEE4;
const FOREGROUND: Rgb = 0xD9D7D0;

pub struct TextGrid {
    /// The size of a cell in pixels.
    pub cell: (i32, i32),
    pub(super) glyphs: Glyphs,
}

impl TextGrid {
    pub fn new(scale: f32) -> Self {
        Self { cell: cell_size(scale), glyphs: Glyphs::default() }
    }

    pub fn set_scale(&mut self, scale: f32) {
        self.cell = cell_size(scale);
        self.glyphs.forget_size();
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
            let is_second_half = position.x > buffer.area.x
                && buffer[(position.x - 1, position.y)].symbol().width() > 1;
            if is_second_half {
                continue;
            }
            if ground != BACKGROUND {
                for down in 0..height {
                    for across in 0..width * cell.symbol().width().max(1) as i32 {
                        blend(pixmap, x + across, y + down, ground, 1.0);
                    }
                }
            }
            // A letter and its accent, or a kana and its voicing mark, are drawn as one.
            let Some(character) = cell.symbol().nfc().next().filter(|one| !one.is_whitespace())
            else {
                continue;
            };
            for &(across, down, opacity) in self.glyphs.coverage(character, self.cell) {
                blend(pixmap, x + across, y + down, ink, opacity);
            }
        }
    }
}

fn cell_size(scale: f32) -> (i32, i32) {
    ((8.0 * scale).round().max(1.0) as i32, (18.0 * scale).round().max(1.0) as i32)
}

fn rgb(colour: Color, default: Rgb) -> Rgb {
    match colour {
        Color::Black => 0x22211E,
        Color::White => PAPER,
        Color::DarkGray => 0x8B8D93,
        Color::Green => 0x93B884,
        Color::Yellow => 0xE8C765,
        Color::Cyan => 0x7FC1D1,
        Color::Blue => 0x6F95CF,
        Color::LightRed => 0xF2857A,
        _ => default,
    }
}
