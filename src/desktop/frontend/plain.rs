//! The front end for pipes. The session writes its lines through the host; this reads the others.

use std::io::{self, IsTerminal as _, Write as _};
use std::time::Duration;

use super::editor::{PROMPT, PromptReader};
use super::lines::{Lines, Received};
use super::poll_outcome;
use crate::desktop::host::{Driver, HostError, Signals};
use crate::workbench::session::{Action, HostKey, Outcome, Pace};

/// The longest sleep between two looks at the signals.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

pub(super) fn run(driver: &mut Driver, signals: &Signals) -> Result<Outcome, HostError> {
    let mut lines = Lines::default();
    let is_typed = io::stdin().is_terminal();
    let can_edit = is_typed && io::stdout().is_terminal();
    let mut editor = None;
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
        let session = driver.session();
        if can_edit && editor.is_none() && session.is_holding() {
            editor = Some(PromptReader::start()?);
        }
        // Once there is an editor it reads the answers too, since it may hold what was typed ahead.
        let received = if let Some(editor) = &mut editor {
            editor.next(POLL_INTERVAL, || session.is_holding().then(|| session.completer()))?
        } else {
            if is_typed && !has_prompted && session.is_holding() {
                let mut out = io::stdout();
                write!(out, "{PROMPT}").and_then(|()| out.flush()).map_err(HostError::of_output)?;
                has_prompted = true;
            }
            lines.next(POLL_INTERVAL)?
        };
        match received {
            Received::Interrupt => driver.act(Action::Key(HostKey::Control('c')))?,
            Received::Nothing => {}
            Received::End => driver.act(Action::Leave)?,
            Received::Line(line) => {
                has_prompted = false;
                driver.act(Action::Line(line))?;
            }
        }
    }
}
