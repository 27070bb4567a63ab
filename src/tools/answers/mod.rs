//! `--answer`: replies to INPUT, chosen by what its prompt says.

mod prompts;

use std::fmt;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng as _};

use crate::computer::charset;
use crate::computer::machine::Machine;
use crate::computer::spelling::{self, UnknownCharacter};
use crate::computer::syntax::{self, Expr};
use crate::listing::Notes;
use crate::listing::names::{read_expression, replace_names};
pub(super) use prompts::questions;

const IF: &str = " if ";

/// Where a run that only rules answer stops, unless it is told otherwise.
pub const DEFAULT_MAX_STATEMENTS: u64 = 1_000_000;

/// Read from text such as `BET=10`, `HIT=H|S` or `HIT=H if player total<17`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnswerRule {
    /// As it was given.
    text: String,
    /// What the prompt must contain, in the machine's characters.
    prompt: String,
    /// Never empty. An empty reply is ENTER alone.
    replies: Vec<String>,
    condition: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerRuleError {
    NoEqualsSign,
    UnknownCharacter(UnknownCharacter),
}

impl AnswerRule {
    /// Its replies may name cells, so their characters are checked only against a listing.
    pub fn with_names(text: &str) -> Result<Self, AnswerRuleError> {
        let equals = text.find('=').ok_or(AnswerRuleError::NoEqualsSign)?;
        let (rule, condition) = match text[equals..].to_ascii_lowercase().find(IF) {
            Some(at) => {
                (text[..equals + at].trim_end(), Some(text[equals + at + IF.len()..].trim()))
            }
            None => (text, None),
        };
        let divide = dividing_sign(rule).unwrap_or(equals);
        let (prompt, replies) = (&rule[..divide], &rule[divide + 1..]);
        let prompt =
            spelling::read_characters(prompt).map_err(AnswerRuleError::UnknownCharacter)?;
        Ok(Self {
            text: text.into(),
            prompt: charset::spell(&prompt),
            replies: replies.split('|').map(String::from).collect(),
            condition: condition.map(String::from),
        })
    }

    pub fn prompt(&self) -> &str {
        &self.prompt
    }

    pub fn replies(&self) -> &[String] {
        &self.replies
    }

    pub fn condition(&self) -> Option<&str> {
        self.condition.as_deref()
    }
}

/// Where the last `=` outside brackets is. Many a prompt has a `=` of its own, but a reply has one
/// only in a comparison, which stands in brackets.
fn dividing_sign(rule: &str) -> Option<usize> {
    let mut depth = 0;
    rule.rfind(|character| {
        depth += i32::from(character == ')') - i32::from(character == '(');
        character == '=' && depth <= 0
    })
}

impl fmt::Display for AnswerRule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

impl fmt::Display for AnswerRuleError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoEqualsSign => out.write_str(
                "give some of the prompt, `=` and the reply, as in 'BET=10' or 'HIT=H|S'",
            ),
            Self::UnknownCharacter(unknown) => unknown.fmt(out),
        }
    }
}

impl std::error::Error for AnswerRuleError {}

/// A rule with its cells' names looked up.
#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub given: AnswerRule,
    /// The replies as a prompt for a number takes them, or why it cannot. A prompt for a text
    /// takes them as they were given.
    numeric_replies: Result<Vec<String>, String>,
    pub condition: Option<Expr>,
    /// Why the rule will answer nothing, if it fits no prompt of the program.
    pub idle_cause: Option<String>,
}

impl Rule {
    /// Refuses a rule that misspells a name, or a prompt of the program in `machine`.
    pub fn new(given: AnswerRule, notes: &Notes, machine: &Machine) -> Result<Self, String> {
        let (script, memory) = (machine.view().script(), machine.view().memory());
        let unusable = |cause: String| format!("the rule `{given}`: {cause}");
        let idle_cause = match prompts::mismatch(&given.prompt, script) {
            Some(mismatch) if mismatch.is_misspelt => return Err(unusable(mismatch.message)),
            mismatch => mismatch.map(|it| unusable(it.message)),
        };
        let read_reply = |reply: &String| {
            let plain =
                replace_names(reply, notes, memory).map_err(|it| unusable(it.to_string()))?;
            spelling::read_characters(&plain).map_err(|it| unusable(it.to_string()))?;
            Ok(plain)
        };
        let numeric_replies = given.replies.iter().map(read_reply).collect();
        let read = |text| read_expression(text, notes, memory, syntax::parse_condition);
        let condition = given.condition().map(read).transpose().map_err(unusable)?;
        let rule = Self { given, numeric_replies, condition, idle_cause };

        // A word that is no name is still a good reply to a prompt for a text.
        let mut fitting = questions(script).filter(|question| rule.fits(&question.prompt_text()));
        let is_text = |reply: &String| spelling::read_characters(reply).is_ok();
        let may_be_text =
            fitting.any(|question| question.place.is_text) || prompts::may_come_later(script);
        rule.replies(
            (may_be_text || rule.idle_cause.is_some()) && rule.given.replies.iter().all(is_text),
        )?;
        Ok(rule)
    }

    pub fn fits(&self, prompt: &str) -> bool {
        prompt.contains(&self.given.prompt)
    }

    pub fn holds(&self, machine: &Machine) -> Result<bool, String> {
        let Some(condition) = &self.condition else { return Ok(true) };
        let value = machine.view().number(condition);
        let value = value.map_err(|error| format!("the rule `{}`: {}", self.given, error.kind))?;
        Ok(value.is_positive())
    }

    pub fn replies(&self, is_for_text: bool) -> Result<&[String], String> {
        if is_for_text {
            Ok(&self.given.replies)
        } else {
            self.numeric_replies.as_deref().map_err(String::clone)
        }
    }
}

/// Chooses among a rule's replies.
#[derive(Clone, Debug)]
pub(super) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// The random cells draw from `seed` itself, and the replies must not echo them.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(!seed))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// From 0 to one less than `sides`.
    pub fn roll(&mut self, sides: usize) -> usize {
        (self.bits() % sides as u64) as usize
    }
}

/// Rules, and the dice that choose among their replies.
#[derive(Clone, Debug)]
pub struct Answers {
    rules: Vec<Rule>,
    seed: u64,
    dice: Dice,
}

impl Default for Answers {
    fn default() -> Self {
        Self { rules: Vec::new(), seed: 0, dice: Dice::new(0) }
    }
}

impl Answers {
    /// For the program in `machine`, whose cells `notes` names. The error names the faulty rule.
    pub fn for_program(
        given: &[AnswerRule],
        seed: u64,
        notes: &Notes,
        machine: &Machine,
    ) -> Result<Self, String> {
        let rules = given.iter().map(|rule| Rule::new(rule.clone(), notes, machine));
        Ok(Self { rules: rules.collect::<Result<_, _>>()?, seed, dice: Dice::new(seed) })
    }

    /// A sentence for each rule that fits no prompt. One set of rules may serve several programs.
    pub fn idle_rules(&self) -> impl Iterator<Item = &str> {
        self.rules.iter().filter_map(|rule| rule.idle_cause.as_deref())
    }

    /// The replies come again in the same order, for a run that starts over.
    pub fn restart(&mut self) {
        self.dice = Dice::new(self.seed);
    }

    pub fn depend_on_seed(&self) -> bool {
        self.rules.iter().any(|rule| rule.given.replies.len() > 1)
    }

    /// The reply of the first rule that fits and holds, if `machine` waits at an INPUT.
    pub fn reply_to(&mut self, machine: &Machine) -> Option<&str> {
        self.try_reply_to(machine).ok()?
    }

    /// The same, but it says why a condition cannot be evaluated.
    pub fn try_reply_to(&mut self, machine: &Machine) -> Result<Option<&str>, String> {
        let Some(prompt) = machine.prompt() else { return Ok(None) };
        for rule in self.rules.iter().filter(|rule| rule.fits(&prompt)) {
            if rule.holds(machine)? {
                let replies = rule.replies(machine.asks_for_text())?;
                return Ok(Some(&replies[self.dice.roll(replies.len())]));
            }
        }
        Ok(None)
    }
}
