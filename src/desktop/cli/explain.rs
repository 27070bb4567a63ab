//! `pc1211 explain`.

use clap::{ArgGroup, Args, ValueEnum};

use super::run::{self, Purpose};
use super::{Exit, print};
use crate::desktop::host::HostError;
use crate::tools::explain::{self, Explanation};

pub const EXAMPLES: &str = "\
Examples:
  pc1211 explain blackjack
  pc1211 explain blackjack --run --answer BET=10 --answer 'HIT=H|S'
  pc1211 explain mine.bas --run --format html < answers.txt > mine.html
  pc1211 explain --prose article.txt

A run stops after 1000000 statements, unless --max-statements says otherwise. However it ends,
the report is written, and the exit code is that of `run`.";

/// The options that have no effect without a run, and so are refused without `--run`.
const NEED_A_RUN: [&str; 12] = [
    "answers",
    "aread",
    "assignments",
    "max_statements",
    "printer",
    "random",
    "record",
    "screenshot",
    "session",
    "start",
    "tape",
    "trace",
];

#[derive(Args)]
#[group(skip)]
#[command(group = ArgGroup::new("running").args(NEED_A_RUN).multiple(true).requires("run"))]
pub struct Arguments {
    /// Also play the program, with the options of `run`, and add what that shows
    #[arg(long)]
    run: bool,
    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
    #[command(flatten)]
    program: run::Arguments,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum ReportFormat {
    /// For a terminal, in 80 columns
    Text,
    /// For scripts
    Json,
    /// One page that needs no other file
    Html,
}

pub(super) fn explain(Arguments { run, format, program }: Arguments) -> Result<Exit, HostError> {
    let (explanation, exit) = if run { play(program)? } else { (read(&program)?, Exit::Success) };
    print(match format {
        ReportFormat::Text => explanation.report().to_text(),
        ReportFormat::Json => explain::json::encode(&explanation),
        ReportFormat::Html => explanation.report().to_html(),
    })?;
    Ok(exit)
}

fn read(arguments: &run::Arguments) -> Result<Explanation, HostError> {
    let loading = &arguments.options.loading;
    Ok(explain::explain(&loading.read(&arguments.programs)?, loading.model().unwrap_or_default()))
}

fn play(mut arguments: run::Arguments) -> Result<(Explanation, Exit), HostError> {
    arguments.options.default_to_unattended();
    let mut driver = run::begin(&arguments, &arguments.read()?, Purpose::Explain)?;
    let outcome = arguments.options.run_to_end(&mut driver)?;
    let explanation = driver.into_explanation(outcome);
    Ok((explanation.expect("a run that is begun to be explained has an observer"), outcome.into()))
}
