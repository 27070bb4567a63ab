//! The listing that a person works on: their own text, where it came from, and what is saved of it.
//!
//! The text is the truth, and the program is read from it. An edit changes its own rows and no
//! other byte, unless another row would then be read differently.

mod comments;
mod lines;
mod numbers;
mod splice;
#[cfg(test)]
mod tests;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Listing, reader};
use crate::computer::memory::{LineNumber, Program};
pub use comments::Annotation;
pub use lines::Spelling;
use splice::Splice;

/// Where a document can be read again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// The text was typed, piped in, or loaded from the cassette.
    #[default]
    Nowhere,
    /// A listing's own file, to which `save` writes.
    File(PathBuf),
    /// Bundled names, images, tapes or several files, to which `save` never writes.
    Programs(Vec<PathBuf>),
}

impl Origin {
    pub fn paths(&self) -> &[PathBuf] {
        match self {
            Self::Nowhere => &[],
            Self::File(path) => std::slice::from_ref(path),
            Self::Programs(paths) => paths,
        }
    }
}

/// Names the file, or the last of several.
impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.paths().last().map_or(Ok(()), |path| path.display().fmt(out))
    }
}

/// What an edit had to write anew besides its own rows, so that the text still reads as the program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Respelled {
    Lines(Vec<LineNumber>),
    /// The rows were tangled up with a web page's markup.
    Everything,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Document {
    text: Arc<str>,
    /// The listing that `text` reads as. It may have errors while the text is being typed.
    listing: Arc<Listing>,
    pub origin: Origin,
    /// The document's name; empty if it has no name yet.
    pub name: String,
    /// The text as it was last read from its origin, or saved there.
    saved: Option<Arc<str>>,
    /// The text as it was when a copy of it was last made.
    copied: Option<Arc<str>>,
    /// The document whose run has loaded this one by CHAIN, directly or through others.
    pub first: Option<Arc<Self>>,
}

impl Document {
    /// Text that is saved nowhere yet.
    pub fn of_text(text: &str) -> Self {
        let mut document = Self::default();
        document.set_text(text);
        document
    }

    /// A listing as it has just been read, in the spelling that it was typed in.
    pub fn of_listing(listing: &Listing, origin: Origin) -> Self {
        let text = listing.typed.clone().unwrap_or_else(|| listing.to_string());
        let mut document = Self { origin, ..Self::of_text(&text) };
        document.take_program(&listing.program, &[]);
        document.mark_saved();
        document
    }

    pub fn of_program(program: &Program) -> Self {
        Self::of_listing(&Listing::from_program(program.clone(), ""), Origin::Nowhere)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn listing(&self) -> &Listing {
        &self.listing
    }

    pub fn program(&self) -> &Program {
        &self.listing.program
    }

    pub fn set_text(&mut self, text: &str) {
        self.listing = Arc::new(reader::read_unfinished(text));
        self.text = text.into();
    }

    /// The text as an editor shows it, in which every row ends in the same way.
    pub fn text_for_editor(&self) -> String {
        splice::with_plain_endings(&self.text)
    }

    /// Takes the text from an editor. The rows that are unchanged keep their own endings.
    pub fn take_from_editor(&mut self, edited: &str) {
        self.set_text(&splice::with_old_endings(edited, &self.text));
    }

    /// Whether the person has rows here that the program's bytes would not give back.
    pub fn has_own_spelling(&self) -> bool {
        *self.text != Listing::from_program(self.program().clone(), "").to_string()
    }

    pub fn saved_text(&self) -> Option<&str> {
        self.saved.as_deref()
    }

    /// Whether the text differs from what its origin held.
    pub fn is_edited(&self) -> bool {
        self.saved_text() != Some(self.text())
    }

    /// Whether something would be lost if this document were dropped.
    pub fn needs_copy(&self) -> bool {
        self.is_edited() && self.copied.as_ref() != Some(&self.text) && !self.text.trim().is_empty()
    }

    /// Whether putting `new` in this document's place would lose text that is stored nowhere else.
    pub fn would_be_lost_to(&self, new: &Self) -> bool {
        self.needs_copy() && !new.holds_all_of(self)
    }

    /// Whether this document has every line and every comment of `other`.
    pub fn holds_all_of(&self, other: &Self) -> bool {
        self.text == other.text || self.holds_all_of_listing(&other.listing)
    }

    pub fn holds_all_of_listing(&self, other: &Listing) -> bool {
        other.errors().next().is_none()
            && *self.program() == other.program
            && !other.says_more_than(&self.text)
    }

    pub fn mark_saved(&mut self) {
        self.saved = Some(Arc::clone(&self.text));
    }

    pub fn mark_copied(&mut self) {
        self.copied = Some(Arc::clone(&self.text));
    }

    /// For a document that comes back from a session: what its origin held, if that is known.
    pub fn set_saved_text(&mut self, text: Option<&str>) {
        self.saved = text.map(Arc::from);
    }

    /// The document that a run starts from: this one, unless CHAIN has loaded it.
    pub fn first_or_self(&self) -> &Self {
        self.first.as_deref().unwrap_or(self)
    }

    fn splice(&self) -> Splice<'_> {
        Splice::of(&self.text)
    }
}
