//! Evenly spaced line numbers.

use std::collections::BTreeSet;
use std::fmt;
use std::num::NonZeroU16;

use super::caveat::{self, Caveat, UnknownJump};
use super::rewriting::{self, Rewriting};
use crate::computer::memory::{Cell, Line, LineNumber, Memory, Model, Program, TooLarge};
use crate::listing::{Document, Listing, Origin};
use crate::tools::flow::Flow;
use crate::tools::flow::reference::{CrossReference, Sightings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbering {
    pub from: LineNumber,
    pub step: NonZeroU16,
}

impl Numbering {
    pub(super) const TIGHTEST: Self = Self { from: LineNumber::FIRST, step: NonZeroU16::MIN };

    /// `None` unless both are from 1 to 999.
    pub fn new(from: i64, step: i64) -> Option<Self> {
        let step = NonZeroU16::new(LineNumber::new(step)?.get())?;
        Some(Self { from: LineNumber::new(from)?, step })
    }

    /// Every number that this numbering gives, passing over the `taken` numbers.
    pub(super) fn numbers(self, taken: &BTreeSet<LineNumber>) -> Vec<LineNumber> {
        let all = (i64::from(self.from.get())..).step_by(self.step.get().into());
        all.map_while(LineNumber::new).filter(|number| !taken.contains(number)).collect()
    }
}

#[derive(Clone, Debug)]
pub struct Renumbered {
    pub listing: Listing,
    /// The person's own text, in which only numbers have changed.
    pub text: String,
    pub caveats: Vec<Caveat>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RenumberError {
    ComputedJumps(Vec<UnknownJump>),
    /// `largest_step` is the largest that would do from the same first number.
    TooManyLines {
        lines: usize,
        numbering: Numbering,
        largest_step: Option<u16>,
    },
    /// The line with this old number would become too long.
    LineTooLong(LineNumber),
    TooLarge(TooLarge),
    /// The program would take the place of this cell, which it uses.
    CellLost(Cell),
}

/// Refuses rather than give a program that may run differently, or no longer at all.
pub fn renumber(
    listing: &Listing,
    numbering: Numbering,
    model: Model,
) -> Result<Renumbered, RenumberError> {
    let old = &listing.program;
    let flow = Flow::new(old);
    let computed = UnknownJump::all_in(&flow);
    if !computed.is_empty() {
        return Err(RenumberError::ComputedJumps(computed));
    }
    let mut rewriting = Rewriting::new(listing);
    rewriting.renumber(&numbers_for(&flow, numbering)?);
    if let Some(index) = rewriting.outgrown_line(old) {
        return Err(RenumberError::LineTooLong(old.lines[index].number));
    }
    let mut caveats = caveat::of(listing, &flow, &rewriting);
    caveats.extend(check_room(listing, &rewriting.program, model)?);
    let mut document = Document::of_listing(listing, Origin::Nowhere);
    let listing = rewriting.finish(listing.clone());
    document.take_numbers(&listing);
    Ok(Renumbered { listing, text: document.text().into(), caveats })
}

fn numbers_for(flow: &Flow, numbering: Numbering) -> Result<Vec<LineNumber>, RenumberError> {
    let lines = flow.line_count();
    let taken = rewriting::absent_numbers(flow);
    let numbers = numbering.numbers(&taken);
    if numbers.len() >= lines {
        return Ok(numbers);
    }
    let mut smaller = (1..numbering.step.get()).rev().filter_map(NonZeroU16::new);
    let largest =
        smaller.find(|&step| Numbering { step, ..numbering }.numbers(&taken).len() >= lines);
    Err(RenumberError::TooManyLines {
        lines,
        numbering,
        largest_step: largest.map(NonZeroU16::get),
    })
}

/// Each digit of a GOTO is a step, so longer numbers take the place of cells.
fn check_room(
    listing: &Listing,
    new: &Program,
    model: Model,
) -> Result<Option<Caveat>, RenumberError> {
    let highest_left_by = |program: &Program| {
        let mut memory = Memory::new(model);
        memory.set_program(program.clone()).map(|()| memory.highest_subscript())
    };
    // A program that does not fit yet has nothing to lose.
    let Ok(old_highest) = highest_left_by(&listing.program) else { return Ok(None) };
    let new_highest = highest_left_by(new).map_err(RenumberError::TooLarge)?;

    let reference = CrossReference::new(&listing.program, &Sightings::default());
    let used = reference.cells.keys().copied().chain(listing.notes.cells_mentioned());
    let is_lost = |cell: &Cell| (new_highest + 1..=old_highest).contains(&cell.subscript().into());
    if let Some(cell) = used.filter(is_lost).max() {
        return Err(RenumberError::CellLost(cell));
    }
    let may_need_more = new_highest < old_highest && !reference.subscripts.is_empty();
    Ok(may_need_more.then_some(Caveat::FewerCells { old_highest, new_highest }))
}

/// The alternate form, `{:#}`, names no option of the command line.
impl fmt::Display for RenumberError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_options = !out.alternate();
        let tightest = if has_options { "--from 1 --step 1" } else { "from 1 in steps of 1" };
        let advice = format!("each digit of a GOTO is a step, so try {tightest}");
        match self {
            Self::ComputedJumps(jumps) => {
                let named: Vec<String> = jumps.iter().map(ToString::to_string).collect();
                write!(out, "{}, which new numbers would send astray", named.join(", and "))
            }
            Self::TooManyLines { lines, numbering: Numbering { from, step }, largest_step } => {
                write!(
                    out,
                    "too many lines: {lines}, from {from} in steps of {step}, would pass 999"
                )?;
                match largest_step {
                    Some(step) if has_options => write!(out, "; --step {step} would do"),
                    Some(step) => write!(out, "; steps of {step} would do"),
                    None if from.get() > 1 => write!(out, "; try {tightest}"),
                    None => Ok(()),
                }
            }
            Self::LineTooLong(line) => {
                write!(
                    out,
                    "line {line} would be over {} steps long: {advice}",
                    Line::HARDWARE_STEPS
                )
            }
            Self::TooLarge(error) => write!(out, "with these numbers {error}: {advice}"),
            Self::CellLost(cell) => {
                write!(out, "with these numbers the program leaves no room for {cell}: {advice}")
            }
        }
    }
}

impl std::error::Error for RenumberError {}
