//! Which image of a sprite shows, and how that moves on in each step.

use crate::{Assets, Clip, Error, Fx, Id, SpriteId, World};

/// An entity's sprite, and how far its animation has come. A [`Look`](crate::Look) makes one.
///
/// A sprite either plays a clip, at the durations that its sheet gives, or goes round all its
/// images at [`image_speed`](Self::set_image_speed).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpriteData {
    pub(crate) sprite: SpriteId,
    /// How many images the sprite has: at least 1. A cache.
    pub(crate) image_count: u16,
    pub(crate) image: u16,
    /// The place of the clip in the sprite's list, or `NO_CLIP`.
    pub(crate) clip: u16,
    /// The step of the clip that shows.
    pub(crate) step: u16,
    /// How many times a clip that ends has been played through. Zero in one that loops for ever.
    pub(crate) rounds: u32,
    /// How long this image has shown, never negative: in images with no clip, and in frames with.
    pub(crate) phase: Fx,
    pub(crate) speed: Fx,
}

impl SpriteData {
    pub(crate) const NO_CLIP: u16 = u16::MAX;
    /// The value of `rounds` once a clip has ended.
    pub(crate) const FINISHED: u32 = u32::MAX;

    pub(super) fn new(name: &str, assets: &Assets) -> Result<Self, Error> {
        Ok(Self::still(assets.sprite_id(name)?, assets))
    }

    /// On its first image, with no clip and no speed.
    pub(crate) fn still(sprite: SpriteId, assets: &Assets) -> Self {
        let image_count = u16::try_from(assets.sprite(sprite).frames.len()).unwrap_or(u16::MAX);
        let (image_count, clip) = (image_count.max(1), Self::NO_CLIP);
        let (phase, speed) = (Fx::ZERO, Fx::ZERO);
        Self { sprite, image_count, image: 0, clip, step: 0, rounds: 0, phase, speed }
    }

    /// Which of the sprite's images shows, counting from 0.
    pub fn image_index(&self) -> u32 {
        self.image.into()
    }

    /// Shows this image, going round if it is past the last. It stops a clip.
    pub fn set_image_index(&mut self, index: u32) {
        let speed = if self.clip == Self::NO_CLIP { self.speed } else { Fx::ZERO };
        let image = (index % u32::from(self.image_count)) as u16;
        let clip = Self::NO_CLIP;
        *self = Self { image, clip, step: 0, rounds: 0, phase: Fx::ZERO, speed, ..*self };
    }

    /// What [`Self::set_image_speed`] set.
    pub fn image_speed(&self) -> Fx {
        self.speed
    }

    /// Sets the images a frame: `fx!(0.1)` shows each for exactly 10 frames. In a clip, it
    /// multiplies the clip's own pace. Zero stops, and a negative speed goes backward.
    pub fn set_image_speed(&mut self, speed: impl Into<Fx>) {
        self.speed = speed.into();
    }

    /// Whether a clip that repeats a set number of times has ended. Its last image stays.
    pub fn finished(&self) -> bool {
        self.rounds == Self::FINISHED
    }

    /// Starts a clip at its own pace, unless it is the one playing.
    pub(super) fn play(&mut self, name: &str, assets: &Assets) -> Result<(), Error> {
        let sprite = assets.sprite(self.sprite);
        let wanted = sprite.clip(name)?;
        let place = sprite.clips.iter().position(|clip| std::ptr::eq(clip, wanted));
        let clip = place.map_or(Self::NO_CLIP, |place| place as u16);
        if clip != self.clip {
            let image = wanted.steps.first().map_or(0, |step| step.frame as u16);
            *self = Self { clip, image, speed: Fx::ONE, ..Self::still(self.sprite, assets) };
        }
        Ok(())
    }

    /// How near the end of an image counts as reaching it. A speed such as 1/3 is rounded, and
    /// would run late or early by a frame in the end. Dropping the crumb each time keeps it exact.
    fn tolerance(&self) -> Fx {
        Fx::from_bits(1 << 16).min(self.speed.abs() / 2)
    }

    fn drop_crumb(&mut self) {
        if self.phase <= self.tolerance() {
            self.phase = Fx::ZERO;
        }
    }

    fn advance_images(&mut self) {
        let whole = (self.phase + self.tolerance()).floor();
        if whole > 0 {
            self.phase -= whole;
            self.drop_crumb();
            let moved = i64::from(whole.to_int()) * i64::from(self.speed.signum().to_int());
            self.image = (i64::from(self.image) + moved).rem_euclid(self.image_count.into()) as u16;
        }
    }

    fn advance_clip(&mut self, clip: &Clip, tick_rate: u32) {
        let frames_of = |step: usize| {
            let thousandths =
                i128::from(clip.steps[step].duration_ms.max(1)) * i128::from(tick_rate);
            Fx::from_wide_bits(((thousandths << 32) + 500) / 1000)
        };
        let count = clip.steps.len();
        let (last, stride) = if self.speed < 0 { (0, count - 1) } else { (count - 1, 1) };
        let (mut step, mut steps_taken, mut round_frames) = (usize::from(self.step), 0, Fx::ZERO);
        while self.phase + self.tolerance() >= frames_of(step) {
            if step == last && self.count_rounds(1, clip) {
                break;
            }
            self.phase -= frames_of(step);
            round_frames += frames_of(step);
            self.drop_crumb();
            step = (step + stride) % count;
            steps_taken += 1;
            // At a great speed, whole rounds are skipped rather than walked.
            if steps_taken == count {
                let rounds = self.phase.to_bits() / round_frames.to_bits();
                self.phase %= round_frames;
                if rounds > 0 && self.count_rounds(rounds, clip) {
                    step = last;
                    break;
                }
            }
        }
        (self.step, self.image) = (step as u16, clip.steps[step].frame as u16);
    }

    /// True if these rounds end the clip.
    fn count_rounds(&mut self, rounds: i64, clip: &Clip) -> bool {
        let Some(repeat) = clip.repeat else { return false };
        match u32::try_from(i64::from(self.rounds) + rounds) {
            Ok(rounds) if rounds < repeat => self.rounds = rounds,
            _ => (self.rounds, self.phase) = (Self::FINISHED, Fx::ZERO),
        }
        self.finished()
    }
}

/// Short forms for the [`SpriteData`]. Each panics as [`World::fetch`] does if there is none.
impl World {
    /// Changes an entity's sprite, unless it is that one already. It starts on its first image,
    /// with no clip. An unknown name makes the step fail.
    #[track_caller]
    pub fn set_sprite(&mut self, id: Id, name: &str) {
        self.change_sprite(id, |data, assets| {
            let new = SpriteData::new(name, assets)?;
            if new.sprite != data.sprite {
                data.set_image_index(0);
                *data = SpriteData { speed: data.speed, ..new };
            }
            Ok(())
        });
    }

    /// Plays a clip of an entity's sprite from its start, unless it is playing already, so it can
    /// be called in every frame. An unknown name makes the step fail.
    #[track_caller]
    pub fn play_clip(&mut self, id: Id, name: &str) {
        self.change_sprite(id, |data, assets| data.play(name, assets));
    }

    #[track_caller]
    fn change_sprite(
        &mut self,
        id: Id,
        change: impl FnOnce(&mut SpriteData, &Assets) -> Result<(), Error>,
    ) {
        // The entity may lack its sprite because of the error that this step will return.
        if self.failure.is_none() {
            let mut data = *self.fetch::<SpriteData>(id);
            match change(&mut data, &self.assets) {
                Ok(()) => *self.fetch_mut(id) = data,
                Err(error) => self.fail(error),
            }
        }
    }

    pub(in crate::world) fn advance_animations(&mut self) {
        for data in self.sets.sprites.values_mut() {
            if data.speed == Fx::ZERO || data.finished() {
                continue;
            }
            data.phase += data.speed.abs();
            match self.assets.sprite(data.sprite).clips.get(usize::from(data.clip)) {
                Some(clip) => data.advance_clip(clip, self.settings.tick_rate),
                None => data.advance_images(),
            }
        }
    }
}
