//! Calling game code so that a panic becomes a [`Failure`].

#[cfg_attr(target_family = "wasm", path = "unwatched.rs")]
pub(crate) mod watchdog;

use crate::failure::{Failure, FailureKind, without_frame};
use ratchet_sim::{Error, InputFrame, SavedState, Simulation, StateHash};
use std::{
    any::Any,
    cell::Cell,
    env,
    panic::{self, AssertUnwindSafe, PanicHookInfo},
    sync::Once,
};

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
    static PANIC_PLACE: Cell<Option<String>> = const { Cell::new(None) };
    static BACKTRACE_WANTED: Cell<bool> = const { Cell::new(true) };
}

/// Runs game code that works toward `frame`, and makes a [`Failure`] of its panic or its error.
///
/// After a failure in a step the state is half-changed, and only good for restoring. Where a panic
/// aborts, as on WebAssembly, it cannot be caught: see [`MemoryFile`](crate::MemoryFile).
///
/// ```
/// # use ratchet_replay::{__viewer::guard, FailureKind};
/// let failure = guard::<()>(7, || panic!("no exit")).unwrap_err();
/// assert_eq!((failure.kind, failure.frame), (FailureKind::Panicked, 7));
/// ```
pub fn guard<T>(frame: u32, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Failure> {
    if cfg!(panic = "unwind") {
        install_hook();
    }
    let was_guarded = GUARDED.replace(true);
    let result = watchdog::timed(frame, || panic::catch_unwind(AssertUnwindSafe(work)));
    GUARDED.set(was_guarded);
    match result {
        Ok(result) => result.map_err(|error| Failure::refused(frame, error)),
        Err(payload) => Err(panicked(frame, PANIC_PLACE.take(), &*payload)),
    }
}

/// The failure that a guard would make of the panic that a hook is given.
pub(crate) fn failure_of_panic(frame: u32, info: &PanicHookInfo) -> Failure {
    panicked(frame, place_of(info), info.payload())
}

fn panicked(frame: u32, place: Option<String>, payload: &(dyn Any + Send)) -> Failure {
    let place = place.map(|place| format!(" at {place}")).unwrap_or_default();
    let message = format!("the game panicked{place}: {}", panic_text(payload));
    Failure::new(FailureKind::Panicked, frame, message)
}

/// With forward slashes, so that a recording reads the same from every system.
fn place_of(info: &PanicHookInfo) -> Option<String> {
    info.location().map(|place| place.to_string().replace('\\', "/"))
}

/// Prints no backtraces, for work that provokes the same panic hundreds of times.
pub(crate) fn quietly<T>(work: impl FnOnce() -> T) -> T {
    let was_wanted = BACKTRACE_WANTED.replace(false);
    let result = work();
    BACKTRACE_WANTED.set(was_wanted);
    result
}

/// Only a hook learns where a panic happened. Panics outside a guard go on to the earlier hook.
fn install_hook() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !GUARDED.get() {
                return earlier(info);
            }
            PANIC_PLACE.set(place_of(info));
            if BACKTRACE_WANTED.get() && env::var_os("RUST_BACKTRACE").is_some_and(|it| it != "0") {
                earlier(info);
            }
        }));
    });
}

fn panic_text(payload: &(dyn Any + Send)) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned.or_else(|| payload.downcast_ref::<&str>().copied()).unwrap_or("no message")
}

/// Takes one step. After a failure the state is half-changed, and only good for restoring.
pub(crate) fn step<G>(simulation: &mut Simulation<G>, input: &InputFrame) -> Result<(), Failure> {
    guard(simulation.frame().saturating_add(1), || simulation.step(input))
}

/// A bot may have nothing to say in some frames.
pub(crate) fn bot_input(simulation: &Simulation) -> Result<InputFrame, Failure> {
    guard(simulation.frame().saturating_add(1), || Ok(simulation.bot_input().unwrap_or_default()))
}

// Hashing and saving run the game's own `Serialize` code.
pub(crate) fn hash<G>(simulation: &Simulation<G>) -> Result<StateHash, Failure> {
    guard(simulation.frame(), || simulation.hash())
}

pub(crate) fn save<G>(simulation: &Simulation<G>) -> Result<SavedState, Failure> {
    guard(simulation.frame(), || simulation.save())
}

pub(crate) fn check<G>(simulation: &Simulation<G>) -> Result<(), Failure> {
    let frame = simulation.frame();
    guard(frame, || Ok(simulation.check()))?.map_err(|error| {
        Failure::new(FailureKind::Invariant, frame, without_frame(error.message(), frame))
    })
}
