//! The terminal's screens as text, and the window's picture by what changes in it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{Clickable, Scene, View, terminal};
use crate::computer::machine::{KEYBOARD, Key};
use crate::computer::memory::Model;
use crate::workbench::session::tests::TestSession;
use crate::workbench::session::{Action, HostKey, Speed};

/// Each line of `typed` is a command, or an answer while one waits.
fn after(listing: &str, typed: &str) -> TestSession {
    let mut session = TestSession::debugging(listing);
    session.types(typed);
    session
}

const BLACKJACK: &str = include_str!("../../programs/blackjack.bas");

fn blackjack() -> TestSession {
    after(BLACKJACK, "set U=1\nbreak 540\nwatch O\ncontinue\n10\nstmt\n")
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
    insta::assert_snapshot!(text(&blackjack().view(), 80, 24));
}

#[test]
fn the_inspector_with_the_othello_board() {
    let session =
        after(include_str!("../../programs/othello.bas"), "break 210\ncontinue\n34\nstep\n");
    insta::assert_snapshot!(text(&session.view(), 80, 24));
}

#[test]
fn an_error_beside_the_display() {
    let listing = "' Count to the end of memory.\n10 FOR I=1 TO 999:A(I+26)=I:NEXT I";
    insta::assert_snapshot!(text(&TestSession::running(listing, Speed::Max).view(), 80, 14));
}

#[test]
fn the_panel_with_a_board_and_cells_in_sight() {
    let mut session = TestSession::running(include_str!("../../programs/othello.bas"), Speed::Max);
    insta::assert_snapshot!(text(&session.types("34\n").view(), 80, 24));
}

#[test]
fn the_panel_in_pro_mode() {
    let mut session =
        TestSession::running("' Counts.\n\n' Start at one.\n10 A=1\n30 END", Speed::Max);
    insta::assert_snapshot!(text(
        &session.keys(&[HostKey::Tab]).types("20 PRNIT A").view(),
        80,
        14
    ));
}

#[test]
fn the_help_page() {
    insta::assert_snapshot!(text(&blackjack().keys(&[HostKey::F1]).view(), 80, 24));
}

#[test]
fn at_80_by_24_a_step_keeps_its_writes_a_number_its_exponent_and_a_long_reply_scrolls() {
    let typed = "set U=1\nbreak 540\ncontinue\n10\nset B=-1.234567891E-20\nstep\n";
    let mut session = after(BLACKJACK, typed);
    let shown = text(&session.view(), 80, 24);
    assert!(shown.contains("is A(15) = O") && shown.contains("…E-20"), "{shown}");

    let first_page = text(&session.types("vars\n").view(), 80, 24);
    assert!(first_page.contains("A(1) = A") && !first_page.contains("every other cell"));
    assert!(
        text(&session.keys(&[HostKey::PageDown; 9]).view(), 80, 24).contains("every other cell")
    );
}

#[test]
fn a_program_of_a_few_variables_gets_eleven_rows_of_listing_and_the_displays_signs() {
    let lines = (1..30).map(|number| format!("{number}0 X=[SQR]Y+[PI]*N:S=S+I\n"));
    let shown = text(&after(&lines.collect::<String>(), "").view(), 80, 24);
    assert!(shown.matches("X=√Y+π*N").count() >= 11, "{shown}");
}

#[test]
fn a_cell_that_has_just_changed_or_is_watched_is_never_hidden() {
    let listing = "10 FOR I=27 TO 99:A(I)=1:NEXT I\n20 A(90)=555\n30 END";
    let shown = text(&after(listing, "until 20\nwatch A(98)\nstep\n").view(), 80, 24);
    assert!(shown.contains("A(90) 555") && shown.contains("●A(98)"), "{shown}");
    assert!(shown.contains("more: vars"), "{shown}");
}

#[test]
fn a_terminal_of_any_size_shows_something() {
    let mut inspecting = blackjack();
    inspecting.types("vars\n");
    let mut playing = TestSession::running(BLACKJACK, Speed::Max);
    playing.keys(&[HostKey::F7]);
    let sizes = [1, 2, 3, 5, 19, 20, 27, 28, 60, 61, 300];
    for (width, height) in sizes.into_iter().flat_map(|width| sizes.map(|height| (width, height))) {
        for session in [&playing, &inspecting] {
            let shown = text(&session.view(), width, height);
            assert!(width < 19 || !shown.trim().is_empty() || height == 1, "{width} x {height}");
        }
    }
    assert_eq!(text(&playing.view(), 0, 0), "");
}

#[test]
fn every_key_can_be_clicked_and_goes_down_at_any_scale() {
    let session = TestSession::running(BLACKJACK, Speed::Max);
    for scale in [0.5, 1.3] {
        let mut scene = Scene::new(scale, Model::Pc1211).unwrap();
        scene.draw(&session.view(), None, false);
        let (at_rest, width): (Vec<u32>, _) = (scene.pixels().collect(), scene.size().0);
        for cap in KEYBOARD.iter() {
            assert!(scene.draw(&session.view(), Some(cap.key), false));
            let changed: Vec<usize> = scene
                .pixels()
                .zip(&at_rest)
                .enumerate()
                .filter(|(_, (now, before))| now != *before)
                .map(|(at, _)| at)
                .collect();
            let middle = changed[changed.len() / 2];
            assert_eq!(
                scene.action_at(((middle % width) as f32, (middle / width) as f32)),
                Some(Action::Press(cap.key))
            );
        }
        assert!(
            !scene.draw(&session.view(), Some(Key::Right), true),
            "nothing changed, so nothing is drawn"
        );
    }
}

#[test]
fn lines_and_cells_can_be_clicked_in_the_inspector() {
    let session = blackjack();
    let mut scene = Scene::new(1.0, Model::Pc1211).unwrap();
    scene.draw(&session.view(), None, false);
    let under: Vec<Action> =
        (0..700_u16).filter_map(|y| scene.action_at((40.0, f32::from(y)))).collect();
    let line_540 = session.view().debugger.line_in_focus();
    assert!(under.contains(&Action::Click(Clickable::Line(line_540))));
    assert!(under.contains(&Action::Click(Clickable::Cell(crate::computer::memory::Cell::FIRST))));
}
