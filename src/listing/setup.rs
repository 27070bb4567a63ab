//! Loading a listing, filling its cells and starting it, as every front end does.

use std::fmt;

use super::{Finding, Listing};
use crate::computer::basic::{BasicError, ErrorKind};
use crate::computer::machine::{Machine, Start};
use crate::computer::memory::{Cell, Model, TooLarge};

impl Machine {
    /// Replaces the program, as CLOAD does. The cells that it leaves room for stay.
    pub fn load(&mut self, listing: &Listing) -> Result<(), TooLarge> {
        self.load_program(listing.program.clone())
    }
}

/// All that decides a run, but for its program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    pub model: Model,
    pub start: Start,
    /// Such as `A=1,B$="X"`. They are made last, so they win over random values.
    pub assignments: Vec<String>,
    /// The cells that get random values, besides those of the listing's `@random`.
    pub random: Vec<Cell>,
    pub seed: u64,
}

/// Why a run could not begin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SetupError {
    /// The listing's first error.
    Unreadable(Box<Finding>),
    TooLarge(TooLarge),
    NoRoomForRandom(Cell),
    BadAssignment(String, BasicError),
    NoSuchStart(ErrorKind),
}

impl Setup {
    /// The same machine and seed, without what was meant for one program.
    pub fn for_another_program(&self) -> Self {
        Self { model: self.model, seed: self.seed, ..Self::default() }
    }

    /// Whether a run of `listing` depends on the seed.
    pub fn is_random_for(&self, listing: &Listing) -> bool {
        !self.random.is_empty() || !listing.notes.random.is_empty()
    }

    /// A new machine, before the first statement of `listing`.
    pub fn new_machine(&self, listing: &Listing) -> Result<Machine, SetupError> {
        if let Some(error) = listing.errors().next() {
            return Err(SetupError::Unreadable(Box::new(error.clone())));
        }
        let mut machine = Machine::new(self.model);
        self.load_into(&mut machine, listing)?;
        if !listing.program.lines.is_empty() {
            machine.start_as(&self.start).map_err(SetupError::NoSuchStart)?;
        }
        Ok(machine)
    }

    /// Replaces the program and fills the cells, but does not start it.
    pub fn load_into(&self, machine: &mut Machine, listing: &Listing) -> Result<(), SetupError> {
        machine.load(listing).map_err(SetupError::TooLarge)?;
        self.randomise(machine, listing)?;
        self.assign(machine)
    }

    pub fn randomise(&self, machine: &mut Machine, listing: &Listing) -> Result<(), SetupError> {
        let cells = [&listing.notes.random[..], &self.random].concat();
        machine.randomise(&cells, self.seed).map_err(SetupError::NoRoomForRandom)
    }

    pub fn assign(&self, machine: &mut Machine) -> Result<(), SetupError> {
        self.assignments.iter().try_for_each(|text| {
            machine.assign(text).map_err(|error| SetupError::BadAssignment(text.clone(), error))
        })
    }
}

impl fmt::Display for SetupError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(error) => match error.place() {
                Some(place) => write!(out, "row {}: {}", place.row, error.message()),
                None => out.write_str(error.message()),
            },
            Self::TooLarge(error) => write!(out, "too large: {error}"),
            Self::NoRoomForRandom(cell) => {
                write!(out, "{cell} cannot be made random: the program takes its place")
            }
            Self::BadAssignment(text, error) => write!(out, "--set {text}: {error}"),
            Self::NoSuchStart(cause) => write!(out, "--start: {cause}"),
        }
    }
}
