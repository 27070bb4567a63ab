//! Counts, shares and times, for people to read.

use std::time::Duration;

use crate::computer::memory::Value;
use crate::computer::number::Number;

/// `12,345`.
pub fn grouped(count: u64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}

/// `1 line`, `2 lines`.
pub fn counted(count: u64, noun: &str) -> String {
    let noun = match noun.strip_suffix("ry") {
        _ if count == 1 => noun.into(),
        Some(stem) => format!("{stem}ries"),
        None => format!("{noun}s"),
    };
    format!("{} {noun}", grouped(count))
}

pub fn number(number: Number) -> String {
    Value::Number(number).brief().replace(".E", "E").replace(' ', "")
}

/// `share` is from 0 to 1.
pub fn percent(share: f64) -> String {
    if share > 0.0 && share < 0.001 { "<0.1%".into() } else { format!("{:.1}%", 100.0 * share) }
}

pub fn duration(time: Duration) -> String {
    let seconds = time.as_secs();
    let minutes = seconds / 60;
    match (minutes / 60, minutes) {
        (0, 0) => format!("{:.2} s", time.as_secs_f64()),
        (0, _) => format!("{minutes} min {} s", seconds % 60),
        (hours, _) => format!("{} h {} min", grouped(hours), minutes % 60),
    }
}
