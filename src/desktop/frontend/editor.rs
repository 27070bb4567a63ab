//! Plain mode's command line on a terminal, with a cursor, history and Tab completion.
//! It is edited on a thread, so that signals are seen meanwhile.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context};

use super::lines::Received;
use crate::desktop::host::HostError;
use crate::workbench::debug::Completer;

pub(super) const PROMPT: &str = "(pc1211) ";

/// Asks for a command, which Tab completes; with `None`, for an answer to INPUT.
type PromptRequest = Option<Completer>;

pub(super) struct PromptReader {
    requests: Sender<PromptRequest>,
    lines: Receiver<rustyline::Result<String>>,
    /// Whether a line is being edited, with the terminal in raw mode.
    is_editing: bool,
    /// The terminal's original settings, since the editor's thread cannot be made to restore them.
    #[cfg(unix)]
    settings: Option<nix::sys::termios::Termios>,
}

impl PromptReader {
    pub fn start() -> Result<Self, HostError> {
        // Unmarked, a paste of several commands is carried out line by line.
        let config =
            Config::builder().completion_type(CompletionType::List).bracketed_paste(false).build();
        let mut editor = rustyline::Editor::<Completion, DefaultHistory>::with_config(config)
            .map_err(|error| unreadable(&error))?;
        let (requests, wanted) = mpsc::channel::<PromptRequest>();
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            wanted.iter().try_for_each(|completer| {
                let is_command = completer.is_some();
                editor.set_helper(completer.map(Completion));
                let line = editor.readline(if is_command { PROMPT } else { "" });
                if is_command && let Ok(command) = &line {
                    // A history in memory cannot fail.
                    let _ = editor.add_history_entry(command);
                }
                sender.send(line)
            })
        });
        Ok(Self {
            requests,
            lines,
            is_editing: false,
            #[cfg(unix)]
            settings: nix::sys::termios::tcgetattr(std::io::stdin()).ok(),
        })
    }

    /// `request` is called only if a new line is to begin.
    pub fn next(
        &mut self,
        timeout: Duration,
        request: impl FnOnce() -> PromptRequest,
    ) -> Result<Received, HostError> {
        if !self.is_editing && self.requests.send(request()).is_err() {
            return Ok(Received::End);
        }
        let received = self.lines.recv_timeout(timeout);
        self.is_editing = matches!(received, Err(RecvTimeoutError::Timeout));
        match received {
            Ok(Ok(line)) => Ok(Received::Line(line)),
            Ok(Err(ReadlineError::Interrupted)) => Ok(Received::Interrupt),
            Ok(Err(ReadlineError::Eof)) | Err(RecvTimeoutError::Disconnected) => Ok(Received::End),
            Ok(Err(error)) => Err(unreadable(&error)),
            Err(RecvTimeoutError::Timeout) => Ok(Received::Nothing),
        }
    }
}

#[cfg(unix)]
impl Drop for PromptReader {
    fn drop(&mut self) {
        use nix::sys::termios::{SetArg, tcsetattr};

        if let Some(settings) = self.settings.as_ref().filter(|_| self.is_editing) {
            // If this fails, the terminal is gone.
            let _ = tcsetattr(std::io::stdin(), SetArg::TCSANOW, settings);
        }
    }
}

fn unreadable(error: &ReadlineError) -> HostError {
    HostError::Unusable(format!("cannot read the input: {error}"))
}

/// The debugger's completion, as rustyline wants it.
struct Completion(Completer);

impl rustyline::completion::Completer for Completion {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.0.complete(&line[..cursor]))
    }
}

impl rustyline::hint::Hinter for Completion {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Completion {}
impl rustyline::validate::Validator for Completion {}
impl rustyline::Helper for Completion {}
