//! Keeps the memory while the machine is off, and never writes over what it cannot vouch for.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read as _};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use etcetera::BaseStrategy as _;

use super::{HostError, draft, files, state_format};
use crate::listing::{Listing, MAX_BYTES};
use crate::machine::{Machine, Retained};
use crate::memory::Model;

/// How often the memory is saved while the machine is busy; when it waits, that is done at once.
const SAVE_INTERVAL: Duration = Duration::from_millis(500);

pub struct Store {
    path: PathBuf,
    /// Held for as long as this copy runs. Without it, `path` is another's to write.
    lock: Option<File>,
    /// Where a copy without the lock has put its own work.
    overflow: Option<PathBuf>,
    /// What the file holds.
    saved: Retained,
    /// When the machine was last compared with that.
    last_look: Instant,
    /// Whether the latest attempt to save has failed.
    is_failing: bool,
}

impl Store {
    pub fn default_path() -> Result<PathBuf, HostError> {
        let homeless = |_| {
            HostError::Unusable(
                "there is no home folder to keep the memory in: use --state FILE".into(),
            )
        };
        let platform = etcetera::base_strategy::choose_native_strategy().map_err(homeless)?;
        Ok(platform.data_dir().join("pc1211").join("memory.json"))
    }

    /// The machine as it was left. Anything unusual about that is added to `notices`.
    pub fn open(
        path: &Path,
        model: Option<Model>,
        notices: &mut Vec<String>,
    ) -> Result<(Self, Machine), HostError> {
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return Err(HostError::about(path, "the memory must be kept in an ordinary file"));
        }
        let path = fs::canonicalize(path).unwrap_or_else(|_| files::follow_links(path));
        let lock = lock(&path).map_err(|reason| notices.push(reason)).ok();
        draft::clear_abandoned(files::folder_of(&path));
        let mut machine = Machine::new(model.unwrap_or_default());
        match read(&path).map_err(|error| HostError::cannot("read", &path, error))? {
            Some(Ok(kept)) => machine = kept,
            Some(Err(error)) if lock.is_some() => {
                let aside = set_aside(&path)?;
                notices.push(format!(
                    "{} {error}; it is kept as {}, and the memory starts empty",
                    path.display(),
                    aside.display()
                ));
            }
            Some(Err(error)) => {
                notices.push(format!("{} {error}; the memory starts empty", path.display()))
            }
            None => {}
        }
        let saved = machine.retained();
        if let Some(model) = model.filter(|&model| model != saved.model) {
            let unfit = |cause| {
                HostError::about(
                    &path,
                    format!("this memory does not fit a {}: {cause}", model.name()),
                )
            };
            machine = Machine::from_retained(Retained { model, ..saved.clone() }).map_err(unfit)?;
        }
        Ok((
            Self {
                path,
                lock,
                overflow: None,
                saved,
                last_look: Instant::now(),
                is_failing: false,
            },
            machine,
        ))
    }

    pub fn is_overdue(&self) -> bool {
        self.last_look.elapsed() > SAVE_INTERVAL
    }

    /// Writes the memory if it has changed. Returns a notice if it has gone somewhere new.
    pub fn keep(&mut self, machine: &Machine) -> Result<Option<String>, HostError> {
        self.last_look = Instant::now();
        let retained = machine.retained();
        if retained == self.saved {
            return Ok(None);
        }
        let bytes = state_format::encode(&retained);
        let mut notice = None;
        match self.lock.as_ref().map(|_| &self.path).or(self.overflow.as_ref()) {
            Some(path) => files::replace_with(path, &bytes)?,
            None => {
                let path = files::create_beside_with(&sibling(&self.path, "second.json"), &bytes)?;
                notice = Some(format!(
                    "this copy's memory is kept in {}: open it with --state",
                    path.display()
                ));
                self.overflow = Some(path);
            }
        }
        self.saved = retained;
        Ok(notice)
    }

    /// As [`Store::keep`], but a failure is a notice too, given once until saving works again.
    pub fn keep_or_notify(&mut self, machine: &Machine) -> Option<String> {
        let outcome = self.keep(machine);
        let was_failing = std::mem::replace(&mut self.is_failing, outcome.is_err());
        outcome.unwrap_or_else(|error| {
            (!was_failing).then(|| format!("the memory is not saved: {error}"))
        })
    }

    /// Writes a listing beside the memory, under a name that is not taken.
    pub fn keep_listing(&self, listing: &Listing, suffix: &str) -> Result<PathBuf, HostError> {
        files::create_beside_with(&sibling(&self.path, suffix), listing.to_string().as_bytes())
    }

    /// Writes a whole memory beside this one, under a name that is not taken.
    pub fn keep_copy(&self, memory: &Retained, suffix: &str) -> Result<PathBuf, HostError> {
        files::create_beside_with(&sibling(&self.path, suffix), &state_format::encode(memory))
    }
}

/// `memory.json` and `lock` make `memory.json.lock`.
fn sibling(path: &Path, suffix: &str) -> PathBuf {
    path.with_added_extension(suffix)
}

fn lock(path: &Path) -> Result<File, String> {
    let cannot_save =
        |error: io::Error| format!("the memory cannot be saved in {}: {error}", path.display());
    fs::create_dir_all(files::folder_of(path)).map_err(cannot_save)?;
    // Windows refuses to lock a file that is open only for appending.
    let file = File::options()
        .write(true)
        .truncate(false)
        .create(true)
        .open(sibling(path, "lock"))
        .map_err(cannot_save)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(format!(
            "another pc1211 is using {}, so this one will save to a file of its own",
            path.display()
        )),
        Err(TryLockError::Error(error)) => Err(cannot_save(error)),
    }
}

fn read(path: &Path) -> io::Result<Option<Result<Machine, String>>> {
    let mut bytes = Vec::new();
    match File::open(path) {
        Ok(file) => file.take(MAX_BYTES as u64).read_to_end(&mut bytes)?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(error),
    };
    Ok(Some(state_format::decode(&bytes)))
}

/// Claims a free name first, so that the move cannot replace an earlier one.
fn set_aside(path: &Path) -> Result<PathBuf, HostError> {
    let aside = files::create_beside(&sibling(path, "kept"), |_| Ok(()))?;
    fs::rename(path, &aside).map_err(|error| HostError::cannot("move", path, error))?;
    Ok(aside)
}
