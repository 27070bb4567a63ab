//! The one cassette that every program and tab of the page shares. Each file has a key of its own,
//! so that two tabs can record at once. The key is `pc1211/tape/` and then the file's `.tap` bytes
//! in hexadecimal, and its value is the time of the recording.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::store::{Store, StoreError};
use crate::computer::tape_file::TapeFile;
use crate::workbench::formats::backup_format::RecordedFile;

const FOLDER: &str = "pc1211/tape";

pub struct Cassette {
    store: Rc<dyn Store>,
    /// Oldest first.
    files: Vec<Recording>,
}

pub struct Recording {
    pub file: TapeFile,
    pub stored_as: RecordedFile,
    is_stored: bool,
}

fn key_of(tap: &str) -> PathBuf {
    format!("{FOLDER}/{tap}").into()
}

impl Cassette {
    pub fn new(store: Rc<dyn Store>) -> Self {
        let mut cassette = Self { store, files: Vec::new() };
        cassette.follow_store();
        cassette
    }

    pub fn files(&self) -> &[Recording] {
        &self.files
    }

    pub fn has_unstored_files(&self) -> bool {
        self.files.iter().any(|recording| !recording.is_stored)
    }

    /// Reads what other tabs have recorded and removed. Files that could not be stored stay in hand.
    pub fn follow_store(&mut self) {
        self.files.retain(|recording| !recording.is_stored);
        for key in self.store.list(Path::new(FOLDER)) {
            let time = self.store.read(&key).ok().flatten().unwrap_or_default();
            let recorded = String::from_utf8_lossy(&time).parse().unwrap_or_default();
            let tap = key.file_name().unwrap_or_default().to_string_lossy().into();
            self.insert(RecordedFile { tap, recorded }, true);
        }
    }

    /// Puts `file` at the end, where it counts as the latest. A file that is there already only moves.
    pub fn record(&mut self, file: &TapeFile, date: f64) {
        let latest = self.files.last().map_or(0.0, |latest| latest.stored_as.recorded);
        self.files.retain(|recording| recording.file != *file);
        self.insert(RecordedFile::new(file, date.max(latest + 1.0)), false);
    }

    /// Adds the files that are missing, each at its own time, and returns how many were.
    pub fn merge(&mut self, files: Vec<RecordedFile>) -> usize {
        let before = self.files.len();
        files.into_iter().for_each(|file| self.insert(file, false));
        self.files.len() - before
    }

    fn insert(&mut self, stored_as: RecordedFile, is_stored: bool) {
        let is_new = self.files.iter().all(|other| other.stored_as.tap != stored_as.tap);
        if let Some(file) = stored_as.read().filter(|_| is_new) {
            let place =
                self.files.partition_point(|it| it.stored_as.recorded <= stored_as.recorded);
            self.files.insert(place, Recording { file, stored_as, is_stored });
        }
    }

    /// Removes the file with these bytes; with `None`, every file.
    pub fn remove(&mut self, tap: Option<&str>) {
        let is_meant = |it: &mut Recording| tap.is_none_or(|tap| it.stored_as.tap == tap);
        for removed in self.files.extract_if(.., is_meant) {
            self.store.remove(&key_of(&removed.stored_as.tap));
        }
    }

    /// Stores the files that are only in hand.
    pub fn keep(&mut self) -> Result<(), String> {
        for recording in self.files.iter_mut().filter(|recording| !recording.is_stored) {
            let RecordedFile { tap, recorded } = &recording.stored_as;
            let key = key_of(tap);
            let old = self.store.read(&key)?;
            match self.store.write(&key, old.as_deref(), recorded.to_string().as_bytes()) {
                // The key is the file itself, so another tab can have changed only its time.
                Ok(()) | Err(StoreError::Changed) => recording.is_stored = true,
                Err(StoreError::Failed(cause)) => return Err(cause),
            }
        }
        Ok(())
    }
}
