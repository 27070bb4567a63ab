//! Plays a round to its end by the table, and finds out which replies the program refuses.

use std::collections::BTreeSet;

use super::running::{Halt, place_of};
use super::{Player, Purpose, Run, Trouble};
use crate::computer::machine::QuestionId;
use crate::tools::odds::table::Situation;
use crate::tools::odds::work;

/// While learning, one choice in so many is made at random, so that no situation goes unmet.
const EXPLORING: usize = 10;
/// A table may never end a round, so after so many choices in one the rest are made at random.
pub(in crate::tools::odds) const MOST_CHOICES_BY_TABLE: u32 = 1000;
/// A reply that leads back to its own situation so many times running counts as refused, even if
/// the program changes a cell each time, such as a count of mistakes.
const MOST_RETURNS: usize = 200;

pub(super) struct ChoicePoint {
    pub question: QuestionId,
    pub situation: Situation,
    /// How many replies its rule has.
    pub replies: usize,
}

impl Player<'_> {
    /// Answers until the round is over. With `is_trying`, it gathers evidence on the way.
    pub(super) fn finish_round(
        &mut self,
        run: &mut Run,
        mut halt: Halt,
        is_trying: bool,
    ) -> Result<Halt, Trouble> {
        while let Halt::Asked(question) = halt {
            let rule = self.rule_for(question, &run.machine)?;
            let replies = self.game.rules[rule].given.replies().len();
            halt = if replies > 1 && self.game.is_learnt() {
                let situation = Situation { rule, known: self.game.known_in(&run.machine)? };
                self.choose(run, &ChoicePoint { question, situation, replies }, is_trying)?
            } else {
                // As under `run --answer`, the dice roll for every reply.
                let reply = run.dice.roll(replies);
                self.answer(run, question, rule, reply)?
            };
        }
        Ok(halt)
    }

    /// Gives the best reply that the program will take.
    fn choose(
        &mut self,
        run: &mut Run,
        choice: &ChoicePoint,
        is_trying: bool,
    ) -> Result<Halt, Trouble> {
        run.choices += 1;
        self.tally.work += self.game.work_for_a_choice;
        let is_in_circle = run.choices > MOST_CHOICES_BY_TABLE;
        if run.choices == MOST_CHOICES_BY_TABLE + 1 {
            self.tally.endless_rounds += 1;
        }
        if is_trying && !is_in_circle && self.tally.work < self.batch.work {
            self.try_every_reply(run, choice)?;
        }
        let is_by_dice = is_in_circle || (is_trying && run.dice.roll(EXPLORING) == 0);
        let ranking = self.table.ranking(&choice.situation).filter(|_| !is_by_dice);
        let first_by_dice = if ranking.is_none() { run.dice.roll(choice.replies) } else { 0 };
        let by_dice = (0..choice.replies).map(|index| (first_by_dice + index) % choice.replies);

        let fixed = match self.batch.purpose {
            Purpose::Rival { rule, reply } if rule == choice.situation.rule && !is_in_circle => {
                Some(reply)
            }
            _ => None,
        };

        let mut refused = BTreeSet::new();
        let ranked = ranking.unwrap_or_default().iter().copied();
        for reply in fixed.into_iter().chain(ranked).chain(by_dice) {
            if refused.contains(&reply) {
                continue;
            }
            match self.offer(run, choice, reply)? {
                Some(halt) => return Ok(halt),
                None => refused.insert(reply),
            };
            if self.table.ranking(&choice.situation).is_some() {
                self.tally.evidence.of(&choice.situation, choice.replies).refused.insert(reply);
            }
        }
        let (line, rule) = (place_of(&run.machine), &self.game.rules[choice.situation.rule].given);
        Err(format!("{line} refuses every reply of `{rule}`, and asks again").into())
    }

    /// Gives `reply`. `None` if the program refuses it, and so waits at the same choice again.
    pub(super) fn offer(
        &mut self,
        run: &mut Run,
        choice: &ChoicePoint,
        reply: usize,
    ) -> Result<Option<Halt>, Trouble> {
        let halt = self.answer(run, choice.question, choice.situation.rule, reply)?;
        let is_refused = self.is_back_at(choice, run, halt) && self.is_refused(run, choice, reply);
        Ok((!is_refused).then_some(halt))
    }

    fn is_back_at(&self, choice: &ChoicePoint, run: &Run, halt: Halt) -> bool {
        halt == Halt::Asked(choice.question)
            && self.game.known_in(&run.machine).is_ok_and(|known| known == choice.situation.known)
    }

    /// A reply that was taken may lead to a situation that looks the same, as a split pair can.
    /// One that is refused gets nowhere, however often it is given.
    fn is_refused(&mut self, run: &Run, choice: &ChoicePoint, reply: usize) -> bool {
        let steps = self.steps.len();
        let mut probe = run.clone();
        let mut is_refused = true;
        for _ in 0..MOST_RETURNS {
            self.tally.work += work::FOR_A_COPY;
            let before = probe.machine.view().memory().clone();
            let halt = self.answer(&mut probe, choice.question, choice.situation.rule, reply);
            is_refused = halt.is_ok_and(|halt| self.is_back_at(choice, &probe, halt));
            if !is_refused || before == *probe.machine.view().memory() {
                break;
            }
        }
        self.steps.truncate(steps);
        is_refused
    }
}
