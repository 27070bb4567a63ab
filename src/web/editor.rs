//! The text in the editor, and how it and the machine's program follow each other.

use crate::listing::{Finding, Listing, MAX_BYTES, Severity};
use crate::machine::Machine;
use crate::memory::{Memory, Model};
use crate::session::{Session, Started};

pub struct Editor {
    pub text: String,
    /// As `text` reads.
    pub listing: Listing,
    /// Whether the machine has been given this text.
    is_stored: bool,
    /// The machine's listing when the two last agreed.
    agreed: String,
}

impl Editor {
    pub fn new(text: String) -> Self {
        Self { listing: read(&text), text, is_stored: false, agreed: String::new() }
    }

    pub fn is_stored(&self) -> bool {
        self.is_stored
    }

    pub fn edit(&mut self, text: String) {
        if text != self.text {
            *self = Self { agreed: std::mem::take(&mut self.agreed), ..Self::new(text) };
        }
    }

    /// The listing, or why the machine cannot take it.
    pub fn loadable(&self) -> Result<&Listing, String> {
        if let Some(error) = self.listing.errors().next() {
            let row = error.place().map(|place| format!("row {}: ", place.row));
            return Err(row.unwrap_or_default() + error.message());
        }
        let loaded = Memory::new(Model::default()).set_program(self.listing.program.clone());
        loaded.map(|()| &self.listing).map_err(|error| format!("too large: {error}"))
    }

    /// A new machine that runs the text.
    pub fn started(&self, seed: u64) -> Result<Started, String> {
        let listing = self.loadable()?.clone();
        let mut machine = Machine::new(Model::default());
        machine.load(&listing).map_err(|error| error.to_string())?;
        machine
            .randomise(&listing.notes.random, seed)
            .map_err(|cell| format!("{cell} cannot be made random: the program takes its place"))?;
        if !listing.program.lines.is_empty() {
            machine.start();
        }
        Ok(Started { machine, listing })
    }

    /// Notes whether the machine now holds this very listing.
    pub fn note_machine(&mut self, session: &Session) {
        let held = session.current_listing().to_string();
        if self.listing.errors().next().is_none() && held == self.listing.to_string() {
            self.is_stored = true;
            self.agreed = held;
        }
    }

    /// Makes the text count as newer than what the machine now holds.
    pub fn outdate_machine(&mut self, session: &Session) {
        self.is_stored = false;
        self.agreed = session.current_listing().to_string();
    }

    /// The machine's listing, if it has changed while the text could not be stored.
    pub fn rival(&self, session: &Session) -> Option<String> {
        let held = session.current_listing().to_string();
        (!self.is_stored && !held.is_empty() && held != self.agreed).then_some(held)
    }

    /// Takes over what has changed in the machine, unless the person has typed something newer.
    /// Returns the text, if NEW has wiped it out.
    pub fn follow(&mut self, session: &Session) -> Option<String> {
        if !self.is_stored {
            self.note_machine(session);
            return None;
        }
        let held = session.current_listing().to_string();
        if held == self.agreed {
            return None;
        }
        let new = Self { is_stored: true, agreed: held.clone(), ..Self::new(held) };
        let old = std::mem::replace(self, new);
        self.listing.program.lines.is_empty().then_some(old.text)
    }
}

/// Unlike a file, an editor may be empty.
fn read(text: &str) -> Listing {
    if text.len() > MAX_BYTES {
        let cause = "a listing may have up to 1 MiB".into();
        let finding = Finding::about_file(Severity::Error, "", cause);
        let mut refused = Listing::default();
        refused.findings.push(finding);
        return refused;
    }
    if text.trim().is_empty() { Listing::default() } else { Listing::read(text.as_bytes(), "") }
}
