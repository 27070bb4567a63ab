//! The CE-122 printer.

use super::{Machine, Stop};
use crate::computer::basic::Shown;
use crate::computer::charset::{self, Code, Quoting};
use crate::computer::memory::Line;
use crate::computer::strip;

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
        paper(shown.rows(PAPER_COLUMNS).map(|row| charset::plain(&row)))
    }

    /// Assumed: the CE-122 lays a listing out as Sharp's later printers do.
    pub(super) fn list_on_paper(&self, first: usize) -> Stop {
        paper(self.basic.memory().program().lines.iter().skip(first).flat_map(listed))
    }
}

/// The exponent sign is a plain E only where that cannot be read as the letter.
fn listed(line: &Line) -> Vec<String> {
    let is_plain_exponent = |index: usize| {
        let mut quoting = Quoting::default();
        line.codes[..index].iter().for_each(|&code| quoting.pass(code));
        !quoting.is_literal() && line.codes.get(index + 1).is_some_and(|next| next.is_digit())
    };
    strip::print(line, PAPER_COLUMNS, |index| match line.codes[index] {
        Code::EXPONENT if is_plain_exponent(index) => "E",
        code => code.spelling(),
    })
}

/// Assumed: long text wraps.
fn paper(texts: impl Iterator<Item = String>) -> Stop {
    let mut rows = Vec::new();
    for text in texts {
        let characters: Vec<char> = text.trim_end().chars().collect();
        if characters.is_empty() {
            rows.push(String::new());
        }
        let wrapped = characters.chunks(PAPER_COLUMNS).map(String::from_iter);
        rows.extend(wrapped.map(|row| row.trim_end().to_owned()));
    }
    Stop::Paper(rows)
}
