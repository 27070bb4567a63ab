//! The odds as one web page, with the strategy card in colour.

use super::markup::escape;
use super::{each, page};
use crate::tools::odds::{Card, Odds, Square};
use crate::tools::report::{grouped, percent};

/// As many as `odds.css` has.
const COLOURS: usize = 8;

pub fn odds_to_html(odds: &Odds) -> String {
    let paragraphs = |texts: &[String]| each(texts, |text| format!("<p>{}</p>", escape(text)));
    let title = escape(&odds.title);
    let (verdict, warnings) = (paragraphs(&odds.verdict()), paragraphs(&odds.warnings));
    let (outcomes, method) = (outcomes(odds), paragraphs(&odds.method));
    let play = match each(odds.cards(), |one| card(&one)) {
        cards if cards.is_empty() => cards,
        cards => {
            format!("<h2>The best replies</h2>\n<p class=\"note\">{}</p>\n{cards}", Square::LEGEND)
        }
    };
    let body = format!(
        r#"<header>
<p class="kicker">The odds of a game for the Sharp PC-1211</p>
<h1>{title}</h1>
<div class="verdict">{verdict}</div>
{warnings}</header>
<h2>How often each result came</h2>
<table class="outcomes">
{outcomes}</table>
{play}<h2>How it was played</h2>
{method}<footer>Made by <code>pc1211 odds</code>.</footer>"#
    );
    page(&format!("The odds of {title}"), include_str!("odds.css"), &body)
}

fn outcomes(odds: &Odds) -> String {
    each(odds.outcome_rows(), |(result, count)| {
        let share = count as f64 / odds.rounds as f64;
        format!(
            r#"<tr><th>{}</th><td>{}</td><td>{}</td><td><span style="width:{:.1}%"></span></td></tr>"#,
            escape(&result),
            grouped(count),
            escape(&percent(share)),
            100.0 * share
        )
    })
}

fn card(card: &Card<'_>) -> String {
    let columns = each(&card.columns, |value| format!("<th>{}</th>", escape(value)));
    let above = card.column_label.map_or(String::new(), |label| {
        format!(
            r#"<tr class="head"><td></td><th colspan="{}">{}</th></tr>"#,
            card.columns.len(),
            escape(label)
        )
    });
    let rows = each(&card.rows, |(value, squares)| {
        format!("<tr><th>{}</th>{}</tr>", escape(value), each(squares, |&one| square(one)))
    });
    format!(
        r#"<h3>{}</h3>
<div class="card"><table translate="no">
{above}<tr class="head"><th>{}</th>{columns}</tr>
{rows}</table></div>"#,
        escape(&card.heading),
        escape(card.row_label)
    )
}

fn square(square: Square<'_>) -> String {
    let Some(advice) = square.0 else { return "<td>·</td>".into() };
    let (reply, mark) = square.text();
    format!(
        r#"<td class="reply-{}{}" title="Tried {} times. It leads the next best by {:.3}, give or take {:.3}.">{}{mark}</td>"#,
        advice.reply_index % COLOURS,
        if mark.is_empty() { "" } else { " unsure" },
        grouped(advice.count),
        advice.gain,
        advice.margin,
        escape(&reply)
    )
}
