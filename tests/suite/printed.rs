//! A listing typed as it was printed, and the proofreading that follows.

use crate::support::Desk;

const STRIP: &str = " 10:\"A\" INPUT \"F
    IRST POINT=
    \";A
 20:B=2A+1:
    GOSUB 300
 30:PRINT B: END
300:B=B+12345678
    90: RETURN
";

#[test]
fn every_command_joins_the_rows_and_says_so_once() {
    let desk = Desk::with(STRIP);
    for command in
        ["run", "debug", "list", "check", "explain", "shrink", "renumber", "list --prose"]
    {
        let ran = desk.run(&format!("{command} p.bas"), "").succeeds();
        let said = ran.out + &ran.err;
        assert_eq!(said.matches("4 wrapped rows are joined").count(), 1, "{command}: {said}");
        assert!(!said.contains("warning"), "{command}: {said}");
    }
    assert_eq!(desk.run("run p.bas", "2\n").lines(), ["FIRST POINT=", "             1234567895."]);
}

#[test]
fn the_paper_of_list_is_the_same_program_and_deals_the_same_hands() {
    let desk = Desk::new();
    desk.keyboard("--load blackjack --printer paper.txt", "<MODE>\nLIST\n").succeeds();
    assert!(desk.run("check paper.txt", "").succeeds().out.contains("rows joined"));
    let play = |program: &str| {
        let options = "--seed 5 --answer BET=10 --answer HIT=H|S --max-statements 3000";
        desk.run(&format!("run {program} {options}"), "").out
    };
    assert!(play("blackjack").contains("YOU WIN"));
    assert_eq!(play("paper.txt --random U,V"), play("blackjack"));
}

#[test]
fn whatever_the_display_shows_reads_back() {
    let desk = Desk::with("10 E=7:INPUT A:PRINT A:GOTO 10");
    for shown in ["2.5E 23", "1.E 10", "-1.23456789E 21", "1.428571429E-03"] {
        assert_eq!(desk.run("run p.bas", &format!("{shown}\n")).trimmed()[1], shown);
        let listed = Desk::with(format!("10 PRINT {shown}")).run("run p.bas", "");
        assert_eq!(listed.succeeds().trimmed(), [shown]);
    }
    assert_eq!(Desk::with("10 PRINT 4E 08").run("run p.bas", "").trimmed(), ["400000000."]);
    let mut command = Desk::with("").command("run - --start A --aread");
    command.arg("2.5E 23").current_dir(desk.path("."));
    let ran = crate::support::finish(command, "10 \"A\" AREAD X:PRINT X");
    assert_eq!(ran.trimmed(), ["2.5E 23"]);
}

#[test]
fn a_listing_with_errors_is_recorded_with_a_warning() {
    let desk = Desk::with("10 WAIT 50");
    for target in ["t.wav", "t.tap", "t.img"] {
        desk.run(&format!("convert p.bas {target}"), "").fails(0, "check finds an error");
        assert!(desk.run(&format!("list {target}"), "").out.contains("10 WAIT50"));
    }
    assert_eq!(desk.run("convert blackjack b.tap", "").succeeds().err, "");
}

#[test]
fn a_run_gives_the_cause_that_check_gives() {
    for (listing, code, cause) in [
        ("10 WAIT 50", 1, "the PC-1211 has no WAIT"),
        ("10 A=1:ON A GOTO 10,20", 1, "the PC-1211 has no ON"),
        ("10 A=1:PRNIT A", 1, "is PRINT meant?"),
        ("10 GOTO 1O", 2, "is the digit 0 meant?"),
        ("10 IF 1 THEN A=1", 2, "THEN means GOTO"),
    ] {
        let desk = Desk::with(listing);
        assert!(desk.run("check p.bas", "").out.contains(cause), "{listing}");
        desk.run("run p.bas", "").fails(1, cause).fails(1, &format!("error {code} in line 10"));
        assert!(desk.run("debug p.bas", "continue\n").out.contains(cause), "{listing}");
        let explained = desk.run("explain --run p.bas", "").out.replace('\n', " ");
        assert!(explained.contains(cause), "{explained}");
    }
}

#[test]
fn what_may_hide_a_line_or_an_exponent_is_warned_of() {
    for (listing, warning) in [
        ("10 REM DEMO 20 PRINT 5", "were the line breaks lost?"),
        ("10 E=1:PRINT 2.5E-3", "write [E] if that is meant"),
        ("10 E=1:D=E-6", "write [E] if that is meant"),
    ] {
        Desk::with(listing).run("run p.bas", "").fails(0, warning);
    }
    assert_eq!(Desk::with("10 E=E-5:PRINT 2.5 E-3+E-1").run("run p.bas", "").err, "");
}

#[test]
fn a_variable_e_that_holds_no_number_survives_being_listed_and_saved() {
    let desk = Desk::new();
    desk.keyboard("", "<MODE>\n10 PRINT 2*E<LEFT><RIGHT>-3\n").succeeds();
    assert_eq!(desk.run("list m.json", "").lines(), ["10 PRINT 2*[55]-3"]);
    assert_eq!(desk.keyboard("", "<MODE><MODE><MODE>\nE=5\nRUN\n").trimmed().last(), Some(&"7."));
}

#[test]
fn a_piped_line_is_read_as_a_pasted_one() {
    let shown = |typed: &str| Desk::new().keyboard("", typed).succeeds().out;
    assert_eq!(shown("1E-3\n").trim(), "0.001");
    assert_eq!(shown(&shown("1/700\n")).trim(), "1.428571429E-03");
    assert_eq!(shown("E=5\nE-3\n").split_whitespace().last(), Some("2."));
    let program = "<MODE>\n10 PRINT (0<2E-3)+1E-1\n<MODE><MODE><MODE>\nRUN\n";
    assert_eq!(shown(program).split_whitespace().last(), Some("1.1"));
}

#[test]
fn marks_that_cannot_be_seen_are_passed_over() {
    let desk = Desk::with("\u{FE0F}' Mine\n\u{FE0F}10 A=1\n\u{200B}\n\u{2063}20 PRINT\u{FE0E} A");
    let listed = desk.run("list p.bas", "").succeeds();
    assert_eq!((listed.lines(), &*listed.err), (vec!["' Mine", "10 A=1", "", "20 PRINT A"], ""));
}

#[test]
fn list_joins_several_programs_as_run_does() {
    let desk = Desk::with("10 A=1");
    desk.write("b.bas", "10 PRINT A");
    assert_eq!(desk.run("list p.bas b.bas", "").lines(), ["10 A=1", "' @part", "10 PRINT A"]);
}

#[test]
fn a_long_article_gets_the_hint_first_and_only_a_few_errors() {
    let article: String =
        (1..60).map(|line| format!("{line}0 A=A+1\nThis line adds one more.\n")).collect();
    let ran = Desk::with(article).run("run p.bas", "").fails(2, "--prose");
    assert!(ran.err.lines().next().unwrap().contains("--prose"), "{}", ran.err);
    assert_eq!(ran.err.matches("error: ").count(), 3, "{}", ran.err);
}

#[test]
fn the_readmes_strip_has_the_size_at_its_foot_and_runs() {
    let (_, rest) = include_str!("../../README.md").split_once("```text\n").unwrap();
    let desk = Desk::with(rest.split_once("```").unwrap().0);
    let checked = desk.run("check p.bas", "").succeeds().out;
    assert!(checked.contains("67 steps, as printed") && !checked.contains("warning"));
    assert_eq!(
        desk.run("run p.bas --start A", "10\n").lines(),
        ["HOW MANY?", "SUM OF SQUARES 385."]
    );
}

#[test]
fn a_picture_is_refused_as_one_and_none_of_its_rows_is_joined() {
    let picture = crate::support::project_file("docs/window.png");
    Desk::with(std::fs::read(picture).unwrap()).run("check p.bas", "").fails(2, "a PNG picture");
    assert!(
        !Desk::with("10 GOSUB 3\n    00\n\0\n300 END")
            .run("check p.bas", "")
            .out
            .contains("joined")
    );
}

/// The fixture is in plain characters, so that it can be read. The test types it at full width.
#[test]
fn a_blackjack_copied_by_a_japanese_typist_plays_at_the_first_try() {
    let widen = |one: char| match one {
        ' ' => '\u{3000}',
        '/' => '・',
        ',' => '、',
        '\n' => one,
        // Shift-JIS has no full-width straight quote.
        '"' => '”',
        _ => char::from_u32(one as u32 + 0xFEE0).unwrap(),
    };
    let strip: String =
        include_str!("../fixtures/typed-blackjack.txt").chars().map(widen).collect();
    let text = format!("ブラックジャック\r\n{}", strip.replace('\n', "\r\n"));
    let (bytes, _, has_errors) = encoding_rs::SHIFT_JIS.encode(&text);
    assert!(!has_errors);
    let desk = Desk::with(bytes);
    let checked = desk.run("check p.bas", "").succeeds().out;
    assert!(checked.contains("473 steps, as printed") && !checked.contains("warning"), "{checked}");
    let ran = desk.run("run p.bas --start A", "100\nN\n");
    assert_eq!(ran.err.lines().filter(|row| row.starts_with("note: ")).count(), 1, "{}", ran.err);
    let hand = ["DEALER SHOWS TEN", "A PIP, TOTAL 6.", "TEN, TOTAL 16.", "ANOTHER CARD (Y/N)?"];
    assert_eq!(ran.lines()[..2], ["YOU HAVE 1000.", "HOW MUCH DO YOU BET?"]);
    assert_eq!(ran.lines()[2..6], hand);
    assert_eq!(ran.lines()[6..8], ["DEALER 18. YOU 16.", "YOU HAVE 900."]);
}

#[test]
fn a_saved_memory_opens_as_it_was_even_if_its_rows_would_now_be_refused() {
    for (meant, typed) in [
        ("10 Y=X*2A=1", r#""10 Y=X*2", "   A=1""#),
        ("100 A=1:C=1234:D=4", r#""100:A=1:C=12", "    34:D=4""#),
        ("10 PRINT 2X", r#""10 PRINT 2ˣ""#),
    ] {
        let desk = Desk::with(format!("' Mine\n{meant}"));
        desk.keyboard("--load p.bas", "").succeeds();
        let saved = desk.text("m.json");
        assert!(saved.contains(meant));
        desk.write("m.json", saved.replace(&format!("\"{meant}\""), typed));
        assert_eq!(desk.run("list m.json", "").succeeds().lines(), ["' Mine", meant]);
    }
}

#[test]
fn a_remark_in_the_margin_outlives_an_edit_of_its_line() {
    let desk = Desk::with("10 A=A*2      DOUBLE IT\n20 PRINT A\n");
    desk.run("debug p.bas", "10 A=A*3\nsave\n").succeeds();
    assert_eq!(desk.text("p.bas"), "' DOUBLE IT\n10 A=A*3\n20 PRINT A\n");
}
