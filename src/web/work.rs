//! What the browser stores of a piece of work. `docs/web.md` describes it; every version must keep opening.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::cassette::Cassette;
use super::computer::{self, Computer};
use super::editor::Editor;
use super::input::SpeedName;
use super::refusal;
use crate::debug::Command;
use crate::formats::session_format::{self, Origin};
use crate::formats::state_format::{self, Stamp};
use crate::machine::Activity;
use crate::session::{Action, Resumed, Started};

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
}

#[derive(Serialize, Deserialize, Tsify)]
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

#[wasm_bindgen(js_name = labelOf)]
pub fn label_of(stored: &str) -> Result<Ts<Label>, JsError> {
    Ok(read(stored).map_err(refusal)?.label.into_ts()?)
}

#[wasm_bindgen]
impl Computer {
    pub fn save(&mut self, label: Ts<Label>) -> Result<String, JsError> {
        let text = self.text();
        let machine = self.session.machine();
        let listing = self.session.current_listing();
        let origin = Origin { program: listing.program.clone(), seed: self.seed };
        let session = session_format::encode(&origin, machine, &listing, self.session.past_rows());
        let state = match machine.activity() {
            _ if self.session.is_holding() => RunState::Paused,
            Activity::Ready | Activity::Failed { asking: None, .. } => RunState::Stopped,
            _ => RunState::Going,
        };
        let traps = self.session.debugger().traps().all().iter();
        Ok(serde_json::to_string(&WorkFile {
            stamp: Stamp { format: FORMAT.into(), version: VERSION },
            label: label.to_rust()?,
            text,
            session: serde_json::from_slice(&session)?,
            state,
            traps: traps.map(|numbered| numbered.trap.command()).collect(),
            cassette: state_format::to_hex(&self.cassette.to_tap()),
            speed: self.session.speed().into(),
            printer: machine.printer_on(),
        })?)
    }

    /// The message of a refusal goes on from "it".
    pub fn restore(stored: &str) -> Result<Self, JsError> {
        let work = read(stored).map_err(refusal)?;
        let saved = session_format::decode(work.session.to_string().as_bytes()).map_err(refusal)?;
        let cassette = state_format::from_hex(&work.cassette)
            .ok_or_else(|| refusal(state_format::unreadable("cassette")))?;
        let mut machine =
            if work.state == RunState::Stopped { saved.stopped } else { saved.machine };
        machine.switch_printer(work.printer);
        let resumed = Resumed { screens: saved.screens, on_disk: saved.listing.clone() };
        let seed = saved.origin.seed;
        let started = Started { machine, listing: saved.listing };
        let session = computer::session(started, seed, Some(resumed));

        let mut computer = Self::of(session, Editor::new(work.text), seed);
        computer.editor.outdate_machine(&computer.session);
        computer.editor.note_machine(&computer.session);
        computer.cassette = Cassette::from_tap(&cassette);
        computer.act(Action::SetSpeed(work.speed.into()));
        for line in work.traps {
            let command = computer.session.debugger().parse(&line);
            if let Ok(command @ (Command::Break(_) | Command::Watch(_))) = command {
                computer.act(Action::Execute(command));
            }
        }
        if work.state == RunState::Paused {
            computer.hold();
        }
        Ok(computer)
    }
}
