//! Recordings: symphonia reads them as a stream, and hound writes WAV.

mod append;
mod decode;
mod error;
mod guard;
mod open;
mod riff;
#[cfg(test)]
mod tests;
mod write;

pub use append::append_wav;
pub use decode::read;
pub use error::AudioError;
pub use guard::is_panic_caught;
pub use write::write_wav;
