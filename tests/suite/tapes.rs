//! The tape commands and statements against `--tape`, and `convert`.

use crate::support::Desk;

const ERROR_5: &str = "5................";

#[test]
fn a_listing_goes_through_every_format_and_back() {
    let desk = Desk::new();
    for step in [
        "blackjack a.wav",
        "a.wav b.tap",
        "b.tap c.img",
        "c.img d.bas",
        "d.bas e.img",
        "blackjack f.img",
    ] {
        desk.run(&format!("convert {step}"), "").succeeds();
    }
    assert_eq!(desk.read("e.img"), desk.read("f.img"));
    assert!(
        desk.run("list a.wav", "")
            .succeeds()
            .out
            .starts_with("' 0:04.0 program \"BLACKJA\"\n10 \"A\"")
    );
    std::fs::rename(desk.path("a.wav"), desk.path("told-by-content.bas")).unwrap();
    assert_eq!(desk.run("run told-by-content.bas", "").lines()[1], "MONEY 1000.");
}

#[test]
fn programs_reserve_keys_and_data_are_appended_and_found_again() {
    for tape in ["t.wav", "t.tap", "shelf/"] {
        let desk = Desk::with("10 PRINT \"ONE\"");
        let options = format!("--tape {tape}");
        let save = "CSAVE \"ONE\"\n<MODE>\n10 PRINT \"TWO\"\nCSAVE \"TWO\"\n<MODE>\n<SHFT>ASIN\nCSAVE \"KEYS\"\nNEW\n\
            <MODE><MODE>\nA(201)=-1.5[E]-9,A$(202)=\"END\"\nPRINT#\"DATA\";A(201)\nNEW\n";
        desk.keyboard(&format!("--load p.bas {options}"), save).succeeds();

        let load = "CLOAD \"TWO\"\nCLOAD? \"TWO\"\nRUN\nCLOAD? \"ONE\"\n<CL>\nCLOAD 1 \"ONE\"\nRUN\nINPUT#\"DATA\";Y\nY\nZ$\n\
            <MODE><MODE>\nCLOAD \"KEYS\"\n<MODE><MODE>\n<SHFT>A30\nCLOAD \"NONE\"\n<CL>\nRUN\n";
        let ran = desk.keyboard(&options, load).fails(0, "no program named \"NONE\"");
        assert_eq!(
            ran.trimmed(),
            ["TWO", ERROR_5, "TWO", "ONE", "-1.5E-09", "END", "0.5", ERROR_5, "TWO", "ONE"],
            "{tape}"
        );
    }
}

#[test]
fn in_a_folder_the_latest_file_of_a_name_loads_however_it_sorts() {
    let desk = Desk::with("10 PRINT 1");
    std::fs::File::options()
        .write(true)
        .open(desk.path("p.bas"))
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    desk.keyboard("--tape .", "CLOAD \"P\"\n<MODE>\n10 PRINT 2\nCSAVE \"P\"\nCLOAD? \"P\"\n")
        .succeeds();
}

#[test]
fn chain_keeps_the_cells_and_starts_where_it_is_told() {
    let desk = Desk::with("10 A=7:CHAIN \"NEXT\",\"B\"");
    desk.write("next.bas", "10 PRINT 0\n20 \"B\"PRINT A:CHAIN \"NEXT\",99");
    assert_eq!(
        desk.run("run p.bas --tape .", "").fails(1, "error 2 in line 20").trimmed()[0],
        "7."
    );
    desk.run("convert othello big.tap", "").succeeds();
    desk.keyboard("--model pc1210 --tape big.tap", "CLOAD\n").fails(1, "error 4");
}

#[test]
fn a_name_on_tape_never_becomes_a_path() {
    let desk = Desk::with("10 END");
    desk.keyboard(
        "--load p.bas --tape shelf/",
        "CSAVE \"../../X\"\nCSAVE \"/X\"\nCSAVE \"/X\"\nCSAVE\nCLOAD? \"../../X\"\n",
    )
    .succeeds();
    assert_eq!(
        desk.names_in("shelf"),
        ["tape-------X.wav", "tape--X.wav", "tape--X_0002.wav", "unnamed.wav"]
    );
}

#[test]
fn saving_keeps_a_recordings_own_format_sound_and_tags() {
    let desk = Desk::with("10 END");
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: 22_050,
        bits_per_sample: 24,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::create(desk.path("t.wav"), spec).unwrap();
    (0..1000).for_each(|sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    const TAGS: &[u8] = b"LIST\x04\0\0\0INFO";
    desk.write("t.wav", [&desk.read("t.wav"), TAGS].concat());

    desk.keyboard("--load p.bas --tape t.wav", "CSAVE \"A\"\nCLOAD? \"A\"\n").succeeds();
    let mut reader = hound::WavReader::open(desk.path("t.wav")).unwrap();
    assert!(reader.spec() == spec && reader.samples::<i32>().flatten().take(1000).eq(0..1000));
    assert!(desk.read("t.wav").ends_with(TAGS));

    desk.write("notes.wav", "not a recording");
    desk.keyboard("--tape notes.wav", "CSAVE\n").fails(1, "error 5");
    assert_eq!(desk.text("notes.wav"), "not a recording");
}

#[test]
fn a_damaged_tape_is_listed_as_far_as_it_goes_and_harms_nothing() {
    let desk = Desk::with("10 PRINT \"OLD\"");
    desk.run("convert othello t.wav", "").succeeds();
    let sound = desk.read("t.wav");
    desk.write("cut.wav", &sound[..sound.len() / 2]);

    let listed = desk.run("list cut.wav", "").fails(1, "stops before the end");
    assert!(
        listed.out.contains("\n57 END\n") && listed.out.contains("is doubtful"),
        "{}",
        listed.out
    );
    desk.run("convert cut.wav p.bas", "").fails(2, "is damaged");
    desk.run("run cut.wav", "").fails(2, "is damaged");
    assert_eq!(
        desk.keyboard("--load p.bas --tape cut.wav", "CLOAD\n<CL>\nRUN\n").trimmed(),
        [ERROR_5, "OLD"]
    );
}

#[test]
fn a_recording_whose_header_was_never_finished_is_read() {
    let desk = Desk::with("10 END");
    desk.run("convert p.bas t.wav", "").succeeds();
    for length in [0, 0xFF] {
        let mut sound = desk.read("t.wav");
        [4, 40].into_iter().for_each(|at| sound[at..at + 4].fill(length));
        desk.write("streamed.wav", sound);
        assert_eq!(desk.run("list streamed.wav", "").succeeds().lines()[1], "10 END");
    }
}

#[test]
fn other_machines_tapes_are_named() {
    let desk = Desk::with("10 END");
    let retell = |name: &str, rate: u32| {
        let mut sound = desk.read(name);
        sound[24..32].copy_from_slice(&[rate.to_le_bytes(), (2 * rate).to_le_bytes()].concat());
        desk.write(name, sound);
    };
    // Played at five eighths of its speed, our 1 tone is the PC-1500's.
    desk.run("convert p.bas slow.wav", "").succeeds();
    retell("slow.wav", 30_000);
    desk.run("run slow.wav", "").fails(2, "PC-1500 recording").fails(2, ".bas");
    retell("slow.wav", 8000);
    desk.run("run slow.wav", "").fails(2, "cannot hold the tape's 4 kHz tone");

    // A PC-1251 differs in its ident: swapping two bits turns our 80 into its 20.
    desk.run("convert p.bas later.wav", "").succeeds();
    let mut sound = desk.read("later.wav");
    let bit = |index: usize| 44 + (2000 + index) * 192;
    let (second, fourth) = sound[bit(2)..bit(5)].split_at_mut(2 * 192);
    second[..192].swap_with_slice(fourth);
    desk.write("later.wav", sound);
    desk.run("list later.wav", "").fails(2, "PC-1251");
}
