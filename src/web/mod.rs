//! A [`Session`](crate::workbench::session::Session) in terms that the web page can hold.
//!
//! The page, in `page/`, translates the browser's events and draws. Only `binding` knows of
//! WebAssembly, so `cargo test` tests all the rest.

#[cfg(feature = "web")]
mod binding;
pub mod cassette;
pub mod choosing;
pub mod computer;
pub mod input;
#[cfg(test)]
mod keeping_tests;
pub mod listening;
pub mod moment;
pub mod odds;
pub mod opening;
pub mod programs;
pub mod proofread;
#[cfg(test)]
pub mod tests;
pub mod tools;
pub mod view;
pub mod workbench;
