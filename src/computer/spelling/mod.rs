//! How the machine's characters are spelled as ordinary text, in both directions.
//!
//! The machine has four characters that ASCII lacks, and people write each in several ways.
//! `glyphs` reads those spellings, `ambiguity` decides whether `PI` is π or a product, and
//! `written` gives the one spelling that we write.

pub mod ambiguity;
mod fragment;
mod glyphs;
mod written;

pub use ambiguity::{Assigned, Fragment};
pub use fragment::{as_keys, is_number, read_fragment, read_statements};
pub use glyphs::*;
pub use written::{
    Written, range_in_text, write_line, write_line_within, write_steps, write_steps_within,
};
