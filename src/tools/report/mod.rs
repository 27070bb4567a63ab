//! A tool's report, as data: headings, paragraphs, tables and figures.
//!
//! A tool builds one [`Report`], and knows nothing of how it looks. `text` writes it for a
//! terminal and `html` for a browser. Only those two escape anything, so a tool puts users' text
//! into a report just as it is.

mod figures;
mod html;
mod numbers;
mod phrase;
mod table;
#[cfg(test)]
mod tests;
mod text;

use crate::computer::memory::Model;
use crate::listing::{Listing, printable};
pub use figures::{Graph, GraphNode, Grid, GridSquare, Histogram, MarkedLine, Scale};
pub use numbers::{counted, duration, grouped, number, percent};
pub(crate) use phrase::phrase;
pub use phrase::{Anchor, Phrase};
pub use table::{Column, Shade, Table, TableCell, TableRow};

#[derive(Clone, Debug)]
pub struct Report {
    /// The command that makes this report, such as `odds`.
    pub command: &'static str,
    /// What the report is, such as "The odds of a game". The writers add the model.
    pub kind: &'static str,
    pub subject: Subject,
    /// What stands above the first section.
    pub opening: Vec<Block>,
    /// A section without blocks is left out.
    pub sections: Vec<Section>,
}

/// The program that a report is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subject {
    pub title: String,
    pub model: Model,
}

#[derive(Clone, Debug)]
pub struct Section {
    pub heading: &'static str,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub enum Block {
    /// The paragraph that gives the main result.
    Lead(Phrase),
    Paragraph(Phrase),
    /// Small print, such as a legend.
    Note(Phrase),
    Subheading(Phrase),
    List(Vec<Phrase>),
    Table(Table),
    /// Lines that are set right under each other, to be compared.
    Lines(Vec<MarkedLine>),
    Grid(Grid),
    Histograms(Vec<Histogram>),
    /// Only HTML can draw a graph, so a table must tell the same.
    Graph(Graph),
}

impl Subject {
    /// The title is the listing's `@title`, or else the names of its files. A report may be
    /// published, so the title does not tell which folder a file was in.
    pub fn of(listing: &Listing, model: Model) -> Self {
        let paths = listing.lines.iter().map(|line| line.source.file.as_str());
        let mut files: Vec<&str> =
            paths.filter_map(|path| path.rsplit(['/', '\\']).next()).collect();
        files.dedup();
        let title = listing.notes.title.clone().filter(|title| !title.is_empty());
        Self { title: printable(&title.unwrap_or_else(|| files.join(" + "))), model }
    }
}

impl Section {
    /// Leaves out the blocks that are empty, such as a table without rows.
    pub fn new(heading: &'static str, blocks: impl IntoIterator<Item = Block>) -> Self {
        Self { heading, blocks: blocks.into_iter().filter(|block| !block.is_empty()).collect() }
    }
}

impl Block {
    fn is_empty(&self) -> bool {
        match self {
            Self::Lead(phrase)
            | Self::Paragraph(phrase)
            | Self::Note(phrase)
            | Self::Subheading(phrase) => phrase.is_empty(),
            Self::List(items) => items.is_empty(),
            Self::Table(table) => table.rows.is_empty(),
            Self::Lines(lines) => lines.is_empty(),
            Self::Grid(grid) => grid.rows.is_empty(),
            Self::Histograms(histograms) => histograms.is_empty(),
            Self::Graph(graph) => graph.nodes.is_empty(),
        }
    }
}

impl Report {
    fn subtitle(&self) -> String {
        format!("{} for the Sharp {}", self.kind, self.subject.model.name())
    }

    fn opening_blocks(&self) -> impl Iterator<Item = &Block> {
        self.opening.iter().filter(|block| !block.is_empty())
    }

    fn filled_sections(&self) -> impl Iterator<Item = &Section> {
        self.sections.iter().filter(|section| !section.blocks.is_empty())
    }
}
