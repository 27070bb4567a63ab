//! Ties the emulated clock to the person's.

use std::time::Duration;

/// A wait that begins this soon after waking follows on from the last. Any later, the machine has
/// computed or waited for the person meanwhile, and the new wait is counted from its own start.
const SLACK: Duration = Duration::from_millis(100);

/// A moment on the person's clock, counted from whenever the host likes.
pub type Time = Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
#[cfg_attr(feature = "formats", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[cfg_attr(feature = "formats", serde(rename_all = "camelCase"))]
pub enum Speed {
    /// The speed of 1980.
    Real,
    /// Computing is instant; PAUSE and BEEP take their true time.
    #[default]
    Fast,
    /// Nothing waits.
    Max,
}

impl Speed {
    pub fn name(self) -> &'static str {
        match self {
            Self::Real => "real",
            Self::Fast => "fast",
            Self::Max => "max",
        }
    }

    pub fn next(self) -> Self {
        match self {
            Self::Real => Self::Fast,
            Self::Fast => Self::Max,
            Self::Max => Self::Real,
        }
    }
}

/// When a session next has work to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    AtOnce,
    At(Time),
    AfterInput,
}

impl Pace {
    /// How long a host may sleep, if it must wake at least every `longest`.
    pub fn sleep(self, now: Time, longest: Duration) -> Duration {
        match self {
            Self::AtOnce => Duration::ZERO,
            Self::At(deadline) => deadline.saturating_sub(now).min(longest),
            Self::AfterInput => longest,
        }
    }
}

/// Each wait is counted from the end of the last wait, so that waking late never adds up.
#[derive(Default)]
pub(super) struct Pacer {
    deadline: Option<Time>,
    /// When the host first came back after the deadline. A hidden browser tab can be very late.
    woke_at: Option<Time>,
}

impl Pacer {
    pub fn wait(&mut self, duration: Duration, now: Time) {
        if !duration.is_zero() {
            let start = self
                .deadline
                .filter(|&deadline| self.woke_at.unwrap_or(deadline) + SLACK > now)
                .unwrap_or(now);
            self.woke_at = None;
            self.deadline = Some(start + duration);
        }
    }

    pub fn wake(&mut self, now: Time) {
        if self.pending(now).is_none() {
            self.woke_at.get_or_insert(now);
        }
    }

    pub fn pending(&self, now: Time) -> Option<Time> {
        self.deadline.filter(|&deadline| deadline > now)
    }

    pub fn cancel(&mut self) {
        self.deadline = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::computer::basic::PAUSE_TIME;

    #[test]
    fn ten_pauses_take_eight_and_a_half_seconds_however_late_each_wakes() {
        let mut pacer = Pacer::default();
        let mut now = Time::ZERO;
        for _ in 0..10 {
            pacer.wait(PAUSE_TIME, now);
            now = pacer.pending(now).unwrap() + Duration::from_millis(30);
        }
        assert_eq!(pacer.deadline, Some(Duration::from_millis(8500)));
    }

    #[test]
    fn a_pause_after_long_work_is_not_cut_short() {
        let mut pacer = Pacer::default();
        pacer.wait(PAUSE_TIME, Time::ZERO);
        pacer.wake(PAUSE_TIME);
        let later = Duration::from_secs(5);
        pacer.wait(PAUSE_TIME, later);
        assert_eq!(pacer.pending(later), Some(later + PAUSE_TIME));
    }
}
