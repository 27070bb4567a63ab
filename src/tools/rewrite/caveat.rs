//! What a person should know of a rewritten listing.

use std::fmt;

use super::mentions;
use super::rewriting::{self, Rewriting};
use crate::computer::memory::LineNumber;
use crate::computer::syntax::{Item, Operation};
use crate::listing::Listing;
use crate::tools::flow::reference::spell;
use crate::tools::flow::{Destination, Flow};

/// Lines are named by their old numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Caveat {
    /// Nothing in the program reaches this line, so it may be meant for `RUN old`.
    StartMoved {
        old: LineNumber,
        new: LineNumber,
    },
    /// The old and new numbers of the lines that comments speak of.
    Mentioned(Vec<(LineNumber, LineNumber)>),
    AbsentTarget(LineNumber),
    Unparsed(LineNumber),
    /// This line's CHAIN names a line of the program that it loads.
    ChainsToNumber(LineNumber),
    /// The program has grown, and some subscripts are computed.
    FewerCells {
        old_highest: usize,
        new_highest: usize,
    },
    UnknownJump(UnknownJump),
}

/// A jump that may go to any line, by its number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownJump {
    pub line: LineNumber,
    pub text: String,
}

impl UnknownJump {
    pub(super) fn all_in(flow: &Flow) -> Vec<Self> {
        let jumps =
            flow.jumps.iter().filter(|jump| jump.destination == Destination::ComputedNumber);
        let describe = |position, span| {
            let line = flow.script.line(position);
            Self { line: line.number, text: spell(line, span) }
        };
        jumps.map(|jump| describe(jump.position, jump.span)).collect()
    }
}

/// The caveats that any rewrite has. `rewriting` was made from `listing`, which `flow` describes.
pub(super) fn of(listing: &Listing, flow: &Flow, rewriting: &Rewriting) -> Vec<Caveat> {
    let script = &flow.script;
    let mut caveats = moved_starts(flow, rewriting);
    caveats.extend(rewriting::absent_numbers(flow).into_iter().map(Caveat::AbsentTarget));
    for position in script.positions() {
        let line = script.line(position).number;
        if let Operation::Invalid(_) = script.final_action(position) {
            caveats.push(Caveat::Unparsed(line));
        } else if let Operation::Chain { start: Some(Item::Number(_)), .. } =
            script.final_action(position)
        {
            caveats.push(Caveat::ChainsToNumber(line));
        }
    }
    let numbers =
        |line: usize| Some((listing.program.lines[line].number, rewriting.number_of(line)?));
    let mentioned = mentions::lines(listing).into_iter().filter_map(numbers);
    let moved: Vec<_> = mentioned.filter(|(old, new)| old != new).collect();
    caveats.extend((!moved.is_empty()).then_some(Caveat::Mentioned(moved)));
    caveats.dedup();
    caveats
}

/// A caveat for each line that nothing reaches, except headings and lines that an earlier unreached
/// line leads to.
fn moved_starts(flow: &Flow, rewriting: &Rewriting) -> Vec<Caveat> {
    let script = &flow.script;
    let does_something =
        |line| script.positions_in(line).any(|at| *script.final_action(at) != Operation::Nothing);
    let mut starts: Vec<usize> = Vec::new();
    let mut covered = flow.lines_reached(flow.entry_points());
    let is_called = |line| {
        let mut calls = flow.jumps.iter().filter(|jump| jump.is_call);
        calls.any(|jump| jump.destination == Destination::Numbered(line))
    };
    // A remark above a subroutine or a label, or below everything, is no place to start.
    let is_heading = |line| {
        let below = (line..flow.line_count()).find(|&below| does_something(below));
        below.is_none_or(|below| is_called(below) || script.label(below).is_some())
    };
    for line in 0..flow.line_count() {
        if covered.contains(&line) {
            continue;
        }
        if does_something(line) {
            starts.push(line);
            covered.extend(flow.lines_reached([line].into_iter()));
        } else if !is_heading(line) {
            starts.push(line);
        }
    }
    let moved = starts.into_iter().filter_map(|line| {
        let old = script.program().lines[line].number;
        let new = rewriting.number_of(line).filter(|&new| new != old)?;
        Some(Caveat::StartMoved { old, new })
    });
    moved.collect()
}

impl fmt::Display for UnknownJump {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {} has a computed jump, `{}`", self.line, self.text)
    }
}

impl fmt::Display for Caveat {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StartMoved { old, new } => {
                write!(out, "nothing in the program reaches line {old}: RUN {old} is now RUN {new}")
            }
            Self::Mentioned(moves) => {
                let moves: Vec<String> =
                    moves.iter().map(|(old, new)| format!("{old} is now {new}")).collect();
                write!(out, "the comments still use the old line numbers: {}", moves.join(", "))
            }
            Self::AbsentTarget(line) => write!(
                out,
                "there is no line {line}: jumps to it are left alone, and no line gets its number"
            ),
            Self::Unparsed(line) => write!(
                out,
                "a statement in line {line} does not parse, and is left as it is, \
                 with any line number in it"
            ),
            Self::ChainsToNumber(line) => write!(
                out,
                "the CHAIN in line {line} names a line of the program that it loads, \
                 and is left alone"
            ),
            Self::FewerCells { old_highest, new_highest } => write!(
                out,
                "the longer numbers leave cells up to A({new_highest}), not A({old_highest}): \
                 see that no computed subscript needs more"
            ),
            Self::UnknownJump(jump) => {
                write!(out, "{jump}, so the line numbers and the lines are left as they are")
            }
        }
    }
}
