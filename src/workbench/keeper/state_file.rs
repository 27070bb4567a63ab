//! The saved memory or a session file: the whole machine, kept while it is off.

use std::path::{Path, PathBuf};

use super::store::{self, Slot, Store};
use super::{Desk, Home as _, Stored};
use crate::computer::machine::{Machine, Retained};
use crate::computer::memory::{Model, Program};
use crate::listing::{Document, Origin, Setup};
use crate::workbench::formats::session_format::{self, Beginning, SavedSession};
use crate::workbench::formats::state_format;
use crate::workbench::session::Session;

pub struct StateFile {
    slot: Slot,
    /// Present for a session file.
    beginning: Option<Beginning>,
    /// Whether another process is using the file, so that ours must go elsewhere.
    is_taken: bool,
    /// The machine as it was last stored, in the form that we would write.
    kept: Vec<u8>,
}

impl StateFile {
    /// Reads the file, if there is one.
    pub fn read(store: &dyn Store, path: PathBuf, is_taken: bool) -> Result<Self, String> {
        let slot = Slot { known: store.read(&path)?, key: path };
        Ok(Self { slot, beginning: None, is_taken, kept: Vec::new() })
    }

    /// The machine as it was left, and its listing. Anything unusual is added to `notices`.
    pub fn open_memory(
        &mut self,
        store: &dyn Store,
        model: Option<Model>,
        notices: &mut Vec<String>,
    ) -> Result<(Machine, Document), String> {
        let empty = (Machine::new(model.unwrap_or_default()), Document::default());
        let (machine, document) = match self.slot.known.as_deref().map(state_format::decode) {
            Some(Ok(kept)) => kept,
            Some(Err(cause)) => {
                let aside = self.set_aside(store)?;
                let kept = aside.map(|aside| format!("it is kept as {}, and ", aside.display()));
                let (path, kept) = (self.path().display(), kept.unwrap_or_default());
                notices.push(format!("{path} {cause}; {kept}the memory starts empty"));
                empty
            }
            None => empty,
        };
        self.kept = state_format::encode(&machine, &document);
        let Some(model) = model.filter(|&model| model != machine.view().memory().model()) else {
            return Ok((machine, document));
        };
        let unfit = |cause| {
            let (path, model) = (self.path().display(), model.name());
            format!("{path}: this memory does not fit a {model}: {cause}")
        };
        let mut other =
            Machine::from_retained(Retained { model, ..machine.retained() }).map_err(unfit)?;
        if let Some(run) = machine.suspended_run() {
            other.restore_run(run);
        }
        Ok((other, document))
    }

    /// Moves a file that cannot be read out of the way, unless another process is using it.
    fn set_aside(&mut self, store: &dyn Store) -> Result<Option<PathBuf>, String> {
        let Some(bytes) = self.slot.known.as_ref().filter(|_| !self.is_taken) else {
            return Ok(None);
        };
        let aside = Slot::create(store, &self.sibling("kept"), bytes)?;
        self.slot.remove(store);
        self.slot.known = None;
        Ok(Some(aside.key))
    }

    /// The session to go on from, if there is one. A file that cannot be used is left as it is,
    /// and the error calls it `name`.
    pub fn open_session(
        &mut self,
        name: &Path,
        beginning: Beginning,
    ) -> Result<Option<SavedSession>, String> {
        let name = name.display();
        let refused = |cause| {
            format!("{name}: it {cause}, and is left as it is: give --session another file")
        };
        let bytes = self.slot.known.as_ref().filter(|bytes| !bytes.is_empty());
        let saved = bytes.map(|bytes| session_format::decode(bytes, &beginning.origin));
        let saved = saved.transpose().map_err(refused)?;
        if let Some(saved) = &saved
            && saved.beginning.program != beginning.program
            && *saved.document.program() != beginning.program
        {
            return Err(format!(
                "{name}: it was made from another program, and is left as it is: `pc1211 list \
                 {name}` shows the listing in it, with any edits; or give --session another file"
            ));
        }
        let seed = saved.as_ref().map_or(beginning.seed, |saved| saved.beginning.seed);
        self.beginning = Some(Beginning { seed, ..beginning });
        Ok(saved)
    }

    pub fn path(&self) -> &Path {
        &self.slot.key
    }

    /// Whether this is the saved memory, rather than a session file.
    pub(super) fn is_memory(&self) -> bool {
        self.beginning.is_none()
    }

    /// Tells a session file that `origin` now holds `program`, in case that is its own program.
    pub fn follow_file(&mut self, origin: &Origin, program: &Program) {
        if let Some(beginning) = self.beginning.as_mut().filter(|it| it.origin == *origin) {
            beginning.program = program.clone();
        }
    }

    /// `memory.json` and `kept` make `memory.json.kept`.
    fn sibling(&self, suffix: &str) -> PathBuf {
        self.path().with_added_extension(suffix)
    }

    /// Writes the file if anything has changed. The notice says if it has gone somewhere new.
    pub(super) fn keep(&mut self, store: &dyn Store, session: &Session) -> Stored {
        let (machine, document) = (session.machine(), session.document());
        let bytes = match &self.beginning {
            Some(beginning) => {
                session_format::encode(beginning, machine, document, session.past_rows())
            }
            None => state_format::encode(machine, document),
        };
        if bytes == self.kept {
            return Ok(None);
        }
        let (old_key, second) = (self.slot.key.clone(), self.sibling("second.json"));
        if self.is_taken {
            self.slot = Slot::create(store, &second, &bytes)?;
            self.is_taken = false;
        } else {
            self.slot.write(store, &bytes, &second)?;
        }
        self.kept = bytes;
        let option = if self.is_memory() { "--state" } else { "--session" };
        let path = self.path().display();
        Ok((self.slot.key != old_key)
            .then(|| format!("this copy's memory is kept in {path}: open it with {option}")))
    }

    /// Writes a listing beside the memory, and returns the notice that says where.
    pub(super) fn keep_replaced_program(
        &self,
        store: &dyn Store,
        document: &Document,
    ) -> Result<String, String> {
        let (name, text) = (self.sibling("replaced.bas"), document.text().as_bytes());
        let copy = match store::find_copy(store, &name, text) {
            Some(earlier) => earlier,
            None => Slot::create(store, &name, text)?.key,
        };
        Ok(format!("the program that was in memory is kept as {}", copy.display()))
    }

    /// Keeps the memory as it was `before`, if loading a program has cost any of its cells.
    pub(super) fn keep_replaced_cells(
        &self,
        store: &dyn Store,
        before: &(Machine, Document),
        after: &Machine,
    ) -> Stored {
        const CELLS_NAMED: usize = 4;
        let (before, document) = before;
        let in_use = before.view().memory().cells().filter(|(_, value)| !value.is_blank());
        let lost = in_use.filter(|&(cell, value)| after.cell(cell) != Some(value));
        let lost: Vec<String> = lost.map(|(cell, _)| cell.to_string()).collect();
        if lost.is_empty() {
            return Ok(None);
        }
        let memory = state_format::encode(before, document);
        let copy = Slot::create(store, &self.sibling("replaced.json"), &memory)?.key;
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

/// Makes a saved session ready to go on, and returns what the person should know of that.
pub fn resume(
    saved: &mut SavedSession,
    on_disk: &Document,
    setup: &Setup,
    desk: &mut Desk,
) -> Result<Vec<String>, String> {
    let mut notices = Vec::new();
    saved.catch_up_with(on_disk);
    let is_waiting = saved.machine.view().can_continue();
    // A program that had ended runs again from its first part, with the cells as it left them.
    if !is_waiting {
        let first = saved.document.first_or_self().clone();
        if saved.document.would_be_lost_to(&first) {
            notices.extend(desk.keep_copy(&saved.document)?);
        }
        if saved.machine.load(first.listing()).is_ok() {
            saved.document = first;
        }
        saved.machine.start_or_refuse(&setup.start_for(saved.document.listing()));
    }
    let given = [
        ("--start", is_waiting && setup.start.target.is_some()),
        ("--set", !setup.assignments.is_empty()),
    ];
    let overruled: Vec<&str> =
        given.iter().filter(|(_, is_given)| *is_given).map(|it| it.0).collect();
    if !overruled.is_empty() {
        let options = overruled.join(" and ");
        notices.push(format!("note: the session goes on as it was left, and wins over {options}"));
    }
    Ok(notices)
}
