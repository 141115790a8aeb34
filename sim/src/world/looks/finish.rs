//! What few looks have: a blend, a pivot or a flash.

use crate::{Color, Id, Vec2, World};
use serde::{Deserialize, Serialize};

/// How something is mixed with what lies behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Blend {
    /// It covers it.
    #[default]
    Normal,
    /// It brightens it, as fire and sparks do.
    Add,
    /// It darkens or tints it, as a shadow or stained glass does.
    Multiply,
}

/// Apart from the [`Appearance`](super::Appearance), whose stored form cannot grow. An entity has
/// one only while it differs from the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Finish {
    pub blend: Blend,
    pub pivot: Option<Vec2>,
    pub flash: Option<Flash>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Flash {
    pub color: Color,
    frames_left: u32,
}

/// Each of these panics if the entity has been destroyed.
impl World {
    /// Shows an entity in one plain colour for some frames, as when it is hit. A colour that is
    /// not solid covers its own only in part. A flash waits while the World is paused.
    #[track_caller]
    pub fn flash(&mut self, id: Id, color: Color, frames: u32) {
        let flash = (frames > 0).then_some(Flash { color, frames_left: frames });
        self.set_finish(id, Finish { flash, ..self.finish(id) });
    }

    /// Sets how an entity is mixed with what lies behind it.
    #[track_caller]
    pub fn set_blend(&mut self, id: Id, blend: Blend) {
        self.set_finish(id, Finish { blend, ..self.finish(id) });
    }

    #[inline]
    pub(crate) fn finish(&self, id: Id) -> Finish {
        self.sets.finishes.get(id).copied().unwrap_or_default()
    }

    #[track_caller]
    pub(super) fn set_finish(&mut self, id: Id, finish: Finish) {
        assert!(self.is_alive(id), "frame {}: entity {id} has been destroyed", self.frame);
        if finish == Finish::default() {
            self.sets.finishes.remove(id);
        } else {
            self.add_to_living(id, finish);
        }
    }

    /// It comes before `update`, so that a flash of one frame is drawn once.
    pub(in crate::world) fn advance_flashes(&mut self) {
        // From the end, as a removal moves the last into its place.
        for place in (0..self.sets.finishes.len()).rev() {
            let id = self.sets.finishes.ids()[place];
            if let Some(Flash { color, frames_left }) = self.sets.finishes.values()[place].flash {
                self.flash(id, color, frames_left.saturating_sub(1));
            }
        }
    }
}
