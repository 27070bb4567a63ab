//! Writes a listing as Sharp's printer would, to lay beside a book.

use std::collections::BTreeSet;

use super::{Listing, notes};
use crate::computer::spelling::{Assigned, write_line_within};
use crate::computer::strip::{self, MIN_WIDTH};

impl Listing {
    /// The program in rows of `width` columns, with its size at the foot. It reads back to the same
    /// bytes: a line whose printed form would be misread stands on one row, in our own spelling.
    pub(crate) fn to_strip(&self, width: usize) -> Result<String, String> {
        if width < MIN_WIDTH {
            return Err(format!("a strip has at least {MIN_WIDTH} columns"));
        }
        let lines = &self.program.lines;
        let mut spelled_out = BTreeSet::new();
        loop {
            let text = self.strip_with(width, &spelled_out);
            let read = Self::read(text.as_bytes(), "");
            if read.program == self.program && read.errors().next().is_none() {
                return Ok(text);
            }
            let before = spelled_out.len();
            let is_refused =
                |index: usize| read.errors().any(|it| it.line == Some(lines[index].number));
            let is_misread = |&index: &usize| !read.program.lines.contains(&lines[index]);
            spelled_out.extend((0..lines.len()).filter(|it| is_misread(it) || is_refused(*it)));
            if spelled_out.len() == before {
                return Err(format!(
                    "a strip of {width} columns would not read back as this program"
                ));
            }
        }
    }

    fn strip_with(&self, width: usize, spelled_out: &BTreeSet<usize>) -> String {
        let assigned = Assigned::in_program(&self.program);
        let mut rows = Vec::new();
        for (index, line) in self.program.lines.iter().enumerate() {
            if self.program.starts_new_part(index) {
                rows.push(format!("' {}", notes::PART));
            }
            if spelled_out.contains(&index) {
                rows.push(write_line_within(line, &&assigned));
            } else {
                rows.extend(strip::print(line, width, |step| line.codes[step].spelling()));
            }
        }
        // Without the empty row, a size such as 120 could be the end of the last line.
        format!("{}\n\n{}\n", rows.join("\n"), self.program.steps())
    }
}
