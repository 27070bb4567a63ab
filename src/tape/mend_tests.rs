//! Copies mend each other where their intact parts agree and cover the file, and never otherwise.

use std::ops::Range;

use super::sounds_for_tests::Mishap::{self, Cut, Noise, Silence};
use super::sounds_for_tests::{
    Sound, Writer, data_file, long_file, program_file, reserve_file, uneven_file,
};
use super::{Found, mend, read_tap, to_tap};
use crate::computer::tape_file::TapeFile;

/// A copy with a mishap at so many seconds from the start of a burst.
fn copy(
    file: &TapeFile,
    writer: Writer,
    mishap: Mishap,
    burst: usize,
    seconds: Range<f64>,
) -> Found {
    let sound = Sound::of(file, writer);
    let start = sound.bursts[burst].start;
    let found = sound.spoiled(mishap, start + seconds.start..start + seconds.end).only_file();
    assert!(!found.damage.is_empty());
    found
}

fn silent(file: &TapeFile, burst: usize, seconds: Range<f64>) -> Found {
    copy(file, Writer::Ours, Silence, burst, seconds)
}

#[test]
fn programs_mend_across_dropouts_cuts_and_writers() {
    let file = uneven_file();
    let copies = [
        copy(&file, Writer::Machine, Noise, 1, 0.1..0.5),
        copy(&file, Writer::Ours, Cut, 1, 2.0..2.77),
        copy(&file, Writer::Machine, Silence, 2, -1.0..4.5),
        copy(&file, Writer::Cstore, Cut, 3, 0.9..100.0),
    ];
    for (index, first) in copies.iter().enumerate() {
        assert_eq!(mend(&[first]), None);
        assert_eq!(mend(&[first, first]), None);
        for second in &copies[index + 1..] {
            assert!(
                mend(&[first, second]).as_ref() == Some(&file),
                "{:?} {:?}",
                first.damage,
                second.damage
            );
            assert_eq!(mend(&[second, first]).as_ref(), Some(&file));
        }
    }
}

#[test]
fn reserve_keys_mend_though_damage_makes_them_look_like_a_program() {
    let file = reserve_file();
    assert_eq!(mend(&[&silent(&file, 1, 0.0..0.1), &silent(&file, 1, 1.5..1.7)]), Some(file));
}

#[test]
fn timing_places_cells_that_look_alike_and_three_copies_may_be_needed() {
    let file = data_file(&[7, 0, 0, 0, 0, 9]);
    let [second, third] = [2, 3].map(|cell| silent(&file, cell, -0.1..0.4));
    assert_eq!(mend(&[&second, &third]).as_ref(), Some(&file));

    let early = silent(&file, 1, 0.1..1.8);
    let late = silent(&file, 3, 0.1..1.8);
    let rest = silent(&file, 5, 0.1..100.0);
    assert_eq!(mend(&[&early, &late]), None);
    assert_eq!(mend(&[&early, &late, &rest]), Some(file));
}

#[test]
fn cut_data_mends_only_where_the_count_of_cells_is_certain() {
    let cut = |file: &TapeFile, cell: usize| copy(file, Writer::Ours, Cut, cell, -0.05..0.4);
    let file = data_file(&[1, 2, 3, 4, 5, 6]);
    assert_eq!(mend(&[&cut(&file, 2), &cut(&file, 5)]), Some(file));
    // Both could as well be copies of a file with one zero less, or more.
    let file = data_file(&[1, 0, 0, 0, 0, 6]);
    assert_eq!(mend(&[&cut(&file, 2), &cut(&file, 5)]), None);
}

#[test]
fn a_cut_that_leaves_the_time_of_one_cell_is_not_taken_for_a_dropout() {
    let file = data_file(&[1, 2, 3, 4]);
    let two_cells_as_one = copy(&file, Writer::Ours, Cut, 2, 0.25..0.804);
    assert_eq!(two_cells_as_one.damage[0].description, "cell 2 of the file is unreadable");
    assert_eq!(mend(&[&two_cells_as_one, &copy(&file, Writer::Ours, Cut, 3, 0.17..0.25)]), None);

    let clicks = [2, 3].map(|cell| silent(&file, cell, 0.1..0.12));
    assert_eq!(mend(&clicks.each_ref()), Some(file));
}

#[test]
fn other_versions_of_a_file_do_not_mend_it() {
    let first = silent(&data_file(&[1, 2, 3, 4]), 1, 0.1..0.2);
    for other in [&[1, 2, 8, 4][..], &[1, 2, 3, 4, 5], &[1, 1, 2, 3, 4]] {
        assert_eq!(mend(&[&first, &silent(&data_file(other), 2, 0.1..0.2)]), None, "{other:?}");
    }
    // The checksum is blind to the order of digits.
    let version = |number: &str| {
        program_file("P", &format!("1 PRINT \"FIRST LINE\"\n2 PRINT \"SECOND LINE\"\n3 A={number}"))
    };
    let first = silent(&version("12"), 1, 0.1..0.2);
    assert_eq!(mend(&[&first, &silent(&version("12"), 1, 0.8..0.9)]), Some(version("12")));
    assert_eq!(mend(&[&first, &silent(&version("21"), 1, 0.8..0.9)]), None);
}

#[test]
fn tap_files_mend_whichever_bytes_are_wrong() {
    let file = long_file();
    let with_wrong_byte = |at: usize| {
        let mut bytes = to_tap(&file);
        bytes[at] ^= 0x04;
        read_tap(&bytes).files.remove(0)
    };
    let first = with_wrong_byte(12);
    for at in 19..to_tap(&file).len() {
        assert_eq!(mend(&[&first, &with_wrong_byte(at)]).as_ref(), Some(&file), "byte {at}");
    }
    assert_eq!(mend(&[&first, &with_wrong_byte(13)]), None);
}

#[test]
fn a_line_that_passes_its_checksum_but_is_no_line_is_mended_too() {
    let file = uneven_file();
    let mut bytes = to_tap(&file);
    let last_code = bytes.len() - 3;
    bytes[last_code] = 0x0F;
    let wrong_end = read_tap(&bytes).files.remove(0);
    assert_eq!(mend(&[&wrong_end, &silent(&file, 1, 0.5..0.6)]), Some(file));
}
