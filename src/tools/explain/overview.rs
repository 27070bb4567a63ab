//! The sentences that open a report, and the rows that text and page have in common.

use std::collections::BTreeSet;

use super::Explanation;
use crate::computer::memory::{Cell, Memory};
use crate::tools::explain::observe::{RunEnd, RunFacts};
use crate::tools::flow::reference::{Access, LineId, Reach, Routine};
use crate::tools::report::{Words, counted, duration, grouped, percent};

impl Explanation {
    /// Its size, and then its run.
    pub fn summary(&self, words: Words<'_>) -> Vec<String> {
        let program = &self.listing.program;
        let lines = counted(program.lines.len() as u64, "line");
        let size = format!("{lines} in {} steps", program.steps());
        let mut memory = Memory::new(self.model);
        let size = match memory.set_program(program.clone()) {
            Ok(()) => {
                format!("{size}, which leave the cells up to A({}).", memory.highest_subscript())
            }
            Err(_) => format!("{size}: the {} has only {}.", self.model.name(), self.model.steps()),
        };
        [size].into_iter().chain(self.run.iter().map(|run| run_summary(run, words))).collect()
    }

    /// Whatever may surprise, one sentence each.
    pub fn remarks(&self, words: Words<'_>) -> Vec<String> {
        let reference = &self.reference;
        let with_reach = |reach| reference.lines_where(|facts| facts.reach == reach);
        let invalid = reference.lines_where(|facts| !facts.is_valid);
        let about_lines = [
            ("Nothing reaches", with_reach(Reach::Unreached)),
            ("It is unknown whether a computed jump reaches", with_reach(Reach::Unknown)),
            ("Never ran:", self.lines_never_run()),
            ("Some statements do not parse, and are left out, in", invalid),
        ];
        let mut remarks = Vec::new();
        for (remark, lines) in about_lines.iter().filter(|(_, lines)| !lines.is_empty()) {
            let noun = if lines.len() == 1 { "line" } else { "lines" };
            remarks.push(format!("{remark} {noun} {}.", words.stretches(lines)));
        }
        for absent in &reference.absent_targets {
            let target = words.0.text(&absent.target.to_string());
            let from = words.lines(&absent.from);
            remarks.push(format!("This listing has no {target}, which is jumped to from {from}."));
        }
        let unset: BTreeSet<Cell> = (reference.cells.iter())
            .filter(|(_, facts)| facts.written_in.is_empty())
            .map(|(&cell, _)| cell)
            .collect();
        if !unset.is_empty() {
            let may_be_written = reference.subscripts.iter().any(|one| one.written.is_some());
            let unless = if may_be_written { ", unless by a computed subscript" } else { "" };
            remarks.push(format!("Read, but never written{unless}: {}.", words.cells(&unset)));
        }
        remarks
    }

    /// Each computed subscript and jump, in the order of the program.
    pub fn computed(&self, words: Words<'_>) -> Vec<(LineId, String)> {
        let reference = &self.reference;
        let subscripts = reference.subscripts.iter().map(|one| (one.line, words.subscript(one)));
        let jumps = reference.computed_jumps.iter().map(|one| (one.line, words.computed_jump(one)));
        let sweeps = reference.sweeps.iter().filter(|sweep| sweep.first.is_none()).map(|sweep| {
            let verb = if sweep.access == Access::Read { "reads" } else { "writes" };
            (sweep.line, format!("{} {verb} from an unknown cell upwards", sweep.keyword))
        });
        let mut rows: Vec<_> = subscripts.chain(sweeps).chain(jumps).collect();
        rows.sort_by_key(|&(line, _)| line);
        rows
    }

    /// Its lines and cells, and after a run how long those lines took.
    pub fn details_of(&self, routine: &Routine, words: Words<'_>) -> Vec<(&'static str, String)> {
        let mut details = words.routine_details(routine);
        if let Some(run) = &self.run {
            let share = words.0.text(&percent(run.share_of(routine.lines.iter().copied())));
            details.push(("time", format!("{share} in these lines")));
        }
        details
    }

    /// For each line, its writes that always gave one value: `P=14, Q=14`.
    pub fn constant_writes(&self, words: Words<'_>) -> Vec<(LineId, String)> {
        let writes = self.run.as_ref().map_or(&[][..], |run| &run.writes);
        let lines = writes.chunk_by(|one, next| one.line == next.line).filter_map(|own| {
            let constants = own.iter().filter_map(|write| {
                let value = words.value(write.values.constant()?);
                Some(format!("{}={value}", words.0.text(&write.variable)))
            });
            let constants: Vec<String> = constants.collect();
            (!constants.is_empty()).then(|| (own[0].line, constants.join(", ")))
        });
        lines.collect()
    }
}

fn run_summary(run: &RunFacts, words: Words<'_>) -> String {
    let seed = run.seed.map(|seed| format!(", with seed {seed},")).unwrap_or_default();
    let statements = counted(run.statements(), "statement");
    let chained = match run.chained_statements {
        0 => String::new(),
        count => format!(" Another {} ran in programs that CHAIN loaded.", grouped(count)),
    };
    let end = match &run.end {
        RunEnd::Ended => "It came to its end.".into(),
        RunEnd::Stopped(line) => format!("It came to the STOP in line {line}."),
        RunEnd::Failed(error) => {
            format!("It ended with {}: {}.", error.headline(), words.0.text(&error.to_string()))
        }
        RunEnd::Unanswered { line, prompt } => {
            let prompt = words.0.text(prompt.trim());
            format!("It ended in line {line}, with no answer to \"{prompt}\".")
        }
        RunEnd::Limit => "It was stopped there, at the limit on statements.".into(),
        RunEnd::Interrupted => "It was interrupted.".into(),
    };
    let time = duration(run.time());
    format!("The run{seed} took {statements}: {time} on the real machine.{chained} {end}")
}
