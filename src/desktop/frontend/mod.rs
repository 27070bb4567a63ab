//! The three front ends. Each only translates its events into actions, and draws.

mod burst;
mod editor;
mod keyboard;
mod lines;
mod native;
mod plain;
mod takeover;
mod terminal;
#[cfg(test)]
mod tests;
mod wheel;
mod window;

use std::io::{self, IsTerminal as _};

use crate::desktop::host::{self, Driver, HostError, Signals};
use crate::workbench::session::{Action, HostKey, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Ui {
    /// The whole machine, drawn in a window
    Window,
    /// The display as text, in this terminal
    Terminal,
    /// A line for each screen, for pipes and tests
    Plain,
}

impl Ui {
    /// `None` leaves the choice to whether a window opens.
    pub fn resolve(chosen: Option<Self>) -> Option<Self> {
        let is_piped = !(io::stdin().is_terminal() && io::stdout().is_terminal());
        chosen.or(is_piped.then_some(Self::Plain))
    }
}

/// Runs the session to its end. However the session ends, the person's work is saved.
pub fn run(driver: &mut Driver, ui: Option<Ui>, scale: f32) -> Result<Outcome, HostError> {
    let signals = Signals::catch();
    let outcome = match ui {
        Some(Ui::Plain) => plain::run(driver, &signals),
        Some(Ui::Terminal) => terminal::run(driver, &signals),
        Some(Ui::Window) | None => match (window::MachineWindow::open(driver, scale), ui) {
            (Ok(frame), _) => frame.run(driver, &signals),
            (Err(_), None) => terminal::run(driver, &signals),
            (Err(error), Some(_)) => Err(error),
        },
    };
    let closed = driver.close(&mut host::warn);
    match (outcome, closed) {
        (Err(first), Err(second)) => {
            host::report(&first);
            Err(second)
        }
        (outcome, closed) => closed.and(outcome),
    }
}

/// Passes on any signal, and says how the session has ended, if it has.
fn poll_outcome(driver: &mut Driver, signals: &Signals) -> Result<Option<Outcome>, HostError> {
    if signals.take_interrupt() {
        driver.act(Action::Key(HostKey::Control('c')))?;
    }
    Ok(driver.outcome().or(signals.is_terminated().then_some(Outcome::Interrupted)))
}
