//! Writes tape files as a new WAV recording.

use std::io::{self, BufWriter, Seek, Write};
use std::iter::repeat_n;

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::computer::tape_file::TapeFile;
use crate::tape;

const WRITTEN: WavSpec = WavSpec {
    channels: 1,
    sample_rate: 48_000,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
const LOUDNESS: f32 = 0.8;

pub fn write_wav(out: &mut (impl Write + Seek), files: &[TapeFile]) -> io::Result<()> {
    let mut writer = WavWriter::new(BufWriter::new(out), WRITTEN).map_err(to_io)?;
    for sample in files.iter().flat_map(|file| recorded(file, WRITTEN.sample_rate)) {
        writer.write_sample((sample * f32::from(i16::MAX)) as i16).map_err(to_io)?;
    }
    writer.finalize().map_err(to_io)
}

/// The file's sound at the level that we record, and half a second of silence.
pub(super) fn recorded(file: &TapeFile, rate: u32) -> impl Iterator<Item = f32> {
    let silence = repeat_n(0.0, rate as usize / 2);
    tape::samples(file, rate).map(|sample| sample * LOUDNESS).chain(silence)
}

fn to_io(error: hound::Error) -> io::Error {
    match error {
        hound::Error::IoError(error) => error,
        other => io::Error::other(other),
    }
}
