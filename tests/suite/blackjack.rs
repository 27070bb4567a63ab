//! The blackjack listing: what it quotes, and whether it pays what the rules say.

use std::collections::{BTreeMap, HashSet};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::support::{Desk, Game, hand_total, rank_named};

const LISTING: &str = include_str!("../../programs/blackjack.bas");

/// From Tetsuo Sugiyama's listing of 1981, as quoted by the blog TOY VOX.
const QUOTED: &str = "
600 IF Y=1 LET A(Z)=A(Z)+11:A(A(35))=A(A(35))+1:GOTO 630
610 IF Y>9 LET A(Z)=A(Z)+10:GOTO 630
620 A(Z)=A(Z)+Y
630 IF A(Z)<22 GOTO 690
640 IF A(Z-3)=0 GOTO 690
650 A(Z)=A(Z)-10:A(Z-3)=A(Z-3)-1:GOTO 630
690 RETURN
";

#[test]
fn the_seven_lines_stand_character_for_character() {
    assert!(LISTING.contains(QUOTED));
    assert!(Desk::new().run("list blackjack", "").out.contains(QUOTED));
}

#[test]
fn the_described_lines_have_their_numbers() {
    for start in [
        "10 \"A\"PAUSE",
        "20 GOSUB 700",
        "40 FOR P=25 TO 34",
        "60 PAUSE",
        "70 INPUT",
        "80 IF",
        "90 P=14",
        "100 GOSUB 500",
        "500 U=",
        "510 IF",
        "520 Z=33+A(30)",
        "530 A(35)=28+A(30)",
        "540 A((Z-19)+A(Z))=Y:Z=31+A(30)",
        "700 A$=",
        "710 ",
        "790 RETURN",
    ] {
        assert!(LISTING.lines().any(|line| line.starts_with(start)), "{start}");
    }
}

/// The last hand shown after `owner`, whose total must be right.
fn hand(screens: &[String], owner: &str) -> Option<Vec<u32>> {
    let (cards, shown) =
        screens.iter().rev().find_map(|screen| screen.strip_prefix(owner)?.split_once('='))?;
    let ranks: Vec<u32> = cards.split_whitespace().map(rank_named).collect();
    assert_eq!(shown.trim().parse(), Ok(hand_total(&ranks)), "{screens:?}");
    Some(ranks)
}

/// The outcome, and how many times the bet it pays.
fn score(player: &[u32], dealer: Option<&[u32]>) -> (&'static str, f64) {
    let is_natural = |cards: &[u32]| cards.len() == 2 && hand_total(cards) == 21;
    let Some(dealer) = dealer else {
        assert!(hand_total(player) > 21, "the dealer must play");
        return ("bust", -1.0);
    };
    assert!(hand_total(player) <= 21 && player.len() <= 5);
    if is_natural(player) {
        assert_eq!(dealer.len(), 2);
        return if is_natural(dealer) { ("both natural", 0.0) } else { ("natural", 9.0) };
    }
    assert!(hand_total(&dealer[..dealer.len() - 1]) < 17, "drew on 17: {dealer:?}");
    assert!(hand_total(dealer) >= 17 || dealer.len() == 6, "stood under 17: {dealer:?}");
    match (hand_total(player), hand_total(dealer)) {
        (_, 22..) => ("dealer bust", 1.0),
        (mine, theirs) if mine > theirs => ("win", 1.0),
        (mine, theirs) if mine == theirs => ("tie", 0.0),
        _ => ("loss", -1.0),
    }
}

#[test]
fn thousands_of_hands_pay_what_a_separate_scorer_says() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1981);
    let mut seen = BTreeMap::new();
    for seed in 0..60 {
        let mut game = Game::new(LISTING, &format!("U={},V={seed}", seed * 1237));
        let mut money = 1000.0;
        game.screens();
        for _ in 0..200 {
            let bet = random.random_range(1..=4);
            let stands_on = random.random_range(12..=22);
            let mut screens = game.answer(bet);
            while screens.last().unwrap().contains("HIT") {
                let hits = hand_total(&hand(&screens, "YOU ").unwrap()) < stands_on;
                screens.extend(game.answer(if hits { "H" } else { "S" }));
            }
            let player = hand(&screens, "YOU ").unwrap();
            let dealer = hand(&screens, "DEALER ");
            let (outcome, times) = score(&player, dealer.as_deref());
            money += times * f64::from(bet);
            assert_eq!(game.number('W'), money, "{screens:?}");
            assert_eq!(screens[screens.len() - 2], format!("MONEY {money}."));
            let verdict = &screens[screens.len() - 3];
            let amount = (times * f64::from(bet)).abs();
            let expected =
                [format!("YOU LOSE {amount}."), "A TIE".into(), format!("YOU WIN {amount}.")];
            assert_eq!(*verdict, expected[(times.clamp(-1.0, 1.0) + 1.0) as usize]);
            assert_eq!(screens.iter().filter(|screen| screen.contains("BET")).count(), 1);
            *seen.entry(outcome).or_insert(0) += 1;
            *seen.entry("five cards").or_insert(0) += i32::from(player.len() == 5);
            *seen.entry("dealer's six").or_insert(0) +=
                i32::from(dealer.is_some_and(|cards| cards.len() == 6));
        }
    }
    assert!(seen.len() == 9 && seen.values().all(|&count| count > 5), "{seen:?}");
}

#[test]
fn a_bad_bet_is_asked_again_and_the_game_ends_with_the_money() {
    let mut game = Game::new(LISTING, "U=1");
    game.screens();
    for bet in ["0", "-5", "1001", ""] {
        assert_eq!(game.answer(bet), ["YOUR BET?"]);
    }
    while !game.is_over {
        let mut screens = game.answer("W");
        while screens.last().unwrap().contains("HIT") {
            screens = game.answer("H");
        }
    }
    assert_eq!(game.number('W'), 0.0);
}

#[test]
fn the_generator_is_even_and_has_no_short_cycle_from_any_kind_of_seed() {
    let from = |number: &str| LISTING.lines().find(|line| line.starts_with(number)).unwrap();
    let dealer = format!(
        "1 GOSUB 720\n2 GOSUB 500:INPUT A:GOTO 2\n{}\n{}\n520 RETURN\n{}\n790 RETURN",
        from("500 "),
        from("510 "),
        from("720 ")
    );
    for seed in ["U=0,V=0", "U=99999,V=9972", "U=-.5,V=[PI]", "U=9876543210,V=[E]50"] {
        let mut game = Game::new(&dealer, seed);
        game.screens();
        let (mut pairs, mut states) = ([[0.0_f64; 13]; 13], HashSet::new());
        const DRAWS: usize = 33_800;
        for _ in 0..DRAWS {
            let previous = game.number('Y') as usize;
            game.answer(1);
            pairs[previous - 1][game.number('Y') as usize - 1] += 1.0;
            assert!(
                states.insert((game.number('U') as u64, game.number('V') as u64)),
                "{seed} repeats"
            );
        }
        let expected = DRAWS as f64 / 169.0;
        let chi_square: f64 =
            pairs.iter().flatten().map(|count| (count - expected).powi(2) / expected).sum();
        // With 168 degrees of freedom, a fair source passes 245 once in 10,000 times.
        assert!(chi_square < 245.0, "{seed}: {chi_square}");
    }
}

#[test]
fn one_seed_gives_one_game_and_no_seed_is_a_fresh_one_that_is_shown() {
    let desk = Desk::new();
    let play = "10\nS\n10\nS\n10\nS\n";
    let seeded = desk.run("run blackjack --seed 3", play).succeeds();
    assert_eq!(seeded.lines()[3..5], ["DEALER K", "YOU 6 7      = 13"]);
    assert_ne!(seeded.out, desk.run("run blackjack --seed 4", play).out);

    let first = desk.run("run blackjack", play);
    let second = desk.run("run blackjack", play);
    assert_ne!(first.err, second.err);
    assert_eq!(desk.run(&format!("run blackjack --{}", first.err), play).out, first.out);
}
