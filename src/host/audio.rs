//! Recordings: symphonia reads WAV, FLAC and MP3 as a stream, and hound writes WAV.

use std::fs::File;
use std::io::{self, BufWriter, Cursor, Read, Seek, SeekFrom, Write};
use std::panic::{self, AssertUnwindSafe};

use hound::{SampleFormat, WavReader, WavSpec, WavWriter};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};

use crate::tape::{self, Listener, MIN_SAMPLE_RATE, Tape, TapeFile};

const MAX_SAMPLE_RATE: u32 = 768_000;
const MAX_CHANNELS: usize = 32;
const MAX_HOURS: u64 = 4;
const WRITTEN: WavSpec = WavSpec {
    channels: 1,
    sample_rate: 48_000,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
const LOUDNESS: f32 = 0.8;

pub(super) fn is_audio(head: &[u8]) -> bool {
    // An MP3 frame starts with eleven 1s; FF FE would be layer I, and is UTF-16's mark instead.
    matches!(
        head,
        [b'R', b'I', b'F', b'F', ..] | [b'f', b'L', b'a', b'C', ..] | [b'I', b'D', b'3', 0..=9, ..]
    ) || matches!(head, [0xFF, second, _, ..] if second & 0xE6 == 0xE2)
}

/// Decodes the recording that starts with `head` and goes on in `rest`.
pub(super) fn read(mut head: Vec<u8>, rest: File, shows_progress: bool) -> Result<Tape, String> {
    let size = rest.metadata().map_or(0, |metadata| metadata.len());
    mend_wav_lengths(&mut head);
    let bar = if shows_progress { ProgressBar::new(size) } else { ProgressBar::hidden() };
    let style = ProgressStyle::with_template("reading the tape {wide_bar} {percent}%");
    let bar = bar
        .with_style(style.unwrap_or(ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear);
    let stream = bar.wrap_read(Cursor::new(head).chain(rest));

    // Symphonia's parsers still panic on some damaged headers.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let decoded = panic::catch_unwind(AssertUnwindSafe(|| decode(stream)));
    panic::set_hook(hook);
    decoded.unwrap_or_else(|_| Err("the audio file is damaged".into()))
}

/// A recorder that writes to a pipe, or is killed, leaves the lengths in its header at zero.
fn mend_wav_lengths(head: &mut [u8]) {
    let data = head
        .windows(4)
        .take(4096)
        .position(|tag| tag == b"data")
        .filter(|_| head.starts_with(b"RIFF"));
    if let Some(length) =
        data.and_then(|at| head.get_mut(at + 4..at + 8)).filter(|length| **length == [0; 4])
    {
        length.fill(0xFF);
        head[4..8].fill(0xFF);
    }
}

fn decode(stream: impl Read + Send + Sync + 'static) -> Result<Tape, String> {
    let unreadable = |error: Error| format!("the audio cannot be read: {error}");
    let stream = MediaSourceStream::new(Box::new(ReadOnlySource::new(stream)), Default::default());
    let mut format = symphonia::default::get_probe()
        .probe(&Default::default(), stream, Default::default(), Default::default())
        .map_err(unreadable)?;
    let track = format.default_track(TrackType::Audio);
    let parameters = track
        .and_then(|track| track.codec_params.as_ref()?.audio())
        .ok_or("it has no sound track")?;
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(parameters, &Default::default())
        .map_err(unreadable)?;

    let mut listening: Option<(Listener, u32, usize)> = None;
    let (mut samples, mut frames) = (Vec::<f32>::new(), 0);
    // Whatever ends the stream, what was heard before it is kept; a cut file shows as damage.
    while let Ok(Some(packet)) = format.next_packet() {
        let Ok(buffer) = decoder.decode(&packet) else { continue };
        let (rate, channels) = (buffer.spec().rate(), buffer.spec().channels().count());
        if listening.is_none() {
            check_shape(rate, channels)?;
        }
        let (listener, first_rate, first_channels) =
            listening.get_or_insert_with(|| (Listener::new(rate, channels), rate, channels));
        frames += buffer.frames() as u64;
        if frames > MAX_HOURS * 3600 * u64::from(*first_rate) {
            return Err(format!("the recording is too long: over {MAX_HOURS} hours"));
        }
        if (rate, channels) == (*first_rate, *first_channels) {
            samples.resize(buffer.samples_interleaved(), 0.0);
            buffer.copy_to_slice_interleaved(&mut samples);
            listener.hear(&samples);
        }
    }
    listening.map(|(listener, ..)| listener.finish()).ok_or("the recording is empty".into())
}

fn check_shape(rate: u32, channels: usize) -> Result<(), String> {
    if rate < MIN_SAMPLE_RATE {
        return Err(format!(
            "a sample rate of {rate} Hz cannot hold the tape's 4 kHz tone: record at 11,025 Hz or more"
        ));
    }
    if rate > MAX_SAMPLE_RATE {
        return Err(format!(
            "its sample rate of {rate} Hz is above the limit of {MAX_SAMPLE_RATE}"
        ));
    }
    if !(1..=MAX_CHANNELS).contains(&channels) {
        return Err(format!("it has {channels} channels, and the limit is {MAX_CHANNELS}"));
    }
    Ok(())
}

pub fn write_wav(out: &mut File, files: &[TapeFile]) -> io::Result<()> {
    let writer = WavWriter::new(BufWriter::new(out), WRITTEN).map_err(to_io)?;
    record(writer, files).map_err(to_io)
}

/// Adds `file` to the end of a WAV recording, in that recording's own format.
pub(super) fn append_wav(wav: &mut File, file: &TapeFile) -> io::Result<()> {
    wav.rewind()?;
    let reader = WavReader::new(&mut *wav).map_err(to_io)?;
    let spec = reader.spec();
    check_shape(spec.sample_rate, spec.channels.into()).map_err(io::Error::other)?;
    let sound_bytes = u64::from(reader.len()) * u64::from(spec.bits_per_sample / 8);
    let sound_end = reader.into_inner().stream_position()? + sound_bytes;

    // Tags may follow the sound, and hound would write over them.
    let mut tags = Vec::new();
    wav.seek(SeekFrom::Start(sound_end + sound_bytes % 2))?;
    wav.take(1 << 24).read_to_end(&mut tags)?;
    let is_tagged = tags.len() >= 8
        && tags[..4].iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b' ');
    let length = wav.metadata()?.len();
    if length < sound_end
        || length > sound_end + 1 + tags.len() as u64
        || !(tags.is_empty() || is_tagged)
    {
        return Err(io::Error::other("its header does not match its length"));
    }
    wav.set_len(sound_end)?;
    wav.rewind()?;
    record(
        WavWriter::new_append(Buffered(BufWriter::new(&mut *wav))).map_err(to_io)?,
        std::slice::from_ref(file),
    )
    .map_err(to_io)?;

    let end = wav.seek(SeekFrom::End(0))?;
    wav.write_all(&[&[0][..(end % 2) as usize], &tags].concat())?;
    let riff_length = u32::try_from(wav.stream_position()? - 8).map_err(io::Error::other)?;
    wav.seek(SeekFrom::Start(4))?;
    wav.write_all(&riff_length.to_le_bytes())
}

fn record(mut writer: WavWriter<impl Write + Seek>, files: &[TapeFile]) -> hound::Result<()> {
    let spec = writer.spec();
    let full_scale = ((1_u64 << (spec.bits_per_sample - 1)) - 1) as f32;
    for file in files {
        let silence = std::iter::repeat_n(0.0, spec.sample_rate as usize / 2);
        for sample in tape::samples(file, spec.sample_rate).chain(silence) {
            for _ in 0..spec.channels {
                match spec.sample_format {
                    SampleFormat::Int => {
                        writer.write_sample((sample * LOUDNESS * full_scale) as i32)?
                    }
                    SampleFormat::Float => writer.write_sample(sample * LOUDNESS)?,
                }
            }
        }
    }
    writer.finalize()
}

fn to_io(error: hound::Error) -> io::Error {
    match error {
        hound::Error::IoError(error) => error,
        other => io::Error::other(format!("only a plain WAV file can be added to ({other})")),
    }
}

/// hound appends a sample at a time to something that it can also read, which `BufWriter` is not.
struct Buffered<'file>(BufWriter<&'file mut File>);

impl Read for Buffered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.flush()?;
        self.0.get_mut().read(buffer)
    }
}

impl Write for Buffered<'_> {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        self.0.write(buffer)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Seek for Buffered<'_> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.0.seek(position)
    }
}
