//! The entry points and subroutines, with a graph of who calls whom.

use std::collections::BTreeMap;

use super::by_line;
use crate::tools::explain::Explanation;
use crate::tools::flow::reference::{LineId, Routine};
use crate::tools::flow::words::{self, MOST_OF_A_ROUTINE};
use crate::tools::report::{Block, Graph, GraphNode, TableRow, counted, percent};

/// GOSUB nests 4 deep. This limit also ends the search where subroutines call each other.
const LAST_COLUMN: usize = 4;

pub(super) fn blocks(explanation: &Explanation) -> [Block; 2] {
    let rows = explanation.reference.routines.iter().map(|routine| {
        let mut details = words::routine_details(routine);
        if let Some(share) = share_of_time(explanation, routine) {
            details.push(("time", format!("{share} in these lines").into()));
        }
        TableRow { details, ..TableRow::of([routine.start.into(), words::role(routine)]) }
    });
    [Block::Graph(call_graph(explanation)), by_line(rows)]
}

/// `None` without a run.
fn share_of_time(explanation: &Explanation, routine: &Routine) -> Option<String> {
    Some(percent(explanation.run.as_ref()?.share_of(routine.lines.iter().copied())))
}

fn call_graph(explanation: &Explanation) -> Graph {
    let routines = &explanation.reference.routines;
    let columns = columns_of(routines);
    let indices: BTreeMap<LineId, usize> = routines.iter().map(|one| one.start).zip(0..).collect();
    let node = |routine: &Routine| {
        let label = routine.label.map(|label| format!(" \"{label}\"")).unwrap_or_default();
        let share = share_of_time(explanation, routine).map(|share| format!(", {share}"));
        GraphNode {
            title: format!("{}{label}", routine.start),
            detail: counted(routine.lines.len() as u64, "line") + &share.unwrap_or_default(),
            link: routine.start.into(),
            column: columns[&routine.start],
            arrows: routine.calls.iter().take(MOST_OF_A_ROUTINE).map(|to| indices[to]).collect(),
        }
    };
    Graph { description: "Who calls whom", nodes: routines.iter().map(node).collect() }
}

/// Entry points stand on the left, and each subroutine to the right of its callers.
fn columns_of(routines: &[Routine]) -> BTreeMap<LineId, usize> {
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
    columns
}
