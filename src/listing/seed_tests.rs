//! Seeds, and the comments that set a run up.

use std::collections::BTreeSet;

use super::{Listing, Setup, parse_cell};
use crate::computer::machine::{Machine, Stop};

fn started(text: &str, setup: Setup) -> Machine {
    setup.new_machine(&Listing::parse(text).unwrap()).unwrap()
}

fn held(machine: &Machine, name: &str) -> f64 {
    machine.cell(parse_cell(name).unwrap()).unwrap().as_number().unwrap().to_f64()
}

/// Line 900 draws a fraction into F. Returns how many different games 100 seeds give.
fn different_games(draw: &str) -> usize {
    let text =
        format!("' @random R\n10 FOR I=1 TO 9:GOSUB 900:D=10D+INT 10F:NEXT I:END\n900 {draw}");
    let game = |seed| {
        let mut machine = started(&text, Setup { seed, ..Setup::default() });
        assert_eq!(machine.run(100_000), Stop::Ended, "{draw}");
        held(&machine, "D") as u64
    };
    (0..100).map(game).collect::<BTreeSet<_>>().len()
}

#[test]
fn every_seed_gives_its_own_game_however_a_fraction_generator_is_spelt() {
    for draw in [
        "R=[PI]+983R:R=R-INT R:F=R:RETURN",
        "R=997R+[PI]-INT(997R+[PI]),F=R:RETURN",
        "R=9821R+.211327,R=-INT R+R,F=R:RETURN",
        "R=(R+[PI])^5:R=R-INT R:F=R:RETURN",
        "R=R+[PI],R=RRRRR,R=R-INT R,F=R:RETURN",
        "X=147R:Y=INT X:R=X-Y:F=R:RETURN",
        "A(18)=997A(18):GOSUB 950:F=R:RETURN\n950 R=R-INT R:RETURN",
        "R=[PI]+983R:R=2*(R-INT R)-1:F=ABS R:RETURN",
        "R=[PI]+997*(R-INT R):F=R-INT R:RETURN",
        "R=EXP(R+[PI]):R=R-INT R:F=R:RETURN",
        "M=997,R=MR,R=R-SGN R*INT ABS R,F=R:RETURN",
        "IF I=1 LET S=R\n910 S=997S+[PI],S=S-INT S,F=S:RETURN",
    ] {
        assert_eq!(different_games(draw), 100, "{draw}");
    }
}

/// The values are those of version 0.2.0.
#[test]
fn the_bundled_games_and_remainder_generators_keep_their_whole_seeds() {
    for text in [
        include_str!("../../programs/blackjack.bas"),
        include_str!("../../programs/mardock.bas"),
        "' @random U\n10 U=23U,U=U-([E]8+1)*INT(U/([E]8+1))",
        "' @random U\n10 U=U+1,U=U-7*INT(U/7)",
        "' @random U\n5 GOSUB 30\n10 U=997U+[PI],U=U-INT U:GOTO 10\n30 U=U/[E]5:RETURN",
        "' @random U\n10 PRINT U",
    ] {
        assert_eq!(
            held(&started(text, Setup { seed: 7, ..Setup::default() }), "U"),
            23910.0,
            "{text}"
        );
    }
}

#[test]
fn a_likely_seed_wanders_and_is_never_set() {
    for (text, seeds) in [
        ("10 R=[PI]+997R:R=R-INT R:N=N+1:W=W+R:V=1-V", "R"),
        ("10 U=23U,U=U-([E]8+1)*INT(U/([E]8+1))", "U"),
        ("10 X=997R+[PI]:R=X-INT X", "R"),
        ("5 INPUT R\n10 R=[PI]+997R:R=R-INT R", ""),
        ("5 CLEAR\n10 R=[PI]+997R:R=R-INT R", ""),
        ("5 R=.5\n10 R=[PI]+997R:R=R-INT R", ""),
        ("' @random R\n10 R=[PI]+997R:R=R-INT R", ""),
        ("' @set R=.5\n10 R=[PI]+997R:R=R-INT R", ""),
    ] {
        let found = Listing::parse(text).unwrap().likely_seeds();
        assert_eq!(found.iter().map(ToString::to_string).collect::<String>(), seeds, "{text}");
    }
}

#[test]
fn an_option_wins_over_a_comment_and_an_assignment_over_a_seed() {
    let text = "' @cell K level\n' @random A B\n' @set A=1,C=2,level=3,D=4\n10 END";
    let setup =
        Setup { random: vec!["C".into()], assignments: vec!["level=5".into()], ..Setup::default() };
    let machine = started(text, setup);
    assert_eq!(["A", "K", "D"].map(|name| held(&machine, name)), [1.0, 5.0, 4.0]);
    assert!(held(&machine, "B") > 5.0 && held(&machine, "C") > 5.0);
}
