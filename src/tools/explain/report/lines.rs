//! The listing, with its comments, its links and the heat of a run.

use super::computed_anchor;
use crate::computer::spelling::write_steps;
use crate::tools::explain::Explanation;
use crate::tools::flow::reference::{LineFacts, LinkTarget, Reach};
use crate::tools::flow::words;
use crate::tools::report::{Block, Column, Phrase, Shade, Table, TableRow, grouped, percent};

pub(super) fn table(explanation: &Explanation) -> Block {
    let Explanation { listing, reference, run, .. } = explanation;
    let mut columns = vec![(Column::Figure, "Line"), (Column::Code, ""), (Column::Figure, "Steps")];
    if run.is_some() {
        columns.extend([(Column::Figure, "Runs"), (Column::Figure, "Time")]);
    }
    let hottest_share = run.as_ref().map_or(0.0, |run| run.share_of(explanation.hottest_lines(1)));
    let comments_alone = |comments| TableRow { comments, ..TableRow::default() };

    let mut rows = vec![comments_alone(listing.notes.instructions.clone())];
    rows.extend(reference.lines.iter().map(|facts| row(explanation, facts, hottest_share)));
    rows.push(comments_alone(listing.closing_comments().map(String::from).collect()));
    Block::Table(Table { columns, rows })
}

/// `hottest_share` is the share of the time that the slowest line took.
fn row(explanation: &Explanation, facts: &LineFacts, hottest_share: f64) -> TableRow {
    let id = facts.id;
    let mut texts = vec![
        id.to_string().into(),
        linked_code(explanation, facts),
        facts.steps.to_string().into(),
    ];
    let shade = match &explanation.run {
        Some(run) if run.has_come_to(id) => {
            let share = run.share_of([id]);
            texts.extend([grouped(run.lines[id.index].runs).into(), percent(share).into()]);
            Shade::Warm(share / hottest_share.max(f64::MIN_POSITIVE))
        }
        Some(_) => {
            texts.extend(["never".into(), Phrase::default()]);
            Shade::Grey
        }
        None if facts.reach == Reach::Unreached => Shade::Grey,
        None => Shade::Plain,
    };
    let mut details = vec![
        ("from", words::lines(&facts.jumped_from)),
        ("called from", words::lines(&facts.called_from)),
    ];
    details.retain(|(_, lines)| !lines.is_empty());
    if facts.reach == Reach::Unreached {
        details.push(("", "nothing reaches this line".into()));
    }
    let comments = explanation.listing.lines[id.index].comments().map(String::from).collect();
    TableRow { comments, details, shade, anchors: vec![id.into()], ..TableRow::of(texts) }
}

/// The line's statements, in which every variable and jump is a link.
fn linked_code(explanation: &Explanation, facts: &LineFacts) -> Phrase {
    let listing = &explanation.listing;
    let written = write_steps(&listing.program.lines[facts.id.index].codes);
    let mut parts: Vec<Phrase> = Vec::new();
    let mut done = 0;
    for link in &facts.links {
        let (anchor, hint) = match link.target {
            LinkTarget::Cell(cell) => {
                let name = listing.notes.name_of(cell).map(|name| format!(": {name}"));
                (cell.into(), format!("A({}){}", cell.subscript(), name.unwrap_or_default()))
            }
            LinkTarget::Line(line) => (line.into(), format!("line {line}")),
            LinkTarget::Computed => (computed_anchor(facts.id), "a computed subscript".into()),
        };
        let range = written.range(link.span);
        parts.push(written.text[done..range.start].into());
        done = range.end;
        parts.push(Phrase::link(written.text[range].into(), anchor, Some(hint)));
    }
    parts.push(written.text[done..].into());
    Phrase::code(Phrase::join(parts, ""))
}
