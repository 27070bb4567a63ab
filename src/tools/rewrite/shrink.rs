//! The same program in fewer steps.

use std::collections::BTreeMap;

use super::caveat::{self, Caveat, UnknownJump};
use super::renumber::Numbering;
use super::rewriting::{self, Rewriting};
use super::trick::Trick;
use super::trims::Trimmer;
use super::{joins, remarks};
use crate::computer::memory::{LineNumber, Model, STEPS_PER_CELL};
use crate::listing::Listing;
use crate::tools::check::{self, steps_must_go};
use crate::tools::flow::Flow;
use crate::tools::report::counted;
use crate::tools::report::percent;

#[derive(Clone, Debug)]
pub struct Shrunk {
    pub listing: Listing,
    pub model: Model,
    /// The steps that each trick has saved, if any.
    pub savings: BTreeMap<Trick, usize>,
    pub caveats: Vec<Caveat>,
}

/// The program need not fit the `model`, before or after.
pub fn shrink(listing: &Listing, model: Model) -> Shrunk {
    let flow = Flow::new(&listing.program);
    let computed_jumps = UnknownJump::all_in(&flow);
    let may_move_lines = computed_jumps.is_empty();
    let trimmer = Trimmer::new(listing);
    let mut commented = listing.clone();
    let mut work = Work { rewriting: Rewriting::new(listing), savings: BTreeMap::new() };

    work.apply(Trick::Remarks, |rewriting| {
        remarks::turn_into_comments(rewriting, &mut commented);
        if may_move_lines {
            remarks::drop_empty_lines(rewriting);
        }
    });
    // One saving opens another: shorter lines join, and fewer lines have shorter numbers.
    work.repeat(|work| {
        work.repeat(|work| work.trim(&trimmer, &Trick::WITHIN_LINES));
        work.trim(&trimmer, &[Trick::ClosingBracket]);
        if may_move_lines {
            work.apply(Trick::JoinedLines, joins::join_lines);
            work.apply(Trick::ShortLineNumbers, shorten_numbers);
        }
    });
    work.trim(&trimmer, &[Trick::ClosingQuote]);

    let mut caveats: Vec<_> = computed_jumps.into_iter().map(Caveat::UnknownJump).collect();
    caveats.extend(caveat::of(listing, &flow, &work.rewriting));
    Shrunk { listing: work.rewriting.finish(commented), model, savings: work.savings, caveats }
}

struct Work {
    rewriting: Rewriting,
    savings: BTreeMap<Trick, usize>,
}

impl Work {
    fn steps(&self) -> usize {
        self.rewriting.program.steps()
    }

    /// A change that saves nothing is not kept.
    fn apply(&mut self, trick: Trick, change: impl FnOnce(&mut Rewriting)) {
        let mut changed = self.rewriting.clone();
        change(&mut changed);
        let saved = self.steps().saturating_sub(changed.program.steps());
        if saved > 0 {
            *self.savings.entry(trick).or_default() += saved;
            self.rewriting = changed;
        }
    }

    fn trim(&mut self, trimmer: &Trimmer, tricks: &[Trick]) {
        for &trick in tricks {
            self.apply(trick, |rewriting| {
                rewriting.program.lines.iter_mut().for_each(|line| trimmer.trim(line, trick));
            });
        }
    }

    /// Repeats `round` until it saves no more steps.
    fn repeat(&mut self, round: impl Fn(&mut Self)) {
        let mut before = usize::MAX;
        while self.steps() < before {
            before = self.steps();
            round(self);
        }
    }
}

/// Numbers the lines 1, 2, 3, as far as that shortens a jump. The rest keep the numbers they have.
fn shorten_numbers(rewriting: &mut Rewriting) {
    let flow = Flow::new(&rewriting.program);
    let lines = &rewriting.program.lines;
    let mut numbers = Numbering::TIGHTEST.numbers(&rewriting::absent_numbers(&flow));
    if numbers.len() < lines.len() {
        return;
    }
    if !rewriting.has_parts() {
        let digits = |number: LineNumber| number.get().ilog10();
        let gains = |&line: &usize| digits(numbers[line]) < digits(lines[line].number);
        let Some(last) = rewriting::numbered_targets(&flow).into_iter().rfind(gains) else {
            return;
        };
        numbers.splice(last + 1.., lines[last + 1..].iter().map(|line| line.number));
    }
    let mut renumbered = rewriting.clone();
    renumbered.renumber(&numbers);
    if renumbered.outgrown_line(&rewriting.program).is_none() {
        *rewriting = renumbered;
    }
}

impl Shrunk {
    pub fn steps_saved(&self) -> usize {
        self.savings.values().sum()
    }

    /// What each trick has saved and what that comes to, a row at a time.
    pub fn report(&self) -> Vec<String> {
        let after = self.listing.program.steps();
        let saved = self.steps_saved();
        let before = after + saved;
        let savings = self.savings.iter();
        let mut rows: Vec<String> =
            savings.map(|(trick, steps)| format!("{steps:>5}  {}", trick.description())).collect();
        rows.push(match saved {
            0 => format!("no step can be saved: the program has {after}"),
            _ => {
                let share = percent(saved as f64 / before as f64);
                format!("{saved:>5}  steps saved, {share}: from {before} to {after}")
            }
        });
        let name = self.model.name();
        rows.push(match self.model.steps().checked_sub(after) {
            Some(_) if let Some(lack) = check::lack_of_room(&self.listing, self.model) => {
                format!("it does not fit the {name} yet: {lack}")
            }
            Some(free) => {
                format!(
                    "it fits the {name}, with {} free",
                    counted((free / STEPS_PER_CELL) as u64, "memory")
                )
            }
            None => {
                let excess = steps_must_go(after - self.model.steps());
                format!("it does not fit the {name} yet: {excess}")
            }
        });
        if saved > 0 {
            rows.push("note: the timing changes, which matters to a clock or a delay loop".into());
        }
        rows.extend(self.caveats.iter().map(|caveat| format!("note: {caveat}")));
        rows
    }
}
