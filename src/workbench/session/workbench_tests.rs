//! The inspector, its command line, the panel, and keeping edits.

use super::HostKey::*;
use super::keymap::Binding;
use super::tests::TestSession;
use super::{Action, Clickable, Effect, Focus, Outcome, ReadFor, Speed};
use crate::computer::machine::{Key, TapeReply};
use crate::computer::memory::Cell;
use crate::computer::tape_file::TapeFile;
use crate::listing::{Listing, Origin};

const COUNTING: &str = "10 A=1:B=2\n20 A=A+1\n30 INPUT C\n40 PRINT C:GOTO 20";

#[test]
fn the_inspectors_keys_step_go_back_and_set_breakpoints() {
    let mut session = TestSession::debugging(COUNTING);
    assert_eq!(session.keys(&[Right]).line(), 10);
    assert_eq!(session.keys(&[Down, Down]).line(), 30);
    assert_eq!(session.keys(&[Up]).line(), 20);
    assert_eq!(session.keys(&[PageDown, PageDown, F9]).reply(), ["breakpoint 1 at line 40"]);
    assert_eq!(session.keys(&[F5]).types("5\n").line(), 40);
    // The step key goes on past a PRINT, and an empty line repeats the latest move.
    assert_eq!(session.keys(&[F5]).screen(), "5.");
    assert_eq!(session.keys(&[Down, Escape]).reply(), ["interrupted"]);
    assert_eq!(session.keys(&[Up, Enter]).line(), 20);
}

#[test]
fn the_command_line_takes_typing_pasting_and_clicks() {
    let mut session = TestSession::debugging(COUNTING);
    session.types("step\nprintx").keys(&[Backspace]).types(" ").paste("A+B\n");
    assert_eq!(session.keys(&[Enter]).reply(), ["A+B = 3."]);
    assert!(session.types("stpe\n").reply()[0].contains("did you mean `step`"));
    let click = Action::Click(Clickable::Cell(Cell::FIRST));
    assert_eq!(session.act(click.clone()).reply(), ["watch 1 on A(1) = A"]);
    assert_eq!(session.act(click).reply(), ["deleted watch 1 on A(1) = A"]);
    assert_eq!(
        session.types("help\n").keys(&[PageDown]).view().inspector.unwrap().reply_scroll,
        10
    );
    assert_eq!(session.types("quit\n").take_effects(), [Effect::Quit(Outcome::Success)]);
}

#[test]
fn the_inspector_opens_in_the_middle_of_a_run_and_lets_it_go_on() {
    let mut session = TestSession::running(COUNTING, Speed::Max);
    assert_eq!(session.keys(&[F4]).line(), 30);
    assert_eq!(session.keys(&[Up, Up]).types("set A=8\n").line(), 20);
    assert!(session.keys(&[F4]).view().inspector.is_none());
    assert_eq!(session.types("A\n").screen(), "9.");
}

#[test]
fn the_tape_and_another_program_are_asked_of_the_host() {
    let mut session = TestSession::debugging("10 PRINT#\"D\":PRINT 1");
    assert!(matches!(session.keys(&[F5]).take_effects()[..], [Effect::Tape(_)]));
    assert_eq!(session.act(Action::TapeAnswered(TapeReply::Saved)).screen(), "1.");
    assert_eq!(
        session.keys(&[Escape]).types("open a b\n").take_effects(),
        [Effect::Open("a b".into())]
    );
    let read = |listing| Action::Read { purpose: ReadFor::Open, origin: Origin::Nowhere, listing };
    assert_eq!(session.act(read(Err("a b: gone".into()))).reply(), ["cannot open a b: gone"]);
    assert_eq!(session.act(read(Ok(Box::new(Listing::parse("7 END").unwrap())))).line(), 7);
}

#[test]
fn the_command_line_has_a_cursor_a_history_and_completion() {
    let mut session = TestSession::debugging(
        "' @cell W money\n' @cell X dealer total\n' @cell Y dealer aces\n10 W=5:END",
    );
    session
        .types("rint 2+")
        .keys(&[Home])
        .types("p")
        .keys(&[End])
        .types("4")
        .keys(&[Left, Left, Delete]);
    assert_eq!(session.types("*").keys(&[Right]).types("0\n").reply(), ["2*40 = 80."]);
    assert_eq!(session.line(), 10);
    assert_eq!(
        session.types("pr").keys(&[Tab]).types("mo").keys(&[Tab, Enter]).reply(),
        ["W = 0."]
    );
    assert_eq!(session.types("p d").keys(&[Tab]).reply(), ["dealer aces   dealer total"]);
    assert_eq!(session.types("t").keys(&[Tab, Enter]).reply(), ["X = 0."]);

    let [earlier, later] = [Control('p'), Control('n')];
    assert_eq!(
        session.keys(&[earlier, earlier, earlier, earlier, later, Enter]).reply(),
        ["W = 0."]
    );
    assert_eq!(session.types("p 7").keys(&[earlier, later, Enter]).reply(), ["7 = 7."]);
}

#[test]
fn answers_stand_among_the_last_screens_and_a_click_on_the_board_is_one() {
    let mut session = TestSession::running(
        "' @grid A 3x3\n' @click\n10 INPUT \"GO?\";M:PAUSE M:GOTO 10",
        Speed::Max,
    );
    session.types("12\n9").act(Action::Click(Clickable::Square { row: 3, column: 1 }));
    assert_eq!(last_screens(&session), ["GO?", "› 12", "12.", "GO?", "› 31", "31.", "GO?"]);
}

fn last_screens(session: &TestSession) -> Vec<String> {
    session.view().screens.iter().map(|row| row.to_string().trim().into()).collect()
}

#[test]
fn going_back_takes_its_screens_and_answers_off_the_last_screens() {
    let mut session = TestSession::debugging("10 PAUSE 1\n20 INPUT \"GO?\";M\n30 PAUSE M\n40 END");
    session.types("step 3\n7\n");
    assert_eq!(last_screens(&session), ["1.", "GO?", "› 7", "7."]);
    assert_eq!(last_screens(session.types("back\n")), ["1.", "GO?", "› 7"]);
    assert_eq!(last_screens(session.types("back\n")), ["1."]);
    assert_eq!(last_screens(session.types("step\n8\n")), ["1.", "GO?", "› 8"]);
}

#[test]
fn calculations_stand_among_the_last_screens_and_stored_lines_do_not() {
    let mut session = TestSession::in_pro_mode();
    session.types("10 END\n").keys(&[Tab, Tab, Tab]).types("2+3*4\n\nRUN\nA=7\n");
    assert_eq!(last_screens(&session), ["› 2+3*4", "14.", "› A=7", "7."]);
}

#[test]
fn a_step_at_a_waiting_input_says_what_it_waits_for() {
    let mut session = TestSession::debugging(COUNTING);
    assert_eq!(session.keys(&[F5]).notices(), "");
    assert!(session.keys(&[Down]).notices().contains("waits at an INPUT"));
}

#[test]
fn a_program_that_is_paused_at_an_input_stops_again_after_the_answer() {
    let mut session = TestSession::running(COUNTING, Speed::Max);
    session.keys(&[F4]);
    for key in [Key::from_char('5').unwrap(), Key::Enter] {
        session.act(Action::Press(key));
    }
    assert_eq!((session.line(), session.view().focus), (40, Focus::CommandLine));
}

#[test]
fn in_the_workbench_the_first_step_runs_a_line() {
    let mut session = TestSession::in_pro_mode();
    session.paste(COUNTING).act(Action::ShowWorkbench(true));
    assert_eq!(session.act(Action::Perform(Binding::StepLine)).line(), 20);
}

#[test]
fn another_mode_at_an_input_says_to_leave_the_program_first() {
    let mut session = TestSession::running(COUNTING, Speed::Max);
    assert!(session.keys(&[Tab]).view().hint.contains("To leave the program, press Esc first"));
}

#[test]
fn a_note_takes_a_line_number_in_full_width_digits() {
    let mut session = TestSession::debugging(COUNTING);
    session.types("note ２０ 足す\n");
    assert!(session.view().debugger.document().text().contains("' 足す\n20 "));
}

#[test]
fn in_pro_mode_the_line_being_typed_is_checked() {
    let mut session = TestSession::in_pro_mode();
    let findings = |session: &TestSession| {
        let proof = session.view().proof.unwrap();
        proof.findings.iter().map(|one| one.message().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(findings(session.types("10 GOTO 20")), ["line 10: there is no line 20"]);
    assert_eq!(findings(session.types("\n20 END")), [""; 0]);
    assert_eq!(session.view().proof.unwrap().program.steps(), 10);
    assert!(session.keys(&[Tab]).view().proof.is_none());
}

#[test]
fn comments_are_saved_after_edits_and_pastes_but_not_with_another_program() {
    let saved = |session: &mut TestSession| match session.keys(&[F8]).take_effects().pop() {
        Some(Effect::SaveListing(document, _)) => document.text().to_owned(),
        other => panic!("{other:?}"),
    };
    let mut session = TestSession::in_pro_mode();
    session.paste("' 説明\n\n' On 10\n10 A=1\n").types("10 A=2\n20 END\n");
    assert_eq!(saved(&mut session), "' 説明\n\n' On 10\n10 A=2\n20 END\n");
    session.types("NEW\n").act(Action::Copied(Ok(())));
    assert_eq!(saved(session.types("10 B=1\n")), "10 B=1\n");
}

#[test]
fn unsaved_edits_are_replaced_only_once_their_copy_is_stored() {
    let next = TapeFile::from_listing("B", &Listing::parse("10 BEEP 1").unwrap());
    let chain = |session: &mut TestSession| {
        session.types("step\n").take_effects();
        session.act(Action::TapeAnswered(TapeReply::Loaded(next.clone()))).take_effects()
    };
    let text = |session: &TestSession| session.view().debugger.document().text().to_owned();
    assert!(!chain(&mut TestSession::debugging("10 CHAIN \"B\"")).contains(&Effect::CopyFirst));
    for edit in ["20 END\n", "name A x\n", "note 10 why\n"] {
        let mut session = TestSession::debugging("10 CHAIN \"B\"");
        let edited = text(session.types(edit));
        assert_eq!(chain(&mut session), [Effect::CopyFirst], "{edit}");
        session.act(Action::Copied(Err("the disk is full".into())));
        assert!(session.view().debugger.error().unwrap().to_string().contains("the disk is full"));
        assert_eq!(text(session.types("back\n")), edited);
        assert_eq!(chain(&mut session), [Effect::CopyFirst]);
        assert_eq!(text(session.act(Action::Copied(Ok(())))), "10 BEEP 1\n");
        assert_eq!(text(session.types("back\n")), edited);
        assert_eq!(text(session.types("undo\n")), "10 CHAIN \"B\"");
    }
}

#[test]
fn while_an_input_waits_a_number_is_its_answer_and_a_command_is_a_command() {
    let mut session = TestSession::running("10 INPUT A:B=2A\n20 INPUT C$\n30 PRINT C$", Speed::Max);
    assert!(session.keys(&[F4]).view().hint.contains("↓ first, to answer with letters"));
    assert_eq!(session.types("print 10\n").reply(), ["10 = 10."]);
    assert_eq!(session.types("10\n").line(), 20);
    assert_eq!(session.types("print B\n").reply(), ["B = 20."]);
    assert_eq!(session.view().debugger.listing().program.lines.len(), 3);

    assert_eq!(session.keys(&[Down]).view().focus, Focus::Machine);
    assert_eq!(session.types("h").view().lcd.cursor.iter().count(), 1);
    assert_eq!(session.keys(&[Escape]).view().lcd.cursor, None);
    assert_eq!(session.keys(&[Down, Enter, Down]).screen(), "H");
}

#[test]
fn what_is_typed_ahead_of_a_halt_waits_in_the_command_line() {
    let mut session = TestSession::running("10 INPUT A:PAUSE A:B=1\n20 END", Speed::Fast);
    session.keys(&[F4]).types("1\n20\n").until(900);
    let view = session.view();
    assert_eq!(view.inspector.unwrap().command.before_cursor(), "20 ");
    assert_eq!(view.debugger.listing().program.lines.len(), 2);
}

#[test]
fn a_trap_is_set_again_by_its_own_command() {
    let listing = "' @cell A(31) total\n10 \"A\"END";
    let mut first = TestSession::debugging(listing);
    first.types("break 10 if total>1E-3\nbreak A\nwatch total if A$=\"X\"\nwatch O\n");
    let traps = first.view().debugger.traps().all().to_vec();
    assert_eq!(traps.len(), 4);
    let mut second = TestSession::debugging(listing);
    for numbered in &traps {
        second.types(&(numbered.trap.command() + "\n"));
    }
    assert_eq!(second.view().debugger.traps().all(), traps);
}

#[test]
fn a_cell_stays_in_sight_when_it_becomes_zero_and_text_is_copied() {
    let mut session = TestSession::debugging("10 A(40)=1\n20 A(40)=0:PRINT 7");
    let cell = Cell::from_subscript(40).unwrap();
    assert!(session.keys(&[Down, Right]).view().inspector.unwrap().cells_seen.contains(&cell));
    let effects = session.keys(&[F4, Copy, Control('v'), F10]).take_effects();
    assert_eq!(effects, [Effect::Copy("7.".into()), Effect::ReadClipboard, Effect::SavePicture]);
}
