//! `renumber` and `shrink`: a listing in, and one that shows the same screens out.

mod caveat;
mod joins;
mod meaning;
mod mentions;
mod remarks;
mod renumber;
mod rewriting;
mod shrink;
#[cfg(test)]
mod tests;
mod trick;
mod trims;

pub use caveat::Caveat;
pub use renumber::{Numbering, RenumberError, Renumbered, renumber};
pub use shrink::{Shrunk, shrink};
pub use trick::Trick;
