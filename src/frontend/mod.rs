//! The three ways to use a session: a window, a terminal, and plain lines for pipes.

mod console;
mod hints;
mod lines;
mod plain;
mod terminal;
mod typist;
mod window;

use std::io::{self, IsTerminal as _};
use std::path::PathBuf;

use crate::host::{self, Failure, Session, Signals};
use console::Console;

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

/// How a session ended. The numbers are the exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    Mistake = 1,
    Unusable = 2,
    Limit = 3,
    Interrupted = 130,
}

pub struct Looks {
    pub ui: Option<Ui>,
    pub scale: f32,
    pub screenshot: Option<PathBuf>,
}

/// Runs the session to its end. Whatever ends it, all that is to be kept is saved.
pub fn run(session: Session, looks: Looks) -> Result<Exit, Failure> {
    let (ui, signals) = (looks.ui, Signals::catch());
    let mut console = Console::new(session, looks);
    let outcome = match ui {
        Some(Ui::Plain) => plain::run(&mut console, &signals),
        Some(Ui::Terminal) => terminal::run(&mut console, &signals),
        Some(Ui::Window) | None => match (window::Frame::open(&console), ui) {
            (Ok(frame), _) => frame.run(&mut console, &signals),
            (Err(_), None) => terminal::run(&mut console, &signals),
            (Err(failure), Some(_)) => Err(failure),
        },
    };
    let closed = console.close();
    match (outcome, closed) {
        (Err(first), Err(second)) => {
            host::report(&first);
            Err(second)
        }
        (outcome, closed) => closed.and(outcome),
    }
}
