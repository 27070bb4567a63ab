//! Random programs and random keys must never panic or hang.

use proptest::prelude::*;
use proptest::sample::select;

use super::{KEYBOARD, Key, Machine, Stop};
use crate::listing::Listing;
use crate::memory::Model;
use crate::testing::{listings, programs, seeded};

/// Single keys, and whole commands so that they come up often enough.
fn key_runs() -> impl Strategy<Value = Vec<Key>> {
    let commands = [
        "RUN",
        "DEBUG",
        "CONT",
        "LIST",
        "LIST 3",
        "MEM",
        "NEW",
        "3",
        "9\"A\"A.A",
        "CLOAD",
        "A=2",
        "1/0",
        "",
    ];
    let typed = |text: &str| {
        text.chars().filter_map(Key::from_char).chain([Key::Enter]).collect::<Vec<_>>()
    };
    let controls = [
        Key::Shift,
        Key::Mode,
        Key::Clear,
        Key::On,
        Key::Up,
        Key::Down,
        Key::Left,
        Key::Right,
        Key::Insert,
        Key::Delete,
        Key::Backspace,
    ];
    prop_oneof![
        select(KEYBOARD.iter().map(|cap| vec![cap.key]).collect::<Vec<_>>()),
        select(controls.map(|key| vec![key]).to_vec()),
        select(commands.map(typed).to_vec()),
    ]
}

fn any_listing() -> impl Strategy<Value = Listing> {
    prop_oneof![
        listings().prop_filter_map("a line too long", |text| Listing::parse(text).ok()),
        programs().prop_map(|program| Listing::from_program(program, None, "")),
    ]
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_keys_on_any_program_leave_a_sound_machine(
        listing in any_listing(),
        runs in prop::collection::vec((key_runs(), 0..40_u64), 0..60),
        printer in any::<bool>(),
    ) {
        let mut machine = Machine::new(Model::Pc1211);
        prop_assume!(machine.load(&listing).is_ok());
        machine.switch_printer(printer);
        machine.start();
        for (keys, budget) in runs {
            keys.into_iter().for_each(|key| machine.press(key));
            let before = machine.statements();
            if let Stop::Error(error) = machine.run(budget) {
                prop_assert!((1..=6).contains(&error.code()) && !error.explanation(40).is_empty());
            }
            prop_assert!(machine.statements() - before <= budget);
            let lcd = machine.lcd();
            prop_assert!(lcd.screen.to_string().chars().count() <= 24);
            prop_assert!(lcd.cursor.is_none_or(|cursor| cursor.column < 24));
        }
        prop_assert_eq!(Machine::from_retained(machine.retained()).unwrap().retained(), machine.retained());
    }
}

/// Each of these would take longer than the universe has if the grammar tried any stretch twice.
#[test]
fn deep_unfinished_nesting_is_refused_at_once() {
    for unit in ["(", "A(", "AB^(", "SIN-A^(", "AB^-CA(", "(A$(", "-", "2^"] {
        let mut machine = Machine::new(Model::Pc1211);
        machine
            .load(&Listing::parse(format!("1 A={}*", unit.repeat(240 / unit.len()))).unwrap())
            .unwrap();
        machine.start();
        assert!(matches!(machine.run(1), Stop::Error(error) if error.code() == 1), "{unit}");
    }
}
