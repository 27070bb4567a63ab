//! Finds the steady tone of a leader, which gives the tape's speed and its best channel.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

/// A probe listens for 10 ms in every 50.
const PROBES_PER_SECOND: u32 = 20;
const PROBE_FRACTION: usize = 5;
const LOWEST_HERTZ: f32 = 2200.0;
const BIN_HERTZ: f32 = 50.0;
const BINS: usize = 56;
/// A pure tone puts half of all the bins' power into its own bin.
const MIN_PURITY: f32 = 0.25;
const STEADY_PROBES: u32 = 3;

const OUR_TONE: RangeInclusive<f32> = 3300.0..=4800.0;
const PC_1500_TONE: RangeInclusive<f32> = 2300.0..=2700.0;
const PC_1500_PROBES: u32 = 5;
/// A note of music may have an overtone there, but most of its power lies lower.
const PC_1500_SHARE: f32 = 0.4;

#[derive(Clone, Copy)]
pub(super) struct Tone {
    pub channel: usize,
    pub hertz: f32,
    power: f32,
    /// The tone's share of the channel's power, from 0 to 1.
    share: f32,
}

pub(super) struct Tuner {
    coefficients: [f32; BINS],
    /// Bins past half the sample rate would only mirror lower ones.
    usable_bins: usize,
    channels: usize,
    /// Frames from one probe to the next, and how many of them have passed.
    period: usize,
    phase: usize,
    /// The interleaved samples of the probe under way.
    probe: Vec<f32>,
    /// What the last probe found, and how many probes in a row have found it.
    latest: Option<Tone>,
    steady: u32,
    /// How many probes in a row have found the PC-1500's tone holding.
    pc_1500_probes: u32,
    pub heard_pc_1500: bool,
}

impl Tuner {
    pub fn new(rate: u32, channels: usize) -> Self {
        let hertz = |bin: usize| LOWEST_HERTZ + bin as f32 * BIN_HERTZ;
        Self {
            coefficients: std::array::from_fn(|bin| 2.0 * (TAU * hertz(bin) / rate as f32).cos()),
            usable_bins: (0..BINS).take_while(|&bin| 2.0 * hertz(bin) < rate as f32).count(),
            channels,
            period: (rate / PROBES_PER_SECOND) as usize,
            phase: 0,
            probe: Vec::new(),
            latest: None,
            steady: 0,
            pc_1500_probes: 0,
            heard_pc_1500: false,
        }
    }

    /// Takes one sample of each channel; now and then reports that our 1 tone is holding steady.
    #[inline]
    pub fn hear(&mut self, frame: &[f32]) -> Option<Tone> {
        self.phase += 1;
        if self.phase <= self.period / PROBE_FRACTION {
            self.probe.extend_from_slice(frame);
        }
        (self.phase == self.period).then(|| self.judge_probe())?
    }

    fn judge_probe(&mut self) -> Option<Tone> {
        let kept = self.latest.map(|tone| tone.channel);
        // Staying with a channel unless another is far better keeps equal channels from
        // alternating.
        let merit = |tone: &Tone| tone.power * if Some(tone.channel) == kept { 4.0 } else { 1.0 };
        let tones = (0..self.channels).filter_map(|channel| self.pure_tone(channel));
        let tone = tones.max_by(|left, right| merit(left).total_cmp(&merit(right)));
        let holds_within = |drift: f32| {
            tone.zip(self.latest).is_some_and(|(now, before)| {
                now.channel == before.channel && (now.hertz / before.hertz - 1.0).abs() < drift
            })
        };
        let is_pc_1500s =
            |tone: Tone| PC_1500_TONE.contains(&tone.hertz) && tone.share > PC_1500_SHARE;
        self.steady = if holds_within(0.05) { self.steady + 1 } else { 1 };
        let holds_pc_1500 = holds_within(0.015) && tone.is_some_and(is_pc_1500s);
        self.pc_1500_probes = if holds_pc_1500 { self.pc_1500_probes + 1 } else { 0 };
        self.heard_pc_1500 |= self.pc_1500_probes >= PC_1500_PROBES;
        self.latest = tone;
        self.phase = 0;
        self.probe.clear();
        let tone = tone?;
        (self.steady >= STEADY_PROBES && OUR_TONE.contains(&tone.hertz)).then_some(tone)
    }

    /// Goertzel's algorithm, for all the bins at once.
    fn pure_tone(&self, channel: usize) -> Option<Tone> {
        let samples = self.probe.iter().skip(channel).step_by(self.channels);
        let offset = samples.clone().sum::<f32>() / samples.len() as f32;
        let energy: f32 = samples.clone().map(|sample| (sample - offset).powi(2)).sum();
        let greatest_power = energy * samples.len() as f32 / 2.0;
        let mut newer = [0.0_f32; BINS];
        let mut older = [0.0_f32; BINS];
        for sample in samples {
            for bin in 0..BINS {
                let next = sample - offset + self.coefficients[bin] * newer[bin] - older[bin];
                older[bin] = newer[bin];
                newer[bin] = next;
            }
        }
        let power = |bin: usize| {
            newer[bin].powi(2) + older[bin].powi(2)
                - self.coefficients[bin] * newer[bin] * older[bin]
        };
        let peak = (1..self.usable_bins - 1)
            .max_by(|&left, &right| power(left).total_cmp(&power(right)))?;
        let total: f32 = (0..self.usable_bins).map(power).sum();
        let [below, centre, above] = [peak - 1, peak, peak + 1].map(power);
        let shift = (0.5 * (above - below) / (2.0 * centre - below - above)).clamp(-0.5, 0.5);
        let hertz = LOWEST_HERTZ + (peak as f32 + shift) * BIN_HERTZ;
        (centre > MIN_PURITY * total && hertz.is_finite()).then_some(Tone {
            channel,
            hertz,
            power: centre,
            share: centre / greatest_power,
        })
    }
}
