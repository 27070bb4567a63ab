//! How help is laid out: `--help` groups every option under headings, and `-h` fits a screen.

use clap::{Arg, Command, CommandFactory as _};

use super::Cli;

/// Each heading, with the long names of its options. A command's own options stay under "Options".
const HEADINGS: [(&str, &[&str]); 4] = [
    ("Reading the program", &["file", "encoding", "prose", "model"]),
    ("The run", &["start", "aread", "set", "random", "seed", "answer", "max-statements"]),
    ("The front end", &["ui", "speed", "scale", "mute"]),
    ("Files", &["state", "session", "tape", "printer", "trace", "screenshot", "record"]),
];

/// The commands with too many options for one screen, each with the options that `-h` shows.
const BRIEF: [(&str, &[&str]); 6] = [
    ("pc1211", &[]),
    ("run", &["start", "random", "seed", "ui", "speed"]),
    ("debug", &["start", "random", "seed", "ui"]),
    ("compare", &["run", "format", "seed", "answer"]),
    ("explain", &["run", "format", "seed", "answer"]),
    ("odds", &["score", "round", "by", "random", "answer"]),
];

/// The whole command line, with its help laid out.
pub(super) fn command_line() -> Command {
    lay_out(Cli::command()).mut_subcommands(lay_out)
}

fn lay_out(command: Command) -> Command {
    let brief = BRIEF.iter().find(|(name, _)| *name == command.get_name());
    command.mut_args(|option| {
        if option.is_positional() {
            return option;
        }
        let heading = HEADINGS.iter().find(|(_, names)| is_among(&option, names));
        let is_left_out = brief.is_some_and(|(_, shown)| !is_among(&option, shown));
        option.help_heading(heading.map(|(heading, _)| *heading)).hide_short_help(is_left_out)
    })
}

fn is_among(option: &Arg, names: &[&str]) -> bool {
    option.get_long().is_some_and(|name| names.contains(&name))
}
