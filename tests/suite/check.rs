//! `pc1211 check`.

use crate::support::Desk;

/// Expects a finding of `severity` that says `message` and underlines `marked`.
#[track_caller]
fn finds(listing: &str, severity: &str, message: &str, marked: &str) {
    let ran = Desk::with(listing).run("check p.bas", "");
    let lines = ran.lines();
    let at = lines.iter().position(|line| line.starts_with(severity) && line.contains(message));
    let at = at.unwrap_or_else(|| panic!("no {severity} with {message:?}:\n{}", ran.out));
    let underlined =
        lines[at + 3].chars().zip(lines[at + 4].chars()).filter(|&(_, under)| under == '^');
    assert_eq!(underlined.map(|(above, _)| above).collect::<String>(), marked, "{}", ran.out);
    assert_eq!(ran.code, i32::from(severity == "error"), "{}", ran.out);
}

#[test]
fn mistakes_are_errors_with_the_place_underlined() {
    finds("10 END\n20 A=*2", "error", "`*` cannot stand here", "*");
    finds("10 A=2(3)", "error", "an operator is missing", "(");
    finds("10 B(1)=2", "error", "only A takes a subscript", "(");
    finds("10 GOSUB 500", "error", "there is no line 500", "500");
    finds("10 IF A THEN \"X\"", "error", "there is no label \"X\"", "\"X\"");
    finds("10 A=a(204)", "error", "up to A(202)", "a(204)");
    finds(&format!("10 REM {}YZ", "X".repeat(76)), "error", "too long: 82 steps", "YZ");
    finds("10 FOR I=1 TO 2000", "error", "within ±1000", "2000");
    finds("10 USING \"#,#\"", "error", "a format looks like", "\"#,#\"");
    finds("10 PRINT \"A=\";A+1", "error", "only the first item is calculated", "+");
    finds("10 IF A=1 B=2", "error", "needs LET", "2");
}

#[test]
fn look_alikes_are_suspected() {
    finds("10 A=1O", "warning", "is the digit 0 meant", "O");
    finds("10 GOTO 2I", "warning", "is the digit 1 meant", "I");
    finds("10 A=I5", "error", "is the digit 1 meant", "I");
    finds("10 A=1O0", "error", "is the digit 0 meant", "O");
    finds("10 G0T0 10", "error", "is the letter O meant", "0");
    finds("10 PR1NT \"A\"", "error", "is the letter I meant", "1");
}

#[test]
fn a_misspelt_keyword_is_named() {
    finds("10 G0TO 10", "error", "is the letter O meant", "0");
    finds("10 RETRUN", "error", "is RETURN meant", "RETRUN");
    finds("10 PRNIT A", "error", "is PRINT meant", "PRNIT");
    finds("10 INPT A", "error", "is INPUT meant", "INPT");
    finds("10 IF A=1 THNE 10", "error", "is THEN meant", "THNE");
    finds("10 IF A=1 GOTTO 10", "error", "is GOTO meant", "GOTTO");
    finds("10 GO TO 10", "error", "is GOTO meant", "GO TO");
    finds("10 GO SUB 10", "error", "is GOSUB meant", "GO SUB");
    finds("10 FOR I=1 T0 5:NEXT I", "error", "is the letter O meant", "0");
    finds("10 FOR I=1 TO 5:NXET I", "error", "is NEXT meant", "NXET");
}

#[test]
fn the_true_cause_is_given() {
    finds("10 B$(1)=\"X\"", "error", "only A takes a subscript: keep text in", "(");
    finds("10 INPUT YR", "error", "a variable's name is one letter", "YR");
    finds("10 A1=5", "error", "a variable's name is one letter", "A1");
    finds("10 B=CD:TOTAL=AB+1", "error", "a variable's name is one letter", "TOTAL");
    finds("10 INPUT \"WHO\";NM$", "error", "a variable's name is one letter", "NM");
    finds("10 PRINT AB+X2", "error", "a variable's name is one letter", "X2");
    finds("10 PRINT A;BB", "error", "only the first item is calculated", "B");
    finds("10 LENGTH=3", "error", "a variable's name is one letter", "LENGTH");
    finds("10 DEFINT A", "error", "has no DEFINT: leave it out", "DEFINT");
    finds("10 GOTO A=1", "error", "a comparison, which gives 0 or 1", "A=1");
    finds("10 INPUT \"X?,A", "error", "is a closing quote missing", "\"X?,A");
}

#[test]
fn what_runs_but_can_hardly_be_meant_is_a_warning() {
    finds("10 PRINT#\"D\";A(999)", "warning", "leaves cells up to A(202)", "A(999)");
    finds("10 INPUT#\"D\";A(0)", "warning", "cells start at A(1)", "A(0)");
    finds("10 FOR I=1 TO 3:NEXT J", "warning", "no FOR in the program loops on J", "J");
    finds("10 FOR I=1 TO 3:NEXT J", "warning", "no NEXT I", "I");
    finds("10 PRINT \"AT ;V", "warning", "is a closing quote missing", "\"AT ;V");
    finds("10 PAUSE \"HI:GOTO 10", "warning", "is a closing quote missing", "\"HI:GOTO 10");
}

#[test]
fn a_loop_that_does_not_land_on_its_limit_is_a_warning() {
    finds("10 FOR I=1 TO 10 STEP 4:NEXT I", "warning", "this loop ends at 9 here", "10");
    finds("10 FOR I=9 TO 0 STEP -2:NEXT I", "warning", "this loop ends at 1 here", "0");
    for header in ["1 TO 9 STEP 4", "9 TO 1 STEP -2", "9 TO 1 STEP 3", "1 TO I STEP 4"] {
        let ran = Desk::with(format!("10 FOR I={header}:NEXT I")).run("check p.bas", "");
        assert!(!ran.out.contains("warning"), "{}", ran.out);
    }
}

#[test]
fn a_power_that_int_or_a_comparison_takes_directly_is_a_warning() {
    finds("10 A=INT(3^2)", "warning", "Store it in a variable first", "(3^2)");
    finds("10 IF A^2>=9 END", "warning", "INT(3^2) is 8", "A^2");
    finds("10 B=-9=-A^2", "warning", "may fall just short", "A^2");
}

#[test]
fn what_a_slip_leaves_behind_is_questioned() {
    finds("10 O=1:A=9O", "warning", "multiplies by the letter O: is the digit 0 meant", "O");
    finds("10 A=1:PRINT A+Q", "note", "Q is read here, but no line gives it a value", "Q");
    finds("10 CLEAR:PRINT A(30)", "note", "A(30) is read here", "A(30)");
    finds("10 END\n20 A=1\n30 END", "note", "or to those after it up to 30", "20 A=1");
    for explained in [
        "10 I=17:A(I)=1:PRINT Q",
        "10 INPUT#\"D\";P:PRINT Q",
        "' @random Q\n10 PRINT Q",
        "10 A=3:GOTO 10A\n20 END\n30 END",
        "10 END\n20 REM NOTES\n30 \"B\" END",
    ] {
        let ran = Desk::with(explained).run("check p.bas", "").succeeds();
        assert_eq!(ran.lines().len(), 1, "{}", ran.out);
    }
}

#[test]
fn what_is_ordinary_gets_no_finding() {
    for listing in [
        "10 PRINT A+1,B+1",
        "10 PRINT A,A(A+1)",
        "'' a comment\n10 A=1 '' another\n20 '' a third",
        "10 PRINT \"HELLO, WORLD",
        "10 PRINT \"TOTAL:",
        "10 FOR A(9)=1 TO 2:NEXT I",
        "10 B=A^2:IF B>=9 PRINT INT B",
        "10 REM SEE 100 FOR MORE",
    ] {
        let ran = Desk::with(format!("1 INPUT A,B\n{listing}")).run("check p.bas", "").succeeds();
        assert_eq!(ran.lines().len(), 1, "{}", ran.out);
    }
}

#[test]
fn a_program_that_crowds_out_its_cells_gets_one_error_with_the_steps_that_must_go() {
    let padded = |steps: usize| {
        let blackjack = include_str!("../../programs/blackjack.bas");
        let remark = |line: usize, steps: usize| format!("{line} REM {}\n", "X".repeat(steps - 4));
        let extra = steps - pc1211::Listing::parse(blackjack).unwrap().to_image().len();
        format!("{blackjack}{}{}{}", remark(801, 60), remark(802, 60), remark(803, extra - 120))
    };
    // Blackjack uses cells up to A(35), which take 72 steps.
    for (steps, advice) in [(1422, "70 steps must go"), (1430, "78 steps must go")] {
        let ran = Desk::with(padded(steps)).run("check p.bas", "").fails(1, "");
        assert!(ran.out.matches("error").count() == 1 && ran.out.contains(advice), "{}", ran.out);
    }
}

#[test]
fn words_of_other_basics_come_with_what_to_write_instead() {
    finds("10 A=INT(RND(1)*6)", "error", "R=R-INT R", "RND");
    finds("10 A=6*RND", "error", "has no RND", "RND");
    finds("10 DIM A(50)", "error", "leave it out", "DIM");
    finds("10 IF A THEN PRINT A", "error", "THEN means GOTO", "PRINT");
    finds("10 IF A THEN B=1", "error", "start an assignment with LET", "B=1");
    finds("10 IF A=1 AND B=2 END", "error", "multiply the conditions", "AND");
    finds("10 IF A=1 OR B=2 END", "error", "add the conditions", "OR");
}

#[test]
fn split_evidence_is_a_warning() {
    finds("10 PRINT (A-B)C", "warning", "starts with a bracket", "(A-B)C");
    finds("10 PRINT A;A(A+1)", "warning", "a computed subscript", "A+1");
    finds("10 INPUT A,A(A+1)", "warning", "a computed subscript", "A+1");
    finds("10 GOTO 10:END", "warning", "after GOTO or RETURN", "END");
    finds("10 FOR I=1 TO 1000", "warning", "beyond ±999", "1000");
    finds("10 A=(-2)^3", "warning", "a negative number", "(-2)");
    finds("10 PRINT#\"D\",B", "warning", "a comma here", ",");
    finds("10 INPUT P,I:IF PI END", "warning", "read as variables", "PI");
}

#[test]
fn every_line_is_checked_even_after_one_that_cannot_be_read() {
    let ran = Desk::with("10 A={\n20 B=*\n30 GOTO 10:\n40 C=)").run("check p.bas", "");
    assert_eq!(ran.out.matches("error: line").count(), 3, "{}", ran.out);
}

#[test]
fn a_sound_program_gets_only_its_size() {
    let desk = Desk::with("10 INPUT R,N,D:A=RND+2D:PRINT \"RND OR DIM\";A");
    assert_eq!(desk.run("check p.bas", "").succeeds().out, "34 steps, 173 memories free\n");
    assert_eq!(desk.run("check p.bas --model pc1210", "").out, "34 steps, 45 memories free\n");
    for game in ["blackjack", "mardock", "othello"] {
        assert_eq!(desk.run(&format!("check {game}"), "").succeeds().lines().len(), 1);
    }
    assert!(desk.run("check blackjack --model pc1210", "").out.contains("the PC-1210 has 400"));
}
