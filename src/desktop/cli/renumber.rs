//! `pc1211 renumber`.

use std::path::PathBuf;

use clap::Args;

use super::options::Loading;
use super::{Exit, print};
use crate::desktop::host::{self, HostError};
use crate::listing::printable;
use crate::tools::rewrite::{self, Numbering};

#[derive(Args)]
pub struct Arguments {
    /// A listing, an image, a tape, a bundled name, or - for standard input; several are joined, as by CLOAD 1
    #[arg(required = true, value_name = "PROGRAM")]
    programs: Vec<PathBuf>,
    /// The number of the first line
    #[arg(long, value_name = "N", default_value_t = 10)]
    from: i64,
    /// How far apart the numbers are
    #[arg(long, value_name = "N", default_value_t = 10)]
    step: i64,
    #[command(flatten)]
    loading: Loading,
}

pub(super) fn renumber(arguments: &Arguments) -> Result<Exit, HostError> {
    let Arguments { programs, from, step, loading } = arguments;
    let numbering = Numbering::new(*from, *step)
        .ok_or(HostError::Unusable("--from and --step each run from 1 to 999".into()))?;
    let listing = loading.read(programs)?;
    let renumbered = rewrite::renumber(&listing, numbering, loading.model().unwrap_or_default())
        .map_err(|error| HostError::Unusable(format!("cannot renumber: {error}")))?;
    // The layout stays the person's own, but no other control character may reach a terminal.
    let is_layout = |character| matches!(character, '\t' | '\r' | '\n');
    let harmless = |piece: &str| {
        let words = piece.trim_end_matches(is_layout);
        printable(words) + &piece[words.len()..]
    };
    print(renumbered.text.split_inclusive(is_layout).map(harmless).collect::<String>())?;
    renumbered.caveats.iter().for_each(|caveat| host::warn(&format!("note: {caveat}")));
    Ok(Exit::Success)
}
