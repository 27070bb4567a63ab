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

use std::fs::File;

use crate::tape::Tape;
pub(super) use append::append_wav;
pub use error::AudioError;
pub use guard::is_panic_caught;
pub use write::write_wav;

/// Decodes a seekable file from its start, and tells `progress` the fraction done.
pub(super) fn read(file: File, progress: &mut dyn FnMut(f32)) -> Result<Tape, AudioError> {
    decode::decode(file, progress)
}
