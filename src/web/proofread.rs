//! What the editor shows of its text: colours, `check`'s findings and the steps left.

use std::ops::Range;

use serde::Serialize;

use super::computer::Computer;
use crate::computer::charset::{Code, Quoting};
use crate::computer::memory::{Line, Model, STEPS_PER_CELL};
use crate::listing::{Excerpt, Finding, Listing, Severity, SourceLine, is_comment};
use crate::tools::check;

/// A stretch of one row. Rows count from 1, and columns from 0 in JavaScript's units.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Stretch {
    row: usize,
    from: usize,
    to: usize,
}

impl Stretch {
    pub fn of(source: &SourceLine, bytes: Range<usize>) -> Option<Self> {
        Self::of_excerpt(source.excerpt(bytes))
    }

    fn of_excerpt(excerpt: Excerpt) -> Option<Self> {
        Some(Self::in_row(excerpt.row?, &excerpt.text, excerpt.marked))
    }

    fn in_row(row: usize, text: &str, bytes: Range<usize>) -> Self {
        let column = |byte: usize| text[..byte].encode_utf16().count();
        Self { row, from: column(bytes.start), to: column(bytes.end) }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Colour {
    Comment,
    LineNumber,
    Keyword,
    Number,
    Text,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Underline {
    /// `None` if the finding is about the whole listing.
    place: Option<Stretch>,
    #[cfg_attr(feature = "web", tsify(type = "\"error\" | \"warning\" | \"info\""))]
    severity: &'static str,
    message: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct EditorMarks {
    colours: Vec<(Stretch, Colour)>,
    findings: Vec<Underline>,
    steps: usize,
    /// Negative if the program does not fit.
    steps_left: isize,
    memories: usize,
}

impl Computer {
    pub fn proofread(&self) -> EditorMarks {
        let listing = self.session().listing();
        let steps = listing.program.steps();
        let room = Model::default().steps();
        let findings = check::check_listing(listing, Model::default());
        EditorMarks {
            colours: colours(&self.text(), listing),
            findings: findings.into_iter().map(underline).collect(),
            steps,
            steps_left: room as isize - steps as isize,
            memories: room.saturating_sub(steps) / STEPS_PER_CELL,
        }
    }
}

fn underline(finding: Finding) -> Underline {
    let place = finding.excerpt.and_then(Stretch::of_excerpt);
    let severity = match finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "info",
    };
    Underline { place, severity, message: finding.message }
}

fn colours(text: &str, listing: &Listing) -> Vec<(Stretch, Colour)> {
    let comments = (1..).zip(text.lines()).filter(|(_, row)| is_comment(row));
    let mut found: Vec<(Stretch, Colour)> = comments
        .map(|(number, row)| (Stretch::in_row(number, row, 0..row.len()), Colour::Comment))
        .collect();
    for (line, annotated) in listing.program.lines.iter().zip(&listing.lines) {
        for (bytes, colour) in colours_of_line(line, &annotated.source) {
            let places = annotated.source.excerpts(bytes).filter_map(Stretch::of_excerpt);
            found.extend(places.map(|place| (place, colour)));
        }
    }
    found
}

fn colours_of_line(line: &Line, source: &SourceLine) -> Vec<(Range<usize>, Colour)> {
    let number_end = source.steps.first().map_or(0, |first| first.start);
    let mut runs = vec![(0..number_end, Colour::LineNumber)];
    let mut quoting = Quoting::default();
    for (&code, bytes) in line.codes.iter().zip(&source.steps) {
        let colour = colour_of(code, quoting);
        quoting.pass(code);
        match (runs.last_mut(), colour) {
            (Some((run, last)), Some(colour)) if *last == colour && run.end == bytes.start => {
                run.end = bytes.end;
            }
            (_, Some(colour)) => runs.push((bytes.clone(), colour)),
            (_, None) => {}
        }
    }
    runs
}

fn colour_of(code: Code, quoting: Quoting) -> Option<Colour> {
    if quoting.is_literal() && !quoting.is_quoted() {
        Some(Colour::Comment)
    } else if quoting.is_quoted() || code == Code::QUOTE {
        Some(Colour::Text)
    } else if code.is_keyword() {
        Some(Colour::Keyword)
    } else if code.is_digit() || [Code::POINT, Code::EXPONENT, Code::PI].contains(&code) {
        Some(Colour::Number)
    } else {
        None
    }
}
