//! The `pc1211` command: the only part that touches files, clocks, threads and devices.
//! Each module uses only those declared before it.

mod host;

mod frontend;

mod cli;

pub use cli::main;
