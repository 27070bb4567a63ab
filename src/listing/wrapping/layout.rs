//! Tells how a listing was laid out, from the rows that can only be the rest of a line.

use std::cmp::Reverse;

use super::breaks::{self, Break, BreakSite};
use super::piece::MeasuredRow;
use super::reading::{self, MAX_PIECES};
use super::strip::{SHARP_INDENT, Strip, USUAL_WIDTHS};

/// So much evidence makes a strip of a usual width known; see [`evidence_for`].
const KNOWN_USUAL: isize = 3;
const KNOWN_UNUSUAL: isize = 5;
/// More breaks than this tell nothing new.
const MOST_BREAKS: usize = 2000;

pub(super) struct Layout {
    /// `None` if the listing was typeset, or is not wrapped at all.
    pub strip: Option<Strip>,
    /// Whether the rows bear the strip out so well that nothing need be guessed.
    pub is_known: bool,
    /// Whether any row can only be the rest of a line.
    pub is_wrapped: bool,
    /// Whether the lines are numbered as `10:`.
    pub has_colons: bool,
    /// Whether the line numbers end in one column, and some are indented to do so.
    pub is_flush_right: bool,
    /// Whether there is a blank row under every other.
    pub is_double_spaced: bool,
    /// The length of the longest row, with its indent.
    pub longest: usize,
}

impl Layout {
    pub fn of(pieces: &[MeasuredRow<'_>]) -> Self {
        let numbered: Vec<&MeasuredRow<'_>> =
            pieces.iter().filter(|one| one.looks_like_line).collect();
        let is_most = |count: usize| 2 * count > numbered.len();
        let count = |holds: &dyn Fn(&MeasuredRow<'_>) -> bool| {
            numbered.iter().filter(|piece| holds(piece)).count()
        };
        let has_colons = numbered.first().is_some_and(|first| first.has_colon)
            && is_most(count(&|piece| piece.has_colon) + 1);
        let margin = pieces.iter().map(MeasuredRow::indent).min().unwrap_or_default();
        let is_flush_right = numbered.first().is_some_and(|first| {
            first.indent() > margin
                && is_most(count(&|piece| piece.number_end() == first.number_end()))
        });
        let lines = plainly_wrapped(pieces, has_colons);
        let breaks: Vec<Break<'_>> =
            lines.into_iter().flat_map(breaks::between).take(MOST_BREAKS).collect();
        let (strip, is_known) = if breaks.is_empty() {
            (possible_strip(pieces, margin).filter(|_| has_colons), false)
        } else {
            likeliest_strip(&breaks, margin, has_colons)
        };
        let lengths = pieces.iter().map(|piece| piece.indent() + piece.typed.len());
        Self {
            strip,
            is_known,
            is_wrapped: !breaks.is_empty(),
            has_colons,
            is_flush_right,
            is_double_spaced: pieces.iter().skip(1).all(|piece| piece.blanks_above > 0),
            longest: lengths.max().unwrap_or_default(),
        }
    }
}

/// The runs of rows that start like a line, and go on with rows that do not.
fn plainly_wrapped<'file>(
    mut pieces: &'file [MeasuredRow<'file>],
    has_colons: bool,
) -> Vec<&'file [MeasuredRow<'file>]> {
    let mut lines = Vec::new();
    while let Some(first) = pieces.first() {
        let goes_on = |&length: &usize| {
            let piece = &pieces[length];
            let may_be_line = if has_colons {
                piece.looks_like_line && piece.has_colon
            } else {
                piece.looks_like_line
            };
            let is_foot = piece.size.is_some() && length + 1 == pieces.len();
            let is_last_of_line = pieces.get(length + 1).is_none_or(|next| next.looks_like_line);
            let is_line = may_be_line && piece.indent() <= first.number_end();
            let is_other_text = || {
                (is_last_of_line && reading::may_be_title(&pieces[..=length]))
                    || reading::is_sentence(&pieces[..=length])
            };
            !(piece.is_cut_off || is_line || is_foot || is_other_text())
        };
        let most = if first.number.is_some() { pieces.len().min(MAX_PIECES) } else { 1 };
        let (line, rest) = pieces.split_at(1 + (1..most).take_while(goes_on).count());
        lines.push(line);
        pieces = rest;
    }
    lines
}

/// Where every row looks like a line, they may still be those of a strip that has no indent.
fn possible_strip(pieces: &[MeasuredRow<'_>], margin: usize) -> Option<Strip> {
    let strips = strips(&USUAL_WIDTHS, margin, margin, false);
    let holds_all =
        |strip: &Strip| pieces.iter().all(|piece| strip.room_after(piece, true).is_some());
    strips.into_iter().find(holds_all)
}

/// Also returns whether the strip is known.
fn likeliest_strip(breaks: &[Break<'_>], margin: usize, has_colons: bool) -> (Option<Strip>, bool) {
    let indents = || breaks.iter().map(|at| at.below.indent());
    let least = indents().min().unwrap_or_default();
    let mut candidates = Vec::new();
    for indent in [margin.max(SHARP_INDENT), margin, least, commonest(indents())] {
        let keeps_leading_spaces = indent > margin || indents().any(|other| other > indent);
        candidates.extend(strips(&USUAL_WIDTHS, margin, indent, keeps_leading_spaces));
        for strip in strips(&[usize::MAX], margin, indent, keeps_leading_spaces) {
            let lengths = breaks.iter().filter_map(|at| Some(usize::MAX - strip.room_at(at)?));
            candidates.push(Strip { width: commonest(lengths), ..strip });
        }
    }
    let judged = candidates.into_iter().filter_map(|strip| {
        let misfits = breaks.iter().filter(|at| !strip.allows(at)).count();
        let evidence = evidence_for(&strip, breaks, has_colons);
        let is_usual = USUAL_WIDTHS.contains(&strip.width);
        let is_borne_out = evidence >= if is_usual { KNOWN_USUAL } else { KNOWN_UNUSUAL };
        // A typist's slips leave some rows too short or too long.
        let is_likely = 3 * misfits <= breaks.len() && (is_borne_out || (is_usual && evidence > 0));
        let is_known = is_borne_out && 10 * misfits <= breaks.len();
        is_likely.then_some((strip, is_known, (misfits, Reverse(evidence))))
    });
    let best = judged.min_by_key(|&(_, _, rank)| rank);
    best.map_or((None, false), |(strip, is_known, _)| (Some(strip), is_known))
}

/// Each way of counting columns, the likeliest first.
fn strips(
    widths: &[usize],
    margin: usize,
    indent: usize,
    keeps_leading_spaces: bool,
) -> Vec<Strip> {
    let mut strips = Vec::new();
    for counts_spellings in [false, true] {
        for &width in widths {
            for has_sharps_columns in [indent > margin, indent <= margin] {
                strips.push(Strip {
                    width,
                    has_sharps_columns,
                    counts_spellings,
                    margin,
                    indent,
                    keeps_leading_spaces,
                });
            }
        }
    }
    strips
}

/// A full row speaks for a strip, and twice over if it ends where no typesetter would end one. So
/// do the colons and the indent of Sharp's listings. Text that would end in several spaces speaks against it.
fn evidence_for(strip: &Strip, breaks: &[Break<'_>], has_colons: bool) -> isize {
    let weight = |at: &Break<'_>| match (strip.room_at(at), at.place) {
        (Some(0), BreakSite::InKeyword | BreakSite::InExpression) => 2,
        (Some(0), _) => 1,
        (Some(room), BreakSite::InText) if room > 1 + at.above.row.trailing_spaces => -1,
        _ => 0,
    };
    let has_the_look = has_colons && USUAL_WIDTHS.contains(&strip.width);
    let has_the_indent = breaks.first().is_some_and(|at| strip.indent == at.above.number_end() + 1);
    let look = isize::from(has_the_look) + isize::from(has_the_look && has_the_indent);
    breaks.iter().map(weight).sum::<isize>() + look
}

/// The largest of the values that come most often.
fn commonest(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    values.chunk_by(PartialEq::eq).max_by_key(|same| same.len()).map_or(0, |same| same[0])
}
