//! Collects what reading a listing finds, so that each kind of guess is said only once.

use std::ops::Range;

use super::{Finding, Severity, SourceLine};

const MAX_FINDINGS: usize = 1000;
/// How many more places a guess names before it only counts them.
const PLACES_NAMED: usize = 3;

/// One kind of guess.
struct Guess {
    topic: String,
    /// The finding that tells of it, at its first place.
    index: usize,
    /// Such as "line 20", starting with the first.
    places: Vec<String>,
}

#[derive(Default)]
pub(super) struct Findings {
    findings: Vec<Finding>,
    guesses: Vec<Guess>,
    errors: usize,
}

impl Findings {
    pub fn errors(&self) -> usize {
        self.errors
    }

    pub fn add(&mut self, finding: Finding) {
        let is_error = finding.severity == Severity::Error;
        self.errors += usize::from(is_error);
        if is_error || self.findings.len() < MAX_FINDINGS {
            self.findings.push(finding);
        }
    }

    pub fn add_error(&mut self, source: &SourceLine, marked: Range<usize>, message: String) {
        self.add(source.report(Severity::Error, marked, message));
    }

    /// A later guess on the same `topic` adds only its `place` to the first one's message.
    pub fn add_guess(&mut self, topic: impl Into<String>, place: String, finding: Finding) {
        let topic = topic.into();
        match self.guesses.iter_mut().find(|guess| guess.topic == topic) {
            Some(guess) if guess.places.last() == Some(&place) => {}
            Some(guess) => guess.places.push(place),
            None => {
                let index = self.findings.len();
                self.guesses.push(Guess { topic, index, places: vec![place] });
                self.findings.push(finding);
            }
        }
    }

    pub fn finish(mut self) -> Vec<Finding> {
        for Guess { index, places, .. } in self.guesses {
            let others = &places[1..];
            if others.is_empty() {
                continue;
            }
            let (named, counted) = others.split_at(others.len().min(PLACES_NAMED));
            let more = match counted.len() {
                0 => String::new(),
                count => format!(" and {count} more"),
            };
            self.findings[index].message += &format!(" (likewise {}{more})", named.join(", "));
        }
        // One mistake is reported once.
        let row = |finding: &Finding| finding.excerpt.as_ref().and_then(|excerpt| excerpt.row);
        let errors = self.findings.iter().filter(|finding| finding.severity == Severity::Error);
        let refused: Vec<usize> = errors.filter_map(row).collect();
        self.findings.retain(|finding| {
            finding.severity != Severity::Warning
                || row(finding).is_none_or(|it| !refused.contains(&it))
        });
        self.findings
    }
}
