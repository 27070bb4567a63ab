//! The front end for a terminal, which is restored on every way out.

use std::io::{self, IsTerminal as _};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::crossterm::{cursor, execute, terminal};
use ratatui::prelude::CrosstermBackend;
use ratatui::style::Color;

use super::console::Input;
use super::{Console, Exit};
use crate::host::{self, Failure, Pace, Signals};
use crate::machine::Key;
use crate::render;

/// The longest sleep between two looks at the signals.
const PATIENCE: Duration = Duration::from_millis(100);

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

pub(super) fn run(console: &mut Console, signals: &Signals) -> Result<Exit, Failure> {
    if !io::stdout().is_terminal() {
        return Err(Failure::Unusable(
            "--ui terminal needs a terminal: use --ui plain with pipes".into(),
        ));
    }
    let lost = |error: io::Error| Failure::Unusable(format!("cannot use the terminal: {error}"));
    let _takeover = Takeover::begin().map_err(lost)?;
    // Its `Drop` prints, and so panics, if the terminal has gone; `restore` does the same job.
    let mut screen = std::mem::ManuallyDrop::new(
        ratatui::Terminal::new(CrosstermBackend::new(io::stdout())).map_err(lost)?,
    );
    let events = listen();
    loop {
        if signals.take_interrupt() {
            console.take(Input::Interrupt)?;
        }
        if let Some(exit) = console.exit.or(signals.is_terminated().then_some(Exit::Interrupted)) {
            return Ok(exit);
        }
        let pace = console.pump()?;
        screen.draw(|frame| draw(frame.buffer_mut(), console)).map_err(lost)?;
        let patience = match pace {
            Pace::AtOnce => Duration::ZERO,
            Pace::At(deadline) => deadline.saturating_duration_since(Instant::now()).min(PATIENCE),
            Pace::AfterInput => PATIENCE,
        };
        match events.recv_timeout(patience) {
            Ok(first) => console
                .take_all([first].into_iter().chain(events.try_iter()).flat_map(translate))?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(Exit::Interrupted),
        }
    }
}

fn draw(buffer: &mut ratatui::buffer::Buffer, console: &Console) {
    render::terminal::draw(buffer, &console.view());
    if !host::wants_colour() {
        buffer
            .content
            .iter_mut()
            .for_each(|cell| (cell.fg, cell.bg) = (Color::Reset, Color::Reset));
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

fn translate(event: Event) -> Vec<Input> {
    match event {
        Event::Paste(text) => vec![Input::Paste(text)],
        Event::Key(key) if key.kind != KeyEventKind::Release => {
            // Esc and a key that follows it closely arrive as that key with Alt.
            let follows_escape = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT;
            follows_escape
                .then_some(Input::Key(Key::On))
                .into_iter()
                .chain(translate_key(key))
                .collect()
        }
        _ => Vec::new(),
    }
}

fn translate_key(key: KeyEvent) -> Option<Input> {
    Some(Input::Key(match key.code {
        // With Alt as well it is AltGr, which types a character.
        KeyCode::Char(letter) if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL => {
            match letter {
                'j' | 'm' => Key::Enter,
                'h' => Key::Backspace,
                _ => return Input::with_control(letter),
            }
        }
        KeyCode::Char(character) => return Some(Input::Character(character)),
        KeyCode::F(number) => return Some(Input::Function(number)),
        KeyCode::PageUp => return Some(Input::Select(-1)),
        KeyCode::PageDown => return Some(Input::Select(1)),
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab => Key::Mode,
        KeyCode::Esc => Key::On,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Insert => Key::Insert,
        KeyCode::Delete => Key::Delete,
        KeyCode::Backspace => Key::Backspace,
        _ => return None,
    }))
}
