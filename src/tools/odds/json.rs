//! The odds as JSON. `docs/odds.md` describes it, and scripts rely on its keys.

use serde::Serialize;
use serde_json::Value;

use crate::tools::odds::{Advice, Known, Odds};

#[derive(Serialize)]
struct OddsFile<'odds> {
    /// As a string, since other software may read a number as a float.
    seed: String,
    rounds: u64,
    games: u64,
    learning_rounds: u64,
    mean: f64,
    margin: Option<f64>,
    seconds: f64,
    notes: Vec<String>,
    outcomes: Vec<OutcomeJson>,
    by: &'odds [String],
    play: Vec<AdviceJson<'odds>>,
}

#[derive(Serialize)]
struct OutcomeJson {
    result: Value,
    count: u64,
}

#[derive(Serialize)]
struct AdviceJson<'odds> {
    prompt: &'odds str,
    #[serde(skip_serializing_if = "Option::is_none")]
    condition: Option<&'odds str>,
    when: Vec<Value>,
    reply: &'odds str,
    count: u64,
    gain: f64,
    margin: f64,
    close: bool,
    rare: bool,
}

pub fn encode(odds: &Odds) -> String {
    let outcomes =
        odds.outcomes.iter().map(|&(result, count)| OutcomeJson { result: number(result), count });
    let file = OddsFile {
        seed: odds.seed.to_string(),
        rounds: odds.rounds,
        games: odds.games,
        learning_rounds: odds.learning_rounds,
        mean: odds.mean,
        margin: odds.margin,
        seconds: odds.seconds,
        notes: odds.notes(),
        outcomes: outcomes.collect(),
        by: &odds.labels,
        play: odds.play.iter().map(entry).collect(),
    };
    serde_json::to_string(&file).expect("the odds hold no map with other keys than strings") + "\n"
}

fn entry(advice: &Advice) -> AdviceJson<'_> {
    let when = advice.when.iter().map(|known| match known {
        Known::Number(amount) => number(amount.0),
        Known::Text(text) => text.as_str().into(),
    });
    AdviceJson {
        prompt: &advice.prompt,
        condition: advice.condition.as_deref(),
        when: when.collect(),
        reply: &advice.reply,
        count: advice.count,
        gain: advice.gain,
        margin: advice.margin,
        close: advice.is_close,
        rare: advice.is_rare(),
    }
}

/// A whole number is written without a point.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { (value as i64).into() } else { value.into() }
}
