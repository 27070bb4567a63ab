//! Keeps a trace, a picture or paper out of a file that holds somebody's program.

use std::fs::File;
use std::path::Path;

use super::{HostError, files};
use crate::listing::Listing;
use crate::workbench::formats::identify::{self, Identity, Source, TextOptions};
use crate::workbench::formats::{session_format, state_format};

/// The extensions of programs and recordings.
pub(super) const PROGRAM_EXTENSIONS: [&str; 15] = [
    "bas", "img", "tap", "wav", "flac", "mp3", "m4a", "mp4", "aac", "ogg", "oga", "aif", "aiff",
    "aifc", "caf",
];

/// What is about to be done to a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Overwrite,
    /// Paper is added to, and may itself hold a listing.
    Append,
    /// The file is to hold a saved memory.
    KeepMemory,
    /// The file is to hold a listing.
    SaveListing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holding {
    Listing,
    Memory,
    /// An image, a tape, a recording or a session.
    OtherWork,
    NoProgram,
}

/// Refuses a `path` that holds work which `purpose` would destroy. The message names `option`.
pub fn refuse_if_program(option: &str, path: &Path, purpose: Use) -> Result<(), HostError> {
    if !path.is_file() {
        return Ok(());
    }
    let names = [path, &files::follow_links(path)];
    let is_named_so =
        names.iter().any(|name| PROGRAM_EXTENSIONS.contains(&&*files::extension(name)));
    let is_protected = match (purpose, holding(path, purpose)) {
        (_, Holding::OtherWork) => true,
        (Use::KeepMemory, holding) => holding == Holding::Listing,
        (_, Holding::Memory) | (Use::Overwrite, Holding::Listing) => true,
        (Use::Overwrite | Use::Append, _) => is_named_so,
        (Use::SaveListing, _) => false,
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

fn holding(path: &Path, purpose: Use) -> Holding {
    // A file that cannot be read is judged by its name alone.
    let head = File::open(path).and_then(|mut file| identify::read_head(&mut file));
    let head = head.unwrap_or_default();
    if state_format::is_memory(&head) {
        return Holding::Memory;
    }
    // Paper may be added to any text, so a long roll need not be read as a listing.
    let is_plain_text = !head.contains(&0) && str::from_utf8(&head).is_ok();
    if purpose == Use::Append && is_plain_text && !session_format::is_session(&head) {
        return Holding::NoProgram;
    }
    let is_text = |listing: &Listing| listing.lines.iter().all(|line| line.source.row.is_some());
    match identify::identify(&head, path, "", TextOptions::default()) {
        _ if session_format::is_session(&head) => Holding::OtherWork,
        Identity::Known(source) => match source {
            // However many slips a listing has, somebody has typed it.
            Source::Listing(listing) if listing.program.lines.is_empty() => Holding::NoProgram,
            Source::Listing(listing) if is_text(&listing) => Holding::Listing,
            Source::Listing(_) | Source::Tape { .. } => Holding::OtherWork,
        },
        _ if identify::is_media(&head) => Holding::OtherWork,
        Identity::Refused(_) | Identity::MaybeRecording { .. } => Holding::NoProgram,
    }
}
