//! Turns symphonia's panics on damaged files into errors, and leaves all other panics alone.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};

use symphonia::core::errors::{Error, Result};

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Has the panic hook pass over guarded calls. A front end may set a hook of its own at any time,
/// to restore the terminal, so each decoding sees to it that ours comes first.
pub(super) fn install_hook() {
    static OUR_ADDRESS: Mutex<usize> = Mutex::new(0);
    let mut our_address = OUR_ADDRESS.lock().unwrap_or_else(PoisonError::into_inner);
    let mut hook = panic::take_hook();
    if (&raw const *hook).addr() != *our_address {
        let report = hook;
        hook = Box::new(move |panic| {
            if !IS_GUARDED.get() {
                report(panic);
            }
        });
        *our_address = (&raw const *hook).addr();
    }
    panic::set_hook(hook);
}

/// `call` must run none of our own decoding, whose panics are bugs that have to be seen.
pub(super) fn guarded<T>(call: impl FnOnce() -> Result<T>) -> Result<T> {
    IS_GUARDED.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    IS_GUARDED.set(false);
    result.unwrap_or(Err(Error::DecodeError("it holds impossible values")))
}
