//! Stands in for the watchdog on WebAssembly, which has no second thread to watch from.

use crate::failure::Failure;
use std::time::Duration;

pub(crate) fn timed<T>(_frame: u32, work: impl FnOnce() -> T) -> T {
    work()
}

pub(crate) fn watch<T>(_timeout: Option<Duration>, work: impl FnOnce() -> T) -> Result<T, Failure> {
    Ok(work())
}
