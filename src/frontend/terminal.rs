//! The front end for a terminal, which is restored on every way out.

use std::io::{self, IsTerminal as _};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::crossterm::{cursor, execute, terminal};
use ratatui::prelude::CrosstermBackend;
use ratatui::style::Color;

use super::poll_outcome;
use crate::host::{self, Driver, HostError, Signals};
use crate::render;
use crate::session::{Action, HostKey, Outcome, View};

/// The longest sleep between two looks at the signals.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Holds the terminal in raw mode, on its other screen.
struct Takeover;

impl Takeover {
    fn begin() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let takeover = Self;
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        execute!(io::stdout(), terminal::EnterAlternateScreen)?;
        // Old Windows consoles cannot mark a paste, which then arrives key by key.
        let _ = execute!(io::stdout(), event::EnableBracketedPaste);
        Ok(takeover)
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        restore();
    }
}

/// If this fails, the terminal is gone.
fn restore() {
    let _ = execute!(
        io::stdout(),
        terminal::LeaveAlternateScreen,
        cursor::Show,
        event::DisableBracketedPaste
    );
    let _ = terminal::disable_raw_mode();
}

pub(super) fn run(driver: &mut Driver, signals: &Signals) -> Result<Outcome, HostError> {
    if !io::stdout().is_terminal() {
        return Err(HostError::Unusable(
            "--ui terminal needs a terminal: use --ui plain with pipes".into(),
        ));
    }
    let lost = |error: io::Error| HostError::Unusable(format!("cannot use the terminal: {error}"));
    let _takeover = Takeover::begin().map_err(lost)?;
    // Its `Drop` prints, and so panics, if the terminal has gone; `restore` does the same job.
    let mut screen = std::mem::ManuallyDrop::new(
        ratatui::Terminal::new(CrosstermBackend::new(io::stdout())).map_err(lost)?,
    );
    let events = listen();
    loop {
        if let Some(outcome) = poll_outcome(driver, signals)? {
            return Ok(outcome);
        }
        let pace = driver.work()?;
        screen.draw(|frame| draw(frame.buffer_mut(), &driver.view())).map_err(lost)?;
        match events.recv_timeout(pace.sleep(driver.now(), POLL_INTERVAL)) {
            Ok(first) => {
                for action in [first].into_iter().chain(events.try_iter()).flat_map(translate) {
                    driver.act(action)?;
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(Outcome::Interrupted),
        }
    }
}

fn draw(buffer: &mut ratatui::buffer::Buffer, view: &View<'_>) {
    render::terminal::draw(buffer, view);
    if !host::wants_colour() {
        for cell in &mut buffer.content {
            cell.set_fg(Color::Reset).set_bg(Color::Reset);
        }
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

fn translate(event: Event) -> Vec<Action> {
    match event {
        Event::Paste(text) => vec![Action::Paste(text)],
        Event::Key(key) if key.kind != KeyEventKind::Release => {
            // Esc and a key that follows it closely arrive as that key with Alt.
            let follows_escape = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT;
            let escape = follows_escape.then_some(Action::Key(HostKey::Escape));
            escape.into_iter().chain(translate_key(key)).collect()
        }
        _ => Vec::new(),
    }
}

fn translate_key(key: KeyEvent) -> Option<Action> {
    // With Alt as well it is AltGr, which types a character.
    let has_control = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
    Some(Action::Key(match key.code {
        KeyCode::Char('j' | 'm') if has_control => HostKey::Enter,
        KeyCode::Char('h') if has_control => HostKey::Backspace,
        KeyCode::Char(letter) if has_control => HostKey::Control(letter),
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
