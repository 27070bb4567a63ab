//! The states of the display. What is being typed covers whichever of them it is in.

use super::lcd::{line_screen, reserve_key_screen};
use super::{Machine, Stop, TypedLine};
use crate::computer::basic::{Screen, Shown};
use crate::computer::charset::Code;
use crate::computer::memory::Value;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Display {
    pub state: DisplayState,
    /// The entry being typed, if any.
    pub editor: Option<TypedLine>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum DisplayState {
    /// `>`.
    #[default]
    Prompt,
    /// The display is blank while the machine computes or works the tape.
    Blank,
    /// Text that nothing can be taken from: an INPUT's prompt, `BREAK AT 30`, the answer to MEM.
    Message(Screen),
    /// What PRINT or PAUSE showed.
    Output(Shown),
    /// The result of a typed `entry`, which ◀ or ▶ brings back.
    Calculation { result: Value, entry: Vec<Code> },
    /// The program line with this index, which ◀ or ▶ opens for editing.
    Line(usize),
    /// The reserve key that the next entry defines.
    ReserveKey(Code),
}

impl DisplayState {
    /// The value that AREAD takes, and that a typed operator goes on from.
    pub fn value(&self) -> Option<Value> {
        match self {
            Self::Output(shown) => shown.value,
            Self::Calculation { result, .. } => Some(*result),
            Self::Prompt | Self::Blank | Self::Message(_) | Self::Line(_) | Self::ReserveKey(_) => {
                None
            }
        }
    }
}

impl Machine {
    /// Replaces whatever the display holds, typing included.
    pub(super) fn show(&mut self, state: DisplayState) {
        self.display = Display { state, editor: None };
    }

    pub(super) fn show_message(&mut self, text: &str) {
        self.show(DisplayState::Message(Screen::new(text)));
    }

    /// Shows a statement's output, and notes the screen in the statement's record.
    pub(super) fn show_from_program(&mut self, state: DisplayState, stop: Stop) -> Stop {
        self.show(state);
        if self.basic.keeps_records() {
            self.basic.record_screen(&self.screen_of_state());
        }
        stop
    }

    /// What the display holds while nothing is being typed.
    pub(super) fn screen_of_state(&self) -> Screen {
        match &self.display.state {
            DisplayState::Prompt => Screen::new(">"),
            DisplayState::Blank => Screen::default(),
            DisplayState::Message(screen) => screen.clone(),
            DisplayState::Output(shown) => shown.screen(),
            DisplayState::Calculation { result, .. } => Shown::of_value(*result).screen(),
            DisplayState::Line(index) => {
                let line = self.basic.memory().program().lines.get(*index);
                line.map(line_screen).unwrap_or_default()
            }
            DisplayState::ReserveKey(key) => reserve_key_screen(*key, self.reserve.text(*key)),
        }
    }
}
