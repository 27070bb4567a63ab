//! Writes stored steps in the spelling of Pocket Tools, so that they read back to the same bytes.

use std::ops::{Deref, Range};

use super::{Assigned, ambiguity, special_spelling};
use crate::computer::charset::{self, Code, Quoting};
use crate::computer::memory::Line;
use crate::computer::syntax::Span;

/// Stored steps as text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Written {
    pub text: String,
    /// For each step, its bytes in `text`.
    pub steps: Vec<Range<usize>>,
}

impl Written {
    /// The bytes of the text that spell `span`.
    pub fn range(&self, span: Span) -> Range<usize> {
        range_in_text(&self.text, &self.steps, span)
    }

    pub fn spelling(&self, span: Span) -> &str {
        &self.text[self.range(span)]
    }

    /// The text, and a row of carets under `span`, scrolled so that the carets show in `width` columns.
    pub fn underlined(&self, span: Span, width: usize) -> [String; 2] {
        let marked = self.range(span);
        let indent = self.text[..marked.start].chars().count();
        let carets = self.text[marked].chars().count().max(1);
        let scroll = (indent + carets).saturating_sub(width).min(indent);
        let rows = [self.text.clone(), " ".repeat(indent) + &"^".repeat(carets)];
        rows.map(|row| row.chars().skip(scroll).take(width).collect())
    }
}

/// The bytes of `text` that spell `span`, given the bytes of each of its `steps`.
/// A span past the last step is the end of the text.
pub fn range_in_text(text: &str, steps: &[Range<usize>], span: Span) -> Range<usize> {
    let steps = steps.get(span.range()).unwrap_or_default();
    match (steps.first(), steps.last()) {
        (Some(first), Some(last)) => first.start..last.end,
        _ => text.len()..text.len(),
    }
}

pub fn write_line(line: &Line) -> Written {
    write_after(opening(line), &line.codes, |_| false)
}

pub fn write_steps(codes: &[Code]) -> Written {
    write_after(String::new(), codes, |_| false)
}

/// A line for a listing whose program has `assigned` these cells. Where E never holds a number,
/// the E of `E-3` would read back as the exponent, so it is written as its byte.
pub fn write_line_within(line: &Line, assigned: &impl Deref<Target = Assigned>) -> String {
    opening(line) + &write_steps_within(&line.codes, assigned)
}

/// The steps of such a line; see [`write_line_within`].
pub fn write_steps_within(codes: &[Code], assigned: &impl Deref<Target = Assigned>) -> String {
    let needs_byte = |index| ambiguity::would_read_as_exponent(codes, index, assigned);
    write_after(String::new(), codes, needs_byte).text
}

fn opening(line: &Line) -> String {
    // A reader takes one colon after the number for punctuation.
    let separator = if line.codes.first() == Some(&Code::COLON) { ':' } else { ' ' };
    format!("{}{separator}", line.number)
}

fn write_after(text: String, codes: &[Code], needs_byte: impl Fn(usize) -> bool) -> Written {
    let mut written = Written { text, steps: Vec::new() };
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
        if is_misplaced || (!is_literal && needs_byte(index)) {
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
