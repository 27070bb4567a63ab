//! `pc1211 convert`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::options::parse_tape_name;
use crate::frontend::Exit;
use crate::host::source::{self, Source};
use crate::host::{self, Failure, files};
use crate::listing::Listing;
use crate::memory::{Memory, Model, Text};
use crate::tape::{self, Content, TapeFile};

#[derive(Args)]
pub struct Arguments {
    /// A listing, an image, a tape or a bundled name
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: .bas, .img, .tap or .wav
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Take only the files of this name from a tape
    #[arg(long, value_name = "NAME", value_parser = parse_tape_name)]
    file: Option<Text>,
    /// The name to record on tape [default: the one that it has, or that of IN]
    #[arg(long, value_parser = parse_tape_name)]
    name: Option<Text>,
}

pub fn convert(arguments: &Arguments) -> Result<Exit, Failure> {
    let Arguments { input, output, .. } = arguments;
    let write: fn(&Arguments, Source) -> Result<(), Failure> = match files::extension(output)
        .as_str()
    {
        "bas" => |arguments, source| {
            files::replace_with(
                &arguments.output,
                arguments.listing(source)?.to_string().as_bytes(),
            )
        },
        "img" => |arguments, source| {
            files::replace_with(&arguments.output, &arguments.listing(source)?.to_image())
        },
        "tap" => |arguments, source| {
            let bytes: Vec<u8> =
                arguments.tape_files(source)?.iter().flat_map(tape::to_tap).collect();
            files::replace_with(&arguments.output, &bytes)
        },
        "wav" => |arguments, source| {
            let recorded = arguments.tape_files(source)?;
            files::replace(&arguments.output, |out| host::write_wav(out, &recorded))
        },
        _ => return Err(Failure::about(output, "its extension must be .bas, .img, .tap or .wav")),
    };
    let source = source::open(input, true)?;
    if let Source::Listing(listing) = &source {
        source::require_readable(listing)?;
        host::report_diagnostics(&listing.diagnostics);
        if files::extension(output) != "bas" {
            require_loadable(listing, input)?;
        }
    }
    write(arguments, source).map(|()| Exit::Success)
}

fn require_loadable(listing: &Listing, path: &Path) -> Result<(), Failure> {
    let loaded = Memory::new(Model::default()).set_program(listing.program.clone());
    loaded.map_err(|error| Failure::about(path, format!("too large: {error}")))
}

impl Arguments {
    fn tape_files(&self, source: Source) -> Result<Vec<TapeFile>, Failure> {
        let mut chosen = match source {
            Source::Listing(listing) => vec![source::as_tape_file(&listing, &self.input)],
            Source::Tape(mut tape) => {
                tape.files.retain(|found| self.file.is_none_or(|name| name == found.file.name));
                tape.files
                    .iter()
                    .try_for_each(|found| source::require_undamaged(found, &self.input))?;
                tape.files.into_iter().map(|found| found.file).collect()
            }
        };
        if chosen.is_empty() {
            return Err(Failure::about(
                &self.input,
                "no file has that name; `pc1211 list` shows them",
            ));
        }
        chosen.iter_mut().for_each(|file| file.name = self.name.unwrap_or(file.name));
        Ok(chosen)
    }

    /// A listing or an image holds one program, and nothing may be left out silently.
    fn listing(&self, source: Source) -> Result<Listing, Failure> {
        if let Source::Listing(listing) = source {
            return Ok(*listing);
        }
        let cause = match &self.tape_files(source)?[..] {
            [TapeFile { content: Content::Program(program), name }] => {
                return Ok(Listing::from_program(program.clone(), Some(*name), ""));
            }
            [other] => format!(
                "it holds {}, not a program: convert it to .tap or .wav",
                other.content.kind()
            ),
            several => {
                let names: Vec<String> =
                    several.iter().map(|file| format!("\"{}\"", file.name)).collect();
                format!("it holds several files ({}): pick one with --file NAME", names.join(", "))
            }
        };
        Err(Failure::about(&self.input, cause))
    }
}
