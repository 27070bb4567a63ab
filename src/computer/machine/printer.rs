//! The CE-122 printer.

use super::{Machine, Stop};
use crate::computer::basic::Shown;
use crate::computer::charset::{self, Code, Quoting};
use crate::computer::memory::Line;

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

    pub(super) fn list_on_paper(&self, first: usize) -> Stop {
        paper(self.basic.memory().program().lines.iter().skip(first).map(listed))
    }
}

/// A line as the display shows it, but for what could then be read in two ways.
fn listed(line: &Line) -> String {
    let mut text = format!("{}:", line.number);
    let mut quoting = Quoting::default();
    for (index, &code) in line.codes.iter().enumerate() {
        let following = &line.codes[index + 1..];
        let is_plain_exponent = code == Code::EXPONENT
            && !quoting.is_literal()
            && following.first().is_some_and(|next| next.is_digit());
        text.push_str(if is_plain_exponent { "E" } else { code.spelling() });
        if code.is_keyword() || (!quoting.is_literal() && runs_into_keyword(code, following)) {
            text.push(' ');
        }
        quoting.pass(code);
    }
    text
}

/// Whether a letter and what follows it would spell a keyword, as S and INPUT spell SIN.
fn runs_into_keyword(letter: Code, following: &[Code]) -> bool {
    let following = following.iter().flat_map(|code| code.characters()).take("RETURN".len());
    letter.is_letter()
        && charset::opens_token(&[letter].into_iter().chain(following).collect::<Vec<_>>())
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
