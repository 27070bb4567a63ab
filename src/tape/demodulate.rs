//! Sound to nibbles, streamed.
//!
//! The strength of each tone is measured over one bit's time, eight times a bit, and `framing`
//! finds the nibbles in those strengths.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use super::framing::{BIAS, Framer, Strength, TICKS_PER_BIT};
use super::tuner::{Tone, Tuner};
use super::{Foreign, Found, ONE_HERTZ, Tape, scan};
use crate::computer::memory::Text;

#[derive(Clone, Copy, Default)]
struct Phasor(f32, f32);

impl Phasor {
    fn times(self, other: Self) -> Self {
        Self(self.0 * other.0 - self.1 * other.1, self.0 * other.1 + self.1 * other.0)
    }

    fn add_scaled(&mut self, other: Self, scale: f32) {
        *self = Self(self.0 + other.0 * scale, self.1 + other.1 * scale);
    }

    fn size(self) -> f32 {
        (self.0 * self.0 + self.1 * self.1).sqrt()
    }
}

/// Turns samples into the files on a tape, in constant memory but for the nibbles themselves.
pub struct Listener {
    rate: f32,
    channels: usize,
    tuner: Tuner,
    /// `None` until a leader is heard.
    tone: Option<Tone>,
    /// How many frames have been heard.
    samples: u64,
    /// The signal's slow average, which is taken off it.
    offset: f32,
    /// Turns at the frequency of the 0 tone; squared, at that of the 1 tone.
    oscillator: Phasor,
    /// How far the oscillator turns with each sample.
    turn: Phasor,
    tick_per_sample: f32,
    within_tick: f32,
    /// What the two oscillators have picked up in this tick, and in each of the last eight.
    sums: [Phasor; 2],
    ticks: VecDeque<[Phasor; 2]>,
    framer: Framer,
    /// The name of the file that had begun and not ended at the last [`Listener::take_ended`].
    pub under_way: Option<Text>,
}

impl Listener {
    /// `rate` must be at least [`super::MIN_SAMPLE_RATE`], and `channels` at least 1.
    pub fn new(rate: u32, channels: usize) -> Self {
        let mut listener = Self {
            rate: rate as f32,
            channels,
            tuner: Tuner::new(rate, channels),
            tone: None,
            samples: 0,
            offset: 0.0,
            oscillator: Phasor(1.0, 0.0),
            turn: Phasor::default(),
            tick_per_sample: 0.0,
            within_tick: 0.0,
            sums: Default::default(),
            ticks: VecDeque::from([Default::default(); TICKS_PER_BIT]),
            framer: Framer::default(),
            under_way: None,
        };
        listener.tune_to(ONE_HERTZ);
        listener
    }

    pub fn hear(&mut self, interleaved: &[f32]) {
        for frame in interleaved.chunks_exact(self.channels) {
            if let Some(tone) = self.tuner.hear(frame) {
                self.follow(tone);
            }
            self.samples += 1;
            self.mix(frame[self.tone.map_or(0, |tone| tone.channel)]);
        }
    }

    /// Takes the files that have ended since the last call, while the recording goes on. Their
    /// nibbles are dropped, so that a whole cassette needs no more memory than one file.
    pub fn take_ended(&mut self) -> Tape {
        let seconds = (self.samples as f64 / f64::from(self.rate)) as f32;
        let (mut tape, under_way) = scan::take_ended(self.framer.nibbles(), seconds);
        self.under_way = under_way;
        if tape.files.is_empty() && self.tuner.heard_pc_1500 {
            tape.foreign = Some(Foreign::Pc1500);
        }
        tape
    }

    pub fn finish(self) -> Tape {
        let tape = scan::scan_recording(&self.framer.finish());
        // One checksum of ours outweighs a tone, which may have been a beep or a note.
        let is_ours = |found: &Found| {
            found.damage.is_empty() || !found.file.name.is_empty() || !found.intact_parts.is_empty()
        };
        if self.tuner.heard_pc_1500 && !tape.files.iter().any(is_ours) {
            return Tape { files: Vec::new(), foreign: Some(Foreign::Pc1500) };
        }
        tape
    }

    /// Glides with wow, and jumps to a new recording.
    fn follow(&mut self, mut tone: Tone) {
        if let Some(old) = self.tone.filter(|old| (tone.hertz / old.hertz - 1.0).abs() < 0.08) {
            tone.hertz = old.hertz + (tone.hertz - old.hertz) / 4.0;
        }
        self.tone = Some(tone);
        self.tune_to(tone.hertz);
    }

    fn tune_to(&mut self, hertz: f32) {
        self.tick_per_sample = hertz / self.rate;
        let (sine, cosine) = (TAU * self.tick_per_sample / 2.0).sin_cos();
        self.turn = Phasor(cosine, sine);
    }

    #[inline]
    fn mix(&mut self, sample: f32) {
        // A float file may hold anything.
        let sample = if sample.abs() < 1e6 { sample + BIAS } else { 0.0 };
        self.offset += (sample - self.offset) * self.tick_per_sample / 4.0;
        let sample = sample - self.offset;
        self.oscillator = self.oscillator.times(self.turn);
        self.sums[0].add_scaled(self.oscillator, sample);
        self.sums[1].add_scaled(self.oscillator.times(self.oscillator), sample);
        self.within_tick += self.tick_per_sample;
        if self.within_tick >= 1.0 {
            self.within_tick -= 1.0;
            self.end_tick();
        }
    }

    fn end_tick(&mut self) {
        self.oscillator = self.oscillator.times(Phasor(1.0 / self.oscillator.size(), 0.0));
        self.ticks.pop_front();
        self.ticks.push_back(std::mem::take(&mut self.sums));
        let [zero, one] = [0, 1].map(|tone| {
            let mut sum = Phasor::default();
            self.ticks.iter().for_each(|tick| sum.add_scaled(tick[tone], 1.0));
            sum.size()
        });
        let seconds = (self.samples as f64 / f64::from(self.rate)) as f32;
        self.framer.tick(Strength { one, zero, seconds });
    }
}
