//! The parts of the text report that only a run can give.

use super::Explanation;
use super::text::{WORDS, write_list};
use crate::tools::explain::observe::{Histogram, RunFacts, Values, WriteFacts};
use crate::tools::report::table::Column::{Left, Rest, Right};
use crate::tools::report::table::{Column, Page};
use crate::tools::report::{duration, grouped, number, percent};

const HOTTEST_LINES: usize = 8;
const LONGEST_BAR: f64 = 36.0;

impl Explanation {
    pub(super) fn write_time(&self, page: &mut Page, run: &RunFacts) {
        const COLUMNS: [Column; 6] = [Right(5), Right(12), Right(15), Right(8), Left(1), Rest];
        let hottest = self.hottest_lines(HOTTEST_LINES);
        let Some(&first) = hottest.first() else { return };
        page.heading("Where the time went");
        page.row(&COLUMNS, &["Line", "Runs", "Time", "Share"]);
        for line in hottest {
            let own = run.lines[line.index];
            let share = run.share_of([line]);
            let bar = "█".repeat((LONGEST_BAR * share / run.share_of([first])).round() as usize);
            let [runs, time] = [grouped(own.runs), duration(own.time)];
            page.row(&COLUMNS, &[&line.to_string(), &runs, &time, &percent(share), "", &bar]);
        }
    }

    pub(super) fn write_values(&self, page: &mut Page, run: &RunFacts) {
        const COUNTED: [Column; 5] = [Right(5), Left(16), Right(10), Left(1), Rest];
        const DRAWN: [Column; 6] = [Right(5), Left(16), Right(10), Left(1), Left(27), Rest];
        let varying = run.writes.iter().filter(|write| write.values.constant().is_none());
        for (index, WriteFacts { line, variable, values }) in varying.enumerate() {
            if index == 0 {
                page.heading("Values written");
                page.row(&COUNTED, &["Line", "Variable", "Writes", "", "How often each came"]);
            }
            let line = line.to_string();
            let count = grouped(values.count());
            let extent = WORDS.extent([values].into_iter());
            match values.histogram().filter(|_| values.few().is_none()) {
                Some(histogram) => {
                    let legend = format!("{extent}\n{}", scale(&histogram, values));
                    page.row(
                        &DRAWN,
                        &[&line, variable, &count, "", &sparkline(&histogram), &legend],
                    );
                }
                None => {
                    let counts = WORDS.counts(values).unwrap_or(extent);
                    page.row(&COUNTED, &[&line, variable, &count, "", &counts]);
                }
            }
        }
        write_list(page, "Always written alike", self.constant_writes(WORDS));
    }
}

/// Eight heights hide a small bias, so where a bar is one value its counts are given too.
fn scale(histogram: &Histogram, values: &Values) -> String {
    let fewest = histogram.counts.iter().copied().min().unwrap_or_default();
    let most = histogram.counts.iter().copied().max().unwrap_or_default();
    if !values.has_bar_for_each(histogram) {
        format!("in bars of {}", number(histogram.width))
    } else if fewest == most {
        format!("{} of each", grouped(most))
    } else {
        format!("{}-{} of each", grouped(fewest), grouped(most))
    }
}

/// Bars stand on zero, so that level ones mean an even draw. A dot is none at all.
fn sparkline(histogram: &Histogram) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let tallest = histogram.counts.iter().copied().max().unwrap_or_default();
    let bar = |&count: &u64| match count {
        0 => '·',
        _ => BARS[(count * BARS.len() as u64).div_ceil(tallest) as usize - 1],
    };
    histogram.counts.iter().map(bar).collect()
}
