//! Rollouts: at a choice, every reply is played out on a copy of the machine. The copies meet the
//! same cards (common random numbers), so their differences tell more than their results would.

use super::choosing::ChoicePoint;
use super::running::Halt;
use super::{Player, Purpose, Run, Trouble, change};
use crate::tools::answers::Dice;
use crate::tools::odds::replay::Step;
use crate::tools::odds::table::{Effort, Situation};
use crate::tools::odds::work;

/// A situation whose best reply is clear is tried at one meeting in so many.
const TRIED_WHEN_CLEAR: usize = 8;
/// A choice that has effects after its own round is followed for so many more.
const MOST_ROUNDS_AHEAD: usize = 24;

/// One reply, played out.
struct Rollout {
    run: Box<Run>,
    halt: Halt,
    /// What has been done to this copy, for replaying an error.
    steps: Vec<Step>,
    /// What the rest of the choice's own round has brought, and what later rounds have.
    now: f64,
    later: f64,
}

/// A rollout for each reply; `None` for a reply that is not tried, or that the program refuses.
type Trial = Vec<Option<Rollout>>;

impl Player<'_> {
    /// Adds a trial of every reply to the evidence, with as much effort as the table asks for.
    pub(super) fn try_every_reply(
        &mut self,
        run: &mut Run,
        choice: &ChoicePoint,
    ) -> Result<(), Trouble> {
        let table = self.table;
        let (repeats, beaten) = match table.effort(&choice.situation) {
            Effort::Clear if run.own_dice.roll(TRIED_WHEN_CLEAR) != 0 => return Ok(()),
            Effort::Clear | Effort::Full => (1, &[][..]),
            Effort::Close { repeats, beaten } => (*repeats, &beaten[..]),
        };
        let ranking = table.ranking(&choice.situation);
        let is_tried = |reply: usize| {
            ranking.is_none_or(|taken| taken.contains(&reply))
                && beaten.iter().all(|it| it.0 != reply)
        };
        let first = self.trial(run, choice, is_tried)?;
        if self.batch.purpose == Purpose::LookAhead {
            let later = self.results(&first, |rollout| rollout.later);
            // A small effect shows sooner with all the situations of a rule taken together.
            let any = Situation { rule: choice.situation.rule, known: Vec::new() };
            for situation in [&choice.situation, &any] {
                self.tally.later_evidence.of(situation, choice.replies).add_trial(&later);
            }
        }
        let looks_ahead = self.batch.purpose == Purpose::Learn { looks_ahead: true };
        let worth = |rollout: &Rollout| rollout.now + if looks_ahead { rollout.later } else { 0.0 };
        let mut sums = self.results(&first, worth);

        // The repeats share whatever is already drawn, so together they count as one trial.
        let mut trials = 1.0;
        let state = self.game.fingerprint(&run.machine);
        let has_drawn =
            first.iter().flatten().any(|it| self.game.fingerprint(&it.run.machine) != state);
        let renewals = self.game.question_renewals.get(&choice.question.position());
        for renewals in renewals.filter(|_| has_drawn).into_iter().cycle().take(repeats - 1) {
            let steps = self.steps.len();
            let mut other = Run { own_dice: Dice::new(run.own_dice.bits()), ..run.clone() };
            self.renew_seeds(&mut other, renewals);
            // An error here could not be replayed. The first trials will meet it too.
            if let Ok(trial) = self.trial(&other, choice, is_tried) {
                for (sum, result) in sums.iter_mut().zip(self.results(&trial, worth)) {
                    *sum = sum.zip(result).map(|(sum, result)| sum + result);
                }
                trials += 1.0;
            }
            self.steps.truncate(steps);
        }
        sums.iter_mut().flatten().for_each(|sum| *sum /= trials);
        // A beaten reply keeps its distance from the best.
        for &(reply, deficit) in beaten {
            let best = ranking.and_then(|ranking| sums[ranking[0]]);
            sums[reply] = Some(best.unwrap_or_default() - deficit);
        }
        self.tally.evidence.of(&choice.situation, choice.replies).add_trial(&sums);
        Ok(())
    }

    /// With the sign that makes more better.
    fn results(&self, trial: &Trial, worth: impl Fn(&Rollout) -> f64) -> Vec<Option<f64>> {
        trial.iter().map(|rollout| Some(self.game.sign() * worth(rollout.as_ref()?))).collect()
    }

    fn trial(
        &mut self,
        run: &Run,
        choice: &ChoicePoint,
        is_tried: impl Fn(usize) -> bool,
    ) -> Result<Trial, Trouble> {
        let roll_out =
            |reply| if is_tried(reply) { self.roll_out(run, choice, reply) } else { Ok(None) };
        let mut trial: Trial = (0..choice.replies).map(roll_out).collect::<Result<_, _>>()?;
        if matches!(self.batch.purpose, Purpose::LookAhead | Purpose::Learn { looks_ahead: true }) {
            self.look_ahead(trial.iter_mut().flatten().collect(), run.own_dice.clone())?;
        }
        Ok(trial)
    }

    fn roll_out(
        &mut self,
        run: &Run,
        choice: &ChoicePoint,
        reply: usize,
    ) -> Result<Option<Rollout>, Trouble> {
        let steps = self.steps.len();
        self.tally.work += work::FOR_A_COPY;
        let mut copy = Box::new(run.clone());
        let Some(halt) = self.offer(&mut copy, choice, reply)? else {
            self.steps.truncate(steps);
            return Ok(None);
        };
        let halt = self.finish_round(&mut copy, halt, false)?;
        // Counted from the choice, so that a large purse costs no precision.
        let before = self.game.score_in(&run.machine).unwrap_or_default();
        let now = change(before, self.game.score_in(&copy.machine)?);
        Ok(Some(Rollout { run: copy, halt, steps: self.steps.split_off(steps), now, later: 0.0 }))
    }

    /// Plays the rollouts on, round by round with the same luck, until nothing tells them apart.
    /// The average is taken over rounds, so a game that has ended has nothing more to compare.
    fn look_ahead(
        &mut self,
        mut rollouts: Vec<&mut Rollout>,
        mut dice: Dice,
    ) -> Result<(), Trouble> {
        for _ in 0..MOST_ROUNDS_AHEAD {
            if rollouts.iter().any(|rollout| rollout.halt != Halt::RoundStart) {
                break;
            }
            let luck = dice.bits();
            for rollout in &mut rollouts {
                self.go_on_with(rollout, |player, run| {
                    run.dice = Dice::new(luck);
                    run.own_dice = Dice::new(!luck);
                    player.prepare_round(run)?;
                    player.renew_seeds(run, &player.game.round_renewals);
                    Ok(())
                })?;
            }
            let memories = rollouts.iter().map(|it| it.run.machine.view().memory());
            if memories.clone().zip(memories.skip(1)).all(|(one, next)| one == next) {
                break;
            }
            for rollout in &mut rollouts {
                let (halt, result) = self.go_on_with(rollout, |player, run| {
                    let stake = player.game.score_in(&run.machine)?;
                    let halt = player.begin_round(run)?;
                    let halt = player.finish_round(run, halt, false)?;
                    Ok((halt, change(stake, player.game.score_in(&run.machine)?)))
                })?;
                rollout.halt = halt;
                rollout.later += result;
            }
        }
        Ok(())
    }

    /// After an error in `play`, the rollout's steps stay among the player's, for the replay.
    fn go_on_with<Outcome>(
        &mut self,
        rollout: &mut Rollout,
        play: impl FnOnce(&mut Self, &mut Run) -> Result<Outcome, Trouble>,
    ) -> Result<Outcome, Trouble> {
        let steps = self.steps.len();
        self.steps.append(&mut rollout.steps);
        let outcome = play(self, &mut rollout.run)?;
        rollout.steps = self.steps.split_off(steps);
        Ok(outcome)
    }
}
