//! Reads a file that the person has chosen, as the desktop would, and lists the bundled games.

use std::path::Path;

use serde::Serialize;
use symphonia::core::io::MediaSource;

use super::cassette::{self, TapeContents};
use crate::listing::{Encoding, Finding, Listing, Setup, bundled};
use crate::tape::audio;
use crate::workbench::formats::backup_format::{self, Backup};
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
        /// If the encoding is a guess: that one first, and then others to read the file in.
        encodings: Vec<String>,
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

/// The encodings that a listing of those years is likely to be in.
const USUAL_ENCODINGS: [&str; 10] = [
    "Shift_JIS",
    "EUC-JP",
    "UTF-8",
    "windows-1252",
    "windows-1250",
    "windows-1251",
    "macintosh",
    "GBK",
    "Big5",
    "EUC-KR",
];

/// `encoding` is the label of a listing's encoding, if the person has overruled a guess.
pub fn open(
    mut file: impl MediaSource,
    name: &str,
    encoding: Option<&str>,
    progress: &mut dyn FnMut(f32),
) -> Result<Opened, String> {
    let head = identify::read_head(&mut file).map_err(|error| error.to_string())?;
    if let Some(backup) = backup_format::decode(&head) {
        return backup.map(Opened::Backup);
    }
    let encoding = encoding.and_then(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    let options = TextOptions { encoding, is_prose: false };
    let identity = identify::identify(&head, Path::new(name), name, options);
    match identity.into_source(|| audio::read(file, progress))? {
        Source::Listing(listing) => listing_in(*listing, &head, encoding, name),
        Source::Tape { tape, notes } => {
            let mut contents = TapeContents::of(&tape);
            contents.notes.extend(Finding::briefs(&notes));
            Ok(Opened::Tape(contents))
        }
    }
}

fn listing_in(
    listing: Listing,
    bytes: &[u8],
    encoding: Option<&'static Encoding>,
    name: &str,
) -> Result<Opened, String> {
    let encodings = listing.guessed_encoding.map_or(Vec::new(), |guess| {
        let others = USUAL_ENCODINGS.into_iter().filter(|&other| other != guess.name());
        [guess.name()].into_iter().chain(others).map(String::from).collect()
    });
    // The page names a guess beside its list of encodings, so the reader need not.
    let encoding = encoding.or(listing.guessed_encoding);
    let listing = match listing.guessed_encoding {
        Some(_) => Listing::read_encoded(bytes, encoding, name),
        None => listing,
    };
    let as_prose = || Listing::read_prose(bytes, encoding, name);
    if listing.errors().next().is_some()
        && Listing::read_encoded(bytes, encoding, name).is_article(as_prose)
    {
        let article = as_prose();
        let guess = "this is read as an article: its sentences have become comments".into();
        let notes = [Finding::briefs(&article.findings), vec![guess]].concat();
        return Ok(Opened::Listing { text: article.to_string(), notes, tap: None, encodings });
    }
    let notes = match listing.errors().next() {
        // The editor is the place to mend a listing, and shows the errors itself.
        Some(error) if listing.has_statements() || error.line().is_some() => Vec::new(),
        // The guess may be the cause, and can be overruled only once the file is open.
        Some(error) if !encodings.is_empty() => vec![error.brief()],
        Some(error) => return Err(error.message().into()),
        None => Finding::briefs(&listing.findings),
    };
    let file = listing.as_tape_file(Path::new(name));
    let is_loadable = Setup::default().new_machine(&listing).is_ok();
    let text = listing.typed.clone().unwrap_or_else(|| listing.to_string());
    let tap = is_loadable.then(|| cassette::to_hex(&file));
    Ok(Opened::Listing { text, notes, tap, encodings })
}
