//! Keeps a trace, a picture or paper out of a file that holds somebody's program.

use std::fs::File;
use std::io::Read as _;
use std::path::Path;

use super::identify::{self, Identity};
use super::source::Source;
use super::{HostError, files, state_format};
use crate::listing::{Listing, MAX_BYTES};
use crate::syntax;

/// What programs and recordings are called.
pub(super) const PROGRAM_EXTENSIONS: [&str; 17] = [
    "bas", "img", "tap", "bin", "dat", "wav", "flac", "mp3", "m4a", "mp4", "aac", "ogg", "oga",
    "aif", "aiff", "aifc", "caf",
];

/// What is about to be done to a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Overwrite,
    /// Paper is added to, and may itself hold a listing.
    Append,
    /// A saved memory is what belongs there.
    KeepMemory,
}

/// `option` is the one that named `path`.
pub fn spare_programs(option: &str, path: &Path, purpose: Use) -> Result<(), HostError> {
    let mut head = Vec::new();
    if !path.is_file() {
        return Ok(());
    }
    // What cannot be read is judged by its name alone.
    let _ = File::open(path).map(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut head));
    let is_memory = state_format::is_memory(&head);
    let has_extension = |extensions: &[&str]| {
        let names = [path, &files::follow_links(path)];
        names.iter().any(|name| extensions.contains(&files::extension(name).as_str()))
    };
    let is_protected = match purpose {
        Use::KeepMemory => !is_memory && holds_program(&head, path, purpose),
        Use::Overwrite | Use::Append => {
            // Any file may be called .bin or .dat.
            let is_named_so = has_extension(&PROGRAM_EXTENSIONS) && !has_extension(&["bin", "dat"]);
            is_named_so || is_memory || holds_program(&head, path, purpose)
        }
    };
    if is_protected {
        let cause = format!(
            "it holds a program or a recording, which must not be written over: \
             give {option} another file"
        );
        return Err(HostError::about(path, cause));
    }
    Ok(())
}

fn holds_program(head: &[u8], path: &Path, purpose: Use) -> bool {
    let is_program = |listing: &Listing| {
        let is_valid = |line: &crate::memory::Line| syntax::parse_line(&line.codes).is_valid();
        let valid = listing.program.lines.iter().filter(|line| is_valid(line)).count();
        let is_text = listing.lines.iter().any(|line| line.source.row.is_some());
        let may_be_paper = is_text && purpose == Use::Append;
        listing.has_statements() && 2 * valid > listing.program.lines.len() && !may_be_paper
    };
    match identify::identify(head, path, "", None) {
        Identity::Known(source) => match *source {
            Source::Listing(listing) => is_program(&listing),
            Source::Tape { .. } => true,
        },
        Identity::Refused(_) | Identity::MaybeRecording { .. } => identify::is_media(head),
    }
}
