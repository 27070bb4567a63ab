//! How to come upon a round's BASIC error again under `debug`.
//!
//! `debug` does not put the score back, renew seeds or know the table, so the short ways are tried first to
//! see whether they still lead to the error. Failing those, a script repeats every move.

use super::game::Game;
use crate::computer::basic::{BasicError, Target};
use crate::computer::machine::{Machine, Start, Stop};
use crate::computer::memory::{Cell, Memory, Value};
use crate::computer::number::Number;
use crate::listing::Setup;
use crate::tools::answers::{AnswerRule, Answers};
use crate::tools::report::number;

/// The other seeds that are tried from the round's start, for dice that make the same choices.
const SEEDS_TRIED: u64 = 300;
const STATEMENTS_FROM_THE_START: u64 = 2_000_000;
const STATEMENTS_FROM_THE_ROUND: u64 = 10_000;
/// More than any game of `odds` has.
const STATEMENTS_IN_A_GAME: u64 = 30_000_000;

/// Something that `odds` has done to a game.
#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    /// The score is put back, or a generator gets a new seed.
    Set(Cell, Number),
    RoundBegins,
    Reply {
        rule: usize,
        reply: usize,
        is_text: bool,
    },
}

/// The same, in a form that can be kept without the game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "formats", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub enum Move {
    /// The game begins, with these assignments to its random cells.
    Game(String),
    /// A round begins, with these assignments.
    Round(String),
    Reply(String),
}

pub(super) struct Failure<'game> {
    pub error: &'game BasicError,
    /// The seed of the game that has failed.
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
    /// Every move of the game, whether or not a script is needed.
    pub moves: Vec<Move>,
}

impl Replay {
    pub(super) fn of(game: &Game, failure: &Failure<'_>) -> Self {
        let rules: Vec<AnswerRule> =
            game.live_rules.iter().map(|&rule| game.rules[rule].given.clone()).collect();
        let answers = rules.iter().map(ToString::to_string).collect();
        // `odds` draws its seeds from a wider range than `debug` does.
        let first = game.machine_for(failure.seed).ok();
        let seeds = first.and_then(|it| {
            assignments_for(it.view().memory(), |cell, _| game.random_cells.contains(&cell))
        });
        let moves = moves_for(game, seeds.clone(), failure.steps);
        let bare = Self { seed: failure.seed, assignments: seeds, moves, ..Self::default() };
        let whole_game = Self { answers, ..bare.clone() };
        if whole_game.leads_to(failure.error, game, &rules, STATEMENTS_FROM_THE_START) {
            return whole_game;
        }
        let mut round = Self {
            start: game.round.map(|round| round.line.to_string()),
            assignments: failure
                .round_memory
                .and_then(|memory| assignments_for(memory, |_, value| !value.is_blank())),
            ..whole_game
        };
        for seed in (0..SEEDS_TRIED).filter(|_| failure.round_memory.is_some()) {
            round.seed = seed;
            if round.leads_to(failure.error, game, &rules, STATEMENTS_FROM_THE_ROUND) {
                return round;
            }
        }
        Self { script: script_for(game, &bare.moves), ..bare }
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

/// `None` if no cell `is_wanted`.
fn assignments_for(memory: &Memory, is_wanted: impl Fn(Cell, Value) -> bool) -> Option<String> {
    let filled = memory.cells().filter(|&(cell, value)| is_wanted(cell, value));
    let assignments = filled.map(|(cell, value)| match (value, cell.letter()) {
        (Value::Number(held), _) => format!("{cell}={}", number(held)),
        (Value::Text(text), Some(letter)) => format!("{letter}$=\"{text}\""),
        (Value::Text(text), None) => format!("A$({})=\"{text}\"", cell.subscript()),
    });
    Some(assignments.collect::<Vec<_>>().join(",")).filter(|text| !text.is_empty())
}

fn moves_for(game: &Game, seeds: Option<String>, steps: &[Step]) -> Vec<Move> {
    let mut moves = Vec::from_iter(seeds.map(Move::Game));
    let mut assignments = Vec::new();
    for &step in steps {
        match step {
            Step::Set(cell, value) => assignments.push(format!("{cell}={}", number(value))),
            Step::RoundBegins => {
                moves.push(Move::Round(std::mem::take(&mut assignments).join(",")))
            }
            Step::Reply { rule, reply, is_text } => {
                let replies = game.rules[rule].replies(is_text);
                moves.extend(replies.map(|all| Move::Reply(all[reply].clone())));
            }
        }
    }
    moves
}

fn script_for(game: &Game, moves: &[Move]) -> Vec<String> {
    let mut script = Vec::new();
    if let Some(round) = game.round {
        script.push(format!("break {}", round.line));
    }
    // A round that begins with the first statement has been reached without going on.
    let first_position = game.machine_for(0).ok().and_then(|machine| machine.next_position());
    if game.round.is_none_or(|round| Some(round.position) != first_position) {
        script.push("continue".into());
    }
    for one in moves {
        match one {
            Move::Game(_) => {}
            Move::Round(assignments) => {
                script.extend([format!("set {assignments}"), "continue".into()])
            }
            Move::Reply(reply) => script.push(reply.trim().into()),
        }
    }
    script
}

impl Game {
    /// Makes the `moves` of a game that has failed. Returns the machine from which running on leads
    /// to the error with no more screens or replies, or `None` if the moves lead to no error.
    pub fn machine_before_error(&self, moves: &[Move]) -> Option<Machine> {
        let mut machine = self.setup.new_machine(&self.listing).ok()?;
        let mut moves = moves.iter().peekable();
        if let Some(Move::Game(seeds)) = moves.next_if(|it| matches!(it, Move::Game(_))) {
            machine.assign(seeds).ok()?;
        }
        let mut before = machine.clone();
        while machine.statements() < STATEMENTS_IN_A_GAME {
            if self.round.is_some_and(|round| machine.next_position() == Some(round.position)) {
                let Move::Round(assignments) = moves.next()? else { return None };
                machine.assign(assignments).ok()?;
                before = machine.clone();
            }
            let mut stop = machine.run(1);
            let has_waited = stop != Stop::Budget;
            while stop == Stop::Input {
                let Move::Reply(reply) = moves.next()? else { return None };
                machine.answer(reply);
                stop = machine.take_announcement()?;
                before = machine.clone();
            }
            match stop {
                Stop::Error(_) => return Some(before),
                Stop::Ended | Stop::Break | Stop::Idle | Stop::Tape => return None,
                _ => machine.resume(),
            }
            if has_waited {
                before = machine.clone();
            }
        }
        None
    }
}
