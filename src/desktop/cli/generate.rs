//! `pc1211 completions` and `pc1211 man`.

use std::io;

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use super::{Exit, help, print};
use crate::desktop::host::HostError;

pub(super) fn completions(shell: Shell) -> Result<Exit, HostError> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut help::command_line(), "pc1211", &mut script);
    print(script).map(|()| Exit::Success)
}

pub(super) fn manual_page() -> Result<Exit, HostError> {
    print(whole_manual().map_err(HostError::of_output)?).map(|()| Exit::Success)
}

/// One page with a section for each command, where clap_mangen would cite a page for each.
fn whole_manual() -> io::Result<Vec<u8>> {
    let mut program = help::command_line().disable_help_subcommand(true);
    program.build();
    let manual = Man::new(program.clone());
    let mut page = Vec::new();
    manual.render_title(&mut page)?;
    manual.render_name_section(&mut page)?;
    manual.render_synopsis_section(&mut page)?;
    manual.render_description_section(&mut page)?;
    manual.render_options_section(&mut page)?;
    for command in program.get_subcommands() {
        page.extend(command_section(command)?.bytes());
    }
    page.extend(b".SH NOTES\n");
    page.extend(examples(&program).bytes());
    manual.render_version_section(&mut page)?;
    Ok(page)
}

fn command_section(command: &Command) -> io::Result<String> {
    let manual = Man::new(command.clone());
    let mut parts = Vec::new();
    manual.render_synopsis_section(&mut parts)?;
    manual.render_description_section(&mut parts)?;
    manual.render_options_section(&mut parts)?;
    let parts = String::from_utf8_lossy(&parts).replace("\n.SH ", "\n.SS ");
    let name = command.get_name().to_uppercase();
    Ok(format!(".SH \"PC1211 {name}\"\n{parts}{}", examples(command)))
}

/// What follows the options in `--help`, with its columns kept.
fn examples(command: &Command) -> String {
    let Some(text) = command.get_after_long_help() else { return String::new() };
    let mut roff = clap_mangen::roff::Roff::new();
    roff.control("PP", []).control("nf", []);
    roff.text([clap_mangen::roff::roman(text.to_string())]).control("fi", []);
    roff.render()
}
