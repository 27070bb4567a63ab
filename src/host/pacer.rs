//! Ties the emulated clock to the wall clock.

use std::time::{Duration, Instant};

/// Waking this late is caught up; any later, and the lost time is written off.
const SLACK: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Speed {
    /// The speed of 1980
    Real,
    /// Computing is instant; PAUSE and BEEP take their true time
    Fast,
    /// Nothing waits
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

/// Each wait is counted from the end of the one before, so that waking late never adds up.
#[derive(Default)]
pub(super) struct Pacer {
    deadline: Option<Instant>,
}

impl Pacer {
    pub fn wait(&mut self, duration: Duration, now: Instant) {
        if !duration.is_zero() {
            let start = self.deadline.filter(|&deadline| deadline + SLACK > now).unwrap_or(now);
            self.deadline = Some(start + duration);
        }
    }

    pub fn pending(&self, now: Instant) -> Option<Instant> {
        self.deadline.filter(|&deadline| deadline > now)
    }

    pub fn cancel(&mut self) {
        self.deadline = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basic::PAUSE_TIME;

    #[test]
    fn ten_pauses_take_eight_and_a_half_seconds_however_late_each_wakes() {
        let (start, mut pacer) = (Instant::now(), Pacer::default());
        let mut now = start;
        for _ in 0..10 {
            pacer.wait(PAUSE_TIME, now);
            now = pacer.pending(now).unwrap() + Duration::from_millis(30);
        }
        assert_eq!(pacer.deadline, Some(start + Duration::from_millis(8500)));
    }

    #[test]
    fn a_pause_after_long_work_is_not_cut_short() {
        let (start, mut pacer) = (Instant::now(), Pacer::default());
        pacer.wait(PAUSE_TIME, start);
        let later = start + Duration::from_secs(5);
        pacer.wait(PAUSE_TIME, later);
        assert_eq!(pacer.pending(later), Some(later + PAUSE_TIME));
    }
}
