//! Where a WAV file's sound really lies.
//!
//! A recorder that writes to a pipe, is killed or miscounts leaves wrong lengths in the header,
//! and neither symphonia nor hound will then go by the file's own length.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use super::error::{AudioError, Shape};

/// A chunk starts with four letters and its length.
pub(super) const CHUNK_HEAD: u64 = 8;
const FORM_HEAD: u64 = 12;
const MAX_CHUNKS: usize = 1000;
const MAX_FORMAT_BYTES: u64 = 1024;
/// How far from the end tags are sought, where the sound has no length.
const TAG_REACH: u64 = 1 << 16;

const PCM: u16 = 1;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const EXTENSIBLE: u16 = 0xFFFE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    Integer,
    Float,
    /// A-law or µ-law.
    Companded,
    /// The sound is compressed in blocks of many frames.
    Compressed,
}

/// Positions are in bytes from the start of the file.
pub(super) struct Wav {
    /// The body of the `fmt ` chunk: 16 bytes or more.
    format: Vec<u8>,
    /// Where a `fact` chunk before the sound keeps its count of frames.
    pub fact: Option<u64>,
    pub sound: Range<u64>,
    /// Whatever follows the sound and its padding.
    pub tags: Range<u64>,
}

impl Wav {
    /// `None` if the file is no WAV.
    pub fn read(file: &mut (impl Read + Seek)) -> Result<Option<Self>, AudioError> {
        let end = file.seek(SeekFrom::End(0))?;
        let head = bytes_at(file, 0, FORM_HEAD)?;
        if !(head.starts_with(b"RIFF") && head.ends_with(b"WAVE")) {
            return Ok(None);
        }
        let mut format = None;
        let mut fact = None;
        let mut at = FORM_HEAD;
        for _ in 0..MAX_CHUNKS {
            let Some((name, length)) = chunk_head(&bytes_at(file, at, CHUNK_HEAD)?) else { break };
            let body = at + CHUNK_HEAD;
            match &name {
                b"fmt " => format = Some(bytes_at(file, body, length.min(MAX_FORMAT_BYTES))?),
                b"fact" if length >= 4 => fact = Some(body),
                b"data" => {
                    let format = format.filter(|format| format.len() >= 16);
                    let format = format.ok_or(damaged("it does not say how its sound is coded"))?;
                    let (sound_end, tags_start) = find_sound_end(file, body, length, end)?;
                    return Ok(Some(Self {
                        format,
                        fact,
                        sound: body..sound_end,
                        tags: tags_start..end,
                    }));
                }
                _ => {}
            }
            at = body + length;
            // Some writers forget the padding after an odd length.
            if length % 2 == 1 && chunk_at(file, at, u64::MAX)?.is_none() {
                at += 1;
            }
        }
        Err(damaged("it has no data chunk"))
    }

    fn field(&self, at: usize) -> u16 {
        self.format.get(at..at + 2).map_or(0, |bytes| u16::from_le_bytes([bytes[0], bytes[1]]))
    }

    pub fn shape(&self) -> Shape {
        let rate = u32::from(self.field(4)) | u32::from(self.field(6)) << 16;
        Shape { rate, channels: self.field(2).into() }
    }

    fn codec(&self) -> u16 {
        if self.field(0) == EXTENSIBLE { self.field(24) } else { self.field(0) }
    }

    pub fn encoding(&self) -> Encoding {
        match self.codec() {
            PCM => Encoding::Integer,
            FLOAT => Encoding::Float,
            A_LAW | MU_LAW => Encoding::Companded,
            _ => Encoding::Compressed,
        }
    }

    /// The room that a sample takes, which may be more than its bits need.
    pub fn sample_bytes(&self) -> u16 {
        let needed = self.field(14).div_ceil(8);
        let given = self.field(12).checked_div(self.field(2)).unwrap_or(0);
        if needed == 3 && given == 4 { given } else { needed }
    }

    /// How many of a sample's highest bits count.
    pub fn sample_bits(&self) -> u16 {
        let valid = if self.field(0) == EXTENSIBLE { self.field(18) } else { 0 };
        if (8..self.field(14)).contains(&valid) { valid } else { self.field(14) }
    }

    /// A header that symphonia accepts, to be followed by the sound alone. Unless it is compressed,
    /// that is declared as one channel, since symphonia knows no more than 26.
    pub fn plain_header(&self) -> Vec<u8> {
        let format = match self.encoding() {
            Encoding::Compressed => self.format.clone(),
            Encoding::Integer | Encoding::Float | Encoding::Companded => {
                let bytes = self.sample_bytes();
                let [rate_low, rate_high] = [self.field(4), self.field(6)];
                let fields =
                    [self.codec(), 1, rate_low, rate_high, 0, 0, bytes, bytes.saturating_mul(8), 0];
                fields.into_iter().flat_map(u16::to_le_bytes).collect()
            }
        };
        let sound_length = u32::try_from(self.sound.end - self.sound.start).unwrap_or(u32::MAX);
        [
            &b"RIFF\xFF\xFF\xFF\xFFWAVEfmt "[..],
            &(format.len() as u32).to_le_bytes(),
            &format,
            &[0][..format.len() % 2],
            b"data",
            &sound_length.to_le_bytes(),
        ]
        .concat()
    }
}

fn damaged(cause: &str) -> AudioError {
    AudioError::Damaged(cause.into())
}

/// Fewer than `count`, at the end of the file.
pub(super) fn bytes_at(file: &mut (impl Read + Seek), at: u64, count: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(at))?;
    file.take(count).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn chunk_head(bytes: &[u8]) -> Option<([u8; 4], u64)> {
    let (&name, rest) = bytes.split_first_chunk()?;
    Some((name, u32::from_le_bytes(*rest.first_chunk()?).into()))
}

/// The length of the chunk that `bytes` start with, if it has a name and fits in `room`.
fn chunk_length(bytes: &[u8], room: u64) -> Option<u64> {
    let (name, length) = chunk_head(bytes)?;
    let is_name = name.iter().all(|&byte| byte.is_ascii_alphanumeric() || b" _".contains(&byte));
    // A second WAV file, joined on with `cat`, is more sound and no tag.
    (is_name && &name != b"RIFF" && CHUNK_HEAD + length <= room).then_some(length)
}

fn chunk_at(file: &mut (impl Read + Seek), at: u64, end: u64) -> io::Result<Option<u64>> {
    Ok(chunk_length(&bytes_at(file, at, CHUNK_HEAD)?, end.saturating_sub(at)))
}

/// Where the chunks that `bytes` consist of have their bodies, with their names.
pub(super) fn chunks(bytes: &[u8]) -> Option<Vec<([u8; 4], Range<usize>)>> {
    let mut chunks = Vec::new();
    let mut at = 0;
    while at < bytes.len() {
        let length = chunk_length(&bytes[at..], (bytes.len() - at) as u64)? as usize;
        let body = at + CHUNK_HEAD as usize;
        chunks.push((*bytes[at..].first_chunk()?, body..body + length));
        at = body + length + length % 2;
    }
    Some(chunks)
}

/// Where the sound ends, and where the tags after it start. A `declared` length is believed if
/// the file ends there or a tag starts there; otherwise all is sound but for tags at the very end.
fn find_sound_end(
    file: &mut (impl Read + Seek),
    start: u64,
    declared: u64,
    end: u64,
) -> io::Result<(u64, u64)> {
    let declared_end = start + declared;
    for tags in [declared_end + declared % 2, declared_end] {
        // Taggers append ID3 with no chunk around it.
        let is_id3 = match bytes_at(file, tags, 4)?[..] {
            [b'T', b'A', b'G', _] => end - tags == 128,
            [b'I', b'D', b'3', version] => version <= 4,
            _ => false,
        };
        if tags == end || is_id3 || chunk_at(file, tags, end)?.is_some() {
            return Ok((declared_end, tags));
        }
    }
    let tail_start = start.max(end.saturating_sub(TAG_REACH));
    let tail = bytes_at(file, tail_start, TAG_REACH)?;
    let tags = (0..tail.len()).find(|&at| chunks(&tail[at..]).is_some());
    let tags = tags.map_or(end, |at| tail_start + at as u64);
    Ok((tags, tags))
}
