//! What the reports share.

mod figures;
pub(super) mod table;
mod words;

pub use figures::{counted, duration, grouped, number, percent};
pub use words::{MOST_OF_A_ROUTINE, Markup, Plain, Words};
