//! Finds nibbles in the strengths of the two tones, and notes what was heard between them.
//!
//! Each nibble is judged by its own stop and start bits, so that loudness, tone balance and speed
//! may drift.

use std::collections::VecDeque;

use super::Nibble;

/// Keeps silence from decaying into denormal numbers, which are very slow.
pub(super) const BIAS: f32 = 1e-12;

/// A tick is one cycle of the 1 tone.
pub(super) const TICKS_PER_BIT: usize = 8;
/// How far back the stop bit before a start bit is measured, and how far ahead a nibble reaches.
const TICKS_BEHIND: usize = 12;
const TICKS_AHEAD: usize = 7 * TICKS_PER_BIT;
/// What is left, after a tick, of the memory of a start bit: three quarters after five bits.
const FADING: f32 = 0.993;
/// More 1s than ever stand between two start bits, and more than noise makes by chance.
const STEADY_TICKS: u64 = 14 * TICKS_PER_BIT as u64;

/// The strength of the two tones over the bit that ends at `seconds`.
#[derive(Clone, Copy)]
pub(super) struct Strength {
    pub one: f32,
    pub zero: f32,
    pub seconds: f32,
}

#[derive(Default)]
pub(super) struct Framer {
    /// The strength of both tones at each tick that a nibble may yet need.
    strengths: VecDeque<Strength>,
    /// How many ticks came before those in `strengths`.
    ticks_past: u64,
    /// How strong the latest start bit was, and the stop bit before it.
    recent_zeros: f32,
    recent_ones: f32,
    /// For how many ticks the 1 tone has held, and for how many it held steadily before.
    tone_run: u64,
    tone_ticks: u64,
    nibbles: Vec<Nibble>,
}

impl Framer {
    pub fn tick(&mut self, strength: Strength) {
        self.strengths.push_back(strength);
        if self.strengths.len() <= TICKS_BEHIND + TICKS_AHEAD {
            return;
        }
        match read_frame(self.strengths.make_contiguous(), self.recent_zeros) {
            Some(frame) => self.take(&frame),
            None => self.pass_a_tick(),
        }
    }

    pub fn nibbles(&mut self) -> &mut Vec<Nibble> {
        &mut self.nibbles
    }

    pub fn finish(mut self) -> Vec<Nibble> {
        // A recording may end with its last stop bit.
        if let Some(&last) = self.strengths.back() {
            (0..TICKS_AHEAD).for_each(|_| self.tick(last));
        }
        self.nibbles
    }

    fn take(&mut self, frame: &NibbleFrame) {
        let in_bits = |ticks: u64| ticks as f64 / TICKS_PER_BIT as f64;
        let start_bit = self.strengths[frame.start];
        let follows_tone = self.tone_run >= STEADY_TICKS;
        self.end_tone_run();
        self.nibbles.push(Nibble {
            value: frame.value,
            seconds: start_bit.seconds,
            clock: in_bits(self.ticks_past + frame.start as u64),
            tone_so_far: in_bits(self.tone_ticks),
            follows_tone,
            margin: frame.margin,
        });
        self.recent_zeros = start_bit.zero;
        self.recent_ones = self.strengths[frame.start - TICKS_PER_BIT].one;
        // The next start bit can come as soon as one stop bit has passed.
        self.drop_ticks(frame.start + 5 * TICKS_PER_BIT + 2 - TICKS_BEHIND);
    }

    fn pass_a_tick(&mut self) {
        self.recent_zeros = self.recent_zeros * FADING + BIAS;
        let oldest = self.strengths[0];
        if oldest.one > oldest.zero && oldest.one > self.recent_ones / 100.0 {
            self.tone_run += 1;
        } else {
            self.end_tone_run();
        }
        self.drop_ticks(1);
    }

    fn end_tone_run(&mut self) {
        if self.tone_run >= STEADY_TICKS {
            self.tone_ticks += self.tone_run;
        }
        self.tone_run = 0;
    }

    fn drop_ticks(&mut self, count: usize) {
        self.strengths.drain(..count);
        self.ticks_past += count as u64;
    }
}

/// A nibble between its start and stop bits.
struct NibbleFrame {
    value: u8,
    /// The tick at which its start bit fills the window.
    start: usize,
    /// How plainly the least plain bit was heard, as in [`Nibble`].
    margin: f32,
}

/// The nibble whose start bit is coming into the window at `TICKS_BEHIND`.
fn read_frame(strengths: &[Strength], recent_zeros: f32) -> Option<NibbleFrame> {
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
    // Bit 0 is the stop bit before, bit 1 the start bit, and bit 6 the stop bit after.
    let strength =
        |start: usize, index: usize| strengths[start + index * TICKS_PER_BIT - TICKS_PER_BIT];
    // Above 0 for a 1. The stronger tone counts for more, being further above the noise.
    let bit = |start: usize, index: usize| {
        let at = strength(start, index);
        (ones * (at.one - ones / 2.0) - zeros * (at.zero - zeros / 2.0)) * 2.0
            / (ones * ones + zeros * zeros)
    };
    let clarity = |start: usize| {
        bit(start, 0) - bit(start, 1)
            + (2..6).map(|index| bit(start, index).abs()).sum::<f32>()
            + bit(start, 6)
    };
    let start = starts.max_by(|&left, &right| clarity(left).total_cmp(&clarity(right)))?;
    let start_bit = strengths[start];
    let is_framed = bit(start, 0) > 0.0
        && bit(start, 1) < -0.3
        && bit(start, 6) > 0.0
        && start_bit.zero > 1.3 * strength(start, 0).zero
        && start_bit.zero > zeros * 0.5
        && zeros > ones / 10.0
        && clarity(start) > 3.5;
    if !is_framed {
        return None;
    }
    // Silence has neither tone, and noise has both or too much; the decision is blind to that.
    let loudness = ones.max(zeros.min(1.25 * start_bit.zero));
    let margin = |index: usize| {
        let at = strength(start, index);
        let judge = |heard: f32, usual: f32, other: f32| {
            (heard / usual).min(1.0) - (other + (heard - usual).max(0.0)) / loudness
        };
        if bit(start, index) > 0.0 {
            judge(at.one, ones, at.zero)
        } else {
            judge(at.zero, zeros, at.one)
        }
    };
    Some(NibbleFrame {
        value: (0..4).map(|place| u8::from(bit(start, 2 + place) > 0.0) << place).sum(),
        start,
        margin: (1..6).map(margin).fold(1.0, f32::min),
    })
}
