//! Starting over with the same document or another. Unsaved text is replaced only once the keeper
//! has stored a copy of it.

use super::transcript::Screens;
use super::{Effect, Session};
use crate::computer::machine::{Key, Machine, TapeReply};
use crate::listing::{Document, Setup};
use crate::tools::answers::Answers;
use crate::workbench::debug::{Event, MAX_UNDOS};

/// What is about to take the document's place.
pub(super) enum Replacing {
    /// The ENTER of a NEW, or the file of a CLOAD or CHAIN.
    Event(Event),
    Restart(Document),
    Open(Document),
    /// RUN, with the cells as they are.
    Run(Document),
}

/// What a restart changes in the session, for `undo` to bring back. The debugger keeps the machine.
pub(super) struct LastRun {
    setup: Setup,
    is_playing: bool,
    is_unseeded: bool,
    answers: Answers,
    screens: Screens,
}

impl Session {
    pub(super) fn replace(&mut self, replacing: Replacing) {
        match &replacing {
            Replacing::Restart(new) | Replacing::Open(new) | Replacing::Run(new)
                if self.document().would_be_lost_to(new) =>
            {
                self.ask_for_copy(replacing);
            }
            _ => self.go_on_with(replacing),
        }
    }

    pub(super) fn ask_for_copy(&mut self, replacing: Replacing) {
        self.replacing = Some(replacing);
        self.effects.push(Effect::CopyFirst);
    }

    pub(super) fn take_copied(&mut self, outcome: Result<(), String>) {
        let Some(replacing) = self.replacing.take() else { return };
        let Err(cause) = outcome else {
            self.runner.debugger_mut().document_mut().mark_copied();
            return self.go_on_with(replacing);
        };
        let refusal = format!("your listing is not replaced, since no copy can be kept: {cause}");
        match replacing {
            Replacing::Event(Event::Tape(_)) => {
                self.runner.send_now(Event::Tape(Box::new(TapeReply::Failed(refusal))), self.now);
            }
            Replacing::Event(_) => {
                // Whatever was typed ahead was meant for an empty machine.
                self.runner.forget_typing();
                self.runner.send_now(Event::Key(Key::Clear), self.now);
                self.notify(&refusal);
            }
            Replacing::Restart(_) | Replacing::Open(_) | Replacing::Run(_) => self.tell(&refusal),
        }
    }

    pub(super) fn hand_over_copies(&mut self) {
        let documents = self.runner.debugger_mut().take_documents_to_copy();
        self.effects.extend(documents.into_iter().map(Box::new).map(Effect::KeepCopy));
    }

    fn go_on_with(&mut self, replacing: Replacing) {
        match replacing {
            Replacing::Event(event) => self.runner.send_now(event, self.now),
            Replacing::Restart(document) => self.restart_with(document),
            Replacing::Open(document) => self.open(document),
            Replacing::Run(document) => self.run(document),
        }
    }

    fn restart_with(&mut self, document: Document) {
        let machine = match self.setup.new_machine(document.listing()) {
            Ok(machine) => machine,
            Err(cause) => return self.tell(&format!("cannot restart: {cause}")),
        };
        if self.front_end.has_workbench() && self.machine().view().can_continue() {
            self.tell("restarted; `undo` brings the last run back");
        }
        self.start_over(machine, document, self.last_run());
        self.is_unseeded = false;
    }

    /// The machine with the saved memory keeps its cells, as with `--load`. Any other starts afresh.
    fn open(&mut self, document: Document) {
        let before = self.machine().clone();
        let model = before.view().memory().model();
        let setup = Setup { model, ..self.setup.for_another_program() };
        let mut machine = if self.keeps_memory { before.clone() } else { Machine::new(model) };
        if let Err(cause) = setup.load_into(&mut machine, document.listing()) {
            return self.tell(&format!("cannot open {}: {cause}", document.origin));
        }
        machine.start_or_refuse(&setup.start_for(document.listing()));
        self.effects.push(Effect::Opened(Box::new((before, self.document().clone()))));
        let last_run = self.last_run();
        self.forget_program();
        self.is_unseeded = false;
        self.setup = setup;
        self.is_playing = !self.keeps_memory;
        self.runner.debugger_mut().forget_traps();
        self.start_over(machine, document, last_run);
    }

    /// Another program has no use for the start, the cells or the screens of the last.
    pub(super) fn forget_program(&mut self) {
        self.setup = self.setup.for_another_program();
        self.is_unseeded = true;
        self.is_playing = false;
        self.transcript.screens = Screens::default();
        self.inspector.forget_cells();
    }

    pub(super) fn last_run(&self) -> LastRun {
        LastRun {
            setup: self.setup.clone(),
            is_playing: self.is_playing,
            is_unseeded: self.is_unseeded,
            answers: self.runner.answers().clone(),
            screens: self.transcript.screens.clone(),
        }
    }

    /// The debugger has undone a restart, and the session follows.
    pub(super) fn return_to_last_run(&mut self) {
        let Some(last_run) = self.last_runs.pop_back() else { return };
        self.setup = last_run.setup;
        self.is_playing = last_run.is_playing;
        self.is_unseeded = last_run.is_unseeded;
        self.runner.set_answers(last_run.answers);
        self.transcript.screens = last_run.screens;
    }

    pub(super) fn start_over(&mut self, machine: Machine, document: Document, last_run: LastRun) {
        if self.last_runs.len() == MAX_UNDOS {
            self.last_runs.pop_front();
        }
        self.last_runs.push_back(last_run);
        self.transcript.forget_ending();
        self.inspector.forget_cells();
        self.workbench.follow_run();
        self.runner.restart(machine, document);
    }

    fn run(&mut self, document: Document) {
        if let Err(cause) = self.runner.debugger_mut().load(document) {
            return self.tell(&format!("cannot run it again: too large: {cause}"));
        }
        self.transcript.forget_ending();
        self.workbench.follow_run();
        self.runner.stop_waiting();
        let start = self.setup.start_for(self.listing());
        self.runner.send_now(Event::Start(Box::new(start)), self.now);
    }
}
