//! Working on a program while it runs: edits, jumps, calls, names and comments.

use super::Debugger;
use super::tests::{attached, carry_out, tell};
use crate::listing::Listing;

/// The lines that `step` halts before, until the program ends.
fn lines_to_the_end(debugger: &mut Debugger) -> Vec<u16> {
    let mut lines = Vec::new();
    while let Some(line) = debugger.line() {
        lines.push(line.get());
        tell(debugger, "step");
    }
    lines
}

const NESTED: &str =
    "10 FOR I=1 TO 2:GOSUB 40:A=A+1\n20 NEXT I:GOSUB 40\n30 END\n40 B=B+1:C=B\n50 RETURN";

#[test]
fn a_run_goes_on_through_an_edit_with_its_stacks() {
    for (edit, lines, a) in [
        ("5 A=9", &[40, 50, 10, 20, 10, 40, 50, 10, 20, 40, 50, 30][..], "2."),
        (
            "10 Z=0:FOR I=1 TO 9:GOSUB 45-5:A=A+5",
            &[40, 50, 10, 20, 10, 40, 50, 10, 20, 40, 50, 30],
            "10.",
        ),
        ("25 A=-A", &[40, 50, 10, 20, 10, 40, 50, 10, 20, 40, 50, 25, 30], "-2."),
    ] {
        let mut debugger = attached(NESTED);
        tell(&mut debugger, "step");
        assert!(!tell(&mut debugger, edit).concat().contains("gone"), "{edit}");
        assert_eq!(lines_to_the_end(&mut debugger), lines, "{edit}");
        assert_eq!(tell(&mut debugger, "print A"), [format!("A = {a}")]);
    }
}

#[test]
fn a_place_that_is_gone_is_said_to_be() {
    let mut debugger = attached(NESTED);
    tell(&mut debugger, "stmt 3");
    assert!(!tell(&mut debugger, "40 B=B+1:C=7").concat().contains("gone"));
    assert!(tell(&mut debugger, "40 B=5")[2].contains("goes on from the start of that line"));
    let deleted = tell(&mut debugger, "40");
    assert_eq!(deleted[0], "deleted 40 B=5");
    assert!(deleted[1].contains("`undo` brings it back") && deleted[3] == "=> 50 RETURN");
    let told = tell(&mut debugger, "10 A=1").concat();
    assert!(told.contains("GOSUB of line 10 is gone") && told.contains("FOR of line 10 is gone"));
    assert_eq!(tell(&mut debugger, "step").last().unwrap(), "=> 20 NEXT I:GOSUB 40");
}

#[test]
fn a_line_that_has_failed_or_waits_is_mended_and_run_again() {
    let mut debugger = attached("10 A=4\n20 B=2:C=A/0\n30 INPUT D\n40 END");
    tell(&mut debugger, "continue");
    tell(&mut debugger, "20 B=3:C=A/B");
    tell(&mut debugger, "step");
    assert_eq!(tell(&mut debugger, "print C"), ["C = 2."]);
    carry_out(&mut debugger, "step", &mut std::iter::empty(), 1);
    assert!(debugger.machine().is_asking());
    tell(&mut debugger, "30 D=9");
    assert_eq!(lines_to_the_end(&mut debugger), [30, 40]);
    assert_eq!(tell(&mut debugger, "print D"), ["D = 9."]);
}

#[test]
fn going_back_keeps_an_edit_and_undo_takes_it_back_without_moving_the_run() {
    let mut debugger = attached("10 A=1\n20 A=2\n30 A=3");
    let original = debugger.machine().clone();
    for command in ["step", "20 A=7", "30", "step"] {
        tell(&mut debugger, command);
    }
    assert_eq!(tell(&mut debugger, "back"), ["=> 20 A=7"]);
    assert_eq!(tell(&mut debugger, "back"), ["=> 10 A=1"]);
    assert!(tell(&mut debugger, "back")[0].contains("no earlier history"));
    assert_eq!(debugger.document().text(), "10 A=1\n20 A=7\n");
    tell(&mut debugger, "step");
    assert_eq!(tell(&mut debugger, "undo"), ["undone: the line is again 30 A=3", "=> 20 A=7"]);
    assert_eq!(tell(&mut debugger, "undo"), ["undone: the line is again 20 A=2", "=> 20 A=2"]);
    assert_eq!(tell(&mut debugger, "print A"), ["A = 1."]);
    tell(&mut debugger, "back");
    assert_eq!(debugger.machine(), &original);
}

#[test]
fn an_edit_that_leaves_no_room_for_a_cell_that_the_program_names_says_so() {
    let mut debugger = attached("10 A(202)=1");
    let reply = tell(&mut debugger, "20 PRINT 123456789");
    assert!(reply[1].contains("will fail in line 10") && reply[1].contains("A(202)"), "{reply:?}");
}

#[test]
fn a_bad_edit_changes_nothing() {
    let mut debugger = attached("10 A=1\n20 END");
    tell(&mut debugger, "set A(202)=5");
    let before = debugger.machine().clone();
    for (edit, cause) in [
        ("10 A=*2", "`*` cannot stand here"),
        ("10 A={", "no character"),
        ("0 END", "from 1 to 999"),
        ("15", "there is no line 15"),
        ("15 A=123456", "grow over A(202)"),
        (&format!("15 REM {}", "X".repeat(90)), "at most 80 steps"),
    ] {
        assert!(tell(&mut debugger, edit)[0].contains(cause), "{edit}");
        assert_eq!(debugger.machine(), &before);
    }
}

#[test]
fn until_goto_and_call() {
    let mut debugger = attached(NESTED);
    assert_eq!(tell(&mut debugger, "until 50"), ["=> 50 RETURN"]);
    let stacks = tell(&mut debugger, "where");
    assert_eq!(
        tell(&mut debugger, "call 40"),
        ["the subroutine changed:", "       B: 1 -> 2", "       C: 1 -> 2", "=> 50 RETURN"]
    );
    assert_eq!(
        (tell(&mut debugger, "where"), tell(&mut debugger, "p B")),
        (stacks, vec!["B = 2.".into()])
    );
    assert_eq!(tell(&mut debugger, "goto 40"), ["=> 40 B=B+1:C=B"]);

    tell(&mut debugger, "break 50");
    assert_eq!(tell(&mut debugger, "call 40")[0], "breakpoint 1 at line 50");
    assert!(tell(&mut debugger, "call 40")[0].contains("under way"));
    assert_eq!(
        tell(&mut debugger, "finish"),
        ["the subroutine changed no cell", "=> 40 B=B+1:C=B"]
    );

    for command in ["delete", "continue"] {
        tell(&mut debugger, command);
    }
    assert_eq!(
        tell(&mut debugger, "call 40"),
        [
            "the subroutine changed:",
            "       B: 6 -> 7",
            "       C: 6 -> 7",
            "the program has ended"
        ]
    );
    assert_eq!(tell(&mut debugger, "p B"), ["B = 7."]);
}

#[test]
fn a_name_stands_wherever_a_cell_can() {
    let names = "' @cell W money\n' @cell A(31) dealer\n' @cell A(32) dealer total\n\
        ' @cell P card\n' @cell Q card\n' @cell Z x\n' @cell A(27) answer\n";
    let mut debugger = attached(&format!("{names}10 A(32)=A(32)+4:W=W-1\n20 GOTO 10"));
    for (command, reply) in [
        ("set money=5,card=2,X=3,answer=\"money\"", "W: 0 -> 5  (money)"),
        ("print Money", "W = 5."),
        ("print 2money+card*x", "2W+P*X = 16."),
        ("print answer", "A$(27) = \"MONEY\""),
        ("print dealer total+dealer", "A(32)+A(31) = 0."),
        ("break 20 if dealer total>10", "breakpoint 1 at line 20 if A(32)>10"),
        ("continue", "breakpoint 1 at line 20 if A(32)>10"),
        ("print money", "W = 2."),
        ("delete 1", "deleted breakpoint 1 at line 20 if A(32)>10"),
        ("watch money if money<0", "watch 2 on A(23) = W if W<0"),
        ("continue", "    10 W: 0 -> -1  (money)"),
        ("watch x", "watch 3 on A(26) = Z"),
        ("name A(2) left over", "A(2) = B is now called left over"),
        ("print left over", "B = 0."),
        ("list 15,690", " => 20 GOTO 10"),
    ] {
        assert_eq!(tell(&mut debugger, command)[0], reply, "{command}");
    }
}

#[test]
fn comments_and_names_stay_with_their_lines_through_edits() {
    let text = "' About it\n' @cell A old\n\n10 A=1\n' On 20\n20 A=2\n' On 30\n30 END\n";
    let mut debugger = attached(text);
    for command in ["20 A=5", "15 B=1", "name A new", "note 10 On 10", "30"] {
        tell(&mut debugger, command);
    }
    let edited = "' About it\n' @cell A new\n\n' On 10\n10 A=1\n15 B=1\n' On 20\n20 A=5\n' On 30\n";
    assert_eq!(debugger.document().text(), edited);

    let mut bare = attached("10 END");
    tell(&mut bare, "note 10 First");
    let read_back = Listing::parse(bare.document().text()).unwrap();
    assert_eq!(read_back.lines[0].comments().collect::<Vec<_>>(), ["First"]);
}
