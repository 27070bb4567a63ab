//! Writes a listing with its comments, so that it reads back to the same bytes.

use std::cell::LazyCell;
use std::fmt;

use super::{Listing, notes};
use crate::computer::charset::Code;
use crate::computer::memory::Line;
use crate::computer::spelling::{Assigned, special_spelling, write_line_within};

impl fmt::Display for Listing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comments = |formatter: &mut fmt::Formatter<'_>, lines: &[String]| {
            lines.iter().try_for_each(|line| writeln!(formatter, "{}", line.trim_end()))
        };
        if let Some(row) = self.name_row() {
            writeln!(formatter, "{row}")?;
        }
        comments(formatter, &self.preamble)?;
        // Only an empty row keeps the first line's own comments out of the instructions.
        let has_own_comments = self.lines.first().is_some_and(|first| !first.above.is_empty());
        if has_own_comments && self.preamble.last().is_none_or(|row| !row.is_empty()) {
            writeln!(formatter, "{}", if self.preamble.is_empty() { "'\n" } else { "" })?;
        }
        let assigned = LazyCell::new(|| Assigned::in_program(&self.program));
        for (index, (line, annotated)) in self.program.lines.iter().zip(&self.lines).enumerate() {
            if self.program.starts_new_part(index) {
                writeln!(formatter, "' {}", notes::PART)?;
            }
            comments(formatter, &annotated.above)?;
            // The machine holds a `?` for each character of a remark that it lacks.
            match annotated.source.remark(line).filter(|(_, typed)| !typed.is_ascii()) {
                Some((start, typed)) => {
                    let code = Line { number: line.number, codes: line.codes[..start].into() };
                    let space = if start > 0 && !typed.starts_with(':') { " " } else { "" };
                    writeln!(formatter, "{}{space}{typed}", write_line_within(&code, &assigned))?;
                }
                None => writeln!(formatter, "{}", write_line_within(line, &assigned))?,
            }
        }
        comments(formatter, &self.epilogue)
    }
}

impl Listing {
    /// The row that gives the program its name on tape.
    pub(super) fn name_row(&self) -> Option<String> {
        let spelled = |code: &Code| special_spelling(*code).unwrap_or(code.spelling());
        let name: String = self.name?.codes().iter().map(spelled).collect();
        Some(format!("PROGRAM \"{name}\""))
    }
}
