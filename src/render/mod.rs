//! Pictures of the machine: pixels for the window, and text panels for both window and terminal.

pub mod board;
mod board_picture;
mod canvas;
mod cells;
mod dots;
mod faceplate;
mod geometry;
mod glass;
mod glyphs;
mod grid;
mod help;
pub mod hotspots;
mod inspector;
mod panel;
mod panel_layout;
pub mod pieces;
mod proof;
mod scene;
#[cfg(test)]
mod scene_tests;
mod source;
mod story;
mod surfaces;
pub mod terminal;
#[cfg(test)]
mod tests;

use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use crate::workbench::session::{Clickable, Inspector, View};
pub use glass::Glass;
pub use glyphs::{FontSource, can_draw};
pub use panel::paragraphs;
pub use scene::Scene;

const HEADING: Style = Style::new().fg(Color::DarkGray).add_modifier(Modifier::BOLD);
const FAINT: Style = Style::new().fg(Color::DarkGray);
const COMMENT: Style = Style::new().fg(Color::Green);
const HINT: Style = Style::new().fg(Color::Yellow);
const KEY: Style = Style::new().fg(Color::Cyan);
const ALARM: Style = Style::new().fg(Color::LightRed);
const HIGHLIGHT: Style = Style::new().fg(Color::Yellow).add_modifier(Modifier::REVERSED);

/// BASIC with the display's own signs in place of their spellings.
fn with_signs(text: &str) -> String {
    text.replace("[PI]", "π").replace("[SQR]", "√").replace("[Y]", "¥")
}

/// Where among the text cells things can be clicked.
type Hotspots = Vec<(Rect, Clickable)>;
