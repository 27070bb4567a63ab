//! The cassette in the page's recorder, and the sound that it and the program make.

use std::io::Cursor;
use std::path::Path;

use wasm_bindgen::prelude::*;

use super::computer::{Computer, Request};
use super::refusal;
use crate::analysis;
use crate::formats::{audio, tape_name};
use crate::machine::{TapeReply, TapeRequest};
use crate::memory::{Program, Text};
use crate::session::Action;
use crate::tape::{self, Content, FileKind, Found, TapeFile, Wanted};

/// More than a side of a cassette holds.
const MAX_FILES: usize = 200;

/// It holds only whole files.
#[derive(Default)]
pub struct Cassette {
    files: Vec<Found>,
    /// The listing that a load last replaced, since CHAIN may do that again and again.
    replaced_text: String,
}

impl Cassette {
    pub fn from_tap(bytes: &[u8]) -> Self {
        let files = tape::read_tap(bytes).files.into_iter().filter(Found::is_intact).collect();
        Self { files, ..Self::default() }
    }

    pub fn to_tap(&self) -> Vec<u8> {
        self.files().iter().flat_map(tape::to_tap).collect()
    }

    pub fn files(&self) -> Vec<TapeFile> {
        self.files.iter().map(|found| found.file.clone()).collect()
    }

    fn holds(&self, program: &Program) -> bool {
        let content = Content::Program(program.clone());
        self.files.iter().any(|found| found.file.content == content)
    }

    /// Also returns any notice for the person.
    fn answer(&mut self, request: &TapeRequest) -> (TapeReply, Option<String>) {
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

#[wasm_bindgen]
impl Computer {
    /// Adds the files of a `.tap` file to the cassette, so that what was recorded stays.
    #[wasm_bindgen(js_name = addToCassette)]
    pub fn add_to_cassette(&mut self, tap: &[u8]) {
        self.cassette.files.extend(Cassette::from_tap(tap).files);
    }

    #[wasm_bindgen(js_name = cassetteAsWav)]
    pub fn cassette_as_wav(&self) -> Result<Vec<u8>, JsError> {
        wav(&self.cassette.files())
    }

    #[wasm_bindgen(js_name = tapeName)]
    pub fn tape_name(&self, file_name: &str) -> String {
        self.name_on_tape(file_name).to_string()
    }

    /// What to say beside the sound of the editor's program, if `check` finds errors in it.
    #[wasm_bindgen(js_name = warningForTape)]
    pub fn warning_for_tape(&self) -> Option<String> {
        analysis::warning_for_tape(&self.editor.listing)
    }

    /// The editor's program.
    #[wasm_bindgen(js_name = programAsWav)]
    pub fn program_as_wav(&self, file_name: &str) -> Result<Vec<u8>, JsError> {
        let listing = self.editor.loadable().map_err(refusal)?;
        if listing.program.lines.is_empty() {
            return Err(refusal("there is no program to record"));
        }
        let name = self.name_on_tape(file_name);
        wav(&[TapeFile { name, content: Content::Program(listing.program.clone()) }])
    }
}

impl Computer {
    pub(super) fn answer_tape(&mut self, request: &TapeRequest) -> Vec<Action> {
        let (reply, notice) = self.cassette.answer(request);
        if matches!(&reply, TapeReply::Loaded(file) if file.kind() == FileKind::Program) {
            self.keep_listing();
        }
        notice.map(Action::Notice).into_iter().chain([Action::TapeAnswered(reply)]).collect()
    }

    /// A program that is loaded takes the editor too, which may hold the only copy of another.
    fn keep_listing(&mut self) {
        let text = self.text();
        let listing = &self.editor.listing;
        let is_safe = listing.program.lines.is_empty()
            || (self.cassette.holds(&listing.program) && !listing.has_comments());
        if !is_safe && text != self.cassette.replaced_text {
            self.cassette.replaced_text.clone_from(&text);
            self.requests.push(Request::Keep { text });
        }
    }

    /// Without a name of its own, a program takes that of its file.
    fn name_on_tape(&self, file_name: &str) -> Text {
        self.editor.listing.name.unwrap_or_else(|| tape_name::of_path(Path::new(file_name)))
    }
}

fn wav(files: &[TapeFile]) -> Result<Vec<u8>, JsError> {
    let mut bytes = Cursor::new(Vec::new());
    audio::write_wav(&mut bytes, files)?;
    Ok(bytes.into_inner())
}
