//! Joins lines, which saves a number and an end mark for the price of a colon.

use super::rewriting::Rewriting;
use crate::computer::charset::{Code, Quoting};
use crate::computer::memory::Line;
use crate::computer::syntax::{self, Operation, ParsedLine, Statement};
use crate::tools::flow;

pub(super) fn join_lines(rewriting: &mut Rewriting) {
    let targets = rewriting.named_lines();
    let mut joined: Vec<Line> = Vec::new();
    let mut moves = Vec::new();
    for (index, line) in rewriting.program.lines.iter().enumerate() {
        let must_start_line = targets.contains(&index) || rewriting.bounds_a_part(index);
        let previous = joined.last_mut().filter(|_| !must_start_line);
        match previous.and_then(|previous| Some((join(previous, line)?, previous))) {
            Some((both, previous)) => *previous = both,
            None => joined.push(line.clone()),
        }
        moves.push(joined.len() - 1);
    }
    rewriting.regroup(joined, &moves);
}

/// Joins two lines into one, if that line does the same and a real machine accepts it.
fn join(first: &Line, second: &Line) -> Option<Line> {
    let head = syntax::parse_line(&first.codes);
    let tail = syntax::parse_line(&second.codes);
    let may_join = head.statements.iter().all(always_runs_on)
        && first.remark().is_none()
        && head.is_valid()
        && tail.is_valid()
        && tail.label.is_none()
        && !would_wake_aread(&head, &tail);

    let mut quoting = Quoting::default();
    first.codes.iter().for_each(|&code| quoting.pass(code));
    let mut both = first.clone();
    both.codes.extend(quoting.is_quoted().then_some(Code::QUOTE));
    both.codes.push(Code::COLON);
    both.codes.extend(&second.codes);
    (may_join && both.steps() <= Line::HARDWARE_STEPS).then_some(both)
}

/// The line after a STOP may well be started with RUN.
fn always_runs_on(Statement { action, .. }: &Statement) -> bool {
    flow::goes_on(action) && !flow::may_skip_rest_of_line(action) && *action != Operation::Stop
}

/// Whether joining would make an AREAD the first statement after a label, where it is no longer
/// skipped.
fn would_wake_aread(head: &ParsedLine, tail: &ParsedLine) -> bool {
    let mut links = tail.statements.iter().flat_map(Statement::chain);
    head.statements.iter().all(|statement| statement.action == Operation::Nothing)
        && links.any(|link| matches!(link.action, Operation::Aread(_)))
}
