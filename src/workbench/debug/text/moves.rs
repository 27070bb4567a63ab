//! The explained step: what each statement of a move did.

use super::alias;
use crate::computer::basic::Write;
use crate::computer::memory::{Cell, LineNumber, Value};
use crate::computer::number::Number;
use crate::computer::spelling::{self, Written};
use crate::listing::Notes;
use crate::workbench::debug::facts::{
    Compared, Consequence, Deed, MoveFacts, Read, StatementFacts, Test, Verdict,
};

pub struct StoryRow {
    pub text: String,
    /// Whether the row only says what went into a statement. Such rows go first where room is
    /// short.
    pub is_detail: bool,
}

impl StoryRow {
    pub fn main(text: String) -> Self {
        Self { text, is_detail: false }
    }
}

pub fn explanation(facts: &MoveFacts, notes: &Notes) -> Vec<StoryRow> {
    let lead = facts.is_cut.then(|| StoryRow::main("... and last:".into()));
    let rows = facts.statements.iter().flat_map(|facts| statement(facts, notes));
    let changes = facts.subroutine_changes.iter().flat_map(|changes| {
        let heading = if changes.is_empty() { "changed no cell" } else { "changed:" };
        let rows = changes.iter().map(|change| format!("{:6} {}", "", write(change, "", notes)));
        [format!("the subroutine {heading}")].into_iter().chain(rows).map(StoryRow::main)
    });
    lead.into_iter().chain(rows).chain(changes).collect()
}

fn statement(facts: &StatementFacts, notes: &Notes) -> Vec<StoryRow> {
    let source = spelling::write_line(facts.site.line());
    let mut rows = Vec::new();
    for tried in &facts.tests {
        rows.push(StoryRow::main(test(tried, &source)));
        rows.extend(reads(&tried.reads, &source));
    }
    if let Some(deed) = &facts.deed {
        rows.extend(outcome(deed, &source).map(StoryRow::main));
        // CLEAR and INPUT# write every cell, and most to no effect.
        let matters = |one: &&Write| !one.name.range().is_empty() || one.old != one.new;
        for one in deed.writes.iter().filter(matters) {
            rows.push(StoryRow::main(write(one, source.spelling(one.name), notes)));
        }
        rows.extend(reads(&deed.reads, &source));
    }
    let mut margin = facts.site.line().number.to_string();
    for row in &mut rows {
        row.text = format!("{:>6} {}", std::mem::take(&mut margin), row.text);
    }
    rows
}

fn test(test: &Test, source: &Written) -> String {
    let condition = source.spelling(test.condition);
    let Some(Verdict { holds, evidence }) = &test.verdict else {
        return format!("IF {condition} fails");
    };
    let evidence = match *evidence {
        Compared::Numbers { left, relation, right } => {
            format!("{} {relation} {}", exact(left), exact(right))
        }
        Compared::Texts { left, right } => format!("\"{left}\" = \"{right}\""),
        Compared::Value(value) => format!("its value is {}", exact(value)),
    };
    if *holds {
        format!("IF {condition} is true ({evidence})")
    } else {
        format!("IF {condition} is false ({evidence}): on to the next line")
    }
}

fn outcome(deed: &Deed, source: &Written) -> Option<String> {
    let text = source.spelling(deed.span);
    let place = |line: &Option<LineNumber>| match line {
        Some(line) => format!("line {line}"),
        None => "the end".into(),
    };
    Some(match &deed.outcome {
        Consequence::Assigned => return None,
        Consequence::AsWritten => text.into(),
        Consequence::Empty => "nothing to do".into(),
        Consequence::Failed => format!("{text} fails"),
        Consequence::Jumped(line) => format!("{text} goes to {}", place(line)),
        Consequence::Called(line) => format!("{text} calls {}", place(line)),
        Consequence::Returned(line) => format!("RETURN goes back to {}", place(line)),
        Consequence::LoopRepeats => format!("{text} goes round again"),
        Consequence::LoopEnds => format!("{text} ends the loop"),
        Consequence::Showed(screen) => {
            format!("the display shows \"{}\"", screen.to_string().trim_start())
        }
        Consequence::WaitsForInput => format!("{text} waits"),
        Consequence::InputSkipped => format!("{text} gets ENTER alone: on to the next line"),
        Consequence::InputBrokenOff => format!("{text} is left without its answer"),
    })
}

/// `A((Z-19)+A(Z)) is A(15) = O: 0 -> 7`, and the cell's name if it has one.
pub(super) fn write(write: &Write, spelled: &str, notes: &Notes) -> String {
    let variable = resolved(spelled, write.cell);
    let name = notes.name_of(write.cell).map(|name| format!("  ({name})")).unwrap_or_default();
    format!("{variable}: {} -> {}{name}", write.old.brief(), write.new.brief())
}

fn reads(reads: &[Read], source: &Written) -> Option<StoryRow> {
    let mut told: Vec<String> = Vec::new();
    for read in reads {
        let variable = resolved(source.spelling(read.name), read.cell);
        let text = format!("{variable} = {}", read.value.brief());
        if !told.contains(&text) {
            told.push(text);
        }
    }
    (!told.is_empty())
        .then(|| StoryRow { text: format!("  with {}", told.join(", ")), is_detail: true })
}

/// A variable as it was `spelled`, and which cell that turned out to be.
fn resolved(spelled: &str, cell: Cell) -> String {
    let plain = spelled.replace('$', "");
    let is_by_subscript = plain == format!("A({})", cell.subscript());
    if spelled.is_empty() {
        cell.to_string()
    } else if plain == cell.to_string() {
        spelled.to_owned()
    } else if let Some(letter) = cell.letter().filter(|_| is_by_subscript) {
        format!("{spelled} = {letter}")
    } else {
        format!("{spelled} is {}", alias(cell))
    }
}

/// The number with its guard digits, if it has any, since a comparison sees them.
fn exact(number: Number) -> String {
    if number.rounded() == Ok(number) {
        return Value::Number(number).brief();
    }
    let (digits, magnitude) = number.scientific();
    let sign = if number.is_negative() { "-" } else { "" };
    let first = 10_u64.pow(11);
    format!("{sign}{}.{:011}E{magnitude}", digits / first, digits % first)
}
