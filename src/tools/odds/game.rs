//! A listing, with the options of `odds` looked up in it.

use std::collections::{BTreeMap, BTreeSet};

use super::prizes::Prizes;
use super::seeds::{self, Seed, SeedRange};
use super::table::Known;
use super::{OddsError, OddsOptions, work};
use crate::computer::basic::{Position, Script, Target};
use crate::computer::machine::Machine;
use crate::computer::memory::{Cell, LineNumber, Memory};
use crate::computer::number::Number;
use crate::computer::syntax::{self, Item, Node, Operation, Place};
use crate::listing::generator::{Assignments, cells_read};
use crate::listing::names::{read_cell, read_expression};
use crate::listing::seeds::random_bits;
use crate::listing::{Filling, Listing, Notes, Setup, SetupError};
use crate::tools::answers::{AnswerRule, Rule, questions};
use crate::tools::flow::{Destination, Flow};

/// Each reply is tried in every situation, and compared with every other.
const MOST_REPLIES: usize = 32;

/// Each thread needs its own: machines that share a program slow each other down.
pub struct Game {
    pub(super) listing: Listing,
    pub(super) setup: Setup,
    /// Started, but with its cells still to be filled.
    blank: Machine,
    filling: Filling,
    seeds: Vec<Seed>,
    pub(super) random_cells: Vec<Cell>,
    /// The generators that may get a new seed as a round begins.
    pub(super) round_renewals: Vec<(Cell, SeedRange)>,
    /// The same for each INPUT at which every generator may.
    pub(super) question_renewals: BTreeMap<Position, Vec<(Cell, SeedRange)>>,
    pub(super) score: Cell,
    pub(super) is_lowest_best: bool,
    pub(super) prizes: Prizes,
    /// Without it, a round is a whole run.
    pub(super) round: Option<RoundStart>,
    pub(super) end: Option<End>,
    pub(super) rules: Vec<Rule>,
    /// The indices of the rules that some prompt can reach.
    pub(super) live_rules: Vec<usize>,
    /// Empty unless the best replies are to be found.
    pub(super) facts: Vec<Fact>,
    /// For each statement.
    pub(super) work: Vec<u64>,
    pub(super) work_for_a_choice: u64,
}

#[derive(Clone, Copy)]
pub(super) struct End {
    pub target: Target,
    /// `None` if the program lacks the line, and only jumps to it.
    pub position: Option<Position>,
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
    /// The variable, if the fact is nothing more.
    place: Option<Place>,
}

impl Game {
    pub fn new(listing: &Listing, options: &OddsOptions) -> Result<Self, OddsError> {
        let notes = &listing.notes;
        let setup = options.setup.clone();
        let unusable = |error: SetupError| error.to_string();
        let started = setup.new_machine(listing).map_err(unusable)?;
        let (script, memory) = (started.view().script(), started.view().memory());
        if memory.program().lines.is_empty() {
            return Err("there is no program to play".to_owned().into());
        }
        let mut blank = Machine::new(setup.model);
        blank.load(listing).map_err(|error| error.to_string())?;
        blank.start_or_refuse(&setup.start_for(listing));
        blank.stop_watching();
        let filling = setup.filling(&blank, listing).map_err(unusable)?;
        let random_cells: Vec<Cell> = filling.random.iter().map(|random| random.cell).collect();

        let score = options.score.as_ref().or(notes.score.as_ref()).ok_or_else(|| {
            "name the cell that holds the money or the points, as in --score W".to_owned()
        })?;
        let score = read_score(score, notes, &started)?;
        let round = find_round(options.round.as_deref(), listing, &started)?;
        let rules = read_rules(&options.answers, notes, &started)?;
        let facts = read_facts(options.by.as_ref().or(notes.by.as_ref()), notes, memory)?;
        let fact_nodes = facts.iter().flat_map(|fact| Node::from(&fact.item).with_descendants());
        let mut game = Self {
            seeds: filling.random.iter().map(|random| Seed::of(random, &filling, &blank)).collect(),
            round_renewals: Vec::new(),
            question_renewals: BTreeMap::new(),
            is_lowest_best: options.is_lowest_best || notes.is_lowest_best,
            prizes: Prizes::of(script, score, round.is_some(), &random_cells),
            end: find_end(options.end.as_deref(), listing, round)?,
            live_rules: live_rules(&rules, script),
            work: script.positions().map(|at| work::of_statement(script.statement(at))).collect(),
            work_for_a_choice: work::FOR_A_HALT + work::of_nodes(fact_nodes),
            listing: listing.clone(),
            score,
            round,
            rules,
            facts,
            setup,
            blank,
            filling,
            random_cells,
        };
        game.settle_choices(options.by.is_some())?;
        game.find_renewals(script);
        Ok(game)
    }

    fn find_renewals(&mut self, script: &Script) {
        // A player who looks at the generator must see the value that the program has left there.
        let conditions = self.rules.iter().flat_map(|rule| &rule.condition).map(Node::Expr);
        let seen = conditions.chain(self.facts.iter().map(|fact| Node::from(&fact.item)));
        let seen: BTreeSet<Cell> = cells_read(seen.flat_map(Node::with_descendants));
        let unseen = || self.seeds.iter().filter(|seed| !seen.contains(&seed.cell));
        let at = |position| {
            unseen().filter_map(|it| it.renewal_at(script, position)).collect::<Vec<_>>()
        };
        self.round_renewals = self.round.map(|round| at(round.position)).unwrap_or_default();
        let asks = |at: &Position| {
            self.is_learnt() && matches!(script.final_action(*at), Operation::Input(_))
        };
        let renewals = script.positions().filter(asks).map(|position| (position, at(position)));
        self.question_renewals =
            renewals.filter(|(_, all)| all.len() == self.seeds.len()).collect();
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

    /// The random cells that the options name, and the listing does not.
    pub fn added_random_cells(&self) -> Vec<Cell> {
        let cells = self.random_cells.iter().copied();
        cells.filter(|cell| !self.listing.notes.random.contains(cell)).collect()
    }

    /// The row of the listing at which each round begins.
    pub fn round_row(&self) -> Option<usize> {
        self.listing.lines[self.script().line_index(self.round?.position)].source.row
    }

    /// The generators that keep a fraction, each with whether it may get a whole new seed as a
    /// round begins.
    pub(super) fn fraction_generators(&self) -> impl Iterator<Item = (Cell, bool)> {
        let seeds =
            self.seeds.iter().filter(|seed| self.round.is_some() && seed.is_sound_fraction());
        seeds.map(|seed| (seed.cell, self.round_renewals.iter().any(|it| it.0 == seed.cell)))
    }

    /// Whether something other than the score and the generator builds up from round to round.
    pub(super) fn has_memory(&self) -> bool {
        let Some(round) = self.round else { return false };
        let assignments = Assignments::of(self.script(), round.position);
        let mut cells =
            Cell::all().filter(|it| *it != self.score && !self.random_cells.contains(it));
        cells.any(|cell| assignments.reads_first(cell) && assignments.generator_of(cell).is_some())
    }

    pub(super) fn is_learnt(&self) -> bool {
        !self.facts.is_empty()
    }

    /// Whether two games can differ.
    pub(super) fn is_random(&self) -> bool {
        self.setup.is_random_for(&self.listing) || (!self.is_learnt() && self.most_replies() > 1)
    }

    /// Each reply of each rule that the table chooses for, by their indices.
    pub(super) fn fixed_replies(&self) -> impl Iterator<Item = (usize, usize)> {
        let rules =
            self.live_rules.iter().map(|&rule| (rule, self.rules[rule].given.replies().len()));
        let choices = rules.filter(|&(_, replies)| replies > 1 && self.is_learnt());
        choices.flat_map(|(rule, replies)| (0..replies).map(move |reply| (rule, reply)))
    }

    /// A result times this is greater when it is better for the player.
    pub(super) fn sign(&self) -> f64 {
        if self.is_lowest_best { -1.0 } else { 1.0 }
    }

    pub(super) fn script(&self) -> &Script {
        self.blank.view().script()
    }

    /// The machine at the start of the game with this seed.
    pub(super) fn machine_for(&self, seed: u64) -> Result<Machine, String> {
        let seeds = self.seeds.iter().zip(random_bits(seed));
        let seeds: Vec<Number> = seeds.map(|(seed, bits)| seed.first.value(bits)).collect();
        let mut machine = self.blank.clone();
        self.filling.fill(&mut machine, &seeds).map_err(|error| error.to_string())?;
        Ok(machine)
    }

    /// Of the random cells, if there are any.
    pub(super) fn fingerprint(&self, machine: &Machine) -> Option<u64> {
        let cells = &self.random_cells;
        (!cells.is_empty()).then(|| seeds::fingerprint(cells, machine.view().memory()))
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
            let value = match &fact.place {
                Some(place) => view.locate(place).map(|cell| view.memory().get(cell)),
                None => view.value(&fact.item),
            };
            value.map(Known::from).map_err(|error| format!("--by {}: {}", fact.text, error.kind))
        };
        self.facts.iter().map(know).collect()
    }
}

fn read_rules(given: &[AnswerRule], notes: &Notes, machine: &Machine) -> Result<Vec<Rule>, String> {
    let mut rules = given.to_vec();
    for text in &notes.answers {
        rules.push(
            AnswerRule::with_names(text).map_err(|error| format!("@answer {text}: {error}"))?,
        );
    }
    // A rule that is dropped would give the odds of another way of playing.
    let read = |rule| {
        let rule = Rule::new(rule, notes, machine)?;
        rule.idle_cause.clone().map_or(Ok(rule), Err)
    };
    rules.into_iter().map(read).collect()
}

/// The indices of the rules that fit `prompt`, up to the first that has no condition.
pub(super) fn rules_for(rules: &[Rule], prompt: &str) -> impl Iterator<Item = usize> {
    let last = rules.iter().position(|rule| rule.fits(prompt) && rule.condition.is_none());
    (0..last.map_or(rules.len(), |last| last + 1)).filter(move |&index| rules[index].fits(prompt))
}

fn live_rules(rules: &[Rule], script: &Script) -> Vec<usize> {
    let mut live = BTreeSet::new();
    questions(script).for_each(|question| live.extend(rules_for(rules, &question.prompt_text())));
    live.into_iter().collect()
}

fn read_score(text: &str, notes: &Notes, machine: &Machine) -> Result<Cell, String> {
    let unusable = |cause: String| format!("--score {text}: {cause}");
    let cell = read_cell(text, notes, machine.view().memory()).map_err(unusable)?;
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

fn find_end(
    given: Option<&str>,
    listing: &Listing,
    round: Option<RoundStart>,
) -> Result<Option<End>, String> {
    let source = if given.is_some() { "--end" } else { "@end" };
    let given =
        given.map(Target::named).transpose().map_err(|unknown| format!("{source}: {unknown}"))?;
    let Some(target) = given.or(listing.notes.end) else { return Ok(None) };
    let flow = Flow::new(&listing.program);
    let position = flow.script.find(target, None).ok();
    let may_jump_there = flow.jumps.iter().any(|jump| match jump.destination {
        Destination::Absent(absent) => absent == target,
        _ => jump.fixed_line().is_none(),
    });
    if position.is_none() && !may_jump_there {
        Err(format!("{source}: there is no {target}, and no jump to it"))
    } else if round.is_some_and(|round| Some(round.position) == position) {
        Err(format!("{source}: each round begins at {target}, so a game cannot end there"))
    } else {
        Ok(Some(End { target, position }))
    }
}

/// Each fact is an expression, with perhaps a label before it: `soft: Y>T`.
fn read_facts(list: Option<&String>, notes: &Notes, memory: &Memory) -> Result<Vec<Fact>, String> {
    let entries = list.iter().flat_map(|list| list.split(',')).map(str::trim);
    let read = |entry: &str| {
        let (label, text) = entry.split_once(':').unwrap_or((entry, entry));
        let item = read_expression(text.trim(), notes, memory, |steps| {
            syntax::parse_item(steps).or_else(|_| syntax::parse_condition(steps).map(Item::Number))
        });
        let item = item.map_err(|cause| format!("--by {entry}: {cause}"))?;
        Ok(Fact {
            label: label.trim().into(),
            text: text.trim().into(),
            place: item.as_place(),
            item,
        })
    };
    entries.filter(|entry| !entry.is_empty()).map(read).collect()
}
