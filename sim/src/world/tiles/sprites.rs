//! Whether the sprites that a tilemap names are among the game's assets.

use crate::{Assets, Error, ErrorKind, TileLayer, Tilemap};

impl Tilemap {
    /// As `check_sprites`, but only if a kind or a layer has changed since this last passed.
    pub(super) fn check_new_sprites(&self, assets: &Assets) -> Result<(), Error> {
        if self.sprites_checked().get().is_none() {
            self.check_sprites(assets)?;
            _ = self.sprites_checked().set(());
        }
        Ok(())
    }

    /// Checks that every sprite and frame that the map names is there to be drawn.
    pub(crate) fn check_sprites(&self, assets: &Assets) -> Result<(), Error> {
        for kind in self.kinds() {
            let Some(name) = &kind.sprite else { continue };
            let within = |error: Error| error.within(format!("tile kind {:?}", kind.name));
            let count = assets.sprite(assets.sprite_id(name).map_err(within)?).frames.len();
            let mut frames = kind.animation.iter().map(|step| step.0).chain([kind.frame]);
            if let Some(frame) = frames.find(|&frame| frame as usize >= count) {
                let message = format!("the sprite {name:?} has no frame {frame}: it has {count}");
                return Err(within(Error::new(ErrorKind::Asset, message)));
            }
        }
        self.layers()
            .filter_map(TileLayer::image)
            .try_for_each(|name| assets.sprite_id(name).map(drop))
    }
}
