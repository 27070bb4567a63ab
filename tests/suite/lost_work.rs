//! No command destroys what it was not asked to write, alone or beside another copy.

use std::fs::File;
use std::io::Write as _;
use std::process::Stdio;

use crate::support::{Desk, Spawned, eventually};

#[test]
fn a_recalled_entry_that_aread_takes_is_cut_to_seven_letters_and_comes_back() {
    let desk = Desk::new();
    let keys = "<MODE>\n10 \"A\"AREAD X$:PRINT X$\n<MODE><MODE>\nSIN COS TAN 30\n<LEFT>\n<SHFT>A\n";
    assert_eq!(desk.keyboard("", keys).succeeds().lines().last(), Some(&"SINCOST"));
    let again = desk.keyboard("", "X$\n").succeeds();
    assert_eq!((again.out.as_str(), again.err.as_str()), ("SINCOST\n", ""));

    desk.write("m.json", desk.text("m.json").replace("SINCOST", "SINCOSTAN30"));
    let cut = desk.keyboard("", "X$\n").succeeds();
    assert_eq!((cut.out.as_str(), cut.err.as_str()), ("SINCOST\n", ""));
}

#[test]
fn copies_that_record_on_one_tape_at_once_lose_no_file() {
    for (tape, copies) in [("t.wav", 2), ("t.tap", 6), ("new.tap", 6)] {
        let desk = Desk::with("10 END");
        let is_new = tape.starts_with("new");
        if !is_new {
            desk.run(&format!("convert p.bas {tape}"), "").succeeds();
        }
        std::thread::scope(|scope| {
            for copy in 0..copies {
                let desk = &desk;
                scope.spawn(move || {
                    let saves: String =
                        (0..5).map(|file| format!("CSAVE \"{copy}-{file}\"\n")).collect();
                    desk.run(&format!("--state {copy}.json --load p.bas --tape {tape}"), &saves)
                        .succeeds();
                });
            }
        });
        let listed = desk.run(&format!("list {tape}"), "").succeeds().out;
        assert_eq!(listed.matches("10 END").count(), 5 * copies + usize::from(!is_new), "{tape}");
        assert!(!desk.names_in(".").iter().any(|name| name.starts_with(".pc1211-")));
    }
}

#[test]
fn converting_onto_a_tape_of_several_files_keeps_the_old_one() {
    let desk = Desk::with("10 END");
    desk.keyboard("--load p.bas --tape t.wav", "CSAVE \"A\"\nCSAVE \"B\"\n").succeeds();
    let both = desk.read("t.wav");
    desk.run("convert t.wav t.wav --file B", "").fails(0, "kept as t.kept.wav");
    assert!(desk.read("t.kept.wav") == both);
    assert_eq!(desk.run("list t.wav", "").out.matches("program").count(), 1);

    desk.write("t.wav", &both);
    desk.run("convert othello t.wav", "").fails(0, "kept as t.kept_0002.wav");
    // An earlier version of the same tape is simply replaced, but a damaged one may be all there is.
    assert_eq!(desk.run("convert p.bas t.wav --name OTHELLO", "").succeeds().err, "");
    desk.write("t.wav", &both[..both.len() / 5]);
    desk.run("convert p.bas t.wav", "").fails(0, "kept as t.kept_0003.wav");
}

#[test]
fn convert_keeps_another_program_and_any_recording_that_is_not_our_own() {
    for extension in ["bas", "img", "tap", "wav"] {
        let desk = Desk::with("10 END\n");
        let convert = |from: &str| desk.run(&format!("convert {from} out.{extension}"), "");
        convert("p.bas").succeeds();
        let old = desk.read(&format!("out.{extension}"));
        assert_eq!(convert("p.bas").succeeds().err, "", "{extension}");
        convert("othello").fails(0, &format!("kept as out.kept.{extension}"));
        assert!(desk.read(&format!("out.kept.{extension}")) == old);
    }
    let desk = Desk::with("10 END\n");
    for output in ["p.img", "p.tap", "p.wav"] {
        for text in ["10 END\n", "10 STOP\n"] {
            desk.write("p.bas", text);
            assert_eq!(desk.run(&format!("convert p.bas {output}"), "").succeeds().err, "");
        }
    }
    let mut recording = desk.read("p.wav");
    recording[1000] ^= 1;
    desk.write("p.wav", &recording);
    desk.run("convert p.bas p.wav", "").fails(0, "kept as p.kept.wav");
}

#[test]
fn an_edit_is_stored_when_it_is_made_and_save_leaves_no_copy() {
    let desk = Desk::with("10 A=1\n");
    desk.write(".pc1211-0123.draft", "half");
    let mut command = desk.command("debug p.bas");
    let mut debugger =
        Spawned(command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap());
    writeln!(debugger.0.stdin.as_mut().unwrap(), "20 b=2").unwrap();
    eventually("the edit to be stored", || desk.path("p.edited.bas").exists());
    drop(debugger);
    desk.run("debug p.bas", "step\n30 c=3\nback\n40 END\nundo\nsave\n").succeeds();
    assert_eq!(desk.names_in("."), ["p.bas", "p.edited.bas"]);
    assert_eq!(
        [desk.text("p.bas"), desk.text("p.edited.bas")],
        ["10 A=1\n30 c=3\n", "10 A=1\n20 b=2\n"]
    );
}

#[test]
fn undo_takes_back_a_restart_with_the_edits_that_it_dropped() {
    let desk = Desk::with("10 A=1\n20 A=2\n30 A=3\n");
    let ran = desk.run("debug p.bas", "step 2\n30 A=9\nrestart\nundo\nstep\nprint A\n").succeeds();
    assert_eq!(ran.lines().last(), Some(&"A = 9."));
}

#[test]
fn state_beside_run_is_refused_and_an_oversize_memory_names_the_limit() {
    let desk = Desk::with("10 END");
    desk.run("run p.bas --state m.json", "").fails(2, "--session");
    File::create(desk.path("m.json")).unwrap().set_len(33 << 20).unwrap();
    desk.keyboard("", "").fails(2, "up to 32 MiB");
}

#[test]
fn programs_with_japanese_names_get_different_names_on_tape_and_are_told_them() {
    let desk = Desk::new();
    let names = ["点数", "計算"].map(|title| {
        desk.write(&format!("{title}.bas"), "10 END");
        let told = desk.run(&format!("convert {title}.bas {title}.tap"), "").succeeds().err;
        let name = told.split('"').nth(1).unwrap().to_owned();
        desk.keyboard(&format!("--tape {title}.tap"), &format!("CLOAD \"{name}\"\n")).succeeds();
        name
    });
    assert!(!names[0].is_empty() && names[0] != names[1]);
}

#[test]
fn a_trace_a_picture_or_paper_never_goes_into_a_program_or_a_recording() {
    let desk = Desk::with("10 PRINT 1");
    for name in ["a.bas", "a.img", "a.tap", "a.wav"] {
        desk.run(&format!("convert othello {name}"), "").succeeds();
    }
    desk.write("recording", desk.read("a.wav"));
    desk.write("image.out", desk.read("a.img"));
    desk.keyboard("", "A=1\n").succeeds();
    for name in ["a.bas", "a.img", "a.tap", "a.wav", "recording", "image.out", "m.json"] {
        let before = desk.read(name);
        for option in ["--trace", "--printer", "--screenshot"] {
            desk.run(&format!("run {option} {name} p.bas"), "").fails(2, "written over");
        }
        assert!(desk.read(name) == before, "{name}");
    }
    desk.write("listing.txt", "10 PRINT 2\n");
    desk.run("run p.bas --trace listing.txt", "").fails(2, "written over");
    desk.run("run p.bas --trace new.wav --tape ./new.wav", "").fails(2, "named twice");
    desk.run("--state a.bas", "").fails(2, "written over");

    desk.run("run p.bas --printer listing.txt --trace t.jsonl", "").succeeds();
    desk.run("run p.bas --printer listing.txt --trace t.jsonl", "").succeeds();
    assert_eq!(
        (desk.text("listing.txt").lines().count(), desk.text("t.jsonl").lines().count()),
        (3, 1)
    );
}

#[test]
fn load_keeps_a_copy_of_the_memory_whose_cells_it_takes() {
    let desk = Desk::new();
    desk.keyboard("", "A(200)=7,U=5\n").succeeds();
    desk.keyboard("--load othello", "").fails(0, "A(200)").fails(0, "m.json.replaced.json");
    assert_eq!(desk.run("--state m.json.replaced.json", "A(200)\n").trimmed(), ["7."]);
    desk.keyboard("--load blackjack --seed 1", "").fails(0, "takes over U;");
    assert_eq!(desk.run("--state m.json.replaced_0002.json", "U\n").trimmed(), ["5."]);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_file_not_yet_made_is_followed() {
    let desk = Desk::with("10 END");
    std::fs::create_dir(desk.path("real")).unwrap();
    let links = ["m.json", "out.bas", "t.tap", "shelf", "s.png"];
    for link in links {
        std::os::unix::fs::symlink(format!("real/{link}"), desk.path(link)).unwrap();
    }
    desk.keyboard("--tape t.tap --screenshot s.png --scale 0.5", "A=1\nCSAVE\n").succeeds();
    desk.keyboard("--tape shelf/", "CSAVE\n").succeeds();
    desk.run("convert p.bas out.bas", "").succeeds();
    for link in links {
        assert!(desk.path(link).is_symlink() && desk.path("real").join(link).exists(), "{link}");
    }
    std::os::unix::fs::symlink("loop.bas", desk.path("loop.bas")).unwrap();
    desk.run("convert p.bas loop.bas", "").fails(2, "cannot write");
}

#[test]
fn a_listing_keeps_the_name_that_it_asks_for() {
    let desk = Desk::with("PROGRAM \"A[PI] B\"\n' About it\n10 END\n");
    desk.run("convert p.bas q.bas", "").succeeds();
    assert_eq!(desk.text("q.bas"), desk.text("p.bas"));
    desk.run("convert q.bas r.bas --name new", "").succeeds();
    assert!(desk.text("r.bas").starts_with("PROGRAM \"NEW\"\n"));
}

#[test]
fn a_start_clears_abandoned_drafts_and_nothing_else() {
    let desk = Desk::new();
    for name in [".pc1211-BACKUP", ".pc1211-0123.draft", ".pc1211-4567.draft", ".pc1211-notes.txt"]
    {
        desk.write(name, "half");
    }
    let in_use = File::open(desk.path(".pc1211-4567.draft")).unwrap();
    in_use.lock().unwrap();
    desk.run("--state .pc1211-memory", "A=1\n").succeeds();
    assert_eq!(desk.run("--state .pc1211-memory", "A\n").trimmed(), ["1."]);
    assert_eq!(
        desk.names_in("."),
        [
            ".pc1211-4567.draft",
            ".pc1211-BACKUP",
            ".pc1211-memory",
            ".pc1211-memory.lock",
            ".pc1211-notes.txt"
        ]
    );
}

#[test]
fn the_debugger_names_the_edits_that_an_earlier_run_has_left() {
    let desk = Desk::with("10 PRINT 1\n");
    assert!(!desk.run("debug p.bas", "20 PRINT 2\n").err.contains("earlier run"));
    let told = desk.run("debug p.bas", "").err;
    assert!(told.contains("earlier run") && told.contains("p.edited.bas"), "{told}");
}
