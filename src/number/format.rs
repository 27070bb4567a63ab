//! Numbers as the display shows them, with and without USING.

use std::fmt;

use super::{Number, STORED_DIGITS};
use crate::charset::{self, Code};

/// A USING format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// Places before the point, the sign's included.
    whole_places: usize,
    /// `None` if no point is shown.
    decimals: Option<usize>,
    has_exponent: bool,
}

impl Number {
    /// The usual form. `exponent_form_digits` cuts a mantissa that has only half the display.
    pub(crate) fn display(self, exponent_form_digits: usize) -> String {
        let (digits, magnitude) = self.shown_digits();
        let digits = digits.trim_end_matches('0');
        let places_needed = match magnitude {
            0.. => magnitude as usize + 1,
            _ => magnitude.unsigned_abs() as usize + digits.len(),
        };
        let sign = if self.is_negative() { "-" } else { "" };
        if places_needed <= STORED_DIGITS as usize {
            let (whole, fraction) = split_at_point(digits, magnitude);
            return format!("{sign}{whole}.{fraction}");
        }
        let kept = &digits[1..digits.len().min(exponent_form_digits)];
        format!("{sign}{}.{kept}{}", &digits[..1], exponent_field(magnitude))
    }

    /// The nearest binary float.
    pub fn to_f64(self) -> f64 {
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

    /// The 10 digits and the power of ten of the first.
    fn shown_digits(self) -> (String, i32) {
        let (digits, magnitude) = self.rounded().unwrap_or(self).scientific();
        (format!("{:010}", digits / 100), magnitude)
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
    pub fn parse(pattern: &str) -> Option<Self> {
        let places = pattern.trim_end_matches('^');
        let count = |run: &str| run.bytes().all(|place| place == b'#').then_some(run.len());
        let (whole, decimals) = match places.split_once('.') {
            Some((whole, fraction)) => (whole, Some(count(fraction)?)),
            None => (places, None),
        };
        Some(Self { whole_places: count(whole)?, decimals, has_exponent: places != pattern })
    }

    /// What `parse` reads.
    #[cfg(feature = "formats")]
    pub fn pattern(self) -> String {
        let decimals = self.decimals.map(|count| format!(".{}", "#".repeat(count)));
        let exponent = if self.has_exponent { "^" } else { "" };
        format!("{}{}{exponent}", "#".repeat(self.whole_places), decimals.unwrap_or_default())
    }

    /// The number cut, never rounded, to this format; `None` if it needs more places.
    pub fn apply(self, number: Number) -> Option<String> {
        let (digits, magnitude) = number.shown_digits();
        let (whole, fraction) =
            split_at_point(&digits, if self.has_exponent { 0 } else { magnitude });
        let signed = format!("{}{whole}", if number.is_negative() { '-' } else { ' ' });
        let width = if self.has_exponent { signed.len() } else { self.whole_places };
        if signed.len() > width {
            return None;
        }
        let mut text = format!("{signed:>width$}");
        if let Some(decimals) = self.decimals {
            text.push('.');
            text.extend(fraction.chars().chain(std::iter::repeat('0')).take(decimals));
        }
        if self.has_exponent {
            text.push_str(&exponent_field(magnitude));
        }
        Some(text)
    }
}

fn split_at_point(digits: &str, magnitude: i32) -> (String, String) {
    let Ok(last_whole) = usize::try_from(magnitude) else {
        return ("0".into(), "0".repeat(magnitude.unsigned_abs() as usize - 1) + digits);
    };
    let width = last_whole + 1;
    let (whole, fraction) = digits.split_at(width.min(digits.len()));
    (format!("{whole:0<width$}"), fraction.into())
}

fn exponent_field(magnitude: i32) -> String {
    format!("{}{}{:02}", Code::EXPONENT, if magnitude < 0 { '-' } else { ' ' }, magnitude.abs())
}
