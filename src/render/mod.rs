//! Pictures of the machine: pixels for the window, and text panels for both window and terminal.

mod canvas;
mod cells;
mod dots;
mod faceplate;
mod grid;
mod help;
mod inspector;
mod panel;
mod scene;
mod source;
mod story;
pub mod terminal;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use crate::debug::Debugger;
use crate::machine::Lcd;
use crate::memory::Cell;
pub use inspector::Inspector;
pub use scene::{Gesture, Scene};

const HEADING: Style = Style::new().fg(Color::DarkGray).add_modifier(Modifier::BOLD);
const FAINT: Style = Style::new().fg(Color::DarkGray);
const COMMENT: Style = Style::new().fg(Color::Green);
const HINT: Style = Style::new().fg(Color::Yellow);
const KEY: Style = Style::new().fg(Color::Cyan);
const ALARM: Style = Style::new().fg(Color::LightRed);
const HIGHLIGHT: Style = Style::new().fg(Color::Yellow).add_modifier(Modifier::REVERSED);

/// All that a front end shows at one moment.
pub struct View<'console> {
    pub debugger: &'console Debugger,
    pub lcd: Lcd,
    /// What the machine waits for.
    pub hint: &'static str,
    /// The speed, the seed and the like.
    pub status: String,
    pub notice: Option<&'console str>,
    pub is_beeping: bool,
    /// The latest screens and rows of paper, oldest first.
    pub screens: &'console VecDeque<String>,
    pub paper: Option<&'console VecDeque<String>>,
    pub shows_help: bool,
    pub inspector: Option<&'console Inspector>,
}

/// Something in the inspector that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clickable {
    Line(usize),
    Cell(Cell),
}

type Hotspots = Vec<(Rect, Clickable)>;
