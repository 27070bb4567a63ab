//! `pc1211 renumber` and `pc1211 shrink`, from outside. Their rules are tested beside their source.

use crate::support::Desk;

#[test]
fn the_games_play_the_same_and_keep_their_comments() {
    // WHITE has HIT in it, so MOVE must come first.
    let play = "--seed 5 --answer MOVE=34|33|43|53|35|65| --answer BET=1 --answer HIT=H|S|D|P \
                --max-statements 20000";
    for game in ["blackjack", "mardock", "othello"] {
        let desk = Desk::new();
        let original = desk.run(&format!("list {game}"), "").out;
        let screens = desk.run(&format!("run {game} {play}"), "").out;
        assert!(screens.lines().count() > 100, "{game}");
        for command in ["shrink", "renumber --from 3 --step 2"] {
            let rewritten = desk.run(&format!("{command} {game}"), "").succeeds().out;
            let comments = |listing: &str| -> Vec<String> {
                let rows = listing.lines().filter(|row| !row.starts_with("' (Renumbered"));
                rows.filter(|row| row.starts_with('\'')).map(String::from).collect()
            };
            assert_eq!(comments(&rewritten), comments(&original), "{command} {game}");
            desk.write("new.bas", rewritten);
            assert_eq!(desk.run("check new.bas", "").succeeds().lines().len(), 1);
            assert!(
                desk.run(&format!("run new.bas {play}"), "").out == screens,
                "{command} {game}"
            );
        }
    }
}

#[test]
fn a_program_that_does_not_fit_is_shrunk_until_it_does_and_each_saving_is_told() {
    let lines: String = (1..=130).map(|line| format!("{line} LET A=A+2*B\n")).collect();
    let desk = Desk::with(lines + "200 PRINT A:REM THE SUM");
    desk.run("run p.bas", "").fails(2, "too large");
    let shrunk = desk.run("shrink p.bas", "").succeeds();
    let told: Vec<&str> = shrunk.err.lines().map(str::trim).collect();
    assert_eq!(
        told,
        [
            "9  REM turned into comments",
            "238  joined lines",
            "130  no needless LET",
            "130  no needless *",
            "507  steps saved, 35.1%: from 1444 to 937",
            "it fits the PC-1211, with 60 memories free",
            "note: the timing changes, which matters to a clock or a delay loop",
        ]
    );
    assert_eq!(desk.run("run - --set B=1", &shrunk.out).succeeds().trimmed(), ["260."]);
    desk.run("shrink p.bas --model pc1210", "").fails(0, "does not fit the PC-1210 yet: 537 steps");
}

#[test]
fn a_refusal_writes_no_listing() {
    let desk = Desk::with("5 GOSUB 10+X\n10 RETURN");
    for (arguments, cause) in [
        ("renumber p.bas", "line 5 has a computed jump, `GOSUB 10+X`"),
        ("renumber blackjack --step 50", "would pass 999; --step 20 would do"),
        ("renumber othello", "leaves no room for A(90)"),
        ("renumber blackjack --step 0", "from 1 to 999"),
        ("renumber blackjack --from 1000", "from 1 to 999"),
    ] {
        assert_eq!(desk.run(arguments, "").fails(2, cause).out, "");
    }
}
