//! The outside world: files, audio, time and the saved memory.

mod audio;
mod beeper;
pub mod bundled;
mod deck;
mod draft;
mod failure;
pub mod files;
pub mod guard;
mod identify;
mod launch;
mod pacer;
mod progress;
mod session;
mod signals;
pub mod source;
mod state;
mod state_format;
pub mod tape_name;
#[cfg(test)]
mod tests;
mod trace;

pub use audio::write_wav;
pub use draft::clear_abandoned as clear_abandoned_drafts;
pub use failure::{Failure, report, report_diagnostics, show_diagnostics, warn};
pub use launch::Launch;
pub use pacer::Speed;
pub use session::{Ending, Output, Pace, Peripherals, Session};
pub use signals::Signals;
pub use state::Store;

/// Whether `NO_COLOR` is unset or empty.
pub fn wants_colour() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
