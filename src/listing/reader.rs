//! Sorts the rows of a file into program lines, comments and headers.

use std::cmp::Ordering;

use super::findings::Findings;
use super::numbering::Numbered;
use super::pending::{self, PendingLine};
use super::rows::{self, MAX_ROW_BYTES};
use super::wrapping::{self, JoinedRows, Role, TooLarge};
use super::{
    Annotated, Finding, Listing, MAX_PROGRAM_STEPS, Severity, SourceLine, notes, suspicion,
};
use crate::computer::charset::Code;
use crate::computer::memory::{Line, LineNumber, Text};
use crate::computer::spelling::{self, Glyph, SpelledStep, ambiguity};

const MAX_ERRORS: usize = 20;
const LOST_BREAKS: &str = "another line seems to begin here: were the line breaks lost?";

#[derive(Default)]
struct Reader {
    listing: Listing,
    report: Findings,
    lines_read: Vec<PendingLine>,
    /// The comments and blank rows since the latest line.
    comments: Vec<String>,
    /// How many `@part` comments have been read.
    part: usize,
    /// The size of the program so far.
    steps: usize,
    /// The number that stands alone under the last line, and its row.
    printed_size: Option<(usize, SourceLine)>,
}

pub(super) fn read(text: &str, file: &str) -> Listing {
    let text = rows::trimmed(text);
    read_entries(wrapping::join(text, file), text, file)
}

/// One byte of a file in another encoding can become three.
const GROWTH_IN_UTF_8: usize = 3;

/// Unlike a file, a text that is being worked on may have no line yet.
pub(super) fn read_unfinished(text: &str) -> Listing {
    if text.len() > super::MAX_BYTES * GROWTH_IN_UTF_8 {
        let cause = "too large: a listing may have up to 1 MiB".into();
        let findings = vec![Finding::about_file(Severity::Error, "", cause)];
        return Listing { findings, ..Listing::default() };
    }
    let text = rows::trimmed(text);
    read_lines(wrapping::join(text, ""), text, "")
}

/// `entries` are those of `text`.
pub(super) fn read_entries(
    entries: Result<Vec<JoinedRows>, TooLarge>,
    text: &str,
    file: &str,
) -> Listing {
    let mut listing = read_lines(entries, text, file);
    if listing.lines.is_empty() && listing.errors().next().is_none() {
        let cause =
            if text.is_empty() { "the file is empty" } else { "no line starts with a line number" };
        let message = format!("{cause}, so there is no program in it");
        listing.findings = vec![Finding::about_file(Severity::Error, file, message)];
    }
    listing
}

fn read_lines(entries: Result<Vec<JoinedRows>, TooLarge>, text: &str, file: &str) -> Listing {
    let mut reader = Reader::default();
    reader.listing.is_binary = text.contains('\0');
    let Ok(entries) = entries else { return reader.refuse(file, super::too_many_steps()) };
    for JoinedRows { source, role, doubts } in entries {
        let is_refused = doubts.iter().any(|doubt| doubt.severity == Severity::Error);
        doubts.into_iter().for_each(|doubt| reader.report.add(doubt));
        match role {
            // One mistake is reported once.
            Role::Intruder | Role::PageNumber | Role::Size(_) if is_refused => {}
            Role::Intruder => {
                let message = "this row stands between the rows of a line, and is no part of it: \
                    take it out, or start it with '";
                reader.report.add_error(&source, source.whole(), message.into());
            }
            Role::Text => reader.take_row(source),
            Role::Outside if source.text.trim().is_empty() => reader.comments.push(String::new()),
            Role::Outside => reader.skip(&source, "text outside the block of code"),
            Role::PageNumber => reader.skip(&source, "a page number"),
            Role::Remark => reader.skip(&source, "a remark in the margin"),
            Role::Size(size) => {
                reader.comments.push(format!("' {}", source.text.trim()));
                reader.printed_size = Some((size, source));
            }
        }
        if reader.steps > MAX_PROGRAM_STEPS {
            return reader.refuse(file, super::too_many_steps());
        }
        if reader.report.errors() >= MAX_ERRORS {
            break;
        }
    }
    reader.finish()
}

impl Reader {
    fn refuse(self, file: &str, message: String) -> Listing {
        let findings = vec![Finding::about_file(Severity::Error, file, message)];
        Listing { findings, ..self.listing }
    }

    fn take_row(&mut self, mut source: SourceLine) {
        let is_long = source.text.len() > MAX_ROW_BYTES;
        let glyphs =
            spelling::glyphs(&source.text[..source.text.floor_char_boundary(MAX_ROW_BYTES)]);
        let Numbered { glyphs, digits, number, body, .. } = Numbered::split(&glyphs);

        match (glyphs.first(), number) {
            (Some(first), _) if first.is_apostrophe() => self.take_comment(&source),
            _ if is_long => {
                source.text.truncate(source.text.floor_char_boundary(60));
                let lost_break = number.and_then(|number| suspicion::lost_line_break(number, body));
                let advice = lost_break.map_or("", |_| ": were the line breaks lost?");
                let message = format!("this line is over {MAX_ROW_BYTES} bytes long{advice}");
                self.report.add_error(&source, source.whole(), message);
            }
            (None, _) => self.comments.push(String::new()),
            (Some(_), Some(number)) => self.take_line(number, glyphs, body, source),
            _ if digits == 0 || (self.lines_read.is_empty() && suspicion::is_prose(body)) => {
                self.take_unnumbered(&source, glyphs);
            }
            (Some(first), None) => {
                let marked = first.source.start..glyphs[digits - 1].source.end;
                self.report.add_error(&source, marked, "a line number runs from 1 to 999".into());
            }
        }
    }

    fn take_comment(&mut self, source: &SourceLine) {
        let text = notes::body(&source.text).unwrap_or_default();
        let directive = text.trim_start();
        if notes::starts_part(&source.text) {
            self.part += 1;
            return;
        }
        if directive.starts_with('@')
            && let Err(advice) = self.listing.notes.take(directive)
        {
            let message = format!("this `@` comment is ignored: {advice}");
            self.report.add(source.report(Severity::Warning, source.whole(), message));
        }
        self.comments.push(format!("' {text}"));
    }

    /// Skips a row that is no part of the program. `what` says what it is.
    fn skip(&mut self, source: &SourceLine, what: &str) {
        let summary = format!("{what} skipped in row {}", source.row.unwrap_or_default());
        self.keep_as_comment(source, &format!("this is skipped as {what}"), Some(summary));
    }

    fn keep_as_comment(&mut self, source: &SourceLine, message: &str, summary: Option<String>) {
        let place = format!("row {}", source.row.unwrap_or_default());
        let marked = source.text.len() - source.text.trim_start().len()..source.text.len();
        let note = Finding { summary, ..source.report(Severity::Note, marked, message.into()) };
        self.report.add_guess(message, place, note);
        self.comments.push(format!("' {}", source.text.trim()));
    }

    fn take_unnumbered(&mut self, source: &SourceLine, glyphs: &[Glyph]) {
        let codes: Vec<Code> = glyphs.iter().filter_map(Glyph::code).collect();
        if suspicion::is_header(&codes) {
            let mut pieces = codes.split(|&code| code == Code::QUOTE).skip(1);
            self.listing.name = self.listing.name.or(pieces.next().map(Text::new));
            let has_more = pieces.flatten().any(|&code| code != Code::SPACE);
            if has_more && !glyphs.iter().any(Glyph::is_apostrophe) {
                self.keep_as_comment(source, "what follows the name is skipped", None);
            } else if !self.lines_read.is_empty() {
                self.keep_as_comment(source, "another program begins here, and is joined on", None);
            }
            return;
        }
        let mistyped = suspicion::mistyped_number(glyphs).map(|(meant, marked)| {
            let word = &source.text[marked.clone()];
            (format!("is `{word}` a mistyped line number, {meant}?"), marked)
        });
        match (self.lines_read.last(), mistyped) {
            (Some(_), Some((question, marked))) => {
                let message = format!("this line has no number: {question}");
                self.report.add_error(source, marked, message);
            }
            (Some(previous), None) => {
                let message = format!(
                    "this line has no number, and does not read as the rest of line {}. If it is \
                     the rest, join it to the row above; if not, number it or start it with '",
                    previous.number
                );
                self.report.add_error(source, source.whole(), message);
            }
            (None, Some((question, marked))) => {
                let message = format!("this line has no number, and is left out: {question}");
                self.report.add(source.report(Severity::Warning, marked, message));
                self.comments.push(format!("' {}", source.text.trim()));
            }
            (None, None) if codes.contains(&Code::EQUAL) && suspicion::is_basic(&codes) => {
                let message = "this statement has no line number: number it, or start it with '";
                self.report.add_error(source, source.whole(), message.into());
            }
            (None, None) => self.skip(source, "a title"),
        }
    }

    /// `row` starts with the number, and `body` is what follows it.
    fn take_line(&mut self, number: LineNumber, row: &[Glyph], body: &[Glyph], source: SourceLine) {
        let reading = spelling::read_steps(body);
        let above = std::mem::take(&mut self.comments);
        let mut pending =
            PendingLine { number, steps: reading.steps, source, above, part: self.part };
        let errors_before = self.report.errors();

        if let Some(unknown) = reading.unknown.into_iter().next() {
            let (severity, remedy) = if unknown.is_in_remark {
                (Severity::Warning, ", so the REM holds a ? instead")
            } else {
                (Severity::Error, "")
            };
            let message = format!("{}{remedy}", unknown.character);
            self.report.add(pending.finding(severity, unknown.source, message));
        }
        let lost_break = suspicion::lost_line_break(number, body);
        let steps = pending.line().steps();
        if pending.line().codes.is_empty() {
            let message =
                format!("line {number} is only a number: is it the end of the line above?");
            self.report.add_error(&pending.source, pending.source.whole(), message);
        } else if steps > Line::MAX_STEPS {
            let advice = lost_break.map_or("", |_| "; were the line breaks lost?");
            let message = format!(
                "line {number} is too long: {steps} steps, and a line holds {}{advice}",
                Line::HARDWARE_STEPS
            );
            self.report.add_error(&pending.source, pending.source.whole(), message);
        } else if let Some(marked) = lost_break {
            pending.guess(&mut self.report, LOST_BREAKS, Severity::Warning, marked, LOST_BREAKS);
        }

        if self.report.errors() > errors_before {
            // It stays as a target for jumps, so that one mistake is reported once.
            pending.steps = vec![SpelledStep { code: Code::REM, source: 0..0, is_literal: false }];
        }
        let decisions = ambiguity::settle_certain(&mut pending.steps);
        pending.explain(decisions, &mut self.report);
        pending.tell_of_stand_ins(&mut self.report);
        if let Some((meant, marked)) =
            suspicion::mistyped_number(row).filter(|_| !pending.is_valid())
        {
            let word = &pending.source.text[marked.clone()];
            let message = format!("is `{word}` a mistyped line number, {meant}?");
            self.report.add(pending.finding(Severity::Warning, marked, message));
        }
        self.steps += pending.line().steps();
        self.lines_read.push(pending);
    }

    fn finish(mut self) -> Listing {
        let mut lines_read = std::mem::take(&mut self.lines_read);
        self.tell_of_joined_rows(&lines_read);
        if let Some(first) = lines_read.first_mut() {
            self.take_preamble(&mut first.above);
        }
        pending::settle_doubtful(&mut lines_read, &self.listing.notes.random, &mut self.report);
        for part in lines_read.chunk_by_mut(|left, right| left.part == right.part) {
            pending::put_in_order(part, &mut self.report);
        }
        for mut pending in lines_read {
            self.listing.program.lines.push(pending.line());
            pending.source.steps = pending.stored().map(|step| step.source.clone()).collect();
            self.listing.lines.push(Annotated { above: pending.above, source: pending.source });
        }
        self.compare_sizes();
        Listing { epilogue: self.comments, findings: self.report.finish(), ..self.listing }
    }

    fn tell_of_joined_rows(&mut self, lines_read: &[PendingLine]) {
        let wrapped = || lines_read.iter().filter(|pending| !pending.source.later_rows.is_empty());
        let Some(PendingLine { source, number, .. }) = wrapped().next() else { return };
        let rows: usize = wrapped().map(|pending| pending.source.later_rows.len()).sum();
        let message = match rows {
            1 => format!("1 wrapped row is joined to line {number}"),
            _ => format!("{rows} wrapped rows are joined"),
        };
        let note = source.report(Severity::Note, source.second_row(), message);
        let plural = if rows == 1 { "" } else { "s" };
        self.report.add(note.summarised(format!("{rows} row{plural} joined")));
    }

    fn compare_sizes(&mut self) {
        let Some((printed, source)) = &self.printed_size else { return };
        self.listing.printed_size = Some(*printed);
        let steps = self.listing.program.steps();
        let note = |message| source.report(Severity::Note, source.whole(), message);
        let comparison = match steps.cmp(printed) {
            Ordering::Equal => {
                let same = format!("{steps} steps, as printed");
                return self.report.add(note(same.clone()).summarised(same));
            }
            Ordering::Less => format!("{} fewer", printed - steps),
            Ordering::Greater => format!("{} more", steps - printed),
        };
        self.report.add(note(format!(
            "{printed} is taken for the size that the book prints; \
             as typed, the program has {steps} steps, which is {comparison}"
        )));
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
}
