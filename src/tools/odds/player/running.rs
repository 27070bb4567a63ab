//! Runs the machine from one question to the next, and answers by the rules.

use super::{Player, Run, Trouble};
use crate::computer::basic::{ErrorKind, Position};
use crate::computer::charset::{self, Code};
use crate::computer::machine::{Machine, QuestionId, Stop};
use crate::computer::syntax::{self, Item, Node};
use crate::tools::odds::game::rules_for;
use crate::tools::odds::replay::Step;
use crate::tools::odds::work;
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
    replies: Vec<Reply>,
}

struct Reply {
    typed: Vec<Code>,
    /// Parsing an expression takes far longer than working it out, so it is done once.
    parsed: Option<Item>,
    work: u64,
}

impl Player<'_> {
    /// Runs to the first question or the first round. A program may begin at the line that ends it.
    pub(super) fn begin_game(&mut self, run: &mut Run) -> Result<Halt, Trouble> {
        let first = run.machine.next_position();
        let is_at_round = self.game.round.is_some_and(|round| Some(round.position) == first);
        if is_at_round { Ok(Halt::RoundStart) } else { self.leave_goal(run) }
    }

    /// Goes on from the first statement of a round.
    pub(super) fn begin_round(&mut self, run: &mut Run) -> Result<Halt, Trouble> {
        self.steps.push(Step::RoundBegins);
        run.round_began = run.machine.statements();
        run.choices = 0;
        self.leave_goal(run)
    }

    fn leave_goal(&mut self, run: &mut Run) -> Result<Halt, Trouble> {
        let stop = self.run_until(&mut run.machine, 1, [None; 2]);
        self.go_on(run, stop)
    }

    /// Notes which statements run, and their work.
    fn run_until(
        &mut self,
        machine: &mut Machine,
        budget: u64,
        goals: [Option<Position>; 2],
    ) -> Stop {
        let (coverage, costs) = (&mut self.tally.coverage[..], &self.game.work[..]);
        let mut work = 0;
        let stop = machine.run_until(budget, goals, |position, ifs_held| {
            coverage[position.ordinal()] |= 1 << ifs_held.min(63);
            work += costs[position.ordinal()];
        });
        self.tally.work += work;
        stop
    }

    fn go_on(&mut self, run: &mut Run, mut stop: Stop) -> Result<Halt, Trouble> {
        self.tally.work += work::FOR_A_HALT;
        let goal = self.game.round.map(|round| round.position);
        let end = self.game.end.and_then(|end| end.position);
        let machine = &mut run.machine;
        loop {
            let used = machine.statements() - run.round_began;
            match stop {
                Stop::Ended | Stop::Break | Stop::Idle => return Ok(Halt::End),
                Stop::Error(error)
                    if self.game.end.is_some_and(|end| {
                        error.inner.kind == ErrorKind::NoSuchTarget(end.target)
                    }) =>
                {
                    return Ok(Halt::End);
                }
                Stop::Error(error) => return Err(Trouble::Basic(error)),
                Stop::Tape => {
                    let line = place_of(machine);
                    return Err(format!("{line} needs a tape, and `odds` plays without one").into());
                }
                _ if used >= MOST_STATEMENTS_IN_A_ROUND => {
                    return Err(self.endless(machine).into());
                }
                Stop::Input => return Ok(machine.question_id().map_or(Halt::End, Halt::Asked)),
                _ if end.is_some() && machine.next_position() == end => return Ok(Halt::End),
                _ if goal.is_some() && machine.next_position() == goal => {
                    return Ok(Halt::RoundStart);
                }
                Stop::Budget | Stop::Print | Stop::Pause | Stop::Beep(_) | Stop::Paper(_) => {}
            }
            stop = self.run_until(machine, MOST_STATEMENTS_IN_A_ROUND - used, [goal, end]);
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
        rules_for(&self.game.rules, &prompt)
            .map(|index| {
                let rule = &self.game.rules[index];
                let texts = rule.replies(machine.asks_for_text())?.iter();
                let replies = texts.filter_map(|text| machine.read_answer(text)).map(|typed| {
                    let typed =
                        typed.map_err(|unknown| format!("the rule `{}`: {unknown}", rule.given))?;
                    Ok(Reply::new(typed, machine.asks_for_text()))
                });
                Ok(Fit { rule: index, replies: replies.collect::<Result<_, String>>()? })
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
        let Some(reply) = fit.map(|fit| &fit.replies[reply]) else { return Ok(Halt::End) };
        self.tally.work += reply.work;
        // The typed reply gives the error, if there is one, just as it would be on the machine.
        let stop = reply.parsed.as_ref().and_then(|item| run.machine.take_parsed_answer(item));
        let stop = stop.unwrap_or_else(|| run.machine.take_answer(&reply.typed));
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
            _ => "--round names the line at which each round begins, and --end one at which the game is over".into(),
        };
        format!(
            "a round never ends: after {limit} statements the program is in {}, and has not {goal}. {advice}",
            place_of(machine)
        )
    }
}

impl Reply {
    fn new(typed: Vec<Code>, is_text: bool) -> Self {
        let parsed = syntax::parse_item(&charset::steps(&typed)).ok();
        let parsed = parsed.filter(|item| !is_text && matches!(item, Item::Number(_)));
        let work =
            work::of_nodes(parsed.iter().flat_map(|item| Node::from(item).with_descendants()));
        Self { typed, parsed, work }
    }
}

pub(super) fn place_of(machine: &Machine) -> String {
    machine
        .view()
        .latest()
        .map_or("the program".into(), |site| format!("line {}", site.line().number))
}
