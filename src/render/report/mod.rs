//! An explanation as one web page, with no script and nothing to fetch.

mod calls;
mod charts;
mod listing;
mod markup;
mod odds;

use crate::computer::memory::Cell;
use crate::tools::explain::{CellGroup, Explanation};
use crate::tools::flow::reference::LineId;
use crate::tools::report::Markup as _;
use markup::{Html, WORDS, cell_anchor, computed_anchor, escape};
pub use odds::odds_to_html;

const STYLE: &str = include_str!("style.css");
/// Should some text ever slip through as markup, a browser still runs and loads nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

struct Section {
    anchor: &'static str,
    heading: &'static str,
    /// The section is left out if this is empty.
    body: String,
}

pub fn to_html(explanation: &Explanation) -> String {
    let sections = sections(explanation);
    let links = each(&sections, |Section { anchor, heading, .. }| {
        format!(r##"<a href="#{anchor}">{heading}</a>"##)
    });
    let bodies = each(&sections, |Section { anchor, heading, body }| {
        format!("<section id=\"{anchor}\">\n<h2>{heading}</h2>\n{body}</section>")
    });
    let title = escape(&explanation.title);
    let model = explanation.model.name();
    let summary = each(explanation.summary(WORDS), |sentence| format!("<p>{sentence}</p>"));
    let remarks = each(explanation.remarks(WORDS), |remark| format!("<li>{remark}</li>"));
    let remarks = enclosed(r#"<ul class="remarks">"#, &remarks, "</ul>");
    let body = format!(
        r#"<header>
<p class="kicker">A program for the Sharp {model}, explained</p>
<h1>{title}</h1>
{summary}{remarks}<nav>
{links}</nav>
</header>
{bodies}<footer>Made by <code>pc1211 explain</code>.</footer>"#
    );
    page(&format!("{title}, explained"), "", &body)
}

/// All three are markup already.
fn page(title: &str, more_style: &str, body: &str) -> String {
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}{more_style}</style>
</head>
<body>
{body}
</body>
</html>
"#
    )
}

fn sections(explanation: &Explanation) -> Vec<Section> {
    let loops = explanation.reference.loops.iter().map(|one| (one.start, WORDS.one_loop(one)));
    let sections = [
        ("listing", "Listing", listing::table(explanation)),
        ("cells", "Cells", cells(explanation)),
        ("computed", "Computed subscripts and jumps", computed(explanation)),
        (
            "calls",
            "Entry points and subroutines",
            calls::picture(explanation) + &routines(explanation),
        ),
        ("time", "Where the time went", charts::time(explanation)),
        ("values", "Values written", charts::values(explanation)),
        ("loops", "Loops", by_line(loops.collect())),
    ];
    let filled = sections.into_iter().filter(|(_, _, body)| !body.is_empty());
    filled.map(|(anchor, heading, body)| Section { anchor, heading, body }).collect()
}

/// A row of markup for each item.
fn each<Item>(items: impl IntoIterator<Item = Item>, row: impl FnMut(Item) -> String) -> String {
    items.into_iter().map(row).map(|row| row + "\n").collect()
}

/// Nothing, if there are no `rows`.
fn enclosed(opening: &str, rows: &str, closing: &str) -> String {
    if rows.is_empty() { String::new() } else { format!("{opening}\n{rows}{closing}\n") }
}

fn by_line(rows: Vec<(LineId, String)>) -> String {
    let rows =
        each(rows, |(line, text)| format!("<tr><th>{}</th><td>{text}</td></tr>", Html.line(line)));
    enclosed(r#"<table class="by-line">"#, &rows, "</table>")
}

fn cells(explanation: &Explanation) -> String {
    let rows = each(explanation.cell_groups(), |group| {
        let CellGroup { first, last, facts, name } = &group;
        let anchors: String = (Cell::all().filter(|cell| (first..=last).contains(&cell)))
            .map(|cell| format!(r#"<span id="{}"></span>"#, cell_anchor(cell)))
            .collect();
        let name = name.map(|name| format!("<b>{}</b> ", escape(name))).unwrap_or_default();
        format!(
            r#"<tr><th>{anchors}{}</th><td>{name}<span class="faint">{}</span> {}</td><td>{}</td><td>{}</td></tr>"#,
            group.names(),
            WORDS.kind(facts),
            explanation.values_given(&group, WORDS),
            WORDS.routes(&facts.written_in),
            WORDS.routes(&facts.read_in),
        )
    });
    let opening = r#"<table class="cells">
<tr class="head"><th>Cell</th><th>Holds</th><th>Written in</th><th>Read in</th></tr>"#;
    let footnote = explanation.footnote_on_cells();
    enclosed(opening, &rows, "</table>")
        + &each(footnote, |text| format!(r#"<p class="note">{text}</p>"#))
}

/// The listing links to the first row of each line.
fn computed(explanation: &Explanation) -> String {
    let mut rows = explanation.computed(WORDS);
    for own in rows.chunk_by_mut(|(line, _), (next, _)| line == next) {
        let (line, text) = &mut own[0];
        text.insert_str(0, &format!(r#"<span id="{}"></span>"#, computed_anchor(*line)));
    }
    by_line(rows)
}

fn routines(explanation: &Explanation) -> String {
    let rows = explanation.reference.routines.iter().map(|routine| {
        let details = each(explanation.details_of(routine, WORDS), |(name, detail)| {
            format!("<dt>{name}</dt><dd>{detail}</dd>")
        });
        (routine.start, format!("{}<dl>\n{details}</dl>", WORDS.role(routine)))
    });
    by_line(rows.collect())
}
