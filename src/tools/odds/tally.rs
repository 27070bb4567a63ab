//! What some rounds have come to. Tallies add up, in memory that does not grow with the rounds.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::table::{Amount, Evidence, Situation};

/// With more different results than this, they are rounded to two digits.
const MOST_OUTCOMES: usize = 1000;

/// The rounds of one game share a deck or a generator, so only whole games are independent. These
/// are the sums over games that the interval is taken from.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
struct GameSums {
    result: f64,
    result_squared: f64,
    result_by_rounds: f64,
    rounds_squared: f64,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub struct Tally {
    pub(super) games: u64,
    pub(super) rounds: u64,
    sums: GameSums,
    pub(super) outcomes: BTreeMap<Amount, u64>,
    pub(super) are_outcomes_rounded: bool,
    /// On the real machine.
    pub(super) seconds: f64,
    /// Trials included. It measures the work, the same on any computer.
    pub(super) statements: u64,
    /// How many games came back to a state that they had been in, and the shortest such cycle.
    pub(super) repeating_games: u64,
    pub(super) shortest_cycle: Option<u64>,
    /// The rounds in which the table had to be left, because they would not end.
    pub(super) endless_rounds: u64,
    pub(super) evidence: BTreeMap<Situation, Evidence>,
}

impl Tally {
    pub(super) fn of_evidence(evidence: BTreeMap<Situation, Evidence>) -> Self {
        Self { evidence, ..Self::default() }
    }

    pub(super) fn add_round(&mut self, result: f64) {
        *self.outcomes.entry(Amount(result)).or_default() += 1;
    }

    /// `result` is the sum over its `rounds`.
    pub(super) fn add_game(&mut self, rounds: u64, result: f64) {
        self.games += 1;
        self.rounds += rounds;
        self.sums.result += result;
        self.sums.result_squared += result * result;
        self.sums.result_by_rounds += result * rounds as f64;
        self.sums.rounds_squared += (rounds as f64).powi(2);
    }

    pub(super) fn add_cycle(&mut self, rounds: u64) {
        self.repeating_games += 1;
        self.shortest_cycle = Some(self.shortest_cycle.unwrap_or(rounds).min(rounds));
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.rounds += other.rounds;
        self.sums.result += other.sums.result;
        self.sums.result_squared += other.sums.result_squared;
        self.sums.result_by_rounds += other.sums.result_by_rounds;
        self.sums.rounds_squared += other.sums.rounds_squared;
        self.seconds += other.seconds;
        self.statements += other.statements;
        self.repeating_games += other.repeating_games;
        self.shortest_cycle = self.shortest_cycle.into_iter().chain(other.shortest_cycle).min();
        self.endless_rounds += other.endless_rounds;
        self.merge_outcomes(other.outcomes);
        if !self.are_outcomes_rounded && self.outcomes.len() > MOST_OUTCOMES {
            self.are_outcomes_rounded = true;
            let exact = std::mem::take(&mut self.outcomes);
            self.merge_outcomes(exact);
        }
        for (situation, evidence) in other.evidence {
            match self.evidence.entry(situation) {
                Entry::Occupied(known) => known.into_mut().merge(evidence),
                Entry::Vacant(new) => drop(new.insert(evidence)),
            }
        }
    }

    fn merge_outcomes(&mut self, outcomes: BTreeMap<Amount, u64>) {
        for (Amount(exact), count) in outcomes {
            let rounded = || format!("{exact:.1e}").parse().unwrap_or(exact);
            let result = if self.are_outcomes_rounded { rounded() } else { exact };
            *self.outcomes.entry(Amount(result)).or_default() += count;
        }
    }

    pub(super) fn mean(&self) -> f64 {
        self.sums.result / self.rounds.max(1) as f64
    }

    /// Half the 95% interval of the mean; `None` with fewer than two games.
    pub(super) fn margin(&self) -> Option<f64> {
        let freedom = self.games.checked_sub(1).filter(|&freedom| freedom > 0)?;
        let GameSums { result_squared, result_by_rounds, rounds_squared, .. } = self.sums;
        let mean = self.mean();
        // The sum, over games, of the square of each one's distance from what the mean foretells.
        let spread = result_squared - 2.0 * mean * result_by_rounds + mean * mean * rounds_squared;
        // Where all games are alike, rounding leaves a trace.
        let spread = if spread < result_squared * 1e-13 { 0.0 } else { spread };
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
