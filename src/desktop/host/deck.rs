//! The cassette recorder: answers the machine's tape requests from a file or a folder.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::slice;

use super::overwrite::PROGRAM_EXTENSIONS;
use super::source::{self, ReadOptions};
use super::{HostError, draft, files};
use crate::computer::machine::{TapeReply, TapeRequest};
use crate::computer::tape_file::{FileKind, TapeFile};
use crate::listing::tape_names;
use crate::listing::{Encoding, Finding, printable};
use crate::tape::{self, Found, NoChoice, Wanted, audio};
use crate::workbench::formats::identify::Source;
use crate::workbench::session::CassetteLabel;

/// The extensions that owners give to files of bare reserve keys and cells.
const BARE_EXTENSIONS: [&str; 2] = ["bin", "dat"];

/// A larger recording is read only when a file is wanted from it.
const MOST_BYTES_TO_LIST: u64 = 4 << 20;

pub struct Deck {
    /// The cassette: a file, or a folder of them.
    tape: Option<PathBuf>,
    options: ReadOptions,
    /// The notes that have been given, since a program may load one file again and again.
    said: BTreeSet<String>,
}

/// The files in one recording, and the notes to give if one of those files is loaded.
#[derive(Default)]
struct Recording {
    files: Vec<Found>,
    notes: Vec<Finding>,
    /// In a folder, why a file that was passed over could not be read.
    unreadable: Option<HostError>,
}

impl Deck {
    pub fn new(tape: Option<PathBuf>, encoding: Option<&'static Encoding>) -> Self {
        if let Some(tape) = tape.as_deref().map(files::follow_links) {
            draft::clear_abandoned(if tape.is_dir() { &tape } else { files::folder_of(&tape) });
        }
        let options = ReadOptions { encoding, ..ReadOptions::default() };
        Self { tape, options, said: BTreeSet::new() }
    }

    pub fn label(&self) -> Option<CassetteLabel> {
        let tape = self.tape.as_deref()?;
        let name = printable(&tape.file_name().unwrap_or_default().to_string_lossy());
        let title = if files::names_folder(tape) { name + "/" } else { name };
        let names = match fs::metadata(tape) {
            Err(_) => Some(Vec::new()),
            Ok(metadata) if metadata.is_dir() => names_in_folder(tape),
            Ok(metadata) if metadata.len() > MOST_BYTES_TO_LIST => None,
            Ok(_) => self.read(tape).ok().map(|recording| {
                recording.files.iter().map(|found| found.file.name.to_string()).collect()
            }),
        };
        Some(CassetteLabel { title, names })
    }

    /// Tells what has come of `request`, and where the cassette is. An error tells of a failure.
    pub fn account(&self, request: &TapeRequest, reply: &TapeReply) -> Option<String> {
        let (deed, file, preposition) = match (request, reply) {
            (TapeRequest::Save(file), TapeReply::Saved) => ("recorded", file, "on"),
            (_, TapeReply::Loaded(file)) => ("read", file, "from"),
            _ => return None,
        };
        let (kind, name, tape) = (file.kind(), file.name, self.tape.as_deref()?.display());
        Some(format!("{deed} the {kind} \"{name}\" {preposition} the cassette, {tape}"))
    }

    /// Also returns what the person should know of a file that was loaded.
    pub fn answer(&mut self, request: &TapeRequest) -> (TapeReply, Vec<String>) {
        let Some(tape) = self.tape.as_deref() else {
            let cause = "there is no tape: name a file or a folder with --tape";
            return (TapeReply::Failed(cause.into()), Vec::new());
        };
        let answer = match request {
            TapeRequest::Save(file) => save(tape, file).map(|()| (TapeReply::Saved, Vec::new())),
            TapeRequest::Load { name, kind } => self.load(tape, Wanted::named(*name), *kind),
        };
        let (reply, mut notes) =
            answer.unwrap_or_else(|error| (TapeReply::Failed(error.to_string()), Vec::new()));
        notes.retain(|note| self.said.insert(note.clone()));
        (reply, notes)
    }

    fn load(
        &self,
        tape: &Path,
        wanted: Wanted,
        kind: FileKind,
    ) -> Result<(TapeReply, Vec<String>), HostError> {
        if files::names_folder(tape) && !tape.exists() {
            return Err(HostError::about(tape, "this cassette is blank"));
        }
        let metadata =
            fs::metadata(tape).map_err(|error| HostError::cannot("read", tape, error))?;
        let recording = if metadata.is_dir() {
            self.copies_in_folder(tape, wanted, kind)?
        } else {
            self.read(tape)?
        };
        let choice = tape::choose(&recording.files, kind, wanted).map_err(|reason| {
            let aside =
                recording.unreadable.as_ref().filter(|_| matches!(reason, NoChoice::Missing));
            let refusal = source::refusal(reason, tape, kind, wanted);
            match aside {
                Some(aside) => HostError::Unusable(format!("{refusal} ({aside})")),
                None => refusal,
            }
        })?;
        let mut notes = Finding::briefs(&recording.notes);
        notes.extend(choice.copies.map(|copies| format!("note: {}: {copies}", tape.display())));
        Ok((TapeReply::Loaded(choice.file), notes))
    }

    /// A folder's first file is the first by name, and its latest copy is the one last written.
    /// Recordings are slow to read, so this goes back only as far as an intact copy.
    fn copies_in_folder(
        &self,
        folder: &Path,
        wanted: Wanted,
        kind: FileKind,
    ) -> Result<Recording, HostError> {
        let mut paths = recordings_in(folder)?;
        let name = match wanted {
            Wanted::Name(name) => Some(name),
            Wanted::First | Wanted::Position(_) => {
                paths.iter().find_map(|path| tape::first_name(&self.read(path).ok()?.files, kind))
            }
        };
        paths.sort_by_cached_key(|path| fs::metadata(path).and_then(|file| file.modified()).ok());
        let mut copies = Recording::default();
        for path in paths.iter().rev() {
            let Recording { mut files, notes, .. } = match self.read(path) {
                Ok(recording) => recording,
                // By its name this file is the latest copy, and an older copy must not load in
                // silence.
                Err(error)
                    if kind == FileKind::Program && Some(tape_names::of_path(path)) == name =>
                {
                    return Err(error);
                }
                Err(error) => {
                    copies.unreadable = Some(error);
                    continue;
                }
            };
            files.retain(|found| found.may_be(kind) && Some(found.file.name) == name);
            let has_intact_copy = files.iter().any(Found::is_intact);
            copies.files.splice(..0, files);
            if has_intact_copy {
                copies.notes = notes;
                break;
            }
        }
        Ok(copies)
    }

    fn read(&self, path: &Path) -> Result<Recording, HostError> {
        // Standard input is the keyboard by now, so a cassette called `-` is a file.
        let path = if source::is_standard_input(path) { Path::new("./-") } else { path };
        match source::open(path, self.options)? {
            Source::Tape { tape, notes } => {
                Ok(Recording { files: tape.files, notes, unreadable: None })
            }
            Source::Listing(listing) => {
                source::require_readable(&listing)?;
                let files = vec![Found::whole(listing.as_tape_file(path))];
                Ok(Recording { files, notes: listing.findings, unreadable: None })
            }
        }
    }
}

fn save(tape: &Path, file: &TapeFile) -> Result<(), HostError> {
    let write_new = |out: &mut File| audio::write_wav(out, slice::from_ref(file));
    if files::names_folder(tape) {
        files::create_folder(tape)?;
        let path = tape.join(tape_names::file_name(file.name, "wav"));
        return files::create_beside(&path, write_new).map(drop);
    }
    // The size is checked only while writing, since until then another process may record on the
    // tape.
    let is_blank = || fs::metadata(tape).map_or(true, |metadata| metadata.len() == 0);
    match files::extension(tape).as_str() {
        "wav" => files::replace(tape, |out| {
            if is_blank() {
                return write_new(out);
            }
            io::copy(&mut File::open(tape)?, out)?;
            audio::append_wav(out, file)
        }),
        "tap" => files::replace(tape, |out| {
            let old = if is_blank() { Vec::new() } else { fs::read(tape)? };
            if !old.is_empty() && !tape::is_tap(&old) {
                return Err(io::Error::other("it is not a .tap file"));
            }
            out.write_all(&[old, tape::to_tap(file)].concat())
        }),
        _ => {
            Err(HostError::about(tape, "only a .wav or .tap file, or a folder, can be recorded on"))
        }
    }
}

/// Recordings are slow to read, so the names of the files stand for the names on tape.
fn names_in_folder(folder: &Path) -> Option<Vec<String>> {
    let mut paths = recordings_in(folder).ok()?;
    paths.sort_by_cached_key(|path| fs::metadata(path).and_then(|file| file.modified()).ok());
    let mut names: Vec<String> = Vec::new();
    for path in paths {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        // A later copy has a number after its name.
        let copy = stem.rsplit_once('_').filter(|(_, number)| number.parse::<u16>().is_ok());
        let name = printable(copy.map_or(&*stem, |(name, _)| name));
        names.retain(|earlier| *earlier != name);
        names.push(name);
    }
    Some(names)
}

/// In the order of their names.
fn recordings_in(folder: &Path) -> Result<Vec<PathBuf>, HostError> {
    let entries = fs::read_dir(folder).map_err(|error| HostError::cannot("read", folder, error))?;
    let is_recording = |path: &PathBuf| {
        let extension = files::extension(path);
        let is_named_so =
            PROGRAM_EXTENSIONS.iter().chain(&BARE_EXTENSIONS).any(|&known| known == extension);
        is_named_so && path.is_file() && !files::is_set_aside(path)
    };
    let mut paths: Vec<PathBuf> =
        entries.flatten().map(|entry| entry.path()).filter(is_recording).collect();
    paths.sort();
    Ok(paths)
}
