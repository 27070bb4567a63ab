//! From files and options to a machine that is ready for its first statement.

use std::path::PathBuf;

use rand::TryRng as _;
use rand::rngs::SysRng;

use super::HostError;
use super::source::{self, ReadOptions};
use crate::listing::Listing;
use crate::machine::{Machine, Start};
use crate::memory::{Cell, Model};

/// Kept for the length of a session, so that the debugger can restart from the files.
pub struct Launch {
    pub programs: Vec<PathBuf>,
    pub reading: ReadOptions,
    pub model: Model,
    pub start: Start,
    /// Those of `--set`.
    pub assignments: Vec<String>,
    /// The cells of `--random`.
    pub random: Vec<Cell>,
    pub seed: u64,
}

impl Launch {
    /// Short enough to read off the screen and type again.
    pub fn fresh_seed() -> Result<u64, HostError> {
        let unavailable = |error| {
            HostError::Unusable(format!("no random seed is to be had ({error}): give --seed"))
        };
        Ok(SysRng.try_next_u64().map_err(unavailable)? % 1_000_000_000)
    }

    pub fn read(&self, shows_progress: bool) -> Result<Listing, HostError> {
        let listing =
            source::read_programs(&self.programs, ReadOptions { shows_progress, ..self.reading })?;
        source::require_readable(&listing)?;
        Ok(listing)
    }

    /// Standard input can be read only once.
    pub fn can_read_again(&self) -> bool {
        !self.programs.iter().any(|path| source::is_standard_input(path))
    }

    /// The seed, if the run depends on it.
    pub fn seed_for(&self, listing: &Listing) -> Option<u64> {
        (!self.random.is_empty() || !listing.notes.random.is_empty()).then_some(self.seed)
    }

    /// Loads `listing`, and fills the random cells.
    pub fn load(&self, machine: &mut Machine, listing: &Listing) -> Result<(), HostError> {
        if let Some(last) = self.programs.last() {
            machine
                .load(listing)
                .map_err(|error| HostError::about(last, format!("too large: {error}")))?;
        }
        let cells = [&listing.notes.random[..], &self.random].concat();
        machine.randomise(&cells, self.seed).map_err(|cell| {
            HostError::Unusable(format!(
                "{cell} cannot be made random: the program takes its place"
            ))
        })
    }

    /// Makes the assignments of `--set`.
    pub fn assign(&self, machine: &mut Machine) -> Result<(), HostError> {
        for text in &self.assignments {
            machine
                .assign(text)
                .map_err(|error| HostError::Unusable(format!("--set {text}: {error}")))?;
        }
        Ok(())
    }

    /// A new machine, started.
    pub fn machine(&self, listing: &Listing) -> Result<Machine, HostError> {
        let mut machine = Machine::new(self.model);
        self.load(&mut machine, listing)?;
        self.assign(&mut machine)?;
        machine
            .start_as(&self.start)
            .map_err(|cause| HostError::Unusable(format!("--start: {cause}")))?;
        Ok(machine)
    }
}
