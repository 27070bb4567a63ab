//! Makes one intact file of damaged copies, where their intact parts agree and together cover it.
//!
//! The unit is a group of 8 bytes with its checksum. The result is used only if all of these hold:
//!
//! - Every group is intact in some copy, and the copies agree wherever two are intact.
//! - It is certain where each intact stretch belongs. After a dropout, the time that has passed
//!   tells the place. After a cut, the stretch must match another copy in one place only, over at
//!   least a group of a program, two different cells, or the end mark.
//! - The whole passes its checksums and makes lines.

use super::intact::{GroupRun, IntactParts, Trust, is_last, length};
use super::record::{self, GROUP};
use super::{Found, RecordFormat, read_tap};
use crate::computer::memory::Text;
use crate::computer::tape_file::TapeFile;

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
        RecordFormat::Blocks => attempt(Trust::All).or_else(|| attempt(Trust::Nothing)),
        // Cells have no running checksum, so only a second copy's count can confirm the first.
        RecordFormat::Cells if counted_copies >= 2 => attempt(Trust::All),
        RecordFormat::Cells => attempt(Trust::DropoutsOnly),
    }
}

fn assemble<'copy>(
    layout: RecordFormat,
    copies: &[Vec<GroupRun<'copy>>],
) -> Option<GroupRun<'copy>> {
    let mut file = GroupRun::new();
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
fn certain_offset(layout: RecordFormat, file: &GroupRun, piece: &GroupRun) -> Option<usize> {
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
            RecordFormat::Blocks => group[..GROUP] != [0; GROUP],
            RecordFormat::Cells => *group != shared[0],
        };
        shared.iter().any(is_telling)
    };
    let mut offsets = (0..length(file)).filter(is_borne_out);
    let offset = offsets.next()?;
    offsets.next().is_none().then_some(offset)
}

/// Whether all of a copy's pieces are found in `file`, in their order.
fn is_copy_of(file: &GroupRun, pieces: &[GroupRun]) -> bool {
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
fn read_back(layout: RecordFormat, name: Text, file: &GroupRun) -> Option<TapeFile> {
    let mut bytes = record::header(layout, name).bytes;
    bytes.extend(file.values().copied().flatten());
    let [found] = <[Found; 1]>::try_from(read_tap(&bytes).files).ok()?;
    found.damage.is_empty().then_some(found.file)
}
