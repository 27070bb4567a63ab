//! SIN, COS and TAN. All three come from the tangent of an angle of at most 45 degrees.
//!
//! A move of stage j takes the point (x, y) to (x - y/10^j, y + x/10^j), which turns it through
//! the angle whose tangent is 10^-j. It also takes the point a little further out, but the
//! tangent y/x does not mind.

use super::digits::drop_digits;
use super::stages::{ANGLES, FIRST_FINE_STAGE, STAGES, Stage};
use super::{AngleUnit, Calculated, MathError, Number, POWERS_OF_TEN, WORKING_LIMIT};

/// SIN.
#[inline(never)]
pub(super) fn sine(angle: Number, unit: AngleUnit) -> Calculated {
    Ok(FoldedAngle::new(angle, unit)?.sine()?.negated_if(angle.is_negative()))
}

/// COS, which is the sine of one right angle more.
#[inline(never)]
pub(super) fn cosine(angle: Number, unit: AngleUnit) -> Calculated {
    let mut folded = FoldedAngle::new(angle, unit)?;
    folded.quadrant += 1;
    folded.sine()
}

/// TAN.
#[inline(never)]
pub(super) fn tangent(angle: Number, unit: AngleUnit) -> Calculated {
    Ok(FoldedAngle::new(angle, unit)?.tangent()?.negated_if(angle.is_negative()))
}

/// The size of an angle, as its distance from the nearest multiple of 90 degrees.
struct FoldedAngle {
    /// How many whole right angles the angle holds.
    quadrant: i64,
    /// Whether the nearest multiple is the end of the quadrant, and not its start.
    is_from_end: bool,
    /// The distance, from 0 to 45.
    degrees: Number,
}

impl FoldedAngle {
    /// Folding is exact: no digit is lost, however many turns the angle makes.
    fn new(angle: Number, unit: AngleUnit) -> Result<Self, MathError> {
        let degrees = unit.size_in_degrees(angle)?;
        let (mantissa, magnitude) = degrees.digits();
        if magnitude >= 10 {
            return Err(MathError::AngleTooLarge);
        }
        if magnitude < 0 {
            return Ok(Self { quadrant: 0, is_from_end: false, degrees });
        }
        let right_angle = 90 * POWERS_OF_TEN[(11 - magnitude) as usize];
        let from_start = mantissa % right_angle;
        let is_from_end = from_start >= right_angle / 2;
        let distance = if is_from_end { right_angle - from_start } else { from_start };
        Ok(Self {
            quadrant: mantissa / right_angle,
            is_from_end,
            degrees: Number::from_digits(distance, magnitude)?,
        })
    }

    /// Whether the distance is from 90 or 270 degrees, so that the triangle's legs change places.
    fn is_steep(&self) -> bool {
        (self.quadrant + i64::from(self.is_from_end)) % 2 == 1
    }

    fn tangent(&self) -> Calculated {
        let slope = small_tangent(self.degrees)?;
        let size = if self.is_steep() {
            slope.reciprocal().map_err(|_| MathError::InfiniteTangent)?
        } else {
            slope
        };
        Ok(size.negated_if(self.quadrant % 2 == 1))
    }

    /// The sine, from the right triangle whose legs are 1 and the tangent.
    fn sine(&self) -> Calculated {
        let slope = small_tangent(self.degrees)?;
        let hypotenuse = slope.times(slope)?.plus(Number::ONE)?.square_root()?;
        let opposite = if self.is_steep() { Number::ONE } else { slope };
        Ok(opposite.divided_by(hypotenuse)?.negated_if(self.quadrant % 4 >= 2))
    }
}

/// The tangent of 0 to 45 degrees: turns a point up from the x axis, and divides y by x.
fn small_tangent(degrees: Number) -> Calculated {
    if degrees.is_zero() {
        return Ok(Number::ZERO);
    }
    let (mut rest, magnitude) = degrees.digits();
    let first = (1 - magnitude) as usize;

    // The first pass shares the angle out among the moves.
    let mut counts = [0; FIRST_FINE_STAGE];
    for (j, count) in counts.iter_mut().enumerate().skip(first) {
        *count = ANGLES.entry(Stage(j)).take_from(&mut rest);
    }

    // The second pass makes the moves, finest first. A small y keeps all its digits, since it is
    // held 10^j times too large.
    let mut x = WORKING_LIMIT;
    let mut y = rise_in_fine_stages(rest, first);
    for (j, &count) in counts.iter().enumerate().skip(first).rev() {
        y = drop_digits(y, 1);
        for _ in 0..count {
            let loss = Stage(j).shift_twice(y);
            y += x;
            x -= loss;
        }
    }
    Number::from_digits(y, magnitude - 1)?.divided_by(Number::from_digits(x, 0)?)
}

/// Both passes through the fine stages at once, which changes no digit. Those stages share one
/// table entry, so their counts are the digits of one quotient. And each of their moves adds the
/// same x of 10^12 to y, so y comes out as those very digits.
#[inline(always)]
fn rise_in_fine_stages(rest: i64, first: usize) -> i64 {
    let fine_stages = STAGES - FIRST_FINE_STAGE.saturating_sub(first);
    let dividend = u128::from(rest as u64) * u128::from(POWERS_OF_TEN[fine_stages - 1] as u64);
    let counts = dividend / ANGLES.entry(Stage(FIRST_FINE_STAGE)).value as u128;
    counts as i64 * POWERS_OF_TEN[STAGES - fine_stages]
}
