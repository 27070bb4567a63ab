//! The faceplate's pixels, and where the page lays its buttons over them.

use std::sync::OnceLock;

use ab_glyph::FontRef;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

use super::{Computer, refusal};
use crate::computer::charset::Code;
use crate::computer::machine::{KEYBOARD, Key};
use crate::computer::memory::Model;
use crate::render::pieces::{Area, Painter, Piece};

static FONT: OnceLock<FontRef<'static>> = OnceLock::new();

/// A rectangle, in fractions of the rectangle that holds it.
#[derive(Serialize, Tsify)]
pub struct Frame {
    left: f32,
    top: f32,
    width: f32,
    height: f32,
}

impl Frame {
    fn of(area: Area, holder: Area) -> Self {
        Self {
            left: (area.x - holder.x) / holder.width,
            top: (area.y - holder.y) / holder.height,
            width: area.width / holder.width,
            height: area.height / holder.height,
        }
    }
}

#[derive(Serialize, Tsify)]
pub struct KeyLayout {
    /// The key's index, for `Input::Press`.
    index: usize,
    name: String,
    /// Where a touch counts for the key, and the key's cap within that area.
    reach: Frame,
    cap: Frame,
}

#[derive(Serialize, Tsify)]
pub struct PieceLayout {
    /// Width over height.
    aspect: f32,
    glass: Option<Frame>,
    keys: Vec<KeyLayout>,
}

#[wasm_bindgen(js_name = layoutOf)]
pub fn layout_of(piece: Ts<Piece>) -> Result<Ts<PieceLayout>, JsError> {
    let piece = piece.to_rust()?;
    let area = piece.area();
    let keys = piece.keys().map(|(index, cap, reach)| KeyLayout {
        index,
        name: name(KEYBOARD[index].key).into(),
        reach: Frame::of(reach, area),
        cap: Frame::of(cap, reach),
    });
    let glass = piece.glass().map(|glass| Frame::of(glass, area));
    Ok(PieceLayout { aspect: area.width / area.height, glass, keys: keys.collect() }.into_ts()?)
}

fn name(key: Key) -> &'static str {
    match key {
        Key::Character(code) if ![Code::SPACE, Code::EXPONENT].contains(&code) => code.spelling(),
        _ => key.name().unwrap_or_default(),
    }
}

/// The font of the legends, which must be given before anything is painted.
#[wasm_bindgen(js_name = useFont)]
pub fn use_font(bytes: Vec<u8>) -> Result<(), JsError> {
    let font = FontRef::try_from_slice(bytes.leak())?;
    FONT.set(font).map_err(|_| refusal("there is a font already"))
}

fn painter() -> Result<Painter<'static>, JsError> {
    FONT.get().map(|font| Painter { font }).ok_or_else(|| refusal("there is no font"))
}

#[wasm_bindgen(js_name = paintPiece)]
pub fn paint_piece(piece: Ts<Piece>, width: u32) -> Result<Clamped<Vec<u8>>, JsError> {
    pixels(painter()?.piece(piece.to_rust()?, width, Model::default()))
}

#[wasm_bindgen]
impl Computer {
    #[wasm_bindgen(js_name = paintGlass)]
    pub fn paint_glass(&self, width: u32, cursor_lit: bool) -> Result<Clamped<Vec<u8>>, JsError> {
        pixels(painter()?.glass(width, &self.0.session().view(self.0.now).lcd, cursor_lit))
    }
}

fn pixels(picture: Option<Vec<u8>>) -> Result<Clamped<Vec<u8>>, JsError> {
    picture.map(Clamped).ok_or_else(|| refusal("there is no room to draw in"))
}
