//! Runs the machine from one question to the next, and answers by the rules.

use super::{Player, Run, Trouble};
use crate::computer::charset::Code;
use crate::computer::machine::{Machine, QuestionId, Stop};
use crate::tools::odds::replay::Step;
use crate::tools::report::grouped;

/// The real machine would need some two days for so many.
const MOST_STATEMENTS_IN_A_ROUND: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Asked(QuestionId),
    RoundStart,
    End,
}

/// A rule that fits a question, with its replies as they are typed there.
pub(super) struct Fit {
    rule: usize,
    replies: Vec<Vec<Code>>,
}

impl Player<'_> {
    /// Goes on from the first statement of a round.
    pub(super) fn begin_round(&mut self, run: &mut Run) -> Result<Halt, Trouble> {
        run.round_began = run.machine.statements();
        run.choices = 0;
        let stop = run.machine.run_until(1, None);
        self.go_on(run, stop)
    }

    pub(super) fn advance(&mut self, run: &mut Run) -> Result<Halt, Trouble> {
        self.go_on(run, Stop::Budget)
    }

    fn go_on(&self, run: &mut Run, mut stop: Stop) -> Result<Halt, Trouble> {
        let goal = self.game.round.map(|round| round.position);
        let machine = &mut run.machine;
        loop {
            let used = machine.statements() - run.round_began;
            match stop {
                Stop::Ended | Stop::Break | Stop::Idle => return Ok(Halt::End),
                Stop::Error(error) => return Err(Trouble::Basic(error)),
                Stop::Tape => {
                    let line = place_of(machine);
                    return Err(format!("{line} needs a tape, and `odds` plays without one").into());
                }
                _ if used >= MOST_STATEMENTS_IN_A_ROUND => {
                    return Err(self.endless(machine).into());
                }
                Stop::Input => return Ok(machine.question_id().map_or(Halt::End, Halt::Asked)),
                _ if goal.is_some() && machine.next_position() == goal => {
                    return Ok(Halt::RoundStart);
                }
                Stop::Budget | Stop::Print | Stop::Pause | Stop::Beep(_) | Stop::Paper(_) => {}
            }
            stop = machine.run_until(MOST_STATEMENTS_IN_A_ROUND - used, goal);
        }
    }

    /// The first rule that fits the question and holds now.
    pub(super) fn rule_for(
        &mut self,
        question: QuestionId,
        machine: &Machine,
    ) -> Result<usize, String> {
        if !self.fits.contains_key(&question) {
            self.fits.insert(question, self.find_fits(machine)?);
        }
        let fits = &self.fits[&question];
        for fit in fits {
            if self.game.rules[fit.rule].holds(machine)? {
                return Ok(fit.rule);
            }
        }
        let (line, prompt) = (place_of(machine), machine.prompt().unwrap_or_default());
        let lack = if fits.is_empty() { "no rule answers it" } else { "no rule for it holds" };
        let prompt = prompt.trim();
        Err(format!("{line} asks \"{prompt}\", and {lack}: add --answer '{prompt}=REPLY'"))
    }

    fn find_fits(&self, machine: &Machine) -> Result<Vec<Fit>, String> {
        let prompt = machine.prompt().unwrap_or_default();
        let fitting = self.game.rules.iter().enumerate().filter(|(_, rule)| rule.fits(&prompt));
        fitting
            .map(|(index, rule)| {
                let texts = rule.replies(machine.asks_for_text()).iter();
                let replies =
                    texts.filter_map(|text| machine.read_answer(text)).collect::<Result<_, _>>();
                let replies =
                    replies.map_err(|unknown| format!("the rule `{}`: {unknown}", rule.given))?;
                Ok(Fit { rule: index, replies })
            })
            .collect()
    }

    /// Gives a reply of `rule`, which `rule_for` has found, and runs on.
    pub(super) fn answer(
        &mut self,
        run: &mut Run,
        question: QuestionId,
        rule: usize,
        reply: usize,
    ) -> Result<Halt, Trouble> {
        self.steps.push(Step::Reply { rule, reply, is_text: run.machine.asks_for_text() });
        let fit = self.fits[&question].iter().find(|fit| fit.rule == rule);
        let stop = run.machine.take_answer(fit.map_or(&[], |fit| &fit.replies[reply]));
        self.go_on(run, stop)
    }

    fn endless(&self, machine: &Machine) -> String {
        let limit = grouped(MOST_STATEMENTS_IN_A_ROUND);
        let goal = match self.game.round {
            Some(round) => format!("come to line {}", round.line),
            None => "ended".into(),
        };
        let since_round =
            self.steps.iter().rev().take_while(|step| matches!(step, Step::Reply { .. }));
        let advice = match (since_round.count(), self.steps.last()) {
            (1000.., Some(Step::Reply { rule, .. })) => format!(
                "It keeps asking, and was last answered by `{}`. Does it refuse that reply{}",
                self.game.rules[*rule].given,
                if self.game.round.is_some() {
                    ", or is --round wrong?"
                } else {
                    ", or need --round?"
                }
            ),
            _ => "--round names the line at which each round begins".into(),
        };
        format!(
            "a round never ends: after {limit} statements the program is in {}, and has not {goal}. {advice}",
            place_of(machine)
        )
    }
}

pub(super) fn place_of(machine: &Machine) -> String {
    machine
        .view()
        .latest()
        .map_or("the program".into(), |site| format!("line {}", site.line().number))
}
