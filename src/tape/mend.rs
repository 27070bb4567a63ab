//! Makes one intact file of damaged copies, where their intact parts agree and together cover it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::groups::Body;
use super::record::{self, GROUP};
use super::salvage::Salvaged;
use super::seams::Seam;
use super::stream::{NIBBLE_BITS, Stream};
use super::{Found, Layout, TapeFile, read_tap};
use crate::memory::Text;

/// More time than a splice leaves with neither tone nor clear nibbles.
const DROPOUT_BITS: f64 = 40.0;

/// The groups of a damaged file that can be trusted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct IntactParts {
    layout: Layout,
    groups: Vec<IntactGroup>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct IntactGroup {
    /// As on the tape, with the checksum or the end mark.
    bytes: Vec<u8>,
    /// How many groups are missing just before it; `None` if the tape's timing does not tell.
    lost_before: Option<usize>,
    /// Whether that count may be the work of a cut that left the time of whole groups by chance.
    may_follow_cut: bool,
}

/// Which counts of lost groups are believed.
#[derive(Clone, Copy)]
enum Trust {
    All,
    DropoutsOnly,
    Nothing,
}

impl IntactParts {
    pub fn new(stream: &Stream, layout: Layout, body: &Body, salvaged: &Salvaged) -> Self {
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
            let may_lack_its_start = layout == Layout::Blocks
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

    /// Whether it tells how many groups the file has.
    fn is_counted(&self) -> bool {
        self.groups.iter().all(|group| group.lost_before.is_some())
            && self.groups.last().is_some_and(|group| is_last(&group.bytes))
    }

    /// The first piece starts where the file does, and may be empty.
    fn pieces(&self, trust: Trust) -> Vec<Piece<'_>> {
        let mut pieces = Vec::new();
        let mut piece = Piece::new();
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
type Piece<'copy> = BTreeMap<usize, &'copy [u8]>;

fn length(piece: &Piece) -> usize {
    piece.last_key_value().map_or(0, |(last, _)| last + 1)
}

fn is_last(group: &[u8]) -> bool {
    group.len() <= GROUP
}

/// The file of which `copies` are damaged copies. `None` if any two differ where both are intact,
/// if some part is intact in none, or if it is not certain where an intact part belongs.
pub fn mend(copies: &[&Found]) -> Option<TapeFile> {
    let name = copies.first()?.file.name;
    let parts = copies.iter().map(|copy| &copy.intact_parts).filter(|parts| !parts.is_empty());
    let parts: Vec<&IntactParts> = parts.collect();
    let layout = parts.first()?.layout;
    if copies.iter().any(|copy| copy.file.name != name)
        || parts.iter().any(|parts| parts.layout != layout)
    {
        return None;
    }
    let attempt = |trust: Trust| {
        let copies: Vec<_> = parts.iter().map(|parts| parts.pieces(trust)).collect();
        read_back(layout, name, &assemble(layout, &copies)?)
    };
    let counted_copies = parts.iter().filter(|parts| parts.is_counted()).count();
    match layout {
        // Running checksums show where a count was wrong.
        Layout::Blocks => attempt(Trust::All).or_else(|| attempt(Trust::Nothing)),
        // Cells have none, so there only a second count can bear out the first.
        Layout::Cells if counted_copies >= 2 => attempt(Trust::All),
        Layout::Cells => attempt(Trust::DropoutsOnly),
    }
}

fn assemble<'copy>(layout: Layout, copies: &[Vec<Piece<'copy>>]) -> Option<Piece<'copy>> {
    let mut file = Piece::new();
    let mut loose = Vec::new();
    for pieces in copies {
        file.extend(&pieces[0]);
        loose.extend(&pieces[1..]);
    }
    while let Some((index, offset)) = (0..loose.len())
        .find_map(|index| Some((index, certain_offset(layout, &file, loose[index])?)))
    {
        file.extend(loose.remove(index).iter().map(|(at, &group)| (offset + at, group)));
    }
    let is_covered = file.len() == length(&file) && is_last(file.last_key_value()?.1);
    (is_covered && copies.iter().all(|pieces| is_copy_of(&file, pieces))).then_some(file)
}

/// Where `piece` belongs, if what it shares with `file` can mean only one place.
fn certain_offset(layout: Layout, file: &Piece, piece: &Piece) -> Option<usize> {
    let is_borne_out = |&offset: &usize| {
        let mut shared = Vec::new();
        for (at, group) in piece {
            match file.get(&(offset + at)) {
                Some(known) if known != group => return false,
                Some(_) => shared.push(*group),
                None => {}
            }
        }
        // Cells repeat, and so does the padding of reserve keys.
        let is_telling = |group: &&[u8]| match layout {
            _ if is_last(group) => true,
            Layout::Blocks => group[..GROUP] != [0; GROUP],
            Layout::Cells => *group != shared[0],
        };
        shared.iter().any(is_telling)
    };
    let mut offsets = (0..length(file)).filter(is_borne_out);
    let offset = offsets.next()?;
    offsets.next().is_none().then_some(offset)
}

/// Whether all of a copy's pieces are found in `file`, in their order.
fn is_copy_of(file: &Piece, pieces: &[Piece]) -> bool {
    let mut earliest = 0;
    for (index, piece) in pieces.iter().enumerate() {
        let latest = if index == 0 { 0 } else { length(file) };
        let agrees = |offset: &usize| {
            piece.iter().all(|(at, group)| file.get(&(offset + at)) == Some(group))
        };
        let Some(offset) = (earliest..=latest).find(agrees) else { return false };
        earliest = offset + length(piece);
    }
    true
}

/// Reading the result afresh checks its running checksums and its lines across the joins.
fn read_back(layout: Layout, name: Text, file: &Piece) -> Option<TapeFile> {
    let mut bytes = record::header(layout, name).bytes;
    bytes.extend(file.values().copied().flatten());
    let [found] = <[Found; 1]>::try_from(read_tap(&bytes).files).ok()?;
    found.damage.is_empty().then_some(found.file)
}
