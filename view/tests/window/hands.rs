//! Taps and clicks that are brief on any machine.
//!
//! `xdotool` waits for the server between a press and its release. On a busy machine that can
//! last long enough to be a hold, which repeats a step.

use crate::support::Display;
use std::{thread, time::Duration};
use x11rb::{
    connection::Connection,
    protocol::{xproto::*, xtest::ConnectionExt as _},
    rust_connection::RustConnection,
};

pub struct Hands(RustConnection);

impl Hands {
    pub fn on(display: &Display) -> Self {
        Self(x11rb::connect(Some(display.name())).unwrap().0)
    }

    /// Takes a key by the name that `xdotool` has for it.
    pub fn tap(&self, key: &str) {
        let Setup { min_keycode: first, max_keycode: last, .. } = *self.0.setup();
        let map = self.0.get_keyboard_mapping(first, last - first + 1).unwrap().reply().unwrap();
        let mut keys = map.keysyms.chunks(map.keysyms_per_keycode.into());
        let place = keys.position(|symbols| symbols[0] == symbol_of(key)).unwrap();
        self.press_and_release([KEY_PRESS_EVENT, KEY_RELEASE_EVENT], first + place as u8);
        // GLFW may take a key that is down again within 20 ms for the keyboard's own repeat.
        thread::sleep(Duration::from_millis(25));
    }

    pub fn click(&self, button: u8) {
        self.press_and_release([BUTTON_PRESS_EVENT, BUTTON_RELEASE_EVENT], button);
    }

    /// Both go in one write, and the grab keeps the viewer from drawing a frame between them.
    fn press_and_release(&self, events: [u8; 2], detail: u8) {
        self.0.grab_server().unwrap();
        for event in events {
            self.0.xtest_fake_input(event, detail, 0, x11rb::NONE, 0, 0, 0).unwrap();
        }
        self.0.ungrab_server().unwrap().check().unwrap();
    }
}

fn symbol_of(key: &str) -> Keysym {
    match (key, key.as_bytes()) {
        ("space", _) => 0x20,
        ("Home", _) => 0xff50,
        ("Left", _) => 0xff51,
        ("Up", _) => 0xff52,
        ("Right", _) => 0xff53,
        ("End", _) => 0xff57,
        (_, &[letter]) => letter.into(),
        (_, [b'F', ..]) => 0xffbd + key[1..].parse::<u32>().unwrap(),
        _ => panic!("no symbol is listed for {key}"),
    }
}
