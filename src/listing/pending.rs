//! Program lines that have been read, while their doubtful letters and their order are settled.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::Range;

use super::findings::Findings;
use super::{Finding, Severity, SourceLine};
use crate::computer::charset::{Code, Quoting};
use crate::computer::memory::{Cell, Line, LineNumber, Program};
use crate::computer::spelling::ambiguity::{self, Assigned, Decision, Reason};
use crate::computer::spelling::{self, SpelledStep};
use crate::computer::syntax;

pub(super) struct PendingLine {
    pub number: LineNumber,
    pub steps: Vec<SpelledStep>,
    pub source: SourceLine,
    /// The comments and blank rows above it.
    pub above: Vec<String>,
    /// How many `@part` comments come before it.
    pub part: usize,
}

impl PendingLine {
    pub fn stored(&self) -> impl Iterator<Item = &SpelledStep> {
        self.steps.iter().filter(|step| step.code != Code::GAP)
    }

    pub fn line(&self) -> Line {
        Line { number: self.number, codes: spelling::stored_codes(&self.steps) }
    }

    pub fn is_valid(&self) -> bool {
        syntax::parse_line(&self.line().codes).is_valid()
    }

    pub fn finding(
        &self,
        severity: Severity,
        marked: Range<usize>,
        message: impl Display,
    ) -> Finding {
        self.source.report_on_line(self.number, severity, marked, message)
    }

    /// Tells of a guess about this line, unless one on the same `topic` has been told of.
    pub fn guess(
        &self,
        report: &mut Findings,
        topic: &str,
        severity: Severity,
        marked: Range<usize>,
        message: impl Display,
    ) {
        let place = format!("line {}", self.number);
        report.add_guess(topic, place, self.finding(severity, marked, message));
    }

    pub fn explain(&self, decisions: Vec<Decision>, report: &mut Findings) {
        for Decision { source, special, reason } in decisions {
            let letters = &self.source.text[source.clone()];
            let special = spelling::special_spelling(special).unwrap_or_default();
            let read_as = format!("`{letters}` is read as {special}");
            let summary = format!("{} read as {special}", special.trim_matches(['[', ']']));
            match reason {
                Some(Reason::NoProduct) => {
                    let message = format!("{read_as}, since as letters it would be a syntax error");
                    self.note(report, source, message, summary);
                }
                Some(Reason::NeverANumber(letter)) => {
                    let message = format!("{read_as}, since {letter} is never given a number");
                    self.note(report, source, message, summary);
                }
                Some(Reason::NeverByName { letter, first }) => {
                    let message = format!(
                        "{read_as}, though a computed subscript may give {letter} a number; write \
                         {special} if that is right, or else [{:02X}] for the variable {first}",
                        first.byte()
                    );
                    let topic = format!("perhaps {special}");
                    self.guess(report, &topic, Severity::Warning, source, message);
                }
                None => {
                    let message = format!(
                        "`{letters}` is read as variables, since the program assigns them; \
                         write {special} if that is meant"
                    );
                    let topic = format!("not {special}");
                    self.guess(report, &topic, Severity::Warning, source, message);
                }
            }
        }
    }

    /// Tells of something that was read rightly, unless the same has been told of.
    fn note(&self, report: &mut Findings, marked: Range<usize>, message: String, summary: String) {
        let note = self.finding(Severity::Note, marked, message).summarised(summary.clone());
        report.add_guess(summary, format!("line {}", self.number), note);
    }

    /// Tells where a character such as `Ø` is read as the key that it stands in for.
    pub fn tell_of_stand_ins(&self, report: &mut Findings) {
        let mut quoting = Quoting::default();
        for SpelledStep { code, source, .. } in self.stored() {
            let written = &self.source.text[source.clone()];
            let is_in_remark = quoting.is_literal() && !quoting.is_quoted();
            if !is_in_remark && written.chars().any(|one| spelling::is_surprising(one, *code)) {
                let message = format!("`{written}` is read as `{code}`");
                self.note(report, source.clone(), message, format!("`{written}` read as `{code}`"));
            }
            quoting.pass(*code);
        }
    }
}

/// Decides on `PI`, `SQR X` and `1E-3`, which takes the whole program. `random` cells are assigned too.
pub(super) fn settle_doubtful(
    lines_read: &mut [PendingLine],
    random: &[Cell],
    report: &mut Findings,
) {
    if !lines_read.iter().any(|pending| ambiguity::has_doubtful(&pending.steps)) {
        return;
    }
    let program = Program { lines: lines_read.iter().map(PendingLine::line).collect() };
    let mut assigned = Assigned::in_program(&program);
    assigned.include(random);
    for pending in lines_read {
        let decisions = ambiguity::settle_doubtful(&mut pending.steps, &assigned);
        pending.explain(decisions, report);
    }
}

/// Sorts the lines, unless a number repeats: then they are several listings joined.
pub(super) fn put_in_order(lines_read: &mut [PendingLine], report: &mut Findings) {
    let numbers: BTreeSet<LineNumber> = lines_read.iter().map(|pending| pending.number).collect();
    let numbers_repeat = numbers.len() < lines_read.len();
    for pair in lines_read.windows(2).filter(|pair| pair[1].number <= pair[0].number) {
        // The rest of a wrapped line, or a sentence beside the listing, may start with a number too.
        for stray in pair.iter().filter(|pending| !pending.is_valid()) {
            let message = "this row is out of order and does not parse: if it is the rest of the \
                row above, join them; if it is a title or a comment, start it with '";
            stray.guess(report, message, Severity::Warning, stray.source.whole(), message);
        }
    }
    if !numbers_repeat {
        lines_read.sort_by_key(|pending| pending.number);
    }
    for pair in lines_read.windows(2).filter(|pair| pair[1].number <= pair[0].number) {
        let PendingLine { number, source, .. } = &pair[1];
        let message =
            format!("line numbers repeat, so line {number} begins a new part, as after CLOAD 1");
        let warning = source.report(Severity::Warning, source.whole(), message);
        report.add_guess("new part", format!("line {number}"), warning);
    }
}
