//! Names on tape to and from the names of files.

use std::path::Path;

use unicode_normalization::UnicodeNormalization as _;

use super::Listing;
use crate::computer::charset;
use crate::computer::memory::Text;
use crate::computer::tape_file::{Content, TapeFile};

impl Listing {
    /// The program as it goes on tape. Without a name of its own, it takes that of its file.
    #[doc(hidden)]
    pub fn as_tape_file(&self, path: &Path) -> TapeFile {
        let name = self.name.unwrap_or_else(|| of_path(path));
        TapeFile { name, content: Content::Program(self.program.clone()) }
    }
}

/// The name on tape of a file that has none of its own.
pub fn of_path(path: &Path) -> Text {
    let is_standard_input = path == Path::new("-");
    if is_standard_input {
        return Text::EMPTY;
    }
    let stem = stem_of(path);
    let mut codes = charset::encode(&stem.replace('"', ""));
    if is_made_up(path) {
        // The same title must give the same name in every release, so the sum is our own.
        let sum = stem.chars().fold(0, |sum, character| (31 * sum + u32::from(character)) % 99_991);
        codes.retain(|code| code.character().is_ascii_alphanumeric());
        codes.truncate(2);
        codes.extend(charset::encode(&format!("{sum:05}")));
    }
    Text::new(&codes)
}

/// Whether the file's name is in a script that the machine lacks, so that digits stand for it.
pub fn is_made_up(path: &Path) -> bool {
    const END_OF_LATIN: char = '\u{24F}';
    let is_lacking =
        |character: char| character.is_alphabetic() && character > END_OF_LATIN && character != 'Π';
    stem_of(path).chars().any(is_lacking)
}

fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().nfkc().collect::<String>().to_uppercase()
}

/// Only letters and digits of a name reach the file system, so it cannot lead out of the folder.
#[cfg(feature = "app")]
pub fn file_name(name: Text, extension: &str) -> String {
    let safe = |character: char| if character.is_ascii_alphanumeric() { character } else { '-' };
    let stem: String = name.to_string().chars().map(safe).collect();
    if stem.is_empty() {
        return format!("unnamed.{extension}");
    }
    // Windows keeps these names for devices, whatever their extension.
    let is_device = ["", "CON", "PRN", "AUX", "NUL", "COM", "LPT"]
        .contains(&stem.trim_end_matches(char::is_numeric));
    format!("{}{stem}.{extension}", if is_device || stem.starts_with('-') { "tape-" } else { "" })
}
