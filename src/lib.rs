//! An emulator of the Sharp PC-1211, the BASIC pocket computer of 1980.
//!
//! A [`Machine`] is plain data. It never blocks, sleeps or touches a file: you press its keys,
//! call [`Machine::run`], and it tells you why it stopped.
//!
//! ```
//! use pc1211::{Cell, Listing, Machine, Model, Stop};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let mut machine = Machine::new(Model::Pc1211);
//! machine.load(&Listing::parse("10 INPUT \"RADIUS?\",R:A(26)=[PI]RR:PRINT \"AREA=\";Z")?)?;
//! machine.start();
//!
//! assert_eq!(machine.run(1000), Stop::Input);
//! machine.answer("2");
//! while machine.run(1000) == Stop::Budget {}
//! assert_eq!(machine.screen().to_string(), "AREA=12.56637061");
//!
//! // The array is the alphabet: A(26) is Z.
//! let z = Cell::from_letter('Z').and_then(|cell| machine.cell(cell));
//! assert_eq!(z.map(|value| value.to_string()).as_deref(), Some("12.56637061"));
//! # Ok(())
//! # }
//! ```
//!
//! | To | See |
//! | --- | --- |
//! | Proofread a listing | [`check`] |
//! | Read and write the bytes of a tape | [`TapeFile`] |
//! | Serve CSAVE, CLOAD, CHAIN, `PRINT#` and `INPUT#` | [`Machine::tape_request`] |
//! | Print on paper | [`Machine::switch_printer`] |
//! | Step, watch and go back | [`Debugger`] |
//!
//! The `app` feature, on by default, adds the `pc1211` command and its front ends.

// `tests/suite/layers.rs` says which module may use which.
// The hidden modules are what a front end is built on, and no part of the library's interface.
mod computer;

#[doc(hidden)]
pub mod tape;

mod listing;

#[doc(hidden)]
pub mod tools;

#[doc(hidden)]
pub mod workbench;

#[cfg(feature = "render")]
#[doc(hidden)]
pub mod render;

#[cfg(feature = "app")]
mod desktop;

#[cfg(any(feature = "web", all(test, feature = "formats")))]
#[doc(hidden)]
pub mod web;

#[cfg(test)]
mod testing;

/// The body of the `pc1211` command, and no part of the library's interface.
#[cfg(feature = "app")]
#[doc(hidden)]
pub use desktop::main;

pub use computer::basic::{BasicError, Screen, Write};
pub use computer::charset::Code;
pub use computer::machine::{Key, Machine, Stop, TapeReply, TapeRequest};
pub use computer::memory::{Cell, LineNumber, Model, Text, TooLarge, Value};
pub use computer::number::Number;
pub use computer::tape_file::{FileKind, TapeFile};
pub use listing::{FilePlace, Finding, Listing, ListingError, Severity};
#[doc(inline)]
pub use tape::DamagedFile;
pub use tools::check::check;
#[doc(inline)]
pub use workbench::debug::{Debugger, Progress};
