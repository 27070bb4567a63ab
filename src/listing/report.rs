//! Collects what reading a listing finds, so that each kind of guess is said only once.

use std::ops::Range;

use super::{Diagnostic, Severity, SourceLine};

const MAX_DIAGNOSTICS: usize = 1000;
/// How many more places a guess names before it only counts them.
const PLACES_NAMED: usize = 3;

/// One kind of guess.
struct Guess {
    topic: String,
    /// The diagnostic that tells of it, at its first place.
    index: usize,
    /// Such as "line 20", starting with the first.
    places: Vec<String>,
}

#[derive(Default)]
pub(super) struct Report {
    diagnostics: Vec<Diagnostic>,
    guesses: Vec<Guess>,
    errors: usize,
}

impl Report {
    pub fn errors(&self) -> usize {
        self.errors
    }

    pub fn add(&mut self, diagnostic: Diagnostic) {
        let is_error = diagnostic.severity == Severity::Error;
        self.errors += usize::from(is_error);
        if is_error || self.diagnostics.len() < MAX_DIAGNOSTICS {
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn add_error(&mut self, source: &SourceLine, marked: Range<usize>, message: String) {
        self.add(source.report(Severity::Error, marked, message));
    }

    /// A later guess on the same `topic` adds only its `place` to the first one's message.
    pub fn add_guess(&mut self, topic: impl Into<String>, place: String, diagnostic: Diagnostic) {
        let topic = topic.into();
        match self.guesses.iter_mut().find(|guess| guess.topic == topic) {
            Some(guess) if guess.places.last() == Some(&place) => {}
            Some(guess) => guess.places.push(place),
            None => {
                let index = self.diagnostics.len();
                self.guesses.push(Guess { topic, index, places: vec![place] });
                self.diagnostics.push(diagnostic);
            }
        }
    }

    pub fn finish(mut self) -> Vec<Diagnostic> {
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
            self.diagnostics[index].message += &format!(" (likewise {}{more})", named.join(", "));
        }
        self.diagnostics
    }
}
