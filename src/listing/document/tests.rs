//! An edit changes its own rows, and no other byte.

use proptest::prelude::*;

use super::{Annotation, Document, Respelled};
use crate::computer::memory::{Line, LineNumber};
use crate::listing::{Listing, parse_cell};
use crate::testing::{programs, seeded};

/// Stores each line as the machine would, or deletes it if it is only a number.
fn edit(document: &mut Document, lines: &str) -> Option<Respelled> {
    let mut program = document.program().clone();
    for row in lines.lines() {
        let line = match row.parse() {
            Ok(number) => Line { number: LineNumber::new(number).unwrap(), codes: Vec::new() },
            Err(_) => Document::of_text(row).program().lines[0].clone(),
        };
        let within = program.find(line.number, 0).unwrap_or_default();
        program.edit_part(line, within);
    }
    let respelled = document.take_program(&program, &[]);
    assert_eq!(*document.program(), program, "{}", document.text());
    respelled
}

#[track_caller]
fn becomes(text: &str, lines: &str, expected: &str) -> Option<Respelled> {
    let mut document = Document::of_text(text);
    let respelled = edit(&mut document, lines);
    assert_eq!(document.text(), expected);
    respelled
}

#[test]
fn other_rows_keep_their_spelling_and_their_endings() {
    let text = "\u{FEFF}’ Mine\r\n10 a=1 ' Bob's 点数  \r\n\r\n' On 30\n030  p.a\r\n\r\n\u{1A}";
    assert_eq!(becomes(text, "20 B=2", &text.replace("  \r\n", "  \r\n20 B=2\r\n")), None);
    becomes(text, "30 END", &text.replace("030  p.a", "30 END"));
    becomes(text, "30", &text.replace("030  p.a\r\n", ""));
    becomes(
        text,
        "5 END\n40 END",
        &text.replace("10 a", "5 END\r\n10 a").replace("p.a", "p.a\r\n40 END"),
    );
    becomes("10 end\u{1A}", "20 END", "10 end\n20 END\n\u{1A}");
    becomes("", "20 END", "20 END\n");
}

#[test]
fn a_remark_that_the_machine_cannot_hold_survives_an_edit_of_its_line() {
    becomes("10 A=1 ' 点数\n", "10 A=2:REM ??", "10 A=2 ' 点数\n");
    becomes("10 A=1:rem Bob's\n", "10 A=2:REM BOB?S", "10 A=2:rem Bob's\n");
    becomes("10 A=1 ' 点数\n", "10 A=2", "10 A=2\n");
}

#[test]
fn a_wrapped_line_is_replaced_whole_and_its_neighbours_stay_wrapped() {
    let strip = " 10:A=B-C: GOSUB\n' smudged\n    300\n 20:PRINT \"ABCDE\n    F\"\n300:RETURN\n";
    becomes(strip, "10 END", &strip.replace("A=B-C: GOSUB", "END").replace("    300\n", ""));
    becomes(strip, "25 END", &strip.replace("F\"\n", "F\"\n 25:END\n"));
}

#[test]
fn a_row_that_an_edit_would_make_read_otherwise_is_respelled() {
    let respelled = becomes(
        "10 a=pi ' π です\n20 b=1\n",
        "30 P=1:I=2",
        "10 A=[PI] ' π です\n20 b=1\n30 P=1:I=2\n",
    );
    assert_eq!(respelled, Some(Respelled::Lines(vec![LineNumber::new(10).unwrap()])));

    let page = "' Mine\n<p>10 A=1</p><p>20 B=2</p>\n";
    assert_eq!(becomes(page, "20 END", "' Mine\n10 A=1\n20 END\n"), Some(Respelled::Everything));
}

#[test]
fn in_a_merged_program_a_comment_stays_with_its_own_line() {
    let merged = "10 A=1\n' First\n20 A=2\n30 A=3\n10 B=1\n' Second\n20 B=2\n";
    becomes(merged, "20", &merged.replace("20 A=2\n", ""));
    // Once no number repeats, only a mark keeps the lines from being sorted.
    becomes("10 A=1\n20 A=2\n10 B=1\n", "10", "20 A=2\n' @part\n10 B=1\n");
}

#[test]
fn names_and_notes_add_rows_of_their_own() {
    let mut document = Document::of_text("' About\r\n10 a=1\r\n20 end\r\n");
    let cell = parse_cell("A").unwrap();
    let note = |number, index, text: &str| Annotation::Note {
        number: LineNumber::new(number).unwrap(),
        index,
        text: text.into(),
    };
    for annotation in [
        Annotation::Name(cell, "old".into()),
        note(10, 0, "最初"),
        note(20, 1, "Last"),
        Annotation::Name(cell, "点".into()),
    ] {
        assert_eq!(document.annotate(&annotation), None);
    }
    assert_eq!(
        document.text(),
        "' About\r\n' @cell A 点\r\n\r\n' 最初\r\n10 a=1\r\n' Last\r\n20 end\r\n"
    );
    assert_eq!(document.listing().notes.instructions, ["About"]);
}

#[test]
fn an_editors_text_keeps_the_endings_of_the_rows_that_it_has_not_changed() {
    let mut document = Document::of_text("\u{FEFF}10 A=1\r\n20 B=2\n30 END\r");
    assert_eq!(document.text_for_editor(), "10 A=1\n20 B=2\n30 END\n");
    document.take_from_editor("10 A=1\n15 C=3\n20 B=2\n30 END\n");
    assert_eq!(document.text(), "\u{FEFF}10 A=1\r\n15 C=3\r\n20 B=2\n30 END\r");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_text_can_be_made_to_read_as_any_program(old in programs(), new in programs()) {
        let mut document = Document::of_text(&format!("' Mine\n{}", Listing::from_program(old, "")));
        document.take_program(&new, &[]);
        prop_assert_eq!(document.program(), &new);
        prop_assert!(document.text().starts_with("' Mine\n"));
    }
}
