//! Plays a batch of rounds: game after game, each from a seed of its own.

mod choosing;
mod running;

use std::collections::BTreeMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng as _};

use super::game::Game;
use super::replay::{Failure, Replay, Step};
use super::{OddsError, Table, Tally};
use crate::computer::basic::BasicError;
use crate::computer::machine::{Machine, QuestionId};
use crate::computer::memory::{Memory, Value};
use crate::computer::number::Number;
use crate::tools::answers::Dice;
use crate::tools::check::diagnose;
use running::{Fit, Halt};

/// After so many games in a row without a round, there will be none.
const MOST_EMPTY_GAMES: u64 = 200;

/// A piece of work, of a few hundredths of a second.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub struct Batch {
    /// No two batches of a study have the same, so none sees another's games.
    pub(super) number: u64,
    pub(super) rounds: u64,
    pub(super) rounds_per_game: u64,
    /// Whether every reply is tried at each choice.
    pub(super) is_learning: bool,
}

/// Why a round cannot go on.
enum Trouble {
    Unusable(String),
    Basic(BasicError),
}

impl From<String> for Trouble {
    fn from(cause: String) -> Self {
        Self::Unusable(cause)
    }
}

/// One line of play. A copy meets the same cards and rolls the same dice.
#[derive(Clone)]
struct Run {
    machine: Machine,
    dice: Dice,
    /// The machine's count of statements when the round began.
    round_began: u64,
    /// How many choices the round has had.
    choices: u32,
    /// Whether the dice have made a choice in this game, which then need not repeat itself.
    has_rolled: bool,
}

struct Player<'study> {
    game: &'study Game,
    table: &'study Table,
    is_learning: bool,
    tally: Tally,
    /// For each question that has been met, the rules that fit its prompt.
    fits: BTreeMap<QuestionId, Vec<Fit>>,
    /// All that has been done to the game in hand, for replaying an error.
    steps: Vec<Step>,
    /// The cells as the round in hand began.
    round_memory: Option<Memory>,
}

impl Game {
    pub fn play(&self, batch: Batch, table: &Table) -> Result<Tally, OddsError> {
        let mut player = Player {
            game: self,
            table,
            is_learning: batch.is_learning,
            tally: Tally::default(),
            fits: BTreeMap::new(),
            steps: Vec::new(),
            round_memory: None,
        };
        let study_seed = Xoshiro256PlusPlus::seed_from_u64(self.setup.seed).next_u64();
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(study_seed ^ batch.number);
        let mut empty_games = 0;
        while player.tally.rounds < batch.rounds {
            let seed = seeds.next_u64();
            let before = player.tally.rounds;
            let rounds = batch.rounds_per_game.min(batch.rounds - before);
            player.play_game(seed, rounds).map_err(|trouble| player.explain(trouble, seed))?;
            empty_games = if player.tally.rounds == before { empty_games + 1 } else { 0 };
            if let (MOST_EMPTY_GAMES, Some(round)) = (empty_games, self.round) {
                let line = round.line;
                return Err(
                    format!("the program ends without playing a round from line {line}").into()
                );
            }
            // Another game would be the same again.
            if !self.is_random() && !batch.is_learning && empty_games == 0 {
                break;
            }
        }
        Ok(player.tally)
    }
}

impl Player<'_> {
    fn play_game(&mut self, seed: u64, most_rounds: u64) -> Result<(), Trouble> {
        let machine = self.game.machine_for(seed)?;
        let mut run =
            Run { machine, dice: Dice::new(seed), round_began: 0, choices: 0, has_rolled: false };
        self.steps.clear();
        self.round_memory = None;
        let (rounds, result) = match self.game.round {
            Some(_) => self.play_rounds(&mut run, most_rounds)?,
            None => {
                self.round_memory = Some(run.machine.view().memory().clone());
                let halt = self.advance(&mut run)?;
                self.finish_round(&mut run, halt, self.is_learning)?;
                let result = self.game.score_in(&run.machine)?.to_f64();
                self.tally.add_round(result);
                (1, result)
            }
        };
        if rounds > 0 {
            self.tally.add_game(rounds, result);
        }
        self.tally.seconds += run.machine.clock().as_secs_f64();
        self.tally.statements += run.machine.statements();
        Ok(())
    }

    /// Returns how many were played, and the sum of their results.
    fn play_rounds(&mut self, run: &mut Run, most_rounds: u64) -> Result<(u64, f64), Trouble> {
        let halt = self.advance(run)?;
        let mut halt = self.finish_round(run, halt, self.is_learning)?;
        let mut cycle = CycleFinder::default();
        let (mut rounds, mut sum) = (0, 0.0);
        while halt == Halt::RoundStart && rounds < most_rounds {
            let stake = self.game.score_in(&run.machine)?;
            let memory = run.machine.view().memory();
            if let Some(length) = cycle.look_at(memory).filter(|_| !run.has_rolled) {
                self.tally.add_cycle(length);
            }
            match &mut self.round_memory {
                Some(kept) => kept.copy_cells_from(memory),
                None => self.round_memory = Some(memory.clone()),
            }
            self.steps.push(Step::RoundBegins(stake));

            let first_halt = self.begin_round(run)?;
            halt = self.finish_round(run, first_halt, self.is_learning)?;
            // A program may come to the round's line only to find that the game is over.
            if halt == Halt::End && self.round_memory.as_ref() == Some(run.machine.view().memory())
            {
                break;
            }
            let result = change(stake, self.game.score_in(&run.machine)?);
            run.machine.preset(self.game.score, Value::Number(stake));
            self.tally.add_round(result);
            rounds += 1;
            sum += result;
        }
        Ok((rounds, sum))
    }

    fn explain(&self, trouble: Trouble, seed: u64) -> OddsError {
        match trouble {
            Trouble::Unusable(cause) => OddsError::Unusable(cause),
            Trouble::Basic(error) => {
                let round_memory = self.round_memory.as_ref();
                let failure = Failure { error: &error, seed, steps: &self.steps, round_memory };
                OddsError::Basic {
                    explanation: diagnose(&error, &self.game.listing).explanation(usize::MAX),
                    replay: Box::new(Replay::of(self.game, &failure)),
                }
            }
        }
    }
}

/// The machine's own subtraction leaves no binary residue.
fn change(before: Number, after: Number) -> f64 {
    after.minus(before).map_or_else(|_| after.to_f64() - before.to_f64(), Number::to_f64)
}

/// Brent's method: the cells of each round are compared with those of one earlier round, which
/// moves up at each power of two.
#[derive(Default)]
struct CycleFinder {
    earlier: Option<(u64, Memory)>,
    rounds: u64,
    has_found: bool,
}

impl CycleFinder {
    /// Returns the length of the cycle, once.
    fn look_at(&mut self, memory: &Memory) -> Option<u64> {
        self.rounds += 1;
        if let Some((round, earlier)) = &self.earlier
            && !self.has_found
            && earlier == memory
        {
            self.has_found = true;
            return Some(self.rounds - round);
        }
        if self.rounds.is_power_of_two() {
            self.earlier = Some((self.rounds, memory.clone()));
        }
        None
    }
}
