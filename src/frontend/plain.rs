//! The front end for pipes: a line out for each screen, a line in for each answer.

use std::io::{self, BufWriter, IsTerminal as _, StdoutLock, Write as _};
use std::time::{Duration, Instant};

use super::lines::{Heard, Lines};
use super::{Console, Exit, typist};
use crate::debug::Event;
use crate::host::{self, Ending, Failure, Output, Pace, Signals};
use crate::machine::{Activity, Key};

/// The longest sleep between two looks at the signals.
const PATIENCE: Duration = Duration::from_millis(50);

/// What a line of input is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Answers,
    /// Debugger commands, and answers while a command waits at INPUT.
    Commands,
    Keyboard,
}

struct Plain<'console> {
    console: &'console mut Console,
    role: Role,
    out: BufWriter<StdoutLock<'static>>,
    /// Whether keys have been typed whose resulting screen is still to be written.
    owes_screen: bool,
}

pub(super) fn run(console: &mut Console, signals: &Signals) -> Result<Exit, Failure> {
    let role = match (console.session.debugger.is_attached(), console.session.is_launched()) {
        (true, _) => Role::Commands,
        (false, true) => Role::Answers,
        (false, false) => Role::Keyboard,
    };
    let mut plain =
        Plain { console, role, out: BufWriter::new(io::stdout().lock()), owes_screen: false };
    let exit = plain.converse(signals)?;
    plain.flush().map(|()| exit)
}

impl Plain<'_> {
    fn converse(&mut self, signals: &Signals) -> Result<Exit, Failure> {
        let mut lines = Lines::default();
        let mut has_prompted = false;
        loop {
            match (signals.take_interrupt(), self.role) {
                _ if signals.is_terminated() => return Ok(Exit::Interrupted),
                (true, Role::Commands) => self.console.interrupt(),
                (true, _) => return Ok(Exit::Interrupted),
                (false, _) => {}
            }
            let pace = self.console.session.work()?;
            self.console.session.save_progress(pace)?;
            let outputs = self.console.session.take_outputs();
            if outputs.is_empty() {
                self.flush()?;
            }
            for output in &outputs {
                if let Some(exit) = self.show(output)? {
                    return Ok(exit);
                }
            }
            let session = &mut self.console.session;
            match pace {
                // PRINT does not wait here, once its screen is out.
                _ if *session.machine().activity() == Activity::Printing && !session.is_busy() => {
                    session.send_now(Event::Key(Key::Enter))?;
                }
                Pace::AtOnce => {}
                Pace::At(deadline) => {
                    self.flush()?;
                    std::thread::sleep(
                        deadline.saturating_duration_since(Instant::now()).min(PATIENCE),
                    );
                }
                Pace::AfterInput => {
                    self.settle(std::mem::replace(&mut has_prompted, true))?;
                    match lines.next(PATIENCE)? {
                        Heard::Nothing => {}
                        Heard::End => return Ok(self.console.verdict()),
                        Heard::Line(line) if self.take_line(&line) => has_prompted = false,
                        Heard::Line(_) => return Ok(Exit::Success),
                    }
                }
            }
        }
    }

    /// Returns the exit code if this output ends the session.
    fn show(&mut self, output: &Output) -> Result<Option<Exit>, Failure> {
        if self.console.looks.screenshot.is_some() && !matches!(output, Output::Reply(_)) {
            self.console.remember(output);
        }
        match output {
            Output::Screen(screen) => self.write(&screen.to_string())?,
            Output::Reply(reply) => self.write(&reply.text)?,
            Output::Notice(notice) => self.warn(notice)?,
            Output::Paper(_) | Output::Beep(_) => {}
            Output::Finished(ending) => return self.finish(ending),
        }
        Ok(None)
    }

    fn finish(&mut self, ending: &Ending) -> Result<Option<Exit>, Failure> {
        let screen = self.console.session.machine().screen().to_string();
        match (ending, self.role) {
            (Ending::Limit, _) => {
                let line = self.console.session.machine().basic().latest_line();
                let place = line.map(|line| format!(" in line {line}")).unwrap_or_default();
                self.warn(&format!("stopped{place}: --max-statements is reached"))?;
                return Ok(Some(Exit::Limit));
            }
            (Ending::Error(_), Role::Commands) => self.write(&screen)?,
            (Ending::Error(error), role) => {
                if role == Role::Answers {
                    self.write(&screen)?;
                }
                error.explanation(usize::MAX).iter().try_for_each(|line| self.warn(line))?;
            }
            (Ending::Break, Role::Answers) => self.warn(&screen)?,
            (Ending::End | Ending::Break, _) => {}
        }
        Ok((self.role == Role::Answers).then(|| self.console.verdict()))
    }

    /// Writes what is due before waiting for a line.
    fn settle(&mut self, has_prompted: bool) -> Result<(), Failure> {
        let machine = self.console.session.machine();
        let has_just_asked =
            matches!(machine.activity(), Activity::Asking(_)) && !machine.is_typing();
        if std::mem::take(&mut self.owes_screen) && !machine.shows_bare_prompt() && !has_just_asked
        {
            self.write(&machine.screen().to_string())?;
        }
        if !has_prompted && self.console.session.debugger.is_holding() && io::stdin().is_terminal()
        {
            write!(self.out, "(pc1211) ").map_err(Failure::of_output)?;
        }
        self.flush()
    }

    /// Returns whether to go on.
    fn take_line(&mut self, line: &str) -> bool {
        let session = &mut self.console.session;
        match self.role {
            _ if session.debugger.is_holding() => return session.command(line),
            Role::Answers | Role::Commands => session.send(Event::Answer(line.into())),
            Role::Keyboard if typist::is_comment(line) => {}
            Role::Keyboard => match typist::keys_of_line(line) {
                Ok(keys) => {
                    keys.into_iter().for_each(|key| session.send(Event::Key(key)));
                    self.owes_screen = true;
                }
                Err(unknown) => session.notify(format!("left out, since {unknown}: {line}")),
            },
        }
        true
    }

    fn write(&mut self, line: &str) -> Result<(), Failure> {
        writeln!(self.out, "{line}").map_err(Failure::of_output)
    }

    fn warn(&mut self, line: &str) -> Result<(), Failure> {
        self.flush()?;
        host::warn(line);
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Failure> {
        self.out.flush().map_err(Failure::of_output)
    }
}
