//! Faults swept over many places and lengths. The long sweep prints the counts that
//! `docs/tapes.md` sums up.
//!
//! Two programs of three and four blocks, and two data files of six and eight cells, are generated
//! at 12 kHz, each with our timing and with a real machine's. A fault starts at a random place
//! after the header. It lasts up to 10 s in a program and 2 s in data: half of the lengths are
//! spread evenly, and half by their logarithm from 2 ms.

use std::ops::Range;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::sounds_for_tests::{
    Mishap, RATE, Sound, Writer, data_file, hear, hum, long_file, uneven_file,
};
use super::{Found, Tape, mend};
use crate::computer::tape_file::TapeFile;

/// How the trials of one kind came out.
#[derive(Debug, Default)]
struct Counts {
    right: usize,
    /// Called damaged, not found, or not mended.
    refused: usize,
    wrong: usize,
}

impl Counts {
    fn add(&mut self, accepted: &[&TapeFile], original: &TapeFile) {
        if accepted.iter().any(|file| *file != original) {
            self.wrong += 1;
        } else if accepted.is_empty() {
            self.refused += 1;
        } else {
            self.right += 1;
        }
    }

    fn add_tape(&mut self, tape: &Tape, original: &TapeFile) {
        let intact = tape.files.iter().filter(|found| found.damage.is_empty());
        self.add(&intact.map(|found| &found.file).collect::<Vec<_>>(), original);
    }

    fn print(&self, wear: &str, kind: &str) {
        println!("| {wear} | {kind} | {} | {} | {} |", self.right, self.refused, self.wrong);
    }
}

/// Two files of one kind, each as we time it and as a real machine does.
struct Trial {
    kind: &'static str,
    recordings: Vec<(TapeFile, Sound)>,
    /// The longest mishap, in seconds: more than a block or a cell and its gap.
    longest: f64,
    random: Xoshiro256PlusPlus,
}

impl Trial {
    fn both() -> [Self; 2] {
        let data = [data_file(&[1, 2, 3, 4, 5, 6]), data_file(&[1000, 0, 0, 0, -25, 0, 0, 7])];
        [Self::new("programs", [long_file(), uneven_file()], 10.0), Self::new("data", data, 2.0)]
    }

    fn new(kind: &'static str, files: [TapeFile; 2], longest: f64) -> Self {
        let recordings = [Writer::Ours, Writer::Machine].into_iter().flat_map(|writer| {
            files.iter().map(move |file| (file.clone(), Sound::of(file, writer)))
        });
        let random = Xoshiro256PlusPlus::seed_from_u64(1);
        Self { kind, recordings: recordings.collect(), longest, random }
    }

    /// Half of the lengths are spread evenly, and half by their logarithm, from 2 ms.
    fn stretch(&mut self, sound: &Sound) -> Range<f64> {
        let start = self.random.random_range(sound.bursts[0].end..sound.seconds());
        let part: f64 = self.random.random();
        let length = match self.random.random() {
            true => self.longest * part,
            false => 0.002 * (self.longest / 0.002).powf(part),
        };
        start..start + length
    }

    fn recording(&self, trial: usize) -> (TapeFile, Sound) {
        self.recordings[trial % self.recordings.len()].clone()
    }

    fn single_faults(&mut self, mishap: Mishap, trials: usize) -> Counts {
        let mut counts = Counts::default();
        for trial in 0..trials {
            let (file, sound) = self.recording(trial);
            counts.add_tape(&sound.spoiled(mishap, self.stretch(&sound)).heard(), &file);
        }
        counts
    }

    fn damaged_copy(&mut self, sound: &Sound, mishap: Mishap) -> Found {
        loop {
            let found = sound.spoiled(mishap, self.stretch(sound)).heard().files.remove(0);
            if !found.damage.is_empty() {
                return found;
            }
        }
    }

    fn double_copies(&mut self, mishap: Mishap, trials: usize) -> Counts {
        let mut counts = Counts::default();
        for trial in 0..trials {
            let (file, sound) = self.recording(trial);
            let first = self.damaged_copy(&sound, mishap);
            let second = self.damaged_copy(&sound, mishap);
            counts.add(&Vec::from_iter(&mend(&[&first, &second])), &file);
        }
        counts
    }

    /// Hum of up to a quarter of the signal's height, under the file and a second on either side.
    fn under_hum(&mut self, trials: usize) -> Counts {
        let mut counts = Counts::default();
        for trial in 0..trials {
            let (file, sound) = self.recording(trial);
            let hertz = self.random.random_range(45.0..125.0);
            let level = self.random.random_range(0.0..0.5);
            let mut mixed = hum(hertz, sound.samples.len() + 2 * RATE as usize);
            mixed.iter_mut().for_each(|sample| *sample *= level);
            let under = mixed[RATE as usize..].iter_mut();
            under.zip(&sound.samples).for_each(|(sample, signal)| *sample += signal);
            let tape = hear(&mixed);
            assert_eq!(tape.files.len(), 1, "hum at {hertz} Hz");
            counts.add_tape(&tape, &file);
        }
        counts
    }
}

#[test]
fn no_dropout_gives_wrong_bytes() {
    for (mut bench, trials) in Trial::both().into_iter().zip([8, 24]) {
        for mishap in [Mishap::Silence, Mishap::Noise, Mishap::Hum] {
            let counts = bench.single_faults(mishap, trials);
            assert!(
                counts.wrong == 0 && counts.refused > 0,
                "{} {mishap:?} {counts:?}",
                bench.kind
            );
        }
    }
}

#[test]
#[ignore = "needs a few minutes"]
fn the_long_sweep() {
    for mut bench in Trial::both() {
        for (wear, mishap) in
            [("silence", Mishap::Silence), ("noise", Mishap::Noise), ("hum", Mishap::Hum)]
        {
            let counts = bench.single_faults(mishap, 500);
            counts.print(&format!("a stretch of {wear}"), bench.kind);
            assert_eq!(counts.wrong, 0);
        }
        // A cut of just the time from one cell or block to another can leave no sign.
        let counts = bench.single_faults(Mishap::Cut, 1000);
        counts.print("a cut", bench.kind);
        assert!(counts.wrong <= 20);

        let counts = bench.under_hum(100);
        counts.print("hum under it all", bench.kind);
        assert_eq!(counts.right, 100);

        for (wear, mishap) in [("a silence", Mishap::Silence), ("a cut", Mishap::Cut)] {
            let counts = bench.double_copies(mishap, 200);
            counts.print(&format!("two damaged copies, {wear} in each"), bench.kind);
            assert!(counts.wrong == 0 && counts.right > 50);
        }
    }
}
