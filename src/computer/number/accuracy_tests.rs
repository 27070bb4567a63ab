//! How far Sharp's method strays from the truth, as 256-bit floats tell it. `docs/arithmetic.md`
//! sums up these bounds.

use astro_float_num::{BigFloat, Consts, Radix, RoundingMode};
use proptest::prelude::*;
use proptest::sample::select;

use super::oracle_tests::numbers;
use super::{AngleUnit, Calculated, Function, MathError, Number};
use crate::testing::seeded;

const BITS: usize = 256;
const NEAREST: RoundingMode = RoundingMode::ToEven;

// Errors as a fraction of the result.
const ROOT_ERROR: f64 = 1e-11;
const LOGARITHM_ERROR: f64 = 1e-10;
const TRIGONOMETRY_ERROR: f64 = 1e-10;
const CONVERSION_ERROR: f64 = 1e-10;
const EXPONENTIAL_ERROR: f64 = 1e-10;
/// What is lost when a number near 1 is cut to 12 digits.
const LAST_DIGIT_OF_ONE: f64 = 1e-11;
/// A step inside a function may underflow a little before the result would.
const UNDERFLOW: f64 = 1e-98;

struct Reference(Consts);

impl Reference {
    fn new() -> Self {
        Self(Consts::new().unwrap())
    }

    fn parse(&mut self, text: &str) -> BigFloat {
        BigFloat::parse(text, Radix::Dec, BITS, NEAREST, &mut self.0)
    }

    fn of(&mut self, number: Number) -> BigFloat {
        self.parse(&format!("{number:?}"))
    }

    fn convert(&mut self, angle: &BigFloat, from: AngleUnit, to: AngleUnit) -> BigFloat {
        let [from, to] = [from, to].map(|unit| match unit {
            AngleUnit::Degree => self.parse("180"),
            AngleUnit::Radian => self.0.pi(BITS, NEAREST),
            AngleUnit::Grad => self.parse("200"),
        });
        angle.mul(&to, BITS, NEAREST).div(&from, BITS, NEAREST)
    }

    /// `ours` may miss by the fraction `relative` of the true value, and by `absolute` more.
    #[track_caller]
    fn assert_near(&mut self, ours: Calculated, exact: &BigFloat, relative: f64, absolute: f64) {
        let share = exact.abs().mul(&BigFloat::from_f64(relative, BITS), BITS, NEAREST);
        let bound = share.add(&BigFloat::from_f64(absolute + UNDERFLOW, BITS), BITS, NEAREST);
        let is_near = match ours {
            Ok(ours) => self.of(ours).sub(exact, BITS, NEAREST).abs() <= bound,
            Err(error) => {
                let largest = exact.abs().add(&bound, BITS, NEAREST);
                error == MathError::Overflow && largest >= self.parse("1e100")
            }
        };
        assert!(is_near, "{ours:?} is not within {bound} of {exact}");
    }
}

/// A few last digits away from the places where functions have their zeros, poles and limits.
fn delicate_numbers() -> impl Strategy<Value = Number> {
    let landmarks = [
        "1",
        "45",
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

fn arguments() -> impl Strategy<Value = Number> {
    let everyday = (-999_999_999_999..=999_999_999_999_i64, -13..-8)
        .prop_map(|(mantissa, exponent)| Number::new(mantissa, exponent).unwrap());
    prop_oneof![numbers(), delicate_numbers(), everyday]
}

fn positive_arguments() -> impl Strategy<Value = Number> {
    arguments().prop_map(|number| if number.is_zero() { Number::ONE } else { number.abs() })
}

fn units() -> impl Strategy<Value = AngleUnit> {
    select(AngleUnit::ALL.to_vec())
}

/// A number below 1 is first turned over, and near 1 that loses most of its logarithm's digits.
fn loss_in_logarithm(number: Number) -> f64 {
    if number < Number::ONE { LAST_DIGIT_OF_ONE } else { 0.0 }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn roots_and_logarithms(number in positive_arguments(), unit in units()) {
        let mut reference = Reference::new();
        let x = reference.of(number);
        let root = x.sqrt(BITS, NEAREST);
        reference.assert_near(Function::Root.apply(number, unit), &root, ROOT_ERROR, 0.0);
        let natural = x.ln(BITS, NEAREST, &mut reference.0);
        let common = natural.div(&reference.0.ln_10(BITS, NEAREST), BITS, NEAREST);
        for (function, exact) in [(Function::Ln, natural), (Function::Log, common)] {
            let ours = function.apply(number, unit);
            reference.assert_near(ours, &exact, LOGARITHM_ERROR, loss_in_logarithm(number));
        }
    }

    #[test]
    fn exponentials(number in arguments(), unit in units()) {
        let mut reference = Reference::new();
        // Beyond these it overflows or underflows all the same.
        let clamped = number.clamp((-999).into(), 999.into());
        let exact = reference.of(clamped).exp(BITS, NEAREST, &mut reference.0);
        let relative = EXPONENTIAL_ERROR + clamped.to_f64().abs() * LAST_DIGIT_OF_ONE;
        reference.assert_near(Function::Exp.apply(number, unit), &exact, relative, 0.0);
    }

    #[test]
    fn powers(base in positive_arguments(), thousandths in -240_000..240_000_i64, smaller in 0..3) {
        // A power that takes the result to either end of the range, however near 1 the base is.
        let reach = Number::new(thousandths, -3 - smaller).unwrap();
        let logarithm = Function::Ln.apply(base, AngleUnit::Degree).unwrap();
        let power = reach.divided_by(logarithm).unwrap_or(Number::PI);
        let mut reference = Reference::new();
        let exact_logarithm = reference.of(base).ln(BITS, NEAREST, &mut reference.0);
        let exponent = exact_logarithm.mul(&reference.of(power), BITS, NEAREST);
        let exact = exponent.exp(BITS, NEAREST, &mut reference.0);
        // The power multiplies whatever error the logarithm has.
        let drift = reach.to_f64().abs() * LOGARITHM_ERROR
            + power.to_f64().abs() * loss_in_logarithm(base);
        let relative = (EXPONENTIAL_ERROR + drift).exp_m1();
        reference.assert_near(base.raised_to(power), &exact, relative, 0.0);
    }

    /// The conversion has a bound of its own, since near a zero or a pole it outweighs all else.
    #[test]
    fn sines_cosines_and_tangents(angle in arguments(), unit in units()) {
        let mut reference = Reference::new();
        let size = reference.of(angle.abs());
        let exact_degrees = reference.convert(&size, unit, AngleUnit::Degree);
        let limit = Number::new(1, 10).unwrap();
        let Some(degrees) = unit.size_in_degrees(angle).ok().filter(|size| *size < limit) else {
            prop_assert!(exact_degrees > reference.parse("9999999999.9"));
            prop_assert_eq!(Function::Sin.apply(angle, unit), Err(MathError::AngleTooLarge));
            return Ok(());
        };
        reference.assert_near(Ok(degrees), &exact_degrees, CONVERSION_ERROR, 0.0);

        let signed = reference.of(degrees.negated_if(angle.is_negative()));
        let radians = reference.convert(&signed, AngleUnit::Degree, AngleUnit::Radian);
        let sine = radians.sin(BITS, NEAREST, &mut reference.0);
        let cosine = radians.cos(BITS, NEAREST, &mut reference.0);
        let tangent = sine.div(&cosine, BITS, NEAREST);
        // The reference's π is not exact either, so its zeros and poles are only very near.
        let blur = if degrees < Number::ONE { 0.0 } else { 1e-50 };
        let truths = [(Function::Sin, sine), (Function::Cos, cosine), (Function::Tan, tangent)];
        let pole = reference.parse("1e50");
        for (function, exact) in truths {
            match function.apply(angle, unit) {
                Err(MathError::InfiniteTangent) => prop_assert!(exact.abs() > pole),
                ours => reference.assert_near(ours, &exact, TRIGONOMETRY_ERROR, blur),
            }
        }
    }

    #[test]
    fn inverse_trigonometry(number in arguments(), unit in units()) {
        let mut reference = Reference::new();
        let x = reference.of(number);
        let radians = x.atan(BITS, NEAREST, &mut reference.0);
        let exact = reference.convert(&radians, AngleUnit::Radian, unit);
        reference.assert_near(Function::Atn.apply(number, unit), &exact, TRIGONOMETRY_ERROR, 0.0);
        if number.abs() > Number::ONE {
            prop_assert_eq!(Function::Asn.apply(number, unit), Err(MathError::BeyondUnitRange));
            prop_assert_eq!(Function::Acs.apply(number, unit), Err(MathError::BeyondUnitRange));
            return Ok(());
        }
        // Near ±1, few digits of 1 - x² survive the subtraction.
        let size = number.to_f64().abs();
        let slope = if size < 1.0 { size / (1.0 - size * size).sqrt() } else { 0.0 };
        let lost_radians = LAST_DIGIT_OF_ONE * slope;
        let loss = match unit {
            AngleUnit::Degree => lost_radians.to_degrees(),
            AngleUnit::Radian => lost_radians,
            AngleUnit::Grad => lost_radians.to_degrees() / 0.9,
        };
        let arcsine = x.asin(BITS, NEAREST, &mut reference.0);
        let arccosine = x.acos(BITS, NEAREST, &mut reference.0);
        for (function, radians) in [(Function::Asn, arcsine), (Function::Acs, arccosine)] {
            let exact = reference.convert(&radians, AngleUnit::Radian, unit);
            reference.assert_near(function.apply(number, unit), &exact, TRIGONOMETRY_ERROR, loss);
        }
    }
}

#[test]
fn dms_undoes_deg_but_for_its_cut() {
    for seconds in (0..400_000).step_by(97) {
        let digits = seconds / 3600 * 10_000 + seconds / 60 % 60 * 100 + seconds % 60;
        let sexagesimal = Number::new(digits, -4).unwrap();
        let decimal = Function::Deg.apply(sexagesimal, AngleUnit::Degree).unwrap();
        assert!((decimal.to_f64() * 3600.0 - seconds as f64).abs() < 1e-5);
        // A whole minute may come back as 59.99… seconds of the one before.
        if seconds % 60 != 0 {
            let back = Function::Dms.apply(decimal, AngleUnit::Degree).unwrap();
            let tenth_digit = Number::new(1, sexagesimal.scientific().1 - 9).unwrap();
            let just_below = sexagesimal.minus(tenth_digit).unwrap();
            assert!((just_below..=sexagesimal).contains(&back), "{sexagesimal}: {back}");
        }
    }
}
