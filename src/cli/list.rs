//! `pc1211 list`.

use std::path::PathBuf;

use clap::Args;

use super::print;
use crate::frontend::Exit;
use crate::host::source::{self, Source};
use crate::host::{self, Failure, bundled};
use crate::listing::{self, Listing};
use crate::tape::{self, Content, Found};

#[derive(Args)]
pub struct Arguments {
    /// A listing, an image, a tape or a bundled name
    #[arg(value_name = "PROGRAM")]
    program: Option<PathBuf>,
}

pub fn list(arguments: &Arguments) -> Result<Exit, Failure> {
    let Some(path) = &arguments.program else { return print(catalogue()).map(|()| Exit::Success) };
    let tape = match source::open(path, true)? {
        Source::Listing(listing) => {
            source::require_readable(&listing)?;
            host::report_diagnostics(&listing.diagnostics);
            return print(listing.to_string()).map(|()| Exit::Success);
        }
        Source::Tape(tape) => tape,
    };
    print(tape.files.iter().map(describe).collect::<Vec<_>>().join("\n"))?;
    if tape.foreign.is_some() {
        host::warn(&format!(
            "{}: it also holds another Sharp's files, which are passed over",
            path.display()
        ));
    }
    let damaged = tape.files.iter().filter(|found| !found.damage.is_empty());
    for found in damaged.clone() {
        for damage in &found.damage {
            host::warn(&format!(
                "{}: \"{}\" is damaged: {damage}",
                path.display(),
                found.file.name
            ));
        }
    }
    Ok(if damaged.count() == 0 { Exit::Success } else { Exit::Mistake })
}

fn catalogue() -> String {
    let rows = bundled::PROGRAMS.map(|(name, text)| {
        let summary = Listing::read(text.as_bytes(), name).notes.summary.unwrap_or_default();
        format!("{name:<10} {summary}\n")
    });
    rows.concat()
}

/// All but a program's lines are comments, so that the output is itself a listing.
fn describe(found: &Found) -> String {
    let (name, content) = (found.file.name, &found.file.content);
    let heading = format!("' {} {} \"{name}\"\n", tape::timestamp(found.time), content.kind());
    let damage = found.damage.iter().map(|damage| format!("' DAMAGED: {damage}\n"));
    let body = match content {
        Content::Program(program) => Listing::from_program(program.clone(), None, "").to_string(),
        Content::Reserve(keys) => keys
            .iter()
            .map(|(key, text)| format!("'   {key}: {}\n", listing::write_steps(text).text))
            .collect(),
        Content::Data(values) => {
            let filled = (1..).zip(values).filter(|(_, value)| !value.is_blank());
            let rows = filled.map(|(number, value)| format!("'   {number:>3}: {value}\n"));
            rows.chain([format!("'   {} cells in all; the others are 0\n", values.len())]).collect()
        }
    };
    heading + &damage.collect::<String>() + &body
}
