//! Loading a listing, filling its cells and starting it, as every front end does.

use std::fmt;

use super::{Filling, Finding, Listing};
use crate::computer::basic::{ErrorKind, Position, Script, Target};
use crate::computer::machine::{Machine, Start};
use crate::computer::memory::{Cell, Model, TooLarge};
use crate::computer::syntax::Operation;

impl Machine {
    /// Replaces the program, as CLOAD does. The cells that it leaves room for stay.
    pub fn load(&mut self, listing: &Listing) -> Result<(), TooLarge> {
        self.load_program(listing.program.clone())
    }
}

/// All that decides a run besides its listing. Each field wins over the listing's own comment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    pub model: Model,
    pub start: Start,
    /// Such as `A=1,B$="X"`. They are made last, so they win over random values.
    pub assignments: Vec<String>,
    /// The cells that get random values, by variable or name, besides the listing's `@random`.
    pub random: Vec<String>,
    pub seed: u64,
}

/// Why a run could not begin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SetupError {
    /// The listing's first error.
    Unreadable(Box<Finding>),
    TooLarge(TooLarge),
    NoRoomForRandom(Cell),
    /// An option or a comment as it was written, and what is wrong with it.
    BadSetting(String, String),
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
            machine.start_as(&self.start_for(listing)).map_err(|cause| {
                match self.start.target {
                    Some(_) => SetupError::NoSuchStart(cause),
                    None => SetupError::BadSetting("@start".into(), cause.to_string()),
                }
            })?;
        }
        Ok(machine)
    }

    /// Where a run of `listing` begins: by the option, or else by the listing's `@start`.
    pub fn start_for(&self, listing: &Listing) -> Start {
        Start { target: self.start.target.or(listing.notes.start), ..self.start.clone() }
    }

    /// Replaces the program and fills the cells, but does not start it.
    pub fn load_into(&self, machine: &mut Machine, listing: &Listing) -> Result<(), SetupError> {
        machine.load(listing).map_err(SetupError::TooLarge)?;
        let filling = self.filling(machine, listing)?;
        filling.fill(machine, &filling.seeds(self.seed))
    }

    /// `machine` holds the program that is to run.
    pub fn filling(&self, machine: &Machine, listing: &Listing) -> Result<Filling, SetupError> {
        let find = |target| machine.view().script().find(target, None).ok();
        let start = self.start_for(listing).target.and_then(find);
        Filling::new(self, listing, machine, start.unwrap_or_default())
    }

    /// For a run that has failed: if it began at the first line, the labels that it might have
    /// been meant to begin at. The label of a subroutine is not among them.
    pub fn other_starts(&self, listing: &Listing, script: &Script) -> Option<String> {
        let called = |position: Position| match script.final_action(position) {
            Operation::Gosub(item) => script.find(Target::fixed(item)?, Some(position)).ok(),
            _ => None,
        };
        let subroutines: Vec<Position> = script.positions().filter_map(called).collect();
        let lines = 1..script.program().lines.len();
        let entries = lines.filter(|&line| !subroutines.contains(&script.line_start(line)));
        let labels: Vec<String> =
            entries.filter_map(|line| Some(format!("\"{}\"", script.label(line)?))).collect();
        let first = labels.first().filter(|_| self.start_for(listing).target.is_none())?;
        Some(format!(
            "note: the run began at the first line. If it should begin at {}, \
             give --start {first}, or add the comment ' @start {first}",
            labels.join(" or ")
        ))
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
            Self::BadSetting(text, cause) => write!(out, "{text}: {cause}"),
            Self::NoSuchStart(cause) => write!(out, "--start: {cause}"),
        }
    }
}
