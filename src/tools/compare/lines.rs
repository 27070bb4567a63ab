//! Which lines of two programs differ, and in which steps.

use similar::{Algorithm, DiffTag};

use super::Pair;
use crate::computer::charset::{self, Code};
use crate::computer::memory::{Line, LineNumber, Program};
use crate::computer::syntax::Span;
use crate::tools::flow::matching;

/// Each variant holds the indices of its lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    Changed(Pair<usize>),
    /// The line has another number, or jumps to a line that has, and is otherwise the same.
    Renumbered(Pair<usize>),
    Removed(usize),
    Added(usize),
}

impl Difference {
    /// The index of the line in each program that has it.
    pub fn lines(self) -> Pair<Option<usize>> {
        match self {
            Self::Changed(both) | Self::Renumbered(both) => both.map(Some),
            Self::Removed(old) => [Some(old), None],
            Self::Added(new) => [None, Some(new)],
        }
    }
}

pub(super) fn differences(old: &Program, new: &Program) -> Vec<Difference> {
    let homes = matching::homes(old, new);
    let mut added = (0..new.lines.len()).filter(|&index| !homes.contains(&Some(index))).peekable();
    let mut differences = Vec::new();
    for (index, (line, home)) in old.lines.iter().zip(&homes).enumerate() {
        let Some(home) = *home else {
            differences.push(Difference::Removed(index));
            continue;
        };
        while let Some(earlier) = added.next_if(|&added| added < home) {
            differences.push(Difference::Added(earlier));
        }
        let new_target = |digits: &[Code]| {
            let number = charset::spell(digits).parse().ok().and_then(LineNumber::new);
            let target = number.and_then(|number| homes[old.find(number, index)?]);
            target.map_or(digits.into(), |it| charset::encode(&new.lines[it].number.to_string()))
        };
        let codes = &new.lines[home].codes;
        if *line == new.lines[home] {
            continue;
        } else if line.codes == *codes || matching::with_jumps(line, new_target) == *codes {
            differences.push(Difference::Renumbered([index, home]));
        } else {
            differences.push(Difference::Changed([index, home]));
        }
    }
    differences.extend(added.map(Difference::Added));
    differences
}

/// For each of two lines, the steps that the other lacks.
pub(super) fn differing_steps([old, new]: Pair<&Line>) -> Pair<Vec<Span>> {
    let [old, new] =
        [old, new].map(|line| line.codes.iter().map(|it| it.byte()).collect::<Vec<_>>());
    let mut spans = [Vec::new(), Vec::new()];
    for operation in similar::capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, in_old, in_new) = operation.as_tag_tuple();
        for (spans, steps) in spans.iter_mut().zip([in_old, in_new]) {
            spans.extend(
                (tag != DiffTag::Equal && !steps.is_empty())
                    .then(|| Span::new(steps.start, steps.end)),
            );
        }
    }
    spans
}
