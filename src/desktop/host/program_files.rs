//! The files that a session's document comes from and goes to.

use std::fs::{self, File};
use std::io::Write as _;
use std::path::{Path, PathBuf};

use super::overwrite::{self, Use};
use super::source::{self, ReadOptions};
use super::{HostError, files};
use crate::listing::{Document, Listing, MAX_BYTES, Origin};
use crate::workbench::keeper::{StateFile, overwriting};
use crate::workbench::session::{Action, ReadFor, SaveTarget};

const NEW_NAME: &str = "program.bas";

pub struct ProgramFiles {
    /// The programs of the command line, to which `reading` applies.
    programs: Origin,
    reading: ReadOptions,
    /// The files that `save` has written, which are UTF-8 whatever `reading` says.
    written: Vec<PathBuf>,
    /// Where a document that has no file is saved: the current folder, unless this is changed.
    pub folder: PathBuf,
    /// Tells other processes that the saved memory or the session file is in use.
    pub lock: Option<File>,
}

impl ProgramFiles {
    pub fn new(programs: &[PathBuf], reading: ReadOptions) -> Self {
        let programs = origin_of(programs, reading);
        Self { programs, reading, written: Vec::new(), folder: PathBuf::new(), lock: None }
    }

    /// The document for `listing`, which the programs of the command line have given.
    pub fn document_of(&self, listing: &Listing) -> Document {
        Document::of_listing(listing, self.programs.clone())
    }

    pub(super) fn reread(
        &self,
        origin: Origin,
        purpose: ReadFor,
        state: Option<&mut StateFile>,
    ) -> Action {
        let listing = self.read(&origin);
        if let (Ok(listing), Some(state)) = (&listing, state) {
            state.follow_file(&origin, &listing.program);
        }
        Action::Read { purpose, origin, listing }
    }

    pub(super) fn open(&self, typed: &str) -> Action {
        let path = typed_path(typed);
        // Standard input is the keyboard by now.
        let path = if source::is_standard_input(&path) { "./-".into() } else { path };
        let origin = origin_of(&[path], ReadOptions::default());
        Action::Read { purpose: ReadFor::Open, listing: self.read(&origin), origin }
    }

    fn read(&self, origin: &Origin) -> Result<Box<Listing>, String> {
        let is_written =
            |path: &PathBuf| self.written.iter().any(|ours| files::is_same(ours, path));
        let options = if origin.paths().iter().any(is_written) {
            ReadOptions::default()
        } else if *origin == self.programs {
            ReadOptions { shows_progress: false, ..self.reading }
        } else {
            ReadOptions { encoding: self.reading.encoding, ..ReadOptions::default() }
        };
        let listing = source::read_programs(origin.paths(), options);
        let listing =
            listing.and_then(|listing| source::require_readable(&listing).map(|()| listing));
        listing.map(Box::new).map_err(|error| error.to_string())
    }

    /// Returns the answer to the session, and the notice that says where it went.
    pub(super) fn save(
        &mut self,
        document: &Document,
        target: &SaveTarget,
        state: Option<&mut StateFile>,
    ) -> Result<[Action; 2], HostError> {
        let (path, kept) = match (target, &document.origin) {
            (SaveTarget::Named(typed), _) => self.save_to(typed_path(typed), document)?,
            (SaveTarget::Origin, Origin::File(path)) => self.save_to(path.clone(), document)?,
            (SaveTarget::Origin | SaveTarget::NewFile, _) => {
                (self.save_as_new(document, state.as_deref())?, None)
            }
        };
        let path = match &self.programs {
            Origin::File(program) if files::is_same(program, &path) => program.clone(),
            _ => files::absolute(path),
        };
        self.written.push(path.clone());
        if let Some(state) = state {
            state.follow_file(&Origin::File(path.clone()), document.program());
        }
        let aside = kept
            .map(|kept| format!("; what it held is kept as {}", files::absolute(kept).display()));
        let notice = format!(
            "saved as {}{}",
            files::absolute(path.clone()).display(),
            aside.unwrap_or_default()
        );
        Ok([Action::Saved((*target != SaveTarget::NewFile).then_some(path)), Action::Tell(notice)])
    }

    /// Also returns the copy of the old file, unless the document was made from those very bytes.
    fn save_to(
        &self,
        path: PathBuf,
        document: &Document,
    ) -> Result<(PathBuf, Option<PathBuf>), HostError> {
        if ["img", "tap", "wav"].contains(&files::extension(&path).as_str()) {
            let advice = "save writes a listing: name a .bas file, and `pc1211 convert` it";
            return Err(HostError::about(&path, advice));
        }
        overwrite::refuse_if_program("save", &path, Use::SaveListing)?;
        let text = document.text();
        files::require_listing_size(&path, text)?;
        let is_origin = matches!(&document.origin, Origin::File(own) if files::is_same(own, &path));
        let is_precious = || {
            let old = fs::read_to_string(&path).unwrap_or_default();
            overwriting::is_lost_to_save(&old, document, is_origin)
        };
        let kept =
            files::replace_keeping(&path, is_precious, |out| out.write_all(text.as_bytes()))?;
        Ok((path, kept))
    }

    /// In the current folder or, failing that, beside the saved memory.
    fn save_as_new(
        &self,
        document: &Document,
        state: Option<&StateFile>,
    ) -> Result<PathBuf, HostError> {
        files::require_listing_size(Path::new(NEW_NAME), document.text())?;
        let write = |path: &Path| files::create_beside_with(path, document.text().as_bytes());
        write(&self.folder.join(NEW_NAME)).or_else(|error| match state {
            Some(state) => write(&state.path().with_added_extension(NEW_NAME)),
            None => Err(error),
        })
    }
}

/// `save` goes back only to a single `.bas` file that really is a listing.
fn origin_of(programs: &[PathBuf], reading: ReadOptions) -> Origin {
    let is_listing = |path: &Path| {
        files::extension(path) == "bas"
            && !reading.is_prose
            && path.is_file()
            && overwrite::refuse_if_program("save", path, Use::SaveListing).is_ok()
    };
    match programs {
        // Standard input can be read only once.
        _ if programs.iter().any(|path| source::is_standard_input(path)) => Origin::Nowhere,
        [] => Origin::Nowhere,
        [path] if is_listing(path) => Origin::File(path.clone()),
        _ => Origin::Programs(programs.into()),
    }
}

/// Whether reading `origin` again would keep the person waiting, as a long recording does.
pub(super) fn is_slow_to_read(origin: &Origin) -> bool {
    let is_large = |path| fs::metadata(path).is_ok_and(|file| file.len() > MAX_BYTES as u64);
    origin.paths().iter().any(is_large)
}

/// No shell has been at a path that is typed into the debugger.
pub(super) fn typed_path(text: &str) -> PathBuf {
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}
