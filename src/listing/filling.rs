//! What the cells hold when a run begins: the seeds and the assignments of a listing and its options.

use super::generator::{Assignments, Generator};
use super::seeds::{SeedKind, random_bits};
use super::{Listing, Setup, SetupError, names};
use crate::computer::basic::Position;
use crate::computer::machine::Machine;
use crate::computer::memory::{Cell, Value};
use crate::computer::number::Number;
use crate::computer::syntax::Assignment;

/// A seed that does not feed itself is judged by up to so many of the cells that come of it.
const USES_TRIED: usize = 8;

/// Read once, so that `odds` can fill a million machines.
///
/// An option wins over a comment, and an assignment over a seed. So the order is `@random`, `@set`,
/// `--random`, `--set`.
#[derive(Clone, Debug)]
pub struct Filling {
    pub random: Vec<RandomCell>,
    /// How many of `random` the listing names. They come first.
    listed_random: usize,
    listed: Vec<Setting>,
    given: Vec<Setting>,
}

#[derive(Clone, Debug)]
pub struct RandomCell {
    pub cell: Cell,
    pub kind: SeedKind,
    /// `None` if the cell does not feed itself.
    pub generator: Option<Generator>,
}

#[derive(Clone, Debug)]
struct Setting {
    /// As it was written, such as `--set A=1`.
    text: String,
    assignments: Vec<Assignment>,
}

impl Filling {
    /// `machine` holds the program, and a run of it begins at `start`.
    pub fn new(
        setup: &Setup,
        listing: &Listing,
        machine: &Machine,
        start: Position,
    ) -> Result<Self, SetupError> {
        let (notes, memory) = (&listing.notes, machine.view().memory());
        let read = |source: &str, text: &String| {
            let written = format!("{source} {text}");
            let plain = names::replace_names(text, notes, memory).map_err(|it| it.to_string());
            match plain
                .and_then(|plain| machine.read_assignments(&plain).map_err(|it| it.to_string()))
            {
                Ok(assignments) => Ok(Setting { text: written, assignments }),
                Err(cause) => Err(SetupError::BadSetting(written, cause)),
            }
        };
        let mut cells = notes.random.clone();
        for name in &setup.random {
            let unusable = |cause| SetupError::BadSetting(format!("--random {name}"), cause);
            cells.push(names::read_cell(name, notes, memory).map_err(unusable)?);
        }
        if let Some(&cell) = cells.iter().find(|&&cell| machine.cell(cell).is_none()) {
            return Err(SetupError::NoRoomForRandom(cell));
        }
        let program = (!cells.is_empty()).then(|| Assignments::of(machine.view().script(), start));
        let random = cells.iter().map(|&cell| RandomCell {
            cell,
            kind: SeedKind::Whole,
            generator: program.as_ref().and_then(|program| program.generator_of(cell)),
        });
        let mut filling = Self {
            random: random.collect(),
            listed_random: notes.random.len(),
            listed: notes
                .assignments
                .iter()
                .map(|it| read("@set", it))
                .collect::<Result<_, _>>()?,
            given: setup
                .assignments
                .iter()
                .map(|it| read("--set", it))
                .collect::<Result<_, _>>()?,
        };
        for (index, &cell) in cells.iter().enumerate() {
            let kind_for = |generator: &Generator| {
                SeedKind::suiting(|kind, seed, turns| {
                    generator.values(filling.trial(machine, kind, seed), turns)
                })
            };
            filling.random[index].kind = match &filling.random[index].generator {
                Some(generator) => kind_for(generator),
                None => {
                    let uses =
                        program.iter().flat_map(|program| program.uses_of(cell)).take(USES_TRIED);
                    uses.map(|it| kind_for(&it))
                        .find(|&kind| kind != SeedKind::Whole)
                        .unwrap_or(SeedKind::Whole)
                }
            };
        }
        Ok(filling)
    }

    /// What `seed` gives to each random cell.
    pub fn seeds(&self, seed: u64) -> Vec<Number> {
        self.random.iter().zip(random_bits(seed)).map(|(it, bits)| it.kind.value(bits)).collect()
    }

    /// A copy of `machine` on which to try a generator, with seeds of one kind in all random cells.
    pub fn trial(&self, machine: &Machine, kind: SeedKind, seed: u64) -> Machine {
        let seeds: Vec<Number> =
            random_bits(seed).take(self.random.len()).map(|bits| kind.value(bits)).collect();
        let mut trial = machine.clone();
        // An assignment that fails is reported when the real machine is filled.
        self.fill(&mut trial, &seeds).ok();
        trial
    }

    /// `seeds` has a value for each random cell.
    pub fn fill(&self, machine: &mut Machine, seeds: &[Number]) -> Result<(), SetupError> {
        self.fill_unasked(machine, seeds)?;
        self.assign(machine)
    }

    /// Everything but `--set`, which is all that a person may not expect to overwrite a cell.
    pub fn fill_unasked(&self, machine: &mut Machine, seeds: &[Number]) -> Result<(), SetupError> {
        let sow = |machine: &mut Machine, first: usize| {
            for (random, &seed) in self.random.iter().zip(seeds).skip(first) {
                machine.preset(random.cell, Value::Number(seed));
            }
        };
        sow(machine, 0);
        make_all(&self.listed, machine)?;
        sow(machine, self.listed_random);
        Ok(())
    }

    /// Makes the assignments of `--set`.
    pub fn assign(&self, machine: &mut Machine) -> Result<(), SetupError> {
        make_all(&self.given, machine)
    }
}

fn make_all(settings: &[Setting], machine: &mut Machine) -> Result<(), SetupError> {
    settings.iter().try_for_each(|Setting { text, assignments }| {
        let made = assignments.iter().try_for_each(|assignment| machine.make(assignment));
        made.map_err(|error| SetupError::BadSetting(text.clone(), error.kind.to_string()))
    })
}
