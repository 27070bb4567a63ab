//! Small games whose odds are known exactly. Each draws from the generator of `DRAW`.

use super::*;
use crate::listing::Listing;

/// Line 900 leaves a fraction in U.
const DRAW: &str = "' @random U\n900 U=821U+.2113249,U=U-INT U:RETURN";
const SEED: &str = "1 U=[SQR](U+.5)";

/// Three throws of a die at most, and the last one counts. Stopping on 5 or 6 and then on 4 to 6
/// is best, and worth 14/3. A round is a whole run.
const THREE_THROWS: &str = "\
10 FOR I=1 TO 3:GOSUB 900:D=1+INT 6U:IF I=3 END
20 INPUT \"AGAIN?\";A$:IF A$=\"N\" END
30 NEXT I";

/// A card from 1 to 9 is shown, and the player bets on the next being higher or lower, or passes
/// for nothing. A tie loses. It is worth (7+5+3+1+0+1+3+5+7)/81 at best.
const HIGH_OR_LOW: &str = "\
' @round
10 GOSUB 900:C=1+INT 9U
20 INPUT \"H, L OR P?\";A$:IF A$=\"P\" GOTO 10
30 IF A$=\"X\" GOTO 20
40 GOSUB 900:Z=1+INT 9U-C:IF A$=\"L\" LET Z=-Z
50 W=W+2*(Z>0)-1:GOTO 10";

pub(super) fn options(score: &str, rules: &[&str], by: &str, rounds: u64) -> OddsOptions {
    OddsOptions {
        score: Some(score.into()),
        answers: rules.iter().map(|rule| AnswerRule::with_names(rule).unwrap()).collect(),
        by: Some(by.into()),
        rounds: Some(rounds),
        ..OddsOptions::default()
    }
}

fn study_of(body: &str, options: &OddsOptions) -> (Study, Game) {
    study_of_listing(&format!("{SEED}\n{body}\n{DRAW}"), options)
}

pub(super) fn study_of_listing(text: &str, options: &OddsOptions) -> (Study, Game) {
    let listing = Listing::parse(text).unwrap();
    let game = || Game::new(&listing, options).unwrap();
    (Study::new(game(), options.rounds), game())
}

fn play_wave(study: &mut Study, game: &Game) -> Option<Result<(), OddsError>> {
    let wave = study.next_wave()?;
    // Last first, since the study must put them in order itself.
    let mut batches = wave.batches.iter().enumerate().rev();
    Some(batches.try_for_each(|(index, &batch)| study.take(index, game.play(batch, &wave.table))))
}

fn odds_of(body: &str, options: &OddsOptions) -> Result<Odds, OddsError> {
    odds_of_listing(&format!("{SEED}\n{body}\n{DRAW}"), options)
}

pub(super) fn odds_of_listing(text: &str, options: &OddsOptions) -> Result<Odds, OddsError> {
    let (mut study, game) = study_of_listing(text, options);
    while let Some(outcome) = play_wave(&mut study, &game) {
        outcome?;
    }
    Ok(study.finish())
}

pub(super) fn replies(odds: &Odds) -> String {
    odds.play.iter().map(|advice| advice.reply.as_str()).collect()
}

#[track_caller]
fn assert_holds(odds: &Odds, truth: f64) {
    let margin = odds.margin.unwrap();
    assert!((odds.mean - truth).abs() < 1.5 * margin && margin < 0.02, "{odds:?} against {truth}");
}

#[test]
fn the_best_time_to_stop_throwing_is_found() {
    let odds = odds_of(THREE_THROWS, &options("D", &["AGAIN=Y|N"], "I,D", 40_000)).unwrap();
    assert_eq!(replies(&odds), "YYYYNNYYYNNN");
    assert_holds(&odds, 14.0 / 3.0);
    assert!(odds.play.iter().all(|advice| !advice.is_close && !advice.is_rare()));
    // With a 4 on the first throw, going on is worth 4.25.
    assert!((odds.play[3].gain - 0.25).abs() < 2.0 * odds.play[3].margin, "{:?}", odds.play[3]);
}

#[test]
fn the_best_bet_is_found_and_a_refused_reply_is_never_advised() {
    let odds = odds_of(HIGH_OR_LOW, &options("W", &["OR P=X|H|L|P"], "C", 40_000)).unwrap();
    assert_eq!(replies(&odds), "HHHHPLLLL");
    assert_holds(&odds, 32.0 / 81.0);
}

/// Halving finds one of five numbers in 2.2 guesses. A poor table guesses the same for ever.
#[test]
fn a_game_that_a_poor_table_makes_endless_is_learnt_all_the_same() {
    let game = "10 GOSUB 900:N=1+INT 5U,L=1,H=5\n20 INPUT G:W=W-1:IF G=N END\n\
                30 IF G<N IF G>=L LET L=G+1\n40 IF G>N IF G<=H LET H=G-1\n50 GOTO 20";
    let odds = odds_of(game, &options("W", &["?=1|2|3|4|5"], "L,H", 40_000)).unwrap();
    assert_holds(&odds, -2.2);
    assert!(odds.learning_rounds > 20_000, "{}", odds.learning_rounds);
}

#[test]
fn a_refusal_that_counts_mistakes_is_a_refusal_even_where_every_other_reply_loses() {
    let game = "' @round\n10 GOSUB 900\n20 INPUT A:IF A=1 LET M=M+1:GOTO 20\n30 W=W-A:GOTO 10";
    let odds = odds_of(game, &options("W", &["?=1|2|3"], "U>.5", 1000)).unwrap();
    assert_eq!((replies(&odds).as_str(), odds.mean), ("22", -2.0));
    let stuck = odds_of(game, &options("W", &["?=1|1"], "U>.5", 1000)).unwrap_err();
    assert_eq!(stuck.to_string(), "line 20 refuses every reply of `?=1|1`, and asks again");
}

#[test]
fn a_reply_that_is_taken_and_leads_to_the_same_situation_is_not_refused() {
    let game = "' @round\n10 Z=0\n20 INPUT A:GOSUB 900:W=W+A:IF A IF U<.5 GOTO 20\n30 GOTO 10";
    let odds = odds_of(game, &options("W", &["?=0|1"], "Z", 100_000)).unwrap();
    assert_eq!(replies(&odds), "1");
    assert_holds(&odds, 2.0);
}

/// In the second game the luck is drawn once, so an interval taken from rounds would be far too narrow.
#[test]
fn about_19_intervals_in_20_hold_the_true_value() {
    let lasting_luck = "5 GOSUB 900:L=U\n' @round\n10 GOSUB 900:W=W+(U<L):GOTO 10";
    let fixed_rules = ["OR P=H if C<5", "OR P=L"];
    for (game, mut options, truth) in [
        (HIGH_OR_LOW, options("W", &fixed_rules, "", 2000), 31.0 / 81.0),
        (lasting_luck, options("W", &[], "", 2000), 0.5),
        (THREE_THROWS, options("D", &["AGAIN=Y if D<5", "AGAIN=N"], "", 500), 83.0 / 18.0),
    ] {
        let holds = |seed: &u64| {
            options.setup.seed = *seed;
            let odds = odds_of(game, &options).unwrap();
            (odds.mean - truth).abs() <= odds.margin.unwrap()
        };
        let held = (0..300).filter(holds).count();
        // Of 300, 285 are expected, with a standard deviation of 3.8.
        assert!((274..=296).contains(&held), "{held} of 300 for {game}");
    }
}

#[test]
fn a_game_that_ends_counts_its_last_round_but_not_a_look_at_the_door() {
    let last_round_ends = "5 FOR I=1 TO 3\n' @round\n10 GOSUB 900:W=W+I:NEXT I:END";
    let door_is_first = "' @round\n10 IF I=3 GOTO 30\n20 I=I+1:GOSUB 900:W=W+I:GOTO 10\n30 END";
    for game in [last_round_ends, door_is_first] {
        let odds = odds_of(game, &options("W", &[], "", 1200)).unwrap();
        assert_eq!(odds.outcomes, [(1.0, 400), (2.0, 400), (3.0, 400)], "{game}");
    }
}

#[test]
fn a_study_that_is_cut_short_while_it_learns_still_counts_some_rounds() {
    let (mut study, game) = study_of(HIGH_OR_LOW, &options("W", &["OR P=H|L"], "C", u64::MAX));
    while study.progress().fraction == 0.0 {
        play_wave(&mut study, &game);
    }
    study.cut_short();
    while play_wave(&mut study, &game).is_some() {}
    let odds = study.finish();
    assert!((2..=20_000).contains(&odds.rounds) && odds.play.len() == 9, "{odds:?}");
    assert!(odds.warnings[0].contains("interrupted"));
}

#[test]
fn a_study_ends_soon_whichever_wave_it_is_cut_short_in() {
    // The first look, looking ahead, nine stages, the pilot, two rivals and the counting.
    for waves in [0, 1, 11, 12, 14] {
        let (mut study, game) = study_of(HIGH_OR_LOW, &options("W", &["OR P=H|L"], "C", u64::MAX));
        (0..waves).for_each(|_| drop(play_wave(&mut study, &game)));
        assert!(study.next_wave().is_some());
        study.cut_short();
        let more = std::iter::from_fn(|| play_wave(&mut study, &game)).take(9).count();
        assert!(more < 9 && study.finish().rounds > 0, "{waves}");
    }
}

#[test]
fn many_different_results_are_kept_in_flat_memory() {
    let odds =
        odds_of("' @round\n10 GOSUB 900:W=U:GOTO 10", &options("W", &[], "", 20_000)).unwrap();
    assert!(
        odds.outcomes.len() < 500 && odds.outcomes.iter().map(|it| it.1).sum::<u64>() == 20_000
    );
    assert_holds(&odds, 0.5);
}
