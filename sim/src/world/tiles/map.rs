//! Giving the World a tilemap, and reaching it.

use crate::{Error, Look, MapObject, Tilemap, Transform, World, assets::Fitting};

impl World {
    /// Puts a tilemap into play, in place of any before it. A kind with an unknown sprite makes
    /// the step fail.
    #[track_caller]
    pub fn set_tilemap(&mut self, mut map: Tilemap) {
        if let Err(error) = map.check_sprites(&self.assets) {
            self.fail(error);
        }
        map.detach();
        (self.tilemap, self.has_new_tilemap) = (Some(map), true);
        self.place_walkers();
    }

    /// Puts one of the game's maps into play, and gives its objects for the game to spawn.
    ///
    /// Entities stay, so call [`clear`](Self::clear) first for a new level. An unknown name makes
    /// the step fail.
    ///
    /// ```no_run
    /// # use ratchet_sim::prelude::*;
    /// # let mut world = World::new();
    /// world.clear();
    /// for object in world.load_map("level2") {
    ///     if object.class() == "coin" {
    ///         world.create_object(object.center(), Look::sprite("coin").centered(), None);
    ///     }
    /// }
    /// ```
    #[track_caller]
    pub fn load_map(&mut self, name: &str) -> Vec<MapObject> {
        match self.assets.clone().map(name) {
            Ok(file) => {
                self.set_tilemap(file.tilemap().clone());
                file.objects().to_vec()
            }
            Err(error) => {
                self.fail(error);
                Vec::new()
            }
        }
    }

    /// The tilemap in play.
    ///
    /// # Panics
    /// If there is none.
    #[inline]
    #[track_caller]
    pub fn tilemap(&self) -> &Tilemap {
        match &self.tilemap {
            Some(map) => map,
            None => no_tilemap(self.frame, self.failure.as_ref()),
        }
    }

    /// [`tilemap`](Self::tilemap), to change it. Queries and walkers see a change at once.
    #[inline]
    #[track_caller]
    pub fn tilemap_mut(&mut self) -> &mut Tilemap {
        match &mut self.tilemap {
            Some(map) => map,
            None => no_tilemap(self.frame, self.failure.as_ref()),
        }
    }

    /// The tilemap in play, if there is one.
    pub fn try_tilemap(&self) -> Option<&Tilemap> {
        self.tilemap.as_ref()
    }

    /// A kind that was added in play may name a sprite that is not there.
    pub(in crate::world) fn check_tilemap(&mut self) {
        if let Some(Err(error)) =
            self.tilemap.as_ref().map(|map| map.check_new_sprites(&self.assets))
        {
            self.fail(error);
        }
    }
}

#[cold]
#[track_caller]
pub(super) fn no_tilemap(frame: u32, failure: Option<&Error>) -> ! {
    match failure {
        // A map that failed to load is the likely reason, and the step will not get to say so.
        Some(error) => panic!("frame {frame}: the World has no tilemap, after this error: {error}"),
        None => panic!(
            "frame {frame}: the World has no tilemap\n  help: call `set_tilemap` or `load_map` first"
        ),
    }
}

/// For drawing a tile object as the editor shows it:
/// `world.spawn((object.transform(), look))`.
impl MapObject {
    /// Its middle and its rotation, and the scale of a tile object that was resized.
    pub fn transform(&self) -> Transform {
        let mut transform = Transform::from(self.center()).rotated(self.rotation());
        if let Some(tile) = &self.tile {
            transform.scale = tile.scale;
            if let Some(fitting) = &tile.fitting {
                transform.scale = fitting.scale;
                transform.position += fitting.shift.rotate(self.rotation());
            }
        }
        transform
    }

    /// The picture of a tile object, centred. That of an animated tile plays.
    pub fn look(&self) -> Option<Look> {
        let tile = self.tile.as_ref()?;
        let look = match tile.fitting.as_ref().and_then(|fitting| fitting.animation.as_ref()) {
            Some(animation) => Look::sprite(animation).clip(Fitting::CLIP),
            None => Look::sprite(&tile.sprite).image_index(tile.frame),
        };
        Some(look.centered().flip_x(tile.flip_x).flip_y(tile.flip_y).visible(self.is_visible()))
    }
}
