//! Tapes that we write, worn in every way that a cassette is, must read back.

use std::f64::consts::TAU;

use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::sounds_for_tests::{long_file, program_file};
use super::{Listener, Tape, read_tap, samples, to_tap};
use crate::computer::charset::{Code, encode};
use crate::computer::memory::{ReserveKeys, Text, Value};
use crate::computer::number::Number;
use crate::computer::tape_file::{Content, TapeFile};
use crate::testing::{mutations, programs, seeded};

fn texts() -> impl Strategy<Value = Text> {
    let characters: Vec<Code> = Code::all().filter(|code| !code.is_token()).collect();
    prop::collection::vec(prop::sample::select(characters), 0..8)
        .prop_map(|codes| Text::new(&codes))
}

fn files() -> impl Strategy<Value = TapeFile> {
    let number = (-9_999_999_999..=9_999_999_999_i64, -108..=90)
        .prop_map(|(mantissa, exponent)| Value::Number(Number::new(mantissa, exponent).unwrap()));
    let keys =
        prop::collection::vec((prop::sample::select(encode("ASDFGHJKL=ZXCVBNM ")), texts()), 0..12)
            .prop_map(|keys| {
                keys.into_iter().fold(ReserveKeys::default(), |all, (key, text)| {
                    all.with(key, text.codes().to_vec()).unwrap_or(all)
                })
            });
    let content = prop_oneof![
        programs().prop_map(Content::Program),
        keys.prop_map(Content::Reserve),
        prop::collection::vec(prop_oneof![number, texts().prop_map(Value::Text)], 1..8)
            .prop_map(Content::Data),
    ];
    (texts(), content).prop_map(|(name, content)| TapeFile { name, content })
}

fn listen(sound: &[f32], rate: u32, channels: usize) -> Tape {
    let mut listener = Listener::new(rate, channels);
    sound.chunks(1000 * channels).for_each(|chunk| listener.hear(chunk));
    listener.finish()
}

fn undamaged(tape: Tape) -> Vec<TapeFile> {
    assert!(tape.files.iter().all(|found| found.damage.is_empty()), "{tape:#?}");
    tape.files.into_iter().map(|found| found.file).collect()
}

#[derive(Clone, Debug)]
struct Wear {
    rate: u32,
    speed: f64,
    wow: f64,
    gain: f32,
    offset: f32,
    /// The noise's amplitude against the signal's; 0.5 is 6 dB below it.
    noise: f32,
    is_clipped: bool,
    is_muffled: bool,
    channel: Option<usize>,
}

fn wears() -> impl Strategy<Value = Wear> {
    let rate = prop::sample::select(vec![11_025, 16_000, 22_050, 44_100, 48_000, 96_000]);
    let gain = prop::sample::select(vec![1.0, -1.0, 0.01]);
    (
        rate,
        0.9..1.1,
        0.0..0.015,
        gain,
        -0.3..0.3_f32,
        0.0..0.5_f32,
        any::<[bool; 2]>(),
        prop::option::of(0..2_usize),
    )
        .prop_map(
            |(rate, speed, wow, gain, offset, noise, [is_clipped, is_muffled], channel)| {
                // Clipping a sampled wave folds its overtones back, which no tape does.
                let is_clipped = is_clipped && rate > 22_050;
                Wear {
                    rate,
                    speed,
                    wow,
                    gain,
                    offset,
                    noise: if is_muffled { noise / 2.0 } else { noise },
                    is_clipped,
                    is_muffled,
                    channel,
                }
            },
        )
}

fn worn(files: &[TapeFile], wear: &Wear) -> Vec<f32> {
    const MASTER_RATE: u32 = 96_000;
    let mut master: Vec<f32> =
        files.iter().flat_map(|file| samples(file, MASTER_RATE).chain([0.0; 9000])).collect();
    if wear.is_muffled {
        // Two poles at 2.5 kHz leave the 1 tone less than half as strong as the 0 tone.
        let mut stages = [0.0; 2];
        for sample in &mut master {
            stages[0] += (*sample - stages[0]) * 0.15;
            stages[1] += (stages[0] - stages[1]) * 0.15;
            *sample = 2.0 * stages[1];
        }
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(wear.rate.into());
    let mut hiss = || (0..6).map(|_| random.random_range(-0.5..0.5_f32)).sum::<f32>() * wear.noise;
    let mut sound = Vec::new();
    let mut position = 0.0;
    while let Some(&[early, late]) = master.get(position as usize..position as usize + 2) {
        let clean = early + (late - early) * f64::fract(position) as f32;
        let clean = if wear.is_clipped { (clean * 8.0).clamp(-0.75, 0.75) } else { clean };
        let heard = (clean + hiss()) * wear.gain + wear.offset;
        match wear.channel {
            None => sound.push(heard),
            Some(0) => sound.extend([heard, hiss() * wear.gain]),
            Some(_) => sound.extend([hiss() * wear.gain, heard]),
        }
        let wobble = 1.0 + wear.wow * (TAU * 2.0 * position / f64::from(MASTER_RATE)).sin();
        position += wear.speed * wobble * f64::from(MASTER_RATE) / f64::from(wear.rate);
    }
    sound
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 10, ..seeded(60) })]

    #[test]
    fn worn_recordings_read_back_exactly(files in prop::collection::vec(files(), 1..3), wear in wears()) {
        let heard = listen(&worn(&files, &wear), wear.rate, 1 + usize::from(wear.channel.is_some()));
        prop_assert_eq!(undamaged(heard), files);
    }

    #[test]
    fn wild_samples_in_a_leader_do_not_deafen_the_listener(
        wild in prop::collection::vec(prop::num::f32::ANY, 1..500),
        rate in super::MIN_SAMPLE_RATE + 2000..200_000,
    ) {
        let file = program_file("A", "1 END");
        let mut sound: Vec<f32> = samples(&file, rate).collect();
        sound.splice(rate as usize..rate as usize, wild);
        prop_assert_eq!(undamaged(listen(&sound, rate, 1)), [file]);
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn tap_files_read_back(files in prop::collection::vec(files(), 1..4)) {
        prop_assert_eq!(undamaged(read_tap(&files.iter().flat_map(to_tap).collect::<Vec<_>>())), files);
    }

    #[test]
    fn what_is_read_from_a_mangled_tap_can_be_written_again(
        bytes in mutations(vec![to_tap(&long_file()), to_tap(&TapeFile { name: Text::EMPTY, content: Content::Data(vec![Value::Text(Text::EMPTY); 9]) })]),
    ) {
        for found in read_tap(&bytes).files {
            prop_assert_eq!(undamaged(read_tap(&to_tap(&found.file))), [found.file]);
        }
    }
}

#[test]
fn a_header_has_the_published_bytes() {
    assert_eq!(
        to_tap(&program_file("HELLO", "1 END"))[..10],
        [0x80, 0, 0, 0xF5, 0xC5, 0xC5, 0x55, 0x85, 0x5F, 0x61]
    );
}

#[test]
fn a_recording_has_the_real_machines_framing_and_gaps() {
    let bits = samples(&long_file(), 4000).count() / 8;
    let header = 10 * 20;
    let body = (320 + 40 + 1) * 20;
    assert_eq!(bits, 2000 + header + 150 + body + 4 * 1800 + 50);
}

#[test]
fn a_wrong_bit_is_noticed_unless_the_machines_checksum_is_blind_to_it() {
    let bytes = to_tap(&long_file());
    for (at, bit) in (0..bytes.len()).flat_map(|at| (0..8).map(move |bit| (at, bit))) {
        let mut flipped = bytes.clone();
        flipped[at] ^= 1 << bit;
        let found = read_tap(&flipped).files.remove(0);
        assert!(!found.damage.is_empty() || to_tap(&found.file) == flipped, "byte {at}, bit {bit}");
    }
}

#[test]
fn a_dropout_costs_only_the_lines_under_it_and_spares_the_next_file() {
    let next = program_file("NEXT", "1 END");
    let mut sound: Vec<f32> =
        [long_file(), next.clone()].iter().flat_map(|file| samples(file, 16_000)).collect();
    // The second block runs from 11.9 s to 15.5 s, and holds lines 60 to 100.
    sound[13 * 16_000..][..3000].fill(0.0);
    let tape = listen(&sound, 16_000, 1);
    let [damaged, whole] = &tape.files[..] else { panic!("{tape:#?}") };
    assert_eq!((&whole.file, &whole.damage[..]), (&next, &[][..]));
    assert_eq!(
        damaged.damage[0].to_string(),
        "at 0:12.9 line 70 is doubtful, and may hide lost lines"
    );

    let Content::Program(saved) = &damaged.file.content else { panic!() };
    let Content::Program(original) = long_file().content else { panic!() };
    let lost = original.lines.iter().filter(|line| !saved.lines.contains(line));
    assert_eq!(lost.map(|line| line.number.get()).collect::<Vec<_>>(), [70]);
}

#[test]
fn a_cut_recording_gives_up_the_lines_before_the_cut() {
    let sound: Vec<f32> = samples(&long_file(), 16_000).take(10 * 16_000).collect();
    let found = listen(&sound, 16_000, 1).files.remove(0);
    assert!(matches!(found.file.content, Content::Program(program) if program.lines.len() == 5));
    assert!(found.damage[0].description.contains("stops before the end"));
}

#[test]
fn a_jump_in_phase_between_nibbles_is_no_start_bit_even_in_noise() {
    const SAMPLES_PER_BIT: usize = 96;
    let file = long_file();
    let mut sound: Vec<f32> = samples(&file, 48_000).collect();
    // Turning the wave over in the fourth stop bit is the worst jump; each block has 180 nibbles.
    for block_start in (0..4).map(|block| 2350 + 3600 * block) {
        let nibbles = sound[(block_start + 8) * SAMPLES_PER_BIT..].chunks_mut(10 * SAMPLES_PER_BIT);
        nibbles.take(180).step_by(2).flatten().for_each(|sample| *sample = -*sample);
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    sound.iter_mut().for_each(|sample| *sample += random.random_range(-0.6..0.6));
    assert_eq!(undamaged(listen(&sound, 48_000, 1)), [file]);
}

#[test]
fn a_minute_of_hiss_holds_no_file() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let hiss: Vec<f32> = (0..60 * 22_050).map(|_| random.random_range(-1.0..1.0)).collect();
    assert_eq!(listen(&hiss, 22_050, 1), Tape::default());
}

#[test]
fn a_cell_of_stale_program_bytes_loads_as_zero() {
    let mut bytes = to_tap(&TapeFile { name: Text::EMPTY, content: Content::Data(Vec::new()) });
    let stale = [0xF0, 0x10, 0xC1, 0x12, 0x58, 0x55, 0x5C, 0x00];
    bytes.splice(10..10, stale.into_iter().chain([super::record::checksum(0, &stale)]));
    assert_eq!(undamaged(read_tap(&bytes))[0].content, Content::Data(vec![Value::default()]));
}

#[test]
fn a_recording_that_goes_on_gives_each_file_as_it_ends() {
    use super::sounds_for_tests::{data_file, long_file, noise};
    const RATE: u32 = 22_050;
    let second = RATE as usize;
    let sound = |file: &TapeFile| samples(file, RATE).collect::<Vec<f32>>();
    let (program, data) = (long_file(), data_file(&[1, 2, 3]));
    let mut cut = sound(&program);
    cut.truncate(cut.len() / 2);
    let hiss =
        |seconds| noise(seconds * second, 1).iter().map(|it| it / 20.0).collect::<Vec<f32>>();

    let mut listener = super::Listener::new(RATE, 1);
    for (stretch, expected) in [
        ([sound(&program), hiss(2)].concat(), vec![Some(&program)]),
        ([cut.clone(), hiss(11)].concat(), vec![None]),
        (
            [cut, sound(&data), sound(&program), hiss(30)].concat(),
            vec![None, Some(&data), Some(&program)],
        ),
    ] {
        let mut ended = Vec::new();
        for block in stretch.chunks(second / 3) {
            listener.hear(block);
            ended.extend(listener.take_ended().files);
        }
        let whole: Vec<_> =
            ended.iter().map(|found| found.is_intact().then_some(&found.file)).collect();
        assert_eq!(whole, expected);
    }
    assert_eq!(listener.finish().files, []);
}
