//! The emulated clock. The known timings that need the book's programs are in `book`.

use std::time::Duration;

use crate::support::Game;

fn clock_after(listing: &str) -> Duration {
    let mut game = Game::new(listing, "A=0");
    game.screens();
    game.machine.clock()
}

#[test]
fn the_two_timings_of_inman_and_conlan_are_met() {
    assert_eq!(clock_after("10 Z=1"), Duration::from_millis(62));
    assert_eq!(clock_after("10 Z=SIN 30"), Duration::from_millis(622));
}

#[test]
fn pause_adds_850_ms_and_each_beep_400() {
    assert_eq!(clock_after("10 PAUSE 1") - clock_after("10 PRINT 1"), Duration::from_millis(850));
    assert_eq!(clock_after("10 BEEP 3") - clock_after("10 BEEP 0"), Duration::from_millis(1200));
}

#[test]
fn the_last_four_letters_are_faster_and_a_false_if_skips_its_cost() {
    assert!(clock_after("10 W=X") < clock_after("10 A=B"));
    assert_eq!(
        clock_after("10 IF 1 LET Z=1") - clock_after("10 IF 0 LET Z=1"),
        clock_after("10 Z=1")
    );
}

#[test]
fn the_times_that_an_owner_is_asked_to_check_are_ours() {
    let (_, section) =
        include_str!("../../docs/fidelity.md").split_once("### With a stopwatch").unwrap();
    let listing = section.split("```").nth(1).unwrap();
    for line in [10, 20, 30] {
        let seconds = clock_after(&format!("1 GOTO {line}{listing}")).as_secs();
        assert!(section.contains(&format!("| `RUN {line}` | {seconds} s |")), "{line}: {seconds}");
    }
}
