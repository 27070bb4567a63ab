//! `pc1211 convert TAPE FOLDER/`: every file on a tape, each to a new file of its own.

use std::path::Path;

use super::{Exit, list, print};
use crate::computer::memory::Text;
use crate::computer::tape_file::{Content, TapeFile};
use crate::desktop::host::{self, HostError, files};
use crate::listing::tape_names;
use crate::listing::{Listing, printable};
use crate::tape::{self, Found, Remedy};

/// What can be saved of a damaged file is written as text, under a name that `--tape` passes over.
pub(super) fn tape(
    found: &[Found],
    new_name: Option<Text>,
    folder: &Path,
) -> Result<Exit, HostError> {
    prepare(folder)?;
    let mut exit = Exit::Success;
    for (one, remedy) in found.iter().zip(tape::remedies(found)) {
        if one.is_intact() {
            write_file(&one.file, new_name, folder)?;
            continue;
        }
        let name = one.file.name;
        write(folder, new_name.unwrap_or(name), "damaged.txt", list::describe(one).as_bytes())?;
        host::warn(&one.damage[0].notice(name));
        match remedy {
            Remedy::Lost => exit = Exit::Error,
            Remedy::NotNeeded | Remedy::OtherCopy => {}
            Remedy::Mended(whole) => {
                host::warn(&format!("note: {}", tape::mended_notice(name)));
                write_file(&whole, new_name, folder)?;
            }
        }
    }
    Ok(exit)
}

pub(super) fn listing(listing: Listing, name: Text, folder: &Path) -> Result<Exit, HostError> {
    prepare(folder)?;
    write_listing(listing, name, folder).map(|()| Exit::Success)
}

fn prepare(folder: &Path) -> Result<(), HostError> {
    host::clear_abandoned_drafts(folder);
    files::create_folder(folder)
}

fn write_file(file: &TapeFile, new_name: Option<Text>, folder: &Path) -> Result<(), HostError> {
    let file = &TapeFile { name: new_name.unwrap_or(file.name), ..file.clone() };
    match &file.content {
        Content::Program(program) if !program.lines.is_empty() => {
            write_listing(Listing::from_program(program.clone(), ""), file.name, folder)
        }
        Content::Program(_) | Content::Reserve(_) | Content::Data(_) => {
            write(folder, file.name, "tap", &tape::to_tap(file))
        }
    }
}

/// The listing carries its name, unless the file's own name gives it.
fn write_listing(mut listing: Listing, name: Text, folder: &Path) -> Result<(), HostError> {
    let path = folder.join(tape_names::file_name(name, "bas"));
    if path.exists() || tape_names::of_path(&path) != name {
        listing.name = Some(name);
    }
    write(folder, name, "bas", listing.to_string().as_bytes())
}

fn write(folder: &Path, name: Text, extension: &str, bytes: &[u8]) -> Result<(), HostError> {
    let path = folder.join(tape_names::file_name(name, extension));
    let written = files::create_beside_with(&path, bytes)?;
    match print(printable(&written.display().to_string()) + "\n") {
        // The other files are wanted, even if their names are not.
        Err(HostError::ClosedPipe) => Ok(()),
        outcome => outcome,
    }
}
