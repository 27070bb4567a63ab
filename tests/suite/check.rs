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
    finds("10 FOR I=1 TO 2000", "error", "within ±999", "2000");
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
    finds("10 PRINT A,B+1", "warning", "an expression after the comma", "B+1");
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
