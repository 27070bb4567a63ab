//! What the page shows of the machine and round it.

use serde::Serialize;

use super::computer::Computer;
use crate::computer::machine::{KEYBOARD, Key};
use crate::render::{self, board::Board};
use crate::workbench::session::keymap::Section;
use crate::workbench::session::{Focus, FrontEnd, PastRow, Speed};

/// The view is sent whole for each frame, so it holds only the end of the paper.
const PAPER_ROWS: usize = 200;
/// The columns beside the machine on a phone. A line that wrapped would lose its caret.
const NARROWEST_PANE: usize = 26;

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// The 24 columns.
    pub(super) display: String,
    /// Differs whenever the glass does.
    glass: String,
    cursor_blinks: bool,
    pub(super) hint: String,
    /// An error's explanation, and any notices.
    error: Vec<String>,
    notices: Vec<String>,
    is_beeping: bool,
    is_paused: bool,
    /// What the debugger's first button does.
    pub(super) go: Go,
    pub(super) focus: Focus,
    is_workbench_open: bool,
    /// Whether a PRINT or an INPUT waits for the machine's keys.
    wants_keys: bool,
    pub(super) name: String,
    speed: Speed,
    /// Present only if the run depends on the seed.
    seed: Option<String>,
    title: Option<String>,
    instructions: Vec<String>,
    has_program: bool,
    /// The cells of `' @show`: a name and a value.
    shown: Vec<(String, String)>,
    screens: Vec<ScreenRow>,
    /// None while the printer is off.
    paper: Option<Vec<String>>,
    /// The index of a key in the keyboard, and what is written over it.
    template: Vec<(usize, String)>,
    board: Option<Board>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub enum Go {
    Run,
    Pause,
    Continue,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct KeySection {
    heading: &'static str,
    /// Each key's name, and what it does.
    rows: Vec<(String, &'static str)>,
}

pub fn key_help() -> [KeySection; 3] {
    Section::ALL.map(|section| KeySection {
        heading: if section == Section::Inspector { "THE WORKBENCH" } else { section.heading() },
        rows: section.help(true).map(|help| (help.keys, help.meaning)).collect(),
    })
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ScreenRow {
    text: String,
    is_answer: bool,
}

impl Computer {
    pub fn view(&self) -> View {
        let view = self.session().view(self.now);
        let machine = self.session().machine();
        let memory = machine.view().memory();
        let notes = &self.session().listing().notes;
        let shown = notes.shown.iter().map(|&cell| {
            let name = notes.name_of(cell).map_or_else(|| cell.to_string(), String::from);
            (name, memory.get(cell).brief())
        });
        let screens = view.screens.iter().map(|row| ScreenRow {
            text: row.to_string(),
            is_answer: matches!(row, PastRow::Answer(_)),
        });
        let is_touch = self.session().front_end() == FrontEnd::Page { is_touch: true };
        let error_columns = if is_touch { NARROWEST_PANE } else { usize::MAX };
        let paper = view.paper.filter(|_| machine.printer_on());
        let template = view.template.iter().filter_map(|caption| {
            let index = KEYBOARD.iter().position(|cap| cap.key == Key::Character(caption.key))?;
            Some((index, caption.text.clone()))
        });
        View {
            display: view.lcd.screen.to_string(),
            glass: format!("{:?}", view.lcd),
            cursor_blinks: view.lcd.cursor.is_some_and(|cursor| cursor.blinks),
            hint: view.hint.clone(),
            error: view
                .debugger
                .error()
                .map(|error| error.explanation(error_columns))
                .unwrap_or_default(),
            notices: view.notices.to_vec(),
            is_beeping: view.is_beeping,
            is_paused: self.session().is_holding(),
            go: match (self.session().has_no_run(), self.session().is_under_way()) {
                (true, _) => Go::Run,
                (false, true) => Go::Pause,
                (false, false) => Go::Continue,
            },
            focus: view.focus,
            is_workbench_open: self.session().is_workbench_open(),
            wants_keys: machine.is_asking()
                || (self.session().is_under_way() && machine.waits_in_program()),
            name: self.name().into(),
            speed: self.session().speed(),
            seed: self.session().seed().map(|seed| seed.to_string()),
            title: notes.title.clone(),
            instructions: render::paragraphs(&notes.instructions),
            has_program: !memory.program().lines.is_empty(),
            shown: shown.collect(),
            screens: screens.collect(),
            paper: paper.map(|paper| paper.rows_in_sight(PAPER_ROWS).cloned().collect()),
            template: template.collect(),
            board: Board::of(&view),
        }
    }
}
