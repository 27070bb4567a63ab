//! The parts of a damaged file that can be trusted, and where each belongs.

use std::collections::BTreeMap;
use std::ops::Range;

use super::RecordFormat;
use super::groups::Body;
use super::record::GROUP;
use super::salvage::Salvaged;
use super::seams::Seam;
use super::stream::{NIBBLE_BITS, Stream};

/// More time than a splice leaves with neither tone nor clear nibbles.
const DROPOUT_BITS: f64 = 40.0;

/// The groups of a damaged file that can be trusted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct IntactParts {
    pub layout: RecordFormat,
    groups: Vec<IntactGroup>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct IntactGroup {
    /// The group's bytes as on the tape, with the checksum or the end mark.
    bytes: Vec<u8>,
    /// How many groups are missing just before this group; `None` if the tape's timing does not
    /// tell.
    lost_before: Option<usize>,
    /// Whether that count may be the work of a cut that left the time of whole groups by chance.
    may_follow_cut: bool,
}

/// Which counts of lost groups are believed.
#[derive(Clone, Copy)]
pub(super) enum Trust {
    All,
    DropoutsOnly,
    Nothing,
}

impl IntactParts {
    pub fn new(stream: &Stream, layout: RecordFormat, body: &Body, salvaged: &Salvaged) -> Self {
        let mut intact = Vec::new();
        let mut lost_before = Some(0);
        let mut may_follow_cut = false;
        let mut due = body.nibbles.start;
        for (group, seam) in body.groups.iter().zip(&salvaged.seams) {
            let lost = match *seam {
                Seam::Intact | Seam::Blemished => Some(0),
                Seam::Broken { lost, .. } => lost,
            };
            lost_before = lost_before.zip(lost).map(|(earlier, lost)| earlier + lost);
            let nibbles = group.nibbles.clone();
            may_follow_cut |= lost != Some(0) && may_be_cut(stream, due..nibbles.start);
            due = nibbles.end;
            let is_malformed = salvaged
                .malformed
                .iter()
                .any(|stretch| stretch.start < nibbles.end && nibbles.start < stretch.end);
            let may_lack_its_start = layout == RecordFormat::Blocks
                && group.is_last
                && lost.is_none()
                && !stream.nibbles[nibbles.start].follows_tone;
            if is_malformed || may_lack_its_start {
                lost_before = lost_before.map(|lost| lost + 1);
            } else {
                intact.push(IntactGroup {
                    bytes: stream.bytes(nibbles),
                    lost_before,
                    may_follow_cut,
                });
                may_follow_cut = false;
                lost_before = Some(0);
            }
        }
        Self { layout, groups: intact }
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    /// Whether this copy tells how many groups the file has.
    pub(super) fn is_counted(&self) -> bool {
        self.groups.iter().all(|group| group.lost_before.is_some())
            && self.groups.last().is_some_and(|group| is_last(&group.bytes))
    }

    /// The first piece starts where the file does, and may be empty.
    pub(super) fn pieces(&self, trust: Trust) -> Vec<GroupRun<'_>> {
        let mut pieces = Vec::new();
        let mut piece = GroupRun::new();
        for group in &self.groups {
            let is_believed = match trust {
                Trust::All => true,
                Trust::DropoutsOnly => !group.may_follow_cut,
                Trust::Nothing => false,
            };
            let index = match group.lost_before.filter(|&lost| is_believed || lost == 0) {
                Some(lost) => length(&piece) + lost,
                None => {
                    pieces.push(std::mem::take(&mut piece));
                    0
                }
            };
            piece.insert(index, &group.bytes);
        }
        pieces.push(piece);
        pieces
    }
}

/// Whether the nibbles between two intact groups show no dropout to account for their damage.
fn may_be_cut(stream: &Stream, between: Range<usize>) -> bool {
    let last = between.start.saturating_sub(1);
    let tone = stream.nibbles[between.end].tone_so_far - stream.nibbles[last].tone_so_far;
    let signal = (stream.count_clear(between.clone()) + 1) as f64 * NIBBLE_BITS;
    stream.has_gaps && stream.bits_between(last, between.end) - tone - signal < DROPOUT_BITS
}

/// Groups whose distances from each other are known, by their index from the piece's start.
pub(super) type GroupRun<'copy> = BTreeMap<usize, &'copy [u8]>;

pub(super) fn length(piece: &GroupRun) -> usize {
    piece.last_key_value().map_or(0, |(last, _)| last + 1)
}

pub(super) fn is_last(group: &[u8]) -> bool {
    group.len() <= GROUP
}
