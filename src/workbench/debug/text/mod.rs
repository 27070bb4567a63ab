//! The one formatter: the debugger's replies and errors in plain words.

mod edits;
mod errors;
mod moves;
mod uses;

use super::command::CommandHelp;
use super::reply::{HaltReason, ListedLine, Location, MemoryUse, PastWrite, Reply, RunState};
use super::traps::{Breakpoint, NumberedTrap, Trap, TrapHit, Watch};
use crate::computer::machine::LoopFrame;
use crate::computer::memory::{Cell, LineNumber, STEPS_PER_CELL, Value};
use crate::computer::spelling;
use crate::listing::Notes;
use crate::tools::report::counted;
pub use moves::{StoryRow, explanation};

/// `notes` give the cells their names.
pub fn reply(reply: &Reply, notes: &Notes) -> Vec<String> {
    match reply {
        Reply::Moved(facts) => explanation(facts, notes).into_iter().map(|row| row.text).collect(),
        Reply::Halted(reason, place) => {
            halt_reason(reason).into_iter().chain(location(place)).collect()
        }
        Reply::Traps(traps) => traps.iter().map(trap).collect(),
        Reply::TrapsRemoved(traps) => {
            traps.iter().map(|removed| format!("deleted {}", trap(removed))).collect()
        }
        Reply::Value { expression, value } => vec![format!("{expression} = {value}")],
        Reply::Assigned(writes) => {
            writes.iter().map(|write| moves::write(write, "", notes)).collect()
        }
        Reply::Cells { listed, highest } => cells(listed, *highest, notes),
        Reply::Stacks { location, calls, loops } => stacks(location, calls, loops),
        Reply::Source(lines) if lines.is_empty() => vec!["there is no line there".into()],
        Reply::Source(lines) => lines.iter().flat_map(listed_line).collect(),
        Reply::MemoryUse(usage) => memory_use(usage),
        Reply::History { cell, value, writes } => history(*cell, *value, writes, notes),
        Reply::UsesOfCell(found) => uses::of_cell(found, notes),
        Reply::UsesOfLine(found) => uses::of_line(found),
        Reply::Help(commands) => commands.iter().copied().map(help).collect(),
        Reply::Edited(edit) => edits::edit(edit),
        Reply::Renumbered(count) => vec![edits::renumbered(*count)],
        Reply::NoRoom(finding) => vec![format!("but now the program will fail in {finding}")],
        Reply::Undone(undone) => edits::undone(undone),
        Reply::Named { cell, name } => vec![format!("{} is now called {name}", alias(*cell))],
        Reply::Respelled(respelled) => vec![edits::respelled(respelled)],
        Reply::ProgramReplaced | Reply::FileWanted(_) | Reply::QuitWanted => Vec::new(),
    }
}

/// The reason in words; `None` where the location says enough.
pub fn halt_reason(reason: &HaltReason) -> Option<String> {
    match reason {
        HaltReason::Arrived | HaltReason::ProgramOver => None,
        HaltReason::Trap(TrapHit { trap: hit, condition_error: None }) => Some(trap(hit)),
        HaltReason::Trap(TrapHit { trap: hit, condition_error: Some(cause) }) => {
            Some(format!("{}, which fails: {cause}", trap(hit)))
        }
        HaltReason::Interrupted => Some("interrupted".into()),
        HaltReason::Break(screen) => Some(screen.to_string()),
        HaltReason::Edge(edge) => Some(edge.to_string()),
    }
}

fn location(location: &Location) -> Vec<String> {
    let site = match (&location.state, &location.site) {
        (RunState::Failed(error), _) => return error.explanation(usize::MAX),
        (_, Some(site)) => site,
        (RunState::Ended, None) => return vec!["the program has ended".into()],
        (_, None) => return vec!["at the end of the program".into()],
    };
    let source = spelling::write_line(site.line());
    let [line, carets] = source.underlined(site.statement().span, usize::MAX);
    let mut lines = vec![format!("=> {line}")];
    if !site.opens_line() {
        lines.push(format!("   {carets}"));
    }
    if location.state == RunState::WaitsForInput {
        lines.push("its INPUT waits: step or continue, then answer".into());
    }
    lines
}

/// Every name of a cell: `A(15) = O`, or `A(31)`.
fn alias(cell: Cell) -> String {
    match cell.letter() {
        Some(letter) => format!("A({}) = {letter}", cell.subscript()),
        None => cell.to_string(),
    }
}

fn trap(NumberedTrap { number, trap }: &NumberedTrap) -> String {
    let (text, condition) = match trap {
        Trap::Breakpoint(Breakpoint { target, condition }) => {
            (format!("breakpoint {number} at {target}"), condition)
        }
        Trap::Watch(Watch { cell, condition }) => {
            (format!("watch {number} on {}", alias(*cell)), condition)
        }
    };
    match condition {
        Some(condition) => format!("{text} if {}", condition.text),
        None => text,
    }
}

fn cells(listed: &[(Cell, Value)], highest: usize, notes: &Notes) -> Vec<String> {
    let rows = listed.iter().map(|&(cell, value)| {
        let name = notes.name_of(cell).unwrap_or_default();
        format!("{:>9} = {value:<12} {name}", alias(cell)).trim_end().to_owned()
    });
    rows.chain([format!("every other cell up to A({highest}) is 0")]).collect()
}

pub fn loop_frame(frame: &LoopFrame) -> String {
    let LoopFrame { line, variable, value, limit, increment } = *frame;
    let step = if increment == 1 { String::new() } else { format!(" STEP {increment}") };
    format!("{variable}={} TO {limit}{step} in line {line}", value.brief())
}

fn stacks(place: &Location, calls: &[LineNumber], loops: &[LoopFrame]) -> Vec<String> {
    let mut rows = location(place);
    rows.extend(calls.iter().rev().map(|line| format!("called by the GOSUB in line {line}")));
    rows.extend(loops.iter().rev().map(|frame| format!("inside FOR {}", loop_frame(frame))));
    if calls.is_empty() && loops.is_empty() {
        rows.push("no GOSUB or FOR is open".into());
    }
    rows
}

fn listed_line(listed: &ListedLine) -> Vec<String> {
    let comments = listed.comments.iter().map(|comment| format!("    ' {comment}"));
    let mark = if listed.has_breakpoint { '*' } else { ' ' };
    let arrow = if listed.is_current { "=>" } else { "  " };
    comments.chain([format!("{mark}{arrow} {}", spelling::write_line(&listed.line).text)]).collect()
}

fn memory_use(usage: &MemoryUse) -> Vec<String> {
    let MemoryUse { total_steps, program_steps, lines, flexible_cells, .. } = *usage;
    let MemoryUse { flexible_in_use, highest_subscript, .. } = *usage;
    let free = total_steps - program_steps;
    vec![
        format!("{total_steps:>4} steps in all"),
        format!("{program_steps:>4} hold the program's {}", counted(lines as u64, "line")),
        format!(
            "{free:>4} are free: {} of {STEPS_PER_CELL} steps",
            counted(flexible_cells as u64, "memory")
        ),
        format!(
            "{flexible_in_use:>4} of those are in use, and the highest is A({highest_subscript})"
        ),
    ]
}

fn history(cell: Cell, value: Value, writes: &[PastWrite], notes: &Notes) -> Vec<String> {
    let finding =
        if writes.is_empty() { "nothing in the history wrote it" } else { "latest write first:" };
    let mut rows = vec![format!("{} holds {}; {finding}", alias(cell), value.brief())];
    for PastWrite { site, write } in writes {
        let source =
            site.as_ref().map(|site| spelling::write_line(site.line())).unwrap_or_default();
        rows.push(match site {
            Some(site) => {
                format!("  line {}: {}", site.line().number, source.spelling(site.statement().span))
            }
            None => "  set by hand".into(),
        });
        rows.push(format!("    {}", moves::write(write, source.spelling(write.name), notes)));
    }
    rows
}

fn help(command: &CommandHelp) -> String {
    let usage = format!("{} {}", command.name, command.arguments);
    format!("{usage:<27} {:<3} {}", command.short, command.purpose)
}
