//! Mangled files of every kind, through the same door as real ones.

use std::io::Cursor;

use proptest::prelude::*;

use super::source;
use crate::computer::machine::{Key, Machine, Stop};
use crate::computer::memory::Model;
use crate::computer::tape_file::Content;
use crate::listing::{Document, Listing, Origin, bundled};
use crate::tape;
use crate::testing::{any_listing, key_runs, listings, mutations, seeded};
use crate::workbench::formats::session_format::{self, Beginning};
use crate::workbench::formats::state_format;

const STATE: &[u8] = include_bytes!("../../../tests/fixtures/memory-version-1.json");

const STATE_2: &[u8] = include_bytes!("../../../tests/fixtures/memory-version-2.json");
const SESSION: &[u8] = include_bytes!("../../../tests/fixtures/session-version-1.json");

/// Takes `moves` of one statement, answer or key each, and returns what they showed.
fn play(machine: &mut Machine, moves: usize) -> Vec<(Stop, String)> {
    let one_move = |_| {
        if machine.is_asking() {
            machine.answer(["10", "H", "34", "S", ""][machine.statements() as usize % 5]);
        } else if machine.view().can_continue() && machine.tape_request().is_none() {
            machine.resume();
        }
        let stop = machine.run(1);
        let is_shown = matches!(stop, Stop::Print | Stop::Pause | Stop::Input);
        (stop, if is_shown { machine.screen().to_string() } else { String::new() })
    };
    (0..moves).map(one_move).collect()
}

fn samples() -> Vec<Vec<u8>> {
    let listing = Listing::parse("10 PRINT \"HELLO\"\n20 GOTO 10").unwrap();
    let file = listing.as_tape_file("HELLO".as_ref());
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
                let written = listing.as_tape_file(file.path());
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
        let read_back = state_format::decode(&state_format::encode(&machine, &Document::of_program(machine.view().program())));
        prop_assert_eq!(read_back.map(|(machine, _)| (machine.retained(), machine.suspended_run())), Ok((machine.retained(), machine.suspended_run())));
    }

    #[test]
    fn a_mangled_session_is_refused_or_runs(bytes in mutations(vec![SESSION.into()])) {
        match session_format::decode(&bytes, &Origin::Nowhere) {
            Ok(mut saved) => prop_assert_eq!(play(&mut saved.machine, 30).len(), 30),
            Err(cause) => prop_assert!(cause.starts_with("is ")),
        }
    }

    #[test]
    fn a_mangled_memory_is_refused_or_is_saved_as_it_was_read(bytes in mutations(vec![STATE.into(), STATE_2.into()])) {
        if let Ok((machine, listing)) = state_format::decode(&bytes) {
            let saved = state_format::encode(&machine, &listing);
            prop_assert_eq!(state_format::decode(&saved).unwrap().0.retained(), machine.retained());
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_session_saved_at_any_statement_goes_on_exactly_as_an_unbroken_run(
        (text, moves) in prop_oneof![
            (listings(), 0..30_usize),
            (prop::sample::select(bundled::PROGRAMS.map(|(_, text)| text.to_owned()).to_vec()), 0..900_usize),
        ],
    ) {
        let mut unbroken = Machine::new(Model::Pc1211);
        let listing = Listing::parse(&text).ok().filter(|listing| unbroken.load(listing).is_ok());
        prop_assume!(listing.is_some());
        let listing = listing.unwrap();
        unbroken.start();
        play(&mut unbroken, moves);
        // A wrong answer and a tape are dealt with before anything is saved.
        let is_settled = unbroken.error().is_none() && unbroken.tape_request().is_none();
        if is_settled && unbroken.view().can_continue() {
            let document = Document::of_listing(&listing, Origin::Nowhere);
            let beginning = Beginning { origin: Origin::Nowhere, program: listing.program.clone(), seed: 1 };
            let bytes = session_format::encode(&beginning, &unbroken, &document, [].iter());
            let mut saved = session_format::decode(&bytes, &Origin::Nowhere).unwrap();
            prop_assert_eq!(saved.document, document);
            prop_assert_eq!(play(&mut saved.machine, 200), play(&mut unbroken, 200));
            prop_assert_eq!((saved.machine.retained(), saved.machine.moment()), (unbroken.retained(), unbroken.moment()));
        }
    }
}
