//! What each reply has brought in each situation, and the table of best replies that follows.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::computer::memory::Value;

/// A situation met fewer times than this is too rare to judge.
pub(super) const FEWEST_MEETINGS: u64 = 30;
/// So many standard errors either way hold 95%.
const NORMAL_95: f64 = 1.96;

/// A float that can be a key.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub struct Amount(pub f64);

impl Eq for Amount {}

impl Ord for Amount {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Amount {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// Very large and very small amounts get an exponent.
impl fmt::Display for Amount {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = self.0 == 0.0 || (1e-4..1e10).contains(&self.0.abs());
        out.pad(&if is_plain { self.0.to_string() } else { format!("{:E}", self.0) })
    }
}

/// The value of one thing that the player may know.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub enum Known {
    Number(Amount),
    Text(String),
}

impl From<Value> for Known {
    fn from(value: Value) -> Self {
        match value.as_number() {
            Some(number) => Self::Number(Amount(number.to_f64())),
            None => Self::Text(value.as_text().map(|text| text.to_string()).unwrap_or_default()),
        }
    }
}

impl fmt::Display for Known {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(amount) => amount.fmt(out),
            Self::Text(text) => out.pad(text),
        }
    }
}

/// A choice among the replies of one rule, with all that the player knows then.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub struct Situation {
    pub rule: usize,
    pub known: Vec<Known>,
}

/// The results of trying every reply in one situation, each time with the same cards to come.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub struct Evidence {
    /// How many trials, less what has faded.
    weight: f64,
    /// For each reply.
    sums: Vec<f64>,
    /// For each pair of replies, the sum of the squares of their differences.
    squared_differences: Vec<f64>,
    /// The replies that the program has refused here, even once.
    pub refused: BTreeSet<usize>,
}

impl Evidence {
    pub fn new(replies: usize) -> Self {
        Self {
            weight: 0.0,
            sums: vec![0.0; replies],
            squared_differences: vec![0.0; replies * replies],
            refused: BTreeSet::new(),
        }
    }

    /// `results` has one for each reply, which is `None` if that was refused.
    pub fn add_trial(&mut self, results: &[Option<f64>]) {
        self.weight += 1.0;
        for (reply, result) in results.iter().enumerate() {
            let Some(result) = result else {
                self.refused.insert(reply);
                continue;
            };
            self.sums[reply] += result;
            for (other, other_result) in results.iter().enumerate() {
                let difference = other_result.map_or(0.0, |other| result - other);
                self.squared_differences[reply * results.len() + other] += difference.powi(2);
            }
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.weight += other.weight;
        self.refused.extend(other.refused);
        let own = self.sums.iter_mut().chain(&mut self.squared_differences);
        for (own, added) in own.zip(other.sums.iter().chain(&other.squared_differences)) {
            *own += added;
        }
    }

    /// Trials that went on with a poorer table must come to count for less.
    pub fn fade(&mut self, factor: f64) {
        self.weight *= factor;
        for sum in self.sums.iter_mut().chain(&mut self.squared_differences) {
            *sum *= factor;
        }
    }

    pub fn meetings(&self) -> u64 {
        self.weight.ceil() as u64
    }

    /// The replies that were never refused, best first.
    pub fn ranking(&self) -> Vec<usize> {
        let mut ranking: Vec<usize> =
            (0..self.sums.len()).filter(|reply| !self.refused.contains(reply)).collect();
        ranking.sort_by(|&first, &second| self.sums[second].total_cmp(&self.sums[first]));
        ranking
    }

    /// How much more `reply` brings than `other`, and half the 95% interval of that.
    pub fn lead(&self, reply: usize, other: usize) -> (f64, f64) {
        let lead = (self.sums[reply] - self.sums[other]) / self.weight;
        let mean_square = self.squared_differences[reply * self.sums.len() + other] / self.weight;
        let variance = (mean_square - lead * lead).max(0.0) / (self.weight - 1.0).max(1.0);
        (lead, NORMAL_95 * variance.sqrt())
    }
}

/// For each situation that has been met, the replies that the program takes there, best first.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub struct Table(BTreeMap<Situation, Vec<usize>>);

impl Table {
    pub(super) fn of(evidence: &BTreeMap<Situation, Evidence>) -> Self {
        Self(evidence.iter().map(|(situation, met)| (situation.clone(), met.ranking())).collect())
    }

    pub(super) fn ranking(&self, situation: &Situation) -> Option<&[usize]> {
        self.0.get(situation).map(Vec::as_slice)
    }
}
