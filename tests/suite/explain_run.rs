//! `pc1211 explain --run`, and `--answer`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::{Value, json};

use crate::explain::fields;
use crate::support::{Desk, project_file};

const PLAY: &str = "--seed 7 --answer BET=10 --answer HIT=H|S --max-statements 5000";

fn whole(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

#[test]
fn what_it_saw_agrees_with_the_trace_of_a_run_of_its_own() {
    for game in ["blackjack", "mardock"] {
        let desk = Desk::new();
        desk.run(&format!("run {game} {PLAY} --trace t"), "").fails(3, "--max-statements");
        let report = desk.run(&format!("explain {game} --run {PLAY} --format json"), "").json();
        let unrun = desk.run(&format!("explain {game} --format json"), "").json();
        let writers = |report: &Value| -> BTreeSet<(u64, u64)> {
            let pairs = items(&report["cells"]).flat_map(|cell| {
                items(&cell["written_in"]).map(|line| (whole(&cell["cell"]), whole(line)))
            });
            pairs.collect()
        };

        let mut traced_writers = writers(&unrun);
        let mut traced_lines: BTreeMap<u64, [u64; 2]> = BTreeMap::new();
        let mut traced_values: BTreeMap<u64, Vec<String>> = BTreeMap::new();
        let mut clock = 0;
        for row in desk.text("t").lines() {
            let row: Value = serde_json::from_str(row).unwrap();
            let line = whole(&row["line"]);
            let [statements, ms] = traced_lines.entry(line).or_default();
            *statements += 1;
            *ms += whole(&row["ms"]) - clock;
            clock = whole(&row["ms"]);
            for write in items(&row["writes"]) {
                traced_writers.insert((whole(&write["cell"]), line));
                traced_values.entry(line).or_default().push(write["new"].to_string());
            }
        }

        assert_eq!(writers(&report), traced_writers, "{game}");
        assert_eq!(fields(&json!([report["run"]]), &["statements", "ms"]), json!([[5000, clock]]));
        for line in items(&report["lines"]) {
            let number = whole(&line["line"]);
            let traced = traced_lines.get(&number).copied().unwrap_or_default();
            assert_eq!([whole(&line["statements"]), whole(&line["ms"])], traced, "{game} {number}");

            let values = traced_values.remove(&number).unwrap_or_default();
            let writes = || items(&report["writes"]).filter(|write| write["line"] == number);
            assert_eq!(
                writes().map(|write| whole(&write["count"])).sum::<u64>(),
                values.len() as u64
            );
            if writes().all(|write| write["values"].is_array()) {
                let counted = writes().flat_map(|write| items(&write["values"]));
                let mut seen: Vec<String> = counted
                    .flat_map(|one| vec![one["value"].to_string(); whole(&one["count"]) as usize])
                    .collect();
                let mut values = values;
                seen.sort();
                values.sort();
                assert_eq!(seen, values, "{game} {number}");
            }
        }
    }
}

#[test]
fn a_subscript_is_followed_as_the_statement_itself_saw_it() {
    let listing = "\
10 B=5,C=A(B),B=6,D=A(B),A(B+1)=1
20 FOR B=A(B) TO A(B+8):NEXT B
30 IF A(B+9) LET C=A(B+10)
40 INPUT B,A(A(B)+20)
50 IF B=0 GOTO 10B
60 GOSUB 10B:END
70 RETURN";
    let report =
        Desk::with(listing).run("explain p.bas --run --format json", "7\n1").succeeds().json();
    assert_eq!(
        fields(&report["computed_subscripts"], &["line", "text", "read", "wrote"]),
        json!([
            [10, "A(B)", [5, 6], null],
            [10, "A(B+1)", null, [7]],
            [20, "A(B)", [6], null],
            [20, "A(B+8)", [8], null],
            [30, "A(B+9)", [9], null],
            [30, "A(B+10)", [], null],
            [40, "A(A(B)+20)", null, [21]],
            [40, "A(B)", [7], null],
        ])
    );
    assert_eq!(
        fields(&report["computed_jumps"], &["line", "went_to"]),
        json!([[50, []], [60, [70]]])
    );
    assert_eq!(fields(&report["subroutines"], &["line", "called_from"]), json!([[70, [60]]]));
}

#[test]
fn a_line_is_counted_when_it_is_begun_and_is_reachable_once_it_has_run() {
    let desk = Desk::with("10 END\n20 FOR I=1 TO 3:GOSUB 40:NEXT I\n30 END\n40 RETURN");
    let report = desk.run("explain p.bas --run --start 20 --format json", "").succeeds().json();
    assert_eq!(
        fields(&report["lines"], &["runs", "statements", "reachable"]),
        json!([[0, 0, true], [1, 7, true], [1, 1, true], [3, 3, true]])
    );
}

#[test]
fn however_the_run_ends_standard_output_holds_the_report_and_nothing_else() {
    for (listing, input, code, end, words) in [
        ("10 PRINT 1", "", 0, "end", "came to its end"),
        ("10 PRINT 1:STOP:END", "", 0, "stop", "STOP in line 10"),
        ("10 PRINT 1/A", "", 1, "error", "error 1 in line 10: division by zero"),
        ("10 INPUT A", "*\n", 1, "error", "error 1 in line 10"),
        ("10 INPUT \"AGE?\",A", "", 0, "input", "no answer to \"AGE?\""),
        ("10 PAUSE 1:GOTO 10", "", 3, "limit", "at the limit"),
    ] {
        let desk = Desk::with(listing);
        let ran = desk.run("explain p.bas --run --max-statements 50 --format json", input);
        assert_eq!((ran.code, &ran.json()["run"]["end"]), (code, &json!(end)), "{listing}");
        let text =
            desk.run("explain p.bas --run --max-statements 50", input).out.replace('\n', " ");
        assert!(
            text.starts_with("p.bas ") && text.contains(words) && !text.contains("Never"),
            "{text}"
        );
    }
}

#[test]
fn a_run_that_never_ends_stops_after_a_million_statements() {
    let ran = Desk::with("10 GOTO 10").run("explain p.bas --run --format json", "");
    assert_eq!(ran.fails(3, "--max-statements").json()["lines"][0]["runs"], 1_000_000);
}

#[test]
fn what_runs_after_a_chain_is_not_put_down_to_this_program() {
    let desk = Desk::with("10 A=1:CHAIN \"NEXT\"");
    desk.write("next.bas", "10 B=1:C=2:D=3");
    let report =
        desk.run("explain p.bas --run --tape next.bas --format json", "").succeeds().json();
    assert_eq!(
        fields(&json!([report["run"]]), &["statements", "chained_statements"]),
        json!([[2, 3]])
    );
    assert_eq!(fields(&report["cells"], &["cell"]), json!([[1]]));
}

#[test]
fn a_rule_answers_the_prompts_that_it_fits_and_the_input_answers_the_rest() {
    let desk = Desk::with("10 INPUT \"X=\",A,\"NAME\",B$,\"KEEP\",C:END\n20 PRINT A;B$");
    let ran = desk.run("run p.bas --answer x==-2 --answer KEEP= --answer X=9", "AL\n").succeeds();
    assert_eq!(ran.lines(), ["X=", "NAME", "KEEP", "-2.AL"]);
    desk.run("run p.bas --answer 10", "").fails(2, "as in 'BET=10'");
    desk.run("run p.bas --answer X=@", "").fails(2, "no character `@`");
}

#[test]
fn among_several_replies_the_seed_chooses() {
    let desk = Desk::with("10 FOR I=1 TO 40:INPUT A:PAUSE A:NEXT I");
    let play = |seed: &str| desk.run(&format!("run p.bas --answer ?=1|2|3 {seed}"), "").succeeds();
    let fresh = play("");
    assert_eq!(play(&format!("--{}", fresh.err)).out, fresh.out);
    assert_ne!(play("--seed 1").out, play("--seed 2").out);
    assert_eq!(BTreeSet::from_iter(play("--seed 1").trimmed()), ["?", "1.", "2.", "3."].into());
}

#[test]
fn a_restart_gives_the_same_replies_again() {
    let desk = Desk::with("10 FOR I=1 TO 9:INPUT A:B=10B+A:NEXT I");
    let script = "continue\nprint B\nrestart\ncontinue\nprint B\n";
    let ran = desk.run("debug p.bas --answer ?=1|2|3 --seed 1", script).succeeds();
    let printed: Vec<&str> = ran.out.lines().filter(|row| row.starts_with("B = ")).collect();
    assert_eq!(printed.len(), 2, "{}", ran.out);
    assert_eq!(printed[0], printed[1]);
}

/// The tutorial quotes the report in blocks that are marked `report`.
#[test]
fn the_tutorial_quotes_the_report_on_the_uncommented_blackjack_truly() {
    let commented = fs::read_to_string(project_file("programs/blackjack.bas")).unwrap();
    let bare: Vec<&str> = commented.lines().filter(|row| !row.starts_with('\'')).collect();
    let desk = Desk::new();
    desk.write("bare.bas", bare.join("\n"));
    let mut report = String::new();
    let mut quoted = 0;
    for block in include_str!("../../docs/tutorial.md").split("```") {
        if let Some((_, command)) = block.split_once("\npc1211 explain") {
            report = desk.run(&format!("explain {}", command.replace(['\'', '\\'], "")), "").out;
        }
        for row in block.strip_prefix("report\n").into_iter().flat_map(str::lines) {
            assert!(report.lines().any(|own| own == row), "{row}\n{report}");
            quoted += 1;
        }
    }
    assert!(quoted > 10);
}
