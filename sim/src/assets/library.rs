//! A game's assets, once loaded.

use super::{Image, MapFile, Shader, Sound, Sprite, SpriteId, asset_error, name_hash};
use crate::{Error, Typeface};
use std::{any::Any, collections::BTreeMap, fmt, sync::Arc};

/// Everything that an [`AssetList`](crate::AssetList) names, read and checked. Clones share it.
#[derive(Clone, Default)]
pub struct Assets(pub(super) Arc<Library>);

#[derive(Default)]
pub(super) struct Library {
    pub sprites: Vec<Sprite>,
    pub sprites_by_hash: BTreeMap<u64, SpriteId>,
    pub images: Vec<Image>,
    pub maps: BTreeMap<String, MapFile>,
    /// For each LDtk project, the names of its maps.
    pub levels: BTreeMap<String, Vec<String>>,
    pub sounds: Vec<Sound>,
    pub fonts: Vec<Typeface>,
    pub shaders: Vec<Shader>,
    pub tunings: Vec<Arc<dyn Any + Send + Sync>>,
    pub fingerprints: BTreeMap<String, u64>,
    pub warnings: Vec<Error>,
}

impl Assets {
    /// The id of the sprite of this name.
    ///
    /// # Errors
    /// If there is none. The error lists those that there are.
    pub fn sprite_id(&self, name: &str) -> Result<SpriteId, Error> {
        self.sprite_by_hash(name_hash(name)).ok_or_else(|| {
            asset_error(format!("the game has no sprite {name:?}"))
                .with_choices("sprites", self.0.sprites.iter().map(Sprite::name))
        })
    }

    pub(crate) fn sprite_by_hash(&self, name_hash: u64) -> Option<SpriteId> {
        self.0.sprites_by_hash.get(&name_hash).copied()
    }

    /// The sprite with this id.
    ///
    /// # Panics
    /// It may if the id came from other assets.
    #[inline]
    pub fn sprite(&self, id: SpriteId) -> &Sprite {
        &self.0.sprites[id.index()]
    }

    /// Every sprite, the tilesets of maps among them, in the order loaded.
    pub fn sprites(&self) -> &[Sprite] {
        &self.0.sprites
    }

    /// The images that the sprites are cut from.
    pub fn images(&self) -> &[Image] {
        &self.0.images
    }

    /// The map of this name.
    ///
    /// # Errors
    /// If there is none. The error lists those that there are.
    pub fn map(&self, name: &str) -> Result<&MapFile, Error> {
        self.0.maps.get(name).ok_or_else(|| {
            asset_error(format!("the game has no map {name:?}"))
                .with_choices("maps", self.0.maps.keys().map(String::as_str))
        })
    }

    /// The names of the maps that the LDtk project of this name holds, in the order of its levels.
    ///
    /// Any other name has none.
    pub fn levels(&self, name: &str) -> &[String] {
        self.0.levels.get(name).map_or(&[], Vec::as_slice)
    }

    /// The sound or music of this name.
    ///
    /// # Errors
    /// If there is none. The error lists those that there are.
    pub fn sound(&self, name: &str) -> Result<&Sound, Error> {
        self.0.sounds.iter().find(|sound| sound.name() == name).ok_or_else(|| {
            asset_error(format!("the game has no sound {name:?}"))
                .with_choices("sounds", self.0.sounds.iter().map(Sound::name))
        })
    }

    /// Every sound and piece of music, in the order declared.
    pub fn sounds(&self) -> &[Sound] {
        &self.0.sounds
    }

    /// The font of this name.
    ///
    /// # Errors
    /// If there is none. The error lists those that there are.
    pub fn font(&self, name: &str) -> Result<&Typeface, Error> {
        self.0.fonts.iter().find(|font| font.name() == name).ok_or_else(|| {
            asset_error(format!("the game has no font {name:?}"))
                .with_choices("fonts", self.0.fonts.iter().map(Typeface::name))
        })
    }

    /// Every shader, in the order declared.
    pub fn shaders(&self) -> &[Shader] {
        &self.0.shaders
    }

    pub(crate) fn shader_index(&self, name: &str) -> Result<usize, Error> {
        self.0.shaders.iter().position(|shader| shader.name() == name).ok_or_else(|| {
            asset_error(format!("the game has no shader {name:?}"))
                .with_choices("shaders", self.0.shaders.iter().map(Shader::name))
        })
    }

    /// The tuning data of this type.
    ///
    /// # Errors
    /// If the game declared none.
    pub fn tuning<T: Send + Sync + 'static>(&self) -> Result<Arc<T>, Error> {
        let found = self.0.tunings.iter().find(|tuning| tuning.is::<T>());
        found.and_then(|tuning| Arc::clone(tuning).downcast().ok()).ok_or_else(|| {
            asset_error(format!("the game has no tuning of type {}", std::any::type_name::<T>()))
                .with_help("declare its file with `AssetList::tuning`")
        })
    }

    /// What loaded, but may not be as its author meant, such as a misspelt key in a manifest.
    ///
    /// Each names its file, its place and its cause. The command lines print them.
    pub fn warnings(&self) -> &[Error] {
        &self.0.warnings
    }

    /// For the viewer: whether both are clones of one loading. It is not part of the API.
    #[doc(hidden)]
    pub fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// A digest of each asset that can affect the step, sorted by names such as `sprite ship`.
    ///
    /// The digests are of parsed values, so pixels, comments and line ends do not count.
    pub fn fingerprints(&self) -> Vec<(String, u64)> {
        self.0.fingerprints.iter().map(|(name, digest)| (name.clone(), *digest)).collect()
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.fingerprints.keys()).finish()
    }
}
