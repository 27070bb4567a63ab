//! Files, their sound as each known writer times it, and ways to spoil that sound.

use std::f64::consts::TAU;
use std::ops::Range;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Found, Listener, Tape, record};
use crate::computer::charset::encode;
use crate::computer::memory::{ReserveKeys, Text, Value};
use crate::computer::number::Number;
use crate::computer::tape_file::{Content, FileKind, TapeFile};
use crate::listing::Listing;

pub const RATE: u32 = 12_000;

pub fn program_file(name: &str, listing: &str) -> TapeFile {
    TapeFile {
        name: Text::new(&encode(name)),
        content: Content::Program(Listing::parse(listing).unwrap().program),
    }
}

/// Lines of 16 steps: two groups each, and five to a block. So a lost block leaves whole lines.
pub fn numbered_file(numbers: impl IntoIterator<Item = usize>) -> TapeFile {
    let line = |(index, number)| format!("{number} PRINT \"LINE {:02} OK\"\n", index + 1);
    program_file("LONG", &numbers.into_iter().enumerate().map(line).collect::<String>())
}

/// Four full blocks.
pub fn long_file() -> TapeFile {
    numbered_file((10..=200).step_by(10))
}

/// Lines of many lengths, in three blocks and a last group with no checksum.
pub fn uneven_file() -> TapeFile {
    let line =
        |line: usize| format!("{line}5 A={}:GOTO {line}\n", &"1+B*37-C/9"[..1 + line % 3 * 2]);
    program_file("UNEVEN", &(1..=17).map(line).collect::<String>())
}

pub fn data_file(values: &[i64]) -> TapeFile {
    let cell = |&value: &i64| Value::Number(Number::new(value, 0).unwrap());
    TapeFile {
        name: Text::new(&encode("D")),
        content: Content::Data(values.iter().map(cell).collect()),
    }
}

pub fn reserve_file() -> TapeFile {
    let texts = ["SIN(A+B+C)", "COS(12345)", "1+2+3+4+5"];
    let keys = encode("ASD").into_iter().zip(texts);
    let keys =
        keys.fold(ReserveKeys::default(), |all, (key, text)| all.with(key, encode(text)).unwrap());
    TapeFile { name: Text::new(&encode("KEYS")), content: Content::Reserve(keys) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writer {
    Ours,
    PocketTools,
    Cstore,
    /// As measured on recordings of programs; its data files are a guess.
    Machine,
}

impl Writer {
    pub const ALL: [Self; 4] = [Self::Ours, Self::PocketTools, Self::Cstore, Self::Machine];

    fn stop_bits(self, kind: FileKind) -> [f64; 2] {
        match self {
            Self::Ours | Self::PocketTools if kind != FileKind::Data => [5.0, 5.0],
            Self::Ours | Self::PocketTools | Self::Cstore => [4.0, 5.0],
            Self::Machine => [4.625, 5.75],
        }
    }

    /// The 1s that it sends where we send `ours`, before a burst of so many bytes.
    fn ones(self, ours: usize, next_bytes: usize) -> f64 {
        let filling = 1.3 * next_bytes as f64 * 8.0 / 9.0;
        match (self, ours) {
            (Self::PocketTools, 111) if next_bytes == 1 => 208.0,
            (Self::Cstore, 150) => 250.0,
            (Self::Cstore, 1800) => 2000.0,
            (Self::Machine, 150) => (110.0 + filling).round(),
            (Self::Machine, 1800) => (1741.0 + filling).round(),
            _ => ours as f64,
        }
    }
}

/// What a spoiled stretch holds in place of the signal.
#[derive(Clone, Copy, Debug)]
pub enum Mishap {
    Silence,
    Noise,
    Hum,
    Cut,
}

#[derive(Clone)]
pub struct Sound {
    pub samples: Vec<f32>,
    /// When the header, each block or cell, and the end mark are sent, in seconds.
    pub bursts: Vec<Range<f64>>,
}

fn sample_at(seconds: f64) -> usize {
    (seconds * f64::from(RATE)).round() as usize
}

impl Sound {
    /// With a leader of half a second.
    pub fn of(file: &TapeFile, writer: Writer) -> Self {
        let mut sound = Self { samples: Vec::new(), bursts: Vec::new() };
        let bursts = &record::bursts(file)[1..];
        sound.send(true, 250.0);
        for (index, burst) in bursts.iter().enumerate() {
            let start = sound.seconds();
            for byte in &burst.bytes {
                let stop_bits = writer.stop_bits(file.content.kind());
                for (nibble, stop_bits) in [byte >> 4, byte & 0xF].into_iter().zip(stop_bits) {
                    sound.send(false, 1.0);
                    (0..4).for_each(|place| sound.send(nibble >> place & 1 == 1, 1.0));
                    sound.send(true, stop_bits);
                }
            }
            sound.bursts.push(start..sound.seconds());
            let next_bytes = bursts.get(index + 1).map_or(0, |next| next.bytes.len());
            sound.send(true, writer.ones(burst.ones, next_bytes));
        }
        sound
    }

    fn send(&mut self, is_one: bool, bits: f64) {
        let hertz = if is_one { 4000.0 } else { 2000.0 };
        let wave = |index: usize| (TAU * hertz * index as f64 / f64::from(RATE)).sin() as f32;
        self.samples.extend((0..sample_at(bits / 500.0)).map(wave));
    }

    pub fn seconds(&self) -> f64 {
        self.samples.len() as f64 / f64::from(RATE)
    }

    /// `bursts` no longer holds after a cut.
    pub fn spoiled(&self, mishap: Mishap, seconds: Range<f64>) -> Self {
        let mut sound = self.clone();
        let end = sample_at(seconds.end).min(sound.samples.len());
        let stretch = sample_at(seconds.start).min(end)..end;
        let length = stretch.len();
        let filling = match mishap {
            Mishap::Silence => vec![0.0; length],
            Mishap::Noise => noise(length, stretch.start as u64),
            Mishap::Hum => hum(50.0, length),
            Mishap::Cut => Vec::new(),
        };
        sound.samples.splice(stretch, filling);
        sound
    }

    pub fn with_pause(&self, at: f64, seconds: f64) -> Self {
        let mut sound = self.clone();
        sound.samples.splice(sample_at(at)..sample_at(at), vec![0.0; sample_at(seconds)]);
        sound
    }

    /// Up to `own_end`, and then `other` from `other_start`.
    pub fn joined(&self, own_end: f64, other: &Self, other_start: f64) -> Self {
        let mut sound = self.spoiled(Mishap::Cut, own_end..self.seconds());
        sound.samples.extend(&other.samples[sample_at(other_start)..]);
        sound
    }

    pub fn heard(&self) -> Tape {
        hear(&self.samples)
    }

    #[track_caller]
    pub fn only_file(&self) -> Found {
        let mut tape = self.heard();
        assert_eq!(tape.files.len(), 1, "{tape:#?}");
        tape.files.remove(0)
    }
}

pub fn hear(samples: &[f32]) -> Tape {
    let mut listener = Listener::new(RATE, 1);
    listener.hear(samples);
    listener.finish()
}

pub fn noise(length: usize, seed: u64) -> Vec<f32> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    (0..length).map(|_| random.random_range(-1.0..1.0)).collect()
}

/// A square wave, whose edges reach up to the tape's tones.
pub fn hum(hertz: f64, length: usize) -> Vec<f32> {
    let wave = |index: usize| (TAU * hertz * (index as f64 + 0.5) / f64::from(RATE)).sin().signum();
    (0..length).map(|index| wave(index) as f32 / 2.0).collect()
}

/// Random notes of a sawtooth organ, from low to shrill, over a drum.
pub fn music(length: usize, seed: u64) -> Vec<f32> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut samples = Vec::new();
    while samples.len() < length {
        let hertz = 49.0 * 2_f64.powf(f64::from(random.random_range(0..60)) / 12.0);
        let drum = noise(sample_at(random.random_range(0.05..0.5)), random.random());
        samples.extend(drum.iter().enumerate().map(|(index, drum)| {
            let seconds = index as f64 / f64::from(RATE);
            ((hertz * seconds).fract() - 0.5) as f32 + drum * (-40.0 * seconds).exp() as f32
        }));
    }
    samples
}
