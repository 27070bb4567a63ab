//! What the page shows of the machine and round it.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::computer::Computer;
use super::input::SpeedName;
use crate::listing::Stone;
use crate::machine::Activity;
use crate::render::{self, board};
use crate::session::{self, PastRow};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// The 24 columns.
    display: String,
    /// Differs whenever the glass does.
    glass: String,
    cursor_blinks: bool,
    hint: String,
    /// An error's explanation, and any notices.
    error: Vec<String>,
    notices: Vec<String>,
    is_beeping: bool,
    is_paused: bool,
    /// Whether no run is under way or suspended, so that going on would start one.
    is_over: bool,
    /// Whether a PRINT or an INPUT waits for the machine's keys.
    wants_keys: bool,
    speed: SpeedName,
    /// Only if the program depends on it.
    seed: Option<String>,
    title: Option<String>,
    instructions: Vec<String>,
    has_program: bool,
    /// The cells of `' @show`: a name and a value.
    shown: Vec<(String, String)>,
    screens: Vec<ScreenRow>,
    /// None while the printer is off.
    paper: Option<Vec<String>>,
    board: Option<Board>,
    files_on_cassette: usize,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ScreenRow {
    text: String,
    is_answer: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Board {
    rows: Vec<Vec<Square>>,
    takes_clicks: bool,
}

#[derive(Serialize, Tsify)]
pub struct Square {
    /// Empty if nothing stands there.
    symbol: String,
    #[tsify(type = "\"dark\" | \"light\" | null")]
    stone: Option<&'static str>,
}

#[wasm_bindgen]
impl Computer {
    pub fn view(&self) -> Result<Ts<View>, JsError> {
        let view = self.session.view(self.now);
        let machine = self.session.machine();
        let memory = machine.view().memory();
        let notes = &self.session.listing().notes;
        let shown = notes.shown.iter().map(|&cell| {
            let name = notes.name_of(cell).map_or_else(|| cell.to_string(), String::from);
            (name, memory.get(cell).brief())
        });
        let screens = view.screens.iter().map(|row| ScreenRow {
            text: row.to_string(),
            is_answer: matches!(row, PastRow::Answer(_)),
        });
        let page = View {
            display: view.lcd.screen.to_string(),
            glass: format!("{:?}", view.lcd),
            cursor_blinks: view.lcd.cursor.is_some_and(|cursor| cursor.blinks),
            hint: self.hint(&view),
            error: view
                .debugger
                .error()
                .map(|error| error.explanation(usize::MAX))
                .unwrap_or_default(),
            notices: view.notices.to_vec(),
            is_beeping: view.is_beeping,
            is_paused: self.session.is_holding(),
            is_over: self.is_over(),
            wants_keys: !self.session.is_holding()
                && matches!(machine.activity(), Activity::Asking(_) | Activity::Printing),
            speed: self.session.speed().into(),
            seed: (!notes.random.is_empty()).then(|| self.seed()),
            title: notes.title.clone(),
            instructions: render::paragraphs(&notes.instructions),
            has_program: !memory.program().lines.is_empty(),
            shown: shown.collect(),
            screens: screens.collect(),
            paper: view.paper.map(|rows| rows.iter().cloned().collect()),
            board: board::Board::of(&view).map(Board::from),
            files_on_cassette: self.cassette.files().len(),
        };
        Ok(page.into_ts()?)
    }
}

impl Computer {
    fn hint(&self, view: &session::View<'_>) -> String {
        let machine = self.session.machine();
        if !self.session.is_holding() {
            view.hint.clone()
        } else if machine.is_asking() {
            "Paused at an INPUT: an answer goes on.".into()
        } else if machine.error().is_some() {
            "An error. Mend the line and continue, or go back.".into()
        } else if machine.view().can_continue() {
            "Paused by the debugger. Enter continues.".into()
        } else {
            "The program has ended. Go back, or run it again.".into()
        }
    }
}

impl From<board::Board> for Board {
    fn from(board: board::Board) -> Self {
        let square = |square: board::Square| Square {
            symbol: if square.symbol == "." { String::new() } else { square.symbol },
            stone: square.stone.map(|stone| match stone {
                Stone::Dark => "dark",
                Stone::Light => "light",
            }),
        };
        let rows = board.rows.into_iter().map(|row| row.into_iter().map(square).collect());
        Self { rows: rows.collect(), takes_clicks: board.takes_clicks }
    }
}
