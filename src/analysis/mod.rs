//! What can be learnt of a listing without running it, by asking the interpreter's own rules.

mod check;
mod foreign;
mod problem;
mod typos;

pub use check::check;
