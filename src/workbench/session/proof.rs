//! What `check` finds in PRO mode, with the line that is being typed counted in.

use super::Session;
use crate::computer::machine::Mode;
use crate::computer::memory::Program;
use crate::listing::{Finding, Listing};
use crate::tools::check;

pub struct Proofreading {
    /// The stored lines, and the one being typed.
    pub program: Program,
    /// The index of the line being typed or shown.
    pub focus: Option<usize>,
    /// The findings. Those of the line in focus come first.
    pub findings: Vec<Finding>,
}

impl Session {
    /// Checking takes milliseconds, so it is done only when the text has changed.
    pub(super) fn update_proof(&mut self) {
        let machine = self.machine();
        if machine.mode() != Mode::Pro || self.front_end.is_plain() {
            self.proof = None;
            return;
        }
        let (program, focus) = machine.program_with_entry();
        let model = machine.view().memory().model();
        let mut findings = match self.proof.take() {
            Some(proof) if proof.program == program => proof.findings,
            _ => check::check_listing(&Listing::from_program(program.clone(), ""), model),
        };
        let number = focus.and_then(|index| program.lines.get(index)).map(|line| line.number);
        findings.sort_by_key(|finding| (finding.line != number, finding.line));
        self.proof = Some(Proofreading { program, focus, findings });
    }
}
