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
    assert!(worth >= 0.312, "{worth}");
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
