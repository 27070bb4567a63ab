//! `--record`, the names of pictures, the system's fonts, and the manual page.

use crate::support::Desk;

/// How long each frame shows, in hundredths of a second, and its pixels.
fn frames(gif: &[u8]) -> Vec<(u16, Vec<u8>)> {
    let decoder = gif::DecodeOptions::new().read_info(gif).unwrap();
    decoder
        .into_iter()
        .map(Result::unwrap)
        .map(|frame| (frame.delay, frame.buffer.into()))
        .collect()
}

#[test]
fn a_recording_has_a_frame_for_each_screen_with_its_true_time_at_any_speed() {
    let desk = Desk::with("10 PAUSE \"ONE\":PAUSE \"ONE\":PAUSE \"TWO\":PRINT 3");
    desk.run("run p.bas --record a.gif --speed max", "").succeeds();
    let frames = frames(&desk.read("a.gif"));
    let delays: Vec<u16> = frames.iter().map(|(delay, _)| *delay).collect();
    assert_eq!(delays, [85, 85, 85, 120]);
    assert_eq!(frames[1].1.len(), 1, "the same screen again takes no room");
    assert!(frames[2].1.len() > 1 && frames[2].1.len() < frames[0].1.len() / 8);
    assert_eq!(desk.names_in("."), ["a.gif", "p.bas"]);
}

#[test]
fn a_recording_of_an_endless_run_stops_at_its_limit_and_says_so() {
    let desk = Desk::with("10 A=A+1:PAUSE A:GOTO 10");
    desk.run("run p.bas --record a.gif --scale 0.5 --max-statements 6100", "")
        .fails(3, "holds the first 2000 screens");
    assert_eq!(frames(&desk.read("a.gif")).len(), 2000);
}

#[test]
fn a_run_that_shows_nothing_leaves_an_old_recording_alone() {
    let desk = Desk::with("10 A=1");
    desk.write("a.gif", "old");
    assert!(desk.run("run p.bas --record a.gif", "").succeeds().err.contains("showed nothing"));
    assert_eq!(desk.text("a.gif"), "old");
}

#[test]
fn the_name_of_another_format_is_refused_before_anything_is_written() {
    let desk = Desk::with("10 PRINT 1");
    for (option, message) in [
        ("--screenshot s.gif", "writes only PNG"),
        ("--screenshot s.JPG", "writes only PNG"),
        ("--record r.png", "writes only GIF"),
        ("--record nowhere/r.gif", "cannot write nowhere/r.gif"),
    ] {
        desk.run(&format!("run p.bas --trace t.jsonl {option}"), "").fails(2, message);
        assert_eq!(desk.names_in("."), ["p.bas"]);
    }
    desk.run("run p.bas --screenshot shot.1 --record film", "").succeeds();
    assert!(desk.read("shot.1").starts_with(b"\x89PNG"));
    assert!(desk.read("film").starts_with(b"GIF89a"));
}

#[test]
#[ignore = "needs a Japanese font"]
fn japanese_is_drawn_from_a_font_of_the_system() {
    let pictures = ["月", "火"].map(|kanji| {
        let desk = Desk::with(format!("' Title\n' {kanji}\n\n10 PRINT 1"));
        assert_eq!(desk.run("run p.bas --screenshot s.png", "").succeeds().err, "");
        desk.read("s.png")
    });
    assert!(pictures[0] != pictures[1], "both are boxes");
}

#[test]
fn the_manual_has_every_option_of_every_command_and_cites_no_other_page() {
    let desk = Desk::new();
    let manual = desk.run("man", "").succeeds().out.replace("\\-", "-");
    assert!(!manual.contains("(1)"));
    for command in ["run", "debug", "list", "check", "convert"] {
        let heading = format!("\"PC1211 {}\"", command.to_uppercase());
        let section = manual.split("\n.SH ").find(|part| part.starts_with(&heading)).unwrap();
        let help = desk.run(&format!("{command} --help"), "").out;
        let first_words = help.lines().filter_map(|row| row.split_whitespace().next());
        for option in first_words.filter(|word| word.starts_with("--")) {
            assert!(section.contains(option), "{command} {option}");
        }
    }
    assert!(manual.contains("--aread") && manual.contains("Exit codes"));
}
