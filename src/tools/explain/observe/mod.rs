//! Watches a run through the interpreter's records, in memory that does not grow with it.

mod facts;
mod values;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use super::Explanation;
use crate::computer::basic::{Record, Script, Site};
use crate::computer::memory::{Cell, Model};
use crate::computer::syntax::Span;
use crate::listing::Listing;
use crate::tools::answers::DEFAULT_MAX_STATEMENTS;
use crate::tools::check::diagnose;
use crate::tools::flow::reference::{Access, LineId, Sightings, name_in, spell};
use crate::workbench::session::{Outcome, Session, Settings};
pub use facts::{LineRun, RunEnd, RunFacts, WriteFacts};
pub use values::{Distribution, Values};

/// Begin a session with [`Observer::prepare`]d settings, and pass on the records of its
/// `Effect::Trace`.
pub struct Observer {
    listing: Listing,
    model: Model,
    seed: Option<u64>,
    /// The listing's program, and a tally for each of its statements.
    script: Script,
    tallies: Vec<StatementTotals>,
    /// The program of the latest record, and whether it is the listing's. CHAIN brings in others.
    latest: Option<(Arc<Script>, bool)>,
    chained_statements: u64,
    cells: BTreeMap<Cell, Values>,
    /// The emulated clock at the latest record.
    clock: Duration,
}

/// What one statement has done, over all the times that it ran.
#[derive(Default)]
struct StatementTotals {
    runs: u64,
    time: Duration,
    /// The cells that each variable reached, by the variable's span.
    reached: BTreeMap<(Span, Access), BTreeSet<Cell>>,
    values: BTreeMap<Span, Values>,
    /// The indices of the lines that the statement's computed jump went to.
    destinations: BTreeSet<usize>,
}

impl Observer {
    /// A run that is to be explained must give out its records, and must come to an end.
    pub fn prepare(settings: &mut Settings) {
        settings.is_tracing = true;
        settings.max_statements.get_or_insert(DEFAULT_MAX_STATEMENTS);
    }

    /// `file` is the listing as it was read, which knows its own name and findings. A session
    /// that goes on with another program is explained by that program.
    pub fn new(file: &Listing, session: &Session) -> Self {
        let is_running_file = file.program == *session.document().program();
        let listing = if is_running_file { file } else { session.listing() };
        let machine = session.machine();
        let script = Script::new(Arc::new(listing.program.clone()));
        Self {
            listing: listing.clone(),
            model: machine.view().memory().model(),
            seed: session.seed(),
            tallies: script.positions().map(|_| StatementTotals::default()).collect(),
            script,
            latest: None,
            chained_statements: 0,
            cells: BTreeMap::new(),
            clock: machine.clock(),
        }
    }

    pub fn take(&mut self, records: &[Record]) {
        records.iter().for_each(|record| self.take_one(record));
    }

    fn take_one(&mut self, record: &Record) {
        let time = record.clock.saturating_sub(self.clock);
        self.clock = record.clock;
        let Some(site) = &record.site else { return };
        if !self.is_own(site) {
            self.chained_statements += 1;
            return;
        }
        let tally = &mut self.tallies[site.position().ordinal()];
        tally.runs += 1;
        tally.time = tally.time.saturating_add(time);
        tally.destinations.extend(record.computed_jump);
        for &(name, cell) in &record.computed_reads {
            tally.reached.entry((name, Access::Read)).or_default().insert(cell);
        }
        // Writes by CLEAR and INPUT# name no cell, and would drown the values of named writes. No
        // named write follows them in a statement, so the loop can end at the first.
        for write in record.writes.iter().take_while(|write| write.name != Span::default()) {
            tally.reached.entry((write.name, Access::Write)).or_default().insert(write.cell);
            tally.values.entry(write.name).or_default().add(write.new);
            self.cells.entry(write.cell).or_default().add(write.new);
        }
    }

    fn is_own(&mut self, site: &Site) -> bool {
        self.latest.take_if(|(script, _)| !Arc::ptr_eq(script, site.script()));
        let compare =
            || (Arc::clone(site.script()), *site.script().program() == self.listing.program);
        self.latest.get_or_insert_with(compare).1
    }

    pub fn finish(self, session: &Session, outcome: Outcome) -> Explanation {
        let script = &self.script;
        let mut seen = Sightings::default();
        let mut lines = vec![LineRun::default(); self.listing.program.lines.len()];
        let mut writes = Vec::new();
        for (position, tally) in script.positions().zip(self.tallies) {
            let line = LineId::holding(script, position);
            let totals = &mut lines[line.index];
            if script.opens_line(position) {
                totals.runs = tally.runs;
            }
            totals.statements += tally.runs;
            totals.time = totals.time.saturating_add(tally.time);
            seen.lines.extend((tally.runs > 0).then_some(line.index));
            seen.jumps.insert(position, tally.destinations);
            for ((name, access), cells) in tally.reached {
                seen.cells.insert((position, name, access), cells);
            }
            let stored = script.line(position);
            for (name, values) in tally.values {
                writes.push(WriteFacts {
                    line,
                    variable: spell(stored, name_in(stored, name)),
                    values,
                });
            }
        }
        let end = match outcome {
            Outcome::Limit => RunEnd::Limit,
            Outcome::Interrupted => RunEnd::Interrupted,
            Outcome::Success | Outcome::Error => match RunEnd::of(session.machine()) {
                RunEnd::Failed(error) => RunEnd::Failed(diagnose(&error, &self.listing)),
                other => other,
            },
        };
        let run = RunFacts {
            end,
            seed: self.seed,
            chained_statements: self.chained_statements,
            lines,
            writes,
            cells: self.cells,
        };
        Explanation::new(self.listing, self.model, &seen, Some(run))
    }
}
