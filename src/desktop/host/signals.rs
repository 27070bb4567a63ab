//! Ctrl-C and the requests to terminate, as flags that a front end looks at between slices.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

#[derive(Default)]
pub struct Signals {
    interrupt: Arc<AtomicBool>,
    termination: Arc<AtomicBool>,
    #[cfg(unix)]
    suspension: Arc<AtomicBool>,
}

impl Signals {
    /// Where a handler cannot be set, the signal keeps its usual effect.
    pub fn catch() -> Self {
        let signals = Self::default();
        // If the first signal was never taken, we are stuck in a blocked write. A second signal
        // ends the process.
        for (signal, raised) in [(SIGINT, &signals.interrupt), (SIGTERM, &signals.termination)] {
            let _ = flag::register_conditional_default(signal, Arc::clone(raised));
            let _ = flag::register(signal, Arc::clone(raised));
        }
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGHUP, Arc::clone(&signals.termination));
        signals
    }

    /// From now on, the caller must suspend the process itself when a signal asks for that.
    #[cfg(unix)]
    pub fn catch_suspension(&self) {
        let _ = flag::register(signal_hook::consts::SIGTSTP, Arc::clone(&self.suspension));
    }

    #[cfg(unix)]
    pub fn take_suspension(&self) -> bool {
        self.suspension.swap(false, Ordering::Relaxed)
    }

    pub fn take_interrupt(&self) -> bool {
        self.interrupt.swap(false, Ordering::Relaxed)
    }

    pub fn is_terminated(&self) -> bool {
        self.termination.load(Ordering::Relaxed)
    }
}
