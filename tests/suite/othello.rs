//! Whole games of Othello against a referee that shares nothing with the listing.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::support::Game;

const LISTING: &str = include_str!("../../programs/othello.bas");

struct Referee {
    /// By move number: row, then column. The margin stays empty.
    board: [char; 100],
    turn: char,
}

impl Referee {
    fn new() -> Self {
        let mut board = ['.'; 100];
        (board[44], board[55], board[45], board[54]) = ('W', 'W', 'B', 'B');
        Self { board, turn: 'B' }
    }

    fn other(&self) -> char {
        if self.turn == 'B' { 'W' } else { 'B' }
    }

    fn flips(&self, square: i32) -> Vec<usize> {
        let is_on_board = (1..=8).contains(&(square / 10)) && (1..=8).contains(&(square % 10));
        if !is_on_board || self.board[square as usize] != '.' {
            return Vec::new();
        }
        let ray = |direction: i32| {
            let at = move |distance: i32| (square + distance * direction) as usize;
            let length = (1..).find(|&distance| self.board[at(distance)] != self.other()).unwrap();
            let is_bracketed = self.board[at(length)] == self.turn;
            (1..if is_bracketed { length } else { 0 }).map(at)
        };
        [-11, -10, -9, -1, 1, 9, 10, 11].into_iter().flat_map(ray).collect()
    }

    fn legal_moves(&self) -> Vec<i32> {
        (11..=88).filter(|&square| !self.flips(square).is_empty()).collect()
    }

    fn count(&self, colour: char) -> usize {
        self.board.iter().filter(|&&stone| stone == colour).count()
    }

    fn counts(&self) -> String {
        format!("B={}W={}", self.count('B'), self.count('W'))
    }

    fn prompt(&self) -> String {
        format!("{}TOMOVE?", if self.turn == 'B' { "BLACK" } else { "WHITE" })
    }

    /// The screens that must follow an answer, spaces aside.
    fn play(&mut self, square: i32) -> Vec<String> {
        let flips = self.flips(square);
        match square {
            0 => self.turn = self.other(),
            99 => *self = Self::new(),
            _ if flips.is_empty() => return vec!["ILLEGAL:TRYAGAIN".into(), self.prompt()],
            _ => {
                flips
                    .into_iter()
                    .chain([square as usize])
                    .for_each(|stone| self.board[stone] = self.turn);
                self.turn = self.other();
            }
        }
        let can_move = |turn| !Self { turn, ..*self }.legal_moves().is_empty();
        let last = match (self.count('B'), self.count('W')) {
            _ if can_move('B') || can_move('W') => self.prompt(),
            (black, white) if black == white => "ADRAW".into(),
            (black, white) if black > white => format!("BLACKWINS{black}TO{white}"),
            (black, white) => format!("WHITEWINS{white}TO{black}"),
        };
        (square != 0).then(|| self.counts()).into_iter().chain([last]).collect()
    }

    fn picture(&self) -> Vec<String> {
        let rows = (1..=8)
            .map(|row| format!("{row}{}", String::from_iter(&self.board[row * 10 + 1..][..8])));
        ["12345678".into()].into_iter().chain(rows).chain([self.prompt()]).collect()
    }
}

fn squeezed(screens: Vec<String>) -> Vec<String> {
    screens.iter().map(|screen| screen.replace(' ', "")).collect()
}

#[test]
fn whole_games_with_illegal_moves_passes_and_resets_follow_the_referee() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(64);
    let mut endings = std::collections::BTreeSet::new();
    let mut forced_passes = 0;
    for _ in 0..150 {
        let mut game = Game::new(LISTING, "A=0");
        let mut referee = Referee::new();
        assert_eq!(squeezed(game.screens())[1..], [referee.counts(), referee.prompt()]);
        let mut passes_in_a_row = 0;
        while !game.is_over {
            let legal = referee.legal_moves();
            let square = match random.random_range(0..400) {
                _ if passes_in_a_row > 3 => 99,
                _ if legal.is_empty() => 0,
                0 => 99,
                1..8 => 0,
                8..100 => random.random_range(-20..98),
                _ => legal[random.random_range(0..legal.len())],
            };
            passes_in_a_row = if square == 0 { passes_in_a_row + 1 } else { 0 };
            forced_passes += usize::from(legal.is_empty());
            let screens = squeezed(game.answer(square));
            assert_eq!(screens, referee.play(square), "after {square}");
            if game.is_over {
                endings.insert(screens[1][..5].to_owned());
            } else if random.random_range(0..6) == 0 {
                assert_eq!(squeezed(game.answer("")), referee.picture());
            }
        }
    }
    assert_eq!(Vec::from_iter(endings), ["ADRAW", "BLACK", "WHITE"]);
    assert!(forced_passes > 10);
}

#[test]
fn a_move_with_a_fraction_is_illegal() {
    let mut game = Game::new(LISTING, "A=0");
    game.screens();
    assert_eq!(game.answer("34.5"), ["ILLEGAL: TRY AGAIN", "BLACK TO MOVE?"]);
}

#[test]
fn a_wipe_out_and_a_blocked_board_end_the_game() {
    // The shortest game there is, in which white loses every stone.
    let mut game = Game::new(LISTING, "A=0");
    game.screens();
    let screens = [34, 33, 32, 24, 15, 64, 74, 35, 46].map(|square| game.answer(square));
    assert_eq!(squeezed(screens[8].clone()), ["B=13W=0", "BLACKWINS13TO0"]);
    assert!(game.is_over);

    // Black takes white's last stone in the middle, and leaves it one in a corner.
    let mut game = Game::new(LISTING, "A=0");
    game.screens();
    game.machine.assign("A$(63)=\".\",A$(27)=\"W\"").unwrap();
    assert_eq!(squeezed(game.answer(34)), ["B=4W=1", "BLACKWINS4TO1"]);
}
