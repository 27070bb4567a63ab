//! Makes one sound file of damaged copies, where their sound parts agree and together cover it.

use std::collections::BTreeMap;

use super::groups::Group;
use super::record::{self, GROUP};
use super::salvage::Salvaged;
use super::seams::Seam;
use super::stream::Stream;
use super::{Found, Layout, TapeFile, read_tap};
use crate::memory::Text;

/// The groups of a damaged file that can be trusted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct SoundParts {
    layout: Layout,
    groups: Vec<SoundGroup>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct SoundGroup {
    /// As on the tape, with the checksum or the end mark.
    bytes: Vec<u8>,
    /// How many groups are missing just before it; `None` if the tape's timing does not tell.
    lost_before: Option<usize>,
}

impl SoundParts {
    pub fn new(stream: &Stream, layout: Layout, groups: &[Group], salvaged: &Salvaged) -> Self {
        let mut sound = Vec::new();
        let mut lost_before = Some(0);
        for (group, seam) in groups.iter().zip(&salvaged.seams) {
            let lost = match *seam {
                Seam::Sound | Seam::Blemished => Some(0),
                Seam::Broken { lost, .. } => lost,
            };
            lost_before = lost_before.zip(lost).map(|(earlier, lost)| earlier + lost);
            let nibbles = group.nibbles.clone();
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
                sound.push(SoundGroup { bytes: stream.bytes(nibbles), lost_before });
                lost_before = Some(0);
            }
        }
        Self { layout, groups: sound }
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    /// The first piece starts where the file does, and may be empty.
    fn pieces(&self, trusts_timing: bool) -> Vec<Piece<'_>> {
        let mut pieces = Vec::new();
        let mut piece = Piece::new();
        for group in &self.groups {
            let index = match group.lost_before.filter(|&lost| trusts_timing || lost == 0) {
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

/// Groups whose distances from each other are known, by their index from the piece's start.
type Piece<'copy> = BTreeMap<usize, &'copy [u8]>;

fn length(piece: &Piece) -> usize {
    piece.last_key_value().map_or(0, |(last, _)| last + 1)
}

fn is_last(group: &[u8]) -> bool {
    group.len() <= GROUP
}

/// The file of which `copies` are damaged copies. `None` if any two differ where both are sound,
/// if some part is sound in none, or if it is not certain where a sound part belongs.
pub fn mend(copies: &[&Found]) -> Option<TapeFile> {
    let name = copies.first()?.file.name;
    let parts = copies.iter().map(|copy| &copy.sound_parts).filter(|parts| !parts.is_empty());
    let parts: Vec<&SoundParts> = parts.collect();
    let layout = parts.first()?.layout;
    if copies.iter().any(|copy| copy.file.name != name)
        || parts.iter().any(|parts| parts.layout != layout)
    {
        return None;
    }
    let attempt = |trusts_timing: bool| {
        let copies: Vec<_> = parts.iter().map(|parts| parts.pieces(trusts_timing)).collect();
        read_back(layout, name, &assemble(layout, &copies)?)
    };
    // A cut can leave the time of whole groups by chance. But to data, a differing count may be
    // the only sign of another version.
    attempt(true).or_else(|| (layout == Layout::Blocks).then(|| attempt(false))?)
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
