//! The audio device.

use raylib_sys::{self as ffi, TraceLogLevel};
use std::sync::atomic::{AtomicBool, Ordering};

/// raylib keeps its one device in globals.
static IS_OPEN: AtomicBool = AtomicBool::new(false);

/// Proof that raylib's audio device is open.
pub(super) struct Device(());

impl Device {
    pub fn open() -> Option<Self> {
        if IS_OPEN.swap(true, Ordering::Acquire) {
            return None;
        }
        let device = Self(());
        // SAFETY: no device is open.
        let is_ready = without_stderr(|| unsafe {
            ffi::SetTraceLogLevel(TraceLogLevel::LOG_NONE as i32);
            ffi::InitAudioDevice();
            ffi::IsAudioDeviceReady()
        });
        is_ready.then_some(device)
    }

    pub fn set_volume(&self, volume: f32) {
        // SAFETY: the device is open.
        unsafe { ffi::SetMasterVolume(volume) }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: `Audio` has dropped its sounds. If the device never opened, this does nothing.
        unsafe { ffi::CloseAudioDevice() };
        IS_OPEN.store(false, Ordering::Release);
    }
}

/// On a machine with no sound card, ALSA prints a page of complaints while it looks for one.
#[cfg(target_os = "linux")]
fn without_stderr<T>(work: impl FnOnce() -> T) -> T {
    use std::os::fd::{AsFd, AsRawFd};
    unsafe extern "C" {
        fn dup2(from: i32, to: i32) -> i32;
    }
    // Held so that what other threads print waits, and is not lost.
    let stderr = std::io::stderr().lock();
    let null = std::fs::File::options().write(true).open("/dev/null");
    let (Ok(null), Ok(saved)) = (null, stderr.as_fd().try_clone_to_owned()) else { return work() };
    // SAFETY: all three descriptors are open, and stderr is left as it was found.
    unsafe {
        dup2(null.as_raw_fd(), stderr.as_raw_fd());
        let result = work();
        dup2(saved.as_raw_fd(), stderr.as_raw_fd());
        result
    }
}

#[cfg(not(target_os = "linux"))]
fn without_stderr<T>(work: impl FnOnce() -> T) -> T {
    work()
}
