//! Names on tape to and from the names of files.

use std::path::Path;

use super::Listing;
use crate::computer::charset;
use crate::computer::memory::Text;
use crate::computer::tape_file::{Content, TapeFile};

impl Listing {
    /// The program as it goes on tape. Without a name of its own, it takes that of its file.
    pub(crate) fn as_tape_file(&self, path: &Path) -> TapeFile {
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
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_uppercase();
    Text::new(&charset::encode(&stem.replace('"', "")))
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
