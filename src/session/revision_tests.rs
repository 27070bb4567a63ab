//! What a front end with an editor of its own asks of a session.

use super::tests::Bench;
use super::{Action, HostKey, Speed};
use crate::debug::Command;
use crate::listing::Listing;

fn revise(bench: &mut Bench, text: &str) -> String {
    let listing = Box::new(Listing::parse(text).unwrap());
    bench.act(Action::Execute(Command::Revise(listing)));
    bench.view().debugger.current_listing().to_string()
}

#[test]
fn a_running_program_takes_a_whole_new_text_and_goes_on() {
    let mut bench =
        Bench::running("10 A=2:GOSUB 50\n20 A=0\n30 PRINT AB\n50 INPUT B:RETURN", Speed::Max);
    let text = "10 A=2:GOSUB 50\n' New\n25 A=A+1\n30 PRINT -AB\n50 INPUT B:RETURN\n";
    assert_eq!(revise(&mut bench, text), text);
    assert_eq!(bench.types("5\n").screen(), "-15.");
}

#[test]
fn lines_that_shrink_make_room_before_others_grow() {
    let long = format!("REM {}", "X".repeat(70));
    // A(192) is the highest cell that either program leaves.
    let full = |first: &str, last: &str| format!("10 {first}\n20 A(192)=1:STOP\n30 {last}\n");
    let mut bench = Bench::running(&full("A=1", &long), Speed::Max);
    assert!(bench.screen().starts_with("BREAK"));
    let swapped = full(&long, "A=1");
    assert_eq!(revise(&mut bench, &swapped), swapped);
}

#[test]
fn a_text_that_cannot_be_taken_changes_nothing() {
    for (old, new, cause) in [
        ("10 A(202)=1:STOP\n", "5 A=1\n10 A(202)=1:STOP\n20 PRINT 123456789\n", "A(202)"),
        (
            "10 STOP\n20 END\n' @part\n10 END\n",
            "10 STOP\n20 END\n' @part\n10 END\n15 END\n",
            "restart",
        ),
    ] {
        let mut bench = Bench::running(old, Speed::Max);
        bench.keys(&[HostKey::F4]);
        assert_eq!(revise(&mut bench, new), old);
        assert!(bench.view().inspector.unwrap().reply.concat().contains(cause), "{cause}");
    }
}

#[test]
fn a_trap_is_set_again_by_its_own_command() {
    let listing = "' @cell A(31) total\n10 \"A\"END";
    let mut first = Bench::debugging(listing);
    first.types("break 10 if total>1E-3\nbreak A\nwatch total if A$=\"X\"\nwatch O\n");
    let traps = first.view().debugger.traps().all().to_vec();
    assert_eq!(traps.len(), 4);
    let mut second = Bench::debugging(listing);
    for numbered in &traps {
        second.act(Action::CommandLine(numbered.trap.command()));
    }
    assert_eq!(second.view().debugger.traps().all(), traps);
}
