//! The list under Programs, and Save everything.

use std::path::Path;

use serde::Serialize;

use super::computer::{Computer, Request};
use crate::workbench::formats::backup_format::{self, Backup};
use crate::workbench::keeper::shelf::{self, Piece};
use crate::workbench::session::Action;

const MAX_NAME_CHARACTERS: usize = 80;

/// What the list shows of a piece of work.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ListedWork {
    pub key: String,
    pub name: String,
    saved: f64,
    summary: String,
    text: String,
    is_open: bool,
    is_in_progress: bool,
    /// Why the piece cannot be opened.
    problem: Option<String>,
}

impl Computer {
    /// Latest first.
    pub fn works(&mut self) -> Vec<ListedWork> {
        self.keep();
        let open = self.before_walk.as_ref().unwrap_or(&self.keeper).home.key();
        shelf::drop_twins(&*self.stores.shared, open);
        let listed = |piece: Piece| {
            let work = piece.work.as_ref().ok();
            ListedWork {
                key: piece.key.to_string_lossy().into(),
                name: work.map_or("unreadable", |work| &work.name).into(),
                saved: piece.saved(),
                summary: work.map(|work| work.summary()).unwrap_or_default(),
                text: work.map(|work| work.text.clone()).unwrap_or_default(),
                is_open: self.keeper.home.key() == Some(&piece.key),
                is_in_progress: work.is_some_and(|work| work.is_in_progress()),
                problem: piece.work.as_ref().err().map(|cause| format!("It {cause}")),
            }
        };
        shelf::pieces(&*self.stores.shared).into_iter().map(listed).collect()
    }

    /// Takes note of what another tab has stored or deleted.
    pub fn follow_storage(&mut self) {
        self.cassette.follow_store();
        let effects = self.keeper.follow_store(self.now);
        self.perform_all(effects);
        self.keep();
        self.requests.push(Request::StorageChanged);
    }

    pub fn rename(&mut self, key: &Path, name: &str) {
        let name: String = name.trim().chars().take(MAX_NAME_CHARACTERS).collect();
        self.follow_storage();
        if self.keeper.home.key() == Some(key) && self.keeper.newer_piece().is_none() {
            self.keeper.home.touch(self.date);
            self.act(Action::Rename(name));
        } else if let Err(cause) = shelf::rename(&*self.stores.shared, key, name) {
            self.tell(format!("It is not renamed: {cause}."));
        } else if self.keeper.home.key() == Some(key) {
            // Another tab has gone on with the open piece, so this tab takes that newer version.
            self.open(key).unwrap_or_else(|cause| self.tell(format!("It is not opened: {cause}.")));
        }
    }

    pub fn delete(&mut self, key: &Path) {
        self.stores.shared.remove(key);
        if self.keeper.home.key() == Some(key) {
            self.keeper.forget_piece();
            self.open_latest("");
        }
        if let Some(own) = self.before_walk.as_mut().filter(|own| own.home.key() == Some(key)) {
            own.forget_piece();
        }
        // There may now be room for what could not be stored.
        self.keep();
        self.requests.push(Request::StorageChanged);
    }

    /// All stored work and the cassette, with whatever the browser has refused to store.
    pub fn backup(&mut self) -> Vec<u8> {
        self.keep();
        let works = self.before_walk.as_ref().unwrap_or(&self.keeper).all_works();
        backup_format::encode(Backup {
            works: works.iter().map(|work| String::from_utf8_lossy(work).into()).collect(),
            cassette: self.recorded_files(),
        })
    }

    /// Adds what is not here yet, and replaces nothing.
    pub fn take_backup(&mut self, backup: Backup) {
        let files = self.cassette.merge(backup.cassette);
        self.keep_cassette();
        let mut here = shelf::pieces(&*self.stores.shared);
        let mut programs = 0;
        for stored in backup.works {
            let mut piece = Piece::new("".into(), stored.into());
            if let Some(bytes) = piece.without_own_files(&mut self.cassette) {
                piece = Piece::new(piece.key, bytes);
            }
            match shelf::add(&*self.stores.shared, &piece, &mut here) {
                Ok(is_added) => programs += usize::from(is_added),
                Err(cause) => self.tell(format!("Some of that work was not added: {cause}.")),
            }
        }
        let count = |count, thing| format!("{count} {thing}{}", if count == 1 { "" } else { "s" });
        let (programs, files) = (count(programs, "program"), count(files, "tape file"));
        self.tell(format!("{programs} and {files} were added. Nothing was replaced."));
    }
}
