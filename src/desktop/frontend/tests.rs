//! Keys as each system reports them, and pastes that a terminal has not marked.

use minifb::Key as Code;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::keyboard::WindowKey::{self, Character, Down, Up};
use super::keyboard::{Keyboard, System};
use super::{burst, terminal};
use crate::workbench::session::{Action, HostKey};

fn in_window(system: System, inputs: &[WindowKey]) -> Vec<Action> {
    let mut keyboard = Keyboard::new(system);
    inputs.iter().flat_map(|&input| keyboard.translate(input)).collect()
}

fn typed(text: &str) -> Vec<Action> {
    let action = |character| match character {
        '\n' => Action::Key(HostKey::Enter),
        '\t' => Action::Key(HostKey::Tab),
        _ => Action::Character(character),
    };
    text.chars().map(action).collect()
}

#[test]
fn shortcuts_work_as_each_system_reports_them() {
    let control = Down(Code::LeftCtrl);
    let command = Down(Code::RightSuper);
    let shift = Down(Code::LeftShift);
    let cases: [(System, &[WindowKey], HostKey); 9] = [
        (System::X11, &[control, Down(Code::Q), Character('\u{11}')], HostKey::Control('q')),
        (System::X11, &[control, Down(Code::C), Character('\u{3}')], HostKey::Control('c')),
        (System::X11, &[control, shift, Down(Code::C), Character('\u{3}')], HostKey::Copy),
        (System::MacOs, &[control, Down(Code::Z)], HostKey::Control('z')),
        (System::MacOs, &[control, shift, Down(Code::C)], HostKey::Copy),
        (System::MacOs, &[command, Down(Code::C), Character('c')], HostKey::Copy),
        (System::MacOs, &[command, Down(Code::V), Character('v')], HostKey::Control('v')),
        // A French keyboard has its Q where the American has A.
        (System::MacOs, &[command, Down(Code::A), Character('q')], HostKey::Control('q')),
        (System::Windows, &[control, Down(Code::Enter), Character('\n')], HostKey::Enter),
    ];
    for (system, inputs, key) in cases {
        assert_eq!(in_window(system, inputs), [Action::Key(key)], "{inputs:?}");
    }
}

#[test]
fn a_letter_that_only_comes_up_was_swallowed_by_a_dead_key() {
    let two = [Down(Code::Key2), Character('2'), Up(Code::Key2)];
    let after_two = |rest: &[WindowKey]| in_window(System::X11, &[&two, rest].concat());
    assert_eq!(after_two(&[Up(Code::N)]), typed("2^n"));
    assert_eq!(after_two(&[Character('â'), Up(Code::A)]), typed("2â"));
    assert_eq!(after_two(&[Down(Code::N), Character('n'), Up(Code::N)]), typed("2n"));
    // It went down in another window.
    assert_eq!(in_window(System::X11, &[Up(Code::LeftCtrl), Up(Code::W)]), []);
}

#[test]
fn a_modifier_does_not_stick_when_the_focus_moves() {
    let mut keyboard = Keyboard::new(System::MacOs);
    keyboard.translate(Down(Code::LeftSuper));
    keyboard.forget_keys();
    assert_eq!(keyboard.translate(Character('q')), typed("q"));
}

#[test]
fn alt_means_escape_only_where_terminals_send_it_so() {
    let with_alt = |system, code| {
        terminal::translate(Event::Key(KeyEvent::new(code, KeyModifiers::ALT)), system, |_| None)
    };
    let escaped = [Action::Key(HostKey::Escape), Action::Character('a')];
    assert_eq!(with_alt(System::X11, KeyCode::Char('a')), escaped);
    assert_eq!(with_alt(System::Windows, KeyCode::Char('a')), typed("a"));
    assert_eq!(with_alt(System::Windows, KeyCode::F(4)), [Action::Leave]);
}

#[test]
fn a_burst_that_is_a_listing_becomes_a_paste_and_what_follows_stays_keys() {
    for (listing, rest) in [
        ("New year's game\n\n10 A=1\n20 PRINT A", ""),
        ("10\tA=1\n", ""),
        ("\t10 A=1\n\t20 B=2\n", ""),
        ("10 A=1\n20 B=2\n", "\t\t\trun\n"),
        ("10 A=1\n20 B=2\n", "list 10\n"),
    ] {
        let expected = [vec![Action::Paste(listing.into())], typed(rest)].concat();
        assert_eq!(burst::mark_paste(typed(&format!("{listing}{rest}"))), expected);
    }
}

#[test]
fn fast_keys_stay_keys() {
    for text in
        ["", "1", "10 A=1\n", "\t\t\trun\n5\n", "new\n10 A=1\n", "L.10\n20 A=1\n", "10\n20\n"]
    {
        assert_eq!(burst::mark_paste(typed(text)), typed(text), "{text}");
    }
}
