//! `pc1211` alone: the machine, with its memory as it was left.

use std::path::{Path, PathBuf};

use clap::Args;

use super::Exit;
use super::options::{RunOptions, unusable_setup};
use crate::computer::machine::Start;
use crate::desktop::host::overwrite::{self, Use};
use crate::desktop::host::{self, FileStore, HostError, ProgramFiles};
use crate::listing::SetupError;
use crate::workbench::session::Settings;

#[derive(Args)]
pub struct Arguments {
    /// Put this program into the machine, keeping a copy of the one that it replaces
    #[arg(long, value_name = "PROGRAM", num_args = 1..)]
    load: Vec<PathBuf>,
    #[command(flatten)]
    options: RunOptions,
}

pub(super) fn power_on(Arguments { load, options }: Arguments) -> Result<Exit, HostError> {
    options.refuse_to_overwrite(load.iter())?;
    let setup = options.setup(Start::default())?;
    let loaded = options.loading.read(&load)?;

    let path = options.state.clone().map_or_else(host::default_memory_path, Ok)?;
    overwrite::refuse_if_program("--state", &path, Use::KeepMemory)?;
    let mut notices = Vec::new();
    let (mut state, lock) = host::claim(&path, &mut notices)?;
    let opened = state.open_memory(&FileStore, options.loading.model(), &mut notices);
    // The notices are written at once, since the next steps may fail and a key clears the panel.
    notices.iter().for_each(|notice| host::warn(notice));
    let before = opened.map_err(HostError::Unusable)?;
    let mut desk = host::desk_in(Path::new(""), Some(state));

    let unusable = |error| unusable_setup(error, &load);
    let mut files = ProgramFiles::new(&load, options.loading.reading.options());
    let document = if load.is_empty() { before.1.clone() } else { files.document_of(&loaded) };
    let mut machine = before.0.clone();
    if !load.is_empty() {
        machine.load(&loaded).map_err(|error| unusable(SetupError::TooLarge(error)))?;
    }
    let filling = setup.filling(&machine, &loaded).map_err(unusable)?;
    filling.fill_unasked(&mut machine, &filling.seeds(setup.seed)).map_err(unusable)?;
    for notice in desk.make_way(&before, &machine, &document).map_err(HostError::Unusable)? {
        host::warn(&notice);
        notices.push(notice);
    }
    filling.assign(&mut machine).map_err(unusable)?;

    let is_unseeded = load.is_empty();
    let settings = Settings { keeps_memory: true, is_unseeded, ..options.settings(setup) };
    files.lock = lock;
    let mut driver = options.begin_session(machine, document, settings, (files, desk), notices)?;
    options.run_to_end(&mut driver).map(Exit::from)
}
