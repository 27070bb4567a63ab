//! Whether there is a desktop, for the window and the clipboard.

/// Why there is no display, on the systems where the environment tells.
pub fn missing_display() -> Option<&'static str> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") {
        None
    } else if is_set("WAYLAND_DISPLAY") {
        Some("this Wayland desktop has no XWayland")
    } else {
        Some("there is no display")
    }
}
