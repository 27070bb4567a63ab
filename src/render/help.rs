//! The help page.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget as _};

use super::{HEADING, HINT, KEY, View};
use crate::workbench::session::keymap::{KeyHelp, Section};

/// Where all the sections do not fit, the keys that do not apply now are left out.
pub(super) fn draw(area: Rect, buffer: &mut Buffer, view: &View<'_>) {
    let mut lines = lines_of(&Section::ALL);
    if lines.len() > area.height.into() {
        let own = if view.inspector.is_some() { Section::Inspector } else { Section::Machine };
        lines = lines_of(&[own, Section::Emulator]);
    }
    Paragraph::new(lines).render(area, buffer);
}

fn lines_of(sections: &[Section]) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for section in sections {
        lines.push(Line::styled(section.heading(), HEADING));
        for KeyHelp { keys, meaning } in section.help(false) {
            lines.push(Line::from(vec![
                Span::styled(format!("  {keys:<26}"), KEY),
                Span::raw(meaning),
            ]));
        }
    }
    lines.push(Line::styled("Any key closes this.", HINT));
    lines
}
