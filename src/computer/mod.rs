//! The PC-1211, whole. It imports nothing else of ours.
//!
//! Start with [`machine`], which is the computer as its owner sees it: keys, modes and a display.
//! Each module below uses only those that are declared before it.

pub mod charset;

pub mod number;

pub mod memory;

pub mod syntax;

pub mod spelling;

pub mod strip;

pub mod tape_file;

pub mod basic;

pub mod machine;
