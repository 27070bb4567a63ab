//! A person at work on a program: the debugger, the session that every front end drives, the
//! formats in which that work is stored, and its keeper. Each module uses only those declared before it.

pub mod debug;

pub mod session;

#[cfg(feature = "formats")]
pub mod formats;

#[cfg(feature = "formats")]
pub mod keeper;
