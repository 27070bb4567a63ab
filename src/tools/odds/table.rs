//! What each reply has brought in each situation, and the table of best replies that follows.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::game::Fact;
use crate::computer::memory::Value;
use crate::tools::report::grouped;

/// A situation met fewer times than this is too rare to judge.
pub(super) const FEWEST_MEETINGS: u64 = 30;
const MOST_SITUATIONS: usize = 5000;
/// A reply is clearly the best once its lead is so many times the lead's 95% margin.
const CLEAR_LEAD: f64 = 2.3;
/// A rare close call is tried up to so many times at each meeting.
const MOST_REPEATS: f64 = 24.0;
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
    fn new(replies: usize) -> Self {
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

    fn merge(&mut self, other: Self) {
        self.weight += other.weight;
        self.refused.extend(other.refused);
        let own = self.sums.iter_mut().chain(&mut self.squared_differences);
        for (own, added) in own.zip(other.sums.iter().chain(&other.squared_differences)) {
            *own += added;
        }
    }

    /// Trials that went on with a poorer table must come to count for less.
    fn fade(&mut self, factor: f64) {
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

    /// Whether the best reply leads the next by so many times the margin of that lead.
    pub fn has_lead_of(&self, margins: f64) -> bool {
        let [best, next, ..] = self.ranking()[..] else { return true };
        self.leads_by(margins, best, next)
    }

    fn leads_by(&self, margins: f64, reply: usize, other: usize) -> bool {
        let (lead, margin) = self.lead(reply, other);
        self.meetings() >= FEWEST_MEETINGS && lead > margins * margin
    }

    /// How much more `reply` brings than `other`, and half the 95% interval of that.
    pub fn lead(&self, reply: usize, other: usize) -> (f64, f64) {
        let lead = (self.sums[reply] - self.sums[other]) / self.weight;
        let mean_square = self.squared_differences[reply * self.sums.len() + other] / self.weight;
        let variance = (mean_square - lead * lead).max(0.0) / (self.weight - 1.0).max(1.0);
        (lead, NORMAL_95 * variance.sqrt())
    }
}

/// The evidence for each situation that has been met.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Findings(pub BTreeMap<Situation, Evidence>);

impl Findings {
    /// The evidence for `situation`, whose rule has so many `replies`.
    pub fn of(&mut self, situation: &Situation, replies: usize) -> &mut Evidence {
        self.0.entry(situation.clone()).or_insert_with(|| Evidence::new(replies))
    }

    pub fn merge(&mut self, other: Self) {
        for (situation, evidence) in other.0 {
            self.of(&situation, evidence.sums.len()).merge(evidence);
        }
    }

    pub fn fade(&mut self, factor: f64) {
        self.0.values_mut().for_each(|evidence| evidence.fade(factor));
    }

    /// Whether some reply is clearly better than another in some situation.
    pub fn has_clear_lead(&self) -> bool {
        self.0.values().any(|evidence| match evidence.ranking()[..] {
            [best, .., worst] => evidence.leads_by(CLEAR_LEAD, best, worst),
            _ => false,
        })
    }

    /// The error names the fact that has had the most values.
    pub fn refuse_if_too_many(&self, facts: &[Fact]) -> Result<(), String> {
        if self.0.len() <= MOST_SITUATIONS {
            return Ok(());
        }
        let values =
            |index: usize| self.0.keys().map(|it| &it.known[index]).collect::<BTreeSet<_>>().len();
        let counts = facts.iter().enumerate().map(|(index, fact)| (values(index), &*fact.label));
        let (values, label) = counts.max().unwrap_or_default();
        Err(format!(
            "--by makes over {} situations, which is too many to learn: `{label}` alone has had {} values. \
             Leave it out, or coarsen it as in INT(X/10)",
            grouped(MOST_SITUATIONS as u64),
            grouped(values as u64),
        ))
    }
}

/// How much trying a situation is worth.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Effort {
    /// Every reply is tried once at each meeting.
    Full,
    /// The best reply is known, so a trial now and then will do.
    Clear,
    Close {
        /// So many trials at each meeting, each with other cards to come.
        repeats: usize,
        /// The replies that are clearly worse than the best, and by how much. They are not tried.
        beaten: Vec<(usize, f64)>,
    },
}

/// For each situation that has been met, the replies that the program takes there, best first.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub struct Table(BTreeMap<Situation, (Vec<usize>, Effort)>);

impl Table {
    /// If it `is_focused`, the trials go to the close calls, and most to the rarest of those.
    pub(super) fn of(findings: &Findings, is_focused: bool) -> Self {
        let all: f64 = findings.0.values().map(|met| met.weight).sum();
        let close = findings.0.values().filter(|met| !met.has_lead_of(CLEAR_LEAD)).count();
        let effort = |met: &Evidence, ranking: &[usize]| {
            if !is_focused {
                return Effort::Full;
            } else if met.has_lead_of(CLEAR_LEAD) {
                return Effort::Clear;
            }
            // The close calls share alike the trials that all situations used to have.
            let repeats = (all / close as f64 / met.weight.max(1.0)).clamp(1.0, MOST_REPEATS);
            let best = ranking[0];
            let beaten = ranking.iter().filter(|&&reply| met.leads_by(CLEAR_LEAD, best, reply));
            let beaten = beaten.map(|&reply| (reply, met.lead(best, reply).0)).collect();
            Effort::Close { repeats: repeats.ceil() as usize, beaten }
        };
        let entries = findings.0.iter().map(|(situation, met)| {
            let ranking = met.ranking();
            let effort = effort(met, &ranking);
            (situation.clone(), (ranking, effort))
        });
        Self(entries.collect())
    }

    pub(super) fn ranking(&self, situation: &Situation) -> Option<&[usize]> {
        self.0.get(situation).map(|(ranking, _)| ranking.as_slice())
    }

    pub(super) fn effort(&self, situation: &Situation) -> &Effort {
        self.0.get(situation).map_or(&Effort::Full, |(_, effort)| effort)
    }
}
