//! What `draw` does besides drawing: it keeps sounds going, and reads the player's preferences.

use super::Draw;
use crate::{Action, Cue, Preferences};

impl Draw {
    /// Names the music of this frame. It loops for as long as each frame names it.
    pub fn music(&mut self, name: &str) {
        match self.pen.assets.sound(name) {
            Ok(_) => self.music = Some(name.to_owned()),
            Err(error) => self.pen.fail(error),
        }
    }

    /// Keeps a sound or a piece of music looping for as long as each frame names it. Its volume,
    /// pitch and pan follow the latest cue. An unknown name makes the Scene an error.
    ///
    /// ```
    /// # use ratchet_sim::{prelude::*, Cue};
    /// fn draw(throttle: Fx, boss_is_here: bool, draw: &mut Draw) {
    ///     draw.loop_sound(Cue::new("engine").pitch(throttle + 1));
    ///     draw.loop_sound(Cue::new(if boss_is_here { "boss" } else { "calm" }).fade(90));
    /// }
    /// ```
    pub fn loop_sound(&mut self, cue: impl Into<Cue>) {
        let cue = cue.into();
        match self.pen.assets.sound(&cue.name) {
            Ok(_) => self.loops.push(cue),
            Err(error) => self.pen.fail(error),
        }
    }

    /// The player's volumes, fullscreen and bindings.
    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    /// The [name](Preferences::button_name) of an action's button, for the first player at this
    /// machine: `format!("Press {}", draw.button_name(JUMP))`.
    pub fn button_name(&self, action: Action) -> String {
        self.preferences.button_name(self.preferences.first_player(), action)
    }
}
