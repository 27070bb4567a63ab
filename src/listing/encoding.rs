//! Bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Finding, Listing, Severity, SourceLine, printable, rows};
use crate::computer::spelling::{self, GlyphKind};

/// Has `read` make a listing of the text. Without an `encoding`, takes the one that the bytes
/// show, or else a guess, which a note names.
pub(super) fn decode_and(
    read: fn(&str, &str) -> Listing,
    bytes: &[u8],
    encoding: Option<&'static Encoding>,
    file: &str,
) -> Listing {
    let known = encoding.or_else(|| certain(bytes));
    let (text, used, _) = known.unwrap_or_else(|| guess(bytes)).decode(bytes);
    let guessed_encoding = known.is_none().then_some(used);
    let mut listing = read(&text, file);
    listing.findings.splice(..0, guessed_encoding.and_then(|guess| note(guess, &text, file)));
    let mark = if used == UTF_8 && Encoding::for_bom(bytes).is_some() { "\u{FEFF}" } else { "" };
    Listing { typed: Some(format!("{mark}{text}")), guessed_encoding, ..listing }
}

/// Names a guess, at the first character that depends on it.
fn note(guess: &'static Encoding, text: &str, file: &str) -> Option<Finding> {
    let (number, (row, _)) =
        (1..).zip(rows::with_endings(text)).find(|(_, it)| !it.0.is_ascii())?;
    let row = printable(row);
    let start = row.find(|one: char| !one.is_ascii()).unwrap_or_default();
    let marked = start..row.ceil_char_boundary(start + 1);
    let (name, character) = (guess.name(), &row[marked.clone()]);
    let message = format!(
        "the encoding is guessed to be {name}, which makes this `{character}`; \
         --encoding names another"
    );
    let note = SourceLine::of_row(file, number, &row).report(Severity::Note, marked, message);
    Some(note.summarised(format!("--encoding guessed to be {name}")))
}

/// The encoding, if the bytes leave no doubt of it.
fn certain(bytes: &[u8]) -> Option<&'static Encoding> {
    // Without a byte order mark, UTF-16 shows in the zero half of every ASCII character.
    let is_often_zero = |half: usize| {
        bytes.iter().skip(half).step_by(2).filter(|&&byte| byte == 0).count() > bytes.len() / 8
    };
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) => Some(encoding),
        None if is_often_zero(1) && !is_often_zero(0) => Some(UTF_16LE),
        None if is_often_zero(0) && !is_often_zero(1) => Some(UTF_16BE),
        None => std::str::from_utf8(bytes).is_ok().then_some(UTF_8),
    }
}

/// A listing has too few characters beyond ASCII for the detector to be sure. Its guess stands,
/// unless that makes a character which the machine lacks and one of the usual two makes none.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let guess = detector.guess(None, Utf8Detection::Deny);
    let suits = |encoding: &&'static Encoding| has_only_known_characters(&encoding.decode(bytes).0);
    [guess, WINDOWS_1252, SHIFT_JIS].into_iter().find(suits).unwrap_or(guess)
}

/// A comment may hold anything.
fn has_only_known_characters(text: &str) -> bool {
    rows::with_endings(text).filter(|(row, _)| !row.is_ascii()).all(|(row, _)| {
        let mut code = spelling::glyphs(row).into_iter().take_while(|it| !it.is_apostrophe());
        code.all(|glyph| !matches!(glyph.meaning, GlyphKind::Unknown(one) if !one.is_ascii()))
    })
}
