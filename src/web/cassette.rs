//! The page's cassette, and the sound that it and the program make.

use std::io::Cursor;
use std::path::Path;

use serde::Serialize;

use super::computer::{Computer, Request};
use crate::computer::machine::{TapeReply, TapeRequest};
use crate::computer::tape_file::{Content, TapeFile};
use crate::tape::{self, Found, Remedy, Tape, Wanted, audio};
use crate::tools::check;
use crate::workbench::formats::backup_format::RecordedFile;
use crate::workbench::keeper::cassette::Cassette;
use crate::workbench::keeper::not_kept;
use crate::workbench::session::Action;

/// A program that records in an endless loop must not fill the browser's storage.
const MAX_FILES: usize = 300;

/// The most sound that is offered as one download: six minutes, which make 35 MB.
const MAX_WAV_SECONDS: usize = 360;

/// A file on the cassette, as the Tape dialog lists it.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct CassetteRow {
    pub(super) entry: TapeEntry,
    /// In milliseconds since 1970.
    recorded: f64,
    /// Whether no later file has the same name and kind.
    is_latest: bool,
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
    RecordedFile::new(file, 0.0).tap
}

fn from_hex(tap: &str) -> Option<TapeFile> {
    RecordedFile { tap: tap.into(), recorded: 0.0 }.read()
}

/// `None` unless `hex` is one whole file.
pub fn entry_of(hex: &str) -> Option<TapeEntry> {
    Some(TapeEntry::of(&Found::whole(from_hex(hex)?)))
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

/// Serves a tape statement. `date` is in milliseconds since 1970.
pub fn answer(cassette: &mut Cassette, request: &TapeRequest, date: f64) -> Vec<Action> {
    let failed = |cause| vec![Action::TapeAnswered(TapeReply::Failed(cause))];
    let files = || cassette.files().iter().map(|recording| &recording.file);
    match request {
        TapeRequest::Save(file) if files().filter(|other| *other != file).count() >= MAX_FILES => {
            failed(format!("the cassette is full, with {MAX_FILES} files"))
        }
        TapeRequest::Save(file) => {
            cassette.record(file, date);
            let notice = Action::Notice("recorded on the cassette".into());
            vec![notice, Action::TapeAnswered(TapeReply::Saved)]
        }
        TapeRequest::Load { name, kind } => {
            let found: Vec<Found> = files().cloned().map(Found::whole).collect();
            let Ok(choice) = tape::choose(&found, *kind, Wanted::named(*name)) else {
                return failed(format!("the cassette holds no such {kind}"));
            };
            let notice = choice.copies.map(|copies| Action::Notice(copies.to_string()));
            notice
                .into_iter()
                .chain([Action::TapeAnswered(TapeReply::Loaded(choice.file))])
                .collect()
        }
    }
}

/// One file of the cassette, as sound.
pub fn file_as_wav(tap: &str) -> Result<Vec<u8>, String> {
    wav(&[from_hex(tap).ok_or("it is not a whole file")?])
}

impl Computer {
    /// Oldest first.
    pub fn cassette_rows(&self) -> Vec<CassetteRow> {
        let files = self.cassette.files();
        let rows = files.iter().enumerate().map(|(index, recording)| {
            let label = |file: &TapeFile| (file.name, file.kind());
            CassetteRow {
                entry: TapeEntry::of(&Found::whole(recording.file.clone())),
                recorded: recording.stored_as.recorded,
                is_latest: files[index + 1..]
                    .iter()
                    .all(|it| label(&it.file) != label(&recording.file)),
            }
        });
        rows.collect()
    }

    pub fn recorded_files(&self) -> Vec<RecordedFile> {
        self.cassette.files().iter().map(|recording| recording.stored_as.clone()).collect()
    }

    /// Puts these files at the end of the cassette.
    pub fn record(&mut self, taps: &[String]) {
        for file in taps.iter().filter_map(|tap| from_hex(tap)) {
            self.cassette.record(&file, self.date);
        }
        self.keep_cassette();
    }

    /// Removes one file; with `None`, every file.
    pub fn remove_from_cassette(&mut self, tap: Option<&str>) {
        self.cassette.remove(tap);
        // There may now be room for what could not be stored.
        self.keep();
        self.requests.push(Request::StorageChanged);
    }

    pub(super) fn keep_cassette(&mut self) {
        if let Err(cause) = self.cassette.keep() {
            self.tell(not_kept("The cassette", &cause));
        }
        if !self.requests.contains(&Request::StorageChanged) {
            self.requests.push(Request::StorageChanged);
        }
    }

    /// Whether the whole cassette is short enough to be downloaded as sound, rather than as a `.tap`.
    pub fn cassette_fits_wav(&self) -> bool {
        let rate = tape::MIN_SAMPLE_RATE;
        let mut samples = self.cassette.files().iter().flat_map(|it| tape::samples(&it.file, rate));
        samples.nth(MAX_WAV_SECONDS * rate as usize).is_none()
    }

    pub fn cassette_as_file(&self) -> Result<Vec<u8>, String> {
        let files: Vec<TapeFile> = self.cassette.files().iter().map(|it| it.file.clone()).collect();
        if self.cassette_fits_wav() {
            wav(&files)
        } else {
            Ok(files.iter().flat_map(tape::to_tap).collect())
        }
    }

    /// The editor's program, as it goes on tape.
    pub fn tape_file(&self) -> TapeFile {
        self.session().listing().as_tape_file(&Path::new(self.name()).with_added_extension("wav"))
    }

    /// What to say beside the sound of the editor's program, if `check` finds errors in it.
    pub fn warning_for_tape(&self) -> Option<String> {
        check::warning_for_tape(self.session().listing())
    }

    /// The editor's program.
    pub fn program_as_wav(&self) -> Result<Vec<u8>, String> {
        self.problem().map_or(Ok(()), Err)?;
        if self.session().listing().program.lines.is_empty() {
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
