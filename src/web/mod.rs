//! The web page's binding: a [`Session`](crate::session::Session) in terms that JavaScript can hold.
//!
//! The page, in `page/`, translates the browser's events and draws. All else is here or below.

mod bench;
mod cassette;
mod computer;
mod controls;
mod editor;
mod input;
mod opening;
mod pictures;
mod proofread;
mod tools;
mod view;
mod work;

use wasm_bindgen::JsError;

/// Every error that reaches the page is a message for the person.
fn refusal(cause: impl ToString) -> JsError {
    JsError::new(&cause.to_string())
}
