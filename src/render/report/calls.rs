//! A picture of who calls whom: entry points on the left, and each subroutine right of its callers.

use std::collections::BTreeMap;

use super::each;
use super::markup::{escape, line_anchor};
use crate::tools::explain::Explanation;
use crate::tools::flow::reference::{LineId, Routine};
use crate::tools::report::{MOST_OF_A_ROUTINE, counted, percent};

const BOX_WIDTH: usize = 148;
const BOX_HEIGHT: usize = 46;
const COLUMN_PITCH: usize = BOX_WIDTH + 64;
const ROW_PITCH: usize = BOX_HEIGHT + 18;
/// Room for the arrows that turn back.
const MARGIN: usize = 12;
/// GOSUB nests 4 deep. This also ends the search where subroutines call each other.
const LAST_COLUMN: usize = 4;

/// The top left corner of a routine's box.
#[derive(Clone, Copy)]
struct Corner {
    x: usize,
    y: usize,
}

pub(super) fn picture(explanation: &Explanation) -> String {
    let routines = &explanation.reference.routines;
    let corners = lay_out(routines);
    let width = corners.values().map(|corner| corner.x).max().unwrap_or(0) + BOX_WIDTH + MARGIN;
    let height = corners.values().map(|corner| corner.y).max().unwrap_or(0) + BOX_HEIGHT + MARGIN;
    // On a narrow page it shrinks while it can still be read, and then scrolls.
    let narrowest = width * 3 / 4;
    let calls = routines
        .iter()
        .flat_map(|from| from.calls.iter().take(MOST_OF_A_ROUTINE).map(|to| (from.start, to)));
    let arrows = each(calls, |(from, to)| arrow(corners[&from], corners[to]));
    let boxes =
        each(routines, |routine| routine_box(explanation, routine, corners[&routine.start]));
    format!(
        r#"<div class="picture"><svg viewBox="0 0 {width} {height}" width="{width}" height="{height}" style="min-width:{narrowest}px" role="group" aria-label="Who calls whom">
<defs><marker id="arrowhead" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto"><path d="M0 0L8 4L0 8z"/></marker></defs>
{arrows}{boxes}</svg></div>
"#
    )
}

fn lay_out(routines: &[Routine]) -> BTreeMap<LineId, Corner> {
    let mut columns: BTreeMap<LineId, usize> = routines
        .iter()
        .map(|routine| (routine.start, usize::from(routine.is_subroutine())))
        .collect();
    for column in 1..LAST_COLUMN {
        let callers: Vec<_> = routines.iter().filter(|one| columns[&one.start] == column).collect();
        for caller in callers {
            let callees = caller.calls.iter().filter(|&&callee| callee != caller.start);
            columns.extend(callees.map(|&callee| (callee, column + 1)));
        }
    }
    let mut used: Vec<usize> = columns.values().copied().collect();
    used.sort_unstable();
    used.dedup();

    // Every other column is set half a row lower, so that an arrow across it can pass between boxes.
    let mut corners = BTreeMap::new();
    for (place, column) in used.into_iter().enumerate() {
        let members = columns.iter().filter(|&(_, &own)| own == column);
        for (row, (&start, _)) in members.enumerate() {
            let x = MARGIN + place * COLUMN_PITCH;
            let y = MARGIN + row * ROW_PITCH + place % 2 * ROW_PITCH / 2;
            corners.insert(start, Corner { x, y });
        }
    }
    corners
}

fn arrow(from: Corner, to: Corner) -> String {
    let start_x = from.x + BOX_WIDTH;
    let start_y = from.y + BOX_HEIGHT / 2;
    let end_y = to.y + BOX_HEIGHT / 2;
    let path = if to.x > from.x {
        let bend = to.x - (COLUMN_PITCH - BOX_WIDTH);
        let middle = bend.midpoint(to.x);
        format!("M{start_x} {start_y}H{bend}C{middle} {start_y} {middle} {end_y} {} {end_y}", to.x)
    } else {
        // Over the top of the box, and into it from above.
        let outside = start_x + MARGIN / 2;
        let above = to.y + 2 - MARGIN;
        format!("M{start_x} {start_y}H{outside}V{above}H{}V{}", to.x + BOX_WIDTH / 2, to.y)
    };
    format!(r##"<path class="call" d="{path}" marker-end="url(#arrowhead)"/>"##)
}

fn routine_box(explanation: &Explanation, routine: &Routine, Corner { x, y }: Corner) -> String {
    let label = routine.label.map(|label| format!(" \"{label}\"")).unwrap_or_default();
    let name = escape(&format!("{}{label}", routine.start));
    let mut detail = counted(routine.lines.len() as u64, "line");
    if let Some(run) = &explanation.run {
        detail += &format!(", {}", percent(run.share_of(routine.lines.iter().copied())));
    }
    let class = if routine.is_subroutine() { "subroutine" } else { "entry" };
    let middle = x + BOX_WIDTH / 2;
    format!(
        r##"<a href="#{}" class="{class}"><rect x="{x}" y="{y}" width="{BOX_WIDTH}" height="{BOX_HEIGHT}" rx="7"/><text x="{middle}" y="{}">{name}</text><text class="detail" x="{middle}" y="{}">{}</text></a>"##,
        line_anchor(routine.start),
        y + 20,
        y + 37,
        escape(&detail),
    )
}
