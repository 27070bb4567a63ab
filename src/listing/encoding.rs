//! Bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The encoding, if the bytes leave no doubt of it.
pub(super) fn certain(bytes: &[u8]) -> Option<&'static Encoding> {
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

/// The likely encodings, likeliest first. A listing has too few non-ASCII characters for a
/// detector to be sure, so the caller keeps whichever makes the best program.
pub(super) fn guesses(bytes: &[u8]) -> [&'static Encoding; 3] {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    [detector.guess(None, Utf8Detection::Deny), WINDOWS_1252, SHIFT_JIS]
}
