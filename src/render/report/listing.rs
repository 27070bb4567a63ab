//! The listing, with its comments, its links and the heat of a run.

use super::each;
use super::markup::{WORDS, cell_anchor, computed_anchor, escape, line_anchor};
use crate::computer::spelling::write_steps;
use crate::tools::explain::Explanation;
use crate::tools::flow::reference::{LineFacts, LineId, LinkTarget, Reach};
use crate::tools::report::{grouped, percent};

pub(super) fn table(explanation: &Explanation) -> String {
    let listing = &explanation.listing;
    let (headings, columns, legend) = match explanation.run {
        Some(_) => (
            "<th>Runs</th><th>Time</th>",
            4,
            "The warmer a line, the more of the time it took; a grey one never ran. ",
        ),
        None => ("", 2, ""),
    };
    let comment_row = |comments: Vec<&str>| {
        let text = each(comments, escape);
        match text.trim() {
            "" => String::new(),
            text => format!(
                "<tr class=\"comment\"><td></td><td colspan=\"{columns}\">{text}</td></tr>\n"
            ),
        }
    };
    let hottest = explanation.hottest_lines(1);
    let rows = each(&explanation.reference.lines, |facts| {
        let comments = comment_row(listing.lines[facts.id.index].comments().collect());
        comments + &line_row(explanation, facts, &hottest)
    });
    format!(
        r#"<p class="note">{legend}Every variable and jump is a link.</p>
<table class="listing">
<tr class="head"><th>Line</th><th></th><th class="steps">Steps</th>{headings}</tr>
{}{rows}{}</table>
"#,
        comment_row(listing.notes.instructions.iter().map(String::as_str).collect()),
        comment_row(listing.closing_comments().collect()),
    )
}

fn line_row(explanation: &Explanation, facts: &LineFacts, hottest: &[LineId]) -> String {
    let id = facts.id;
    let (look, figures) = match &explanation.run {
        Some(run) if run.has_come_to(id) => {
            let share = run.share_of([id]);
            let heat = share / run.share_of(hottest.iter().copied()).max(f64::MIN_POSITIVE);
            let runs = grouped(run.lines[id.index].runs);
            let figures = format!("<td>{runs}</td><td>{}</td>", escape(&percent(share)));
            (format!(r#" style="--heat:{heat:.2}""#), figures)
        }
        Some(_) => (r#" class="cold""#.into(), "<td>never</td><td></td>".into()),
        None if facts.reach == Reach::Unreached => (r#" class="cold""#.into(), String::new()),
        None => (String::new(), String::new()),
    };
    let unreached = (facts.reach == Reach::Unreached).then(|| "nothing reaches this line".into());
    let asides = [WORDS.arrivals(facts)].into_iter().chain(unreached);
    let asides =
        each(asides.filter(|aside| !aside.is_empty()), |aside| format!("<small>{aside}</small>"));
    format!(
        r#"<tr id="{}"{look}><th>{id}</th><td class="code"><code>{}</code>{asides}</td><td class="steps">{}</td>{figures}</tr>"#,
        line_anchor(id),
        linked_code(explanation, facts),
        facts.steps,
    )
}

fn linked_code(explanation: &Explanation, facts: &LineFacts) -> String {
    let listing = &explanation.listing;
    let source = write_steps(&listing.program.lines[facts.id.index].codes);
    let mut html = String::new();
    let mut written = 0;
    for link in &facts.links {
        let (class, anchor, hint) = match link.target {
            LinkTarget::Cell(cell) => {
                let name = listing.notes.name_of(cell).map(|name| format!(": {}", escape(name)));
                let hint = format!("A({}){}", cell.subscript(), name.unwrap_or_default());
                ("cell", cell_anchor(cell), hint)
            }
            LinkTarget::Line(line) => ("line", line_anchor(line), format!("line {line}")),
            LinkTarget::Computed => {
                ("computed", computed_anchor(facts.id), "a computed subscript".into())
            }
        };
        let range = source.range(link.span);
        html += &with_breaks(&source.text[written..range.start]);
        written = range.end;
        let text = escape(&source.text[range]);
        html += &format!(r##"<a class="{class}" href="#{anchor}" title="{hint}">{text}</a>"##);
    }
    html + &with_breaks(&source.text[written..])
}

/// BASIC has few spaces, so a narrow page may also break it between statements and items.
fn with_breaks(code: &str) -> String {
    let pieces = code
        .split_inclusive([':', ';', ','])
        .map(|piece| escape(piece) + if piece.ends_with([':', ';', ',']) { "<wbr>" } else { "" });
    pieces.collect()
}
