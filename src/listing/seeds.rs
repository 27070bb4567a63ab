//! Seeds that suit a program's generator.

use std::collections::BTreeSet;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng as _};

use super::Listing;
use super::generator::Assignments;
use crate::computer::machine::Machine;
use crate::computer::memory::{Cell, Model, Value};
use crate::computer::number::Number;

/// The largest whole seed. Links and saved seeds rely on it to deal the same hands.
pub const LARGEST_WHOLE_SEED: u64 = 99_999;
/// So many seeds of each kind are tried on a generator.
const SEEDS_TRIED: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeedKind {
    Whole,
    /// Between 0 and 1, with ten decimals.
    Fraction,
}

impl SeedKind {
    /// Makes a seed of this kind from 64 random bits.
    pub fn value(self, bits: u64) -> Number {
        let seed = match self {
            Self::Whole => Number::new((1 + bits % LARGEST_WHOLE_SEED) as i64, 0),
            Self::Fraction => Number::new((1 + bits % 9_999_999_999) as i64, -10),
        };
        seed.unwrap_or_default()
    }

    /// The kind that suits a generator. `run` gives the generator's values over some turns, from
    /// the seed of a kind that a number selects.
    ///
    /// Whole seeds are kept wherever they work. They fail on a generator that keeps only the
    /// fraction, which takes most of them to the same few values.
    pub(super) fn suiting(run: impl Fn(Self, u64, usize) -> Vec<f64>) -> Self {
        let after_two_turns =
            |kind| (0..SEEDS_TRIED).map(|seed| run(kind, seed, 2)[1]).collect::<Vec<_>>();
        let stays_small = |kind| (0..4).all(|seed| run(kind, seed, 16)[15].abs() <= 1.0);
        let from_whole = after_two_turns(Self::Whole);
        let different = count_different(&from_whole);
        let is_failure = if different as u64 >= SEEDS_TRIED * 9 / 10 {
            stays_small(Self::Fraction) && !stays_small(Self::Whole)
        } else {
            // A remainder by a small number has few values too, and they are whole.
            let is_remainder = different > 1 && from_whole.iter().all(|it| it.fract() == 0.0);
            !is_remainder && count_different(&after_two_turns(Self::Fraction)) > different
        };
        if is_failure { Self::Fraction } else { Self::Whole }
    }
}

/// The random bits for each random cell in turn.
pub fn random_bits(seed: u64) -> impl Iterator<Item = u64> {
    // Raw output is all that rand promises to keep the same between its versions.
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed);
    std::iter::repeat_with(move || generator.next_u64())
}

pub fn count_different(values: &[f64]) -> usize {
    values.iter().map(|value| value.to_bits()).collect::<BTreeSet<_>>().len()
}

impl Listing {
    /// The cells that feed themselves as a generator does, and that nothing ever sets.
    pub(crate) fn likely_seeds(&self) -> Vec<Cell> {
        let mut blank = Machine::new(Model::default());
        if blank.load(self).is_err() {
            return Vec::new();
        }
        let script = blank.view().script();
        let assignments = Assignments::of(script, script.line_start(0));
        let is_likely = |&cell: &Cell| {
            let Some(generator) = assignments.generator_of(cell) else { return false };
            let wanders = |kind: SeedKind| {
                let mut machine = blank.clone();
                machine.preset(cell, Value::Number(kind.value(1_234_567_890)));
                let values = generator.values(machine, 64);
                // A count or a sum only grows, and a flag has two values.
                let falls = values.windows(2).filter(|pair| pair[1] < pair[0]).count();
                (4..60).contains(&falls) && count_different(&values[32..]) > 4
            };
            !generator.is_set_in(script)
                && [SeedKind::Whole, SeedKind::Fraction].map(wanders) != [false; 2]
        };
        let given = self.notes.cells_given();
        let cells = blank.view().memory().cells().map(|(cell, _)| cell);
        cells
            .filter(|&cell| !given.contains(&cell) && assignments.reads_first(cell))
            .filter(is_likely)
            .collect()
    }
}
