//! `--prose`: a program among the sentences of an article.

use crate::support::Desk;

const JAPANESE: &str = "\
九九の表を作る
2024年の春に書いたプログラムです。

10行目、Xに段の数を入れます。
10 X=7
20 行目から、三回くりかえします。
２０　ＦＯＲ　Ｉ＝１　ＴＯ　３
30 PAUSE XI:NEXT I
30行目のXIは、X*Iのことです。
";

const ENGLISH: &str = "\
# Doubling
@reader asked how this works.
1. Type it in.
12:30 was the time.

    20 PRINT 2A
10 sets things up, and comes first:
> 15 A=9
10 A=3
60 prints the answer
100 for those who count.
30 PRNT A
40 IF A>1 THEN
1000 END
Here is line 20 again, and a better line 10:
20 PRINT 2A
10 A=4
";

fn code_of(listing: &str) -> Vec<&str> {
    listing.lines().filter(|row| row.starts_with(char::is_numeric)).collect()
}

#[test]
fn sentences_that_start_with_a_number_become_comments_in_any_encoding() {
    for bytes in [JAPANESE.as_bytes(), &encoding_rs::SHIFT_JIS.encode(JAPANESE).0] {
        let desk = Desk::with(bytes);
        let listed = desk.run("list --prose p.bas", "").succeeds();
        assert!(
            listed.err.lines().all(|row| row.contains("guessed to be Shift_JIS")),
            "{listed:?}"
        );
        assert_eq!(code_of(&listed.out), ["10 X=7", "20 FOR I=1 TO 3", "30 PAUSE XI:NEXT I"]);
        assert!(
            listed.out.contains("' 20 行目から、三回くりかえします。\n20 FOR"),
            "{}",
            listed.out
        );
        assert_eq!(listed.lines().len(), JAPANESE.lines().count());
        assert_eq!(desk.run("run p.bas --prose", "").succeeds().trimmed(), ["7.", "14.", "21."]);
    }
}

#[test]
fn what_may_be_code_and_is_not_taken_is_warned_of_and_kept() {
    let listed = Desk::with(ENGLISH).run("list --prose p.bas", "").succeeds();
    assert_eq!(code_of(&listed.out), ["10 A=4", "20 PRINT 2A"]);
    for row in ENGLISH.lines() {
        assert!(listed.out.contains(row.trim()), "{row}");
    }
    let expected = [
        "8: this looks like code, but has marks",
        "10: this parses, but reads as a sentence",
        "12: this looks like code, but does not parse",
        "13: this looks like code, but does not parse",
        "14: this looks like code, but a line number runs",
        "17: line 10 differs from the one in row 9",
    ];
    assert_eq!(listed.err.lines().count(), expected.len(), "{}", listed.err);
    for (warning, start) in listed.err.lines().zip(expected) {
        assert!(warning.starts_with(&format!("warning: p.bas:{start}")), "{warning}");
    }
}

#[test]
fn the_option_is_suggested_for_an_article_and_not_for_a_faulty_listing() {
    for article in [JAPANESE, ENGLISH] {
        let desk = Desk::with(article);
        for command in ["run", "explain", "shrink"] {
            desk.run(&format!("{command} p.bas"), "").fails(2, "--prose");
        }
        assert!(desk.run("check p.bas", "").out.contains("--prose"));
    }
    for faulty in ["10 PRINT A\nB=C", "10 PRINT \"こんにちは\"", "Only some words here."] {
        let ran = Desk::with(faulty).run("run p.bas", "");
        assert!(ran.code == 2 && !ran.err.contains("--prose"), "{ran:?}");
    }
}
