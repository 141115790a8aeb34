//! The same depth of stack on every system, so that a deep recursion fails on all or on none.

use std::{panic, thread};

/// The stack of every thread that runs a game. A main thread has this on Linux and macOS, unless
/// the user has lowered it, and 1 or 2 MB on Windows.
pub const GAME_STACK_BYTES: usize = 8 << 20;

/// Runs the body of a program's `main` on a stack of [`GAME_STACK_BYTES`].
///
/// On macOS it stays on the calling thread, as only the main one may open a window there.
pub fn on_game_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if cfg!(target_os = "macos") {
        return work();
    }
    thread::scope(|scope| {
        let builder = thread::Builder::new().name("main".to_owned()).stack_size(GAME_STACK_BYTES);
        let handle = builder.spawn_scoped(scope, work);
        let joined = handle.expect("the system should have room for a thread").join();
        joined.unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}
