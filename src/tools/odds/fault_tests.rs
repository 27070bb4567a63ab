//! Games with exact values, each of a kind on which a plain Monte Carlo estimate is wrong.
//!
//! `PC1211_SEEDS=100 cargo test --release --lib fault_tests -- --nocapture` plays more seeds, and
//! prints how many intervals have held.

use super::tests::{odds_of_listing, options, replies};
use super::{Doubt, Odds, OddsOptions};

/// Each leaves a fraction in R, and is seeded by U. The first is the usual one.
const GENERATORS: [&str; 4] = [
    "U=997U+[PI],U=U-INT U,R=U",
    "U=9821U+.211327,U=U-INT U,R=U",
    "U=(U+[PI])^5,U=U-INT U,R=U",
    "U=23U,U=U-([E]8+1)*INT(U/([E]8+1)),R=U/[E]8",
];
const COIN: &str = "' @round\n10 GOSUB 900:W=W+2*(R<.5)-1:GOTO 10";

fn listing(body: &str, generator: &str) -> String {
    format!("' @random U\n{body}\n900 {generator}:RETURN")
}

fn odds(body: &str, options: &OddsOptions) -> Odds {
    odds_of_listing(&listing(body, GENERATORS[0]), options).unwrap()
}

/// The reports of several seeds.
fn reports(text: &str, mut options: OddsOptions) -> Vec<Odds> {
    let seeds = std::env::var("PC1211_SEEDS").map_or(4, |seeds| seeds.parse().unwrap());
    let report = |seed| {
        options.setup.seed = seed;
        odds_of_listing(text, &options).unwrap()
    };
    (0..seeds).map(report).collect()
}

/// Returns how many intervals are withheld. None may miss `truth` by more than chance allows.
#[track_caller]
fn withheld(name: &str, reports: &[Odds], truth: f64) -> usize {
    let errors: Vec<f64> =
        reports.iter().filter_map(|it| Some((it.mean - truth).abs() / it.margin?)).collect();
    let held = errors.iter().filter(|&&error| error <= 1.0).count();
    let withheld = reports.len() - errors.len();
    println!("{name}: {held} held, {withheld} withheld, {} missed", errors.len() - held);
    assert!(errors.iter().all(|&error| error < 2.0), "{name}: {errors:?}");
    assert!(errors.len() - held <= 1 + reports.len() / 10, "{name}: {errors:?}");
    withheld
}

#[track_caller]
fn assert_right(name: &str, text: &str, options: OddsOptions, truth: f64) {
    let reports = reports(text, options);
    let doubts: Vec<_> = reports.iter().flat_map(|odds| &odds.doubts).collect();
    assert!(withheld(name, &reports, truth) <= reports.len() / 50, "{name}: {doubts:?}");
}

#[track_caller]
fn assert_withheld(name: &str, body: &str, rounds: u64, truth: f64, is_cause: fn(&Doubt) -> bool) {
    let reports = reports(&listing(body, GENERATORS[0]), options("W", &[], "", rounds));
    assert!(withheld(name, &reports, truth) >= reports.len() - reports.len() / 10, "{name}");
    for odds in reports.iter().filter(|odds| odds.margin.is_none()) {
        assert!(is_cause(&odds.doubts[0]), "{name}: {:?}", odds.doubts);
        let text = odds.verdict().join(" ");
        assert!(text.starts_with(&odds.notes()[0]) && !text.contains("player"), "{text}");
    }
}

#[test]
fn a_fair_coin_is_fair_on_each_usual_generator_however_its_games_end() {
    let whole_runs = "10 GOSUB 900:W=2*(R<.5)-1:END";
    let often_ends =
        "' @round\n10 GOSUB 900:W=W+2*(R<.5)-1:GOSUB 900:IF 1000R-INT 1000R<.3 END\n20 GOTO 10";
    for generator in GENERATORS {
        for (name, body) in
            [("endless", COIN), ("whole runs", whole_runs), ("often ends", often_ends)]
        {
            assert_right(
                &format!("{name}, {generator}"),
                &listing(body, generator),
                options("W", &[], "", 20_000),
                0.0,
            );
        }
    }
}

/// Within 800 rounds, the fifth power takes many different seeds into one sequence.
#[test]
fn long_games_on_a_generator_that_merges_its_seeds_are_not_copies_of_each_other() {
    let five_draws = "' @round\n10 FOR I=1 TO 5:GOSUB 900:NEXT I:W=W+2*(R<.5)-1:GOTO 10";
    let odds =
        odds_of_listing(&listing(five_draws, GENERATORS[2]), &options("W", &[], "", 100_000))
            .unwrap();
    assert!(
        odds.notes().is_empty() && odds.mean.abs() < 0.01 && odds.margin.unwrap() < 0.0075,
        "{odds:?}"
    );
}

#[test]
fn nor_are_they_if_each_round_uses_the_draw_of_the_round_before() {
    let late_draw = "' @round\n10 W=W+2*(U<.5)-1:FOR I=1 TO 5:GOSUB 900:NEXT I:GOTO 10";
    let text = listing(late_draw, GENERATORS[2]);
    let odds = odds_of_listing(&text, &options("W", &[], "", 100_000)).unwrap();
    assert!(
        odds.notes().is_empty() && odds.mean.abs() < 0.01 && odds.margin.unwrap() < 0.0075,
        "{odds:?}"
    );
}

#[test]
fn a_choice_is_judged_by_what_it_costs_in_later_rounds() {
    let next_round =
        "' @round\n10 GOSUB 900:W=W-5D+2*(R<.5)-1,D=0,C=INT 3R\n20 INPUT A:W=W+A,D=A:GOTO 10";
    let third_round = next_round.replace("D=0", "D=E,E=F").replace("D=A", "F=A");
    for (name, body) in [("next round", next_round), ("third round", &third_round)] {
        let options = options("W", &["?=1|0"], "C", 4000);
        assert_eq!(replies(&odds(body, &options)), "000");
        assert_right(name, &listing(body, GENERATORS[0]), options, 0.0);
    }
}

#[test]
fn a_table_that_a_fixed_reply_beats_is_not_called_the_best() {
    // The bill comes 40 rounds later, which is further than a rollout looks.
    let far_off = "' @round\n10 GOSUB 900:I=I+1-40*(I=40),W=W-5A(30+I),C=R<.5\n20 INPUT A:W=W+A,A(30+I)=A:GOTO 10";
    let odds = odds(far_off, &options("W", &["?=1|0"], "C", 4000));
    assert!(
        matches!(&odds.doubts[0], Doubt::Beaten { reply, mean: 0.0, .. } if reply == "0"),
        "{odds:?}"
    );
    assert!(
        odds.margin.is_none()
            && !odds.report().to_text().to_lowercase().contains("the best replies")
    );
}

/// Calling the commoner colour of what is left of five red and five black is worth 193/630 a card.
#[test]
fn few_rounds_estimate_the_same_as_many() {
    let deck = "' @round\n10 IF X+Y=0 LET X=5,Y=5\n20 INPUT A:GOSUB 900:C=R*(X+Y)<X,X=X-C,Y=Y-1+C,W=W+2*(A=C)-1:GOTO 10";
    let text = listing(deck, GENERATORS[0]);
    for rounds in [1000, 30_000] {
        assert_right(
            &format!("deck, {rounds} rounds"),
            &text,
            options("W", &["?=X>Y"], "", rounds),
            193.0 / 630.0,
        );
    }
    assert_right("deck, learnt", &text, options("W", &["?=1|0"], "X,Y", 1000), 193.0 / 630.0);
}

#[test]
fn a_jackpot_that_grows_for_longer_than_a_game_gets_no_interval() {
    let jackpot = "' @round\n10 J=J+1,W=W-1:GOSUB 900:IF R<.002 LET W=W+J,J=0\n20 GOTO 10";
    assert_withheld("jackpot, many rounds", jackpot, 30_000, 0.0, |doubt| {
        matches!(doubt, Doubt::Drift(_))
    });
    assert_withheld("jackpot, few rounds", jackpot, 2000, 0.0, |doubt| {
        matches!(doubt, Doubt::Drift(_) | Doubt::HeavyTail)
    });
}

#[test]
fn a_prize_that_never_came_withholds_the_interval_however_it_is_written() {
    for (name, prize) in [
        ("behind IF", "IF R<[E]-6 LET W=W+3[E]6"),
        ("behind a jump", "IF R>=[E]-6 GOTO 10\n25 W=W+3[E]6"),
        ("as a product", "W=W+3[E]6*(R<[E]-6)"),
        ("through a cell", "P=0:IF R<[E]-6 LET P=3[E]6\n25 W=W+P"),
    ] {
        let body = format!("' @round\n10 GOSUB 900:W=W-2*(R<.5)\n20 {prize}\n30 GOTO 10");
        assert_withheld(name, &body, 10_000, 2.0, |doubt| {
            matches!(doubt, Doubt::UnseenPrize { .. } | Doubt::HeavyTail)
        });
    }
}

#[test]
fn a_write_that_the_way_of_playing_avoids_costs_no_interval() {
    let body = "' @round\n10 A$=\"\":INPUT A$:IF A$=\"ALL\" LET W=W+[E]6\n20 GOSUB 900:IF W<0 LET W=[E]6\n\
                30 T=1+INT 6R:IF T>6 LET W=W-1\n40 W=W+T:GOTO 10";
    assert_right(
        "avoided writes",
        &listing(body, GENERATORS[0]),
        options("W", &["?=NO"], "", 5000),
        3.5,
    );
}

/// Each of the 24 tosses is worth a half, and the last pot 1.
#[test]
fn a_doubling_pot_gets_no_interval() {
    let pot = "' @round\n10 P=1:FOR I=1 TO 24:GOSUB 900:IF R<.5 GOTO 30\n20 P=2P:NEXT I\n30 W=W+P:GOTO 10";
    assert_withheld("doubling pot", pot, 20_000, 13.0, |doubt| *doubt == Doubt::HeavyTail);
}

#[test]
fn a_table_gains_nothing_from_draws_that_tell_nothing() {
    let call = "5 U=[SQR](U+.5)\n10 GOSUB 900:A=INT 30R:GOSUB 900:B=INT 30R:INPUT C:GOSUB 900:W=2*(C=(R<.5))-1:END";
    let options = options("W", &["?=0|1"], "A,B", 10_000);
    assert_right(
        "idle facts",
        &listing(call, "U=821U+.2113249,U=U-INT U,R=U"),
        options.clone(),
        0.0,
    );
    let small =
        listing(&call.replace("[SQR](U+.5)", "INT U"), "U=421U+1663,U=U-7875*INT(U/7875),R=U/7875");
    assert_eq!(odds_of_listing(&small, &options).unwrap().doubts, [Doubt::Memorised]);
}

#[test]
fn a_large_score_costs_no_precision() {
    let body = "10 GOSUB 900:W=[E]7+(R<.5):END";
    assert_right(
        "large score",
        &listing(body, GENERATORS[0]),
        options("W", &[], "", 10_000),
        1e7 + 0.5,
    );
}

#[test]
fn a_short_cycle_is_told_even_beside_a_count_of_the_rounds() {
    let text = listing(&COIN.replace("W=W+", "N=N+1,W=W+"), "U=U+1,U=U-7*INT(U/7),R=U/7");
    let odds = odds_of_listing(&text, &options("W", &[], "", 20_000)).unwrap();
    assert_eq!(odds.doubts, [Doubt::FewGames(7)]);
    assert!(odds.warnings[0].contains("cycles as short as 7 rounds"), "{odds:?}");
}

#[test]
fn a_mean_of_nothing_is_told_plainly() {
    let odds = odds(
        "5 FOR I=-1 TO 1\n' @round\n10 GOSUB 900:W=W+I:NEXT I:END",
        &options("W", &[], "", 3000),
    );
    assert_eq!(
        odds.verdict()[0],
        "Played this way, a round changes the score by 0 on average, and every game had just that average. The game is even."
    );
}

/// Stopping on 1 or 2, and then on 1 to 3, is best.
#[test]
fn with_lowest_the_table_seeks_a_low_score_and_the_figures_keep_their_sign() {
    let throws = "' @lowest\n10 FOR I=1 TO 3:GOSUB 900:D=1+INT 6R:IF I=3 END\n20 INPUT A$:IF A$=\"N\" END\n30 NEXT I";
    let odds = odds(throws, &options("D", &["?=Y|N"], "I,D", 10_000));
    assert_eq!(replies(&odds), "NNYYYYNNNYYY");
    assert!(
        (odds.mean - 7.0 / 3.0).abs() < 0.05 && odds.play.iter().all(|it| it.gain > 0.0),
        "{odds:?}"
    );
}

#[test]
fn no_batch_runs_far_past_its_budget_when_the_table_makes_rounds_endless() {
    let text = "10 INPUT \"X\";A:V=1-V:IF A=1 LET W=W+1:GOTO 10";
    let (mut study, game) =
        super::tests::study_of_listing(text, &options("W", &["X=1|2"], "V", 100));
    for _ in 0..3 {
        let wave = study.next_wave().unwrap();
        for (index, &batch) in wave.batches.iter().enumerate() {
            let tally = game.play(batch, &wave.table).unwrap();
            assert!(tally.work < 20_000_000, "{}", tally.work);
            study.take(index, Ok(tally)).unwrap();
        }
    }
}
