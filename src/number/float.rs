//! The bridge to binary floats, which have four digits to spare for the functions.

use super::{Calculated, MAX_MAGNITUDE, MathError, Number, POWERS_OF_TEN, WORKING_LIMIT};

/// Reaches the last digit of the smallest number.
const LARGEST_POWER: usize = 112;

/// From `10^-LARGEST_POWER` up, so that scaling never has to divide.
const FLOAT_POWERS_OF_TEN: [f64; 2 * LARGEST_POWER + 1] = {
    let mut powers = [1.0; 2 * LARGEST_POWER + 1];
    let mut power = 1;
    while power <= LARGEST_POWER {
        // 1e22 is the largest exact power, so striding by it rounds least often.
        let (stride, factor) = if power > 22 { (22, 1e22) } else { (1, 10.0) };
        powers[LARGEST_POWER + power] = powers[LARGEST_POWER + power - stride] * factor;
        powers[LARGEST_POWER - power] = 1.0 / powers[LARGEST_POWER + power];
        power += 1;
    }
    powers
};

#[inline]
pub(super) fn scale(value: f64, exponent: i32) -> f64 {
    value * FLOAT_POWERS_OF_TEN[(LARGEST_POWER as i32 + exponent) as usize]
}

/// For sizes below 2^51. Adding this constant leaves the rounded value in the float's last bits,
/// without the range checks of a cast.
#[inline]
fn nearest_whole(value: f64) -> i64 {
    const ALIGNER: f64 = (3_u64 << 51) as f64;
    ((value + ALIGNER).to_bits() as i64).wrapping_sub(ALIGNER.to_bits() as i64)
}

impl Number {
    /// The nearest binary float.
    pub fn to_f64(self) -> f64 {
        format!("{self:?}").parse().unwrap_or_else(|_| self.approximate())
    }

    /// A float that is right to 15 digits.
    #[inline]
    pub(super) fn approximate(self) -> f64 {
        scale(self.mantissa() as f64, self.exponent())
    }

    /// Rounds to 12 digits, which makes a result exact where the true one is.
    #[inline(always)]
    pub(super) fn from_f64(value: f64) -> Calculated {
        // Most results are near 1, where a predicted branch finds the scale sooner than a sum.
        match value.abs() {
            0.1..0.999 => Ok(Self::pack(nearest_whole(value * 1e12), -12)),
            1.0..9.99 => Ok(Self::pack(nearest_whole(value * 1e11), -11)),
            _ => Self::from_any_f64(value),
        }
    }

    fn from_any_f64(value: f64) -> Calculated {
        const LOG10_OF_2_IN_16_BITS: i32 = 19_728;
        let binary_magnitude = (value.abs().to_bits() >> 52) as i32 - 1023;
        // The power of ten of the first digit, or one less.
        let magnitude = (binary_magnitude * LOG10_OF_2_IN_16_BITS) >> 16;
        if magnitude > MAX_MAGNITUDE {
            return Err(MathError::Overflow);
        }
        if magnitude < -MAX_MAGNITUDE - 2 {
            return Ok(Self::ZERO);
        }
        let scaled = scale(value, 11 - magnitude);
        if scaled.abs() < WORKING_LIMIT as f64 - 0.5 {
            return Self::in_range(nearest_whole(scaled), magnitude - 11);
        }
        Self::in_range(nearest_whole(scaled * 0.1), magnitude - 10)
    }

    /// `|self| - 1`, subtracted in decimal where a float would lose the digits.
    pub(super) fn distance_from_one(self) -> f64 {
        match self.exponent() {
            exponent @ -12..=-11 => {
                let difference = self.mantissa().abs() - POWERS_OF_TEN[-exponent as usize];
                scale(difference as f64, exponent)
            }
            _ => self.approximate().abs() - 1.0,
        }
    }
}
