//! Tests of the product from outside: through the command and the public library.

mod audio_formats;
mod blackjack;
mod book;
mod cases;
mod check;
mod command_line;
mod debugger;
mod file_types;
mod guesses;
mod hostile;
mod layers;
mod lost_work;
mod mardock;
mod othello;
mod owner;
mod picking;
mod questions;
mod recordings;
mod saved_memory;
mod support;
mod tapes;
mod terminal;
mod textbook;
mod textbook_sums;
mod timing;
mod window;
