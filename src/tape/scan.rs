//! Finds where files start in a stream of nibbles, and tells them from noise.

use super::groups::read_body;
use super::intact::IntactParts;
use super::record::{DATA_IDENT, GROUP, PROGRAM_IDENT};
use super::stream::{CHECKED_GROUP, HEADER, NIBBLE_BITS, Stream};
use super::{BITS_PER_SECOND, Damage, Foreign, Found, Nibble, RecordFormat, Tape, salvage, seams};
use crate::computer::memory::Text;
use crate::computer::tape_file::TapeFile;

/// The nibbles of the shortest line and the end mark.
const SHORTEST_BODY: usize = 10;
/// A gap between cells is shorter than this, and one between blocks longer.
const LONGEST_CELL_GAP: f64 = 600.0;
/// The shortest leader, in bits. Pocket Tools sends 250, and a real machine 2050.
const SHORTEST_LEADER: f64 = 200.0;
const LONGEST_LEADER: f64 = 2200.0;

/// The longest silence within a file, in seconds. This is twice the gap between its blocks.
const LONGEST_SILENCE: f32 = 8.0;
const AFTER_END_MARK: f32 = 0.5;

pub fn is_tap(bytes: &[u8]) -> bool {
    let Some(head) = bytes.get(..HEADER / 2) else { return false };
    // The first byte could open a Shift-JIS title, but text has no zeros.
    matches!(head[0], PROGRAM_IDENT | DATA_IDENT)
        && (bytes.contains(&0) || read_tap(head).files.len() == 1)
}

/// Times are those of the bytes sent back to back, since a `.tap` file has no gaps.
pub fn read_tap(bytes: &[u8]) -> Tape {
    let values = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xF]);
    let nibble = |(index, value)| {
        let clock = index as f64 * NIBBLE_BITS;
        let seconds = (clock / f64::from(BITS_PER_SECOND)) as f32;
        Nibble { value, seconds, clock, tone_so_far: 0.0, follows_tone: false, margin: 1.0 }
    };
    let nibbles: Vec<Nibble> = values.enumerate().map(nibble).collect();
    scan(&Stream::new(&nibbles, false)).0
}

pub(super) fn scan_recording(nibbles: &[Nibble]) -> Tape {
    scan(&Stream::new(nibbles, true)).0
}

/// Takes the files that have ended out of the `nibbles` of a recording that is `now` seconds long.
/// Also returns the name of a file that has begun and not ended.
pub(super) fn take_ended(nibbles: &mut Vec<Nibble>, now: f32) -> (Tape, Option<Text>) {
    let stream = Stream::new(nibbles, true);
    let (mut tape, mut ends) = scan(&stream);
    let age = |at: usize| now - nibbles[at].seconds;
    let latest_signal = (3..=nibbles.len()).rfind(|&end| stream.is_clear(end - 3..end));
    let is_quiet = latest_signal.is_none_or(|end| age(end - 1) > LONGEST_SILENCE);
    let may_go_on = |last: &mut Found| match ends.last() {
        // Until something follows it, a byte of the file may pass for the end mark.
        Some(&end) if last.is_intact() => age(end - 1) < AFTER_END_MARK,
        _ => !is_quiet,
    };
    let under_way = tape.files.pop_if(may_go_on);
    let done = if under_way.is_some() {
        ends.pop();
        ends.last().copied().unwrap_or(0)
    } else {
        let stale = nibbles.partition_point(|nibble| now - nibble.seconds > LONGEST_SILENCE);
        ends.last().map_or(stale, |&end| end.max(stale))
    };
    nibbles.drain(..done);
    (tape, under_way.filter(|found| found.has_header).map(|found| found.file.name))
}

/// Also returns where each file ends.
fn scan(stream: &Stream) -> (Tape, Vec<usize>) {
    let mut ends = Vec::new();
    let mut tape = Tape::default();
    let mut at = 0;
    while at < stream.nibbles.len() {
        let (found, end) = if let Some((layout, name)) = stream.header_at(at) {
            read_file(&stream.held_to_header(at), at, layout, Some(name))
        } else if let Some(foreign) = foreign_at(stream, at) {
            tape.foreign = Some(foreign);
            let mut later = at + 1..stream.nibbles.len();
            at = later.find(|&at| stream.header_at(at).is_some()).unwrap_or(later.end);
            continue;
        } else if is_unnamed_file_at(stream, at) || is_garbled_header_at(stream, at) {
            read_file(stream, at, guess_layout(stream, at), None)
        } else {
            at += 1;
            continue;
        };
        tape.files.push(found);
        at = end.max(at + 1);
        ends.push(at);
    }
    (tape, ends)
}

/// The file at `at`, and where it ends. It has no `name` if its header is lost.
fn read_file(
    stream: &Stream,
    at: usize,
    layout: RecordFormat,
    name: Option<Text>,
) -> (Found, usize) {
    let time = stream.time(at);
    let body = read_body(stream, layout, if name.is_some() { at + HEADER } else { at });
    let seams = seams::judge(stream, layout, &body, name.is_some());
    let mut salvaged = match layout {
        RecordFormat::Blocks => salvage::blocks(stream, &body, seams),
        RecordFormat::Cells => salvage::cells(stream, &body, seams),
    };
    if name.is_none() {
        // A break is dated by the nibble before it, which here is no part of the file.
        salvaged.damage.iter_mut().for_each(|damage| damage.time = damage.time.max(time));
        let description = "the header, with the file's name, is unreadable".into();
        salvaged.damage.insert(0, Damage { time, description });
    }
    let intact_parts = match salvaged.damage.is_empty() {
        true => IntactParts::default(),
        false => IntactParts::new(stream, layout, &body, &salvaged),
    };
    let file = TapeFile { name: name.unwrap_or(Text::EMPTY), content: salvaged.content };
    let has_header = name.is_some();
    (Found { time, file, has_header, damage: salvaged.damage, intact_parts }, body.nibbles.end)
}

/// Later Sharps frame their nibbles as we do, but closer together, and have other idents.
fn foreign_at(stream: &Stream, at: usize) -> Option<Foreign> {
    let header = at..at + HEADER;
    let foreign = match stream.nibbles[at].value {
        0x2 => Foreign::Pc1251,
        0x7 => Foreign::Pc1401,
        _ => return None,
    };
    let is_closer = stream.wait_before(at + 1)? < 0.75 * NIBBLE_BITS;
    let is_named = matches!(stream.byte(at + 2 * GROUP), Some(0x5F | 0xF5));
    let is_header = (at == 0 || stream.nibbles[at].follows_tone)
        && stream.is_unbroken(header.clone())
        && is_mostly_clear(stream, at, HEADER);
    (is_header && (is_closer || is_named)).then_some(foreign)
}

fn is_mostly_clear(stream: &Stream, at: usize, length: usize) -> bool {
    stream.count_clear(at..at + length) >= length * 3 / 4
}

/// Hum, speech and music make stray nibbles, and hum even makes them at the machine's pace. But
/// they are not clear, and they neither follow a steady tone nor add up to a checksum.
fn is_unnamed_file_at(stream: &Stream, at: usize) -> bool {
    let is_run = |length: usize| stream.is_on_pace(at..at + length);
    let meets_header = || (1..CHECKED_GROUP).any(|later| stream.header_at(at + later).is_some());
    if !is_run(SHORTEST_BODY) || meets_header() {
        return false;
    }
    if !stream.has_gaps {
        return is_run(CHECKED_GROUP);
    }
    let is_varied = |at: usize, length: usize| {
        stream.nibbles[at..at + length].windows(2).any(|pair| pair[0].value != pair[1].value)
    };
    let opens_burst = stream.nibbles[at].follows_tone
        && stream.is_clear(at..at + SHORTEST_BODY)
        && (is_varied(at, SHORTEST_BODY) || stream.starts_sum(at));
    let is_checked = |first: usize| {
        (stream.starts_sum(first)
            || stream.continues_sum(first)
            || stream.ends_at(first + CHECKED_GROUP - 2))
            && is_run(first - at + CHECKED_GROUP)
            && stream.is_clear(first..first + CHECKED_GROUP)
            && is_varied(first, CHECKED_GROUP)
    };
    opens_burst || (at..at + CHECKED_GROUP + 2).any(is_checked)
}

/// Whether a leader ends at `at` in something like a header, however unclear.
fn is_garbled_header_at(stream: &Stream, at: usize) -> bool {
    let nibble = stream.nibbles[at];
    let tone_before = at.checked_sub(1).map_or(0.0, |before| stream.nibbles[before].tone_so_far);
    let tone = nibble.tone_so_far - tone_before;
    // Tone that runs on from the last nibble may be the end of the file before.
    let is_leader = nibble.follows_tone
        && tone > SHORTEST_LEADER
        && stream.wait_before(at).is_none_or(|wait| wait > tone + 2.0 * NIBBLE_BITS);
    let on_pace = || (at + 1..at + HEADER).filter(|&later| stream.follows_closely(later)).count();
    // If a header follows, this was only noise in that header's leader.
    let header_follows = || {
        (at..stream.nibbles.len())
            .take_while(|&later| stream.bits_between(at, later) < LONGEST_LEADER)
            .any(|later| stream.header_at(later).is_some())
    };
    is_leader && on_pace() >= HEADER / 2 && !header_follows()
}

/// Cells each have a checksum of their own, where a program's runs on.
fn guess_layout(stream: &Stream, at: usize) -> RecordFormat {
    let is_cell = |first: usize| {
        let next = first + CHECKED_GROUP;
        if !stream.has_gaps {
            return (0..3).all(|index| stream.starts_sum(first + index * CHECKED_GROUP));
        }
        // A program has such a group and gap too, in its name, but then a longer burst.
        stream.starts_sum(first)
            && !stream.follows_closely(next)
            && stream.wait_before(next).is_some_and(|wait| wait < LONGEST_CELL_GAP)
            && stream.nibbles[next].follows_tone
            && (stream.ends_at(next)
                || (stream.starts_sum(next) && !stream.follows_closely(next + CHECKED_GROUP)))
    };
    if (at..at + 2 * HEADER).any(is_cell) { RecordFormat::Cells } else { RecordFormat::Blocks }
}
