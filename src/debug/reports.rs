//! The debugger's answers to questions. Nothing here changes the machine.

use super::{Debugger, explain};
use crate::basic::Position;
use crate::listing;
use crate::machine::{Activity, Machine};
use crate::memory::{Cell, STEPS_PER_CELL};

const WRITES_RECALLED: usize = 5;
const LINES_AROUND: usize = 5;

/// Where the machine stands, and why.
pub(super) fn location(machine: &Machine) -> Vec<String> {
    if let Some(error) = machine.error() {
        return error.explanation(usize::MAX);
    }
    let Some(position) = machine.current() else {
        let ends_next = machine.basic().can_continue();
        return vec![
            if ends_next { "at the end of the program" } else { "the program has ended" }.into(),
        ];
    };
    let script = machine.basic().script();
    let source = listing::write_line(script.line(position));
    let marked = source.range(script.statement(position).span);
    let [line, carets] = source.excerpt(marked).underlined(usize::MAX);
    let mut lines = vec![format!("=> {line}")];
    lines.extend((!script.opens_line(position)).then(|| format!("   {carets}")));
    if matches!(machine.activity(), Activity::Asking(_)) {
        lines.push("its INPUT waits: step or continue, then answer".into());
    }
    lines
}

/// The lines of the open GOSUBs, outermost first.
pub fn call_stack(machine: &Machine) -> Vec<String> {
    let calls = machine.basic().calls().iter();
    calls.map(|&following| line_before(machine, following)).collect()
}

/// The open loops, outermost first.
pub fn loop_stack(machine: &Machine) -> Vec<String> {
    let basic = machine.basic();
    let loops = basic.loops().iter().map(|open| {
        let value = basic.memory().get(open.variable).brief();
        let step = if open.step == 1 { String::new() } else { format!(" STEP {}", open.step) };
        let line = line_before(machine, open.body);
        format!("{}={value} TO {}{step} in line {line}", open.variable, open.limit)
    });
    loops.collect()
}

fn line_before(machine: &Machine, position: Position) -> String {
    machine.basic().script().line(position.preceding()).number.to_string()
}

impl Debugger {
    /// The comments above line `index`, while the program is still the one that was loaded.
    pub fn comments_above(&self, index: usize) -> Vec<&str> {
        let line = self.machine().basic().script().program().lines.get(index);
        let loaded = self.listing.program.lines.iter().zip(&self.listing.lines);
        let mut same = loaded.filter(|&(loaded, _)| Some(loaded) == line);
        same.next().map(|(_, annotated)| annotated.comments().collect()).unwrap_or_default()
    }

    pub(super) fn report_cells(&self) -> Vec<String> {
        let (memory, notes) = (self.machine().basic().memory(), &self.listing.notes);
        let listed = memory
            .cells()
            .filter(|&(cell, value)| !value.is_blank() || notes.name_of(cell).is_some());
        let rows = listed.map(|(cell, value)| {
            let row = format!(
                "{:>9} = {value:<12} {}",
                explain::alias(cell),
                notes.name_of(cell).unwrap_or_default()
            );
            row.trim_end().into()
        });
        rows.chain([format!("every other cell up to A({}) is 0", memory.highest_subscript())])
            .collect()
    }

    pub(super) fn report_stacks(&self) -> Vec<String> {
        let machine = self.machine();
        let (calls, loops) = (call_stack(machine), loop_stack(machine));
        let mut rows = location(machine);
        rows.extend(calls.iter().rev().map(|line| format!("called by the GOSUB in line {line}")));
        rows.extend(loops.iter().rev().map(|open| format!("inside FOR {open}")));
        rows.extend(
            (calls.is_empty() && loops.is_empty()).then(|| "no GOSUB or FOR is open".into()),
        );
        rows
    }

    pub(super) fn report_source(&self, around: Option<Position>) -> Vec<String> {
        let machine = self.machine();
        let script = machine.basic().script();
        let current = machine.current().map(|position| script.line_index(position));
        let centre = around.or(machine.current()).or(machine.basic().latest());
        let centre = centre.map_or(0, |position| script.line_index(position));
        let lines = script.program().lines.iter().enumerate();
        let mut rows = Vec::new();
        for (index, line) in lines.filter(|(index, _)| index.abs_diff(centre) <= LINES_AROUND) {
            rows.extend(
                self.comments_above(index).iter().map(|comment| format!("    ' {comment}")),
            );
            let trap =
                if self.traps.breaks_at(script, script.line_start(index)) { '*' } else { ' ' };
            let arrow = if current == Some(index) { "=>" } else { "  " };
            rows.push(format!("{trap}{arrow} {}", listing::write_line(line).text));
        }
        rows
    }

    pub(super) fn report_memory(&self) -> Vec<String> {
        let memory = self.machine().basic().memory();
        let (program, flexible) = (memory.program(), memory.flexible_cells());
        let in_use =
            memory.cells().skip(Cell::LETTERS).filter(|(_, value)| !value.is_blank()).count();
        vec![
            format!("{:>4} steps in all", memory.model().steps()),
            format!("{:>4} hold the program's {} lines", program.steps(), program.lines.len()),
            format!(
                "{:>4} are free: {flexible} memories of {STEPS_PER_CELL} steps",
                memory.free_steps()
            ),
            format!(
                "{in_use:>4} of those are in use, and the highest is A({})",
                memory.highest_subscript()
            ),
        ]
    }

    pub(super) fn report_writes(&self, cell: Cell) -> Vec<String> {
        let writes = self.timeline.search_back(0, WRITES_RECALLED, true, |machine, found| {
            for record in machine.take_records() {
                let writes = record.writes.iter().filter(|write| write.cell == cell);
                found.extend(writes.map(|&write| (record.site.clone(), write)));
            }
        });
        let value = self.machine().basic().memory().get(cell).brief();
        let finding = if writes.is_empty() {
            "nothing in the history wrote it"
        } else {
            "latest write first:"
        };
        let mut rows = vec![format!("{} holds {value}; {finding}", explain::alias(cell))];
        for (site, write) in writes {
            rows.push(site.as_ref().map_or("  set by hand".into(), |site| {
                let source = listing::write_line(site.line());
                format!("  line {}: {}", site.line().number, source.spelling(site.statement().span))
            }));
            rows.push(format!(
                "    {}",
                explain::write(&write, site.as_ref(), &self.listing.notes)
            ));
        }
        rows
    }
}
