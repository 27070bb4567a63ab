//! Sharp's decimal arithmetic, digit for digit: 12 working digits, and 10 stored and shown.
//!
//! All of it is done in whole numbers, and digits that do not fit are dropped, not rounded. Read
//! `arithmetic` for the four operations, then `stages` for the one method behind `logarithms`,
//! `trigonometry` and `inverse_trigonometry`. `docs/arithmetic.md` tells what a programmer meets,
//! and `docs/fidelity.md` says how much of this is known of the PC-1211 itself.

mod angle;
mod arithmetic;
mod digits;
mod error;
mod format;
mod functions;
mod inverse_trigonometry;
mod logarithms;
mod sexagesimal;
mod stages;
mod trigonometry;
mod whole;

#[cfg(test)]
mod accuracy_tests;
#[cfg(test)]
mod oracle_tests;
#[cfg(test)]
mod vector_tests;

use std::cmp::Ordering;
use std::fmt;

pub use angle::AngleUnit;
use digits::{POWERS_OF_TEN, digit_count, shift_right};
pub use error::MathError;
pub use format::Format;
pub use functions::Function;

const WORKING_DIGITS: u32 = 12;
pub const STORED_DIGITS: u32 = 10;
const WORKING_LIMIT: i64 = 10_i64.pow(WORKING_DIGITS);
const MANTISSA_OF_ONE: i64 = WORKING_LIMIT / 10;
const STORED_LIMIT: i64 = 10_i64.pow(STORED_DIGITS);
/// The largest power of ten of a leading digit; its negative is the smallest.
const MAX_MAGNITUDE: i32 = 99;

/// A decimal number with up to 12 digits and an exponent of -99..99.
// Packed as `mantissa << 16 | exponent`, to travel in a register. Either the exponent is 0 and
// the number is whole, which is the fast and usual case, or the mantissa has all 12 digits.
#[derive(Clone, Copy, Default)]
pub struct Number(i64);

pub type Calculated = Result<Number, MathError>;

impl Number {
    pub(crate) const ZERO: Self = Self::whole(0);
    pub(crate) const ONE: Self = Self::whole(1);
    pub(crate) const PI: Self = Self::from_parts(314_159_265_359, -11);

    /// `mantissa × 10^exponent`, which must already be in one of the two forms.
    const fn from_parts(mantissa: i64, exponent: i32) -> Self {
        Self(mantissa << 16 | (exponent as i64 & 0xFFFF))
    }

    /// `value` must have at most 12 digits.
    const fn whole(value: i64) -> Self {
        Self::from_parts(value, 0)
    }

    const fn mantissa(self) -> i64 {
        self.0 >> 16
    }

    const fn exponent(self) -> i32 {
        self.0 as i16 as i32
    }

    /// `mantissa × 10^exponent`, cut to 12 digits.
    #[inline(always)]
    pub(crate) fn new(mantissa: i64, exponent: i32) -> Calculated {
        if (MANTISSA_OF_ONE..WORKING_LIMIT).contains(&mantissa.abs()) {
            return Self::in_range(mantissa, exponent);
        }
        if mantissa == 0 {
            return Ok(Self::ZERO);
        }
        let excess = digit_count(mantissa) - WORKING_DIGITS as i32;
        let mantissa = if excess > 0 {
            shift_right(mantissa, excess)
        } else {
            mantissa * POWERS_OF_TEN[-excess as usize]
        };
        Self::in_range(mantissa, exponent + excess)
    }

    /// `mantissa` must have exactly 12 digits.
    #[inline]
    fn in_range(mantissa: i64, exponent: i32) -> Calculated {
        let magnitude = exponent + WORKING_DIGITS as i32 - 1;
        if magnitude.abs() > MAX_MAGNITUDE {
            std::hint::cold_path();
            return if magnitude > 0 { Err(MathError::Overflow) } else { Ok(Self::ZERO) };
        }
        Ok(Self::from_parts(mantissa, exponent))
    }

    /// A mantissa of exactly 12 digits and its exponent. The number must not be zero.
    #[inline(always)]
    fn normalised(self) -> (i64, i32) {
        if self.exponent() != 0 {
            return (self.mantissa(), self.exponent());
        }
        let missing = WORKING_DIGITS as i32 - digit_count(self.mantissa());
        (self.mantissa() * POWERS_OF_TEN[missing as usize], -missing)
    }

    /// The 12 digits without their sign, and the power of ten of the first.
    pub(crate) fn scientific(self) -> (u64, i32) {
        let (mantissa, magnitude) = self.digits();
        (mantissa.unsigned_abs(), magnitude)
    }

    /// The same, as a mantissa and a magnitude to calculate with: 0.25 is 250000000000 and -1.
    #[inline(always)]
    fn digits(self) -> (i64, i32) {
        if self.is_zero() {
            return (0, 0);
        }
        let (mantissa, exponent) = self.normalised();
        (mantissa.abs(), exponent + WORKING_DIGITS as i32 - 1)
    }

    /// The way back. There may now be more than 12 digits, or fewer: `magnitude` is the power of
    /// ten of the 12th from the right, and the first 12 are kept.
    #[inline(always)]
    fn from_digits(digits: i64, magnitude: i32) -> Calculated {
        Self::new(digits, magnitude - (WORKING_DIGITS as i32 - 1))
    }

    /// A typed constant: the first 10 digits count, and the last 2 of the exponent.
    pub(crate) fn from_typed(digits: &str, exponent: &str) -> Calculated {
        let digits = if digits.is_empty() { "1" } else { digits };
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let significant = whole.bytes().chain(fraction.bytes()).skip_while(|&digit| digit == b'0');
        let dropped = significant.clone().count().saturating_sub(STORED_DIGITS as usize);
        let mantissa = significant
            .take(STORED_DIGITS as usize)
            .fold(0, |sum, digit| sum * 10 + i64::from(digit - b'0'));
        let power = exponent
            .bytes()
            .filter(u8::is_ascii_digit)
            .fold(0, |sum, digit| (sum * 10 + i32::from(digit - b'0')) % 100);
        let power = if exponent.starts_with('-') { -power } else { power };
        Self::new(mantissa, power + dropped as i32 - fraction.len() as i32).map(Self::simplified)
    }

    /// Rounded to 10 digits, half away from zero, as a cell or the display takes it.
    #[inline(always)]
    pub(crate) fn rounded(self) -> Calculated {
        if self.exponent() == 0 && self.is_smaller_than(STORED_LIMIT) {
            return Ok(self);
        }
        self.rounded_slowly()
    }

    #[inline(never)]
    fn rounded_slowly(self) -> Calculated {
        const GUARD: i64 = WORKING_LIMIT / STORED_LIMIT;
        let (mantissa, exponent) = self.normalised();
        let rounded = (mantissa + mantissa.signum() * GUARD / 2) / GUARD * GUARD;
        if rounded.abs() == WORKING_LIMIT {
            return Self::new(rounded, exponent).map(Self::simplified);
        }
        Ok(Self::from_parts(rounded, exponent).simplified())
    }

    /// The same value, in the fast form if it is whole.
    #[inline]
    fn simplified(self) -> Self {
        let places = -self.exponent();
        if (1..WORKING_DIGITS as i32).contains(&places) {
            let whole = shift_right(self.mantissa(), places);
            if whole * POWERS_OF_TEN[places as usize] == self.mantissa() {
                return Self::whole(whole);
            }
        }
        self
    }

    /// The integer part, cut towards zero and held within the range of `i64`.
    #[inline]
    pub(crate) fn integer_part(self) -> i64 {
        match self.exponent() {
            0 => self.mantissa(),
            1.. => self.mantissa().saturating_mul(10_i64.saturating_pow(self.exponent() as u32)),
            exponent => shift_right(self.mantissa(), -exponent),
        }
    }

    /// What the number means as a subscript, a loop's bound or a count of beeps.
    /// Assumed: it is rounded to 10 digits before its integer part is taken, so `3^2` means 9.
    #[inline(always)]
    pub(crate) fn to_index(self) -> i64 {
        // A whole number long enough for rounding to change is too large for all of those.
        if self.exponent() == 0 {
            return self.mantissa();
        }
        self.rounded_integer_part()
    }

    #[cold]
    #[inline(never)]
    fn rounded_integer_part(self) -> i64 {
        self.rounded().unwrap_or(self).integer_part()
    }

    pub(crate) fn is_zero(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn is_negative(self) -> bool {
        self.0 < 0
    }

    pub(crate) fn is_positive(self) -> bool {
        self.0 > 0
    }

    pub(crate) fn is_whole(self) -> bool {
        self.simplified().exponent() >= 0
    }

    pub(crate) fn negated(self) -> Self {
        Self::from_parts(-self.mantissa(), self.exponent())
    }

    fn negated_if(self, condition: bool) -> Self {
        if condition { self.negated() } else { self }
    }

    pub(crate) fn abs(self) -> Self {
        Self::from_parts(self.mantissa().abs(), self.exponent())
    }

    #[inline(never)]
    fn compare_slowly(self, other: Self) -> Ordering {
        let by_sign = self.0.signum().cmp(&other.0.signum());
        let key = |number: Self| {
            let (mantissa, exponent) = number.normalised();
            (i64::from(exponent) * mantissa.signum(), mantissa)
        };
        by_sign.then_with(|| key(self).cmp(&key(other)))
    }
}

impl From<i32> for Number {
    fn from(value: i32) -> Self {
        Self::whole(value.into())
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.both_whole(*other) { self.0.cmp(&other.0) } else { self.compare_slowly(*other) }
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl fmt::Debug for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}e{}", self.mantissa(), self.exponent())
    }
}
