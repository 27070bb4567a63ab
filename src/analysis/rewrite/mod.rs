//! `renumber` and `shrink`: a listing in, and one that shows the same screens out.

mod caveat;
mod draft;
mod joins;
mod meaning;
mod mentions;
mod remarks;
mod renumber;
mod shrink;
#[cfg(test)]
mod tests;
mod trims;

pub use caveat::Caveat;
pub use renumber::{Numbering, RenumberError, Renumbered, renumber};
pub use shrink::{Shrunk, Trick, shrink};
