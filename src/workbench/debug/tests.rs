//! Commands and their replies as types, and how the other tests drive a debugger.

use super::command::CommandError;
use super::facts::{Compared, Consequence};
use super::reply::HaltReason;
use super::traps::Watch;
use super::{Command, Debugger, Event, Goal, Progress, Reply, text};
use crate::computer::machine::{Activity, Key, Machine, Stop, TapeReply, TapeRequest};
use crate::computer::memory::{Cell, LineNumber, Model, Text, Value};
use crate::computer::tape_file::{Content, FileKind, TapeFile};
use crate::listing::{Document, Listing};

pub fn attached(text: &str) -> Debugger {
    let listing = Listing::parse(text).unwrap();
    let mut machine = Machine::new(Model::Pc1211);
    machine.load(&listing).unwrap();
    machine.start();
    let mut debugger = Debugger::detached(machine, Document::of_text(text), true);
    debugger.attach();
    debugger
}

/// Carries a command out as a host would, for at most `most_stops` stops, and returns the replies.
pub fn carry_out(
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
    replies.iter().flat_map(|reply| text::reply(reply, &debugger.listing().notes)).collect()
}

pub fn tell(debugger: &mut Debugger, command: &str) -> Vec<String> {
    carry_out(debugger, command, &mut std::iter::repeat("1"), usize::MAX)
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
    assert!(matches!(evidence, Compared::Numbers { left, .. } if *left == 15.into()));
    let deed = statement.deed.as_ref().unwrap();
    assert_eq!(
        (&deed.outcome, deed.writes[0].cell, hit.trap.number),
        (&Consequence::Assigned, o, 1)
    );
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
