//! Notes on what a slip often leaves behind: a cell that nothing writes, a line that nothing reaches.

use std::sync::Arc;

use super::finding_kind::FindingKind;
use crate::computer::basic::Script;
use crate::computer::charset::Code;
use crate::computer::memory::{Cell, Line};
use crate::listing::{Finding, Listing};
use crate::tools::flow::reference::{
    Access, CrossReference, LineFacts, LinkTarget, Reach, Sightings,
};

/// Nothing is known of a statement that does not parse, so a listing that has one gets no notes.
pub(super) fn find(listing: &Listing) -> Vec<Finding> {
    let script = Script::new(Arc::new(listing.program.clone()));
    let start = listing.notes.start.and_then(|target| script.find(target, None).ok());
    let lines = start.iter().map(|&start| script.line_index(start)).collect();
    let reference =
        CrossReference::new(&listing.program, &Sightings { lines, ..Sightings::default() });
    if listing.errors().next().is_some() || reference.lines.iter().any(|line| !line.is_valid) {
        return Vec::new();
    }
    let unwritten = unwritten_cells(listing, &reference).into_iter();
    let unwritten = unwritten.map(|cell| (cell, FindingKind::NeverWritten(cell)));
    let seeds =
        listing.likely_seeds().into_iter().map(|cell| (cell, FindingKind::LikelySeed(cell)));
    let on_first_mention = |(cell, kind): (Cell, FindingKind)| {
        let (line, link) = reference.lines.iter().find_map(|line| {
            Some((line, line.links.iter().find(|link| link.target == LinkTarget::Cell(cell))?))
        })?;
        let source = &listing.lines[line.id.index].source;
        Some(source.report_on_line(line.id.number, kind.severity(), source.range(link.span), kind))
    };
    let cells = unwritten.chain(seeds).filter_map(on_first_mention);
    cells.chain(unreached_lines(listing, &reference)).collect()
}

fn unwritten_cells(listing: &Listing, reference: &CrossReference) -> Vec<Cell> {
    if reference.lines.iter().any(|line| line.written.has_unknown) {
        return Vec::new();
    }
    let given = listing.notes.cells_given();
    let is_written = |cell: Cell| {
        // CLEAR gives a cell no value that a program would read it for.
        let mut loads = reference.sweeps.iter().filter(|sweep| sweep.keyword != "CLEAR");
        given.contains(&cell)
            || reference.lines.iter().any(|line| line.written.cells.contains(&cell))
            || loads.any(|load| load.access == Access::Write && load.first <= Some(cell))
    };
    reference.cells.keys().copied().filter(|&cell| !is_written(cell)).collect()
}

/// One note for each stretch of lines that nothing reaches.
fn unreached_lines(listing: &Listing, reference: &CrossReference) -> Vec<Finding> {
    let is_remark = |line: &Line| line.codes.first() == Some(&Code::REM);
    let note = |stretch: &[LineFacts]| {
        let mut lines =
            stretch.iter().filter(|line| !is_remark(&listing.program.lines[line.id.index]));
        let first = lines.next()?.id;
        let kind = FindingKind::Unreached { through: lines.next_back().map(|last| last.id.number) };
        let source = &listing.lines[first.index].source;
        Some(source.report_on_line(first.number, kind.severity(), source.whole(), kind))
    };
    reference.lines.split(|line| line.reach != Reach::Unreached).filter_map(note).collect()
}
