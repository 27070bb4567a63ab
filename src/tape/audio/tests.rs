//! Recordings built byte by byte, with the quirks that real ones have.

use std::io::{Cursor, Read, Seek, Write};
use std::panic;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use symphonia::core::errors::Error;

use super::{AudioError, append_wav, guard, riff};
use crate::computer::charset::encode;
use crate::computer::memory::{Text, Value};
use crate::computer::tape_file::{Content, TapeFile};
use crate::tape;

const RATE: u32 = 12_000;

fn file(name: &str) -> TapeFile {
    let name = Text::new(&encode(name));
    TapeFile { name, content: Content::Data(vec![Value::Text(name)]) }
}

/// The file "OLD" behind a short leader, as 16 bits.
fn sound() -> impl Iterator<Item = i16> {
    let samples = tape::samples(&file("OLD"), RATE).skip(RATE as usize * 7 / 2);
    samples.map(|sample| (sample * 20_000.0) as i16)
}

fn little_endian() -> Vec<u8> {
    sound().flat_map(i16::to_le_bytes).collect()
}

fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}

fn format(codec: u16, channels: u16, rate: u32, sample_bytes: u16, bits: u16) -> Vec<u8> {
    let frame_bytes = channels * sample_bytes;
    [
        &codec.to_le_bytes()[..],
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(frame_bytes)).to_le_bytes(),
        &frame_bytes.to_le_bytes(),
        &bits.to_le_bytes(),
    ]
    .concat()
}

fn wav(chunks: &[Vec<u8>]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

fn plain_wav(format: &[u8], sound: &[u8]) -> Vec<u8> {
    wav(&[chunk(b"fmt ", format), chunk(b"data", sound)])
}

fn names_on(recording: &[u8]) -> Result<Vec<String>, AudioError> {
    let tape = super::read(Cursor::new(recording), &mut |_| {})?;
    assert!(tape.files.iter().all(|found| found.damage.is_empty()), "{tape:?}");
    Ok(tape.files.iter().map(|found| found.file.name.to_string()).collect())
}

fn refusal(recording: &[u8]) -> String {
    names_on(recording).unwrap_err().to_string()
}

fn appended(recording: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut draft = tempfile::tempfile()?;
    draft.write_all(recording)?;
    append_wav(&mut draft, &file("NEW"))?;
    let mut bytes = Vec::new();
    draft.rewind()?;
    draft.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Each chunk's name and body, in a WAV whose lengths must all be true.
fn chunks_of(recording: &[u8]) -> Vec<([u8; 4], &[u8])> {
    assert_eq!(recording[4..8], (recording.len() as u32 - 8).to_le_bytes());
    let chunks = riff::chunks(&recording[12..]).expect("true lengths");
    chunks.into_iter().map(|(name, body)| (name, &recording[12..][body])).collect()
}

#[test]
fn a_wav_with_wrong_lengths_is_read_and_added_to() {
    let sound = little_endian();
    let data = sound.len() as u32;
    let tags = chunk(b"LIST", b"INFOINAM\x04\0\0\0one\0");
    for tags in [&[][..], &tags] {
        let right = wav(&[
            chunk(b"fmt ", &format(1, 1, RATE, 2, 16)),
            chunk(b"data", &sound),
            tags.to_vec(),
        ]);
        let mended = appended(&right).unwrap();
        assert_eq!(names_on(&mended).unwrap(), ["OLD", "NEW"]);
        assert!(mended.ends_with(tags) && chunks_of(&mended)[1].1.starts_with(&sound));

        let riff = right.len() as u32 - 8;
        for (riff_length, data_length) in [
            (0, data),
            (riff - 2, data),
            (riff - 36, data),
            (riff + 8, data),
            (riff, u32::MAX),
            (u32::MAX, u32::MAX),
            (36, 0),
            (2036, 2000),
            (0x7FFF_F024, 0x7FFF_F000),
        ] {
            let mut wrong = right.clone();
            wrong[4..8].copy_from_slice(&riff_length.to_le_bytes());
            wrong[40..44].copy_from_slice(&data_length.to_le_bytes());
            assert_eq!(names_on(&wrong).unwrap(), ["OLD"], "{riff_length} {data_length}");
            assert!(appended(&wrong).unwrap() == mended, "{riff_length} {data_length}");
        }
    }
}

#[test]
fn adding_keeps_every_chunk_and_keeps_fact_true() {
    let extension = b"\x16\0\x18\0\x04\0\0\0\x01\0\0\0\0\0\x10\0\x80\0\0\xAA\0\x38\x9B\x71";
    let in_32: Vec<u8> =
        sound().flat_map(|sample| (i32::from(sample) << 16).to_le_bytes()).collect();
    let mut bytes: Vec<u8> = sound().map(|sample| (sample / 256 + 128) as u8).collect();
    bytes.truncate((bytes.len() - 2) | 1);
    let level = |sample: i16| f64::from(sample) / 32_768.0;
    for (format, sound, frame_bytes) in [
        (format(1, 1, RATE, 1, 8), bytes, 1),
        (format(1, 1, RATE, 4, 24), in_32.clone(), 4),
        ([&format(0xFFFE, 1, RATE, 4, 32)[..], extension].concat(), in_32, 4),
        (
            format(3, 1, RATE, 4, 32),
            sound().flat_map(|sample| (level(sample) as f32).to_le_bytes()).collect(),
            4,
        ),
        (
            format(3, 1, RATE, 8, 64),
            sound().flat_map(|sample| level(sample).to_le_bytes()).collect(),
            8,
        ),
    ] {
        let fact = chunk(b"fact", &[9; 4]);
        let old = wav(&[
            chunk(b"JUNK", b"odd"),
            chunk(b"fmt ", &format),
            fact.clone(),
            chunk(b"bext", b"the word data"),
            chunk(b"data", &sound),
            chunk(b"cue ", b"after"),
            fact,
        ]);
        let new = appended(&old).unwrap();
        assert_eq!(names_on(&new).unwrap(), ["OLD", "NEW"]);
        let chunks = chunks_of(&new);
        let frames = (chunks[4].1.len() / frame_bytes) as u32;
        assert_eq!(chunks.len(), 7);
        for ((name, body), (old_name, old_body)) in chunks.into_iter().zip(chunks_of(&old)) {
            assert_eq!(name, old_name);
            match &name {
                b"fact" => assert_eq!(body, frames.to_le_bytes()),
                b"data" => assert!(body.starts_with(old_body)),
                _ => assert_eq!(body, old_body),
            }
        }
    }
}

#[test]
fn what_cannot_be_added_to_is_refused_for_the_true_reason() {
    for (recording, reason) in [
        (plain_wav(&format(7, 1, RATE, 1, 8), &[0; 8]), "µ-law"),
        (plain_wav(&format(0x11, 1, RATE, 256, 4), &[0; 256]), "compressed"),
        (plain_wav(&format(1, 1, 8000, 2, 16), &[0; 8]), "cannot hold"),
        (wav(&[chunk(b"fmt ", &format(1, 1, RATE, 2, 16))]), "no data chunk"),
        (b"fLaC".to_vec(), "not a plain WAV"),
    ] {
        let error = appended(&recording).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn the_last_of_32_channels_is_read_and_33_are_over_the_limit() {
    let frame = |sample: i16| [[0; 62].as_slice(), &sample.to_le_bytes()].concat();
    let sound: Vec<u8> = sound().flat_map(frame).collect();
    assert_eq!(names_on(&plain_wav(&format(1, 32, RATE, 2, 16), &sound)).unwrap(), ["OLD"]);
    let too_many = plain_wav(&format(1, 33, RATE, 2, 16), &sound);
    assert_eq!(refusal(&too_many), "it has 33 channels, and the limit is 32");
}

#[test]
fn a_recording_at_5_khz_may_be_a_pc_1500s() {
    let refusal = refusal(&plain_wav(&format(1, 1, 5000, 1, 8), &[128; 5000]));
    assert!(refusal.contains("cannot be a PC-1211 tape; it may be a PC-1500"), "{refusal}");
    assert!(!refusal.contains("11,025"));
}

#[test]
fn aiff_and_caf_are_read() {
    let sound: Vec<u8> = sound().flat_map(i16::to_be_bytes).collect();
    let length = sound.len() as u32;
    let aiff = [
        &b"FORM"[..],
        &(length + 46).to_be_bytes(),
        b"AIFFCOMM\0\0\0\x12\0\x01",
        &(length / 2).to_be_bytes(),
        b"\0\x10\x40\x0C\xBB\x80\0\0\0\0\0\0SSND",
        &(length + 8).to_be_bytes(),
        &[0; 8],
        &sound,
    ];
    let caf = [
        &b"caff\0\x01\0\0desc\0\0\0\0\0\0\0\x20"[..],
        &f64::from(RATE).to_be_bytes(),
        b"lpcm\0\0\0\0\0\0\0\x02\0\0\0\x01\0\0\0\x01\0\0\0\x10data",
        &u64::from(length + 4).to_be_bytes(),
        &[0; 4],
        &sound,
    ];
    assert_eq!(names_on(&aiff.concat()).unwrap(), ["OLD"]);
    assert_eq!(names_on(&caf.concat()).unwrap(), ["OLD"]);
}

#[test]
fn padding_before_an_mp3_is_passed_over() {
    let silent_frame = [&b"\xFF\xFB\x10\xC0"[..], &[0; 100]].concat();
    assert!(names_on(&[vec![0; 999], silent_frame.repeat(40)].concat()).unwrap().is_empty());
}

#[test]
fn other_binary_files_are_not_audio_whatever_marks_they_hold() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let two_frames = [&b"\xFF\xFB\x10\xC0"[..], &[0; 100]].concat().repeat(2);
    let marks =
        [&b""[..], b"ID3\x03\0", b"OggS", b"fLaC", b"ftyp", b"caff", b"RIFF1234WAVE", &two_frames];
    for mark in marks {
        let mut bytes: Vec<u8> = (0..100_000).map(|_| random.random::<u8>()).collect();
        bytes.splice(500..500, mark.iter().copied());
        assert!(matches!(names_on(&bytes), Err(AudioError::NotAudio)), "{mark:?}");
    }
    let one_frame_header = [&b"\xFF\xFB\x10\xC0"[..], &[7; 50]].concat();
    for bytes in
        [&b""[..], &one_frame_header, &[0; 5000], &[0xFF; 5000], b"\xFF\xFE1\x000\0 \0E\0N\0D\0"]
    {
        assert!(matches!(names_on(bytes), Err(AudioError::NotAudio)));
    }
}

#[test]
fn a_file_is_read_from_its_start_with_progress_that_rises_to_1() {
    let mut recording = tempfile::tempfile().unwrap();
    super::write_wav(&mut recording, &[file("A")]).unwrap();
    let mut fractions = Vec::new();
    let tape = super::read(recording, &mut |done| fractions.push(done)).unwrap();
    assert_eq!(tape.files[0].file, file("A"));
    assert!(fractions.is_sorted() && fractions[0] < 0.2 && fractions.last() == Some(&1.0));
}

#[test]
fn symphonias_panics_become_errors_and_ours_do_not() {
    guard::install_hook();
    assert!(matches!(guard::guarded::<()>(|| panic!()), Err(Error::DecodeError(_))));

    let recording = plain_wav(&format(1, 1, RATE, 2, 16), &little_endian());
    let ours = panic::catch_unwind(|| super::read(Cursor::new(recording), &mut |_| panic!("ours")));
    assert_eq!(ours.unwrap_err().downcast_ref(), Some(&"ours"));
}
