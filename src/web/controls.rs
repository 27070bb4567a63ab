//! The debugger's buttons.
//!
//! The page has no inspector to open or close. The debugger is attached whenever a button or a
//! trap needs it, and lets go when the machine's own keys are wanted.

use serde::Deserialize;
use tsify::Tsify;

use super::computer::Computer;
use crate::debug::{Command, Trap, TrapChoice};
use crate::session::Action;
use crate::session::keymap::Binding;

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Control {
    Continue,
    Pause,
    Line,
    Statement,
    Back,
    Restart,
}

impl Computer {
    pub(super) fn control(&mut self, control: Control) {
        match control {
            Control::Continue if self.is_over() => {
                self.let_go();
                self.act(Action::Reply(Vec::new()));
                self.act(Action::Perform(Binding::RunAgain));
            }
            Control::Line | Control::Statement if self.is_over() => {
                self.perform_held(Binding::RunAgain);
            }
            Control::Continue => self.perform_held(Binding::Continue),
            Control::Line => self.perform_held(Binding::StepLine),
            Control::Statement => self.perform_held(Binding::StepStatement),
            Control::Back => self.go_back(),
            Control::Pause => self.hold(),
            Control::Restart => {
                self.act(Action::Reply(Vec::new()));
                let restarted = self.restart();
                self.act(restarted);
            }
        }
    }

    pub(super) fn is_over(&self) -> bool {
        let machine = self.session.machine();
        !machine.view().can_continue() && machine.error().is_none() && !self.session.is_busy()
    }

    fn perform_held(&mut self, binding: Binding) {
        self.hold();
        self.act(Action::Perform(binding));
    }

    /// Unlike the command `back`, this leaves edits in place: the editor has an undo of its own.
    fn go_back(&mut self) {
        let program_serial = self.session.machine().program_serial();
        self.perform_held(Binding::Back);
        let machine = self.session.machine();
        let has_undone_edits = machine.program_serial() == program_serial
            && *machine.view().program() != self.editor.listing.program;
        if has_undone_edits {
            self.editor.outdate_machine(&self.session);
            if self.store() {
                self.act(Action::Reply(Vec::new()));
            }
        }
    }

    /// Neither a run nor its breakpoints can follow lines that have new numbers.
    pub(super) fn start_rewritten(&mut self) {
        let traps = self.session.debugger().traps().all().iter();
        let breakpoints = traps.filter(|numbered| matches!(numbered.trap, Trap::Breakpoint(_)));
        let numbers: Vec<usize> = breakpoints.map(|numbered| numbered.number).collect();
        for &number in &numbers {
            let choice = TrapChoice::One { number: Some(number), line: None, cell: None };
            self.act(Action::Execute(Command::Delete(choice)));
        }
        self.control(Control::Restart);
        if !numbers.is_empty() {
            self.act(Action::Tell(
                "the breakpoints are cleared, since the lines have moved".into(),
            ));
        }
    }

    pub(super) fn hold(&mut self) {
        let binding = if self.session.is_inspecting() { Binding::Halt } else { Binding::Inspect };
        if !self.session.is_holding() {
            self.act(Action::Perform(binding));
        }
    }

    pub(super) fn let_go(&mut self) {
        if self.session.is_inspecting() {
            self.act(Action::Perform(Binding::Inspect));
        }
    }

    /// However a program is set going, its breakpoints and watches stop it.
    pub(super) fn keep_traps_armed(&mut self) {
        let has_traps = !self.session.debugger().traps().all().is_empty();
        if has_traps && !self.session.is_inspecting() && self.session.machine().is_running() {
            self.act(Action::Guard);
        }
    }
}
