//! Writes a report as one web page, with no script and nothing to fetch.

mod figures;
mod graph;
mod table;

use super::phrase::Inline;
use super::{Anchor, Block, MarkedLine, Phrase, Report, Section};
use crate::listing::printable;

const STYLE: &str = include_str!("style.css");
/// Should some text ever slip through as markup, a browser still runs and loads nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

impl Report {
    pub fn to_html(&self) -> String {
        let title = escape(&self.subject.title);
        let subtitle = escape(&self.subtitle());
        let opening = each(self.opening_blocks(), block);
        let links = each(self.filled_sections(), |section| {
            format!(r##"<a href="#{}">{}</a>"##, section_id(section), escape(section.heading))
        });
        let sections = each(self.filled_sections(), |section| {
            let (id, heading) = (section_id(section), escape(section.heading));
            let blocks = each(&section.blocks, block);
            format!("<section id=\"{id}\">\n<h2>{heading}</h2>\n{blocks}</section>")
        });
        let command = self.command;
        format!(
            r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}. {subtitle}</title>
<style>
{STYLE}</style>
</head>
<body>
<header>
<p class="kicker">{subtitle}</p>
<h1>{title}</h1>
{opening}<nav>
{links}</nav>
</header>
{sections}<footer>Made by <code>pc1211 {command}</code>.</footer>
</body>
</html>
"#
        )
    }
}

fn block(block: &Block) -> String {
    match block {
        Block::Lead(text) => format!(r#"<p class="lead">{}</p>"#, markup(text)),
        Block::Paragraph(text) => format!("<p>{}</p>", markup(text)),
        Block::Note(text) => format!(r#"<p class="note">{}</p>"#, markup(text)),
        Block::Subheading(text) => format!("<h3>{}</h3>", markup(text)),
        Block::List(items) => {
            format!("<ul>\n{}</ul>", each(items, |item| format!("<li>{}</li>", markup(item))))
        }
        Block::Table(table) => table::table(table),
        Block::Lines(lines) => format!("<dl class=\"marked\">\n{}</dl>", each(lines, marked_line)),
        Block::Grid(grid) => figures::grid(grid),
        Block::Histograms(all) => {
            format!("<div class=\"histograms\">\n{}</div>", each(all, figures::histogram))
        }
        Block::Graph(graph) => graph::picture(graph),
    }
}

fn marked_line(line: &MarkedLine) -> String {
    let stretch = |characters: &[(char, bool)]| {
        let text = escape(&characters.iter().map(|&(character, _)| character).collect::<String>());
        if characters[0].1 { format!("<mark>{text}</mark>") } else { text }
    };
    let text: String =
        line.characters().chunk_by(|one, next| one.1 == next.1).map(stretch).collect();
    format!("<dt>{}</dt><dd><code>{text}</code></dd>", escape(&line.label))
}

fn markup(phrase: &Phrase) -> String {
    phrase.0.iter().map(|part| inline(part, escape)).collect()
}

/// `write_text` is given the plain text.
fn inline(part: &Inline, write_text: fn(&str) -> String) -> String {
    match part {
        Inline::Text(text) => write_text(text),
        Inline::Code(code) => {
            let parts: String = code.0.iter().map(|part| inline(part, with_breaks)).collect();
            format!("<code>{parts}</code>")
        }
        Inline::Strong(text) => format!("<b>{}</b>", escape(text)),
        Inline::Faint(text) => format!(r#"<span class="faint">{}</span>"#, escape(text)),
        Inline::Link { text, to, hint } => {
            let title = hint.as_ref().map(|hint| format!(r#" title="{}""#, escape(hint)));
            let (class, id, title) = (to.kind, anchor_id(to), title.unwrap_or_default());
            format!(r##"<a class="{class}" href="#{id}"{title}>{}</a>"##, escape(text))
        }
    }
}

/// BASIC has few spaces, so a narrow page may also break it between statements and items.
fn with_breaks(code: &str) -> String {
    const PUNCTUATION: [char; 3] = [':', ';', ','];
    let piece = |text: &str| escape(text) + if text.ends_with(PUNCTUATION) { "<wbr>" } else { "" };
    code.split_inclusive(PUNCTUATION).map(piece).collect()
}

/// Safe in an element, and in a quoted attribute.
fn escape(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text)).into_owned()
}

fn anchor_id(anchor: &Anchor) -> String {
    format!("{}-{}", anchor.kind, anchor.number)
}

fn section_id(section: &Section) -> String {
    escape(&section.heading.to_lowercase().replace(' ', "-"))
}

/// A row of markup for each item.
fn each<Item>(items: impl IntoIterator<Item = Item>, row: impl FnMut(Item) -> String) -> String {
    items.into_iter().map(row).map(|row| row + "\n").collect()
}
