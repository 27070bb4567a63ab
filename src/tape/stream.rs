//! A tape's nibbles, and what can be asked about a place among them.

use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use super::record::{self, DATA_IDENT, END, GROUP, PROGRAM_IDENT, checksum};
use super::{Nibble, RecordFormat};
use crate::computer::memory::{Text, Value};

/// The nibbles of a group with its checksum, and of the ident before the name's group.
pub(super) const CHECKED_GROUP: usize = 2 * (GROUP + 1);
pub(super) const HEADER: usize = 2 + CHECKED_GROUP;
/// The bits from one start bit to the next, as a `.tap` file is taken to be sent.
pub(super) const NIBBLE_BITS: f64 = 10.0;

/// A header is known by its bytes, so it may come at any pace that leaves no gap.
const HEADER_PACE: RangeInclusive<f64> = 0.0..=30.0;
/// Holds the pace of every known writer, 9 to 11 bits.
const USUAL_PACE: RangeInclusive<f64> = 8.0..=12.0;
/// How far a file's nibbles may stray from the pace of its header, in bits.
const PACE_SLACK: f64 = 1.25;
/// Noise does not reach this margin.
const CERTAIN_MARGIN: f32 = 0.7;
/// Few nibbles of a readable recording fall below this margin, and most that noise makes.
const CLEAR_MARGIN: f32 = 0.2;
/// To ask more of a clean recording would refuse it for mere wow.
const MOST_TRUSTED_MARGIN: f32 = 0.42;
/// Below this margin a nibble is a guess.
const GUESS_MARGIN: f32 = 0.1;

/// The nibbles of a tape. Places in a stream are counted in nibbles.
pub(super) struct Stream<'tape> {
    pub nibbles: &'tape [Nibble],
    /// False for a `.tap` file, which keeps no gaps.
    pub has_gaps: bool,
    /// How many bits may pass between nibbles that are sent back to back.
    pace: RangeInclusive<f64>,
    /// The margin that a nibble needs to be believed where no checksum vouches for it.
    trusted_margin: f32,
}

impl<'tape> Stream<'tape> {
    pub fn new(nibbles: &'tape [Nibble], has_gaps: bool) -> Self {
        Self { nibbles, has_gaps, pace: USUAL_PACE, trusted_margin: CLEAR_MARGIN }
    }

    /// The stream held to the pace and clearness of the header at `at`, so that a splice or a
    /// crackle stands out.
    pub fn held_to_header(&self, at: usize) -> Self {
        let waits = (at + 1..at + HEADER).filter_map(|later| self.wait_before(later));
        let shortest = waits.clone().fold(f64::INFINITY, f64::min);
        let longest = waits.fold(NIBBLE_BITS, f64::max);
        let margins = self.nibbles[at..at + HEADER].iter().map(|nibble| nibble.margin);
        let margin = margins.sum::<f32>() / HEADER as f32;
        Self {
            pace: shortest - PACE_SLACK..=longest + PACE_SLACK,
            // Hiss that lowers the margins also scatters them.
            trusted_margin: (2.0 * margin - 1.25).clamp(GUESS_MARGIN, MOST_TRUSTED_MARGIN),
            ..*self
        }
    }

    pub fn byte(&self, at: usize) -> Option<u8> {
        Some(self.nibbles.get(at)?.value << 4 | self.nibbles.get(at + 1)?.value)
    }

    pub fn bytes(&self, stretch: Range<usize>) -> Vec<u8> {
        stretch.step_by(2).filter_map(|at| self.byte(at)).collect()
    }

    pub fn time(&self, at: usize) -> Duration {
        let nibble = self.nibbles.get(at).or(self.nibbles.last());
        Duration::from_secs_f32(nibble.map_or(0.0, |nibble| nibble.seconds))
    }

    /// The bits from one nibble's start bit to another's.
    pub fn bits_between(&self, earlier: usize, later: usize) -> f64 {
        self.nibbles[later].clock - self.nibbles[earlier].clock
    }

    /// The bits before the nibble at `at`; `None` at either end of the stream.
    pub fn wait_before(&self, at: usize) -> Option<f64> {
        (1..self.nibbles.len()).contains(&at).then(|| self.bits_between(at - 1, at))
    }

    /// Whether the nibble at `at` comes straight after the one before.
    pub fn follows_closely(&self, at: usize) -> bool {
        self.wait_before(at).is_some_and(|wait| self.pace.contains(&wait))
    }

    pub fn is_on_pace(&self, stretch: Range<usize>) -> bool {
        (stretch.start + 1..stretch.end).all(|at| self.follows_closely(at))
    }

    pub fn is_unbroken(&self, stretch: Range<usize>) -> bool {
        (stretch.start + 1..stretch.end)
            .all(|at| self.wait_before(at).is_some_and(|wait| HEADER_PACE.contains(&wait)))
    }

    pub fn count_clear(&self, stretch: Range<usize>) -> usize {
        let nibbles = self.nibbles.get(stretch).unwrap_or_default();
        nibbles.iter().filter(|nibble| nibble.margin > CLEAR_MARGIN).count()
    }

    /// Whether these nibbles were heard well enough to be believed without a checksum.
    pub fn is_trusted(&self, stretch: Range<usize>) -> bool {
        self.nibbles[stretch].iter().all(|nibble| nibble.margin > self.trusted_margin)
    }

    pub fn is_clear(&self, stretch: Range<usize>) -> bool {
        self.is_on_pace(stretch.clone()) && self.count_clear(stretch.clone()) == stretch.len()
    }

    /// Whether some of these nibbles were sent, rather than made by noise.
    pub fn holds_signal(&self, stretch: Range<usize>) -> bool {
        stretch.clone().any(|at| {
            self.nibbles[at].margin > CERTAIN_MARGIN
                || (at + 3 <= stretch.end && self.is_clear(at..at + 3))
        })
    }

    /// The bytes at `at`, if their checksum agrees when counted on from `sum`.
    fn summed(&self, at: usize, sum: u8) -> Option<[u8; GROUP]> {
        let expected = self.byte(at + 2 * GROUP)?;
        let group = std::array::from_fn(|index| self.byte(at + 2 * index).unwrap_or_default());
        (checksum(sum, &group) == expected).then_some(group)
    }

    fn is_group(&self, at: usize, sum: u8) -> bool {
        let stretch = at..at + CHECKED_GROUP;
        let is_guess = |nibble: &&Nibble| nibble.margin < GUESS_MARGIN;
        // The checksum catches one wrong nibble, but two can make up for each other.
        self.is_on_pace(stretch.clone())
            && self.summed(at, sum).is_some()
            && self.nibbles[stretch].iter().filter(is_guess).count() < 2
    }

    /// Whether an intact group is at `at`, with its checksum counted from zero.
    pub fn starts_sum(&self, at: usize) -> bool {
        self.is_group(at, 0)
    }

    /// Whether an intact group is at `at`, with its checksum counted on from the byte before.
    pub fn continues_sum(&self, at: usize) -> bool {
        let sum = at.checked_sub(2).and_then(|before| self.byte(before));
        sum.is_some_and(|sum| self.is_group(at, sum))
    }

    pub fn header_at(&self, at: usize) -> Option<(RecordFormat, Text)> {
        let layout = match self.byte(at)? {
            PROGRAM_IDENT => RecordFormat::Blocks,
            DATA_IDENT => RecordFormat::Cells,
            _ => return None,
        };
        match record::decode_cell(self.summed(at + 2, 0)?)? {
            Value::Text(name) => self.is_unbroken(at..at + HEADER).then_some((layout, name)),
            Value::Number(_) => None,
        }
    }

    /// Whether the end mark is at `at`, with a gap, the next file or nothing after it.
    pub fn ends_at(&self, at: usize) -> bool {
        // The click of a recorder stopping can add a nibble or two.
        let is_last = || !self.is_on_pace(at + 1..at + 5) || self.header_at(at + 2).is_some();
        self.byte(at) == Some(END) && self.is_on_pace(at..at + 2) && is_last()
    }
}
