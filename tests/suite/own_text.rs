//! A person's own text stays as they typed it, and a file is never replaced by another program.

use std::thread;

use crate::support::Desk;

const CHAINING: &str = "' About it\n10 A=1\n20 CHAIN \"NEXT\"\n";

fn chaining() -> Desk {
    let desk = Desk::with(CHAINING);
    desk.write("next.bas", "10 PRINT A\n20 A=A+1\n");
    desk
}

#[test]
fn save_changes_only_the_rows_that_were_edited() {
    let text = "10 a = 1 ' Bob's 点数\r\n20  p. a\r\n";
    let desk = Desk::with(text);
    desk.run("debug p.bas", "15 b = 2\nsave\n").succeeds();
    assert_eq!(desk.text("p.bas"), text.replace("20 ", "15 b = 2\r\n20 "));
    assert_eq!(desk.names_in("."), ["p.bas"]);
}

#[test]
fn a_chained_program_is_saved_elsewhere_and_going_back_brings_the_first_again() {
    let desk = chaining();
    desk.run("debug p.bas --tape next.bas", "continue\nsave\n").succeeds();
    assert_eq!(
        [desk.text("p.bas"), desk.text("program.bas")],
        [CHAINING.into(), desk.text("next.bas")]
    );
    desk.run("debug p.bas --tape next.bas", "continue\nname A x\nreverse\nsave\n").succeeds();
    assert_eq!(desk.text("p.bas"), CHAINING);
    assert!(desk.text("program.edited.bas").contains("@cell A x"));
}

#[test]
fn a_session_that_has_chained_to_its_end_starts_from_the_first_program() {
    let desk = chaining();
    for _ in 0..2 {
        let ran = desk.run("run p.bas --tape next.bas --session s.json", "").succeeds();
        assert_eq!((ran.trimmed(), &*ran.err), (vec!["1."], ""));
    }
}

#[test]
fn save_writes_utf_8_and_keeps_an_original_in_any_other_bytes() {
    let shift_jis = b"' \x93\x5F\x90\x94\n10 A=1\n";
    let desk = Desk::with(shift_jis);
    desk.run("debug p.bas --encoding shift_jis", "save\nrestart\nsave\n").succeeds();
    assert_eq!(
        (desk.text("p.bas"), desk.read("p.kept.bas")),
        ("' 点数\n10 A=1\n".into(), shift_jis.into())
    );

    let stray = ["' 点数".as_bytes(), b"\xFF\n10 A=1\n"].concat();
    let desk = Desk::with(&stray);
    assert!(desk.run("debug p.bas", "save\n").out.contains("p.kept.bas"));
    assert_eq!(desk.read("p.kept.bas"), stray);
}

#[test]
fn a_session_takes_over_or_keeps_what_was_added_to_its_file() {
    for (edit, holder) in [("", "p.bas"), ("30 END\n", "p.kept.bas")] {
        let desk = Desk::with("10 A=1\n20 A=2\n");
        desk.run("debug p.bas --session s.json", &format!("step\n{edit}")).succeeds();
        desk.write("p.bas", "10 A=1\n' Later\n20 A=2\n");
        desk.run("debug p.bas --session s.json", "save\n").succeeds();
        assert!(desk.text(holder).contains("' Later"));
    }
}

#[test]
fn a_session_that_is_refused_gives_its_edits_back() {
    let desk = Desk::with("10 A=1\n");
    desk.run("debug p.bas --session s.json", "20 b=2\n").succeeds();
    desk.write("p.bas", "10 A=1\n30 END\n");
    desk.run("run p.bas --session s.json", "").fails(2, "`pc1211 list s.json`");
    assert_eq!(desk.run("list s.json", "").out, "10 A=1\n20 B=2\n");
}

#[test]
fn two_copies_that_save_together_both_survive() {
    for _ in 0..10 {
        let desk = Desk::with("10 A=1\n");
        thread::scope(|scope| {
            for edit in ["20 B=2\nsave\n", "30 C=3\nsave\n"] {
                scope.spawn(|| desk.run("debug p.bas", edit).succeeds());
            }
        });
        let all: String = desk.names_in(".").iter().map(|name| desk.text(name)).collect();
        assert!(all.contains("B=2") && all.contains("C=3"), "{all}");
    }
}

#[test]
fn convert_keeps_a_listing_whose_comments_it_would_lose() {
    let desk = Desk::with(CHAINING);
    desk.run("convert p.bas p.tap", "").succeeds();
    desk.run("convert p.tap p.bas", "").fails(0, "kept as p.kept.bas");
    assert_eq!(desk.text("p.kept.bas"), CHAINING);
    assert_eq!(desk.run("convert p.tap p.bas", "").err, "");
    assert_eq!(
        desk.run("convert - out/", CHAINING).out.trim().replace('\\', "/"),
        "out/unnamed.bas"
    );
}

#[test]
fn restart_goes_on_with_the_file_that_was_last_saved() {
    let desk = Desk::with("10 A=1\n");
    desk.run("debug p.bas", "20 B=2\nsave v2.bas\nrestart\n30 C=3\nsave\n").succeeds();
    assert_eq!([desk.text("p.bas"), desk.text("v2.bas")], ["10 A=1\n", "10 A=1\n20 B=2\n30 C=3\n"]);
}

#[test]
fn near_the_limit_it_reads_what_it_writes_or_refuses_to_write() {
    let row = [&b"' "[..], &b"\x93\x5F".repeat(120), b"\n"].concat();
    let desk = Desk::with([row.repeat(3100), b"10 INPUT A:PRINT A\n".into()].concat());
    let ran = desk.run("debug p.bas --session s.json", "20 END\nsave\n").succeeds();
    assert!(ran.out.contains("up to 1 MiB"), "{}", ran.out);
    assert_eq!(desk.run("run p.bas --session s.json", "4\n").succeeds().trimmed(), ["?", "4."]);
    assert!(desk.run("list s.json", "").succeeds().out.ends_with("20 END\n"));
}

#[test]
fn options_mean_the_same_beside_a_session_that_waits() {
    let desk = Desk::with("10 A=A+1:IF A<30 GOTO 10\n20 INPUT B,C\n30 \"B\"PRINT B+C\n");
    desk.run("run p.bas --session s.json --trace t", "5\n").succeeds();
    assert_eq!(desk.text("t").lines().filter(|record| record.contains("\"cell\":2,")).count(), 1);
    let held = desk.run("debug p.bas --session s.json --answer ?=1 --start B", "print C\n");
    assert!(held.out.contains("C = 0.") && held.err.contains("wins over --start"), "{}", held.out);
    desk.run("debug p.bas --session s.json --max-statements 10 --trace t", "restart\ncontinue\n")
        .fails(3, "reached");
    assert_eq!(desk.text("t").lines().count(), 10);
}

#[test]
fn shrink_keeps_a_line_that_a_comment_says_to_run_and_notes_a_start_that_moves() {
    let kept = Desk::with("' RUN 20 keeps the total\n10 T=0\n20 INPUT A\n").run("shrink p.bas", "");
    assert!(kept.out.contains("\n20 INPUT A"), "{}", kept.out);
    Desk::with("10 END\n100 REM AGAIN\n110 PRINT 1\n")
        .run("shrink p.bas", "")
        .fails(0, "RUN 100 is now");
}

#[test]
fn renumber_changes_only_numbers() {
    for (old, new) in [
        (
            "7 s = 0 : i = 1   ' 合計 café\r\n9\tg. 7\r\n",
            "100 s = 0 : i = 1   ' 合計 café\r\n110\tg. 100\r\n",
        ),
        (
            "' Line 7 loops.\n７ Ａ＝７\n９ ＧＯＴＯ ７",
            "' Line 7 loops.\n１００ Ａ＝７\n１１０ ＧＯＴＯ １００",
        ),
        ("<pre> 10:A=10\n 20:GOTO 10</pre>\n", "<pre>100:A=10\n110:GOTO 100</pre>\n"),
        (
            " 70:U=P-Q:V=R-S: GOSUB 3\n    00\n 80:INPUT \"FIRST POINT= \n    \";A\n300:RETURN\n",
            "100:U=P-Q:V=R-S: GOSUB 120\n110:INPUT \"FIRST POINT= \n    \";A\n120:RETURN\n",
        ),
    ] {
        assert_eq!(Desk::with(old).run("renumber p.bas --from 100", "").succeeds().out, new);
    }
}

#[test]
fn shrink_and_list_keep_the_words_of_every_comment_and_add_none() {
    let desk = Desk::with("' See line 70.\n70 s = 0 : i = 1   ' 合計 café\n80 GOTO 70\n");
    let shrunk = desk.run("shrink p.bas", "").fails(0, "70 is now 1");
    assert_eq!(shrunk.out, "' See line 70.\n\n' 合計 café\n1 S=0:I=1:GOTO 1\n");
    desk.run("debug p.bas --session s.json", "step\n").succeeds();
    desk.write("rescued.bas", desk.run("list s.json", "").succeeds().out);
    assert!(desk.text("rescued.bas").contains("70 S=0:I=1 ' 合計 café\n"));
    for name in ["p", "rescued"] {
        desk.run(&format!("convert {name}.bas {name}.img"), "").succeeds();
    }
    assert_eq!(desk.read("p.img"), desk.read("rescued.img"));
}

#[test]
fn a_name_given_inside_a_web_pages_markup_works_and_is_kept() {
    let desk = Desk::with("<pre>10 A=1\n</pre>");
    let ran = desk.run("debug p.bas", "name A money\nstep\nprint money\nrestart\n").succeeds();
    assert!(ran.out.contains("A = 1."), "{}", ran.out);
    assert_eq!(desk.text("p.edited.bas"), "<pre>\n' @cell A money\n10 A=1\n</pre>");
}

#[test]
fn shrink_does_not_say_that_a_program_fits_if_it_leaves_no_room_for_its_cells() {
    Desk::with("10 A(204)=1").run("shrink p.bas", "").fails(0, "does not fit the PC-1211 yet");
}

#[test]
fn a_report_grows_in_proportion_to_its_listing() {
    let size = |lines: usize| {
        let listing: String =
            (1..=lines).map(|line| format!("{line} GOSUB {}\n", line + 1)).collect();
        Desk::with(listing).run("explain p.bas --format html", "").succeeds().out.len()
    };
    assert!(size(990) < 13 * size(99));
}
