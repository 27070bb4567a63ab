//! Thousands of Mardock hands against a referee that knows only the rules and the screens.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::support::{Game, hand_total, rank_named};

const LISTING: &str = include_str!("../../programs/mardock.bas");

type Card = (u32, String);

fn total(cards: &[Card]) -> u32 {
    hand_total(&cards.iter().map(|card| card.0).collect::<Vec<_>>())
}

struct Referee {
    game: Game,
    screens: VecDeque<String>,
    random: Xoshiro256PlusPlus,
    /// What the player has, stakes aside.
    money: f64,
    /// Cards of earlier rounds since the last shuffle, and those of this round.
    discarded: BTreeSet<Card>,
    table: BTreeSet<Card>,
    shuffled_this_round: bool,
    seen: BTreeMap<&'static str, usize>,
}

impl Referee {
    fn note(&mut self, what: &'static str) {
        *self.seen.entry(what).or_default() += 1;
    }

    fn next_screen(&mut self) -> String {
        let screen = self.screens.pop_front().expect("another screen");
        if screen == "SHUFFLE" {
            self.shuffled_this_round = true;
            return self.next_screen();
        }
        screen.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn expect(&mut self, screen: &str) {
        assert_eq!(self.next_screen(), screen);
    }

    fn answer(&mut self, text: impl ToString) {
        assert!(self.screens.is_empty(), "{:?}", self.screens);
        self.screens = self.game.answer(text).into();
    }

    /// Reads the next card of `hand`. It is `known`, or else must be fresh from the deck.
    fn card(&mut self, owner: &str, hand: &mut Vec<Card>, known: Option<&Card>) {
        let screen = self.next_screen().replace('=', " ");
        let [who, rank, suit, shown] = screen.split_whitespace().collect::<Vec<_>>()[..] else {
            panic!("{screen}")
        };
        let card = (rank_named(rank), suit.to_owned());
        assert!(["SPADE", "HEART", "CLUB", "DIAMOND"].contains(&suit));
        match known {
            Some(known) => assert_eq!(card, *known),
            None => {
                assert!(self.table.insert(card.clone()), "{card:?} is on the table already");
                assert!(
                    self.shuffled_this_round || !self.discarded.contains(&card),
                    "{card:?} repeats"
                );
            }
        }
        hand.push(card);
        assert_eq!((who, shown.parse()), (owner, Ok(total(hand))));
    }

    fn settle(&mut self, stake: f64, times: f64, what: &'static str) {
        let amount = (stake * times).abs();
        let amount = if amount.fract() == 0.0 { format!("{amount}.") } else { amount.to_string() };
        match times {
            0.0 => self.expect("A TIE"),
            ..0.0 => self.expect(&format!("YOU LOSE {amount}")),
            _ => self.expect(&format!("YOU WIN {amount}")),
        }
        self.money += stake * (1.0 + times);
        self.note(what);
    }

    fn choose(&mut self, hand: &[Card]) -> &'static str {
        let is_pair = hand.len() == 2 && hand[0].0 == hand[1].0;
        match self.random.random_range(0..10) {
            0..7 if is_pair => "P",
            0..7 => {
                if total(hand) < 16 {
                    "H"
                } else {
                    "S"
                }
            }
            _ => ["H", "S", "D", "P", "R", "E", "E", "X"][self.random.random_range(0..8)],
        }
    }

    /// Plays hand `index`, adding to `firsts` when it is split. Returns it and its stake if it stands.
    fn play_hand(
        &mut self,
        index: usize,
        firsts: &mut Vec<Option<Card>>,
        bet: f64,
        up: u32,
    ) -> Option<(Vec<Card>, f64)> {
        if firsts.len() > 1 {
            self.expect(&format!("HAND {}", index + 1));
        }
        let mut hand = Vec::new();
        let mut stake = bet;
        self.card("YOU", &mut hand, firsts[index].clone().as_ref());
        self.card("YOU", &mut hand, None);
        while total(&hand) < 21 && stake == bet || total(&hand) == 21 {
            self.expect(&format!("YOU {} DEALER {up}", total(&hand)));
            self.expect("HIT? (H S D P R E)");
            let play = self.choose(&hand);
            self.answer(play);
            let can_afford = self.money >= bet;
            match play {
                "S" => break,
                "H" if stake == bet => self.card("YOU", &mut hand, None),
                "D" if hand.len() == 2 && can_afford => {
                    self.money -= bet;
                    stake = 2.0 * bet;
                    self.card("YOU", &mut hand, None);
                    self.note("double");
                }
                "P" if hand.len() == 2 && hand[0].0 == hand[1].0 && can_afford => {
                    self.money -= bet;
                    self.note(if firsts.len() > 1 { "split again" } else { "split" });
                    firsts[index] = Some(hand[0].clone());
                    firsts.push(Some(hand[1].clone()));
                    return self.play_hand(index, firsts, bet, up);
                }
                "R" if hand.len() == 2 && firsts.len() == 1 => {
                    self.settle(stake, -0.5, "surrender");
                    return None;
                }
                "E" if total(&hand) == 21 => {
                    self.settle(stake, 1.0, "even money");
                    return None;
                }
                _ => {
                    self.expect("NOT NOW");
                    self.note(if play == "D" && hand.len() == 2 {
                        "cannot afford"
                    } else {
                        "refused"
                    });
                }
            }
        }
        if total(&hand) > 21 {
            self.expect("BUST");
            self.settle(stake, -1.0, "bust");
            return None;
        }
        Some((hand, stake))
    }

    fn play_round(&mut self, bet: f64) {
        self.answer(bet);
        self.money -= bet;
        let mut dealer = Vec::new();
        self.card("DEALER", &mut dealer, None);
        let mut firsts = vec![None];
        let mut hands = Vec::new();
        while hands.len() < firsts.len() {
            hands.push(self.play_hand(hands.len(), &mut firsts, bet, total(&dealer)));
        }
        let up = dealer.remove(0);
        self.card("DEALER", &mut dealer, Some(&up));
        self.card("DEALER", &mut dealer, None);
        while hands.iter().any(Option::is_some) && total(&dealer) < 17 {
            self.card("DEALER", &mut dealer, None);
        }
        for (index, (hand, stake)) in
            hands.into_iter().enumerate().filter_map(|(index, hand)| Some((index, hand?)))
        {
            if firsts.len() > 1 {
                self.expect(&format!("HAND {}", index + 1));
            }
            let is_top_pair = BTreeSet::from_iter(hand.clone())
                == [(1, "SPADE".into()), (11, "SPADE".into())].into();
            match (total(&hand), Some(total(&dealer)).filter(|&theirs| theirs <= 21)) {
                (mine, Some(theirs)) if mine < theirs => self.settle(stake, -1.0, "loss"),
                (mine, Some(theirs)) if mine == theirs => self.settle(stake, 0.0, "tie"),
                _ if is_top_pair => self.settle(stake, 11.0, "ace and jack of spades"),
                (21, _) => {
                    self.settle(stake, 1.5, if hand.len() > 2 { "21 of many" } else { "21 of two" })
                }
                _ => self.settle(stake, 1.0, "win"),
            }
        }
        self.clear_table();
    }

    /// The deck is shuffled only when all 52 cards have been dealt, and the table stays out of it.
    fn clear_table(&mut self) {
        let table = std::mem::take(&mut self.table);
        if std::mem::take(&mut self.shuffled_this_round) && !self.discarded.is_empty() {
            assert_eq!(self.discarded.union(&table).count(), 52);
            self.discarded.clear();
            self.note("shuffle");
        }
        self.discarded.extend(table);
    }
}

#[test]
fn every_play_and_payout_occurs_and_no_card_repeats_between_shuffles() {
    let mut seen = BTreeMap::new();
    for seed in 0..80 {
        let mut game = Game::new(LISTING, &format!("U={},A$(27)=\"STALE\"", seed * 997));
        let screens = game.screens().into();
        let (random, (discarded, table)) =
            (Xoshiro256PlusPlus::seed_from_u64(seed), Default::default());
        let mut referee = Referee {
            game,
            screens,
            random,
            money: 1000.0,
            discarded,
            table,
            shuffled_this_round: false,
            seen,
        };
        referee.expect("MARDOCK");
        for round in 0..200 {
            let money = referee.next_screen();
            assert_eq!(money.strip_prefix("MONEY ").unwrap().parse(), Ok(referee.money));
            if referee.money == 0.0 {
                referee.expect("GAME OVER");
                referee.note("game over");
                break;
            }
            referee.expect("BET?");
            for bad in [0.0, referee.money + 1.0].into_iter().filter(|_| round == 0) {
                referee.answer(bad);
                referee.expect("BET?");
            }
            referee.play_round(if round >= 198 { referee.money } else { f64::from(1 + round % 3) });
        }
        seen = referee.seen;
    }
    assert!(seen.len() == 16 && seen.values().all(|&count| count >= 3), "{seen:#?}");
}
