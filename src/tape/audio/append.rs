//! Adds a tape file to the end of a WAV recording.
//!
//! hound can append too, but it drops the chunks after the sound, misplaces those before it if one
//! has an odd length, and believes wrong lengths.

use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use super::error::AudioError;
use super::riff::{self, CHUNK_HEAD, Encoding, Wav};
use super::write::recorded;
use crate::computer::tape_file::TapeFile;

const MAX_TAG_BYTES: u64 = 1 << 26;
const RIFF_LENGTH_AT: u64 = 4;

/// How a recording stores a sample.
#[derive(Clone, Copy)]
enum Sample {
    Unsigned8,
    /// A signed sample in `bytes` bytes, of which only the highest `bits` count.
    Signed {
        bytes: usize,
        bits: u32,
    },
    Float32,
    Float64,
}

impl Sample {
    fn of(wav: &Wav) -> io::Result<Self> {
        let refusal = |what: &str| {
            io::Error::other(format!("its sound is {what}, and only plain PCM can be added to"))
        };
        match (wav.encoding(), wav.sample_bytes()) {
            (Encoding::Integer, 1) => Ok(Self::Unsigned8),
            (Encoding::Integer, bytes @ 2..=4) => {
                Ok(Self::Signed { bytes: bytes.into(), bits: wav.sample_bits().into() })
            }
            (Encoding::Float, 4) => Ok(Self::Float32),
            (Encoding::Float, 8) => Ok(Self::Float64),
            (Encoding::Integer | Encoding::Float, bytes) => {
                Err(refusal(&format!("in samples of {bytes} bytes")))
            }
            (Encoding::Companded, _) => Err(refusal("A-law or µ-law")),
            (Encoding::Compressed, _) => Err(refusal("compressed")),
        }
    }

    fn write(self, out: &mut impl Write, value: f32) -> io::Result<()> {
        match self {
            Self::Unsigned8 => out.write_all(&[(128.0 + value * 127.0) as u8]),
            Self::Signed { bytes, bits } => {
                let whole = (value * i32::MAX as f32) as i32 & -1 << (32 - bits);
                out.write_all(&whole.to_le_bytes()[4 - bytes..])
            }
            Self::Float32 => out.write_all(&value.to_le_bytes()),
            Self::Float64 => out.write_all(&f64::from(value).to_le_bytes()),
        }
    }
}

/// Adds `file` in the recording's own format, keeps its other chunks, and corrects its lengths.
pub fn append_wav(recording: &mut (impl Read + Write + Seek), file: &TapeFile) -> io::Result<()> {
    let wav = Wav::read(recording).map_err(to_io)?;
    let wav = wav.ok_or_else(|| io::Error::other("it is not a plain WAV file"))?;
    let shape = wav.shape();
    shape.check().map_err(to_io)?;
    let sample = Sample::of(&wav)?;
    if wav.tags.end - wav.tags.start > MAX_TAG_BYTES {
        return Err(io::Error::other("over 64 MiB of tags follow its sound"));
    }
    let mut tags = riff::bytes_at(recording, wav.tags.start, MAX_TAG_BYTES)?;

    // A recorder that was killed may have stopped within a frame.
    let frame_bytes = u64::from(wav.sample_bytes()) * shape.channels as u64;
    let old_bytes = wav.sound.end - wav.sound.start;
    let filling = old_bytes.next_multiple_of(frame_bytes) - old_bytes;
    let new_frames = recorded(file, shape.rate).count() as u64;
    let sound_bytes = old_bytes + filling + new_frames * frame_bytes;
    let padding = sound_bytes % 2;
    let riff_bytes = wav.sound.start + sound_bytes + padding + tags.len() as u64 - CHUNK_HEAD;
    let riff_length = u32::try_from(riff_bytes)
        .map_err(|_| io::Error::other("it would grow past 4 GiB, the limit of a WAV file"))?;
    let frames = (sound_bytes / frame_bytes) as u32;
    for (name, body) in riff::chunks(&tags).unwrap_or_default() {
        if let (b"fact", Some(count)) = (&name, tags[body].first_chunk_mut()) {
            *count = frames.to_le_bytes();
        }
    }

    let mut out = BufWriter::new(recording);
    out.seek(SeekFrom::Start(wav.sound.end))?;
    out.write_all(&vec![0; filling as usize])?;
    for value in recorded(file, shape.rate) {
        (0..shape.channels).try_for_each(|_| sample.write(&mut out, value))?;
    }
    out.write_all(&vec![0; padding as usize])?;
    out.write_all(&tags)?;

    let mut lengths =
        vec![(RIFF_LENGTH_AT, riff_length), (wav.sound.start - 4, sound_bytes as u32)];
    lengths.extend(wav.fact.map(|at| (at, frames)));
    for (at, length) in lengths {
        out.seek(SeekFrom::Start(at))?;
        out.write_all(&length.to_le_bytes())?;
    }
    out.flush()
}

fn to_io(error: AudioError) -> io::Error {
    match error {
        AudioError::Io(error) => error,
        other => io::Error::other(other),
    }
}
