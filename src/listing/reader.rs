//! Sorts the lines of a file into program lines, comments and headers.

use std::collections::BTreeSet;
use std::ops::Range;

use super::ambiguity::{self, Assigned, Decision};
use super::spelling::{self, Glyph, Step};
use super::{Annotated, Diagnostic, Listing, Severity, SourceLine, notes, printable};
use crate::charset::{self, Code};
use crate::memory::{Line, LineNumber, Program, Text};
use crate::syntax::{self, Action};

const MAX_ROW_BYTES: usize = 4096;
/// Over ten times what the machine holds, so that `check` can still say by how much one is over.
const MAX_PROGRAM_STEPS: usize = 16_384;
const MAX_DIAGNOSTICS: usize = 1000;
const MAX_ERRORS: usize = 20;

/// A program line whose ambiguous letters are still to be settled.
struct Draft {
    number: LineNumber,
    steps: Vec<Step>,
    source: SourceLine,
    above: Vec<String>,
    /// How many `@part` comments come before it.
    part: usize,
}

impl Draft {
    fn stored(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(|step| step.code != Code::GAP)
    }

    fn line(&self) -> Line {
        Line { number: self.number, codes: self.stored().map(|step| step.code).collect() }
    }
}

#[derive(Default)]
struct Reader {
    listing: Listing,
    drafts: Vec<Draft>,
    comments: Vec<String>,
    part: usize,
    steps: usize,
    errors: usize,
}

pub(super) fn read(text: &str, file: &str) -> Listing {
    let is_padding = |character: char| character.is_whitespace() || "\u{1A}\0".contains(character);
    let text = text.trim_end_matches(is_padding);
    let text = ["[EOF]", "[eof]"].iter().find_map(|mark| text.strip_suffix(mark)).unwrap_or(text);
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    let mut reader = Reader::default();
    for (index, row) in text.split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']).enumerate() {
        let text = printable(row.trim_start_matches('\u{FEFF}').trim_end());
        reader.take_row(SourceLine {
            file: file.into(),
            row: Some(index + 1),
            text,
            steps: Vec::new(),
        });
        if reader.steps > MAX_PROGRAM_STEPS {
            let cause = format!("the program is far too large: over {MAX_PROGRAM_STEPS} steps");
            reader.refuse_file(file, cause);
            return reader.listing;
        }
        if reader.errors >= MAX_ERRORS {
            break;
        }
    }
    if reader.drafts.is_empty() && reader.errors == 0 {
        reader.listing.diagnostics.clear();
        let cause =
            if text.is_empty() { "the file is empty" } else { "no line starts with a line number" };
        reader.refuse_file(file, format!("{cause}, so there is no program in it"));
    }
    reader.finish()
}

impl Reader {
    fn refuse_file(&mut self, file: &str, message: String) {
        let refusal =
            Diagnostic { severity: Severity::Error, message, file: file.into(), excerpt: None };
        self.listing.diagnostics.push(refusal);
    }

    fn report(
        &mut self,
        severity: Severity,
        source: &SourceLine,
        marked: Range<usize>,
        message: String,
    ) {
        self.errors += usize::from(severity == Severity::Error);
        if severity == Severity::Error || self.listing.diagnostics.len() < MAX_DIAGNOSTICS {
            self.listing.diagnostics.push(source.report(severity, marked, message));
        }
    }

    fn report_row(&mut self, severity: Severity, source: &SourceLine, message: impl Into<String>) {
        self.report(severity, source, 0..source.text.len(), message.into());
    }

    fn take_row(&mut self, mut source: SourceLine) {
        let is_long = source.text.len() > MAX_ROW_BYTES;
        let glyphs =
            spelling::glyphs(&source.text[..source.text.floor_char_boundary(MAX_ROW_BYTES)]);
        let glyphs = skip_spaces(&glyphs);
        let digits = glyphs.iter().map_while(|glyph| glyph.code().filter(|code| code.is_digit()));
        let digits: Vec<Code> = digits.collect();
        match glyphs.first() {
            Some(first) if first.is_apostrophe() => self.take_comment(&source),
            _ if is_long => {
                source.text.truncate(source.text.floor_char_boundary(60));
                self.report_row(
                    Severity::Error,
                    &source,
                    format!("this line is over {MAX_ROW_BYTES} bytes long"),
                );
            }
            None => self.comments.push(String::new()),
            Some(_) if digits.is_empty() => self.take_unnumbered(&source, glyphs),
            Some(_) => {
                let body = skip_spaces(&glyphs[digits.len()..]);
                let has_colon = body.first().and_then(Glyph::code) == Some(Code::COLON);
                let body = &body[usize::from(has_colon)..];
                match charset::spell(&digits).parse().ok().and_then(LineNumber::new) {
                    Some(number) => self.take_line(number, body, source),
                    None if self.drafts.is_empty() && is_prose(body) => {
                        self.take_unnumbered(&source, glyphs)
                    }
                    None => {
                        let marked = glyphs[0].source.start..glyphs[digits.len() - 1].source.end;
                        self.report(
                            Severity::Error,
                            &source,
                            marked,
                            "a line number runs from 1 to 999".into(),
                        );
                    }
                }
            }
        }
    }

    fn take_comment(&mut self, source: &SourceLine) {
        let body = notes::body(&source.text).unwrap_or_default().trim_start();
        if body.eq_ignore_ascii_case(notes::PART) {
            self.part += 1;
            return;
        }
        if body.starts_with('@')
            && let Err(advice) = self.listing.notes.take(body)
        {
            self.report_row(
                Severity::Warning,
                source,
                format!("this `@` comment is ignored: {advice}"),
            );
        }
        self.comments.push(format!("' {}", notes::body(&source.text).unwrap_or_default()));
    }

    fn take_unnumbered(&mut self, source: &SourceLine, glyphs: &[Glyph]) {
        let codes: Vec<Code> = glyphs.iter().filter_map(Glyph::code).collect();
        let mut pieces = codes.split(|&code| code == Code::QUOTE);
        let header = charset::spell(pieces.next().unwrap_or_default());
        if ["PROGRAM", ".BAS"].contains(&header.trim()) {
            self.listing.name = self.listing.name.or(pieces.next().map(Text::new));
        } else if let Some(previous) = self.drafts.last() {
            let message = format!(
                "this line has no number: join it to line {} if it is the rest of that, \
                 or start it with ' if it is a comment",
                previous.number
            );
            self.report_row(Severity::Error, source, message);
        } else {
            self.report_row(
                Severity::Note,
                source,
                "this line has no number, and is skipped as a title",
            );
            self.comments.push(format!("' {}", source.text.trim()));
        }
    }

    fn take_line(&mut self, number: LineNumber, body: &[Glyph], source: SourceLine) {
        let reading = spelling::read_steps(body);
        let above = std::mem::take(&mut self.comments);
        let mut draft = Draft { number, steps: reading.steps, source, above, part: self.part };
        let errors = self.errors;
        if let Some((unknown, marked, in_remark)) = reading.unknown.into_iter().next() {
            let (severity, remedy) = match in_remark {
                true => (Severity::Warning, ", so the REM holds a ? instead"),
                false => (Severity::Error, ""),
            };
            self.report(
                severity,
                &draft.source,
                marked,
                format!("line {number}: {unknown}{remedy}"),
            );
        }
        let steps = draft.line().steps();
        if draft.stored().next().is_none() {
            let message =
                format!("line {number} is only a number: is it the end of the line above?");
            self.report_row(Severity::Error, &draft.source, message);
        } else if steps > Line::MAX_STEPS {
            let message = format!(
                "line {number} is too long: {steps} steps, and a line holds {}",
                Line::HARDWARE_STEPS
            );
            self.report_row(Severity::Error, &draft.source, message);
        }
        if self.errors > errors {
            // It stays as a target for jumps, so that one mistake is reported once.
            draft.steps = vec![Step { code: Code::REM, source: 0..0, is_literal: false }];
        }
        let decisions = ambiguity::settle_certain(&mut draft.steps);
        self.explain(&draft, decisions);
        self.steps += draft.line().steps();
        self.drafts.push(draft);
    }

    fn explain(&mut self, draft: &Draft, decisions: Vec<Decision>) {
        for Decision { source, special, reason } in decisions {
            let (number, letters) = (draft.number, &draft.source.text[source.clone()]);
            let special = spelling::special_spelling(special).unwrap_or_default();
            match reason {
                Some(reason) => {
                    let message =
                        format!("line {number}: `{letters}` is read as {special}, since {reason}");
                    self.report(Severity::Note, &draft.source, source, message);
                }
                None => {
                    let message = format!(
                        "line {number}: `{letters}` is read as variables, which the program may \
                         assign; write {special} if that is meant"
                    );
                    self.listing.doubts.push(draft.source.report(
                        Severity::Warning,
                        source,
                        message,
                    ));
                }
            }
        }
    }

    fn finish(mut self) -> Listing {
        let mut drafts = std::mem::take(&mut self.drafts);
        if let Some(first) = drafts.first_mut() {
            self.take_preamble(&mut first.above);
        }
        if drafts.iter().any(|draft| ambiguity::has_doubtful(&draft.steps)) {
            let program = Program { lines: drafts.iter().map(Draft::line).collect() };
            let mut assigned = Assigned::in_program(&program);
            assigned.include(&self.listing.notes.random);
            for draft in &mut drafts {
                let decisions = ambiguity::settle_doubtful(&mut draft.steps, &assigned);
                self.explain(draft, decisions);
            }
        }
        drafts
            .chunk_by_mut(|left, right| left.part == right.part)
            .for_each(|part| self.order(part));
        for mut draft in drafts {
            self.listing.program.lines.push(draft.line());
            draft.source.steps = draft.stored().map(|step| step.source.clone()).collect();
            self.listing.lines.push(Annotated { above: draft.above, source: draft.source });
        }
        Listing { epilogue: self.comments, ..self.listing }
    }

    /// The opening comments are instructions, but for a last paragraph that touches the line.
    fn take_preamble(&mut self, above: &mut Vec<String>) {
        let start = above.iter().position(|line| !line.is_empty()).unwrap_or(above.len());
        above.drain(..start);
        let end = above.iter().rposition(String::is_empty).map_or(above.len(), |blank| blank + 1);
        self.listing.preamble = above.drain(..end).collect();
        let prose = self.listing.preamble.iter().filter_map(|line| notes::prose(line));
        self.listing.notes.instructions = prose.map(str::to_owned).collect();
    }

    /// Sorts the lines, unless a number repeats: then they are several listings joined.
    fn order(&mut self, drafts: &mut [Draft]) {
        let numbers: BTreeSet<LineNumber> = drafts.iter().map(|draft| draft.number).collect();
        if numbers.len() == drafts.len() {
            drafts.sort_by_key(|draft| draft.number);
        }
        for pair in drafts.windows(2).filter(|pair| pair[1].number <= pair[0].number) {
            let message = format!(
                "line numbers repeat, so line {} begins a new part, as after CLOAD 1",
                pair[1].number
            );
            self.report_row(Severity::Warning, &pair[1].source, message);
        }
    }
}

fn skip_spaces(glyphs: &[Glyph]) -> &[Glyph] {
    &glyphs[glyphs.iter().take_while(|glyph| glyph.code() == Some(Code::SPACE)).count()..]
}

/// Tells a title such as "1981 Blackjack" from a line whose number is too high.
fn is_prose(body: &[Glyph]) -> bool {
    let typed: Vec<Code> = body.iter().filter_map(Glyph::code).take(Line::MAX_STEPS).collect();
    let steps = charset::steps(&typed);
    let parsed = syntax::parse_line(&steps);
    let is_invalid = parsed.statements.iter().all(|one| matches!(one.action, Action::Invalid(_)));
    is_invalid && steps.first().is_some_and(|first| !first.is_keyword())
}
