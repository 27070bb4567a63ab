//! Writing files so that a failure, a kill or another copy never leaves half of one.

use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::{HostError, draft};
use crate::listing::MAX_BYTES;
use crate::workbench::keeper::numbered;

/// As many links as Linux follows; a longer chain is a loop.
const MAX_LINKS: usize = 40;
/// How long to wait before each new try at a rename, in milliseconds: a second and a quarter in all.
const RENAME_WAITS: [u64; 7] = [10, 20, 40, 80, 160, 320, 640];

/// Replaces `path` with what `fill` writes, or leaves it as it was.
/// No other copy writes `path` while `fill` runs, so `fill` may read it and add to it.
pub fn replace(
    path: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<(), HostError> {
    let attempt = || {
        let existing = match fs::metadata(path) {
            Ok(device) if !device.is_file() => {
                return fill(&mut File::options().write(true).open(path)?);
            }
            Ok(file) if file.permissions().readonly() => {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            Ok(file) => Some(file),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let target = follow_links(path);
        let mut draft = draft::begin(&target)?;
        fill(draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        rename_patiently(draft, &target)
    };
    attempt().map_err(|error| HostError::cannot("write", path, error))
}

/// As [`replace`], but first copies the old file if it `is_precious`, and returns the copy's path.
/// The old file is looked at under the lock, so another writer's work cannot slip through.
pub fn replace_keeping(
    path: &Path,
    is_precious: impl FnOnce() -> bool,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<Option<PathBuf>, HostError> {
    let mut kept = None;
    replace(path, |out| {
        fill(out)?;
        let has_contents = fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0);
        if has_contents && is_precious() {
            let aside = path.with_extension(format!("kept.{}", extension(path)));
            let copied =
                create_beside(&aside, |copy| io::copy(&mut File::open(path)?, copy).map(drop));
            kept = Some(copied.map_err(|error| io::Error::other(error.to_string()))?);
        }
        Ok(())
    })?;
    Ok(kept)
}

/// Refuses to write a listing that could not be read again.
pub fn require_listing_size(path: &Path, text: &str) -> Result<(), HostError> {
    if text.len() > MAX_BYTES {
        let cause =
            format!("in UTF-8 the listing has {} bytes, and one may have up to 1 MiB", text.len());
        return Err(HostError::cannot("write", path, cause));
    }
    Ok(())
}

/// On Windows a virus scanner or an indexer may hold either file for a moment.
fn rename_patiently(mut draft: NamedTempFile, target: &Path) -> io::Result<()> {
    // Access denied, a sharing violation and a lock violation.
    let is_held =
        |error: &io::Error| cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33));
    let mut waits = RENAME_WAITS.into_iter();
    while let Err(failed) = draft.persist(target) {
        match waits.next() {
            Some(wait) if is_held(&failed.error) => std::thread::sleep(Duration::from_millis(wait)),
            _ => return Err(failed.error),
        }
        draft = failed.file;
    }
    Ok(())
}

pub fn replace_with(path: &Path, bytes: &[u8]) -> Result<(), HostError> {
    replace(path, |file| file.write_all(bytes))
}

/// Writes a new file at `path`, or at a numbered name beside it if that is taken.
pub fn create_beside(
    path: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<PathBuf, HostError> {
    let attempt = || {
        let mut draft = draft::begin(path)?;
        fill(draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        for candidate in numbered(path) {
            match draft.persist_noclobber(&candidate) {
                Ok(_) => return Ok(candidate),
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                    draft = taken.file;
                }
                Err(failed) => return Err(failed.error),
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    };
    attempt().map_err(|error| HostError::cannot("write", path, error))
}

pub fn create_beside_with(path: &Path, bytes: &[u8]) -> Result<PathBuf, HostError> {
    create_beside(path, |file| file.write_all(bytes))
}

/// `path` from the root, or as it is if the current folder cannot be found.
pub fn absolute(path: PathBuf) -> PathBuf {
    std::path::absolute(&path).unwrap_or(path)
}

/// The file that `path` leads to, even if it does not exist yet. Writing there keeps the link.
pub fn follow_links(path: &Path) -> PathBuf {
    // A final slash would make the system follow the link rather than read it.
    let mut path: PathBuf = path.components().collect();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => break,
        }
    }
    path
}

/// Whether two paths name one ordinary file, or would once it is made.
pub fn is_same(first: &Path, second: &Path) -> bool {
    let future = |path: &Path| {
        let path = follow_links(path);
        Some(fs::canonicalize(folder_of(&path)).ok()?.join(path.file_name()?))
    };
    if first.exists() {
        let are_files = first.is_file() && second.is_file();
        are_files && same_file::is_same_file(first, second).unwrap_or(false)
    } else {
        future(first).is_some_and(|first| Some(first) == future(second))
    }
}

/// Whether `path` is a folder, or asks for one by ending in a slash.
pub fn names_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

pub fn create_folder(path: &Path) -> Result<(), HostError> {
    fs::create_dir_all(follow_links(path)).map_err(|error| HostError::cannot("create", path, error))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether `path` is the copy of a file that was replaced, or holds edits that were never saved.
pub(super) fn is_set_aside(path: &Path) -> bool {
    let mark = extension(&path.with_extension(""));
    ["kept", "edited"].contains(&mark.split('_').next().unwrap_or_default())
}
