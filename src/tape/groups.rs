//! Finds the intact groups of one file, and finds its way again after damage.

use std::ops::Range;

use super::RecordFormat;
use super::record::{END, GROUP};
use super::stream::{CHECKED_GROUP, Stream};

/// Far more than any file: the machine holds 1424 steps or 204 cells.
const MAX_FILE_NIBBLES: usize = 40_000;
/// A cell and its gap, with room to spare, but less than a leader and a header.
const NEXT_CELL_BITS: f64 = 330.0;

/// Bytes that nothing speaks against.
#[derive(Clone, Debug)]
pub(super) struct Group {
    /// The group's place in the stream: eight bytes and their checksum, unless it is the last
    /// group.
    pub nibbles: Range<usize>,
    /// The last has up to seven bytes, no checksum, and the end mark.
    pub is_last: bool,
}

impl Group {
    /// The group's nibbles without the checksum or the end mark.
    pub fn content(&self) -> Range<usize> {
        self.nibbles.start..self.nibbles.end - 2
    }
}

/// All of a file that follows its header.
pub(super) struct Body {
    /// The body's place in the stream, damage included.
    pub nibbles: Range<usize>,
    pub groups: Vec<Group>,
    /// Whether the body stops without an end mark.
    pub is_cut_short: bool,
}

impl Body {
    /// Where the last intact group ends.
    pub fn sound_end(&self) -> usize {
        self.groups.last().map_or(self.nibbles.start, |group| group.nibbles.end)
    }
}

pub(super) fn read_body(stream: &Stream, layout: RecordFormat, start: usize) -> Body {
    let mut body = Body { nibbles: start..start, groups: Vec::new(), is_cut_short: true };
    let limit = stream.nibbles.len().min(start + MAX_FILE_NIBBLES);
    while body.nibbles.end < limit && body.is_cut_short {
        let at = body.nibbles.end;
        let due = body.sound_end();
        let group = match layout {
            RecordFormat::Blocks => block_group(stream, at, due),
            RecordFormat::Cells => cell_group(stream, at, due),
        };
        if stream.header_at(at).is_some() {
            break;
        } else if let Some(group) = group {
            body.nibbles.end = group.nibbles.end;
            body.is_cut_short = !group.is_last;
            body.groups.push(group);
        } else if layout == RecordFormat::Blocks
            && stream.ends_at(at)
            && stream.is_clear(at..at + 2)
        {
            body.nibbles.end += 2;
            body.is_cut_short = false;
        } else {
            body.nibbles.end += 1;
        }
    }
    body
}

/// Whether no nibble has been lost or gained since a group was `due`, and another is due `at`.
fn is_in_step(stream: &Stream, at: usize, due: usize) -> bool {
    at == due || ((at - due).is_multiple_of(CHECKED_GROUP) && stream.is_on_pace(due..at + 1))
}

fn block_group(stream: &Stream, at: usize, due: usize) -> Option<Group> {
    let follows_gap = |at: usize| stream.nibbles.get(at).is_some_and(|nibble| nibble.follows_tone);
    // The end mark is looked for first, since in a `.tap` file the mark and the next header may
    // pass a checksum by chance.
    if let Some(last) = last_group(stream, at) {
        return (follows_gap(at) || is_in_step(stream, at, due)).then_some(last);
    }
    let is_summed = |at: usize| stream.starts_sum(at) || stream.continues_sum(at);
    let next = at + CHECKED_GROUP;
    // One checksum agrees by chance too often, unless something else bears it out.
    let is_borne_out = || {
        is_in_step(stream, at, due)
            || is_summed(next)
            || last_group(stream, next).is_some()
            || follows_gap(next)
    };
    (is_summed(at) && is_borne_out()).then_some(Group { nibbles: at..next, is_last: false })
}

fn last_group(stream: &Stream, at: usize) -> Option<Group> {
    let mark = (0..GROUP).map(|length| at + 2 * length).find(|&mark| stream.ends_at(mark))?;
    // The mark vouches for itself, but the bytes before it have no checksum.
    let is_intact = stream.is_on_pace(at..mark + 2) && stream.is_trusted(at..mark);
    is_intact.then_some(Group { nibbles: at..mark + 2, is_last: true })
}

fn cell_group(stream: &Stream, at: usize, due: usize) -> Option<Group> {
    let next = at + CHECKED_GROUP;
    let mark = Group { nibbles: at..at + 2, is_last: true };
    let cell = Group { nibbles: at..next, is_last: false };
    if stream.has_gaps {
        if stream.follows_closely(at) && at != due {
            return None;
        }
        if stream.ends_at(at) && !more_cells_follow(stream, at) {
            return Some(mark);
        }
        // Zeros pass a checksum however they are spliced, so a cell must also stop where it should.
        return (stream.starts_sum(at) && !stream.follows_closely(next)).then_some(cell);
    }
    let is_followed = stream.starts_sum(next) || stream.ends_at(next);
    // Padding may follow the end mark.
    let is_padded_end = stream.byte(at) == Some(END) && !stream.starts_sum(at) && !is_followed;
    if stream.ends_at(at) || (at == due && is_padded_end) {
        return Some(mark);
    }
    (stream.starts_sum(at) && is_in_step(stream, at, due)).then_some(cell)
}

/// A cell of stale program bytes may begin with the end mark, and a dropout may hide its rest.
fn more_cells_follow(stream: &Stream, mark: usize) -> bool {
    (mark + 2..stream.nibbles.len())
        .take_while(|&at| stream.bits_between(mark, at) < NEXT_CELL_BITS)
        .take_while(|&at| stream.header_at(at).is_none())
        .any(|at| stream.nibbles[at].follows_tone && (stream.starts_sum(at) || stream.ends_at(at)))
}
