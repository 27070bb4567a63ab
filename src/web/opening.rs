//! Reads a file that the person has chosen, as the desktop would, and lists the bundled games.

use std::path::Path;

use serde::Serialize;
use symphonia::core::io::MediaSource;

use crate::formats::audio;
use crate::formats::bundled;
use crate::formats::identify::{self, Source, TextOptions};
use crate::listing::{Finding, Listing};
use crate::tape::{self, Found, Remedy, Tape, TapeFile};

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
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

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct TapeEntry {
    name: String,
    kind: String,
    /// Where it starts in the recording.
    time: String,
    /// A program's listing, which for a damaged one is what could be saved.
    text: Option<String>,
    damage: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Game {
    name: &'static str,
    text: &'static str,
}

pub fn bundled_games() -> [Game; 3] {
    bundled::PROGRAMS.map(|(name, text)| Game { name, text })
}

pub fn open(
    mut file: impl MediaSource,
    name: &str,
    progress: &mut dyn FnMut(f32),
) -> Result<Opened, String> {
    let head = identify::read_head(&mut file).map_err(|error| error.to_string())?;
    let identity = identify::identify(&head, Path::new(name), name, TextOptions::default());
    match identity.into_source(|| audio::read(file, progress))? {
        Source::Listing(listing) => listing_in(*listing, &head, name),
        Source::Tape { tape, notes } => Ok(files_on(&tape, &notes)),
    }
}

fn listing_in(listing: Listing, bytes: &[u8], name: &str) -> Result<Opened, String> {
    let as_prose = || Listing::read_prose(bytes, None, name);
    if Listing::read(bytes, name).is_article(as_prose) && listing.errors().next().is_some() {
        let article = as_prose();
        let guess = "this is read as an article: its sentences have become comments".into();
        let notes = [said(&article.findings), vec![guess]].concat();
        return Ok(Opened::Listing { text: article.to_string(), notes });
    }
    let notes = match listing.errors().next() {
        Some(error) if !listing.has_statements() => return Err(error.message().into()),
        // The editor is the place to mend it, and shows the errors itself.
        Some(_) => Vec::new(),
        None => said(&listing.findings),
    };
    Ok(Opened::Listing {
        text: listing.typed.clone().unwrap_or_else(|| listing.to_string()),
        notes,
    })
}

fn said(findings: &[Finding]) -> Vec<String> {
    findings.iter().map(Finding::brief).collect()
}

fn files_on(tape: &Tape, notes: &[Finding]) -> Opened {
    let mut notes = said(notes);
    let mut files = Vec::new();
    let mut whole: Vec<TapeFile> = Vec::new();
    for (found, remedy) in tape.files.iter().zip(tape::remedies(&tape.files)) {
        files.push(entry(found));
        if found.is_intact() {
            whole.push(found.file.clone());
        } else if let Remedy::Mended(mended) = remedy {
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
