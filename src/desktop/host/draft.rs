//! The file that is written first, and then renamed to its target.
//!
//! Each target has one draft name, and a writer holds a lock on the draft. So two copies that
//! write one file take turns, and a draft that nobody holds is what a kill left behind.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash as _, Hasher as _};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::{NamedTempFile, TempPath};

const PREFIX: &str = ".pc1211-";
const EXTENSION: &str = ".draft";

/// Waits until no other process is writing `target`. Dropping the draft removes its file.
pub(super) fn begin(target: &Path) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path_for(target))?;
    loop {
        match File::options().read(true).write(true).create_new(true).open(&path) {
            Ok(file) => {
                // Some network folders have no locks, and a single process must still work there.
                let _ = file.lock();
                if is_still_at(&file, &path) {
                    return Ok(NamedTempFile::from_parts(file, TempPath::try_from_path(path)?));
                }
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => wait_for_writer(&path)?,
            Err(error) => return Err(error),
        }
    }
}

/// The target's own name might leave no room for more.
fn path_for(target: &Path) -> PathBuf {
    let mut hasher = DefaultHasher::new();
    target.file_name().hash(&mut hasher);
    target.with_file_name(format!("{PREFIX}{:016x}{EXTENSION}", hasher.finish()))
}

/// Whether nobody has renamed or removed `file` while we waited for its lock.
fn is_still_at(file: &File, path: &Path) -> bool {
    let held = file.try_clone().and_then(Handle::from_file);
    matches!((held, Handle::from_path(path)), (Ok(held), Ok(named)) if held == named)
}

fn wait_for_writer(path: &Path) -> io::Result<()> {
    if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other(format!("{} is in the way", path.display())));
    }
    let file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        opened => opened?,
    };
    let _ = file.lock();
    if is_still_at(&file, path) { fs::remove_file(path) } else { Ok(()) }
}

/// Removes the drafts that killed copies have left in `folder`.
pub fn clear_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if is_draft(&path)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(&path)
            && file.try_lock().is_ok()
            && is_still_at(&file, &path)
        {
            // What cannot be removed now does no harm.
            let _ = fs::remove_file(&path);
        }
    }
}

fn is_draft(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(PREFIX) && name.ends_with(EXTENSION)
}
