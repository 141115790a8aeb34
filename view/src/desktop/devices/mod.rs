//! Events straight from GLFW, the window library inside raylib.
//!
//! raylib keeps only each button's latest state and the wheel's latest notch, so a click between
//! two polls would be lost. These callbacks take the place of raylib's, and queue everything.
//! When the window loses the focus, GLFW calls them with a release for whatever is down.

mod keys;

use super::window::Window;
use crate::player::{DeviceEvent, DeviceReport, Key, RawPad};
use ratchet_sim::Button;
use std::{
    cell::RefCell,
    ffi::{CStr, c_char, c_double, c_int, c_void},
};

type Handle = *mut c_void;
type KeyCallback = extern "C" fn(Handle, c_int, c_int, c_int, c_int);
type CharacterCallback = extern "C" fn(Handle, u32);
type MouseButtonCallback = extern "C" fn(Handle, c_int, c_int, c_int);
type PairCallback = extern "C" fn(Handle, c_double, c_double);

unsafe extern "C" {
    fn glfwGetCurrentContext() -> Handle;
    fn glfwSetKeyCallback(window: Handle, callback: KeyCallback) -> *const c_void;
    fn glfwSetCharCallback(window: Handle, callback: CharacterCallback) -> *const c_void;
    fn glfwSetMouseButtonCallback(window: Handle, callback: MouseButtonCallback) -> *const c_void;
    fn glfwSetCursorPosCallback(window: Handle, callback: PairCallback) -> *const c_void;
    fn glfwSetScrollCallback(window: Handle, callback: PairCallback) -> *const c_void;
    fn glfwGetCursorPos(window: Handle, x: &mut c_double, y: &mut c_double);
    fn glfwGetWindowPos(window: Handle, x: &mut c_int, y: &mut c_int);
    fn glfwGetKeyName(key: c_int, scancode: c_int) -> *const c_char;
    fn glfwGetGamepadState(joystick: c_int, state: &mut RawPad) -> c_int;
}

const RELEASE: c_int = 0;
const PRESS: c_int = 1;
const JOYSTICKS: c_int = 16;

enum Queued {
    Event(DeviceEvent),
    /// In GLFW's units, which only the [`Window`] can turn into pixels.
    Cursor(f64, f64),
}

thread_local! {
    /// GLFW calls back on the thread that polls, which is the one that opened the window.
    static QUEUE: RefCell<Vec<Queued>> = const { RefCell::new(Vec::new()) };
}

/// The devices of the open window.
pub(super) struct Devices {
    /// Where the window was at the last poll, and its size.
    place: Option<[[i32; 2]; 2]>,
}

impl Devices {
    pub(super) fn attach(_open: &Window) -> Self {
        // SAFETY: while a Window lives, it is this thread's current context. The callbacks have
        // the signatures that glfw3.h gives.
        unsafe {
            let window = glfwGetCurrentContext();
            glfwSetKeyCallback(window, on_key);
            glfwSetCharCallback(window, on_character);
            glfwSetMouseButtonCallback(window, on_mouse_button);
            glfwSetCursorPosCallback(window, on_cursor);
            glfwSetScrollCallback(window, on_scroll);
        }
        QUEUE.take();
        Self { place: None }
    }

    /// Everything that has happened since the last call.
    pub(super) fn poll(&mut self, window: &mut Window) -> DeviceReport {
        window.poll();
        self.notice_window_moving(window);
        let events = QUEUE.take().into_iter().map(|queued| match queued {
            Queued::Event(event) => event,
            Queued::Cursor(x, y) => DeviceEvent::Moved(window.cursor_to_pixel(x, y)),
        });
        // raylib counts anything with an axis as one of its four pads, some keyboards included.
        let pads = (0..JOYSTICKS).filter_map(|joystick| {
            let mut pad = RawPad::AT_REST;
            // SAFETY: GLFW is running, and RawPad has the layout of GLFWgamepadstate.
            let is_gamepad = unsafe { glfwGetGamepadState(joystick, &mut pad) } != 0;
            is_gamepad.then_some((joystick, pad))
        });
        DeviceReport { events: events.collect(), pads: pads.collect() }
    }

    /// A window that moves under a resting mouse gets no event to say where the mouse now is.
    fn notice_window_moving(&mut self, window: &Window) {
        let ([mut left, mut top], [mut x, mut y]) = ([0; 2], [0.0; 2]);
        // SAFETY: the window is open, and is this thread's current context.
        unsafe {
            glfwGetWindowPos(glfwGetCurrentContext(), &mut left, &mut top);
            let place = [[left, top], window.surface().pixels];
            if self.place.replace(place) != Some(place) {
                glfwGetCursorPos(glfwGetCurrentContext(), &mut x, &mut y);
                // A mouse at rest was there for the keys of the same poll too.
                QUEUE.with_borrow_mut(|queue| {
                    let has_moved = queue.iter().any(|it| matches!(it, Queued::Cursor(..)));
                    queue.insert(if has_moved { queue.len() } else { 0 }, Queued::Cursor(x, y));
                });
            }
        }
    }
}

/// What a key types in the user's layout. With no window open, or for a key such as Enter, nothing.
pub(super) fn key_cap(button: Button) -> Option<String> {
    // SAFETY: GLFW gives null or a string that lasts until the next call, and null if it is not
    // running. Only the window's thread calls this.
    unsafe {
        let name = glfwGetKeyName(keys::number_of_key(button)?, 0);
        (!name.is_null()).then(|| CStr::from_ptr(name).to_string_lossy().into_owned())
    }
}

fn queue(queued: Queued) {
    QUEUE.with_borrow_mut(|queue| queue.push(queued));
}

fn queue_edge(key: Option<Key>, action: c_int) {
    match (key, action) {
        (Some(key), PRESS) => queue(Queued::Event(DeviceEvent::Down(key))),
        (Some(key), RELEASE) => queue(Queued::Event(DeviceEvent::Up(key))),
        _ => {}
    }
}

extern "C" fn on_key(_: Handle, key: c_int, _scancode: c_int, action: c_int, _modifiers: c_int) {
    let key = keys::key_numbered(key);
    // GLFW gives no character for these.
    if let Some(character) = key.and_then(Key::control_character).filter(|_| action != RELEASE) {
        queue(Queued::Event(DeviceEvent::Typed(character)));
    }
    queue_edge(key, action);
}

extern "C" fn on_character(_: Handle, code: u32) {
    if let Some(character) = char::from_u32(code) {
        queue(Queued::Event(DeviceEvent::Typed(character)));
    }
}

extern "C" fn on_mouse_button(_: Handle, button: c_int, action: c_int, _modifiers: c_int) {
    queue_edge(keys::mouse_button_numbered(button), action);
}

extern "C" fn on_cursor(_: Handle, x: c_double, y: c_double) {
    queue(Queued::Cursor(x, y));
}

extern "C" fn on_scroll(_: Handle, _sideways: c_double, notches: c_double) {
    queue(Queued::Event(DeviceEvent::Wheel(notches as f32)));
}
