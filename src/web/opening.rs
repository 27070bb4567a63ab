//! Reads a file that the person has chosen, as the desktop would, and lists the bundled games.

use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use serde::Serialize;
use symphonia::core::io::MediaSource;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::refusal;
use crate::formats::audio::{self, AudioError};
use crate::formats::bundled;
use crate::formats::identify::{self, Identity, Source, TextOptions};
use crate::listing::{Finding, Listing, MAX_BYTES};
use crate::tape::{self, Found, Tape, TapeFile};

/// Each read waits for the browser, so few large ones are quicker than many small.
const BLOCK_BYTES: u64 = 4 << 20;

#[wasm_bindgen(typescript_custom_section)]
const CHOSEN_FILE: &str = "export interface ChosenFile {
    name: string;
    size: number;
    read(start: number, end: number): Uint8Array;
    progress(fraction: number): void;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "ChosenFile")]
    pub type ChosenFile;
    #[wasm_bindgen(method, getter)]
    fn name(this: &ChosenFile) -> String;
    #[wasm_bindgen(method, getter)]
    fn size(this: &ChosenFile) -> f64;
    #[wasm_bindgen(method, catch)]
    fn read(this: &ChosenFile, start: f64, end: f64) -> Result<Vec<u8>, JsValue>;
    #[wasm_bindgen(method)]
    fn progress(this: &ChosenFile, fraction: f32);
}

#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Opened {
    Listing {
        text: String,
        notes: Vec<String>,
    },
    /// `tap` holds the files that are whole, or have been mended.
    Tape {
        files: Vec<TapeEntry>,
        tap: Vec<u8>,
        notes: Vec<String>,
    },
}

#[derive(Serialize, Tsify)]
pub struct TapeEntry {
    name: String,
    kind: String,
    /// Where it starts in the recording.
    time: String,
    /// A program's listing, which for a damaged one is what could be saved.
    text: Option<String>,
    damage: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Game {
    name: &'static str,
    text: &'static str,
}

#[wasm_bindgen(js_name = bundledGames)]
pub fn bundled_games() -> Result<Vec<Ts<Game>>, JsError> {
    let games = bundled::PROGRAMS.iter().map(|&(name, text)| Game { name, text }.into_ts());
    Ok(games.collect::<Result<_, _>>()?)
}

#[wasm_bindgen(js_name = openFile)]
pub fn open_file(file: &ChosenFile) -> Result<Ts<Opened>, JsError> {
    let name = file.name();
    let mut reader = Reader { file, position: 0, block: Vec::new(), block_start: 0 };
    let mut head = Vec::new();
    reader.by_ref().take(MAX_BYTES as u64 + 1).read_to_end(&mut head)?;
    let source = match identify::identify(&head, Path::new(&name), &name, TextOptions::default()) {
        Identity::Known(source) => source,
        Identity::Refused(cause) => return Err(refusal(cause)),
        Identity::MaybeRecording { otherwise } => {
            match audio::read(reader, &mut |fraction| file.progress(fraction)) {
                Ok(tape) => Source::Tape { tape, notes: Vec::new() },
                Err(AudioError::NotAudio) => return Err(refusal(otherwise)),
                Err(error) => return Err(refusal(error)),
            }
        }
    };
    let opened = match source.unless_blank().map_err(refusal)? {
        Source::Listing(listing) => listing_in(&listing, &head, &name).map_err(refusal)?,
        Source::Tape { tape, notes } => files_on(&tape, &notes),
    };
    Ok(opened.into_ts()?)
}

fn listing_in(listing: &Listing, bytes: &[u8], name: &str) -> Result<Opened, String> {
    let as_prose = || Listing::read_prose(bytes, None, name);
    if Listing::read(bytes, name).is_article(as_prose) && listing.errors().next().is_some() {
        let article = as_prose();
        let guess = "this is read as an article: its sentences have become comments".into();
        let notes = [said(&article.findings), vec![guess]].concat();
        return Ok(Opened::Listing { text: article.to_string(), notes });
    }
    match listing.errors().next() {
        Some(error) if !listing.has_statements() => Err(error.message().into()),
        // The editor is the place to mend it, so it must arrive whole.
        Some(_) => Ok(Opened::Listing { text: Listing::decode(bytes), notes: Vec::new() }),
        None => Ok(Opened::Listing { text: listing.to_string(), notes: said(&listing.findings) }),
    }
}

fn said(findings: &[Finding]) -> Vec<String> {
    findings.iter().map(Finding::brief).collect()
}

fn files_on(tape: &Tape, notes: &[Finding]) -> Opened {
    let mut notes = said(notes);
    let mut files = Vec::new();
    let mut whole: Vec<TapeFile> = Vec::new();
    for found in &tape.files {
        files.push(entry(found));
        if found.is_intact() {
            whole.push(found.file.clone());
        } else if let Some(mended) = tape::stand_in(&tape.files, found)
            && !whole.contains(&mended)
            && !tape.files.iter().any(|other| other.is_intact() && other.file == mended)
        {
            notes.push(format!("the damaged copies of \"{}\" mend each other", mended.name));
            files.push(TapeEntry { time: "mended".into(), ..entry(&Found::whole(mended.clone())) });
            whole.push(mended);
        }
    }
    Opened::Tape { files, tap: whole.iter().flat_map(tape::to_tap).collect(), notes }
}

fn entry(found: &Found) -> TapeEntry {
    let warnings: String = found.damage.iter().map(|one| format!("' DAMAGED: {one}\n")).collect();
    let text = found.file.listing().map(|mut listing| {
        listing.name = Some(found.file.name);
        format!("{warnings}{listing}")
    });
    TapeEntry {
        name: found.file.name.to_string(),
        kind: found.file.kind().to_string(),
        time: tape::timestamp(found.time),
        text,
        damage: found.damage.first().map(ToString::to_string),
    }
}

/// Holds one block of the file at a time, so that a side of a cassette fits in a phone.
struct Reader<'file> {
    file: &'file ChosenFile,
    position: u64,
    block: Vec<u8>,
    block_start: u64,
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let held = self.block_start..self.block_start + self.block.len() as u64;
        if !held.contains(&self.position) {
            let end = self.position.saturating_add(BLOCK_BYTES);
            let block = self.file.read(self.position as f64, end as f64);
            self.block = block.map_err(|_| io::Error::other("the browser cannot read it"))?;
            self.block_start = self.position;
        }
        let count = (&self.block[(self.position - self.block_start) as usize..]).read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Reader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => (self.file.size() as u64).checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

impl MediaSource for Reader<'_> {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.file.size() as u64)
    }
}
