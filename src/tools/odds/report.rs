//! The odds, and the sentences that tell them.

use super::doubts::{Doubt, Played};
use super::game::Game;
use super::player::MOST_CHOICES_BY_TABLE;
use super::table::{Amount, FEWEST_MEETINGS, Known};
use super::tally::to_two_digits;
use super::{Tally, card};
use crate::listing::printable;
use crate::tools::report::{
    Block, Column, Phrase, Report, Section, Subject, Table, TableRow, counted, duration, grouped,
    percent,
};

/// With fewer rounds, a rare large result may not have come at all.
const FEW_ROUNDS: u64 = 1000;
const MOST_OUTCOMES_LISTED: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub subject: Subject,
    pub seed: u64,
    pub rounds: u64,
    pub games: u64,
    /// The rounds that were played to find the best replies, and not counted.
    pub learning_rounds: u64,
    pub mean: f64,
    /// Half the 95% interval. `None` if there is any doubt.
    pub margin: Option<f64>,
    /// Each result and how often it came, lowest first.
    pub outcomes: Vec<(f64, u64)>,
    /// What the counted rounds would have taken on the real machine.
    pub seconds: f64,
    /// What the player may know.
    pub labels: Vec<String>,
    pub play: Vec<Advice>,
    /// Why the evidence does not carry a figure.
    pub doubts: Vec<Doubt>,
    /// What else a reader must know to trust the figures.
    pub warnings: Vec<String>,
    /// What a round is, and how it was played.
    pub method: Vec<String>,
    is_by_change: bool,
    is_lowest_best: bool,
}

/// The best reply in one situation.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub prompt: String,
    /// The condition of its rule.
    pub condition: Option<String>,
    /// In the order of the labels.
    pub when: Vec<Known>,
    pub reply: String,
    /// Which of its rule's replies it is.
    pub reply_index: usize,
    /// How often the situation was tried.
    pub count: u64,
    /// Its lead over the next best reply, and half the 95% interval of that. Both are 0 if the
    /// program takes no other.
    pub gain: f64,
    pub margin: f64,
    pub is_close: bool,
}

impl Advice {
    pub fn is_rare(&self) -> bool {
        self.count < FEWEST_MEETINGS
    }
}

impl Odds {
    pub(super) fn new(game: &Game, played: &Played, is_cut_short: bool) -> Self {
        let Played { learnt, counted, .. } = played;
        let doubts = played.doubts(game);
        Self {
            subject: Subject::of(&game.listing, game.setup.model),
            seed: game.setup.seed,
            rounds: counted.rounds(),
            games: counted.average.games,
            learning_rounds: learnt.rounds(),
            mean: counted.average.mean(),
            margin: played.margin().filter(|_| doubts.is_empty()),
            outcomes: counted.outcomes.iter().map(|(result, &count)| (result.0, count)).collect(),
            seconds: counted.seconds,
            labels: game.facts.iter().map(|fact| printable(&fact.label)).collect(),
            play: advice(game, learnt),
            warnings: warnings(game, counted, doubts.is_empty(), is_cut_short),
            method: method(game, played, doubts.is_empty()),
            doubts,
            is_by_change: game.round.is_some(),
            is_lowest_best: game.is_lowest_best,
        }
    }

    pub fn report(&self) -> Report {
        let paragraph = |text: &String| Block::Paragraph(text.as_str().into());
        let verdict = self.verdict();
        let mut opening = vec![Block::Lead(verdict[0].as_str().into())];
        opening.extend(verdict[1..].iter().chain(&self.warnings).map(paragraph));
        let is_beaten = self.doubts.iter().any(|doubt| matches!(doubt, Doubt::Beaten { .. }));
        let card_heading =
            if is_beaten { "The replies that were found" } else { "The best replies" };
        Report {
            command: "odds",
            kind: "The odds of a game",
            subject: self.subject.clone(),
            opening,
            sections: vec![
                Section::new("How often each result came", [self.outcome_table()]),
                Section::new(card_heading, card::blocks(&self.labels, &self.play)),
                Section::new("How it was played", self.method.iter().map(paragraph)),
            ],
        }
    }

    /// The doubts and the warnings, as sentences.
    pub fn notes(&self) -> Vec<String> {
        self.doubts.iter().map(Doubt::to_string).chain(self.warnings.iter().cloned()).collect()
    }

    /// The result in plain words, or else why there is none. The first paragraph is the main one.
    pub fn verdict(&self) -> Vec<String> {
        let rounds = counted(self.rounds, "round");
        let Some(margin) = self.margin else {
            let mut paragraphs: Vec<String> = self.doubts.iter().map(Doubt::to_string).collect();
            let mean = to_precision_of(self.mean, 0.0);
            let seen = match self.rounds {
                1 => format!("The one round that was counted came to {mean}"),
                _ => format!("The {rounds} that were counted came to {mean} on average"),
            };
            paragraphs.push(format!("So there is no interval and no verdict. {seen}."));
            return paragraphs;
        };
        let figure = |value: f64| to_precision_of(value, margin);
        let style =
            if self.play.is_empty() { "Played this way" } else { "Played by the table below" };
        let (mean, size) = (figure(self.mean), figure(self.mean.abs()));
        let deed = match self.is_by_change {
            false => format!("a run scores {mean}"),
            true if self.is_lowest_best || mean.parse() == Ok(0.0) => {
                format!("a round changes the score by {mean}")
            }
            true if self.mean < 0.0 => format!("a round loses {size}"),
            true => format!("a round wins {size}"),
        };
        let mut average = format!("{style}, {deed} on average");
        let (low, high) = (self.mean - margin, self.mean + margin);
        if margin > 0.0 {
            average += &format!(
                ", give or take {}. With 95% confidence the true average is between {} and {}",
                figure(margin),
                figure(low),
                figure(high)
            );
        } else {
            average += ", and every game had just that average";
        }
        let favour = match self.is_by_change {
            _ if self.is_lowest_best => " A lower score is better.",
            false => "",
            true if margin == 0.0 && mean == "0" => " The game is even.",
            true if low > 0.0 => " The game favours the player.",
            true if high < 0.0 => " The game is against the player.",
            true => " It is too close to say whom the game favours.",
        };
        let time = format!(
            "That is from {rounds}. In 1980 they would have taken {}, without any time to think.",
            long_duration(self.seconds)
        );
        vec![format!("{average}.{favour}"), time]
    }

    /// The commonest results with their counts, lowest first, and then all the others together.
    fn outcome_rows(&self) -> Vec<(String, u64)> {
        let mut common = self.outcomes.clone();
        common.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let others = common.split_off(common.len().min(MOST_OUTCOMES_LISTED));
        common.sort_by_key(|&(result, _)| Amount(result));
        let sign = |result: f64| if self.is_by_change && result > 0.0 { "+" } else { "" };
        let rows = common
            .iter()
            .map(|&(result, count)| (format!("{}{}", sign(result), Amount(result)), count));
        let rest: u64 = others.iter().map(|(_, count)| count).sum();
        rows.chain((rest > 0).then(|| (format!("{} others", grouped(others.len() as u64)), rest)))
            .collect()
    }

    fn outcome_table(&self) -> Block {
        let outcomes = self.outcome_rows();
        let commonest = outcomes.iter().map(|&(_, count)| count).max().unwrap_or(1);
        let rows = outcomes.into_iter().map(|(result, count)| {
            let share = percent(count as f64 / self.rounds as f64);
            let figures = [result, grouped(count), share].map(Phrase::from);
            TableRow::of(figures).with_bar(count as f64 / commonest as f64)
        });
        let mut columns = ["Result", "Rounds", "Share"].map(|name| (Column::Figure, name)).to_vec();
        columns.push((Column::Bar, ""));
        Block::Table(Table { columns, rows: rows.collect() })
    }
}

fn advice(game: &Game, learnt: &Tally) -> Vec<Advice> {
    let met = learnt.evidence.0.iter().filter(|(_, evidence)| evidence.meetings() > 0);
    met.filter_map(|(situation, evidence)| {
        let rule = &game.rules[situation.rule].given;
        let ranking = evidence.ranking();
        let best = *ranking.first()?;
        let lead = ranking.get(1).map(|&next| evidence.lead(best, next));
        let (gain, margin) = lead.unwrap_or_default();
        Some(Advice {
            prompt: rule.prompt().into(),
            condition: rule.condition().map(printable),
            when: situation.known.clone(),
            reply: printable(&rule.replies()[best]),
            reply_index: best,
            count: evidence.meetings(),
            gain,
            margin,
            is_close: lead.is_some() && gain <= margin,
        })
    })
    .collect()
}

fn warnings(game: &Game, tally: &Tally, has_interval: bool, is_cut_short: bool) -> Vec<String> {
    let mut warnings: Vec<String> =
        game.listing.notes.odds_remark.iter().map(|it| printable(it)).collect();
    let mut warn = |holds: bool, text: &str| warnings.extend(holds.then(|| text.into()));
    warn(is_cut_short, "The work was interrupted, so this is the report so far.");
    warn(
        has_interval && tally.rounds() < FEW_ROUNDS,
        "With so few rounds the interval may be too narrow, if large results are rare.",
    );
    if let Some(cycle) = tally.shortest_cycle {
        let text = format!(
            "{} of {} started repeating, in cycles as short as {}. These are the odds of the \
             program's own generator, and not those of fair draws.",
            grouped(tally.repeating_games),
            counted(tally.average.games.max(tally.repeating_games), "game"),
            counted(cycle, "round"),
        );
        warn(true, &text);
    }
    let endless = counted(tally.endless_rounds, "round");
    warn(
        tally.endless_rounds > 0,
        &format!(
            "In {endless} there were over {} choices, and the rest were made at random.",
            grouped(MOST_CHOICES_BY_TABLE.into())
        ),
    );
    warn(
        tally.are_outcomes_rounded,
        "There are so many different results that they are listed to two digits.",
    );
    warnings
}

fn method(game: &Game, played: &Played, has_interval: bool) -> Vec<String> {
    let Played { learnt, counted: tally, .. } = played;
    let score = game.score_name();
    let mut round = match game.round {
        Some(round) => format!(
            "A round lasts from one arrival at line {} to the next. Its result is the change in \
             {score}, which is then put back.",
            round.line
        ),
        None => format!("A round is a whole run, and its result is what {score} holds at the end."),
    };
    if let Some(end) = game.end {
        round += &format!(" A run ends at {}.", end.target);
    }
    let rules: Vec<String> =
        game.live_rules.iter().map(|&rule| game.rules[rule].given.to_string()).collect();
    let choice = if game.is_learnt() {
        format!(" The table was learnt from {} other rounds.", grouped(learnt.rounds()))
    } else if game.live_rules.iter().any(|&rule| game.rules[rule].given.replies().len() > 1) {
        " Where a rule has several replies, one was taken at random.".into()
    } else {
        String::new()
    };
    let answers =
        (!rules.is_empty()).then(|| format!("The answers were: {}.{choice}", rules.join("; ")));
    let mut games = format!(
        "The rounds come from {}, from the seed {}.",
        counted(tally.average.games, "game"),
        game.setup.seed
    );
    if game.fraction_generators().next().is_some() {
        games += " The generator was seeded again for each round.";
    }
    if has_interval {
        games += " The interval comes from how much the games differ.";
    }
    if has_interval && played.repeats_states() {
        let states = grouped(to_two_digits(tally.variety.different() as f64) as u64);
        games += &format!(" It is widened, since the generator had only about {states} states.");
    }
    [round].into_iter().chain(answers).chain([games]).map(|text| printable(&text)).collect()
}

/// With the decimals that show two digits of `margin`, and no more. Without a margin, a value has
/// up to six digits, or all those before the point and two after it.
fn to_precision_of(value: f64, margin: f64) -> String {
    let scale = if margin > 0.0 { margin } else { (value.abs() / 1e4).min(0.1) };
    let decimals = (1.0 - scale.log10().floor()).max(0.0) as usize;
    if value == 0.0 && decimals > 12 {
        return "0".into();
    } else if decimals > 12 || value.abs() >= 1e12 {
        return format!("{value:.4E}");
    }
    // Adding 0 drops the sign of a value that has rounded to -0.
    let rounded = format!("{value:.decimals$}").parse().unwrap_or(value) + 0.0;
    if margin > 0.0 { format!("{rounded:.decimals$}") } else { Amount(rounded).to_string() }
}

fn long_duration(seconds: f64) -> String {
    let days = seconds / 86_400.0;
    if days >= 730.0 {
        format!("{:.1} years", days / 365.25)
    } else if days >= 3.0 {
        format!("{days:.0} days")
    } else {
        duration(std::time::Duration::from_secs_f64(seconds))
    }
}
