//! LOG, LN, EXP and `^`. A move of stage j multiplies by 1 + 10^-j, and the table knows the
//! logarithm of that. So a number is a product of moves, and its logarithm is their sum.

use super::digits::Divisor;
use super::stages::{LOGARITHMS, MoveCounts, Stage};
use super::{Calculated, MANTISSA_OF_ONE, MathError, Number, POWERS_OF_TEN, WORKING_LIMIT};

/// 0.434294481903, which turns natural logarithms into common ones.
const LOG_OF_E: Number = Number::from_parts(434_294_481_903, -12);

/// LOG: the exponent is the whole part, and the stages find the logarithm of the mantissa.
#[inline(never)]
pub(super) fn common_logarithm(number: Number) -> Calculated {
    if !number.is_positive() {
        return Err(MathError::LogarithmOfNonPositive);
    }
    let (mantissa, magnitude) = number.digits();
    if magnitude < 0 {
        return common_logarithm(number.reciprocal()?).map(Number::negated);
    }
    let excess = Number::from_digits(mantissa - MANTISSA_OF_ONE, 0)?;
    if excess.is_zero() {
        return Ok(magnitude.into());
    }
    let (_, excess_magnitude) = excess.digits();
    let total = factors_of_one_plus(excess).total(&LOGARITHMS);
    Number::from_digits(total, excess_magnitude - 1)?.plus(magnitude.into())
}

/// Counts the moves that grow a product from 1 to 1 + `excess`.
#[inline(always)]
pub(super) fn factors_of_one_plus(excess: Number) -> MoveCounts {
    // The gap is kept 10^j times too large, so a move closes it by just the product itself.
    let (mut gap, magnitude) = excess.digits();
    let mut product = MANTISSA_OF_ONE;
    let mut earlier_product = None;
    MoveCounts::find(Stage(-magnitude as usize), |stage| {
        if stage.is_fine() {
            // The product hardly grows now, so dividing by what it was nearly always tells the
            // count. If not, it tells too many, and the moves are made one by one.
            let divisor = earlier_product.get_or_insert_with(|| Divisor::new(product));
            let count = divisor.times_in(gap);
            let gain = stage.shift(product);
            let closed = count * product + gain * (count * (count - 1) / 2);
            if closed <= gap && stage.shift(product + count * gain) == gain {
                gap = (gap - closed) * 10;
                product += count * gain;
                return count;
            }
        }
        let mut count = 0;
        while gap >= product {
            gap -= product;
            product += stage.shift(product);
            count += 1;
        }
        gap *= 10;
        count
    })
}

/// LN.
pub(super) fn natural_logarithm(number: Number) -> Calculated {
    common_logarithm(number)?.divided_by(LOG_OF_E)
}

/// 10 to a power, which has no key of its own. It is LOG backwards: the power's whole part is the
/// exponent, and the stages make the mantissa from its fraction.
#[inline(never)]
pub(super) fn ten_to_the(power: Number) -> Calculated {
    let (_, magnitude) = power.digits();
    if magnitude >= 2 {
        return if power.is_negative() { Ok(Number::ZERO) } else { Err(MathError::Overflow) };
    }
    if power.is_negative() {
        return ten_to_the(power.negated())?.reciprocal();
    }
    let mut product = WORKING_LIMIT;
    for (stage, count) in terms_of_fraction(power).finest_first() {
        if stage.is_fine() {
            // What the product has gained so far is under 10^6, and the shift drops all of it.
            product += count * stage.shift(WORKING_LIMIT);
            continue;
        }
        for _ in 0..count {
            product += stage.shift(product);
        }
    }
    Number::from_digits(product, power.integer_part() as i32 - 1)
}

/// Counts the moves whose logarithms add up to the fraction of `power`, which is from 0 to 100.
#[inline(always)]
pub(super) fn terms_of_fraction(power: Number) -> MoveCounts {
    let (mantissa, magnitude) = power.digits();
    if magnitude < 0 {
        return MoveCounts::share(&LOGARITHMS, mantissa, Stage((-magnitude - 1) as usize));
    }
    let fraction = mantissa * POWERS_OF_TEN[magnitude as usize + 1] % WORKING_LIMIT;
    MoveCounts::share(&LOGARITHMS, fraction, Stage(0))
}

/// EXP.
pub(super) fn exponential(power: Number) -> Calculated {
    ten_to_the(power.times(LOG_OF_E)?)
}

impl Number {
    /// `^`. A whole power goes through the logarithm like any other, so `3^2` is 8.99999999991.
    /// Assumed: a negative base takes a whole power, as on the later machines.
    #[inline(never)]
    pub(crate) fn raised_to(self, power: Self) -> Calculated {
        if self.is_zero() {
            return if power.is_positive() { Ok(self) } else { Err(MathError::PowerOfZero) };
        }
        if self.is_negative() && !power.is_whole() {
            return Err(MathError::FractionalPowerOfNegative);
        }
        let size = ten_to_the(common_logarithm(self.abs())?.times(power)?)?;
        Ok(size.negated_if(self.is_negative() && power.is_odd()))
    }

    /// Whether a whole number is odd. A number of more than 12 digits ends in a zero.
    fn is_odd(self) -> bool {
        self.exponent() <= 0 && self.integer_part() % 2 != 0
    }
}
