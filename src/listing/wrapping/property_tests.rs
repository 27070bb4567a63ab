//! Whole programs, printed in every layout and read back.

use proptest::prelude::*;
use proptest::sample::select;

use super::printing_for_tests::{Printed, Typed, layouts, text_of};
use crate::computer::memory::{Line, Program};
use crate::computer::syntax;
use crate::listing::{Listing, Severity};
use crate::testing::{listings, seeded};

/// How a printed program was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Exact,
    /// With other bytes, and a warning on each line that differs.
    Warned,
    Refused,
    WrongInSilence,
}

fn outcome(program: &Program, text: &str) -> Outcome {
    let listing = Listing::read(text.as_bytes(), "");
    let read = &listing.program;
    let is_warned_of = |line: &Line| {
        let mut warnings = listing.findings.iter().filter(|it| it.severity == Severity::Warning);
        // A warning names the further lines that it holds for.
        let likewise = [',', ')', ' '].map(|end| format!("line {}{end}", line.number));
        warnings.any(|warning| {
            warning.line == Some(line.number)
                || likewise.iter().any(|it| warning.message.contains(it))
        })
    };
    let mut misread = program.lines.iter().filter(|line| !read.lines.contains(line));
    let mut invented = read.lines.iter().filter(|line| !program.lines.contains(line));
    if listing.errors().next().is_some() {
        Outcome::Refused
    } else if read == program {
        Outcome::Exact
    } else if misread.all(is_warned_of) && invented.all(is_warned_of) {
        Outcome::Warned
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
            program
                .lines
                .retain(|line| line.steps() <= 80 && syntax::parse_line(&line.codes).is_valid());
            (!program.lines.is_empty()).then_some(program)
        },
    )
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_line_that_is_misread_in_any_layout_is_warned_of(program in wordy_programs()) {
        for (printed, typed) in layouts() {
            let text = text_of(&program, printed, typed);
            let read = || Listing::read(text.as_bytes(), "");
            let outcome = outcome(&program, &text);
            prop_assert_ne!(outcome, Outcome::WrongInSilence, "{:?} {:?}\n{}\n{}", printed, typed, text, read());
        }
    }
}

/// Short lines, so that many a row is as long as a strip is wide, and would parse with the next.
fn short_programs() -> impl Strategy<Value = Program> {
    let body = select(vec![
        "FOR I=1 TO 3",
        "X=123456789+1",
        "A=1:B=2:C=12",
        "PRINT I",
        "GOTO 1",
        "B=2",
        "REM A REMARK",
        "PRINT \"HELLO",
        "A=1:B=2:C=3:",
        "IF A THEN 20",
        "\"A\"",
        "NEXT I",
    ]);
    prop::collection::vec((select(vec![1, 5, 10, 100]), body), 2..9).prop_map(|lines| {
        let mut number = 0;
        let row = |(gap, body)| {
            number += gap;
            format!("{number} {body}\n")
        };
        Listing::parse(lines.into_iter().map(row).collect::<String>()).unwrap().program
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn an_unwrapped_listing_never_changes_however_it_is_indented(
        program in prop_oneof![1 => wordy_programs(), 4 => short_programs()],
        indents in prop::collection::vec(select(vec![0, 0, 1, 2, 3, 4, 4, 5, 8]), 9),
        after_number in select(vec![":", ":", " ", ": "]),
        // These keep it from being plainly sound.
        last_row in select(vec!["", "999:PRNIT A", "1234 steps", "\n      -29-"]),
    ) {
        let row = |(line, &indent): (&Line, &usize)| {
            let body = crate::computer::spelling::write_steps(&line.codes).text;
            format!("{}{}{after_number}{body}\n", " ".repeat(indent), line.number)
        };
        let text = program.lines.iter().zip(&indents).map(row).collect::<String>() + last_row;
        let listing = Listing::read(text.as_bytes(), "");
        prop_assert!(listing.errors().next().is_none(), "{}\n{:?}", text, listing.findings);
        prop_assert!(listing.program.lines.starts_with(&program.lines), "{}\n{}", text, listing);
    }
}

#[test]
fn the_bundled_games_are_read_from_strips_and_from_our_own_paper() {
    for game in [
        include_str!("../../../programs/blackjack.bas"),
        include_str!("../../../programs/mardock.bas"),
        include_str!("../../../programs/othello.bas"),
    ] {
        let program = Listing::parse(game).unwrap().program;
        for printed in [12, 16, 24, 37].map(Printed::Sharp).into_iter().chain([Printed::Paper]) {
            let listing =
                Listing::read(text_of(&program, printed, Typed::AsPrinted).as_bytes(), "");
            assert!(listing.program == program, "{printed:?}\n{listing}");
            let doubts: Vec<_> =
                listing.findings.iter().filter(|it| it.summary.is_none()).collect();
            assert!(doubts.is_empty(), "{printed:?}: {doubts:?}");
        }
        let old_paper = text_of(&program, Printed::OldPaper, Typed::AsPrinted);
        assert_eq!(outcome(&program, &old_paper), Outcome::Exact);
    }
}

mod book {
    use super::*;

    /// With `--nocapture` it prints the counts that `docs/typing.md` sums up.
    #[test]
    #[ignore = "needs the book's programs in PC1211_BOOK"]
    fn the_programs_are_read_from_each_layout() {
        let folder = std::fs::read_dir(std::env::var_os("PC1211_BOOK").unwrap()).unwrap();
        let paths = folder.map(|entry| entry.unwrap().path());
        let paths = paths.filter(|path| path.extension().is_some_and(|end| end == "bas"));
        let read_file = |path| Listing::parse(std::fs::read(path).unwrap()).unwrap().program;
        let programs: Vec<Program> = paths.map(read_file).collect();
        assert_eq!(programs.len(), 119);
        println!("exact, warned, refused, wrong in silence");
        let mut worse = Vec::new();
        for (printed, typed) in layouts() {
            let read = |program| outcome(program, &text_of(program, printed, typed));
            let outcomes: Vec<Outcome> = programs.iter().map(read).collect();
            let counts =
                [Outcome::Exact, Outcome::Warned, Outcome::Refused, Outcome::WrongInSilence]
                    .map(|wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count());
            println!("{printed:?}, {typed:?}: {counts:?}");
            let least = match (printed, typed) {
                (Printed::Sharp(16), Typed::Flush) => 105,
                (Printed::Sharp(_), Typed::Flush) => 110,
                (Printed::OldPaper, Typed::Flush) => 112,
                (Printed::OldPaper, _) => 118,
                // Three programs assign the letters that also spell their special characters.
                (_, Typed::Letters) => 116,
                _ => 119,
            };
            if counts[0] < least || counts[3] > 0 {
                worse.push((printed, typed));
            }
        }
        assert_eq!(worse, []);
    }
}
