//! The options of `run`, the exit codes and the output formats, which scripts rely on.

use serde_json::{Value, json};

use crate::support::{Desk, finish};

#[test]
fn an_error_shows_the_machines_screen_and_points_into_the_line() {
    let ran = Desk::with("540 B=1:A(205)=1").run("run p.bas", "").fails(1, "");
    assert_eq!(ran.out, "540:   4................\n");
    let explanation = "error 4 in line 540: A(205): this program leaves cells up to A(202)\n540 B=1:A(205)=1\n        ^^^^^^\n";
    assert_eq!(ran.err, explanation);
}

#[test]
fn a_file_or_option_that_cannot_be_used_is_exit_2() {
    let desk = Desk::with("10 END");
    desk.write("empty.bas", "");
    desk.write("big.bas", (1..300).map(|line| format!("{line} A=1\n")).collect::<String>());
    for (arguments, cause) in [
        ("run missing.bas", "missing.bas: no such file"),
        ("run empty.bas", "the file is empty"),
        ("run big.bas", "needs 1794 steps, and the PC-1211 has 1424"),
        ("run .", "cannot read"),
        ("run blackjack --model pc1210", "the PC-1210 has 400"),
        ("run p.bas --start 20", "there is no line 20"),
        ("run p.bas --set A=1/0", "division by zero"),
        ("run p.bas --set 5", "an assignment looks like"),
        ("run p.bas --random UV", "a cell is a letter"),
        ("run p.bas --aread 1", "needs --start"),
        ("run p.bas --trace p.bas", "written over"),
        ("run p.bas --ui terminal", "needs a terminal"),
        ("run p.bas --scale 9", "from 0.5 to 4"),
    ] {
        desk.run(arguments, "").fails(2, cause);
    }
}

/// Windows and macOS always have a desktop.
#[cfg(not(any(windows, target_os = "macos")))]
#[test]
fn a_window_without_a_display_is_refused() {
    Desk::with("10 END").run("run p.bas --ui window", "").fails(2, "there is no display");
}

#[test]
fn max_statements_is_exit_3_unless_the_program_has_ended() {
    let desk = Desk::with("10 PAUSE 1:IF 1 PAUSE 2\n20 PAUSE 3");
    assert_eq!(
        desk.run("run p.bas --max-statements 2", "").fails(3, "in line 10").trimmed(),
        ["1.", "2."]
    );
    desk.run("run p.bas --max-statements 3", "").succeeds();
}

#[test]
fn start_and_aread() {
    let desk =
        Desk::with("10 PRINT 0:END\n20 \"A\"AREAD X:PRINT X:END\n30 \"LONG\"AREAD X:PRINT 3");
    assert_eq!(desk.run("run p.bas --start A --aread -2[PI]", "").trimmed(), ["-6.283185307"]);
    assert_eq!(desk.run("run p.bas --start 20 --set X=7", "").trimmed(), ["7."]);
    assert_eq!(desk.run("run p.bas --start long", "").trimmed(), ["3."]);
}

#[test]
fn a_plain_e_is_an_exponent_in_answers_and_options_whatever_the_program_assigns() {
    let desk = Desk::with("10 \"A\"AREAD X:E=5,I=1:INPUT A(I):PRINT A;X;Y");
    let ran = desk.run("run p.bas --start A --aread 2E-1 --set Y=3E-1", "1E-1\n");
    assert_eq!(ran.lines()[1], "0.10.20.3");
}

#[test]
fn set_wins_over_random() {
    let desk = Desk::with("10 PRINT U;B$;V");
    let arguments = "run p.bas --random U,V --seed 1 --set U=5,B$=\"/\" --set U=U+1";
    let shown = desk.run(arguments, "").out;
    assert!(shown.starts_with("6./") && shown != "6./0.\n", "{shown}");
}

#[test]
fn joined_programs_look_for_a_line_in_their_own_part_first() {
    let desk = Desk::with("1 GOTO \"B\"\n2 PRINT \"DRIVER\":END\n20 PRINT \"WRONG\"");
    desk.write("b.bas", "10 \"B\"GOTO 20\n20 PRINT \"OWN\":GOTO 2");
    assert_eq!(desk.run("run p.bas b.bas", "").lines(), ["OWN", "DRIVER"]);
}

#[test]
fn a_trace_has_an_object_for_each_statement() {
    let desk = Desk::with("10 Z=1:IF Z LET A(15)=7,B$=\"X\"\n20 INPUT \"N?\",Z,Y:PAUSE Z");
    desk.run("run p.bas --trace t.jsonl", "1\n[E]-20\n").succeeds();
    let trace: Vec<Value> =
        desk.text("t.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let write = |cell, old, new| json!({"cell": cell, "old": old, "new": new});
    assert_eq!(
        trace,
        [
            json!({"line": 10, "ms": 62, "writes": [write(26, 0, json!(1))], "screen": null}),
            json!({"line": 10, "ms": 274, "writes": [write(15, 0, json!(7)), write(2, 0, json!("X"))], "screen": null}),
            json!({"line": 20, "ms": 538, "writes": [write(26, 1, json!(1)), write(25, 0, json!(1e-20))], "screen": "?"}),
            json!({"line": 20, "ms": 1630, "writes": [], "screen": format!("{:>24}", "1.")}),
        ]
    );
}

#[test]
fn a_screenshot_needs_no_display_and_shows_the_last_screen() {
    let desk = Desk::with("10 PRINT A");
    let display = |set: &str| {
        desk.run(&format!("run p.bas --set {set} --scale 0.5 --screenshot s.png"), "").succeeds();
        let picture = tiny_skia::Pixmap::decode_png(&desk.read("s.png")).unwrap();
        assert_eq!((picture.width(), picture.height()), (512, 349));
        picture.data()[..4 * 512 * 80].to_vec()
    };
    assert!(display("A=1") != display("A=2") && display("A=1") == display("A=1"));
}

#[test]
fn list_alone_names_the_games_with_a_line_on_each() {
    let ran = Desk::new().run("list", "").succeeds();
    let names: Vec<_> = ran
        .out
        .lines()
        .filter(|line| line.len() > 50)
        .map(|line| line.split(' ').next().unwrap())
        .collect();
    assert_eq!(names, ["blackjack", "mardock", "othello"]);
}

#[test]
fn help_completions_and_the_manual_page() {
    let desk = Desk::new();
    assert!(desk.run("--help", "").succeeds().out.contains("pc1211 run blackjack"));
    assert!(desk.run("completions bash", "").succeeds().out.contains("--max-statements"));
    assert!(desk.run("man", "").succeeds().out.contains(".TH pc1211"));
}

#[test]
fn brief_help_fits_a_screen_and_full_help_has_headings() {
    let desk = Desk::new();
    for name in [
        "", "run", "debug", "list", "check", "compare", "explain", "odds", "renumber", "shrink",
        "convert",
    ] {
        let mut command = desk.command(format!("{name} -h").trim());
        command.env("COLUMNS", "80");
        let help = finish(command, "").succeeds().out;
        // The shell's prompt takes the last of the 24 rows.
        assert!(help.lines().count() < 24, "{help}");
        assert!(help.lines().all(|row| row.chars().count() <= 80), "{help}");
    }
    let full = desk.run("run --help", "").succeeds().out;
    let (_, files) = full.split_once("\nFiles:\n").unwrap();
    assert!(files.contains("--trace") && files.contains("Examples:"), "{full}");
}

#[test]
fn an_answer_may_end_in_crlf_and_a_program_may_come_from_a_pipe() {
    let desk = Desk::with("10 INPUT A$,B:PRINT A$;B");
    assert_eq!(desk.run("run p.bas", "\u{FEFF}yes\r\n1e3\r\n").lines()[2], "YES1000.");
    if cfg!(unix) {
        assert_eq!(finish(desk.command("list /dev/stdin"), "10p.1").out, "10 PRINT 1\n");
    }
}
