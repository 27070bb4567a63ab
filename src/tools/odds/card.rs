//! The best replies, laid out like a blackjack strategy card: a row for each value of the first
//! thing that the player knows, a column for each value of the last, and a card for each
//! combination of the others.

use std::collections::{BTreeMap, BTreeSet};

use super::{Advice, Known};
use crate::tools::report::{Block, Grid, GridSquare, grouped};

const LEGEND: &str = "A ~ marks a close call, where the next best reply may be as good. \
    A ? marks a situation too rare to judge. A dot is one that never came.";

/// The legend, and each card under its heading. `labels` name what the player knows.
pub(super) fn blocks(labels: &[String], play: &[Advice]) -> Vec<Block> {
    let middle = 1..labels.len().saturating_sub(1).max(1);
    let mut groups: BTreeMap<_, Vec<&Advice>> = BTreeMap::new();
    for advice in play {
        let key = (&advice.prompt, &advice.condition, &advice.when[middle.clone()]);
        groups.entry(key).or_default().push(advice);
    }
    let mut blocks = Vec::from_iter((!play.is_empty()).then(|| Block::Note(LEGEND.into())));
    for ((prompt, condition, values), group) in groups {
        let stated = labels[middle.clone()].iter().zip(values);
        let stated = stated.map(|(label, value)| format!("{label} = {value}"));
        let clauses: Vec<String> = condition.iter().cloned().chain(stated).collect();
        let prompt = if prompt.is_empty() { "any prompt" } else { prompt };
        let heading = match &clauses[..] {
            [] => format!("At {prompt}"),
            _ => format!("At {prompt}, with {}", clauses.join(", ")),
        };
        blocks.extend([Block::Subheading(heading.into()), Block::Grid(card(labels, &group))]);
    }
    blocks
}

fn card<'odds>(labels: &[String], group: &[&'odds Advice]) -> Grid {
    // A player who knows only one thing has one column, which is `None`.
    let column_of = |advice: &'odds Advice| advice.when[1..].last();
    let columns: BTreeSet<Option<&Known>> = group.iter().map(|advice| column_of(advice)).collect();
    let mut rows: BTreeMap<&Known, BTreeMap<_, &Advice>> = BTreeMap::new();
    for advice in group {
        rows.entry(&advice.when[0]).or_default().insert(column_of(advice), advice);
    }
    let rows = rows.into_iter().map(|(value, row)| {
        let squares = columns.iter().map(|column| row.get(column).copied().map(square));
        (value.to_string(), squares.collect())
    });
    let headings = columns.iter().map(|column| column.map(Known::to_string).unwrap_or_default());
    Grid {
        row_label: labels[0].clone(),
        column_label: labels[1..].last().cloned(),
        columns: headings.collect(),
        rows: rows.collect(),
    }
}

fn square(advice: &Advice) -> GridSquare {
    let reply = if advice.reply.is_empty() { "ENTER" } else { &advice.reply };
    let mark = match (advice.is_rare(), advice.is_close) {
        (true, _) => "?",
        (false, true) => "~",
        (false, false) => "",
    };
    GridSquare {
        text: format!("{reply}{mark}"),
        colour: advice.reply_index,
        is_pale: !mark.is_empty(),
        hint: format!(
            "Tried {} times. It leads the next best by {:.3}, give or take {:.3}.",
            grouped(advice.count),
            advice.gain,
            advice.margin
        ),
    }
}
