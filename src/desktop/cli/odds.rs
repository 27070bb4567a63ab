//! `pc1211 odds`.

use std::num::NonZero;
use std::path::PathBuf;

use clap::Args;

use super::explain::ReportFormat;
use super::options::{Loading, Seeding};
use super::{Exit, print};
use crate::computer::basic::Target;
use crate::computer::machine::Start;
use crate::desktop::host::{self, HostError};
use crate::tools::answers::AnswerRule;
use crate::tools::odds::{OddsError, OddsOptions, json};

pub const EXAMPLES: &str = "\
Examples:
  pc1211 odds blackjack
  pc1211 odds blackjack --answer 'HIT=H if player total<17' --answer HIT=S
  pc1211 odds mine.bas --random U --score W --round 40 --answer BET=1 --answer 'HIT=H|S' --by T,O
  pc1211 odds guess.bas --random R --score N --lowest --end 1 --answer 'GUESS=INT((A+B)/2)'
  pc1211 odds mardock --format html > mardock.html

Ctrl-C gives the report so far.";

/// More threads than this would only get in each other's way.
const MOST_JOBS: usize = 256;

#[derive(Args)]
pub struct Arguments {
    /// A listing, an image, a tape, a bundled name, or - for standard input; several are joined, as by CLOAD 1
    #[arg(required = true, value_name = "PROGRAM")]
    programs: Vec<PathBuf>,
    /// The cell that holds the money or the points
    #[arg(long, value_name = "CELL")]
    score: Option<String>,
    /// Where each round begins [default: a round is a whole run]
    #[arg(long, value_name = "LINE|LABEL")]
    round: Option<String>,
    /// Reaching this line, or jumping to it though it is absent, ends the run
    #[arg(long, value_name = "LINE|LABEL")]
    end: Option<String>,
    /// A lower score is better
    #[arg(long)]
    lowest: bool,
    /// A way of playing: 'BET=1', 'HIT=H if T<17', or 'HIT=H|S' for a choice
    #[arg(long = "answer", value_name = "RULE", allow_hyphen_values = true)]
    #[arg(value_parser = AnswerRule::with_names)]
    answers: Vec<AnswerRule>,
    /// Find the best choice for each combination of these values; '' leaves it to chance
    #[arg(long, value_name = "EXPR,EXPR...", allow_hyphen_values = true)]
    by: Vec<String>,
    /// How many rounds to count [default: a million, or fewer if they are long]
    #[arg(long, value_name = "N")]
    rounds: Option<NonZero<u64>>,
    /// How many threads play; the report is the same [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
    /// Where each game starts
    #[arg(long, value_name = "LINE|LABEL")]
    start: Option<String>,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    loading: Loading,
}

pub(super) fn odds(arguments: &Arguments) -> Result<Exit, HostError> {
    let listing = arguments.loading.read(&arguments.programs)?;
    let target = arguments.start.as_deref().map(Target::named).transpose();
    let target = target.map_err(|cause| HostError::Unusable(format!("--start: {cause}")))?;
    let options = OddsOptions {
        setup: arguments.seeding.setup(&arguments.loading, Start { target, ..Start::default() })?,
        score: arguments.score.clone(),
        round: arguments.round.clone(),
        end: arguments.end.clone(),
        is_lowest_best: arguments.lowest,
        answers: arguments.answers.clone(),
        by: (!arguments.by.is_empty()).then(|| arguments.by.join(",")),
        rounds: arguments.rounds.map(NonZero::get),
    };
    let jobs = arguments.jobs.or(std::thread::available_parallelism().ok());
    let jobs = jobs.map_or(1, NonZero::get).min(MOST_JOBS);

    match host::find_odds(&listing, &options, jobs) {
        Ok((odds, is_interrupted)) => {
            print(match arguments.format {
                ReportFormat::Text => odds.report().to_text(),
                ReportFormat::Json => json::encode(&odds),
                ReportFormat::Html => odds.report().to_html(),
            })?;
            Ok(if is_interrupted { Exit::Interrupted } else { Exit::Success })
        }
        Err(OddsError::Unusable(cause)) => Err(HostError::Unusable(cause)),
        Err(OddsError::Basic { explanation, replay }) => {
            explanation.iter().for_each(|row| host::warn(row));
            host::warn(replay.invitation());
            host::warn(&format!(
                "  {}",
                replay.command(&arguments.words_for_debug(), arguments.start.as_deref())
            ));
            Ok(Exit::Error)
        }
    }
}

impl Arguments {
    /// What `debug` needs to load the same program into the same machine.
    fn words_for_debug(&self) -> Vec<String> {
        let programs = self.programs.iter().map(|path| path.display().to_string());
        programs.chain(self.loading.as_words()).chain(self.seeding.as_words()).collect()
    }
}
