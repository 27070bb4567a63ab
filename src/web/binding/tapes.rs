//! The cassette's files, and listening to a tape.

use tsify::{Ts, Tsify as _};
use wasm_bindgen::prelude::*;

use super::refusal;
use crate::web::cassette::{self, Cassette, TapeContents, TapeEntry};
use crate::web::listening::{self, Heard};

#[wasm_bindgen(js_name = entryOf)]
pub fn entry_of(hex: &str) -> Result<Option<Ts<TapeEntry>>, JsError> {
    Ok(cassette::entry_of(hex).map(|entry| entry.into_ts()).transpose()?)
}

#[wasm_bindgen(js_name = cassetteAsWav)]
pub fn cassette_as_wav(hex: &str) -> Result<Vec<u8>, JsError> {
    Cassette::from_hex(hex).to_wav().map_err(refusal)
}

#[wasm_bindgen]
pub struct Listening(listening::Listening);

#[wasm_bindgen]
impl Listening {
    #[wasm_bindgen(constructor)]
    pub fn new(rate: u32) -> Result<Self, JsError> {
        listening::Listening::new(rate).map(Self).map_err(refusal)
    }

    pub fn hear(&mut self, samples: &[f32]) -> Result<Ts<Heard>, JsError> {
        Ok(self.0.hear(samples).into_ts()?)
    }

    pub fn finish(self) -> Result<Ts<TapeContents>, JsError> {
        Ok(self.0.finish().into_ts()?)
    }
}
