//! An explanation as JSON. `docs/explain.md` describes it; scripts rely on its keys.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use crate::computer::basic::Target;
use crate::computer::memory::{Cell, Value};
use crate::computer::number::Number;
use crate::tools::explain::Explanation;
use crate::tools::explain::observe::{RunEnd, RunFacts, Values, WriteFacts};
use crate::tools::flow::reference::{
    CellFacts, ComputedJump, LineFacts, LineId, Loop, LoopKind, Reach, Routine, Subscript,
};

pub fn encode(explanation: &Explanation) -> String {
    let Explanation { subject, listing, reference, run, .. } = explanation;
    let routines_where = |holds: fn(&Routine) -> bool| -> Json {
        reference.routines.iter().filter(|one| holds(one)).map(routine).collect()
    };
    let absent = reference.absent_targets.iter().map(|absent| match absent.target {
        Target::Line(line) => json!({"line": number(line), "from": lines(&absent.from)}),
        Target::Label(label) => json!({"label": label.to_string(), "from": lines(&absent.from)}),
    });
    let named_cell = |(&one, facts)| cell(one, facts, listing.notes.name_of(one));
    let mut document = json!({
        "title": subject.title,
        "steps": listing.program.steps(),
        "lines": Json::from_iter(reference.lines.iter().map(|facts| line(facts, run.as_ref()))),
        "cells": Json::from_iter(reference.cells.iter().map(named_cell)),
        "entry_points": routines_where(Routine::is_entry_point),
        "subroutines": routines_where(Routine::is_subroutine),
        "loops": Json::from_iter(reference.loops.iter().map(one_loop)),
        "computed_subscripts": Json::from_iter(reference.subscripts.iter().map(subscript)),
        "computed_jumps": Json::from_iter(reference.computed_jumps.iter().map(computed_jump)),
        "absent_targets": Json::from_iter(absent),
    });
    if let Some(run) = run {
        document["run"] = whole_run(run);
        document["writes"] = run.writes.iter().map(write).collect();
    }
    format!("{document}\n")
}

/// Sorted by number, which in a merged program is not their order.
fn lines<'id>(lines: impl IntoIterator<Item = &'id LineId>) -> BTreeSet<u16> {
    lines.into_iter().map(|line| line.number.get()).collect()
}

fn cells(cells: &BTreeSet<Cell>) -> Vec<u8> {
    cells.iter().map(|cell| cell.subscript()).collect()
}

/// Ten digits survive a float, and a whole number is written without a point.
fn number(number: Number) -> Json {
    serde_json::from_str(&number.to_decimal()).unwrap_or_default()
}

fn line(facts: &LineFacts, run: Option<&RunFacts>) -> Json {
    let mut line = json!({
        "line": facts.id.number.get(),
        "steps": facts.steps,
        "label": facts.label.map(|label| label.to_string()),
        "from": lines(facts.jumped_from.union(&facts.called_from)),
        "reachable": facts.reach != Reach::Unreached,
        "reach_unknown": facts.reach == Reach::Unknown,
    });
    if let Some(own) = run.map(|run| run.lines[facts.id.index]) {
        line["runs"] = own.runs.into();
        line["statements"] = own.statements.into();
        line["ms"] = (own.time.as_millis() as u64).into();
    }
    line
}

fn cell(cell: Cell, facts: &CellFacts, name: Option<&str>) -> Json {
    json!({
        "cell": cell.subscript(),
        "letter": cell.letter(),
        "name": name,
        "number": facts.is_number,
        "text": facts.is_text,
        "read_in": lines(facts.read_in.keys()),
        "written_in": lines(facts.written_in.keys()),
    })
}

fn routine(routine: &Routine) -> Json {
    json!({
        "line": routine.start.number.get(),
        "label": routine.label.map(|label| label.to_string()),
        "called_from": lines(&routine.called_from),
        "lines": lines(&routine.lines),
        "calls": lines(&routine.calls),
        "reads": cells(&routine.read.cells),
        "writes": cells(&routine.written.cells),
        "reads_unknown": routine.read.has_unknown,
        "writes_unknown": routine.written.has_unknown,
    })
}

fn one_loop(found: &Loop) -> Json {
    let kind = match found.kind {
        LoopKind::For(_) => "for",
        LoopKind::Jump => "jump",
    };
    json!({"line": found.start.number.get(), "kind": kind, "from": lines(&found.repeated_from)})
}

fn subscript(subscript: &Subscript) -> Json {
    json!({
        "line": subscript.line.number.get(),
        "text": subscript.text,
        "read": subscript.read.as_ref().map(cells),
        "wrote": subscript.written.as_ref().map(cells),
    })
}

fn computed_jump(jump: &ComputedJump) -> Json {
    json!({"line": jump.line.number.get(), "text": jump.text, "went_to": lines(&jump.seen)})
}

fn whole_run(run: &RunFacts) -> Json {
    let (end, error) = match &run.end {
        RunEnd::Ended => ("end", None),
        RunEnd::Stopped(_) => ("stop", None),
        RunEnd::Failed(error) => ("error", Some(error)),
        RunEnd::Unanswered { .. } => ("input", None),
        RunEnd::Limit => ("limit", None),
        RunEnd::Interrupted => ("interrupted", None),
    };
    let error = error.map(|error| {
        let line = error.line().map(|line| line.get());
        json!({"code": error.code(), "line": line, "cause": error.to_string()})
    });
    json!({
        "statements": run.statements(),
        "chained_statements": run.chained_statements,
        "ms": run.time().as_millis() as u64,
        "seed": run.seed,
        "end": end,
        "error": error,
    })
}

fn write(WriteFacts { line, variable, values }: &WriteFacts) -> Json {
    let histogram = values.distribution().map(|histogram| {
        let [start, width] = [histogram.start, histogram.width].map(number);
        json!({"start": start, "width": width, "counts": histogram.counts})
    });
    json!({
        "line": line.number.get(),
        "variable": variable,
        "count": values.count(),
        "min": values.range().map(|range| number(*range.start())),
        "max": values.range().map(|range| number(*range.end())),
        "values": distinct(values),
        "histogram": histogram,
    })
}

fn distinct(values: &Values) -> Option<Json> {
    let counted = values.distinct()?.into_iter().map(|(value, count)| match value {
        Value::Number(own) => json!({"value": number(own), "count": count}),
        Value::Text(text) => json!({"value": text.to_string(), "count": count}),
    });
    Some(counted.collect())
}
