//! Listings as they were printed.

use proptest::prelude::*;
use proptest::sample::select;

use super::printing_for_tests::Printed;
use crate::computer::memory::{Model, Program};
use crate::listing::{FilePlace, Finding, Listing, Severity};
use crate::testing::{listings, seeded};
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
    exactly("10 GOTO\n630", "10 GOTO 630");
}

#[test]
fn one_note_counts_the_rows_and_comments_between_them_are_kept() {
    let listing = read(&SHARP.replace("    00", "' smudged\n    00"));
    assert_eq!(
        said(&listing, Severity::Note),
        ["f.bas:3: 2 wrapped rows are joined to the lines above them"]
    );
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
fn where_the_layout_does_not_decide_the_row_is_named() {
    with_warning(
        "10 PRINT \"GOOD\n   DAY\"",
        "10 PRINT \"GOOD DAY\"",
        "f.bas:1: row 1 ends inside text",
    );
    let two_lines = "10:X=123456789+1\n20:Y=2\n30:END";
    with_warning(two_lines, "10 X=123456789+1\n20 Y=2\n30 END", "f.bas:2: row 2 is read as a line");
    with_warning("10:X=\n15:Y=2\n20:END", "10 X=15:Y=2\n20 END", "row 2 is joined to line 10");
    with_warning(" 10:X=1\n    15:Y=2\n 20:END", "10 X=115:Y=2\n20 END", "row 2 is joined");
    exactly(&two_lines.replace("END", "GOTO 20"), "10 X=123456789+1\n20 Y=2\n30 GOTO 20");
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
        with_warning(&format!("{line}\n335"), line, "could be the end of line 600");
    }
    let strip = format!("{SHARP} 90:A=1");
    assert_eq!(reads_as(&format!("{strip}\n    47"), &strip), [""; 0]);
}

/// How a printed program was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Exact,
    /// With other bytes and a warning, or refused.
    Flagged,
    WrongInSilence,
}

fn outcome(program: &Program, printed: Printed) -> Outcome {
    let listing = read(&printed.text_of(program));
    if listing.program == *program && listing.errors().next().is_none() {
        Outcome::Exact
    } else if listing.findings.iter().any(|finding| finding.severity != Severity::Note) {
        Outcome::Flagged
    } else {
        Outcome::WrongInSilence
    }
}

/// Programs that parse, with texts and remarks that have spaces and digits anywhere.
fn wordy_programs() -> impl Strategy<Value = Program> {
    let word = select(vec![
        "A", "IS", "THE", "YOUR", "POINT=", "20:", "7", " ", " ", " ", "  ", "TO", "?",
    ]);
    let text = prop::collection::vec(word, 1..8).prop_map(|words| words.concat());
    let forms =
        select(vec![":PRINT \"@\"", ":INPUT \"@\";A,\"@\",B$", ":REM X@X", ":A=1234567:B=20", ""]);
    let extras = prop::collection::vec((forms, text), 8);
    (listings(), extras, select(vec![1, 10, 55, 120])).prop_filter_map(
        "a line does not parse",
        |(listing, extras, spacing)| {
            let lines =
                (1..).zip(listing.lines()).zip(extras).map(|((index, line), (form, text))| {
                    let body = line.split_once(' ').unwrap().1;
                    format!("{} {body}{}\n", index * spacing, form.replace('@', &text))
                });
            let mut program = Listing::parse(lines.collect::<String>()).ok()?.program;
            program.lines.retain(|line| {
                line.steps() <= 80 && crate::computer::syntax::parse_line(&line.codes).is_valid()
            });
            (!program.lines.is_empty()).then_some(program)
        },
    )
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn any_program_in_any_layout_gives_its_own_bytes_or_a_warning(program in wordy_programs()) {
        for printed in Printed::ALL.into_iter().chain([Printed::Sharp(20)]) {
            let text = printed.text_of(&program);
            prop_assert_ne!(outcome(&program, printed), Outcome::WrongInSilence, "{:?}\n{}\n{}", printed, text, read(&text));
        }
    }
}

#[test]
fn the_bundled_games_are_read_from_strips_and_from_our_own_paper() {
    for game in [
        include_str!("../../../programs/blackjack.bas"),
        include_str!("../../../programs/mardock.bas"),
        include_str!("../../../programs/othello.bas"),
    ] {
        let program = read(game).program;
        for printed in [Printed::Sharp(16), Printed::Sharp(24)] {
            assert_eq!(reads_as(&printed.text_of(&program), game), [""; 0]);
        }
        reads_as(&Printed::Paper.text_of(&program), game);
    }
}

#[test]
fn our_paper_keeps_apart_what_could_be_read_in_two_ways() {
    let meant = "10 E=2:A=1[E]-3+[E]-2+[E]5:PRINT \"1[E]3\"\n20 IF A=S INPUT B";
    reads_as(&Printed::Paper.text_of(&read(meant).program), meant);
}

mod book {
    use super::*;

    /// With `--nocapture` it prints the counts that `docs/formats.md` gives.
    #[test]
    #[ignore = "needs the book's programs in PC1211_BOOK"]
    fn the_programs_are_read_from_each_layout() {
        let folder = std::fs::read_dir(std::env::var_os("PC1211_BOOK").unwrap()).unwrap();
        let paths = folder.map(|entry| entry.unwrap().path());
        let paths = paths.filter(|path| path.extension().is_some_and(|end| end == "bas"));
        let read_file = |path| Listing::parse(std::fs::read(path).unwrap()).unwrap().program;
        let programs: Vec<Program> = paths.map(read_file).collect();
        assert_eq!(programs.len(), 119);
        for printed in Printed::ALL {
            let outcomes: Vec<Outcome> = programs.iter().map(|one| outcome(one, printed)).collect();
            let count = |wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count();
            println!("{printed:?}: {} of 119 are exact", count(Outcome::Exact));
            let percent = match printed {
                Printed::Sharp(_) => 98,
                Printed::SharpFlush(_) | Printed::PaperFlush => 70,
                _ => 90,
            };
            assert!(100 * count(Outcome::Exact) >= percent * programs.len(), "{printed:?}");
            assert_eq!(count(Outcome::WrongInSilence), 0, "{printed:?}");
        }
    }
}
