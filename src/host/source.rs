//! Opens a PROGRAM: a listing, an image, a tape or a bundled name, told by its content.

use std::fs::File;
use std::io::{self, Read as _};
use std::path::Path;

use indicatif::ProgressBar;

use super::{Failure, audio, bundled};
use crate::charset::{self, Code};
use crate::listing::{self, Listing, MAX_BYTES};
use crate::memory::{LineNumber, Program, Text};
use crate::tape::{self, Content, Found, Tape, TapeFile};

pub enum Source {
    Listing(Box<Listing>),
    Tape(Tape),
}

/// A listing comes back even if it has errors, so that `check` can go on with it.
pub fn open(path: &Path, shows_progress: bool) -> Result<Source, Failure> {
    let name = path.display().to_string();
    if let Some(text) = bundled::find(&name).filter(|_| !path.is_file()) {
        return Ok(Source::Listing(Box::new(Listing::read(text.as_bytes(), &name))));
    }
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => {
            let names = bundled::PROGRAMS.map(|(name, _)| name).join(", ");
            Failure::about(
                path,
                format!("no such file, and no bundled program ({names}) has that name"),
            )
        }
        _ => Failure::cannot("read", path, error),
    };
    let mut file = File::open(path).map_err(unreadable)?;
    let mut bytes = Vec::new();
    (&mut file).take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;

    if !tape::is_tap(&bytes) && !is_image(&bytes) && bytes.contains(&0) {
        let bar = if shows_progress { ProgressBar::new(100) } else { ProgressBar::hidden() };
        let read = audio::read(file, &mut |done| bar.set_position((done * 100.0) as u64));
        bar.finish_and_clear();
        match read {
            Ok(tape) => return usable_tape(tape, path),
            Err(audio::AudioError::NotAudio) => {}
            Err(cause) => return Err(Failure::about(path, cause)),
        }
    }
    if let Some(kind) = other_format(&bytes) {
        return Err(Failure::about(
            path,
            format!("this is {kind}, not a listing, an image, a .tap, WAV, FLAC or MP3"),
        ));
    }
    if bytes.len() > MAX_BYTES {
        return Err(Failure::about(
            path,
            "too large: a listing, image or .tap file may have up to 1 MiB",
        ));
    }
    if tape::is_tap(&bytes) {
        return usable_tape(tape::read_tap(&bytes), path);
    }
    let listing = match is_image(&bytes) {
        true => {
            let damaged = |error| Failure::about(path, format!("a damaged image: {error}"));
            Listing::from_program(Program::from_image(&bytes).map_err(damaged)?, None, &name)
        }
        false => Listing::read(&bytes, &name),
    };
    Ok(Source::Listing(Box::new(listing)))
}

/// Text may start with the same bytes as a line, but has no zero to end it.
fn is_image(bytes: &[u8]) -> bool {
    bytes.first_chunk().and_then(|&head| LineNumber::from_bytes(head)).is_some()
        && (bytes.contains(&0) || bytes[2..].iter().all(|&byte| Code::from_byte(byte).is_some()))
}

fn other_format(bytes: &[u8]) -> Option<&'static str> {
    const MARKS: [(usize, &[u8], &str); 6] = [
        (0, b"OggS", "Ogg audio"),
        (0, b"FORM\0", "AIFF audio"),
        (4, b"ftyp", "MP4 audio or video"),
        (0, b"%PDF", "a PDF document"),
        (0, b"PK\x03\x04", "a zip archive or an office document"),
        (0, b"{\\rtf", "rich text"),
    ];
    let found = MARKS
        .iter()
        .find(|(offset, mark, _)| bytes.get(*offset..).is_some_and(|rest| rest.starts_with(mark)));
    found.map(|&(.., kind)| kind)
}

fn usable_tape(tape: Tape, path: &Path) -> Result<Source, Failure> {
    match (tape.files.is_empty(), tape.foreign) {
        (true, Some(foreign)) => Err(Failure::about(path, foreign)),
        (true, None) => Err(Failure::about(path, "no PC-1211 file was found on this tape")),
        (false, _) => Ok(Source::Tape(tape)),
    }
}

/// A listing as a tape file. Without a name of its own it takes that of `path`.
pub fn as_tape_file(listing: &Listing, path: &Path) -> TapeFile {
    let stem =
        path.file_stem().unwrap_or_default().to_string_lossy().to_uppercase().replace('"', "");
    let name = listing.name.unwrap_or_else(|| Text::new(&charset::encode(&stem)));
    TapeFile { name, content: Content::Program(listing.program.clone()) }
}

pub fn require_readable(listing: &Listing) -> Result<(), Failure> {
    let errors: Vec<_> = listing.errors().cloned().collect();
    if errors.is_empty() { Ok(()) } else { Err(Failure::Listing(errors)) }
}

pub fn require_undamaged(found: &Found, path: &Path) -> Result<(), Failure> {
    found.damage.first().map_or(Ok(()), |damage| {
        let name = found.file.name;
        Err(Failure::about(
            path,
            format!("\"{name}\" is damaged: {damage}; `pc1211 list` shows what can be saved"),
        ))
    })
}

/// The program that `path` holds. On a tape that is the one named `wanted`, or else the first.
pub fn read_program(
    path: &Path,
    wanted: Option<Text>,
    shows_progress: bool,
) -> Result<Listing, Failure> {
    let tape = match open(path, shows_progress)? {
        Source::Listing(listing) => return Ok(*listing),
        Source::Tape(tape) => tape,
    };
    let mut programs = tape.files.iter().filter_map(|found| match &found.file.content {
        Content::Program(program) if wanted.is_none_or(|name| name == found.file.name) => {
            Some((found, program))
        }
        _ => None,
    });
    let Some((found, program)) = programs.next() else {
        let name = wanted.map(|name| format!(" \"{name}\"")).unwrap_or_default();
        return Err(Failure::about(
            path,
            format!("there is no program{name} on this tape; `pc1211 list` shows its files"),
        ));
    };
    require_undamaged(found, path)?;
    let (name, file) = (found.file.name, path.display().to_string());
    let mut listing = Listing::from_program(program.clone(), Some(name), &file);
    if programs.next().is_some() {
        let message = format!(
            "the tape holds several programs, and this is the first, \"{name}\"; --file NAME picks another"
        );
        listing.diagnostics.push(listing::Diagnostic {
            severity: listing::Severity::Note,
            message,
            file,
            excerpt: None,
        });
    }
    Ok(listing)
}

/// Several programs joined, as by `CLOAD 1`. The result may hold errors.
pub fn read_programs(
    paths: &[impl AsRef<Path>],
    wanted: Option<Text>,
    shows_progress: bool,
) -> Result<Listing, Failure> {
    let mut joined: Option<Listing> = None;
    for path in paths {
        let listing = read_program(path.as_ref(), wanted, shows_progress)?;
        match &mut joined {
            Some(first) => first.append(listing),
            None => joined = Some(listing),
        }
    }
    Ok(joined.unwrap_or_default())
}
