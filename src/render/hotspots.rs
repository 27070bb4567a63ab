//! What a click means among the text cells, in the window and the terminal alike.

use ratatui::layout::Position;

use super::Hotspots;
use crate::workbench::session::Action;

pub fn action_at(hotspots: &Hotspots, position: Position) -> Option<Action> {
    let found = hotspots.iter().find(|(area, _)| area.contains(position));
    found.map(|&(_, clickable)| Action::Click(clickable))
}
