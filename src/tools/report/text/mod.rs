//! Writes a report as plain text, in 80 columns.

mod figures;
mod table;

use std::fmt;

use textwrap::{Options, WordSplitter};

use super::phrase::Inline;
use super::{Block, MarkedLine, Phrase, Report};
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
        Block::Lines(lines) => marked_lines(lines),
        Block::Grid(grid) => figures::grid(grid),
        Block::Histograms(histograms) => figures::histograms(histograms),
        Block::Graph(_) => Vec::new(),
    }
}

/// Carets stand under the marks. A long line goes on in further rows, and a command stays whole.
fn marked_lines(lines: &[MarkedLine]) -> Vec<String> {
    let margin = lines.iter().map(|line| line.label.chars().count() + 2).max().unwrap_or(0);
    let mut rows = Vec::new();
    for line in lines {
        let width =
            if line.label.is_empty() { usize::MAX } else { PAGE_WIDTH.saturating_sub(margin) };
        let mut label = printable(&line.label);
        for piece in line.characters().chunks(width.max(1)) {
            let text: String = piece.iter().map(|&(character, _)| character).collect();
            rows.push(format!("{:margin$}{}", std::mem::take(&mut label), printable(&text)));
            let carets: String =
                piece.iter().map(|&(_, is_marked)| if is_marked { '^' } else { ' ' }).collect();
            rows.extend(carets.contains('^').then(|| format!("{:margin$}{carets}", "")));
        }
    }
    rows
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
