//! `pc1211 compare`.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args, ValueEnum};

use super::options::{Loading, Seeding};
use super::run::Playing;
use super::{Exit, print};
use crate::desktop::host::{Deck, HostError};
use crate::tools::compare::{Comparison, Play, RunEnd};

pub const EXAMPLES: &str = "\
Examples:
  pc1211 compare first.bas second.bas     two typings of one listing
  pc1211 compare cassette.wav mine.bas
  pc1211 compare blackjack mine.bas --run --answer BET=10 --answer 'HIT=H|S'

The exit code is 0 if the lines are the same, 1 if not, and 2 if a file cannot be used. With --run
it tells the same of the screens, and is 2 at a prompt that no rule answers.";

/// The options that have no effect without a run, and so are refused without `--run`.
const NEED_A_RUN: [&str; 8] =
    ["answers", "aread", "assignments", "max_statements", "random", "seed", "start", "tape"];

#[derive(Args)]
#[group(skip)]
#[command(group = ArgGroup::new("running").args(NEED_A_RUN).multiple(true).requires("run"))]
pub struct Arguments {
    /// A listing, an image, a tape, a bundled name, or - for standard input
    old: PathBuf,
    /// The same, for the program to compare with OLD
    new: PathBuf,
    /// Also play both on one seed and the same answers, up to the first screen that differs
    #[arg(long)]
    run: bool,
    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    playing: Playing,
    #[command(flatten)]
    seeding: Seeding,
    /// Stop each program after this many statements [default: 1000000]
    #[arg(long, value_name = "N")]
    max_statements: Option<u64>,
    /// The cassette, which is only read: a file, or a folder of them
    #[arg(long, value_name = "PATH")]
    tape: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// For a terminal, in 80 columns
    Text,
    /// One page that needs no other file
    Html,
}

pub(super) fn compare(arguments: &Arguments) -> Result<Exit, HostError> {
    let read = |path: &PathBuf| arguments.loading.read(std::slice::from_ref(path));
    let mut comparison = Comparison::new([read(&arguments.old)?, read(&arguments.new)?]);
    if arguments.run {
        arguments.play(&mut comparison)?;
    }
    let report = comparison.report(arguments.loading.model().unwrap_or_default());
    print(match arguments.format {
        Format::Text => report.to_text(),
        Format::Html => report.to_html(),
    })?;
    match comparison.played.map(|played| played.end) {
        Some(RunEnd::Unanswered(cause)) => {
            Err(HostError::Unusable(format!("{cause}: give --answer 'PROMPT=REPLY'")))
        }
        Some(RunEnd::Differ(_)) => Ok(Exit::Error),
        Some(RunEnd::Alike(_) | RunEnd::Limit(_)) => Ok(Exit::Success),
        None if comparison.differences.is_empty() => Ok(Exit::Success),
        None => Ok(Exit::Error),
    }
}

impl Arguments {
    fn play(&self, comparison: &mut Comparison) -> Result<(), HostError> {
        let setup =
            self.seeding.setup(&self.loading, self.playing.start(&comparison.listings[0])?)?;
        let mut deck = Deck::new(self.tape.clone(), self.loading.reading.options().encoding);
        let play = Play {
            debug_commands: Some(
                [&self.old, &self.new].map(|it| self.debug_command(it, setup.seed)),
            ),
            setup,
            rules: &self.playing.answers,
            max_statements: self.max_statements,
            tape: &mut |request| deck.answer(request).0,
        };
        comparison.play(play).map_err(HostError::Unusable)
    }

    fn debug_command(&self, program: &Path, seed: u64) -> String {
        let mut words = vec![program.display().to_string(), format!("--seed={seed}")];
        words.extend(
            [self.loading.as_words(), self.seeding.as_words(), self.playing.as_words()].concat(),
        );
        words.extend(self.tape.iter().map(|tape| format!("--tape={}", tape.display())));
        // Only a zero character cannot be quoted, and no argument holds one.
        let words = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
        format!("pc1211 debug {words}")
    }
}
