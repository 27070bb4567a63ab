//! ATN, ASN and ACS. All three come from the arctangent, which is the tangent backwards: it
//! turns a point down to the x axis, and adds up the angles of the moves that this takes.

use super::digits::Divisor;
use super::stages::{ANGLES, MoveCounts, Stage};
use super::{AngleUnit, Calculated, MANTISSA_OF_ONE, MathError, Number};

const RIGHT_ANGLE: Number = Number::whole(90);
const STRAIGHT_ANGLE: Number = Number::whole(180);

/// ATN.
#[inline(never)]
pub(super) fn arctangent(tangent: Number, unit: AngleUnit) -> Calculated {
    let degrees = angle_of_slope(tangent.abs())?;
    unit.express(degrees.negated_if(tangent.is_negative()))
}

/// ASN.
#[inline(never)]
pub(super) fn arcsine(sine: Number, unit: AngleUnit) -> Calculated {
    let degrees = angle_of_triangle(sine.abs(), other_leg(sine)?)?;
    unit.express(degrees.negated_if(sine.is_negative()))
}

/// ACS.
#[inline(never)]
pub(super) fn arccosine(cosine: Number, unit: AngleUnit) -> Calculated {
    let degrees = angle_of_triangle(other_leg(cosine)?, cosine.abs())?;
    unit.express(if cosine.is_negative() { STRAIGHT_ANGLE.minus(degrees)? } else { degrees })
}

/// In a right triangle whose hypotenuse is 1. For a leg near 1 the subtraction leaves few digits,
/// and that is why `ASN ACS ATN TAN COS SIN 9` comes back as 8.99998153428.
fn other_leg(leg: Number) -> Calculated {
    if leg.abs() > Number::ONE {
        return Err(MathError::BeyondUnitRange);
    }
    Number::ONE.minus(leg.times(leg)?)?.square_root()
}

fn angle_of_triangle(opposite: Number, adjacent: Number) -> Calculated {
    if adjacent.is_zero() {
        return Ok(RIGHT_ANGLE);
    }
    angle_of_slope(opposite.divided_by(adjacent)?)
}

/// The degrees whose tangent is `slope`, which is not negative.
fn angle_of_slope(slope: Number) -> Calculated {
    if slope >= Number::ONE {
        return RIGHT_ANGLE.minus(small_angle(slope.reciprocal()?)?);
    }
    small_angle(slope)
}

/// The same for a slope from 0 to 1.
fn small_angle(slope: Number) -> Calculated {
    if slope.is_zero() {
        return Ok(Number::ZERO);
    }
    let (_, magnitude) = slope.digits();
    Number::from_digits(turns_to_level(slope).total(&ANGLES), magnitude + 1)
}

/// Counts the moves that turn the point (1, `slope`) down to the x axis.
#[inline(always)]
pub(super) fn turns_to_level(slope: Number) -> MoveCounts {
    let mut x = MANTISSA_OF_ONE;
    // Kept 10^j times too large, so that a small y has all its digits.
    let (mut y, magnitude) = slope.digits();
    let mut final_x = None;
    MoveCounts::find(Stage(-magnitude as usize), |stage| {
        if stage.is_fine() {
            // x has stopped growing, so the rest is long division.
            let divisor = final_x.get_or_insert_with(|| Divisor::new(x));
            return divisor.take_from(&mut y);
        }
        let mut count = 0;
        while y >= x {
            let gain = stage.shift_twice(y);
            y -= x;
            x += gain;
            count += 1;
        }
        y *= 10;
        count
    })
}
