//! Lays a table out in columns of text. What does not fit its column goes on underneath.

use textwrap::WordSeparator;
use textwrap::core::{Word, display_width};

use super::{PAGE_WIDTH, wrapping};
use crate::listing::printable;
use crate::tools::report::{Column, Table, TableCell};

const LONGEST_BAR: usize = 36;
/// A longer name or figure is wrapped, to leave room for the other columns.
pub(super) const WIDEST_NAME: usize = 24;
/// The spaces between two columns.
pub(super) const GAP: usize = 2;

pub(super) fn rows(table: &Table) -> Vec<String> {
    let kinds: Vec<Column> = table.columns.iter().map(|&(kind, _)| kind).collect();
    let headings: Vec<String> = table.columns.iter().map(|&(_, text)| text.into()).collect();
    let texts: Vec<Vec<String>> =
        table.rows.iter().map(|row| row.cells.iter().map(text_of).collect()).collect();
    let columns = fit_columns(&kinds, texts.iter().chain([&headings]));
    let margin: usize = columns[..table.main_column()].iter().map(|(_, width)| width + GAP).sum();

    let mut rows = Vec::new();
    if table.has_headings() {
        rows.extend(side_by_side(&columns, &headings));
    }
    for (row, texts) in table.rows.iter().zip(&texts) {
        if !row.comments.is_empty() {
            rows.extend(hanging(margin, "'", &printable(&row.comments.join(" "))));
        }
        rows.extend(side_by_side(&columns, texts));
        let widest = row.details.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        for (label, detail) in &row.details {
            rows.extend(hanging(margin + GAP, &format!("{label:widest$}"), &detail.to_string()));
        }
    }
    rows
}

fn text_of(cell: &TableCell) -> String {
    match cell {
        TableCell::Text(phrase) => phrase.to_string(),
        TableCell::Bar(length) => "█".repeat((length * LONGEST_BAR as f64).round() as usize),
    }
}

/// Gives each column its width. The columns that wrap share the room that the others leave.
pub(super) fn fit_columns<'text>(
    kinds: &[Column],
    rows: impl Iterator<Item = &'text Vec<String>>,
) -> Vec<(Column, usize)> {
    let mut widths = vec![1; kinds.len()];
    for row in rows {
        for (width, text) in widths.iter_mut().zip(row) {
            *width = display_width(text).max(*width);
        }
    }
    let mut room = PAGE_WIDTH - GAP * (kinds.len() - 1);
    let mut wrapped = Vec::new();
    for (index, &kind) in kinds.iter().enumerate() {
        if kind.wraps() {
            wrapped.push(index);
            continue;
        }
        if kind != Column::Bar {
            widths[index] = widths[index].min(WIDEST_NAME);
        }
        room = room.saturating_sub(widths[index]);
    }
    // Narrowest first, so that what a narrow column does not need goes to the wide ones.
    wrapped.sort_by_key(|&index| widths[index]);
    for (done, &index) in wrapped.iter().enumerate() {
        widths[index] = widths[index].min(room / (wrapped.len() - done)).max(1);
        room = room.saturating_sub(widths[index]);
    }
    kinds.iter().copied().zip(widths).collect()
}

/// One row of a table, in as many rows of text as its longest cell needs.
pub(super) fn side_by_side(columns: &[(Column, usize)], texts: &[String]) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    let mut start = 0;
    for (&(kind, width), text) in columns.iter().zip(texts) {
        let mut options = wrapping(width);
        if kind == Column::Code {
            options =
                options.subsequent_indent("  ").word_separator(WordSeparator::Custom(|code| {
                    Box::new(code.split_inclusive([' ', ':', ';', ',']).map(Word::from))
                }));
        }
        for (index, piece) in textwrap::wrap(text, options).iter().enumerate() {
            if index == rows.len() {
                rows.push(String::new());
            }
            let spare = width.saturating_sub(display_width(piece));
            let indent = if kind == Column::Figure { start + spare } else { start };
            let padding = indent.saturating_sub(display_width(&rows[index]));
            rows[index] += &(" ".repeat(padding) + piece);
        }
        start += width + GAP;
    }
    rows
}

/// `text` after a `label` at `margin`, with its later rows indented past the label.
fn hanging(margin: usize, label: &str, text: &str) -> Vec<String> {
    let first = format!("{:margin$}{label}{}", "", if label.is_empty() { "" } else { " " });
    let later = " ".repeat(first.len());
    let options = wrapping(PAGE_WIDTH).initial_indent(&first).subsequent_indent(&later);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}
