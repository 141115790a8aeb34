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
    // This fails only if the program has a handler of its own, which then stands.
    let _ = ctrlc::set_handler(|| {
        HAS_COME.store(true, Ordering::Relaxed);
        thread::sleep(GRACE);
        exit();
    });
}

pub(crate) fn has_come() -> bool {
    HAS_COME.load(Ordering::Relaxed)
}

/// Ends the process as an interrupted one. Nothing is dropped.
pub(crate) fn exit() -> ! {
    process::exit(INTERRUPTED_STATUS)
}
