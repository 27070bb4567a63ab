//! What minifb leaves undone on Windows and on macOS.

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
