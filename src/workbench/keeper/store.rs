//! Where bytes are kept under keys, and the one way of writing there without losing anything.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A store takes no decision. The file system is one, and the browser's storage another.
/// An error's text names the cause for the person.
pub trait Store {
    /// `None` if the key holds nothing.
    fn read(&self, key: &Path) -> Result<Option<Vec<u8>>, String>;

    /// The keys that lie directly in `folder`.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    fn remove(&self, key: &Path);

    /// Writes `bytes`, but only if `key` still holds what they were `made_from`.
    fn write(&self, key: &Path, made_from: Option<&[u8]>, bytes: &[u8]) -> Result<(), StoreError>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoreError {
    /// Somebody else has written or removed the key meanwhile.
    Changed,
    Failed(String),
}

/// A store that lasts only as long as the program, as for an embedded machine.
#[derive(Default)]
pub struct MapStore(RefCell<BTreeMap<PathBuf, Vec<u8>>>);

impl Store for MapStore {
    fn read(&self, key: &Path) -> Result<Option<Vec<u8>>, String> {
        Ok(self.0.borrow().get(key).cloned())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.0.borrow().keys().filter(|key| key.parent() == Some(folder)).cloned().collect()
    }

    fn remove(&self, key: &Path) {
        self.0.borrow_mut().remove(key);
    }

    fn write(&self, key: &Path, made_from: Option<&[u8]>, bytes: &[u8]) -> Result<(), StoreError> {
        let mut map = self.0.borrow_mut();
        if map.get(key).map(Vec::as_slice) != made_from {
            return Err(StoreError::Changed);
        }
        map.insert(key.into(), bytes.into());
        Ok(())
    }
}

/// A key, and what it held when we last read or wrote it.
#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub key: PathBuf,
    pub known: Option<Vec<u8>>,
}

impl Slot {
    /// Stores `bytes` under `key` or, if that is taken, under the first free numbered name.
    pub fn create(store: &dyn Store, key: &Path, bytes: &[u8]) -> Result<Self, String> {
        for key in numbered(key) {
            match store.write(&key, None, bytes) {
                Ok(()) => return Ok(Self { key, known: Some(bytes.into()) }),
                Err(StoreError::Changed) => {}
                Err(StoreError::Failed(cause)) => return Err(cause),
            }
        }
        Err(format!("{} and all its numbered names are taken", key.display()))
    }

    /// If the key has newer contents, those stay, and this slot moves to a name after `spare`.
    pub fn write(&mut self, store: &dyn Store, bytes: &[u8], spare: &Path) -> Result<(), String> {
        let mut written = store.write(&self.key, self.known.as_deref(), bytes);
        if written == Err(StoreError::Changed) {
            written = match store.read(&self.key)? {
                None => store.write(&self.key, None, bytes),
                Some(newer) if newer == bytes => Ok(()),
                Some(_) => written,
            };
        }
        match written {
            Ok(()) => self.known = Some(bytes.into()),
            Err(StoreError::Changed) => *self = Self::create(store, spare, bytes)?,
            Err(StoreError::Failed(cause)) => return Err(cause),
        }
        Ok(())
    }

    /// Removes the key, unless somebody else has written it meanwhile.
    pub fn remove(&self, store: &dyn Store) {
        if store.read(&self.key).is_ok_and(|held| held == self.known) {
            store.remove(&self.key);
        }
    }
}

/// The first of the numbered names after `key` that holds just these bytes.
pub(super) fn find_copy(store: &dyn Store, key: &Path, bytes: &[u8]) -> Option<PathBuf> {
    let mut copies = numbered(key).map_while(|key| Some((store.read(&key).ok()??, key)));
    copies.find(|(held, _)| held == bytes).map(|(_, key)| key)
}

/// `a.wav`, `a_0002.wav`, `a_0003.wav`: in the order of their names.
pub fn numbered(path: &Path) -> impl Iterator<Item = PathBuf> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let extension = path.extension().map(|text| format!(".{}", text.display())).unwrap_or_default();
    let later = (2..10_000)
        .map(move |number| path.with_file_name(format!("{stem}_{number:04}{extension}")));
    [path.to_owned()].into_iter().chain(later)
}
