//! `compare`: how two typings, or two versions, of a program differ.
//!
//! `lines` compares the stored lines, so spelling, wrapping and comments do not count. `run` plays
//! both programs side by side, and `report` tells of both.

mod lines;
mod report;
mod run;
#[cfg(test)]
mod tests;

use crate::listing::Listing;
pub use lines::Difference;
pub use run::{Play, Played, RunEnd};

/// A pair holds something of the old program, and then the same of the new.
pub type Pair<Of> = [Of; 2];

pub struct Comparison {
    pub listings: Pair<Listing>,
    /// In the order of the programs.
    pub differences: Vec<Difference>,
    pub played: Option<Played>,
}

impl Comparison {
    pub fn new(listings: Pair<Listing>) -> Self {
        let differences = lines::differences(&listings[0].program, &listings[1].program);
        Self { listings, differences, played: None }
    }

    /// Also plays both programs. The error says which could not begin, and why.
    pub fn play(&mut self, play: Play<'_>) -> Result<(), String> {
        self.played = Some(run::play(&self.listings, play)?);
        Ok(())
    }
}
