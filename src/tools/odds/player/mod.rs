//! Plays a batch of rounds: game after game, each from a seed of its own.

mod choosing;
mod rollouts;
mod running;

use std::collections::BTreeMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng as _};

use super::game::Game;
use super::replay::{Failure, Replay, Step};
use super::seeds::{FRACTIONS, SeedRange, dithered};
use super::tally::Round;
use super::{OddsError, Table, Tally, work};
use crate::computer::basic::{BasicError, ErrorKind, Target};
use crate::computer::machine::{Machine, QuestionId};
use crate::computer::memory::{Cell, Memory, Value};
use crate::computer::number::Number;
use crate::tools::answers::Dice;
use crate::tools::check::diagnose;
pub(super) use choosing::MOST_CHOICES_BY_TABLE;
use running::{Fit, Halt};

/// After so many games in a row without a round, there will be none.
const MOST_EMPTY_GAMES: u64 = 200;

/// A piece of work, of a few hundredths of a second.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub struct Batch {
    /// No two batches of a study have the same, so none sees another's games.
    pub(super) number: u64,
    pub(super) purpose: Purpose,
    pub(super) shape: GameShape,
    /// The batch ends with so many rounds, or sooner if it has taken so much work.
    pub(super) rounds: u64,
    pub(super) work: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Purpose {
    /// Every reply is tried at each choice, to the end of the round or some rounds further.
    Learn {
        looks_ahead: bool,
    },
    /// The same, with what the later rounds bring kept apart.
    LookAhead,
    Pilot,
    /// This reply is given wherever its rule applies and the program takes it.
    Rival {
        rule: usize,
        reply: usize,
    },
    Count {
        is_last: bool,
    },
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct GameShape {
    /// How many rounds a game has, unless the program ends it sooner.
    pub length: u64,
    /// How many of those are counted.
    pub counted: u64,
    /// Whether a random number of rounds, up to an eighth of the length, is played first. Then the
    /// count does not begin and end at the same place in a deck in every game.
    pub warms_up: bool,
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
    /// Chooses among replies, as under `run --answer`.
    dice: Dice,
    /// Draws the new seeds, and all else that `run` would not draw.
    own_dice: Dice,
    /// The score that each round begins with, once one has begun.
    stake: Option<Number>,
    /// The machine's count of statements when the round began.
    round_began: u64,
    /// How many choices the round has had.
    choices: u32,
}

struct Player<'study> {
    game: &'study Game,
    table: &'study Table,
    batch: Batch,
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
            batch,
            tally: Tally { coverage: vec![0; self.work.len()], ..Tally::default() },
            fits: BTreeMap::new(),
            steps: Vec::new(),
            round_memory: None,
        };
        let study_seed = Xoshiro256PlusPlus::seed_from_u64(self.setup.seed).next_u64();
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(study_seed ^ batch.number);
        let mut empty_games = 0;
        loop {
            let seed = seeds.next_u64();
            let (machine, rounds) =
                player.play_game(seed).map_err(|trouble| player.explain(trouble, seed))?;
            empty_games = if rounds == 0 { empty_games + 1 } else { 0 };
            if let (MOST_EMPTY_GAMES, Some(round)) = (empty_games, self.round) {
                let line = round.line;
                return Err(
                    format!("the program ends without playing a round from line {line}").into()
                );
            }
            // Without chance, another game would be the same again.
            let is_enough = player.is_spent(0) || !(self.is_random() || player.is_learning());
            if is_enough && player.tally.rounds() > 0 {
                player.tally.stakes = self.prizes.stakes(&machine);
                return Ok(player.tally);
            }
        }
    }
}

impl Player<'_> {
    fn is_learning(&self) -> bool {
        matches!(self.batch.purpose, Purpose::Learn { .. } | Purpose::LookAhead)
    }

    /// Whether the batch has had its rounds or its work, with so many rounds not yet in its tally.
    fn is_spent(&self, rounds: u64) -> bool {
        self.tally.rounds() + rounds >= self.batch.rounds || self.tally.work >= self.batch.work
    }

    /// Returns the machine as the game left it, and how many rounds were played.
    fn play_game(&mut self, seed: u64) -> Result<(Machine, usize), Trouble> {
        let mut run = Run {
            machine: self.game.machine_for(seed)?,
            dice: Dice::new(seed),
            own_dice: Dice::new(seed.rotate_left(32)),
            stake: None,
            round_began: 0,
            choices: 0,
        };
        self.tally.work += work::FOR_A_COPY;
        self.steps.clear();
        self.round_memory = None;
        let GameShape { length, warms_up, .. } = self.batch.shape;
        let warm_up = if warms_up { run.own_dice.roll(length as usize / 8 + 1) } else { 0 };
        let mut rounds = self.play_rounds(&mut run, warm_up)?;
        rounds.iter().for_each(|round| self.tally.widen_range((round.result, round.result)));

        let played = rounds.len();
        let rounds = &mut rounds[warm_up.min(played)..];
        if rounds.len() as u64 == length {
            self.tally.add_drift(rounds);
        }
        let sample = self.sample(rounds, &mut run.own_dice);
        self.tally.count(sample);
        let share = sample.len() as f64 / played.max(1) as f64;
        self.tally.seconds += share * run.machine.clock().as_secs_f64();
        Ok((run.machine, played))
    }

    /// The rounds of a game that count. Each has the same chance, whether it is early or late.
    fn sample<'all>(&self, rounds: &'all mut [Round], dice: &mut Dice) -> &'all [Round] {
        let Purpose::Count { is_last } = self.batch.purpose else { return rounds };
        let [length, counted] =
            [self.batch.shape.length, self.batch.shape.counted].map(|it| it as usize);
        let mut wanted = (rounds.len() * counted + dice.roll(length)) / length;
        if is_last {
            wanted = wanted.min((self.batch.rounds - self.tally.rounds()) as usize);
        }
        if wanted < rounds.len() {
            (0..wanted)
                .for_each(|index| rounds.swap(index, index + dice.roll(rounds.len() - index)));
        }
        &rounds[..wanted]
    }

    fn play_rounds(&mut self, run: &mut Run, warm_up: usize) -> Result<Vec<Round>, Trouble> {
        let halt = self.begin_game(run)?;
        let mut halt = self.finish_round(run, halt, self.is_learning())?;
        if self.game.round.is_none() {
            let result = self.game.score_in(&run.machine)?.to_f64();
            self.tally.ended_games += 1;
            return Ok(vec![Round { result, draw: self.game.fingerprint(&run.machine) }]);
        }
        let is_counting = matches!(self.batch.purpose, Purpose::Count { .. });
        let mut cycle = self.game.fraction_generators().next().is_none().then(CycleFinder::default);
        let mut rounds = Vec::new();
        while halt == Halt::RoundStart {
            let counted = rounds.len().saturating_sub(warm_up) as u64;
            if counted == self.batch.shape.length
                || (counted > 0 && !is_counting && self.is_spent(counted))
            {
                return Ok(rounds);
            }
            let stake = self.prepare_round(run)?;
            let memory = run.machine.view().memory();
            match &mut self.round_memory {
                Some(kept) => kept.copy_cells_from(memory),
                None => self.round_memory = Some(memory.clone()),
            }
            let before = self.game.fingerprint(&run.machine);

            let first_halt = self.begin_round(run)?;
            halt = self.finish_round(run, first_halt, self.is_learning())?;
            // A program may come to the round's line only to find that the game is over.
            if halt == Halt::End && self.round_memory.as_ref() == Some(run.machine.view().memory())
            {
                break;
            }
            let after = self.game.fingerprint(&run.machine);
            // A game that draws only before its first round is told apart by that draw.
            let draw = after.filter(|_| after != before || rounds.len() == warm_up);
            if let Some(length) =
                after.filter(|_| after != before).and_then(|it| cycle.as_mut()?.look_at(it))
            {
                self.tally.add_cycle(length);
            }
            rounds.push(Round { result: change(stake, self.game.score_in(&run.machine)?), draw });
        }
        self.tally.ended_games += 1;
        Ok(rounds)
    }

    /// Puts the score back, and returns it.
    ///
    /// A fraction generator gets a new seed too. Its rounding merges different seeds into one
    /// sequence within a few thousand draws, so that long games would be copies of each other.
    /// If the round is yet to use the last draw, only the last digits of that are changed.
    fn prepare_round(&mut self, run: &mut Run) -> Result<Number, Trouble> {
        let stake = run.stake.map_or_else(|| self.game.score_in(&run.machine), Ok)?;
        run.stake = Some(stake);
        self.set(run, self.game.score, stake);
        for (cell, is_idle) in self.game.fraction_generators() {
            let bits = run.own_dice.bits();
            let held = run.machine.view().memory().get(cell).as_number();
            let seed = if is_idle {
                Some(FRACTIONS.value(bits))
            } else {
                held.map(|it| dithered(it, bits))
            };
            seed.into_iter().for_each(|seed| self.set(run, cell, seed));
        }
        Ok(stake)
    }

    fn renew_seeds<'game>(
        &mut self,
        run: &mut Run,
        renewals: impl IntoIterator<Item = &'game (Cell, SeedRange)>,
    ) {
        for &(cell, range) in renewals {
            let seed = range.value(run.own_dice.bits());
            self.set(run, cell, seed);
        }
    }

    fn set(&mut self, run: &mut Run, cell: Cell, value: Number) {
        run.machine.preset(cell, Value::Number(value));
        self.steps.push(Step::Set(cell, value));
    }

    fn explain(&self, trouble: Trouble, seed: u64) -> OddsError {
        let error = match trouble {
            Trouble::Unusable(cause) => return OddsError::Unusable(cause),
            Trouble::Basic(error) => error,
        };
        let Game { listing, setup, .. } = self.game;
        let mut explanation = diagnose(&error, listing).explanation(usize::MAX);
        explanation.extend(match error.inner.kind {
            ErrorKind::NoSuchTarget(target) => {
                let name = match target {
                    Target::Line(number) => number.integer_part().to_string(),
                    Target::Label(label) => format!("\"{label}\""),
                };
                Some(format!(
                    "note: if that jump ends the game, give --end {name}, or add the comment ' @end {name}"
                ))
            }
            _ => setup.other_starts(listing, self.game.script()),
        });
        let round_memory = self.round_memory.as_ref();
        let failure = Failure { error: &error, seed, steps: &self.steps, round_memory };
        OddsError::Basic { explanation, replay: Box::new(Replay::of(self.game, &failure)) }
    }
}

/// The machine's own subtraction leaves no binary residue.
fn change(before: Number, after: Number) -> f64 {
    after.minus(before).map_or_else(|_| after.to_f64() - before.to_f64(), Number::to_f64)
}

/// Brent's method: the generator's state after each round is compared with that after one earlier
/// round, which moves up at each power of two.
#[derive(Default)]
struct CycleFinder {
    earlier: Option<(u64, u64)>,
    rounds: u64,
    has_found: bool,
}

impl CycleFinder {
    /// Returns the length of the cycle, once.
    fn look_at(&mut self, state: u64) -> Option<u64> {
        self.rounds += 1;
        if let Some((round, earlier)) = self.earlier
            && !self.has_found
            && earlier == state
        {
            self.has_found = true;
            return Some(self.rounds - round);
        }
        if self.rounds.is_power_of_two() {
            self.earlier = Some((self.rounds, state));
        }
        None
    }
}
