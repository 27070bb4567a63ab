//! What is known of each line.

use std::collections::BTreeSet;

use super::variables::{Access, name_in};
use super::{LineId, Survey, Touched};
use crate::computer::basic::Position;
use crate::computer::memory::{Cell, Text};
use crate::computer::syntax::Span;
use crate::tools::flow::{Calls, Destination};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineFacts {
    pub id: LineId,
    pub steps: usize,
    pub label: Option<Text>,
    pub reach: Reach,
    /// Whether every statement of the line parses. Nothing is known of a statement that does not.
    pub is_valid: bool,
    /// The lines whose GOTO or THEN comes here.
    pub jumped_from: BTreeSet<LineId>,
    pub called_from: BTreeSet<LineId>,
    pub jumps_to: BTreeSet<LineId>,
    pub calls: BTreeSet<LineId>,
    pub read: Touched,
    pub written: Touched,
    /// The line's links, from left to right.
    pub links: Vec<Link>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// A path leads to the line from an entry point, or the line has run.
    Reached,
    /// Only a computed jump might come here.
    Unknown,
    Unreached,
}

/// Some steps of a line that name a cell or another line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub span: Span,
    pub target: LinkTarget,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkTarget {
    Cell(Cell),
    Line(LineId),
    /// The `A` of a computed subscript.
    Computed,
}

impl Survey<'_> {
    pub(super) fn lines(&self) -> Vec<LineFacts> {
        let reaches = self.reaches().into_iter().enumerate();
        let mut lines: Vec<_> = reaches.map(|(index, reach)| self.line(index, reach)).collect();
        for &(jump, to) in &self.arrivals {
            let from = self.line_of(jump.position);
            if jump.is_call {
                lines[to.index].called_from.insert(from);
                lines[from.index].calls.insert(to);
            } else {
                lines[to.index].jumped_from.insert(from);
                lines[from.index].jumps_to.insert(to);
            }
            if jump.fixed_line().is_some() {
                let link = Link { span: jump.operand, target: LinkTarget::Line(to) };
                lines[from.index].links.push(link);
            }
        }
        for facts in &mut lines {
            facts.links.sort_by_key(|link| link.span);
            facts.links.dedup();
        }
        lines
    }

    fn reaches(&self) -> Vec<Reach> {
        let flow = &self.flow;
        let starts = flow.entry_points().chain(self.seen.lines.iter().copied());
        let starts = starts.map(|line| flow.script.line_start(line)).collect();
        let reached = flow.walk(starts, Calls::Enter);
        // A computed label can lead only to an entry point.
        let may_go_anywhere = flow.jumps.iter().any(|jump| {
            jump.destination == Destination::ComputedNumber
                && reached.binary_search(&jump.position).is_ok()
        });
        let otherwise = if may_go_anywhere { Reach::Unknown } else { Reach::Unreached };
        let mut reaches = vec![otherwise; flow.line_count()];
        for position in reached {
            reaches[flow.script.line_index(position)] = Reach::Reached;
        }
        reaches
    }

    /// The facts of the line with this index, apart from its jumps.
    fn line(&self, index: usize, reach: Reach) -> LineFacts {
        let script = &self.flow.script;
        let positions: Vec<Position> = script.positions_in(index).collect();
        let line = &script.program().lines[index];
        let variables = positions.iter().flat_map(|position| &self.variables[position.ordinal()]);
        let links = variables.map(|variable| {
            let span = name_in(line, variable.span);
            let start = span.range().start;
            match variable.cell {
                Some(cell) => Link { span, target: LinkTarget::Cell(cell) },
                None => Link { span: Span::new(start, start + 1), target: LinkTarget::Computed },
            }
        });
        LineFacts {
            id: LineId::of(script.program(), index),
            steps: line.steps(),
            label: script.label(index),
            reach,
            is_valid: positions.iter().all(|&at| script.statement(at).syntax_error().is_none()),
            jumped_from: BTreeSet::new(),
            called_from: BTreeSet::new(),
            jumps_to: BTreeSet::new(),
            calls: BTreeSet::new(),
            read: self.touched(&positions, Access::Read),
            written: self.touched(&positions, Access::Write),
            links: links.collect(),
        }
    }
}
