//! Whether the evidence carries a figure. With any doubt, a report has no interval and no verdict.

use std::fmt;

use super::game::Game;
use super::statistics::Average;
use super::table::Amount;
use super::tally::{EXTREMES, Tally, to_two_digits};
use crate::computer::memory::{Cell, LineNumber};
use crate::listing::printable;
use crate::tools::report::{counted, grouped};

/// A generator with fewer states than this cannot stand for fair draws.
const FEWEST_STATES: u64 = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    /// With the cells that look like seeds.
    NothingRandom(Vec<Cell>),
    OneGame,
    /// The generator had only so many states.
    FewGames(u64),
    UnseenPrize {
        line: LineNumber,
        size: f64,
    },
    AllAlike,
    /// A few rounds hold most of the variance.
    HeavyTail,
    /// An early round brings so much more than a late one.
    Drift(f64),
    /// The table was learnt from the very games on which it was counted.
    Memorised,
    /// The same reply every time does better than the table.
    Beaten {
        prompt: String,
        reply: String,
        mean: f64,
    },
}

/// One reply of one rule, given in every situation, and what that came to.
pub(super) struct Rival {
    pub rule: usize,
    pub reply: usize,
    pub average: Average,
}

/// All the rounds that a study has played.
pub(super) struct Played {
    pub learnt: Tally,
    pub rivals: Vec<Rival>,
    pub counted: Tally,
}

impl Played {
    /// Half the 95% interval of the mean, if there is no doubt.
    ///
    /// A generator has only so many states, so its own odds differ a little from those of fair
    /// draws. Where the rounds have used its states up, the interval allows for that.
    pub fn margin(&self) -> Option<f64> {
        Some(self.margin_of_counting()? + self.luck_of_table())
    }

    fn margin_of_counting(&self) -> Option<f64> {
        let Tally { average, variety, .. } = &self.counted;
        let repeats = variety.draws as f64 / variety.different().max(1) as f64;
        let excess = if self.repeats_states() { repeats - 1.0 } else { 0.0 };
        let variance = excess * average.variance() / average.rounds as f64;
        Some(average.margin()?.hypot(1.96 * variance.sqrt()))
    }

    /// By more than the error of the count of states.
    pub fn repeats_states(&self) -> bool {
        self.counted.variety.different() * 5 < self.counted.variety.draws * 4
    }

    /// The weightiest first.
    pub fn doubts(&self, game: &Game) -> Vec<Doubt> {
        let variety = &self.counted.variety;
        let of_rounds = if !game.is_random() {
            Some(Doubt::NothingRandom(game.listing.likely_seeds()))
        } else if self.repeats_states() && variety.different() < FEWEST_STATES {
            Some(Doubt::FewGames(variety.different()))
        } else if let Some(margin) = self.margin_of_counting() {
            (self.drift().or_else(|| self.unseen_prize(game, margin)))
                .or_else(|| self.thin_evidence())
                .or_else(|| (self.luck_of_table() > 2.0 * margin).then_some(Doubt::Memorised))
        } else {
            Some(Doubt::OneGame)
        };
        self.beaten(game).into_iter().chain(of_rounds).collect()
    }

    fn drift(&self) -> Option<Doubt> {
        let rounding = 1e-9 * self.counted.average.variance().sqrt();
        let is_real = |drift: &&Average| {
            drift.widest_margin().is_some_and(|margin| drift.mean().abs() > margin + rounding)
        };
        self.counted.drifts.iter().find(is_real).map(|drift| Doubt::Drift(drift.mean()))
    }

    /// By the rule of three, what has not come in n rounds may still have a chance of 3 in n.
    fn unseen_prize(&self, game: &Game, margin: f64) -> Option<Doubt> {
        let (line, size) = game.prizes.largest_unseen(game, &self.counted)?;
        let (low, high) = self.counted.range?;
        let matters =
            size > 2.0 * (high - low) && 3.0 * size / self.counted.rounds() as f64 > margin;
        matters.then_some(Doubt::UnseenPrize { line, size })
    }

    fn thin_evidence(&self) -> Option<Doubt> {
        let Tally { average, extremes, range, .. } = &self.counted;
        let (low, high) = (*range)?;
        if low == high {
            return Some(Doubt::AllAlike);
        }
        let square = |result: f64| (result - average.mean()).powi(2);
        // A result that only an uncounted round has had is no less possible.
        let uncounted =
            [low, high].into_iter().filter(|&it| !extremes.contains_key(&Amount(it + 0.0)));
        let mut squares: Vec<f64> = uncounted.map(square).collect();
        let total = average.variance() * average.rounds as f64 + squares.iter().sum::<f64>();
        for (result, &count) in extremes {
            squares
                .extend(std::iter::repeat_n(square(result.0), count.min(EXTREMES as u64) as usize));
        }
        squares.sort_by(|one, other| other.total_cmp(one));
        (squares.iter().take(EXTREMES).sum::<f64>() > total / 2.0).then_some(Doubt::HeavyTail)
    }

    /// Where two replies are equally good, learning picks the one that was luckier in its own games.
    /// That luck comes again if the counting has to use the same games. Returns about how much.
    fn luck_of_table(&self) -> f64 {
        let Self { learnt, counted, .. } = self;
        let shared = counted.variety.share_in(&learnt.variety);
        if shared == 0.0 || learnt.evidence.0.is_empty() {
            return 0.0;
        }
        let situations = learnt.evidence.0.len() as f64;
        let close = learnt.evidence.0.values().filter(|it| !it.has_lead_of(3.0)).count() as f64;
        let games_in_each = learnt.variety.different() as f64 / situations;
        // The greater of two equal normal variables is expected to be about 0.4 of their spread ahead.
        let luck = 0.4 * (counted.average.variance() / games_in_each).sqrt() * close / situations;
        luck * shared
    }

    fn beaten(&self, game: &Game) -> Option<Doubt> {
        let table = &self.counted.average;
        let margin =
            |average: &Average| if game.is_random() { average.widest_margin() } else { Some(0.0) };
        let lead = |rival: &Rival| game.sign() * (rival.average.mean() - table.mean());
        let is_ahead = |rival: &&Rival| {
            let margins = margin(&rival.average).zip(margin(table));
            let rounding = 1e-12 * table.mean().abs();
            margins.is_some_and(|(own, other)| lead(rival) > own.hypot(other) + rounding)
        };
        let best =
            self.rivals.iter().filter(is_ahead).max_by(|a, b| lead(a).total_cmp(&lead(b)))?;
        let rule = &game.rules[best.rule].given;
        Some(Doubt::Beaten {
            prompt: rule.prompt().into(),
            reply: printable(&rule.replies()[best.reply]),
            mean: best.average.mean(),
        })
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rough = |value: f64| Amount(to_two_digits(value.abs()));
        match self {
            Self::NothingRandom(seeds) => {
                out.write_str("Nothing in this program is random, so every game is the same and only one was played. ")?;
                let names: Vec<String> = seeds.iter().map(Cell::to_string).collect();
                match &names[..] {
                    [] => out.write_str("If it has a generator, name the cell that seeds it with --random, or in a comment such as ' @random R."),
                    [name] => write!(out, "{name} feeds itself and is never set, so it is likely to be the seed: try --random {name}, or the comment ' @random {name}."),
                    _ => write!(out, "{} feed themselves and are never set, so they are likely to be seeds: try --random {}, or the comment ' @random {}.", names.join(" and "), names.join(","), names.join(" ")),
                }
            }
            Self::OneGame => out.write_str("One game is too few to tell how much games differ. Count more rounds."),
            Self::FewGames(states) => write!(
                out,
                "The random cells had only {}, so the games are a few different ones over and over. \
                 Check that the right cells are random, that the program does not overwrite them, \
                 and that its generator has no short cycle.",
                counted(*states, "state")
            ),
            Self::UnseenPrize { line, size } => write!(
                out,
                "Line {line} can change the result by about {}, and never did. So large a change may \
                 decide the odds, however rare it is. Count more rounds, or work out its chance by hand.",
                rough(*size)
            ),
            Self::AllAlike => out.write_str(
                "Every round had the same result, so nothing tells how rare another one is. \
                 If that is a surprise, check the score and the random cells.",
            ),
            Self::HeavyTail => write!(
                out,
                "A few rounds decide the result: {} of them hold over half of its variance. \
                 Count more rounds, or put a limit on the largest win or loss.",
                grouped(EXTREMES as u64)
            ),
            Self::Drift(difference) => write!(
                out,
                "Early and late rounds differ: an early round brings about {} {} than a late one, so \
                 the average depends on how long one plays. Make a round cover all that builds up, \
                 or let the program end and score whole runs.",
                rough(*difference),
                if *difference > 0.0 { "more" } else { "less" }
            ),
            Self::Memorised => out.write_str(
                "The generator has so few states that the table was counted on the games that it \
                 was learnt from, and may know them by heart. Let the player know less, or give the \
                 program a better generator.",
            ),
            Self::Beaten { prompt, reply, mean } => write!(
                out,
                "The table below is not the best: the fixed reply `{prompt}={reply}` does better, \
                 with an average of about {}. Try that rule alone, or let the player know more.",
                Amount(format!("{mean:.2e}").parse().unwrap_or(*mean))
            ),
        }
    }
}
