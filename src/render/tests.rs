//! The terminal's screens as text, and the window's picture by what changes in it.

use std::collections::VecDeque;
use std::iter;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{Clickable, Gesture, Inspector, Scene, View, terminal};
use crate::debug::Debugger;
use crate::debug::tests::{attached, obey};
use crate::machine::{KEYBOARD, Key};
use crate::memory::Model;

static NOTHING: VecDeque<String> = VecDeque::new();

fn view<'all>(debugger: &'all Debugger, inspector: Option<&'all Inspector>) -> View<'all> {
    View {
        debugger,
        lcd: debugger.machine().lcd(),
        hint: "a hint",
        status: "a status".into(),
        notice: None,
        is_beeping: false,
        screens: &NOTHING,
        paper: None,
        shows_help: false,
        inspector,
    }
}

fn after(listing: &str, commands: &[&str], answer: &'static str) -> Debugger {
    let mut debugger = attached(listing);
    for command in commands {
        obey(&mut debugger, command, &mut iter::repeat(answer), 10_000);
    }
    debugger
}

fn blackjack() -> Debugger {
    after(
        include_str!("../../programs/blackjack.bas"),
        &["set U=1", "break 540", "watch O", "continue", "stmt"],
        "10",
    )
}

fn text(view: &View<'_>, width: u16, height: u16) -> String {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    terminal::draw(&mut buffer, view);
    let row = |row: Rect| {
        row.positions().map(|at| buffer[at].symbol()).collect::<String>().trim_end().to_owned()
            + "\n"
    };
    buffer.area.rows().map(row).collect()
}

#[test]
fn the_inspector_in_the_middle_of_line_540() {
    insta::assert_snapshot!(text(&view(&blackjack(), Some(&Inspector::default())), 80, 24));
}

#[test]
fn the_inspector_with_the_othello_board() {
    let debugger =
        after(include_str!("../../programs/othello.bas"), &["break 210", "continue", "step"], "34");
    insta::assert_snapshot!(text(&view(&debugger, Some(&Inspector::default())), 80, 24));
}

#[test]
fn an_error_beside_the_display() {
    let debugger = after(
        "' Count to the end of memory.\n10 FOR I=1 TO 999:A(I+26)=I:NEXT I",
        &["continue"],
        "",
    );
    insta::assert_snapshot!(text(&view(&debugger, None), 80, 14));
}

#[test]
fn at_80_by_24_a_step_keeps_its_writes_a_number_its_exponent_and_a_long_reply_scrolls() {
    let commands = ["set U=1", "break 540", "continue", "set B=-1.234567891E-20", "step"];
    let debugger = after(include_str!("../../programs/blackjack.bas"), &commands, "10");
    let shown = text(&view(&debugger, Some(&Inspector::default())), 80, 24);
    assert!(shown.contains("is A(15) = O") && shown.contains("…E-20"), "{shown}");

    let mut inspector = Inspector {
        replies: (1..=45).map(|row| format!("row {row}.")).collect(),
        ..Inspector::default()
    };
    assert!(text(&view(&debugger, Some(&inspector)), 80, 24).contains("row 1."));
    inspector.scroll_reply(9);
    assert!(text(&view(&debugger, Some(&inspector)), 80, 24).contains("row 45."));
}

#[test]
fn a_terminal_of_any_size_shows_something() {
    let (debugger, inspector) =
        (blackjack(), Inspector { replies: vec!["reply".into(); 40], ..Inspector::default() });
    let sizes = [1, 2, 3, 5, 19, 20, 27, 28, 60, 61, 300];
    for (width, height) in sizes.into_iter().flat_map(|width| sizes.map(|height| (width, height))) {
        for state in [None, Some(&inspector)] {
            let shown =
                text(&View { paper: Some(&NOTHING), ..view(&debugger, state) }, width, height);
            assert!(width < 19 || !shown.trim().is_empty() || height == 1, "{width} x {height}");
        }
    }
    assert_eq!(text(&view(&debugger, None), 0, 0), "");
}

#[test]
fn every_key_can_be_clicked_and_goes_down_at_any_scale() {
    let debugger = blackjack();
    for scale in [0.5, 1.3] {
        let mut scene = Scene::new(scale, Model::Pc1211).unwrap();
        scene.draw(&view(&debugger, None), None, false);
        let (at_rest, width): (Vec<u32>, _) = (scene.pixels().collect(), scene.size().0);
        for cap in KEYBOARD.iter() {
            assert!(scene.draw(&view(&debugger, None), Some(cap.key), false));
            let changed: Vec<usize> = scene
                .pixels()
                .zip(&at_rest)
                .enumerate()
                .filter(|(_, (now, before))| now != *before)
                .map(|(at, _)| at)
                .collect();
            let middle = changed[changed.len() / 2];
            assert_eq!(
                scene.gesture_at(((middle % width) as f32, (middle / width) as f32)),
                Some(Gesture::Press(cap.key))
            );
        }
        assert!(
            !scene.draw(&view(&debugger, None), Some(Key::Right), true),
            "nothing changed, so nothing is drawn"
        );
    }
}

#[test]
fn lines_and_cells_can_be_clicked_in_the_inspector() {
    let (debugger, mut scene) = (blackjack(), Scene::new(1.0, Model::Pc1211).unwrap());
    scene.draw(&view(&debugger, Some(&Inspector::default())), None, false);
    let under: Vec<Gesture> =
        (0..700_u16).filter_map(|y| scene.gesture_at((40.0, f32::from(y)))).collect();
    let line_540 =
        debugger.machine().basic().script().line_index(debugger.machine().current().unwrap());
    assert!(under.contains(&Gesture::Toggle(Clickable::Line(line_540))));
    assert!(under.contains(&Gesture::Toggle(Clickable::Cell(crate::memory::Cell::FIRST))));
}
