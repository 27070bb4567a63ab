//! All that is known of a listing, and the words for it.

mod figures;
mod overview;
mod table;
mod text;
mod text_run;
mod words;

use std::collections::BTreeSet;

use super::observe::RunFacts;
use super::reference::{CellFacts, CrossReference, LineId, Sightings};
use crate::listing::{Listing, printable};
use crate::memory::{Cell, Model};
pub use figures::{counted, duration, grouped, number, percent};
pub use words::{Markup, Plain, Words};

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

/// One cell, or several neighbours above Z of which the same is true.
pub struct CellGroup<'explanation> {
    pub first: Cell,
    pub last: Cell,
    pub facts: &'explanation CellFacts,
    /// From `@cell`.
    pub name: Option<&'explanation str>,
}

impl CellGroup<'_> {
    /// `O = A(15)`, `A(31)` or `A(40) to A(90)`.
    pub fn names(&self) -> String {
        let Self { first, last, .. } = self;
        match first.letter() {
            Some(letter) => format!("{letter} = A({})", first.subscript()),
            None if first == last => first.to_string(),
            None => format!("{first} to {last}"),
        }
    }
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

    /// A board of 64 cells is worth one row, not 64.
    pub fn cell_groups(&self) -> Vec<CellGroup<'_>> {
        let mut groups: Vec<CellGroup<'_>> = Vec::new();
        for (&cell, facts) in &self.reference.cells {
            let name = self.listing.notes.name_of(cell);
            let is_more_of = |group: &&mut CellGroup<'_>| {
                let is_next = group.last.subscript() + 1 == cell.subscript();
                is_next
                    && group.first.letter().is_none()
                    && (group.facts, group.name) == (facts, name)
            };
            match groups.last_mut().filter(|_| facts.is_unnamed()).filter(is_more_of) {
                Some(group) => group.last = cell,
                None => groups.push(CellGroup { first: cell, last: cell, facts, name }),
            }
        }
        groups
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
