//! The cassette's files, and listening to a tape.

use tsify::{Ts, Tsify as _};
use wasm_bindgen::prelude::*;

use super::{Computer, each_to_js, refusal};
use crate::web::cassette::{self, CassetteRow, TapeEntry};
use crate::web::listening::{self, Heard};
use crate::workbench::formats::backup_format::RecordedFile;

#[wasm_bindgen(js_name = entryOf)]
pub fn entry_of(hex: &str) -> Result<Option<Ts<TapeEntry>>, JsError> {
    Ok(cassette::entry_of(hex).map(|entry| entry.into_ts()).transpose()?)
}

#[wasm_bindgen(js_name = fileAsWav)]
pub fn file_as_wav(hex: &str) -> Result<Vec<u8>, JsError> {
    cassette::file_as_wav(hex).map_err(refusal)
}

#[wasm_bindgen]
impl Computer {
    #[wasm_bindgen(js_name = cassetteRows)]
    pub fn cassette_rows(&self) -> Result<Vec<Ts<CassetteRow>>, JsError> {
        each_to_js(self.0.cassette_rows())
    }

    #[wasm_bindgen(js_name = recordedFiles)]
    pub fn recorded_files(&self) -> Result<Vec<Ts<RecordedFile>>, JsError> {
        each_to_js(self.0.recorded_files())
    }

    pub fn record(&mut self, taps: Vec<String>) {
        self.dated().record(&taps);
    }

    #[wasm_bindgen(js_name = removeFromCassette)]
    pub fn remove_from_cassette(&mut self, tap: Option<String>) {
        self.dated().remove_from_cassette(tap.as_deref());
    }

    #[wasm_bindgen(js_name = cassetteFitsWav)]
    pub fn cassette_fits_wav(&self) -> bool {
        self.0.cassette_fits_wav()
    }

    #[wasm_bindgen(js_name = cassetteAsFile)]
    pub fn cassette_as_file(&self) -> Result<Vec<u8>, JsError> {
        self.0.cassette_as_file().map_err(refusal)
    }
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

    pub fn finish(self) -> Result<Ts<Heard>, JsError> {
        Ok(self.0.finish().into_ts()?)
    }
}
