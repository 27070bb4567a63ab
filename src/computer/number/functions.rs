//! The functions of the keyboard, and where each is worked out.

use super::{
    AngleUnit, Calculated, Number, inverse_trigonometry, logarithms, sexagesimal, trigonometry,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Sin,
    Cos,
    Tan,
    Asn,
    Acs,
    Atn,
    Ln,
    Log,
    Exp,
    Root,
    Dms,
    Deg,
    Int,
    Abs,
    Sgn,
}

impl Function {
    #[inline(always)]
    pub fn apply(self, argument: Number, unit: AngleUnit) -> Calculated {
        match self {
            Self::Sin => trigonometry::sine(argument, unit),
            Self::Cos => trigonometry::cosine(argument, unit),
            Self::Tan => trigonometry::tangent(argument, unit),
            Self::Asn => inverse_trigonometry::arcsine(argument, unit),
            Self::Acs => inverse_trigonometry::arccosine(argument, unit),
            Self::Atn => inverse_trigonometry::arctangent(argument, unit),
            Self::Ln => logarithms::natural_logarithm(argument),
            Self::Log => logarithms::common_logarithm(argument),
            Self::Exp => logarithms::exponential(argument),
            Self::Root => argument.square_root(),
            Self::Dms => sexagesimal::to_minutes_and_seconds(argument),
            Self::Deg => sexagesimal::to_decimal_degrees(argument),
            Self::Int => Ok(argument.floor()),
            Self::Abs => Ok(argument.abs()),
            Self::Sgn => Ok(Number::whole(argument.mantissa().signum())),
        }
    }
}
