//! `pc1211 convert`.

use std::fs::{self, File};
use std::io::{self, Cursor, Seek, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::options::{ReadingOptions, parse_tape_name};
use super::{Exit, unpack};
use crate::computer::memory::{Memory, Model, Text};
use crate::computer::tape_file::{FileKind, TapeFile};
use crate::desktop::host::source::{self, ReadOptions};
use crate::desktop::host::{self, HostError, files};
use crate::listing::{Listing, tape_names};
use crate::tape::audio;
use crate::tape::{self, Found, NoChoice, Remedy, Wanted};
use crate::tools::check;
use crate::workbench::formats::identify::Source;
use crate::workbench::keeper::overwriting::{self, Converted};

#[derive(Args)]
pub struct Arguments {
    /// A listing, an image, a tape, a bundled name, or - for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: .bas, .img, .tap or .wav; or FOLDER/, for a file of each on a tape
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    reading: ReadingOptions,
    /// The name to record on tape [default: the one that it has, or that of IN]
    #[arg(long, value_parser = parse_tape_name)]
    name: Option<Text>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum OutputKind {
    Listing,
    Image,
    Tap,
    Wav,
    Folder,
}

impl OutputKind {
    fn of(path: &Path) -> Result<Self, HostError> {
        match files::extension(path).as_str() {
            _ if files::names_folder(path) => Ok(Self::Folder),
            "bas" => Ok(Self::Listing),
            "img" => Ok(Self::Image),
            "tap" => Ok(Self::Tap),
            "wav" => Ok(Self::Wav),
            _ => Err(HostError::about(
                path,
                "its extension must be .bas, .img, .tap or .wav, or a folder's name end in /",
            )),
        }
    }
}

pub(super) fn convert(arguments: &Arguments) -> Result<Exit, HostError> {
    let Arguments { input, output, .. } = arguments;
    let format = OutputKind::of(output)?;
    let source = source::open(input, arguments.reading.options())?;
    match &source {
        Source::Listing(listing) => {
            source::require_readable(listing)?;
            host::report_findings(&listing.findings);
            if !matches!(format, OutputKind::Listing | OutputKind::Folder) {
                require_loadable(listing, input)?;
                if let Some(warning) = check::warning_for_tape(listing) {
                    host::warn(&format!("warning: {}: {warning}", source::name_of(input)));
                }
            }
        }
        Source::Tape { notes, .. } => host::report_findings(notes),
    }
    match format {
        OutputKind::Folder => return arguments.unpack(source),
        OutputKind::Listing => {
            let listing = arguments.listing(source)?;
            let text = listing.to_string();
            files::require_listing_size(output, &text)?;
            arguments.write(&Converted::Listing(&listing), |out| out.write_all(text.as_bytes()))
        }
        OutputKind::Image => {
            let listing = &arguments.listing(source)?;
            let is_named_alike = input.file_stem() == output.file_stem();
            let new = Converted::Image { listing, is_named_alike };
            arguments.write(&new, |out| out.write_all(&listing.to_image()))
        }
        OutputKind::Tap | OutputKind::Wav => {
            let recorded = arguments.tape_files(source)?;
            arguments.write(&Converted::Tape(&recorded), |out| write_tape(out, format, &recorded))
        }
    }
    .map(|()| Exit::Success)
}

fn require_loadable(listing: &Listing, path: &Path) -> Result<(), HostError> {
    let loaded = Memory::new(Model::default()).set_program(listing.program.clone());
    loaded.map_err(|error| HostError::about(path, format!("too large: {error}")))
}

fn write_tape(
    out: &mut (impl Write + Seek),
    kind: OutputKind,
    files: &[TapeFile],
) -> io::Result<()> {
    match kind {
        OutputKind::Wav => audio::write_wav(out, files),
        _ => files.iter().try_for_each(|file| out.write_all(&tape::to_tap(file))),
    }
}

/// Whether `path` holds just the bytes that we would write for `file`.
fn is_our_own(path: &Path, file: &TapeFile) -> bool {
    let mut ours = Cursor::new(Vec::new());
    let files = std::slice::from_ref(file);
    OutputKind::of(path).is_ok_and(|kind| write_tape(&mut ours, kind, files).is_ok())
        && fs::metadata(path).is_ok_and(|old| old.len() == ours.get_ref().len() as u64)
        && fs::read(path).is_ok_and(|old| old == *ours.get_ref())
}

impl Arguments {
    /// Replaces OUT, but keeps the old file beside it if the `new` contents would lose anything.
    fn write(
        &self,
        new: &Converted<'_>,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<(), HostError> {
        let output = &self.output;
        host::clear_abandoned_drafts(files::folder_of(&files::follow_links(output)));
        let is_precious = || {
            let options = ReadOptions { shows_progress: true, ..ReadOptions::default() };
            let old = source::open(output, options).ok();
            let is_the_recording =
                files::extension(output) == "wav" && files::is_same(&self.input, output);
            is_the_recording
                || overwriting::is_lost_to_convert(old.as_ref(), new, |file| {
                    is_our_own(output, file)
                })
        };
        if let Some(kept) = files::replace_keeping(output, is_precious, fill)? {
            host::warn(&format!("the old {} is kept as {}", output.display(), kept.display()));
        }
        Ok(())
    }

    /// The files that `--file` leaves of a tape.
    fn selected(&self, files: &[Found]) -> Result<Vec<Found>, HostError> {
        let files = Wanted::among(files, self.reading.options().file).select(files);
        if files.is_empty() {
            let cause = "no file has that name or place; `pc1211 list` shows them";
            return Err(HostError::about(&self.input, cause));
        }
        Ok(files)
    }

    fn unpack(&self, source: Source) -> Result<Exit, HostError> {
        match source {
            Source::Listing(mut listing) => {
                listing.name = self.name.or(listing.name);
                let name = listing.as_tape_file(&self.input).name;
                unpack::listing(*listing, name, &self.output)
            }
            Source::Tape { tape, .. } => {
                unpack::tape(&self.selected(&tape.files)?, self.name, &self.output)
            }
        }
    }

    fn tape_files(&self, source: Source) -> Result<Vec<TapeFile>, HostError> {
        let mut chosen = match source {
            Source::Listing(listing) => {
                let file = listing.as_tape_file(&self.input);
                if self.name.or(listing.name).is_none() && tape_names::is_made_up(&self.input) {
                    host::warn(&format!(
                        "note: on tape it is called \"{}\"; --name gives another name",
                        file.name
                    ));
                }
                vec![file]
            }
            Source::Tape { tape, .. } => self.intact_files(&self.selected(&tape.files)?)?,
        };
        if self.name.is_some() && chosen.iter().any(|file| file.name != chosen[0].name) {
            host::warn(
                "warning: --name gives several files one name, so only the last will load; \
                 --file picks one",
            );
        }
        for file in &mut chosen {
            file.name = self.name.unwrap_or(file.name);
        }
        Ok(chosen)
    }

    /// All of `files`, leaving out any damaged file that another copy replaces.
    fn intact_files(&self, files: &[Found]) -> Result<Vec<TapeFile>, HostError> {
        let mut intact: Vec<TapeFile> = Vec::new();
        for (found, remedy) in files.iter().zip(tape::remedies(files)) {
            let name = found.file.name;
            let note = |outcome: &str| {
                let time = tape::timestamp(found.time);
                host::warn(&format!("note: the damaged copy of \"{name}\" at {time} {outcome}"));
            };
            match remedy {
                Remedy::NotNeeded => intact.push(found.file.clone()),
                Remedy::Mended(whole) => {
                    note("is mended from its copies");
                    intact.push(whole);
                }
                Remedy::OtherCopy => note("is left out"),
                Remedy::Lost => {
                    let reason = NoChoice::Damaged { name, damage: found.damage[0].clone() };
                    let kind = found.file.content.kind();
                    return Err(source::refusal(reason, &self.input, kind, Wanted::Name(name)));
                }
            }
        }
        Ok(intact)
    }

    fn listing(&self, source: Source) -> Result<Listing, HostError> {
        let mut listing = match source {
            Source::Listing(listing) => *listing,
            Source::Tape { tape, .. } => {
                if let [only] = &self.selected(&tape.files)?[..]
                    && !only.may_be(FileKind::Program)
                {
                    let kind = only.file.content.kind();
                    let cause =
                        format!("it holds {kind}, not a program: convert it to .tap or .wav");
                    return Err(HostError::about(&self.input, cause));
                }
                let file = self.reading.options().file;
                let listing = source::program_on(&tape.files, &self.input, file)?;
                host::report_findings(&listing.findings);
                listing
            }
        };
        listing.name = self.name.or(listing.name);
        Ok(listing)
    }
}
