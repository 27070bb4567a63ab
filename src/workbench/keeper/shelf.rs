//! All the pieces of work in the browser's storage: listing, adding, renaming, and dropping twins.

use std::path::{Path, PathBuf};

use super::cassette::Cassette;
use super::store::{Slot, Store};
use crate::workbench::formats::work_format::WorkFile;
use crate::workbench::session::{Action, FrontEnd, Time};

const FOLDER: &str = "pc1211/work";

pub struct Piece {
    pub key: PathBuf,
    pub bytes: Vec<u8>,
    /// The error completes the sentence "It ...". Such a piece is left as it is.
    pub work: Result<WorkFile, String>,
}

impl Piece {
    pub fn new(key: PathBuf, bytes: Vec<u8>) -> Self {
        Self { key, work: WorkFile::decode(&bytes), bytes }
    }

    pub fn read(store: &dyn Store, key: &Path) -> Option<Self> {
        Some(Self::new(key.into(), store.read(key).ok()??))
    }

    pub fn saved(&self) -> f64 {
        self.work.as_ref().map_or(0.0, |work| work.saved)
    }

    pub(super) fn slot(&self) -> Slot {
        Slot { key: self.key.clone(), known: Some(self.bytes.clone()) }
    }

    /// Moves the files of an earlier release's own cassette to the shared cassette. Returns the
    /// piece's bytes without those files, once they are all stored there.
    pub fn without_own_files(&self, cassette: &mut Cassette) -> Option<Vec<u8>> {
        let mut work = self.work.clone().ok()?;
        cassette.merge(work.own_files()?);
        work.cassette.clear();
        cassette.keep().is_ok().then(|| work.encode())
    }
}

/// The key that a piece begun at this time would like. A slot numbers it if it is taken.
pub(super) fn key_for(date: f64) -> PathBuf {
    format!("{FOLDER}/{date:.0}").into()
}

/// Latest first.
pub fn pieces(store: &dyn Store) -> Vec<Piece> {
    let keys = store.list(Path::new(FOLDER));
    let mut pieces: Vec<Piece> = keys.iter().filter_map(|key| Piece::read(store, key)).collect();
    pieces.sort_by(|first, second| second.saved().total_cmp(&first.saved()));
    pieces
}

/// Brings the pieces of an earlier release up to date.
pub fn migrate(store: &dyn Store, cassette: &mut Cassette) {
    for piece in pieces(store) {
        if let Some(bytes) = piece.without_own_files(cassette) {
            // A piece that cannot be rewritten still opens, and is tried again at the next visit.
            let _ = store.write(&piece.key, Some(&piece.bytes), &bytes);
        }
    }
}

/// Whether `other` adds nothing to `kept`.
pub(super) fn is_twin(kept: &WorkFile, other: &WorkFile) -> bool {
    kept.holds_all_of(other) && kept.name == other.name
}

/// Deletes each piece that holds nothing which the `open` piece, or a later piece, lacks.
pub fn drop_twins(store: &dyn Store, open: Option<&Path>) {
    let mut pieces = pieces(store);
    pieces.sort_by_key(|piece| Some(piece.key.as_path()) != open);
    let mut kept: Vec<&WorkFile> = Vec::new();
    for piece in &pieces {
        match &piece.work {
            Ok(work) if kept.iter().any(|other| is_twin(other, work)) => piece.slot().remove(store),
            Ok(work) => kept.push(work),
            Err(_) => {}
        }
    }
}

/// Adds a piece from a backup unless it is here already, and returns whether it was added.
pub fn add(store: &dyn Store, new: &Piece, here: &mut Vec<Piece>) -> Result<bool, String> {
    let holds_it = |piece: &Piece| match (&piece.work, &new.work) {
        (Ok(kept), Ok(new)) => is_twin(kept, new),
        _ => false,
    };
    if here.iter().any(|piece| piece.bytes == new.bytes || holds_it(piece)) {
        return Ok(false);
    }
    let slot = Slot::create(store, &key_for(new.saved()), &new.bytes)?;
    here.push(Piece::new(slot.key, new.bytes.clone()));
    Ok(true)
}

/// Renames a piece that is not open here, as it is stored at this moment.
pub fn rename(store: &dyn Store, key: &Path, name: String) -> Result<(), String> {
    let piece = Piece::read(store, key).ok_or("that work has been deleted")?;
    let unreadable = |cause| format!("that work {cause}");
    let old = piece.work.clone().map_err(unreadable)?;
    let mut session = old.restore(FrontEnd::Page { is_touch: false }).map_err(unreadable)?;
    session.update(Time::ZERO, Action::Rename(name));
    let mut new = WorkFile::of(&session, old.saved, false);
    new.cassette = old.cassette;
    piece.slot().write(store, &new.encode(), key)
}
