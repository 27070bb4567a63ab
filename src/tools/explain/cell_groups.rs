//! The rows of the table of cells.

use super::Explanation;
use crate::computer::memory::Cell;
use crate::tools::flow::reference::{CellFacts, Route};
use crate::tools::report::Words;

/// Fewer neighbours than this may each have a purpose of their own.
const SHORTEST_ARRAY: usize = 6;

/// One cell, or an array: neighbours above Z that only computed subscripts reach.
pub struct CellGroup<'explanation> {
    pub first: Cell,
    pub last: Cell,
    /// What is true of any of them.
    pub facts: CellFacts,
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

impl Explanation {
    /// A board of 64 cells is worth one row, not 64.
    pub fn cell_groups(&self) -> Vec<CellGroup<'_>> {
        let notes = &self.listing.notes;
        let facts = &self.reference.cells;
        let is_element = |cell: &Cell| {
            cell.letter().is_none() && notes.name_of(*cell).is_none() && facts[cell].is_unnamed()
        };
        let cells: Vec<Cell> = facts.keys().copied().collect();
        let neighbours = cells.chunk_by(|cell, next| {
            cell.subscript() + 1 == next.subscript() && is_element(cell) && is_element(next)
        });
        let groups = neighbours.flat_map(|cells| {
            cells.chunks(if cells.len() < SHORTEST_ARRAY { 1 } else { cells.len() })
        });
        let group = |cells: &[Cell]| CellGroup {
            first: cells[0],
            last: cells[cells.len() - 1],
            facts: cells.iter().map(|cell| &facts[cell]).fold(CellFacts::default(), CellFacts::and),
            name: notes.name_of(cells[0]),
        };
        groups.map(group).collect()
    }

    /// What the run gave these cells; empty without one.
    pub fn values_given(&self, group: &CellGroup<'_>, words: Words<'_>) -> String {
        let cells = self.run.iter().flat_map(|run| run.cells.range(group.first..=group.last));
        words.extent(cells.map(|(_, values)| values))
    }

    /// What the table of cells cannot tell by itself.
    pub fn footnote_on_cells(&self) -> Option<&'static str> {
        let facts = self.reference.cells.values();
        let mut routes = facts.flat_map(|one| one.read_in.values().chain(one.written_in.values()));
        if routes.any(|&route| route == Route::Subscript) {
            Some("* By a computed subscript, as the run showed. Another run may reach other cells.")
        } else if self.reference.subscripts.is_empty() {
            None
        } else {
            Some("A computed subscript may reach any cell, and is not counted here.")
        }
    }
}
