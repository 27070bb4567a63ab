//! A program in the middle of being rewritten, and the way back from it to a listing.

use std::collections::BTreeSet;

use super::mentions;
use crate::computer::basic::Target;
use crate::computer::charset;
use crate::computer::memory::{Line, LineNumber, Program};
use crate::listing::{self, Listing};
use crate::tools::flow::{Destination, Flow};

#[derive(Clone)]
pub(super) struct Rewriting {
    pub program: Program,
    /// For each original line, the index of the line that now does its work.
    /// One past the last is the end of the program.
    homes: Vec<usize>,
    /// The original lines that a person is told to RUN, or that `@start`, `@end` or `@round` names.
    starts: Vec<usize>,
}

impl Rewriting {
    pub fn new(listing: &Listing) -> Self {
        let program = listing.program.clone();
        let noted = [listing.notes.start, listing.notes.end].into_iter().flatten();
        let noted = noted.filter_map(|target| line_numbered(&program, target));
        let starts =
            mentions::starts(listing).into_iter().chain(listing.round_start()).chain(noted);
        Self { homes: (0..program.lines.len()).collect(), starts: starts.collect(), program }
    }

    /// The indices of the lines that a jump or a person names by number.
    pub fn named_lines(&self) -> BTreeSet<usize> {
        let mut lines = numbered_targets(&Flow::new(&self.program));
        lines.extend(self.starts.iter().map(|&original| self.homes[original]));
        lines
    }

    /// Whether the program is several programs, joined as by `CLOAD 1`.
    pub fn has_parts(&self) -> bool {
        (0..self.program.lines.len()).any(|index| self.program.starts_new_part(index))
    }

    /// Whether the line begins or ends a part. Without it two parts might run together, and a jump
    /// find another line.
    pub fn bounds_a_part(&self, index: usize) -> bool {
        let next = index + 1;
        self.program.starts_new_part(index)
            || (next < self.program.lines.len() && self.program.starts_new_part(next))
    }

    /// Gives each line its number from `numbers`, in every jump to it as well.
    pub fn renumber(&mut self, numbers: &[LineNumber]) {
        let flow = Flow::new(&self.program);
        let lines = &mut self.program.lines;
        // Jumps are rewritten from the right, so that a longer number does not move those yet to
        // come.
        for jump in flow.jumps.iter().rev() {
            if let Destination::Numbered(target) = jump.destination
                && numbers[target] != lines[target].number
            {
                let digits = charset::encode(&numbers[target].to_string());
                let line = &mut lines[flow.script.line_index(jump.position)];
                line.codes.splice(jump.operand.range(), digits);
            }
        }
        for (line, &number) in lines.iter_mut().zip(numbers) {
            line.number = number;
        }
    }

    /// Replaces the lines by fewer. `moves` has the new index for each old line.
    pub fn regroup(&mut self, lines: Vec<Line>, moves: &[usize]) {
        for home in &mut self.homes {
            *home = moves.get(*home).copied().unwrap_or(lines.len());
        }
        self.program.lines = lines;
    }

    /// The first line that is too long for a real machine, and was not in `before`.
    pub fn outgrown_line(&self, before: &Program) -> Option<usize> {
        let is_long = |line: &Line| line.steps() > Line::HARDWARE_STEPS;
        let mut pairs = self.program.lines.iter().zip(&before.lines);
        pairs.position(|(new, old)| is_long(new) && !is_long(old))
    }

    /// The new number of the original line with this index.
    pub fn number_of(&self, original: usize) -> Option<LineNumber> {
        self.program.lines.get(self.homes[original]).map(|line| line.number)
    }

    /// The new program, with the comments of the listing that it was made from.
    pub fn finish(&self, mut original: Listing) -> Listing {
        let before = original.program.clone();
        let moved = |target: Target| self.number_of(line_numbered(&before, target)?);
        for target in [&mut original.notes.start, &mut original.notes.end].into_iter().flatten() {
            *target =
                moved(*target).map_or(*target, |new| Target::Line(i32::from(new.get()).into()));
        }
        original.edit_comments(|rows| {
            for row in rows.iter_mut() {
                if let Some((directive, target)) = listing::line_named_by(row)
                    && let Some(number) = moved(target)
                {
                    *row = format!("' {directive} {number}");
                }
            }
        });
        original.regrouped(&self.program, &self.homes)
    }
}

/// The index of the line that `target` names by its number.
fn line_numbered(program: &Program, target: Target) -> Option<usize> {
    let Target::Line(number) = target else { return None };
    program.find(LineNumber::new(number.integer_part())?, 0)
}

/// The indices of the lines that some jump names by number.
pub(super) fn numbered_targets(flow: &Flow) -> BTreeSet<usize> {
    let targets = flow.jumps.iter().filter_map(|jump| {
        let Destination::Numbered(line) = jump.destination else { return None };
        Some(line)
    });
    targets.collect()
}

/// The numbers that jumps name and no line has. Another program has them, so no line may get one.
pub(super) fn absent_numbers(flow: &Flow) -> BTreeSet<LineNumber> {
    let numbers = flow.jumps.iter().filter_map(|jump| {
        let Destination::Absent(Target::Line(number)) = jump.destination else { return None };
        LineNumber::new(number.integer_part())
    });
    numbers.collect()
}
