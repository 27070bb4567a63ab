//! The sections that only a run can give: where the time went, and the values that were written.

use super::by_line;
use crate::computer::memory::Value;
use crate::tools::explain::Explanation;
use crate::tools::explain::observe::{Distribution, Values, WriteFacts};
use crate::tools::report::{
    Block, Column, Histogram, Phrase, Scale, Table, TableRow, counted, duration, grouped, number,
    percent,
};

const HOTTEST_LINES: usize = 8;

pub(super) fn time(explanation: &Explanation) -> Option<Block> {
    let run = explanation.run.as_ref()?;
    let hottest = explanation.hottest_lines(HOTTEST_LINES);
    let largest_share = run.share_of(hottest.first().copied());
    let rows = hottest.into_iter().map(|line| {
        let (own, share) = (run.lines[line.index], run.share_of([line]));
        let figures = [grouped(own.runs), duration(own.time), percent(share)].map(Phrase::from);
        TableRow::of([line.into()].into_iter().chain(figures)).with_bar(share / largest_share)
    });
    let mut columns = ["Line", "Runs", "Time", "Share"].map(|name| (Column::Figure, name)).to_vec();
    columns.push((Column::Bar, ""));
    Some(Block::Table(Table { columns, rows: rows.collect() }))
}

/// A histogram for each place that wrote different values.
pub(super) fn values(explanation: &Explanation) -> Vec<Block> {
    const LEGEND: &str =
        "How often each value came. Bars stand on zero, so level ones mean an even draw.";
    let writes = explanation.run.iter().flat_map(|run| &run.writes);
    let varying = writes.filter(|write| write.values.constant().is_none());
    let histograms: Vec<Histogram> = varying.map(histogram).collect();
    if histograms.is_empty() {
        return Vec::new();
    }
    vec![Block::Note(LEGEND.into()), Block::Histograms(histograms)]
}

/// For each line, its writes that always gave one value: `P=14, Q=14`.
pub(super) fn constants(explanation: &Explanation) -> Option<Block> {
    let assignment = |write: &WriteFacts| {
        Some(format!("{}={}", write.variable, in_brief(write.values.constant()?)))
    };
    let lines = explanation.run.as_ref()?.writes.chunk_by(|one, next| one.line == next.line);
    Some(by_line(lines.filter_map(|writes| {
        let constants = Phrase::join(writes.iter().filter_map(assignment), ", ");
        (!constants.is_empty()).then(|| TableRow::of([writes[0].line.into(), constants]))
    })))
}

pub(super) fn in_brief(value: Value) -> String {
    value.as_number().map_or_else(|| value.brief(), number)
}

fn histogram(WriteFacts { line, variable, values }: &WriteFacts) -> Histogram {
    let (bars, scale) = match (values.few(), values.distribution(), values.range()) {
        (None, Some(distribution), Some(range)) => {
            let (lowest, highest) = (number(*range.start()), number(*range.end()));
            let legend = legend(&distribution, values);
            (scaled_bars(&distribution, values), Some(Scale { lowest, highest, legend }))
        }
        _ => (named_bars(values), None),
    };
    Histogram {
        place: (*line).into(),
        caption: Phrase::code(variable.as_str()),
        total: counted(values.count(), "write"),
        bars,
        scale,
    }
}

fn named_bars(values: &Values) -> Vec<(String, u64)> {
    let texts = values.texts().iter().map(|&(text, count)| (Value::Text(text), count));
    let named = values.distinct().unwrap_or_else(|| texts.collect());
    let others = values.count() - named.iter().map(|&(_, count)| count).sum::<u64>();
    let bars = named.into_iter().map(|(value, count)| (in_brief(value), count));
    bars.chain((others > 0).then(|| ("others".into(), others))).collect()
}

fn scaled_bars(distribution: &Distribution, values: &Values) -> Vec<(String, u64)> {
    let edge = |index: usize| {
        let offset = distribution.width.times((index as i32).into());
        offset.and_then(|offset| distribution.start.plus(offset)).map(number).unwrap_or_default()
    };
    let is_one_value = values.has_bar_for_each(distribution);
    let label = |index: usize| {
        if is_one_value {
            edge(index)
        } else {
            format!("from {} to below {}", edge(index), edge(index + 1))
        }
    };
    (0..).map(label).zip(distribution.counts.iter().copied()).collect()
}

/// The heights of bars hide a small bias, so where a bar is one value its counts are given too.
fn legend(distribution: &Distribution, values: &Values) -> String {
    let fewest = distribution.counts.iter().copied().min().unwrap_or_default();
    let most = distribution.counts.iter().copied().max().unwrap_or_default();
    if !values.has_bar_for_each(distribution) {
        format!("in bars of {}", number(distribution.width))
    } else if fewest == most {
        format!("{} of each", grouped(most))
    } else {
        format!("{}-{} of each", grouped(fewest), grouped(most))
    }
}
