//! Shapes and lettering on a pixmap, in whatever unit the caller likes.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef, ScaleFont as _};
use tiny_skia::{
    Color, FillRule, GradientStop, LinearGradient, Paint, Path, PathBuilder, Pixmap, Point, Shader,
    SpreadMode, Transform,
};

/// `0xRRGGBB`.
pub type Rgb = u32;

type BuiltInFont = LazyLock<FontRef<'static>>;

static LEGEND_FONT: BuiltInFont = LazyLock::new(|| font(dejavu::sans_condensed::bold()));
pub static TEXT_FONT: BuiltInFont = LazyLock::new(|| font(dejavu::sans_mono::regular()));

fn font(bytes: &'static [u8]) -> FontRef<'static> {
    FontRef::try_from_slice(bytes).expect("the built-in fonts are valid")
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    pub fn around((x, y): (f32, f32), (width, height): (f32, f32)) -> Self {
        Self::new(x - width / 2.0, y - height / 2.0, width, height)
    }

    pub fn centre(self) -> (f32, f32) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub fn grown(self, margin: f32) -> Self {
        Self::around(self.centre(), (self.width + 2.0 * margin, self.height + 2.0 * margin))
    }

    pub fn lowered(self, distance: f32) -> Self {
        Self { y: self.y + distance, ..self }
    }

    pub fn contains(self, (x, y): (f32, f32)) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }

    fn rounded(self, radius: f32) -> Option<Path> {
        // A cubic with its handles this far along comes closest to a quarter circle.
        let handle = radius * (1.0 - 0.5523);
        let left = self.x;
        let top = self.y;
        let right = self.x + self.width;
        let bottom = self.y + self.height;
        let mut path = PathBuilder::new();
        path.move_to(left + radius, top);
        path.line_to(right - radius, top);
        path.cubic_to(right - handle, top, right, top + handle, right, top + radius);
        path.line_to(right, bottom - radius);
        path.cubic_to(right, bottom - handle, right - handle, bottom, right - radius, bottom);
        path.line_to(left + radius, bottom);
        path.cubic_to(left + handle, bottom, left, bottom - handle, left, bottom - radius);
        path.line_to(left, top + radius);
        path.cubic_to(left, top + handle, left + handle, top, left + radius, top);
        path.close();
        path.finish()
    }
}

pub fn colour(rgb: Rgb, opacity: f32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::from_rgba8(red, green, blue, (opacity * 255.0) as u8)
}

/// Mixes `rgb` into one pixel of an opaque pixmap. Outside it, nothing happens.
#[inline]
pub fn blend(pixmap: &mut Pixmap, x: i32, y: i32, rgb: Rgb, opacity: f32) {
    let width = pixmap.width() as i32;
    let height = pixmap.height() as i32;
    if (0..width).contains(&x) && (0..height).contains(&y) {
        let pixel = &mut pixmap.data_mut()[4 * (y * width + x) as usize..][..3];
        for (old, new) in pixel.iter_mut().zip(&rgb.to_be_bytes()[1..]) {
            *old = (f32::from(*old) + (f32::from(*new) - f32::from(*old)) * opacity.min(1.0) + 0.5)
                as u8;
        }
    }
}

/// Where a drawing's origin lies, and how many pixels its unit is.
#[derive(Clone, Copy)]
pub struct Placement {
    pub origin: (f32, f32),
    pub unit: f32,
}

impl Placement {
    pub fn to_pixels(self, (x, y): (f32, f32)) -> (f32, f32) {
        (self.origin.0 + x * self.unit, self.origin.1 + y * self.unit)
    }

    pub fn to_units(self, (x, y): (f32, f32)) -> (f32, f32) {
        ((x - self.origin.0) / self.unit, (y - self.origin.1) / self.unit)
    }
}

pub struct Canvas<'pixmap> {
    pub pixmap: &'pixmap mut Pixmap,
    pub placement: Placement,
    /// The font for lettering.
    pub font: &'pixmap FontRef<'static>,
}

impl<'pixmap> Canvas<'pixmap> {
    /// A canvas with the built-in font.
    pub fn new(pixmap: &'pixmap mut Pixmap, placement: Placement) -> Self {
        Self { pixmap, placement, font: &LEGEND_FONT }
    }

    fn fill_path(&mut self, path: Option<Path>, shader: Option<Shader<'_>>) {
        let Placement { origin: (x, y), unit } = self.placement;
        if let (Some(path), Some(shader)) = (path, shader) {
            let paint = Paint { shader, ..Paint::default() };
            let transform = Transform::from_row(unit, 0.0, 0.0, unit, x, y);
            self.pixmap.fill_path(&path, &paint, FillRule::Winding, transform, None);
        }
    }

    pub fn fill(&mut self, area: Area, radius: f32, rgb: Rgb, opacity: f32) {
        self.fill_path(area.rounded(radius), Some(Shader::SolidColor(colour(rgb, opacity))));
    }

    /// Fills with colours that run evenly from top to bottom.
    pub fn shade(&mut self, area: Area, radius: f32, colours: &[Rgb]) {
        let ends = [(area.x, area.y), (area.x, area.y + area.height)];
        let colours: Vec<Color> = colours.iter().map(|&rgb| colour(rgb, 1.0)).collect();
        self.gradient(area, radius, ends, &colours);
    }

    pub fn gradient(&mut self, area: Area, radius: f32, ends: [(f32, f32); 2], colours: &[Color]) {
        let [start, end] = ends.map(|(x, y)| Point::from_xy(x, y));
        let last = (colours.len() - 1) as f32;
        let stops = (0_u8..)
            .zip(colours)
            .map(|(index, &stop)| GradientStop::new(f32::from(index) / last, stop));
        let shader = LinearGradient::new(
            start,
            end,
            stops.collect(),
            SpreadMode::Pad,
            Transform::identity(),
        );
        self.fill_path(area.rounded(radius), shader);
    }

    /// A soft shadow that fades over `blur` round `area`.
    pub fn shadow(&mut self, area: Area, radius: f32, blur: f32, darkness: f32) {
        const LAYERS: u8 = 6;
        for layer in 0..LAYERS {
            let spread = blur * f32::from(layer) / f32::from(LAYERS);
            self.fill(area.grown(spread), radius + spread, 0x000000, darkness / f32::from(LAYERS));
        }
    }

    /// Capitals `height` tall, centred on `centre`.
    pub fn letter(&mut self, text: &str, centre: (f32, f32), height: f32, rgb: Rgb, opacity: f32) {
        const CAPITAL_SHARE: f32 = 0.626;
        let font = self.font.as_scaled(height * self.placement.unit / CAPITAL_SHARE);
        let width: f32 = text.chars().map(|letter| font.h_advance(font.glyph_id(letter))).sum();
        let (middle, baseline) = self.placement.to_pixels((centre.0, centre.1 + height / 2.0));
        let mut pen = middle - width / 2.0;
        for letter in text.chars() {
            let glyph = font
                .glyph_id(letter)
                .with_scale_and_position(font.scale(), (pen, baseline.round()));
            pen += font.h_advance(glyph.id);
            if let Some(outline) = font.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, coverage| {
                    let x = corner.x as i32 + x as i32;
                    let y = corner.y as i32 + y as i32;
                    blend(self.pixmap, x, y, rgb, coverage * opacity);
                });
            }
        }
    }
}
