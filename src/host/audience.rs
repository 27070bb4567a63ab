//! Who watches a run that is being explained, in place of standard output.

use std::collections::VecDeque;
use std::io::{self, IsTerminal as _};

use super::warn;
use crate::analysis::observe::Observer;

/// Enough to see a hand of cards before being asked about it.
const SCREENS_KEPT: usize = 12;

pub struct Audience {
    pub observer: Observer,
    /// The latest of those that nobody has seen.
    screens: VecDeque<String>,
}

impl Audience {
    pub fn new(observer: Observer) -> Self {
        Self { observer, screens: VecDeque::new() }
    }

    pub(super) fn see(&mut self, screen: String) {
        if self.screens.len() == SCREENS_KEPT {
            self.screens.pop_front();
        }
        self.screens.push_back(screen);
    }

    /// A prompt waits for standard input. If that is a person, they must see what led up to it.
    pub(super) fn ask_person(&mut self) {
        if !self.screens.is_empty() && io::stdin().is_terminal() {
            self.screens.iter().for_each(|screen| warn(screen));
        }
        self.screens.clear();
    }
}
