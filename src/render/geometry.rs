//! Where the case and the text lie in a window of any size.
//!
//! A larger window keeps their sizes and holds more text. In a smaller one the case shrinks first,
//! and the text only when the inspector would no longer fit.

use super::canvas::Placement;
use super::faceplate::CASE;

const PIXELS_PER_MILLIMETRE: f32 = 5.6;
const MARGIN: f32 = 22.0;
const PANEL_HEIGHT: f32 = 262.0;
/// How far the panel reaches up into the margin under the case.
const PANEL_OVERLAP: f32 = 2.0;
/// The pixels that the inspector's 80 columns and 27 rows need at scale 1.
const INSPECTOR_SIZE: (f32, f32) = (684.0, 508.0);
/// Below this scale letters cannot be read, so text is cut off instead.
const SMALLEST_TEXT_SCALE: f32 = 0.625;
const SMALLEST_CASE_ZOOM: f32 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct Geometry {
    pub case: Placement,
    pub text_scale: f32,
    /// The pixels to the left of the text, and to its right.
    pub text_margin: i32,
    /// The first row of pixels of the panel under the case.
    pub panel_top: i32,
    /// The same for text that has the window to itself.
    pub page_top: i32,
}

impl Geometry {
    pub fn default_size(scale: f32) -> (u32, u32) {
        let width = (CASE.width * PIXELS_PER_MILLIMETRE + 2.0 * MARGIN) * scale;
        let height = (CASE.height * PIXELS_PER_MILLIMETRE + 2.0 * MARGIN + PANEL_HEIGHT) * scale;
        (width.round() as u32, height.round() as u32)
    }

    pub fn new(scale: f32, (width, height): (u32, u32)) -> Self {
        let width = width as f32;
        let height = height as f32;
        let (default_width, default_height) = Self::default_size(scale);

        let fitting = (width / INSPECTOR_SIZE.0).min(height / INSPECTOR_SIZE.1);
        // The scale is in eighths, so that a cell is a whole number of pixels wide without rounding
        // up.
        let fitting = (fitting * 8.0).floor() / 8.0;
        let text_scale = fitting.max(SMALLEST_TEXT_SCALE).min(scale);

        let panel = PANEL_HEIGHT + PANEL_OVERLAP;
        let case_height = default_height as f32 - panel * scale;
        let zoom = (width / default_width as f32)
            .min((height - panel * text_scale) / case_height)
            .clamp(SMALLEST_CASE_ZOOM, 1.0);
        let indent = ((width - default_width as f32 * zoom) / 2.0).floor().max(0.0);
        let margin = MARGIN * scale * zoom;
        Self {
            case: Placement {
                origin: (indent + margin, margin),
                unit: PIXELS_PER_MILLIMETRE * scale * zoom,
            },
            text_scale,
            text_margin: (MARGIN * text_scale) as i32,
            panel_top: (case_height * zoom) as i32,
            page_top: (MARGIN / 2.0 * text_scale) as i32,
        }
    }
}
