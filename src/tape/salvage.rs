//! Makes a program or reserve keys of a file's bytes, saving what it can from damaged ones.

use std::time::Duration;

use super::{Content, Damage};
use crate::charset::Code;
use crate::memory::{Line, LineNumber, Program, ReserveKeys};

pub(super) const CUT_SHORT: &str = "the recording stops before the end of the file";

#[derive(Clone, Copy)]
pub(super) struct Byte {
    pub value: u8,
    pub time: Duration,
    /// Whether no checksum speaks against it.
    pub is_sound: bool,
}

/// What lies between a header and its end mark, without the checksums.
#[derive(Default)]
pub(super) struct Body {
    pub bytes: Vec<Byte>,
    pub first_fault: Option<Duration>,
    pub cut_at: Option<Duration>,
}

pub(super) fn content(body: &Body, damage: &mut Vec<Damage>) -> Content {
    let image: Vec<u8> = body.bytes.iter().map(|byte| byte.value).collect();
    let known = damage.len();
    let content = match ReserveKeys::from_image(&image) {
        Some(keys) if Program::from_image(&image).is_err() => Content::Reserve(keys),
        _ => Content::Program(lines(&body.bytes, damage)),
    };
    if let Some(time) = body.first_fault.filter(|_| damage.len() == known) {
        damage.push(Damage { time, description: "a checksum is wrong".into() });
    }
    damage.extend(body.cut_at.map(|time| Damage { time, description: CUT_SHORT.into() }));
    content
}

fn lines(mut bytes: &[Byte], damage: &mut Vec<Damage>) -> Program {
    let mut program = Program::default();
    while let Some(first) = bytes.first() {
        let next_start = (1..bytes.len()).find(|&at| starts_line(bytes, at)).unwrap_or(bytes.len());
        let (stretch, rest) = bytes.split_at(next_start);
        bytes = rest;
        let image: Vec<u8> = stretch.iter().map(|byte| byte.value).collect();
        let fault = stretch.iter().find(|byte| !byte.is_sound);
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
            damage.push(Damage { time: fault.unwrap_or(first).time, description });
        }
        program.lines.extend(line);
    }
    program
}

/// No code looks like a line number, so sound bytes need no line end before one.
fn starts_line(bytes: &[Byte], at: usize) -> bool {
    let Some([first, second]) = bytes.get(at..at + 2) else { return false };
    LineNumber::from_bytes([first.value, second.value]).is_some()
        && (first.is_sound || bytes[at - 1].value == 0)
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
