//! Grids and histograms as text.

use textwrap::core::display_width;

use super::PAGE_WIDTH;
use super::table::{GAP, WIDEST_NAME, fit_columns, side_by_side};
use crate::listing::printable;
use crate::tools::report::{Column, Grid, GridSquare, Histogram, Scale, grouped};

/// A grid that is wider than the page goes on underneath.
pub(super) fn grid(grid: &Grid) -> Vec<String> {
    let text_of = |square: &Option<GridSquare>| match square {
        Some(square) => printable(&square.text),
        None => ".".into(),
    };
    let headings = grid.columns.iter().map(|heading| printable(heading)).collect();
    let mut texts: Vec<(String, Vec<String>)> = vec![(printable(&grid.row_label), headings)];
    for (name, squares) in &grid.rows {
        texts.push((printable(name), squares.iter().map(text_of).collect()));
    }
    let name_width = widest(texts.iter().map(|(name, _)| name));
    let square_width = widest(texts.iter().flat_map(|(_, squares)| squares));
    let across = (PAGE_WIDTH - name_width) / (square_width + GAP);
    let names = (Column::Figure, name_width);
    let columns = [vec![names], vec![(Column::Name, square_width); across]].concat();

    let mut rows = Vec::new();
    for start in (0..grid.columns.len()).step_by(across) {
        if let Some(label) = &grid.column_label {
            let rest = (Column::Prose, PAGE_WIDTH - name_width - GAP);
            rows.extend(side_by_side(&[names, rest], &[String::new(), printable(label)]));
        }
        for (name, squares) in &texts {
            let row = [name].into_iter().chain(&squares[start..]).cloned();
            rows.extend(side_by_side(&columns, &row.collect::<Vec<_>>()));
        }
    }
    rows
}

fn widest<'text>(texts: impl Iterator<Item = &'text String>) -> usize {
    texts.map(|text| display_width(text)).max().unwrap_or(0).clamp(2, WIDEST_NAME)
}

pub(super) fn histograms(histograms: &[Histogram]) -> Vec<String> {
    let row_of = |one: &Histogram| {
        vec![one.place.to_string(), one.caption.to_string(), one.total.clone(), picture(one)]
    };
    let texts: Vec<Vec<String>> = histograms.iter().map(row_of).collect();
    let kinds = [Column::Figure, Column::Name, Column::Figure, Column::Prose];
    let columns = fit_columns(&kinds, texts.iter());
    texts.iter().flat_map(|row| side_by_side(&columns, row)).collect()
}

/// Bars with their scale underneath, or else each value with its count.
fn picture(histogram: &Histogram) -> String {
    let Some(Scale { lowest, highest, legend }) = &histogram.scale else {
        let describe = |(label, count): &(String, u64)| {
            format!("{}\u{A0}({})", printable(label), grouped(*count))
        };
        return histogram.bars.iter().map(describe).collect::<Vec<_>>().join(", ");
    };
    let scale = printable(&format!("{lowest} to {highest}, {legend}"));
    format!("{}\n{scale}", sparkline(&histogram.bars))
}

/// Bars stand on zero, so that level ones mean an even draw. A dot is a count of 0.
fn sparkline(bars: &[(String, u64)]) -> String {
    const HEIGHTS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let tallest = bars.iter().map(|&(_, count)| count).max().unwrap_or_default();
    let bar = |&(_, count): &(String, u64)| match count {
        0 => '·',
        _ => HEIGHTS[(count * HEIGHTS.len() as u64).div_ceil(tallest) as usize - 1],
    };
    bars.iter().map(bar).collect()
}
