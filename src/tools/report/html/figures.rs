//! Grids and histograms as HTML.

use super::{each, escape, markup};
use crate::tools::report::{Grid, GridSquare, Histogram, Scale, counted};

/// As many as `style.css` has.
const COLOURS: usize = 8;

pub(super) fn grid(grid: &Grid) -> String {
    let above = grid.column_label.as_ref().map_or(String::new(), |label| {
        let (span, label) = (grid.columns.len(), escape(label));
        format!(r#"<tr class="head"><td></td><th colspan="{span}">{label}</th></tr>"#)
    });
    let row_label = escape(&grid.row_label);
    let columns = each(&grid.columns, |heading| format!("<th>{}</th>", escape(heading)));
    let rows = each(&grid.rows, |(name, squares)| {
        let squares = each(squares, |one| one.as_ref().map_or("<td>·</td>".into(), square));
        format!("<tr><th>{}</th>{squares}</tr>", escape(name))
    });
    format!(
        r#"<div class="grid"><table translate="no">
{above}<tr class="head"><th>{row_label}</th>{columns}</tr>
{rows}</table></div>"#
    )
}

fn square(square: &GridSquare) -> String {
    let colour = square.colour % COLOURS;
    let pale = if square.is_pale { " pale" } else { "" };
    let (hint, text) = (escape(&square.hint), escape(&square.text));
    format!(r#"<td class="colour-{colour}{pale}" title="{hint}">{text}</td>"#)
}

pub(super) fn histogram(histogram: &Histogram) -> String {
    let tallest = histogram.bars.iter().map(|&(_, count)| count).max().unwrap_or(1);
    let bars = each(&histogram.bars, |(label, count)| {
        let height = 100.0 * *count as f64 / tallest as f64;
        let bar = format!(r#"<i style="height:{height:.1}%"></i>"#);
        let bar = if *count > 0 { &bar } else { "" };
        format!(r#"<span title="{}: {}">{bar}</span>"#, escape(label), counted(*count, "time"))
    });
    let axis = match &histogram.scale {
        Some(Scale { lowest, highest, legend }) => {
            each([lowest, legend, highest], |text| format!("<span>{}</span>", escape(text)))
        }
        None => each(&histogram.bars, |(label, _)| {
            format!(r#"<span class="each">{}</span>"#, escape(label))
        }),
    };
    let (place, caption) = (markup(&histogram.place), markup(&histogram.caption));
    let total = escape(&histogram.total);
    format!(
        r#"<figure><figcaption>{place} {caption} <span class="faint">{total}</span></figcaption>
<div class="bars">
{bars}</div><div class="axis">{axis}</div></figure>"#
    )
}
