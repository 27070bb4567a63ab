//! Going back must restore the whole machine.

use proptest::prelude::*;
use proptest::sample::select;

use super::{Debugger, Event};
use crate::listing::Listing;
use crate::machine::{Activity, Key, Machine, Stop, TapeRequest};
use crate::memory::{Model, Value};
use crate::tape::{Content, FileKind};
use crate::testing::{listings, seeded};

const GAMES: [&str; 3] = [
    include_str!("../../programs/blackjack.bas"),
    include_str!("../../programs/mardock.bas"),
    include_str!("../../programs/othello.bas"),
];

pub fn attached(text: &str) -> Debugger {
    let (listing, mut machine) = (Listing::parse(text).unwrap(), Machine::new(Model::Pc1211));
    machine.load(&listing).unwrap();
    machine.start();
    let mut debugger = Debugger::new(machine, listing, true);
    debugger.attach();
    debugger
}

/// Carries a command out as a host would, for at most `patience` stops, and returns the replies.
pub fn obey(
    debugger: &mut Debugger,
    command: &str,
    answers: &mut impl Iterator<Item = &'static str>,
    patience: usize,
) -> Vec<String> {
    debugger.take_replies();
    debugger.command(command);
    for _ in 0..patience {
        let machine = debugger.machine();
        let event = match (machine.activity(), machine.tape_request()) {
            (_, Some(TapeRequest::Load { kind: FileKind::Data, .. })) => {
                Event::Tape(Box::new(Ok(Some(Content::Data(vec![Value::Number(7.into())])))))
            }
            (_, Some(TapeRequest::Load { .. })) => {
                let chained = Listing::parse("1 A=A+1\n2 PAUSE A:GOTO 1").unwrap().program;
                Event::Tape(Box::new(Ok(Some(Content::Program(chained)))))
            }
            (_, Some(TapeRequest::Save(_))) => Event::Tape(Box::new(Ok(None))),
            _ if debugger.is_holding() => break,
            (Activity::Asking(_), _) => Event::Answer(answers.next().unwrap().into()),
            (Activity::Printing, _) => Event::Key(Key::Enter),
            _ => {
                assert_ne!(debugger.run(5000), Stop::Idle);
                continue;
            }
        };
        debugger.apply(event);
    }
    debugger.interrupt();
    debugger.take_replies().into_iter().map(|reply| reply.text).collect()
}

fn tell(debugger: &mut Debugger, command: &str) -> Vec<String> {
    obey(debugger, command, &mut std::iter::repeat("1"), usize::MAX)
}

fn answers() -> impl Strategy<Value = Vec<&'static str>> {
    prop::collection::vec(select(vec!["10", "H", "S", "D", "34", "33", "0", "", "1+"]), 1..9)
}

/// Steps, with a `set` here and there, then goes back through every state that it saw.
fn check_retraces_its_steps(
    text: &str,
    answers: Vec<&'static str>,
    sets: Vec<bool>,
) -> Result<(), TestCaseError> {
    let (mut debugger, mut answers) = (attached(text), answers.into_iter().cycle());
    let mut states = Vec::new();
    for is_set in sets {
        if is_set {
            tell(&mut debugger, "set U=U+1");
        }
        let before = debugger.machine().clone();
        obey(&mut debugger, "step", &mut answers, 50);
        let is_whole_line = before.basic().is_between_lines() && !before.is_mid_statement();
        if !is_whole_line || debugger.machine().statements() == before.statements() {
            states.pop();
            tell(&mut debugger, "back");
            break;
        }
        states.push(before);
    }
    while let Some(state) = states.pop() {
        tell(&mut debugger, "back");
        prop_assert_eq!(debugger.machine(), &state);
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn n_steps_and_n_backs_restore_a_game(
        game in select(GAMES.to_vec()), answers in answers(), sets in prop::collection::vec(prop::bool::weighted(0.05), 1..900),
    ) {
        let answers = answers.into_iter().filter(|&answer| answer != "1+").chain(["1"]).collect();
        check_retraces_its_steps(game, answers, sets)?;
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn n_steps_and_n_backs_restore_any_program(
        text in listings(), answers in answers(), sets in prop::collection::vec(prop::bool::weighted(0.1), 1..30),
    ) {
        prop_assume!(Listing::parse(&text).is_ok_and(|listing| listing.program.steps() <= 1424));
        check_retraces_its_steps(&text, answers, sets)?;
    }

    #[test]
    fn no_command_ends_or_breaks_the_debugger(
        text in listings(),
        commands in prop::collection::vec((
            select(vec!["s", "t", "n", "f", "c", "back", "reverse", "b", "watch", "d", "p", "set", "v", "where", "l", "m", "why", "help", "re", "é"]),
            prop_oneof![select(vec!["", "2", "3 if A>1", "3 if", "A", "A(B)", "A(999)", "A=1/0", "C$", "\"", "-1", "99999999999999999999"]).prop_map(String::from), "\\PC{0,6}"],
        ), 1..25),
    ) {
        prop_assume!(Listing::parse(&text).is_ok_and(|listing| listing.program.steps() <= 1424));
        let mut debugger = attached(&text);
        for (name, argument) in commands {
            let replies = obey(&mut debugger, &format!("{name} {argument}"), &mut ["1", "", "1+"].into_iter().cycle(), 3);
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
