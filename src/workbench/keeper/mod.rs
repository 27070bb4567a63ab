//! The one owner of a person's work, on the desktop and on the page alike.
//!
//! A [`Keeper`] holds a session, and passes every action through to it. It follows four rules.
//!
//! 1. An edit is stored when it is made, and not at the exit.
//! 2. Nothing is replaced until its copy is stored. If the copy fails, so does the replacing.
//! 3. A write that meets newer contents keeps both. That is the job of a `Slot`.
//! 4. `back` moves the run and never the text, while `undo` moves the text. The debugger sees to that.
//!
//! A [`Home`] says under which names and in which form work is stored: [`Desk`] as files, and
//! [`Browser`] as the page's pieces of work. Below both lies a dumb [`Store`].

mod browser;
pub mod cassette;
mod desk;
pub mod overwriting;
pub mod shelf;
mod state_file;
mod store;
mod tab_copy;

use std::collections::VecDeque;

use super::debug::Command;
use super::session::{Action, Effect, Session, Time};
use crate::computer::machine::Machine;
use crate::listing::Document;
pub use browser::{Browser, Stores, not_kept};
pub use desk::{Closing, Desk};
pub use state_file::{StateFile, resume};
pub use store::{MapStore, Store, StoreError, numbered};
pub use tab_copy::TabCopy;

/// What the person should be told of something that was stored, or why it could not be.
pub type Stored = Result<Option<String>, String>;

pub trait Home {
    /// Stores the work as it is now, if it has changed.
    fn keep(&mut self, session: &Session) -> Stored;

    /// Stores a listing that is being replaced, where nothing later will write over it.
    fn keep_copy(&mut self, document: &Document) -> Stored;

    /// Keeps whatever else `open` has cost the machine and the document that were there `before`.
    fn leave_program(&mut self, _before: &(Machine, Document), _after: &Machine) -> Stored {
        Ok(None)
    }
}

pub struct Keeper<H> {
    session: Session,
    pub home: H,
    /// The revision of the document that was last offered to the home.
    revision: u64,
    /// Replaced documents whose copies have failed. Until those are stored, nothing else is.
    uncopied: Vec<Document>,
    /// Whether the latest attempt to store the work has failed.
    is_failing: bool,
}

impl<H: Home> Keeper<H> {
    pub fn new(session: Session, home: H) -> Self {
        let revision = session.debugger().revision();
        Self { session, home, revision, uncopied: Vec::new(), is_failing: false }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// Whether something in hand could not be stored.
    pub fn is_failing(&self) -> bool {
        self.is_failing
    }

    /// As [`Session::update`], but the effects that concern keeping work are carried out here.
    pub fn update(&mut self, now: Time, action: Action) -> Vec<Effect> {
        let mut effects = self.session.update(now, action);
        let is_ours = |effect: &Effect| {
            matches!(
                effect,
                Effect::CopyFirst | Effect::KeepCopy(_) | Effect::Open(_) | Effect::Opened(_)
            )
        };
        if effects.iter().any(is_ours) {
            effects = self.carry_out(now, effects.into());
        }
        if self.revision != self.session.debugger().revision() {
            effects.extend(self.keep());
        }
        effects
    }

    fn carry_out(&mut self, now: Time, mut waiting: VecDeque<Effect>) -> Vec<Effect> {
        let mut for_host = Vec::new();
        while let Some(effect) = waiting.pop_front() {
            match effect {
                Effect::CopyFirst => {
                    let copied = self.home.keep_copy(self.session.document());
                    let answer = Action::Copied(copied.clone().map(drop));
                    waiting.extend(self.session.update(now, answer));
                    for_host.extend(copied.ok().flatten().map(Effect::Announce));
                }
                Effect::KeepCopy(document) => self.uncopied.push(*document),
                Effect::Open(_) => {
                    for_host.extend(self.keep());
                    for_host.push(effect);
                }
                Effect::Opened(before) => {
                    let left = self.home.leave_program(&before, self.session.machine());
                    if left.is_err() {
                        waiting.extend(self.session.update(now, Action::Execute(Command::Undo)));
                    }
                    let refusal = |cause| Some(format!("it is not opened, since {cause}"));
                    for_host.extend(left.unwrap_or_else(refusal).map(Effect::Announce));
                }
                other => for_host.push(other),
            }
        }
        for_host
    }

    /// Stores the work now. A host calls this whenever the machine waits; an edit needs no call.
    /// A failure is announced once, until storing works again.
    pub fn keep(&mut self) -> Vec<Effect> {
        let mut notices = Vec::new();
        let outcome = self.try_to_keep(&mut notices);
        let was_failing = std::mem::replace(&mut self.is_failing, outcome.is_err());
        notices.extend(outcome.err().filter(|_| !was_failing));
        notices.into_iter().map(Effect::Announce).collect()
    }

    fn try_to_keep(&mut self, notices: &mut Vec<String>) -> Result<(), String> {
        self.revision = self.session.debugger().revision();
        while let Some(document) = self.uncopied.first() {
            notices.extend(self.home.keep_copy(document)?);
            self.uncopied.remove(0);
        }
        notices.extend(self.home.keep(&self.session)?);
        Ok(())
    }
}
