//! What the panel remembers of a run: its screens, its paper, and any notices.

use std::collections::VecDeque;
use std::fmt;

use super::Time;
use super::runner::{Ending, RunEvent};
use crate::computer::basic::Screen;
use crate::computer::charset;
use crate::listing::printable;

const ROWS_REMEMBERED: usize = 60;

/// A row among the last screens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PastRow {
    Screen(Screen),
    /// What the person typed for an INPUT.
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

#[derive(Default)]
pub(super) struct Transcript {
    /// Oldest first, like the paper.
    pub screens: VecDeque<PastRow>,
    pub paper: VecDeque<String>,
    /// Shown until the next key.
    pub notices: Vec<String>,
    pub beeping_until: Option<Time>,
    /// Whether the latest run was broken off by `--max-statements`.
    pub has_reached_limit: bool,
    /// Whether the end of the latest run has had its screenshot.
    pub is_pictured: bool,
}

impl Transcript {
    pub fn remember(&mut self, event: &RunEvent, now: Time) {
        match event {
            RunEvent::Answer(text, _) => push(&mut self.screens, PastRow::Answer(text.clone())),
            RunEvent::Screen(screen, _) => {
                push(&mut self.screens, PastRow::Screen(screen.clone()));
                self.forget_ending();
            }
            RunEvent::Paper(rows) => {
                for row in rows {
                    push(&mut self.paper, row.clone());
                }
            }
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
