//! `compare`, `list --strip`, and where `check` says to look when the size differs.

use std::fs;

use crate::support::{Desk, project_file};

const PLAY: &str = "--run --seed 1 --answer BET=10 --answer HIT=H|S";

fn blackjack() -> String {
    fs::read_to_string(project_file("programs/blackjack.bas")).unwrap()
}

#[test]
fn a_strip_a_listing_and_a_tape_of_one_program_are_the_same() {
    let desk = Desk::new();
    for game in ["blackjack", "mardock", "othello"] {
        desk.run(&format!("convert {game} {game}.tap"), "").succeeds();
        for width in [12, 16, 24, 31] {
            let strip = desk.run(&format!("list {game}.tap --strip {width}"), "").succeeds().out;
            assert!(strip.lines().all(|row| row.chars().count() <= width), "{strip}");
            desk.write("strip.txt", strip);
            assert!(
                desk.run(&format!("compare strip.txt {game}.tap"), "")
                    .succeeds()
                    .out
                    .contains("are the same")
            );
            let checked = desk.run("check strip.txt", "").succeeds().out;
            assert!(checked.contains("as printed") && !checked.contains("look here"), "{checked}");
        }
    }
    desk.run("list othello --strip 11", "").fails(2, "at least 12");
    desk.run("compare othello absent.bas", "").fails(2, "no such file");
    desk.run("compare othello othello --seed 1", "").fails(2, "--run");
}

#[test]
fn a_changed_payout_is_found_and_the_debug_commands_stop_at_its_screen() {
    assert!(blackjack().contains("Y=9:GOTO"));
    let desk = Desk::with(blackjack().replace("Y=9:GOTO", "Y=8:GOTO"));
    assert!(desk.run("compare blackjack p.bas", "").fails(1, "").out.contains("1 line changed"));
    let report = desk.run(&format!("compare blackjack p.bas {PLAY}"), "").fails(1, "").out;
    assert!(report.contains("YOU WIN 90") && report.contains("YOU WIN 80"), "{report}");
    let commands: Vec<&str> = report.lines().filter(|row| row.contains("pc1211 debug")).collect();
    assert_eq!(commands.len(), 2);
    for (command, screen) in commands.into_iter().zip(["YOU WIN 90", "YOU WIN 80"]) {
        let (script, words) = command.split_once("; cat) | pc1211 ").unwrap();
        let script = format!("{}\nprint 12345\nstmt\n", script.split_once("echo ").unwrap().1);
        let out = desk.run(&words.replace('\'', ""), &script).succeeds().out;
        let (before, after) = out.split_once("12345 = ").unwrap();
        assert!(after.contains(screen) && !before.contains(screen), "{after}");
    }
}

#[test]
fn with_run_the_exit_code_tells_of_the_screens() {
    let desk = Desk::new();
    desk.write("p.bas", desk.run("renumber blackjack", "").succeeds().out);
    assert!(desk.run("compare blackjack p.bas", "").fails(1, "").out.contains("only renumbered"));
    let agreed = desk.run(&format!("compare blackjack p.bas {PLAY} --max-statements 9000"), "");
    assert!(agreed.succeeds().out.contains("The runs agree"));
    desk.run("compare blackjack p.bas --run", "").fails(2, "no rule answers the prompt \"YOUR BET");
}

#[test]
fn when_the_size_differs_check_says_where_to_look_first() {
    let desk = Desk::with(
        "10 INPUT \"HOW MANY? \";N\n20 S=0\n30 FOR I=1 TO N:S=S+II+1234:NEXT I\n40 BEEP 1\n50 PRINT \"SUM OF SQUARES \";S\n60 END",
    );
    let strip = desk.run("list p.bas --strip 16", "").succeeds().out;
    for (right, slip, place) in [
        (" 40:BEEP 1\n", "", "between 30 and 50"),
        ("S=S+II", "S=S+I", "line 30: look here first: this row is shorter"),
        ("SUM", "SUMM", "line 50: look here first: this row is longer"),
        (
            " 40:BEEP 1\n",
            " 40:BEEP 1\n 45:BEEP 1\n",
            "line 45: look here first: it is the same as line 40",
        ),
    ] {
        assert!(strip.contains(right), "{strip}");
        desk.write("typed.txt", strip.replace(right, slip));
        let out = desk.run("check typed.txt", "").out;
        assert!(out.contains(place), "{out}");
    }
}
