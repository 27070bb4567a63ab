//! `pc1211` alone: the machine, with its memory as it was left.

use std::path::PathBuf;

use clap::Args;

use super::Exit;
use super::options::RunOptions;
use crate::host::guard::{self, Use};
use crate::host::{self, HostError, Origin, Store};
use crate::listing::Listing;
use crate::machine::{Machine, Retained, Start};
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
    let launch = options.launch(load, Start::default())?;
    let listing = launch.read(true)?;
    host::report_findings(&listing.findings);

    let path = options.state.clone().map_or_else(Store::default_path, Ok)?;
    guard::spare_programs("--state", &path, Use::KeepMemory)?;
    let mut notices = Vec::new();
    let (store, mut machine) = Store::open(&path, options.loading.model(), &mut notices)?;
    let before = machine.retained();
    launch.prepare(&mut machine, &listing)?;
    notices.extend(keep_what_is_replaced(&store, before, &machine, &listing)?);

    let settings = options.settings(launch.seed_for(&listing));
    options.run_session(Started { machine, listing }, settings, Origin::SwitchedOn(store), notices)
}

/// Keeps a copy of all that loading `listing` has cost, and returns the notices that say so.
fn keep_what_is_replaced(
    store: &Store,
    before: Retained,
    machine: &Machine,
    listing: &Listing,
) -> Result<Vec<String>, HostError> {
    const CELLS_NAMED: usize = 4;
    let mut notices = Vec::new();
    let is_lost = |cell| machine.cell(cell).is_none() || listing.notes.random.contains(&cell);
    let lost: Vec<String> = (before.cells.iter())
        .filter(|&&(cell, value)| !value.is_blank() && is_lost(cell))
        .map(|(cell, _)| cell.to_string())
        .collect();
    if !lost.is_empty() {
        let copy = store.keep_copy(&before, "replaced.json")?;
        let (named, others) = lost.split_at(lost.len().min(CELLS_NAMED));
        let more =
            if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        notices.push(format!(
            "the program takes over {}{more}; the whole memory as it was is kept as {}, which --state opens",
            named.join(", "),
            copy.display()
        ));
    }
    if !before.program.lines.is_empty() && before.program != machine.retained().program {
        let replaced = Listing::from_program(before.program, "");
        let copy = store.keep_listing(&replaced, "replaced.bas")?;
        notices.push(format!("the program that was in memory is kept as {}", copy.display()));
    }
    Ok(notices)
}
