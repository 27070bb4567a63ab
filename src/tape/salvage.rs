//! Makes a file's content of its groups, saving what it can and saying where it is damaged.

use std::ops::Range;

use super::Damage;
use super::groups::Body;
use super::record::{self, GROUP};
use super::seams::Seam;
use super::stream::Stream;
use crate::computer::charset::Code;
use crate::computer::memory::{Line, LineNumber, Program, ReserveKeys, Value};
use crate::computer::tape_file::Content;

const CUT_SHORT: &str = "the recording stops before the end of the file";

pub(super) struct Salvaged {
    pub content: Content,
    /// In the order of the tape.
    pub damage: Vec<Damage>,
    /// The seam before each group, revised by what the content shows.
    pub seams: Vec<Seam>,
    /// Stretches of the stream that passed their checksums, but cannot be right.
    pub malformed: Vec<Range<usize>>,
}

fn damage_at(stream: &Stream, at: usize, description: impl Into<String>) -> Damage {
    Damage { time: stream.time(at), description: description.into() }
}

pub(super) fn cells(stream: &Stream, body: &Body, seams: Vec<Seam>) -> Salvaged {
    let mut cells = Vec::new();
    let mut damage = Vec::new();
    let mut due = body.nibbles.start;
    for (group, seam) in body.groups.iter().zip(&seams) {
        if let Seam::Broken { cause, lost } = *seam {
            let next = cells.len() + 1;
            let description = match lost {
                Some(1) => format!("cell {next} of the file is unreadable"),
                Some(lost) => {
                    format!("cells {next} to {} of the file are unreadable", next + lost - 1)
                }
                None => {
                    format!("{cause}, and from cell {next} of the file on, cells may be missing")
                }
            };
            let has_remains = stream.holds_signal(due..group.nibbles.start);
            damage.push(damage_at(
                stream,
                if has_remains { due } else { due.saturating_sub(1) },
                description,
            ));
            // Later cells keep their numbers.
            cells.resize(cells.len() + lost.unwrap_or(usize::from(has_remains)), Value::default());
        }
        if let Ok(bytes) = stream.bytes(group.content()).try_into() {
            // Assumed: stale program bytes load as 0, like a cell that a program has freed.
            cells.push(record::decode_cell(bytes).unwrap_or_default());
        }
        due = group.nibbles.end;
    }
    if body.is_cut_short {
        damage.push(damage_at(stream, due.saturating_sub(1), CUT_SHORT));
    }
    Salvaged { content: Content::Data(cells), damage, seams, malformed: Vec::new() }
}

#[derive(Clone, Copy)]
struct Byte {
    value: u8,
    /// The byte's place in the stream.
    at: usize,
    /// Whether the byte belongs to an intact group.
    is_intact: bool,
    /// Whether bytes may be missing before this byte.
    follows_break: bool,
}

/// A program or reserve keys.
pub(super) fn blocks(stream: &Stream, body: &Body, mut seams: Vec<Seam>) -> Salvaged {
    for (group, seam) in body.groups.iter().zip(&mut seams) {
        if *seam == Seam::Blemished && numbers_fall_at(stream, body, group.nibbles.start) {
            *seam = Seam::Broken { cause: "the line numbers fall at a faulty gap", lost: None };
        }
    }
    let mut damage = Vec::new();
    let mut bytes = Vec::new();
    let mut due = body.nibbles.start;
    for (group, seam) in body.groups.iter().zip(&seams) {
        let mut follows_break = false;
        if let Seam::Broken { cause, .. } = *seam {
            let remains = remains(stream, due..group.nibbles.start);
            if remains.is_empty() {
                let description = format!("{cause}, and a part of the file may be missing");
                damage.push(damage_at(stream, due.saturating_sub(1), description));
            }
            bytes.extend(remains);
            follows_break = true;
        }
        for (at, value) in group.content().step_by(2).zip(stream.bytes(group.content())) {
            bytes.push(Byte { value, at, is_intact: true, follows_break });
            follows_break = false;
        }
        due = group.nibbles.end;
    }
    let has_sound_end = body.groups.last().is_some_and(|group| group.is_last);
    let end = if body.is_cut_short { body.nibbles.end } else { body.nibbles.end - 2 };
    bytes.extend(remains(stream, due..end));

    let is_intact = has_sound_end && !seams.iter().any(|seam| matches!(seam, Seam::Broken { .. }));
    let image: Vec<u8> = bytes.iter().map(|byte| byte.value).collect();
    let mut doubtful = Vec::new();
    let content = match ReserveKeys::from_image(&image) {
        Some(keys) if Program::from_image(&image).is_err() => Content::Reserve(keys),
        _ => Content::Program(lines(stream, &bytes, &mut damage, &mut doubtful)),
    };
    if body.is_cut_short {
        let last = bytes.last().map_or(due.saturating_sub(1), |byte| byte.at + 1);
        damage.push(damage_at(stream, last, CUT_SHORT));
    } else if damage.is_empty() && !is_intact {
        let fault = bytes.iter().find(|byte| !byte.is_intact).map_or(due, |byte| byte.at);
        damage.push(damage_at(stream, fault, "some bytes are unreadable"));
    }
    damage.sort_by_key(|damage| damage.time);
    // Beside a break, intact bytes make malformed lines too.
    let malformed = if is_intact { doubtful } else { Vec::new() };
    Salvaged { content, damage, seams, malformed }
}

/// The bytes of a damaged stretch that starts where a group should, leaving out its checksums.
fn remains(stream: &Stream, stretch: Range<usize>) -> Vec<Byte> {
    // Whatever was recorded over the rest is no part of the file.
    let signal = stretch.clone().skip(2).rfind(|&last| stream.is_clear(last - 2..last + 1));
    let places = (stretch.start..signal.unwrap_or(stretch.start)).step_by(2).enumerate();
    let places = places.filter(|(index, _)| index % (GROUP + 1) < GROUP).map(|(_, at)| at);
    let byte =
        |at| Some(Byte { value: stream.byte(at)?, at, is_intact: false, follows_break: false });
    places.filter_map(byte).collect()
}

/// Whether the first line to start after `seam` has a number no higher than the line before.
fn numbers_fall_at(stream: &Stream, body: &Body, seam: usize) -> bool {
    let places = body.groups.iter().flat_map(|group| group.content().step_by(2));
    let places: Vec<usize> = places.collect();
    // No code looks like the start of a line number.
    let numbers = places.windows(2).filter_map(|pair| {
        Some((pair[1], LineNumber::from_bytes([stream.byte(pair[0])?, stream.byte(pair[1])?])?))
    });
    let before = numbers.clone().rfind(|&(at, _)| at < seam);
    let after = numbers.clone().find(|&(at, _)| at >= seam);
    before.zip(after).is_some_and(|((_, before), (_, after))| after <= before)
}

/// Adds to `damage` each line that cannot be trusted, and to `doubtful` its place in the stream.
fn lines(
    stream: &Stream,
    mut bytes: &[Byte],
    damage: &mut Vec<Damage>,
    doubtful: &mut Vec<Range<usize>>,
) -> Program {
    let mut program = Program::default();
    while let Some(first) = bytes.first() {
        let next_start = (1..bytes.len()).find(|&at| starts_line(bytes, at)).unwrap_or(bytes.len());
        let (stretch, rest) = bytes.split_at(next_start);
        bytes = rest;
        let image: Vec<u8> = stretch.iter().map(|byte| byte.value).collect();
        let fault = stretch
            .iter()
            .find(|byte| !byte.is_intact || (byte.follows_break && byte.at != first.at));
        let whole = Line::from_image(&image).ok().filter(|line| line.steps() == image.len());
        let is_doubtful = fault.is_some() || whole.is_none();
        let line = whole.or_else(|| patched_line(&image));
        if is_doubtful {
            let description = match (&line, program.lines.last()) {
                (Some(line), _) => {
                    format!("line {} is doubtful, and may hide lost lines", line.number)
                }
                (None, Some(last)) => format!("what follows line {} is unreadable", last.number),
                (None, None) => "the start of the program is unreadable".into(),
            };
            damage.push(damage_at(stream, fault.unwrap_or(first).at, description));
            doubtful.push(first.at..stretch[stretch.len() - 1].at + 2);
        }
        program.lines.extend(line);
    }
    program
}

/// No code looks like a line number, so intact bytes need no line end before one.
fn starts_line(bytes: &[Byte], at: usize) -> bool {
    let Some([first, second]) = bytes.get(at..at + 2) else { return false };
    LineNumber::from_bytes([first.value, second.value]).is_some()
        && (first.is_intact || bytes[at - 1].value == 0)
}

/// The line with a `?` for each byte that is no code.
fn patched_line(image: &[u8]) -> Option<Line> {
    let (&head, rest) = image.split_first_chunk()?;
    let rest = rest.strip_suffix(&[0]).unwrap_or(rest).iter().take(Line::HARDWARE_STEPS);
    let codes: Vec<Code> =
        rest.map(|&byte| Code::from_byte(byte).unwrap_or(Code::QUESTION)).collect();
    Some(Line { number: LineNumber::from_bytes(head)?, codes })
        .filter(|line| !line.codes.is_empty())
}
