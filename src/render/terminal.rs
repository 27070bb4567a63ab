//! The terminal's picture: the display as text, above the same panels as in the window.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Paragraph, Widget as _, Wrap};

use super::panel_layout::Look;
use super::{FAINT, HEADING, Hotspots, KEY, View, faceplate, help, inspector, panel};
use crate::computer::charset;
use crate::computer::machine::{Key, Lcd};
use crate::workbench::session::keymap::Binding;

const GLASS: Style = Style::new().fg(Color::Indexed(16)).bg(Color::Indexed(142));
const LCD: Size = Size::new(26, 2);
const SMALLEST_INSPECTOR: Size = Size::new(60, 20);

/// Returns what can be clicked.
pub fn draw(buffer: &mut Buffer, view: &View<'_>) -> Hotspots {
    let area = buffer.area;
    let corner = Rect::new(0, 0, LCD.width, LCD.height).intersection(area);
    let mut hotspots = Hotspots::new();
    match view.inspector {
        _ if view.shows_help => {
            let [_, rest] = Layout::vertical([Length(LCD.height), Fill(1)]).areas(area);
            draw_lcd(corner, buffer, &view.lcd);
            help::draw(rest, buffer, view);
        }
        Some(_)
            if area.width < SMALLEST_INSPECTOR.width || area.height < SMALLEST_INSPECTOR.height =>
        {
            let [close, quit] = [Binding::Inspect, Binding::Quit].map(Binding::key_name);
            let advice =
                format!("The inspector needs a larger terminal. {close} closes it, {quit} quits.");
            Paragraph::new(advice).wrap(Wrap { trim: true }).render(area, buffer);
        }
        Some(state) => {
            (hotspots, _) = inspector::draw(buffer, view, state, LCD, Look::Terminal);
            draw_lcd(corner, buffer, &view.lcd);
        }
        None if area.width < LCD.width + 2 || area.height < LCD.height + 3 => {
            draw_lcd(corner, buffer, &view.lcd)
        }
        None => {
            let [top, rest] = Layout::vertical([Length(LCD.height + 2), Fill(1)]).areas(area);
            let frame = Rect { width: LCD.width + 2, ..top };
            let title = format!(" {} ", view.debugger.machine().view().memory().model().name());
            let case =
                Block::bordered().border_type(BorderType::Rounded).border_style(FAINT).title(title);
            draw_lcd(case.inner(frame), buffer, &view.lcd);
            case.render(frame, buffer);
            let [_, beside] = Layout::horizontal([Length(frame.width + 2), Fill(1)]).areas(top);
            draw_template_and_cassette(beside, buffer, view);
            hotspots = panel::draw(rest, buffer, view, Look::Terminal);
        }
    }
    hotspots
}

fn draw_template_and_cassette(area: Rect, buffer: &mut Buffer, view: &View<'_>) {
    let [top, rest] = Layout::vertical([Length(1), Fill(1)]).areas(area);
    if let Some(cassette) = view.cassette {
        // The latest files come first, since the row may cut the others off.
        let names = panel::cassette_rows(cassette).into_iter().rev().collect::<Vec<_>>();
        Line::from(vec![Span::styled("CASSETTE  ", HEADING), Span::raw(names.join("  "))])
            .render(top, buffer);
    }
    if !view.template.is_empty() {
        let captions = view.template.iter().flat_map(|caption| {
            let key = Span::styled(faceplate::legend(Key::Character(caption.key)), KEY);
            // A no-break space keeps each caption with its key.
            [key, Span::raw(format!(" {}", caption.text).replace(' ', "\u{A0}") + "  ")]
        });
        let line = Line::from_iter([Span::styled("SHFT  ", HEADING)].into_iter().chain(captions));
        Paragraph::new(line).wrap(Wrap { trim: true }).render(rest, buffer);
    }
}

/// If there is only one row, the annunciators give way to the text.
fn draw_lcd(area: Rect, buffer: &mut Buffer, lcd: &Lcd) {
    let shift = if lcd.shift { "SHFT" } else { "" };
    let annunciators = format!(" {shift:<5}{:<9}{:>8} • ", lcd.angle.name(), lcd.mode.name());
    let cells = lcd.screen.columns().enumerate().map(|(column, character)| {
        let text = charset::plain(&character.to_string());
        let style = Style::new().add_modifier(Modifier::BOLD);
        match lcd.cursor.filter(|cursor| cursor.column == column) {
            Some(cursor) if cursor.blinks => {
                Span::styled(text, style.add_modifier(Modifier::REVERSED | Modifier::SLOW_BLINK))
            }
            Some(_) => Span::styled("_", style),
            None => Span::styled(text, style),
        }
    });
    let lines =
        vec![Line::raw(annunciators), Line::from_iter([Span::raw(" ")].into_iter().chain(cells))];
    Paragraph::new(lines).style(GLASS).scroll((u16::from(area.height < 2), 0)).render(area, buffer);
}
