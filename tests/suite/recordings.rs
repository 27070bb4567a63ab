//! Recordings of a real machine and files by Pocket Tools, clean and worn.
//! `PC1211_TAPES` names the folder that holds them; `sox` must have MP3 support.
//!
//! The wear test brings each recording to 48 kHz, wears it, and converts it with no options. A copy
//! counts if every byte is right. With `--nocapture` it prints the counts that `docs/tapes.md` sums up.

use std::f64::consts::TAU;
use std::fs;
use std::path::{Path, PathBuf};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::support::{Desk, folder_named_by};

const RECORDINGS: [&str; 4] = ["real-hello.wav", "real-reserve.wav", "demo.wav", "data.wav"];

fn tapes() -> PathBuf {
    folder_named_by("PC1211_TAPES")
}

fn copied(folder: &Path) -> Desk {
    let desk = Desk::new();
    for entry in fs::read_dir(folder).unwrap().flatten().filter(|entry| entry.path().is_file()) {
        desk.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    desk
}

#[test]
#[ignore = "needs PC1211_TAPES"]
fn the_recordings_hold_what_they_are_said_to() {
    let folder = tapes();
    let desk = copied(&folder);
    let list = |name: &str| desk.run(&format!("list {name}"), "").succeeds().out;
    assert_eq!(list("real-hello.wav"), "' 0:04.1 program \"HELLO\"\n10 PRINT \"HELLO WORLD\"\n");
    assert_eq!(
        list("real-reserve.wav").replace("\n'  ", ""),
        "' 0:04.1 reserve keys \"RES1\" A: SIN S: COS D: TAN Z: ASN X: ACS C: ATN\n"
    );
    assert_eq!(
        desk.keyboard("--tape data.wav", "INPUT#\"DAT\"\nA\nB\nC$\n").trimmed(),
        ["12.3456789", "-0.0015", "ABC"]
    );
}

#[test]
#[ignore = "needs PC1211_TAPES"]
fn we_write_the_same_bytes_as_pocket_tools() {
    let folder = tapes();
    let desk = copied(&folder);
    for (from, theirs) in [
        ("demo.bas", "demo.img"),
        ("demo.bas", "demo.tap"),
        ("demo.wav", "demo.tap"),
        ("data.wav", "data.tap"),
    ] {
        desk.run(&format!("convert {from} our-{theirs}"), "").succeeds();
        assert_eq!(desk.read(&format!("our-{theirs}")), desk.read(theirs));
    }
}

enum Wear {
    /// The output's options and name, then effects.
    Sox(&'static str),
    /// Decibels below the signal, in white noise up to 24 kHz.
    Noise(f64),
    /// The depth, and how often a second.
    Wow(f64, f64),
}

use Wear::{Noise, Sox, Wow};

const WEARS: [(&str, &[Wear]); 14] = [
    (
        "speed -15%, -10%, -5%, +5%, +10%, +15%",
        &[
            Sox("w.wav speed 0.85"),
            Sox("w.wav speed 0.9"),
            Sox("w.wav speed 0.95"),
            Sox("w.wav speed 1.05"),
            Sox("w.wav speed 1.1"),
            Sox("w.wav speed 1.15"),
        ],
    ),
    (
        "wow of 1% and 3%, at 0.5 Hz and 4 Hz",
        &[Wow(0.01, 0.5), Wow(0.03, 0.5), Wow(0.01, 4.0), Wow(0.03, 4.0)],
    ),
    ("white noise 12, 6 and 3 dB below the signal", &[Noise(12.0), Noise(6.0), Noise(3.0)]),
    ("40 dB and 60 dB too quiet", &[Sox("w.wav gain -40"), Sox("w.wav gain -60")]),
    ("clipped by 12 dB and 30 dB", &[Sox("w.wav gain 18"), Sox("w.wav gain 36")]),
    ("inverted", &[Sox("w.wav vol -1")]),
    (
        "DC offset of 0.4, at full level and 30 dB down",
        &[Sox("w.wav dcshift 0.4"), Sox("w.wav gain -30 dcshift 0.4")],
    ),
    (
        "muffled: two poles at 3, 2 and 1.5 kHz; four at 2.5 kHz",
        &[
            Sox("w.wav lowpass 3000"),
            Sox("w.wav lowpass 2000"),
            Sox("w.wav lowpass 1500"),
            Sox("w.wav lowpass 2500 lowpass 2500"),
        ],
    ),
    ("thin: two poles of high-pass at 3 kHz", &[Sox("w.wav highpass 3000")]),
    (
        "left only, right only, opposite phases, fifth of six channels",
        &[
            Sox("w.wav remix 1 0"),
            Sox("w.wav remix 0 1"),
            Sox("w.wav remix 1 1v-1"),
            Sox("w.wav remix 0 0 0 0 1 0"),
        ],
    ),
    (
        "11,025, 16,000, 22,050, 44,100, 96,000 and 192,000 Hz",
        &[
            Sox("-r 11025 w.wav"),
            Sox("-r 16000 w.wav"),
            Sox("-r 22050 w.wav"),
            Sox("-r 44100 w.wav"),
            Sox("-r 96000 w.wav"),
            Sox("-r 192000 w.wav"),
        ],
    ),
    (
        "8, 24 and 32 bits, float, µ-law, A-law",
        &[
            Sox("-b 8 w.wav"),
            Sox("-b 24 w.wav"),
            Sox("-b 32 w.wav"),
            Sox("-e float -b 32 w.wav"),
            Sox("-e u-law w.wav"),
            Sox("-e a-law w.wav"),
        ],
    ),
    ("FLAC, and MP3 at 64 kbit/s", &[Sox("w.flac"), Sox("-C 64 w.mp3")]),
    (
        "at once: 8% slow, muffled, 20 dB down, right only, 64 kbit/s MP3",
        &[Sox("-C 64 w.mp3 speed 0.92 lowpass 2500 gain -20 remix 0 1")],
    ),
];

fn sox(desk: &Desk, arguments: &str) {
    let status = desk.program("sox").args(["-V1", "-R"]).args(arguments.split(' ')).status();
    assert!(status.expect("sox is installed").success(), "sox {arguments}");
}

/// Writes a worn copy of `master.wav`, and returns its name.
fn wear_out(desk: &Desk, wear: &Wear) -> &'static str {
    let mut reader = hound::WavReader::open(desk.path("master.wav")).unwrap();
    let clean: Vec<f64> = reader.samples::<i16>().map(|sample| sample.unwrap().into()).collect();
    let worn: Vec<f64> = match *wear {
        Sox(arguments) => {
            sox(desk, &format!("master.wav {arguments}"));
            return arguments.split(' ').find(|word| word.starts_with("w.")).unwrap();
        }
        Noise(decibels) => {
            let power =
                clean.iter().map(|sample| sample * sample).sum::<f64>() / clean.len() as f64;
            let mut random = Xoshiro256PlusPlus::seed_from_u64(6);
            let mut normal = || (0..12).map(|_| random.random_range(-0.5..0.5)).sum::<f64>();
            clean
                .iter()
                .map(|sample| {
                    (sample + normal() * power.sqrt() / 10_f64.powf(decibels / 20.0)) / 2.0
                })
                .collect()
        }
        Wow(depth, hertz) => {
            let turn = TAU * hertz / 48_000.0;
            let positions = (0..)
                .map(|index| f64::from(index) + depth / turn * (turn * f64::from(index)).sin());
            let between = |at: f64| {
                Some(
                    clean.get(at as usize)? * (1.0 - at.fract())
                        + clean.get(at as usize + 1)? * at.fract(),
                )
            };
            positions.map_while(between).collect()
        }
    };
    let mut writer = hound::WavWriter::create(desk.path("w.wav"), reader.spec()).unwrap();
    worn.into_iter().for_each(|sample| writer.write_sample(sample as i16).unwrap());
    writer.finalize().unwrap();
    "w.wav"
}

/// Prints a row for each kind of wear, and returns how many copies were refused as damaged.
fn refusals(folder: &Path, kinds: &[(&str, &[Wear])]) -> usize {
    let desk = copied(folder);
    let mut refused = vec![0; kinds.len()];
    for recording in RECORDINGS {
        sox(&desk, &format!("{recording} -b 16 master.wav gain -n -6 rate 48000"));
        desk.run(&format!("convert {recording} clean.tap"), "").succeeds();
        for (count, (name, wears)) in refused.iter_mut().zip(kinds) {
            for wear in *wears {
                let ran = desk.run(&format!("convert {} worn.tap", wear_out(&desk, wear)), "");
                assert!(
                    ran.code == 2 || desk.read("worn.tap") == desk.read("clean.tap"),
                    "{recording} is misread: {name}"
                );
                *count += usize::from(ran.code != 0);
            }
        }
    }
    for (count, (name, wears)) in refused.iter().zip(kinds) {
        let copies = wears.len() * RECORDINGS.len();
        println!("| {name} | {} of {copies} |", copies - count);
    }
    refused.iter().sum()
}

#[test]
#[ignore = "needs PC1211_TAPES and sox"]
fn worn_recordings_decode_exactly() {
    let folder = tapes();
    assert_eq!(refusals(&folder, &WEARS), 0);
}

#[test]
#[ignore = "needs PC1211_TAPES and sox"]
fn beyond_its_reach_the_reader_refuses_rather_than_misreads() {
    let folder = tapes();
    let kinds: [(&str, &[Wear]); 3] = [
        ("white noise as loud as the signal", &[Noise(0.0)]),
        ("white noise 6 dB above the signal", &[Noise(-6.0)]),
        ("speed -25%, +25%", &[Sox("w.wav speed 0.75"), Sox("w.wav speed 1.25")]),
    ];
    assert!(refusals(&folder, &kinds) > 0);
}
