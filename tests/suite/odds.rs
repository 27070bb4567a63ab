//! `pc1211 odds`, and rules with conditions.

use serde_json::{Value, json};

use crate::referee::{self, Hand};
use crate::support::{Desk, Ran};

const COIN: &str = "' @random U\n5 U=[SQR]U,W=100\n10 U=821U+.2113249,U=U-INT U\n";

/// `options` are divided by `;`, since many hold a space.
fn odds(desk: &Desk, program: &str, options: &str) -> Ran {
    let options = options.split(';').filter(|word| !word.is_empty());
    desk.run_with(&["odds", program, "--seed=1"].into_iter().chain(options).collect::<Vec<_>>(), "")
}

#[track_caller]
fn assert_holds(report: &Value, truth: f64) {
    let [mean, margin] = ["mean", "margin"].map(|key| report[key].as_f64().unwrap());
    assert!((mean - truth).abs() < 1.5 * margin && margin < 0.02, "{mean} ± {margin}, not {truth}");
}

#[test]
fn fixed_ways_of_playing_blackjack_are_worth_what_the_referee_says() {
    let report = |rules| {
        odds(&Desk::new(), "blackjack", &format!("--format=json;--rounds=100000;{rules}")).json()
    };
    assert_holds(&report("--answer=HIT=S"), referee::worth(9.0, &|_, _| Some(false)));
    let below_17 = report("--answer=HIT=H if player total<17;--answer=HIT=S");
    assert_holds(&below_17, referee::worth(9.0, &|hand, _| Some(hand.total < 17)));
    assert_eq!(
        (&below_17["seed"], &below_17["rounds"], &below_17["play"]),
        (&json!("1"), &json!(100_000), &json!([]))
    );
    let outcomes = below_17["outcomes"].as_array().unwrap();
    assert_eq!(
        outcomes.iter().map(|it| it["result"].as_i64().unwrap()).collect::<Vec<_>>(),
        [-1, 0, 1, 9]
    );
}

#[test]
fn the_table_for_blackjack_is_nearly_perfect_by_the_referee() {
    let report = odds(&Desk::new(), "blackjack", "--format=json;--rounds=100000").json();
    let play = report["play"].as_array().unwrap();
    let hits = |hand: Hand, up_card| {
        let advice = play.iter().find(|it| it["when"] == json!([hand.total, hand.aces, up_card]));
        Some(advice.unwrap()["reply"] == "H")
    };
    let worth = referee::worth(9.0, &hits);
    assert!(worth >= 0.316, "{worth}");
    // No card can hurt a total below 12.
    assert!(play.iter().all(|it| it["when"][0].as_u64() >= Some(12) || it["reply"] == "H"));
    assert_holds(&report, worth);
    assert!(report["notes"][0].as_str().unwrap().contains("rebuilt rules"));
}

#[test]
fn the_report_is_the_same_with_any_jobs_and_fits_80_columns() {
    let desk = Desk::with(format!(
        "{COIN}20 INPUT \"CALL\";A$:W=W+(U>.3):IF A$=\"HEADS\" LET W=W-U\n30 GOTO 10"
    ));
    let options = "--score=W;--round=10;--answer=CALL=HEADS|TAILS;--by=B<0,INT 30U;--rounds=30000";
    let report = |more| odds(&desk, "p.bas", &format!("{options};{more}")).succeeds().out;
    let text = report("--jobs=1");
    assert_eq!(text, report("--jobs=5"));
    assert!(text.lines().all(|row| row.chars().count() <= 80), "{text}");
    assert_eq!(text.matches("TAILS").count(), 31, "{text}");
    assert!(report("--format=html").contains("<th>B&lt;0</th>"));
}

#[test]
fn the_settings_of_a_listing_survive_renumber_and_shrink_and_only_odds_obeys_them() {
    let desk = Desk::with(
        "' @score W\n' @answer BET=2\n' @random U\n\n10 W=9\n' @round\n20 U=U+1\n30 INPUT \"BET\";X\n40 W=W+X\n50 IF U GOTO 20",
    );
    for rewrite in ["renumber", "shrink"] {
        desk.write("new.bas", desk.run_with(&[rewrite, "p.bas"], "").succeeds().out);
        let report = odds(&desk, "new.bas", "--format=json;--rounds=10").json();
        assert_eq!(report["outcomes"], json!([{"result": 2, "count": 10}]));
    }
    assert_eq!(
        odds(&desk, "p.bas", "--format=json;--rounds=10;--answer=BET=3").json()["mean"],
        3.0
    );
    assert_eq!(desk.run_with(&["run", "p.bas"], "").trimmed(), ["BET"]);
}

#[test]
fn bad_input_stops_it_with_the_cause() {
    for (lines, options, cause) in [
        ("20 INPUT \"BET?\";X:GOTO 10", "", "line 20 asks \"BET?\", and no rule answers it"),
        ("20 INPUT \"BET?\";X:GOTO 10", "--answer=BET=1 if U>.5", "no rule for it holds"),
        ("20 GOTO 20", "", "a round never ends"),
        ("20 INPUT X:GOTO 20", "--answer=?=1", "It keeps asking"),
        ("20 W$=\"RICH\":GOTO 10", "", "the score W holds the text \"RICH\""),
        ("20 PRINT#\"D\":GOTO 10", "", "line 20 needs a tape"),
        ("20 INPUT X:GOTO 10", "--answer=?=1|2;--by=X,U", "`U` alone has had"),
        ("20 INPUT X:GOTO 10", "--answer=?=1;--by=X", "--by needs replies to choose from"),
        ("20 INPUT X:GOTO 10", "--answer=?=1|2;--by=totl", "no cell is named `totl`"),
        ("20 INPUT X:GOTO 10", "--answer=?=1 if X<", "the rule `?=1 if X<`"),
    ] {
        let desk = Desk::with(format!("{COIN}{lines}"));
        odds(&desk, "p.bas", &format!("--score=W;--round=10;{options}")).fails(2, cause);
    }
    let desk = Desk::with("10 END\n20 GOTO 20");
    odds(&desk, "p.bas", "").fails(2, "--score");
    odds(&desk, "p.bas", "--score=W;--round=20").fails(2, "ends without playing a round");
    odds(&desk, "p.bas", "--score=W;--round=30").fails(2, "there is no line 30");
}

#[test]
fn it_says_when_nothing_is_random_and_when_a_game_repeats() {
    let desk = Desk::with("10 U=U+1,U=U-7*INT(U/7),W=W+U:GOTO 10");
    let notes = |options| {
        odds(&desk, "p.bas", &format!("--score=W;--round=10;--format=json;{options}")).json()["notes"].to_string()
    };
    assert!(notes("").contains("Nothing in this program is random"));
    assert!(
        notes("--random=U;--rounds=20000")
            .contains("started repeating, in cycles as short as 7 rounds")
    );
}

/// The first error needs only the game's seed. The second needs the score put back, and the third an
/// open loop too. The fourth is met in trying a reply, and the last is raised by a screen.
#[cfg(unix)]
#[test]
fn the_command_that_comes_with_an_error_replays_it() {
    let in_loop = COIN.replace("W=100", "W=100:FOR I=1 TO 3");
    for (start, lines, options, way) in [
        (COIN, "20 IF U<.01 LET X=1/0\n30 GOTO 10", "", "--seed"),
        (COIN, "20 W=W-100,I=I+1:IF I>5 LET X=1/0\n30 IF W>=0 GOTO 10", "", "--start"),
        (
            &in_loop,
            "15 INPUT A:W=W-100:IF W<0 END\n16 NEXT I:Z=0\n20 X=1/0",
            "--answer=?=1",
            "printf",
        ),
        (
            COIN,
            "20 INPUT A$:IF A$=\"B\" IF U<.01 LET X=1/0\n30 GOTO 10",
            "--answer=?=A|B;--by=U<.5",
            "A|B",
        ),
        (COIN, "20 IF U<.01 PAUSE USING \"##\";W\n30 GOTO 10", "", "--seed"),
    ] {
        let desk = Desk::with(format!("{start}{lines}"));
        let failed = odds(&desk, "p.bas", &format!("--score=W;--round=10;{options}")).fails(1, way);
        let command = failed.err.lines().last().unwrap().replace("pc1211", crate::support::BINARY);
        let replay = desk
            .program("sh")
            .args(["-c", &format!("echo continue | ({command})")])
            .output()
            .unwrap();
        let shown = String::from_utf8_lossy(&replay.stdout);
        assert!(shown.contains("in line 20"), "{command}: {shown}");
    }
}

#[test]
fn the_first_rule_that_fits_and_holds_answers_and_a_reply_may_name_a_cell() {
    let desk = Desk::with(
        "' @cell W 所持金\n' @cell I round\n\n10 W=50:FOR I=1 TO 4:INPUT \"BET\";X:PRINT X:NEXT I",
    );
    let rules = ["BET=所持金/10 if round=2", "BET=round IF I>2", "BET=7", "BET=8"]
        .map(|rule| format!("--answer={rule}"));
    for (command, input) in [("run", ""), ("debug", "continue\n")] {
        let words: Vec<&str> =
            [command, "p.bas"].into_iter().chain(rules.iter().map(String::as_str)).collect();
        let ran = desk.run_with(&words, input).succeeds();
        let bets: Vec<&str> = ran.trimmed().into_iter().filter(|row| row.len() == 2).collect();
        assert_eq!(bets, ["7.", "5.", "3.", "4."], "{ran:?}");
    }
}

/// A subroutine comes first, the game needs K, and it ends by a jump to a driver that is absent.
const STRANGER: &str = "\
100 \"R\" R=[PI]+997R:R=R-INT R:RETURN
200 \"G\" N=0
210 GOSUB \"R\":N=N+1
220 IF KR>=1 GOTO 210
230 PRINT N:GOTO 1";

#[test]
fn each_missing_setting_is_named_at_the_moment_that_it_is_missed() {
    let desk = Desk::with(STRANGER);
    desk.run_with(&["run", "p.bas"], "")
        .fails(1, "If it should begin at \"G\", give --start \"G\"");
    odds(&desk, "p.bas", "--score=N").fails(1, "give --start \"G\"");
    odds(&desk, "p.bas", "--score=N;--start=G").fails(1, "give --end 1");
    let report = odds(&desk, "p.bas", "--score=N;--start=G;--end=1;--format=json").json();
    assert!(
        report["margin"].is_null()
            && report["notes"][0].as_str().unwrap().contains("try --random R")
    );
    let checked = desk.run_with(&["check", "p.bas"], "");
    assert!(format!("{}{}", checked.out, checked.err).contains("R feeds itself"), "{checked:?}");
    odds(&desk, "p.bas", "--score=N;--end=2").fails(2, "there is no line 2, and no jump to it");
    assert!(!desk.run_with(&["run", "p.bas", "--start=G"], "").err.contains("--start"));
}

#[test]
fn a_program_is_set_up_once_in_its_listing_and_rewriting_keeps_that_true() {
    for (start, end) in [("G", "1"), ("200", "230")] {
        let settings = format!(
            "' @start {start}\n' @set K=3\n' @random R\n' @score N\n' @lowest\n' @end {end}"
        );
        let desk = Desk::with(format!("{settings}\n{STRANGER}"));
        let report = |program, more| {
            odds(&desk, program, &format!("--format=json;--rounds=90000;{more}")).json()
        };
        let first = report("p.bas", "");
        assert_holds(&first, 3.0);
        assert_holds(&report("p.bas", "--set=K=2"), 2.0);
        let screen = desk.run_with(&["run", "p.bas", "--seed=1"], "").out;
        for rewrite in ["renumber", "shrink"] {
            desk.write("new.bas", desk.run_with(&[rewrite, "p.bas"], "").succeeds().out);
            assert_holds(&report("new.bas", ""), 3.0);
            let ran =
                desk.run_with(&["run", "new.bas", "--seed=1"], "").fails(1, "there is no line 1");
            assert_eq!(ran.trimmed()[0], screen.lines().next().unwrap().trim());
        }
    }
}

#[test]
fn a_misspelt_name_or_prompt_is_refused_wherever_it_stands() {
    let desk = Desk::new();
    for (option, cause) in [
        ("--answer=BET=1+mony/10", "no cell is named `mony`: did you mean `money`?"),
        ("--answer=HTI=S", "no prompt contains `HTI`: did you mean `HIT`?"),
        ("--answer=HIT=H if player totl<17", "`player totl`: did you mean `player total`?"),
        ("--answer=HIT=H if PLAYER TOTL<17", "did you mean `player total`?"),
        ("--set=MONY=5", "did you mean `money`?"),
        ("--random=sead", "did you mean `seed`?"),
    ] {
        for command in ["run", "debug", "odds"] {
            desk.run_with(&[command, "blackjack", option], "").fails(2, cause);
        }
    }
    let prompts = "no prompt contains `WAGER`: the program asks \"YOUR BET? \"";
    odds(&desk, "blackjack", "--answer=WAGER=1").fails(2, prompts);
    assert!(desk.run("run blackjack --answer WAGER=1", "").err.contains(prompts));
    let commands = "print mony\nbreak 40 if MONY>50\nset mony=5\nset A=2,B=3\nprint AB\n";
    let ran = desk.run_with(&["debug", "blackjack"], commands);
    let shown = format!("{}{}", ran.out, ran.err);
    assert_eq!(shown.matches("did you mean `money`?").count(), 3, "{shown}");
    assert!(shown.contains("AB = 6"), "{shown}");
}

#[test]
fn a_comparison_in_brackets_does_not_divide_a_rule_and_a_text_reply_is_no_name() {
    let desk = Desk::with("10 A=4,B=5:INPUT \"GUESS (A=1)=\";C:PRINT C:INPUT \"NAME\";N$:PRINT N$");
    for rule in ["GUESS=A+(B-A=1)", "GUESS (A=1)==A+(B>=A)"] {
        let ran = desk
            .run_with(&["run", "p.bas", "--answer", rule, "--answer=NAME=alice"], "")
            .succeeds();
        assert!(ran.trimmed().contains(&"5.") && ran.trimmed().contains(&"ALICE"), "{ran:?}");
    }
}

#[test]
fn a_published_report_names_its_model_and_no_folder() {
    let desk = Desk::with(format!("{COIN}20 W=W+U:GOTO 10"));
    let html =
        odds(&desk, "./p.bas", "--score=W;--round=10;--rounds=100;--model=pc1210;--format=html")
            .succeeds()
            .out;
    assert!(
        html.contains("PC-1210") && html.contains("<h1>p.bas") && !html.contains("./p.bas"),
        "{html}"
    );
}
