//! The file system as a keeper's store, and the locks that tell which process a state file is for.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use etcetera::BaseStrategy as _;

use super::{HostError, draft, files};
use crate::workbench::formats::state_format::MAX_FILE_BYTES;
use crate::workbench::keeper::{Desk, StateFile, Store, StoreError};

pub struct FileStore;

impl Store for FileStore {
    fn read(&self, key: &Path) -> Result<Option<Vec<u8>>, String> {
        let read = match fs::metadata(key) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Ok(found) if !found.is_file() => Err(io::Error::other("it is not an ordinary file")),
            Ok(found) if found.len() > MAX_FILE_BYTES => {
                let limit = MAX_FILE_BYTES >> 20;
                Err(io::Error::other(format!(
                    "a saved memory or session may have up to {limit} MiB"
                )))
            }
            _ => fs::read(key),
        };
        read.map(Some).map_err(|error| HostError::cannot("read", key, error).to_string())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }

    fn remove(&self, key: &Path) {
        // A file that cannot be removed is only a needless copy.
        let _ = fs::remove_file(files::follow_links(key));
    }

    fn write(&self, key: &Path, made_from: Option<&[u8]>, bytes: &[u8]) -> Result<(), StoreError> {
        if made_from.is_none() && key.exists() {
            return Err(StoreError::Changed);
        }
        let mut has_changed = false;
        // No other process writes the file while `replace` holds its lock.
        let written = files::replace(key, |out| {
            has_changed = self.read(key).map_err(io::Error::other)?.as_deref() != made_from;
            if has_changed { Err(io::ErrorKind::Other.into()) } else { out.write_all(bytes) }
        });
        match written {
            Err(_) if has_changed => Err(StoreError::Changed),
            other => other.map_err(|error| StoreError::Failed(error.to_string())),
        }
    }
}

/// A desk whose current folder is `folder`.
pub fn desk_in(folder: &Path, state: Option<StateFile>) -> Desk {
    let folder = std::path::absolute(folder.join(".")).unwrap_or_else(|_| folder.into());
    Desk::new(Rc::new(FileStore), vec![folder, std::env::temp_dir()], state)
}

pub fn default_memory_path() -> Result<PathBuf, HostError> {
    let homeless = |_| {
        HostError::Unusable(
            "there is no home folder to keep the memory in: use --state FILE".into(),
        )
    };
    let platform = etcetera::base_strategy::choose_native_strategy().map_err(homeless)?;
    Ok(platform.data_dir().join("pc1211").join("memory.json"))
}

/// Reads a saved memory or a session file. It is ours for as long as the returned lock is held.
pub fn claim(
    path: &Path,
    notices: &mut Vec<String>,
) -> Result<(StateFile, Option<File>), HostError> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Err(HostError::about(path, "the memory must be kept in an ordinary file"));
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| files::follow_links(path));
    let cannot_save = |error| format!("the memory cannot be saved in {}: {error}", path.display());
    let lock = open_lock(&path).map_err(|error| notices.push(cannot_save(error))).ok();
    // Some network folders have no locks. A write that meets newer contents keeps both even there.
    let is_taken =
        lock.as_ref().is_some_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)));
    if is_taken {
        notices.push(format!(
            "another pc1211 is using {}, so this one will save to a file of its own",
            path.display()
        ));
    }
    draft::clear_abandoned(files::folder_of(&path));
    Ok((StateFile::read(&FileStore, path, is_taken).map_err(HostError::Unusable)?, lock))
}

fn open_lock(path: &Path) -> io::Result<File> {
    fs::create_dir_all(files::folder_of(path))?;
    // Windows refuses to lock a file that is open only for appending.
    File::options().write(true).truncate(false).create(true).open(path.with_added_extension("lock"))
}
