//! Sound to nibbles, streamed.
//!
//! The strength of each tone is measured over one bit's time, eight times a bit. Each nibble is
//! then judged by its own stop and start bits, so that loudness, tone balance and speed may drift.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use super::tuner::{Tone, Tuner};
use super::{Foreign, Nibble, ONE_HERTZ, Tape, scan};

/// A tick is one cycle of the 1 tone.
const TICKS_PER_BIT: usize = 8;
/// How far back the stop bit before a start bit is measured, and how far ahead a nibble reaches.
const TICKS_BEHIND: usize = 12;
const TICKS_AHEAD: usize = 7 * TICKS_PER_BIT;
/// What is left, after a tick, of the memory of a start bit: three quarters after five bits.
const FADING: f32 = 0.993;
/// Keeps silence from decaying into denormal numbers, which are very slow.
const BIAS: f32 = 1e-12;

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

/// The strength of the two tones over the bit that ends now.
#[derive(Clone, Copy)]
struct Strength {
    one: f32,
    zero: f32,
    seconds: f32,
}

/// Turns samples into the files on a tape, in constant memory but for the nibbles themselves.
pub struct Listener {
    rate: f32,
    channels: usize,
    tuner: Tuner,
    /// `None` until a leader is heard.
    tone: Option<Tone>,
    samples: u64,
    offset: f32,
    /// Turns at the frequency of the 0 tone; squared, at that of the 1 tone.
    oscillator: Phasor,
    turn: Phasor,
    tick_per_sample: f32,
    within_tick: f32,
    /// What the two oscillators have picked up in this tick, and in each of the last eight.
    sums: [Phasor; 2],
    ticks: VecDeque<[Phasor; 2]>,
    strengths: VecDeque<Strength>,
    /// How strong the latest start bit was.
    recent_zeros: f32,
    nibbles: Vec<Nibble>,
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
            strengths: VecDeque::new(),
            recent_zeros: 0.0,
            nibbles: Vec::new(),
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

    pub fn finish(mut self) -> Tape {
        // A recording may end with its last stop bit.
        for _ in 0..TICKS_AHEAD {
            self.strengths.extend(self.strengths.back().copied());
            self.look_for_nibble();
        }
        let mut tape = scan::scan(&self.nibbles);
        if self.tuner.heard_pc_1500 && tape.files.iter().all(|found| !found.damage.is_empty()) {
            tape = Tape { files: Vec::new(), foreign: Some(Foreign::Pc1500) };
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
        self.strengths.push_back(Strength { one, zero, seconds });
        self.look_for_nibble();
    }

    fn look_for_nibble(&mut self) {
        if self.strengths.len() <= TICKS_BEHIND + TICKS_AHEAD {
            return;
        }
        let found = read_nibble(self.strengths.make_contiguous(), self.recent_zeros);
        self.recent_zeros = found
            .map_or(self.recent_zeros * FADING + BIAS, |(_, start)| self.strengths[start].zero);
        self.nibbles.extend(found.map(|(nibble, _)| nibble));
        // The next start bit can come as soon as one stop bit has passed.
        let used = found.map_or(1, |(_, start)| start + 5 * TICKS_PER_BIT + 2 - TICKS_BEHIND);
        self.strengths.drain(..used);
    }
}

/// The nibble whose start bit is coming into the window at `TICKS_BEHIND`, and the tick at which
/// that bit fills the window.
fn read_nibble(strengths: &[Strength], recent_zeros: f32) -> Option<(Nibble, usize)> {
    let now = strengths[TICKS_BEHIND];
    let ones = strengths[TICKS_BEHIND - TICKS_PER_BIT..TICKS_BEHIND]
        .iter()
        .map(|at| at.one)
        .fold(0.0, f32::max);
    if now.zero <= now.one && now.one >= ones / 2.0 {
        return None;
    }
    let starts = TICKS_BEHIND - 2..TICKS_BEHIND + TICKS_PER_BIT;
    // A real machine's 1 tone jumps in phase between nibbles, and in noise that dip looks like a
    // weak start bit. So a start bit must measure up to the 0s on either side of it.
    let loudest = |stretch: &[Strength]| stretch.iter().map(|at| at.zero).fold(0.0, f32::max);
    let neighbours = recent_zeros.max(loudest(&strengths[starts.start..]));
    let zeros = loudest(&strengths[starts.clone()]).max(neighbours * 0.75);
    // Above 0 for a 1. The stronger tone counts for more, being further above the noise.
    let oneness = |tick: usize| {
        let at = strengths[tick];
        (ones * (at.one - ones / 2.0) - zeros * (at.zero - zeros / 2.0)) * 2.0
            / (ones * ones + zeros * zeros)
    };
    let bit = |start: usize, index: usize| oneness(start + index * TICKS_PER_BIT - TICKS_PER_BIT);
    let clarity = |start: usize| {
        bit(start, 0) - bit(start, 1)
            + (2..6).map(|index| bit(start, index).abs()).sum::<f32>()
            + bit(start, 6)
    };
    let start = starts.max_by(|&left, &right| clarity(left).total_cmp(&clarity(right)))?;
    let (before, start_bit) = (strengths[start - TICKS_PER_BIT], strengths[start]);
    let is_framed = bit(start, 0) > 0.0
        && bit(start, 1) < -0.3
        && bit(start, 6) > 0.0
        && start_bit.zero > 1.3 * before.zero
        && start_bit.zero > zeros * 0.5
        && zeros > ones / 10.0
        && clarity(start) > 3.5;
    let value = (0..4).map(|place| u8::from(bit(start, 2 + place) > 0.0) << place).sum();
    is_framed.then_some((Nibble { value, seconds: start_bit.seconds }, start))
}
