//! Writing files so that a failure or a kill never leaves half of one.

use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::Failure;

/// Replaces `path` with what `fill` writes, or leaves it as it was.
pub fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Failure> {
    let attempt = || {
        // A link is followed, so that it stays a link.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let existing = fs::metadata(&target).ok();
        match &existing {
            Some(device) if !device.is_file() => {
                return fill(&mut File::options().write(true).open(path)?);
            }
            Some(file) if file.permissions().readonly() => {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            _ => {}
        }
        let draft = draft_in(folder_of(&target), fill)?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.persist(&target).map(drop).map_err(|failed| failed.error)
    };
    attempt().map_err(|error| Failure::cannot("write", path, error))
}

pub fn replace_with(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    replace(path, |file| file.write_all(bytes))
}

/// Writes a new file at `path`, or at a numbered name beside it if that is taken.
pub fn create_beside(
    path: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<PathBuf, Failure> {
    let attempt = || {
        let mut draft = draft_in(folder_of(path), fill)?;
        for candidate in numbered(path) {
            match draft.persist_noclobber(&candidate) {
                Ok(_) => return Ok(candidate),
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                    draft = taken.file
                }
                Err(failed) => return Err(failed.error),
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    };
    attempt().map_err(|error| Failure::cannot("write", path, error))
}

/// `a.wav`, `a_0002.wav`, `a_0003.wav`: in the order of their names.
fn numbered(path: &Path) -> impl Iterator<Item = PathBuf> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let extension = path.extension().map(|text| format!(".{}", text.display())).unwrap_or_default();
    let later = (2..10_000)
        .map(move |number| path.with_file_name(format!("{stem}_{number:04}{extension}")));
    [path.to_owned()].into_iter().chain(later)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn draft_in(
    folder: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<NamedTempFile> {
    // Opened by hand, since the usual temporary file is private to its owner.
    let open = |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
    let mut draft = tempfile::Builder::new().prefix(".pc1211-").make_in(folder, open)?;
    fill(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
