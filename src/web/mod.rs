//! A [`Session`](crate::workbench::session::Session) in terms that the web page can hold.
//!
//! The page, in `page/`, translates the browser's events and draws. Only `binding` knows of
//! WebAssembly, so `cargo test` tests all the rest.

// Without the binding, only the tests call this module.
#![cfg_attr(not(feature = "web"), allow(dead_code))]

mod backup;
#[cfg(feature = "web")]
mod binding;
mod cassette;
mod computer;
mod input;
mod listening;
mod moment;
mod odds;
mod opening;
mod proofread;
#[cfg(test)]
pub mod tests;
mod tools;
mod view;
mod work;
mod workbench;
