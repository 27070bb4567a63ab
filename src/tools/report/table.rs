//! Tables. The writers work out the widths of the columns.

use super::{Anchor, Phrase};

#[derive(Clone, Debug)]
pub struct Table {
    /// Each with its heading. If all the headings are empty, the table has no row for them.
    pub columns: Vec<(Column, &'static str)>,
    pub rows: Vec<TableRow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    /// A short name, set flush left.
    Name,
    /// A number, set flush right.
    Figure,
    /// Text, which is wrapped to fit.
    Prose,
    /// BASIC, which has few spaces and so is also wrapped after its punctuation.
    Code,
    Bar,
}

#[derive(Clone, Debug, Default)]
pub struct TableRow {
    /// One for each column.
    pub cells: Vec<TableCell>,
    /// A listing's comments, which stand above the row. The row may have no cells of its own.
    pub comments: Vec<String>,
    /// Labelled remarks, which stand under the row's first column of prose or code.
    pub details: Vec<(&'static str, Phrase)>,
    /// The links that lead to this row.
    pub anchors: Vec<Anchor>,
    pub shade: Shade,
}

#[derive(Clone, Debug)]
pub enum TableCell {
    Text(Phrase),
    /// With its length, from 0 to 1.
    Bar(f64),
}

/// The colour of a row in HTML.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Shade {
    #[default]
    Plain,
    Grey,
    /// With its warmth, from 0 to 1.
    Warm(f64),
}

impl Table {
    pub(super) fn has_headings(&self) -> bool {
        self.columns.iter().any(|(_, heading)| !heading.is_empty())
    }

    /// The index of the column in which comments and details begin.
    pub(super) fn main_column(&self) -> usize {
        self.columns.iter().position(|(column, _)| column.wraps()).unwrap_or(0)
    }
}

impl Column {
    pub(super) fn wraps(self) -> bool {
        matches!(self, Self::Prose | Self::Code)
    }
}

impl TableRow {
    pub fn of(texts: impl IntoIterator<Item = Phrase>) -> Self {
        Self { cells: texts.into_iter().map(TableCell::Text).collect(), ..Self::default() }
    }

    /// Adds a last cell with a bar of `length`, from 0 to 1.
    pub fn with_bar(mut self, length: f64) -> Self {
        self.cells.push(TableCell::Bar(length));
        self
    }
}
