//! Angles, reduced exactly before a float sees them.

use std::f64::consts::FRAC_PI_2;

use super::float::scale;
use super::{Calculated, MathError, Number, POWERS_OF_TEN, STORED_LIMIT};

/// `2/π` in fixed point with 126 bits of fraction, so that whole turns wrap away.
const QUARTER_TURNS_PER_RADIAN: u128 = 0x28BE_60DB_9391_054A_7F09_D5F4_7D4D_3770;

/// The same for the last digit of a number with 0 to 12 decimal places.
const QUARTER_TURNS_PER_DIGIT: [u128; 13] = {
    let mut table = [0; 13];
    let mut places = 0;
    while places < table.len() {
        table[places] = QUARTER_TURNS_PER_RADIAN / POWERS_OF_TEN[places] as u128;
        places += 1;
    }
    table
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AngleUnit {
    /// Assumed for a new machine.
    #[default]
    Degree,
    Radian,
    Grad,
}

/// Whole right angles, and what is left: at most half of one, either way.
pub(super) struct ReducedAngle {
    quadrant: i64,
    radians: f64,
}

impl AngleUnit {
    pub const ALL: [Self; 3] = [Self::Degree, Self::Radian, Self::Grad];

    /// As the annunciator spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Degree => "DEG",
            Self::Radian => "RAD",
            Self::Grad => "GRAD",
        }
    }

    fn right_angle(self) -> Option<i64> {
        match self {
            Self::Degree => Some(90),
            Self::Radian => None,
            Self::Grad => Some(100),
        }
    }

    fn in_radians(self) -> f64 {
        match self {
            Self::Degree => FRAC_PI_2 / 90.0,
            Self::Radian => 1.0,
            Self::Grad => FRAC_PI_2 / 100.0,
        }
    }

    #[inline]
    pub(super) fn express(self, radians: f64) -> Calculated {
        Number::from_f64(radians * self.in_radians().recip())
    }

    #[inline(always)]
    pub(super) fn reduce(self, angle: Number) -> Result<ReducedAngle, MathError> {
        // Assumed: 1E10 or more is an error. Twelve digits reach that with an exponent of -1.
        let is_too_large = match angle.exponent() {
            0 => angle.mantissa().abs() >= STORED_LIMIT,
            exponent => exponent >= -1,
        };
        if is_too_large {
            return Err(MathError::AngleTooLarge);
        }
        let (mantissa, places) = (angle.mantissa(), -angle.exponent() as usize);
        let Some(&turns_per_digit) = QUARTER_TURNS_PER_DIGIT.get(places) else {
            return Ok(ReducedAngle {
                quadrant: 0,
                radians: angle.approximate() * self.in_radians(),
            });
        };
        if let Some(units) = self.right_angle() {
            let right_angle = units * POWERS_OF_TEN[places];
            let quadrant = (mantissa + right_angle / 2).div_euclid(right_angle);
            let rest = scale((mantissa - quadrant * right_angle) as f64, angle.exponent());
            return Ok(ReducedAngle { quadrant, radians: rest * self.in_radians() });
        }
        let turns = (mantissa as u128).wrapping_mul(turns_per_digit);
        let quadrant = (turns.wrapping_add(1 << 125) >> 126) as i64;
        let rest = (turns << 2) as i128;
        // Two halves convert much faster than one `i128`.
        const HALF: f64 = (1_u128 << 64) as f64;
        let (high, low) = ((rest >> 64) as i64 as f64, (rest as u64 >> 1) as i64 as f64);
        Ok(ReducedAngle { quadrant, radians: (high + low * (2.0 / HALF)) * (FRAC_PI_2 / HALF) })
    }
}

/// Taylor's series, which within half a right angle is right to 14 digits. That is faster than
/// the C library, and the same on every platform.
const SINE_TERMS: [f64; 8] = taylor_terms(1.0);
const COSINE_TERMS: [f64; 8] = taylor_terms(0.0);

const fn taylor_terms(mut power: f64) -> [f64; 8] {
    let mut terms = [1.0; 8];
    let mut index = 1;
    while index < terms.len() {
        power += 2.0;
        terms[index] = -terms[index - 1] / (power * (power - 1.0));
        index += 1;
    }
    terms
}

/// In pairs, so that the multiplications need not wait for one another.
#[inline(always)]
fn sum_series(terms: &[f64; 8], square: f64) -> f64 {
    let pair = |index: usize| terms[index] + terms[index + 1] * square;
    let fourth = square * square;
    (pair(0) + pair(2) * fourth) + (pair(4) + pair(6) * fourth) * (fourth * fourth)
}

impl ReducedAngle {
    #[inline]
    pub(super) fn sine(&self) -> f64 {
        let square = self.radians * self.radians;
        let size = match self.quadrant & 1 {
            0 => self.radians * sum_series(&SINE_TERMS, square),
            _ => sum_series(&COSINE_TERMS, square),
        };
        if self.quadrant & 2 == 0 { size } else { -size }
    }

    #[inline]
    pub(super) fn cosine(&self) -> f64 {
        Self { quadrant: self.quadrant + 1, ..*self }.sine()
    }

    pub(super) fn tangent(&self) -> Result<f64, MathError> {
        match self.quadrant & 1 {
            0 => Ok(self.radians.tan()),
            _ if self.radians == 0.0 => Err(MathError::InfiniteTangent),
            _ => Ok(-1.0 / self.radians.tan()),
        }
    }
}
