//! What the browser stores of a piece of work. `docs/web.md` describes it; every version must keep opening.

use serde::{Deserialize, Serialize};

use super::backup::RecordedFile;
use super::cassette::{self, Cassette};
use super::computer::{Computer, UNNAMED};
use super::workbench::LastStep;
use crate::computer::machine::Activity;
use crate::listing::{Listing, Origin, Setup};
use crate::workbench::debug::Command;
use crate::workbench::formats::session_format::{self, Beginning};
use crate::workbench::formats::state_format::{self, Stamp};
use crate::workbench::session::keymap::Binding;
use crate::workbench::session::{Action, Settings, Speed};

const FORMAT: &str = "pc1211-work";
const VERSION: u64 = 1;
const SUMMARY_CHARACTERS: usize = 32;

#[derive(Serialize, Deserialize)]
struct WorkFile {
    #[serde(flatten)]
    stamp: Stamp,
    name: String,
    /// When the person last changed it, in milliseconds since 1970.
    saved: f64,
    /// The editor's, which may not be a program yet.
    text: String,
    /// As in a file of `--session`.
    session: serde_json::Value,
    state: StoredRunState,
    /// The commands that set the breakpoints and watches.
    traps: Vec<String>,
    /// A `.tap` file in hexadecimal. It is empty once its files are on the page's one cassette.
    cassette: String,
    speed: Speed,
    printer: bool,
    /// Whether Enter runs the program again once it has ended. Without this key, it does.
    playing: Option<bool>,
    /// Whether it has only been opened and looked at.
    #[serde(default)]
    untouched: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_step: Option<LastStep>,
}

/// What the list of programs shows of a piece of work.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Label {
    name: String,
    saved: f64,
    /// Its size and first line, and its latest screens.
    pub(super) summary: String,
    is_in_progress: bool,
    is_untouched: bool,
}

/// Stored work without its own cassette, and the files that were on that.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Separated {
    pub(super) work: String,
    pub(super) files: Vec<RecordedFile>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredRunState {
    Going,
    Paused,
    Stopped,
}

fn read(stored: &str) -> Result<WorkFile, String> {
    Stamp::of(stored.as_bytes())?.require(FORMAT, VERSION, "stored work")?;
    state_format::from_json(stored.as_bytes())
}

/// An error completes the sentence "It ...".
pub fn label_of(stored: &str) -> Result<Label, String> {
    let work = read(stored)?;
    let lines = Listing::read(work.text.as_bytes(), "").lines;
    let screens = work.session["screens"].as_array().into_iter().flatten();
    let mut screens: Vec<&str> =
        screens.rev().filter_map(|row| row["screen"].as_str()).map(str::trim).take(2).collect();
    screens.reverse();
    let start = lines.first().map_or("Empty".into(), |line| {
        line.source.text.trim().chars().take(SUMMARY_CHARACTERS).collect::<String>()
    });
    let more =
        if lines.len() > 1 { format!(" and {} more", lines.len() - 1) } else { String::new() };
    let shown = if screens.is_empty() {
        String::new()
    } else {
        format!(". Last shown: {}", screens.join(" / "))
    };
    Ok(Label {
        summary: format!("{start}{more}{shown}"),
        is_in_progress: work.state != StoredRunState::Stopped && !work.untouched,
        is_untouched: work.untouched,
        name: work.name,
        saved: work.saved,
    })
}

/// Which of these pieces of work hold nothing that an earlier one in the list lacks.
pub fn twins(stored: &[String]) -> Vec<usize> {
    let mut kept: Vec<WorkFile> = Vec::new();
    let mut twins = Vec::new();
    for (index, stored) in stored.iter().enumerate() {
        match read(stored) {
            Ok(work) if kept.iter().any(|other| other.holds_all_of(&work)) => twins.push(index),
            Ok(work) => kept.push(work),
            Err(_) => {}
        }
    }
    twins
}

impl WorkFile {
    fn holds_all_of(&self, other: &Self) -> bool {
        let has_same_run = match other.state {
            StoredRunState::Stopped => self.session["memory"] == other.session["memory"],
            StoredRunState::Going | StoredRunState::Paused => self.session == other.session,
        };
        (&self.name, &self.text) == (&other.name, &other.text)
            && other.cassette.is_empty()
            && (other.untouched || (has_same_run && self.traps == other.traps))
    }
}

/// `None` if it has no cassette of its own, or cannot be read.
pub fn separate_cassette(stored: &str) -> Option<Separated> {
    let mut work = read(stored).ok().filter(|work| !work.cassette.is_empty())?;
    state_format::from_hex(&work.cassette)?;
    let cassette = Cassette::from_hex(&std::mem::take(&mut work.cassette));
    // The fractions keep the files in their order.
    let files = cassette.files().zip(0..).map(|(file, index)| RecordedFile {
        tap: cassette::to_hex(file),
        recorded: work.saved + f64::from(index) / 1000.0,
    });
    Some(Separated { files: files.collect(), work: serde_json::to_string(&work).ok()? })
}

impl Computer {
    /// `saved` is the time, in milliseconds since 1970.
    pub fn save(&self, saved: f64, untouched: bool) -> Result<String, serde_json::Error> {
        let session = &self.session;
        let machine = session.machine();
        let program = machine.view().program().clone();
        let beginning = Beginning { origin: Origin::Nowhere, program, seed: session.setup().seed };
        let file =
            session_format::encode(&beginning, machine, session.document(), session.past_rows());
        let state = match machine.activity() {
            _ if session.is_holding() => StoredRunState::Paused,
            Activity::Ready | Activity::Failed { asking: None, .. } => StoredRunState::Stopped,
            _ => StoredRunState::Going,
        };
        let traps = session.debugger().traps().all().iter();
        serde_json::to_string(&WorkFile {
            stamp: Stamp { format: FORMAT.into(), version: VERSION },
            name: self.name().into(),
            saved,
            untouched,
            last_step: self.last_step(),
            text: session.document().text().into(),
            session: serde_json::from_slice(&file)?,
            state,
            traps: traps.map(|numbered| numbered.trap.command()).collect(),
            cassette: self.own_cassette.clone(),
            speed: session.speed(),
            printer: machine.printer_on(),
            playing: Some(session.is_playing()),
        })
    }

    /// An error completes the sentence "It ...".
    pub fn restore(stored: &str, is_touch: bool) -> Result<Self, String> {
        let work = read(stored)?;
        let saved = session_format::decode(work.session.to_string().as_bytes(), &Origin::Nowhere)?;
        let mut machine =
            if work.state == StoredRunState::Stopped { saved.stopped } else { saved.machine };
        machine.switch_printer(work.printer);
        let mut document = saved.document;
        document.set_text(&work.text);
        // The first page to store work had the name only in the label.
        if work.playing.is_none() && work.name != UNNAMED {
            document.name = work.name;
        }
        let settings = Settings {
            speed: work.speed,
            setup: Setup { seed: saved.beginning.seed, ..Setup::default() },
            is_playing: work.playing.unwrap_or(!machine.view().program().lines.is_empty()),
            screens: saved.screens,
            ..Settings::default()
        };
        let mut computer = Self::of(machine, document, settings, is_touch);
        computer.own_cassette = work.cassette;
        computer.restored_step = work.last_step;
        computer.act(Action::ShowWorkbench(
            work.state == StoredRunState::Paused || !work.traps.is_empty(),
        ));
        if work.state == StoredRunState::Paused {
            computer.act(Action::Perform(Binding::Halt));
        }
        for line in work.traps {
            let command = computer.session.debugger().parse(&line);
            if let Ok(command @ (Command::Break(_) | Command::Watch(_))) = command {
                computer.act(Action::Execute(command));
            }
        }
        Ok(computer)
    }
}
