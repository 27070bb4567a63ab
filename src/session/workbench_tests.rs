//! The inspector, its command line, the panel, and keeping edits.

use super::HostKey::*;
use super::tests::{Bench, started};
use super::{Action, Clickable, Effect, Outcome, Speed};
use crate::machine::TapeReply;
use crate::memory::Cell;

const COUNTING: &str = "10 A=1:B=2\n20 A=A+1\n30 INPUT C\n40 PRINT C:GOTO 20";

#[test]
fn the_inspectors_keys_step_go_back_and_set_breakpoints() {
    let mut bench = Bench::debugging(COUNTING);
    assert_eq!(bench.keys(&[Right]).line(), 10);
    assert_eq!(bench.keys(&[Down, Down]).line(), 30);
    assert_eq!(bench.keys(&[Up]).line(), 20);
    assert_eq!(bench.keys(&[PageDown, PageDown, F9]).reply(), ["breakpoint 1 at line 40"]);
    assert_eq!(bench.keys(&[F5]).types("5\n").line(), 40);
    // The step key goes on past a PRINT, and an empty line repeats the latest move.
    assert_eq!(bench.keys(&[F5]).screen(), "5.");
    assert_eq!(bench.keys(&[Down, Escape]).reply(), ["interrupted"]);
    assert_eq!(bench.keys(&[Up, Enter]).line(), 20);
}

#[test]
fn the_command_line_takes_typing_pasting_and_clicks() {
    let mut bench = Bench::debugging(COUNTING);
    bench.types("step\nprintx").keys(&[Backspace]).types(" ").paste("A+B\n");
    assert_eq!(bench.keys(&[Enter]).reply(), ["A+B = 3."]);
    assert!(bench.types("stpe\n").reply()[0].contains("did you mean `step`"));
    let click = Action::Click(Clickable::Cell(Cell::FIRST));
    assert_eq!(bench.act(click.clone()).reply(), ["watch 1 on A(1) = A"]);
    assert_eq!(bench.act(click).reply(), ["deleted watch 1 on A(1) = A"]);
    assert_eq!(bench.types("help\n").keys(&[PageDown]).view().inspector.unwrap().reply_scroll, 10);
    assert_eq!(bench.types("quit\n").take_effects(), [Effect::Quit(Outcome::Success)]);
}

#[test]
fn the_inspector_opens_in_the_middle_of_a_run_and_lets_it_go_on() {
    let mut bench = Bench::running(COUNTING, Speed::Max);
    assert_eq!(bench.keys(&[F4]).line(), 30);
    assert_eq!(bench.keys(&[Up, Up]).types("set A=8\n").line(), 20);
    assert!(bench.keys(&[F4]).view().inspector.is_none());
    assert_eq!(bench.types("A\n").screen(), "9.");
}

#[test]
fn restart_and_the_tape_are_asked_of_the_host() {
    let mut bench = Bench::debugging("10 PRINT#\"D\":PRINT 1");
    assert!(matches!(bench.keys(&[F5]).take_effects()[..], [Effect::Tape(_)]));
    assert_eq!(bench.act(Action::TapeAnswered(TapeReply::Saved)).screen(), "1.");
    assert_eq!(
        bench.keys(&[Escape]).types("restart\n").take_effects(),
        [Effect::Restart { unsaved: None }]
    );
    assert_eq!(
        bench.act(Action::Tell("cannot restart: gone".into())).reply(),
        ["cannot restart: gone"]
    );
    assert_eq!(bench.act(Action::Restarted(Box::new(started("7 END")))).line(), 7);
}

#[test]
fn the_command_line_has_a_cursor_a_history_and_completion() {
    let mut bench = Bench::debugging(
        "' @cell W money\n' @cell X dealer total\n' @cell Y dealer aces\n10 W=5:END",
    );
    bench
        .types("rint 2+")
        .keys(&[Home])
        .types("p")
        .keys(&[End])
        .types("4")
        .keys(&[Left, Left, Delete]);
    assert_eq!(bench.types("*").keys(&[Right]).types("0\n").reply(), ["2*40 = 80."]);
    assert_eq!(bench.line(), 10);
    assert_eq!(bench.types("pr").keys(&[Tab]).types("mo").keys(&[Tab, Enter]).reply(), ["W = 0."]);
    assert_eq!(bench.types("p d").keys(&[Tab]).reply(), ["dealer aces   dealer total"]);
    assert_eq!(bench.types("t").keys(&[Tab, Enter]).reply(), ["X = 0."]);

    let [earlier, later] = [Control('p'), Control('n')];
    assert_eq!(bench.keys(&[earlier, earlier, earlier, earlier, later, Enter]).reply(), ["W = 0."]);
    assert_eq!(bench.types("p 7").keys(&[earlier, later, Enter]).reply(), ["7 = 7."]);
}

#[test]
fn answers_stand_among_the_last_screens_and_a_click_on_the_board_is_one() {
    let mut bench =
        Bench::running("' @grid A 3x3\n' @click\n10 INPUT \"GO?\";M:PAUSE M:GOTO 10", Speed::Max);
    bench.types("12\n9").act(Action::Click(Clickable::Square { row: 3, column: 1 }));
    let rows: Vec<String> =
        bench.view().screens.iter().map(|row| row.to_string().trim().into()).collect();
    assert_eq!(rows, ["GO?", "› 12", "12.", "GO?", "› 31", "31.", "GO?"]);
}

#[test]
fn in_pro_mode_the_line_being_typed_is_checked() {
    let mut bench = Bench::in_pro_mode();
    let findings = |bench: &Bench| {
        let proof = bench.view().proof.unwrap();
        proof.findings.iter().map(|one| one.message().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(findings(bench.types("10 GOTO 20")), ["line 10: there is no line 20"]);
    assert_eq!(findings(bench.types("\n20 END")), [""; 0]);
    assert_eq!(bench.view().proof.unwrap().program.steps(), 10);
    assert!(bench.keys(&[Tab]).view().proof.is_none());
}

#[test]
fn comments_are_saved_after_edits_and_pastes_but_not_with_another_program() {
    let saved = |bench: &mut Bench| match bench.keys(&[F8]).take_effects().pop() {
        Some(Effect::SaveListing { listing, .. }) => listing.to_string(),
        other => panic!("{other:?}"),
    };
    let mut bench = Bench::in_pro_mode();
    bench.paste("' 説明\n\n' On 10\n10 A=1\n").types("10 A=2\n20 END\n");
    assert_eq!(saved(&mut bench), "' 説明\n\n' On 10\n10 A=2\n20 END\n");
    assert_eq!(saved(bench.types("NEW\n10 B=1\n")), "10 B=1\n");
}

#[test]
fn unsaved_edits_are_handed_over_before_they_would_be_lost() {
    let kept = |bench: &mut Bench| {
        let effects = bench.take_effects().into_iter();
        effects
            .filter(|effect| {
                matches!(effect, Effect::KeepEdits(_) | Effect::Restart { unsaved: Some(_) })
            })
            .count()
    };
    assert_eq!(kept(Bench::debugging("10 END").types("step\n").act(Action::Close)), 0);
    for edit in ["20 END\n", "name A x\n", "note 10 why\n"] {
        let mut bench = Bench::debugging("10 CHAIN \"B\"");
        assert_eq!(
            kept(bench.types(edit).types("restart\nstep\n").act(Action::Close)),
            3,
            "{edit}"
        );
        assert_eq!(kept(bench.act(Action::Saved).act(Action::Close)), 0);
    }
}

#[test]
fn a_cell_stays_in_sight_when_it_becomes_zero_and_text_is_copied() {
    let mut bench = Bench::debugging("10 A(40)=1\n20 A(40)=0:PRINT 7");
    let cell = Cell::from_subscript(40).unwrap();
    assert!(bench.keys(&[Down, Right]).view().inspector.unwrap().cells_seen.contains(&cell));
    let effects = bench.keys(&[F4, Copy, Control('v'), F10]).take_effects();
    assert_eq!(effects, [Effect::Copy("7.".into()), Effect::ReadClipboard, Effect::SavePicture]);
}
