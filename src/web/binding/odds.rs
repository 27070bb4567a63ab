//! A study of the odds on the page, and the games that its workers play. Waves and tallies pass
//! between them as bytes.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{each_to_js, refusal};
use crate::tools::odds::{Batch, Game, Move, OddsError, Study, Table, Tally};
use crate::web::odds::{self, OddsRequest};

#[wasm_bindgen]
pub struct OddsStudy {
    study: Study,
    table: Vec<u8>,
    failed_game: Option<Vec<Move>>,
}

#[wasm_bindgen]
impl OddsStudy {
    #[wasm_bindgen(constructor)]
    pub fn new(question: Ts<OddsRequest>) -> Result<Self, JsError> {
        let study = question.to_rust()?.study().map_err(refusal)?;
        Ok(Self { study, table: Vec::new(), failed_game: None })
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
        if let Err(OddsError::Basic { replay, .. }) = &taken {
            self.failed_game = Some(replay.moves.clone());
        }
        taken.map_err(|error| refusal(odds::with_labels(error)))
    }

    /// The moves of the game that has met a BASIC error, if one has.
    #[wasm_bindgen(js_name = failedGame)]
    pub fn failed_game(&self) -> Result<Option<Vec<Ts<Move>>>, JsError> {
        self.failed_game.clone().map(each_to_js).transpose()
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

/// The listing, with the filled fields of the dialog as its comments.
#[wasm_bindgen(js_name = withOddsComments)]
pub fn with_odds_comments(question: Ts<OddsRequest>) -> Result<String, JsError> {
    question.to_rust()?.text_with_comments().map_err(refusal)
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
