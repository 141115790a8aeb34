//! Errors for a player, who started the game with a click and has no terminal.

use ratchet_sim::Error;

pub(super) fn of_crash(crash: &Error) -> String {
    format!("The game has crashed.\n\n{crash}")
}

/// Says why the game could not start, where there may be no window to say it in.
#[cfg(windows)]
pub(super) fn show_refusal(title: &str, error: &Error) {
    use std::ffi::c_void;
    #[link(name = "user32")]
    unsafe extern "system" {
        fn MessageBoxW(owner: *mut c_void, text: *const u16, title: *const u16, kind: u32) -> i32;
    }
    const ERROR_ICON: u32 = 0x10;
    // A program with a console, or with its output sent elsewhere, has said it there.
    if !std::os::windows::io::AsRawHandle::as_raw_handle(&std::io::stderr()).is_null() {
        return;
    }
    let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<_>>();
    let (text, title) = (wide(&error.to_string()), wide(title));
    // SAFETY: both strings end in a zero, and outlive the call.
    unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), title.as_ptr(), ERROR_ICON) };
}

/// Elsewhere the system's log has what a program prints.
#[cfg(not(windows))]
pub(super) fn show_refusal(_title: &str, _error: &Error) {}
