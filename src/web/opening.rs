//! Reads a file that the person has chosen, as the desktop would, and lists the bundled games.

use std::path::Path;

use serde::Serialize;
use symphonia::core::io::MediaSource;

use super::backup::{self, Backup};
use super::cassette::{self, TapeContents};
use crate::listing::{Finding, Listing, Setup, bundled};
use crate::tape::audio;
use crate::workbench::formats::identify::{self, Source, TextOptions};

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Opened {
    Listing {
        text: String,
        notes: Vec<String>,
        /// The program as a file for the cassette, unless the listing has errors.
        tap: Option<String>,
    },
    Tape(TapeContents),
    Backup(Backup),
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct BundledGame {
    name: &'static str,
    text: &'static str,
}

pub fn bundled_games() -> [BundledGame; 3] {
    bundled::PROGRAMS.map(|(name, text)| BundledGame { name, text })
}

pub fn open(
    mut file: impl MediaSource,
    name: &str,
    progress: &mut dyn FnMut(f32),
) -> Result<Opened, String> {
    let head = identify::read_head(&mut file).map_err(|error| error.to_string())?;
    if let Some(backup) = backup::decode(&head) {
        return backup.map(Opened::Backup);
    }
    let identity = identify::identify(&head, Path::new(name), name, TextOptions::default());
    match identity.into_source(|| audio::read(file, progress))? {
        Source::Listing(listing) => listing_in(*listing, &head, name),
        Source::Tape { tape, notes } => {
            let mut contents = TapeContents::of(&tape);
            contents.notes.extend(said(&notes));
            Ok(Opened::Tape(contents))
        }
    }
}

fn listing_in(listing: Listing, bytes: &[u8], name: &str) -> Result<Opened, String> {
    let as_prose = || Listing::read_prose(bytes, None, name);
    if Listing::read(bytes, name).is_article(as_prose) && listing.errors().next().is_some() {
        let article = as_prose();
        let guess = "this is read as an article: its sentences have become comments".into();
        let notes = [said(&article.findings), vec![guess]].concat();
        return Ok(Opened::Listing { text: article.to_string(), notes, tap: None });
    }
    let notes = match listing.errors().next() {
        Some(error) if !listing.has_statements() => return Err(error.message().into()),
        // The editor is the place to mend a listing, and shows the errors itself.
        Some(_) => Vec::new(),
        None => said(&listing.findings),
    };
    let file = listing.as_tape_file(Path::new(name));
    let is_loadable = Setup::default().new_machine(&listing).is_ok();
    let text = listing.typed.clone().unwrap_or_else(|| listing.to_string());
    Ok(Opened::Listing { text, notes, tap: is_loadable.then(|| cassette::to_hex(&file)) })
}

fn said(findings: &[Finding]) -> Vec<String> {
    findings.iter().map(Finding::brief).collect()
}
