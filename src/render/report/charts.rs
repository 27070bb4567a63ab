//! Where the time went, and the histograms.

use super::markup::{Html, WORDS, escape};
use super::{by_line, each, enclosed};
use crate::computer::memory::Value;
use crate::tools::explain::Explanation;
use crate::tools::explain::observe::{Histogram, Values, WriteFacts};
use crate::tools::report::{Markup as _, counted, duration, number, percent};

const HOTTEST_LINES: usize = 10;

/// One bar of a histogram.
struct Bar {
    /// The values that it counts, as markup.
    label: String,
    count: u64,
}

pub(super) fn time(explanation: &Explanation) -> String {
    let Some(run) = &explanation.run else { return String::new() };
    let hottest = explanation.hottest_lines(HOTTEST_LINES);
    let longest = run.share_of(hottest.first().copied());
    let rows = each(hottest, |line| {
        let share = run.share_of([line]);
        format!(
            r#"<tr><th>{}</th><td class="bar"><div style="width:{:.1}%"></div></td><td>{}</td><td>{}</td></tr>"#,
            Html.line(line),
            100.0 * share / longest,
            escape(&percent(share)),
            duration(run.lines[line.index].time),
        )
    });
    enclosed(r#"<table class="time">"#, &rows, "</table>")
}

pub(super) fn values(explanation: &Explanation) -> String {
    let writes = explanation.run.iter().flat_map(|run| &run.writes);
    let figures = each(writes.filter(|write| write.values.constant().is_none()), figure);
    let opening = r#"<p class="note">How often each write gave each value. Bars stand on zero, so level ones mean an even draw.</p>
<div class="histograms">"#;
    let constants = by_line(explanation.constant_writes(WORDS));
    enclosed(opening, &figures, "</div>")
        + &enclosed("<h3>Always written alike</h3>", &constants, "")
}

fn figure(WriteFacts { line, variable, values }: &WriteFacts) -> String {
    let (bars, axis) = match (values.few(), values.histogram(), values.range()) {
        (None, Some(histogram), Some(range)) => {
            let ends =
                [*range.start(), *range.end()].map(|end| format!("<span>{}</span>", number(end)));
            (scaled_bars(&histogram, values), ends.concat())
        }
        (few, ..) => {
            let texts = values.texts().iter().map(|&(text, count)| (Value::Text(text), count));
            let named = few.unwrap_or_else(|| texts.collect()).into_iter();
            let bars: Vec<Bar> =
                named.map(|(value, count)| Bar { label: WORDS.value(value), count }).collect();
            let labels = each(&bars, |bar| format!(r#"<span class="each">{}</span>"#, bar.label));
            (bars, labels)
        }
    };
    let tallest = bars.iter().map(|bar| bar.count).max().unwrap_or(1);
    let bars = each(bars, |Bar { label, count }| {
        let height = 100.0 * count as f64 / tallest as f64;
        let bar = format!(r#"<i style="height:{height:.1}%"></i>"#);
        let bar = if count > 0 { &bar } else { "" };
        format!(r#"<span title="{label}: {}">{bar}</span>"#, counted(count, "time"))
    });
    format!(
        r#"<figure><figcaption>{} {} <span class="faint">{}</span></figcaption>
<div class="bars">
{bars}</div><div class="axis">{axis}</div></figure>"#,
        Html.line(*line),
        Html.code(variable),
        counted(values.count(), "write"),
    )
}

fn scaled_bars(histogram: &Histogram, values: &Values) -> Vec<Bar> {
    let edge = |index: usize| {
        let offset = histogram.width.times((index as i32).into());
        offset.and_then(|offset| histogram.start.plus(offset)).map(number).unwrap_or_default()
    };
    let is_one_value = values.has_bar_for_each(histogram);
    let bar = |(index, &count): (usize, &u64)| {
        let label = if is_one_value {
            edge(index)
        } else {
            format!("from {} to below {}", edge(index), edge(index + 1))
        };
        Bar { label, count }
    };
    histogram.counts.iter().enumerate().map(bar).collect()
}
