//! Whether a file that is about to be written over holds anything that must be kept beside it.

use crate::computer::tape_file::TapeFile;
use crate::listing::{Document, Listing};
use crate::tape::Tape;
use crate::workbench::formats::identify::Source;

/// What `convert` is about to write.
pub enum Converted<'new> {
    Listing(&'new Listing),
    /// An image has no name inside it, so `is_named_alike` compares the names of the two files.
    Image {
        listing: &'new Listing,
        is_named_alike: bool,
    },
    Tape(&'new [TapeFile]),
}

/// `save` may replace only the very text that `document` has, or was read from if `is_origin`.
pub fn is_lost_to_save(old_text: &str, document: &Document, is_origin: bool) -> bool {
    old_text != document.text() && !(is_origin && document.saved_text() == Some(old_text))
}

/// `convert` may replace the same program, or an earlier version of what it writes. `old` is `None`
/// if the file cannot be read. `is_our_own` says whether we would write a tape in just the old bytes,
/// which a real machine's recording never has.
pub fn is_lost_to_convert(
    old: Option<&Source>,
    new: &Converted<'_>,
    is_our_own: impl FnOnce(&TapeFile) -> bool,
) -> bool {
    let is_replaceable = match (old, new) {
        (Some(Source::Listing(old)), Converted::Listing(new)) => {
            Document::of_text(&new.to_string()).holds_all_of_listing(old)
        }
        (Some(Source::Listing(old)), Converted::Image { listing, is_named_alike }) => {
            let is_image = old.lines.iter().all(|line| line.source.row.is_none());
            is_image && (*is_named_alike || old.program == listing.program)
        }
        (Some(Source::Tape { tape, .. }), Converted::Tape(new)) => {
            only_file(tape).is_some_and(|old| {
                let is_version = |new: &TapeFile| {
                    new.content == old.content || (new.name, new.kind()) == (old.name, old.kind())
                };
                new.iter().any(is_version) && is_our_own(old)
            })
        }
        _ => false,
    };
    !is_replaceable
}

fn only_file(tape: &Tape) -> Option<&TapeFile> {
    match &tape.files[..] {
        [only] if only.is_intact() && tape.foreign.is_none() => Some(&only.file),
        _ => None,
    }
}
