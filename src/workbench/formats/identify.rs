//! Tells what a file holds, by its content.

use std::io::{self, Read};
use std::path::Path;

use infer::MatcherType;

use super::{session_format, state_format};
use crate::computer::charset::Code;
use crate::computer::memory::{LineNumber, Program};
use crate::computer::tape_file::TapeFile;
use crate::listing::tape_names;
use crate::listing::{
    self, Encoding, Finding, Listing, MAX_BYTES, MAX_PROGRAM_STEPS, Origin, Severity,
};
use crate::tape::audio::AudioError;
use crate::tape::{self, Bare, Found, Tape};

const SAVE_AS_AUDIO: &str = "save its sound as WAV or FLAC with an audio editor";
const SAVE_AS_TEXT: &str = "put the program's lines in a plain text file";

/// How a file is read if it turns out to be text.
#[derive(Clone, Copy, Default)]
pub struct TextOptions {
    /// The encoding, if it is not to be guessed.
    pub encoding: Option<&'static Encoding>,
    /// Whether the text is an article, with the program's lines among its sentences.
    pub is_prose: bool,
}

pub enum Source {
    Listing(Box<Listing>),
    /// `notes` tell of any guess that reading it took.
    Tape {
        tape: Tape,
        notes: Vec<Finding>,
    },
}

impl Source {
    /// Refuses a tape that holds no file of ours.
    fn unless_blank(self) -> Result<Self, String> {
        match &self {
            Self::Tape { tape, .. } if tape.files.is_empty() => Err(match tape.foreign {
                Some(foreign) => foreign.to_string(),
                None => "no PC-1211 file was found on this tape".into(),
            }),
            Self::Tape { .. } | Self::Listing(_) => Ok(self),
        }
    }
}

pub enum Identity {
    Known(Source),
    /// Why the file cannot be used.
    Refused(String),
    /// Only a decoder can tell whether this is a recording. `otherwise` is the refusal if it is
    /// not.
    MaybeRecording {
        otherwise: String,
    },
}

impl Identity {
    /// What the file holds, or why it cannot be used. `decode` listens to it, if that is needed.
    pub fn into_source(
        self,
        decode: impl FnOnce() -> Result<Tape, AudioError>,
    ) -> Result<Source, String> {
        let source = match self {
            Self::Known(source) => source,
            Self::Refused(cause) => return Err(cause),
            Self::MaybeRecording { otherwise } => match decode() {
                Ok(tape) => Source::Tape { tape, notes: Vec::new() },
                Err(AudioError::NotAudio) => return Err(otherwise),
                Err(error) => return Err(error.to_string()),
            },
        };
        source.unless_blank()
    }
}

/// As much of a file as [`identify`] needs.
pub fn read_head(file: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut head)?;
    // A saved memory or a session holds a listing, and so may be larger than one.
    if head.len() > MAX_BYTES && head.starts_with(b"{") {
        file.take(state_format::MAX_FILE_BYTES).read_to_end(&mut head)?;
    }
    Ok(head)
}

/// Whether `head`, the start of a file, bears the mark of a format that holds sound.
pub fn is_media(head: &[u8]) -> bool {
    let kind = infer::get(head).map(|kind| kind.matcher_type());
    matches!(kind, Some(MatcherType::Audio | MatcherType::Video)) || is_long_wav(head)
}

/// RF64 is a WAV file with 64-bit lengths, and neither of our libraries knows it.
fn is_long_wav(head: &[u8]) -> bool {
    head.starts_with(b"RF64") && head.get(8..12) == Some(b"WAVE")
}

/// `head` is what [`read_head`] gives.
pub fn identify(head: &[u8], path: &Path, name: &str, options: TextOptions) -> Identity {
    if is_long_wav(head) {
        return Identity::Refused(format!(
            "this is RF64 audio, which is not read: {SAVE_AS_AUDIO}"
        ));
    }
    if let Some(stored) = stored_program(head, name) {
        return stored;
    }
    let kind = infer::get(head);
    let foreign = kind.and_then(foreign_format);
    let maybe_recording = |otherwise: String| Identity::MaybeRecording { otherwise };
    if head.len() > MAX_BYTES {
        let too_large = "too large: a listing, image or .tap file may have up to 1 MiB";
        return match foreign {
            Some(refusal) if !is_media(head) => Identity::Refused(refusal),
            _ => maybe_recording(foreign.unwrap_or(too_large.into())),
        };
    }
    // Sound has zeros, and is better left to the decoder than read as text first.
    if let Some(refusal) = foreign.clone().filter(|_| is_media(head) && head.contains(&0)) {
        return maybe_recording(refusal);
    }
    if let Some(own) = own_format(head, name) {
        return own;
    }
    // A title such as "MZ-80 version" starts like a Windows program, and "BMI" like a picture.
    let listing = read_text(head, name, options);
    let is_clean = listing.errors().next().is_none() && !listing.is_binary;
    let is_container = kind.is_some_and(|kind| {
        matches!(kind.matcher_type(), MatcherType::Archive | MatcherType::Doc | MatcherType::Book)
    });
    if listing.has_statements() && (is_clean || !is_container) {
        return known_listing(listing);
    }
    if let Some(bare) = tape::read_bare(head) {
        return bare_file(bare, path, name);
    }
    match (foreign, Program::from_image(head)) {
        (_, Err(error)) if starts_like_image(head) => {
            Identity::Refused(format!("a damaged image: {error}"))
        }
        (Some(refusal), _) if !is_clean => Identity::Refused(refusal),
        _ if listing.is_binary => maybe_recording(format!(
            "this is no listing, image or tape, nor audio in a form that is read: \
             if it is a recording, {SAVE_AS_AUDIO}"
        )),
        _ => known_listing(listing),
    }
}

fn read_text(bytes: &[u8], name: &str, options: TextOptions) -> Listing {
    let as_prose = || Listing::read_prose(bytes, options.encoding, name);
    if options.is_prose {
        return as_prose();
    }
    let mut listing = Listing::read_encoded(bytes, options.encoding, name);
    if listing.is_article(as_prose) {
        let advice = "this looks like an article: --prose takes the program's lines out of it";
        listing.explain_errors_by(Finding::about_file(Severity::Note, name, advice.into()));
    }
    listing
}

fn known_listing(listing: Listing) -> Identity {
    Identity::Known(Source::Listing(Box::new(listing)))
}

/// A `.tap` file or an image.
fn own_format(bytes: &[u8], name: &str) -> Option<Identity> {
    if tape::is_tap(bytes) {
        let tape = tape::read_tap(bytes);
        return Some(Identity::Known(Source::Tape { tape, notes: Vec::new() }));
    }
    let program = Program::from_image(bytes).ok().filter(|_| starts_like_image(bytes))?;
    Some(match program.steps() {
        ..=MAX_PROGRAM_STEPS => known_listing(Listing::from_program(program, name)),
        _ => Identity::Refused(listing::too_many_steps()),
    })
}

/// The program in a saved memory or a session.
fn stored_program(bytes: &[u8], name: &str) -> Option<Identity> {
    let (kind, document) = if state_format::is_memory(bytes) {
        ("memory", state_format::decode(bytes).map(|(_, document)| document))
    } else if session_format::is_session(bytes) {
        ("session", session_format::decode(bytes, &Origin::Nowhere).map(|saved| saved.document))
    } else {
        return None;
    };
    Some(match document {
        Err(problem) => Identity::Refused(format!("this {kind} {problem}")),
        Ok(empty) if empty.program().lines.is_empty() => {
            Identity::Refused(format!("this {kind} holds no program"))
        }
        Ok(typed) if typed.has_own_spelling() => {
            // The stored bytes have settled whatever the text leaves open.
            let mut listing = Listing::read(typed.text().as_bytes(), name);
            let errors = listing.findings.iter_mut().filter(|it| it.severity == Severity::Error);
            errors.for_each(|error| error.severity = Severity::Warning);
            known_listing(listing)
        }
        Ok(bare) => known_listing(Listing::from_program(bare.program().clone(), name)),
    })
}

/// Text may start with the same bytes as a line, but has no zero to end it.
fn starts_like_image(bytes: &[u8]) -> bool {
    bytes.first_chunk().and_then(|&head| LineNumber::from_bytes(head)).is_some()
        && (bytes.contains(&0) || bytes[2..].iter().all(|&byte| Code::from_byte(byte).is_some()))
}

fn bare_file(
    Bare { content, is_ambiguous, unreadable }: Bare,
    path: &Path,
    name: &str,
) -> Identity {
    let file = TapeFile { name: tape_names::of_path(path), content };
    let tape = Tape { files: vec![Found::whole(file)], foreign: None };
    let message = "tools write cells in two orders of nibbles, and these fit either: \
                   see that `pc1211 list` shows the right digits";
    let mut notes = Vec::new();
    notes.extend(is_ambiguous.then(|| Finding::about_file(Severity::Note, name, message.into())));
    if unreadable > 0 {
        let message = format!("cells that are no number and no text are read as 0: {unreadable}");
        notes.push(Finding::about_file(Severity::Warning, name, message));
    }
    Identity::Known(Source::Tape { tape, notes })
}

/// One line on what a file of another format is, and what to do about it.
fn foreign_format(kind: infer::Type) -> Option<String> {
    let format = kind.extension().to_uppercase();
    let (what, advice) = match kind.matcher_type() {
        MatcherType::Text => return None,
        // WMA and WMV share a container, and a file's first bytes tell only the container.
        MatcherType::Video if format == "WMV" => ("WMA audio or WMV video".into(), SAVE_AS_AUDIO),
        MatcherType::Audio => (format!("{format} audio"), SAVE_AS_AUDIO),
        MatcherType::Video if format == "WEBM" => ("WebM audio or video".into(), SAVE_AS_AUDIO),
        MatcherType::Video => (format!("{format} video"), SAVE_AS_AUDIO),
        MatcherType::Image => (format!("a {format} picture"), SAVE_AS_TEXT),
        MatcherType::Archive if !["PDF", "RTF", "PS"].contains(&format.as_str()) => {
            (format!("a {format} archive"), "unpack it first")
        }
        MatcherType::Archive | MatcherType::Doc | MatcherType::Book => {
            (format!("a {format} document"), SAVE_AS_TEXT)
        }
        MatcherType::App | MatcherType::Font | MatcherType::Custom => {
            (format!("a file of type {format}"), "name a listing, an image or a tape")
        }
    };
    Some(format!("this is {what}, which is not read: {advice}"))
}
