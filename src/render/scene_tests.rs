//! The window's picture at other sizes, and in other scripts.

use std::cell::RefCell;
use std::rc::Rc;

use ab_glyph::FontVec;

use super::{Clickable, FontSource, Scene};
use crate::computer::machine::KEYBOARD;
use crate::computer::memory::Model;
use crate::workbench::session::tests::TestSession;
use crate::workbench::session::{Action, Speed};

const BLACKJACK: &str = include_str!("../../programs/blackjack.bas");

fn drawn(session: &TestSession, size: (usize, usize)) -> Scene {
    let mut scene = Scene::new(1.0, Model::Pc1211).unwrap();
    scene.resize(size);
    scene.draw(&session.view(), None, false);
    scene
}

/// What clicks all over the picture do, each once.
fn clickable(scene: &Scene) -> Vec<Action> {
    let (width, height) = scene.size();
    let mut found = Vec::new();
    for y in (0..height).step_by(4) {
        for x in (0..width).step_by(4) {
            found.extend(scene.action_at((x as f32, y as f32)).filter(|new| !found.contains(new)));
        }
    }
    found
}

#[test]
fn a_larger_window_shows_more_lines_and_a_smaller_one_still_shows_some() {
    let session = TestSession::debugging(BLACKJACK);
    let [small, usual, large] = [(480, 360), (1024, 698), (1400, 1100)].map(|size| {
        let actions = clickable(&drawn(&session, size));
        actions.iter().filter(|action| matches!(action, Action::Click(Clickable::Line(_)))).count()
    });
    assert!(3 <= small && small < usual && usual < large, "{small} {usual} {large}");
}

#[test]
fn every_key_stays_within_reach_at_any_useful_size() {
    let session = TestSession::running(BLACKJACK, Speed::Max);
    for size in [(480, 360), (1500, 420), (500, 1000)] {
        let actions = clickable(&drawn(&session, size));
        assert!(KEYBOARD.iter().all(|cap| actions.contains(&Action::Press(cap.key))), "{size:?}");
    }
}

#[test]
fn every_square_of_a_board_can_be_clicked_in_reading_order() {
    let session = TestSession::running(include_str!("../../programs/othello.bas"), Speed::Max);
    let wanted: Vec<Action> = (0..64)
        .map(|index| Clickable::Square { row: 1 + index / 8, column: 1 + index % 8 })
        .map(Action::Click)
        .collect();
    for size in [(640, 480), (1024, 698), (1400, 1100)] {
        let mut actions = clickable(&drawn(&session, size));
        actions.retain(|action| matches!(action, Action::Click(_)));
        assert_eq!(actions, wanted, "{size:?}");
    }
}

#[test]
fn the_picture_fills_even_a_useless_size_and_comes_back_from_it() {
    for session in [TestSession::running(BLACKJACK, Speed::Max), TestSession::debugging(BLACKJACK)]
    {
        let mut scene = drawn(&session, (0, 0));
        let usual_size = scene.size();
        let usual: Vec<u32> = scene.pixels().collect();
        for size in [(1, 1), (2000, 3), (3, 2000), (60, 50), (200, 120), usual_size] {
            scene.resize(size);
            assert!(scene.draw(&session.view(), None, false));
            assert_eq!(scene.pixels().count(), size.0 * size.1);
        }
        assert!(scene.pixels().eq(usual));
    }
}

/// Has one font, with Hebrew but no Japanese, and notes what it is asked for.
struct OneFont(Rc<RefCell<String>>);

impl FontSource for OneFont {
    fn font_for(&mut self, character: char) -> Option<FontVec> {
        self.0.borrow_mut().push(character);
        let font = FontVec::try_from_vec(dejavu::sans_condensed::bold().to_vec()).unwrap();
        super::can_draw(&font, character).then_some(font)
    }
}

#[test]
fn a_font_is_sought_only_when_needed_and_a_missing_one_is_known() {
    let mut pictures: Vec<Vec<u32>> = Vec::new();
    for (text, sought, missing) in
        [("é", "", None), ("אב", "א", None), ("גד", "ג", None), ("月月", "月", Some('月'))]
    {
        let asked = Rc::new(RefCell::new(String::new()));
        let session = TestSession::running(&format!("' Title\n' {text}\n\n10 PRINT 1"), Speed::Max);
        let mut scene = Scene::new(1.0, Model::Pc1211).unwrap();
        scene.set_font_source(Box::new(OneFont(Rc::clone(&asked))));
        scene.draw(&session.view(), None, false);
        assert_eq!(*asked.borrow(), sought);
        assert_eq!(scene.missing_character(), missing);
        let picture = scene.pixels().collect();
        assert!(!pictures.contains(&picture), "{text}");
        pictures.push(picture);
    }
}
