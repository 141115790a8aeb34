//! The viewer's own keys. The list that F1 shows is made from these tables.

use crate::player::devices::Key::{self, Function};
use Command::*;
use Direction::{Back, Forward};
use ratchet_sim::Button;

/// A way through time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Back,
    Forward,
}

/// Something that a key or a button of the timeline does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Help,
    Colliders,
    Timings,
    ResetCamera,
    QuickSave,
    QuickLoad,
    RestartLevel,
    Mute,
    Fullscreen,
    Pause,
    Step(Direction),
    Skip(Direction),
    ToMark(Direction),
    ToEnd(Direction),
    Slower,
    Faster,
    TakeOver,
    Dismiss,
    Quit,
}

/// One line of the list of keys.
pub(crate) struct Shortcut {
    pub(crate) keys: &'static [(Key, Command)],
    pub(crate) does: &'static str,
}

const fn key(button: Button) -> Key {
    Key::Button(button)
}

/// Only function keys, which no game can bind, so these never clash with a game's.
pub(crate) const ALWAYS: &[Shortcut] = &[
    Shortcut { keys: &[(Function(1), Help)], does: "this list" },
    Shortcut { keys: &[(Function(2), Colliders)], does: "colliders and grid" },
    Shortcut { keys: &[(Function(3), Timings)], does: "timings and entity count" },
    Shortcut { keys: &[(Function(4), ResetCamera)], does: "reset the camera" },
    Shortcut { keys: &[(Function(5), QuickSave)], does: "quick save" },
    Shortcut { keys: &[(Function(6), Pause)], does: "pause, or go on from here" },
    Shortcut { keys: &[(Function(7), Step(Back))], does: "step back; hold to rewind" },
    Shortcut { keys: &[(Function(8), Step(Forward))], does: "step forward" },
    Shortcut { keys: &[(Function(9), QuickLoad)], does: "quick load" },
    Shortcut { keys: &[(Function(10), Mute)], does: "sound on or off" },
    Shortcut { keys: &[(Function(11), Fullscreen)], does: "fullscreen" },
    Shortcut { keys: &[(Function(12), RestartLevel)], does: "start the level again" },
];

/// While a recording is watched, the game needs no keys.
pub(crate) const WATCHING: &[Shortcut] = &[
    Shortcut { keys: &[(key(Button::Space), Pause)], does: "pause or run" },
    Shortcut {
        keys: &[(key(Button::Left), Step(Back)), (key(Button::Right), Step(Forward))],
        does: "step one frame; hold to keep going",
    },
    Shortcut {
        keys: &[(key(Button::Down), Slower), (key(Button::Up), Faster)],
        does: "slower, faster",
    },
    Shortcut {
        keys: &[(key(Button::PageUp), Skip(Back)), (key(Button::PageDown), Skip(Forward))],
        does: "five seconds back, forward",
    },
    Shortcut {
        keys: &[(key(Button::P), ToMark(Back)), (key(Button::N), ToMark(Forward))],
        does: "previous, next mark or failure",
    },
    Shortcut {
        keys: &[(key(Button::Home), ToEnd(Back)), (key(Button::End), ToEnd(Forward))],
        does: "first, last frame",
    },
    Shortcut { keys: &[(key(Button::T), TakeOver)], does: "take over, into a new recording" },
    Shortcut { keys: &[(key(Button::Escape), Dismiss)], does: "close a panel" },
    Shortcut { keys: &[(key(Button::Q), Quit)], does: "quit" },
];

pub(super) fn command_for(key: Key, is_playing: bool) -> Option<Command> {
    let shortcuts = ALWAYS.iter().chain(if is_playing { &[] } else { WATCHING });
    let mut keys = shortcuts.flat_map(|shortcut| shortcut.keys);
    keys.find(|(other, _)| *other == key).map(|&(_, command)| command)
}
