//! The best replies, laid out like a blackjack strategy card: a row for each value of the first
//! thing that the player knows, a column for each value of the last, and a card for each
//! combination of the others.

use std::collections::{BTreeMap, BTreeSet};

use super::{Advice, Known};

pub struct Card<'odds> {
    pub heading: String,
    pub row_label: &'odds str,
    /// `None` if the player knows one thing only, so that there is one column.
    pub column_label: Option<&'odds str>,
    pub columns: Vec<String>,
    pub rows: Vec<(String, Vec<Square<'odds>>)>,
}

/// Empty where the situation never came.
#[derive(Clone, Copy)]
pub struct Square<'odds>(pub Option<&'odds Advice>);

impl Square<'_> {
    pub const LEGEND: &'static str = "A ~ marks a close call, where the next best reply may be as good. \
        A ? marks a situation too rare to judge. A dot is one that never came.";

    /// The reply, and its mark.
    pub fn text(self) -> (String, &'static str) {
        let Some(advice) = self.0 else { return (".".into(), "") };
        let reply = if advice.reply.is_empty() { "ENTER" } else { &advice.reply };
        let mark = match (advice.is_rare(), advice.is_close) {
            (true, _) => "?",
            (false, true) => "~",
            (false, false) => "",
        };
        (reply.into(), mark)
    }
}

impl<'odds> Card<'odds> {
    pub(super) fn all(labels: &'odds [String], play: &'odds [Advice]) -> Vec<Self> {
        let middle = 1..labels.len().saturating_sub(1).max(1);
        let mut groups: BTreeMap<_, Vec<&Advice>> = BTreeMap::new();
        for advice in play {
            let key = (&advice.prompt, &advice.condition, &advice.when[middle.clone()]);
            groups.entry(key).or_default().push(advice);
        }
        let cards = groups.into_iter().map(|((prompt, condition, values), group)| {
            let stated = labels[middle.clone()].iter().zip(values);
            let stated = stated.map(|(label, value)| format!("{label} = {value}"));
            let clauses: Vec<String> = condition.iter().cloned().chain(stated).collect();
            let prompt = if prompt.is_empty() { "any prompt" } else { prompt };
            let heading = match &clauses[..] {
                [] => format!("At {prompt}"),
                _ => format!("At {prompt}, with {}", clauses.join(", ")),
            };
            Self::new(heading, labels, &group)
        });
        cards.collect()
    }

    fn new(heading: String, labels: &'odds [String], group: &[&'odds Advice]) -> Self {
        let column_of = |advice: &'odds Advice| advice.when[1..].last();
        let columns: BTreeSet<Option<&Known>> =
            group.iter().map(|advice| column_of(advice)).collect();
        let mut rows: BTreeMap<&Known, BTreeMap<_, &Advice>> = BTreeMap::new();
        for advice in group {
            rows.entry(&advice.when[0]).or_default().insert(column_of(advice), advice);
        }
        let rows = rows.into_iter().map(|(value, row)| {
            (
                value.to_string(),
                columns.iter().map(|column| Square(row.get(column).copied())).collect(),
            )
        });
        Self {
            heading,
            row_label: &labels[0],
            column_label: labels[1..].last().map(String::as_str),
            rows: rows.collect(),
            columns: columns
                .iter()
                .map(|column| column.map(Known::to_string).unwrap_or_default())
                .collect(),
        }
    }
}
