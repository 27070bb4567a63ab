//! Writes a report as plain text, in 80 columns.

mod figures;
mod table;

use std::fmt;

use textwrap::{Options, WordSplitter};

use super::phrase::Inline;
use super::{Block, Phrase, Report};
use crate::listing::printable;

const PAGE_WIDTH: usize = 80;

impl Report {
    pub fn to_text(&self) -> String {
        let mut rows = paragraph(&printable(&self.subject.title));
        rows.extend(paragraph(&self.subtitle()));
        for block in self.opening_blocks() {
            rows.push(String::new());
            rows.extend(rows_of(block));
        }
        for section in self.filled_sections() {
            rows.extend([String::new(), section.heading.to_uppercase()]);
            rows.extend(section.blocks.iter().flat_map(rows_of));
        }
        // A no-break space has done its work once the rows are wrapped.
        rows.iter().map(|row| row.trim_end().replace('\u{A0}', " ") + "\n").collect()
    }
}

fn rows_of(block: &Block) -> Vec<String> {
    match block {
        Block::Lead(text) | Block::Paragraph(text) | Block::Note(text) => {
            paragraph(&text.to_string())
        }
        Block::Subheading(text) => [vec![String::new()], paragraph(&format!("{text}:"))].concat(),
        Block::List(items) => items.iter().flat_map(|item| paragraph(&item.to_string())).collect(),
        Block::Table(table) => table::rows(table),
        Block::Grid(grid) => figures::grid(grid),
        Block::Histograms(histograms) => figures::histograms(histograms),
        Block::Graph(_) => Vec::new(),
    }
}

fn paragraph(text: &str) -> Vec<String> {
    textwrap::wrap(text, wrapping(PAGE_WIDTH)).into_iter().map(String::from).collect()
}

fn wrapping(width: usize) -> Options<'static> {
    Options::new(width).word_splitter(WordSplitter::NoHyphenation)
}

/// The words alone, made safe for a terminal.
impl fmt::Display for Phrase {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|inline| match inline {
            Inline::Code(code) => code.fmt(out),
            Inline::Text(text)
            | Inline::Strong(text)
            | Inline::Faint(text)
            | Inline::Link { text, .. } => out.write_str(&printable(text)),
        })
    }
}
