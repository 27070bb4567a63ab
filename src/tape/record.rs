//! The bytes of a tape file: header, checksums, and cells.
//!
//! - A byte is two nibbles, high first. A nibble is a 0, four bits from the lowest, and about five 1s.
//! - A file is 4 s of 1s, an ident, the name as a text cell, and its checksum. The checksum adds each
//!   byte's high nibble, 1 if that carried, and its low nibble.
//! - A program (ident `80`) is its image and `F0`. A running checksum follows every 8 bytes; after
//!   80 bytes the checksum starts again, behind a gap. Reserve keys are sent so too, as 48 bytes.
//! - Data (ident `8F`) is 8 bytes, a checksum and a gap for each cell, and then `F0`. With its nibbles
//!   reversed, a number is 3 digits of exponent, a sign and 12 digits; text is `F5` and up to 7 codes.
//! - A `.tap` file is these bytes without the 1s.

use super::RecordFormat;
use crate::computer::charset::Code;
use crate::computer::memory::{Text, Value};
use crate::computer::number::Number;
use crate::computer::tape_file::{Content, TapeFile};

pub(super) const PROGRAM_IDENT: u8 = 0x80;
pub(super) const DATA_IDENT: u8 = 0x8F;
pub(super) const END: u8 = 0xF0;
/// A checksum follows each group of this many bytes. A name or a cell is one group.
pub(super) const GROUP: usize = 8;
/// After this many groups the running checksum starts again.
pub(super) const GROUPS_PER_BLOCK: usize = 10;

const TEXT_MARK: u8 = 0xF5;
const NEGATIVE: u64 = 8;

const LEADER_ONES: usize = 2000;
const ONES_AFTER_NAME: usize = 150;
const ONES_AFTER_BLOCK: usize = 1800;
const ONES_AFTER_CELL: usize = 111;
const TRAILER_ONES: usize = 50;

/// Bytes sent back to back, and the 1s that follow them.
pub(super) struct Burst {
    pub bytes: Vec<u8>,
    pub ones: usize,
}

pub(super) fn checksum(start: u8, bytes: &[u8]) -> u8 {
    bytes.iter().fold(start, |sum, byte| {
        let (sum, carried) = sum.overflowing_add(byte >> 4);
        sum.wrapping_add(u8::from(carried)).wrapping_add(byte & 0xF)
    })
}

fn checked(group: [u8; GROUP]) -> Vec<u8> {
    [&group[..], &[checksum(0, &group)]].concat()
}

pub(super) fn header(layout: RecordFormat, name: Text) -> Burst {
    let after = |ident: u8| [vec![ident], checked(encode_cell(Value::Text(name)))].concat();
    match layout {
        RecordFormat::Blocks => Burst { bytes: after(PROGRAM_IDENT), ones: ONES_AFTER_NAME },
        RecordFormat::Cells => Burst { bytes: after(DATA_IDENT), ones: ONES_AFTER_CELL },
    }
}

pub(super) fn bursts(file: &TapeFile) -> Vec<Burst> {
    let layout = match file.content {
        Content::Program(_) | Content::Reserve(_) => RecordFormat::Blocks,
        Content::Data(_) => RecordFormat::Cells,
    };
    let mut bursts =
        vec![Burst { bytes: Vec::new(), ones: LEADER_ONES }, header(layout, file.name)];
    match &file.content {
        Content::Program(program) => bursts.extend(blocks(&program.to_image())),
        Content::Reserve(keys) => bursts.extend(blocks(&keys.to_image())),
        Content::Data(cells) => {
            let burst = |&cell| Burst { bytes: checked(encode_cell(cell)), ones: ONES_AFTER_CELL };
            bursts.extend(cells.iter().map(burst));
        }
    }
    bursts.push(Burst { bytes: vec![END], ones: TRAILER_ONES });
    bursts
}

fn blocks(image: &[u8]) -> impl Iterator<Item = Burst> {
    image.chunks(GROUP * GROUPS_PER_BLOCK).map(|block| {
        let mut bytes = Vec::new();
        let mut sum = 0;
        for group in block.chunks(GROUP) {
            sum = checksum(sum, group);
            bytes.extend(group);
            bytes.extend((group.len() == GROUP).then_some(sum));
        }
        let is_full = block.len() == GROUP * GROUPS_PER_BLOCK;
        Burst { bytes, ones: if is_full { ONES_AFTER_BLOCK } else { 0 } }
    })
}

/// The bytes of a `.tap` file: the tape without its 1s.
pub fn to_tap(file: &TapeFile) -> Vec<u8> {
    bursts(file).into_iter().flat_map(|burst| burst.bytes).collect()
}

/// A cell goes to tape with its 16 nibbles in reverse.
fn reversed(mut bytes: [u8; GROUP]) -> [u8; GROUP] {
    bytes.reverse();
    bytes.map(|byte| byte.rotate_left(4))
}

pub(super) fn encode_cell(value: Value) -> [u8; GROUP] {
    reversed(match value {
        Value::Text(text) => {
            let mut bytes = [TEXT_MARK, 0, 0, 0, 0, 0, 0, 0];
            bytes[1..].iter_mut().zip(text.codes()).for_each(|(byte, code)| *byte = code.byte());
            bytes
        }
        Value::Number(number) => {
            let (digits, magnitude) = number.scientific();
            let sign = if number.is_negative() { NEGATIVE } else { 0 };
            let decimal = (magnitude.rem_euclid(1000) as u64 * 10 + sign) * 10_u64.pow(12) + digits;
            let nibble = |place: u32| (decimal / 10_u64.pow(place) % 10) << (4 * place);
            (0..16).map(nibble).sum::<u64>().to_be_bytes()
        }
    })
}

/// `None` for bytes that are neither a number nor text, as stale program bytes are.
pub(super) fn decode_cell(group: [u8; GROUP]) -> Option<Value> {
    let bytes = reversed(group);
    if let [TEXT_MARK, codes @ ..] = bytes {
        let codes = codes.into_iter().take_while(|&byte| byte != 0).map(Code::from_byte);
        return Some(Value::Text(Text::new(&codes.collect::<Option<Vec<_>>>()?)));
    }
    let decimal: u64 = format!("{:016x}", u64::from_be_bytes(bytes)).parse().ok()?;
    let head = decimal / 10_u64.pow(12);
    let digits = (decimal % 10_u64.pow(12)) as i64;
    let magnitude = match (head / 10) as i32 {
        magnitude @ 0..=99 => magnitude,
        complement @ 901..=999 => complement - 1000,
        _ => return None,
    };
    let mantissa = match head % 10 {
        0 => digits,
        NEGATIVE => -digits,
        _ => return None,
    };
    Number::new(mantissa, magnitude - 11).and_then(Number::rounded).ok().map(Value::Number)
}
