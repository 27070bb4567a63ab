//! Finds the files in a stream of nibbles, and finds its way again after damage.

use std::time::Duration;

use super::record::{self, DATA_IDENT, END, GROUP, GROUPS_PER_BLOCK, PROGRAM_IDENT, checksum};
use super::salvage::{self, Body, Byte};
use super::{BITS_PER_SECOND, Content, Damage, Foreign, Found, Nibble, Tape, TapeFile};
use crate::memory::{ReserveKeys, Text, Value};

/// In nibbles: a group with its checksum, and the ident before the name's group.
const CHECKED_GROUP: usize = 2 * (GROUP + 1);
const HEADER: usize = 2 + CHECKED_GROUP;
const NIBBLE_SECONDS: f32 = 10.0 / BITS_PER_SECOND as f32;
/// A longer wait than this between nibbles is a gap in the signal, or a loss of it.
const GAP_SECONDS: f32 = 3.0 * NIBBLE_SECONDS;
/// Far more than any file: the machine holds 1424 steps or 204 cells.
const MAX_FILE_NIBBLES: usize = 40_000;

pub fn is_tap(bytes: &[u8]) -> bool {
    let Some(head) = bytes.get(..HEADER / 2) else { return false };
    // The first byte could open a Shift-JIS title, but text has no zeros.
    matches!(head[0], PROGRAM_IDENT | DATA_IDENT)
        && (bytes.contains(&0) || read_tap(head).files.len() == 1)
}

/// Times are those of the bytes sent back to back, since a `.tap` file has no gaps.
pub fn read_tap(bytes: &[u8]) -> Tape {
    let values = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xF]);
    let nibble = |(index, value)| Nibble { value, seconds: index as f32 * NIBBLE_SECONDS };
    scan(&values.enumerate().map(nibble).collect::<Vec<_>>())
}

pub(super) fn scan(nibbles: &[Nibble]) -> Tape {
    let mut stream = Stream { nibbles, position: 0 };
    let mut tape = Tape::default();
    while stream.position < nibbles.len() {
        let start = stream.position;
        let (ident, name, mut damage) = if let Some((ident, name)) = stream.header_at(start) {
            stream.position += HEADER;
            (ident, name, Vec::new())
        } else if let Some(foreign) = stream.foreign_at(start) {
            tape.foreign = Some(foreign);
            stream.position = stream.next_header(start);
            continue;
        } else if stream.is_unnamed_file_at(start) {
            let description = "the header, with the file's name, is unreadable".into();
            let damage = vec![Damage { time: stream.time(start), description }];
            (stream.guess_ident(start), Text::EMPTY, damage)
        } else {
            stream.position += 1;
            continue;
        };
        let content = match ident {
            DATA_IDENT => stream.read_data(&mut damage),
            _ => salvage::content(&stream.read_body(), &mut damage),
        };
        tape.files.push(Found {
            time: stream.time(start),
            file: TapeFile { name, content },
            damage,
        });
        stream.position = stream.position.max(start + 1);
    }
    tape
}

struct Stream<'tape> {
    nibbles: &'tape [Nibble],
    position: usize,
}

impl Stream<'_> {
    fn byte(&self, at: usize) -> Option<u8> {
        Some(self.nibbles.get(at)?.value << 4 | self.nibbles.get(at + 1)?.value)
    }

    fn time(&self, at: usize) -> Duration {
        let nibble = self.nibbles.get(at).or(self.nibbles.last());
        Duration::from_secs_f32(nibble.map_or(0.0, |nibble| nibble.seconds))
    }

    fn follows_gap(&self, at: usize) -> bool {
        let pair = at.checked_sub(1).and_then(|before| self.nibbles.get(before..=at));
        pair.is_none_or(|pair| pair[1].seconds - pair[0].seconds > GAP_SECONDS)
    }

    fn is_unbroken(&self, at: usize, length: usize) -> bool {
        (at + 1..at + length).all(|later| !self.follows_gap(later))
    }

    /// The group at `at`, if its checksum agrees when counted on from `sum`.
    fn group(&self, at: usize, sum: u8) -> Option<[u8; GROUP]> {
        let expected = self.byte(at + 2 * GROUP)?;
        let group = std::array::from_fn(|index| self.byte(at + 2 * index).unwrap_or_default());
        (checksum(sum, &group) == expected && self.is_unbroken(at, CHECKED_GROUP)).then_some(group)
    }

    fn header_at(&self, at: usize) -> Option<(u8, Text)> {
        let ident = self.byte(at).filter(|&ident| matches!(ident, PROGRAM_IDENT | DATA_IDENT))?;
        match record::decode_cell(self.group(at + 2, 0)?) {
            Some(Value::Text(name)) if self.is_unbroken(at, HEADER) => Some((ident, name)),
            _ => None,
        }
    }

    fn next_header(&self, from: usize) -> usize {
        (from + 1..self.nibbles.len())
            .find(|&at| self.header_at(at).is_some())
            .unwrap_or(self.nibbles.len())
    }

    /// Later Sharps frame their nibbles as we do, but closer together, and have other idents.
    fn foreign_at(&self, at: usize) -> Option<Foreign> {
        let header = self.nibbles.get(at..at + HEADER)?;
        let is_closer = header[1].seconds - header[0].seconds < 0.75 * NIBBLE_SECONDS;
        let is_named = matches!(self.byte(at + 2 * GROUP), Some(0x5F | 0xF5));
        match header[0].value {
            _ if !(self.follows_gap(at)
                && self.is_unbroken(at, HEADER)
                && (is_closer || is_named)) =>
            {
                None
            }
            0x2 => Some(Foreign::Pc1251),
            0x7 => Some(Foreign::Pc1401),
            _ => None,
        }
    }

    /// Hiss and speech make stray nibbles, but never this many at the machine's own pace.
    fn is_unnamed_file_at(&self, at: usize) -> bool {
        let is_on_pace = |pair: &[Nibble]| {
            (0.75..1.35).contains(&((pair[1].seconds - pair[0].seconds) / NIBBLE_SECONDS))
        };
        let Some(run) = self.nibbles.get(at..at + CHECKED_GROUP) else { return false };
        run.windows(2).all(is_on_pace)
            && (1..CHECKED_GROUP).all(|later| self.header_at(at + later).is_none())
    }

    /// Cells each have a checksum of their own, where a program's runs on.
    fn guess_ident(&self, at: usize) -> u8 {
        let has_cells = (at..at + 2 * HEADER).any(|first| {
            (0..3).all(|index| self.group(first + index * CHECKED_GROUP, 0).is_some())
        });
        if has_cells { DATA_IDENT } else { PROGRAM_IDENT }
    }

    /// The first place after `from` that is trustworthy, the next header, or the end.
    fn recover(&self, from: usize, is_trustworthy: impl Fn(usize) -> bool) -> usize {
        let places = from + 1..self.nibbles.len();
        let limit = from + MAX_FILE_NIBBLES;
        let found = |&at: &usize| at >= limit || self.header_at(at).is_some() || is_trustworthy(at);
        places.into_iter().find(found).unwrap_or(self.nibbles.len())
    }

    fn is_over(&self, start: usize) -> bool {
        self.byte(self.position).is_none()
            || self.position - start >= MAX_FILE_NIBBLES
            || self.header_at(self.position).is_some()
    }

    /// Whether the end mark is at `at`, with silence, the next file or nothing after it.
    fn ends_at(&self, at: usize) -> bool {
        // The click of a recorder stopping can add a nibble or two.
        let is_last = || !self.is_unbroken(at + 1, 4) || self.header_at(at + 2).is_some();
        self.byte(at) == Some(END) && is_last()
    }

    fn read_data(&mut self, damage: &mut Vec<Damage>) -> Content {
        let (start, mut cells) = (self.position, Vec::new());
        loop {
            let at = self.position;
            let group = self.group(at, 0);
            // A stale cell may begin with the end mark, but then no silence follows.
            if self.ends_at(at) || (self.byte(at) == Some(END) && group.is_none()) {
                self.position += 2;
                return Content::Data(cells);
            }
            if self.is_over(start) {
                damage.push(Damage { time: self.time(at), description: salvage::CUT_SHORT.into() });
                return Content::Data(cells);
            }
            // Assumed: stale program bytes load as 0, like a cell that a program has freed.
            cells.push(group.and_then(record::decode_cell).unwrap_or_default());
            self.position = match group {
                Some(_) => at + CHECKED_GROUP,
                None => {
                    let description = format!("cell {} of the file is unreadable", cells.len());
                    damage.push(Damage { time: self.time(at), description });
                    let is_boundary =
                        |next| self.follows_gap(next) || (next - at).is_multiple_of(CHECKED_GROUP);
                    self.recover(at, |next| {
                        is_boundary(next) && (self.group(next, 0).is_some() || self.ends_at(next))
                    })
                }
            };
        }
    }

    fn read_body(&mut self) -> Body {
        let start = self.position;
        let mut body = Body::default();
        // Lost after damage, when either start of the checksum is allowed.
        let mut groups = Some(0);
        loop {
            let at = self.position;
            if let Some(length) = self.last_group_length(at, &body.bytes) {
                self.take_bytes(&mut body, at..at + 2 * length, true);
                self.position = at + 2 * length + 2;
                return body;
            }
            if self.is_over(start) {
                body.cut_at = Some(self.time(at.saturating_sub(1)));
                return body;
            }
            let is_sound = match groups {
                Some(count) if count % GROUPS_PER_BLOCK == 0 => self.group(at, 0).is_some(),
                Some(_) => self.continues_sum(at),
                None => self.is_group(at),
            };
            if is_sound {
                self.take_bytes(&mut body, at..at + CHECKED_GROUP, true);
                self.position += CHECKED_GROUP;
                groups = groups.map(|count| count + 1);
                continue;
            }
            groups = None;
            let has_ended = |next: usize| next >= at + 2 && self.ends_at(next - 2);
            self.position =
                self.recover(at, |next| has_ended(next) || self.is_back_in_step(at, next));
            let ended = self.position >= at + 2 && self.ends_at(self.position - 2);
            self.take_bytes(&mut body, at..self.position - 2 * usize::from(ended), false);
            if ended {
                return body;
            }
        }
    }

    fn continues_sum(&self, at: usize) -> bool {
        at.checked_sub(2).and_then(|before| self.group(at, self.byte(before)?)).is_some()
    }

    fn is_group(&self, at: usize) -> bool {
        self.continues_sum(at) || self.group(at, 0).is_some()
    }

    /// One checksum agrees by chance too often, unless it is also where one was due.
    fn is_back_in_step(&self, lost_at: usize, at: usize) -> bool {
        let is_due = || {
            (at - lost_at).is_multiple_of(CHECKED_GROUP) && self.is_unbroken(lost_at, at - lost_at)
        };
        self.is_group(at) && (is_due() || self.is_group(at + CHECKED_GROUP))
    }

    /// How many bytes come before the end mark, if it is within this group. They have no
    /// checksum. The mark follows the end of a line, or the 48 bytes of the reserve keys.
    fn last_group_length(&self, at: usize, before: &[Byte]) -> Option<usize> {
        (0..GROUP).find(|&length| {
            let end = at + 2 * length;
            let previous =
                if length == 0 { before.last().map(|byte| byte.value) } else { self.byte(end - 2) };
            self.ends_at(end)
                && self.is_unbroken(at, 2 * length + 2)
                && (previous.is_none_or(|byte| byte == 0)
                    || before.len() + length == ReserveKeys::STEPS)
        })
    }

    /// Takes the bytes of a stretch that starts with a group, leaving out its checksums.
    fn take_bytes(&self, body: &mut Body, stretch: std::ops::Range<usize>, is_sound: bool) {
        let places = (stretch.start..stretch.end.saturating_sub(1)).step_by(2).enumerate();
        for (_, at) in places.filter(|(index, _)| index % (GROUP + 1) < GROUP) {
            body.bytes.extend(self.byte(at).map(|value| Byte {
                value,
                time: self.time(at),
                is_sound,
            }));
        }
        if !is_sound {
            body.first_fault.get_or_insert(self.time(stretch.start));
        }
    }
}
