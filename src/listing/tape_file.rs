//! Tape files to and from listings.

use super::Listing;
use crate::computer::charset;
use crate::computer::memory::Text;
use crate::computer::tape_file::{Content, TapeFile};

impl TapeFile {
    /// A program under `name`. That is cut to 7 characters, without any that the machine lacks.
    pub fn from_listing(name: &str, listing: &Listing) -> Self {
        let name = Text::new(&charset::encode(&name.to_ascii_uppercase()));
        Self { name, content: Content::Program(listing.program.clone()) }
    }

    /// The program, if it is one.
    pub fn listing(&self) -> Option<Listing> {
        let Content::Program(program) = &self.content else { return None };
        Some(Listing::from_program(program.clone(), ""))
    }
}
