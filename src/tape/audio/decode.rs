//! Plays a recording, from a file or from memory, to the tape's listener.

use std::io::SeekFrom;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use symphonia::core::errors::Error;
use symphonia::core::io::MediaSource;
use symphonia::core::packet::Packet;

use super::error::{AudioError, MAX_HOURS, Shape};
use super::guard::{self, guarded};
use super::open::{self, Counted, Track};
use super::riff::{Encoding, Wav};
use crate::tape::{Listener, Tape};

/// Decodes a seekable file from its start, and tells `progress` the fraction done.
pub fn read(
    mut source: impl MediaSource,
    progress: &mut dyn FnMut(f32),
) -> Result<Tape, AudioError> {
    guard::install_hook();
    let length = source.seek(SeekFrom::End(0))?;
    let wav = Wav::read(&mut source)?;
    let bytes_read = AtomicU64::new(0);
    let mut counted = Counted { source: &mut source, bytes_read: &bytes_read };
    let mut format = match &wav {
        Some(wav) => {
            wav.shape().check()?;
            open::wav(counted, wav)?
        }
        None => open::any_format(&mut counted)?,
    };
    // Such a WAV is shown to symphonia as one channel.
    let true_shape =
        wav.filter(|wav| wav.encoding() != Encoding::Compressed).map(|wav| wav.shape());

    let mut track = Track::open(&format)?;
    let mut player = RecordingReader::default();
    let mut samples = Vec::new();
    let mut trouble = None;
    loop {
        let packet = match guarded(|| format.next_packet()) {
            Ok(Some(packet)) if packet.track_id == track.id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            // Ogg files may be joined end to end.
            Err(Error::ResetRequired) => {
                track = Track::open(&format)?;
                continue;
            }
            Err(error) => match open::explain(error) {
                error @ AudioError::Io(_) => return Err(error),
                // What was heard before is kept, and a file that is cut shows as damaged.
                error => {
                    trouble = Some(error);
                    break;
                }
            },
        };
        match decode_packet(&mut track, &packet, &mut samples) {
            Ok(shape) => player.play(&samples, true_shape.unwrap_or(shape))?,
            Err(error) => {
                trouble = Some(open::explain(error));
                // Silence keeps the tape's timing, from which the lost groups are counted.
                samples.fill(0.0);
                player.play_on(&samples)?;
            }
        }
        progress((bytes_read.load(Ordering::Relaxed) as f32 / length as f32).min(1.0));
    }
    progress(1.0);
    player.finish().ok_or(trouble.unwrap_or(AudioError::Empty))
}

fn decode_packet(
    track: &mut Track,
    packet: &Packet,
    samples: &mut Vec<f32>,
) -> Result<Shape, Error> {
    guarded(|| {
        let buffer = track.decoder.decode(packet)?;
        samples.resize(buffer.samples_interleaved(), 0.0);
        buffer.copy_to_slice_interleaved(&mut *samples);
        Ok(Shape { rate: buffer.spec().rate(), channels: buffer.spec().channels().count() })
    })
}

/// Gives each stretch of one shape to a listener of its own, and joins what they hear.
#[derive(Default)]
struct RecordingReader {
    /// The files that the earlier stretches held.
    tape: Tape,
    stretch: Option<Segment>,
    /// How much has been played in all.
    seconds: f64,
}

struct Segment {
    listener: Listener,
    shape: Shape,
    start: Duration,
    /// Samples that do not yet make a whole frame.
    waiting: Vec<f32>,
}

impl RecordingReader {
    fn play(&mut self, samples: &[f32], shape: Shape) -> Result<(), AudioError> {
        if self.stretch.as_ref().is_none_or(|stretch| stretch.shape != shape) {
            shape.check()?;
            self.end_stretch();
            self.stretch = Some(Segment {
                listener: Listener::new(shape.rate, shape.channels),
                shape,
                start: Duration::from_secs_f64(self.seconds),
                waiting: Vec::new(),
            });
        }
        self.play_on(samples)
    }

    /// Plays samples that have the same rate and channels as the last.
    fn play_on(&mut self, samples: &[f32]) -> Result<(), AudioError> {
        let Some(stretch) = &mut self.stretch else { return Ok(()) };
        stretch.waiting.extend(samples);
        let frames = stretch.waiting.len() / stretch.shape.channels;
        stretch.listener.hear(stretch.waiting.drain(..frames * stretch.shape.channels).as_slice());
        self.seconds += frames as f64 / f64::from(stretch.shape.rate);
        if self.seconds > f64::from(MAX_HOURS * 3600) { Err(AudioError::TooLong) } else { Ok(()) }
    }

    fn end_stretch(&mut self) {
        let Some(stretch) = self.stretch.take() else { return };
        let tape = stretch.listener.finish();
        self.tape.foreign = self.tape.foreign.or(tape.foreign);
        for mut found in tape.files {
            found.time += stretch.start;
            found.damage.iter_mut().for_each(|damage| damage.time += stretch.start);
            self.tape.files.push(found);
        }
    }

    /// `None` if nothing was played.
    fn finish(mut self) -> Option<Tape> {
        self.end_stretch();
        (self.seconds > 0.0).then_some(self.tape)
    }
}
