//! Going back must restore the whole machine.

use proptest::prelude::*;
use proptest::sample::select;

use super::command::CommandError;
use super::facts::{Evidence, Outcome};
use super::reply::HaltReason;
use super::{Command, Debugger, Event, Goal, Progress, Reply, text};
use crate::listing::Listing;
use crate::machine::{Activity, Key, Machine, Stop, TapeReply, TapeRequest};
use crate::memory::{Cell, LineNumber, Model, Text, Value};
use crate::tape::{Content, FileKind, TapeFile};
use crate::testing::{listings, seeded};

const GAMES: [&str; 3] = [
    include_str!("../../programs/blackjack.bas"),
    include_str!("../../programs/mardock.bas"),
    include_str!("../../programs/othello.bas"),
];

fn attached(text: &str) -> Debugger {
    let listing = Listing::parse(text).unwrap();
    let mut machine = Machine::new(Model::Pc1211);
    machine.load(&listing).unwrap();
    machine.start();
    let mut debugger = Debugger::detached(machine, listing, true);
    debugger.attach();
    debugger
}

/// Carries a command out as a host would, for at most `most_stops` stops, and returns the replies.
fn carry_out(
    debugger: &mut Debugger,
    command: &str,
    answers: &mut impl Iterator<Item = &'static str>,
    most_stops: usize,
) -> Vec<String> {
    debugger.take_replies();
    if let Err(error) = debugger.parse(command).and_then(|command| debugger.execute(command)) {
        return vec![error.to_string()];
    }
    let loaded =
        |content| Event::Tape(Box::new(TapeReply::Loaded(TapeFile { name: Text::EMPTY, content })));
    for _ in 0..most_stops {
        let machine = debugger.machine();
        let event = match (machine.activity(), machine.tape_request()) {
            (_, Some(TapeRequest::Load { kind: FileKind::Data, .. })) => {
                loaded(Content::Data(vec![Value::Number(7.into())]))
            }
            (_, Some(TapeRequest::Load { .. })) => {
                let chained = Listing::parse("1 A=A+1\n2 PAUSE A:GOTO 1").unwrap().program;
                loaded(Content::Program(chained))
            }
            (_, Some(TapeRequest::Save(_))) => Event::Tape(Box::new(TapeReply::Saved)),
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
    let replies = debugger.take_replies();
    replies.iter().flat_map(|reply| text::reply(reply, &debugger.listing.notes)).collect()
}

fn tell(debugger: &mut Debugger, command: &str) -> Vec<String> {
    carry_out(debugger, command, &mut std::iter::repeat("1"), usize::MAX)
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
    let mut debugger = attached(text);
    let mut answers = answers.into_iter().cycle();
    let mut states = Vec::new();
    for is_set in sets {
        if is_set {
            tell(&mut debugger, "set U=U+1");
        }
        let before = debugger.machine().clone();
        carry_out(&mut debugger, "step", &mut answers, 50);
        let is_whole_line = before.view().is_between_lines() && !before.is_mid_statement();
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

#[test]
fn typed_commands_give_typed_replies() {
    let mut debugger = attached("10 I=15:GOSUB 30\n20 END\n30 IF I>9 LET A(I)=7\n40 RETURN");
    let o = Cell::from_letter('O').unwrap();
    assert_eq!(debugger.parse("watch a(15)"), Ok(Command::Watch(o)));
    assert_eq!(debugger.execute(Command::Move(Goal::Return, 1)), Err(CommandError::NoSubroutine));
    debugger.execute(Command::Watch(o)).unwrap();
    debugger.execute(Command::Move(Goal::Trap, 1)).unwrap();
    debugger.take_replies();
    debugger.run(100);
    debugger.execute(Command::Stacks).unwrap();

    let replies = debugger.take_replies();
    let [
        Reply::Moved(facts),
        Reply::Halted(HaltReason::Trap(hit), place),
        Reply::Stacks { calls, .. },
    ] = &replies[..]
    else {
        panic!("{replies:#?}")
    };
    let statement = &facts.statements[0];
    let evidence = &statement.tests[0].verdict.as_ref().unwrap().evidence;
    assert!(matches!(evidence, Evidence::Numbers { left, .. } if *left == 15.into()));
    let deed = statement.deed.as_ref().unwrap();
    assert_eq!((&deed.outcome, deed.writes[0].cell, hit.trap.number), (&Outcome::Assigned, o, 1));
    assert_eq!(place.site.as_ref().unwrap().line().number.get(), 40);
    assert_eq!(calls, &[LineNumber::new(10).unwrap()]);
}

#[test]
fn the_librarys_moves_go_on_past_prints_answers_and_budgets_and_report_the_end() {
    let listing = "10 PRINT 1:INPUT A\n20 FOR I=1 TO 9:NEXT I\n30 B=1/A";
    let mut debugger = Debugger::new(attached(listing).machine().clone());
    assert_eq!(debugger.step(9), Progress::Stopped(Stop::Print));
    assert_eq!(debugger.step(9), Progress::Stopped(Stop::Input));
    assert_eq!(debugger.step(9), Progress::Stopped(Stop::Input));
    debugger.answer("0");
    assert_eq!((debugger.step(9), debugger.line()), (Progress::Arrived, LineNumber::new(20)));
    assert_eq!(debugger.step(9), Progress::Stopped(Stop::Budget));
    assert_eq!((debugger.step(9), debugger.writes().len()), (Progress::Arrived, 9));
    for _ in 0..2 {
        assert!(
            matches!(debugger.step(9), Progress::Stopped(Stop::Error(error)) if error.code() == 1)
        );
    }
    assert!((0..3).all(|_| debugger.back()) && !debugger.back());
}
