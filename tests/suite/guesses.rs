//! Every guess about a listing that changes what runs is said aloud, once, by every command.

use crate::support::Desk;

/// Expects each command that reads `listing` to say `message` once. Returns what `run` shows.
#[track_caller]
fn said_once(listing: impl AsRef<[u8]>, message: &str) -> Vec<String> {
    let desk = Desk::with(listing);
    for (arguments, input) in [
        ("run p.bas", ""),
        ("debug p.bas", ""),
        ("list p.bas", ""),
        ("check p.bas", ""),
        ("convert p.bas p.img", ""),
        ("--state m.json --load p.bas", ""),
        ("--state m.json --tape p.bas", "CLOAD\nCLOAD\n"),
    ] {
        let ran = desk.run(arguments, input);
        let said = if arguments.starts_with("check") { &ran.out } else { &ran.err };
        assert_eq!(said.matches(message).count(), 1, "{arguments}: {ran:#?}");
    }
    shown(&desk, "")
}

fn shown(desk: &Desk, options: &str) -> Vec<String> {
    desk.run(&format!("run p.bas {options}"), "").trimmed().into_iter().map(Into::into).collect()
}

#[track_caller]
fn silently(listing: impl AsRef<[u8]>) -> Vec<String> {
    let desk = Desk::with(listing);
    assert_eq!(desk.run("run p.bas", "").succeeds().err, "");
    shown(&desk, "")
}

#[test]
fn a_computed_subscript_does_not_turn_special_characters_into_letters() {
    let after_store = |line: &str| format!("10 I=27:A(I)=1\n20 {line}");
    assert_eq!(said_once(after_store("PRINT 2.5E-3"), "read as [E]"), ["0.0025"]);
    assert_eq!(said_once(after_store("R=2:PRINT PI*R*R"), "read as [PI]"), ["12.56637061"]);
    assert_eq!(said_once(after_store("X=9:PRINT SQR X"), "read as [SQR]"), ["3."]);
    assert_eq!(said_once("10 E=2:PRINT 2.5E-3\n20 PRINT 1E-1", "read as variables"), ["2.", "1."]);
}

#[test]
fn letters_that_a_computed_subscript_may_fill_get_a_warning_that_settles_them() {
    let filled = |line: &str| Desk::with(format!("10 FOR Z=1 TO 20:A(Z)=Z:NEXT Z\n20 {line}"));
    for (typed, advice, settled, value) in [
        ("PRINT PI", "[60] for the variable P", "PRINT [60]I", "144."),
        ("PRINT 2E-3", "[55] for the variable E", "PRINT 2[55]-3", "7."),
    ] {
        let warned = filled(typed).run("run p.bas", "").err;
        assert!(warned.starts_with("warning: ") && warned.contains(advice), "{warned}");
        let ran = filled(settled).run("run p.bas", "");
        assert_eq!((ran.trimmed(), ran.err.as_str()), (vec![value], ""));
    }
    assert!(filled("E$=\"X\":PRINT 2E-3").run("run p.bas", "").err.starts_with("note: "));
}

#[test]
fn one_kind_of_guess_takes_one_line_however_often_it_is_made() {
    let listing: String = (1..=9).map(|line| format!("{line} A=PI+PI\n")).collect();
    assert_eq!(
        Desk::with(listing).run("run p.bas", "").err,
        "note: p.bas:1: line 1: `PI` is read as [PI], since P is never given a number \
         (likewise line 2, line 3, line 4 and 5 more)\n"
    );
}

#[test]
fn a_row_out_of_order_is_joined_refused_or_warned_of_unless_it_is_plainly_a_line() {
    assert_eq!(silently("10 A=1\n    34 PRINT 4\n20 PRINT A"), ["1.", "4."]);
    assert_eq!(said_once("10:A=1:B=2:C=12\n   34:D=4\n20:PRINT C", "is joined"), ["1234."]);
    Desk::with("100:A=1:C=12\n    34:D=4\n120:PRINT C").run("run p.bas", "").fails(2, "C=1234");
    said_once("21 Card Game\n10 PRINT 1\n20 END", "out of order and does not parse");
    assert_eq!(silently("20 PRINT 2\n10 PRINT 1"), ["1.", "2."]);
    assert_eq!(silently("100 PRINT 3\n  5 PRINT 1\n 20 PRINT 2"), ["1.", "2.", "3."]);
}

#[test]
fn every_guessed_encoding_is_named() {
    let shift_jis = b"10 A=\x83\xCE*1E3+2E3\n20 PRINT A";
    assert_eq!(said_once(shift_jis, "guessed to be Shift_JIS"), ["5141.592654"]);
    let western = b"10 PRINT \"\xA5\";A:B=1E3+2E3";
    assert_eq!(said_once(western, "--encoding"), ["¥0."]);
    for (listing, encoding, right) in [
        (&b"10 A=1:IF A\xB31 PRINT 7"[..], "macintosh", "7."),
        (b"10 B=5,C=2:PRINT B\xA1\xDDC", "euc-jp", "3."),
    ] {
        said_once(listing, "--encoding names another");
        let ran = Desk::with(listing).run(&format!("run p.bas --encoding {encoding}"), "");
        assert_eq!((ran.trimmed(), ran.err.as_str()), (vec![right], ""));
    }
    let comment = encoding_rs::EUC_JP.encode("' 点数\n10 PRINT 1").0;
    assert_eq!(said_once(&comment, "the encoding is guessed"), ["1."]);
    assert!(Desk::with(comment).run("list p.bas --encoding euc-jp", "").out.contains("点数"));
    said_once(["' 点数\n10 PRINT 1\n' ".as_bytes(), b"\xE9"].concat(), "the encoding is guessed");
    Desk::with("10 END").run("run p.bas --encoding klingon", "").fails(2, "shift_jis");
}

#[test]
fn what_an_input_method_or_a_typesetter_puts_for_a_key_is_read_as_that_key() {
    let shift_jis = encoding_rs::SHIFT_JIS.encode("１０　Ａ＝６・２\n２０　ＰＲＩＮＴ　Ａ・２").0;
    assert_eq!(said_once(shift_jis, "Shift_JIS; `・` read as `/`"), ["1.5"]);
    assert_eq!(said_once("10 PRINT 3·14", "`·` is read as `.`"), ["3.14"]);
    assert_eq!(said_once("1Ø PRINT 1Ø", "`Ø` is read as `0`"), ["10."]);
    assert_eq!(said_once("10 A=1。5、B=2:PRINT AB", "`。` read as `.`; `、` read as `,`"), ["3."]);
    assert_eq!(silently("10 A=4:B=3:PRINT 2·A+Ａ²B"), ["56."]);
}

#[test]
fn all_that_was_read_rightly_shares_one_line_above_the_warnings() {
    let desk = Desk::with("MY GAME\n10 A=PI*\n   2E3\n-7-\n20 PRINT \"A\n   B\"\n19");
    let said = desk.run("run p.bas", "").succeeds().err;
    let [note, warning] = said.lines().collect::<Vec<_>>()[..] else { panic!("{said}") };
    assert_eq!(
        note,
        "note: p.bas: a title skipped in row 1; PI read as [PI]; E read as [E]; \
         2 rows joined; a page number skipped in row 4; 19 steps, as printed"
    );
    assert!(warning.starts_with("warning: p.bas:5:"));
    assert!(desk.run("check p.bas", "").out.starts_with(note));
}

#[test]
fn a_listing_from_a_web_page_is_read() {
    let lines = "10 A=2:IF A<B GOTO 30:IF C>D END\n20 IF A>=2 PRINT \"<>\"\n30 END";
    let escaped = lines.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    let image = |text: &str| pc1211::Listing::parse(text).unwrap().to_image();
    for page in [
        format!("```\n{lines}\n```\n"),
        format!("~~~basic\n{lines}\n~~~"),
        format!("<pre>{escaped}</pre>"),
        format!("<PRE>\n{lines}\n</PRE>"),
        format!(
            "<html><body><h1>A game</h1>\n<pre class=\"a\"><code>{escaped}\n</code></pre>\n<p>Enjoy</p></body></html>"
        ),
        escaped.replace('\n', "<br>\n").replace(' ', "&nbsp;"),
        format!("<p>{}</p>", escaped.replace('\n', "<br />")),
        escaped.clone(),
    ] {
        assert_eq!(image(&page), image(lines), "{page}");
        assert_eq!(silently(&page), ["<>"]);
    }
    let article = format!("# A game\n\n1. Type this in:\n```\n{lines}\n```\nThat is all.");
    assert_eq!(said_once(article, "outside the block of code"), ["<>"]);
    assert_eq!(silently("' <pre> &gt;\n10 PRINT \"<PRE><B>\""), ["<PRE><B>"]);
}

#[test]
fn a_mistyped_number_and_lost_line_breaks_are_suspected() {
    said_once("l0 A=5\n20 PRINT A", "is `l0` a mistyped line number, 10?");
    said_once("1O A=5\n20 PRINT A", "is `1O` a mistyped line number, 10?");
    Desk::with("10 A=1\nlO0 A=5").run("run p.bas", "").fails(2, "mistyped line number, 100?");
    said_once("10 A=2 20 B=3 30 PRINT A*B", "line breaks lost");
    said_once("10 A=2 20 B=3", "line breaks lost");
    said_once("10 REM GAME 20 B=3 30 PRINT B", "line breaks lost");
    let row: String = (1..99).map(|line| format!("{line}0 A=A+1 ")).collect();
    Desk::with(row).run("run p.bas", "").fails(2, "line breaks lost");
    assert_eq!(
        silently("10 IF 30 > 20 PRINT \"A 40 B=1\"\n20 FOR I=1 TO 30 STEP 40:NEXT I"),
        ["A 40 B=1"]
    );
}

#[test]
fn only_the_keyboard_limits_the_length_of_an_answer() {
    let desk = Desk::with("10 INPUT A:PRINT A");
    let answer = format!("{}1\n", "1+".repeat(60));
    assert_eq!(desk.run("run p.bas", &answer).trimmed(), ["?", "61."]);
    desk.keyboard("--load p.bas", &format!("RUN\n{answer}")).fails(1, "error 4");
}

#[test]
fn a_sign_that_print_has_set_apart_still_belongs_to_its_exponent() {
    for number in ["2.5E -3", "2.5E- 3", "2.5E - 3"] {
        assert_eq!(said_once(format!("10 PRINT {number}"), "read as [E]"), ["0.0025"]);
    }
}

#[test]
fn a_header_with_more_after_it_or_in_the_middle_is_told_of() {
    said_once("PROGRAM \"A\" 10 A=5\n20 PRINT A", "what follows the name is skipped");
    said_once("PROGRAM \"A\"\n10 END\nPROGRAM \"B\"\n20 END", "another program begins here");
    assert_eq!(silently("PROGRAM \"A\" ' Mine.\n10 PRINT 1"), ["1."]);
}

#[test]
fn each_way_in_which_a_page_breaks_its_lines_is_read() {
    for page in [
        "<p>10 REM DEMO</p><p>20 PRINT 5</p>",
        "<div>10 REM DEMO</div><div>20 PRINT 5</div>",
        "<ul><li>10 REM DEMO</li><li>20 PRINT 5</li></ul>",
        "10 REM DEMO<BR>20 PRINT 5<BR>",
        "10 REM DEMO<br>20 PRINT 5",
        "<pre>\n10 A=5\n20 <strong>PRINT</strong> <B>A</B>\n</pre>",
        "<pre>\n10 A=0:B=5:C=0\n20 PRINT (A<B>C)*5\n</pre>",
    ] {
        assert_eq!(silently(page), ["5."], "{page}");
    }
}
