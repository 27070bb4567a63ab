//! `pc1211` alone: the machine, with its memory as it was left.

use std::path::PathBuf;

use clap::Args;

use super::options::Operating;
use crate::frontend::{self, Exit};
use crate::host::{self, Failure, Session, Store};
use crate::listing::Listing;
use crate::machine::Start;

#[derive(Args)]
pub struct Arguments {
    /// Put this program into the machine, keeping a copy of the one that it replaces
    #[arg(long, value_name = "PROGRAM", num_args = 1..)]
    load: Vec<PathBuf>,
    #[command(flatten)]
    operating: Operating,
}

pub fn power_on(Arguments { load, operating }: Arguments) -> Result<Exit, Failure> {
    let launch = operating.launch(load, Start::default())?;
    let listing = launch.read(true)?;
    host::report_diagnostics(&listing.diagnostics);

    let path = operating.state.clone().map_or_else(Store::default_path, Ok)?;
    let mut notices = Vec::new();
    let (store, mut machine) = Store::open(&path, operating.loading.model(), &mut notices)?;
    let replaced = machine.retained().program;
    launch.prepare(&mut machine, &listing)?;
    if !replaced.lines.is_empty() && replaced != machine.retained().program {
        let copy =
            store.keep_listing(&Listing::from_program(replaced, None, ""), "replaced.bas")?;
        notices.push(format!("the program that was in memory is kept as {}", copy.display()));
    }

    let seed = launch.seed_for(&listing);
    let mut session =
        Session::new(machine, listing, operating.peripherals(), !operating.is_plain())?
            .kept_in(store);
    session.seed = seed;
    notices.extend(operating.seed_notice(seed));
    // The panel forgets a notice at the first key, so each is left in the terminal as well.
    notices.iter().for_each(|notice| host::warn(notice));
    if !operating.is_plain() {
        notices.into_iter().for_each(|notice| session.notify(notice));
    }
    frontend::run(session, operating.looks())
}
