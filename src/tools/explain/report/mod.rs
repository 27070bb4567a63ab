//! Makes the report of an explanation, with its most useful sections first.

mod cells;
mod lines;
mod opening;
mod routines;
mod run;

use super::Explanation;
use crate::tools::flow::reference::{Access, LineId};
use crate::tools::flow::words;
use crate::tools::report::{Anchor, Block, Column, Phrase, Report, Section, Table, TableRow};

impl Explanation {
    pub fn report(&self) -> Report {
        let loops = self.reference.loops.iter();
        let loops = loops.map(|one| TableRow::of([one.start.into(), words::one_loop(one)]));
        Report {
            command: "explain",
            kind: "An explanation of a program",
            subject: self.subject.clone(),
            opening: opening::blocks(self),
            sections: vec![
                Section::new("Cells", cells::blocks(self)),
                Section::new("Computed subscripts and jumps", [self.computed()]),
                Section::new("Entry points and subroutines", routines::blocks(self)),
                Section::new("Where the time went", run::time(self)),
                Section::new("Values written", run::values(self)),
                Section::new("Always written alike", run::constants(self)),
                Section::new("Loops", [by_line(loops)]),
                Section::new("Lines", [lines::table(self)]),
            ],
        }
    }

    /// Each computed subscript and jump, in the order of the program.
    fn computed(&self) -> Block {
        let reference = &self.reference;
        let subscripts = reference.subscripts.iter().map(|one| (one.line, words::subscript(one)));
        let jumps =
            reference.computed_jumps.iter().map(|one| (one.line, words::computed_jump(one)));
        let sweeps = reference.sweeps.iter().filter(|sweep| sweep.first.is_none()).map(|sweep| {
            let verb = if sweep.access == Access::Read { "reads" } else { "writes" };
            (sweep.line, format!("{} {verb} from an unknown cell upwards", sweep.keyword).into())
        });
        let mut all: Vec<(LineId, Phrase)> = subscripts.chain(sweeps).chain(jumps).collect();
        all.sort_by_key(|&(line, _)| line);

        let mut previous = None;
        by_line(all.into_iter().map(|(line, text)| {
            let is_first_of_line = previous.replace(line) != Some(line);
            let anchors = if is_first_of_line { vec![computed_anchor(line)] } else { Vec::new() };
            TableRow { anchors, ..TableRow::of([line.into(), text]) }
        }))
    }
}

/// Where the computed subscripts of `line` are explained.
fn computed_anchor(line: LineId) -> Anchor {
    Anchor { kind: "computed", number: line.index }
}

/// A table in which each row has a line's number, and something about that line.
fn by_line(rows: impl Iterator<Item = TableRow>) -> Block {
    let columns = vec![(Column::Figure, ""), (Column::Prose, "")];
    Block::Table(Table { columns, rows: rows.collect() })
}
