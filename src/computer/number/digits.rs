//! Counting and dropping decimal digits without dividing, which is the slowest thing a CPU does.

pub(super) const POWERS_OF_TEN: [i64; 19] = {
    let mut powers = [1; 19];
    let mut index = 1;
    while index < powers.len() {
        powers[index] = powers[index - 1] * 10;
        index += 1;
    }
    powers
};

/// For each power of ten from 10: its reciprocal, rounded up to 63 bits, and the reciprocal's
/// scale.
const RECIPROCALS: [(i64, u32); 18] = {
    let mut table = [(0, 0); 18];
    let mut index = 0;
    while index < table.len() {
        let power = POWERS_OF_TEN[index + 1];
        let scale = power.ilog2() - 1;
        table[index] = (((1_i128 << (64 + scale)) / power as i128 + 1) as i64, scale);
        index += 1;
    }
    table
};

/// Most whole numbers are small, and for those a predicted branch beats a logarithm.
#[inline(always)]
pub(super) fn digit_count(value: i64) -> i32 {
    match value.unsigned_abs() {
        0..10 => 1,
        10..100 => 2,
        100..1000 => 3,
        size => {
            // 1233/4096 is log10(2), so this is the count or one less.
            let estimate = ((size.ilog2() + 1) * 1233) >> 12;
            estimate as i32 + i32::from(size >= POWERS_OF_TEN[estimate as usize] as u64)
        }
    }
}

/// Drops the last `places` digits, of which there must be at least one.
#[inline(always)]
pub(super) fn shift_right(mantissa: i64, places: i32) -> i64 {
    let Some(&(reciprocal, scale)) = RECIPROCALS.get(places as usize - 1) else { return 0 };
    let high = ((i128::from(mantissa) * i128::from(reciprocal)) >> 64) as i64;
    (high >> scale) + i64::from(mantissa < 0)
}

/// The same for any number of places, and a `size` that is not negative.
#[inline(always)]
pub(super) fn drop_digits(size: i64, places: usize) -> i64 {
    if places == 0 {
        return size;
    }
    let Some(&(reciprocal, scale)) = RECIPROCALS.get(places - 1) else { return 0 };
    ((u128::from(size as u64) * u128::from(reciprocal as u64)) >> 64) as i64 >> scale
}

/// A 12-digit number to divide by more than once.
#[derive(Clone, Copy)]
pub(super) struct Divisor {
    pub value: i64,
    /// 2^100 / `value`, rounded up. That is exact enough for any dividend below 2^60.
    reciprocal: u64,
}

impl Divisor {
    pub(super) const fn new(value: i64) -> Self {
        Self { value, reciprocal: ((1_u128 << 100) / value as u128 + 1) as u64 }
    }

    /// `size` div `self.value`.
    #[inline(always)]
    pub(super) fn times_in(self, size: i64) -> i64 {
        ((u128::from(size as u64) * u128::from(self.reciprocal)) >> 100) as i64
    }

    /// One step of long division: counts how often this fits in `rest`, and leaves ten times the
    /// remainder there.
    #[inline(always)]
    pub(super) fn take_from(self, rest: &mut i64) -> i64 {
        let count = self.times_in(*rest);
        *rest = (*rest - count * self.value) * 10;
        count
    }
}
