//! Random programs and random keys must never panic or hang.

use proptest::prelude::*;

use super::{Machine, Stop};
use crate::computer::memory::Model;
use crate::listing::Listing;
use crate::testing::{any_listing, key_runs, seeded};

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
