//! A study of the odds on the page, and the games that its workers play. Waves and tallies pass
//! between them as bytes.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::refusal;
use crate::tools::odds::{Batch, Game, OddsError, Study, Table, Tally};
use crate::web::odds::{self, OddsRequest};

#[wasm_bindgen]
pub struct OddsStudy {
    study: Study,
    question: OddsRequest,
    table: Vec<u8>,
}

#[wasm_bindgen]
impl OddsStudy {
    #[wasm_bindgen(constructor)]
    pub fn new(question: Ts<OddsRequest>) -> Result<Self, JsError> {
        let question = question.to_rust()?;
        Ok(Self { study: question.study().map_err(refusal)?, question, table: Vec::new() })
    }

    /// The batches, of which there are none when all is done.
    #[wasm_bindgen(js_name = nextWave, unchecked_return_type = "Uint8Array[]")]
    pub fn next_wave(&mut self) -> Result<Vec<JsValue>, JsError> {
        let Some(wave) = self.study.next_wave() else { return Ok(Vec::new()) };
        self.table = postcard::to_allocvec(&*wave.table)?;
        wave.batches
            .iter()
            .map(|batch| Ok(postcard::to_allocvec(batch)?.into_boxed_slice().into()))
            .collect()
    }

    /// For the batches of the latest wave.
    pub fn table(&self) -> Vec<u8> {
        self.table.clone()
    }

    pub fn take(&mut self, index: usize, played: &[u8]) -> Result<(), JsError> {
        let tally: Result<Tally, OddsError> = postcard::from_bytes(played)?;
        let taken = self.study.take(index, tally);
        taken.map_err(|error| refusal(odds::explain_failure(&self.question, &error)))
    }

    #[wasm_bindgen(js_name = cutShort)]
    pub fn cut_short(&mut self) {
        self.study.cut_short();
    }

    pub fn progress(&self) -> String {
        let progress = self.study.progress();
        format!("{}: {:.0}%", progress.doing, 100.0 * progress.fraction)
    }

    /// The report, as a page of HTML.
    pub fn finish(self) -> String {
        self.study.finish().report().to_html()
    }
}

#[wasm_bindgen]
pub struct OddsGame(Game);

#[wasm_bindgen]
impl OddsGame {
    #[wasm_bindgen(constructor)]
    pub fn new(question: Ts<OddsRequest>) -> Result<Self, JsError> {
        question.to_rust()?.game().map(Self).map_err(refusal)
    }

    pub fn play(&self, batch: &[u8], table: &[u8]) -> Result<Vec<u8>, JsError> {
        let batch: Batch = postcard::from_bytes(batch)?;
        let table: Table = postcard::from_bytes(table)?;
        Ok(postcard::to_allocvec(&self.0.play(batch, &table))?)
    }
}
