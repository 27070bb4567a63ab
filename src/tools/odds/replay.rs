//! How to come upon a round's BASIC error again under `debug`.
//!
//! `debug` neither puts the score back nor knows the table, so the short ways are tried first to
//! see whether they still lead to the error. Failing those, a script repeats every move.

use super::game::Game;
use crate::computer::basic::{BasicError, Target};
use crate::computer::machine::{Start, Stop};
use crate::computer::memory::{Memory, Value};
use crate::computer::number::Number;
use crate::listing::Setup;
use crate::tools::answers::{AnswerRule, Answers};
use crate::tools::report::number;

/// The other seeds that are tried from the round's start, for dice that make the same choices.
const SEEDS_TRIED: u64 = 300;
const STATEMENTS_FROM_THE_START: u64 = 2_000_000;
const STATEMENTS_FROM_THE_ROUND: u64 = 10_000;

/// Something that `odds` has done to a game.
#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    /// With the score that it begins with.
    RoundBegins(Number),
    Reply {
        rule: usize,
        reply: usize,
        is_text: bool,
    },
}

pub(super) struct Failure<'game> {
    pub error: &'game BasicError,
    /// Of its game.
    pub seed: u64,
    pub steps: &'game [Step],
    pub round_memory: Option<&'game Memory>,
}

/// The options for `pc1211 debug`, and the lines to give it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub struct Replay {
    pub seed: u64,
    /// Where to start, if not where `odds` was told to.
    pub start: Option<String>,
    /// To be made after those that `odds` was given.
    pub assignments: Option<String>,
    pub answers: Vec<String>,
    /// Without any, `continue` leads to the error.
    pub script: Vec<String>,
}

impl Replay {
    pub(super) fn of(game: &Game, failure: &Failure<'_>) -> Self {
        let rules: Vec<AnswerRule> =
            game.live_rules.iter().map(|&rule| game.rules[rule].given.clone()).collect();
        let answers = rules.iter().map(ToString::to_string).collect();
        let whole_game = Self { seed: failure.seed, answers, ..Self::default() };
        if whole_game.leads_to(failure.error, game, &rules, STATEMENTS_FROM_THE_START) {
            return whole_game;
        }
        let mut round = Self {
            start: game.round.map(|round| round.line.to_string()),
            assignments: failure.round_memory.map(assignments_for).filter(|text| !text.is_empty()),
            ..whole_game
        };
        for seed in 0..SEEDS_TRIED {
            round.seed = seed;
            if round.leads_to(failure.error, game, &rules, STATEMENTS_FROM_THE_ROUND) {
                return round;
            }
        }
        Self { seed: failure.seed, script: script_for(game, failure.steps), ..Self::default() }
    }

    /// The words that lead to the command.
    pub fn invitation(&self) -> &'static str {
        if self.script.is_empty() {
            "To replay it, give this command, and then type continue:"
        } else {
            "This command replays every move of that game:"
        }
    }

    /// `program` has the words that name the program, with any options that bear on it.
    pub fn command(&self, program: &[String], start: Option<&str>) -> String {
        let mut words = [&["pc1211".into(), "debug".into()], program].concat();
        let mut add = |option: &str, value: &str| words.extend([option.into(), value.into()]);
        add("--seed", &self.seed.to_string());
        self.start.as_deref().or(start).into_iter().for_each(|start| add("--start", start));
        self.assignments.iter().for_each(|assignments| add("--set", assignments));
        self.answers.iter().for_each(|rule| add("--answer", rule));
        let join = |words: &[String]| {
            shlex::try_join(words.iter().map(String::as_str)).unwrap_or_else(|_| words.join(" "))
        };
        if self.script.is_empty() {
            join(&words)
        } else {
            format!("printf '%s\\n' {} | {}", join(&self.script), join(&words))
        }
    }

    fn leads_to(&self, error: &BasicError, game: &Game, rules: &[AnswerRule], limit: u64) -> bool {
        self.first_error(game, rules, limit).as_ref() == Some(error)
    }

    fn first_error(&self, game: &Game, rules: &[AnswerRule], limit: u64) -> Option<BasicError> {
        let mut setup = Setup { seed: self.seed, ..game.setup.clone() };
        setup.assignments.extend(self.assignments.clone());
        if let Some(line) = &self.start {
            setup.start = Start { target: Target::named(line).ok(), ..Start::default() };
        }
        let mut machine = setup.new_machine(&game.listing).ok()?;
        let mut answers =
            Answers::for_program(rules, self.seed, &game.listing.notes, &machine).ok()?;
        machine.stop_watching();
        while machine.statements() < limit {
            match machine.run(limit) {
                Stop::Error(error) => return Some(error),
                Stop::Input => machine.answer(answers.reply_to(&machine)?),
                Stop::Ended | Stop::Break | Stop::Idle | Stop::Tape => return None,
                Stop::Budget | Stop::Print | Stop::Pause | Stop::Beep(_) | Stop::Paper(_) => {}
            }
        }
        None
    }
}

fn assignments_for(memory: &Memory) -> String {
    let filled = memory.cells().filter(|(_, value)| !value.is_blank());
    let assignments = filled.map(|(cell, value)| match (value, cell.letter()) {
        (Value::Number(held), _) => format!("{cell}={}", number(held)),
        (Value::Text(text), Some(letter)) => format!("{letter}$=\"{text}\""),
        (Value::Text(text), None) => format!("A$({})=\"{text}\"", cell.subscript()),
    });
    assignments.collect::<Vec<_>>().join(",")
}

fn script_for(game: &Game, steps: &[Step]) -> Vec<String> {
    let mut script = Vec::new();
    if let Some(round) = game.round {
        script.push(format!("break {}", round.line));
    }
    // A round that begins with the first statement has been reached without going on.
    let first_position = game.machine_for(0).ok().and_then(|machine| machine.next_position());
    if game.round.is_none_or(|round| Some(round.position) != first_position) {
        script.push("continue".into());
    }
    for &step in steps {
        match step {
            Step::RoundBegins(score) => {
                script.extend([format!("set {}={}", game.score, number(score)), "continue".into()]);
            }
            Step::Reply { rule, reply, is_text } => {
                script.push(game.rules[rule].replies(is_text)[reply].trim().into());
            }
        }
    }
    script
}
