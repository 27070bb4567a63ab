//! Holding the terminal in raw mode on its other screen, and giving it back on every way out.

use std::io;

use ratatui::crossterm::{cursor, event, execute, terminal};

use crate::tape::audio;

pub(super) struct Takeover;

impl Takeover {
    pub fn begin() -> io::Result<Self> {
        let takeover = Self;
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if !audio::is_panic_caught() {
                restore();
                report_panic(panic);
            }
        }));
        take()?;
        Ok(takeover)
    }

    /// Gives the terminal to the shell, and returns after `fg` with an empty screen.
    #[cfg(unix)]
    pub fn suspend(&self) -> io::Result<()> {
        use nix::sys::signal::{Signal, killpg, raise};

        restore();
        // The shell may be waiting for a script that started us, so the whole job must stop.
        killpg(nix::unistd::Pid::from_raw(0), Signal::SIGTSTP)?;
        // We catch that signal ourselves.
        raise(Signal::SIGSTOP)?;
        take()
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        restore();
    }
}

fn take() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(
        io::stdout(),
        terminal::EnterAlternateScreen,
        terminal::Clear(terminal::ClearType::All),
        event::EnableMouseCapture
    )?;
    // Old Windows consoles cannot mark a paste, which then arrives key by key.
    let _ = execute!(io::stdout(), event::EnableBracketedPaste);
    Ok(())
}

/// If this fails, the terminal is gone.
fn restore() {
    let _ = execute!(io::stdout(), event::DisableMouseCapture);
    let _ = execute!(
        io::stdout(),
        terminal::LeaveAlternateScreen,
        cursor::Show,
        event::DisableBracketedPaste
    );
    let _ = terminal::disable_raw_mode();
}
