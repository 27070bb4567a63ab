//! Turns the mouse wheel's movement into pages.

use std::time::{Duration, Instant};

use crate::workbench::session::HostKey;

/// What minifb reports for one notch. On macOS it may be as little as a tenth of this.
const NOTCH: f32 = if cfg!(windows) { 12.0 } else { 1.0 };
/// A trackpad reports in every frame, so a movement after so long a rest is a new one.
const REST: Duration = Duration::from_millis(80);

#[derive(Default)]
pub(super) struct Wheel {
    /// The movement that has not turned a page yet; upwards is positive.
    turned: f32,
    /// When the wheel last moved.
    moved_at: Option<Instant>,
}

impl Wheel {
    /// A new movement turns a page at once, however small. One that goes on turns a page a notch.
    pub fn turn(&mut self, distance: f32, now: Instant) -> Option<HostKey> {
        let is_new = self.moved_at.replace(now).is_none_or(|then| now >= then + REST);
        let is_reversed = self.turned * distance < 0.0;
        self.turned = if is_new || is_reversed { distance } else { self.turned + distance };
        let key = if self.turned > 0.0 { HostKey::PageUp } else { HostKey::PageDown };
        (is_new || self.turned.abs() >= NOTCH).then(|| {
            self.turned = 0.0;
            key
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pages(distance: f32, milliseconds_apart: u64) -> Vec<HostKey> {
        let mut wheel = Wheel::default();
        let start = Instant::now();
        let times = (0..9).map(|count| start + Duration::from_millis(count * milliseconds_apart));
        times.filter_map(|now| wheel.turn(distance, now)).collect()
    }

    #[test]
    fn each_notch_turns_a_page_however_little_is_reported_for_it() {
        assert_eq!(pages(NOTCH, 16), [HostKey::PageUp; 9]);
        assert_eq!(pages(-0.1, 200), [HostKey::PageDown; 9]);
    }

    #[test]
    fn the_small_movements_of_a_trackpad_are_added_up() {
        assert_eq!(pages(-NOTCH / 4.0, 16), [HostKey::PageDown; 3]);
    }
}
