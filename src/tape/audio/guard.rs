//! Turns symphonia's panics on damaged files into errors, and leaves all other panics alone.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use symphonia::core::errors::{Error, Result};

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread is about to be caught, so that a panic hook should pass it over.
pub fn is_panic_caught() -> bool {
    IS_GUARDED.get()
}

pub(super) fn install_hook() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !is_panic_caught() {
                report(panic);
            }
        }));
    });
}

/// `call` must run none of our own decoding, whose panics are bugs that have to be seen.
pub(super) fn guarded<T>(call: impl FnOnce() -> Result<T>) -> Result<T> {
    IS_GUARDED.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    IS_GUARDED.set(false);
    result.unwrap_or(Err(Error::DecodeError("it holds impossible values")))
}
