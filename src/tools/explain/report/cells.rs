//! The table of cells.

use super::run::in_brief;
use crate::computer::memory::{Cell, Value};
use crate::tools::explain::Explanation;
use crate::tools::explain::observe::Values;
use crate::tools::flow::reference::{CellFacts, Route};
use crate::tools::flow::words;
use crate::tools::report::{Anchor, Block, Column, Phrase, Table, TableRow, number, phrase};

/// Fewer neighbours than this may each have a purpose of their own.
const SHORTEST_ARRAY: usize = 6;
const MOST_TEXTS_NAMED: usize = 3;

pub(super) fn blocks(explanation: &Explanation) -> Vec<Block> {
    let rows: Vec<TableRow> = groups(explanation).iter().map(|one| row(explanation, one)).collect();
    if rows.is_empty() {
        return Vec::new();
    }
    let columns = vec![
        (Column::Name, "Cell"),
        (Column::Prose, "Holds"),
        (Column::Prose, "Written in"),
        (Column::Prose, "Read in"),
    ];
    vec![Block::Table(Table { columns, rows }), Block::Note(footnote(explanation).into())]
}

/// Each cell alone, but for arrays: neighbours above Z that only computed subscripts reach.
/// A board of 64 cells is worth one row, not 64.
fn groups(explanation: &Explanation) -> Vec<Vec<Cell>> {
    let notes = &explanation.listing.notes;
    let facts = &explanation.reference.cells;
    let is_element = |cell: &Cell| {
        cell.letter().is_none() && notes.name_of(*cell).is_none() && facts[cell].is_unnamed()
    };
    let cells: Vec<Cell> = facts.keys().copied().collect();
    let neighbours = cells.chunk_by(|cell, next| {
        cell.subscript() + 1 == next.subscript() && is_element(cell) && is_element(next)
    });
    let groups = neighbours
        .flat_map(|cells| cells.chunks(if cells.len() < SHORTEST_ARRAY { 1 } else { cells.len() }));
    groups.map(Vec::from).collect()
}

fn row(explanation: &Explanation, group: &[Cell]) -> TableRow {
    let (first, last) = (group[0], group[group.len() - 1]);
    let all_facts = group.iter().map(|cell| &explanation.reference.cells[cell]);
    let facts = all_facts.fold(CellFacts::default(), CellFacts::and);
    let names = match first.letter() {
        Some(letter) => format!("{letter} = A({})", first.subscript()),
        None if first == last => first.to_string(),
        None => format!("{first} to {last}"),
    };
    let given_name = explanation.listing.notes.name_of(first);
    let given_name = given_name.map(|name| phrase![Phrase::strong(name), ":"]).unwrap_or_default();
    let observed = explanation.run.iter().flat_map(|run| run.cells.range(first..=last));
    let values: Vec<&Values> = observed.map(|(_, values)| values).collect();
    let holds =
        Phrase::join([given_name, Phrase::faint(words::kind(&facts)), extent(&values)], " ");
    let [written, read] = [&facts.written_in, &facts.read_in]
        .map(|lines| if lines.is_empty() { "-".into() } else { words::routes(lines) });
    TableRow {
        anchors: group.iter().copied().map(Anchor::from).collect(),
        ..TableRow::of([names.into(), holds, written, read])
    }
}

/// `0 to 14`, `"H", "S"`: what some cells were given, without how often.
fn extent(all: &[&Values]) -> Phrase {
    let mut named: Vec<String> = Vec::new();
    let ranges = all.iter().filter_map(|values| values.range());
    let lowest = ranges.clone().map(|range| *range.start()).min();
    let highest = ranges.map(|range| *range.end()).max();
    match lowest.zip(highest) {
        Some((lowest, highest)) if lowest == highest => named.push(number(lowest)),
        Some((lowest, highest)) => named.push(format!("{} to {}", number(lowest), number(highest))),
        None => {}
    }
    let mut texts = Vec::new();
    for &(text, _) in all.iter().flat_map(|values| values.texts()) {
        if !texts.contains(&text) {
            texts.push(text);
        }
    }
    named.extend(texts.iter().take(MOST_TEXTS_NAMED).map(|&text| in_brief(Value::Text(text))));
    named.extend((texts.len() > MOST_TEXTS_NAMED).then(|| "...".into()));
    Phrase::join(named, ", ")
}

/// What the table of cells cannot tell by itself; empty if it tells all.
fn footnote(explanation: &Explanation) -> &'static str {
    let facts = explanation.reference.cells.values();
    let mut routes = facts.flat_map(|one| one.read_in.values().chain(one.written_in.values()));
    if routes.any(|&route| route == Route::Subscript) {
        "* By a computed subscript, as the run showed. Another run may reach other cells."
    } else if explanation.reference.subscripts.is_empty() {
        ""
    } else {
        "A computed subscript may reach any cell, and is not counted here."
    }
}
