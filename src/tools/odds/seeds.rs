//! The seeds of the games that `odds` plays.
//!
//! `run` has 99,999 whole seeds, which are too few for a million games, and too small for a
//! generator with a large modulus. So a game here begins anywhere in its generator's own range,
//! as on a real machine that has been in use.

use crate::computer::basic::{Position, Script};
use crate::computer::machine::Machine;
use crate::computer::memory::{Cell, Memory};
use crate::computer::number::Number;
use crate::listing::generator::Generator;
use crate::listing::seeds::{LARGEST_WHOLE_SEED, SeedKind, count_different};
use crate::listing::{Filling, RandomCell};

/// The range of a generator is taken from so many runs of so many turns.
const RUNS: u64 = 16;
const TURNS: usize = 512;
/// A fraction generator has no range to find, so a shorter look will do.
const SHORT_LOOK: (u64, usize) = (3, 128);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SeedRange {
    AsInRun(SeedKind),
    /// A whole seed with five decimals, for a program that divides its seed to make a fraction.
    Decimal,
    Whole {
        lowest: i64,
        count: u64,
    },
}

pub(super) const FRACTIONS: SeedRange = SeedRange::AsInRun(SeedKind::Fraction);

impl SeedRange {
    pub fn value(self, bits: u64) -> Number {
        let seed = match self {
            Self::AsInRun(kind) => return kind.value(bits),
            Self::Decimal => {
                Number::new((100_000 + bits % (LARGEST_WHOLE_SEED * 100_000)) as i64, -5)
            }
            Self::Whole { lowest, count } => Number::new(lowest + (bits % count) as i64, 0),
        };
        seed.unwrap_or_default()
    }
}

pub(super) struct Seed {
    pub cell: Cell,
    /// For the start of a game.
    pub first: SeedRange,
    /// For a new seed in the middle of a game. `None` if that would hide a fault of the generator,
    /// such as a short cycle.
    later: Option<(SeedRange, Generator)>,
}

impl Seed {
    /// `blank` holds the program.
    pub fn of(random: &RandomCell, filling: &Filling, blank: &Machine) -> Self {
        let RandomCell { cell, kind, generator } = random;
        let as_in_run = Self { cell: *cell, first: SeedRange::AsInRun(*kind), later: None };
        let Some(generator) = generator else { return as_in_run };
        let look = |(runs, turns): (u64, usize)| -> Vec<Vec<f64>> {
            (0..runs)
                .map(|seed| generator.values(filling.trial(blank, *kind, seed), turns))
                .collect()
        };
        let runs = look(SHORT_LOOK);
        let falls = |run: &Vec<f64>| run.windows(2).any(|pair| pair[1] < pair[0]);
        // A cell that only counts is no generator, and one that `--set` fixes has no seed.
        if !runs.iter().any(falls) || runs.iter().all(|run| *run == runs[0]) {
            return as_in_run;
        }
        let all = |test: fn(f64) -> bool| runs.iter().flatten().all(|&value| test(value));
        let (first, later) = if *kind == SeedKind::Fraction {
            (FRACTIONS, Some(FRACTIONS))
        } else if all(|value| value.fract() == 0.0 && value.abs() < 1e10) {
            let values = look((RUNS, TURNS)).concat().into_iter().map(|value| value as i64);
            let values = values.filter(|value| value.unsigned_abs() < 10_000_000_000);
            let lowest = values.clone().min().unwrap_or(0);
            let count = values.max().unwrap_or(0).abs_diff(lowest) + 1;
            (SeedRange::Whole { lowest, count }, Some(SeedRange::Whole { lowest, count }))
        } else {
            // Fractions leave more digits to the generator, unless the program scales its seed down.
            let spread = |kind| {
                let first = |seed| generator.values(filling.trial(blank, kind, seed), 1)[0];
                let draws: Vec<f64> = (0..RUNS * 2).map(first).collect();
                draws.iter().copied().fold(f64::MIN, f64::max)
                    - draws.into_iter().fold(f64::MAX, f64::min)
            };
            let is_scaled = spread(SeedKind::Fraction) < 0.7 * spread(SeedKind::Whole);
            let first = if is_scaled { SeedRange::Decimal } else { FRACTIONS };
            (first, all(|value| value.abs() <= 1.0).then_some(FRACTIONS))
        };
        let is_sound = runs.iter().all(|run| count_different(run) > run.len() * 9 / 10);
        Self { cell: *cell, first, later: later.filter(|_| is_sound).zip(Some(generator.clone())) }
    }

    /// Whether the cell is a generator that keeps a fraction, and has no short cycle.
    pub fn is_sound_fraction(&self) -> bool {
        matches!(self.later, Some((FRACTIONS, _)))
    }

    /// The range of a new seed at `position`, if one there would change only the draws to come.
    pub fn renewal_at(&self, script: &Script, position: Position) -> Option<(Cell, SeedRange)> {
        let (range, generator) = self.later.as_ref()?;
        generator.is_idle_at(script, position).then_some((self.cell, *range))
    }
}

/// `value` with random digits after its sixth decimal. A game cannot tell the difference, but the
/// generator's next draws can.
pub(super) fn dithered(value: Number, bits: u64) -> Number {
    let millionths = (value.to_f64() * 1e6) as i64;
    let digits = millionths.saturating_mul(10_000).saturating_add((bits % 10_000) as i64);
    Number::new(digits, -10).and_then(Number::rounded).unwrap_or(value)
}

/// A hash of what `cells` hold.
pub(super) fn fingerprint(cells: &[Cell], memory: &Memory) -> u64 {
    cells.iter().fold(0, |hash: u64, &cell| {
        let value = memory.get(cell).as_number().unwrap_or_default().to_f64();
        // The finaliser of SplitMix64. The standard hasher may differ between builds.
        let mut bits = hash.wrapping_add(0x9E37_79B9_7F4A_7C15) ^ value.to_bits();
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        bits ^ (bits >> 31)
    })
}
