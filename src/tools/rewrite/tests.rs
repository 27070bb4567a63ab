use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::computer::basic::{ErrorKind, Target};
use crate::computer::machine::{Machine, Start, Stop};
use crate::computer::memory::{Cell, Model};
use crate::listing::Listing;
use crate::testing::{self, seeded};
use crate::tools::check::check_listing;

const MODEL: Model = Model::Pc1211;

fn shrunk(text: &str) -> String {
    shrink(&Listing::parse(text).unwrap(), MODEL).listing.to_string()
}

fn renumbered(text: &str, from: i64, step: i64) -> Result<String, String> {
    let outcome =
        renumber(&Listing::parse(text).unwrap(), Numbering::new(from, step).unwrap(), MODEL);
    outcome.map(|done| done.listing.to_string()).map_err(|error| error.to_string())
}

#[test]
fn within_a_line_only_what_leaves_the_same_tree_is_dropped() {
    for (long, short) in [
        ("LET A=2*B*C", "A=2BC"),
        ("IF A LET B=1:LET C=2", "IF A LET B=1:C=2"),
        ("A=INT(B*(C+D)):B=A(A(1))", "A=INT(B*(C+D:B=A(A(1"),
        ("A=INT(B)+(C*D)", "A=INT B+CD"),
        ("\"A\":A=0.5+1000+25000+10", "\"A\"A=.5+[E]3+25[E]3+10"),
        ("PRINT \"2*A (LET)\"", "PRINT \"2*A (LET)"),
    ] {
        assert_eq!(shrunk(&format!("10 {long}")), format!("10 {short}\n"));
    }
    for same in [
        // An implied product binds tighter than `/`, a function and `^`.
        "A=1/B*C,D=SIN B*C,E=B^2*C,F=A*(B+1)+1",
        // `check` warns of these: a bracket as a factor, and O for 0.
        "A=(B+1)*C+1*O",
        // These would be typed as TO, and read as π and as an exponent.
        "E=T*O+P*I+2*E-3",
        "INPUT \"(A*B)\";A",
        "LET A=2*B:A=*",
    ] {
        assert_eq!(shrunk(&format!("10 {same}")), format!("10 {same}\n"));
    }
}

#[test]
fn a_line_that_is_too_long_is_shrunk_until_a_real_machine_takes_it() {
    let long = format!("10 {}END", "LET A=2*B:".repeat(15));
    assert_eq!(shrunk(&long), format!("10 {}END\n", "A=2B:".repeat(15)));
}

#[test]
fn a_line_is_joined_only_where_it_would_always_run_next_and_in_no_other_way() {
    assert_eq!(
        shrunk("10 PRINT \"A\n20 GOSUB 1\n30 IF A END"),
        "10 PRINT \"A\":GOSUB 1:IF A END\n"
    );
    for apart in [
        "1 IF A BEEP 1\n2 B=1\n",
        "1 INPUT A\n2 B=1\n",
        "1 END\n2 B=1\n",
        "1 A=1\n2 \"B\"B=1\n",
        "1 A=1\n2 GOTO 2\n",
        "1 \"A\"\n2 AREAD B\n",
    ] {
        assert_eq!(shrunk(apart), apart);
    }
    let many: String = (1..=40).map(|line| format!("{line} A=A+1\n")).collect();
    let joined = Listing::parse(shrunk(&many)).unwrap().program.lines;
    assert_eq!(joined.iter().map(|line| line.steps()).collect::<Vec<_>>(), [80, 80, 80, 8]);
}

#[test]
fn remarks_become_comments_and_jumps_to_them_go_to_the_next_line() {
    assert_eq!(
        shrunk(
            "' Title\n\n100 REM TOP\n' own\n110 A=A+1:REM COUNT\n120 IF A<3 GOTO 100\n130 GOTO 110\n140 REM LAST"
        ),
        "' Title\n\n' TOP\n' own\n' COUNT\n1 A=A+1:IF A<3 GOTO 1\n130 GOTO 1\n' LAST\n"
    );
    assert_eq!(shrunk("10 REM ALL"), "'\n\n' ALL\n10 REM\n");
}

#[test]
fn an_absent_line_keeps_its_number_to_itself() {
    let text = "100 IF A GOTO 1\n200 IF B GOTO 20\n300 GOTO 200";
    assert_eq!(shrunk(text), "2 IF A GOTO 1\n3 IF B GOTO 20\n300 GOTO 3\n");
    assert_eq!(renumbered(text, 10, 10).unwrap(), "10 IF A GOTO 1\n30 IF B GOTO 20\n40 GOTO 30\n");
}

#[test]
fn a_computed_number_fixes_the_lines_and_a_computed_label_does_not() {
    let text = "100 LET A=1\n110 REM X\n120 GOTO 100+10*A";
    assert_eq!(shrunk(text), "100 A=1\n' X\n110 REM\n120 GOTO 100+10A\n");
    assert!(
        renumbered(text, 10, 10)
            .unwrap_err()
            .contains("line 120 has a computed jump, `GOTO 100+10*A`")
    );
    assert_eq!(
        renumbered("1 GOSUB A$:THEN\n2 GOTO (1)", 5, 5).unwrap(),
        "5 GOSUB A$:THEN\n10 GOTO 5\n"
    );
}

#[test]
fn renumbering_refuses_what_the_machine_could_not_hold() {
    let lines =
        |count, code: &str| (1..=count).map(|line| format!("{line} {code}\n")).collect::<String>();
    let refusal = |text: &str| renumbered(text, 100, 5).unwrap_err();
    assert!(refusal(&lines(200, "END")).ends_with("would pass 999; --step 4 would do"));
    assert!(
        refusal(&format!("1 {}GOTO 1", "A=123:".repeat(12) + "B=:"))
            .contains("line 1 would be over 80")
    );
    assert!(refusal(&lines(150, "GOSUB 1:GOTO 1")).contains("needs 1800 steps"));
    assert!(refusal("1 A(202)=12:GOTO 1").contains("no room for A(202)"));
}

#[test]
fn comments_keep_their_words_and_a_note_tells_where_their_lines_have_gone() {
    let text = "5 GOSUB 7:END\n' Lines 6 to\n' 7 count to 5; 6行目.\n6 END\n7 RETURN\n";
    let once =
        renumber(&Listing::parse(text).unwrap(), Numbering::new(10, 10).unwrap(), Model::Pc1211);
    let once = once.unwrap();
    assert_eq!(
        once.text,
        "10 GOSUB 30:END\n' Lines 6 to\n' 7 count to 5; 6行目.\n20 END\n30 RETURN\n"
    );
    assert!(once.caveats.iter().any(|it| it.to_string().ends_with("6 is now 20, 7 is now 30")));
    assert_eq!(renumbered(&once.text, 5, 1).unwrap(), text);
}

#[test]
fn a_line_that_only_run_can_start_is_named_when_it_moves() {
    let listing = Listing::parse("1 END\n2 REM\n3 BEEP 1\n4 END").unwrap();
    let caveats = renumber(&listing, Numbering::new(10, 10).unwrap(), MODEL).unwrap().caveats;
    let told: Vec<String> = caveats.iter().map(ToString::to_string).collect();
    assert_eq!(
        told,
        [
            "nothing in the program reaches line 2: RUN 2 is now RUN 20",
            "nothing in the program reaches line 3: RUN 3 is now RUN 30"
        ]
    );
}

/// Wasteful programs, with all that makes a rewrite unsafe. Some are two, merged.
fn wasteful_listings() -> impl Strategy<Value = String> {
    const NUMBERS: [u16; 10] = [5, 10, 20, 99, 100, 110, 250, 500, 510, 990];
    let leaves =
        vec!["A", "B", "E", "I", "O", "P", "T", "A(2)", "A(K)", "3", "0.7", "1000", "[PI]"];
    let expression = select(leaves).prop_map(String::from).prop_recursive(3, 6, 2, |inner| {
        let operator = select(vec!["*", "*", "*", "+", "-", "/", "^2*", "<", "*-"]);
        let function = select(vec!["", "", "-", "INT", "SIN", "ABS", "[SQR]ABS"]);
        prop_oneof![
            (inner.clone(), operator, inner.clone())
                .prop_map(|(left, sign, right)| left + sign + &right),
            (function, inner).prop_map(|(function, operand)| format!("{function}({operand})")),
        ]
    });
    let forms = select(vec![
        "LET A=?",
        "B=?",
        "LET E=?,T=?",
        "PAUSE ?",
        "PAUSE ?",
        "PRINT ?;\" (A*B)\"",
        "PAUSE \"X\"",
        "IF ? GOTO @",
        "IF ?>A THEN @",
        "IF ? LET B=?",
        "IF ? REM WHY",
        "IF ? PAUSE A",
        "GOTO @",
        "IF N<2 LET N=N+1:GOSUB @",
        "IF N LET N=N-1:RETURN",
        "IF A>9 GOTO 1",
        "IF A>? GOTO L$",
        "FOR J=1 TO 2:PAUSE J:NEXT J",
        "INPUT A",
        "AREAD B",
        "REM A:END",
        "IF B>? STOP",
        "",
    ]);
    let statement =
        (forms, expression, select(&NUMBERS[..])).prop_map(|(form, expression, line)| {
            form.replace('?', &expression).replace('@', &line.to_string())
        });
    let label = select(vec!["", "", "", "", "", "", "\"A\"", "\"A\":", "\"L\""]);
    let line = (label, prop::collection::vec(statement, 1..3));
    let computed = prop::option::weighted(0.1, Just("995 GOTO 100+10*(A>B)\n"));
    (prop::collection::vec(line, 9..15), computed).prop_map(|(lines, computed)| {
        let rows = NUMBERS.iter().cycle().zip(lines).map(|(number, (label, statements))| {
            let code = statements.join(":");
            format!("{number} {label}{}\n", if code.len() < 2 { "REM" } else { &code })
        });
        rows.collect::<String>() + computed.unwrap_or_default()
    })
}

/// What a person sees, and whether that is all there is. Errors and breaks show line numbers,
/// which are meant to change.
fn screens(listing: &Listing, start: &Start) -> (Vec<String>, bool) {
    let mut machine = Machine::new(MODEL);
    if machine.load(listing).is_err() || machine.start_as(start).is_err() {
        return (Vec::new(), false);
    }
    machine.assign("A=1.234567891,B=7/3,E=3,I=.1,O=9.87,P=2/7,T=11,K=2,L$=\"L\"").unwrap();
    let mut answers = ["4", "", "-.3"].into_iter().cycle();
    let mut seen = Vec::new();
    while machine.statements() < 400 {
        match machine.run(100) {
            stop @ (Stop::Print | Stop::Pause | Stop::Input) => {
                seen.push(machine.screen().to_string());
                if stop == Stop::Input {
                    machine.answer(answers.next().unwrap());
                }
                machine.resume();
            }
            Stop::Break => {
                seen.push("break".into());
                machine.resume();
            }
            // How many cells there are is meant to change too.
            Stop::Error(error) if matches!(error.inner.kind, ErrorKind::NoSuchCell { .. }) => break,
            stop @ (Stop::Error(_) | Stop::Ended) => {
                seen.push(machine.error().map_or(format!("{stop:?}"), ToString::to_string));
                seen.extend(Cell::all().take(27).map(|cell| format!("{:?}", machine.cell(cell))));
                return (seen, true);
            }
            _ => {}
        }
    }
    (seen, false)
}

/// `after` is read back from its text, as a user would have it.
fn assert_same_screens(before: &Listing, after: &Listing) {
    let text = after.to_string();
    let read_back = Listing::parse(&text).unwrap();
    assert_eq!(read_back.program, after.program, "{text}");
    let def_key =
        Start { target: Target::named("A").ok(), display: crate::computer::charset::encode("5") };
    for start in [Start::default(), def_key] {
        let (old, is_old_whole) = screens(before, &start);
        let (new, _) = screens(&read_back, &start);
        // No rewrite adds a statement, so within the limit it gets at least as far.
        assert!(
            if is_old_whole { new == old } else { new.starts_with(&old) },
            "{old:?}\n{new:?}\n{text}"
        );
    }
}

fn listings_that_fit() -> impl Strategy<Value = Listing> {
    let texts = prop_oneof![4 => wasteful_listings(), 1 => testing::listings()];
    texts.prop_filter_map("too long", |text| {
        Listing::parse(text).ok().filter(|it| it.program.steps() < 1200)
    })
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn a_shrunk_program_shows_the_same_screens(listing in listings_that_fit()) {
        let shrunk = shrink(&listing, MODEL);
        assert_same_screens(&listing, &shrunk.listing);
        assert_eq!(listing.program.steps() - shrunk.steps_saved(), shrunk.listing.program.steps());

        // Joining brings findings together, so they are compared without their lines.
        let findings = |listing: &Listing| {
            let mut found = check_listing(&Listing::from_program(listing.program.clone(), ""), MODEL);
            // A note covers a whole stretch of lines, and so moves with their numbers.
            found.retain(|finding| finding.severity() != crate::listing::Severity::Note);
            let causes = found.iter().filter_map(|one| one.message().split_once(": "));
            causes.map(|(_, cause)| cause.to_owned()).collect::<Vec<_>>()
        };
        let known = findings(&listing);
        for finding in findings(&shrunk.listing).iter().filter(|one| !one.contains("leaves cells")) {
            assert!(known.contains(finding), "{finding}\n{}", shrunk.listing);
        }
    }

    #[test]
    fn a_renumbered_program_shows_the_same_screens(
        listing in listings_that_fit(),
        from in 1..200_i64,
        step in 1..40_i64,
    ) {
        match renumber(&listing, Numbering::new(from, step).unwrap(), MODEL) {
            Ok(renumbered) => assert_same_screens(&listing, &renumbered.listing),
            Err(error) => assert!(
                matches!(error, RenumberError::ComputedJumps(_) | RenumberError::LineTooLong(_)),
                "{error}"
            ),
        }
    }

    #[test]
    fn any_codes_at_all_can_be_rewritten_and_explained(program in testing::programs()) {
        let listing = Listing::from_program(program, "");
        let shrunk = shrink(&listing, MODEL).listing;
        assert_eq!(Listing::parse(shrunk.to_string()).unwrap().program, shrunk.program);
        let text = crate::tools::explain::explain(&listing, MODEL).report().to_text();
        assert!(text.lines().all(|row| row.chars().count() <= 80), "{text}");
    }
}
