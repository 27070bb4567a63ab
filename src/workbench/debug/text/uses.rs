//! The replies to `uses`, in the words of `explain`.

use super::alias;
use crate::computer::spelling;
use crate::listing::Notes;
use crate::tools::flow::reference::Reach;
use crate::tools::flow::words;
use crate::tools::report::Phrase;
use crate::workbench::debug::reply::{CellUses, LineUses};

pub(super) fn of_cell(uses: &CellUses, notes: &Notes) -> Vec<String> {
    let CellUses { cell, facts, maybe_read_in, maybe_written_in } = uses;
    let name = notes.name_of(*cell).map(|name| format!("  ({name})")).unwrap_or_default();
    let mut rows = vec![format!("{}: {}{name}", alias(*cell), words::kind(facts))];
    rows.extend(details([
        ("written in", words::routes(&facts.written_in)),
        ("read in", words::routes(&facts.read_in)),
        ("a computed subscript may write it in", words::lines(maybe_written_in)),
        ("a computed subscript may read it in", words::lines(maybe_read_in)),
    ]));
    rows
}

pub(super) fn of_line(uses: &LineUses) -> Vec<String> {
    let LineUses { line, facts, subscripts, computed_jumps, absent_targets, routine } = uses;
    let reach = match facts.reach {
        Reach::Reached => "",
        Reach::Unknown => "; only a computed jump may reach it",
        Reach::Unreached => "; nothing reaches it",
    };
    let mut rows = vec![spelling::write_line(line).text, format!("  {} steps{reach}", facts.steps)];
    rows.extend(details([
        ("jumped to from", words::lines(&facts.jumped_from)),
        ("jumps to", words::lines(&facts.jumps_to)),
        ("calls", words::lines(&facts.calls)),
        ("reads", words::cells(&facts.read.cells)),
        ("writes", words::cells(&facts.written.cells)),
    ]));
    rows.extend(absent_targets.iter().map(|target| format!("  names {target}, which is not here")));
    rows.extend(subscripts.iter().map(|subscript| format!("  {}", words::subscript(subscript))));
    rows.extend(computed_jumps.iter().map(|jump| format!("  {}", words::computed_jump(jump))));
    if let Some(routine) = routine {
        rows.push(words::role(routine).to_string());
        rows.extend(details(words::routine_details(routine)));
    }
    rows
}

fn details(all: impl IntoIterator<Item = (&'static str, Phrase)>) -> impl Iterator<Item = String> {
    let filled = all.into_iter().filter(|(_, detail)| !detail.is_empty());
    filled.map(|(name, detail)| format!("  {name} {detail}"))
}
