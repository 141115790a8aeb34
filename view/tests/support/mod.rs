//! What the tests that open a real window share.

// Each test binary uses only a part of this.
#![allow(dead_code, unused_imports)]

mod display;

pub use display::{Display, Screenshot};
use std::{
    thread,
    time::{Duration, Instant},
};

/// Asks `probe` until it has an answer. The limit is long, since it only matters on failure.
#[track_caller]
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        if let Some(answer) = probe() {
            return answer;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(40));
    }
}
