//! `pc1211 explain` from the text alone, and the debugger's `uses`.

use serde_json::{Value, json};

use crate::support::Desk;

const PROGRAM: &str = "\
' @cell A(27) total
10 CLEAR:INPUT \"N?\",N:GOTO 30
20 A(3)=2BN
30 FOR I=1 TO N:GOSUB 100:IF I>5 NEXT I
40 A$(I+1)=D$:NEXT I
50 IF N THEN 30
60 GOTO 1
70 PRINT \"DEAD\"
80 \"K\"GOTO D$
100 A(27)=A(27)+A(I):GOSUB \"S\":RETURN
110 \"S\"Z=1:RETURN
";

fn explained(listing: &str) -> Value {
    Desk::with(listing).run("explain p.bas --format json", "").succeeds().json()
}

/// These fields of each object in a list.
pub fn fields(list: &Value, keys: &[&str]) -> Value {
    let row = |object: &Value| keys.iter().map(|&key| object[key].clone()).collect::<Value>();
    list.as_array().unwrap().iter().map(row).collect()
}

#[test]
fn each_cell_is_found_by_any_name_and_a_computed_one_is_not_guessed() {
    let report = explained(PROGRAM);
    assert_eq!(
        fields(&report["cells"], &["cell", "text", "read_in", "written_in"]),
        json!([
            [2, false, [20], [10]],
            [3, false, [], [10, 20]],
            [4, true, [40, 80], [10]],
            [9, false, [30, 40, 100], [10, 30, 40]],
            [14, false, [20, 30, 50], [10]],
            [26, false, [], [10, 110]],
            [27, false, [100], [10, 100]],
        ])
    );
    assert_eq!(
        fields(&report["computed_subscripts"], &["line", "text", "read", "wrote"]),
        json!([[40, "A$(I+1)", null, []], [100, "A(I)", [], null]])
    );
    assert_eq!(report["computed_jumps"], json!([{"line": 80, "text": "GOTO D$", "went_to": []}]));
}

#[test]
fn jumps_calls_and_loops_are_followed() {
    let report = explained(PROGRAM);
    // ENTER alone skips the GOTO in line 10.
    assert_eq!(
        fields(&report["lines"], &["line", "from", "reachable"]),
        json!([
            [10, [], true],
            [20, [], true],
            [30, [10, 50], true],
            [40, [], true],
            [50, [], true],
            [60, [], true],
            [70, [], false],
            [80, [], true],
            [100, [30], true],
            [110, [100], true],
        ])
    );
    assert_eq!(
        report["lines"][5],
        json!({
            "line": 60, "steps": 5, "label": null, "from": [], "reachable": true, "reach_unknown": false
        })
    );
    assert_eq!(
        fields(&report["entry_points"], &["line", "label"]),
        json!([[10, null], [80, "K"], [110, "S"]])
    );
    assert_eq!(
        fields(&report["subroutines"], &["line", "called_from", "calls", "reads", "writes"]),
        json!([[100, [30], [110], [9, 27], [27]], [110, [100], [], [], [26]]])
    );
    assert_eq!(
        fields(&report["loops"], &["line", "kind", "from"]),
        json!([[30, "jump", [50]], [30, "for", [30, 40]]])
    );
    assert_eq!(report["absent_targets"], json!([{"line": 1, "from": [60]}]));
}

#[test]
fn a_jump_back_is_no_loop_unless_it_can_come_round_again() {
    assert_eq!(explained("10 GOTO 30\n20 END\n30 GOTO 20")["loops"], json!([]));
}

#[test]
fn a_line_that_a_computed_jump_may_reach_is_not_called_dead() {
    let listing = "10 GOTO 20+10X\n20 END\n30 END";
    let reaches = fields(&explained(listing)["lines"], &["reachable", "reach_unknown"]);
    assert_eq!(reaches, json!([[true, false], [true, true], [true, true]]));
    let text = Desk::with(listing).run("explain p.bas", "").succeeds().out;
    assert!(
        text.contains("10  GOTO 20+10X goes to an unknown line")
            && !text.contains("othing reaches")
    );
}

#[test]
fn in_a_merged_program_a_jump_finds_its_own_part_first() {
    let report = explained("10 GOTO 20\n20 END\n10 \"B\"GOTO 20\n15 END\n20 GOTO 20");
    assert_eq!(
        fields(&report["lines"], &["line", "from"]),
        json!([[10, []], [20, [10]], [10, []], [15, []], [20, [10, 20]]])
    );
}

#[test]
fn a_program_that_is_mistyped_or_too_large_is_still_explained() {
    let large: String = (1..=300).map(|line| format!("{line} A=A+1\n")).collect();
    let text = Desk::with(large + "400 PRNT A").run("explain p.bas", "").succeeds().out;
    assert!(text.contains("301 lines in 2408 steps: the PC-1211 has only 1424."), "{text}");
    assert!(text.contains("do not parse, and are left out, in line 400."), "{text}");
}

#[test]
fn the_text_keeps_to_80_columns_and_holds_no_control_character() {
    let trap = "\u{1B}[2J\u{7}\u{9B}".repeat(9) + &"長".repeat(50);
    let desk = Desk::with(format!("' @title {trap}\n' @cell A {trap}\n\n' {trap}\n10 A=1"));
    for program in ["p.bas", "blackjack", "mardock", "othello"] {
        let arguments =
            format!("explain {program} --run --seed 1 --answer =1 --max-statements 3000");
        let text = desk.run(&arguments, "").out;
        let width = |row: &str| row.chars().count() + row.matches('長').count();
        assert!(text.contains("\nCELLS\n") && text.lines().all(|row| width(row) <= 80), "{text}");
        assert!(!text.contains(|one: char| one.is_control() && one != '\n'), "{text:?}");
    }
}

#[test]
fn an_option_of_a_run_is_refused_without_one() {
    Desk::new().run("explain blackjack --answer BET=1", "").fails(2, "--run");
}

#[test]
fn the_debugger_gives_the_same_cross_reference_for_the_program_as_edited() {
    let uses = |commands: &str| {
        let ran = Desk::with(PROGRAM).run("debug p.bas", commands).succeeds();
        ran.trimmed()[1..].join("|")
    };
    assert_eq!(
        uses("uses total"),
        "A(27): number  (total)|written in 10 (CLEAR), 100|read in 100|\
         a computed subscript may write it in 40|a computed subscript may read it in 100"
    );
    assert_eq!(
        uses("uses 100"),
        "100 A(27)=A(27)+A(I):GOSUB \"S\":RETURN|26 steps|calls 110|reads I, A(27)|writes A(27)|\
         A(I) reads an unknown cell|subroutine, called from 30|lines 100|calls 110|\
         reads I, A(27) and unknown cells|writes A(27)"
    );
    assert!(uses("uses S").starts_with("A(19) = S: never named"));
    assert!(uses("uses \"S\"").starts_with("110 \"S\""));
    assert!(uses("uses 70").contains("nothing reaches it"));
    assert!(uses("60 GOTO 70\nuses 70").ends_with("jumped to from 60"));
    assert!(uses("uses 75").contains("there is no line 75"));
}
