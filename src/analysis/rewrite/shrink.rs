//! The same program in fewer steps.

use std::collections::BTreeMap;

use super::caveat::{self, Caveat, ComputedJump};
use super::draft::{self, Draft};
use super::renumber::Numbering;
use super::trims::Trimmer;
use super::{joins, remarks};
use crate::analysis::finding_kind::steps_must_go;
use crate::analysis::flow::Flow;
use crate::analysis::report::percent;
use crate::listing::Listing;
use crate::memory::{LineNumber, Model, STEPS_PER_CELL};

/// A way to save steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trick {
    Remarks,
    ShortLineNumbers,
    JoinedLines,
    Let,
    Times,
    Brackets,
    ClosingBracket,
    ClosingQuote,
    LabelColon,
    ShortConstants,
}

impl Trick {
    /// Those that work within a line, and leave it fit to have another joined on.
    const WITHIN_LINES: [Self; 5] =
        [Self::Let, Self::Times, Self::Brackets, Self::LabelColon, Self::ShortConstants];

    pub fn description(self) -> &'static str {
        match self {
            Self::Remarks => "REM turned into comments",
            Self::ShortLineNumbers => "short line numbers",
            Self::JoinedLines => "joined lines",
            Self::Let => "no needless LET",
            Self::Times => "no needless *",
            Self::Brackets => "no needless pair of brackets",
            Self::ClosingBracket => "no closing bracket at a statement's end",
            Self::ClosingQuote => "no closing quote at a line's end",
            Self::LabelColon => "no colon after a label",
            Self::ShortConstants => "short constants, such as .5 and [E]3",
        }
    }
}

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
    let computed_jumps = ComputedJump::all_in(&flow);
    let may_move_lines = computed_jumps.is_empty();
    let trimmer = Trimmer::new(listing);
    let mut commented = listing.clone();
    let mut work = Work { draft: Draft::new(&listing.program), savings: BTreeMap::new() };

    work.apply(Trick::Remarks, |draft| {
        remarks::turn_into_comments(draft, &mut commented);
        if may_move_lines {
            remarks::drop_empty_lines(draft);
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

    let mut caveats: Vec<_> = computed_jumps.into_iter().map(Caveat::ComputedJump).collect();
    caveats.extend(caveat::of(&flow, &work.draft));
    Shrunk { listing: work.draft.finish(commented), model, savings: work.savings, caveats }
}

struct Work {
    draft: Draft,
    savings: BTreeMap<Trick, usize>,
}

impl Work {
    fn steps(&self) -> usize {
        self.draft.program.steps()
    }

    /// A change that saves nothing is not kept.
    fn apply(&mut self, trick: Trick, change: impl FnOnce(&mut Draft)) {
        let mut changed = self.draft.clone();
        change(&mut changed);
        let saved = self.steps().saturating_sub(changed.program.steps());
        if saved > 0 {
            *self.savings.entry(trick).or_default() += saved;
            self.draft = changed;
        }
    }

    fn trim(&mut self, trimmer: &Trimmer, tricks: &[Trick]) {
        for &trick in tricks {
            self.apply(trick, |draft| {
                draft.program.lines.iter_mut().for_each(|line| trimmer.trim(line, trick));
            });
        }
    }

    /// For as long as that saves anything.
    fn repeat(&mut self, round: impl Fn(&mut Self)) {
        let mut before = usize::MAX;
        while self.steps() < before {
            before = self.steps();
            round(self);
        }
    }
}

/// Numbers the lines 1, 2, 3, as far as that shortens a jump. The rest keep the numbers they have.
fn shorten_numbers(draft: &mut Draft) {
    let flow = Flow::new(&draft.program);
    let lines = &draft.program.lines;
    let mut numbers = Numbering::TIGHTEST.numbers(&draft::absent_numbers(&flow));
    if numbers.len() < lines.len() {
        return;
    }
    if !draft.has_parts() {
        let digits = |number: LineNumber| number.get().ilog10();
        let gains = |&line: &usize| digits(numbers[line]) < digits(lines[line].number);
        let Some(last) = draft::numbered_targets(&flow).into_iter().rfind(gains) else { return };
        numbers.splice(last + 1.., lines[last + 1..].iter().map(|line| line.number));
    }
    let mut renumbered = draft.clone();
    renumbered.renumber(&numbers);
    if renumbered.outgrown_line(&draft.program).is_none() {
        *draft = renumbered;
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
            Some(free) => {
                format!("it fits the {name}, with {} memories free", free / STEPS_PER_CELL)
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
