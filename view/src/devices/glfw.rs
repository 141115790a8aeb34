//! Events straight from GLFW, the window library inside raylib.
//!
//! raylib keeps only each button's latest state and the wheel's latest notch, so a click between
//! two polls would be lost. These callbacks take the place of raylib's, and queue everything.
//! When the window loses the focus, GLFW calls them with a release for whatever is down.

use super::{DeviceEvent, Key, RawPad, gamepad::Seats};
use crate::screen::Screen;
use std::{
    cell::RefCell,
    ffi::{c_double, c_int, c_void},
};

type Window = *mut c_void;
type KeyCallback = extern "C" fn(Window, c_int, c_int, c_int, c_int);
type MouseButtonCallback = extern "C" fn(Window, c_int, c_int, c_int);
type PairCallback = extern "C" fn(Window, c_double, c_double);

unsafe extern "C" {
    fn glfwGetCurrentContext() -> Window;
    fn glfwSetKeyCallback(window: Window, callback: KeyCallback) -> *const c_void;
    fn glfwSetMouseButtonCallback(window: Window, callback: MouseButtonCallback) -> *const c_void;
    fn glfwSetCursorPosCallback(window: Window, callback: PairCallback) -> *const c_void;
    fn glfwSetScrollCallback(window: Window, callback: PairCallback) -> *const c_void;
    fn glfwGetCursorPos(window: Window, x: &mut c_double, y: &mut c_double);
    fn glfwGetGamepadState(joystick: c_int, state: &mut RawPad) -> c_int;
}

const RELEASE: c_int = 0;
const PRESS: c_int = 1;
const JOYSTICKS: c_int = 16;

enum Queued {
    Event(DeviceEvent),
    /// In GLFW's units, which only the [`Screen`] can turn into points.
    Cursor(f64, f64),
}

thread_local! {
    /// GLFW calls back on the thread that polls, which is the one that opened the window.
    static QUEUE: RefCell<Vec<Queued>> = const { RefCell::new(Vec::new()) };
}

/// The devices of the open window.
pub(crate) struct Devices {
    seats: Seats,
    is_fullscreen: bool,
}

impl Devices {
    pub(crate) fn attach(_open: &Screen) -> Self {
        let (mut x, mut y) = (0.0, 0.0);
        // SAFETY: while a Screen lives, its window is this thread's current context. The callbacks
        // have the signatures that glfw3.h gives.
        unsafe {
            let window = glfwGetCurrentContext();
            glfwSetKeyCallback(window, on_key);
            glfwSetMouseButtonCallback(window, on_mouse_button);
            glfwSetCursorPosCallback(window, on_cursor);
            glfwSetScrollCallback(window, on_scroll);
            glfwGetCursorPos(window, &mut x, &mut y);
        }
        QUEUE.set(vec![Queued::Cursor(x, y)]);
        Self { seats: Seats::default(), is_fullscreen: false }
    }

    /// Everything that has happened since the last call.
    pub(crate) fn poll(&mut self, screen: &mut Screen, players: u8) -> Vec<DeviceEvent> {
        screen.poll();
        let queued = QUEUE.take().into_iter().map(|queued| match queued {
            Queued::Event(event) => event,
            Queued::Cursor(x, y) => DeviceEvent::Moved(screen.cursor_to_point(x, y)),
        });
        let mut events = queued.collect();
        // raylib counts anything with an axis as one of its four pads, some keyboards included.
        let connected = (0..JOYSTICKS).filter_map(|joystick| {
            let mut pad = RawPad::AT_REST;
            // SAFETY: GLFW is running, and RawPad has the layout of GLFWgamepadstate.
            let is_gamepad = unsafe { glfwGetGamepadState(joystick, &mut pad) } != 0;
            is_gamepad.then_some((joystick, pad))
        });
        self.seats.update(&connected.collect::<Vec<_>>(), players.into(), &mut events);
        events
    }

    /// Whether the last poll saw the window's close button.
    pub(crate) fn wants_to_close(&self) -> bool {
        // SAFETY: this only reads a flag.
        unsafe { raylib::ffi::WindowShouldClose() }
    }

    pub(crate) fn set_fullscreen(&mut self, wanted: bool) {
        if std::mem::replace(&mut self.is_fullscreen, wanted) != wanted {
            // SAFETY: the window is open. This form keeps the monitor's own resolution.
            unsafe { raylib::ffi::ToggleBorderlessWindowed() };
        }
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

extern "C" fn on_key(_: Window, key: c_int, _scancode: c_int, action: c_int, _modifiers: c_int) {
    queue_edge(Key::from_key_number(key), action);
}

extern "C" fn on_mouse_button(_: Window, button: c_int, action: c_int, _modifiers: c_int) {
    queue_edge(Key::from_mouse_number(button), action);
}

extern "C" fn on_cursor(_: Window, x: c_double, y: c_double) {
    queue(Queued::Cursor(x, y));
}

extern "C" fn on_scroll(_: Window, _sideways: c_double, notches: c_double) {
    queue(Queued::Event(DeviceEvent::Wheel(notches as f32)));
}
