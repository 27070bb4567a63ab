//! Decides which work the page has open: after a reload, a link, a choice, or the guided walk.

use std::path::Path;

use serde::Deserialize;

use super::computer::{Computer, Request, parse_seed};
use super::moment;
use crate::listing::{Document, bundled};
use crate::workbench::keeper::shelf::{self, Piece};
use crate::workbench::keeper::{Browser, Keeper, Stores, TabCopy};
use crate::workbench::session::{Action, Session, Speed, Time};

/// All that is needed to start a run.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Program {
    pub name: String,
    pub text: String,
    #[serde(default)]
    pub seed: Option<String>,
    #[serde(default)]
    pub speed: Option<Speed>,
    /// The state of the run, in the emulator's own form. Without a moment, the run starts afresh.
    #[serde(default)]
    pub moment: Option<String>,
    #[serde(default)]
    pub has_workbench: bool,
}

/// What the browser's address says.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Address {
    /// The fragment, with its `#`.
    pub link: String,
    /// The program that the fragment names.
    #[serde(default)]
    pub program: Option<Program>,
    /// The key of the work that was open here before the browser went back or forward.
    #[serde(default)]
    pub visited: Option<String>,
}

impl Computer {
    /// Opens what the page shows when it is loaded. An embed opens only what its link names.
    pub fn begin(&mut self, address: Address) {
        shelf::migrate(&*self.stores.shared, &mut self.cassette);
        let copy = || TabCopy::read(&*self.stores.tab);
        let is_reload = copy().is_some_and(|copy| copy.link == address.link);
        let link = address.link.clone();
        if is_reload && self.reopen(&link) {
            return;
        }
        let followed = self.open_address(address);
        if followed != Ok(true) && !self.is_embed && !self.reopen(&link) {
            self.open_latest(&link);
        }
        // Opening work clears the messages, so these come last.
        if let Err(refusal) = followed {
            self.tell(refusal);
        }
        if shelf::pieces(&*self.stores.shared).iter().any(|piece| piece.work.is_err()) {
            self.tell(
                "Some stored work cannot be opened, and is left as it is. Programs says why."
                    .into(),
            );
        }
    }

    /// Follows a link, or the browser's Back or Forward.
    pub fn follow(&mut self, address: Address) {
        if let Err(refusal) = self.open_address(address) {
            self.tell(refusal);
        }
    }

    /// Returns whether the address has opened anything.
    fn open_address(
        &mut self,
        Address { link, program, visited }: Address,
    ) -> Result<bool, String> {
        let visited = visited.and_then(|key| Piece::read(&*self.stores.shared, Path::new(&key)));
        if visited.is_some_and(|piece| self.open_piece(&piece, &link).is_ok()) {
            return Ok(true);
        }
        let Some(program) = program else { return Ok(false) };
        let started = self.start(program, link);
        started.map(|()| true).map_err(|cause| format!("This link cannot be followed: {cause}."))
    }

    /// Starts `program` as a new piece of work, under the address `link`.
    pub fn start(&mut self, program: Program, link: String) -> Result<(), String> {
        let mut home = Browser::new(self.stores.clone(), link, self.date);
        home.choose(self.date);
        let keeper = Keeper::new(self.session_for(program)?, home);
        self.switch_to(keeper, Request::Opened { is_new: true, is_welcome: false });
        self.keep();
        shelf::drop_twins(&*self.stores.shared, self.keeper.home.key());
        Ok(())
    }

    /// Opens a piece from the list, as it is stored at this moment.
    pub fn open(&mut self, key: &Path) -> Result<(), String> {
        self.follow_storage();
        if self.keeper.home.key() != Some(key) || self.keeper.newer_piece().is_some() {
            let piece = Piece::read(&*self.stores.shared, key).ok_or("it has been deleted")?;
            self.open_piece(&piece, "").map_err(|cause| format!("it {cause}"))?;
            self.keeper.home.choose(self.date);
            self.keep();
        }
        Ok(())
    }

    pub(super) fn open_latest(&mut self, link: &str) {
        let pieces = shelf::pieces(&*self.stores.shared);
        if pieces.iter().any(|piece| self.open_piece(piece, link).is_ok()) {
            return;
        }
        let (name, text) = bundled::PROGRAMS[0];
        let game = Program { name: name.into(), text: text.into(), ..Program::default() };
        if let Ok(session) = self.session_for(game) {
            let home = Browser::new(self.stores.clone(), link.into(), self.date);
            let opened = Request::Opened { is_new: true, is_welcome: true };
            self.switch_to(Keeper::new(session, home), opened);
        }
    }

    /// Shows a page of the guided walk. It is not stored, and the person's own work waits.
    pub fn walk(&mut self, program: Program) -> Result<(), String> {
        let home = Browser::new(Stores::temporary(), String::new(), self.date);
        let walk = Keeper::new(self.session_for(program)?, home);
        let earlier = self.before_walk.take();
        let left = self.switch_to(walk, Request::Opened { is_new: true, is_welcome: false });
        self.before_walk = earlier.or(Some(left));
        Ok(())
    }

    /// Returns to the person's own work. Whoever has none keeps the walk's game.
    pub fn leave_walk(&mut self) {
        let Some(own) = self.before_walk.take() else { return };
        if own.home.key().is_some() || !own.home.is_untouched() {
            self.switch_to(own, Request::Opened { is_new: false, is_welcome: false });
            self.follow_storage();
        } else if self.keeper.home.is_temporary(&self.stores) {
            self.keeper.home = Browser::new(self.stores.clone(), String::new(), self.date);
        }
    }

    /// Once the person edits the walk's listing, it is their own, and is stored.
    pub(super) fn adopt_edited_walk(&mut self) {
        if self.before_walk.is_some()
            && self.keeper.home.is_temporary(&self.stores)
            && self.session().document().is_edited()
        {
            self.keeper.home = Browser::new(self.stores.clone(), String::new(), self.date);
            self.keeper.home.touch(self.date);
            self.keep();
        }
    }

    /// Whether leaving the page, or opening other work, would lose something that is only in hand.
    pub fn has_unstored_work(&self) -> bool {
        let mut keepers = std::iter::once(&self.keeper).chain(&self.before_walk);
        keepers.any(|keeper| keeper.is_failing() && !keeper.home.is_untouched())
    }

    fn reopen(&mut self, link: &str) -> bool {
        let Some(mut copy) = TabCopy::read(&*self.stores.tab) else { return false };
        let piece = Piece::new(copy.key.clone(), copy.stored.clone().into());
        if let Some(bytes) = piece.without_own_files(&mut self.cassette) {
            copy.stored = String::from_utf8_lossy(&bytes).into();
        }
        copy.link = link.into();
        let Some(keeper) = Keeper::reopen(copy, self.stores.clone(), self.front_end) else {
            return false;
        };
        self.switch_to(keeper, Request::Opened { is_new: false, is_welcome: false });
        self.keep();
        true
    }

    fn open_piece(&mut self, piece: &Piece, link: &str) -> Result<(), String> {
        self.keep();
        let keeper = Keeper::open(piece, self.stores.clone(), link.into(), self.front_end)?;
        self.switch_to(keeper, Request::Opened { is_new: false, is_welcome: false });
        Ok(())
    }

    /// Returns the keeper of the work that was open.
    fn switch_to(&mut self, keeper: Keeper<Browser>, opened: Request) -> Keeper<Browser> {
        self.keep();
        self.before_walk = None;
        self.requests.push(opened);
        std::mem::replace(&mut self.keeper, keeper)
    }

    fn session_for(&self, program: Program) -> Result<Session, String> {
        let mut document = Document::of_text(&program.text);
        document.name = program.name;
        // The page is the only home of any other text.
        if bundled::PROGRAMS.iter().any(|&(_, game)| game == program.text) {
            document.mark_saved();
        }
        // A fresh seed is short enough to read off the page and type again.
        let fresh_seed = Ok(self.date as u64 % 1_000_000_000);
        let seed = program.seed.as_deref().map_or(fresh_seed, parse_seed)?;
        let mut session = Browser::new_session(document, seed, self.front_end);
        match &program.moment {
            Some(moment) => session = moment::restore(&session, moment)?,
            None => {
                let speed = program.speed.unwrap_or(self.session().speed());
                session.update(Time::ZERO, Action::SetSpeed(speed));
            }
        }
        // A paused moment opens the workbench, which an embed may not have asked for.
        if program.has_workbench || self.is_embed {
            session.update(Time::ZERO, Action::ShowWorkbench(program.has_workbench));
        }
        Ok(session)
    }
}
