//! The printer's roll, as far as it has been printed on.

use std::collections::VecDeque;

/// About forty metres. Older rows fall off the roll.
const MOST_ROWS: usize = 10_000;
/// How many rows one key scrolls. The smallest panel shows a few more.
const PAGE: usize = 6;

#[derive(Default)]
pub struct Paper {
    /// Oldest first.
    rows: VecDeque<String>,
    /// How many of the latest rows are scrolled out of sight.
    scroll: usize,
}

impl Paper {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// As many as `count` rows, ending at the place that the roll is scrolled to.
    pub fn rows_in_sight(&self, count: usize) -> impl Iterator<Item = &String> {
        let end = (self.rows.len() - self.scroll).max(count).min(self.rows.len());
        self.rows.range(end.saturating_sub(count)..end)
    }

    pub fn text(&self) -> String {
        self.rows.iter().map(|row| format!("{row}\n")).collect()
    }

    /// New rows bring the end of the roll into sight.
    pub(super) fn print(&mut self, rows: &[String]) {
        self.rows.extend(rows.iter().cloned());
        self.rows.drain(..self.rows.len().saturating_sub(MOST_ROWS));
        self.scroll = 0;
    }

    /// Positive `pages` go towards the start of the roll.
    pub(super) fn scroll(&mut self, pages: isize) {
        let first_page = self.rows.len().saturating_sub(PAGE);
        self.scroll = self.scroll.saturating_add_signed(pages * PAGE as isize).min(first_page);
    }
}
