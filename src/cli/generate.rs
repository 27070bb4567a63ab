//! `pc1211 completions` and `pc1211 man`.

use clap::CommandFactory as _;
use clap_complete::Shell;
use clap_mangen::Man;

use super::Exit;
use super::{Cli, print};
use crate::host::HostError;

pub(super) fn completions(shell: Shell) -> Result<Exit, HostError> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "pc1211", &mut script);
    print(script).map(|()| Exit::Success)
}

pub(super) fn manual_page() -> Result<Exit, HostError> {
    let mut page = Vec::new();
    Man::new(Cli::command()).render(&mut page).map_err(HostError::of_output)?;
    print(page).map(|()| Exit::Success)
}
