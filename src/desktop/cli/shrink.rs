//! `pc1211 shrink`.

use std::path::PathBuf;

use clap::Args;

use super::options::Loading;
use super::{Exit, print};
use crate::desktop::host::{self, HostError};
use crate::tools::rewrite;

#[derive(Args)]
pub struct Arguments {
    /// A listing, an image, a tape, a bundled name, or - for standard input; several are joined, as by CLOAD 1
    #[arg(required = true, value_name = "PROGRAM")]
    programs: Vec<PathBuf>,
    #[command(flatten)]
    loading: Loading,
}

pub(super) fn shrink(Arguments { programs, loading }: &Arguments) -> Result<Exit, HostError> {
    let shrunk = rewrite::shrink(&loading.read(programs)?, loading.model().unwrap_or_default());
    print(shrunk.listing.to_string())?;
    shrunk.report().iter().for_each(|row| host::warn(row));
    Ok(Exit::Success)
}
