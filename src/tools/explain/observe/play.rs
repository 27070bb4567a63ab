//! The library's way to explain a run: with nobody at the keyboard, and nothing plugged in.

use std::fmt;

use super::{Observer, RunEnd};
use crate::computer::basic::{ErrorKind, Target};
use crate::computer::machine::{Machine, Start, Stop};
use crate::computer::memory::{Cell, Model, TooLarge};
use crate::computer::spelling::UnknownCharacter;
use crate::listing::{Listing, Setup, SetupError};
use crate::tools::answers::{AnswerRule, Answers};
use crate::tools::explain::Explanation;

/// Where a run that is being explained stops, unless it is told otherwise.
pub const DEFAULT_MAX_STATEMENTS: u64 = 1_000_000;

#[derive(Clone, Debug)]
pub struct Play {
    pub model: Model,
    /// A line number or a label; `None` is the first line.
    pub start: Option<String>,
    /// The run ends at a prompt that none of these fits.
    pub answers: Vec<AnswerRule>,
    /// For the listing's `@random` cells, and for the choice among replies.
    pub seed: u64,
    pub max_statements: u64,
}

impl Default for Play {
    fn default() -> Self {
        Self {
            model: Model::default(),
            start: None,
            answers: Vec::new(),
            seed: 0,
            max_statements: DEFAULT_MAX_STATEMENTS,
        }
    }
}

/// Why a run could not begin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayError {
    TooLarge(TooLarge),
    NoRoomForRandom(Cell),
    UnreadableStart(UnknownCharacter),
    NoSuchStart(ErrorKind),
    Other(String),
}

impl fmt::Display for PlayError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge(error) => error.fmt(out),
            Self::NoRoomForRandom(cell) => {
                write!(out, "{cell} cannot be made random: the program takes its place")
            }
            Self::UnreadableStart(cause) => write!(out, "cannot start: {cause}"),
            Self::Other(cause) => out.write_str(cause),
            Self::NoSuchStart(cause) => write!(out, "cannot start: {cause}"),
        }
    }
}

impl std::error::Error for PlayError {}

/// Explains `listing` with what a run shows. However that run ends, there is an explanation.
pub fn explain_run(listing: &Listing, play: &Play) -> Result<Explanation, PlayError> {
    let mut machine = start(listing, play)?;
    let mut answers = Answers::for_program(&play.answers, play.seed, &listing.notes, &machine)
        .map_err(PlayError::Other)?;
    let is_seeded = answers.depend_on_seed() || !listing.notes.random.is_empty();
    let mut observer = Observer::new(listing, &machine, is_seeded.then_some(play.seed));
    machine.keep_records(true);
    let end = loop {
        let budget = play.max_statements - machine.statements();
        let stop = machine.run(budget);
        machine.take_records().iter().for_each(|record| observer.take(record));
        match stop {
            // Only a run that is still under way can have used up its statements.
            Stop::Budget if budget == 0 && machine.view().next().is_some() => break RunEnd::Limit,
            Stop::Budget | Stop::Pause | Stop::Beep(_) | Stop::Paper(_) | Stop::Tape => {}
            Stop::Print => machine.resume(),
            Stop::Input => match answers.reply_to(&machine) {
                Some(reply) => machine.answer(reply),
                None => break RunEnd::of(&machine),
            },
            Stop::Idle | Stop::Ended | Stop::Break | Stop::Error(_) => break RunEnd::of(&machine),
        }
    };
    Ok(observer.finish(end))
}

fn start(listing: &Listing, play: &Play) -> Result<Machine, PlayError> {
    let target = play.start.as_deref().map(Target::named).transpose();
    let start = Start { target: target.map_err(PlayError::UnreadableStart)?, display: Vec::new() };
    let setup = Setup { model: play.model, start, seed: play.seed, ..Setup::default() };
    setup.new_machine(listing).map_err(|error| match error {
        SetupError::TooLarge(error) => PlayError::TooLarge(error),
        SetupError::NoRoomForRandom(cell) => PlayError::NoRoomForRandom(cell),
        SetupError::NoSuchStart(cause) => PlayError::NoSuchStart(cause),
        other => PlayError::Other(other.to_string()),
    })
}
