//! The outside world: files, sound, time and the saved memory. It performs a session's effects.

mod animation;
mod beeper;
mod clipboard;
mod deck;
mod devices;
mod display;
mod draft;
mod driver;
mod error;
mod file_store;
pub mod files;
mod fonts;
mod odds;
pub mod overwrite;
mod program_files;
mod progress;
mod signals;
pub mod source;
#[cfg(test)]
mod tests;
mod trace;
mod unseen_screens;

use rand::TryRng as _;
use rand::rngs::SysRng;

pub use deck::Deck;
pub use devices::{DeviceOptions, Devices, font_notice, scene_for};
pub use display::missing_display;
pub use draft::clear_abandoned as clear_abandoned_drafts;
pub use driver::Driver;
pub use error::{HostError, report, report_findings, show_findings, warn};
pub use file_store::{FileStore, claim, default_memory_path, desk_in};
pub use odds::find_odds;
pub use program_files::ProgramFiles;
pub use signals::Signals;

/// Whether `NO_COLOR` is unset or empty.
pub fn wants_colour() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// A random seed that is short enough to read off the screen and type again.
pub fn fresh_seed() -> Result<u64, HostError> {
    let unavailable =
        |error| HostError::Unusable(format!("no random seed is to be had ({error}): give --seed"));
    Ok(SysRng.try_next_u64().map_err(unavailable)? % 1_000_000_000)
}
