//! Noticing that game code has hung.
//!
//! Work runs on a thread of its own, and the caller watches its pulse. A thread cannot be stopped
//! from outside, so one that hangs is left behind until the process ends.

use crate::failure::{Failure, FailureKind};
use ratchet_host::GAME_STACK_BYTES;
use std::{
    cell::OnceCell,
    panic,
    sync::{
        Arc,
        atomic::{AtomicU32, AtomicU64, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

/// The timeout is counted in looks, not read from a clock, so that time spent suspended or at a
/// breakpoint does not count.
const LOOKS: u32 = 20;

#[derive(Default)]
struct Pulse {
    /// Rises on entering and on leaving game code, so it is odd while inside.
    beats: AtomicU64,
    frame: AtomicU32,
}

thread_local! {
    static PULSE: OnceCell<Arc<Pulse>> = const { OnceCell::new() };
}

/// Runs game code against the clock, if this thread is watched. Time between calls is free.
pub(crate) fn timed<T>(frame: u32, work: impl FnOnce() -> T) -> T {
    PULSE.with(|pulse| {
        let Some(pulse) = pulse.get() else { return work() };
        let beats = pulse.beats.load(Relaxed);
        if beats % 2 == 1 {
            return work();
        }
        pulse.frame.store(frame, Relaxed);
        pulse.beats.store(beats + 1, Relaxed);
        let result = work();
        pulse.beats.store(beats + 2, Relaxed);
        result
    })
}

/// Runs `work`, and gives up on it if one call into the game lasts longer than `timeout`.
pub(crate) fn watch<T: Send + 'static>(
    timeout: Option<Duration>,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Failure> {
    let Some(timeout) = timeout else { return Ok(work()) };
    let pulse = Arc::new(Pulse::default());
    let (sender, receiver) = mpsc::channel();
    let shared = Arc::clone(&pulse);
    let watched = move || {
        PULSE.with(|pulse| _ = pulse.set(shared));
        let _ = sender.send((Some(priority::current_thread()), None));
        let _ = sender.send((None, Some(work())));
    };
    let builder = thread::Builder::new().name("game".to_owned()).stack_size(GAME_STACK_BYTES);
    let handle = builder.spawn(watched).expect("the system should have room for a thread");

    let (mut thread, mut last_beats, mut looks) = (None, 0, 0);
    while looks < LOOKS {
        match receiver.recv_timeout(timeout / LOOKS) {
            Ok((_, Some(result))) => return Ok(result),
            Ok((started, None)) => thread = started,
            Err(RecvTimeoutError::Timeout) => {
                let beats = pulse.beats.load(Relaxed);
                looks = if beats == last_beats && beats % 2 == 1 { looks + 1 } else { 0 };
                last_beats = beats;
            }
            Err(RecvTimeoutError::Disconnected) => {
                panic::resume_unwind(handle.join().expect_err("only a panic ends it unheard"))
            }
        }
    }
    thread.into_iter().for_each(priority::lower);
    let message = format!("the game hung: no answer in {} s", timeout.as_secs_f64());
    Err(Failure::new(FailureKind::Hung, pulse.frame.load(Relaxed), message))
}

/// Keeps threads that were left spinning from starving the rest into false hangs.
#[cfg(target_os = "linux")]
mod priority {
    pub(super) use rustix::{process::Pid as Thread, thread::gettid as current_thread};

    pub(super) fn lower(thread: Thread) {
        let _ = rustix::process::setpriority_process(Some(thread), 19);
    }
}

#[cfg(not(target_os = "linux"))]
mod priority {
    pub(super) struct Thread;

    pub(super) fn current_thread() -> Thread {
        Thread
    }

    pub(super) fn lower(_: Thread) {}
}
