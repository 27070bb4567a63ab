//! What leaves a sign is called damage, what cannot have hidden anything is not, and noise is no file.

use super::sounds_for_tests::Mishap::{Cut, Hum, Noise, Silence};
use super::sounds_for_tests::{
    RATE, Sound, Writer, data_file, hear, hum, long_file, music, noise, numbered_file,
    program_file, reserve_file, uneven_file,
};
use super::{Tape, read_tap, record, to_tap};
use crate::computer::tape_file::{Content, FileKind, TapeFile};

#[track_caller]
fn assert_reads(sound: &Sound, file: &TapeFile) {
    let found = sound.only_file();
    assert_eq!((&found.damage[..], &found.file), (&[][..], file));
}

#[track_caller]
fn assert_damaged(sound: &Sound, words: &str) {
    let tape = sound.heard();
    let damage = &tape.files[0].damage;
    assert!(damage.iter().any(|damage| damage.description.contains(words)), "{damage:#?}");
}

#[test]
fn every_known_writers_timing_is_read() {
    let two_blocks = numbered_file(1..=6);
    for writer in Writer::ALL {
        for file in [uneven_file(), two_blocks.clone(), reserve_file(), data_file(&[1, 0, 3])] {
            assert_reads(&Sound::of(&file, writer), &file);
        }
    }
}

#[test]
fn a_cell_lost_between_checksums_is_missed_and_later_cells_keep_their_numbers() {
    for writer in [Writer::Ours, Writer::PocketTools, Writer::Machine] {
        let sound = Sound::of(&data_file(&[1, 2, 3, 4]), writer);
        for (cell, mishap) in [(1, Silence), (2, Silence), (3, Hum), (4, Noise)] {
            let sent = &sound.bursts[cell];
            let found = sound.spoiled(mishap, sent.start - 0.1..sent.end + 0.1).only_file();
            assert_eq!(
                found.damage[0].description,
                format!("cell {cell} of the file is unreadable")
            );
            let mut left = [1, 2, 3, 4];
            left[cell - 1] = 0;
            assert_eq!(found.file, data_file(&left));
        }
    }
}

#[test]
fn a_cell_that_is_cut_out_leaves_a_gap_of_the_wrong_length() {
    let sound = Sound::of(&data_file(&[1, 2, 3]), Writer::Ours);
    for sent in &sound.bursts[1..=3] {
        assert_damaged(&sound.spoiled(Cut, sent.start - 0.09..sent.end + 0.09), "gap is too long");
        assert_damaged(&sound.spoiled(Cut, sent.start - 0.15..sent.end + 0.15), "gap is too short");
    }
}

#[test]
fn a_block_lost_between_whole_lines_is_missed() {
    for writer in [Writer::Ours, Writer::Machine] {
        let sound = Sound::of(&numbered_file(1..=15), writer);
        for sent in &sound.bursts[1..=3] {
            let stretch = sent.start - 0.2..sent.end + 1.0;
            assert_damaged(&sound.spoiled(Silence, stretch.clone()), "the tone is lost");
            assert_damaged(&sound.spoiled(Cut, stretch), "gap is too long");
        }
        let second = &sound.bursts[2];
        assert_damaged(&sound.spoiled(Cut, second.start - 3.0..second.end + 3.0), "too short");
    }
}

#[test]
fn a_block_that_stops_early_between_whole_lines_is_missed() {
    let sound = Sound::of(&long_file(), Writer::Ours);
    let first = &sound.bursts[1];
    assert_damaged(&sound.spoiled(Cut, first.start + 0.72..first.end), "breaks off");
}

#[test]
fn a_dropout_over_the_bytes_that_have_no_checksum_is_damage() {
    // The second block is only these two lines, of four steps and three.
    let listing = format!("1 REM {}\n2 END\n", "A".repeat(76));
    let sound = Sound::of(&program_file("A", &listing), Writer::Ours);
    let last = &sound.bursts[2];
    assert_damaged(&sound.spoiled(Silence, last.start - 0.1..last.end - 0.005), "tone is lost");

    let file = program_file("A", "1 A=123");
    let sound = Sound::of(&program_file("A", "1 A=12"), Writer::Ours);
    assert_reads(&Sound::of(&file, Writer::Ours), &file);
    for bit in 1..=4 {
        // The low nibble of the sixth byte, which is the digit 2.
        let start = sound.bursts[1].start + f64::from(110 + bit) / 500.0;
        assert_damaged(&sound.spoiled(Silence, start..start + 0.002), "line 1 is doubtful");
    }
}

#[test]
fn a_dropout_that_can_hide_nothing_is_no_damage() {
    for writer in [Writer::Ours, Writer::Machine] {
        let file = uneven_file();
        let sound = Sound::of(&file, writer);
        let gap = sound.bursts[1].end..sound.bursts[2].start;
        let name_end = sound.bursts[0].end;
        let spoiled = sound
            .spoiled(Silence, 0.25..0.4)
            .spoiled(Silence, name_end + 0.05..name_end + 0.2)
            .spoiled(Silence, gap.start + 0.01..gap.end - 0.01)
            .spoiled(Noise, sound.bursts[2].end + 1.0..sound.bursts[2].end + 1.5);
        assert_reads(&spoiled, &file);
        assert_reads(&sound.with_pause(gap.start + 1.0, 2.0), &file);

        let file = data_file(&[1, 2, 3]);
        let sound = Sound::of(&file, writer);
        let gap = sound.bursts[1].end..sound.bursts[2].start;
        assert_reads(&sound.spoiled(Silence, gap.start + 0.01..gap.end - 0.01), &file);
    }
}

#[test]
fn line_numbers_may_fall_anywhere_but_at_a_faulty_gap() {
    let merged = numbered_file([10, 20, 30, 40, 50, 10, 20, 5]);
    for writer in Writer::ALL {
        assert_reads(&Sound::of(&merged, writer), &merged);
    }
    let first = Sound::of(&numbered_file(101..=108), Writer::Ours);
    let second = Sound::of(&numbered_file(1..=8), Writer::Ours);
    let middle = first.bursts[1].end + 1.8;
    assert_damaged(&first.joined(middle, &second, middle + 0.2), "gap is too short");
    assert_damaged(&first.joined(middle, &second, middle + 0.06), "line numbers fall");
    let taped = first.joined(middle, &second, middle).spoiled(Silence, middle..middle + 0.05);
    assert_damaged(&taped, "line numbers fall");
}

#[test]
fn the_end_of_another_file_does_not_finish_one() {
    let first = Sound::of(&data_file(&[1, 2, 3]), Writer::Ours);
    let second = Sound::of(&data_file(&[7, 8, 9]), Writer::Ours);
    let both = first.joined(first.seconds(), &second, 0.0);
    let lost = first.bursts[2].end + 0.1..first.seconds() + second.bursts[2].end + 0.1;
    assert_damaged(&both.spoiled(Silence, lost), "cell");
}

#[test]
fn a_damaged_cell_that_starts_like_the_end_mark_does_not_end_the_file() {
    let mut bytes = to_tap(&data_file(&[1, 2]));
    let stale = [0xF0, 0x10, 0xC1, 0x12, 0x58, 0x55, 0x5C, 0x00];
    bytes.splice(19..19, stale.into_iter().chain([record::checksum(1, &stale)]));
    let found = read_tap(&bytes).files.remove(0);
    assert_eq!(found.damage[0].description, "cell 2 of the file is unreadable");
    assert_eq!(found.file, data_file(&[1, 0, 2]));
}

#[test]
fn hum_noise_and_music_are_no_files_and_spare_those_beside_them() {
    let second = RATE as usize;
    let mut others: Vec<_> =
        [50.0, 55.0, 60.0, 100.0, 120.0].map(|hertz| hum(hertz, second)).into();
    others.extend([noise(2 * second, 1), music(15 * second, 1), music(15 * second, 2)]);
    let files = [program_file("A", "10 PRINT \"HELLO\""), data_file(&[5])];
    let [program, data] = files.each_ref().map(|file| Sound::of(file, Writer::Ours).samples);
    for other in others {
        assert_eq!(hear(&other), Tape::default());
        let tape = hear(&[&other[..], &program, &other, &data, &other].concat());
        assert!(tape.foreign.is_none() && tape.files.iter().all(|found| found.damage.is_empty()));
        assert!(tape.files.iter().map(|found| &found.file).eq(&files), "{tape:#?}");
    }
}

#[test]
fn a_beep_at_the_pc_1500s_pitch_does_not_hide_a_damaged_file() {
    let beep =
        (0..RATE).map(|index| (std::f32::consts::TAU * 2500.0 * index as f32 / RATE as f32).sin());
    let sound = Sound::of(&reserve_file(), Writer::Ours).spoiled(Silence, 2.0..2.1);
    let tape = hear(&beep.chain(sound.samples).collect::<Vec<_>>());
    assert_eq!((tape.files.len(), tape.foreign), (1, None));
}

#[test]
fn a_file_whose_header_is_lost_is_listed_as_damaged() {
    let files = [program_file("A", "1 END"), uneven_file(), data_file(&[1]), data_file(&[0, 0, 0])];
    for file in files {
        let sound = Sound::of(&file, Writer::Ours);
        let found = sound.spoiled(Silence, 0.3..sound.bursts[0].end + 0.1).only_file();
        assert!(found.damage[0].description.contains("header"));
        assert_eq!(found.file.content, file.content);
    }
    // The recording starts in the middle of a block.
    let sound = Sound::of(&long_file(), Writer::Machine);
    let found = sound.spoiled(Cut, 0.0..sound.bursts[4].start + 1.0).only_file();
    assert!(!found.damage.is_empty() && found.file.content.kind() == FileKind::Program);
    assert!(matches!(found.file.content, Content::Program(program) if program.lines.len() >= 3));
}

#[test]
fn a_leader_with_only_garble_behind_it_is_a_damaged_file() {
    let sound = Sound::of(&program_file("A", "1 END"), Writer::Ours);
    let mut garbled = sound.clone();
    // Silence over one bit of every nibble leaves none of them clear.
    for burst in &sound.bursts {
        for nibble in 0..((burst.end - burst.start) / 0.02).round() as u32 {
            let start = burst.start + 0.02 * f64::from(nibble) + 0.004;
            garbled = garbled.spoiled(Silence, start..start + 0.002);
        }
    }
    assert_damaged(&garbled, "header");

    let file = data_file(&[1]);
    let leader = sound.spoiled(Cut, 0.49..sound.seconds());
    let humming =
        [leader.samples, hum(50.0, RATE as usize), Sound::of(&file, Writer::Ours).samples];
    assert!(hear(&humming.concat()).files.iter().map(|found| &found.file).eq([&file]));
}
