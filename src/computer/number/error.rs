//! Calculations that have no result.

use std::fmt;

/// Why a calculation has no result. The machine shows every one as error 1.
// As wide as a number, so that a result of either comes back in two registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u64)]
pub enum MathError {
    Overflow,
    DivisionByZero,
    NegativeRoot,
    LogarithmOfNonPositive,
    BeyondUnitRange,
    InfiniteTangent,
    AngleTooLarge,
    FractionalPowerOfNegative,
    PowerOfZero,
}

impl fmt::Display for MathError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Overflow => "the result is beyond 9.999999999E 99",
            Self::DivisionByZero => "division by zero",
            Self::NegativeRoot => "a negative number has no square root",
            Self::LogarithmOfNonPositive => "only a number above 0 has a logarithm",
            Self::BeyondUnitRange => "ASN and ACS take a number from -1 to 1",
            Self::InfiniteTangent => "the tangent of a right angle is infinite",
            Self::AngleTooLarge => "an angle must be below 1E 10 degrees",
            Self::FractionalPowerOfNegative => "a negative number has no fractional power",
            Self::PowerOfZero => "0 takes only a power above 0",
        })
    }
}
