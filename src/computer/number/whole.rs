//! Short cuts for whole numbers, which most programs spend their time on. With an exponent of 0
//! they need no unpacking. Each gives `None` unless both operands and the result are such numbers.

use super::{Number, WORKING_LIMIT};

impl Number {
    pub(super) fn both_whole(self, other: Self) -> bool {
        (self.0 | other.0) as i16 == 0
    }

    /// Compares the size of a whole number.
    #[inline(always)]
    pub(super) fn is_smaller_than(self, limit: i64) -> bool {
        Self::whole(-limit).0 < self.0 && self.0 < Self::whole(limit).0
    }

    #[inline(always)]
    pub(super) fn whole_sum(self, other: Self) -> Option<Self> {
        let sum = Self(self.0 + other.0);
        (self.both_whole(other) && sum.is_smaller_than(WORKING_LIMIT)).then_some(sum)
    }

    #[inline(always)]
    pub(super) fn whole_difference(self, other: Self) -> Option<Self> {
        let difference = Self(self.0 - other.0);
        (self.both_whole(other) && difference.is_smaller_than(WORKING_LIMIT)).then_some(difference)
    }

    #[inline(always)]
    pub(super) fn whole_product(self, other: Self) -> Option<Self> {
        if !self.both_whole(other) {
            return None;
        }
        let product = Self(self.0.checked_mul(other.mantissa())?);
        product.is_smaller_than(WORKING_LIMIT).then_some(product)
    }
}
