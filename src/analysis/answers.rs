//! `--answer`: replies to INPUT, chosen by what its prompt says.

use std::fmt;
use std::str::FromStr;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng as _};

use crate::charset;
use crate::listing::{self, UnknownCharacter};
use crate::machine::Machine;

/// Read from text such as `BET=10` or `HIT=H|S`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnswerRule {
    /// What the prompt must contain, in the machine's characters.
    prompt: String,
    /// Never empty. An empty reply is ENTER alone.
    replies: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerRuleError {
    NoEqualsSign,
    UnknownCharacter(UnknownCharacter),
}

impl FromStr for AnswerRule {
    type Err = AnswerRuleError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = |text| listing::read_characters(text).map_err(AnswerRuleError::UnknownCharacter);
        // Many a prompt has a `=` of its own, and hardly any reply.
        let (prompt, replies) = text.rsplit_once('=').ok_or(AnswerRuleError::NoEqualsSign)?;
        for reply in replies.split('|') {
            read(reply)?;
        }
        Ok(Self {
            prompt: charset::spell(&read(prompt)?),
            replies: replies.split('|').map(String::from).collect(),
        })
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

/// Rules, and the dice that choose among their replies.
#[derive(Clone, Debug)]
pub struct Answers {
    rules: Vec<AnswerRule>,
    seed: u64,
    generator: Xoshiro256PlusPlus,
}

impl Default for Answers {
    fn default() -> Self {
        Self::new(Vec::new(), 0)
    }
}

impl Answers {
    /// Rules for the same text pool their replies.
    pub fn new(given: Vec<AnswerRule>, seed: u64) -> Self {
        let mut rules: Vec<AnswerRule> = Vec::new();
        for rule in given {
            match rules.iter_mut().find(|earlier| earlier.prompt == rule.prompt) {
                Some(earlier) => earlier.replies.extend(rule.replies),
                None => rules.push(rule),
            }
        }
        Self { rules, seed, generator: generator_for(seed) }
    }

    /// The replies come again in the same order, for a run that starts over.
    pub fn restart(&mut self) {
        self.generator = generator_for(self.seed);
    }

    pub fn depend_on_seed(&self) -> bool {
        self.rules.iter().any(|rule| rule.replies.len() > 1)
    }

    /// The reply of the first rule that fits, if `machine` waits at an INPUT.
    pub fn reply_to(&mut self, machine: &Machine) -> Option<&str> {
        let prompt = machine.prompt()?;
        let rule = self.rules.iter().find(|rule| prompt.contains(&rule.prompt))?;
        let drawn = self.generator.next_u64() % rule.replies.len() as u64;
        Some(&rule.replies[drawn as usize])
    }
}

/// The random cells draw from `seed` itself, and the replies must not echo them.
fn generator_for(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(!seed)
}
