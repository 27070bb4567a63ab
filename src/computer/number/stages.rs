//! The method that all the functions share, and its two tables.
//!
//! A calculator of 1980 could add, and shift digits sideways. That is enough to multiply by
//! 1 + 10^-j, or to turn a point through the angle whose tangent is 10^-j. So a function splits
//! its argument into such moves, a coarse size first and then sizes ever ten times finer, much as
//! long division finds one digit after another. All the moves of one size j are a *stage*.
//!
//! A first pass counts the moves that each stage can make. A second pass goes back through the
//! stages, finest first, and builds the result from those counts. There are 13 stages, and a
//! smaller argument starts at a finer one.
//!
//! | Call | First j | Counts | Result |
//! | --- | --- | --- | --- |
//! | `LOG 3` | 0 | 1 4 2 4 3 2 5 7 4 0 9 5 3 | 0.477121254719 |
//! | 10^0.954242509438 | 0 | 3 1 2 2 5 7 3 2 1 8 8 2 6 | 8.99999999991 |
//! | `TAN 30` | 0 | 0 5 2 5 2 5 6 1 8 1 4 3 6 | 0.577350269187 |
//! | `ATN .5` | 1 | 4 6 4 9 7 5 0 0 0 2 5 2 6 | 26.5650511770 |
//!
//! The first row says that 3 is 2 × 1.1^4 × 1.01^2 × 1.001^4 and so on. The second row doubles that
//! logarithm and goes back, which is all that `3^2` does.

use std::ops::Range;

use super::digits::{Divisor, drop_digits};

/// Every function works in exactly this many stages, from a first that suits its argument.
pub(super) const STAGES: usize = 13;

/// From here on, `shift_twice` leaves nothing of any value that the stages meet. The moves of such
/// a stage are all alike, or nearly, and it is quicker to make them at once. No digit changes.
pub(super) const FIRST_FINE_STAGE: usize = 7;

/// What one move is worth in each stage. The last entry serves all later stages too.
pub(super) struct StageTable(&'static [Divisor]);

/// log10(1 + 10^-j) × 10^(j+12).
pub(super) const LOGARITHMS: StageTable = StageTable(&[
    Divisor::new(301_029_995_664),
    Divisor::new(413_926_851_582),
    Divisor::new(432_137_378_264),
    Divisor::new(434_077_479_319),
    Divisor::new(434_272_768_627),
    Divisor::new(434_292_310_445),
    Divisor::new(434_294_264_756),
    Divisor::new(434_294_460_189),
    Divisor::new(434_294_479_732),
    Divisor::new(434_294_481_686),
    Divisor::new(434_294_481_882),
    Divisor::new(434_294_481_901),
    Divisor::new(434_294_481_903),
]);

/// atan(10^-j) in degrees × 10^(j+10).
pub(super) const ANGLES: StageTable = StageTable(&[
    Divisor::new(450_000_000_000),
    Divisor::new(571_059_313_750),
    Divisor::new(572_938_697_683),
    Divisor::new(572_957_604_145),
    Divisor::new(572_957_793_221),
    // One below the true value, as Sharp had it.
    Divisor::new(572_957_795_111),
    Divisor::new(572_957_795_131),
]);

impl StageTable {
    pub(super) fn entry(&self, stage: Stage) -> Divisor {
        self.0[stage.0.min(self.0.len() - 1)]
    }
}

/// The j of the moves of size 10^-j. For a tiny argument it can pass 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stage(pub usize);

impl Stage {
    pub(super) fn is_fine(self) -> bool {
        self.0 >= FIRST_FINE_STAGE
    }

    /// `value` div 10^j.
    #[inline(always)]
    pub(super) fn shift(self, value: i64) -> i64 {
        drop_digits(value, self.0)
    }

    /// `value` div 100^j.
    #[inline(always)]
    pub(super) fn shift_twice(self, value: i64) -> i64 {
        drop_digits(value, 2 * self.0)
    }
}

/// What the first pass hands to the second.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct MoveCounts {
    /// The coarsest stage.
    pub first: Stage,
    /// How many moves each stage makes, from the first stage on.
    pub moves: [i64; STAGES],
}

impl MoveCounts {
    /// A first pass: asks each stage for its count, coarsest first.
    #[inline(always)]
    pub(super) fn find(first: Stage, mut count_moves: impl FnMut(Stage) -> i64) -> Self {
        let mut moves = [0; STAGES];
        for (index, count) in moves.iter_mut().enumerate() {
            *count = count_moves(Stage(first.0 + index));
        }
        Self { first, moves }
    }

    /// Each stage with its count of moves, in the order of the second pass.
    #[inline(always)]
    pub(super) fn finest_first(&self) -> impl Iterator<Item = (Stage, i64)> {
        (0..STAGES).rev().map(|index| (Stage(self.first.0 + index), self.moves[index]))
    }

    /// A first pass that shares `amount` out among the table's entries, as a sum is paid in coins.
    #[inline(always)]
    pub(super) fn share(table: &StageTable, amount: i64, first: Stage) -> Self {
        let mut rest = amount;
        Self::find(first, |stage| table.entry(stage).take_from(&mut rest))
    }

    /// A second pass that adds up what the moves are worth, in the scale of the first stage.
    /// The machine went finest first and dropped a digit at each stage. Dropping six at a time
    /// comes to the same, and six more digits are as many as 64 bits have room for.
    #[inline(always)]
    pub(super) fn total(&self, table: &StageTable) -> i64 {
        let last_six = self.worth(table, 7..STAGES) / 1_000_000;
        (self.worth(table, 0..7) + last_six) / 1_000_000
    }

    /// What some neighbouring `moves` are worth, exactly, in the scale of the finest of them.
    #[inline(always)]
    fn worth(&self, table: &StageTable, indices: Range<usize>) -> i64 {
        let mut sum = 0;
        for index in indices {
            sum = sum * 10 + self.moves[index] * table.entry(Stage(self.first.0 + index)).value;
        }
        sum
    }
}
