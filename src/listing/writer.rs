//! Writes programs in the spelling of Pocket Tools, so that they read back to the same bytes.

use std::fmt;

use super::{Listing, SourceLine, ambiguity, notes, special_spelling};
use crate::charset::{self, Code, Quoting};
use crate::memory::Line;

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
        for (index, (line, annotated)) in self.program.lines.iter().zip(&self.lines).enumerate() {
            if self.program.starts_new_part(index) {
                writeln!(formatter, "' {}", notes::PART)?;
            }
            comments(formatter, &annotated.above)?;
            writeln!(formatter, "{}", write_line(line).text)?;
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

pub fn write_line(line: &Line) -> SourceLine {
    // A reader takes one colon after the number for punctuation.
    let separator = if line.codes.first() == Some(&Code::COLON) { ':' } else { ' ' };
    write_after(format!("{}{separator}", line.number), &line.codes)
}

pub fn write_steps(codes: &[Code]) -> SourceLine {
    write_after(String::new(), codes)
}

fn write_after(text: String, codes: &[Code]) -> SourceLine {
    let mut written = SourceLine { text, ..SourceLine::default() };
    let mut quoting = Quoting::default();
    let mut after_text = false;
    for (index, &code) in codes.iter().enumerate() {
        let is_literal = quoting.is_literal();
        let previous = index.checked_sub(1).map(|previous| codes[previous]);
        let opens_remark = previous == Some(Code::REM) && !after_text;
        if opens_remark || (!is_literal && needs_space(codes, index)) {
            written.text.push(' ');
        }
        // Only an image or a tape can hold these, since typing would not produce them.
        let is_misplaced = match code {
            Code::SPACE => !is_literal || opens_remark || index + 1 == codes.len(),
            _ => is_literal && code.is_token(),
        };
        let start = written.text.len();
        if is_misplaced {
            written.text.push_str(&format!("[{:02X}]", code.byte()));
        } else {
            written.text.push_str(special_spelling(code).unwrap_or(code.spelling()));
        }
        written.steps.push(start..written.text.len());
        quoting.pass(code);
        after_text = is_literal;
    }
    written
}

/// A space sets keywords off for the eye, and keeps apart letters that would read as one.
fn needs_space(codes: &[Code], index: usize) -> bool {
    let Some(before) = index.checked_sub(1) else { return false };
    let previous = codes[before];
    let code = codes[index];
    let is_sign = |code: Code| {
        (Code::GREATER..=Code::POWER).contains(&code)
            || (code.is_token() && !code.is_keyword())
            || [Code::OPEN, Code::COLON, Code::COMMA, Code::SEMICOLON, Code::ROOT].contains(&code)
    };
    let clings = [Code::HASH, Code::QUESTION, Code::COLON, Code::SEMICOLON].contains(&code)
        || (code == Code::OPEN && previous.is_function());
    (previous.is_keyword() && !clings)
        || (code.is_keyword() && !is_sign(previous))
        || (code.is_token() && previous.spelling().ends_with(['<', '>']) && !code.is_keyword())
        || charset::opens_token(&codes[before..])
        || ambiguity::needs_space_before(codes, index)
}
