//! How long a file's gaps should be, by its own other gaps and by what known writers send.
//!
//! Lengths are in bits, from the start bit before the gap to the start bit after it.

use std::ops::{Range, RangeInclusive};

use super::RecordFormat;
use super::stream::{CHECKED_GROUP, Stream};

/// The gap after the name that we and Pocket Tools write.
const NAME_GAP: f64 = 161.0;
const BLOCK_GAP: f64 = 1810.0;
const CELL_GAP: f64 = 121.0;
/// Pocket Tools waits this much longer before a data file's end mark.
const WAIT_FOR_END_MARK: f64 = 97.0;
const CSTORE_BLOCK_GAP: f64 = 2010.0;

/// A real machine waits 1.3 bits longer for each byte of the block to come: 143, 183 and 224 were
/// measured after a name, and 1810 and 1855 after a block, in Jan Wieck's three recordings.
const MACHINE_SPREAD: f64 = 105.0;
const MACHINE_BLOCK_GAPS: RangeInclusive<f64> = 1750.0..=1860.0;
/// The gaps after a name, from a real machine's shortest to the 260 of `cstore`, with some slack.
const NAME_GAPS: RangeInclusive<f64> = 105.0..=280.0;
/// No real machine's data file has been measured. A lost cell would make a gap longer than these.
const MACHINE_CELL_GAPS: RangeInclusive<f64> = 60.0..=280.0;

/// How fast a file's groups were sent.
#[derive(Clone, Copy)]
pub(super) struct GroupTiming {
    /// The bits from a group's first start bit to its last.
    pub group_bits: f64,
    /// The bits from a group's last start bit to the next group's first, where no gap comes
    /// between.
    pub step_bits: f64,
    /// Whether a real machine wrote the file, rather than a program that counts whole bits.
    pub is_from_machine: bool,
    /// How much the tape's speed varies beyond what the clock follows, as a fraction.
    wow: f64,
}

impl GroupTiming {
    /// A real machine sends its `name` a little faster, so the name is measured only if `groups` is
    /// empty.
    pub fn measure(stream: &Stream, name: &[Range<usize>], groups: &[Range<usize>]) -> Self {
        let samples = if groups.is_empty() { name } else { groups };
        let span = |group: &Range<usize>| stream.bits_between(group.start, group.end - 1);
        let mean = |total: f64| total / samples.len().max(1) as f64;
        // The mean time from the nibble at `index` in a group to the next.
        let step = |index: usize| {
            let starts = samples.iter().map(|group| group.start + index);
            mean(starts.map(|at| stream.bits_between(at, at + 1)).sum())
        };
        // A real machine sends 4.6 stop bits after a high nibble; programs send 4 or 5.
        let high_nibbles = (0..CHECKED_GROUP).step_by(2);
        let high_step = high_nibbles.clone().map(step).sum::<f64>() / high_nibbles.len() as f64;
        let spans = name.iter().chain(groups).map(span);
        let longest = spans.clone().fold(0.0, f64::max);
        let shortest = spans.fold(f64::MAX, f64::min);
        Self {
            group_bits: mean(samples.iter().map(span).sum()),
            step_bits: step(3),
            is_from_machine: (high_step - high_step.round()).abs() > 0.2,
            wow: (longest / shortest - 1.0).max(0.0),
        }
    }
}

/// What follows a gap, as far as that decides the gap's length.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Before {
    /// The first block or cell.
    First,
    Middle,
    /// The last block, or a data file's end mark.
    Last,
}

pub(super) struct Gaps {
    layout: RecordFormat,
    pace: GroupTiming,
    /// The length of this file's gaps between blocks or cells.
    pub usual: f64,
    /// Whether two of the file's gaps agree on the usual length.
    is_confirmed: bool,
}

impl Gaps {
    /// `lengths` are the lengths of the file's gaps, which should all be alike.
    pub fn new(
        layout: RecordFormat,
        pace: GroupTiming,
        name_gap: Option<f64>,
        lengths: &[f64],
    ) -> Self {
        let has_our_timing =
            !pace.is_from_machine && name_gap.is_some_and(|gap| (gap - NAME_GAP).abs() < 3.0);
        let published = match layout {
            RecordFormat::Blocks => BLOCK_GAP,
            RecordFormat::Cells => CELL_GAP,
        };
        let mut gaps = Self { layout, pace, usual: published, is_confirmed: false };
        let support = |length: f64| {
            lengths.iter().filter(|&&other| (other - length).abs() <= gaps.slack() / 2.0).count()
        };
        let is_credible = |&length: &f64| {
            let allowed = match support(length) {
                2.. => 0.5,
                _ if has_our_timing => 0.01,
                _ => 0.15,
            };
            (length / published - 1.0).abs() <= allowed
                || (layout == RecordFormat::Cells
                    && pace.is_from_machine
                    && MACHINE_CELL_GAPS.contains(&length))
        };
        let distance = |length: f64| (length - published).abs();
        let best = lengths.iter().copied().filter(is_credible).max_by(|&left, &right| {
            support(left).cmp(&support(right)).then(distance(right).total_cmp(&distance(left)))
        });
        if let Some(best) = best {
            gaps.is_confirmed = support(best) > 1;
            gaps.usual = best;
        }
        gaps
    }

    /// How far a gap may be from the usual one, for wow and for a machine's own unevenness.
    fn slack(&self) -> f64 {
        match self.layout {
            RecordFormat::Blocks => 50.0,
            RecordFormat::Cells if self.pace.is_from_machine => 15.0,
            RecordFormat::Cells => 5.0 + 2.0 * self.pace.wow * CELL_GAP,
        }
    }

    /// The likeliest length.
    pub fn expected(&self, before: Before) -> f64 {
        match (self.layout, before) {
            (RecordFormat::Blocks, Before::First) if self.pace.is_from_machine => {
                NAME_GAP + MACHINE_SPREAD / 2.0
            }
            (RecordFormat::Blocks, Before::First) => NAME_GAP,
            (RecordFormat::Blocks, Before::Middle | Before::Last) | (RecordFormat::Cells, _) => {
                self.usual
            }
        }
    }

    /// The other length that the gap before a data file's end mark may have.
    pub fn before_late_end_mark(&self) -> f64 {
        self.usual + WAIT_FOR_END_MARK
    }

    pub fn allows(&self, length: f64, before: Before) -> bool {
        let is_near = |expected: f64| (length - expected).abs() <= self.slack();
        let is_allowed_otherwise = match (self.layout, before, self.pace.is_from_machine) {
            (RecordFormat::Blocks, Before::First, _) => return NAME_GAPS.contains(&length),
            (_, Before::Middle, _) | (RecordFormat::Blocks, Before::Last, false) => false,
            (RecordFormat::Blocks, Before::Last, true) => {
                // With no full block to go by, the usual gap is only the published one.
                let longest = if self.is_confirmed { self.usual } else { self.usual * 1.15 };
                (self.usual - MACHINE_SPREAD - self.slack()..=longest).contains(&length)
            }
            (RecordFormat::Cells, Before::First, true) => NAME_GAPS.contains(&length),
            (RecordFormat::Cells, Before::First, false) => is_near(NAME_GAP),
            (RecordFormat::Cells, Before::Last, true) => {
                (self.usual..=*MACHINE_CELL_GAPS.end()).contains(&length)
            }
            (RecordFormat::Cells, Before::Last, false) => is_near(self.before_late_end_mark()),
        };
        is_near(self.usual) || is_allowed_otherwise
    }

    /// Whether a gap between blocks has just the length that its writer gives them.
    pub fn is_exact(&self, length: f64) -> bool {
        let is_near = |expected: f64| (length - expected).abs() <= 15.0;
        (self.is_confirmed && is_near(self.usual))
            || (self.pace.is_from_machine && MACHINE_BLOCK_GAPS.contains(&length))
            || is_near(BLOCK_GAP)
            || is_near(CSTORE_BLOCK_GAP)
    }
}
