//! The bridge to binary floats, which have four digits to spare for the functions.

use super::{Calculated, MAX_MAGNITUDE, MathError, Number, POWERS_OF_TEN, WORKING_LIMIT};

/// Reaches the last digit of the smallest number.
const LARGEST_POWER: usize = 112;

const FLOAT_POWERS_OF_TEN: [f64; LARGEST_POWER + 1] = {
    let mut powers = [1.0; LARGEST_POWER + 1];
    let mut index = 1;
    while index < powers.len() {
        // 1e22 is the largest exact power, so striding by it rounds least often.
        powers[index] =
            if index > 22 { powers[index - 22] * 1e22 } else { powers[index - 1] * 10.0 };
        index += 1;
    }
    powers
};

#[inline]
pub(super) fn scale(value: f64, exponent: i32) -> f64 {
    let power = FLOAT_POWERS_OF_TEN[exponent.unsigned_abs() as usize];
    if exponent < 0 { value / power } else { value * power }
}

impl Number {
    /// The nearest binary float.
    #[inline]
    pub fn to_f64(self) -> f64 {
        scale(self.mantissa() as f64, self.exponent())
    }

    /// Rounds to 12 digits, which makes a result exact where the true one is.
    #[inline]
    pub(super) fn from_f64(value: f64) -> Calculated {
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
        let scaled = scale(value.abs(), 11 - magnitude);
        let too_long = scaled >= WORKING_LIMIT as f64 - 0.5;
        let digits = (scaled * [1.0, 0.1][usize::from(too_long)] + 0.5) as i64;
        let mantissa = if value < 0.0 { -digits } else { digits };
        Self::in_range(mantissa, magnitude - 11 + i32::from(too_long))
    }

    /// `|self| - 1`, subtracted in decimal where a float would lose the digits.
    pub(super) fn distance_from_one(self) -> f64 {
        match self.exponent() {
            exponent @ -12..=-11 => {
                let difference = self.mantissa().abs() - POWERS_OF_TEN[-exponent as usize];
                scale(difference as f64, exponent)
            }
            _ => self.to_f64().abs() - 1.0,
        }
    }
}
