//! Our arithmetic against decNumber, and our functions against 256-bit floats.

use astro_float::{BigFloat, Consts, Radix, RoundingMode};
use dec::{Context, Decimal, Rounding};
use proptest::prelude::*;

use super::{AngleUnit, Calculated, Function, MathError, Number};
use crate::testing::seeded;

type Wide = Decimal<12>;

fn context(digits: usize, rounding: Rounding) -> Context<Wide> {
    let mut context = Context::<Wide>::default();
    context.set_precision(digits).unwrap();
    context.set_rounding(rounding);
    context
}

fn wide(number: Number) -> Wide {
    format!("{number:?}").parse().unwrap()
}

/// Whether `ours` is `exact`, allowing for the machine's range.
fn agrees(ours: Calculated, exact: Wide) -> bool {
    let magnitude = exact.exponent() + exact.digits() as i32 - 1;
    match magnitude {
        _ if exact.is_zero() => ours == Ok(Number::ZERO),
        100.. => ours == Err(MathError::Overflow),
        ..-99 => ours == Ok(Number::ZERO),
        _ => ours.is_ok_and(|ours| wide(ours) == exact),
    }
}

/// Whole numbers, runs of nines, powers of ten and anything else, near and far.
fn numbers() -> impl Strategy<Value = Number> {
    let mantissa = prop_oneof![
        0..1000_i64,
        0..1_000_000_000_000_i64,
        (0..13_u32, 0..3_i64).prop_map(|(power, less)| 10_i64.pow(power) - less),
    ];
    let exponent = prop_oneof![Just(0), -14..3, -110..88];
    (mantissa, exponent, any::<bool>()).prop_map(|(mantissa, exponent, is_negative)| {
        let number =
            Number::new(if is_negative { -mantissa } else { mantissa }, exponent.min(87)).unwrap();
        if exponent == 0 { number.simplified() } else { number }
    })
}

proptest! {
    #![proptest_config(seeded(60_000))]

    #[test]
    fn arithmetic_agrees_with_decnumber(left in numbers(), right in numbers()) {
        let mut cutting = context(12, Rounding::Down);
        let (mut product, mut quotient) = (wide(left), wide(left));
        cutting.mul(&mut product, &wide(right));
        prop_assert!(agrees(left.times(right), product));
        if right.is_zero() {
            prop_assert_eq!(left.divided_by(right), Err(MathError::DivisionByZero));
        } else {
            cutting.div(&mut quotient, &wide(right));
            prop_assert!(agrees(left.divided_by(right), quotient));
            prop_assert_eq!(left.floor_of_quotient(right), left.divided_by(right).map(Number::floor));
        }

        let (larger, smaller) = if left.abs() >= right.abs() { (left, right) } else { (right, left) };
        let (mut sum, mut kept) = (wide(larger), wide(smaller));
        context(30, Rounding::Down).rescale(&mut kept, &Wide::from(larger.scientific().1 - 11));
        cutting.add(&mut sum, &kept);
        prop_assert!(agrees(left.plus(right), sum));
        prop_assert_eq!(Some(left.cmp(&right)), wide(left).partial_cmp(&wide(right)));
    }

    #[test]
    fn rounding_floor_and_text_agree_with_decnumber(number in numbers()) {
        let (mut rounded, mut floor) = (wide(number), wide(number));
        context(10, Rounding::HalfUp).plus(&mut rounded);
        context(30, Rounding::Floor).round(&mut floor);
        prop_assert!(agrees(number.rounded(), rounded));
        prop_assert!(agrees(Ok(number.floor()), floor));
        if let Ok(stored) = number.rounded() {
            prop_assert!(stored.to_decimal().parse::<Wide>().unwrap() == rounded);
            prop_assert_eq!(Number::from_decimal(&stored.to_decimal()), Some(stored));
        }
    }
}

const BITS: usize = 256;
const NEAREST: RoundingMode = RoundingMode::ToEven;

struct Reference(Consts);

impl Reference {
    fn parse(&mut self, text: &str) -> BigFloat {
        BigFloat::parse(text, Radix::Dec, BITS, NEAREST, &mut self.0)
    }

    fn of(&mut self, number: Number) -> BigFloat {
        self.parse(&format!("{number:?}"))
    }

    /// `None` outside the function's domain.
    fn apply(&mut self, function: Function, number: Number, unit: AngleUnit) -> Option<BigFloat> {
        let (x, pi) = (self.of(number), self.0.pi(BITS, NEAREST));
        let half_turn = match unit {
            AngleUnit::Degree => self.parse("180"),
            AngleUnit::Radian => pi.clone(),
            AngleUnit::Grad => self.parse("200"),
        };
        let radians = x.mul(&pi, BITS, NEAREST).div(&half_turn, BITS, NEAREST);
        let in_unit =
            |angle: BigFloat| angle.mul(&half_turn, BITS, NEAREST).div(&pi, BITS, NEAREST);
        let (constants, is_angle) = (&mut self.0, number.scientific().1 < 10);
        let result = match function {
            Function::Sin if is_angle => radians.sin(BITS, NEAREST, constants),
            Function::Cos if is_angle => radians.cos(BITS, NEAREST, constants),
            Function::Tan if is_angle => radians.tan(BITS, NEAREST, constants),
            Function::Asn => in_unit(x.asin(BITS, NEAREST, constants)),
            Function::Acs => in_unit(x.acos(BITS, NEAREST, constants)),
            Function::Atn => in_unit(x.atan(BITS, NEAREST, constants)),
            Function::Ln => x.ln(BITS, NEAREST, constants),
            Function::Log => x.log10(BITS, NEAREST, constants),
            Function::Exp => {
                self.of(number.clamp((-999).into(), 999.into())).exp(BITS, NEAREST, &mut self.0)
            }
            Function::Root => x.sqrt(BITS, NEAREST),
            _ => return None,
        };
        (!result.is_nan() && !result.is_inf()).then_some(result)
    }

    /// Whether `ours` is within one unit of the 12th digit, or fails where it should.
    fn is_close(&mut self, ours: Calculated, exact: Option<BigFloat>) -> bool {
        let Some(exact) = exact else { return ours.is_err() };
        // The reference's π is not exact either, so its zeros and poles are only very near.
        let bound = match ours {
            Err(MathError::InfiniteTangent) => return exact.abs() > self.parse("1e50"),
            Err(error) => {
                return error == MathError::Overflow
                    && exact.abs() > self.parse("9.99999999999e99");
            }
            Ok(ours) if ours.is_zero() => self.parse("1e-50"),
            Ok(ours) => self.parse(&format!("1e{}", ours.scientific().1 - 11)),
        };
        self.of(ours.unwrap()).sub(&exact, BITS, NEAREST).abs() <= bound
    }
}

/// A few last digits away from the places where functions have their zeros, poles and limits.
fn delicate_numbers() -> impl Strategy<Value = Number> {
    let landmarks = [
        "1",
        "90",
        "100",
        "180",
        "360",
        "9e9",
        "230.2585092",
        "-227.9559242",
        "-1",
        "1e-99",
        "9.999999999e99",
    ];
    let landmark = prop_oneof![
        proptest::sample::select(landmarks.to_vec())
            .prop_map(|text| Number::from_decimal(text).unwrap()),
        (1..100_000_i32).prop_map(|turns| Number::PI
            .times(turns.into())
            .unwrap()
            .divided_by(2.into())
            .unwrap()),
    ];
    (landmark, -3..=3_i64, 0..9).prop_map(|(landmark, units, places)| {
        let nudge = Number::new(units, landmark.scientific().1 - 11 + places).unwrap();
        landmark.plus(nudge).unwrap_or(landmark)
    })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn functions_are_within_one_unit_of_the_12th_digit(
        number in prop_oneof![numbers(), delicate_numbers()],
        unit in proptest::sample::select(AngleUnit::ALL.to_vec()),
    ) {
        use Function::*;
        let mut reference = Reference(Consts::new().unwrap());
        for function in [Sin, Cos, Tan, Asn, Acs, Atn, Ln, Log, Exp, Root] {
            let (ours, exact) = (function.apply(number, unit), reference.apply(function, number, unit));
            prop_assert!(reference.is_close(ours, exact.clone()), "{function:?}: {ours:?}, not {exact:?}");
        }
    }

    #[test]
    fn powers_are_within_one_unit_of_the_12th_digit(
        base in prop_oneof![numbers(), delicate_numbers()].prop_filter("a base", |base| base.is_positive()),
        reach in -240_000..240_000_i64,
    ) {
        // A power that takes the result to either end of the range, however near 1 the base is.
        let logarithm = Function::Ln.apply(base, AngleUnit::Degree).unwrap();
        let power = Number::new(reach, -3).unwrap().divided_by(logarithm).unwrap_or(Number::PI);
        let mut reference = Reference(Consts::new().unwrap());
        let exponent = reference.of(base).ln(BITS, NEAREST, &mut reference.0).mul(&reference.of(power), BITS, NEAREST);
        let exact = exponent.exp(BITS, NEAREST, &mut reference.0);
        prop_assert!(reference.is_close(base.raised_to(power), Some(exact)));
    }
}

#[test]
fn whole_powers_and_roots_are_exact() {
    for base in 2..200_i64 {
        for power in (1..).take_while(|&power| base.pow(power) < 1_000_000_000_000) {
            let raised = Number::whole(base).raised_to(Number::whole(power.into()));
            assert_eq!(raised, Ok(Number::whole(base.pow(power))));
        }
        assert_eq!(
            Function::Root.apply(Number::whole(base * base), AngleUnit::Degree),
            Ok(Number::whole(base))
        );
    }
    for power in -99..=99 {
        let number = Number::new(1, power).unwrap();
        assert_eq!(Number::from(10).raised_to(power.into()), Ok(number));
        assert_eq!(Function::Log.apply(number, AngleUnit::Degree), Ok(power.into()));
    }
}

#[test]
fn dms_and_deg_undo_each_other() {
    for seconds in (0..400_000).step_by(97) {
        let sexagesimal =
            Number::new(seconds / 3600 * 10_000 + seconds / 60 % 60 * 100 + seconds % 60, -4)
                .unwrap();
        let decimal = Function::Deg.apply(sexagesimal, AngleUnit::Degree).unwrap();
        assert!((decimal.to_f64() * 3600.0 - seconds as f64).abs() < 1e-5);
        if seconds % 60 != 0 {
            assert_eq!(
                Function::Dms.apply(decimal, AngleUnit::Degree).unwrap().rounded(),
                Ok(sexagesimal)
            );
        }
    }
}
