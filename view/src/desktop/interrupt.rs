//! Ctrl-C and `kill`, which end the recording as closing the window does, and stop `render`.

use std::{
    process,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

/// A game that hangs never gets back to the loop. Its recording already holds the step's input.
const GRACE: Duration = Duration::from_secs(5);
const INTERRUPTED_STATUS: i32 = 130;

static HAS_COME: AtomicBool = AtomicBool::new(false);

pub(crate) fn listen() {
    let restore_hangup = hangup::remember_ignoring();
    // This fails only if the program has a handler of its own, which then stands.
    let _ = ctrlc::set_handler(|| {
        HAS_COME.store(true, Ordering::Relaxed);
        thread::sleep(GRACE);
        exit();
    });
    restore_hangup();
}

pub(crate) fn has_come() -> bool {
    HAS_COME.load(Ordering::Relaxed)
}

/// Ends the process as an interrupted one. Nothing is dropped.
pub(crate) fn exit() -> ! {
    process::exit(INTERRUPTED_STATUS)
}

/// `nohup` asks for a hangup to be ignored, and `ctrlc` would put its handler in place of that.
/// An ignored Ctrl-C is not honoured, since shells ignore it for every job in the background.
#[cfg(unix)]
mod hangup {
    use std::ffi::c_int;

    const SIGHUP: c_int = 1;
    const SIG_IGN: usize = 1;

    unsafe extern "C" {
        fn signal(number: c_int, handler: usize) -> usize;
    }

    pub(super) fn remember_ignoring() -> impl FnOnce() {
        // SAFETY: each call sets a disposition that is valid: to ignore, or the one there before.
        let set = |handler| unsafe { signal(SIGHUP, handler) };
        let before = set(SIG_IGN);
        set(before);
        move || _ = (before == SIG_IGN).then(|| set(SIG_IGN))
    }
}

#[cfg(not(unix))]
mod hangup {
    pub(super) fn remember_ignoring() -> impl FnOnce() {
        || {}
    }
}
