//! BEEP. With no sound device it is silent, and the front end's visible cue has to do.

use std::f32::consts::TAU;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, LazyLock};

use crate::computer::basic::BEEP_TIME;

/// Assumed.
const HERTZ: f32 = 4000.0;
const LOUDNESS: f32 = 0.15;
/// Fading in and out over this many seconds avoids a click.
const FADE: f32 = 0.004;

/// A count of beeps, and the flag that cancels them.
type BeepOrder = (u32, Arc<AtomicBool>);

/// A sound server may be slow to answer, or absent, and neither may hold up the machine. There is
/// only one such thread, since on Windows cpal crashes once the thread that first used it has ended.
static SOUND_THREAD: LazyLock<Sender<BeepOrder>> = LazyLock::new(|| start_playing(play));

fn start_playing(
    play: impl Fn(u32, Arc<AtomicBool>) -> Option<()> + Send + 'static,
) -> Sender<BeepOrder> {
    let (sender, orders) = mpsc::channel::<BeepOrder>();
    let _ = std::thread::Builder::new().spawn(move || {
        for (count, is_cancelled) in orders {
            if !is_cancelled.load(Ordering::Relaxed) {
                play(count, is_cancelled);
            }
        }
    });
    sender
}

/// Beeps that are sounding. Dropping this silences them.
pub(super) struct Beeps {
    is_cancelled: Arc<AtomicBool>,
}

impl Beeps {
    pub fn start(count: u32) -> Self {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        // If the thread could not be started, there is no sound.
        let _ = SOUND_THREAD.send((count, Arc::clone(&is_cancelled)));
        Self { is_cancelled }
    }
}

impl Drop for Beeps {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

fn samples(count: u32, rate: u32) -> impl Iterator<Item = f32> + Send {
    let period = BEEP_TIME.as_secs_f32();
    let beep = (0..(period * rate as f32) as u32).map(move |index| {
        let time = index as f32 / rate as f32;
        let envelope = (time.min(period / 2.0 - time) / FADE).clamp(0.0, 1.0);
        (TAU * HERTZ * time).sin() * envelope * LOUDNESS
    });
    std::iter::repeat_n(beep, count as usize).flatten()
}

/// Linux has three sound systems, and each comes with a player. Linking to one would take its
/// headers, or dozens of crates.
#[cfg(target_os = "linux")]
fn play(count: u32, is_cancelled: Arc<AtomicBool>) -> Option<()> {
    use std::io::Write as _;
    use std::process::{Command, Stdio};

    const RATE: u32 = 48_000;
    /// Each reads mono 16-bit samples from standard input. `pw-cat` took `--raw` only later.
    const PLAYERS: [&str; 4] = [
        "pacat --format=s16le --rate=48000 --channels=1 --latency-msec=50 --client-name=pc1211",
        "pw-cat --playback --raw --format=s16 --rate=48000 --channels=1 -",
        "pw-cat --playback --format=s16 --rate=48000 --channels=1 -",
        "aplay --quiet --format=S16_LE --rate=48000 --channels=1",
    ];
    let whole = |sample: f32| (sample * f32::from(i16::MAX)) as i16;
    let beep: Vec<u8> = samples(1, RATE).flat_map(|sample| whole(sample).to_le_bytes()).collect();
    PLAYERS.into_iter().find_map(|player| {
        let mut words = player.split(' ');
        let mut command = Command::new(words.next()?);
        command.args(words).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut child = command.spawn().ok()?;
        let mut input = child.stdin.take()?;
        let beep = beep.clone();
        // The pipe blocks until the sound is played, and a break must not wait for that.
        std::thread::spawn(move || (0..count).try_for_each(|_| input.write_all(&beep)));
        loop {
            if is_cancelled.load(Ordering::Relaxed) {
                let _ = child.kill();
                let _ = child.wait();
                return Some(());
            }
            if let Some(status) = child.try_wait().ok()? {
                return status.success().then_some(());
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
    })
}

#[cfg(not(target_os = "linux"))]
fn play(count: u32, is_cancelled: Arc<AtomicBool>) -> Option<()> {
    use cpal::traits::{DeviceTrait as _, HostTrait as _, StreamTrait as _};

    let device = cpal::default_host().default_output_device()?;
    let config: cpal::StreamConfig = device.default_output_config().ok()?.into();
    let channels = usize::from(config.channels);
    let (finished, finish) = mpsc::channel();
    let failed = finished.clone();
    let mut samples = samples(count, config.sample_rate)
        .take_while(move |_| !is_cancelled.load(Ordering::Relaxed));
    let fill = move |buffer: &mut [f32], _: &cpal::OutputCallbackInfo| {
        for frame in buffer.chunks_mut(channels) {
            let sample = samples.next();
            if sample.is_none() {
                let _ = finished.send(());
            }
            frame.fill(sample.unwrap_or_default());
        }
    };
    // A device that is unplugged must not keep the thread from the next beeps.
    let give_up = move |_| failed.send(()).unwrap_or_default();
    let stream = device.build_output_stream(config, fill, give_up, None).ok()?;
    stream.play().ok()?;
    finish.recv().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_thread_plays_all_beeps_but_those_that_are_cancelled() {
        let (report, played) = mpsc::channel();
        let orders =
            start_playing(move |count, _| report.send((count, std::thread::current().id())).ok());
        for (count, is_cancelled) in [(1, false), (2, true), (3, false)] {
            orders.send((count, Arc::new(AtomicBool::new(is_cancelled)))).unwrap();
        }
        drop(orders);
        let played: Vec<_> = played.iter().collect();
        assert_eq!(played, [(1, played[0].1), (3, played[0].1)]);
    }
}
