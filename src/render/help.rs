//! The help page.

use ratatui::buffer::Buffer;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget as _};

use super::{HEADING, HINT, KEY};
use crate::workbench::session::keymap::{KeyHelp, Section};

pub(super) fn draw(buffer: &mut Buffer) {
    let mut lines = Vec::new();
    for section in Section::ALL {
        lines.push(Line::styled(section.heading(), HEADING));
        for KeyHelp { keys, meaning } in section.help(false) {
            lines.push(Line::from(vec![
                Span::styled(format!("  {keys:<26}"), KEY),
                Span::raw(meaning),
            ]));
        }
    }
    lines.push(Line::styled("Any key closes this.", HINT));
    Paragraph::new(lines).render(buffer.area, buffer);
}
