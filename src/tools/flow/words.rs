//! The cross-reference in words, which `explain` and the debugger's `uses` share.

use std::collections::{BTreeMap, BTreeSet};

use super::reference::{
    CellFacts, ComputedJump, LineId, Loop, LoopKind, Route, Routine, Subscript, Touched,
};
use crate::computer::memory::Cell;
use crate::tools::report::{Anchor, Phrase, phrase};

/// Routines can share all their lines, so whole lists would grow as the square of the program.
pub const MOST_OF_A_ROUTINE: usize = 16;

impl From<LineId> for Anchor {
    fn from(line: LineId) -> Self {
        Self { kind: "line", number: line.index }
    }
}

impl From<LineId> for Phrase {
    fn from(line: LineId) -> Self {
        Self::link(line.to_string(), line.into(), None)
    }
}

/// `10, 20, 30`.
pub fn lines<'id>(lines: impl IntoIterator<Item = &'id LineId>) -> Phrase {
    Phrase::join(lines.into_iter().copied(), ", ")
}

/// `10 to 30, 90`.
pub fn stretches(lines: &BTreeSet<LineId>) -> Phrase {
    Phrase::join(ranges(lines, is_next_line), ", ")
}

fn is_next_line(line: &LineId, next: &LineId) -> bool {
    line.index + 1 == next.index && line.number < next.number
}

/// `O to T, A(31)`.
pub fn cells(cells: &BTreeSet<Cell>) -> Phrase {
    let is_next = |cell: &Cell, next: &Cell| {
        cell.subscript() + 1 == next.subscript() && cell.letter() != Some('Z')
    };
    Phrase::join(ranges(cells, is_next), ", ")
}

/// `10 (CLEAR), 90, 540*`, where the star marks a computed subscript.
pub fn routes(lines: &BTreeMap<LineId, Route>) -> Phrase {
    let describe = |(&line, route): (&LineId, &Route)| match route {
        Route::Name => line.into(),
        Route::Subscript => phrase![line, "*"],
        Route::Sweep(keyword) => phrase![line, format!(" ({keyword})")],
    };
    Phrase::join(lines.iter().map(describe), ", ")
}

pub fn kind(facts: &CellFacts) -> &'static str {
    match (facts.is_number, facts.is_text) {
        (true, true) => "number and text",
        (true, false) => "number",
        (false, true) => "text",
        (false, false) => "never named",
    }
}

fn touched(touched: &Touched) -> Phrase {
    match (touched.cells.is_empty(), touched.has_unknown) {
        (true, false) => "no cell".into(),
        (true, true) => "unknown cells".into(),
        (false, false) => cells(&touched.cells),
        (false, true) => phrase![cells(&touched.cells), " and unknown cells"],
    }
}

/// `A((Z-19)+A(Z)) wrote O to T`.
pub fn subscript(subscript: &Subscript) -> Phrase {
    let Subscript { text, read, written, .. } = subscript;
    let deed = |[present, past]: [&str; 2], reached: &BTreeSet<Cell>| {
        if reached.is_empty() {
            phrase![present, " an unknown cell"]
        } else {
            phrase![past, " ", cells(reached)]
        }
    };
    let deeds = match (read, written) {
        (Some(reached), _) if read == written => {
            deed(["reads and writes", "read and wrote"], reached)
        }
        _ => {
            let read = read.iter().map(|reached| deed(["reads", "read"], reached));
            let written = written.iter().map(|reached| deed(["writes", "wrote"], reached));
            Phrase::join(read.chain(written), "; ")
        }
    };
    phrase![Phrase::code(text.as_str()), " ", deeds]
}

pub fn computed_jump(jump: &ComputedJump) -> Phrase {
    let code = Phrase::code(jump.text.as_str());
    match (jump.seen.is_empty(), jump.is_to_label) {
        (true, true) => phrase![code, " goes to an unknown label"],
        (true, false) => phrase![code, " goes to an unknown line"],
        (false, _) => phrase![code, " went to ", lines(&jump.seen)],
    }
}

pub fn one_loop(found: &Loop) -> Phrase {
    let from = lines(&found.repeated_from);
    let LoopKind::For(statement) = &found.kind else {
        return phrase!["repeats by a jump back from ", from];
    };
    let code = Phrase::code(statement.as_str());
    if from.is_empty() {
        phrase![code, " finds no NEXT"]
    } else {
        phrase![code, " repeats by the NEXT in ", from]
    }
}

/// `entry point, by "A"`, `subroutine, called from 20`.
pub fn role(routine: &Routine) -> Phrase {
    let mut roles = Vec::new();
    if routine.is_entry_point() {
        let run = (routine.start.index == 0).then(|| "RUN".into());
        let label = routine.label.map(|label| Phrase::code(format!("\"{label}\"")));
        roles.push(phrase!["entry point, by ", Phrase::join(run.into_iter().chain(label), " or ")]);
    }
    if routine.is_subroutine() {
        roles.push(phrase!["subroutine, called from ", lines(&routine.called_from)]);
    }
    Phrase::join(roles, "; ")
}

pub fn routine_details(routine: &Routine) -> Vec<(&'static str, Phrase)> {
    let mut details = vec![
        ("lines", first_few(ranges(&routine.lines, is_next_line))),
        ("calls", first_few(routine.calls.iter().copied().map(Phrase::from).collect())),
        ("reads", touched(&routine.read)),
        ("writes", touched(&routine.written)),
    ];
    details.retain(|(_, detail)| !detail.is_empty());
    details
}

/// Three or more neighbours are named by the first and the last.
fn ranges<Item: Copy>(items: &BTreeSet<Item>, is_next: impl Fn(&Item, &Item) -> bool) -> Vec<Phrase>
where
    Phrase: From<Item>,
{
    let items: Vec<Item> = items.iter().copied().collect();
    let describe = |neighbours: &[Item]| match *neighbours {
        [first, _, .., last] => vec![Phrase::join([first, last], " to ")],
        _ => neighbours.iter().copied().map(Phrase::from).collect(),
    };
    items.chunk_by(is_next).flat_map(describe).collect()
}

/// Cuts a long list short, and says how much is left out.
fn first_few(mut items: Vec<Phrase>) -> Phrase {
    let left_out = items.len().saturating_sub(MOST_OF_A_ROUTINE);
    items.truncate(MOST_OF_A_ROUTINE);
    let list = Phrase::join(items, ", ");
    if left_out == 0 { list } else { phrase![list, format!(" and {left_out} more")] }
}
