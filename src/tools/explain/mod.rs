//! `explain`: what every cell and line of a listing is for.
//!
//! The text alone gives a cross-reference. `observe` adds what a run shows, and `report` and
//! `json` write the result.

#[cfg(feature = "formats")]
pub mod json;
pub mod observe;
mod report;

use std::collections::BTreeSet;

use crate::computer::memory::Model;
use crate::listing::Listing;
use crate::tools::flow::reference::{CrossReference, LineId, Sightings};
use crate::tools::report::Subject;
use observe::RunFacts;

#[derive(Clone, Debug)]
pub struct Explanation {
    pub subject: Subject,
    pub listing: Listing,
    /// The cross-reference, with what the run has shown if there was a run.
    pub reference: CrossReference,
    pub run: Option<RunFacts>,
}

/// Explains `listing` from its text alone. It need not fit the `model`.
pub fn explain(listing: &Listing, model: Model) -> Explanation {
    Explanation::new(listing.clone(), model, &Sightings::default(), None)
}

impl Explanation {
    pub(super) fn new(
        listing: Listing,
        model: Model,
        seen: &Sightings,
        run: Option<RunFacts>,
    ) -> Self {
        let reference = CrossReference::new(&listing.program, seen);
        Self { subject: Subject::of(&listing, model), listing, reference, run }
    }

    /// The `count` lines that took longest, longest first.
    pub fn hottest_lines(&self, count: usize) -> Vec<LineId> {
        let Some(run) = &self.run else { return Vec::new() };
        let ran = self.reference.lines_where(|facts| run.lines[facts.id.index].statements > 0);
        let mut lines: Vec<LineId> = ran.into_iter().collect();
        lines.sort_by_key(|line| std::cmp::Reverse(run.lines[line.index].time));
        lines.truncate(count);
        lines
    }

    /// Empty without a run.
    pub fn lines_never_run(&self) -> BTreeSet<LineId> {
        let Some(run) = &self.run else { return BTreeSet::new() };
        self.reference.lines_where(|facts| !run.has_come_to(facts.id))
    }
}
