//! Judges what lies between a file's intact groups.
//!
//! A whole cell or block can vanish and leave every checksum right. What it leaves is a gap of
//! the wrong length, a gap in the wrong place, or stray nibbles. So all of these count as damage:
//!
//! - a nibble that comes early or late, as at a splice;
//! - a gap in the wrong place, with stray bits in it, or of another length than the file's other
//!   gaps, even a shorter one, since the cut may have taken a block with it;
//! - a faint or crackling bit in a program's last few bytes, which have no checksum;
//! - line numbers that fall at a gap with a dropout in it, or of a slightly odd length. Elsewhere
//!   line numbers may fall, as in programs joined by `CLOAD 1`.
//!
//! A dropout in a gap or in the leader is no damage, as long as the gap has its right length.

use std::ops::Range;

use super::RecordFormat;
use super::gaps::{Before, Gaps, GroupTiming};
use super::groups::{Body, Group};
use super::record::GROUPS_PER_BLOCK;
use super::stream::{CHECKED_GROUP, NIBBLE_BITS, Stream};

/// Of a gap's length, this much belongs to the nibbles on either side and is not counted as tone.
const EDGE_BITS: f64 = 5.0;
/// No writer's gap between blocks is shorter, and no other gap is as long.
const SHORTEST_BLOCK_GAP: f64 = 600.0;
/// Less than half a byte's time, so that no lost byte can hide in the difference.
const EXACT_BITS: f64 = 8.0;
/// A machine holds 204 cells, or 178 groups of program.
const MAX_LOST_GROUPS: usize = 204;

/// What comes before a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Seam {
    Intact,
    /// A gap with a dropout or of a slightly odd length: harmless, unless more speaks against it.
    Blemished,
    Broken {
        cause: &'static str,
        /// How many groups were lost, if the time that passed fits a whole number of groups.
        lost: Option<usize>,
    },
}

/// Where in its block a group stands, counted from 0.
#[derive(Clone, Copy)]
enum GroupPosition {
    Known(usize),
    /// The position is worked out from the time that a fault took, which a cut would falsify.
    Likely(usize),
    Unknown,
}

impl GroupPosition {
    fn index(self) -> Option<usize> {
        match self {
            Self::Known(index) | Self::Likely(index) => Some(index),
            Self::Unknown => None,
        }
    }

    fn next(self, groups_in_block: usize) -> Self {
        match self {
            Self::Known(index) => Self::Known((index + 1) % groups_in_block),
            Self::Likely(index) => Self::Likely((index + 1) % groups_in_block),
            Self::Unknown => Self::Unknown,
        }
    }
}

/// The seam before each of the body's groups.
pub(super) fn judge(
    stream: &Stream,
    layout: RecordFormat,
    body: &Body,
    has_header: bool,
) -> Vec<Seam> {
    let start = body.nibbles.start;
    // The name is like the last group of a block.
    let name = has_header.then(|| start - CHECKED_GROUP..start);
    let judge = Judge::new(stream, layout, &body.groups, name.clone());
    let mut previous = name;
    let mut place = if has_header { GroupPosition::Known(0) } else { GroupPosition::Unknown };
    let mut seams = Vec::new();
    for (index, group) in body.groups.iter().enumerate() {
        let seam = match &previous {
            Some(previous) => judge.seam(previous, index, place),
            None => Seam::Broken { cause: "the start is lost", lost: None },
        };
        let own_place = match seam {
            Seam::Intact | Seam::Blemished if stream.follows_closely(group.nibbles.start) => place,
            Seam::Intact | Seam::Blemished => GroupPosition::Known(0),
            Seam::Broken { .. } if judge.starts_block(group) => GroupPosition::Known(0),
            Seam::Broken { lost, .. } => match place.index().zip(lost) {
                Some((place, lost)) => GroupPosition::Likely(place + lost),
                None => GroupPosition::Unknown,
            },
        };
        place = own_place.next(judge.groups_between_gaps());
        previous = Some(group.nibbles.clone());
        seams.push(seam);
    }
    seams
}

struct Judge<'file> {
    stream: &'file Stream<'file>,
    layout: RecordFormat,
    groups: &'file [Group],
    gaps: Gaps,
    pace: GroupTiming,
}

impl<'file> Judge<'file> {
    fn new(
        stream: &'file Stream,
        layout: RecordFormat,
        groups: &'file [Group],
        name: Option<Range<usize>>,
    ) -> Self {
        let full = groups.iter().filter(|group| !group.is_last).map(|group| group.nibbles.clone());
        let full: Vec<Range<usize>> = full.collect();
        let pace = GroupTiming::measure(stream, name.as_slice(), &full);

        let earlier = name.iter().chain(&full);
        let later = groups.iter().skip(usize::from(name.is_none()));
        let mut lengths = Vec::new();
        for (earlier, later) in earlier.zip(later) {
            let length = stream.bits_between(earlier.end - 1, later.nibbles.start);
            if layout == RecordFormat::Cells || length > SHORTEST_BLOCK_GAP {
                lengths.push(length);
            }
        }
        // A real machine's last gap is shorter, as its last block is.
        if layout == RecordFormat::Blocks && pace.is_from_machine {
            lengths.pop();
        }
        let name_gap = name.zip(groups.first());
        let name_gap =
            name_gap.map(|(name, first)| stream.bits_between(name.end - 1, first.nibbles.start));
        Self { stream, layout, groups, gaps: Gaps::new(layout, pace, name_gap, &lengths), pace }
    }

    fn groups_between_gaps(&self) -> usize {
        match self.layout {
            RecordFormat::Blocks => GROUPS_PER_BLOCK,
            RecordFormat::Cells => 1,
        }
    }

    fn starts_block(&self, group: &Group) -> bool {
        let at = group.nibbles.start;
        self.layout == RecordFormat::Cells
            || (self.stream.has_gaps
                && self.stream.nibbles[at].follows_tone
                && self.stream.starts_sum(at))
    }

    /// Whether the checksum of `group` is counted as it should be at `place` in its block.
    fn is_summed_for(&self, group: &Group, place: usize) -> bool {
        let at = group.nibbles.start;
        group.is_last
            || if place == 0 { self.stream.starts_sum(at) } else { self.stream.continues_sum(at) }
    }

    fn seam(&self, previous: &Range<usize>, index: usize, place: GroupPosition) -> Seam {
        let group = &self.groups[index];
        let at = group.nibbles.start;
        let is_adjacent = previous.end == at && self.stream.follows_closely(at);
        let known_place = match place {
            GroupPosition::Known(place) => Some(place),
            GroupPosition::Likely(_) | GroupPosition::Unknown => {
                let is_long = self.stream.bits_between(previous.end - 1, at) > SHORTEST_BLOCK_GAP;
                (self.stream.has_gaps && is_long).then_some(0)
            }
        };
        let is_gap_due = self.stream.has_gaps && known_place == Some(0);
        let verdict = if is_gap_due {
            self.gap(previous.end - 1, index)
        } else if is_adjacent {
            Ok(Seam::Intact)
        } else {
            Err("the signal breaks off")
        };
        let is_summed = known_place.is_none_or(|place| self.is_summed_for(group, place));
        let cause = match verdict {
            Ok(seam) if is_summed => return seam,
            Ok(_) => "a checksum is wrong",
            Err(cause) => cause,
        };
        let lost = place.index().and_then(|place| self.count_lost(previous, index, place));
        Seam::Broken { cause, lost }
    }

    fn gap_before(&self, index: usize) -> Before {
        match index {
            0 => Before::First,
            _ if self.groups.len() - index <= self.groups_between_gaps() => Before::Last,
            _ => Before::Middle,
        }
    }

    /// Judges the gap from the nibble at `last` to a group.
    fn gap(&self, last: usize, index: usize) -> Result<Seam, &'static str> {
        let group = &self.groups[index];
        let next = self.stream.nibbles[group.nibbles.start];
        let before = self.gap_before(index);
        let length = self.stream.bits_between(last, group.nibbles.start);
        let tone = next.tone_so_far - self.stream.nibbles[last].tone_so_far + EDGE_BITS;
        let dropout = length - tone;

        if self.stream.holds_signal(last + 1..group.nibbles.start) {
            return Err("a gap holds stray bits");
        }
        // A pause in the recording adds time, but all the tone is there.
        let is_paused = next.follows_tone
            && self.gaps.allows(tone, before)
            && dropout < 0.9 * self.pace.group_bits * self.groups_between_gaps() as f64;
        if !self.gaps.allows(length, before) && !is_paused {
            let is_long = length > self.gaps.expected(before);
            return Err(match is_long {
                true if dropout > self.pace.group_bits / 2.0 => "the tone is lost",
                true => "a gap is too long",
                false => "a gap is too short",
            });
        }
        if self.layout == RecordFormat::Cells {
            return Ok(Seam::Intact);
        }
        // No checksum would miss the first bytes of a last block that is shorter than a group.
        let has_no_room = !self.pace.is_from_machine
            && length < self.gaps.expected(before) + EXACT_BITS
            && (before == Before::First || self.gaps.is_exact(length));
        if group.is_last && !next.follows_tone && !has_no_room {
            return Err("the tone is lost");
        }
        let is_exact = before == Before::First || self.gaps.is_exact(length);
        Ok(if is_exact && dropout < NIBBLE_BITS { Seam::Intact } else { Seam::Blemished })
    }

    /// How many groups would fill the time up to group `index`, if the first was due at `place`.
    fn count_lost(&self, previous: &Range<usize>, index: usize, place: usize) -> Option<usize> {
        let group = &self.groups[index];
        let elapsed = self.stream.bits_between(previous.end - 1, group.nibbles.start);
        let place_after = |lost: usize| (place + lost) % self.groups_between_gaps();
        let wait_after = |lost: usize| match place_after(lost) {
            0 if self.stream.has_gaps && index + lost == 0 => self.gaps.expected(Before::First),
            0 if self.stream.has_gaps => self.gaps.expected(Before::Middle),
            _ => self.pace.step_bits,
        };
        let slack = match self.layout {
            _ if !self.stream.has_gaps => EXACT_BITS,
            // Nothing else shows that a last group is all there.
            RecordFormat::Blocks if group.is_last => EXACT_BITS,
            // Running checksums will show a wrong count; cells have none.
            RecordFormat::Blocks if self.pace.is_from_machine => 85.0,
            RecordFormat::Blocks | RecordFormat::Cells => (5.0 + elapsed / 200.0).min(30.0),
        };
        let may_be_late =
            self.layout == RecordFormat::Cells && group.is_last && self.stream.has_gaps;
        let lateness = self.gaps.before_late_end_mark() - self.gaps.usual;
        let mut due = wait_after(0);
        for lost in 1..=MAX_LOST_GROUPS {
            due += self.pace.group_bits + wait_after(lost);
            let is_on_time = (elapsed - due).abs() <= slack
                || (may_be_late && (elapsed - due - lateness).abs() <= slack);
            if is_on_time {
                return self.is_summed_for(group, place_after(lost)).then_some(lost);
            }
        }
        None
    }
}
