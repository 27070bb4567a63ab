//! Listings as people save them, and listings as we write them.

use proptest::prelude::*;

use super::{Listing, Severity};
use crate::computer::memory::Model;
use crate::testing::{mutations, programs, seeded};
use crate::tools::check::check_listing;

const CLEAN: &str =
    "10 \"A\":PRINT \"[Y] [PI]\";A\n20 IF A>=1[E]3 LET B=[SQR]2*[PI]-A^2\n30 IF A<>B GOTO 10\n";

fn image(text: impl AsRef<[u8]>) -> Vec<u8> {
    Listing::parse(text).unwrap().to_image()
}

fn messages(text: &str, severity: Severity) -> Vec<String> {
    let found = Listing::read(text.as_bytes(), "f.bas").findings;
    found.iter().filter(|one| one.severity == severity).map(ToString::to_string).collect()
}

#[test]
fn lines_are_stored_as_on_the_machine() {
    assert_eq!(image("123 END"), [0xE1, 0x23, 0xD4, 0x00]);
    assert_eq!(
        image("1 A >= 1 : REM  A B"),
        [0xE0, 0x01, 0x51, 0x82, 0x41, 0x1D, 0xD3, 0x51, 0x11, 0x52, 0x00]
    );
}

#[test]
fn every_way_of_writing_it_gives_the_same_bytes() {
    let full_width = |text: &str| -> String {
        let widen = |one: char| {
            if one.is_ascii_graphic() { char::from_u32(one as u32 + 0xFEE0).unwrap() } else { one }
        };
        text.chars().map(widen).collect::<String>().replace(' ', "\u{3000}")
    };
    let spelled = |exponent, pi, root, yen| {
        CLEAN
            .replace("[E]", exponent)
            .replace("[PI]", pi)
            .replace("[SQR]", root)
            .replace("[Y]", yen)
    };
    let lines: Vec<&str> = CLEAN.lines().collect();
    for variant in [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', " \n\n"),
        format!("\u{FEFF}{CLEAN}\u{1A}"),
        format!("{CLEAN}[EOF]\r\n"),
        CLEAN.to_lowercase(),
        full_width(CLEAN),
        CLEAN
            .replace("\"A\"", "“A”")
            .replace('-', "−")
            .replace('*', "×")
            .replace(">=", "≧")
            .replace("<>", "≠")
            .replace('^', "↑"),
        CLEAN.replace("^2", "²"),
        CLEAN.replace("0 ", "0\t").replace(' ', "\u{A0}"),
        CLEAN.replace("0 ", "0:"),
        CLEAN.replace("0 ", "0"),
        format!("  0{CLEAN}"),
        CLEAN.replace("PRINT", "P.").replace("GOTO", "GO.").replace("LET", "LE."),
        [lines[2], lines[0], lines[1]].join("\n"),
        format!("PROGRAM \"NAME\"\n' a comment\n{CLEAN}’ another\n"),
        format!("1981 Blackjack, a title\n\n.BAS \"NAME\"\n{CLEAN}"),
        spelled("\\EX", "\\PI", "\\SQR", "\\"),
        spelled("€", "π", "√", "¥"),
        spelled("ᴇ", "Π", "SQR", "￥"),
        spelled("|E", "π", "SQRT", "¥"),
        spelled("E", "π", "sqr ", "¥"),
    ] {
        assert_eq!(image(&variant), image(CLEAN), "{variant}");
    }
}

#[test]
fn every_encoding_gives_the_same_bytes() {
    let japanese = format!(
        "' ブラックジャック\n{}",
        CLEAN.replace("[PI]", "π").replace("[SQR]", "√").replace("[Y]", "￥")
    );
    let western = CLEAN.replace("[E]", "€").replace("[Y]", "¥").replace("\"A\"", "“A”");
    assert_eq!(image(encoding_rs::SHIFT_JIS.encode(&japanese).0), image(CLEAN));
    assert_eq!(image(encoding_rs::WINDOWS_1252.encode(&western).0), image(CLEAN));
    assert_eq!(image(b"1 PRINT \"\xA5\""), image("1 PRINT \"[Y]\""));
    assert_eq!(image(b"1 A=\x83\xCE"), image("1 A=[PI]"));
    for mark in ["", "\u{FEFF}"] {
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(
                image(
                    format!("{mark}{japanese}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
                ),
                image(CLEAN)
            );
        }
    }
}

#[test]
fn an_apostrophe_later_in_a_line_is_a_remark() {
    assert_eq!(
        image("1 A=1 'NOTE\n2 A=1:' NOTE\n3 'NOTE"),
        image("1 A=1:REM NOTE\n2 A=1:REM NOTE\n3 REM NOTE")
    );
    assert!(messages("1 REM DON'T", Severity::Warning)[0].contains("no apostrophe"));
}

#[test]
fn letters_are_special_only_where_a_product_cannot_be_meant() {
    for (text, meant) in [
        ("1 W=E3+1E6", "1 W=[E]3+1[E]6"),
        ("1 S=1,Q=1,R=SQR(2)+SQRT 3", "1 S=1,Q=1,R=[SQR](2)+[SQR]3"),
        ("1 I=2PI+SQR X+1E-3", "1 I=2[PI]+[SQR]X+1[E]-3"),
        ("1 INPUT P,I,E:A=PI+1E-3", "1 INPUT P,I,E:A=P I+1 E-3"),
        ("1 X=1/2PIFC:IF PIF X END", "1 X=1/2[PI]FC:IF P IF X END"),
        ("1 A=2.5 E-3:IF A>E-8 END", "1 A=2.5[E]-3:IF A>[E]-8 END"),
        ("1 E$=\"ACE\":U=U*E-3+1E-3+E+2", "1 E$=\"ACE\":U=U*[E]-3+1[E]-3+[E]+2"),
        ("1 A=E+1+BE-3+E-100+E-1.5", "1 A=[55]+1+B[55]-3+[55]-100+[55]-1.5"),
        ("1 E=E-1:A=2.5 E-3+E-8", "1 E=[55]-1:A=2.5[55]-3+[55]-8"),
        (
            "1 A=B²C+B²(2)+B² SIN C+B²+1:PRINT \"B²C\"",
            "1 A=B^2*C+B^2*(2)+B^2*SIN C+B^2+1:PRINT \"B^2C\"",
        ),
        ("1 A=3·14·B·2+·5", "1 A=3.14*B*2+.5"),
        ("1Ø Ａ＝６・２、Ｂ＝１。５", "10 A=6/2,B=1.5"),
        ("1 A(N)=PI", "1 A(N)=[PI]"),
        ("1 A(16)=1,A(9)=PI", "1 A(16)=1,A(9)=P I"),
        ("1 A=2.3E-EF:PRINT \"PI E3\"", "1 A=2.3 E-EF:PRINT \"[60]I [55]3\""),
    ] {
        assert_eq!(image(text), image(meant), "{text}");
    }
    assert_eq!(
        messages("1 A=PI", Severity::Note),
        ["f.bas:1: line 1: `PI` is read as [PI], since P is never given a number"]
    );
}

#[test]
fn repeated_numbers_are_listings_joined() {
    let joined = "10 A=1\n20 A=2\n10 A=3\n";
    assert_eq!(image(joined), [image("10 A=1\n20 A=2"), image("10 A=3")].concat());
    assert!(messages(joined, Severity::Warning)[0].starts_with("f.bas:3: line numbers repeat"));
}

#[test]
fn what_cannot_be_read_is_refused_by_file_line_and_cause() {
    for (text, message) in [
        ("10 END\n\"STRAY\"", "f.bas:2: this line has no number"),
        ("10 END\n630\n640 END", "f.bas:2: line 630 is only a number"),
        ("10 A=1\n1000 END", "f.bas:2: a line number runs from 1 to 999"),
        ("0 END", "f.bas:1: a line number runs from 1 to 999"),
        ("\n10 A=B{2}", "f.bas:2: line 10: the machine has no character `{`"),
        ("10 A=2⁴", "f.bas:1: line 10: the machine has no character `⁴`"),
        ("10 A=2ˣ", "f.bas:1: line 10: the machine has no character `ˣ`"),
        ("10 A=SIN 30º", "f.bas:1: line 10: the machine has no character `º`"),
        ("10 A=B²³", "f.bas:1: line 10: the machine has no character `²`"),
        ("10 A=½B", "f.bas:1: line 10: the machine has no character `½`"),
        (&format!("10 A={}", "1".repeat(300)), "f.bas:1: line 10 is too long"),
        (" \n", "f.bas: the file is empty"),
        ("' only\nwords", "f.bas: no line starts with a line number"),
    ] {
        let errors = messages(text, Severity::Error);
        assert!(errors.len() == 1 && errors[0].starts_with(message), "{errors:?}");
    }
}

#[test]
fn comments_become_instructions_names_and_annotations() {
    let text = "' @title T\n' How to play\n' @cell A(31) dealer total\n\n' About line 10\n10 END\n' Last words\n";
    let listing = Listing::parse(text.replace(' ', "\u{A0}")).unwrap();
    assert_eq!(listing.notes.instructions, ["How to play"]);
    assert_eq!(listing.notes.name_of(super::parse_cell("A(31)").unwrap()), Some("dealer total"));
    assert_eq!(listing.lines[0].comments().collect::<Vec<_>>(), ["About line 10"]);
    assert_eq!(listing.to_string(), text);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_program_is_written_as_text_and_as_an_image_and_reads_back(program in programs()) {
        let text = Listing::from_program(program.clone(), "").to_string();
        prop_assert!(text.is_ascii());
        prop_assert_eq!(&Listing::parse(&text).unwrap().program, &program, "{}", text);
        prop_assert_eq!(crate::computer::memory::Program::from_image(&program.to_image()), Ok(program));
    }

    #[test]
    fn a_mangled_listing_is_refused_or_reads_the_same_twice(
        bytes in mutations(vec![CLEAN.into(), "' @grid A(27) 8x8 1=B\n' @random U\n1 A=PI+SQR X*1E-3 'é\n2 IF RND G0TO 1O".into()]),
    ) {
        let listing = Listing::read(&bytes, "f.bas");
        for excerpt in check_listing(&listing, Model::Pc1211).iter().filter_map(|found| found.excerpt.as_ref()) {
            prop_assert!(excerpt.text.get(excerpt.marked.clone()).is_some());
        }
        if listing.errors().next().is_none() {
            prop_assert_eq!(image(listing.to_string()), listing.to_image());
        }
    }
}
