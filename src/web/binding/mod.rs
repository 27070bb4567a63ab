//! The functions that JavaScript calls. Each only converts its arguments and its result.

mod chosen_file;
mod odds;
mod pictures;
mod storage;
mod tapes;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::computer::{self, Request};
use super::input::{self, Input};
use super::opening::{self, BundledGame};
use super::proofread::EditorMarks;
use super::tools::{self, ReportRequest, Rewritten};
use super::view::{self, KeySection, View};
use super::workbench::WorkbenchView;

/// Every error that reaches the page is a message for the person.
fn refusal(cause: impl ToString) -> JsError {
    JsError::new(&cause.to_string())
}

fn each_to_js<Item: Tsify + Serialize>(
    items: impl IntoIterator<Item = Item>,
) -> Result<Vec<Ts<Item>>, JsError> {
    Ok(items.into_iter().map(|item| item.into_ts()).collect::<Result<_, _>>()?)
}

#[wasm_bindgen]
pub struct Computer(computer::Computer);

#[wasm_bindgen]
impl Computer {
    pub fn moment(&self) -> Result<String, JsError> {
        Ok(self.0.moment()?)
    }

    #[wasm_bindgen(js_name = textWithoutComments)]
    pub fn text_without_comments(&self) -> String {
        self.0.text_without_comments()
    }

    #[wasm_bindgen(js_name = readsTape)]
    pub fn reads_tape(&self) -> bool {
        self.0.reads_tape()
    }

    pub fn input(&mut self, now: f64, input: Ts<Input>) -> Result<(), JsError> {
        self.dated().input(now, input.to_rust()?);
        Ok(())
    }

    pub fn tick(&mut self, now: f64) -> f64 {
        self.dated().tick(now)
    }

    #[wasm_bindgen(js_name = takeRequests)]
    pub fn take_requests(&mut self) -> Result<Vec<Ts<Request>>, JsError> {
        each_to_js(self.0.take_requests())
    }

    pub fn view(&self) -> Result<Ts<View>, JsError> {
        Ok(self.0.view().into_ts()?)
    }

    pub fn workbench(&self) -> Result<Ts<WorkbenchView>, JsError> {
        Ok(self.0.workbench().into_ts()?)
    }

    pub fn proofread(&self) -> Result<Ts<EditorMarks>, JsError> {
        Ok(self.0.proofread().into_ts()?)
    }

    pub fn name(&self) -> String {
        self.0.name().into()
    }

    pub fn seed(&self) -> String {
        self.0.session().setup().seed.to_string()
    }

    /// The listing as the editor shows it.
    pub fn text(&self) -> String {
        self.0.text()
    }

    /// The listing with the line endings that it came with.
    #[wasm_bindgen(js_name = textToSave)]
    pub fn text_to_save(&self) -> String {
        self.0.session().document().text().into()
    }

    pub fn problem(&self) -> Option<String> {
        self.0.problem()
    }

    #[wasm_bindgen(js_name = tapeName)]
    pub fn tape_name(&self) -> String {
        self.0.tape_file().name.to_string()
    }

    #[wasm_bindgen(js_name = warningForTape)]
    pub fn warning_for_tape(&self) -> Option<String> {
        self.0.warning_for_tape()
    }

    #[wasm_bindgen(js_name = programAsWav)]
    pub fn program_as_wav(&self) -> Result<Vec<u8>, JsError> {
        self.0.program_as_wav().map_err(refusal)
    }
}

/// Whether the emulator has a use for the key that a browser calls `name`.
#[wasm_bindgen(js_name = takesKey)]
pub fn takes_key(name: &str) -> bool {
    input::host_key(name).is_some()
}

#[wasm_bindgen(js_name = keyHelp)]
pub fn key_help() -> Result<Vec<Ts<KeySection>>, JsError> {
    each_to_js(view::key_help())
}

#[wasm_bindgen(js_name = bundledGames)]
pub fn bundled_games() -> Result<Vec<Ts<BundledGame>>, JsError> {
    each_to_js(opening::bundled_games())
}

#[wasm_bindgen]
pub fn explain(question: Ts<ReportRequest>) -> Result<String, JsError> {
    tools::explain(&question.to_rust()?).map_err(refusal)
}

#[wasm_bindgen]
pub fn compare(old_name: &str, old: &str, question: Ts<ReportRequest>) -> Result<String, JsError> {
    tools::compare(old_name, old, &question.to_rust()?).map_err(refusal)
}

#[wasm_bindgen]
pub fn strip(text: &str, width: usize) -> Result<String, JsError> {
    tools::strip(text, width).map_err(refusal)
}

#[wasm_bindgen]
pub fn renumber(text: &str, from: f64, increment: f64) -> Result<Ts<Rewritten>, JsError> {
    Ok(tools::renumber(text, from, increment).map_err(refusal)?.into_ts()?)
}

#[wasm_bindgen]
pub fn shrink(text: &str) -> Result<Ts<Rewritten>, JsError> {
    Ok(tools::shrink(text).map_err(refusal)?.into_ts()?)
}
