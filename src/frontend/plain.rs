//! The front end for pipes. The session writes its lines through the host; this reads the others.

use std::io::{self, IsTerminal as _, Write as _};
use std::time::Duration;

use super::lines::{Lines, Received};
use super::poll_outcome;
use crate::host::{Driver, HostError, Signals};
use crate::session::{Action, Outcome, Pace};

/// The longest sleep between two looks at the signals.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

pub(super) fn run(driver: &mut Driver, signals: &Signals) -> Result<Outcome, HostError> {
    let mut lines = Lines::default();
    let is_typed = io::stdin().is_terminal();
    let mut has_prompted = false;
    loop {
        if let Some(outcome) = poll_outcome(driver, signals)? {
            return driver.flush_output().map(|()| outcome);
        }
        let pace = driver.work()?;
        if pace != Pace::AfterInput {
            std::thread::sleep(pace.sleep(driver.now(), POLL_INTERVAL));
            continue;
        }
        if is_typed && !has_prompted && driver.session().is_holding() {
            let mut out = io::stdout();
            write!(out, "(pc1211) ").and_then(|()| out.flush()).map_err(HostError::of_output)?;
            has_prompted = true;
        }
        match lines.next(POLL_INTERVAL)? {
            Received::Nothing => {}
            Received::End => driver.act(Action::Leave)?,
            Received::Line(line) => {
                has_prompted = false;
                driver.act(Action::Line(line))?;
            }
        }
    }
}
