//! The desktop's home: a saved memory or a session file, and copies of listings beside their files.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::state_file::StateFile;
use super::store::{self, Slot, Store};
use super::{Home, Keeper, Stored};
use crate::computer::machine::Machine;
use crate::listing::Document;
use crate::workbench::session::Session;

pub struct Desk {
    pub store: Rc<dyn Store>,
    /// The current folder, and then others to try where a copy cannot go beside its listing.
    pub folders: Vec<PathBuf>,
    pub state: Option<StateFile>,
    /// Holds the unsaved edits while no state file does. `save` makes it needless.
    edits: Option<Slot>,
}

/// What is left to say when a session ends.
#[derive(Default)]
pub struct Closing {
    pub notices: Vec<String>,
    /// Why the machine or a listing could not be stored.
    pub failure: Option<String>,
    /// The texts that are stored nowhere, and so must be shown.
    pub unstored: Vec<String>,
}

impl Desk {
    /// The `folders` are absolute, and there is at least one.
    pub fn new(store: Rc<dyn Store>, folders: Vec<PathBuf>, state: Option<StateFile>) -> Self {
        Self { store, folders, state, edits: None }
    }

    /// Keeps what `--load` is about to cost the saved memory, and returns the notices of that.
    pub fn make_way(
        &mut self,
        before: &(Machine, Document),
        machine: &Machine,
        document: &Document,
    ) -> Result<Vec<String>, String> {
        let cells = self.leave_program(before, machine)?;
        let is_lost = before.1.would_be_lost_to(document);
        let program = if is_lost { self.keep_copy(&before.1)? } else { None };
        Ok(cells.into_iter().chain(program).collect())
    }

    /// Tells of edits to `document` that an earlier run has left unsaved, perhaps in a crash.
    pub fn earlier_edits(&self, document: &Document) -> Option<String> {
        let name = self.names_for_edits(document).into_iter().next()?;
        let edits = self.store.read(&name).ok()??;
        (edits != document.text().as_bytes())
            .then(|| format!("note: edits from an earlier run are in {}", name.display()))
    }

    /// `NAME.edited.bas` beside the listing's file, and then in each of the other folders.
    fn names_for_edits(&self, document: &Document) -> Vec<PathBuf> {
        let program = document.origin.paths().last().map_or(Path::new("program"), |path| path);
        let beside = self.folders[0].join(program).with_extension("edited.bas");
        let name = beside.file_name().unwrap_or_default();
        let elsewhere = self.folders.iter().map(|folder| folder.join(name));
        std::iter::once(beside.clone()).chain(elsewhere).collect()
    }

    fn write_edits(&mut self, document: &Document) -> Result<(), String> {
        let (store, text) = (&*self.store, document.text().as_bytes());
        let names = self.names_for_edits(document);
        if let Some(slot) = &mut self.edits
            && (slot.known.as_deref() == Some(text) || slot.write(store, text, &names[0]).is_ok())
        {
            return Ok(());
        }
        let first = Slot::create(store, &names[0], text);
        let elsewhere = || names[1..].iter().find_map(|name| Slot::create(store, name, text).ok());
        let slot = first.or_else(|cause| elsewhere().ok_or(cause))?;
        self.remove_edits();
        self.edits = Some(slot);
        Ok(())
    }

    fn remove_edits(&mut self) {
        if let Some(slot) = self.edits.take() {
            slot.remove(&*self.store);
        }
    }

    /// Leaves the edits where they are for good. One copy of a text is enough.
    fn leave_edits(&mut self, document: &Document) -> Option<String> {
        let slot = self.edits.take()?;
        let first_name = &self.names_for_edits(document)[0];
        let earliest = store::find_copy(&*self.store, first_name, document.text().as_bytes());
        let key = earliest.unwrap_or_else(|| slot.key.clone());
        if key != slot.key {
            slot.remove(&*self.store);
        }
        Some(format!("your edits are kept in {}", key.display()))
    }
}

impl Home for Desk {
    fn keep(&mut self, session: &Session) -> Stored {
        let document = session.document();
        let kept = self.state.as_mut().map(|state| state.keep(&*self.store, session));
        if matches!(kept, Some(Ok(_))) || !document.needs_copy() {
            self.remove_edits();
        } else if let Err(cause) = self.write_edits(document) {
            return Err(format!(
                "your edits are not stored: {cause}; `save` can put them elsewhere"
            ));
        }
        kept.unwrap_or(Ok(None)).map_err(|cause| format!("the memory is not saved: {cause}"))
    }

    fn keep_copy(&mut self, document: &Document) -> Stored {
        let memory = self.state.as_ref().filter(|state| state.is_memory());
        if let Some(Ok(notice)) = memory.map(|it| it.keep_replaced_program(&*self.store, document))
        {
            return Ok(Some(notice));
        }
        self.write_edits(document)?;
        Ok(self.leave_edits(document))
    }

    /// A saved memory keeps the cells that were lost, and a session file stays with its program.
    fn leave_program(&mut self, before: &(Machine, Document), after: &Machine) -> Stored {
        match &self.state {
            Some(state) if state.is_memory() => {
                state.keep_replaced_cells(&*self.store, before, after)
            }
            _ => Ok((self.state.take())
                .map(|left| format!("{} is left with the last program", left.path().display()))),
        }
    }
}

impl Keeper<Desk> {
    /// Stores everything for the last time, and tells where any unsaved edits are.
    pub fn close(&mut self) -> Closing {
        let mut closing = Closing::default();
        closing.failure = self.try_to_keep(&mut closing.notices).err();
        let document = self.session.document();
        if closing.failure.is_none() && self.home.edits.is_none() {
            let file =
                self.home.state.as_ref().filter(|it| !it.is_memory() && document.needs_copy());
            let notice =
                file.map(|file| format!("your edits are kept in {}", file.path().display()));
            closing.notices.extend(notice);
            return closing;
        }
        for document in self.uncopied.iter().chain([document]).filter(|it| it.needs_copy()) {
            match self.home.write_edits(document) {
                Ok(()) => closing.notices.extend(self.home.leave_edits(document)),
                Err(_) => closing.unstored.push(document.text().into()),
            }
        }
        closing
    }
}
