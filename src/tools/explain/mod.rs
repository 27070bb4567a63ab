//! All that is known of a listing, and the words for it.

mod cell_groups;
#[cfg(feature = "formats")]
pub mod json;
pub mod observe;
mod overview;
mod text;
mod text_run;

use std::collections::BTreeSet;

use crate::computer::memory::Model;
use crate::listing::{Listing, printable};
use crate::tools::flow::reference::{CrossReference, LineId, Sightings};
pub use cell_groups::CellGroup;
use observe::RunFacts;

#[derive(Clone, Debug)]
pub struct Explanation {
    /// The listing's `@title`, or the name of its file.
    pub title: String,
    pub listing: Listing,
    pub model: Model,
    /// With what the run has shown, if there was one.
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
        Self { title: title_of(&listing), listing, model, reference, run }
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

/// A report may be published, so it does not tell which folder the file was in.
fn title_of(listing: &Listing) -> String {
    let paths = listing.lines.iter().map(|line| line.source.file.as_str());
    let mut files: Vec<&str> = paths.filter_map(|path| path.rsplit(['/', '\\']).next()).collect();
    files.dedup();
    let title = listing.notes.title.clone().filter(|title| !title.is_empty());
    printable(&title.unwrap_or_else(|| files.join(" + ")))
}
