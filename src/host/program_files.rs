//! The files that a session's program comes from and goes to: restarting, opening and saving.

use std::fs;
use std::path::{Path, PathBuf};

use super::overwrite::{self, Use};
use super::source::{self, ReadOptions};
use super::{HostError, Launch, Store, files};
use crate::listing::Listing;
use crate::machine::Start;
use crate::session::{Action, SaveTarget, Session, Started};

const NEW_NAME: &str = "program.bas";

pub struct ProgramFiles {
    launch: Launch,
    /// The saved memory or the session file, if there is one.
    pub(super) store: Option<Store>,
    /// The listing that a bare `save` writes, and what it held when we last read or wrote it.
    source: Option<(PathBuf, Vec<u8>)>,
}

impl ProgramFiles {
    pub fn new(launch: Launch, store: Option<Store>) -> Self {
        Self { source: source_of(&launch), launch, store }
    }

    /// `notes` get what the person should know, also if it fails.
    pub(super) fn restart(
        &mut self,
        loaded: &Listing,
        unsaved: Option<&Listing>,
        notes: &mut Vec<String>,
    ) -> Result<Action, HostError> {
        let launch = &self.launch;
        let listing = if launch.can_read_again() { launch.read(false)? } else { loaded.clone() };
        let machine = launch.machine(&listing)?;
        notes.extend(unsaved.map(|edits| self.keep_edits(edits)).transpose()?);
        self.source = source_of(&self.launch);
        if let Some(store) = &mut self.store {
            store.set_origin(&listing.program);
        }
        Ok(Action::Restarted(Box::new(Started { machine, listing })))
    }

    /// A machine that was switched on keeps its cells, as with `--load`. Any other starts afresh.
    pub(super) fn open(
        &mut self,
        path: &str,
        session: &Session,
        unsaved: Option<&Listing>,
        notes: &mut Vec<String>,
    ) -> Result<Action, HostError> {
        let path = typed_path(path);
        let launch = Launch {
            // Standard input is the keyboard by now.
            programs: vec![if source::is_standard_input(&path) { "./-".into() } else { path }],
            reading: ReadOptions { file: None, is_prose: false, ..self.launch.reading },
            model: session.machine().view().memory().model(),
            start: Start::default(),
            assignments: Vec::new(),
            random: Vec::new(),
            seed: self.launch.seed,
        };
        let listing = launch.read(false)?;
        let mut machine = launch.machine(&listing)?;
        if let Some(store) = self.store.as_ref().filter(|store| store.is_memory()) {
            let before = session.machine();
            machine = before.clone();
            launch.load(&mut machine, &listing)?;
            machine.start();
            notes.extend(store.keep_replaced(
                before,
                &session.current_listing(),
                &machine,
                &listing,
            )?);
        } else {
            notes.extend(unsaved.map(|edits| self.keep_edits(edits)).transpose()?);
            if let Some(store) = &mut self.store {
                notes.extend(store.keep(session)?);
                notes.push(format!("{} is left with the last program", store.path().display()));
            }
            self.store = None;
        }
        let seed = launch.seed_for(&listing);
        self.source = source_of(&launch);
        self.launch = launch;
        Ok(Action::Opened { started: Box::new(Started { machine, listing }), seed })
    }

    /// Returns the notice that says where they are.
    pub(super) fn keep_edits(&self, listing: &Listing) -> Result<String, HostError> {
        let program = self.launch.programs.last().filter(|path| !source::is_standard_input(path));
        let name =
            program.map_or(Path::new(NEW_NAME), PathBuf::as_path).with_extension("edited.bas");
        let file_name = Path::new(name.file_name().unwrap_or_default());
        let text = listing.to_string();
        let write = |path: &Path| files::create_beside_with(path, text.as_bytes());
        let kept = write(&name)
            .or_else(|_| write(file_name))
            .or_else(|error| write(&std::env::temp_dir().join(file_name)).or(Err(error)))?;
        Ok(format!("your edits are kept in {}", shown(kept)))
    }

    /// Returns the notice that says where it went.
    pub(super) fn save(
        &mut self,
        listing: &Listing,
        target: SaveTarget,
    ) -> Result<String, HostError> {
        let text = listing.to_string();
        let path = match (target, &self.source) {
            (SaveTarget::Named(path), _) => typed_path(&path),
            (SaveTarget::Source, Some((path, _))) => path.clone(),
            (SaveTarget::Source, None) => {
                let path = self.save_as_new(listing)?;
                self.source = Some((path.clone(), text.into_bytes()));
                return Ok(format!("saved as {}", shown(path)));
            }
            (SaveTarget::NewFile, _) => {
                return Ok(format!("saved as {}", shown(self.save_as_new(listing)?)));
            }
        };
        if ["img", "tap", "wav"].contains(&files::extension(&path).as_str()) {
            let advice = "save writes a listing: name a .bas file, and `pc1211 convert` it";
            return Err(HostError::about(&path, advice));
        }
        overwrite::spare_programs("save", &path, Use::SaveListing)?;
        let kept = self.keep_if_unseen(&path, text.as_bytes())?;
        files::replace_with(&path, text.as_bytes())?;
        let is_launched_from = |program: &PathBuf| files::is_same(program, &path);
        if let Some(store) = &mut self.store
            && self.launch.programs.iter().any(is_launched_from)
        {
            store.set_origin(&listing.program);
        }
        self.source = Some((path.clone(), text.into_bytes()));
        let aside = kept.map(|kept| format!("; what it held is kept as {}", shown(kept)));
        Ok(format!("saved as {}{}", shown(path), aside.unwrap_or_default()))
    }

    /// Keeps a copy of what `path` holds, unless that is the listing that we read or wrote there.
    fn keep_if_unseen(&self, path: &Path, new: &[u8]) -> Result<Option<PathBuf>, HostError> {
        if !path.is_file() {
            return Ok(None);
        }
        let old = fs::read(path).map_err(|error| HostError::cannot("read", path, error))?;
        let is_seen =
            |(source, bytes): &(PathBuf, Vec<u8>)| *bytes == old && files::is_same(source, path);
        if old.is_empty() || old == new || self.source.as_ref().is_some_and(is_seen) {
            return Ok(None);
        }
        files::create_beside_with(&files::aside(path), &old).map(Some)
    }

    /// In the current folder or, failing that, beside the saved memory.
    fn save_as_new(&self, listing: &Listing) -> Result<PathBuf, HostError> {
        let here = files::create_beside_with(Path::new(NEW_NAME), listing.to_string().as_bytes());
        here.or_else(|error| match &self.store {
            Some(store) => store.keep_listing(listing, NEW_NAME),
            None => Err(error),
        })
    }
}

/// A program that came from one `.bas` file, which really is a listing, goes back there.
fn source_of(launch: &Launch) -> Option<(PathBuf, Vec<u8>)> {
    let [path] = &launch.programs[..] else { return None };
    let is_listing = files::extension(path) == "bas"
        && !launch.reading.is_prose
        && path.is_file()
        && overwrite::spare_programs("save", path, Use::SaveListing).is_ok();
    Some((path.clone(), fs::read(is_listing.then_some(path)?).ok()?))
}

/// No shell has been at a path that is typed into the debugger.
pub(super) fn typed_path(text: &str) -> PathBuf {
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

fn shown(path: PathBuf) -> String {
    std::path::absolute(&path).unwrap_or(path).display().to_string()
}
