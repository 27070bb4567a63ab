//! `pc1211 debug` in plain mode, and the tutorial's transcript.

use crate::support::Desk;

const PROGRAM: &str =
    "10 FOR I=1 TO 2:GOSUB 100:B=B+1\n20 NEXT I\n30 \"LAST\"A(B*200)=1\n100 A(26)=I\n110 RETURN";

fn replies(commands: &str) -> Vec<String> {
    let ran = Desk::with(PROGRAM).run("debug p.bas", &commands.replace(';', "\n")).succeeds();
    ran.out.lines().skip(1).map(|line| line.trim().to_owned()).collect()
}

/// The numbers of the lines that it stopped before.
fn stops(commands: &str) -> Vec<u32> {
    replies(commands)
        .iter()
        .filter_map(|line| line.strip_prefix("=> ")?.split(' ').next()?.parse().ok())
        .collect()
}

#[test]
fn moving_forwards() {
    assert_eq!(stops("step;;;;"), [100, 110, 10, 20]);
    assert_eq!(stops("s 4;stmt;t"), [20, 10, 100]);
    assert_eq!(stops("next;n;n"), [20, 10, 20]);
    assert_eq!(stops("s;finish"), [100, 10]);
    assert_eq!(stops("break 110;c;c;delete 1;b LAST;continue"), [110, 110, 30]);
    assert_eq!(stops("break 100 if I=2;c"), [100]);
    assert_eq!(replies("break 100 if I=2;c;p I").last().unwrap(), "I = 2.");
}

#[test]
fn a_watch_stops_after_a_write_by_any_name_in_either_direction() {
    let told = replies("watch Z;c;c;reverse;print A(26)");
    assert_eq!(
        told[1..5],
        ["100 A(26) = Z: 0 -> 1", "with I = 1", "watch 1 on A(26) = Z", "=> 110 RETURN"]
    );
    assert_eq!(told.last().unwrap(), "A(26) = 1.");
}

#[test]
fn after_an_error_one_can_look_round_go_back_mend_it_and_go_on() {
    let told = replies("c;p B;step;back;set B=.1;step;p T;back 99");
    assert_eq!(
        told[..2],
        [
            "30:    4................",
            "error 4 in line 30: A(400): this program leaves cells up to A(196)"
        ]
    );
    for line in [
        "B = 2.",
        "an error has stopped the program: go `back`, or `restart`",
        "B: 2 -> 0.1",
        "T = 1.",
    ] {
        assert!(told.contains(&line.into()), "{line}: {told:#?}");
    }
    assert!(told[told.len() - 2].contains("start of the run"));
}

#[test]
fn reverse_finds_the_write_just_made_once_and_back_undoes_a_first_set() {
    assert_eq!(stops("s 2;watch Z;reverse;reverse"), [110, 110, 10]);
    assert_eq!(replies("set A=5;back;print A").last().unwrap(), "A = 0.");
}

#[test]
fn reports() {
    assert_eq!(
        replies("s;where")[5..],
        ["called by the GOSUB in line 10", "inside FOR I=1 TO 2 in line 10"]
    );
    assert_eq!(
        replies("set C$=\"X\",A(99)=2;vars")[2..],
        ["A(3) = C = \"X\"", "A(99) = 2.", "every other cell up to A(196) is 0"]
    );
    assert_eq!(replies("mem")[1], "58 hold the program's 5 lines");
    assert_eq!(replies("b 20;list")[1..3], ["=> 10 FOR I=1 TO 2:GOSUB 100:B=B+1", "*   20 NEXT I"]);
    let why = replies("set Z=9;b 30;c;why Z");
    assert_eq!(
        why[why.len() - 6..],
        [
            "line 100: A(26)=I",
            "A(26) = Z: 1 -> 2",
            "line 100: A(26)=I",
            "A(26) = Z: 9 -> 1",
            "set by hand",
            "Z: 0 -> 9"
        ]
    );
}

#[test]
fn a_mistake_gets_help_and_changes_nothing() {
    for (command, advice) in [
        ("stpe", "did you mean `step`"),
        ("re", "could be `reverse` or `restart`"),
        ("step x", "takes a count"),
        ("break 5", "there is no line 5"),
        ("break 10 if", "an expression must follow"),
        ("print 2(3)", "an operator is missing"),
        ("print 1/0", "division by zero"),
        ("set A=1,B=1/0", "division by zero"),
        ("watch 1+1", "is not a cell"),
        ("finish", "no GOSUB is open"),
        ("delete 7", "no such breakpoint"),
    ] {
        let told = replies(&format!("{command};print A"));
        assert!(told[0].contains(advice) && told[1] == "A = 0.", "{told:?}");
    }
}

#[test]
fn a_run_under_the_debugger_shows_the_same_screens_and_leaves_the_same_trace() {
    let desk = Desk::new();
    let answers = "10\nS\n20\n\nS\n".repeat(6);
    for game in ["blackjack", "mardock"] {
        let plain = desk.run(&format!("run {game} --seed 5 --trace run.jsonl"), &answers);
        for motion in ["continue", "step 1000000"] {
            let debugged = desk.run(
                &format!("debug {game} --seed 5 --trace debug.jsonl"),
                &format!("{motion}\n{answers}"),
            );
            assert!(
                plain.lines().len() > 10 && debugged.lines()[1..].starts_with(&plain.lines()),
                "{plain:?} {debugged:?}"
            );
            assert_eq!(desk.text("run.jsonl"), desk.text("debug.jsonl"));
        }
    }
}

#[test]
fn going_back_sends_nothing_to_tape_or_paper_again() {
    let desk = Desk::with("10 PRINT 1:PRINT#\"D\";A(200)\n20 A=1\n30 A=2");
    desk.run("debug p.bas --tape t.tap --printer paper.txt", "step 3\nback\nback\nwhy A\n")
        .succeeds();
    assert_eq!(
        (
            desk.text("paper.txt").lines().count(),
            desk.run("list t.tap", "").out.matches("data").count()
        ),
        (1, 1)
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_returns_to_the_prompt_and_restart_reads_the_file_again() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    use crate::support::Spawned;

    let desk = Desk::with("10 PAUSE \"GO\"\n20 GOTO 20\n30 END");
    let mut child = Spawned(
        desk.command("debug p.bas").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap(),
    );
    let mut input = child.0.stdin.take().unwrap();
    let mut output = BufReader::new(child.0.stdout.take().unwrap()).lines();
    let mut wait_for =
        |wanted: &str| assert!(output.any(|line| line.unwrap() == wanted), "{wanted}");
    writeln!(input, "break 30\ncontinue").unwrap();
    wait_for("GO");
    Command::new("kill").args(["-INT", &child.0.id().to_string()]).status().unwrap();
    wait_for("interrupted");
    desk.write("p.bas", "20 A=1\n30 PRINT A");
    writeln!(input, "restart\ncontinue\nquit").unwrap();
    wait_for("=> 30 PRINT A");
    assert!(child.0.wait().unwrap().success());
}

/// In the tutorial, `(pc1211) ` marks a command and `< ` an answer; all else is what is written.
#[track_caller]
fn assert_transcript_is_true(page: &'static str) {
    let blocks = page.split("```").filter_map(|block| block.strip_prefix("text\n"));
    let typed = |line: &'static str| line.strip_prefix("(pc1211) ").or(line.strip_prefix("< "));
    let lines: Vec<&str> = blocks.flat_map(str::lines).collect();
    let input: String =
        lines.iter().filter_map(|line| typed(line)).map(|line| format!("{line}\n")).collect();
    let written: Vec<&str> = lines.into_iter().filter(|line| typed(line).is_none()).collect();
    assert!(written.len() > 30);
    assert_eq!(
        Desk::new().run("debug blackjack --seed 7 --ui plain", &input).succeeds().lines(),
        written
    );
}

#[test]
fn the_tutorials_transcripts_are_true() {
    assert_transcript_is_true(include_str!("../../docs/tutorial.md"));
    assert_transcript_is_true(include_str!("../../docs/README.ja.md"));
}

#[test]
fn the_step_in_the_readme_is_true() {
    let (_, rest) = include_str!("../../README.md").split_once("```step\n").unwrap();
    let ran = Desk::new().run("debug blackjack --seed 7", "until 540\n10\nstmt\n").succeeds();
    assert!(ran.out.contains(rest.split_once("```").unwrap().0), "{ran:?}");
}
