//! Program lines that have been read, while their doubtful letters and their order are settled.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::Range;

use super::findings::Findings;
use super::suspicion::{self, Margin};
use super::{Finding, Severity, SourceLine};
use crate::computer::charset::{self, Code};
use crate::computer::memory::{Cell, Line, LineNumber, Program};
use crate::computer::spelling::ambiguity::{self, Assigned, Decision};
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
        Line { number: self.number, codes: self.stored().map(|step| step.code).collect() }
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
            match reason {
                Some(reason) => {
                    let message = format!("`{letters}` is read as {special}, since {reason}");
                    self.guess(report, special, Severity::Note, source, message);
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

    /// Warns where a character of print is read as something that it may not mean.
    pub fn warn_of_odd_characters(&self, report: &mut Findings) {
        let stored: Vec<&SpelledStep> = self.stored().collect();
        let mut index = 0;
        // One character may have become several steps, as `²` does.
        for steps in stored.chunk_by(|left, right| left.source == right.source) {
            let before = stored[..index].last().map(|step| step.code);
            index += steps.len();
            let after = stored.get(index).map(|step| step.code);
            let SpelledStep { source, is_literal, .. } = steps[0];
            let written = &self.source.text[source.clone()];
            let advice = written.chars().find_map(|one| spelling::doubt_about(one, before, after));
            if let Some(advice) = advice.filter(|_| !is_literal) {
                let codes: Vec<Code> = steps.iter().map(|step| step.code).collect();
                let reading = charset::spell(&codes);
                let message = format!("`{written}` is read as `{reading}`{advice}");
                self.guess(report, written, Severity::Warning, source.clone(), message);
            }
        }
    }

    fn margin(&self) -> Margin {
        let characters = || self.source.text.chars();
        let start = characters().take_while(|character| character.is_whitespace()).count();
        let digits = characters().skip(start).take_while(|character| character.is_numeric());
        Margin { number: self.number, columns: start..start + digits.count() }
    }
}

/// Decides on `PI`, `SQR X` and `1E-3`, which takes the whole program. `random` cells are assigned too.
pub(super) fn settle_doubtful(
    lines_read: &mut [PendingLine],
    random: &[Cell],
    report: &mut Findings,
) {
    let is_doubtful = |PendingLine { steps, .. }: &PendingLine| {
        ambiguity::has_doubtful(steps) || ambiguity::letter_like_exponent(steps).is_some()
    };
    if !lines_read.iter().any(is_doubtful) {
        return;
    }
    let program = Program { lines: lines_read.iter().map(PendingLine::line).collect() };
    let mut assigned = Assigned::in_program(&program);
    assigned.include(random);
    for pending in lines_read {
        let decisions = ambiguity::settle_doubtful(&mut pending.steps, &assigned);
        pending.explain(decisions, report);
        let letter = ambiguity::letter_like_exponent(&pending.steps);
        if let Some(letter) = letter.filter(|_| !assigned.names('E')) {
            let message =
                "this E is read as a variable, which is never assigned; write [E] for the exponent";
            pending.guess(report, message, Severity::Warning, letter, message);
        }
    }
}

/// Sorts the lines, unless a number repeats: then they are several listings joined.
pub(super) fn put_in_order(lines_read: &mut [PendingLine], report: &mut Findings) {
    let numbers: BTreeSet<LineNumber> = lines_read.iter().map(|pending| pending.number).collect();
    let numbers_repeat = numbers.len() < lines_read.len();
    warn_of_strays(lines_read, numbers_repeat, report);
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

/// A printer wraps a long line, and a page has text round its listing. Either may start with a number.
fn warn_of_strays(lines_read: &[PendingLine], numbers_repeat: bool, report: &mut Findings) {
    let margins: Vec<Margin> = lines_read.iter().map(PendingLine::margin).collect();
    for (index, pending) in lines_read.iter().enumerate() {
        if !suspicion::is_out_of_order(&margins, index, numbers_repeat) {
            continue;
        }
        let message = if suspicion::is_indented(&margins, index) {
            "this row is out of order and indented: if it is the rest of the row above, join them"
        } else if !pending.is_valid() {
            "this row is out of order and does not parse: if it is the rest of the row above, \
             join them; if it is a title or a comment, start it with '"
        } else {
            continue;
        };
        pending.guess(report, message, Severity::Warning, pending.source.whole(), message);
    }
}
