//! The memory across switching off, kills, damage and a second copy.

use std::io::Write;
use std::process::Stdio;

use crate::support::{Desk, Spawned, eventually};

const VERSION_1: &str = include_str!("../fixtures/memory-version-1.json");

#[test]
fn a_version_1_file_opens_whole_and_is_written_back_the_same() {
    let desk = Desk::new();
    desk.write("m.json", VERSION_1);
    let ran = desk
        .keyboard("", "<SHFT>A\nB$\nA(100)\n<MODE><SHFT>A([PI]/2)\nZ=1\nZ=26\n<MODE><MODE><MODE>\n")
        .succeeds();
    assert_eq!(ran.trimmed(), ["KEPT-1.5E-20", "π=?", "3.333333333E-01", "1.", "1.", "26."]);
    assert_eq!(desk.text("m.json"), VERSION_1.replace("\r\n", "\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_is_kept_in_the_usual_place_and_run_never_touches_it() {
    let desk = Desk::with("10 PRINT A:A=9");
    desk.run("", "A=5\n").succeeds();
    let data = match std::env::consts::OS {
        "macos" => "Library/Application Support",
        "windows" => ".",
        _ => ".local/share",
    };
    assert!(desk.path(data).join("pc1211/memory.json").is_file());
    assert_eq!(desk.run("run p.bas", "").trimmed(), ["0."]);
    assert_eq!(desk.run("", "A\n").trimmed(), ["5."]);
}

#[test]
fn a_piped_calculation_is_not_stored_as_a_line_though_the_machine_was_left_in_pro_mode() {
    let desk = Desk::new();
    desk.keyboard("", "<MODE>\n10 PRINT \"MINE\"\n");
    assert_eq!(desk.keyboard("", "10+5\nRUN\n").trimmed(), ["15.", "MINE"]);
}

#[test]
fn load_keeps_the_cells_and_a_copy_of_each_program_that_it_replaces() {
    let desk = Desk::with("10 PRINT A");
    desk.keyboard("", "A=5\n<MODE>\n7 END\n<MODE><MODE><MODE>\n");
    let ran = desk.keyboard("--load p.bas", "RUN\n").fails(0, "m.json.replaced.bas");
    assert_eq!(ran.trimmed(), ["5."]);
    desk.keyboard("--load othello", "").succeeds();
    assert_eq!(
        [desk.text("m.json.replaced.bas"), desk.text("m.json.replaced_0002.bas")],
        ["7 END\n", "10 PRINT A"]
    );
    desk.keyboard("--model pc1210", "").fails(2, "does not fit a PC-1210");
}

#[test]
fn a_damaged_or_newer_file_is_kept_aside() {
    let desk = Desk::new();
    let newer = VERSION_1.replace("\"version\": 1", "\"version\": 3");
    let bad_cell = VERSION_1.replace("\"26\"", "\"2x\"");
    for (content, cause, aside) in [
        (&VERSION_1[..100], "is damaged", "m.json.kept"),
        (&newer, "newer version", "m.json_0002.kept"),
        (&bad_cell, "its numbers cannot be read", "m.json_0003.kept"),
    ] {
        desk.write("m.json", content);
        desk.keyboard("", "A=1\n").fails(0, cause).fails(0, aside);
        assert_eq!(desk.text(aside), content);
    }
}

fn switched_on(desk: &Desk) -> Spawned {
    Spawned(
        desk.command("--state m.json").stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap(),
    )
}

fn holds(desk: &Desk, text: &str) -> bool {
    std::fs::read_to_string(desk.path("m.json")).is_ok_and(|saved| saved.contains(text))
}

#[test]
fn a_change_is_saved_at_once_and_a_second_copy_cannot_destroy_it() {
    let desk = Desk::new();
    let mut first = switched_on(&desk);
    writeln!(first.0.stdin.as_mut().unwrap(), "A=111").unwrap();
    eventually("the first copy to save", || holds(&desk, "111"));

    desk.keyboard("", "A=A+111\n").fails(0, "another pc1211").fails(0, "m.json.second.json");
    drop(first);
    assert_eq!(desk.keyboard("", "A\n").trimmed(), ["111."]);
    assert_eq!(desk.run("--state m.json.second.json", "A\n").trimmed(), ["222."]);
}

#[test]
fn a_kill_in_the_middle_of_a_save_loses_nothing() {
    let desk = Desk::new();
    desk.keyboard("--load mardock", "").succeeds();
    let is_saving = || desk.names_in(".").iter().any(|name| name.starts_with(".pc1211-"));
    // A draft is left behind only by a kill that landed between its creation and its renaming.
    for attempt in 0.. {
        assert!(attempt < 500, "no kill landed inside a save");
        let mut copy = switched_on(&desk);
        let mut input = copy.0.stdin.take().unwrap();
        std::thread::spawn(move || while writeln!(input, "A=A+1,B=A").is_ok() {});
        while !is_saving() {
            assert!(copy.0.try_wait().unwrap().is_none());
        }
        drop(copy);
        let was_saving = is_saving();
        let ran = desk.keyboard("", "A-B\nMEM\n").succeeds();
        assert_eq!((ran.trimmed(), ran.err.as_str()), (vec!["0.", "65STEPS 8MEMORIES"], ""));
        assert!(!is_saving(), "the next start left a draft");
        if was_saving {
            break;
        }
    }
}
