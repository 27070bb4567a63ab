//! Going back must restore the whole machine.

use proptest::prelude::*;
use proptest::sample::select;

use super::Event;
use super::motion::has_just_stopped;
use super::tests::{attached, carry_out, tell};
use crate::computer::machine::{Key, Machine};
use crate::listing::Listing;
use crate::testing::{listings, seeded};

const GAMES: [&str; 3] = [
    include_str!("../../../programs/blackjack.bas"),
    include_str!("../../../programs/mardock.bas"),
    include_str!("../../../programs/othello.bas"),
];

fn answers() -> impl Strategy<Value = Vec<&'static str>> {
    prop::collection::vec(select(vec!["10", "H", "S", "D", "34", "33", "0", "", "1+"]), 1..9)
}

/// What is done by hand before a step: mostly nothing.
fn changes(most: usize) -> impl Strategy<Value = Vec<&'static str>> {
    let by_hand = select(vec![
        "set U=U+1",
        "goto 3",
        "goto 40",
        "call 5",
        "call 350",
        "call 500",
        "2",
        "4 B=B+1:GOSUB 7",
        "5 FOR I=1 TO 2:RETURN",
        "9 END",
        "41 Z=1",
        "60",
        "180 X=X+U:Y=Y+V",
        "540 Z=31",
    ]);
    prop::collection::vec(prop_oneof![most as u32 / 10 + 2 => Just(""), 1 => by_hand], 1..most)
}

/// Steps, with a change by hand here and there, then goes back through every state that it saw.
fn check_retraces_its_steps(
    text: &str,
    answers: Vec<&'static str>,
    changes: Vec<&'static str>,
) -> Result<(), TestCaseError> {
    let mut debugger = attached(text);
    let mut answers = answers.into_iter().cycle();
    let mut states = Vec::new();
    let is_edited = changes.iter().any(|change| change.starts_with(char::is_numeric));
    for change in changes {
        if !change.is_empty() {
            let before = debugger.machine().clone();
            carry_out(&mut debugger, change, &mut answers, 4);
            // A call runs many lines, and going back over all of them must undo it too.
            if debugger.machine().statements() > before.statements() {
                while debugger.machine().statements() > before.statements() {
                    tell(&mut debugger, "back");
                }
                let cells = |machine: &Machine| machine.view().memory().clone();
                if debugger.machine().statements() == before.statements() {
                    prop_assert_eq!(cells(debugger.machine()), cells(&before));
                } else {
                    states.clear();
                }
            }
        }
        let before = debugger.machine().clone();
        carry_out(&mut debugger, "step", &mut answers, 50);
        // The rest of a line after a STOP is a step of its own.
        let is_whole_line = (before.view().is_between_lines() || has_just_stopped(&before))
            && !before.is_mid_statement();
        if !is_whole_line || debugger.machine().statements() == before.statements() {
            states.pop();
            tell(&mut debugger, "back");
            break;
        }
        states.push(before);
    }
    let text_at_end = debugger.document().first_or_self().text().to_owned();
    let final_state = debugger.machine().clone();
    while let Some(state) = states.pop() {
        tell(&mut debugger, "back");
        let machine = debugger.machine();
        // Edits stay, so a state from before one comes back with today's program.
        prop_assert_eq!(machine.view().program(), debugger.document().program());
        if !is_edited || std::ptr::eq(state.view().program(), final_state.view().program()) {
            prop_assert_eq!(machine, &state);
        }
        let letters = |it: &Machine| it.view().memory().cells().take(26).collect::<Vec<_>>();
        prop_assert!(
            debugger.document().first.is_some() || debugger.document().text() == text_at_end
        );
        prop_assert_eq!(
            (machine.statements(), machine.clock(), letters(machine)),
            (state.statements(), state.clock(), letters(&state))
        );
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn n_steps_and_n_backs_restore_a_game(
        game in select(GAMES.to_vec()), answers in answers(), changes in changes(900),
    ) {
        let answers = answers.into_iter().filter(|&answer| answer != "1+").chain(["1"]).collect();
        check_retraces_its_steps(game, answers, changes)?;
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn n_steps_and_n_backs_restore_any_program(
        text in listings(), answers in answers(), changes in changes(30),
    ) {
        prop_assume!(Listing::parse(&text).is_ok_and(|listing| listing.program.steps() <= 1424));
        check_retraces_its_steps(&text, answers, changes)?;
    }

    #[test]
    fn no_command_ends_or_breaks_the_debugger(
        text in listings(),
        commands in prop::collection::vec((
            select(vec!["s", "t", "n", "f", "c", "back", "reverse", "b", "watch", "d", "p", "set", "v", "where", "l", "m", "why", "help", "until", "goto", "call", "name", "note", "3", "4 GOSUB", "re", "é"]),
            prop_oneof![select(vec!["", "2", "3 if A>1", "3 if", "3 x", "B big", "1,", "A", "A(B)", "A(999)", "A=1/0", "C$", "\"", "-1", "99999999999999999999"]).prop_map(String::from), "\\PC{0,6}"],
        ), 1..25),
    ) {
        prop_assume!(Listing::parse(&text).is_ok_and(|listing| listing.program.steps() <= 1424));
        let mut debugger = attached(&text);
        for (name, argument) in commands {
            let replies = carry_out(&mut debugger, &format!("{name} {argument}"), &mut ["1", "", "1+"].into_iter().cycle(), 3);
            prop_assert!(!replies.is_empty() && debugger.is_holding(), "{name} {argument}");
        }
    }
}

#[test]
fn history_reaches_a_million_statements_and_says_where_it_ends() {
    let mut debugger = attached("10 A=A+1\n20 IF A<1500000 GOTO 10");
    tell(&mut debugger, "continue");
    tell(&mut debugger, "back 1000000");
    assert_eq!(debugger.machine().statements(), 2_000_000);
    assert_eq!(tell(&mut debugger, "print A"), ["A = 1000000."]);
    assert!(tell(&mut debugger, "reverse")[0].contains("edge of history"));
    assert!((1..1_000_000).contains(&debugger.machine().statements()));
}

#[test]
fn going_back_never_undoes_what_was_entered_at_the_prompt() {
    for (modes, entry) in [(0, "Z=42"), (1, "20END")] {
        let mut debugger = attached("10 A=1");
        tell(&mut debugger, "continue");
        let typed = entry.chars().filter_map(Key::from_char).chain([Key::Enter]);
        std::iter::repeat_n(Key::Mode, modes)
            .chain(typed)
            .for_each(|key| drop(debugger.apply(Event::Key(key))));
        let entered = debugger.machine().retained();
        tell(&mut debugger, "back");
        assert_eq!(debugger.machine().retained(), entered);
    }
}
