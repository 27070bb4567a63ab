//! `explain`, `compare`, `renumber` and `shrink`, on the editor's text.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::cassette;
use super::computer::parse_seed;
use crate::computer::machine::TapeReply;
use crate::computer::memory::Model;
use crate::listing::{Document, Listing, Origin, Setup};
use crate::tools::answers::{AnswerRule, Answers};
use crate::tools::compare::{Comparison, Play};
use crate::tools::explain::observe::Observer;
use crate::tools::explain::{self, Explanation};
use crate::tools::rewrite::{self, Numbering};
use crate::workbench::formats::backup_format::RecordedFile;
use crate::workbench::keeper::MapStore;
use crate::workbench::keeper::cassette::Cassette;
use crate::workbench::session::{Action, Effect, FrontEnd, Pace, Session, Settings, Speed, Time};

#[derive(Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct ReportRequest {
    name: String,
    text: String,
    seed: String,
    /// Rules such as `BET=10`. Without rules, the program is not run.
    answers: Option<Vec<String>>,
    /// What the run records on this cassette is not kept.
    cassette: Vec<RecordedFile>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Rewritten {
    pub text: String,
    report: String,
}

/// The report, as a page of HTML.
pub fn explain(question: &ReportRequest) -> Result<String, String> {
    let listing = read(&question.text, &question.name)?;
    let explanation = match &question.answers {
        None => explain::explain(&listing, Model::default()),
        Some(rules) => play(&listing, rules, question)?,
    };
    Ok(explanation.report().to_html())
}

/// Plays the listing as `pc1211 explain --run` does with no input.
fn play(
    listing: &Listing,
    rules: &[String],
    question: &ReportRequest,
) -> Result<Explanation, String> {
    let setup = Setup { seed: parse_seed(&question.seed)?, ..Setup::default() };
    let machine = setup.new_machine(listing).map_err(|error| error.to_string())?;
    let rules = read_rules(rules)?;
    let answers = Answers::for_program(&rules, setup.seed, &listing.notes, &machine)?;
    let mut settings = Settings {
        front_end: FrontEnd::Plain,
        speed: Speed::Max,
        is_playing: true,
        answers,
        setup,
        ..Settings::default()
    };
    Observer::prepare(&mut settings);
    let mut session =
        Session::new(machine, Document::of_listing(listing, Origin::Nowhere), settings);
    let mut observer = Observer::new(listing, &session);
    let mut cassette = Cassette::new(Rc::new(MapStore::default()));
    cassette.merge(question.cassette.clone());
    let mut replies = Vec::new();
    loop {
        let is_idle = session.pace(Time::ZERO) == Pace::AfterInput;
        let action = replies.pop().unwrap_or(if is_idle { Action::Leave } else { Action::Tick });
        for effect in session.update(Time::ZERO, action) {
            match effect {
                Effect::Tape(request) => replies = cassette::answer(&mut cassette, &request, 0.0),
                Effect::Trace(records) => observer.take(&records),
                Effect::Quit(outcome) => return Ok(observer.finish(&session, outcome)),
                _ => {}
            }
        }
    }
}

/// Compares the `old` text with the editor's, which `question` holds. Returns a page of HTML.
pub fn compare(old_name: &str, old: &str, question: &ReportRequest) -> Result<String, String> {
    let old = read(old, old_name).map_err(|cause| format!("in {old_name}, {cause}"))?;
    let mut comparison = Comparison::new([old, read(&question.text, &question.name)?]);
    if let Some(rules) = &question.answers {
        let mut cassette = Cassette::new(Rc::new(MapStore::default()));
        cassette.merge(question.cassette.clone());
        comparison.play(Play {
            setup: Setup { seed: parse_seed(&question.seed)?, ..Setup::default() },
            rules: &read_rules(rules)?,
            max_statements: None,
            tape: &mut |request| match cassette::answer(&mut cassette, request, 0.0).pop() {
                Some(Action::TapeAnswered(reply)) => reply,
                _ => TapeReply::Failed("there is no tape".into()),
            },
            debug_commands: None,
        })?;
    }
    Ok(comparison.report(Model::default()).to_html())
}

pub fn strip(text: &str, width: usize) -> Result<String, String> {
    read(text, "")?.to_strip(width)
}

pub fn renumber(text: &str, from: f64, increment: f64) -> Result<Rewritten, String> {
    let numbering =
        Numbering::new(from as i64, increment as i64).ok_or("both numbers run from 1 to 999")?;
    let renumbered = rewrite::renumber(&read(text, "")?, numbering, Model::default());
    let renumbered = renumbered.map_err(|error| format!("{error:#}"))?;
    let caveats: Vec<String> = renumbered.caveats.iter().map(ToString::to_string).collect();
    Ok(Rewritten { text: renumbered.text, report: caveats.join("\n") })
}

pub fn shrink(text: &str) -> Result<Rewritten, String> {
    let shrunk = rewrite::shrink(&read(text, "")?, Model::default());
    Ok(Rewritten { text: shrunk.listing.to_string(), report: shrunk.report().join("\n") })
}

pub fn read_rules(texts: &[String]) -> Result<Vec<AnswerRule>, String> {
    let read =
        |text: &String| AnswerRule::with_names(text).map_err(|error| format!("{text}: {error}"));
    texts.iter().map(read).collect()
}

pub fn read(text: &str, name: &str) -> Result<Listing, String> {
    let listing = Listing::read(text.as_bytes(), name);
    let error = listing.errors().next().map(|error| error.message().into());
    error.map_or(Ok(listing), Err)
}
