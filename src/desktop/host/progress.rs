//! Shows on the terminal how far some long work has come.

use std::io::{self, IsTerminal as _, Write as _};
use std::time::{Duration, Instant};

/// Most work is done before anybody would wonder.
const QUIET_TIME: Duration = Duration::from_millis(300);
/// Each label is padded to this width, so that it covers a longer label before it.
const WIDTH: usize = 32;

/// Dropping the bar wipes its line.
pub(super) struct ProgressBar {
    /// `None` if nothing is to be shown.
    started: Option<Instant>,
    shown_percent: Option<u8>,
}

impl ProgressBar {
    pub fn new(is_wanted: bool) -> Self {
        let started = (is_wanted && io::stderr().is_terminal()).then(Instant::now);
        Self { started, shown_percent: None }
    }

    pub fn show(&mut self, label: &str, fraction: f32) {
        let percent = (fraction * 100.0) as u8;
        let is_due = |started: Instant| started.elapsed() > QUIET_TIME;
        if self.shown_percent != Some(percent) && self.started.is_some_and(is_due) {
            self.shown_percent = Some(percent);
            let _ = write!(io::stderr(), "\r{:WIDTH$}", format!("{label} {percent:3}%"));
        }
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        if self.shown_percent.is_some() {
            let _ = write!(io::stderr(), "\r{}\r", " ".repeat(WIDTH));
        }
    }
}
