//! The sentences that open the report: the program's size, its run, and whatever may surprise.

use std::collections::BTreeSet;

use crate::computer::memory::{Cell, Memory};
use crate::tools::explain::Explanation;
use crate::tools::explain::observe::{RunEnd, RunFacts};
use crate::tools::flow::reference::Reach;
use crate::tools::flow::words;
use crate::tools::report::{Block, Phrase, counted, duration, grouped, phrase};

pub(super) fn blocks(explanation: &Explanation) -> Vec<Block> {
    let run = explanation.run.as_ref().map(run_summary).unwrap_or_default();
    vec![
        Block::Paragraph(Phrase::join([size(explanation), run], " ")),
        Block::List(remarks(explanation)),
    ]
}

fn size(explanation: &Explanation) -> String {
    let (program, model) = (&explanation.listing.program, explanation.subject.model);
    let lines = counted(program.lines.len() as u64, "line");
    let size = format!("{lines} in {} steps", program.steps());
    let mut memory = Memory::new(model);
    match memory.set_program(program.clone()) {
        Ok(()) => format!("{size}, which leave the cells up to A({}).", memory.highest_subscript()),
        Err(_) => format!("{size}: the {} has only {}.", model.name(), model.steps()),
    }
}

fn remarks(explanation: &Explanation) -> Vec<Phrase> {
    let reference = &explanation.reference;
    let with_reach = |reach| reference.lines_where(|facts| facts.reach == reach);
    let invalid = reference.lines_where(|facts| !facts.is_valid);
    let about_lines = [
        ("Nothing reaches", with_reach(Reach::Unreached)),
        ("It is unknown whether a computed jump reaches", with_reach(Reach::Unknown)),
        ("Never ran:", explanation.lines_never_run()),
        ("Some statements do not parse, and are left out, in", invalid),
    ];
    let mut remarks = Vec::new();
    for (remark, lines) in about_lines.iter().filter(|(_, lines)| !lines.is_empty()) {
        let noun = if lines.len() == 1 { "line" } else { "lines" };
        remarks.push(phrase![format!("{remark} {noun} "), words::stretches(lines), "."]);
    }
    for absent in &reference.absent_targets {
        let opening = format!("This listing has no {}, which is jumped to from ", absent.target);
        remarks.push(phrase![opening, words::lines(&absent.from), "."]);
    }
    let unset: BTreeSet<Cell> = (reference.cells.iter())
        .filter(|(_, facts)| facts.written_in.is_empty())
        .map(|(&cell, _)| cell)
        .collect();
    if !unset.is_empty() {
        let may_be_written = reference.subscripts.iter().any(|one| one.written.is_some());
        let unless = if may_be_written { ", unless by a computed subscript" } else { "" };
        remarks.push(phrase!["Read, but never written", unless, ": ", words::cells(&unset), "."]);
    }
    remarks
}

fn run_summary(run: &RunFacts) -> String {
    let seed = run.seed.map(|seed| format!(", with seed {seed},")).unwrap_or_default();
    let statements = counted(run.statements(), "statement");
    let chained = match run.chained_statements {
        0 => String::new(),
        count => format!(" Another {} ran in programs that CHAIN loaded.", grouped(count)),
    };
    let end = match &run.end {
        RunEnd::Ended => "It came to its end.".into(),
        RunEnd::Stopped(line) => format!("It came to the STOP in line {line}."),
        RunEnd::Failed(error) => format!("It ended with {}: {error}.", error.headline()),
        RunEnd::Unanswered { line, prompt } => {
            format!("It ended in line {line}, with no answer to \"{}\".", prompt.trim())
        }
        RunEnd::Limit => "It was stopped there, at the limit on statements.".into(),
        RunEnd::Interrupted => "It was interrupted.".into(),
    };
    let time = duration(run.time());
    format!("The run{seed} took {statements}: {time} on the real machine.{chained} {end}")
}
