//! Pictures of the machine: pixels for the window, and text panels for both window and terminal.

mod board;
mod canvas;
mod cells;
mod dots;
mod faceplate;
mod grid;
mod help;
mod inspector;
mod panel;
mod proof;
mod scene;
mod source;
mod story;
pub mod terminal;
#[cfg(test)]
mod tests;

use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use crate::session::{Clickable, Inspector, View};
pub use scene::Scene;

const HEADING: Style = Style::new().fg(Color::DarkGray).add_modifier(Modifier::BOLD);
const FAINT: Style = Style::new().fg(Color::DarkGray);
const COMMENT: Style = Style::new().fg(Color::Green);
const HINT: Style = Style::new().fg(Color::Yellow);
const KEY: Style = Style::new().fg(Color::Cyan);
const ALARM: Style = Style::new().fg(Color::LightRed);
const HIGHLIGHT: Style = Style::new().fg(Color::Yellow).add_modifier(Modifier::REVERSED);

/// Where in the inspector things can be clicked.
type Hotspots = Vec<(Rect, Clickable)>;
