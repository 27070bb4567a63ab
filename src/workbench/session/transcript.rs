//! What the panel remembers of a run: its screens, its paper, and any notices.

use std::collections::VecDeque;
use std::fmt;

use super::runner::{Ending, RunEvent};
use super::{Paper, Time};
use crate::computer::basic::Screen;
use crate::computer::charset;
use crate::computer::machine::Machine;
use crate::listing::printable;
use crate::workbench::debug::Reply;

const ROWS_REMEMBERED: usize = 60;

/// A row among the last screens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PastRow {
    Screen(Screen),
    /// What the person typed: an answer to an INPUT, or a calculation.
    Answer(String),
}

impl fmt::Display for PastRow {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Screen(screen) => screen.fmt(out),
            Self::Answer(text) => write!(out, "› {}", charset::plain(text)),
        }
    }
}

/// The last screens, oldest first.
#[derive(Clone, Default)]
pub(super) struct Screens {
    pub rows: VecDeque<PastRow>,
    /// For each row, how many statements the machine had run by then.
    statements: VecDeque<u64>,
}

impl Screens {
    pub fn push(&mut self, row: PastRow, machine: &Machine) {
        push(&mut self.rows, row);
        push(&mut self.statements, machine.statements());
    }

    /// Forgets the rows that lie in the future of a machine that has gone back.
    pub fn go_back_to(&mut self, machine: &Machine) {
        while let Some((row, &statements)) = self.rows.back().zip(self.statements.back()) {
            let is_asked_again = matches!(row, PastRow::Answer(_)) && machine.is_asking();
            if statements <= machine.statements() && !is_asked_again {
                break;
            }
            self.rows.pop_back();
            self.statements.pop_back();
        }
    }
}

#[derive(Default)]
pub(super) struct Transcript {
    pub screens: Screens,
    pub paper: Paper,
    /// Shown until the next key.
    pub notices: Vec<String>,
    pub beeping_until: Option<Time>,
    /// Whether the latest run was broken off by `--max-statements`.
    pub has_reached_limit: bool,
    /// Whether the end of the latest run has had its screenshot.
    pub is_pictured: bool,
}

impl Transcript {
    /// Goes on from the `rows` of an earlier session.
    pub fn after(rows: Vec<PastRow>, machine: &Machine) -> Self {
        let mut transcript = Self::default();
        rows.into_iter().for_each(|row| transcript.screens.push(row, machine));
        transcript
    }

    pub fn remember(&mut self, event: &RunEvent, machine: &Machine, now: Time) {
        match event {
            RunEvent::Answer(text, _) => self.screens.push(PastRow::Answer(text.clone()), machine),
            RunEvent::Screen(screen, _) => {
                self.screens.push(PastRow::Screen(screen.clone()), machine);
                self.forget_ending();
            }
            RunEvent::Calculation(entry, result) => {
                self.screens.push(PastRow::Answer(entry.clone()), machine);
                self.screens.push(PastRow::Screen(result.clone()), machine);
            }
            RunEvent::Reply(Reply::Halted(..)) => self.screens.go_back_to(machine),
            RunEvent::Paper(rows) => self.paper.print(rows),
            RunEvent::Beeping(duration) => self.beeping_until = now.checked_add(*duration),
            RunEvent::Finished(ending) => {
                self.beeping_until = None;
                self.has_reached_limit = *ending == Ending::Limit;
                if self.has_reached_limit {
                    self.notify("--max-statements is reached");
                }
            }
            RunEvent::Reply(_) | RunEvent::HeldBack(_) | RunEvent::Effect(_) => {}
        }
    }

    /// Forgets how the run before has ended.
    pub fn forget_ending(&mut self) {
        self.has_reached_limit = false;
        self.is_pictured = false;
    }

    pub fn notify(&mut self, notice: &str) {
        let notice = printable(notice);
        if !self.notices.contains(&notice) && self.notices.len() < ROWS_REMEMBERED {
            self.notices.push(notice);
        }
    }
}

fn push<Row>(rows: &mut VecDeque<Row>, row: Row) {
    if rows.len() > ROWS_REMEMBERED {
        rows.pop_front();
    }
    rows.push_back(row);
}
