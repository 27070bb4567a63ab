//! The plan of work: a few rounds to see how long one takes, then learning, then counting.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::game::Game;
use super::{Batch, Odds, OddsError, Table, Tally};
use crate::tools::report::grouped;

const MOST_SITUATIONS: usize = 5000;
/// So many rounds are counted by default, and at most so many are learnt from.
const USUAL_ROUNDS: u64 = 1_000_000;
/// Where rounds are long, fewer are played, so that neither part takes over so many statements.
const STATEMENTS_FOR_A_PART: u64 = 250_000_000;
const STATEMENTS_FOR_A_BATCH: u64 = 500_000;
/// The first look ends after so many rounds or so many statements.
const FIRST_LOOK: (u64, u64) = (1000, 2_000_000);
/// Learning aims to meet the average situation so often.
const MEETINGS_WANTED: u64 = 5000;
const FEWEST_LEARNING_ROUNDS: u64 = 100_000;
/// The table is improved after each stage of learning. A stage has so many shares of the rounds,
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
/// The interval is taken from games, so there must be many.
const FEWEST_GAMES: u64 = 200;
const MOST_ROUNDS_IN_A_GAME: u64 = 1000;
const BATCHES_IN_A_WAVE: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    FirstLook,
    /// With the index of its stage.
    Learning(usize),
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
    phase: Phase,
    /// How many rounds the person has asked to have counted.
    wanted_rounds: Option<u64>,
    /// Of the phase in hand.
    planned_rounds: u64,
    handed_out_rounds: u64,
    next_batch: u64,
    /// As the latest phase has found it. A poor table can make rounds far longer than a good one.
    statements_per_round: u64,
    /// The rounds and the statements of `learnt` when the phase in hand began.
    learnt_before: (u64, u64),
    wanted_for_learning: u64,
    table: Arc<Table>,
    /// The first look and the learning.
    learnt: Tally,
    counted: Tally,
    /// How many of the latest wave's batches have been added up.
    batches_added: usize,
    /// The outcomes that wait for that of an earlier batch, by their index in the wave.
    early: BTreeMap<usize, Result<Tally, OddsError>>,
    is_cut_short: bool,
}

impl Study {
    pub fn new(game: Game, wanted_rounds: Option<u64>) -> Self {
        Self {
            game,
            phase: Phase::FirstLook,
            wanted_rounds,
            planned_rounds: 0,
            handed_out_rounds: 0,
            next_batch: 0,
            statements_per_round: 1,
            learnt_before: (0, 0),
            wanted_for_learning: 0,
            table: Arc::default(),
            learnt: Tally::default(),
            counted: Tally::default(),
            batches_added: 0,
            early: BTreeMap::new(),
            is_cut_short: false,
        }
    }

    /// Ask only once the tallies of the last wave have been taken. `None` when all is done.
    pub fn next_wave(&mut self) -> Option<Wave> {
        while self.handed_out_rounds == self.planned_rounds {
            self.begin_next_phase()?;
        }
        self.batches_added = 0;
        self.early.clear();
        let mut batches = Vec::new();
        while batches.len() < BATCHES_IN_A_WAVE && self.handed_out_rounds < self.planned_rounds {
            batches.push(self.hand_out_batch());
        }
        Some(Wave { batches, table: Arc::clone(&self.table) })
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
            self.add(played?)?;
        }
        Ok(())
    }

    fn add(&mut self, tally: Tally) -> Result<(), OddsError> {
        match self.phase {
            Phase::Counting => self.counted.merge(tally),
            Phase::FirstLook | Phase::Learning(_) => self.learnt.merge(tally),
        }
        if self.learnt.evidence.len() <= MOST_SITUATIONS {
            return Ok(());
        }
        let (label, values) = self.most_varied_fact();
        Err(OddsError::Unusable(format!(
            "--by makes over {} situations, which is too many to learn: `{label}` alone has had {} values. \
             Leave it out, or coarsen it as in INT(X/10)",
            grouped(MOST_SITUATIONS as u64),
            grouped(values as u64),
        )))
    }

    /// The person will wait no longer. If nothing is counted yet, one short wave is still to come.
    pub fn cut_short(&mut self) {
        self.is_cut_short = true;
        if self.counted.rounds == 0 {
            self.begin_counting();
            let few = 4 * STATEMENTS_FOR_A_BATCH / self.statements_per_round.max(100);
            self.planned_rounds = self.planned_rounds.min(few.max(2));
        } else {
            self.planned_rounds = self.handed_out_rounds;
        }
    }

    pub fn progress(&self) -> StudyProgress {
        let share_of = |done: u64| done as f64 / self.planned_rounds.max(1) as f64;
        let (doing, fraction) = match self.phase {
            Phase::FirstLook => ("starting", 0.0),
            Phase::Learning(stage) => {
                let earlier: u64 = STAGES[..stage].iter().map(|(share, _)| share).sum();
                let own =
                    STAGES[stage].0 as f64 * share_of(self.learnt.rounds - self.learnt_before.0);
                ("finding the best replies", (earlier as f64 + own) / SHARES as f64)
            }
            Phase::Counting => ("counting rounds", share_of(self.counted.rounds)),
        };
        StudyProgress { doing, fraction: fraction.min(1.0) }
    }

    pub fn finish(mut self) -> Odds {
        // A refusal that only the counting has met rules a reply out all the same.
        let evidence = std::mem::take(&mut self.counted.evidence);
        self.learnt.merge(Tally::of_evidence(evidence));
        Odds::new(&self.game, &self.learnt, &self.counted, self.is_cut_short)
    }

    /// `None` if there is none.
    fn begin_next_phase(&mut self) -> Option<()> {
        self.handed_out_rounds = 0;
        let (rounds, statements) = (self.learnt.rounds, self.learnt.statements);
        if let Some(cost) =
            (statements - self.learnt_before.1).checked_div(rounds - self.learnt_before.0)
        {
            self.statements_per_round = cost.max(1);
        }
        self.learnt_before = (rounds, statements);
        match self.phase {
            Phase::FirstLook if self.wants_a_longer_look() => {
                self.planned_rounds = (3 * self.learnt.rounds).max(1);
            }
            Phase::FirstLook if self.game.is_learnt() => {
                self.wanted_for_learning = self.rounds_to_learn_from();
                self.begin_stage(0);
            }
            Phase::Learning(stage) if stage + 1 < STAGES.len() => self.begin_stage(stage + 1),
            Phase::FirstLook | Phase::Learning(_) => self.begin_counting(),
            Phase::Counting => {
                self.planned_rounds = 0;
                return None;
            }
        }
        Some(())
    }

    fn wants_a_longer_look(&self) -> bool {
        let (rounds, statements) = FIRST_LOOK;
        let can_show_more = self.game.is_random() || self.learnt.rounds == 0;
        can_show_more && self.learnt.rounds < rounds && self.learnt.statements < statements
    }

    fn affordable_rounds(&self) -> u64 {
        (STATEMENTS_FOR_A_PART / self.statements_per_round).clamp(1, USUAL_ROUNDS)
    }

    fn rounds_to_learn_from(&self) -> u64 {
        let meetings: u64 = self.learnt.evidence.values().map(|met| met.meetings()).sum();
        let situations = self.learnt.evidence.len() as u64;
        let wanted = MEETINGS_WANTED * situations * self.learnt.rounds / meetings.max(1);
        wanted.max(FEWEST_LEARNING_ROUNDS)
    }

    fn begin_stage(&mut self, stage: usize) {
        let (share, kept) = STAGES[stage];
        let rounds = self.wanted_for_learning.min(self.affordable_rounds());
        self.table = Arc::new(Table::of(&self.learnt.evidence));
        self.learnt.evidence.values_mut().for_each(|evidence| evidence.fade(kept));
        self.phase = Phase::Learning(stage);
        self.planned_rounds = (rounds * share).div_ceil(SHARES);
    }

    fn begin_counting(&mut self) {
        self.table = Arc::new(Table::of(&self.learnt.evidence));
        self.phase = Phase::Counting;
        self.handed_out_rounds = 0;
        let wanted = self.wanted_rounds.unwrap_or_else(|| to_two_digits(self.affordable_rounds()));
        // If all games are the same, one is enough.
        let most = if self.game.is_random() { u64::MAX } else { self.longest_game() };
        self.planned_rounds = wanted.min(most);
    }

    fn longest_game(&self) -> u64 {
        let affordable = 10 * STATEMENTS_FOR_A_BATCH / self.statements_per_round;
        if self.game.round.is_some() { affordable.clamp(1, MOST_ROUNDS_IN_A_GAME) } else { 1 }
    }

    fn hand_out_batch(&mut self) -> Batch {
        let games = if self.game.is_random() { FEWEST_GAMES } else { 1 };
        let rounds_per_game = (self.planned_rounds / games).clamp(1, self.longest_game());
        let games = STATEMENTS_FOR_A_BATCH / self.statements_per_round.max(50) / rounds_per_game;
        let rounds =
            (games.max(1) * rounds_per_game).min(self.planned_rounds - self.handed_out_rounds);
        self.handed_out_rounds += rounds;
        self.next_batch += 1;
        let is_learning = self.game.is_learnt() && self.phase != Phase::Counting;
        Batch { number: self.next_batch, rounds, rounds_per_game, is_learning }
    }

    /// Its label, and how many values it has had.
    fn most_varied_fact(&self) -> (&str, usize) {
        let mut values: BTreeMap<usize, BTreeSet<_>> = BTreeMap::new();
        for situation in self.learnt.evidence.keys() {
            for (index, known) in situation.known.iter().enumerate() {
                values.entry(index).or_default().insert(known);
            }
        }
        let counts =
            values.iter().map(|(&index, seen)| (&*self.game.facts[index].label, seen.len()));
        counts.max_by_key(|&(_, count)| count).unwrap_or_default()
    }
}

fn to_two_digits(count: u64) -> u64 {
    let unit = 10_u64.pow(count.ilog10().saturating_sub(1));
    count / unit * unit
}
