//! The exact worth of our blackjack with fair draws, worked out without any BASIC.
//!
//! Always standing is worth 0.178 of the bet, hitting below 17 is worth 0.285, and perfect play 0.317.

/// What the player has in hand.
#[derive(Clone, Copy)]
pub struct Hand {
    pub total: u32,
    /// Those that still count 11.
    pub aces: u32,
    cards: u32,
}

impl Hand {
    const EMPTY: Self = Self { total: 0, aces: 0, cards: 0 };

    /// `card` is from 1 for an ace to 13 for a king.
    fn with(self, card: u32) -> Self {
        let points = if card == 1 { 11 } else { card.min(10) };
        let mut hand = Self {
            total: self.total + points,
            aces: self.aces + u32::from(card == 1),
            cards: self.cards + 1,
        };
        while hand.total > 21 && hand.aces > 0 {
            hand.total -= 10;
            hand.aces -= 1;
        }
        hand
    }
}

fn on_average(worth: impl Fn(u32) -> f64) -> f64 {
    (1..=13).map(worth).sum::<f64>() / 13.0
}

/// The chance of each final total of the dealer's, where 22 is any bust.
fn dealer_totals(hand: Hand, chance: f64, totals: &mut [f64; 23]) {
    if hand.total >= 17 || hand.cards == 6 {
        totals[hand.total.min(22) as usize] += chance;
    } else {
        (1..=13).for_each(|card| dealer_totals(hand.with(card), chance / 13.0, totals));
    }
}

/// `hits` gets the hand and the up card. Where it gives `None`, the better choice is made.
pub fn worth(pay_for_21: f64, hits: &dyn Fn(Hand, u32) -> Option<bool>) -> f64 {
    on_average(|up_card| {
        let dealer = Hand::EMPTY.with(up_card);
        let mut totals = [0.0; 23];
        dealer_totals(dealer, 1.0, &mut totals);
        on_average(|first| {
            on_average(|second| match Hand::EMPTY.with(first).with(second) {
                Hand { total: 21, .. } => {
                    on_average(|card| if dealer.with(card).total == 21 { 0.0 } else { pay_for_21 })
                }
                hand => play(hand, &totals, &|hand| hits(hand, up_card)),
            })
        })
    })
}

fn play(hand: Hand, dealer: &[f64; 23], hits: &dyn Fn(Hand) -> Option<bool>) -> f64 {
    let result =
        |total: u32| if total > 21 { 1.0 } else { f64::from(hand.total.cmp(&total) as i8) };
    let stand = || dealer.iter().zip(0..).map(|(chance, total)| chance * result(total)).sum();
    let hit = || on_average(|card| play(hand.with(card), dealer, hits));
    match hand {
        Hand { total: 22.., .. } => -1.0,
        Hand { total: 21, .. } | Hand { cards: 5, .. } => stand(),
        _ => match hits(hand) {
            Some(true) => hit(),
            Some(false) => stand(),
            None => hit().max(stand()),
        },
    }
}

#[test]
fn the_referee_gives_the_known_values() {
    let thousandths = |worth: f64| (1000.0 * worth).round();
    assert_eq!(thousandths(worth(9.0, &|_, _| Some(false))), 178.0);
    assert_eq!(thousandths(worth(9.0, &|hand, _| Some(hand.total < 17))), 285.0);
    assert_eq!(thousandths(worth(9.0, &|_, _| None)), 317.0);
    assert_eq!(thousandths(worth(1.5, &|_, _| None)), -21.0);
}
