//! The four operations, the root and INT. Nothing here rounds, and a sum has no guard digit.

use super::{
    Calculated, MANTISSA_OF_ONE, MathError, Number, POWERS_OF_TEN, WORKING_DIGITS, WORKING_LIMIT,
    shift_right,
};

impl Number {
    /// Drops the smaller operand's digits beyond the larger one's 12th, then cuts the sum to 12.
    #[inline(always)]
    pub(crate) fn plus(self, other: Self) -> Calculated {
        if let Some(sum) = self.whole_sum(other) {
            return Ok(sum);
        }
        self.plus_aligned(other)
    }

    #[inline(always)]
    fn plus_aligned(self, other: Self) -> Calculated {
        if self.is_zero() || other.is_zero() {
            return Ok(if self.is_zero() { other } else { self });
        }
        let left = self.normalised();
        let right = other.normalised();
        match left.1 - right.1 {
            0 => Self::new(left.0 + right.0, left.1),
            places @ 1.. => Self::new(left.0 + shift_right(right.0, places), left.1),
            places => Self::new(right.0 + shift_right(left.0, -places), right.1),
        }
    }

    #[inline(always)]
    pub(crate) fn minus(self, other: Self) -> Calculated {
        if let Some(difference) = self.whole_difference(other) {
            return Ok(difference);
        }
        self.plus_aligned(other.negated())
    }

    /// Cuts the product to 12 digits.
    #[inline(always)]
    pub(crate) fn times(self, other: Self) -> Calculated {
        if let Some(product) = self.whole_product(other) {
            return Ok(product);
        }
        self.times_normalised(other)
    }

    #[inline(always)]
    fn times_normalised(self, other: Self) -> Calculated {
        if self.is_zero() || other.is_zero() {
            return Ok(Self::ZERO);
        }
        let ((left, left_exponent), (right, right_exponent)) =
            (self.normalised(), other.normalised());
        let product = leading_digits_of_product(left, right);
        let exponent = left_exponent + right_exponent + WORKING_DIGITS as i32 - 1;
        let (product, exponent) = if product < WORKING_LIMIT {
            (product, exponent)
        } else {
            (product / 10, exponent + 1)
        };
        Self::in_range(if (left ^ right) < 0 { -product } else { product }, exponent)
    }

    /// Cuts the quotient to 12 digits.
    #[inline(always)]
    pub(crate) fn divided_by(self, other: Self) -> Calculated {
        if other.is_zero() {
            return Err(MathError::DivisionByZero);
        }
        if self.is_zero() {
            return Ok(Self::ZERO);
        }
        let ((left, left_exponent), (right, right_exponent)) =
            (self.normalised(), other.normalised());
        let places = WORKING_DIGITS as usize - usize::from(left.abs() >= right.abs());
        let quotient = (wide(left) * wide(POWERS_OF_TEN[places]) / wide(right)) as i64;
        let exponent = left_exponent - right_exponent - places as i32;
        Self::in_range(if (left ^ right) < 0 { -quotient } else { quotient }, exponent)
    }

    pub(super) fn reciprocal(self) -> Calculated {
        Self::ONE.divided_by(self)
    }

    /// The first 12 digits of the exact root.
    #[inline(never)]
    pub(super) fn square_root(self) -> Calculated {
        if self.is_negative() {
            return Err(MathError::NegativeRoot);
        }
        let (mantissa, magnitude) = self.digits();
        // A square of 23 or 24 digits has a root of 12. An odd magnitude leaves a ten behind.
        let scale = if magnitude % 2 == 0 { MANTISSA_OF_ONE } else { WORKING_LIMIT };
        Self::from_digits(whole_root_of_product(mantissa, scale), magnitude.div_euclid(2))
    }

    /// `INT(self/other)`, which is how programs get a remainder: whole numbers need no fraction.
    #[inline(always)]
    pub(crate) fn floor_of_quotient(self, other: Self) -> Calculated {
        if self.both_whole(other) && !self.is_negative() && other.is_positive() {
            return Ok(Self::whole(self.mantissa() / other.mantissa()));
        }
        self.divided_by(other).map(Self::floor)
    }

    /// INT sees all 12 digits, so `INT(3^2)` is 8.
    #[inline(always)]
    pub(crate) fn floor(self) -> Self {
        if self.exponent() >= 0 {
            return self;
        }
        let cut = Self::whole(self.integer_part());
        if self.is_negative() && cut != self { Self::whole(cut.mantissa() - 1) } else { cut }
    }
}

#[inline(always)]
fn wide(mantissa: i64) -> u128 {
    mantissa.unsigned_abs().into()
}

/// The size of the product of two 12-digit mantissas, without its last 11 digits.
#[inline(always)]
fn leading_digits_of_product(left: i64, right: i64) -> i64 {
    // The left mantissa is split into halves of 6 digits, so that no product needs over 64 bits.
    let high = left.unsigned_abs() / 1_000_000 * right.unsigned_abs();
    let low = left.unsigned_abs() % 1_000_000 * right.unsigned_abs();
    ((high + low / 1_000_000) / 100_000) as i64
}

/// The largest whole number whose square is at most `left × right`. A float only says where to
/// start looking, which is quicker than `isqrt`: any start would end at the same root.
#[inline(always)]
fn whole_root_of_product(left: i64, right: i64) -> i64 {
    let square = wide(left) * wide(right);
    let mut root = (left as f64 * right as f64).sqrt() as i64;
    while wide(root) * wide(root) > square {
        root -= 1;
    }
    while wide(root + 1) * wide(root + 1) <= square {
        root += 1;
    }
    root
}
