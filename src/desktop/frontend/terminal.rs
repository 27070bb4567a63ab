//! The front end for a terminal.

use std::io::{self, IsTerminal as _};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use ratatui::crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;
use ratatui::prelude::CrosstermBackend;
use ratatui::style::Color;

use super::keyboard::System;
use super::takeover::Takeover;
use super::{burst, poll_outcome};
use crate::computer::machine::Mode;
use crate::desktop::host::{self, Driver, HostError, Signals};
use crate::render::{self, hotspots};
use crate::workbench::session::{Action, Focus, HostKey, Outcome};

/// The longest sleep between two looks at the signals.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// A paste arrives in pieces that are closer together than this, and a typist's keys do not.
const BURST_GAP: Duration = Duration::from_millis(10);
/// A burst is cut off here, so that endless input is not gathered for ever.
const LONGEST_BURST: usize = 1 << 20;

pub(super) fn run(driver: &mut Driver, signals: &Signals) -> Result<Outcome, HostError> {
    if !io::stdout().is_terminal() {
        return Err(HostError::Unusable(
            "--ui terminal needs a terminal: use --ui plain with pipes".into(),
        ));
    }
    let lost = |error: io::Error| HostError::Unusable(format!("cannot use the terminal: {error}"));
    #[cfg_attr(not(unix), expect(unused_variables, reason = "it is only held"))]
    let takeover = Takeover::begin().map_err(lost)?;
    #[cfg(unix)]
    signals.catch_suspension();
    // The terminal's `Drop` prints, and so panics if the terminal has gone. The takeover restores
    // the screen instead.
    let mut screen = std::mem::ManuallyDrop::new(
        ratatui::Terminal::new(CrosstermBackend::new(io::stdout())).map_err(lost)?,
    );
    let events = listen();
    loop {
        if let Some(outcome) = poll_outcome(driver, signals)? {
            return Ok(outcome);
        }
        let pace = driver.work()?;
        let mut clickable = Vec::new();
        let drawn = screen.draw(|frame| {
            clickable = render::terminal::draw(frame.buffer_mut(), &driver.view());
            if !host::wants_colour() {
                remove_colour(frame.buffer_mut());
            }
        });
        drawn.map_err(lost)?;

        let mut arrived: Vec<Event> =
            match events.recv_timeout(pace.sleep(driver.now(), POLL_INTERVAL)) {
                Ok(first) => [first].into_iter().chain(events.try_iter()).collect(),
                Err(RecvTimeoutError::Timeout) => Vec::new(),
                Err(RecvTimeoutError::Disconnected) => return Ok(Outcome::Interrupted),
            };
        let session = driver.session();
        let takes_listing =
            session.machine().mode() == Mode::Pro && session.focus() == Focus::Machine;
        if takes_listing && matches!(arrived.first(), Some(Event::Key(_))) {
            let rest = std::iter::from_fn(|| events.recv_timeout(BURST_GAP).ok());
            arrived.extend(rest.take(LONGEST_BURST));
        }
        let click = |position| hotspots::action_at(&clickable, position);
        let mut actions: Vec<Action> =
            arrived.into_iter().flat_map(|event| translate(event, System::THIS, click)).collect();
        if takes_listing {
            actions = burst::mark_paste(actions);
        }

        #[cfg(unix)]
        let wants_suspension = actions.contains(&Action::Key(HostKey::Control('z')));
        for action in actions {
            driver.act(action)?;
        }
        #[cfg(unix)]
        if wants_suspension || signals.take_suspension() {
            takeover.suspend().map_err(lost)?;
            // That has signalled us too.
            signals.take_suspension();
            // Forgets what is on the screen, so that all of it is drawn again.
            screen.swap_buffers();
        }
    }
}

fn remove_colour(buffer: &mut ratatui::buffer::Buffer) {
    for cell in &mut buffer.content {
        cell.set_fg(Color::Reset).set_bg(Color::Reset);
    }
}

/// Reading has a thread of its own, since it may never return once the terminal has gone.
fn listen() -> Receiver<Event> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        std::iter::from_fn(|| event::read().ok()).try_for_each(|event| sender.send(event))
    });
    receiver
}

/// `click` says what a click on a cell of the screen does.
pub(super) fn translate(
    event: Event,
    system: System,
    click: impl Fn(Position) -> Option<Action>,
) -> Vec<Action> {
    match event {
        Event::Paste(text) => vec![Action::Paste(text)],
        Event::Key(key) if key.kind != KeyEventKind::Release => {
            let has_alt = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT;
            match system {
                System::Windows if has_alt && key.code == KeyCode::F(4) => vec![Action::Leave],
                // Esc and a key that follows it closely arrive as that key with Alt.
                System::X11 | System::MacOs if has_alt => {
                    [Action::Key(HostKey::Escape)].into_iter().chain(translate_key(key)).collect()
                }
                _ => translate_key(key).into_iter().collect(),
            }
        }
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                click(Position::new(mouse.column, mouse.row)).into_iter().collect()
            }
            MouseEventKind::ScrollUp => vec![Action::Key(HostKey::PageUp)],
            MouseEventKind::ScrollDown => vec![Action::Key(HostKey::PageDown)],
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

fn translate_key(key: KeyEvent) -> Option<Action> {
    let has_shift = key.modifiers.contains(KeyModifiers::SHIFT);
    let has_command = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::SUPER;
    // With Alt as well it is AltGr, which types a character.
    let has_control = has_command || key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
    Some(Action::Key(match key.code {
        KeyCode::Char('j' | 'm') if has_control => HostKey::Enter,
        KeyCode::Char('h') if has_control => HostKey::Backspace,
        KeyCode::Char('c' | 'C') if has_command || has_control && has_shift => HostKey::Copy,
        KeyCode::Char(letter) if has_control => HostKey::Control(letter.to_ascii_lowercase()),
        KeyCode::Char(character) => return Some(Action::Character(character)),
        KeyCode::F(1) => HostKey::F1,
        KeyCode::F(2) => HostKey::F2,
        KeyCode::F(3) => HostKey::F3,
        KeyCode::F(4) => HostKey::F4,
        KeyCode::F(5) => HostKey::F5,
        KeyCode::F(6) => HostKey::F6,
        KeyCode::F(7) => HostKey::F7,
        KeyCode::F(8) => HostKey::F8,
        KeyCode::F(9) => HostKey::F9,
        KeyCode::F(10) => HostKey::F10,
        KeyCode::Home => HostKey::Home,
        KeyCode::End => HostKey::End,
        KeyCode::PageUp => HostKey::PageUp,
        KeyCode::PageDown => HostKey::PageDown,
        KeyCode::Enter => HostKey::Enter,
        KeyCode::Tab => HostKey::Tab,
        KeyCode::Esc => HostKey::Escape,
        KeyCode::Up => HostKey::Up,
        KeyCode::Down => HostKey::Down,
        KeyCode::Left => HostKey::Left,
        KeyCode::Right => HostKey::Right,
        KeyCode::Insert => HostKey::Insert,
        KeyCode::Delete => HostKey::Delete,
        KeyCode::Backspace => HostKey::Backspace,
        _ => return None,
    }))
}
