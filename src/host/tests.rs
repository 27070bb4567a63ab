//! Mangled files of every kind, through the same door as real ones.

use std::io::Cursor;

use proptest::prelude::*;

use super::{source, state_format};
use crate::listing::Listing;
use crate::machine::{Key, Machine};
use crate::memory::Model;
use crate::tape::{self, Content};
use crate::testing::{any_listing, key_runs, mutations, seeded};

const STATE: &[u8] = include_bytes!("../../tests/fixtures/memory-version-1.json");

fn samples() -> Vec<Vec<u8>> {
    let listing = Listing::parse("10 PRINT \"HELLO\"\n20 GOTO 10").unwrap();
    let file = source::as_tape_file(&listing, "HELLO".as_ref());
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 11_025,
        bits_per_sample: 8,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut wav, spec).unwrap();
    tape::samples(&file, spec.sample_rate)
        .skip(40_000)
        .for_each(|sample| writer.write_sample((sample * 99.0) as i8).unwrap());
    writer.finalize().unwrap();
    let flac = [
        &b"fLaC\x80\0\0\x22\x10\0\x10\0\0\0\0\0\0\0\x0A\xC4\x40\xF0"[..],
        &[0; 20],
        b"\xFF\xF8\xC9\x08\0\x95\0\0\0",
    ]
    .concat();
    let mp3 = [&b"\xFF\xFB\x10\xC0"[..], &[0x11; 100]].concat().repeat(4);
    vec![listing.to_image(), tape::to_tap(&file), wav.into_inner(), flac, mp3]
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_mangled_file_is_refused_by_name_or_gives_a_sound_program(bytes in mutations(samples())) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        match source::read_program(file.path(), Default::default()) {
            Ok(listing) => {
                let written = source::as_tape_file(&listing, file.path());
                let read_back = tape::read_tap(&tape::to_tap(&written)).files.remove(0).file.content;
                prop_assert_eq!(read_back, Content::Program(listing.program));
            }
            Err(error) => prop_assert!(error.to_string().contains(&*file.path().to_string_lossy())),
        }
    }

    #[test]
    fn whatever_keys_bring_the_machine_to_hold_is_saved_and_comes_back(
        listing in prop_oneof![any_listing(), Just(Listing::parse("1 \"A\"AREAD X$\n2 \"S\"AREAD X").unwrap())],
        modes in 0..4_usize,
        runs in prop::collection::vec(key_runs(), 0..60),
    ) {
        let mut machine = Machine::new(Model::Pc1211);
        prop_assume!(machine.load(&listing).is_ok());
        (0..modes).for_each(|_| machine.press(Key::Mode));
        for keys in runs {
            keys.into_iter().for_each(|key| machine.press(key));
            machine.run(20);
        }
        let read_back = state_format::decode(&state_format::encode(&machine.retained()));
        prop_assert_eq!(read_back.map(|machine| machine.retained()), Ok(machine.retained()));
    }

    #[test]
    fn a_mangled_memory_is_refused_or_is_saved_as_it_was_read(bytes in mutations(vec![STATE.into()])) {
        if let Ok(machine) = state_format::decode(&bytes) {
            let saved = state_format::encode(&machine.retained());
            prop_assert_eq!(state_format::decode(&saved).unwrap().retained(), machine.retained());
        }
    }
}
