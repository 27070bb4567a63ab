//! Fixing a program while it runs, saving it, and coming back to it another day.

use crate::support::Desk;

const LISTING: &str = "' Sums.\n\n10 T=0\n' The loop\n20 FOR I=1 TO 3:T=T+I:NEXT I\n30 PRINT T\n";
const MENDED: &str = "20 FOR I=1 TO 3:T=T+2I:NEXT I";

fn mended() -> String {
    LISTING.replace("T+I", "T+2I")
}

#[test]
fn save_writes_back_to_the_listing_and_restart_then_reads_the_mended_one() {
    let desk = Desk::with(LISTING);
    let ran =
        desk.run("debug p.bas", &format!("step\n{MENDED}\nsave\nrestart\ncontinue\n")).succeeds();
    assert!(ran.out.contains("saved as") && ran.trimmed().contains(&"12."), "{}", ran.out);
    assert_eq!(
        (desk.text("p.bas"), desk.names_in(".").len(), ran.err),
        (mended(), 1, String::new())
    );
}

#[test]
fn save_destroys_nothing_that_it_has_not_seen() {
    let desk = Desk::with(LISTING);
    desk.write("other.bas", "10 END\n");
    desk.run("convert p.bas tape.wav", "").succeeds();
    desk.write("tape", desk.read("tape.wav"));
    let ran =
        desk.run("debug p.bas", "save other.bas\nsave tape.wav\nsave tape\nsave no/such.bas\n");
    assert_eq!([desk.text("other.bas"), desk.text("other.kept.bas")], [LISTING, "10 END\n"]);
    for message in ["kept as", "name a .bas file", "written over", "cannot write"] {
        assert!(ran.out.contains(message), "{message}: {}", ran.out);
    }
    assert!(desk.read("tape") == desk.read("tape.wav"));

    desk.run("debug blackjack", "name B two\nsave\nname C three\nsave\n").succeeds();
    assert!(desk.text("program.bas").contains("' @cell B two\n' @cell C three\n"));
}

#[test]
fn quitting_restart_and_open_keep_unsaved_edits_and_say_where() {
    for (ending, says_on_stderr) in
        [("", true), ("quit", true), ("restart", false), ("open othello", false)]
    {
        let desk = Desk::with(LISTING);
        let ran = desk
            .run("debug p.bas", &format!("{MENDED}\n{ending}\n").replace("\n\n", "\n"))
            .succeeds();
        let said = if says_on_stderr { ran.err } else { ran.out };
        assert!(said.contains("your edits are kept in") && said.contains("p.edited.bas"), "{said}");
        assert_eq!([desk.text("p.bas"), desk.text("p.edited.bas")], [LISTING.into(), mended()]);
        assert_eq!(desk.names_in(".").len(), 2);
    }
}

#[test]
fn open_and_tape_work_without_starting_again() {
    let desk = Desk::with(LISTING);
    desk.write("my data.bas", "10 A=7:PRINT#\"D\":A=0:INPUT#\"D\":PRINT A");
    let commands =
        "break 10\nopen missing.bas\nopen \"my data.bas\"\ntape t.tap\nbreak\ncontinue\n";
    let ran = desk.run("debug p.bas", commands).succeeds();
    for message in ["cannot open missing.bas", "t.tap, which is blank", "nothing is set", " 7.\n"] {
        assert!(ran.out.contains(message), "{message}: {}", ran.out);
    }
}

#[test]
fn the_memory_keeps_comments_and_a_suspended_program() {
    let desk = Desk::with(
        "' About\n\n10 USING \"##.#\":FOR I=1 TO 2:GOSUB 30:NEXT I\n20 END\n' Asks\n30 INPUT A:PRINT IA:RETURN\n",
    );
    assert_eq!(desk.keyboard("--load p.bas", "RUN\n4\n").trimmed(), ["?", "4.0", "?"]);
    assert_eq!(desk.keyboard("", "1+1\nCONT\n4\n").trimmed(), ["2.", "?", "8.0"]);
    desk.keyboard("", "CONT\n").fails(1, "no program is suspended");
    desk.keyboard("", "<MODE>\n20 STOP\n<MODE><MODE><MODE>\n").succeeds();
    assert_eq!(desk.run("list m.json", "").out, desk.text("p.bas").replace("END", "STOP"));

    desk.keyboard("--load othello", "").fails(0, "replaced.bas");
    assert!(desk.text("m.json.replaced.bas").contains("' Asks"));
}

#[test]
fn a_version_2_memory_opens_whole_and_is_written_back_the_same() {
    let fixture = include_str!("../fixtures/memory-version-2.json").replace("\r\n", "\n");
    let desk = Desk::new();
    desk.write("m.json", &fixture);
    desk.keyboard("", "Z=1\nZ=0\n").succeeds();
    assert_eq!(desk.text("m.json"), fixture);
    assert!(desk.run("list m.json", "").out.contains("' 質問"));
    assert_eq!(desk.keyboard("", "CONT\n4\n").trimmed(), ["?", "8.0"]);
}

#[test]
fn a_session_goes_on_in_the_middle_of_a_hand_whatever_the_seed_and_set() {
    let desk = Desk::new();
    let unbroken = desk.run("run blackjack --seed 3", "10\nH\n20\nS\n");
    let first = desk.run("run blackjack --seed 3 --session s.json", "10\n").succeeds();
    let second =
        desk.run("run blackjack --seed 9 --set W=5 --session s.json", "H\n20\nS\n").succeeds();
    // The prompt that it had stopped at is shown again.
    assert_eq!(first.lines().last(), second.lines().first());
    assert_eq!([&first.lines()[..], &second.lines()[1..]].concat(), unbroken.lines());
}

#[test]
fn a_version_1_session_opens() {
    let desk = Desk::with(
        "10 USING \"##.#\":FOR I=1 TO 2:GOSUB 30:NEXT I\n20 END\n30 INPUT A:PRINT IA:RETURN\n",
    );
    desk.write("s.json", include_str!("../fixtures/session-version-1.json"));
    assert_eq!(desk.run("run p.bas --session s.json", "4\n").succeeds().trimmed(), ["?", "8.0"]);
    assert_eq!(desk.run("run p.bas --session s.json", "").succeeds().trimmed(), ["?"]);
}

#[test]
fn a_session_keeps_edits_and_follows_a_listing_that_they_are_saved_to() {
    let desk = Desk::with(LISTING);
    desk.run("debug p.bas --session s.json", &format!("step\n{MENDED}\n")).fails(0, "kept in");
    let ran = desk.run("debug p.bas --session s.json", "save\n30 PRINT -T\n").succeeds();
    assert_eq!((ran.lines()[0], desk.text("p.bas")), (&*format!("=> {MENDED}"), mended()));
    assert_eq!(desk.run("run p.bas --session s.json", "").succeeds().trimmed(), ["-12."]);
}

#[test]
fn a_session_file_that_cannot_be_used_is_refused_and_left_as_it_is() {
    let desk = Desk::with(LISTING);
    desk.run("run blackjack --session other.json", "10\n").succeeds();
    desk.keyboard("", "A=1\n").succeeds();
    desk.write("cut.json", &desk.read("other.json")[..200]);
    desk.write(
        "newer.json",
        desk.text("other.json").replacen("\"version\": 1", "\"version\": 2", 1),
    );
    for (file, cause) in [
        ("other.json", "made from another program"),
        ("cut.json", "is damaged"),
        ("newer.json", "newer version"),
        ("m.json", "is not a session file"),
        ("p.bas", "is damaged"),
    ] {
        let before = desk.read(file);
        desk.run(&format!("run p.bas --session {file}"), "").fails(2, cause);
        assert!(desk.read(file) == before, "{file}");
    }
    desk.run("--state other.json", "").fails(2, "written over");
}
