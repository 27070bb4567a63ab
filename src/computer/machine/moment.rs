//! A run as it is saved: enough for CONT after switching off, or to go on as if nothing had happened.

use std::time::Duration;

use super::{Activity, DisplayState, Machine, Stop};
use crate::computer::basic::{Screen, Shown, SuspendedRun};
use crate::computer::memory::Value;

/// The state of a run besides its place: what it waits for, and what it shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moment {
    pub waiting: Waiting,
    /// What a PAUSE has left on the display, while the next statement has not begun.
    pub lingering: Option<Screen>,
    pub clock: Duration,
    /// How many had begun.
    pub statements: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Waiting {
    Nothing,
    /// A PRINT is on the display and waits for ENTER. `value` is what AREAD would take from it.
    Print {
        screen: Screen,
        value: Option<Value>,
    },
    /// An INPUT waits for the answer to its variable with this index.
    Input(usize),
}

impl Machine {
    /// A statement that waits for an answer or a tape counts as not yet begun.
    pub(crate) fn suspended_run(&self) -> Option<SuspendedRun> {
        let mut run = self.basic.suspended_run()?;
        if self.is_mid_statement() && self.basic.caller().is_none() {
            run.place.next = run.place.latest;
        }
        Some(run)
    }

    /// Lets CONT go on with `run`. Returns whether that fits the program.
    pub(crate) fn restore_run(&mut self, run: SuspendedRun) -> bool {
        self.basic.restore_run(run)
    }

    pub(crate) fn moment(&self) -> Moment {
        let waiting = match self.activity {
            _ if self.basic.caller().is_some() => Waiting::Nothing,
            Activity::Printing => {
                Waiting::Print { screen: self.screen_of_state(), value: self.display.state.value() }
            }
            Activity::Asking(index) | Activity::Failed { asking: Some(index), .. } => {
                Waiting::Input(index)
            }
            Activity::Ready | Activity::Running | Activity::Taping(_) | Activity::Failed { .. } => {
                Waiting::Nothing
            }
        };
        let has_paused = self.is_running() && matches!(self.display.state, DisplayState::Output(_));
        let lingering = has_paused.then(|| self.screen_of_state());
        Moment { waiting, lingering, clock: self.clock(), statements: self.statements() }
    }

    /// Resumes a restored run as it was at `moment`. Without a run, only the clock is set.
    pub(crate) fn go_on_from(&mut self, moment: Moment) {
        self.basic.restore_counters(moment.clock.as_micros() as u64, moment.statements);
        if !self.basic.can_continue() {
            return;
        }
        self.show(DisplayState::Blank);
        self.go(false);
        match moment.waiting {
            Waiting::Nothing => {
                let shown = moment.lingering.map(|screen| Shown::of_screen(&screen, None));
                self.show(shown.map_or(DisplayState::Blank, DisplayState::Output));
            }
            Waiting::Print { screen, value } => {
                self.show(DisplayState::Output(Shown::of_screen(&screen, value)));
                self.activity = Activity::Printing;
            }
            Waiting::Input(index) => {
                self.basic.enter_next();
                if let failed @ Stop::Error(_) = self.ask(index) {
                    self.announcement = Some(failed);
                }
            }
        }
    }
}
