//! Puts back the spaces that stood where a line was wrapped.

use super::Doubt;
use super::breaks::{self, Break, BreakSite};
use super::layout::Layout;
use super::piece::MeasuredRow;
use super::strip::Strip;

/// How many spaces go in front of each piece but the first.
pub(super) fn between(
    pieces: &[MeasuredRow<'_>],
    layout: &Layout,
    doubts: &mut Vec<Doubt>,
) -> Vec<usize> {
    let breaks = breaks::between(pieces);
    let mut spaces = Vec::new();
    for (index, at) in breaks.iter().enumerate() {
        if at.place != BreakSite::InText {
            spaces.push(usize::from(has_gap(at, layout)));
            continue;
        }
        let InText { count, is_certain } = match &layout.strip {
            Some(strip) => on_strip(at, breaks.get(index + 1), strip, layout),
            None => InText { count: at.above.row.trailing_spaces.max(1), is_certain: false },
        };
        if !is_certain {
            doubts.push(doubt_about(at, count));
        }
        spaces.push(count);
    }
    spaces
}

/// Outside text a space is not stored, and only keeps letters from being read as one word.
fn has_gap(at: &Break<'_>, layout: &Layout) -> bool {
    match at.place {
        BreakSite::AfterKeyword | BreakSite::BeforeKeyword => true,
        BreakSite::InKeyword => false,
        BreakSite::InExpression if at.below.digits > 0 => false,
        BreakSite::InText | BreakSite::AtPunctuation | BreakSite::InExpression => {
            layout.strip.is_none_or(|strip| strip.room_at(at) != Some(0))
        }
    }
}

/// The spaces at a break inside quotes or a REM.
struct InText {
    count: usize,
    is_certain: bool,
}

/// `next` is the break at the end of the row below.
fn on_strip(at: &Break<'_>, next: Option<&Break<'_>>, strip: &Strip, layout: &Layout) -> InText {
    let Some(room) = strip.room_at(at) else { return InText { count: 0, is_certain: false } };
    let typed = at.above.row.trailing_spaces;
    // A keyword that fills its row has its space at the start of the next.
    let is_displaced =
        strip.may_lack_leading_space(at) && at.previous == Some(BreakSite::AfterKeyword);
    let trailing = match typed {
        1.. if !layout.is_known => typed,
        // Several spaces are less likely than a typesetter's one.
        _ if !layout.is_known => room.min(1),
        _ if is_displaced && !strip.has_sharps_columns => room.saturating_sub(1),
        _ => room,
    };
    let leading = if strip.keeps_leading_spaces {
        strip.leading_spaces(at.below)
    } else {
        next.map_or(0, |next| unexplained_room(next, strip))
    };
    let blank_rows = if layout.is_double_spaced { 0 } else { at.below.blanks_above };
    let row_width = strip.width.saturating_sub(strip.columns_before_later_rows());

    let is_end_certain = (layout.is_known || (typed > 0 && typed == room))
        && (room == 0 || !strip.may_lack_leading_space(at));
    let is_start_certain =
        strip.keeps_leading_spaces || strip.room_after(at.below, false) == Some(0);
    InText {
        count: trailing + blank_rows.min(2) * row_width + leading,
        is_certain: is_end_certain && is_start_certain && blank_rows == 0,
    }
}

/// A row that is short for no reason began with spaces.
fn unexplained_room(at: &Break<'_>, strip: &Strip) -> usize {
    match at.place {
        BreakSite::InText => 0,
        _ => strip.room_at(at).unwrap_or_default().saturating_sub(strip.most_room_at(at)),
    }
}

fn doubt_about(at: &Break<'_>, count: usize) -> Doubt {
    let reading = match count {
        0 => "no space is".into(),
        1 => "one space is".into(),
        _ => format!("{count} spaces are"),
    };
    let message = format!(
        "row {} ends inside text, and {reading} put before row {}: the layout does not show how \
         many there were. If that is wrong, join the two rows yourself",
        at.above.row.number, at.below.row.number
    );
    Doubt { row: at.above.index, is_at_end: true, message }
}
