//! The page's cassette, and the sound that it and the program make.
//!
//! The page stores each file as a `.tap` file in hexadecimal, and gives them all to each computer.

use std::io::Cursor;
use std::path::Path;

use serde::Serialize;

use super::computer::Computer;
use crate::computer::machine::{TapeReply, TapeRequest};
use crate::computer::tape_file::{Content, TapeFile};
use crate::tape::{self, Found, Remedy, Tape, Wanted, audio};
use crate::tools::check;
use crate::workbench::formats::state_format;
use crate::workbench::session::Action;

/// A program that records in an endless loop must not fill the browser's storage.
const MAX_FILES: usize = 300;

/// A cassette holds only whole files, oldest first.
#[derive(Default)]
pub struct Cassette {
    files: Vec<Found>,
}

/// The files on a tape. A file that was mended from damaged copies follows the first of those
/// copies.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct TapeContents {
    pub(super) files: Vec<TapeEntry>,
    pub(super) notes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct TapeEntry {
    name: String,
    kind: String,
    /// A few words that tell the file from another of its name, such as "30 steps".
    size: String,
    /// Where the file starts in the recording.
    time: String,
    /// A program's listing. For a damaged program, this is what could be saved.
    text: Option<String>,
    damage: Option<String>,
    /// The file in hexadecimal, if it is whole.
    pub(super) tap: Option<String>,
}

pub fn to_hex(file: &TapeFile) -> String {
    state_format::to_hex(&tape::to_tap(file))
}

/// `None` unless `hex` is one whole file.
pub fn entry_of(hex: &str) -> Option<TapeEntry> {
    let [only] = &Cassette::from_hex(hex).files[..] else { return None };
    Some(TapeEntry::of(only))
}

impl TapeContents {
    pub fn of(tape: &Tape) -> Self {
        let mut notes: Vec<String> = tape.foreign.iter().map(ToString::to_string).collect();
        let mut files = Vec::new();
        for (found, remedy) in tape.files.iter().zip(tape::remedies(&tape.files)) {
            files.push(TapeEntry::of(found));
            if let Remedy::Mended(mended) = remedy {
                notes.push(tape::mended_notice(mended.name));
                files.push(TapeEntry {
                    time: "mended".into(),
                    ..TapeEntry::of(&Found::whole(mended))
                });
            }
        }
        Self { files, notes }
    }
}

impl TapeEntry {
    fn of(found: &Found) -> Self {
        let text = found.file.listing().map(|mut listing| {
            listing.name = Some(found.file.name);
            format!("{}{listing}", found.damage_comments())
        });
        let size = match &found.file.content {
            Content::Program(program) => format!("{} steps", program.steps()),
            Content::Data(cells) => {
                let first: Vec<String> = cells.iter().take(3).map(|value| value.brief()).collect();
                format!("starting {}", first.join(", "))
            }
            Content::Reserve(_) => "all of them".into(),
        };
        Self {
            name: found.file.name.to_string(),
            kind: found.file.kind().to_string(),
            size,
            time: tape::timestamp(found.time),
            text,
            damage: found.damage.first().map(ToString::to_string),
            tap: found.is_intact().then(|| to_hex(&found.file)),
        }
    }
}

impl Cassette {
    pub fn from_hex(hex: &str) -> Self {
        let bytes = state_format::from_hex(hex).unwrap_or_default();
        Self { files: tape::read_tap(&bytes).files.into_iter().filter(Found::is_intact).collect() }
    }

    pub fn files(&self) -> impl Iterator<Item = &TapeFile> {
        self.files.iter().map(|found| &found.file)
    }

    pub fn to_wav(&self) -> Result<Vec<u8>, String> {
        wav(&self.files().cloned().collect::<Vec<_>>())
    }

    /// Also returns the file that has been recorded, if any.
    pub fn answer(&mut self, request: &TapeRequest) -> (Vec<Action>, Option<String>) {
        let answered = Action::TapeAnswered;
        match request {
            TapeRequest::Save(file) => {
                // The same file again only moves to the end, where it counts as the latest.
                self.files.retain(|found| found.file != *file);
                if self.files.len() >= MAX_FILES {
                    let cause = format!(
                        "the cassette is full, with {MAX_FILES} files: remove some under Tape"
                    );
                    return (vec![answered(TapeReply::Failed(cause))], None);
                }
                self.files.push(Found::whole(file.clone()));
                let notice = Action::Notice("recorded on the cassette, which is under Tape".into());
                (vec![notice, answered(TapeReply::Saved)], Some(to_hex(file)))
            }
            TapeRequest::Load { name, kind } => {
                let Ok(choice) = tape::choose(&self.files, *kind, Wanted::named(*name)) else {
                    let cause = format!("the cassette holds no such {kind}: Tape shows its files");
                    return (vec![answered(TapeReply::Failed(cause))], None);
                };
                let notice = choice.copies.map(|copies| Action::Notice(copies.to_string()));
                (
                    notice.into_iter().chain([answered(TapeReply::Loaded(choice.file))]).collect(),
                    None,
                )
            }
        }
    }
}

impl Computer {
    /// The editor's program, as it goes on tape.
    pub fn tape_file(&self) -> TapeFile {
        self.session.listing().as_tape_file(&Path::new(self.name()).with_added_extension("wav"))
    }

    /// What to say beside the sound of the editor's program, if `check` finds errors in it.
    pub fn warning_for_tape(&self) -> Option<String> {
        check::warning_for_tape(self.session.listing())
    }

    /// The editor's program.
    pub fn program_as_wav(&self) -> Result<Vec<u8>, String> {
        self.problem().map_or(Ok(()), Err)?;
        if self.session.listing().program.lines.is_empty() {
            return Err("there is no program to record".into());
        }
        wav(&[self.tape_file()])
    }
}

fn wav(files: &[TapeFile]) -> Result<Vec<u8>, String> {
    let mut bytes = Cursor::new(Vec::new());
    audio::write_wav(&mut bytes, files).map_err(|error| error.to_string())?;
    Ok(bytes.into_inner())
}
