//! The paper, the template, and the cells that the inspector shows.

use super::HostKey::*;
use super::tests::TestSession;
use super::{Action, Effect, Speed};

fn paper_in_sight(session: &TestSession) -> Vec<String> {
    session.view().paper.unwrap().rows_in_sight(2).map(|row| row.trim().into()).collect()
}

#[test]
fn the_paper_is_scrolled_and_copied_and_goes_only_once_it_is_saved() {
    let mut session = TestSession::running("10 INPUT A:FOR I=1 TO 99:PRINT I:NEXT I", Speed::Max);
    assert!(session.view().paper.is_none());
    session.keys(&[F7]).types("1\n").keys(&[F7]).take_effects();
    assert_eq!(paper_in_sight(&session), ["98.", "99."]);
    assert_eq!(paper_in_sight(session.keys(&[PageUp, PageUp, PageDown])), ["92.", "93."]);
    assert_eq!(paper_in_sight(session.keys(&[PageUp; 30])), ["5.", "6."]);

    let effects = session.keys(&[Control('r'), Control('t')]).take_effects();
    let [Effect::Copy(copied), Effect::SavePaper(saved)] = &effects[..] else {
        panic!("{effects:?}")
    };
    assert_eq!((copied.lines().count(), copied), (99, saved));
    assert!(session.view().paper.is_some());
    assert!(session.act(Action::PaperSaved).view().paper.is_none());
}

#[test]
fn the_template_has_the_labels_in_def_mode_and_otherwise_the_reserved_texts() {
    let template = |session: &TestSession| -> Vec<String> {
        let captions = session.view().template.into_iter();
        captions.map(|it| format!("{} {}", it.key.spelling(), it.text)).collect()
    };
    let mut session = TestSession::in_pro_mode();
    session.paste("10 \"Z\" END\n20 \"A\" INPUT \"RADIUS IN CM\";R\n30 \"Q\" END\n");
    session.keys(&[Tab, F2]).types("SSIN 2@\n");
    assert_eq!(template(&session), ["S SIN2π"]);
    assert_eq!(template(session.keys(&[Tab])), ["A RADIUS I…", "Z line 10"]);
    assert_eq!(template(session.keys(&[Tab])), ["S SIN2π"]);
}

#[test]
fn a_cell_is_in_use_once_the_program_names_it_or_it_has_held_something() {
    let in_use = |session: &TestSession| -> String {
        let view = session.view();
        let cells = view.inspector.unwrap().cells_in_use(view.debugger);
        cells.iter().filter_map(|(cell, _)| cell.letter()).collect()
    };
    let mut session = TestSession::debugging("10 A(B+9)=1:PAUSE \"XY\":REM Z\n20 A(9)=0\n30 END");
    assert_eq!(in_use(&session), "AB");
    assert_eq!(in_use(session.types("step\nstep\nwatch W\n")), "ABIW");
}
