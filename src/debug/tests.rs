//! Going back must restore the whole machine.

use proptest::prelude::*;
use proptest::sample::select;

use super::command::CommandError;
use super::facts::{Evidence, Outcome};
use super::reply::HaltReason;
use super::traps::Watch;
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
                assert_ne!(debugger.run(50), Stop::Idle);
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

#[test]
fn typed_commands_give_typed_replies() {
    let mut debugger = attached("10 I=15:GOSUB 30\n20 END\n30 IF I>9 LET A(I)=7\n40 RETURN");
    let o = Cell::from_letter('O').unwrap();
    assert_eq!(
        debugger.parse("watch a(15)"),
        Ok(Command::Watch(Watch { cell: o, condition: None }))
    );
    assert_eq!(debugger.execute(Command::Move(Goal::Return, 1)), Err(CommandError::NoSubroutine));
    debugger.execute(Command::Watch(Watch { cell: o, condition: None })).unwrap();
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

/// The lines that `step` halts before, until the program ends.
fn lines_to_the_end(debugger: &mut Debugger) -> Vec<u16> {
    let mut lines = Vec::new();
    while let Some(line) = debugger.line() {
        lines.push(line.get());
        tell(debugger, "step");
    }
    lines
}

const NESTED: &str =
    "10 FOR I=1 TO 2:GOSUB 40:A=A+1\n20 NEXT I:GOSUB 40\n30 END\n40 B=B+1:C=B\n50 RETURN";

#[test]
fn a_run_goes_on_through_an_edit_with_its_stacks() {
    for (edit, lines, a) in [
        ("5 A=9", &[40, 50, 10, 20, 10, 40, 50, 10, 20, 40, 50, 30][..], "2."),
        (
            "10 Z=0:FOR I=1 TO 9:GOSUB 45-5:A=A+5",
            &[40, 50, 10, 20, 10, 40, 50, 10, 20, 40, 50, 30],
            "10.",
        ),
        ("25 A=-A", &[40, 50, 10, 20, 10, 40, 50, 10, 20, 40, 50, 25, 30], "-2."),
    ] {
        let mut debugger = attached(NESTED);
        tell(&mut debugger, "step");
        assert!(!tell(&mut debugger, edit).concat().contains("gone"), "{edit}");
        assert_eq!(lines_to_the_end(&mut debugger), lines, "{edit}");
        assert_eq!(tell(&mut debugger, "print A"), [format!("A = {a}")]);
    }
}

#[test]
fn a_place_that_is_gone_is_said_to_be() {
    let mut debugger = attached(NESTED);
    tell(&mut debugger, "stmt 3");
    assert!(!tell(&mut debugger, "40 B=B+1:C=7").concat().contains("gone"));
    assert!(tell(&mut debugger, "40 B=5")[2].contains("goes on from the start of that line"));
    let deleted = tell(&mut debugger, "40");
    assert_eq!(deleted[0], "deleted 40 B=5");
    assert!(deleted[1].contains("to get it back") && deleted[3] == "=> 50 RETURN");
    let told = tell(&mut debugger, "10 A=1").concat();
    assert!(told.contains("GOSUB of line 10 is gone") && told.contains("FOR of line 10 is gone"));
    assert_eq!(tell(&mut debugger, "step").last().unwrap(), "=> 20 NEXT I:GOSUB 40");
}

#[test]
fn a_line_that_has_failed_or_waits_is_mended_and_run_again() {
    let mut debugger = attached("10 A=4\n20 B=2:C=A/0\n30 INPUT D\n40 END");
    tell(&mut debugger, "continue");
    tell(&mut debugger, "20 B=3:C=A/B");
    tell(&mut debugger, "step");
    assert_eq!(tell(&mut debugger, "print C"), ["C = 2."]);
    carry_out(&mut debugger, "step", &mut std::iter::empty(), 1);
    assert!(debugger.machine().is_asking());
    tell(&mut debugger, "30 D=9");
    assert_eq!(lines_to_the_end(&mut debugger), [30, 40]);
    assert_eq!(tell(&mut debugger, "print D"), ["D = 9."]);
}

#[test]
fn going_back_past_an_edit_undoes_it_and_shows_what_was_typed() {
    let mut debugger = attached("10 A=1\n20 A=2\n30 A=3");
    let original = debugger.machine().clone();
    for command in ["step", "20 A=7", "30", "step"] {
        tell(&mut debugger, command);
    }
    assert_eq!(tell(&mut debugger, "back"), ["=> 20 A=7"]);
    assert_eq!(
        tell(&mut debugger, "back"),
        ["undone: 20 A=7", "undone: the deletion of line 30", "=> 10 A=1"]
    );
    assert_eq!(debugger.machine(), &original);
}

#[test]
fn a_bad_edit_changes_nothing() {
    let mut debugger = attached("10 A=1\n20 END");
    tell(&mut debugger, "set A(202)=5");
    let before = debugger.machine().clone();
    for (edit, cause) in [
        ("10 A=*2", "`*` cannot stand here"),
        ("10 A={", "no character"),
        ("0 END", "from 1 to 999"),
        ("15", "there is no line 15"),
        ("15 A=123456", "grow over A(202)"),
        (&format!("15 REM {}", "X".repeat(90)), "at most 80 steps"),
    ] {
        assert!(tell(&mut debugger, edit)[0].contains(cause), "{edit}");
        assert_eq!(debugger.machine(), &before);
    }
}

#[test]
fn until_goto_and_call() {
    let mut debugger = attached(NESTED);
    assert_eq!(tell(&mut debugger, "until 50"), ["=> 50 RETURN"]);
    let stacks = tell(&mut debugger, "where");
    assert_eq!(tell(&mut debugger, "call 40"), ["=> 50 RETURN"]);
    assert_eq!(
        (tell(&mut debugger, "where"), tell(&mut debugger, "p B")),
        (stacks, vec!["B = 2.".into()])
    );
    assert_eq!(tell(&mut debugger, "goto 40"), ["=> 40 B=B+1:C=B"]);

    tell(&mut debugger, "break 50");
    assert_eq!(tell(&mut debugger, "call 40")[0], "breakpoint 1 at line 50");
    assert!(tell(&mut debugger, "call 40")[0].contains("under way"));
    assert_eq!(tell(&mut debugger, "finish"), ["=> 40 B=B+1:C=B"]);

    for command in ["delete", "continue"] {
        tell(&mut debugger, command);
    }
    assert_eq!(tell(&mut debugger, "call 40"), ["the program has ended"]);
    assert_eq!(tell(&mut debugger, "p B"), ["B = 7."]);
}

#[test]
fn a_name_stands_wherever_a_cell_can() {
    let names = "' @cell W money\n' @cell A(31) dealer\n' @cell A(32) dealer total\n\
        ' @cell P card\n' @cell Q card\n' @cell Z x\n' @cell A(27) answer\n";
    let mut debugger = attached(&format!("{names}10 A(32)=A(32)+4:W=W-1\n20 GOTO 10"));
    for (command, reply) in [
        ("set money=5,card=2,X=3,answer=\"money\"", "W: 0 -> 5  (money)"),
        ("print Money", "W = 5."),
        ("print 2money+card*x", "2W+P*X = 16."),
        ("print answer", "A$(27) = \"MONEY\""),
        ("print dealer total+dealer", "A(32)+A(31) = 0."),
        ("break 20 if dealer total>10", "breakpoint 1 at line 20 if A(32)>10"),
        ("continue", "breakpoint 1 at line 20 if A(32)>10"),
        ("print money", "W = 2."),
        ("delete 1", "deleted breakpoint 1 at line 20 if A(32)>10"),
        ("watch money if money<0", "watch 2 on A(23) = W if W<0"),
        ("continue", "    10 W: 0 -> -1  (money)"),
        ("watch x", "watch 3 on A(26) = Z"),
        ("name A(2) left over", "A(2) = B is now called left over"),
        ("print left over", "B = 0."),
        ("list 15,690", " => 20 GOTO 10"),
    ] {
        assert_eq!(tell(&mut debugger, command)[0], reply, "{command}");
    }
}

#[test]
fn comments_and_names_stay_with_their_lines_through_edits() {
    let text = "' About it\n' @cell A old\n\n10 A=1\n' On 20\n20 A=2\n' On 30\n30 END\n";
    let mut debugger = attached(text);
    for command in ["20 A=5", "15 B=1", "name A new", "note 10 On 10", "30"] {
        tell(&mut debugger, command);
    }
    let edited = "' About it\n' @cell A new\n\n' On 10\n10 A=1\n15 B=1\n' On 20\n20 A=5\n' On 30\n";
    assert_eq!(debugger.current_listing().to_string(), edited);

    let mut bare = attached("10 END");
    tell(&mut bare, "note 10 First");
    let read_back = Listing::parse(bare.current_listing().to_string()).unwrap();
    assert_eq!(read_back.lines[0].comments().collect::<Vec<_>>(), ["First"]);
}
