//! The parts of the text report that only a run can give.

use super::Explanation;
use super::figures::{duration, grouped, number, percent};
use super::table::Column::{Left, Rest, Right};
use super::table::{Column, Page};
use super::text::{WORDS, write_list};
use crate::analysis::observe::{Histogram, RunFacts, Values};
use crate::number::Number;

const HOTTEST_LINES: usize = 8;
const LONGEST_BAR: f64 = 36.0;
/// Up to so many values are counted in figures, and a picture would add nothing.
const FEW_VALUES: usize = 4;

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
        const COLUMNS: [Column; 5] = [Right(5), Left(16), Right(10), Left(1), Rest];
        let varying = run.writes.iter().filter(|write| write.values.constant().is_none());
        for (index, write) in varying.enumerate() {
            if index == 0 {
                page.heading("Values written");
                page.row(&COLUMNS, &["Line", "Variable", "Writes", "", "Values, and how often"]);
            }
            let count = grouped(write.values.count());
            let values = describe(&write.values);
            page.row(&COLUMNS, &[&write.line.to_string(), &write.variable, &count, "", &values]);
        }
        write_list(page, "Always written alike", self.constant_writes(WORDS));
    }
}

fn describe(values: &Values) -> String {
    let extent = WORDS.extent([values].into_iter());
    let Some(histogram) = values.histogram() else {
        return WORDS.counts(values, usize::MAX).unwrap_or(extent);
    };
    WORDS.counts(values, FEW_VALUES).unwrap_or_else(|| {
        let width = match histogram.width {
            width if width == Number::ONE => String::new(),
            width => format!(", by {}", number(width)),
        };
        format!("{:<20} {}", extent + &width, sparkline(&histogram))
    })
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
