//! The tools that work on a whole listing. Each is whole in its own folder, and can be ignored by
//! whoever does not need it.

// What the tools share, with each other and with the debugger.
pub mod answers;
pub mod flow;
pub mod report;

pub mod check;
pub mod compare;
pub mod explain;
pub mod odds;
pub mod rewrite;
