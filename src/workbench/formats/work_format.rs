//! What the browser stores of a piece of work: JSON in `localStorage`, under a key that starts with
//! `pc1211/work/`. Every version must keep opening, and `tests/fixtures` has a sample of each.

use serde::{Deserialize, Serialize};

use super::backup_format::RecordedFile;
use super::session_format::{self, Beginning};
use super::state_format::{self, Stamp};
use crate::computer::machine::Activity;
use crate::listing::{Document, Listing, Origin, Setup};
use crate::tape;
use crate::workbench::debug::Command;
use crate::workbench::session::keymap::Binding;
use crate::workbench::session::{Action, FrontEnd, LastStep, Session, Settings, Speed, Time};

const FORMAT: &str = "pc1211-work";
const VERSION: u64 = 1;
const SUMMARY_CHARACTERS: usize = 32;
/// The name of a program that has neither a name nor a title.
const UNNAMED: &str = "new program";

#[derive(Clone, Serialize, Deserialize)]
pub struct WorkFile {
    #[serde(flatten)]
    stamp: Stamp,
    /// What the list of programs shows.
    pub name: String,
    /// When the person last changed or chose the work, in milliseconds since 1970.
    pub saved: f64,
    /// The editor's text, which may not be a program yet.
    pub text: String,
    /// The machine, as in a file of `--session`.
    session: serde_json::Value,
    state: StoredRunState,
    /// The commands that set the breakpoints and watches.
    traps: Vec<String>,
    /// A `.tap` file in hexadecimal. It is empty once its files are on the page's one cassette.
    pub cassette: String,
    speed: Speed,
    printer: bool,
    /// Whether Enter runs the program again once it has ended. Without this key, it does.
    playing: Option<bool>,
    /// Whether the work has only been opened and looked at.
    #[serde(default)]
    pub untouched: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_step: Option<LastStep>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredRunState {
    Going,
    /// Held by the debugger.
    Paused,
    /// At the prompt.
    Stopped,
}

/// What the page calls a document.
pub fn name_of(document: &Document) -> &str {
    let given = Some(document.name.as_str()).filter(|name| !name.is_empty());
    given.or(document.listing().notes.title.as_deref()).unwrap_or(UNNAMED)
}

impl WorkFile {
    /// An error completes the sentence "It ...".
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        Stamp::of(bytes)?.require(FORMAT, VERSION, "stored work")?;
        state_format::from_json(bytes)
    }

    pub fn encode(&self) -> Vec<u8> {
        // Strings and numbers, in maps with string keys, always serialise.
        serde_json::to_vec(self).unwrap_or_default()
    }

    pub fn of(session: &Session, saved: f64, untouched: bool) -> Self {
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
        Self {
            stamp: Stamp { format: FORMAT.into(), version: VERSION },
            name: name_of(session.document()).into(),
            saved,
            untouched,
            last_step: session.last_step(),
            text: session.document().text().into(),
            session: serde_json::from_slice(&file).unwrap_or_default(),
            state,
            traps: traps.map(|numbered| numbered.trap.command()).collect(),
            cassette: String::new(),
            speed: session.speed(),
            printer: machine.printer_on(),
            playing: Some(session.is_playing()),
        }
    }

    /// An error completes the sentence "It ...".
    pub fn restore(&self, front_end: FrontEnd) -> Result<Session, String> {
        let saved = session_format::decode(self.session.to_string().as_bytes(), &Origin::Nowhere)?;
        let mut machine =
            if self.state == StoredRunState::Stopped { saved.stopped } else { saved.machine };
        machine.switch_printer(self.printer);
        let mut document = saved.document;
        document.set_text(&self.text);
        // The first page to store work had the name only in the label.
        if self.playing.is_none() && self.name != UNNAMED {
            document.name.clone_from(&self.name);
        }
        let settings = Settings {
            front_end,
            speed: self.speed,
            setup: Setup { seed: saved.beginning.seed, ..Setup::default() },
            is_playing: self.playing.unwrap_or(!machine.view().program().lines.is_empty()),
            screens: saved.screens,
            last_step: self.last_step.clone(),
            ..Settings::default()
        };
        let mut session = Session::new(machine, document, settings);
        let is_paused = self.state == StoredRunState::Paused;
        session.update(Time::ZERO, Action::ShowWorkbench(is_paused || !self.traps.is_empty()));
        if is_paused {
            session.update(Time::ZERO, Action::Perform(Binding::Halt));
        }
        for line in &self.traps {
            let command = session.debugger().parse(line);
            if let Ok(command @ (Command::Break(_) | Command::Watch(_))) = command {
                session.update(Time::ZERO, Action::Execute(command));
            }
        }
        Ok(session)
    }

    /// The first line, how many more there are, and the latest screens.
    pub fn summary(&self) -> String {
        let lines = Listing::read(self.text.as_bytes(), "").lines;
        let mut summary = lines.first().map_or("Empty".into(), |line| {
            line.source.text.trim().chars().take(SUMMARY_CHARACTERS).collect::<String>()
        });
        if lines.len() > 1 {
            summary += &format!(" and {} more", lines.len() - 1);
        }
        let rows = self.session["screens"].as_array().into_iter().flatten();
        let mut screens: Vec<&str> =
            rows.rev().filter_map(|row| row["screen"].as_str()).map(str::trim).take(2).collect();
        screens.reverse();
        if !screens.is_empty() {
            summary += &format!(". Last shown: {}", screens.join(" / "));
        }
        summary
    }

    pub fn is_in_progress(&self) -> bool {
        self.state != StoredRunState::Stopped && !self.untouched
    }

    /// Whether the two runs have come equally far, with the same cells.
    pub fn has_run_of(&self, other: &Self) -> bool {
        let parts = ["/statements", "/memory/numbers", "/memory/texts"];
        parts.iter().all(|part| self.session.pointer(part) == other.session.pointer(part))
    }

    /// Whether nothing but a name would be lost if `other` were deleted.
    pub fn holds_all_of(&self, other: &Self) -> bool {
        let parts: &[&str] = match other.state {
            StoredRunState::Stopped => &["/memory"],
            StoredRunState::Going | StoredRunState::Paused => &["/memory", "/seed", "/screens"],
        };
        let has_same_run = (other.state == StoredRunState::Stopped || self.has_run_of(other))
            && parts.iter().all(|part| self.session.pointer(part) == other.session.pointer(part));
        self.text == other.text
            && other.cassette.is_empty()
            && (other.untouched || (has_same_run && self.traps == other.traps))
    }

    /// The files on the cassette that a piece of work had in an earlier release, oldest first.
    /// `None` if it has none, or they cannot be read.
    pub fn own_files(&self) -> Option<Vec<RecordedFile>> {
        let bytes = state_format::from_hex(&self.cassette).filter(|bytes| !bytes.is_empty())?;
        let whole = tape::read_tap(&bytes).files.into_iter().filter(tape::Found::is_intact);
        // The fractions keep the files in their order.
        let time = |index: u32| self.saved + f64::from(index) / 1000.0;
        Some(
            whole
                .zip(0..)
                .map(|(found, index)| RecordedFile::new(&found.file, time(index)))
                .collect(),
        )
    }
}
