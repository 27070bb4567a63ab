//! Tables as HTML.

use super::{anchor_id, each, escape, markup};
use crate::tools::report::{Column, Shade, Table, TableCell, TableRow};

pub(super) fn table(table: &Table) -> String {
    let kinds = || table.columns.iter().map(|&(kind, _)| kind);
    let class = match kinds().filter(|&kind| kind == Column::Prose).count() {
        0 => "figures",
        1 => "ruled",
        // A phone has no room for several columns of prose side by side.
        _ => "ruled wide",
    };
    let mut rows = String::new();
    if table.has_headings() {
        let headings = each(&table.columns, |&(kind, heading)| {
            format!(r#"<th class="{}">{}</th>"#, class_of(kind), escape(heading))
        });
        rows += &format!("<tr class=\"head\">{headings}</tr>\n");
    }
    rows += &each(&table.rows, |row| comments(table, row) + &cells(table, row));
    format!("<table class=\"{class}\">\n{rows}</table>")
}

fn comments(table: &Table, row: &TableRow) -> String {
    if row.comments.is_empty() {
        return String::new();
    }
    let margin = "<td></td>".repeat(table.main_column());
    let span = table.columns.len() - table.main_column();
    let text = each(&row.comments, |comment| escape(comment));
    format!("<tr class=\"comment\">{margin}<td colspan=\"{span}\">{}</td></tr>\n", text.trim())
}

fn cells(table: &Table, row: &TableRow) -> String {
    if row.cells.is_empty() {
        return String::new();
    }
    let mut contents: Vec<String> = row.cells.iter().map(content).collect();
    let anchors = row.anchors.iter().map(|to| format!(r#"<span id="{}"></span>"#, anchor_id(to)));
    contents[0].insert_str(0, &anchors.collect::<String>());
    if !row.details.is_empty() {
        let details = each(&row.details, |(label, detail)| {
            format!("<dt>{}</dt><dd>{}</dd>", escape(label), markup(detail))
        });
        contents[table.main_column()] += &format!("<dl>\n{details}</dl>");
    }
    let cells = table.columns.iter().zip(contents).enumerate();
    let cells = cells.map(|(index, (&(kind, _), content))| {
        let tag = if index == 0 { "th" } else { "td" };
        format!(r#"<{tag} class="{}">{content}</{tag}>"#, class_of(kind))
    });
    let shade = match row.shade {
        Shade::Plain => String::new(),
        Shade::Grey => r#" class="grey""#.into(),
        Shade::Warm(heat) => format!(r#" style="--heat:{heat:.2}""#),
    };
    format!("<tr{shade}>{}</tr>", cells.collect::<String>())
}

fn content(cell: &TableCell) -> String {
    match cell {
        TableCell::Text(phrase) => markup(phrase),
        TableCell::Bar(length) => format!(r#"<div style="width:{:.1}%"></div>"#, 100.0 * length),
    }
}

fn class_of(column: Column) -> &'static str {
    match column {
        Column::Name => "name",
        Column::Figure => "figure",
        Column::Prose => "prose",
        Column::Code => "code",
        Column::Bar => "bar",
    }
}
