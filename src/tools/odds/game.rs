//! A listing, with the options of `odds` looked up in it.

use super::table::Known;
use super::{OddsError, OddsOptions};
use crate::computer::basic::{Position, Target};
use crate::computer::machine::Machine;
use crate::computer::memory::{Cell, LineNumber, Memory};
use crate::computer::number::Number;
use crate::computer::syntax::{self, Item, Operation};
use crate::listing::{Listing, Notes, Setup};
use crate::tools::answers::{AnswerRule, Rule, read_expression};

/// Each reply is tried in every situation, and compared with every other.
const MOST_REPLIES: usize = 32;

/// Threads slow each other down if they share one, since its machines share their program.
pub struct Game {
    pub(super) listing: Listing,
    pub(super) setup: Setup,
    /// Started, but with its cells still to be filled.
    blank: Machine,
    pub(super) score: Cell,
    /// Without it, a round is a whole run.
    pub(super) round: Option<RoundStart>,
    pub(super) rules: Vec<Rule>,
    /// The indices of the rules that some prompt can reach.
    pub(super) live_rules: Vec<usize>,
    /// Empty unless the best replies are to be found.
    pub(super) facts: Vec<Fact>,
}

#[derive(Clone, Copy)]
pub(super) struct RoundStart {
    pub position: Position,
    pub line: LineNumber,
}

/// One thing that the player may know.
pub(super) struct Fact {
    pub label: String,
    /// As it was given, without its label.
    pub text: String,
    item: Item,
}

impl Game {
    pub fn new(listing: &Listing, options: &OddsOptions) -> Result<Self, OddsError> {
        let notes = &listing.notes;
        let setup = options.setup.clone();
        let started = setup.new_machine(listing).map_err(|error| error.to_string())?;
        let memory = started.view().memory();
        if memory.program().lines.is_empty() {
            return Err("there is no program to play".to_owned().into());
        }
        let mut blank = Setup { assignments: Vec::new(), ..setup.clone() }
            .new_machine(listing)
            .map_err(|error| error.to_string())?;
        blank.stop_watching();

        let score = options.score.as_ref().or(notes.score.as_ref()).ok_or_else(|| {
            "name the cell that holds the money or the points, as in --score W".to_owned()
        })?;
        let rules = read_rules(&options.answers, notes, memory)?;
        let mut game = Self {
            score: read_score(score, notes, &started)?,
            round: find_round(options.round.as_deref(), listing, &started)?,
            live_rules: live_rules(&rules, &started),
            facts: read_facts(options.by.as_ref().or(notes.by.as_ref()), notes, memory)?,
            listing: listing.clone(),
            rules,
            setup,
            blank,
        };
        game.settle_choices(options.by.is_some())?;
        Ok(game)
    }

    /// Without a rule that offers several replies there is nothing to find.
    fn settle_choices(&mut self, is_asked_for: bool) -> Result<(), String> {
        let most_replies = self.most_replies();
        if self.facts.is_empty() || (2..=MOST_REPLIES).contains(&most_replies) {
            Ok(())
        } else if most_replies > MOST_REPLIES {
            Err(format!("--by chooses among up to {MOST_REPLIES} replies to a prompt"))
        } else if is_asked_for {
            Err("--by needs replies to choose from at some prompt, as in --answer 'HIT=H|S'".into())
        } else {
            self.facts.clear();
            Ok(())
        }
    }

    fn most_replies(&self) -> usize {
        let counts = self.live_rules.iter().map(|&rule| self.rules[rule].given.replies().len());
        counts.max().unwrap_or(0)
    }

    pub(super) fn is_learnt(&self) -> bool {
        !self.facts.is_empty()
    }

    /// Whether two games can differ.
    pub(super) fn is_random(&self) -> bool {
        self.setup.is_random_for(&self.listing) || (!self.is_learnt() && self.most_replies() > 1)
    }

    /// The machine that `run --seed` would start.
    pub(super) fn machine_for(&self, seed: u64) -> Result<Machine, String> {
        let mut machine = self.blank.clone();
        let setup = Setup { seed, ..self.setup.clone() };
        let filled =
            setup.randomise(&mut machine, &self.listing).and_then(|()| setup.assign(&mut machine));
        filled.map_err(|error| error.to_string())?;
        Ok(machine)
    }

    pub(super) fn score_name(&self) -> String {
        match self.listing.notes.name_of(self.score) {
            Some(name) => format!("{} ({name})", self.score),
            None => self.score.to_string(),
        }
    }

    pub(super) fn score_in(&self, machine: &Machine) -> Result<Number, String> {
        let value = machine.view().memory().get(self.score);
        value.as_number().ok_or_else(|| {
            format!("the score {} holds the text {value}, and not a number", self.score_name())
        })
    }

    pub(super) fn known_in(&self, machine: &Machine) -> Result<Vec<Known>, String> {
        let view = machine.view();
        let know = |fact: &Fact| {
            // A cell alone may hold a number at one time and a text at another.
            let value = match fact.item.as_place() {
                Some(place) => view.locate(&place).map(|cell| view.memory().get(cell)),
                None => view.value(&fact.item),
            };
            value.map(Known::from).map_err(|error| format!("--by {}: {}", fact.text, error.kind))
        };
        self.facts.iter().map(know).collect()
    }
}

fn read_rules(given: &[AnswerRule], notes: &Notes, memory: &Memory) -> Result<Vec<Rule>, String> {
    let mut rules = given.to_vec();
    for text in &notes.answers {
        rules.push(
            AnswerRule::with_names(text).map_err(|error| format!("@answer {text}: {error}"))?,
        );
    }
    rules.into_iter().map(|rule| Rule::new(rule, notes, memory)).collect()
}

/// A rule is out of reach if no prompt fits it, or if a rule without a condition comes first.
fn live_rules(rules: &[Rule], machine: &Machine) -> Vec<usize> {
    let script = machine.view().script();
    let questions = script.positions().flat_map(|position| match script.final_action(position) {
        Operation::Input(questions) => questions.as_slice(),
        _ => &[],
    });
    let mut live = Vec::new();
    for prompt in questions.map(syntax::InputItem::prompt_text) {
        for (index, rule) in rules.iter().enumerate().filter(|(_, rule)| rule.fits(&prompt)) {
            live.push(index);
            if rule.given.condition().is_none() {
                break;
            }
        }
    }
    live.sort_unstable();
    live.dedup();
    live
}

fn read_score(text: &str, notes: &Notes, machine: &Machine) -> Result<Cell, String> {
    let unusable = |cause: String| format!("--score {text}: {cause}");
    let item = read_expression(text, notes, machine.view().memory(), syntax::parse_item);
    let cell = item.map_err(unusable)?.as_place().and_then(|place| place.fixed_cell());
    let cell = cell.ok_or_else(|| unusable("a score is one cell, such as W or A(27)".into()))?;
    machine.cell(cell).map(|_| cell).ok_or_else(|| unusable("the program takes its place".into()))
}

fn find_round(
    given: Option<&str>,
    listing: &Listing,
    machine: &Machine,
) -> Result<Option<RoundStart>, String> {
    let find = |text: &str| {
        let target = Target::named(text).map_err(|unknown| format!("--round: {unknown}"))?;
        machine.view().find_line(target).map_err(|cause| format!("--round: {cause}"))
    };
    let index = given.map(find).transpose()?.or(listing.round_start());
    Ok(index.map(|index| RoundStart {
        position: machine.view().script().line_start(index),
        line: listing.program.lines[index].number,
    }))
}

/// Each is an expression, with perhaps a label before it: `soft: Y>T`.
fn read_facts(list: Option<&String>, notes: &Notes, memory: &Memory) -> Result<Vec<Fact>, String> {
    let entries = list.iter().flat_map(|list| list.split(',')).map(str::trim);
    let read = |entry: &str| {
        let (label, text) = entry.split_once(':').unwrap_or((entry, entry));
        let item = read_expression(text.trim(), notes, memory, |steps| {
            syntax::parse_item(steps).or_else(|_| syntax::parse_condition(steps).map(Item::Number))
        });
        let item = item.map_err(|cause| format!("--by {entry}: {cause}"))?;
        Ok(Fact { label: label.trim().into(), text: text.trim().into(), item })
    };
    entries.filter(|entry| !entry.is_empty()).map(read).collect()
}
