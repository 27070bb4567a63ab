//! Running sums that can be merged, in memory that does not grow with the rounds.

use std::collections::BTreeSet;

/// A sketch keeps so many fingerprints, which counts the different ones to about 5%.
const SKETCH_SIZE: usize = 512;

/// The sums for a ratio estimator. The rounds of one game share a deck or a generator, so only
/// whole games are independent, and the interval is taken from how much they differ.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Average {
    pub games: u64,
    pub rounds: u64,
    /// Results are measured from the first one, so that a large score costs no precision.
    origin: f64,
    sum: f64,
    /// Over rounds.
    squares: f64,
    /// Over games: of each one's sum squared, its sum times its rounds, and its rounds squared.
    game_squares: f64,
    game_products: f64,
    rounds_squared: f64,
}

impl Average {
    pub fn add_game(&mut self, results: impl Iterator<Item = f64>) {
        let (mut rounds, mut sum) = (0.0, 0.0);
        for result in results {
            if self.rounds == 0 {
                self.origin = result;
            }
            self.rounds += 1;
            self.squares += (result - self.origin).powi(2);
            sum += result - self.origin;
            rounds += 1.0;
        }
        self.games += u64::from(rounds > 0.0);
        self.sum += sum;
        self.game_squares += sum * sum;
        self.game_products += sum * rounds;
        self.rounds_squared += rounds * rounds;
    }

    pub fn merge(&mut self, other: Self) {
        if self.rounds == 0 {
            self.origin = other.origin;
        }
        let shift = other.origin - self.origin;
        let shift_of_sum = shift * other.rounds as f64;
        let shift_of_products = shift * other.rounds_squared;
        self.games += other.games;
        self.rounds += other.rounds;
        self.sum += other.sum + shift_of_sum;
        self.squares += other.squares + shift * (2.0 * other.sum + shift_of_sum);
        self.game_squares +=
            other.game_squares + shift * (2.0 * other.game_products + shift_of_products);
        self.game_products += other.game_products + shift_of_products;
        self.rounds_squared += other.rounds_squared;
    }

    fn mean_from_origin(&self) -> f64 {
        self.sum / self.rounds.max(1) as f64
    }

    pub fn mean(&self) -> f64 {
        // In this order, whole results leave no binary residue.
        (self.origin * self.rounds as f64 + self.sum) / self.rounds.max(1) as f64
    }

    /// The variance of one round's result.
    pub fn variance(&self) -> f64 {
        (self.squares / self.rounds.max(1) as f64 - self.mean_from_origin().powi(2)).max(0.0)
    }

    /// What chance exceeds about once in 100,000 times. Student's t has long tails with few games.
    pub fn widest_margin(&self) -> Option<f64> {
        Some(self.margin()? * 2.25 * (1.0 + 5.0 / self.games as f64))
    }

    /// Half the 95% interval of the mean; `None` with fewer than two games.
    pub fn margin(&self) -> Option<f64> {
        let freedom = self.games.checked_sub(1).filter(|&freedom| freedom > 0)?;
        let mean = self.mean_from_origin();
        // The sum, over games, of the square of each one's distance from what the mean foretells.
        let spread =
            self.game_squares - 2.0 * mean * self.game_products + mean * mean * self.rounds_squared;
        // Where all games are alike, rounding leaves a trace.
        let spread = if spread < self.game_squares * 1e-13 { 0.0 } else { spread };
        let variance = spread * self.games as f64 / freedom as f64;
        Some(student_95(freedom) * variance.sqrt() / self.rounds as f64)
    }
}

/// The two-sided 95% point of Student's t: from its table, and then from its series.
fn student_95(freedom: u64) -> f64 {
    let inverse = 1.0 / freedom as f64;
    match freedom {
        1 => 12.706,
        2 => 4.303,
        3 => 3.182,
        _ => 1.96 + 2.372 * inverse + 2.823 * inverse.powi(2) + 2.556 * inverse.powi(3),
    }
}

/// Counts how many different states of the generator the rounds have had. It is a k-minimum-values
/// sketch: the more fingerprints there are, the smaller are the smallest of them.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Variety {
    /// How many fingerprints have been added.
    pub draws: u64,
    smallest: BTreeSet<u64>,
}

impl Variety {
    pub fn add(&mut self, fingerprint: u64) {
        self.draws += 1;
        self.keep(fingerprint);
    }

    fn keep(&mut self, fingerprint: u64) {
        if fingerprint < self.bound()
            && self.smallest.insert(fingerprint)
            && self.smallest.len() > SKETCH_SIZE
        {
            self.smallest.pop_last();
        }
    }

    /// Every fingerprint up to this one has been kept.
    fn bound(&self) -> u64 {
        self.smallest
            .last()
            .copied()
            .filter(|_| self.smallest.len() == SKETCH_SIZE)
            .unwrap_or(u64::MAX)
    }

    pub fn merge(&mut self, other: Self) {
        self.draws += other.draws;
        other.smallest.into_iter().for_each(|fingerprint| self.keep(fingerprint));
    }

    pub fn different(&self) -> u64 {
        let estimate = self.smallest.len() as f64 * (u64::MAX as f64 / self.bound() as f64);
        (estimate as u64).min(self.draws)
    }

    /// The share of these fingerprints that `other` has too.
    pub fn share_in(&self, other: &Self) -> f64 {
        let comparable = self.smallest.range(..=other.bound());
        let shared = comparable.clone().filter(|it| other.smallest.contains(it)).count();
        shared as f64 / comparable.count().max(1) as f64
    }
}
