//! Listings as they were printed.

use crate::computer::memory::Model;
use crate::listing::{FilePlace, Finding, Listing, Severity};
use crate::tools::check::check;

fn read(text: &str) -> Listing {
    Listing::read(text.as_bytes(), "f.bas")
}

fn said(listing: &Listing, severity: Severity) -> Vec<String> {
    let found = listing.findings.iter().filter(|one| one.severity == severity);
    found.map(Finding::to_string).collect()
}

/// Expects `printed` to read as `meant`, and returns the warnings.
#[track_caller]
fn reads_as(printed: &str, meant: &str) -> Vec<String> {
    let listing = read(printed);
    assert_eq!(said(&listing, Severity::Error), [""; 0], "{printed}");
    let written =
        |listing: &Listing| Listing::from_program(listing.program.clone(), "").to_string();
    assert_eq!(written(&listing), written(&read(meant)), "{printed}");
    said(&listing, Severity::Warning)
}

#[track_caller]
fn exactly(printed: &str, meant: &str) {
    assert_eq!(reads_as(printed, meant), [""; 0], "{printed}");
    let article = Listing::read_prose(printed.as_bytes(), None, "");
    assert_eq!(article.program, read(meant).program, "as an article:\n{printed}");
}

/// Expects one error, in `row`, whose message has each of the `words`.
#[track_caller]
fn refused(printed: &str, row: usize, words: &[&str]) {
    let errors = said(&read(printed), Severity::Error);
    assert!(
        errors.len() == 1 && errors[0].starts_with(&format!("f.bas:{row}:")),
        "{printed}\n{errors:?}"
    );
    assert!(words.iter().all(|word| errors[0].contains(word)), "{errors:?}");
}

#[track_caller]
fn with_warning(printed: &str, meant: &str, warning: &str) {
    let warnings = reads_as(printed, meant);
    assert!(warnings.len() == 1 && warnings[0].contains(warning), "{printed}\n{warnings:?}");
}

const SHARP: &str = " 70:U=P-Q:V=R-S: GOSUB 3\n    00\n 80:INPUT \"FIRST POINT=\n    \";A\n";

#[test]
fn where_the_layout_decides_the_reading_is_exact() {
    let meant = "70 U=P-Q:V=R-S:GOSUB 300\n80 INPUT \"FIRST POINT= \";A";
    exactly(SHARP, meant);
    exactly(&SHARP.replace('\n', "\r\n\r\n"), meant);
    exactly(&SHARP.replace("\n    ", "\n\t"), meant);
    exactly(&SHARP.replace("=\n", "= \n").to_lowercase(), meant);
    exactly(&SHARP.replace('\n', "\n      ").replacen(" 70", "       70", 1), meant);
    exactly(
        " 10:A=B-C: GOSUB 3\n    00\n 20:END\n300:RETURN",
        "10 A=B-C:GOSUB 300\n20 END\n300 RETURN",
    );
    exactly(" 10:X=\n    15:Y=2\n 20:END", "10 X=15:Y=2\n20 END");
    exactly("10:A=1:B=2:C=12\n   34:D=4\n20:PRINT C", "10 A=1:B=2:C=1234:D=4\n20 PRINT C");
    exactly("10 IF A=S\n   INPUT B:\n   PRINT A;\n   B", "10 IF A=S INPUT B:PRINT A;B");
    exactly("10:A=123456:B=PR\nI:IF A=12345678R\nETURN", "10 A=123456:B=P RI:IF A=12345678 RETURN");
    let digits = format!("{SHARP} 90:A=123456789: PRINT \"\n     77  \"");
    exactly(&digits, &format!("{meant}\n90 A=123456789:PRINT \" 77  \""));
    exactly("10 GOSUB 3\n   00", "10 GOSUB 300");
    exactly("10 GOTO\n630", "10 GOTO 630");
}

#[test]
fn one_note_counts_the_rows_and_comments_between_them_are_kept() {
    let listing = read(&SHARP.replace("    00", "' smudged\n    00"));
    assert_eq!(said(&listing, Severity::Note), ["f.bas:3: 2 wrapped rows are joined"]);
    assert!(listing.to_string().starts_with("' smudged\n70 U=P-Q:V=R-S:GOSUB 300\n"));
}

#[test]
fn a_finding_points_at_the_row_and_column_that_were_typed() {
    let findings = check(" 10:A=1234567: FOR I=1\n    T0 5: NEXT I: GOTO 3\n    00", Model::Pc1211);
    let errors = findings.iter().filter(|finding| finding.severity == Severity::Error);
    assert_eq!(
        errors.map(Finding::place).collect::<Vec<_>>(),
        [Some(FilePlace { row: 2, columns: 5..6 }), Some(FilePlace { row: 2, columns: 23..24 })]
    );
}

#[test]
fn a_space_that_is_only_shown_is_guessed_with_a_warning_on_its_row() {
    let readings = "f.bas:1: line 10: this row ends inside text, so with the next it is read as \
        `10 PRINT \"GOOD DAY\"`, but may be `10 PRINT \"GOOD  DAY\"`";
    with_warning("10 PRINT \"GOOD\n   DAY\"", "10 PRINT \"GOOD DAY\"", readings);
    let flush = "10:A=C: GOSUB 3\n00\n20:PRINT \"ABCDE\nF\"";
    with_warning(flush, "10 A=C:GOSUB 300\n20 PRINT \"ABCDEF\"", "f.bas:3: line 20");
}

#[test]
fn readings_that_would_run_differently_are_refused_with_both_and_the_advice_settles_it() {
    let flush = "10:A=C: GOSUB 3\n00\n20:X=1234567891\n";
    refused(&format!("{flush}25:Y=2"), 4, &["`20:X=123456789125:Y=2`", "`25:Y=2`", "only a space"]);
    exactly(&format!("{flush}25 Y=2"), "10 A=C:GOSUB 300\n20 X=1234567891\n25 Y=2");
    exactly(&format!("{}25:Y=2", flush.trim_end()), "10 A=C:GOSUB 300\n20 X=123456789125:Y=2");
    refused(&format!("{flush}30:GOSUB \"ABCDE\nF\""), 4, &["ABCDEF\"`", "ABCDE F\"`"]);
    refused(" 10:A=2*B*R:B=12\n    3: GOSUB \"R\n    \": END", 2, &["\"R \": END`", "\"R\": END`"]);
    refused("100:A=1:C=12\n    34:D=4\n120:PRINT C", 2, &["a line of its own"]);
    refused(" 10:A=1:B=2:C=12\n\n    29\n 20:END", 3, &["C=1229`", "a page number"]);
    refused(&format!("{flush}29"), 4, &["the program's size", "write `steps`"]);
    exactly(&format!("{flush}29 steps"), flush);
}

#[test]
fn a_row_is_no_evidence_for_its_own_joining() {
    let meant = "10 FOR I=1 TO 3\n20 PRINT I\n30 NEXT I";
    exactly("10:FOR I=1 TO 3\n   20:PRINT I\n30:NEXT I", meant);
    exactly(" 10:FOR I=1 TO 3\n    20:PRINT I\n 30:NEXT I", meant);
    exactly("10:X=123456789+1\n20:Y=2\n30:END", "10 X=123456789+1\n20 Y=2\n30 END");
    for line in ["10 Y=X*2", "10:Y=X*2", "10 Y=X*2+B+C+DE", "10:Y=X*2+B+C+D", "10 REM DOUBLE"] {
        for row in ["   A=1", "    A=1", "A=1", "   PRINT Y"] {
            refused(&format!("{line}\n{row}\n30 END"), 2, &["number"]);
        }
    }
    refused("Y=X*2\n30 END", 1, &["no line number"]);
    refused(&format!("{SHARP} 90:A=(1\n    2B)"), 6, &["`90:A=(12B)`"]);
    refused(&format!("{SHARP} 90:Y=X*2\n    A=1"), 6, &["number"]);
}

#[test]
fn a_page_number_is_skipped_with_a_note_wherever_it_stands() {
    let strip = "70 U=P-Q:V=R-S:GOSUB 300\n80 INPUT \"FIRST POINT= \";A\n90 B=A+1\n95 END";
    for page in
        ["\n          29\n", "-29-", "\n    - 29 -\n", "            129", "Page 29", "— 29 —"]
    {
        exactly(&format!("20 B=A+1\n{page}\n30 PRINT B"), "20 B=A+1\n30 PRINT B");
        let mut rows: Vec<&str> = SHARP.lines().chain([" 90:B=A+1", " 95:END"]).collect();
        for above in 0..rows.len() {
            rows.insert(above, page);
            exactly(&rows.join("\n"), strip);
            let notes = said(&read(&rows.join("\n")), Severity::Note);
            assert!(
                notes.iter().any(|note| note.ends_with("skipped as a page number")),
                "{notes:?}"
            );
            rows.remove(above);
        }
    }
    refused("20 B=A+1\n    29\n30 PRINT B", 2, &["29"]);
}

#[test]
fn a_heading_between_the_rows_of_a_line_is_refused_by_its_row() {
    for heading in [
        "CHAPTER 3",
        "29 POCKET PROGRAMS",
        "    GAMES 3/4",
        "    GAMES",
        "        BLACKJACK",
        "\nCard games\n",
        "第3章 ゲーム",
    ] {
        let text = SHARP.replace("    \";A", &format!("{heading}\n    \";A"));
        refused(&text, 4 + usize::from(heading.starts_with('\n')), &["start it with '"]);
        let text = SHARP.replace("    00", &format!("{heading}\n    00"));
        refused(&text, 2 + usize::from(heading.starts_with('\n')), &["start it with '"]);
    }
}

#[test]
fn a_strip_is_read_with_any_indent_and_with_letters_for_special_characters() {
    for indent in 1..=5 {
        let text =
            "10:INPUT \"A NUM\n@BER? \";A\n20:PRINT #\"KEPT\n@\"".replace('@', &" ".repeat(indent));
        exactly(&text, "10 INPUT \"A NUMBER? \";A\n20 PRINT#\"KEPT\"");
    }
    exactly(
        " 10:A=2*PI*R+PI*1\n    2:B=SQR A+123\n    45: GOSUB \"R\n    \": END",
        "10 A=2*[PI]*R+[PI]*12:B=[SQR]A+12345:GOSUB \"R\":END",
    );
    let typeset = "10 A=1:\n   INPUT \"YOUR\n   STARTING CAPITAL\n   IN YEN\";B";
    let warnings = reads_as(typeset, "10 A=1:INPUT \"YOUR STARTING CAPITAL IN YEN\";B");
    assert_eq!(warnings.len(), 2);
}

#[test]
fn words_after_a_wide_gap_are_a_remark_or_are_refused() {
    for (line, meant) in [
        ("20 A=A*2      DOUBLE IT", "20 A=A*2"),
        ("20 A=A*2\tsum", "20 A=A*2"),
        ("20 A=A*2  DOUBLE", "20 A=A*2"),
        ("20 IF A=5 THEN 40   (skip a line)", "20 IF A=5 THEN 40"),
        ("20 PRINT \"A   B\"    PRINT THE TOTAL", "20 PRINT \"A   B\""),
        ("20 NEXT I　　　くりかえす", "20 NEXT I"),
        (" 20:A=C: GOSUB 3\n    00:B=1234567\n    89     SHUFFLE", "20 A=C:GOSUB 300:B=123456789"),
    ] {
        exactly(line, meant);
        let listing = read(line);
        assert!(said(&listing, Severity::Note)[0].ends_with("a remark in the margin"), "{line}");
        let remark = line.rsplit([' ', '\t', '　']).next().unwrap();
        assert!(listing.to_string().lines().next().unwrap().ends_with(remark), "{listing}");
    }
    for line in ["20    A=WXYZ", "20 IF A    LET B=WXYZ", "20 A=1    :B=2", "20 REM A    WORD"] {
        assert_eq!((&*read(line).findings, read(line).lines.len()), (&[][..], 1), "{line}");
    }
    for line in ["20 A=A*2    B=1", "20 A=A*2    - DOUBLE IT", "20 A=A*2     IT"] {
        refused(line, 1, &["a remark in the margin", "close the gap"]);
    }
}

#[test]
fn a_sentence_of_an_article_takes_no_line_with_it() {
    for article in [
        "10 A=5\n2. Now double it:\n    20 A=A*2",
        "1. Type this:\n\n    10 A=5\n    20 A=A*2\n\n2. Run it.",
        "10 A=5\n> 15 A=9\n\nSo:\n\n20 A=A*2\n1000 END",
        "10 sets it up:\n    10 A=5\n20 Next we double it\n    20 A=A*2",
    ] {
        let listing = Listing::parse_prose(article).unwrap();
        assert_eq!(listing.program, read("10 A=5\n20 A=A*2").program, "{article}");
    }
    let remarked = Listing::parse_prose("10 A=5\n20 IF A=5 THEN 40 (skip a line)").unwrap();
    assert!(said(&remarked, Severity::Warning)[0].contains("looks like code"));
}

#[test]
fn lines_that_are_not_wrapped_stay_lines() {
    for text in [
        "10 FOR I=1 TO 3\n    20 PRINT I\n30 NEXT I",
        "10 A=1\n    20 B=2\n    30 END",
        "100:A=1\n  5:B=2\n 20:C=3",
        "  5 A=1\n 20 B=2\n100 C=3\n 30 END",
        "10 IF A=1\n20 PRINT A",
        "10 PRINT \"OPEN\n20 PRINT \"TOO",
        "10 REM A\n20:A=1\n30PRINT A",
    ] {
        let apart: String = text.lines().map(|row| format!("{}\n", row.trim())).collect();
        assert_eq!(read(text).lines.len(), text.lines().count(), "{text}");
        assert_eq!(reads_as(text, &apart), [""; 0], "{text}");
    }
}

#[test]
fn a_sentence_or_a_title_is_not_glued_to_a_line() {
    let titles = [
        "THE END",
        "BLACKJACK",
        "SAMPLE RUN",
        "Sample run",
        "これで終わりです",
        "------",
        "FIG. 1",
    ];
    for line in ["90:A=B", "90:A=B+C+D+E+F+G+H+I+J+K", "90:PRINT A", "90:REM X", "90:PRINT \"OK"] {
        for title in titles {
            for indent in ["", "       "] {
                let text = format!("{SHARP} {line}\n{indent}{title}\n");
                let meant = read(&format!("{SHARP} {line}")).program;
                let errors = said(&read(&text), Severity::Error);
                assert!(errors.len() == 1 && errors[0].starts_with("f.bas:6:"), "{text}{errors:?}");
                assert_eq!(Listing::read_prose(text.as_bytes(), None, "").program, meant, "{text}");
            }
        }
    }
    for text in ["10 A=B\nTHE END", "10 A=B\n   BLACKJACK", "10 A=1\nB=2", "10 END\n   and so on"] {
        assert_eq!(said(&read(text), Severity::Error).len(), 1, "{text}");
    }
}

#[test]
fn a_number_under_the_last_line_is_the_size_that_the_book_prints() {
    for foot in ["335", "\n  335", "335 steps"] {
        let listing = read(&format!("10 A=1\n600 RETURN\n{foot}\n"));
        assert_eq!((listing.program.steps(), listing.findings.len()), (10, 1));
        let note = &said(&listing, Severity::Note)[0];
        assert!(note.ends_with("335 is taken for the size that the book prints; as typed, the program has 10 steps, which is 325 fewer"));
    }
    assert!(said(&read("600 END\n1203"), Severity::Note)[0].starts_with("f.bas:2: 1203 is taken"));
    for line in ["600 A=1", "600 GOTO 1"] {
        exactly(&format!("{line}\n335"), line);
    }
    let strip = format!("{SHARP} 90:A=1");
    assert_eq!(reads_as(&format!("{strip}\n    47"), &strip), [""; 0]);
}
