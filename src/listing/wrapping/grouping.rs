//! Gathers the rows into lines, asking of each whether it goes on with the line above.

use std::collections::BTreeSet;

use super::layout::Layout;
use super::piece::MeasuredRow;
use super::question::{JoinQuestion, JoinVerdict, RowGroup};
use super::reading::{MAX_PIECES, Reading};
use crate::computer::memory::LineNumber;

pub(super) fn group<'file>(
    pieces: &'file [MeasuredRow<'file>],
    layout: &Layout,
) -> Vec<RowGroup<'file>> {
    let mut groups: Vec<RowGroup<'file>> = Vec::new();
    let mut start = 0;
    let mut targets = None;
    for (index, piece) in pieces.iter().enumerate() {
        let above = &pieces[start..index];
        let mut doubts = Vec::new();
        let mut goes_on = false;
        if let Some(question) = JoinQuestion::about(&pieces[start..], above.len(), layout) {
            let is_jumped_to =
                |number| targets.get_or_insert_with(|| jump_targets(pieces)).contains(&number);
            let verdict = question.verdict(&groups, is_jumped_to);
            doubts.extend(question.doubt(verdict));
            goes_on = matches!(verdict, JoinVerdict::Join | JoinVerdict::ProbablyJoin);
        }
        match groups.last_mut() {
            Some(group) if goes_on => {
                group.pieces = &pieces[start..=index];
                group.doubts.extend(doubts);
            }
            _ => {
                groups.push(RowGroup { pieces: std::slice::from_ref(piece), doubts });
                start = index;
            }
        }
    }
    groups
}

fn jump_targets(pieces: &[MeasuredRow<'_>]) -> BTreeSet<LineNumber> {
    let lines = pieces.chunk_by(|_, next| !next.looks_like_line);
    let lines = lines.map(|line| &line[..line.len().min(MAX_PIECES)]);
    let targets = lines.flat_map(|line| Reading::of(line).jump_targets());
    targets.filter_map(|digits| LineNumber::new(digits.parse().ok()?)).collect()
}
