//! A store for tests of keeping work.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::workbench::keeper::{MapStore, Store, StoreError};

/// A store that can be full, or fail at a chosen write.
pub struct FaultyStore {
    inner: Box<dyn Store>,
    keys: RefCell<BTreeSet<PathBuf>>,
    is_full: Cell<bool>,
    /// How many writes succeed before one fails.
    fails_after: Cell<Option<usize>>,
    pub failures: Cell<usize>,
}

impl Default for FaultyStore {
    fn default() -> Self {
        Self::over(MapStore::default())
    }
}

impl FaultyStore {
    pub fn over(store: impl Store + 'static) -> Self {
        Self {
            inner: Box::new(store),
            keys: RefCell::default(),
            is_full: Cell::default(),
            fails_after: Cell::default(),
            failures: Cell::default(),
        }
    }

    /// From now on there is no room for a new key, and little for a key to grow.
    pub fn fill(&self) {
        self.is_full.set(true);
    }

    pub fn fail_after(&self, writes: usize) {
        self.fails_after.set(Some(writes));
    }

    pub fn mend(&self) {
        self.is_full.set(false);
        self.fails_after.set(None);
    }

    pub fn contents(&self) -> Vec<(PathBuf, String)> {
        let read = |key: &PathBuf| {
            Some((key.clone(), String::from_utf8(self.inner.read(key).ok()??).unwrap()))
        };
        self.keys.borrow().iter().filter_map(read).collect()
    }

    pub fn everything(&self) -> String {
        self.contents().into_iter().map(|(_, text)| text).collect()
    }
}

impl Store for FaultyStore {
    fn read(&self, key: &Path) -> Result<Option<Vec<u8>>, String> {
        self.inner.read(key)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.inner.list(folder)
    }

    fn remove(&self, key: &Path) {
        self.inner.remove(key);
    }

    fn write(&self, key: &Path, old: Option<&[u8]>, bytes: &[u8]) -> Result<(), StoreError> {
        let fails_now = self.fails_after.get() == Some(0);
        self.fails_after.set(self.fails_after.get().and_then(|writes| writes.checked_sub(1)));
        if fails_now || (self.is_full.get() && old.is_none_or(|old| bytes.len() > old.len() + 300))
        {
            self.failures.set(self.failures.get() + 1);
            return Err(StoreError::Failed("it is full".into()));
        }
        self.keys.borrow_mut().insert(key.into());
        self.inner.write(key, old, bytes)
    }
}
