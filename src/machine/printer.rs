//! The CE-122 printer.

use super::lcd::line_text;
use super::{Machine, Stop};
use crate::basic::Shown;
use crate::charset;

pub const PAPER_COLUMNS: usize = 16;

impl Machine {
    pub(crate) fn printer_on(&self) -> bool {
        self.printer_on
    }

    /// Switches the printer. While it is on, PRINT and LIST go to paper and PRINT does not wait.
    ///
    /// ```
    /// use pc1211::{Listing, Machine, Model, Stop};
    ///
    /// let mut machine = Machine::new(Model::Pc1211);
    /// machine.load(&Listing::parse("10 PRINT \"HELLO\"")?)?;
    /// machine.switch_printer(true);
    /// machine.start();
    /// assert_eq!(machine.run(100), Stop::Paper(vec!["HELLO".into()]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn switch_printer(&mut self, on: bool) {
        self.printer_on = on;
    }

    pub(super) fn print_on_paper(&self, shown: &Shown) -> Stop {
        paper(shown.rows(PAPER_COLUMNS))
    }

    pub(super) fn list_on_paper(&self, first: usize) -> Stop {
        paper(self.basic.memory().program().lines.iter().skip(first).map(line_text))
    }
}

/// Assumed: long text wraps.
fn paper(texts: impl Iterator<Item = String>) -> Stop {
    let mut rows = Vec::new();
    for text in texts {
        let characters: Vec<char> = charset::plain(text.trim_end()).chars().collect();
        if characters.is_empty() {
            rows.push(String::new());
        }
        let wrapped = characters.chunks(PAPER_COLUMNS).map(String::from_iter);
        rows.extend(wrapped.map(|row| row.trim_end().to_owned()));
    }
    Stop::Paper(rows)
}
