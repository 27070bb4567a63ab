//! The cassette recorder: answers the machine's tape requests from a file or a folder.

use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::slice;

use super::source::{self, Source};
use super::{Failure, audio, files};
use crate::machine::{TapeReply, TapeRequest};
use crate::memory::Text;
use crate::tape::{self, Content, FileKind, Found, TapeFile};

const TAPE_EXTENSIONS: [&str; 6] = ["wav", "tap", "flac", "mp3", "img", "bas"];

pub(super) fn answer(tape: Option<&Path>, request: &TapeRequest) -> TapeReply {
    let tape = tape.ok_or("there is no tape: name a file or a folder with --tape")?;
    let reply = match request {
        TapeRequest::Save(file) => save(tape, file).map(|()| None),
        TapeRequest::Load { name, kind } => load(tape, *name, *kind).map(Some),
    };
    reply.map_err(|failure| failure.to_string())
}

fn save(tape: &Path, file: &TapeFile) -> Result<(), Failure> {
    let write_new = |out: &mut File| audio::write_wav(out, slice::from_ref(file));
    if tape.is_dir() || tape.to_string_lossy().ends_with(std::path::is_separator) {
        fs::create_dir_all(tape).map_err(|error| Failure::cannot("create", tape, error))?;
        return files::create_beside(&tape.join(file_name(file.name)), write_new).map(drop);
    }
    let is_blank = fs::metadata(tape).map_or(true, |metadata| metadata.len() == 0);
    match (files::extension(tape).as_str(), is_blank) {
        ("wav", true) => files::replace(tape, write_new),
        ("tap", true) => files::replace_with(tape, &tape::to_tap(file)),
        ("wav", false) => files::replace(tape, |out| {
            io::copy(&mut File::open(tape)?, out)?;
            audio::append_wav(out, file)
        }),
        ("tap", false) => files::replace(tape, |out| {
            let old = fs::read(tape)?;
            if !tape::is_tap(&old) {
                return Err(io::Error::other("it is not a .tap file"));
            }
            out.write_all(&[old, tape::to_tap(file)].concat())
        }),
        _ => Err(Failure::about(tape, "only a .wav or .tap file, or a folder, can be recorded on")),
    }
}

/// Only letters and digits of a name reach the file system, so it cannot lead out of the folder.
fn file_name(name: Text) -> String {
    let safe = |character: char| if character.is_ascii_alphanumeric() { character } else { '-' };
    let stem: String = name.to_string().chars().map(safe).collect();
    // Windows keeps these names for devices, whatever their extension.
    let is_device = ["", "CON", "PRN", "AUX", "NUL", "COM", "LPT"]
        .contains(&stem.trim_end_matches(char::is_numeric));
    format!("{}{stem}.wav", if is_device || stem.starts_with('-') { "tape-" } else { "" })
}

/// Saving only ever appends, so of several files with one name the latest is meant.
fn load(tape: &Path, name: Text, kind: FileKind) -> Result<Content, Failure> {
    let mut recordings = recordings(tape)?;
    if !name.is_empty() {
        recordings
            .sort_by_cached_key(|path| fs::metadata(path).and_then(|file| file.modified()).ok());
        recordings.reverse();
    }
    let mut trouble = None;
    for path in &recordings {
        let mut files = match files_in(path) {
            Ok(files) => files,
            Err(failure) if !tape.is_dir() => return Err(failure),
            Err(failure) => {
                trouble = Some(failure);
                continue;
            }
        };
        if !name.is_empty() {
            files.reverse();
        }
        // Damage can make reserve keys look like a program, but not like data.
        let is_of_kind = |found: &Found| {
            let own = found.file.content.kind();
            own == kind
                || (!found.damage.is_empty() && own != FileKind::Data && kind != FileKind::Data)
        };
        let is_wanted =
            |found: &Found| is_of_kind(found) && (name.is_empty() || found.file.name == name);
        if let Some(found) = files.into_iter().find(is_wanted) {
            source::require_undamaged(&found, path)?;
            return Ok(found.file.content);
        }
    }
    let name = if name.is_empty() { String::new() } else { format!(" named \"{name}\"") };
    let aside = trouble.map(|failure| format!(" ({failure})")).unwrap_or_default();
    Err(Failure::about(tape, format!("it holds no {kind}{name}{aside}")))
}

fn recordings(tape: &Path) -> Result<Vec<PathBuf>, Failure> {
    let unreadable = |error| Failure::cannot("read", tape, error);
    if !fs::metadata(tape).map_err(unreadable)?.is_dir() {
        return Ok(vec![tape.to_owned()]);
    }
    let entries = fs::read_dir(tape).map_err(unreadable)?.flatten().map(|entry| entry.path());
    let is_tape = |path: &PathBuf| {
        path.is_file() && TAPE_EXTENSIONS.contains(&files::extension(path).as_str())
    };
    let mut paths: Vec<PathBuf> = entries.filter(is_tape).collect();
    paths.sort();
    Ok(paths)
}

fn files_in(path: &Path) -> Result<Vec<Found>, Failure> {
    match source::open(path, false)? {
        Source::Tape(tape) => Ok(tape.files),
        Source::Listing(listing) => {
            source::require_readable(&listing)?;
            Ok(vec![Found::whole(source::as_tape_file(&listing, path))])
        }
    }
}
