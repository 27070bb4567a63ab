//! Our fast paths against the same rules done the slow way: one form of number, wide integers, and
//! one move at a time.

use proptest::prelude::*;

use super::digits::digit_count;
use super::logarithms::{factors_of_one_plus, ten_to_the};
use super::stages::{ANGLES, LOGARITHMS, MoveCounts, Stage};
use super::{AngleUnit, Calculated, Function, MathError, Number};
use crate::testing::seeded;

/// Whole numbers, runs of nines, powers of ten and anything else, near and far.
pub(super) fn numbers() -> impl Strategy<Value = Number> {
    let mantissa = prop_oneof![
        0..1000_i64,
        0..1_000_000_000_000_i64,
        (0..13_u32, 0..3_i64).prop_map(|(power, less)| 10_i64.pow(power) - less),
    ];
    let exponent = prop_oneof![Just(0), -14..3, -110..88];
    (mantissa, exponent, any::<bool>()).prop_map(|(mantissa, exponent, is_negative)| {
        let number = Number::new(mantissa, exponent).unwrap().negated_if(is_negative);
        if exponent == 0 { number.simplified() } else { number }
    })
}

/// `digits × 10^power`.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Plain {
    digits: i128,
    power: i32,
}

impl Plain {
    const ZERO: Self = Self { digits: 0, power: -110 };

    /// Cut or padded to 12 digits. `None` is an overflow.
    fn new(mut digits: i128, mut power: i32) -> Option<Self> {
        if digits == 0 {
            return Some(Self::ZERO);
        }
        while digits.abs() >= 10_i128.pow(12) {
            digits /= 10;
            power += 1;
        }
        while digits.abs() < 10_i128.pow(11) {
            digits *= 10;
            power -= 1;
        }
        match power + 11 {
            ..-99 => Some(Self::ZERO),
            -99..=99 => Some(Self { digits, power }),
            100.. => None,
        }
    }

    fn of(number: Number) -> Self {
        Self::new(number.mantissa().into(), number.exponent()).unwrap()
    }

    fn plus(self, other: Self) -> Option<Self> {
        let power = self.power.max(other.power);
        let aligned = |number: Self| shifted(number.digits, power - number.power);
        Self::new(aligned(self) + aligned(other), power)
    }

    fn divided_by(self, other: Self) -> Option<Self> {
        let quotient = (self.digits * 10_i128.pow(20)).checked_div(other.digits)?;
        Self::new(quotient, self.power - other.power - 20)
    }

    fn floor(self) -> Option<Self> {
        let places = (-self.power).clamp(0, 20);
        Self::new(self.digits.div_euclid(10_i128.pow(places as u32)), self.power.max(0))
    }

    fn order(self) -> (i128, i128) {
        (self.digits.signum() * i128::from(self.power + 200), self.digits)
    }
}

fn shifted(value: i128, places: i32) -> i128 {
    value / 10_i128.pow(places.min(30) as u32)
}

/// A result in neither of the two forms would be equal here, and go wrong in the next operation.
fn plain(result: Calculated) -> Option<Plain> {
    let number = result.ok()?;
    let length = number.mantissa().abs().to_string().len();
    assert!(length == 12 || (length < 12 && number.exponent() == 0), "{number:?}");
    Some(Plain::of(number))
}

/// Each j with its count, finest first.
fn moves(counts: &MoveCounts) -> impl Iterator<Item = (i32, i64)> {
    counts.finest_first().map(|(stage, count)| (stage.0 as i32, count))
}

fn mantissas() -> impl Strategy<Value = i64> {
    100_000_000_000..1_000_000_000_000_i64
}

proptest! {
    #![proptest_config(seeded(60_000))]

    #[test]
    fn the_four_operations_cut_to_12_digits(left in numbers(), right in numbers()) {
        let x = Plain::of(left);
        let y = Plain::of(right);
        prop_assert_eq!(plain(left.plus(right)), x.plus(y));
        prop_assert_eq!(plain(left.minus(right)), x.plus(Plain { digits: -y.digits, ..y }));
        let product = Plain::new(x.digits * y.digits, x.power + y.power);
        prop_assert_eq!(plain(left.times(right)), product);
        let quotient = x.divided_by(y);
        prop_assert_eq!(plain(left.divided_by(right)), quotient);
        prop_assert_eq!(plain(left.floor_of_quotient(right)), quotient.and_then(Plain::floor));
        prop_assert_eq!(left.cmp(&right), x.order().cmp(&y.order()));
        prop_assert_eq!(left.divided_by(right) == Err(MathError::DivisionByZero), y == Plain::ZERO);
    }

    #[test]
    fn a_root_is_cut_to_12_digits(number in numbers()) {
        let x = Plain::of(number.abs());
        let padding = 20 + x.power.rem_euclid(2);
        let root = (x.digits * 10_i128.pow(padding as u32)).isqrt();
        let expected = Plain::new(root, (x.power - padding) / 2);
        prop_assert_eq!(plain(number.abs().square_root()), expected);
    }

    #[test]
    fn rounding_floor_and_text_keep_the_value(number in numbers()) {
        let x = Plain::of(number);
        let rounded = Plain::new((x.digits + 50 * x.digits.signum()) / 100, x.power + 2);
        prop_assert_eq!(plain(number.rounded()), rounded);
        prop_assert_eq!(plain(Ok(number.floor())), x.floor());
        if let Ok(stored) = number.rounded() {
            prop_assert_eq!(stored.to_decimal().parse(), Ok(stored.to_f64()));
            prop_assert_eq!(Number::from_decimal(&stored.to_decimal()), Some(stored));
        }
    }
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn sharing_by_reciprocals_is_division(amount in mantissas(), first in 0..15_usize) {
        for table in [&LOGARITHMS, &ANGLES] {
            let mut rest = amount;
            let divided = MoveCounts::find(Stage(first), |stage| {
                let count = rest / table.entry(stage).value;
                rest = rest % table.entry(stage).value * 10;
                count
            });
            prop_assert_eq!(MoveCounts::share(table, amount, Stage(first)), divided);
        }
    }

    #[test]
    fn a_total_drops_a_digit_at_each_stage(counts in prop::array::uniform(0..=9_i64), first in 0..15_usize) {
        for table in [&LOGARITHMS, &ANGLES] {
            let counts = MoveCounts { first: Stage(first), moves: counts };
            let mut total = 0;
            for (stage, count) in counts.finest_first() {
                total = total / 10 + count * table.entry(stage).value;
            }
            prop_assert_eq!(counts.total(table), total);
        }
    }

    #[test]
    fn a_logarithm_skips_no_move(mantissa in mantissas(), first in 0..12_i32) {
        // The excess of a mantissa over 1 is below 9.
        let mantissa = if first == 0 { mantissa.min(899_999_999_999) } else { mantissa };
        let mut gap = i128::from(mantissa);
        let mut product = 10_i128.pow(11);
        let counts = MoveCounts::find(Stage(first as usize), |stage| {
            let mut count = 0;
            while gap >= product {
                gap -= product;
                product += shifted(product, stage.0 as i32);
                count += 1;
            }
            gap *= 10;
            count
        });
        prop_assert_eq!(factors_of_one_plus(Number::new(mantissa, -11 - first).unwrap()), counts);
    }

    #[test]
    fn a_power_of_ten_skips_no_move(mantissa in mantissas(), first in 0..15_i32) {
        let mut product = 10_i128.pow(12);
        for (j, count) in moves(&MoveCounts::share(&LOGARITHMS, mantissa, Stage(first as usize))) {
            for _ in 0..count {
                product += shifted(product, j);
            }
        }
        let power = Number::new(mantissa, -12 - first).unwrap();
        prop_assert_eq!(plain(ten_to_the(power)), Plain::new(product, -12));
    }

    #[test]
    fn a_tangent_skips_no_move(mantissa in mantissas(), first in 0..15_i32) {
        // Below 45 degrees, so that nothing is folded.
        let mantissa = if first == 0 { 100_000_000_000 + mantissa / 3 } else { mantissa };
        let mut x = 10_i128.pow(12);
        let mut y = 0;
        for (j, count) in moves(&MoveCounts::share(&ANGLES, mantissa, Stage(first as usize))) {
            y /= 10;
            for _ in 0..count {
                (x, y) = (x - shifted(y, 2 * j), y + x);
            }
        }
        let expected = Plain::new(y, -first).unwrap().divided_by(Plain::new(x, 0).unwrap());
        let angle = Number::new(mantissa, -10 - first).unwrap();
        prop_assert_eq!(plain(Function::Tan.apply(angle, AngleUnit::Degree)), expected);
    }

    #[test]
    fn an_arctangent_skips_no_move(mantissa in mantissas(), first in 1..15_i32) {
        let mut x = 10_i128.pow(11);
        let mut y = i128::from(mantissa);
        let counts = MoveCounts::find(Stage(first as usize), |stage| {
            let mut count = 0;
            while y >= x {
                (x, y) = (x + shifted(y, 2 * stage.0 as i32), y - x);
                count += 1;
            }
            y *= 10;
            count
        });
        let expected = Plain::new(counts.total(&ANGLES).into(), -10 - first);
        let slope = Number::new(mantissa, -11 - first).unwrap();
        prop_assert_eq!(plain(Function::Atn.apply(slope, AngleUnit::Degree)), expected);
    }
}

/// The estimate changes at a power of two, and the count at a power of ten.
#[test]
fn digits_are_counted_rightly_on_both_sides_of_every_edge() {
    let edges = (0..63).map(|power| 1_i64 << power).chain((0..19).map(|power| 10_i64.pow(power)));
    for size in edges.flat_map(|edge| [edge - 1, edge]).chain([i64::MAX]) {
        assert_eq!(digit_count(size), size.to_string().len() as i32, "{size}");
        assert_eq!(digit_count(-size), digit_count(size), "{size}");
    }
}
