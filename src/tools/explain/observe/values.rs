//! Counts values in bounded memory: each by itself while they are few, and then in bins.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::computer::memory::{Text, Value};
use crate::computer::number::Number;

/// Enough for a pack of cards.
const MAX_DISTINCT: usize = 64;
/// Up to this many values are better named one by one than drawn on a scale.
const FEW: usize = 4;
const MAX_BINS: i64 = 200;
const MAX_BARS: i64 = 26;
/// The power of ten of the last digit of the smallest number.
const FINEST_POWER: i32 = -108;

#[derive(Clone, Debug, Default)]
pub struct Values {
    count: u64,
    numbers: Option<Numbers>,
    /// Each text and its count, in the order of first appearance.
    texts: Vec<(Text, u64)>,
    has_more_texts: bool,
}

#[derive(Clone, Debug)]
struct Numbers {
    lowest: Number,
    highest: Number,
    counts: Counts,
}

#[derive(Clone, Debug)]
enum Counts {
    Exact(BTreeMap<Number, u64>),
    Binned(Bins),
}

/// Bin `n` counts the numbers from `n` times its width, up to the next. Decimal widths keep the
/// edges round, and let ten bins become one without any number changing sides.
#[derive(Clone, Debug)]
struct Bins {
    /// The width is ten to this power.
    power: i32,
    counts: BTreeMap<i64, u64>,
}

/// Bars of equal width, side by side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distribution {
    /// Where the first bar begins.
    pub start: Number,
    pub width: Number,
    pub counts: Vec<u64>,
}

impl Values {
    pub(super) fn add(&mut self, value: Value) {
        self.count += 1;
        match value {
            Value::Number(number) => {
                self.numbers.get_or_insert_with(|| Numbers::beginning_at(number)).add(number);
            }
            Value::Text(text) => match self.texts.iter().position(|(known, _)| *known == text) {
                Some(index) => self.texts[index].1 += 1,
                None if self.texts.len() < MAX_DISTINCT => self.texts.push((text, 1)),
                None => self.has_more_texts = true,
            },
        }
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// The range of the values that are numbers.
    pub fn range(&self) -> Option<RangeInclusive<Number>> {
        self.numbers.as_ref().map(|numbers| numbers.lowest..=numbers.highest)
    }

    /// The first few dozen.
    pub fn texts(&self) -> &[(Text, u64)] {
        &self.texts
    }

    /// Each value and how often it came, numbers first; `None` if there are too many.
    pub fn distinct(&self) -> Option<Vec<(Value, u64)>> {
        let numbers = match self.numbers.as_ref().map(|numbers| &numbers.counts) {
            None => Vec::new(),
            Some(Counts::Exact(counts)) => counts.iter().collect(),
            Some(Counts::Binned(_)) => return None,
        };
        let numbers = numbers.into_iter().map(|(&number, &count)| (Value::Number(number), count));
        let texts = self.texts.iter().map(|&(text, count)| (Value::Text(text), count));
        (!self.has_more_texts).then(|| numbers.chain(texts).collect())
    }

    /// Each value and how often it came, if there are only a few different values.
    pub fn few(&self) -> Option<Vec<(Value, u64)>> {
        self.distinct().filter(|distinct| distinct.len() <= FEW)
    }

    /// Whether each bar of its `distribution` stands for one whole number.
    pub fn has_bar_for_each(&self, distribution: &Distribution) -> bool {
        let is_whole = |(value, _): &(Value, u64)| value.as_number().is_none_or(Number::is_whole);
        distribution.width == Number::ONE
            && self.distinct().is_some_and(|all| all.iter().all(is_whole))
    }

    /// The value, if it was always the same.
    pub fn constant(&self) -> Option<Value> {
        let [(value, _)] = self.distinct()?[..] else { return None };
        Some(value)
    }

    /// The distribution of the numbers; `None` unless there are different numbers.
    pub fn distribution(&self) -> Option<Distribution> {
        let Numbers { lowest, highest, counts } = self.numbers.as_ref()?;
        match counts {
            _ if lowest == highest => None,
            Counts::Exact(counts) => Bins::of(counts, *lowest, *highest).distribution(),
            Counts::Binned(bins) => bins.distribution(),
        }
    }
}

impl Numbers {
    fn beginning_at(number: Number) -> Self {
        Self { lowest: number, highest: number, counts: Counts::Exact(BTreeMap::new()) }
    }

    fn add(&mut self, number: Number) {
        let is_outside = number < self.lowest || number > self.highest;
        if is_outside {
            self.lowest = self.lowest.min(number);
            self.highest = self.highest.max(number);
        }
        match &mut self.counts {
            Counts::Exact(counts) => {
                *counts.entry(number).or_default() += 1;
                if counts.len() > MAX_DISTINCT {
                    self.counts = Counts::Binned(Bins::of(counts, self.lowest, self.highest));
                }
            }
            Counts::Binned(bins) => {
                if is_outside {
                    bins.widen_to_hold(self.lowest, self.highest);
                }
                bins.add(number, 1);
            }
        }
    }
}

impl Bins {
    fn of(exact: &BTreeMap<Number, u64>, lowest: Number, highest: Number) -> Self {
        // Narrower bins would leave gaps between whole numbers.
        let power = if exact.keys().all(|number| number.is_whole()) { 0 } else { FINEST_POWER };
        let mut bins = Self { power, counts: BTreeMap::new() };
        bins.widen_to_hold(lowest, highest);
        for (&number, &count) in exact {
            bins.add(number, count);
        }
        bins
    }

    /// `None` if the bins are far too narrow for `number`.
    fn bin_of(&self, number: Number) -> Option<i64> {
        const LAST_DIGIT: i32 = 11;
        let (digits, magnitude) = number.scientific();
        let digits = if number.is_negative() { -(digits as i64) } else { digits as i64 };
        let shift = magnitude - LAST_DIGIT - self.power;
        if shift < 0 || digits == 0 {
            return Some(digits.div_euclid(10_i64.saturating_pow(shift.unsigned_abs())));
        }
        digits.checked_mul(10_i64.checked_pow(shift.unsigned_abs())?)
    }

    fn widen_to_hold(&mut self, lowest: Number, highest: Number) {
        let spread = |bins: &Self| bins.bin_of(highest)?.checked_sub(bins.bin_of(lowest)?);
        while spread(self).is_none_or(|spread| spread >= MAX_BINS) {
            self.power += 1;
            for (bin, count) in std::mem::take(&mut self.counts) {
                *self.counts.entry(bin.div_euclid(10)).or_default() += count;
            }
        }
    }

    fn add(&mut self, number: Number, count: u64) {
        if let Some(bin) = self.bin_of(number) {
            *self.counts.entry(bin).or_default() += count;
        }
    }

    fn distribution(&self) -> Option<Distribution> {
        let first = *self.counts.first_key_value()?.0;
        let spread = self.counts.last_key_value()?.0 - first;
        let bins_per_bar = spread / MAX_BARS + 1;
        let mut counts = vec![0; (spread / bins_per_bar + 1) as usize];
        for (bin, count) in &self.counts {
            counts[((bin - first) / bins_per_bar) as usize] += count;
        }
        let start = Number::new(first, self.power).ok()?;
        Some(Distribution { start, width: Number::new(bins_per_bar, self.power).ok()?, counts })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(numbers: impl IntoIterator<Item = (i64, i32)>) -> Values {
        let mut values = Values::default();
        for (mantissa, power) in numbers {
            values.add(Value::Number(Number::new(mantissa, power).unwrap()));
        }
        values
    }

    #[test]
    fn an_even_draw_gives_level_bars_at_any_scale() {
        for (count, power, bars) in [(13, 0, 13), (52, 0, 26), (100_000, 0, 25), (1000, -50, 25)] {
            let distribution = tally((0..count).rev().map(|n| (n, power))).distribution().unwrap();
            assert_eq!(distribution.counts, vec![count as u64 / bars; bars as usize]);
            assert_eq!(distribution.start, Number::ZERO);
        }
    }

    #[test]
    fn no_value_is_lost_and_no_more_bins_are_kept_however_far_they_spread() {
        let wild = (-99..=97).flat_map(|power| [(-7, power), (13, power), (0, 0)]);
        let values = tally((1..100).map(|n| (n, -3)).chain(wild));
        assert_eq!(values.distribution().unwrap().counts.iter().sum::<u64>(), values.count());
        assert_eq!(values.distinct(), None);
        let Some(Numbers { counts: Counts::Binned(bins), .. }) = values.numbers else { panic!() };
        assert!(bins.counts.len() <= MAX_BINS as usize);
    }
}
