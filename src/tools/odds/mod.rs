//! The odds of any game, and the best way to play it, found by playing its real BASIC.
//!
//! The best replies are found by rollout policy iteration with common random numbers. What they are
//! worth is then estimated by Monte Carlo on other games, and a [`Doubt`] withholds that estimate.
//!
//! A [`Study`] hands out batches of rounds. Any number of [`Game`]s, one to a thread or a worker,
//! play them, and the study takes their tallies back in order. Each batch draws its seeds from its
//! own number, so the report does not depend on who played what.

mod card;
mod doubts;
#[cfg(test)]
mod fault_tests;
mod game;
#[cfg(feature = "formats")]
pub mod json;
mod player;
mod prizes;
mod replay;
mod report;
mod seeds;
mod statistics;
mod study;
mod table;
mod tally;
#[cfg(test)]
mod tests;
mod work;

use std::fmt;

use crate::listing::Setup;
use crate::tools::answers::AnswerRule;
pub use doubts::Doubt;
pub use game::Game;
pub use player::Batch;
pub use replay::{Move, Replay};
pub use report::{Advice, Odds};
pub use study::{Study, StudyProgress, Wave};
pub use table::{Known, Table};
pub use tally::Tally;

/// What is asked. Whatever is left out is taken from the listing's `' @` comments.
#[derive(Clone, Debug, Default)]
pub struct OddsOptions {
    pub setup: Setup,
    /// A cell, or its name.
    pub score: Option<String>,
    /// The line number or label at which each round begins.
    pub round: Option<String>,
    /// The line number or label at which a run is over.
    pub end: Option<String>,
    /// Whether a lower score is better.
    pub is_lowest_best: bool,
    /// These come before the listing's.
    pub answers: Vec<AnswerRule>,
    /// What the player may know, as expressions with commas between them.
    pub by: Option<String>,
    /// How many rounds to count.
    pub rounds: Option<u64>,
}

/// Why there are no odds to tell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub enum OddsError {
    /// The options do not suit the program; the text says how.
    Unusable(String),
    /// A BASIC error, in the rows of its explanation.
    Basic { explanation: Vec<String>, replay: Box<Replay> },
}

impl From<String> for OddsError {
    fn from(cause: String) -> Self {
        Self::Unusable(cause)
    }
}

impl fmt::Display for OddsError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unusable(cause) => out.write_str(cause),
            Self::Basic { explanation, .. } => out.write_str(&explanation.join("\n")),
        }
    }
}

impl std::error::Error for OddsError {}
