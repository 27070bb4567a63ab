//! The liquid crystal: 24 cells of 5 x 7 dots from `roms/font.txt`, and the annunciators.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::canvas::{Area, Canvas, Rgb, blend, colour};
use crate::computer::basic::Screen;
use crate::computer::machine::Lcd;

const DOT_COLUMNS: usize = 5;
const DOT_ROWS: usize = 7;
pub const INK: Rgb = 0x15190B;
const UNLIT: f32 = 0.075;

/// The glass, in millimetres from the top left of the case.
pub const GLASS: Area = Area::new(8.0, 7.2, 135.0, 14.2);
const DOTS_TOP: f32 = 13.0;
const CELL_WIDTH: f32 = 5.38;
const ANNUNCIATOR_CENTRES: [f32; 8] = [15.5, 30.0, 38.0, 47.0, 99.0, 107.0, 115.0, 126.5];

type Dots = [[bool; DOT_COLUMNS]; DOT_ROWS];

static FONT: LazyLock<BTreeMap<char, Dots>> = LazyLock::new(|| {
    let rows: Vec<&str> = include_str!("../../roms/font.txt").lines().collect();
    let mut font = BTreeMap::new();
    for block in rows.split(|row| row.is_empty()).skip(1) {
        for (index, name) in block[0].chars().filter(|&name| name != ' ').enumerate() {
            let row = |row: usize| block[1 + row].split_whitespace().nth(index).unwrap_or_default();
            let dots = |y| std::array::from_fn(|x| row(y).as_bytes().get(x) == Some(&b'#'));
            font.insert(name, std::array::from_fn(dots));
        }
    }
    font
});

/// The empty glass, sunk into its frame.
pub fn draw_glass(canvas: &mut Canvas<'_>) {
    canvas.shade(GLASS.grown(1.0), 1.5, &[0x0E0906, 0x1C140E, 0x6B5540]);
    canvas.fill(GLASS.grown(0.65), 1.2, 0x120D09, 1.0);
    canvas.shade(GLASS, 0.7, &[0x8A8F29, 0x949930, 0x898E28]);
    let ends = [(GLASS.x, GLASS.y), (GLASS.x, GLASS.y + 1.6)];
    canvas.gradient(GLASS, 0.7, ends, &[colour(0x000000, 0.42), colour(0x000000, 0.0)]);
}

/// `cursor_lit` is the phase of a blinking cursor.
pub fn draw(canvas: &mut Canvas<'_>, lcd: &Lcd, cursor_lit: bool) {
    let height = GLASS.y + 3.3;
    for ((name, is_lit), x) in lcd.annunciators().zip(ANNUNCIATOR_CENTRES) {
        canvas.letter(name, (x, height), 1.7, INK, if is_lit { 0.95 } else { UNLIT * 1.3 });
    }
    canvas.fill(Area::around((138.5, height), (1.3, 1.3)), 0.65, INK, 0.95);

    for (column, character) in lcd.screen.columns().enumerate() {
        let character = match lcd.cursor.filter(|cursor| cursor.column == column) {
            Some(cursor) if !cursor.blinks => '_',
            Some(_) if cursor_lit => '█',
            _ => character,
        };
        draw_cell(canvas, column, &FONT.get(&character).copied().unwrap_or_default());
    }
}

/// Dots sit on whole pixels, or they would come out in different sizes.
fn draw_cell(canvas: &mut Canvas<'_>, column: usize, dots: &Dots) {
    let pitch = (CELL_WIDTH * canvas.placement.unit / 5.8).floor().max(1.0);
    let side = pitch * 0.86;
    let middle =
        GLASS.centre().0 + (column as f32 - (Screen::COLUMNS - 1) as f32 / 2.0) * CELL_WIDTH;
    let (middle, top) = canvas.placement.to_pixels((middle, DOTS_TOP));
    let left = (middle - pitch * DOT_COLUMNS as f32 / 2.0).round();
    let drop = (pitch / 4.0).ceil() as i32;
    let mut square = |x: i32, y: i32, opacity: f32| {
        for (across, down) in
            (0..pitch as i32).flat_map(|across| (0..pitch as i32).map(move |down| (across, down)))
        {
            let coverage =
                (side - across as f32).clamp(0.0, 1.0) * (side - down as f32).clamp(0.0, 1.0);
            blend(canvas.pixmap, x + across, y + down, INK, opacity * coverage);
        }
    };
    for (row, lit) in dots.iter().enumerate() {
        for (index, &is_lit) in lit.iter().enumerate() {
            let x = (left + index as f32 * pitch) as i32;
            let y = (top.round() + row as f32 * pitch) as i32;
            if is_lit {
                // A lit dot throws a shadow on the reflector behind it.
                square(x + drop, y + drop, 0.16);
            }
            square(x, y, if is_lit { 0.93 } else { UNLIT });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::computer::charset::Code;

    #[test]
    fn every_character_has_dots_of_its_own() {
        let visible = Code::all().filter(|&code| !code.is_token() && code != Code::SPACE);
        for code in visible.chain([Code::GAP]) {
            let dots = FONT[&code.character()];
            assert_ne!(dots, Dots::default(), "{code}");
            assert_eq!(FONT.values().filter(|&&other| other == dots).count(), 1, "{code}");
        }
    }
}
