//! Standard input a line at a time, read on a thread so that Ctrl-C is seen while waiting.

use std::io::{self, BufRead as _, Read as _};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::desktop::host::HostError;

const MAX_LINE_BYTES: u64 = 1 << 16;

pub(super) enum Received {
    Line(String),
    Nothing,
    /// Ctrl-C, where a line editor has taken it as a key.
    Interrupt,
    End,
}

#[derive(Default)]
pub(super) struct Lines {
    /// The reader starts only when needed, so that a program without INPUT leaves its input unread.
    receiver: Option<Receiver<io::Result<String>>>,
}

impl Lines {
    pub fn next(&mut self, timeout: Duration) -> Result<Received, HostError> {
        let receiver = self.receiver.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::sync_channel(64);
            std::thread::spawn(move || {
                std::iter::from_fn(read_line).try_for_each(|line| sender.send(line))
            });
            receiver
        });
        match receiver.recv_timeout(timeout) {
            Ok(Ok(line)) => Ok(Received::Line(line)),
            Ok(Err(error)) => Err(HostError::Unusable(format!("cannot read the input: {error}"))),
            Err(RecvTimeoutError::Timeout) => Ok(Received::Nothing),
            Err(RecvTimeoutError::Disconnected) => Ok(Received::End),
        }
    }
}

fn read_line() -> Option<io::Result<String>> {
    let mut bytes = Vec::new();
    match io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes) {
        Ok(0) => None,
        Ok(length) if length as u64 == MAX_LINE_BYTES => {
            Some(Err(io::Error::other("a line is over 64 KiB long")))
        }
        Ok(_) => Some(Ok(String::from_utf8_lossy(&bytes)
            .trim_end_matches(['\n', '\r'])
            .replace('\u{FEFF}', ""))),
        Err(error) => Some(Err(error)),
    }
}
