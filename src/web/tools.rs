//! `explain`, `renumber` and `shrink`, on the editor's text.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::refusal;
use crate::analysis::{self, Numbering, Play};
use crate::listing::Listing;
use crate::memory::Model;
use crate::render;

#[derive(Deserialize, Tsify)]
pub struct Question {
    name: String,
    text: String,
    seed: String,
    /// Rules such as `BET=10`. Without them the program is not run.
    answers: Option<Vec<String>>,
}

#[derive(Serialize, Tsify)]
pub struct Rewritten {
    text: String,
    report: String,
}

/// The report, as a page of HTML.
#[wasm_bindgen]
pub fn explain(question: Ts<Question>) -> Result<String, JsError> {
    let Question { name, text, seed, answers } = question.to_rust()?;
    let listing = read(&text, &name)?;
    let explanation = match answers {
        None => analysis::explain(&listing, Model::default()),
        Some(rules) => {
            let answers = rules.iter().map(|rule| rule.parse()).collect::<Result<_, _>>()?;
            let play = Play { answers, seed: seed.parse()?, ..Play::default() };
            analysis::explain_run(&listing, &play)?
        }
    };
    Ok(render::to_html(&explanation))
}

#[wasm_bindgen]
pub fn renumber(text: &str, from: f64, increment: f64) -> Result<Ts<Rewritten>, JsError> {
    let numbering = Numbering::new(from as i64, increment as i64)
        .ok_or_else(|| refusal("both numbers run from 1 to 999"))?;
    let renumbered = analysis::renumber(&read(text, "")?, numbering, Model::default())?;
    let caveats: Vec<String> = renumbered.caveats.iter().map(ToString::to_string).collect();
    Ok(Rewritten { text: renumbered.listing.to_string(), report: caveats.join("\n") }.into_ts()?)
}

#[wasm_bindgen]
pub fn shrink(text: &str) -> Result<Ts<Rewritten>, JsError> {
    let shrunk = analysis::shrink(&read(text, "")?, Model::default());
    Ok(Rewritten { text: shrunk.listing.to_string(), report: shrunk.report().join("\n") }
        .into_ts()?)
}

fn read(text: &str, name: &str) -> Result<Listing, JsError> {
    let listing = Listing::read(text.as_bytes(), name);
    let error = listing.errors().next().map(|error| refusal(error.message()));
    error.map_or(Ok(listing), Err)
}
