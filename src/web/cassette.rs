//! The cassette in the page's recorder, and the sound that it and the program make.

use std::io::Cursor;
use std::path::Path;

use super::computer::Computer;
use crate::analysis;
use crate::formats::{audio, tape_name};
use crate::machine::{TapeReply, TapeRequest};
use crate::memory::Text;
use crate::session::Action;
use crate::tape::{self, Content, Found, TapeFile, Wanted};

/// More than a side of a cassette holds.
const MAX_FILES: usize = 200;

/// It holds only whole files.
#[derive(Default)]
pub struct Cassette {
    files: Vec<Found>,
}

impl Cassette {
    pub fn from_tap(bytes: &[u8]) -> Self {
        let files = tape::read_tap(bytes).files.into_iter().filter(Found::is_intact).collect();
        Self { files }
    }

    pub fn to_tap(&self) -> Vec<u8> {
        self.files().iter().flat_map(tape::to_tap).collect()
    }

    pub fn files(&self) -> Vec<TapeFile> {
        self.files.iter().map(|found| found.file.clone()).collect()
    }

    pub fn answer(&mut self, request: &TapeRequest) -> Vec<Action> {
        let (reply, notice) = self.reply_to(request);
        notice.map(Action::Notice).into_iter().chain([Action::TapeAnswered(reply)]).collect()
    }

    /// Also returns any notice for the person.
    fn reply_to(&mut self, request: &TapeRequest) -> (TapeReply, Option<String>) {
        match request {
            TapeRequest::Save(_) if self.files.len() >= MAX_FILES => {
                (TapeReply::Failed(format!("the cassette is full, with {MAX_FILES} files")), None)
            }
            TapeRequest::Save(file) => {
                self.files.push(Found::whole(file.clone()));
                (
                    TapeReply::Saved,
                    Some("recorded on the page's cassette, which Save downloads".into()),
                )
            }
            TapeRequest::Load { name, kind } => {
                match tape::choose(&self.files, *kind, Wanted::named(*name)) {
                    Ok(choice) => {
                        (TapeReply::Loaded(choice.file), choice.copies.map(|how| how.to_string()))
                    }
                    Err(_) => {
                        let cause = format!("the cassette holds no such {kind}: Open puts one in");
                        (TapeReply::Failed(cause), None)
                    }
                }
            }
        }
    }
}

impl Computer {
    /// Adds the files of a `.tap` file to the cassette, so that what was recorded stays.
    pub fn add_to_cassette(&mut self, tap: &[u8]) {
        self.cassette.files.extend(Cassette::from_tap(tap).files);
    }

    pub fn cassette_as_wav(&self) -> Result<Vec<u8>, String> {
        wav(&self.cassette.files())
    }

    /// Without a name of its own, a program takes that of its file.
    pub fn tape_name(&self) -> Text {
        let of_file = || tape_name::of_path(&Path::new(self.name()).with_added_extension("wav"));
        self.session.listing().name.unwrap_or_else(of_file)
    }

    /// What to say beside the sound of the editor's program, if `check` finds errors in it.
    pub fn warning_for_tape(&self) -> Option<String> {
        analysis::warning_for_tape(self.session.listing())
    }

    /// The editor's program.
    pub fn program_as_wav(&self) -> Result<Vec<u8>, String> {
        self.problem().map_or(Ok(()), Err)?;
        let program = self.session.document().program().clone();
        if program.lines.is_empty() {
            return Err("there is no program to record".into());
        }
        wav(&[TapeFile { name: self.tape_name(), content: Content::Program(program) }])
    }
}

fn wav(files: &[TapeFile]) -> Result<Vec<u8>, String> {
    let mut bytes = Cursor::new(Vec::new());
    audio::write_wav(&mut bytes, files).map_err(|error| error.to_string())?;
    Ok(bytes.into_inner())
}
