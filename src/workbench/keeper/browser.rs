//! The page's home: one piece of work in a storage that every tab shares.

use std::path::Path;
use std::rc::Rc;

use super::shelf::{self, Piece};
use super::store::{MapStore, Slot, Store};
use super::{Home, Keeper, Stored, TabCopy};
use crate::computer::machine::Machine;
use crate::computer::memory::Model;
use crate::listing::{Document, Setup};
use crate::workbench::formats::work_format::{self, WorkFile};
use crate::workbench::session::keymap::Binding;
use crate::workbench::session::{Action, Effect, FrontEnd, Session, Settings, Time};

#[derive(Clone)]
pub struct Stores {
    /// `localStorage`.
    pub shared: Rc<dyn Store>,
    /// `sessionStorage`, which only this tab sees.
    pub tab: Rc<dyn Store>,
}

impl Stores {
    /// For work that is not to outlast the page.
    pub fn temporary() -> Self {
        Self { shared: Rc::new(MapStore::default()), tab: Rc::new(MapStore::default()) }
    }
}

pub struct Browser {
    stores: Stores,
    /// `None` until the work has been stored.
    slot: Option<Slot>,
    /// The fragment of the address under which the work is open.
    pub link: String,
    /// When the person last chose or changed the work. The latest work opens on the next visit.
    changed_at: f64,
    /// Whether the work has only been opened and looked at.
    is_untouched: bool,
    /// Whether the person has done anything since the machine last waited.
    is_due: bool,
    /// Whether this tab has written the piece, rather than only opened it.
    has_written: bool,
    /// The cassette that an earlier release gave the work, if there is no room to move its files.
    own_cassette: String,
}

impl Browser {
    /// For work that is stored nowhere yet.
    pub fn new(stores: Stores, link: String, date: f64) -> Self {
        Self {
            stores,
            slot: None,
            link,
            changed_at: date,
            is_untouched: true,
            is_due: false,
            has_written: false,
            own_cassette: String::new(),
        }
    }

    pub fn key(&self) -> Option<&Path> {
        self.slot.as_ref().map(|slot| slot.key.as_path())
    }

    /// Whether the work is kept somewhere other than in the page's `real` stores.
    pub fn is_temporary(&self, real: &Stores) -> bool {
        !Rc::ptr_eq(&self.stores.shared, &real.shared)
    }

    pub fn is_untouched(&self) -> bool {
        self.is_untouched
    }

    /// The person has chosen this work, which makes it the latest.
    pub fn choose(&mut self, date: f64) {
        self.changed_at = date;
        self.is_due = true;
    }

    /// The person has played or edited the work.
    pub fn touch(&mut self, date: f64) {
        self.choose(date);
        self.is_untouched = false;
    }

    fn work_file(&self, session: &Session) -> WorkFile {
        let mut work = WorkFile::of(session, self.changed_at, self.is_untouched);
        work.cassette.clone_from(&self.own_cassette);
        work
    }

    /// A replaced listing, as a piece of work of its own.
    fn copy_of(&self, document: &Document) -> WorkFile {
        let mut copy = Document::of_text(document.text());
        copy.name = format!("{}, before it was replaced", work_format::name_of(document));
        let mut session = Self::new_session(copy, 0, FrontEnd::Page { is_touch: false });
        // If the copy ran on being opened, it might replace itself again.
        session.update(Time::ZERO, Action::Perform(Binding::Halt));
        WorkFile::of(&session, self.changed_at - 1.0, true)
    }

    /// Runs `document`. If it cannot be loaded the machine stays empty, and the editor shows why.
    pub fn new_session(document: Document, seed: u64, front_end: FrontEnd) -> Session {
        let setup = Setup { seed, ..Setup::default() };
        let machine = setup.new_machine(document.listing());
        let machine = machine.unwrap_or_else(|_| Machine::new(Model::default()));
        let is_playing = !machine.view().program().lines.is_empty();
        Session::new(
            machine,
            document,
            Settings { front_end, setup, is_playing, ..Settings::default() },
        )
    }

    /// Another piece with just this text.
    fn piece_with_text(&self, text: &str) -> Option<Piece> {
        shelf::pieces(&*self.stores.shared).into_iter().find(|piece| {
            Some(piece.key.as_path()) != self.key()
                && piece.work.as_ref().is_ok_and(|work| work.text == text)
        })
    }

    /// Another tab that has only chosen this piece has written nothing that is worth keeping.
    fn pass_over_twin(&mut self) {
        let Some(Slot { key, known: Some(known) }) = &mut self.slot else { return };
        if let Ok(Some(newer)) = self.stores.shared.read(key)
            && newer != *known
            && let (Ok(ours), Ok(theirs)) = (WorkFile::decode(known), WorkFile::decode(&newer))
            && shelf::is_twin(&ours, &theirs)
        {
            *known = newer;
        }
    }

    fn note_in_tab(&self, key: &Path, bytes: &[u8], link: &str, was_shared: bool) {
        let stored = String::from_utf8_lossy(bytes).into();
        TabCopy { key: key.into(), stored, link: link.into(), was_shared }.write(&*self.stores.tab);
    }
}

pub fn not_kept(what: &str, cause: &str) -> String {
    format!("{what} is not being kept: {cause}. Save everything downloads it.")
}

impl Home for Browser {
    fn keep(&mut self, session: &Session) -> Stored {
        if !self.is_due {
            return Ok(None);
        }
        let work = self.work_file(session);
        // Merely opening a listing that is stored already makes no second entry for it.
        if self.slot.is_none()
            && work.untouched
            && let Some(piece) = self.piece_with_text(&work.text)
        {
            if piece.work.as_ref().is_ok_and(|it| it.untouched && it.name == work.name) {
                self.slot = Some(piece.slot());
            } else {
                self.note_in_tab(&piece.key, &piece.bytes, "", true);
                self.is_due = false;
                return Ok(None);
            }
        }
        self.pass_over_twin();
        let (store, bytes) = (&*self.stores.shared, work.encode());
        let new_key = shelf::key_for(self.changed_at);
        let written = match &mut self.slot {
            Some(slot) => slot.write(store, &bytes, &new_key),
            None => Slot::create(store, &new_key, &bytes).map(|slot| self.slot = Some(slot)),
        };
        self.note_in_tab(self.key().unwrap_or(&new_key), &bytes, &self.link, written.is_ok());
        written.map_err(|cause| not_kept("Your work", &cause))?;
        self.has_written = true;
        // What the person set going is stored again when it next waits for them.
        self.is_due = session.is_busy();
        Ok(None)
    }

    fn keep_copy(&mut self, document: &Document) -> Stored {
        let name = match self.piece_with_text(document.text()).and_then(|piece| piece.work.ok()) {
            Some(earlier) => earlier.name,
            None => {
                let copy = self.copy_of(document);
                Slot::create(&*self.stores.shared, &shelf::key_for(copy.saved), &copy.encode())?;
                copy.name
            }
        };
        self.is_due = true;
        Ok(Some(format!("The listing that was replaced is under Programs, as “{name}”.")))
    }
}

impl Keeper<Browser> {
    /// Goes on from a stored piece. The error completes the sentence "It ...".
    pub fn open(
        piece: &Piece,
        stores: Stores,
        link: String,
        front_end: FrontEnd,
    ) -> Result<Self, String> {
        let work = piece.work.as_ref()?;
        let session = work.restore(front_end)?;
        let home = Browser {
            slot: Some(piece.slot()),
            is_untouched: work.untouched,
            own_cassette: work.cassette.clone(),
            ..Browser::new(stores, link, work.saved)
        };
        home.note_in_tab(&piece.key, &piece.bytes, &home.link, true);
        Ok(Self::new(session, home))
    }

    /// What a reload comes back to; `None` if that work has been deleted or cannot be opened.
    pub fn reopen(copy: TabCopy, stores: Stores, front_end: FrontEnd) -> Option<Self> {
        let own = Piece::new(copy.key, copy.stored.into());
        let shared = Piece::read(&*stores.shared, &own.key);
        if copy.was_shared && !has_own_game(&own, shared.as_ref()?) {
            return Self::open(&shared?, stores, copy.link, front_end).ok();
        }
        let mut keeper = Self::open(&own, stores, copy.link, front_end).ok()?;
        keeper.home.is_due = true;
        Some(keeper)
    }

    /// The piece as it is stored now, if another tab has written it since this tab last did.
    pub fn newer_piece(&self) -> Option<Piece> {
        let slot = self.home.slot.as_ref()?;
        let piece = Piece::read(&*self.home.stores.shared, &slot.key)?;
        (Some(&piece.bytes) != slot.known.as_ref()).then_some(piece)
    }

    /// Takes note of what another tab has done to this piece.
    pub fn follow_store(&mut self, now: Time) -> Vec<Effect> {
        let Some(Slot { key, known: Some(known) }) = self.home.slot.clone() else {
            return self.keep();
        };
        let own = Piece::new(key, known);
        let Ok(own_work) = &own.work else { return Vec::new() };
        let is_same_work = |piece: &Piece| {
            let is_same = |it: &WorkFile| {
                it.holds_all_of(own_work) && (!own_work.untouched || it.has_run_of(own_work))
            };
            piece.work.as_ref().is_ok_and(is_same)
        };
        let store = Rc::clone(&self.home.stores.shared);
        let same_key = Piece::read(&*store, &own.key);
        // A piece that was dropped as a twin lives on in the other twin.
        let is_twin =
            |piece: &Piece| piece.work.as_ref().is_ok_and(|it| shelf::is_twin(it, own_work));
        match same_key.or_else(|| shelf::pieces(&*store).into_iter().find(is_twin)) {
            Some(piece) if piece.key == own.key && piece.bytes == own.bytes => {}
            Some(piece) if is_same_work(&piece) => self.take_over(&piece, now),
            Some(piece) => self.home.is_due |= self.home.has_written && has_own_game(&own, &piece),
            None => {
                self.forget_piece();
                let name = &own_work.name;
                return vec![Effect::Announce(format!(
                    "“{name}” was deleted in another tab. It is kept again only if you go on with it."
                ))];
            }
        }
        self.keep()
    }

    /// `piece` differs from this work in nothing but its name, which this work takes.
    fn take_over(&mut self, piece: &Piece, now: Time) {
        if let Ok(work) = &piece.work
            && work.name != work_format::name_of(self.session.document())
        {
            self.session.update(now, Action::Rename(work.name.clone()));
        }
        self.home.slot = Some(piece.slot());
        self.home.note_in_tab(&piece.key, &piece.bytes, &self.home.link, true);
    }

    /// The piece has been deleted, so it is stored again only if the person goes on with it.
    pub fn forget_piece(&mut self) {
        self.home.slot = None;
        self.home.is_due = false;
        self.home.is_untouched = true;
        self.is_failing = false;
        TabCopy::remove(&*self.home.stores.tab);
    }

    /// Everything for a backup: the stored pieces, and whatever is only in hand.
    pub fn all_works(&self) -> Vec<Vec<u8>> {
        let known = self.home.slot.as_ref().and_then(|slot| slot.known.as_ref());
        let stored = shelf::pieces(&*self.home.stores.shared).into_iter().map(|piece| piece.bytes);
        let copies = self.uncopied.iter().map(|document| self.home.copy_of(document).encode());
        let open = self.home.work_file(&self.session).encode();
        [open].into_iter().chain(copies).chain(stored.filter(|it| Some(it) != known)).collect()
    }
}

/// Whether `own` is a game in progress from which another tab has played on, to `newer`.
fn has_own_game(own: &Piece, newer: &Piece) -> bool {
    match (&own.work, &newer.work) {
        (Ok(own), Ok(newer)) => own.is_in_progress() && !own.has_run_of(newer),
        _ => own.bytes != newer.bytes,
    }
}
