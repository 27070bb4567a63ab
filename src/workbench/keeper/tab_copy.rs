//! A tab's own note of the work that it has open, which a reload comes back to.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::store::Store;

const KEY: &str = "pc1211/tab";

#[derive(Serialize, Deserialize)]
pub struct TabCopy {
    pub key: PathBuf,
    /// The work itself. A tab has room of its own, even when the shared storage is full.
    pub stored: String,
    /// The fragment of the address under which the work is open.
    pub link: String,
    /// Whether the shared storage has held the same, so that its absence there is a deletion.
    #[serde(default)]
    pub was_shared: bool,
}

impl TabCopy {
    pub fn read(tab: &dyn Store) -> Option<Self> {
        serde_json::from_slice(&tab.read(Path::new(KEY)).ok()??).ok()
    }

    pub(super) fn write(&self, tab: &dyn Store) {
        // An older copy must not outlive a failure, which the shared storage reports.
        Self::remove(tab);
        let _ = tab.write(Path::new(KEY), None, &serde_json::to_vec(self).unwrap_or_default());
    }

    pub(super) fn remove(tab: &dyn Store) {
        tab.remove(Path::new(KEY));
    }
}
