//! What minifb leaves undone on each system.

/// minifb neither reports Alt on Windows, nor lets the system act on Alt-F4.
#[cfg(windows)]
pub(super) fn asks_to_close(key: minifb::Key) -> bool {
    key == minifb::Key::F4 && winsafe::GetAsyncKeyState(winsafe::co::VK::MENU)
}

/// The desktop closes the window itself.
#[cfg(not(windows))]
pub(super) fn asks_to_close(_key: minifb::Key) -> bool {
    false
}

/// The Quit in minifb's menu ends the process before anything is saved. Without it, Cmd-Q is a key.
#[cfg(target_os = "macos")]
pub(super) fn remove_menu() {
    if let Some(main_thread) = objc2::MainThreadMarker::new() {
        objc2_app_kit::NSApplication::sharedApplication(main_thread).setMainMenu(None);
    }
}

/// Xlib joins a dead key to the next by the locale's table. In the default locale that has no
/// entry for `^4` or `^(`, and both keys vanish. minifb means to choose a locale, but only asks.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the C library's locale has no safe wrapper")]
pub(super) fn use_unicode_dead_keys() {
    // SAFETY: the name ends in a zero, and no other thread of ours uses the C library's locale.
    unsafe { nix::libc::setlocale(nix::libc::LC_CTYPE, c"C.UTF-8".as_ptr()) };
}
