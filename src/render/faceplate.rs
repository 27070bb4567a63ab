//! The case and its keys, drawn in millimetres.

use super::canvas::{Area, Canvas, Rgb, colour};
use super::dots;
use crate::computer::charset::Code;
use crate::computer::machine::{CapKind, KEYBOARD, Key, KeyCap};
use crate::computer::memory::Model;
use crate::workbench::session::Caption;

pub const CASE: Area = Area::new(0.0, 0.0, 175.0, 70.0);
const BAND: Area = Area::new(2.6, 2.8, 169.8, 22.6);
const ORANGE: Rgb = 0xB8500F;
pub const PRINT: Rgb = 0x33302C;
const SLIP: Rgb = 0xFBF6E4;
const BALLPOINT: Rgb = 0x1F3A8A;
const GOLD: Rgb = 0xE4D3AE;

struct CapStyle {
    size: (f32, f32),
    /// The colours from the top of the cap to its bottom.
    colours: [Rgb; 2],
    ink: Rgb,
}

fn style(kind: CapKind) -> CapStyle {
    const LIGHT: [Rgb; 2] = [0xEFEEE8, 0xC9C8C2];
    const DARK: [Rgb; 2] = [0x55504C, 0x2B2826];
    let (size, colours, ink) = match kind {
        CapKind::Letter => ((7.8, 5.0), LIGHT, 0x24221F),
        CapKind::Wide => ((18.2, 5.0), LIGHT, 0x24221F),
        CapKind::Small => ((7.8, 4.2), LIGHT, 0x24221F),
        CapKind::Yellow => ((7.8, 4.2), [0xF6CE4A, 0xD9A21C], 0x2E2208),
        CapKind::Pad => ((8.6, 5.8), DARK, 0xF4F1EA),
        CapKind::Red => ((8.6, 5.8), [0xDC4A3A, 0xA6261C], 0xFFF4EE),
    };
    CapStyle { size, colours, ink }
}

pub fn cap_area(cap: &KeyCap) -> Area {
    Area::around(cap.centre, style(cap.kind).size)
}

pub fn key_at(point: (f32, f32)) -> Option<Key> {
    KEYBOARD.iter().find(|cap| cap_area(cap).grown(1.0).contains(point)).map(|cap| cap.key)
}

pub fn legend(key: Key) -> &'static str {
    match key {
        Key::Character(Code::SPACE) => "SPC",
        Key::Character(Code::EXPONENT) => "Exp",
        Key::Character(Code::MINUS) => "−",
        Key::Character(Code::TIMES) => "∗",
        Key::Character(code) => code.spelling(),
        Key::Up => "↑",
        Key::Down => "↓",
        Key::Left => "◀",
        Key::Right => "▶",
        _ => key.name().unwrap_or_default(),
    }
}

/// Everything that never moves, with every key up.
pub fn draw(canvas: &mut Canvas<'_>, model: Model) {
    draw_case(canvas);
    draw_band(canvas, model);
    dots::draw_glass(canvas);
    draw_recess(canvas);
    draw_keys(canvas, KEYBOARD.iter());
}

pub fn draw_keys<'caps>(canvas: &mut Canvas<'_>, caps: impl Iterator<Item = &'caps KeyCap>) {
    for cap in caps {
        let area = cap_area(cap);
        let above = (cap.centre.0, area.y - 1.9);
        match (cap.key, cap.shifted.map(legend)) {
            (Key::On, _) => canvas.letter("CA/BREAK", above, 1.3, PRINT, 1.0),
            (_, Some(word @ ("DEL" | "INS"))) => {
                canvas.letter(word, (above.0, area.y - 1.6), 1.5, ORANGE, 1.0)
            }
            (_, Some(sign)) => canvas.letter(sign, (above.0, above.1 - 0.15), 2.1, ORANGE, 1.0),
            _ => {}
        }
        canvas.shadow(area.lowered(0.55), 0.9, 0.9, 0.42);
        draw_cap(canvas, cap, false);
    }
}

/// Writes each caption on a slip of paper over its key.
pub fn draw_template(canvas: &mut Canvas<'_>, template: &[Caption]) {
    for caption in template {
        for cap in KEYBOARD.iter().filter(|cap| cap.key == Key::Character(caption.key)) {
            let slip = Area::around((cap.centre.0, cap_area(cap).y - 1.6), (9.9, 2.3));
            canvas.fill(slip.lowered(0.15), 0.3, 0x000000, 0.25);
            canvas.fill(slip, 0.3, SLIP, 1.0);
            canvas.letter(&caption.text, slip.centre(), 1.25, BALLPOINT, 1.0);
        }
    }
}

/// Draws the cap that types `key` pushed in.
pub fn draw_pressed(canvas: &mut Canvas<'_>, key: Key) {
    for cap in KEYBOARD.iter().filter(|cap| cap.key == key || cap.shifted == Some(key)) {
        draw_cap(canvas, cap, true);
    }
}

pub fn draw_case(canvas: &mut Canvas<'_>) {
    canvas.shadow(CASE.lowered(1.0), 3.2, 2.6, 0.75);
    canvas.shade(CASE, 3.2, &[0xF4F4F2, 0xA9AAAB, 0x8C8D8F, 0x5D5E60]);
    let face = CASE.grown(-0.7);
    canvas.shade(face, 2.6, &[0xD8D8D5, 0xCBCBC9, 0xC4C4C2, 0xB6B6B5]);
    brush(canvas, face);
    let sheen = [0.0, 0.2, 0.02, 0.0, 0.13, 0.0].map(|opacity| colour(0xFFFFFF, opacity));
    canvas.gradient(face, 2.6, [(0.0, 0.0), (170.0, 45.0)], &sheen);
}

/// The recess marks the two rows whose SHFT meanings are the owner's to define.
pub fn draw_recess(canvas: &mut Canvas<'_>) {
    let reservable = Area::new(5.8, 47.6, 105.0, 20.2);
    canvas.fill(reservable.lowered(0.2), 1.4, 0xFFFFFF, 0.25);
    canvas.fill(reservable, 1.4, 0x3A342C, 0.17);
    canvas.letter("R E S E R V A B L E    K E Y S", (58.3, 66.5), 1.1, PRINT, 0.85);
}

/// Fine streaks along the metal, the same every time.
fn brush(canvas: &mut Canvas<'_>, face: Area) {
    const STREAKS: u32 = 900;
    for streak in 0..STREAKS {
        let scatter = |salt: u32| {
            let mixed = (streak * 4 + salt).wrapping_mul(0x9E37_79B9);
            ((mixed ^ (mixed >> 15)).wrapping_mul(0x85EB_CA6B) >> 16) as f32 / 65536.0
        };
        let length = 30.0 + 90.0 * scatter(0);
        let y = face.y + 1.5 + (face.height - 3.0) * scatter(1);
        let start = face.x - 30.0 + (face.width + 30.0) * scatter(2);
        let left = start.max(face.x + 0.5);
        let right = (start + length).min(face.x + face.width - 0.5);
        let rgb = if streak % 2 == 0 { 0xFFFFFF } else { 0x404048 };
        if right > left {
            canvas.fill(Area::new(left, y, right - left, 0.12), 0.0, rgb, 0.03 + 0.05 * scatter(3));
        }
    }
}

pub fn draw_band(canvas: &mut Canvas<'_>, model: Model) {
    canvas.shade(BAND.grown(0.35), 2.1, &[0x55524E, 0x8A8885, 0xF6F6F4]);
    canvas.shade(BAND, 1.8, &[0x5E4630, 0x4C3725, 0x3A2A1C]);
    let gloss = [0.0, 0.07, 0.0, 0.05, 0.0].map(|opacity| colour(0xFFE6C0, opacity));
    canvas.gradient(BAND, 1.8, [(0.0, 0.0), (170.0, 30.0)], &gloss);
    draw_name(canvas, model, (158.0, 15.0), GOLD);
}

/// Above and below a rule, whose middle is at `(x, y)`.
pub fn draw_name(canvas: &mut Canvas<'_>, model: Model, (x, y): (f32, f32), ink: Rgb) {
    canvas.letter(model.name(), (x, y - 3.7), 3.5, ink, 1.0);
    canvas.fill(Area::around((x, y), (21.5, 0.2)), 0.0, ink, 0.7);
    canvas.letter("POCKET COMPUTER", (x, y + 2.4), 1.6, ink, 0.9);
}

fn draw_cap(canvas: &mut Canvas<'_>, cap: &KeyCap, is_pressed: bool) {
    let CapStyle { colours: [top, bottom], ink, .. } = style(cap.kind);
    let area = cap_area(cap);
    canvas.fill(Area { height: area.height + 0.35, ..area }.grown(0.25), 1.05, 0x26231F, 1.0);
    let side = Area { height: area.height + 0.35, ..area };
    let face = if is_pressed { area.lowered(0.4).grown(-0.08) } else { area.lowered(-0.15) };
    if !is_pressed {
        canvas.fill(side, 0.85, bottom, 0.62);
    }
    canvas.shade(face, 0.85, &[top, bottom]);
    let edge = [(face.x, face.y), (face.x, face.y + 0.55)];
    canvas.gradient(face, 0.85, edge, &[colour(0xFFFFFF, 0.45), colour(0xFFFFFF, 0.0)]);

    let text = legend(cap.key);
    let height = match (text.chars().count(), cap.kind) {
        (1, CapKind::Pad) => 3.0,
        (1, _) => 2.5,
        (_, CapKind::Wide | CapKind::Red) => 2.2,
        _ => 1.7,
    };
    canvas.letter(text, face.centre(), height, ink, 1.0);
    if is_pressed {
        canvas.fill(face, 0.85, 0x000000, 0.28);
    }
}
