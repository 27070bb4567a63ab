//! The units of angle. The machine works in degrees, and converts on the way in and out.

use super::{Calculated, MathError, Number};

const DEGREES_IN_A_RADIAN: Number = Number::from_parts(572_957_795_131, -10);
const DEGREES_IN_A_GRAD: Number = Number::from_parts(900_000_000_000, -12);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AngleUnit {
    /// Assumed for a new machine.
    #[default]
    Degree,
    Radian,
    Grad,
}

impl AngleUnit {
    pub const ALL: [Self; 3] = [Self::Degree, Self::Radian, Self::Grad];

    /// The unit's name, as the annunciator spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Degree => "DEG",
            Self::Radian => "RAD",
            Self::Grad => "GRAD",
        }
    }

    /// The degrees in one unit, or `None` if there is nothing to convert.
    fn conversion(self) -> Option<Number> {
        match self {
            Self::Degree => None,
            Self::Radian => Some(DEGREES_IN_A_RADIAN),
            Self::Grad => Some(DEGREES_IN_A_GRAD),
        }
    }

    /// The size of an angle in degrees. A converted angle is rounded to 11 digits, upwards from a 4
    /// and not from a 5. That makes π exactly 180 degrees, and `SIN π` exactly 0.
    pub(super) fn size_in_degrees(self, angle: Number) -> Calculated {
        let Some(factor) = self.conversion() else { return Ok(angle.abs()) };
        let degrees = angle.times(factor).map_err(|_| MathError::AngleTooLarge)?;
        let (mantissa, magnitude) = degrees.digits();
        Number::from_digits((mantissa + 6) / 10 * 10, magnitude)
    }

    /// Converts `degrees` to this unit, without rounding the result.
    pub(super) fn express(self, degrees: Number) -> Calculated {
        match self.conversion() {
            Some(factor) => degrees.divided_by(factor),
            None => Ok(degrees),
        }
    }
}
