//! DEG and DMS. The machine writes 12° 30′ 45″ as 12.3045, so a sixtieth takes the place of a
//! hundredth, and 0.6 converts between the two: once for minutes, and twice for seconds.

use super::{Calculated, MathError, Number, POWERS_OF_TEN, STORED_DIGITS, WORKING_DIGITS};

const SIX_TENTHS: Number = Number::from_parts(600_000_000_000, -12);

/// DEG.
#[inline(never)]
pub(super) fn to_decimal_degrees(angle: Number) -> Calculated {
    let (degrees, fraction) = split_after_decimals(angle.abs(), 0)?;
    let (minutes, seconds) = split_after_decimals(fraction, 2)?;
    let decimal_minutes = minutes.plus(seconds.divided_by(SIX_TENTHS)?)?;
    let size = degrees.plus(decimal_minutes.divided_by(SIX_TENTHS)?)?;
    Ok(size.negated_if(angle.is_negative()))
}

/// DMS. The result is cut to 10 digits, so that 59.99… seconds are never shown as 60.
#[inline(never)]
pub(super) fn to_minutes_and_seconds(angle: Number) -> Calculated {
    let (degrees, fraction) = split_after_decimals(angle.abs(), 0)?;
    let with_decimal_minutes = degrees.plus(fraction.times(SIX_TENTHS)?)?;
    let (with_whole_minutes, rest) = split_after_decimals(with_decimal_minutes, 2)?;
    let with_seconds = with_whole_minutes.plus(rest.times(SIX_TENTHS)?)?;
    let (size, _) = split_after_digits(with_seconds, STORED_DIGITS as i32)?;
    Ok(size.negated_if(angle.is_negative()))
}

fn split_after_decimals(size: Number, decimals: i32) -> Result<(Number, Number), MathError> {
    let (_, magnitude) = size.digits();
    split_after_digits(size, magnitude + 1 + decimals)
}

/// What the first `count` digits are worth, and what the others are.
fn split_after_digits(size: Number, count: i32) -> Result<(Number, Number), MathError> {
    let (mantissa, magnitude) = size.digits();
    let others = WORKING_DIGITS as i32 - count.clamp(0, WORKING_DIGITS as i32);
    let tail = mantissa % POWERS_OF_TEN[others as usize];
    Ok((Number::from_digits(mantissa - tail, magnitude)?, Number::from_digits(tail, magnitude)?))
}
