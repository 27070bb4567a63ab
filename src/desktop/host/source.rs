//! Opens a PROGRAM: a listing, an image, a tape, a saved memory, a bundled name or standard input.

use std::fs::File;
use std::io::{self, Read, Write as _};
use std::path::Path;

use super::HostError;
use super::progress::ProgressBar;
use crate::computer::memory::Text;
use crate::computer::tape_file::{Content, FileKind};
use crate::listing::{Encoding, Finding, Listing, MAX_BYTES, Severity, bundled};
use crate::tape::audio::{self, AudioError};
use crate::tape::{self, Choice, Found, NoChoice, Wanted};
use crate::workbench::formats::identify::{self, Source, TextOptions};

/// The most that a WAV file can hold.
const MAX_PIPED_BYTES: u64 = 4 << 30;

#[derive(Clone, Copy, Default)]
pub struct ReadOptions {
    /// Which file to take from a tape.
    pub file: Option<Text>,
    /// A listing's encoding, where it is not to be guessed.
    pub encoding: Option<&'static Encoding>,
    /// Whether a text file is an article, with the program's lines among its sentences.
    pub is_prose: bool,
    pub shows_progress: bool,
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// The name by which messages call `path`.
pub fn name_of(path: &Path) -> String {
    if is_standard_input(path) { "standard input".into() } else { path.display().to_string() }
}

/// A listing comes back even if it has errors, so that `check` can go on with it.
pub fn open(path: &Path, options: ReadOptions) -> Result<Source, HostError> {
    let name = name_of(path);
    if let Some(text) = bundled::find(&name).filter(|_| !path.is_file()) {
        return Ok(Source::Listing(Box::new(Listing::read(text.as_bytes(), &name))));
    }
    let unreadable = |error| cannot_read(Path::new(&name), error);
    let mut input: Box<dyn Read> = if is_standard_input(path) {
        Box::new(io::stdin().lock())
    } else {
        Box::new(File::open(path).map_err(unreadable)?)
    };
    let head = identify::read_head(&mut input).map_err(unreadable)?;
    let text = TextOptions { encoding: options.encoding, is_prose: options.is_prose };
    let source = identify::identify(&head, path, &name, text).into_source(|| {
        let is_on_disk = !is_standard_input(path) && path.is_file();
        let file = if is_on_disk { File::open(path)? } else { spool(&head, input)? };
        let mut progress = ProgressBar::new(options.shows_progress);
        audio::read(file, &mut |fraction| progress.show("reading the tape", fraction))
    });
    source.map_err(|cause| HostError::about(Path::new(&name), cause))
}

fn cannot_read(path: &Path, error: io::Error) -> HostError {
    if error.kind() != io::ErrorKind::NotFound {
        return HostError::cannot("read", path, error);
    }
    let names = bundled::PROGRAMS.map(|(name, _)| name).join(", ");
    HostError::about(path, format!("no such file, and no bundled program ({names}) has that name"))
}

/// Copies a pipe to a file, since a decoder must seek.
fn spool(head: &[u8], rest: impl Read) -> Result<File, AudioError> {
    let mut file = tempfile::tempfile()?;
    file.write_all(head)?;
    if head.len() <= MAX_BYTES {
        return Ok(file);
    }
    // A pipe may never end, so its start has to show that the rest is worth waiting for.
    if !identify::is_media(head)
        && matches!(audio::read(file.try_clone()?, &mut |_| {}), Err(AudioError::NotAudio))
    {
        return Err(AudioError::NotAudio);
    }
    io::Seek::seek(&mut file, io::SeekFrom::End(0))?;
    if io::copy(&mut rest.take(MAX_PIPED_BYTES), &mut file)? == MAX_PIPED_BYTES {
        return Err(io::Error::other("a recording from a pipe may have up to 4 GiB").into());
    }
    Ok(file)
}

/// The refusal keeps the notes and warnings too, since a wrong guess may be the cause.
pub fn require_readable(listing: &Listing) -> Result<(), HostError> {
    match listing.errors().next() {
        Some(_) => Err(HostError::Listing(listing.findings.clone())),
        None => Ok(()),
    }
}

/// Why no file of `kind` can be taken from the tape at `path`.
pub fn refusal(reason: NoChoice, path: &Path, kind: FileKind, wanted: Wanted) -> HostError {
    let cause = match (reason, wanted) {
        (NoChoice::Damaged { name, damage }, _) => {
            format!("{}; `pc1211 list` shows what can be saved", damage.notice(name))
        }
        (NoChoice::Missing, wanted) => {
            let which = match wanted {
                Wanted::First => String::new(),
                Wanted::Name(name) => format!(" named \"{name}\""),
                Wanted::Position(position) => format!(" as file #{position}"),
            };
            format!("it holds no {kind}{which}; `pc1211 list` shows its files")
        }
    };
    HostError::about(Path::new(&name_of(path)), cause)
}

/// The program that `path` holds. It may have errors.
pub fn read_program(path: &Path, options: ReadOptions) -> Result<Listing, HostError> {
    match open(path, options)? {
        Source::Listing(listing) => Ok(*listing),
        Source::Tape { tape, .. } => program_on(&tape.files, path, options.file),
    }
}

/// The program that `--file` picks among `files`, with notes on how it was picked.
pub fn program_on(files: &[Found], path: &Path, file: Option<Text>) -> Result<Listing, HostError> {
    let wanted = Wanted::among(files, file);
    let Choice { file, copies } = tape::choose(files, FileKind::Program, wanted)
        .map_err(|reason| refusal(reason, path, FileKind::Program, wanted))?;
    let Content::Program(program) = file.content else {
        return Err(refusal(NoChoice::Missing, path, FileKind::Program, wanted));
    };
    let mut notes: Vec<String> = copies.iter().map(ToString::to_string).collect();
    let is_other = |found: &Found| found.may_be(FileKind::Program) && found.file.name != file.name;
    if wanted == Wanted::First && files.iter().any(is_other) {
        notes.push(format!(
            "the tape holds several programs, and this is the first, \"{}\"; \
             --file NAME picks another",
            file.name
        ));
    }
    let name = name_of(path);
    let mut listing = Listing::from_program(program, &name);
    let note = |message| Finding::about_file(Severity::Note, &name, message);
    listing.findings.extend(notes.into_iter().map(note));
    Ok(listing)
}

/// Several programs joined, as by `CLOAD 1`. The result may hold errors.
pub fn read_programs(
    paths: &[impl AsRef<Path>],
    options: ReadOptions,
) -> Result<Listing, HostError> {
    let mut joined: Option<Listing> = None;
    for path in paths {
        let listing = read_program(path.as_ref(), options)?;
        match &mut joined {
            Some(first) => first.append(listing),
            None => joined = Some(listing),
        }
    }
    Ok(joined.unwrap_or_default())
}
