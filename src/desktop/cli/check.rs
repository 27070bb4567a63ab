//! `pc1211 check`.

use std::io;
use std::path::PathBuf;

use clap::Args;

use super::options::Loading;
use super::{Exit, print};
use crate::computer::memory::STEPS_PER_CELL;
use crate::desktop::host::{self, HostError, source};
use crate::listing::{Finding, Severity};
use crate::tools::check;
use crate::tools::report::counted;

#[derive(Args)]
pub struct Arguments {
    /// A listing, an image, a tape, a bundled name, or - for standard input; several are joined, as by CLOAD 1
    #[arg(required = true, value_name = "PROGRAM")]
    programs: Vec<PathBuf>,
    #[command(flatten)]
    loading: Loading,
}

pub(super) fn check(arguments: &Arguments) -> Result<Exit, HostError> {
    let listing = source::read_programs(&arguments.programs, arguments.loading.reading.options())?;
    // An error that points nowhere is about a whole file, which then cannot be proofread.
    if listing.errors().any(|error| error.excerpt.is_none()) {
        source::require_readable(&listing)?;
    }
    let model = arguments.loading.model().unwrap_or_default();
    let mut findings = check::check_listing(&listing, model);
    for summary in Finding::take_summaries(&mut findings) {
        print(format!("{summary}\n\n"))?;
    }
    host::show_findings(&findings, &mut io::stdout()).map_err(HostError::of_output)?;
    let steps = listing.program.steps();
    print(format!(
        "{steps} steps, {} free\n",
        counted((model.steps().saturating_sub(steps) / STEPS_PER_CELL) as u64, "memory")
    ))?;
    let has_mistake = findings.iter().any(|finding| finding.severity == Severity::Error);
    Ok(if has_mistake { Exit::Error } else { Exit::Success })
}
