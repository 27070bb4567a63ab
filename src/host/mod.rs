//! The outside world: files, sound, time and the saved memory. It performs a session's effects.

mod animation;
mod audience;
mod audio;
mod beeper;
pub mod bundled;
mod clipboard;
mod deck;
mod devices;
mod display;
mod draft;
mod driver;
mod error;
pub mod explanation_format;
pub mod files;
mod fonts;
mod identify;
mod launch;
pub mod overwrite;
mod program_files;
mod progress;
mod session_format;
mod signals;
pub mod source;
mod state;
mod state_format;
pub mod tape_name;
#[cfg(test)]
mod tests;
mod trace;

pub use audience::Audience;
pub use audio::{is_panic_caught, write_wav};
pub use devices::{DeviceOptions, Devices, font_notice, scene_for};
pub use display::missing_display;
pub use draft::clear_abandoned as clear_abandoned_drafts;
pub use driver::Driver;
pub use error::{HostError, report, report_findings, show_findings, warn};
pub use launch::Launch;
pub use program_files::ProgramFiles;
pub use session_format::Origin;
pub use signals::Signals;
pub use state::Store;

/// Whether `NO_COLOR` is unset or empty.
pub fn wants_colour() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
