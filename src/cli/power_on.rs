//! `pc1211` alone: the machine, with its memory as it was left.

use std::path::PathBuf;

use clap::Args;

use super::Exit;
use super::options::RunOptions;
use crate::host::overwrite::{self, Use};
use crate::host::{self, HostError, ProgramFiles, Store};
use crate::machine::Start;
use crate::session::Started;

#[derive(Args)]
pub struct Arguments {
    /// Put this program into the machine, keeping a copy of the one that it replaces
    #[arg(long, value_name = "PROGRAM", num_args = 1..)]
    load: Vec<PathBuf>,
    #[command(flatten)]
    options: RunOptions,
}

pub(super) fn power_on(Arguments { load, options }: Arguments) -> Result<Exit, HostError> {
    let launch = options.launch(load, Start::default(), None)?;
    let loaded = launch.read(true)?;
    host::report_findings(&loaded.findings);

    let path = options.state.clone().map_or_else(Store::default_path, Ok)?;
    overwrite::spare_programs("--state", &path, Use::KeepMemory)?;
    let mut notices = Vec::new();
    let opened = Store::open_memory(&path, options.loading.model(), &mut notices);
    // At once, in case what follows fails; and the panel forgets a notice at the first key.
    notices.iter().for_each(|notice| host::warn(notice));
    let (store, before, kept) = opened?;

    let mut machine = before.clone();
    launch.load(&mut machine, &loaded)?;
    let settings = options.settings(launch.seed_for(&loaded));
    let listing = if launch.programs.is_empty() { kept.clone() } else { loaded };
    for notice in store.keep_replaced(&before, &kept, &machine, &listing)? {
        host::warn(&notice);
        notices.push(notice);
    }
    launch.assign(&mut machine)?;
    let files = ProgramFiles::new(launch, Some(store));
    let mut driver =
        options.begin_session(Started { machine, listing }, settings, files, notices)?;
    options.run_to_end(&mut driver).map(Exit::from)
}
