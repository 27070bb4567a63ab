//! What some rounds have come to. Tallies add up, in memory that does not grow with the rounds.

use std::collections::BTreeMap;

use super::prizes::Stake;
use super::statistics::{Average, Variety};
use super::table::{Amount, Findings};
use crate::computer::basic::{Position, Script};

/// With more different results than this, they are rounded to two digits.
const MOST_OUTCOMES: usize = 1000;
/// So many of the lowest results are kept exactly, and so many of the highest.
pub(super) const EXTREMES: usize = 5;
/// A game's first eighth is compared with the rest of it, and so is its first half.
const EARLY_PARTS: [usize; 2] = [8, 2];

#[derive(Clone, Copy, Debug)]
pub(super) struct Round {
    pub result: f64,
    /// The fingerprint of the random cells at its end, if it has changed them.
    pub draw: Option<u64>,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub struct Tally {
    pub(super) average: Average,
    pub(super) outcomes: BTreeMap<Amount, u64>,
    pub(super) are_outcomes_rounded: bool,
    /// The lowest and the highest outcomes, never rounded.
    pub(super) extremes: BTreeMap<Amount, u64>,
    /// The lowest and the highest result of any round that was played, counted or not.
    pub(super) range: Option<(f64, f64)>,
    /// For each of the `EARLY_PARTS`, how much more an early round brought than a late one.
    pub(super) drifts: [Average; 2],
    pub(super) variety: Variety,
    /// On the real machine.
    pub(super) seconds: f64,
    /// In the units of `work`, trials included.
    pub(super) work: u64,
    /// How many games the program itself has ended.
    pub(super) ended_games: u64,
    /// How many games brought their generator back to an earlier state, and the shortest such cycle.
    pub(super) repeating_games: u64,
    pub(super) shortest_cycle: Option<u64>,
    /// The rounds in which the table had to be left, because they would not end.
    pub(super) endless_rounds: u64,
    /// For each statement, bit n is set if it has run with just n of its IFs holding.
    pub(super) coverage: Vec<u64>,
    /// The largest seen, for each of the game's prizes.
    pub(super) stakes: Vec<Stake>,
    pub(super) evidence: Findings,
    /// What each reply has brought in the rounds after its own.
    pub(super) later_evidence: Findings,
}

impl Tally {
    pub(super) fn rounds(&self) -> u64 {
        self.average.rounds
    }

    /// Counts these rounds of one game.
    pub(super) fn count(&mut self, rounds: &[Round]) {
        self.average.add_game(rounds.iter().map(|round| round.result));
        for round in rounds {
            // Adding 0 makes 0 of -0.
            *self.outcomes.entry(Amount(round.result + 0.0)).or_default() += 1;
            round.draw.into_iter().for_each(|draw| self.variety.add(draw));
        }
    }

    pub(super) fn widen_range(&mut self, (low, high): (f64, f64)) {
        self.range = Some(self.range.map_or((low, high), |own| (own.0.min(low), own.1.max(high))));
    }

    /// Compares the early rounds of a game of full length with its late ones.
    pub(super) fn add_drift(&mut self, rounds: &[Round]) {
        let mean = |part: &[Round]| {
            part.iter().map(|round| round.result - rounds[0].result).sum::<f64>()
                / part.len() as f64
        };
        for (drift, parts) in self.drifts.iter_mut().zip(EARLY_PARTS) {
            let (early, late) = rounds.split_at(rounds.len() / parts);
            drift.add_game((!early.is_empty()).then(|| mean(early) - mean(late)).into_iter());
        }
    }

    pub(super) fn add_cycle(&mut self, rounds: u64) {
        self.repeating_games += 1;
        self.shortest_cycle = Some(self.shortest_cycle.unwrap_or(rounds).min(rounds));
    }

    /// `None` if the statement has never run.
    pub(super) fn most_ifs_held(&self, position: Position) -> Option<usize> {
        Some(self.coverage.get(position.ordinal())?.checked_ilog2()? as usize)
    }

    /// Whether the statement has run with all its IFs holding.
    pub(super) fn has_acted(&self, script: &Script, position: Position) -> bool {
        self.most_ifs_held(position) == Some(script.statement(position).conditions().count())
    }

    /// Whether the IFs of a statement that has acted have never failed.
    pub(super) fn has_always_held(&self, position: Position) -> bool {
        self.coverage[position.ordinal()].is_power_of_two()
    }

    /// `other` is the tally of one batch.
    pub(super) fn merge(&mut self, other: Self) {
        self.average.merge(other.average);
        self.drifts.iter_mut().zip(other.drifts).for_each(|(own, added)| own.merge(added));
        self.variety.merge(other.variety);
        other.range.into_iter().for_each(|range| self.widen_range(range));
        self.seconds += other.seconds;
        self.work += other.work;
        self.ended_games += other.ended_games;
        self.repeating_games += other.repeating_games;
        self.shortest_cycle = self.shortest_cycle.into_iter().chain(other.shortest_cycle).min();
        self.endless_rounds += other.endless_rounds;
        self.coverage.resize(other.coverage.len(), 0);
        self.coverage.iter_mut().zip(other.coverage).for_each(|(own, added)| *own |= added);
        self.stakes.resize(other.stakes.len(), Stake::default());
        for (own, added) in self.stakes.iter_mut().zip(other.stakes) {
            own.of_running = own.of_running.max(added.of_running);
            own.of_comparing = own.of_comparing.max(added.of_comparing);
        }
        self.evidence.merge(other.evidence);
        self.later_evidence.merge(other.later_evidence);

        for (result, count) in at_both_ends(&other.outcomes) {
            *self.extremes.entry(result).or_default() += count;
        }
        self.extremes = at_both_ends(&self.extremes);
        self.merge_outcomes(other.outcomes);
        if !self.are_outcomes_rounded && self.outcomes.len() > MOST_OUTCOMES {
            self.are_outcomes_rounded = true;
            let exact = std::mem::take(&mut self.outcomes);
            self.merge_outcomes(exact);
        }
    }

    fn merge_outcomes(&mut self, outcomes: BTreeMap<Amount, u64>) {
        for (Amount(exact), count) in outcomes {
            let result = if self.are_outcomes_rounded { to_two_digits(exact) } else { exact };
            *self.outcomes.entry(Amount(result)).or_default() += count;
        }
    }
}

fn at_both_ends(outcomes: &BTreeMap<Amount, u64>) -> BTreeMap<Amount, u64> {
    let ends = outcomes.iter().take(EXTREMES).chain(outcomes.iter().rev().take(EXTREMES));
    ends.map(|(&result, &count)| (result, count)).collect()
}

pub(super) fn to_two_digits(value: f64) -> f64 {
    format!("{value:.1e}").parse().unwrap_or(value)
}
