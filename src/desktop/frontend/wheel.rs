//! Makes pages of the mouse wheel's movement.

use crate::workbench::session::HostKey;

/// One notch of a wheel. macOS reports a trackpad's movement in points, every frame.
const PAGE: f32 = if cfg!(target_os = "macos") { 12.0 } else { 1.0 };

#[derive(Default)]
pub(super) struct Wheel {
    /// The movement that has not turned a page yet; upwards is positive.
    turned: f32,
}

impl Wheel {
    pub fn turn(&mut self, distance: f32) -> Option<HostKey> {
        let is_reversed = self.turned * distance < 0.0;
        self.turned = if is_reversed { distance } else { self.turned + distance };
        let key = if self.turned > 0.0 { HostKey::PageUp } else { HostKey::PageDown };
        (self.turned.abs() >= PAGE).then(|| {
            self.turned = 0.0;
            key
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_movements_are_added_up() {
        let mut wheel = Wheel::default();
        let pages: Vec<_> = (0..9).filter_map(|_| wheel.turn(-PAGE / 4.0)).collect();
        assert_eq!(pages, [HostKey::PageDown; 2]);
        assert_eq!(wheel.turn(PAGE), Some(HostKey::PageUp));
    }
}
