//! Changes to an entity that the World makes over some frames.

use super::{Appearance, Transform, World};
use crate::codec::Fault;
use crate::{Angle, Color, Ease, Fx, Id, Vec2};
use serde::{Deserialize, Serialize};

/// A change to an entity's position, turn, scale or colour, for [`World::tween`] to make.
///
/// ```
/// # use ratchet_sim::{Ease, Tween, prelude::*};
/// # let mut world = World::new();
/// let coin = world.spawn((Transform::at(0, 40), Look::circle(4)));
/// world.tween(coin, Tween::position(vec2(0, 0), 20).ease(Ease::QuadOut));
/// world.tween(coin, Tween::color(Color::WHITE.with_alpha(0), 20).then_destroy());
/// (0..10).for_each(|_| world.update_world());
/// assert_eq!(world.position(coin), vec2(0, 10));
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "a tween does nothing until it is given to `World::tween`"]
pub struct Tween(Track);

/// A tween as it is stored.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Track {
    change: Change,
    ease: Ease,
    frames: u32,
    frames_done: u32,
    destroys: bool,
}

/// `from` is filled in as the tween starts.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Change {
    Position { from: Vec2, to: Vec2 },
    Turn { from: Angle, degrees: Fx },
    Scale { from: Vec2, to: Vec2 },
    Color { from: Color, to: Color },
}

/// An entity's tweens, each in the [slot](Change::slot) of its kind. There is at least one.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Tweens([Option<Track>; 4]);

impl Change {
    fn slot(self) -> usize {
        match self {
            Self::Position { .. } => 0,
            Self::Turn { .. } => 1,
            Self::Scale { .. } => 2,
            Self::Color { .. } => 3,
        }
    }
}

impl Tween {
    /// Moves it to a position, whatever is in the way.
    pub fn position(to: Vec2, frames: u32) -> Self {
        Self::new(Change::Position { from: to, to }, frames)
    }

    /// Turns it by this much, clockwise. These are degrees, as an [`Angle`] cannot be a whole turn.
    pub fn turn(degrees: impl Into<Fx>, frames: u32) -> Self {
        Self::new(Change::Turn { from: Angle::ZERO, degrees: degrees.into() }, frames)
    }

    /// Brings it to a scale, the same in x and y.
    pub fn scale(to: impl Into<Fx>, frames: u32) -> Self {
        let to = to.into();
        Self::stretch(Vec2::new(to, to), frames)
    }

    /// As [`scale`](Self::scale), with a scale for each axis.
    pub fn stretch(to: Vec2, frames: u32) -> Self {
        Self::new(Change::Scale { from: to, to }, frames)
    }

    /// Brings its look to a colour, opacity included.
    pub fn color(to: Color, frames: u32) -> Self {
        Self::new(Change::Color { from: to, to }, frames)
    }

    fn new(change: Change, frames: u32) -> Self {
        let frames = frames.max(1);
        Self(Track { change, ease: Ease::Linear, frames, frames_done: 0, destroys: false })
    }

    /// Spreads the change along this curve, and not evenly.
    pub fn ease(self, ease: Ease) -> Self {
        Self(Track { ease, ..self.0 })
    }

    /// Queues the entity's destroy as the tween ends.
    pub fn then_destroy(self) -> Self {
        Self(Track { destroys: true, ..self.0 })
    }
}

impl Tweens {
    fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    /// Refuses what no run could have made.
    pub(super) fn checked(self) -> Result<Self, Fault> {
        for (slot, track) in self.0.iter().enumerate() {
            let why = match track {
                Some(track) if track.change.slot() != slot => "it is in the place of another kind",
                Some(track) if track.frames_done >= track.frames => "it is over",
                _ => continue,
            };
            return Err(Fault::new(why).at_index(slot));
        }
        if self.is_empty() { Err(Fault::new("there are none")) } else { Ok(self) }
    }
}

impl World {
    /// Starts a [`Tween`] from where the entity is now, in place of any of the same kind. On an
    /// [attached](Self::attach) entity, it changes the place, turn or scale in the parent's frame.
    ///
    /// Started in `update`, a tween of N frames ends in the Nth step, counting that one.
    ///
    /// # Panics
    /// If the entity has no transform, or for a colour no look.
    #[track_caller]
    pub fn tween(&mut self, id: Id, Tween(mut track): Tween) {
        match &mut track.change {
            Change::Position { from, .. } => *from = self.local_transform(id).position,
            Change::Turn { from, .. } => *from = self.local_transform(id).rotation,
            Change::Scale { from, .. } => *from = self.local_transform(id).scale,
            Change::Color { from, .. } => *from = self.fetch::<Appearance>(id).color,
        }
        let mut tweens = self.sets.tweens.get(id).copied().unwrap_or_default();
        tweens.0[track.change.slot()] = Some(track);
        self.add_to_living(id, tweens);
    }

    /// Whether an entity has a tween that has not ended.
    pub fn is_tweening(&self, id: Id) -> bool {
        self.sets.tweens.contains(id)
    }

    /// Drops an entity's tweens where they have got to. None of them destroys it.
    pub fn stop_tweens(&mut self, id: Id) {
        self.sets.tweens.remove(id);
    }

    #[track_caller]
    fn local_transform(&self, id: Id) -> Transform {
        match self.sets.attachments.get(id) {
            Some(attachment) => attachment.local,
            None => *self.fetch(id),
        }
    }

    pub(super) fn advance_tweens(&mut self) {
        // Backward, so that the entry which fills a gap has had its turn.
        for place in (0..self.sets.tweens.len()).rev() {
            let (id, mut tweens) =
                (self.sets.tweens.ids()[place], self.sets.tweens.values()[place]);
            for slot in &mut tweens.0 {
                let Some(track) = slot else { continue };
                track.frames_done += 1;
                self.apply(id, track);
                let ended = slot.take_if(|track| track.frames_done == track.frames);
                if ended.is_some_and(|track| track.destroys) {
                    self.queue_destroy(id);
                }
            }
            self.sets.tweens.values_mut()[place] = tweens;
            if tweens.is_empty() {
                self.stop_tweens(id);
            }
        }
    }

    fn apply(&mut self, id: Id, track: &Track) {
        let time = (u64::from(track.frames_done) << Fx::FRACTION_BITS) / u64::from(track.frames);
        let amount = track.ease.at(Fx::from_bits(time as i64));
        if let Change::Color { from, to } = track.change {
            if let Some(appearance) = self.sets.appearances.get_mut(id) {
                appearance.color = from.lerp(to, amount);
            }
            return;
        }
        let transform = match self.sets.attachments.get_mut(id) {
            Some(attachment) => Some(&mut attachment.local),
            None => self.try_fetch_mut::<Transform>(id),
        };
        match (transform, track.change) {
            (Some(it), Change::Position { from, to }) => it.position = from.lerp(to, amount),
            (Some(it), Change::Scale { from, to }) => it.scale = from.lerp(to, amount),
            (Some(it), Change::Turn { from, degrees }) => {
                it.rotation = from + Angle::degrees(degrees * amount);
            }
            _ => {}
        }
    }
}
