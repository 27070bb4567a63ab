//! What the browser stores of a piece of work. `docs/web.md` describes it; every version must keep opening.

use serde::{Deserialize, Serialize};

use super::cassette::Cassette;
use super::computer::{Computer, UNNAMED};
use super::input::SpeedName;
use crate::debug::Command;
use crate::formats::session_format::{self, Beginning};
use crate::formats::state_format::{self, Stamp};
use crate::listing::Origin;
use crate::machine::{Activity, Setup};
use crate::session::keymap::Binding;
use crate::session::{Action, Settings};

const FORMAT: &str = "pc1211-work";
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct WorkFile {
    #[serde(flatten)]
    stamp: Stamp,
    #[serde(flatten)]
    label: Label,
    /// The editor's, which may not be a program yet.
    text: String,
    /// As in a file of `--session`.
    session: serde_json::Value,
    state: RunState,
    /// The commands that set the breakpoints and watches.
    traps: Vec<String>,
    /// A `.tap` file in hexadecimal.
    cassette: String,
    speed: SpeedName,
    printer: bool,
    /// Whether Enter runs the program again once it has ended. Without this key, it does.
    playing: Option<bool>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Label {
    name: String,
    /// In milliseconds since 1970.
    saved: f64,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum RunState {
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
    Ok(read(stored)?.label)
}

impl Computer {
    /// `saved` is the time, in milliseconds since 1970.
    pub fn save(&self, saved: f64) -> Result<String, serde_json::Error> {
        let session = &self.session;
        let machine = session.machine();
        let program = machine.view().program().clone();
        let beginning = Beginning { origin: Origin::Nowhere, program, seed: session.setup().seed };
        let file =
            session_format::encode(&beginning, machine, session.document(), session.past_rows());
        let state = match machine.activity() {
            _ if session.is_holding() => RunState::Paused,
            Activity::Ready | Activity::Failed { asking: None, .. } => RunState::Stopped,
            _ => RunState::Going,
        };
        let traps = session.debugger().traps().all().iter();
        serde_json::to_string(&WorkFile {
            stamp: Stamp { format: FORMAT.into(), version: VERSION },
            label: Label { name: self.name().into(), saved },
            text: session.document().text().into(),
            session: serde_json::from_slice(&file)?,
            state,
            traps: traps.map(|numbered| numbered.trap.command()).collect(),
            cassette: state_format::to_hex(&self.cassette.to_tap()),
            speed: session.speed().into(),
            printer: machine.printer_on(),
            playing: Some(session.is_playing()),
        })
    }

    /// An error completes the sentence "It ...".
    pub fn restore(stored: &str, is_touch: bool) -> Result<Self, String> {
        let work = read(stored)?;
        let saved = session_format::decode(work.session.to_string().as_bytes(), &Origin::Nowhere)?;
        let cassette =
            state_format::from_hex(&work.cassette).ok_or(state_format::unreadable("cassette"))?;
        let mut machine =
            if work.state == RunState::Stopped { saved.stopped } else { saved.machine };
        machine.switch_printer(work.printer);
        let mut document = saved.document;
        document.set_text(&work.text);
        // The first page to store work had the name only in the label.
        if work.playing.is_none() && work.label.name != UNNAMED {
            document.name = work.label.name;
        }
        let settings = Settings {
            speed: work.speed.into(),
            setup: Setup { seed: saved.beginning.seed, ..Setup::default() },
            is_playing: work.playing.unwrap_or(!machine.view().program().lines.is_empty()),
            screens: saved.screens,
            ..Settings::default()
        };
        let mut computer = Self::of(machine, document, settings, is_touch);
        computer.cassette = Cassette::from_tap(&cassette);
        computer
            .act(Action::ShowWorkbench(work.state == RunState::Paused || !work.traps.is_empty()));
        if work.state == RunState::Paused {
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
