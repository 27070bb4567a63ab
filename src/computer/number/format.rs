//! Numbers as the display shows them, with and without USING.

use std::fmt;
use std::ops::Range;

use super::{Number, STORED_DIGITS};
use crate::computer::charset::{self, Code};

/// A USING format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// Places before the point, the sign's included.
    whole_places: usize,
    /// `None` if no point is shown.
    decimals: Option<usize>,
    has_exponent: bool,
}

/// The 10 digits that a number shows, and the power of ten of the first.
struct ShownDigits {
    ascii: [u8; STORED_DIGITS as usize],
    magnitude: i32,
}

impl ShownDigits {
    fn of(number: Number) -> Self {
        let (digits, magnitude) = number.rounded().unwrap_or(number).scientific();
        let mut rest = digits / 100;
        let mut ascii = [b'0'; _];
        for digit in ascii.iter_mut().rev() {
            *digit += (rest % 10) as u8;
            rest /= 10;
        }
        Self { ascii, magnitude }
    }

    /// How many come before the trailing zeros.
    fn significant(&self) -> i32 {
        self.ascii.iter().rposition(|&digit| digit != b'0').map_or(0, |last| last as i32 + 1)
    }

    /// Writes the digits at these indices. There are zeros before the first and after the last.
    fn write(&self, out: &mut String, indices: Range<i32>) {
        let digit = |index: i32| usize::try_from(index).ok().and_then(|at| self.ascii.get(at));
        out.extend(indices.map(|index| digit(index).map_or('0', |&ascii| char::from(ascii))));
    }

    /// Writes what stands before the point, if the first digit has this power of ten.
    fn write_whole_part(&self, out: &mut String, magnitude: i32) {
        self.write(out, magnitude.min(0)..magnitude + 1);
    }
}

impl Number {
    /// The usual form. `exponent_form_digits` cuts a mantissa that has only half the display.
    pub(crate) fn display(self, exponent_form_digits: usize) -> String {
        let mut text = String::new();
        self.write_display(&mut text, exponent_form_digits);
        text
    }

    pub(crate) fn write_display(self, out: &mut String, exponent_form_digits: usize) {
        let digits = ShownDigits::of(self);
        let (magnitude, significant) = (digits.magnitude, digits.significant());
        let places_needed = if magnitude >= 0 { magnitude + 1 } else { significant - magnitude };
        out.extend(self.is_negative().then_some('-'));
        if places_needed <= STORED_DIGITS as i32 {
            digits.write_whole_part(out, magnitude);
            out.push('.');
            digits.write(out, magnitude + 1..significant);
        } else {
            digits.write_whole_part(out, 0);
            out.push('.');
            digits.write(out, 1..significant.min(exponent_form_digits as i32));
            out.push_str(&exponent_field(magnitude));
        }
    }

    /// The nearest binary float.
    pub fn to_f64(self) -> f64 {
        if self.exponent() == 0 {
            return self.mantissa() as f64;
        }
        // Both floats are exact here, so their quotient is rounded correctly.
        if let places @ 1..=18 = -self.exponent() {
            return self.mantissa() as f64 / 10_i64.pow(places as u32) as f64;
        }
        // Digits and an exponent always parse, and the parser rounds correctly.
        format!("{}e{}", self.mantissa(), self.exponent()).parse().unwrap_or(f64::NAN)
    }

    /// For files, in a form that other software reads too: `7`, `-0.5`, `1.5e21`.
    #[cfg(feature = "formats")]
    pub(crate) fn to_decimal(self) -> String {
        let shown = self.to_string();
        match shown.split_once('E') {
            Some((digits, power)) => format!("{}e{}", digits.trim_end_matches('.'), power.trim()),
            None => shown.trim_end_matches('.').into(),
        }
    }

    #[cfg(feature = "formats")]
    pub(crate) fn from_decimal(text: &str) -> Option<Self> {
        let size = text.strip_prefix('-').unwrap_or(text);
        let (digits, power) = size.split_once('e').unwrap_or((size, "0"));
        let is_plain = digits.parse::<f64>().is_ok()
            && digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        if !is_plain || power.parse::<i8>().ok()?.unsigned_abs() > 99 {
            return None;
        }
        let number = Self::from_typed(digits, power).ok()?;
        Some(if size == text { number } else { number.negated() })
    }
}

/// Writes the number as the display does: `14.`, `0.06`, `8.660254038E-01`.
impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&charset::plain(&self.display(STORED_DIGITS as usize)))
    }
}

impl Format {
    pub const ADVICE: &str = "a format looks like ###, ###., ###.## or ##.##^";

    /// Reads `###`, `###.`, `###.##` or `##.##^`.
    #[cfg(feature = "formats")]
    pub fn parse(pattern: &str) -> Option<Self> {
        Self::read(&pattern.chars().map(Code::from_char).collect::<Option<Vec<_>>>()?)
    }

    pub(crate) fn read(pattern: &[Code]) -> Option<Self> {
        let carets = pattern.iter().rev().take_while(|&&code| code == Code::POWER).count();
        let places = &pattern[..pattern.len() - carets];
        let count = |run: &[Code]| run.iter().all(|&code| code == Code::HASH).then_some(run.len());
        let (whole, decimals) = match places.iter().position(|&code| code == Code::POINT) {
            Some(point) => (&places[..point], Some(count(&places[point + 1..])?)),
            None => (places, None),
        };
        Some(Self { whole_places: count(whole)?, decimals, has_exponent: carets > 0 })
    }

    /// The format's pattern, as `parse` reads it.
    #[cfg(feature = "formats")]
    pub fn pattern(self) -> String {
        let decimals = self.decimals.map(|count| format!(".{}", "#".repeat(count)));
        let exponent = if self.has_exponent { "^" } else { "" };
        format!("{}{}{exponent}", "#".repeat(self.whole_places), decimals.unwrap_or_default())
    }

    /// How many blanks stand before `number`, which has 10 digits at most; `None` if it needs more
    /// places. A format that is wider than `columns` may lose blanks, but never a digit.
    pub(crate) fn blanks_before(self, number: Number, columns: usize) -> Option<usize> {
        let magnitude = if self.has_exponent { 0 } else { number.scientific().1 };
        let whole_digits = magnitude.max(0) as usize + 1;
        let places = if self.has_exponent { 2 } else { self.whole_places };
        let blanks = places.checked_sub(whole_digits + 1)? + usize::from(!number.is_negative());
        let tail = self.decimals.map_or(0, |decimals| decimals + 1)
            + if self.has_exponent { "E-99".len() } else { 0 };
        blanks.checked_sub((places + tail).saturating_sub(columns))
    }

    /// Writes the number cut, never rounded, to this format.
    pub(crate) fn write(self, out: &mut String, number: Number, blanks: usize) {
        let digits = ShownDigits::of(number);
        let magnitude = if self.has_exponent { 0 } else { digits.magnitude };
        out.extend(std::iter::repeat_n(' ', blanks).chain(number.is_negative().then_some('-')));
        digits.write_whole_part(out, magnitude);
        if let Some(decimals) = self.decimals {
            out.push('.');
            digits.write(out, magnitude + 1..magnitude + 1 + decimals as i32);
        }
        if self.has_exponent {
            out.push_str(&exponent_field(digits.magnitude));
        }
    }
}

fn exponent_field(magnitude: i32) -> String {
    format!("{}{}{:02}", Code::EXPONENT, if magnitude < 0 { '-' } else { ' ' }, magnitude.abs())
}
