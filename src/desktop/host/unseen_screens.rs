//! The screens of a run that is being explained, which standard output has no room for.

use std::collections::VecDeque;
use std::io::{self, IsTerminal as _};

use super::warn;

/// Enough screens to see a hand of cards before being asked about it.
const SCREENS_KEPT: usize = 12;

#[derive(Default)]
pub(super) struct UnseenScreens(VecDeque<String>);

impl UnseenScreens {
    pub fn push(&mut self, screen: String) {
        if self.0.len() == SCREENS_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(screen);
    }

    /// A prompt waits for standard input. If that is a person, they must see what led up to it.
    pub fn show_to_person(&mut self) {
        if !self.0.is_empty() && io::stdin().is_terminal() {
            self.0.iter().for_each(|screen| warn(screen));
        }
        self.0.clear();
    }
}
