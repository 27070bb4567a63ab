//! BEEP. With no sound device it is silent, and the front end's visible cue has to do.

use std::f32::consts::TAU;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::basic::BEEP_TIME;

/// Assumed.
const HERTZ: f32 = 4000.0;
const LOUDNESS: f32 = 0.15;
/// Fading in and out over this many seconds avoids a click.
const FADE: f32 = 0.004;

/// Beeps that are sounding. Dropping this silences them.
pub(super) struct Beeps {
    is_cancelled: Arc<AtomicBool>,
}

impl Beeps {
    pub fn start(count: u32) -> Self {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let tune = Tune { count, is_cancelled: Arc::clone(&is_cancelled) };
        // A sound server may be slow to answer, or absent; neither may hold up the machine.
        let _ = std::thread::Builder::new().spawn(move || play(tune));
        Self { is_cancelled }
    }
}

impl Drop for Beeps {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

struct Tune {
    count: u32,
    is_cancelled: Arc<AtomicBool>,
}

impl Tune {
    fn samples(self, rate: u32) -> impl Iterator<Item = f32> + Send {
        let period = BEEP_TIME.as_secs_f32();
        let beep = (0..(period * rate as f32) as u32).map(move |index| {
            let time = index as f32 / rate as f32;
            let envelope = (time.min(period / 2.0 - time) / FADE).clamp(0.0, 1.0);
            (TAU * HERTZ * time).sin() * envelope * LOUDNESS
        });
        let beeps = std::iter::repeat_n(beep, self.count as usize).flatten();
        beeps.take_while(move |_| !self.is_cancelled.load(Ordering::Relaxed))
    }
}

#[cfg(target_os = "linux")]
fn play(tune: Tune) -> Option<()> {
    use pulseaudio::{AsPlaybackSource as _, Client, protocol};

    const RATE: u32 = 48_000;
    /// A twentieth of a second of 32-bit samples, so that a break is heard at once.
    const BUFFER_BYTES: u32 = RATE / 20 * 4;
    let parameters = protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec {
            format: protocol::SampleFormat::Float32Le,
            channels: 1,
            sample_rate: RATE,
        },
        channel_map: protocol::ChannelMap::mono(),
        sink_name: Some(protocol::DEFAULT_SINK.to_owned()),
        buffer_attr: protocol::stream::BufferAttr {
            target_length: BUFFER_BYTES,
            ..Default::default()
        },
        flags: protocol::stream::StreamFlags { adjust_latency: true, ..Default::default() },
        ..Default::default()
    };
    let mut samples = tune.samples(RATE);
    let fill = move |buffer: &mut [u8]| {
        let slots = buffer.chunks_exact_mut(4).zip(&mut samples);
        4 * slots.map(|(slot, sample)| slot.copy_from_slice(&sample.to_le_bytes())).count()
    };
    let client = Client::from_env(c"pc1211").ok()?;
    let stream =
        pollster::block_on(client.create_playback_stream(parameters, fill.as_playback_source()))
            .ok()?;
    pollster::block_on(stream.play_all()).ok()
}

#[cfg(not(target_os = "linux"))]
fn play(tune: Tune) -> Option<()> {
    use cpal::traits::{DeviceTrait as _, HostTrait as _, StreamTrait as _};

    let device = cpal::default_host().default_output_device()?;
    let config: cpal::StreamConfig = device.default_output_config().ok()?.into();
    let channels = usize::from(config.channels);
    let (finished, finish) = std::sync::mpsc::channel();
    let mut samples = tune.samples(config.sample_rate);
    let fill = move |buffer: &mut [f32], _: &cpal::OutputCallbackInfo| {
        for frame in buffer.chunks_mut(channels) {
            let sample = samples.next();
            if sample.is_none() {
                let _ = finished.send(());
            }
            frame.fill(sample.unwrap_or_default());
        }
    };
    let stream = device.build_output_stream(config, fill, |_| {}, None).ok()?;
    stream.play().ok()?;
    finish.recv().ok()
}
