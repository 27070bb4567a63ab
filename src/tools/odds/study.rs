//! The plan of work: learn a table, try fixed replies against it, and count what it is worth.
//!
//! Every budget is in the units of `work`, so that no default run takes much longer than another.
//!
//! In learning, every reply at a choice is played to the end of the round on a copy of the machine,
//! and up to 24 rounds further if choices prove to affect later rounds. The table is improved nine
//! times, and the last trials go to the close calls.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::doubts::{Played, Rival};
use super::game::Game;
use super::player::{GameShape, Purpose};
use super::{Batch, Odds, OddsError, Table, Tally};

/// So many rounds are counted by default, and at most so many are learnt from.
const USUAL_ROUNDS: u64 = 1_000_000;
const WORK_FOR_COUNTING: u64 = 1_500_000_000;
const WORK_FOR_LEARNING: u64 = 1_700_000_000;
const WORK_FOR_LOOKING_AHEAD: u64 = 30_000_000;
const WORK_FOR_RIVALS: u64 = 60_000_000;
/// A few hundredths of a second.
const WORK_FOR_A_BATCH: u64 = 8_000_000;
/// A game is never cut short while it is counted, so this bounds the wait after Ctrl-C.
const WORK_FOR_A_GAME: u64 = 30_000_000;

/// What is estimated is the average round of a game of this length, whatever `--rounds` says.
/// With its warm-up, a game stays under the 1000 rounds that overflow many a program's counter.
const ROUNDS_IN_A_GAME: u64 = 800;
/// The interval is taken from games, so there must be several.
const FEWEST_GAMES: u64 = 20;
/// It takes more to see whether early and late rounds differ, as they may if something builds up.
const GAMES_FOR_DRIFT: u64 = 200;
const WORK_FOR_DRIFT: u64 = 300_000_000;
/// A first look, or a pilot, plays so many rounds to see what they cost.
const ROUNDS_IN_A_LOOK: u64 = 1000;
/// Learning aims to meet the average situation so often.
const MEETINGS_WANTED: u64 = 1050;
const FEWEST_LEARNING_ROUNDS: u64 = 100_000;
/// With `--rounds`, learning takes at most so many times as many, or else `LEARNING_FLOOR`.
const LEARNT_FOR_EACH_COUNTED: u64 = 3;
const LEARNING_FLOOR: u64 = 25_000;
/// The table is improved after each stage of learning. A stage has so many shares of the budget,
/// and keeps so much of the evidence before it, which came of a poorer table.
const STAGES: [(u64, f64); 9] = [
    (1, 0.25),
    (1, 0.25),
    (1, 0.25),
    (1, 0.25),
    (2, 0.25),
    (2, 0.25),
    (8, 0.25),
    (8, 1.0),
    (8, 1.0),
];
const SHARES: u64 = 32;
/// From this stage on the table has settled, and the trials go to its close calls.
const FIRST_FOCUSED_STAGE: usize = 6;
const BATCHES_IN_A_WAVE: u64 = 256;

/// In their order. Without a table to learn, a study begins with the pilot.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    FirstLook,
    /// Finds out whether a choice has effects after its own round.
    LookingAhead,
    /// With the index of its stage.
    Learning(usize),
    /// Measures the cost of a round, and the length of a game, under the final table.
    Pilot,
    /// With the index of a fixed reply.
    Rival(usize),
    Counting,
}

/// Batches that can be played at the same time.
pub struct Wave {
    pub batches: Vec<Batch>,
    pub table: Arc<Table>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StudyProgress {
    /// What is being done, such as "counting".
    pub doing: &'static str,
    /// How much of that is done, from 0 to 1.
    pub fraction: f64,
}

pub struct Study {
    game: Game,
    /// `None` before the first wave.
    phase: Option<Phase>,
    /// How many rounds the person has asked to have counted.
    wanted_rounds: Option<u64>,
    rounds_to_learn: u64,
    rounds_to_count: u64,
    /// As the latest phase has found it. A poor table can make rounds far longer than a good one.
    work_per_round: u64,
    /// How many rounds a game has on average.
    rounds_per_game: u64,
    shape: GameShape,
    looks_ahead: bool,
    table: Arc<Table>,
    /// The rounds and the work of the phase in hand.
    spent: (u64, u64),
    pilot: Tally,
    played: Played,
    next_batch: u64,
    batches_in_wave: usize,
    /// How many of the latest wave's batches have been added up.
    batches_added: usize,
    /// The outcomes that wait for that of an earlier batch, by their index in the wave.
    early: BTreeMap<usize, Result<Tally, OddsError>>,
    is_cut_short: bool,
}

impl Study {
    pub fn new(game: Game, wanted_rounds: Option<u64>) -> Self {
        let length = if game.round.is_some() { ROUNDS_IN_A_GAME } else { 1 };
        let rivals = game.fixed_replies().map(|(rule, reply)| Rival {
            rule,
            reply,
            average: <_>::default(),
        });
        Self {
            played: Played {
                learnt: Tally::default(),
                rivals: rivals.collect(),
                counted: Tally::default(),
            },
            game,
            phase: None,
            wanted_rounds,
            rounds_to_learn: 0,
            rounds_to_count: 0,
            work_per_round: 1,
            rounds_per_game: length,
            shape: GameShape { length, counted: length, warms_up: false },
            looks_ahead: false,
            table: Arc::default(),
            spent: (0, 0),
            pilot: Tally::default(),
            next_batch: 0,
            batches_in_wave: 0,
            batches_added: 0,
            early: BTreeMap::new(),
            is_cut_short: false,
        }
    }

    /// Ask only once the tallies of the last wave have been taken. `None` when all is done.
    pub fn next_wave(&mut self) -> Option<Wave> {
        let phase = self.next_phase();
        self.phase = Some(phase);
        let mut batches = match phase {
            Phase::FirstLook => self.spread(self.learning(), ROUNDS_IN_A_LOOK, WORK_FOR_A_BATCH),
            Phase::LookingAhead => {
                self.spread(Purpose::LookAhead, 4 * ROUNDS_IN_A_LOOK, WORK_FOR_LOOKING_AHEAD)
            }
            Phase::Learning(stage) => {
                let part = |whole: u64| (whole * STAGES[stage].0).div_ceil(SHARES);
                self.spread(self.learning(), part(self.rounds_to_learn), part(WORK_FOR_LEARNING))
            }
            Phase::Pilot => vec![self.batch(Purpose::Pilot, ROUNDS_IN_A_LOOK, WORK_FOR_A_GAME)],
            Phase::Rival(index) => self.rival_batches(index),
            Phase::Counting => self.counting_batches(),
        };
        for batch in &mut batches {
            self.next_batch += 1;
            batch.number = self.next_batch;
        }
        self.spent = (0, 0);
        self.batches_in_wave = batches.len();
        self.batches_added = 0;
        self.early.clear();
        (!batches.is_empty()).then(|| Wave { batches, table: Arc::clone(&self.table) })
    }

    /// Takes the outcome of the latest wave's batch with this `index`. Outcomes may come in any
    /// order. They are added up in the wave's order, so that the report is the same whoever played.
    pub fn take(
        &mut self,
        index: usize,
        played: Result<Tally, OddsError>,
    ) -> Result<(), OddsError> {
        self.early.insert(index, played);
        while let Some(played) = self.early.remove(&self.batches_added) {
            self.batches_added += 1;
            match (self.phase, played) {
                (Some(Phase::Rival(rival)), Ok(tally)) if tally.endless_rounds == 0 => {
                    self.played.rivals[rival].average.merge(tally.average)
                }
                // A fixed reply that fails, or that never ends a round, is no rival.
                (Some(Phase::Rival(_)), _) => {}
                (_, played) => self.add(played?)?,
            }
        }
        Ok(())
    }

    fn add(&mut self, tally: Tally) -> Result<(), OddsError> {
        self.spent = (self.spent.0 + tally.rounds(), self.spent.1 + tally.work);
        match self.phase {
            Some(Phase::Counting) => self.played.counted.merge(tally),
            Some(Phase::Pilot) => self.pilot.merge(tally),
            _ => self.played.learnt.merge(tally),
        }
        Ok(self.played.learnt.evidence.refuse_if_too_many(&self.game.facts)?)
    }

    /// The person will wait no longer. If nothing is counted yet, a few short waves are still to come.
    pub fn cut_short(&mut self) {
        self.is_cut_short = true;
        if matches!(self.phase, Some(Phase::Rival(_) | Phase::Counting)) {
            self.plan_counting();
        }
    }

    pub fn progress(&self) -> StudyProgress {
        let of_wave = self.batches_added as f64 / self.batches_in_wave.max(1) as f64;
        let (doing, fraction) = match self.phase {
            None | Some(Phase::FirstLook | Phase::LookingAhead) => ("starting", 0.0),
            Some(Phase::Learning(stage)) => {
                let earlier: u64 = STAGES[..stage].iter().map(|(share, _)| share).sum();
                let done = earlier as f64 + STAGES[stage].0 as f64 * of_wave;
                ("finding the best replies", done / SHARES as f64)
            }
            Some(Phase::Pilot | Phase::Rival(_) | Phase::Counting) => {
                let counted = self.played.counted.rounds() as f64;
                ("counting rounds", counted / self.rounds_to_count.max(1) as f64)
            }
        };
        StudyProgress { doing, fraction: fraction.min(1.0) }
    }

    pub fn finish(mut self) -> Odds {
        // A refusal that only the counting has met rules a reply out all the same.
        let refusals = std::mem::take(&mut self.played.counted.evidence);
        self.played.learnt.evidence.merge(refusals);
        self.played.rivals.retain(|rival| rival.average.rounds > 0);
        Odds::new(&self.game, &self.played, self.is_cut_short)
    }

    /// Draws the conclusions of the phase that is over, and prepares the next.
    fn next_phase(&mut self) -> Phase {
        let (rounds, work) = self.spent;
        let is_typical = self.phase != Some(Phase::LookingAhead);
        if let Some(cost) =
            work.checked_div(rounds).filter(|_| is_typical && self.phase != Some(Phase::Counting))
        {
            self.work_per_round = cost.max(1);
        }
        let rival_from = |index: usize, study: &Self| match index < study.played.rivals.len() {
            true if !study.is_cut_short => Phase::Rival(index),
            _ => Phase::Counting,
        };
        let next = match self.phase {
            Some(Phase::Counting) => return Phase::Counting,
            Some(Phase::Rival(index)) => return rival_from(index + 1, self),
            Some(Phase::Pilot) if self.pilot.rounds() > 0 => {
                self.plan_counting();
                return rival_from(0, self);
            }
            Some(Phase::Pilot) => Phase::Pilot,
            _ if self.is_cut_short || !self.game.is_learnt() => Phase::Pilot,
            None => Phase::FirstLook,
            Some(Phase::FirstLook) if self.game.round.is_some() => Phase::LookingAhead,
            Some(Phase::FirstLook | Phase::LookingAhead) => {
                self.looks_ahead = self.played.learnt.later_evidence.has_clear_lead();
                self.rounds_to_learn = self.rounds_to_learn_from();
                Phase::Learning(0)
            }
            Some(Phase::Learning(stage)) if stage + 1 < STAGES.len() => Phase::Learning(stage + 1),
            Some(Phase::Learning(_)) => Phase::Pilot,
        };
        let evidence = &mut self.played.learnt.evidence;
        let is_focused = matches!(next, Phase::Learning(FIRST_FOCUSED_STAGE..));
        self.table = Arc::new(Table::of(evidence, is_focused));
        if let Phase::Learning(stage) = next {
            evidence.fade(STAGES[stage].1);
        }
        next
    }

    fn learning(&self) -> Purpose {
        Purpose::Learn { looks_ahead: self.looks_ahead }
    }

    fn rounds_to_learn_from(&self) -> u64 {
        let Tally { evidence, average, .. } = &self.played.learnt;
        let meetings: u64 = evidence.0.values().map(|met| met.meetings()).sum();
        let wanted = MEETINGS_WANTED * evidence.0.len() as u64 * average.rounds / meetings.max(1);
        let allowed = self.wanted_rounds.map_or(USUAL_ROUNDS, |rounds| {
            rounds.saturating_mul(LEARNT_FOR_EACH_COUNTED).clamp(LEARNING_FLOOR, USUAL_ROUNDS)
        });
        wanted.max(FEWEST_LEARNING_ROUNDS).min(allowed)
    }

    /// Decides from the pilot how long a game is, and how many of its rounds count.
    fn plan_counting(&mut self) {
        let mut length = if self.game.round.is_some() { ROUNDS_IN_A_GAME } else { 1 };
        while length > 1 && length * self.work_per_round > WORK_FOR_A_GAME {
            length /= 2;
        }
        let natural_length = self.pilot.rounds().checked_div(self.pilot.ended_games);
        self.rounds_per_game = natural_length.unwrap_or(length).clamp(1, length);

        let affordable = |work: u64| (work / self.work_per_round).clamp(1, USUAL_ROUNDS);
        let wanted =
            self.wanted_rounds.unwrap_or_else(|| round_down(affordable(WORK_FOR_COUNTING)));
        let for_drift = WORK_FOR_DRIFT / (self.rounds_per_game * self.work_per_round);
        let games = if self.game.has_memory() { for_drift.min(GAMES_FOR_DRIFT) } else { 0 };
        let enough_games = games.max(FEWEST_GAMES) * self.rounds_per_game;
        self.rounds_to_count = match self.played.counted.rounds() {
            _ if !self.game.is_random() => wanted.min(length),
            0 if self.is_cut_short => {
                wanted.min(affordable(WORK_FOR_A_GAME)).min(FEWEST_GAMES * ROUNDS_IN_A_GAME)
            }
            so_far if self.is_cut_short => so_far,
            _ => wanted,
        };
        // With few rounds to count, games keep their length, and only a sample of each is counted.
        let is_sampled = self.game.is_random() && !self.is_cut_short && wanted < enough_games;
        self.shape = GameShape {
            length,
            counted: if is_sampled { (wanted * length / enough_games).max(1) } else { length },
            warms_up: self.game.is_random() && natural_length.is_none(),
        };
    }

    fn batch(&self, purpose: Purpose, rounds: u64, work: u64) -> Batch {
        Batch { number: 0, purpose, shape: self.shape, rounds, work }
    }

    /// Batches for so many `rounds`, or for fewer if those would take more than `work`.
    fn spread(&self, purpose: Purpose, rounds: u64, work: u64) -> Vec<Batch> {
        let rounds = rounds.min(work / self.work_per_round).max(1);
        // Late rounds may have situations of their own, so a batch should hold a whole game.
        let each =
            (self.shape.length * self.work_per_round).clamp(WORK_FOR_A_BATCH, WORK_FOR_A_GAME);
        let count = (rounds * self.work_per_round / each).clamp(1, rounds);
        let batch = self.batch(purpose, rounds.div_ceil(count), (work / count).min(2 * each));
        vec![batch; count as usize]
    }

    fn rival_batches(&self, index: usize) -> Vec<Batch> {
        let Rival { rule, reply, .. } = self.played.rivals[index];
        let purpose = Purpose::Rival { rule, reply };
        if !self.game.is_random() {
            return vec![self.batch(purpose, self.rounds_to_count, WORK_FOR_A_GAME)];
        }
        let rounds = (self.rounds_to_count / 10).max(2 * ROUNDS_IN_A_LOOK);
        let mut batches =
            self.spread(purpose, rounds, WORK_FOR_RIVALS / self.played.rivals.len() as u64);
        // A small budget must still hold enough games for an interval.
        let planned: u64 = batches.iter().map(|batch| batch.rounds).sum();
        let length = (planned / FEWEST_GAMES).clamp(1, self.shape.length);
        batches
            .iter_mut()
            .for_each(|batch| batch.shape = GameShape { length, counted: length, ..self.shape });
        batches
    }

    /// A batch counts its last game whole, since cutting it would favour early rounds. Only the
    /// last batch of all cuts one, to make the count exact.
    fn counting_batches(&self) -> Vec<Batch> {
        let counted = self.played.counted.rounds();
        let left = self.rounds_to_count.saturating_sub(counted);
        if left == 0 || (counted > 0 && !self.game.is_random()) {
            return Vec::new();
        }
        let games = (WORK_FOR_A_BATCH / (self.rounds_per_game * self.work_per_round)).max(1);
        let rounds =
            (games * self.rounds_per_game * self.shape.counted).div_ceil(self.shape.length);
        let batch =
            |is_last, rounds| self.batch(Purpose::Count { is_last }, rounds, WORK_FOR_A_GAME);
        match (left / (rounds + self.shape.counted - 1)).min(BATCHES_IN_A_WAVE) {
            count if count > 0 && self.game.is_random() => {
                vec![batch(false, rounds); count as usize]
            }
            _ => vec![batch(true, left)],
        }
    }
}

/// To two digits.
fn round_down(count: u64) -> u64 {
    let unit = 10_u64.pow(count.ilog10().saturating_sub(1));
    count / unit * unit
}
