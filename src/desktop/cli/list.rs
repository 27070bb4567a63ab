//! `pc1211 list`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::options::ReadingOptions;
use super::{Exit, print};
use crate::computer::memory::Text;
use crate::computer::spelling;
use crate::computer::tape_file::{Content, FileKind};
use crate::desktop::host::{self, HostError, source};
use crate::listing::Listing;
use crate::listing::bundled;
use crate::tape::{self, Choice, Found, NoChoice, Tape, Wanted};
use crate::workbench::formats::identify::Source;

#[derive(Args)]
pub struct Arguments {
    /// A listing, an image, a tape, a bundled name, or - for standard input; several are joined, as by CLOAD 1
    #[arg(value_name = "PROGRAM")]
    programs: Vec<PathBuf>,
    /// Print the program as Sharp's printer would, in rows of this many columns, with its size at the foot
    #[arg(long, value_name = "COLUMNS", requires = "programs")]
    strip: Option<usize>,
    #[command(flatten)]
    reading: ReadingOptions,
}

pub(super) fn list(arguments: &Arguments) -> Result<Exit, HostError> {
    let options = arguments.reading.options();
    if let Some(width) = arguments.strip {
        let listing = source::read_programs(&arguments.programs, options)?;
        source::require_readable(&listing)?;
        host::report_findings(&listing.findings);
        return print(listing.to_strip(width).map_err(HostError::Unusable)?)
            .map(|()| Exit::Success);
    }
    let path = match &arguments.programs[..] {
        [] => return print(catalogue()).map(|()| Exit::Success),
        [path] => path,
        several => return list_program(&source::read_programs(several, options)?),
    };
    match source::open(path, options)? {
        Source::Listing(listing) => list_program(&listing),
        Source::Tape { tape, notes } => {
            host::report_findings(&notes);
            match options.file {
                Some(name) => list_one(&tape.files, name, path),
                None => list_tape(&tape, &source::name_of(path)),
            }
        }
    }
}

fn list_program(listing: &Listing) -> Result<Exit, HostError> {
    source::require_readable(listing)?;
    host::report_findings(&listing.findings);
    print(listing.to_string()).map(|()| Exit::Success)
}

/// The file that `--file` picks, of whichever kind; failing that, what can be saved of it.
fn list_one(files: &[Found], name: Text, path: &Path) -> Result<Exit, HostError> {
    let wanted = Wanted::among(files, Some(name));
    let selected = wanted.select(files);
    let Some(latest) = selected.last() else {
        return Err(source::refusal(NoChoice::Missing, path, FileKind::Program, wanted));
    };
    let name = source::name_of(path);
    // A damaged program must not hide behind a whole data file of its name.
    let is_held = |kind: &FileKind| selected.iter().any(|found| found.file.content.kind() == *kind);
    let kind = FileKind::ALL.into_iter().find(is_held).unwrap_or(FileKind::Program);
    let is_mended = |choice: &Choice| selected.iter().all(|found| found.file != choice.file);
    let mended_reserve = || tape::choose(files, FileKind::Reserve, wanted).ok().filter(is_mended);
    match tape::choose(files, kind, wanted).ok().or_else(mended_reserve) {
        Some(Choice { file, copies }) => {
            copies.inspect(|copies| host::warn(&format!("note: {name}: {copies}")));
            let copy = selected.iter().rfind(|found| found.is_intact() && found.file == file);
            let time = copy.unwrap_or(latest).time;
            let mut whole = Found::whole(file);
            whole.time = time;
            print(describe(&whole)).map(|()| Exit::Success)
        }
        None => list_tape(&Tape { files: selected, foreign: None }, &name),
    }
}

fn list_tape(tape: &Tape, name: &str) -> Result<Exit, HostError> {
    print(tape.files.iter().map(describe).collect::<Vec<_>>().join("\n"))?;
    if tape.foreign.is_some() {
        host::warn(&format!("{name}: it also holds another Sharp's files, which are passed over"));
    }
    let mut exit = Exit::Success;
    let mut tried = Vec::new();
    let mut made_good = Vec::new();
    for found in tape.files.iter().filter(|found| !found.is_intact()) {
        exit = Exit::Error;
        for damage in &found.damage {
            host::warn(&format!("{name}: {}", damage.notice(found.file.name)));
        }
        if !tried.contains(&found.file.name) {
            tried.push(found.file.name);
            made_good.extend(tape::stand_in(&tape.files, found).map(|whole| whole.name));
        }
    }
    for file in made_good {
        host::warn(&format!(
            "note: {name}: \"{file}\" can still be had whole from its copies: use --file"
        ));
    }
    Ok(exit)
}

fn catalogue() -> String {
    let rows = bundled::PROGRAMS.map(|(name, text)| {
        let summary = Listing::read(text.as_bytes(), name).notes.summary.unwrap_or_default();
        format!("{name:<10} {summary}\n")
    });
    rows.concat()
}

/// All but a program's lines are comments, so that the output is itself a listing.
pub(super) fn describe(found: &Found) -> String {
    let name = found.file.name;
    let content = &found.file.content;
    let heading = format!("' {} {} \"{name}\"\n", tape::timestamp(found.time), content.kind());
    let body = match content {
        Content::Program(program) => Listing::from_program(program.clone(), "").to_string(),
        Content::Reserve(keys) => keys
            .iter()
            .map(|(key, text)| format!("'   {key}: {}\n", spelling::write_steps(text).text))
            .collect(),
        Content::Data(values) => {
            let filled = (1..).zip(values).filter(|(_, value)| !value.is_blank());
            let rows = filled.map(|(number, value)| format!("'   {number:>3}: {value}\n"));
            rows.chain([format!("'   {} cells in all; the others are 0\n", values.len())]).collect()
        }
    };
    heading + &found.damage_comments() + &body
}
