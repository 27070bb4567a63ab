//! What differs on the page, whose workbench has an editor and is open while a program runs.
//!
//! There the debugger is attached whenever a command or a trap needs it, and lets go when the
//! machine's own keys are wanted.

use super::replacing::Replacing;
use super::{Focus, Session};
use crate::tools::flow::matching;

#[derive(Default)]
pub(super) struct Workbench {
    pub is_open: bool,
    /// Where the person has put the keys since the program was last set going.
    pub chosen_focus: Option<Focus>,
    /// Whether the debugger is attached only to watch for traps, while the person plays.
    pub is_guarding: bool,
}

impl Workbench {
    /// The person has moved or started the program, so the keys go wherever that needs them.
    pub fn follow_run(&mut self) {
        self.chosen_focus = None;
        self.is_guarding = false;
    }
}

impl Session {
    pub fn is_workbench_open(&self) -> bool {
        self.workbench.is_open
    }

    /// Whether no run is under way, suspended or failed, so that going on would start one.
    pub fn has_no_run(&self) -> bool {
        let machine = self.machine();
        !machine.view().can_continue() && machine.error().is_none() && !self.is_busy()
    }

    /// Whether the program computes or waits for its player, so that it could be paused.
    pub fn is_under_way(&self) -> bool {
        !self.is_holding() && (self.is_busy() || self.machine().waits_in_program())
    }

    pub(super) fn show_workbench(&mut self, is_open: bool) {
        self.workbench.is_open = is_open;
        if !is_open {
            self.let_go();
        }
    }

    /// Gives the machine the editor's text. Returns whether the machine now holds that text.
    pub(super) fn store_text(&mut self) -> bool {
        if self.debugger().is_text_stored() {
            return true;
        }
        self.inspector.forget_reply();
        let stored = self.runner.debugger_mut().store_text();
        self.take_run_events();
        stored.inspect_err(|error| self.tell(&error.to_string())).is_ok()
    }

    /// A run follows lines that only have new numbers. After any other rewrite it starts afresh.
    pub(super) fn take_rewritten(&mut self, text: &str) {
        self.inspector.forget_reply();
        let mut rewritten = self.document().clone();
        rewritten.take_from_editor(text);
        if matching::is_renumbering(self.document().program(), rewritten.program()) {
            self.runner.debugger_mut().take_rewritten(text);
            self.store_text();
        } else {
            rewritten.first = None;
            self.replace(Replacing::Restart(rewritten));
        }
    }

    /// However a program is set going beside the workbench, its breakpoints and watches stop it.
    pub(super) fn keep_traps_armed(&mut self) {
        let has_traps = self.workbench.is_open && !self.debugger().traps().all().is_empty();
        if has_traps && !self.is_inspecting() && self.machine().is_running() {
            self.workbench.is_guarding = true;
            self.runner.debugger_mut().guard();
        }
    }
}
