//! Plays a round to its end by the table, and at each choice tries what every reply would bring.

use std::collections::BTreeSet;

use super::running::{Halt, place_of};
use super::{Player, Run, Trouble};
use crate::computer::machine::QuestionId;
use crate::tools::odds::table::{Evidence, Situation};

/// While learning, one choice in so many is made by the dice, so that no situation goes unmet.
const EXPLORING: usize = 10;
/// After so many choices in one round, the dice take over from a table that may go round in a circle.
const MOST_CHOICES_BY_TABLE: u32 = 1000;
/// A reply that leads back to its own situation so many times running counts as refused, even if
/// the program changes a cell each time, such as a count of mistakes.
const MOST_RETURNS: usize = 200;

struct ChoicePoint {
    question: QuestionId,
    situation: Situation,
    /// How many replies its rule has.
    replies: usize,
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
                run.has_rolled |= replies > 1;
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
        let is_in_circle = run.choices > MOST_CHOICES_BY_TABLE;
        if run.choices == MOST_CHOICES_BY_TABLE + 1 {
            self.tally.endless_rounds += 1;
        }
        if is_trying && !is_in_circle {
            self.try_every_reply(run, choice)?;
        }
        let is_by_dice = is_in_circle || (is_trying && run.dice.roll(EXPLORING) == 0);
        let ranking = self.table.ranking(&choice.situation).filter(|_| !is_by_dice);
        let first_by_dice = if ranking.is_none() { run.dice.roll(choice.replies) } else { 0 };
        run.has_rolled |= ranking.is_none();
        let by_dice = (0..choice.replies).map(|index| (first_by_dice + index) % choice.replies);

        let mut refused = BTreeSet::new();
        for reply in ranking.unwrap_or_default().iter().copied().chain(by_dice) {
            if refused.contains(&reply) {
                continue;
            }
            match self.offer(run, choice, reply)? {
                Some(halt) => return Ok(halt),
                None => refused.insert(reply),
            };
            if self.table.ranking(&choice.situation).is_some() {
                self.evidence_for(choice).refused.insert(reply);
            }
        }
        let (line, rule) = (place_of(&run.machine), &self.game.rules[choice.situation.rule].given);
        Err(format!("{line} refuses every reply of `{rule}`, and asks again").into())
    }

    /// Each reply is played to the round's end on a copy, so all of them meet the same cards.
    fn try_every_reply(&mut self, run: &Run, choice: &ChoicePoint) -> Result<(), Trouble> {
        let taken = self.table.ranking(&choice.situation);
        let steps = self.steps.len();
        let mut results = vec![None; choice.replies];
        for (reply, result) in results.iter_mut().enumerate() {
            if taken.is_some_and(|taken| !taken.contains(&reply)) {
                continue;
            }
            let mut trial = run.clone();
            if let Some(halt) = self.offer(&mut trial, choice, reply)? {
                self.finish_round(&mut trial, halt, false)?;
                // Counted from the choice, so that a large purse costs no precision.
                let before = self.game.score_in(&run.machine).map_or(0.0, |score| score.to_f64());
                *result = Some(self.game.score_in(&trial.machine)?.to_f64() - before);
            }
            self.tally.statements += trial.machine.statements() - run.machine.statements();
            self.steps.truncate(steps);
        }
        self.evidence_for(choice).add_trial(&results);
        Ok(())
    }

    fn evidence_for(&mut self, choice: &ChoicePoint) -> &mut Evidence {
        let entry = self.tally.evidence.entry(choice.situation.clone());
        entry.or_insert_with(|| Evidence::new(choice.replies))
    }

    /// Gives `reply`. `None` if the program refuses it, and so waits at the same choice again.
    fn offer(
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
            let before = probe.machine.view().memory().clone();
            let halt = self.answer(&mut probe, choice.question, choice.situation.rule, reply);
            is_refused = halt.is_ok_and(|halt| self.is_back_at(choice, &probe, halt));
            if !is_refused || before == *probe.machine.view().memory() {
                break;
            }
        }
        self.tally.statements += probe.machine.statements() - run.machine.statements();
        self.steps.truncate(steps);
        is_refused
    }
}
