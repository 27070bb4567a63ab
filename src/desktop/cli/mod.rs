//! The command line.

mod check;
mod compare;
mod convert;
mod explain;
mod generate;
mod help;
mod list;
#[cfg(test)]
mod lost_text_tests;
mod odds;
mod options;
mod power_on;
mod renumber;
mod run;
mod shrink;
mod unpack;

use std::io::{self, Write as _};
use std::process::ExitCode;

use clap::{FromArgMatches as _, Parser, Subcommand};

use crate::desktop::host::{self, HostError};
use crate::workbench::session::Outcome;
use run::Purpose;

const EXAMPLES: &str = "\
Examples:
  pc1211                          switch the machine on, as it was left
  pc1211 run blackjack            play; `pc1211 list` names the other games
  pc1211 run mine.bas --speed real
  pc1211 debug blackjack          step through it, forwards and backwards
  pc1211 check mine.bas           proofread a listing typed from a book
  pc1211 compare one.bas two.bas  where two typings differ
  pc1211 explain mine.bas         what its cells and lines are for
  pc1211 odds blackjack           what a hand is worth, and how to play it
  pc1211 shrink mine.bas          the same program in fewer steps
  pc1211 list cassette.wav        show every file on a tape
  pc1211 convert mine.bas mine.wav
  pc1211 convert cassette.wav saved/
  echo 'SIN 30' | pc1211          a calculator in a pipe

Exit codes: 0 done; 1 a BASIC error, a mistake, a difference or a tape's damage is
reported; 2 a file or option cannot be used; 3 --max-statements; 130 interrupted.";

/// The Sharp PC-1211 pocket computer of 1980.
///
/// With no command, switches the machine on with its memory as it was left.
#[derive(Parser)]
#[command(name = "pc1211", version, after_long_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    power_on: power_on::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Load and run a program; never touches the saved memory
    #[command(after_long_help = run::EXAMPLES)]
    Run(run::Arguments),
    /// Load a program and stop before its first line
    #[command(after_long_help = run::DEBUG_EXAMPLES)]
    Debug(run::Arguments),
    /// Print a listing or a tape; alone, name the bundled programs
    List(list::Arguments),
    /// Report mistakes, and what a real machine may refuse
    Check(check::Arguments),
    /// Show where two programs differ, in their lines or their screens
    #[command(after_long_help = compare::EXAMPLES)]
    Compare(compare::Arguments),
    /// Tell what a listing does with its cells and lines
    #[command(after_long_help = explain::EXAMPLES)]
    Explain(explain::Arguments),
    /// Tell what a game wins on average, and the best way to play it
    #[command(after_long_help = odds::EXAMPLES)]
    Odds(odds::Arguments),
    /// Print the listing with new line numbers, and its comments kept
    Renumber(renumber::Arguments),
    /// Print the listing in fewer steps, and say what was saved
    Shrink(shrink::Arguments),
    /// Convert between .bas, .img, .tap and .wav
    Convert(convert::Arguments),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

/// How a command has ended. The numbers are the exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Success = 0,
    /// A BASIC error, an error that `check` found, or a damaged tape.
    Error = 1,
    /// A file or an option cannot be used.
    Unusable = 2,
    Limit = 3,
    Interrupted = 130,
}

impl From<Outcome> for Exit {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Success => Self::Success,
            Outcome::Error => Self::Error,
            Outcome::Limit => Self::Limit,
            Outcome::Interrupted => Self::Interrupted,
        }
    }
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let matches = help::command_line().try_get_matches();
    let outcome = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => execute(cli),
        Err(error) => explain_usage(&error),
    };
    let exit = outcome.unwrap_or_else(|error| {
        host::report(&error);
        if matches!(error, HostError::ClosedPipe) { Exit::Success } else { Exit::Unusable }
    });
    ExitCode::from(exit as u8)
}

fn execute(cli: Cli) -> Result<Exit, HostError> {
    match cli.command {
        None => power_on::power_on(cli.power_on),
        Some(Command::Run(arguments)) => run::run(&arguments, Purpose::Play),
        Some(Command::Debug(arguments)) => run::run(&arguments, Purpose::Debug),
        Some(Command::List(arguments)) => list::list(&arguments),
        Some(Command::Check(arguments)) => check::check(&arguments),
        Some(Command::Compare(arguments)) => compare::compare(&arguments),
        Some(Command::Explain(arguments)) => explain::explain(arguments),
        Some(Command::Odds(arguments)) => odds::odds(&arguments),
        Some(Command::Renumber(arguments)) => renumber::renumber(&arguments),
        Some(Command::Shrink(arguments)) => shrink::shrink(&arguments),
        Some(Command::Convert(arguments)) => convert::convert(&arguments),
        Some(Command::Completions { shell }) => generate::completions(shell),
        Some(Command::Man) => generate::manual_page(),
    }
}

fn explain_usage(error: &clap::Error) -> Result<Exit, HostError> {
    if !error.use_stderr() {
        return error.print().map(|()| Exit::Success).map_err(HostError::of_output);
    }
    // The message quotes the arguments, which may hold anything.
    error.to_string().lines().for_each(host::warn);
    Ok(Exit::Unusable)
}

fn print(output: impl AsRef<[u8]>) -> Result<(), HostError> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(output.as_ref()).and_then(|()| stdout.flush()).map_err(HostError::of_output)
}
