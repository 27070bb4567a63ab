//! The phrases that the text report, the web page and the debugger share.

use std::collections::{BTreeMap, BTreeSet};

use super::figures::{grouped, number};
use crate::computer::memory::{Cell, Value};
use crate::listing::printable;
use crate::tools::explain::observe::Values;
use crate::tools::flow::reference::{
    CellFacts, ComputedJump, LineFacts, LineId, Loop, LoopKind, Route, Routine, Subscript, Touched,
};

/// More values than this are told as a range.
const MOST_VALUES_NAMED: usize = 3;
/// Routines can share all their lines, so whole lists would grow as the square of the program.
pub const MOST_OF_A_ROUTINE: usize = 16;

/// How the things in a phrase are written. Whatever comes from a listing passes through here.
pub trait Markup {
    fn line(&self, line: LineId) -> String;
    fn cell(&self, cell: Cell) -> String;
    /// A piece of BASIC.
    fn code(&self, code: &str) -> String;
    fn text(&self, text: &str) -> String;
}

/// For a terminal.
pub struct Plain;

impl Markup for Plain {
    fn line(&self, line: LineId) -> String {
        line.to_string()
    }

    fn cell(&self, cell: Cell) -> String {
        cell.to_string()
    }

    fn code(&self, code: &str) -> String {
        printable(code)
    }

    fn text(&self, text: &str) -> String {
        printable(text)
    }
}

#[derive(Clone, Copy)]
pub struct Words<'markup>(pub &'markup dyn Markup);

impl Words<'_> {
    /// `10, 20, 30`.
    pub fn lines<'id>(self, lines: impl IntoIterator<Item = &'id LineId>) -> String {
        lines.into_iter().map(|&line| self.0.line(line)).collect::<Vec<_>>().join(", ")
    }

    /// `10 to 30, 90`.
    pub fn stretches(self, lines: &BTreeSet<LineId>) -> String {
        let is_next = |line: &LineId, next: &LineId| {
            line.index + 1 == next.index && line.number < next.number
        };
        ranges(lines, is_next, |line| self.0.line(line))
    }

    /// `O to T, A(31)`.
    pub fn cells(self, cells: &BTreeSet<Cell>) -> String {
        let is_next = |cell: &Cell, next: &Cell| {
            cell.subscript() + 1 == next.subscript() && cell.letter() != Some('Z')
        };
        ranges(cells, is_next, |cell| self.0.cell(cell))
    }

    /// `10 (CLEAR), 90, 540*`, where the star marks a computed subscript.
    pub fn routes(self, lines: &BTreeMap<LineId, Route>) -> String {
        let describe = |(&line, route): (&LineId, &Route)| match route {
            Route::Name => self.0.line(line),
            Route::Subscript => format!("{}*", self.0.line(line)),
            Route::Sweep(keyword) => format!("{} ({keyword})", self.0.line(line)),
        };
        lines.iter().map(describe).collect::<Vec<_>>().join(", ")
    }

    pub fn kind(self, facts: &CellFacts) -> &'static str {
        match (facts.is_number, facts.is_text) {
            (true, true) => "number and text",
            (true, false) => "number",
            (false, true) => "text",
            (false, false) => "never named",
        }
    }

    fn touched(self, touched: &Touched) -> String {
        match (touched.cells.is_empty(), touched.has_unknown) {
            (true, false) => "no cell".into(),
            (true, true) => "unknown cells".into(),
            (false, false) => self.cells(&touched.cells),
            (false, true) => format!("{} and unknown cells", self.cells(&touched.cells)),
        }
    }

    /// `A((Z-19)+A(Z)) wrote O to T`.
    pub fn subscript(self, subscript: &Subscript) -> String {
        let Subscript { text, read, written, .. } = subscript;
        let deed = |[present, past]: [&str; 2], cells: &BTreeSet<Cell>| {
            if cells.is_empty() {
                format!("{present} an unknown cell")
            } else {
                format!("{past} {}", self.cells(cells))
            }
        };
        let deeds = match (read, written) {
            (Some(cells), _) if read == written => {
                deed(["reads and writes", "read and wrote"], cells)
            }
            _ => {
                let read = read.iter().map(|cells| deed(["reads", "read"], cells));
                let written = written.iter().map(|cells| deed(["writes", "wrote"], cells));
                read.chain(written).collect::<Vec<_>>().join("; ")
            }
        };
        format!("{} {deeds}", self.0.code(text))
    }

    pub fn computed_jump(self, jump: &ComputedJump) -> String {
        let deed = match (jump.seen.is_empty(), jump.is_to_label) {
            (true, true) => "goes to an unknown label".into(),
            (true, false) => "goes to an unknown line".into(),
            (false, _) => format!("went to {}", self.lines(&jump.seen)),
        };
        format!("{} {deed}", self.0.code(&jump.text))
    }

    pub fn one_loop(self, found: &Loop) -> String {
        let from = self.lines(&found.repeated_from);
        match &found.kind {
            LoopKind::Jump => format!("repeats by a jump back from {from}"),
            LoopKind::For(code) if from.is_empty() => {
                format!("{} finds no NEXT", self.0.code(code))
            }
            LoopKind::For(code) => format!("{} repeats by the NEXT in {from}", self.0.code(code)),
        }
    }

    /// `entry point "A"`, `subroutine, called from 20`.
    pub fn role(self, routine: &Routine) -> String {
        let mut roles = Vec::new();
        if routine.is_entry_point() {
            let run = (routine.start.index == 0).then(|| "RUN".to_owned());
            let label = routine.label.map(|label| self.0.code(&format!("\"{label}\"")));
            let ways: Vec<String> = run.into_iter().chain(label).collect();
            roles.push(format!("entry point, by {}", ways.join(" or ")));
        }
        if routine.is_subroutine() {
            roles.push(format!("subroutine, called from {}", self.lines(&routine.called_from)));
        }
        roles.join("; ")
    }

    pub fn routine_details(self, routine: &Routine) -> Vec<(&'static str, String)> {
        let mut details = vec![
            ("lines", first_few(&self.stretches(&routine.lines))),
            ("calls", first_few(&self.lines(&routine.calls))),
            ("reads", self.touched(&routine.read)),
            ("writes", self.touched(&routine.written)),
        ];
        details.retain(|(_, detail)| !detail.is_empty());
        details
    }

    /// `from 630, 640`; empty if nothing jumps to the line.
    pub fn arrivals(self, facts: &LineFacts) -> String {
        let ways = [("from", &facts.jumped_from), ("called from", &facts.called_from)];
        let ways = ways.into_iter().filter(|(_, lines)| !lines.is_empty());
        ways.map(|(how, lines)| format!("{how} {}", self.lines(lines)))
            .collect::<Vec<_>>()
            .join("; ")
    }

    pub fn value(self, value: Value) -> String {
        match value {
            Value::Number(own) => number(own),
            Value::Text(_) => self.0.text(&value.brief()),
        }
    }

    /// `0 to 14`, `"H", "S"`: what some cells were given, without how often.
    pub fn extent<'values>(self, all: impl Iterator<Item = &'values Values> + Clone) -> String {
        let mut named: Vec<String> = Vec::new();
        let ranges = all.clone().filter_map(Values::range);
        let lowest = ranges.clone().map(|range| *range.start()).min();
        let highest = ranges.map(|range| *range.end()).max();
        if let Some((lowest, highest)) = lowest.zip(highest) {
            let upper =
                if lowest < highest { format!(" to {}", number(highest)) } else { String::new() };
            named.push(number(lowest) + &upper);
        }
        let mut texts = Vec::new();
        for &(text, _) in all.flat_map(Values::texts) {
            if !texts.contains(&text) {
                texts.push(text);
            }
        }
        named.extend(
            texts.iter().take(MOST_VALUES_NAMED).map(|&text| self.value(Value::Text(text))),
        );
        named.extend((texts.len() > MOST_VALUES_NAMED).then(|| "...".into()));
        named.join(", ")
    }

    /// `0 (12), 1 (30)`: each value and how often it came, unless there are too many.
    pub fn counts(self, values: &Values) -> Option<String> {
        let distinct = values.distinct()?;
        let describe = |&(value, count)| format!("{}\u{A0}({})", self.value(value), grouped(count));
        Some(distinct.iter().map(describe).collect::<Vec<_>>().join(", "))
    }
}

/// Three or more neighbours are named by the first and the last.
fn ranges<Item: Copy>(
    items: &BTreeSet<Item>,
    is_next: impl Fn(&Item, &Item) -> bool,
    name: impl Fn(Item) -> String,
) -> String {
    let items: Vec<Item> = items.iter().copied().collect();
    let describe = |neighbours: &[Item]| match *neighbours {
        [first, _, .., last] => vec![format!("{} to {}", name(first), name(last))],
        _ => neighbours.iter().map(|&item| name(item)).collect(),
    };
    items.chunk_by(is_next).flat_map(describe).collect::<Vec<_>>().join(", ")
}

/// Cuts a list of lines short, and says how much is left out.
fn first_few(list: &str) -> String {
    let items: Vec<&str> = list.split(", ").collect();
    match items.split_at_checked(MOST_OF_A_ROUTINE) {
        Some((first, rest)) if !rest.is_empty() => {
            format!("{} and {} more", first.join(", "), rest.len())
        }
        _ => list.into(),
    }
}
