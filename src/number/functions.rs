//! The functions and `^`, each within one unit of the 12th digit.

use std::f64::consts::LOG10_E;

use super::{AngleUnit, Calculated, MathError, Number, POWERS_OF_TEN, WORKING_LIMIT};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Sin,
    Cos,
    Tan,
    Asn,
    Acs,
    Atn,
    Ln,
    Log,
    Exp,
    Root,
    Dms,
    Deg,
    Int,
    Abs,
    Sgn,
}

impl Function {
    #[inline(always)]
    pub fn apply(self, argument: Number, unit: AngleUnit) -> Calculated {
        match self {
            Self::Sin => Number::from_f64(unit.reduce(argument)?.sine()),
            Self::Cos => Number::from_f64(unit.reduce(argument)?.cosine()),
            Self::Tan => Number::from_f64(unit.reduce(argument)?.tangent()?),
            Self::Asn => unit.express(argument.approximate().atan2(argument.other_leg()?)),
            Self::Acs => unit.express(argument.other_leg()?.atan2(argument.approximate())),
            Self::Atn => unit.express(argument.approximate().atan()),
            Self::Ln => Number::from_f64(argument.logarithm()?),
            Self::Log => Number::from_f64(argument.logarithm()? * LOG10_E),
            Self::Exp => Number::from_f64(argument.approximate().exp()),
            Self::Root if argument.is_negative() => Err(MathError::NegativeRoot),
            Self::Root => Number::from_f64(argument.approximate().sqrt()),
            Self::Dms => argument.rebased(60, 100),
            Self::Deg => argument.rebased(100, 60),
            Self::Int => Ok(argument.floor()),
            Self::Abs => Ok(argument.abs()),
            Self::Sgn => Ok(Number::whole(argument.mantissa().signum())),
        }
    }
}

impl Number {
    /// Assumed: `0^0` is 1, and a negative base works with a whole power.
    #[inline(never)]
    pub(crate) fn raised_to(self, power: Self) -> Calculated {
        if power.is_zero() {
            return Ok(Self::ONE);
        }
        if self.is_zero() {
            return if power.is_negative() { Err(MathError::DivisionByZero) } else { Ok(self) };
        }
        if self.is_negative() && !power.is_whole() {
            return Err(MathError::FractionalPowerOfNegative);
        }
        let size = Self::from_f64((power.approximate() * self.abs().logarithm()?).exp())?;
        let is_odd = power.exponent() <= 0 && power.integer_part() % 2 != 0;
        Ok(if self.is_negative() && is_odd { size.negated() } else { size })
    }

    #[inline(always)]
    fn logarithm(self) -> Result<f64, MathError> {
        if !self.is_positive() {
            return Err(MathError::LogarithmOfNonPositive);
        }
        let value = self.approximate();
        Ok(if (0.5..2.0).contains(&value) { self.distance_from_one().ln_1p() } else { value.ln() })
    }

    /// `√(1 - self²)`, accurate near ±1 too.
    fn other_leg(self) -> Result<f64, MathError> {
        let shortfall = -self.distance_from_one();
        if shortfall < 0.0 {
            return Err(MathError::BeyondUnitRange);
        }
        Ok((shortfall.abs() * (2.0 - shortfall)).sqrt())
    }

    /// Splits the fraction into minutes and seconds of base `from`, and joins them in base `to`.
    #[inline(never)]
    fn rebased(self, from: i128, to: i128) -> Calculated {
        if self.exponent() >= 0 {
            return Ok(self);
        }
        // A number too small for the table has no degrees or minutes under its last power either.
        let one = i128::from(POWERS_OF_TEN[(-self.exponent()).min(18) as usize]);
        let size = i128::from(self.mantissa().abs());
        let (degrees, fraction) = (size / one, size % one);
        let minutes = fraction * from / one;
        let seconds = fraction * from % one * from;
        let in_seconds = (degrees * to + minutes) * to * one + seconds;

        const SPARE_DIGITS: u32 = 4;
        let exact = in_seconds * 10_i128.pow(SPARE_DIGITS) / (to * to);
        let excess = exact.ilog10() - (WORKING_LIMIT - 1).ilog10();
        let unit = 10_i128.pow(excess);
        let digits = ((exact + unit / 2) / unit) as i64 * self.mantissa().signum();
        Self::new(digits, self.exponent() + excess as i32 - SPARE_DIGITS as i32)
    }
}
