//! Keeps the memory or a session while the machine is off, and never writes over what it cannot vouch for.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read as _};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use etcetera::BaseStrategy as _;

use super::{HostError, draft, files};
use crate::computer::machine::{Machine, Retained};
use crate::computer::memory::{Model, Program};
use crate::listing::{Document, Origin};
use crate::workbench::formats::session_format::{self, Beginning, SavedSession};
use crate::workbench::formats::state_format;
use crate::workbench::session::Session;

/// How often the memory is saved while the machine is busy; when it waits, that is done at once.
const SAVE_INTERVAL: Duration = Duration::from_millis(500);

pub struct Store {
    path: PathBuf,
    /// Present for a session file.
    beginning: Option<Beginning>,
    /// Held for as long as this copy runs. Without it, `path` is another's to write.
    lock: Option<File>,
    /// What the file holds, as we would write it.
    saved: Vec<u8>,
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

    /// Takes the lock, if it is free, and reads the file, if there is one.
    fn claim(path: &Path, notices: &mut Vec<String>) -> Result<(Self, Option<Vec<u8>>), HostError> {
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return Err(HostError::about(path, "the memory must be kept in an ordinary file"));
        }
        let path = fs::canonicalize(path).unwrap_or_else(|_| files::follow_links(path));
        let lock = lock(&path).map_err(|reason| notices.push(reason)).ok();
        draft::clear_abandoned(files::folder_of(&path));
        let bytes = read(&path).map_err(|error| HostError::cannot("read", &path, error))?;
        let last_look = Instant::now();
        Ok((
            Self { path, beginning: None, lock, saved: Vec::new(), last_look, is_failing: false },
            bytes,
        ))
    }

    /// The machine as it was left, and its comments. Anything unusual is added to `notices`.
    pub fn open_memory(
        path: &Path,
        model: Option<Model>,
        notices: &mut Vec<String>,
    ) -> Result<(Self, Machine, Document), HostError> {
        let (mut store, bytes) = Self::claim(path, notices)?;
        let empty = || (Machine::new(model.unwrap_or_default()), Document::default());
        let (mut machine, document) = match bytes.as_deref().map(state_format::decode) {
            Some(Ok(kept)) => kept,
            Some(Err(cause)) => {
                let aside = store.lock.is_some().then(|| set_aside(&store.path)).transpose()?;
                let kept = aside.map(|aside| format!("it is kept as {}, and ", aside.display()));
                let kept = kept.unwrap_or_default();
                notices.push(format!(
                    "{} {cause}; {kept}the memory starts empty",
                    store.path.display()
                ));
                empty()
            }
            None => empty(),
        };
        store.saved = state_format::encode(&machine, &document);
        if let Some(model) = model.filter(|&model| model != machine.view().memory().model()) {
            let unfit = |cause| {
                HostError::about(
                    &store.path,
                    format!("this memory does not fit a {}: {cause}", model.name()),
                )
            };
            let run = machine.suspended_run();
            machine =
                Machine::from_retained(Retained { model, ..machine.retained() }).map_err(unfit)?;
            if let Some(run) = run {
                machine.restore_run(run);
            }
        }
        Ok((store, machine, document))
    }

    /// The session to go on from, if the file exists. One that cannot be used is left as it is.
    pub fn open_session(
        path: &Path,
        beginning: Beginning,
        notices: &mut Vec<String>,
    ) -> Result<(Self, Option<SavedSession>), HostError> {
        let (mut store, bytes) = Self::claim(path, notices)?;
        let refused = |cause: &str| {
            HostError::about(
                path,
                format!("it {cause}, and is left as it is: give --session another file"),
            )
        };
        let bytes = bytes.filter(|bytes| !bytes.is_empty());
        let saved = bytes.map(|bytes| session_format::decode(&bytes, &beginning.origin));
        let saved = saved.transpose().map_err(|cause| refused(&cause))?;
        if let Some(saved) = &saved
            && saved.beginning.program != beginning.program
            && *saved.document.program() != beginning.program
        {
            let cause = format!(
                "it was made from another program, and is left as it is: `pc1211 list {}` shows \
                 the listing in it, with any edits; or give --session another file",
                path.display()
            );
            return Err(HostError::about(path, cause));
        }
        let seed = saved.as_ref().map_or(beginning.seed, |saved| saved.beginning.seed);
        store.beginning = Some(Beginning { seed, ..beginning });
        Ok((store, saved))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether this is the saved memory, rather than a session file.
    pub fn is_memory(&self) -> bool {
        self.beginning.is_none()
    }

    /// Tells a session file that `origin` now holds `program`, in case that is its own program.
    pub(super) fn follow_file(&mut self, origin: &Origin, program: &Program) {
        if let Some(beginning) = self.beginning.as_mut().filter(|it| it.origin == *origin) {
            beginning.program = program.clone();
        }
    }

    pub fn is_overdue(&self) -> bool {
        self.last_look.elapsed() > SAVE_INTERVAL
    }

    /// Writes the file if anything has changed. Returns a notice if it has gone somewhere new.
    pub fn keep(&mut self, session: &Session) -> Result<Option<String>, HostError> {
        self.last_look = Instant::now();
        let machine = session.machine();
        let document = session.document();
        let bytes = match &self.beginning {
            Some(beginning) => {
                session_format::encode(beginning, machine, document, session.past_rows())
            }
            None => state_format::encode(machine, document),
        };
        if bytes == self.saved {
            return Ok(None);
        }
        let mut notice = None;
        if self.lock.is_some() {
            files::replace_with(&self.path, &bytes)?;
        } else {
            let own = files::create_beside_with(&sibling(&self.path, "second.json"), &bytes)?;
            let option = if self.is_memory() { "--state" } else { "--session" };
            notice = Some(format!(
                "this copy's memory is kept in {}: open it with {option}",
                own.display()
            ));
            self.lock = Some(lock(&own).map_err(HostError::Unusable)?);
            self.path = own;
        }
        self.saved = bytes;
        Ok(notice)
    }

    /// As [`Store::keep`], but a failure is a notice too, given once until saving works again.
    pub fn keep_or_notify(&mut self, session: &Session) -> Option<String> {
        let outcome = self.keep(session);
        let was_failing = std::mem::replace(&mut self.is_failing, outcome.is_err());
        outcome.unwrap_or_else(|error| {
            (!was_failing).then(|| format!("the memory is not saved: {error}"))
        })
    }

    /// Writes a listing beside the memory, and returns the notice that says where.
    pub fn keep_replaced_program(&self, document: &Document) -> Result<String, HostError> {
        let path = sibling(&self.path, "replaced.bas");
        let copy = files::keep_copy(&path, document.text().as_bytes())?;
        Ok(format!("the program that was in memory is kept as {}", copy.display()))
    }

    /// Keeps the memory as it was `before`, if loading a program has cost any of its cells.
    pub fn keep_replaced_cells(
        &self,
        before: &Machine,
        document: &Document,
        after: &Machine,
    ) -> Result<Option<String>, HostError> {
        const CELLS_NAMED: usize = 4;
        let in_use = before.view().memory().cells().filter(|(_, value)| !value.is_blank());
        let lost = in_use.filter(|&(cell, value)| after.cell(cell) != Some(value));
        let lost: Vec<String> = lost.map(|(cell, _)| cell.to_string()).collect();
        if lost.is_empty() {
            return Ok(None);
        }
        let path = sibling(&self.path, "replaced.json");
        let copy = files::create_beside_with(&path, &state_format::encode(before, document))?;
        let (named, others) = lost.split_at(lost.len().min(CELLS_NAMED));
        let more =
            if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        Ok(Some(format!(
            "the program takes over {}{more}; the whole memory as it was is kept as {}, which --state opens",
            named.join(", "),
            copy.display()
        )))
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

fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    match File::open(path) {
        Ok(file) => file.take(state_format::MAX_FILE_BYTES).read_to_end(&mut bytes)?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(error),
    };
    Ok(Some(bytes))
}

/// Claims a free name first, so that the move cannot replace an earlier one.
fn set_aside(path: &Path) -> Result<PathBuf, HostError> {
    let aside = files::create_beside(&sibling(path, "kept"), |_| Ok(()))?;
    fs::rename(path, &aside).map_err(|error| HostError::cannot("move", path, error))?;
    Ok(aside)
}
